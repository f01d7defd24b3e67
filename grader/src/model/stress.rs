//! What a stress test did and found.

use std::sync::Arc;
use std::time::Duration;

use super::{CaseResult, KIB, Limits, Verdict, milliseconds, show_duration, show_size};

/// What a search has tried. Lengths are in bytes.
#[derive(Debug, Default, Clone)]
pub struct Coverage {
    /// How many of the problem's own cases passed.
    pub own_cases: usize,
    /// How many different fresh inputs were run, with or without an answer.
    pub runs: usize,
    /// The search ended early, because its generators had nothing new to give.
    pub ran_dry: bool,
    /// Every legal input has passed, and there are so many.
    pub proven_on: Option<usize>,
    /// The command line has left some of the problem's inputs out of that count.
    pub is_narrowed: bool,
    /// Those that were answered, by the size that they really had.
    pub tiny: usize,
    pub medium: usize,
    pub full: usize,
    pub largest_input: usize,
    /// How many generators there are, and how many of them reached their largest size.
    pub shapes: usize,
    pub shapes_in_full: usize,
    /// So many had no answer, and were watched only for crashes and limits.
    pub unanswered: usize,
    pub largest_answered: usize,
    pub reference_crash: Option<String>,
    /// How many inputs the validators passed and rejected, and the shapes that they never passed.
    pub legal: usize,
    pub illegal: usize,
    pub never_legal: Vec<String>,
}

impl Coverage {
    /// A run with no answer has not passed, since its output went unchecked.
    pub fn passed(&self) -> usize {
        self.runs - self.unanswered
    }
}

#[derive(Debug)]
pub struct Counterexample {
    /// The case, the file or the run on which the program first failed, and how long that took.
    pub found_on: String,
    /// The tests catch it already.
    pub is_on_own_case: bool,
    pub elapsed: Duration,
    /// The command that prints the input as it was before shrinking, and that input's length.
    pub made_by: String,
    pub original_bytes: usize,
    pub failure: Failure,
    pub shrinking: Shrinking,
}

#[derive(Debug, Clone)]
pub struct Failure {
    pub input: Arc<Vec<u8>>,
    /// `None` if the reference could not finish.
    pub answer: Option<Arc<Vec<u8>>>,
    /// The start of what the submission printed.
    pub output: Vec<u8>,
    pub result: CaseResult,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shrinking {
    /// No further cut fails in the same way.
    Finished,
    OutOfTime,
    /// Nothing can tell whether a cut input is still legal, so none was tried.
    NoValidator,
}

/// What `--maximize` looks for. Time is counted in milliseconds, and memory in KiB.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Resource {
    Time,
    Memory,
}

impl Resource {
    pub fn used(self, result: &CaseResult) -> f64 {
        match self {
            Self::Time => result.cpu_ms,
            Self::Memory => result.memory_kib as f64,
        }
    }

    pub fn limit(self, limits: &Limits) -> f64 {
        match self {
            Self::Time => milliseconds(limits.time),
            Self::Memory => (limits.memory / KIB) as f64,
        }
    }

    /// The verdict for passing the limit.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Time => Verdict::TimeLimit,
            Self::Memory => Verdict::MemoryLimit,
        }
    }

    /// A smaller difference between two runs means nothing.
    pub fn noise(self) -> f64 {
        match self {
            Self::Time => 1.5,
            Self::Memory => 1024.0,
        }
    }

    pub fn show(self, amount: f64) -> String {
        match self {
            Self::Time => show_duration(Duration::from_secs_f64(amount / 1e3)),
            Self::Memory => show_size(amount as u64 * KIB),
        }
    }
}

/// The input on which a program did worst.
#[derive(Debug)]
pub struct Worst {
    pub resource: Resource,
    pub limits: Limits,
    pub result: CaseResult,
    pub input: Arc<Vec<u8>>,
    pub shape: String,
    /// What the shape is made to catch.
    pub catches: Option<String>,
    pub size: Option<usize>,
    pub made_by: String,
    pub yardstick: Option<Yardstick>,
    pub growth: Option<Growth>,
    /// A crash or another limit that was met on the way, with the command that makes its input.
    pub other_failure: Option<(String, CaseResult)>,
    pub runs: usize,
    pub shapes: usize,
    pub elapsed: Duration,
}

impl Worst {
    pub fn has_passed_a_limit(&self) -> bool {
        let mut results = self.other_failure.iter().map(|(_, result)| result).chain([&self.result]);
        results.any(|result| ![Verdict::Accepted, Verdict::RunTimeError].contains(&result.verdict))
    }
}

/// The run on an ordinary input.
#[derive(Debug)]
pub struct Yardstick {
    pub result: CaseResult,
    /// Otherwise it is the middle one of the inputs that were measured.
    pub is_random: bool,
}

/// The cost is about n to this power, between these sizes.
#[derive(Debug, Clone, Copy)]
pub struct Growth {
    pub exponent: f64,
    pub sizes: [usize; 2],
}

/// What a stress test found in one subtask.
#[derive(Debug)]
pub struct SubtaskStress {
    pub name: String,
    pub points: f64,
    pub finding: SubtaskFinding,
}

#[derive(Debug)]
pub enum SubtaskFinding {
    Passed(Coverage),
    /// With the case's name. The program does not earn the points.
    FailsCase(Verdict, String),
    /// The program earns the points, and gets this verdict on a legal input.
    Hole(Verdict),
}
