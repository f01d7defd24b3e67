//! What has been read of a plan so far.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::error::Result;
use crate::package::model::Package;
use crate::package::recipe::{Invocation, Recipe, Runnable};
use crate::package::root::Root;
use crate::package::yaml::Node;

#[derive(Default)]
pub struct Plan {
    /// By path within `data/`.
    pub files: BTreeMap<String, Recipe>,
    /// The paths of the cases, without an extension, in the order of the plan.
    pub cases: Vec<String>,
    /// Those of `files` that are YAML, with the plan's line numbers.
    pub settings: HashMap<String, Node>,
    /// The cases that `include` repeats, and their copies.
    pub repeated: HashSet<String>,
    pub solution: Option<Invocation>,
    pub warnings: Vec<String>,
}

pub(super) struct PlanReader<'a> {
    pub root: &'a Root,
    pub package: &'a Package,
    pub document: &'a Node,
    pub plan: Plan,
    pub tools: HashMap<String, Result<Runnable>>,
    /// By path, since hundreds of lines name the same one.
    pub formats: HashMap<String, Result<verdikt_generator::Format>>,
    /// Cases in lists are numbered through the whole plan.
    pub numbered: usize,
    pub number_width: usize,
    /// The cases under each key met so far, for `include`.
    pub keyed: HashMap<String, Vec<Vec<String>>>,
}

/// What a group passes down.
#[derive(Clone)]
pub(super) struct Inherited {
    pub solution: Recipe,
    pub salt: String,
}

impl PlanReader<'_> {
    pub fn add_settings(&mut self, path: String, node: &Node) -> Result<()> {
        let (text, node) = match node.as_text() {
            Some(text) => {
                (text.to_owned(), Node::parse(&self.root.path.join("data").join(&path), text)?)
            }
            None => node.entries().map(|_| (node.to_file(), node.clone()))?,
        };
        self.plan.files.insert(path.clone(), Recipe::Given(text.into_bytes().into()));
        self.plan.settings.insert(path, node);
        Ok(())
    }
}
