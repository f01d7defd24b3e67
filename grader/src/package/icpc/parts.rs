//! The folders beside `data/`: statements, validators, included code and submissions.

use std::path::{Path, PathBuf};

use super::config::Config;
use super::testlib;
use crate::check::Convention;
use crate::compile::Source;
use crate::error::{Error, Result};
use crate::package::filing::{Declarations, Expectation, Filed, FilingRules};
use crate::package::model::{Format, InputValidator, Package};
use crate::package::program_files::files_of;
use crate::package::programs;
use crate::package::root::Root;
use crate::system::{Blob, text};

pub fn statements(root: &Root, package: &mut Package) -> Result<()> {
    for folder in ["statement", "problem_statement", ""] {
        for entry in root.list(folder)? {
            let language = match entry.name.split('.').collect::<Vec<_>>()[..] {
                ["problem", "tex" | "md" | "pdf" | "html" | "txt"] => "en",
                ["problem", language, "tex" | "md" | "pdf"] => language,
                _ => continue,
            };
            match entry.path() {
                Ok(path) => package.add_statement(language, path),
                Err(cause) => package.warnings.push(cause.to_string()),
            }
        }
    }
    Ok(())
}

pub fn checking(root: &Root, config: &Config, package: &mut Package) -> Result<()> {
    let is_dialogue = config.is_interactive || config.is_multi_pass;
    let is_needed = is_dialogue || config.is_custom == Some(true);
    let paths = output_validators(root)?;
    let is_legacy = package.format == Format::IcpcLegacy;
    if !is_needed && (is_legacy || config.is_custom == Some(false)) {
        if !paths.is_empty() {
            let cause = "the output validator is not used; to use it, write `validation: custom`";
            package.warnings.push(config.validation.remark(cause));
        }
        return Ok(());
    }
    let sources = paths.into_iter().map(|path| programs::helper(root, package, &path?));
    let mut sources = sources.collect::<Result<Vec<_>>>()?;
    let folder = if is_legacy { "output_validators/" } else { "output_validator/" };
    if !sources.is_empty() {
        package.checking.unsupported = None;
    } else if is_needed {
        let missing =
            config.validation.error(format_args!("this needs a program in {folder}; add one"));
        if is_dialogue {
            return Err(missing);
        }
        package.checking.unsupported = Some(missing);
    }
    if sources.len() > 1 && is_dialogue {
        let cause = format!("this needs exactly one program in {folder}; keep one");
        return Err(config.validation.error(cause));
    }
    if !sources.is_empty() && sources.iter().all(testlib::is_stock_checker) {
        package.checking.convention = Convention::Testlib;
        package.warnings.push(testlib::warning(&sources[0]));
    }
    package.checking.interactor = sources.pop_if(|_| config.is_interactive);
    (package.checking.checkers, package.checking.must_score) = (sources, config.must_score);
    Ok(())
}

fn output_validators(root: &Root) -> Result<Vec<Result<PathBuf>>> {
    let within = root.list("output_validator")?;
    Ok(match (root.folder("output_validator")?, &within[..]) {
        // Drafts kept the program one folder further down.
        (_, [only]) if only.is_folder => vec![only.path().map(Path::to_owned)],
        (Some(folder), [_, ..]) => vec![Ok(folder)],
        _ => programs::list(root, "output_validators")?.into_iter().map(|(_, path)| path).collect(),
    })
}

pub fn input_validators(root: &Root, package: &mut Package) -> Result<()> {
    let mut found = Vec::new();
    for folder in ["input_validators", "input_validator", "input_format_validators"] {
        for (name, path) in programs::list(root, folder)? {
            match path.and_then(|path| programs::helper(root, package, &path)) {
                Ok(source) if testlib::is_stock_validator(&source) => {
                    package.warnings.push(testlib::warning(&source));
                    found.push(InputValidator { name, source, convention: Convention::Testlib });
                }
                Ok(source) => {
                    found.push(InputValidator { name, source, convention: Convention::Icpc })
                }
                Err(cause) => {
                    package.warnings.push(format!("the input validator {name} is not run: {cause}"))
                }
            }
        }
    }
    let imported: Vec<_> = found.iter().flat_map(|it| it.source.extra_files.clone()).collect();
    found.retain(|validator| !imported.contains(&validator.source.path));
    package.input_validators = found;
    if root.folder("static_validator")?.is_some() {
        let cause = "static_validator/ is not supported, and it takes part in judging; remove it";
        return Err(Error::in_file(&root.path, cause));
    }
    Ok(())
}

pub fn submissions(
    root: &Root,
    filing_rules: FilingRules,
    declarations: &Declarations,
    package: &mut Package,
) -> Result<()> {
    package.template.include = root.folder("include")?;
    package.template.include.iter().try_for_each(|folder| root.check_whole(folder))?;
    // An inferred time limit holds only for the runtimes that it was measured with.
    package.template.as_at_contests = filing_rules == FilingRules::Legacy;
    let unfiled = programs::list(root, "submissions")?.into_iter();
    let unfiled = unfiled.filter(|(_, path)| path.as_ref().is_ok_and(|path| path.is_file()));
    package.warnings.extend(unfiled.map(|(name, _)| {
        format!("submissions/{name} declares no verdict and is not judged; move it to a folder such as accepted/")
    }));
    let folders = root.list("submissions")?.into_iter();
    for folder in folders.filter(|entry| entry.is_folder && !entry.name.ends_with(".disabled")) {
        for (file, path) in programs::list(root, &format!("submissions/{}", folder.name))? {
            let name = format!("{}/{file}", folder.name);
            let path = match path {
                Ok(path) => path,
                Err(cause) => {
                    package.warnings.push(format!("the submission {name} is left out: {cause}"));
                    continue;
                }
            };
            let expectation = Expectation::of_folder(&folder.name, &sources(&path)?, filing_rules);
            let expectation = expectation.or_else(|cause| {
                package.warn_of(&path, cause);
                Expectation::of_folder(&folder.name, "", filing_rules).map_err(Error::new)
            })?;
            let source = Source {
                path,
                links_within: Some(root.boundary()),
                guess_dialect: filing_rules == FilingRules::Legacy,
                keeps_data: true,
                is_filed: true,
                ..package.template.clone()
            };
            let mut filed = Filed { name, source, expectation, is_model: false };
            declarations.apply(&mut filed)?;
            package.submissions.push(filed);
        }
    }
    Ok(())
}

/// The text of a submission, in which to look for its expected results.
fn sources(path: &Path) -> Result<String> {
    const MOST: u64 = 256 << 10;
    let files = files_of(path)?.into_iter().take(64);
    files.map(|(_, file)| Ok(text::excerpt(&Blob::File(file), MOST)? + "\n")).collect()
}
