//! `generators/generators.yaml`, read as the files that it would put in `data/`.

mod case;
mod commands;
mod format;
mod group;
mod reader;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use self::reader::{Inherited, PlanReader};
use super::model::Package;
use super::recipe::Recipe;
use super::root::Root;
use crate::error::Result;

pub use format::{PlannedSet, where_flags};
pub use reader::Plan;

pub const PATH: &str = "generators/generators.yaml";

/// `package` must already have its constants, submissions and way of checking.
pub fn read(root: &Root, package: &Package) -> Result<Plan> {
    let document = root.yaml(PATH)?;
    let mut reader = PlanReader {
        root,
        package,
        document: &document,
        plan: Plan::default(),
        tools: HashMap::new(),
        formats: HashMap::new(),
        numbered: 0,
        number_width: group::numbered_cases(&document)?.to_string().len(),
        keyed: HashMap::new(),
    };
    let usual = Inherited { solution: reader.usual_solution(), salt: String::new() };
    let inherited = reader.inherit(&document, &usual)?;
    if let Recipe::Run(solution) = &inherited.solution {
        reader.plan.solution = Some(solution.clone());
    }
    reader.plan.cases = reader.group("", &document, &inherited)?;
    Ok(reader.plan)
}
