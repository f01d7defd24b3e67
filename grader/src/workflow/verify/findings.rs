//! What `verify` is asked to do, and what it has found so far.

use std::collections::HashMap;

use globset::Glob;

use crate::model::{Allowance, Shard, SubmissionResult, some_of};
use crate::package::Filed;
use crate::problem::{Answer, Overrides};

pub struct Options {
    pub overrides: Overrides,
    pub allowance: Option<Allowance>,
    pub shard: Option<Shard>,
    /// Stop at the first submission that is not as filed.
    pub fail_fast: bool,
    /// Write the checksums and fingerprints into the package.
    pub record: bool,
    /// Run a slow solution on every case, and not only until it has clearly timed out.
    pub matrix: bool,
    /// If there are any, only the filed submissions that match are judged.
    pub submissions: Vec<Glob>,
    /// Programs in the problem's folder that must be accepted.
    pub solutions: Vec<Glob>,
}

impl Options {
    /// Whether some cases or submissions are left out.
    pub fn is_narrowed(&self) -> bool {
        !self.overrides.only.is_empty() || !self.submissions.is_empty()
    }
}

#[derive(Default)]
pub struct Findings {
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
    pub summary: Vec<String>,
    /// The length of each case's input and its answer, noted while the data is at hand.
    pub cases: HashMap<String, (u64, Answer)>,
}

pub type Judged<'a> = Vec<(&'a Filed, SubmissionResult)>;

/// The first few of `findings`, which all have one kind of cause, and a line for the rest.
pub fn first_few(mut findings: Vec<(String, String)>, kind: &str) -> Vec<String> {
    const SPELLED_OUT: usize = 10;
    let rest: Vec<_> =
        findings.drain(SPELLED_OUT.min(findings.len())..).map(|(name, _)| name).collect();
    let rest = (!rest.is_empty()).then(|| format!("also {kind}: {}", some_of(&rest)));
    findings.into_iter().map(|(name, finding)| format!("{name} {finding}")).chain(rest).collect()
}
