//! One entry of a plan: the files of a case.

use super::reader::{Inherited, PlanReader};
use crate::error::Result;
use crate::model::is_sample;
use crate::package::recipe::Recipe;
use crate::package::yaml::Node;
use crate::system::Blob;

pub const EXTENSIONS: &str =
    "in ans out yaml hint desc interaction in.statement ans.statement in.download ans.download";
/// Those besides the extensions.
pub const KEYS: &str = "generate copy count solution random_salt type";
const LARGEST_COUNT: i64 = 10_000;

/// Each value of `{count}`, with what it adds to the case's name.
pub fn counts(body: &Node) -> Result<Vec<(Option<i64>, String)>> {
    let Some(node) = body.get("count") else { return Ok(vec![(None, String::new())]) };
    let any = -1_000_000_000_000_000_000..=1_000_000_000_000_000_000;
    let values: Vec<i64> = if let Some(items) = node.as_list() {
        items.iter().map(|item| item.integer(any.clone())).collect::<Result<_>>()?
    } else if let Some((low, high)) = node.as_text().and_then(|text| text.split_once("..=")) {
        let ends = [low, high].map(|end| end.parse::<i64>().ok().filter(|end| any.contains(end)));
        let range =
            ends[0].zip(ends[1]).filter(|(low, high)| (0..LARGEST_COUNT).contains(&(high - low)));
        let what = format!("a range such as 1..=8, of at most {LARGEST_COUNT}");
        range.map(|(low, high)| (low..=high).collect()).ok_or_else(|| node.expected(what))?
    } else {
        (1..=node.integer(1..=LARGEST_COUNT)?).collect()
    };
    let (Some(low), Some(high)) = (values.iter().min(), values.iter().max()) else {
        return Err(node.expected("at least one number"));
    };
    let is_consecutive = high - low + 1 == values.len() as i64;
    let width = if is_consecutive { low.to_string().len().max(high.to_string().len()) } else { 0 };
    Ok(values.iter().map(|value| (Some(*value), format!("-{value:0width$}"))).collect())
}

impl PlanReader<'_> {
    pub(super) fn case(
        &mut self,
        path: &str,
        body: &Node,
        count: Option<i64>,
        inherited: &Inherited,
    ) -> Result<()> {
        let file = |extension: &str| format!("{path}.{extension}");
        if !(path.starts_with("invalid_input") || path.starts_with("bad/")) {
            self.plan.files.insert(file("ans"), inherited.solution.clone());
        }
        if body.is_null() {
            // Older plans mention hand-written cases so that they take a number.
            let cause = format!("{path} says nothing; give it `in`, `copy` or a generator");
            self.plan.files.insert(file("in"), Recipe::Broken(body.error(cause)));
            return Ok(());
        }
        let (command, copy) = match body.as_text() {
            Some(text) if text.ends_with(".in") && !text.contains(' ') => (None, Some(body)),
            Some(_) => (Some(body), None),
            None => (body.field("generate", Ok)?, body.get("copy")),
        };
        let input = match command {
            Some(command) => self.generator(command, count, &inherited.salt, is_sample(path))?,
            None => Recipe::Broken(
                body.error(format_args!("{path} has no input; give it `in`, `copy` or `generate`")),
            ),
        };
        self.plan.files.insert(file("in"), input);
        if let Some(copy) = copy {
            self.copy(path, copy)?;
        }
        for extension in EXTENSIONS.split(' ') {
            let Some(value) = body.get(extension) else { continue };
            if extension == "yaml" {
                self.add_settings(file(extension), value)?;
            } else if let Some(link) = value.get("link") {
                match self.plan.files.get(&file(link.text()?)).cloned() {
                    Some(given @ Recipe::Given(_)) => {
                        drop(self.plan.files.insert(file(extension), given))
                    }
                    _ => self.plan.warnings.push(
                        link.remark("`link` to a generated file is not supported and is ignored"),
                    ),
                }
            } else {
                let mut text = value.string()?;
                if !text.is_empty() && !text.ends_with('\n') {
                    text.push('\n');
                }
                self.plan.files.insert(file(extension), Recipe::Given(text.into_bytes().into()));
            }
        }
        // A sample that is only shown in the statement is not run.
        let has = |extension| self.plan.files.contains_key(&file(extension));
        let has_no_input = matches!(self.plan.files.get(&file("in")), Some(Recipe::Broken(_)));
        if command.is_none() && has_no_input && (has("interaction") || has("in.statement")) {
            self.plan.files.remove(&file("in"));
            self.plan.files.remove(&file("ans"));
        }
        Ok(())
    }

    fn copy(&mut self, path: &str, node: &Node) -> Result<()> {
        let stem = super::commands::within_package(node.text()?.trim_end_matches(".in"));
        for extension in EXTENSIONS.split(' ') {
            let (target, original) = (format!("{path}.{extension}"), format!("{stem}.{extension}"));
            let recipe = match self.root.file(&original).map_err(|cause| node.error(cause))? {
                Some(file) if extension == "yaml" => {
                    self.add_settings(target, &Node::read(&file, &self.root.decoder)?)?;
                    continue;
                }
                Some(file) => Recipe::Given(Blob::File(file)),
                None if extension == "in" => Recipe::Broken(
                    node.error(format_args!("there is no {original} to copy; mend the path")),
                ),
                None => continue,
            };
            self.plan.files.insert(target, recipe);
        }
        Ok(())
    }
}
