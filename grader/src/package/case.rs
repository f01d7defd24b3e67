//! A test case as a package describes it, before anything is generated.

use std::path::PathBuf;
use std::sync::Arc;

use super::generated_files::GeneratedFile;
use super::recipe::{Invocation, Recipe};
use super::root::Root;
use crate::error::{Error, Result};
use crate::judge::{Case, CaseSource, Shares};
use crate::model::{Verdict, is_sample};
use crate::system::Blob;

#[derive(Debug, Clone, Default)]
pub struct TestCase {
    pub name: String,
    pub input: CaseFile,
    pub answer: CaseFile,
    /// For the submission.
    pub args: Vec<String>,
    pub checker_args: Vec<String>,
    /// Each for the input validator that it names, or for all.
    pub validator_args: Vec<(Option<String>, Vec<String>)>,
    /// A folder whose contents the submission finds in its working directory.
    pub files: Option<PathBuf>,
    pub hint: Option<String>,
    /// Whether a student may see a failure in full, where the package says.
    pub full_feedback: Option<bool>,
    /// The plan's `include` puts this case into several groups.
    pub is_repeated: bool,
    pub shares: Shares,
    /// The format's subtask that it is filed under, and whose rules it must meet.
    pub subtask: Option<String>,
}

/// One file of a case. It is on disk, or can be made, or both.
#[derive(Debug, Clone, Default)]
pub struct CaseFile {
    pub file: Option<PathBuf>,
    pub recipe: Option<Recipe>,
    /// Present when `generate` wrote `file`, which may since have gone out of date.
    pub written: Option<GeneratedFile>,
}

/// A case that tests the validators rather than a submission.
#[derive(Debug, Clone)]
pub struct SelfTest {
    pub case: TestCase,
    /// What the checker must judge. Without it, the input is what must be judged.
    pub output: Option<CaseFile>,
    /// AC for a valid input, and WA for an invalid one. JE where the checker must fail.
    pub expected: Verdict,
}

impl CaseFile {
    pub fn on_disk(file: PathBuf) -> Self {
        Self { file: Some(file), ..Self::default() }
    }

    pub fn planned(recipe: Recipe) -> Self {
        Self { recipe: Some(recipe), ..Self::default() }
    }

    pub(super) fn given(content: impl Into<Blob>) -> Self {
        Self::planned(Recipe::Given(content.into()))
    }

    pub(super) fn blank() -> Self {
        Self::given(Vec::new())
    }

    /// A file that `generate` did not write is used as it is, whatever the plan says.
    pub fn is_fixed(&self) -> bool {
        self.recipe.is_none() || self.file.is_some() && self.written.is_none()
    }

    /// A file that should be on disk. It is an error only for whoever needs it.
    pub(super) fn missing(error: &Error) -> Self {
        Self::planned(Recipe::Broken(error.clone()))
    }

    /// The file at `relative`, or else one that is an error for whoever needs it.
    pub(super) fn within(root: &Root, relative: &str, absent: &Error) -> Result<Self> {
        Ok(root.file(relative)?.map_or_else(|| Self::missing(absent), Self::on_disk))
    }

    pub fn invocation(&self) -> Option<&Invocation> {
        match &self.recipe {
            Some(Recipe::Run(invocation)) => Some(invocation),
            _ => None,
        }
    }
}

impl TestCase {
    /// A case that is compared by case-sensitive tokens.
    pub(super) fn plain(name: String, input: CaseFile, answer: CaseFile) -> Self {
        Self { name, input, answer, checker_args: vec!["case_sensitive".into()], ..Self::default() }
    }

    /// The case as it is run on `source`, with the package's own arguments and the problem's whole limits.
    pub fn judged(&self, source: Arc<dyn CaseSource>) -> Case {
        Case {
            name: self.name.clone(),
            source,
            args: self.args.clone(),
            env: Vec::new(),
            checker_args: self.checker_args.clone(),
            files: self.files.clone(),
            hint: self.hint.clone(),
            identity: None,
            reference_run: None,
            shares: Shares::default(),
        }
    }

    pub fn is_sample(&self) -> bool {
        is_sample(&self.name)
    }

    /// Why an input on disk has no answer, if it has none.
    pub fn missing_answer(&self) -> Option<&Error> {
        match (&self.answer.file, &self.answer.recipe) {
            (None, Some(Recipe::Broken(error))) if self.input.is_fixed() => Some(error),
            _ => None,
        }
    }

    /// Whether its answer is neither on disk nor can be made.
    pub fn lacks_answer(&self) -> bool {
        matches!((&self.answer.file, &self.answer.recipe), (None, Some(Recipe::Broken(_))))
    }

    /// Whether a program makes this case's input or answer.
    pub fn is_generated(&self) -> bool {
        [&self.input, &self.answer]
            .iter()
            .any(|case_file| !case_file.is_fixed() && case_file.invocation().is_some())
    }

    /// Whether `generate --seed` gives this case other data.
    pub fn is_reseeded(&self) -> bool {
        !self.is_sample() && self.input.invocation().is_some_and(|it| it.uses_seed())
    }

    /// Tells a planned case from others, whatever number its place in the plan gives it.
    pub fn plan_key(&self) -> Option<String> {
        let hash = match self.input.recipe.as_ref()? {
            Recipe::Run(generator) => blake3::hash(generator.seed_text.as_bytes()),
            Recipe::Given(Blob::File(copied)) => {
                blake3::hash(copied.file_name()?.as_encoded_bytes())
            }
            Recipe::Given(text) => text.digest().ok()?,
            Recipe::Broken(_) => return None,
        };
        Some(hash.to_hex()[..12].to_owned())
    }

    /// Where the case belongs under an ICPC `data/` folder, without an extension.
    pub fn data_path(&self) -> String {
        match self.name.split_once('/') {
            Some(("sample" | "secret", _)) => self.name.clone(),
            _ if self.is_sample() => format!("sample/{}", self.name),
            _ => format!("secret/{}", self.name),
        }
    }

    pub fn args_for_validator(&self, validator: &str) -> Vec<String> {
        let is_meant = |name: &Option<String>| {
            name.as_ref().is_none_or(|name| name.split('.').next() == validator.split('.').next())
        };
        let own = self.validator_args.iter().filter(|(name, _)| is_meant(name));
        own.flat_map(|(_, args)| args).chain(&self.args).cloned().collect()
    }
}
