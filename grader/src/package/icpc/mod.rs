//! ICPC packages: legacy, 2025-09, and the hybrids between them.

mod cases;
mod config;
mod data;
mod groups;
mod limits;
mod parts;
mod testlib;
#[cfg(test)]
mod tests;

use super::case::CaseFile;
use super::filing::{Declarations, FilingRules};
use super::model::{Format, Package};
use super::plan;
use super::recipe::Recipe;
use super::root::Root;
use super::subtasks;
use crate::error::Result;

pub fn read(root: &Root) -> Result<Package> {
    let document = root.yaml("problem.yaml")?;
    let config = config::Config::read(&document)?;
    let format = if config.filing_rules == FilingRules::Legacy {
        Format::IcpcLegacy
    } else {
        Format::Icpc2025
    };
    let mut package = Package::empty(&root.path, format);
    config::describe(&document, &mut package)?;
    limits::read(root, &document, &config, &mut package)?;
    parts::statements(root, &mut package)?;
    parts::checking(root, &config, &mut package)?;
    parts::input_validators(root, &mut package)?;

    let declarations = root.yaml("submissions/submissions.yaml")?;
    let declarations = Declarations::new(&declarations)?;
    let is_hybrid = config.filing_rules == FilingRules::Current
        && root.file("data/secret/testdata.yaml")?.is_some();
    let filing_rules = if is_hybrid { FilingRules::Draft } else { config.filing_rules };
    parts::submissions(root, filing_rules, &declarations, &mut package)?;

    let mut plan = plan::read(root, &package)?;
    package.solution = plan.solution.take();
    package.warnings.append(&mut plan.warnings);
    let repeated = std::mem::take(&mut plan.repeated);
    let mut data = data::Data::read(root, plan, &mut package)?;
    cases::read(root, &mut data, &config, &mut package)?;
    for case in &mut package.cases {
        case.is_repeated = repeated.contains(&case.name);
    }
    match subtasks::declaring_format(root)? {
        Some(format) => groups::leave_to_subtasks(&data, &format, &mut package),
        None => groups::read(root, &data, &config, &mut package)?,
    }
    let is_ready = |case_file: &CaseFile| {
        case_file.is_fixed() || matches!(case_file.recipe, Some(Recipe::Given(_)))
    };
    package.other_data =
        data.files.into_iter().filter(|(_, case_file)| is_ready(case_file)).collect();
    package.reseed(data.seed);

    let names: Vec<_> = package.cases.iter().map(|case| case.name.as_str()).collect();
    let idle = declarations.idle(&package.submissions, &names)?;
    package.warnings.extend(idle);
    package.config = document;
    Ok(package)
}
