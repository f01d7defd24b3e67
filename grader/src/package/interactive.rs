//! A loose folder of inputs, made interactive by `--interactor`.

use std::path::{Path, PathBuf};

use super::case::CaseFile;
use super::load::{hide, read_file, reader};
use super::model::Package;
use super::programs::given_helper;
use super::recipe::Recipe;
use super::root::Root;
use super::{described, foreign, testlib};
use crate::check::Convention;
use crate::error::{Error, Result};
use crate::model::Guess;
use crate::sandbox::Sandbox;
use crate::system::{Blob, Decoder};

#[derive(Debug, Clone)]
pub struct GivenInteractor {
    pub path: PathBuf,
    /// `None` goes by whether it includes `testlib.h`.
    pub convention: Option<Convention>,
}

/// Reads the folder, and hides it from whatever `sandbox` runs from now on. An interactor may need
/// no answers, so a missing one is empty.
pub fn load_interactive(
    sandbox: &Sandbox,
    decoder: &Decoder,
    given: &Path,
    interactor: &GivenInteractor,
) -> Result<Package> {
    let mut root = Root::new(given, &decoder.fresh())?;
    root.needs_answers = false;
    let mut package = if described::may_describe(given) {
        read_file(given, &root.decoder, false)?
    } else if root.path.is_dir() && reader(&root.path).is_none() {
        let mut package = described::read_folder(&root)?.with_own_subtasks(&root)?;
        foreign::note(&root, &mut package);
        package.name = root.path.file_name().unwrap_or_default().to_string_lossy().into();
        Package { shown_root: given.to_owned(), decoder: root.decoder, ..package }
    } else {
        return Err(Error::in_file(given, "is no plain folder of inputs; leave out --interactor"));
    };
    if package.cases.is_empty() {
        return Err(Error::in_file(
            given,
            "has no input for the interactor; save one beside the statement as 1.in",
        ));
    }
    hide(sandbox, &package, given);
    for case in &mut package.cases {
        case.checker_args.clear();
        if case.missing_answer().is_some() {
            case.answer = CaseFile::planned(Recipe::Given(Blob::default()));
        }
    }

    // Each convention takes the other's exit codes for a judge error, so a wrong guess is no verdict.
    let source = given_helper(&interactor.path);
    package.checking.convention = interactor.convention.unwrap_or_else(|| {
        let includes_testlib = testlib::is_included_by(&source);
        let (convention, name) = if includes_testlib {
            (Convention::Testlib, "testlib")
        } else {
            (Convention::Icpc, "icpc")
        };
        let detail =
            format!("{} is taken to follow the {name} convention", interactor.path.display());
        package.other_guesses.push(Guess::new(
            "checker_convention",
            name,
            detail,
            "--checker-convention",
        ));
        convention
    });
    if !matches!(package.checking.convention, Convention::Icpc | Convention::Testlib) {
        return Err(Error::new("an interactor's --checker-convention is icpc or testlib"));
    }
    package.checking.interactor = Some(source);
    Ok(package)
}
