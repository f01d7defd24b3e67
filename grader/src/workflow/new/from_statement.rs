//! Gives a package that has just been written the text, samples and limits of a statement.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::error::{During, Result};
use crate::model::MIB;
use crate::package::{PLAN, Setting, without_samples};
use crate::problem::Toolkit;
use crate::system::Blob;
use crate::system::files::write_atomically;

const CONFIG: &str = "problem.yaml";
const STATEMENT: &str = "statement/problem.en.md";
const SAMPLES: &str = "  sample:\n    data:\n";
const SECRET: &str = "  secret:\n";

pub fn adopt_statement(folder: &Path, stated: &Toolkit) -> Result<()> {
    let package = &stated.package;
    let read = |name: &str| fs::read_to_string(folder.join(name)).at("read", &folder.join(name));
    let write = |name: &str, text: &str| write_atomically(&folder.join(name), text.as_bytes());

    let language = package.statements.first().map_or("en", |it| &it.language);
    let is_stated = |setting| package.assumed.iter().all(|(assumed, _)| *assumed != setting);
    let setting = |line: &str| match line.trim_start_matches([' ', '#']).split(':').next() {
        Some("time_limit") if is_stated(Setting::Time) => {
            let seconds = package.limits.time.as_secs_f64();
            format!("  time_limit: {seconds:?} # CPU seconds for each case\n")
        }
        Some("name") if language != "en" => {
            format!("name:\n  {language}:{}\n", &line["name:".len()..])
        }
        Some("memory") => format!("  memory: {} # MiB\n", package.limits.memory.div_ceil(MIB)),
        _ => format!("{line}\n"),
    };
    write(CONFIG, &read(CONFIG)?.lines().map(setting).collect::<String>())?;
    write(PLAN, &with_samples(&read(PLAN)?, stated)?)?;

    if let Some(text) = &package.statement_text {
        fs::remove_file(folder.join(STATEMENT)).at("remove", &folder.join(STATEMENT))?;
        write(&STATEMENT.replace(".en.", &format!(".{language}.")), &without_samples(text))?;
    }
    Ok(())
}

/// The statement's samples take the place of the generated one. A JSON value is a YAML one too.
fn with_samples(plan: &str, stated: &Toolkit) -> Result<String> {
    let text = |blob: Blob| blob.head(u64::MAX).map(|it| Value::from(String::from_utf8_lossy(&it)));
    let mut samples = String::new();
    for (number, case) in (1..).zip(&stated.package.cases) {
        let data = stated.maker.case(case)?;
        let (input, answer) = (text(data.input)?, text(data.answer)?);
        samples += &format!("      - stated-{number}: {{in: {input}, ans: {answer}}}\n");
    }
    let mut plan = plan.to_owned();
    if let (Some(start), Some(end), false) =
        (plan.find(SAMPLES), plan.find(SECRET), samples.is_empty())
    {
        plan.replace_range(start + SAMPLES.len()..end, &samples);
    }
    if let (Some(case), None) = (stated.package.cases.first(), &stated.overrides.checker) {
        let flags = Value::from(case.checker_args.clone());
        let settings = format!("\ntest_group.yaml:\n  output_validator_args: {flags}\ndata:\n");
        plan = plan.replacen("\ndata:\n", &settings, 1);
    }
    Ok(plan)
}
