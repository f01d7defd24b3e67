//! A package rewritten for another judge. What would change a verdict there is refused.

mod bundle;
mod config;
mod exporter;
mod flatten;
mod latex;
mod layout;
mod losses;
mod programs;
mod samples;
mod statement;
mod submissions;
mod subtask_rules;

use std::collections::HashMap;
use std::sync::Arc;

use self::exporter::Exporter;
use super::new::placeholders_left;
use crate::error::Result;
use crate::model::Listener;
use crate::problem::{Toolkit, data_files};
use crate::run::prepare;

pub use bundle::Bundle;
pub use exporter::Target;

pub fn export(toolkit: &Arc<Toolkit>, target: Target, listen: Listener) -> Result<Bundle> {
    let Toolkit { context, package, .. } = &**toolkit;
    let (data, bundle) = (HashMap::new(), Bundle::default());
    let mut exporter = Exporter { context, package, target, data, bundle, line_rule: None };
    exporter.check_fit()?;
    let files = data_files(toolkit, listen)?;
    exporter.data = files.into_iter().flatten().map(|file| (file.name, file.made.blob)).collect();
    if target == Target::Plain {
        exporter.add_numbered_pairs();
        exporter.name_losses_of_pairs();
        return Ok(exporter.bundle);
    }
    let problem = prepare(toolkit)?;
    exporter.bundle.warnings.extend(problem.notes.iter().cloned());
    exporter.bundle.warnings.extend(placeholders_left(package));
    exporter.line_rule = exporter.common_line_rule(&problem);
    exporter.add_config(&problem)?;
    exporter.add_statements()?;
    exporter.add_data(&problem)?;
    exporter.add_helpers()?;
    exporter.add_submissions(&problem)?;
    exporter.name_losses(&problem);
    if target == Target::Domjudge {
        exporter.flatten_checker()?;
        exporter.keep_one_validator_folder();
    }
    if target == Target::Kattis {
        exporter.bundle.folder = exporter.short_name() + "/";
    }
    Ok(exporter.bundle)
}
