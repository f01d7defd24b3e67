//! The cases in `data/`, each with the settings that reach it.

use super::config::Config;
use super::data::Data;
use crate::check::{Comparison, LineRule};
use crate::error::{Error, Result};
use crate::model::{Verdict, some_of};
use crate::package::case::{CaseFile, SelfTest, TestCase};
use crate::package::model::Package;
use crate::package::recipe::Recipe;
use crate::package::root::Root;
use crate::package::yaml::Node;
use crate::system::text;

/// Takes the cases' own files out of `data`.
pub fn read(root: &Root, data: &mut Data, config: &Config, package: &mut Package) -> Result<()> {
    let stems = data.files.keys().filter(|name| !name.contains(".files/"));
    let mut names: Vec<_> =
        stems.filter_map(|name| name.strip_suffix(".in")).map(str::to_owned).collect();
    names.sort_by(|a, b| a.split('/').cmp(b.split('/')));
    let (mut unanswered, mut unanswered_cases, mut strays) = (Vec::new(), Vec::new(), Vec::new());
    for name in names {
        let kind = name.split('/').next().unwrap_or_default().trim_end_matches('s');
        let is_case = matches!(kind, "sample" | "secret");
        if !is_case && !["invalid_input", "bad", "invalid_output", "valid_output"].contains(&kind) {
            strays.push(format!("{name}.in"));
            continue;
        }
        let mut case = described(root, data, &name, config, package)?;
        let mut take = |extension: &str| data.files.remove(&format!("{name}.{extension}"));
        case.input = take("in").unwrap_or_default();
        let needs_answer = is_case && !config.is_interactive && !config.is_multi_pass;
        case.answer = take("ans").unwrap_or_else(|| {
            if needs_answer {
                unanswered.push(format!("{name}.in"));
                unanswered_cases.push(package.cases.len());
            }
            CaseFile::blank()
        });
        if is_case {
            package.cases.push(case);
            continue;
        }
        let tests_checker = kind.ends_with("output");
        let output = tests_checker.then(|| take("out")).flatten();
        let expected =
            if kind == "valid_output" { Verdict::Accepted } else { Verdict::WrongAnswer };
        if tests_checker && output.is_none() {
            unanswered.push(format!("{name}.in"));
        } else {
            package.self_tests.push(SelfTest { case, output, expected });
        }
    }
    let folder = root.path.join("data");
    let is_orphan = |name: &&String| {
        name.ends_with(".ans") && name.starts_with('s') && !name.contains(".files/")
    };
    strays.extend(data.files.keys().filter(is_orphan).cloned());
    if !strays.is_empty() {
        let cause = "only a pair of .in and .ans in sample/ or secret/ is a case";
        package.warn_of(&folder, format_args!("not judged: {}; {cause}", some_of(&strays)));
    }
    if !unanswered.is_empty() {
        let remedy = "add each .ans, or let generators/generators.yaml `copy` the input (an answer \
                      that generate wrote no longer counts once its case has left the plan)";
        let cause = format!("there is no answer for {}; {remedy}", some_of(&unanswered));
        let error = Error::in_file(&folder, cause);
        // `--only` can leave out a case, but no test of the checker.
        if unanswered_cases.len() < unanswered.len() {
            return Err(error);
        }
        for place in unanswered_cases {
            package.cases[place].answer = CaseFile::missing(&error);
        }
        Ok(())
    } else if package.cases.is_empty() {
        Err(Error::in_file(&folder, "has no test cases; add secret/1.in and secret/1.ans"))
    } else {
        Ok(())
    }
}

fn described(
    root: &Root,
    data: &Data,
    name: &str,
    config: &Config,
    package: &Package,
) -> Result<TestCase> {
    let folder = name.rsplit_once('/').map_or("", |(folder, _)| folder);
    let layers: Vec<_> = data.case_file(name).into_iter().chain(data.group_files(folder)).collect();
    let nearest = |keys: &[&str]| {
        layers.iter().find_map(|layer| keys.iter().find_map(|key| layer.entry(key)))
    };

    let mut case = TestCase { name: name.to_owned(), ..TestCase::default() };
    case.args = nearest(&["args"]).map_or(Ok(Vec::new()), Node::words)?;
    case.validator_args = nearest(&["input_validator_args", "input_validator_flags"])
        .map_or(Ok(Vec::new()), by_program)?;
    let checker_args = nearest(&["output_validator_args", "output_validator_flags"]);
    let own =
        checker_args.map_or(Ok(Vec::new()), by_program)?.into_iter().flat_map(|(_, args)| args);
    case.checker_args = config.validator_flags.iter().cloned().chain(own).collect();
    if package.checking.is_by_comparison() {
        let line = checker_args.or(config.flags_line.as_ref()).unwrap_or(&config.validation);
        Comparison::from_flags(&case.checker_args).map_err(|cause| line.error(cause))?;
        if let Some(flag) = case.checker_args.iter().find(|it| LineRule::named(it).is_some()) {
            return Err(line.error(format_args!("the default output validator has no flag {flag}")));
        }
    }

    let attached = format!("{name}.files/");
    let next_file = data.files.range(attached.clone()..).next();
    if next_file.is_some_and(|(name, _)| name.starts_with(&attached)) {
        case.files = root.folder(format!("data/{name}.files"))?;
        case.files.iter().try_for_each(|folder| root.check_whole(folder))?;
    }
    let hint = match data.files.get(&format!("{name}.hint")) {
        Some(CaseFile { file: Some(file), .. }) => Some(root.decoder.read(file)?),
        Some(CaseFile { recipe: Some(Recipe::Given(blob)), .. }) => {
            Some(text::excerpt(blob, 4096)?)
        }
        _ => {
            data.case_file(name).and_then(|file| file.get("hint")).map(Node::string).transpose()?
        }
    };
    let full_feedback = nearest(&["full_feedback"]).filter(|node| !node.is_null());
    case.full_feedback = full_feedback.map(Node::yes_or_no).transpose()?;
    case.hint = hint.map(|hint| hint.trim().to_owned());
    Ok(case)
}

/// Words for every program, `{name, flags}`, or a map from programs to words.
fn by_program(node: &Node) -> Result<Vec<(Option<String>, Vec<String>)>> {
    if let Some(flags) = node.get("flags") {
        Ok(vec![(node.field("name", Node::string)?, flags.arguments()?)])
    } else if node.is_map() {
        let of_program =
            |(name, args): &(Node, Node)| Ok((Some(name.string()?), args.arguments()?));
        node.entries()?.iter().map(of_program).collect()
    } else {
        Ok(vec![(None, node.arguments()?)])
    }
}
