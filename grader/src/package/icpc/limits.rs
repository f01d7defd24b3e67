//! Limits, from `problem.yaml` and from DOMjudge's side files.

use std::time::Duration;

use super::config::Config;
use crate::error::{Error, Result};
use crate::model::{KIB, MIB, parse_duration, parse_size};
use crate::package::model::{Format, Package, Timing};
use crate::package::root::Root;
use crate::package::yaml::Node;

const KEYS: &str = "time_limit time_resolution time_multipliers time_multiplier time_safety_margin \
    memory output code compilation_time compilation_memory validation_time validation_memory \
    validation_output validation_passes generator_time visualizer_time";
const USUAL_MEMORY: u64 = 2048 * MIB;

pub fn read(root: &Root, document: &Node, config: &Config, package: &mut Package) -> Result<()> {
    let nothing = Node::nothing(&root.path);
    let limits = document.get("limits").unwrap_or(&nothing);
    package.warnings.extend(limits.unknown_keys(KEYS));
    let time =
        |key| limits.field(key, |it| it.parsed(parse_duration, "a number of seconds above zero"));
    let size = |key| limits.field(key, |it| it.parsed(parse_size, "a number of MiB above zero"));

    let side_file = side_file_limit(root, package)?;
    let stated = time("time_limit")?.or(side_file);
    package.infers_time = stated.is_none();
    package.limits.time = stated.unwrap_or_default();
    package.limits.memory = size("memory")?.unwrap_or(USUAL_MEMORY);
    package.limits.output = size("output")?;
    package.code_size = limits.field("code", |it| Ok(it.integer(1..=1 << 30)? as u64 * KIB))?;

    let is_legacy = package.format == Format::IcpcLegacy;
    let usual = if is_legacy {
        Timing { multiplier: 5.0, margin: 2.0, ..Timing::default() }
    } else {
        Timing::default()
    };
    // The first drafts put the pair of factors under the legacy key.
    let drafted = limits.get("time_multiplier").filter(|it| it.is_map());
    let multipliers = limits.get("time_multipliers").or(drafted).unwrap_or(&nothing);
    package.warnings.extend(multipliers.unknown_keys("ac_to_time_limit time_limit_to_tle"));
    let legacy = if drafted.is_some() { &nothing } else { limits };
    let either =
        |new, old| Ok::<_, Error>(multipliers.field(new, factor)?.or(legacy.field(old, factor)?));
    package.timing = Timing {
        multiplier: either("ac_to_time_limit", "time_multiplier")?.unwrap_or(usual.multiplier),
        margin: either("time_limit_to_tle", "time_safety_margin")?.unwrap_or(usual.margin),
        resolution: time("time_resolution")?.unwrap_or(usual.resolution),
    };

    let (template, checking) = (&mut package.template, &mut package.checking);
    template.time = time("compilation_time")?.unwrap_or(template.time);
    template.memory = size("compilation_memory")?.unwrap_or(template.memory);
    checking.limits.time = time("validation_time")?.unwrap_or(checking.limits.time);
    checking.limits.memory = size("validation_memory")?.unwrap_or(checking.limits.memory);
    checking.limits.output = size("validation_output")?.unwrap_or(checking.limits.output);
    if config.is_multi_pass {
        checking.passes =
            limits.field("validation_passes", |it| it.integer(2..=1000))?.unwrap_or(2) as u32;
    }
    Ok(())
}

fn factor(node: &Node) -> Result<f64> {
    let factor = node.number().ok().filter(|factor| (0.01..=1000.0).contains(factor));
    factor.ok_or_else(|| node.expected("a factor above 0, up to 1000"))
}

/// The ini's limit, or else that of `.timelimit`. The ini may also give the title.
fn side_file_limit(root: &Root, package: &mut Package) -> Result<Option<Duration>> {
    let limit = |path: &std::path::Path, line: usize, text: &str| {
        parse_duration(text).map_err(|cause| Error::on_line(path, line, cause))
    };
    let mut found = None;
    if let Some((path, text)) = root.text("domjudge-problem.ini")? {
        for (line, text) in (1..).zip(text.lines()) {
            let Some((key, value)) = text.split_once('=') else { continue };
            let value =
                value.split(';').next().unwrap_or_default().trim().trim_matches(['"', '\'']);
            match key.trim() {
                "timelimit" => found = Some(limit(&path, line, value)?),
                "name" if package.titles.is_empty() => {
                    package.titles.push(("en".into(), value.into()))
                }
                "special_compare" | "special_run" if !value.is_empty() => {
                    let cause = format!(
                        "`{value}` names a script of a DOMjudge server; give it with --checker"
                    );
                    package.checking.unsupported = Some(Error::on_line(&path, line, cause));
                }
                _ => {}
            }
        }
    }
    match root.text(".timelimit")? {
        Some((path, text)) if found.is_none() => limit(&path, 1, &text).map(Some),
        _ => Ok(found),
    }
}
