//! Finished results in the cache, each named by all that decides it. A killed run loses nothing,
//! and two runs cannot disturb each other. When the tests change, the results of the cases that
//! stayed the same still hold.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use blake3::Hash;
use serde::{Deserialize, Serialize};

use super::case_runner::Known;
use super::shard;
use crate::check::LineRule;
use crate::compile::Source;
use crate::context::Context;
use crate::error::Result;
use crate::model::stored_key::KeyText;
use crate::model::{SubmissionResult, is_sample};
use crate::problem::{Problem, Tests};
use crate::system::{Shelf, interrupt};

/// Of each submission's failures, this many samples, this many with `full_feedback` and this many
/// others keep their evidence.
const FAILURES_EXPLAINED: usize = 3;
/// How many versions of the tests are searched for a program's cases.
const VERSIONS_KEPT: usize = 16;

pub struct SavedResults {
    context: Context,
    /// A hash of everything but the program and the tests that decides a result.
    conditions: Hash,
    /// Digests are kept as text, which is how they are saved.
    tests: String,
    cases: Vec<String>,
    /// The names of the cases with `full_feedback`.
    shown_in_full: HashSet<String>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    result: SubmissionResult,
    /// The file that its messages name.
    file: PathBuf,
    /// For each case: its digest, and that of its output, which naming a mistake needs.
    cases: Vec<(String, Option<u64>)>,
}

impl SavedResults {
    /// `settings` spells the limits and options that change results.
    pub fn new(problem: &Problem, settings: &str) -> Result<Self> {
        let (context, digests) = (problem.toolkit.context.clone(), problem.tests.digests()?);
        let conditions = (conditions(&context, &problem.tests), settings).key_digest();
        let cases = digests.cases.iter().map(|digest| digest.to_hex()[..32].to_owned()).collect();
        let shown = problem.package().cases.iter().filter(|case| case.full_feedback == Some(true));
        let shown_in_full = shown.map(|case| case.name.clone()).collect();
        // The digest of the tests covers a custom grader's own files, and none of its libraries.
        let grader = problem.package().grader.as_ref().map(|it| context.compiler.identify(it));
        let tests = (digests.whole, grader.transpose()?).key_digest().to_string();
        Ok(Self { context, conditions, tests, cases, shown_in_full })
    }

    pub fn recall(&self, source: &Source, content: Hash) -> Option<SubmissionResult> {
        Some(self.entry(self.program_key(source, content)?, &self.tests, source)?.result)
    }

    /// Drops the program's results on every version of the tests.
    pub fn forget(&self, source: &Source, content: Hash) -> Result<()> {
        let Some(program) = self.program_key(source, content) else { return Ok(()) };
        let mut versions = self.versions(program).into_iter().chain([self.tests.clone()]);
        versions.try_for_each(|tests| {
            self.context.cache.remove(Shelf::Results, (program, tests).key_digest())
        })
    }

    /// `judge` gets the results that still hold from before the tests changed.
    pub fn judge_and_save(
        &self,
        source: &Source,
        content: Hash,
        judge: impl FnOnce(Known) -> Result<SubmissionResult>,
    ) -> Result<SubmissionResult> {
        let program = self.program_key(source, content);
        let known = program.map(|program| self.known(program, source)).unwrap_or_default();
        let mut result = SubmissionResult { host: Some(shard::host()), ..judge(known)? };
        let mut explained = HashMap::<_, usize>::new();
        for case in result.cases.iter_mut().filter(|case| case.evidence.is_some()) {
            let kind = (is_sample(&case.name), self.shown_in_full.contains(&case.name));
            let count = explained.entry(kind).or_default();
            *count += 1;
            case.evidence.take_if(|_| *count > FAILURES_EXPLAINED);
        }
        // The signal that stops us may also have hit the program, and its file may have changed.
        interrupt::check()?;
        let is_lasting = !result.has_judge_error() && self.program_key(source, content) == program;
        if let Some(program) = program.filter(|_| is_lasting) {
            let remedy = "mend that, and the same command continues from here";
            self.save(program, source, &result)
                .map_err(|error| error.reworded(|cause| format!("{cause}; {remedy}")))?;
        }
        Ok(result)
    }

    /// `None` if the program cannot be built here, which judging will say.
    fn program_key(&self, source: &Source, content: Hash) -> Option<Hash> {
        Some((self.conditions, content, self.context.compiler.identify(source).ok()?).key_digest())
    }

    /// The digests of the tests that the program was judged on, the newest first.
    fn versions(&self, program: Hash) -> Vec<String> {
        self.context.cache.get(Shelf::Results, program).unwrap_or_default()
    }

    fn save(&self, program: Hash, source: &Source, result: &SubmissionResult) -> Result<()> {
        let others = self.versions(program).into_iter().filter(|tests| *tests != self.tests);
        let versions: Vec<_> =
            [self.tests.clone()].into_iter().chain(others).take(VERSIONS_KEPT).collect();
        self.context.cache.put(Shelf::Results, program, &versions)?;
        let outputs = result.cases.iter().map(|case| case.output_digest);
        let entry = Entry {
            result: result.clone(),
            file: source.path.to_string_lossy().into_owned().into(),
            cases: self.cases.iter().cloned().zip(outputs).collect(),
        };
        self.context.cache.put(Shelf::Results, (program, &self.tests).key_digest(), &entry)
    }

    fn entry(&self, program: Hash, tests: &str, source: &Source) -> Option<Entry> {
        let mut entry: Entry =
            self.context.cache.get(Shelf::Results, (program, tests).key_digest())?;
        for (case, (_, output)) in entry.result.cases.iter_mut().zip(&entry.cases) {
            case.output_digest = *output;
        }
        rename_file(&mut entry.result, &entry.file, &source.path);
        Some(entry)
    }

    fn known(&self, program: Hash, source: &Source) -> Known {
        let mut by_digest = HashMap::new();
        for tests in self.versions(program).iter().rev() {
            if let Some(Entry { result, cases, .. }) = self.entry(program, tests, source) {
                by_digest.extend(cases.into_iter().map(|(digest, _)| digest).zip(result.cases));
            }
        }
        let places = self.cases.iter().enumerate();
        let mut known: Known = places
            .filter_map(|(place, digest)| Some((place, by_digest.get(digest)?.clone())))
            .collect();
        // The first failure must have its evidence, which it lost if it was once a later one.
        let failures = known.iter().filter(|(_, case)| !case.verdict.is_accepted());
        if let Some((&first, case)) = failures.min_by_key(|(place, _)| **place)
            && case.evidence.is_none()
        {
            known.remove(&first);
        }
        known
    }
}

/// Messages name the file that was `judged`, which may be a classmate's copy of `own`.
pub fn rename_file(result: &mut SubmissionResult, judged: &Path, own: &Path) {
    let [judged_name, own_name] =
        [judged, own].map(|path| path.file_name().unwrap_or_default().to_string_lossy());
    if judged_name != own_name && own.extension().is_some() && own.is_file() {
        let details = result.cases.iter_mut().flat_map(|case| {
            let stderr = case.evidence.as_mut().map(|evidence| &mut evidence.stderr);
            stderr.into_iter().chain([&mut case.detail])
        });
        let guesses = result.guesses.iter_mut().map(|guess| &mut guess.detail);
        let diagnosed = result.diagnosis.iter_mut();
        let diagnosed =
            diagnosed.flat_map(|found| found.file.iter_mut().chain([&mut found.report]));
        for message in details.chain(guesses).chain(diagnosed).chain([&mut result.detail]) {
            *message = message.replace(&*judged_name, &own_name);
        }
    }
}

/// A hash of how outputs are checked, and of the grader and the sandbox that judge.
pub fn conditions(context: &Context, tests: &Tests) -> Hash {
    let checkers = tests.protocol.checkers.iter().chain(&tests.protocol.interactor);
    let builds: Vec<_> = checkers.map(|checker| checker.program.digest()).collect();
    // The digests of the cases leave this flag out.
    let mut flags = tests.cases.iter().flat_map(|case| &case.checker_args);
    let is_by_lines = flags.any(|flag| flag == LineRule::Breaks.flag());
    // Builds of one version may judge differently, and their sizes tell them apart.
    let grader =
        std::env::current_exe().and_then(|file| file.metadata()).map(|file| file.len()).ok();
    // A result from an unconfined run may have been read off the answers.
    (
        tests.protocol_digest(),
        // The format decides what a checker finds in its folder.
        (builds, tests.package.format as u32, is_by_lines),
        (env!("CARGO_PKG_VERSION"), grader),
        context.sandbox.layers(),
    )
        .key_digest()
}
