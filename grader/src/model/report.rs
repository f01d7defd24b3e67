//! Results, in the shape of the JSON report. Fields may be added; none may go or change meaning.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::course::{Assigned, CaseNote, Credit, Identity};
use super::guess::Guess;
use super::sample::is_sample;
use super::{Diagnosis, KIB, Limits, ShardRecord, Verdict};

/// The version of the JSON report.
pub const SCHEMA: u32 = 1;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub schema: u32,
    pub problem: String,
    pub limits: ReportedLimits,
    /// The isolation layers that were in force.
    #[serde(default)]
    pub isolation: Vec<String>,
    /// Every case that was to run, in case order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub case_names: Vec<String>,
    /// The subtasks, hints and `full_feedback` of the cases that have any, by their names.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub case_notes: BTreeMap<String, CaseNote>,
    /// Present when the problem is one of an assignment's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assignment: Option<Assigned>,
    #[serde(default, skip_serializing_if = "Credit::is_default")]
    pub credit: Credit,
    /// For each planned case, a key that stays the same when the plan numbers it anew.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub case_keys: BTreeMap<String, String>,
    /// The best possible score, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_score: Option<f64>,
    /// Whether the problem asks for the lowest score rather than the highest.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lower_is_better: bool,
    /// The text of the problem's `input.format`, from which a page draws small inputs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input_format: Option<String>,
    /// A hash of the tests, the checker and the scoring.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tests_digest: Option<String>,
    /// Present when this is one part of a run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<ShardRecord>,
    /// The parts that this report was joined from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub merged_from: Vec<ShardRecord>,
    /// What `verify` found wrong with the package, apart from its submissions' verdicts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// What was guessed about the problem or the class.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub guesses: Vec<Guess>,
    /// The package could not be checked at all, and `errors` says why.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unchecked: bool,
    pub submissions: Vec<SubmissionResult>,
}

impl Report {
    /// Its column in an assignment, or else the problem's name.
    pub fn title(&self) -> &str {
        self.assignment.as_ref().map_or(&self.problem, |assigned| &assigned.column)
    }

    /// What it is worth in an assignment, or else its best score.
    pub fn points(&self) -> Option<f64> {
        self.assignment.as_ref().map(|assigned| assigned.points).or(self.max_score)
    }

    /// Whether a student may see this case's input, its answer and their own output.
    pub fn shows_in_full(&self, case_name: &str) -> bool {
        let stated = self.case_notes.get(case_name).and_then(|note| note.full_feedback);
        stated.unwrap_or_else(|| is_sample(case_name))
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportedLimits {
    pub time_ms: u64,
    pub memory_kib: u64,
}

impl From<&Limits> for ReportedLimits {
    fn from(limits: &Limits) -> Self {
        Self { time_ms: limits.time.as_millis() as u64, memory_kib: limits.memory / KIB }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SubmissionResult {
    pub name: String,
    pub verdict: Verdict,
    pub score: f64,
    /// In an assignment: what the score counts for. A judge error has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<f64>,
    /// Whose it is, where an assignment, a roster or a course system's names tell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub student: Option<Identity>,
    /// The known mistake that this submission behaves like.
    #[serde(default)]
    pub hint: Option<String>,
    /// The cause and the line of the deciding failure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diagnosis: Option<Box<Diagnosis>>,
    /// The compiler's message, or why the submission could not be judged.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// Present when an allowance gave this submission other limits than the problem's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limits: Option<ReportedLimits>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupResult>,
    /// The file or folder that was judged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// In `verify`: whether the result is the one that the package declares. If not, see `detail`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub as_filed: Option<bool>,
    /// The parts of an upload that could not be read, and why.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<String>,
    /// There was no program to judge, or no telling which. The verdict is CE.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ungraded: bool,
    /// It failed, and the package's rules for what it then scores are not read.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unscored: bool,
    /// The student handed in nothing for this problem. It is `ungraded` too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub missing: bool,
    /// In `batch`: the first submission that is identical to this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub same_as: Option<String>,
    /// In a shard: this submission's place, from 0, in the whole run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<usize>,
    /// After a merge: the machine that judged this submission.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    /// What was guessed about this submission.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub guesses: Vec<Guess>,
    /// In `batch`: the code that was judged.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<SourceText>,
    /// The bytes that its runtime may use on top of the memory limit.
    #[serde(skip)]
    pub memory_overhead: u64,
    /// How many of its cases were not run again.
    #[serde(skip)]
    pub reused_runs: usize,
    /// In `verify`: the case on which it got a verdict that its folder does not permit.
    #[serde(skip)]
    pub offending_case: Option<String>,
    /// The cases that ran, in case order.
    pub cases: Vec<CaseResult>,
}

impl SubmissionResult {
    pub fn ungraded(detail: String) -> Self {
        Self { verdict: Verdict::CompileError, ungraded: true, detail, ..Self::default() }
    }

    pub fn judge_error(cause: impl ToString) -> Self {
        Self { verdict: Verdict::JudgeError, detail: cause.to_string(), ..Self::default() }
    }

    pub fn missing() -> Self {
        Self { missing: true, ..Self::ungraded("nothing was handed in for this problem".into()) }
    }

    /// With what was left out of its upload, and what was guessed about that.
    pub fn with_upload(self, left_out: &[String], guesses: &[Guess]) -> Self {
        Self { left_out: left_out.into(), guesses: [&self.guesses, guesses].concat(), ..self }
    }

    /// Its points in an assignment, or else its score. `None` if it could not be graded.
    pub fn earned(&self) -> Option<f64> {
        self.has_grade().then_some(self.points.unwrap_or(self.score))
    }

    /// Of the work that was not judged, only what is missing has earned its nought.
    pub fn has_grade(&self) -> bool {
        !self.has_judge_error() && !self.unscored && (self.missing || !self.ungraded)
    }

    /// What stands in for the verdict of work that was not judged.
    pub fn status(&self) -> Option<&'static str> {
        self.missing.then_some("missing").or(self.ungraded.then_some("not graded"))
    }

    pub fn first_failure(&self) -> Option<&CaseResult> {
        self.cases.iter().find(|case| !case.verdict.is_accepted())
    }

    /// The case that gave the submission its verdict, or else the first that failed.
    pub fn deciding_failure(&self) -> Option<&CaseResult> {
        let deciding =
            |case: &&CaseResult| !case.verdict.is_accepted() && case.verdict == self.verdict;
        self.cases.iter().find(deciding).or_else(|| self.first_failure())
    }

    pub fn cases_passed(&self) -> usize {
        self.cases.iter().filter(|case| case.verdict.is_accepted()).count()
    }

    pub fn slowest_case(&self) -> Option<&CaseResult> {
        self.cases.iter().rev().max_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms))
    }

    pub fn hungriest_case(&self) -> Option<&CaseResult> {
        self.cases.iter().rev().max_by_key(|case| case.memory_kib)
    }

    /// Also true of a judge error on a case after the one that decided the verdict.
    pub fn has_judge_error(&self) -> bool {
        let verdicts = self.cases.iter().map(|case| case.verdict);
        verdicts.chain([self.verdict]).any(|verdict| verdict == Verdict::JudgeError)
    }

    pub fn was_judged(&self) -> bool {
        !self.ungraded && self.verdict != Verdict::JudgeError
    }

    /// Accepted or, for a submission filed in a package, judged as the package declares.
    pub fn is_as_wanted(&self) -> bool {
        self.as_filed.unwrap_or(self.verdict.is_accepted())
    }
}

/// One of a program's files. It is untrusted text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SourceText {
    pub name: String,
    pub text: String,
    /// The file goes on after `text`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_cut: bool,
}

/// A subtask's result.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct GroupResult {
    pub name: String,
    pub verdict: Verdict,
    pub score: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_score: Option<f64>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub cpu_ms: f64,
    pub wall_ms: f64,
    pub memory_kib: u64,
    /// One line that says why the case failed. It may quote the input or the answer.
    #[serde(default)]
    pub detail: String,
    /// What the checker wrote for the student (`teammessage.txt`).
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub team_message: String,
    /// The checker's own score for the case (`score.txt`, or testlib's points).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// The share of the case's maximum that the checker gave (`score_multiplier.txt`).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score_multiplier: Option<f64>,
    /// Every run, when a result just over the time limit was tried again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attempts: Vec<Attempt>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Box<Evidence>>,
    /// A hash of the tokens of a wrong answer, for matching it with known mistakes.
    #[serde(skip)]
    pub output_digest: Option<u64>,
    /// What a custom checker wrote for the judges, whatever the verdict.
    #[serde(skip)]
    pub judge_message: String,
    /// The checker or interactor was stopped for taking too long.
    #[serde(skip)]
    pub checker_hung: bool,
    #[serde(skip)]
    pub crash: Option<Crash>,
    /// Present only while its event is shown, and only when it was asked for.
    #[serde(skip)]
    pub printed: Option<Box<Printed>>,
}

/// No more than this of a stream is shown, however much was asked for.
pub const LONGEST_SHOWN: u64 = 16 << 20;

/// All that a run printed. A stream that is longer than [`LONGEST_SHOWN`] has been cut.
#[derive(Debug, Clone, PartialEq)]
pub struct Printed {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// The kind of a run-time error, free of the values that the input put in its message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Crash {
    /// The exit code, or minus the signal.
    pub status: i32,
    pub is_stack_overflow: bool,
    pub is_null_pointer: bool,
    /// The row of the language table's errors that matched, and the exception's class if it has one.
    pub known_error: Option<(usize, String)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub verdict: Verdict,
    pub cpu_ms: f64,
    pub wall_ms: f64,
    pub memory_kib: u64,
}

/// Short excerpts that show a failure. All of it is untrusted text, and may reveal test data.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Evidence {
    /// The whole input, when it is small.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    /// The start and the size of an input that is not small.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_start: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_bytes: Option<u64>,
    /// The file that holds the input, or the command that makes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_place: Option<String>,
    /// A few lines of the answer and of the output around their first difference.
    pub expected: String,
    pub actual: String,
    /// The numbers, from 1, of the lines at which `expected` and `actual` begin.
    pub expected_line: u64,
    pub actual_line: u64,
    /// The start and end of standard error.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub stderr: String,
}
