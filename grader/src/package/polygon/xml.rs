//! `problem.xml` as elements that can point at their line.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use roxmltree::Document;

use crate::error::{Error, Result};
use crate::package::root::Root;

const DEEPEST: usize = 64;
const LARGEST: usize = 4 << 20;

#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: roxmltree::Node<'a, 'a>,
    file: &'a Path,
}

pub fn parse<'a>(file: &Path, text: &'a str) -> Result<Document<'a>> {
    if text.len() > LARGEST {
        return Err(Error::in_file(file, "is larger than the limit of 4 MiB; export it again"));
    }
    // The parser recurses once for each level.
    let mut depth = 0usize;
    for tag in text.split('<').skip(1) {
        let is_leaf = tag.starts_with(['?', '!'])
            || tag.trim_end().ends_with("/>") && tag.matches('>').count() == 1;
        depth = match tag.starts_with('/') {
            true => depth.saturating_sub(1),
            false => depth + usize::from(!is_leaf),
        };
        if depth > DEEPEST {
            let cause = format!("is nested more than {DEEPEST} deep; export it again");
            return Err(Error::in_file(file, cause));
        }
    }
    Document::parse(text).map_err(|cause| {
        let finding = format!("is not valid XML: {cause}; mend it or export it again");
        Error::on_line(file, cause.pos().row, finding)
    })
}

impl<'a> Element<'a> {
    pub fn root(document: &'a Document<'a>, file: &'a Path) -> Self {
        Self { node: document.root_element(), file }
    }

    pub fn remark(&self, text: impl Display) -> String {
        let line = self.node.document().text_pos_at(self.node.range().start).row;
        format!("{}:{line}: {text}", self.file.display())
    }

    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(self.remark(cause))
    }

    /// The elements at a path such as `assets/solutions/solution`.
    pub fn all(&self, path: &str) -> Vec<Self> {
        path.split('/').fold(vec![*self], |parents, tag| {
            let children = parents.iter().flat_map(|parent| parent.node.children());
            let named = children.filter(|node| node.has_tag_name(tag));
            named.map(|node| Self { node, ..*self }).collect()
        })
    }

    pub fn first(&self, path: &str) -> Option<Self> {
        self.all(path).first().copied()
    }

    pub fn required(&self, path: &str) -> Result<Self> {
        self.first(path)
            .ok_or_else(|| self.error(format_args!("there is no <{path}> in here; add one")))
    }

    pub fn text(&self) -> &'a str {
        self.node.text().unwrap_or_default().trim()
    }

    /// An empty attribute counts as absent.
    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        self.node.attribute(name).filter(|value| !value.is_empty())
    }

    pub fn points(&self) -> Result<f64> {
        let points = self.attribute("points").map_or(Some(0.0), |text| text.parse().ok());
        points
            .filter(|it: &f64| (0.0..1e12).contains(it))
            .ok_or_else(|| self.error("points must be a number from 0"))
    }

    /// The file that `relative` names, if it is there.
    pub fn find(&self, root: &Root, relative: &str) -> Result<Option<PathBuf>> {
        root.file(relative.replace('\\', "/")).map_err(|cause| self.error(cause))
    }

    /// The file that the `path` attribute names.
    pub fn file(&self, root: &Root) -> Result<PathBuf> {
        let relative = self.attribute("path").unwrap_or_default();
        self.find(root, relative)?
            .ok_or_else(|| self.error(format_args!("`{relative}` is not in the package; add it")))
    }
}
