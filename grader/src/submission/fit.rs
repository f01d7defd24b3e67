//! Which problem a program is for, going by its runs on every problem's samples.

use crate::model::Guess;

/// How a program did on one problem's samples.
#[derive(Debug, Clone, Copy)]
pub struct SampleRuns {
    pub passed: usize,
    pub tried: usize,
    /// Otherwise the problem has none, and its first cases were run.
    pub are_samples: bool,
}

impl SampleRuns {
    fn are_all_passed(self) -> bool {
        self.passed == self.tried
    }

    pub(super) fn guess(self, file: &str, problem: &str) -> Guess {
        let Self { passed, tried, are_samples } = self;
        let cases = if are_samples { "samples" } else { "first cases" };
        program_guess(file, problem, &format!("it answers {passed} of {tried} of its {cases}"))
    }
}

pub fn program_guess(file: &str, problem: &str, reason: &str) -> Guess {
    let detail = format!("{file} is taken for {problem}, since {reason}");
    Guess::new("program", file, detail, "`files` in the assignment")
}

/// The only problem whose samples are all passed. A program with a bug passes no problem's, and
/// fits if it passes half of one problem's and fewer than half of any other's.
pub fn only_fit(runs: &[SampleRuns]) -> Option<usize> {
    let fitting = |fits: fn(SampleRuns) -> bool| {
        Vec::from_iter((0..runs.len()).filter(|&place| runs[place].passed > 0 && fits(runs[place])))
    };
    match (&fitting(SampleRuns::are_all_passed)[..], &fitting(|it| 2 * it.passed >= it.tried)[..]) {
        (&[only], _) | ([], &[only]) => Some(only),
        _ => None,
    }
}
