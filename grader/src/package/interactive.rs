//! A loose folder of inputs, made interactive by `--interactor`.

use std::path::PathBuf;

use super::case::CaseFile;
use super::model::{Format, Package};
use super::programs::given_helper;
use super::testlib;
use crate::check::Convention;
use crate::error::{Error, Result};
use crate::model::Guess;

#[derive(Debug, Clone)]
pub struct GivenInteractor {
    pub path: PathBuf,
    /// `None` goes by whether it includes `testlib.h`.
    pub convention: Option<Convention>,
}

impl GivenInteractor {
    /// An interactor may need no answers, so a missing one is empty.
    pub fn apply_to(&self, mut package: Package) -> Result<Package> {
        let refusal = |cause| Err(Error::in_file(&package.shown_root, cause));
        if package.format != Format::Loose {
            return refusal("is no plain folder of inputs; leave out --interactor");
        } else if package.cases.is_empty() {
            return refusal(
                "has no input for the interactor; save one beside the statement as 1.in",
            );
        }
        for case in &mut package.cases {
            case.checker_args.clear();
            if case.missing_answer().is_some() {
                case.answer = CaseFile::blank();
            }
        }

        // Each convention takes the other's exit codes for a judge error, so a wrong guess is no verdict.
        let source = given_helper(&self.path);
        package.checking.convention = self.convention.unwrap_or_else(|| {
            let guessed = if testlib::is_included_by(&source) {
                Convention::Testlib
            } else {
                Convention::Icpc
            };
            let (path, name) = (self.path.display(), guessed.name());
            let detail = format!("{path} is taken to follow the {name} convention");
            let guess = Guess::new("checker_convention", name, detail, "--checker-convention");
            package.other_guesses.push(guess);
            guessed
        });
        if !matches!(package.checking.convention, Convention::Icpc | Convention::Testlib) {
            return Err(Error::new("an interactor's --checker-convention is icpc or testlib"));
        }
        package.checking.interactor = Some(source);
        Ok(package)
    }
}
