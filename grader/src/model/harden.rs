//! What `harden` found that the tests let through.

use std::sync::Arc;
use std::time::Duration;

use super::CaseResult;

#[derive(Debug, Default)]
pub struct Hardening {
    /// The fewest inputs that show every hole.
    pub gaps: Vec<Gap>,
    pub dissent: Option<Dissent>,
    pub examined: Examined,
    pub elapsed: Duration,
}

/// A legal input that the tests lack.
#[derive(Debug)]
pub struct Gap {
    pub input: Arc<Vec<u8>>,
    pub answer: Option<Arc<Vec<u8>>>,
    /// The place of the case by whose group's rules it is legal.
    pub like: usize,
    /// The subtask whose points its holes earn, and among whose cases `like` is.
    pub subtask: Option<String>,
    /// The command for the input as it was before shrinking.
    pub made_by: String,
    pub holes: Vec<Hole>,
    /// Why `verify` would fail if this were a case.
    pub obstacle: Option<String>,
}

/// A program that passes the tests, and its failure on a fresh input.
#[derive(Debug, Clone)]
pub struct Hole {
    /// For a mutant, the file and the line.
    pub program: String,
    /// What was done to a mutant.
    pub change: Option<String>,
    pub result: CaseResult,
}

/// An input on which the accepted solutions agree with each other, and not with the reference.
#[derive(Debug)]
pub struct Dissent {
    pub reference: String,
    pub input: Arc<Vec<u8>>,
    pub made_by: String,
    pub answer: Arc<Vec<u8>>,
    pub dissenters: Vec<String>,
    pub their_answer: Vec<u8>,
}

/// How much of the work was done.
#[derive(Debug, Default, Clone, Copy)]
pub struct Examined {
    pub programs: usize,
    pub programs_judged: usize,
    pub mutants: usize,
    pub mutants_judged: usize,
    /// The programs and mutants that were searched, and the runs of all those searches.
    pub searched: usize,
    pub runs: usize,
}

impl Hardening {
    pub fn holes(&self) -> usize {
        self.gaps.iter().map(|gap| gap.holes.len()).sum()
    }
}
