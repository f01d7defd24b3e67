//! One edit, in a build of its own, judged as any program is.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use crate::compile::{Program, Source};
use crate::error::Result;
use crate::judge::Settings;
use crate::model::{CaseResult, Verdict};
use crate::run::Scheduler;
use crate::run::quick::{Example, time_for};
use crate::search::goal::FailureSearch;
use crate::search::{Budget, Runner, SearchSpace};
use crate::system::parallel;

/// The short search ends after this long, or after so many inputs.
const SEARCH_TIME: Duration = Duration::from_millis(1200);
const SEARCH_RUNS: usize = 1500;

/// A program that has failed, and all that is known to test it with.
pub struct Repairer<'a> {
    pub scheduler: &'a Scheduler<'a>,
    pub source: &'a Source,
    pub program: &'a Program,
    pub verdict: Verdict,
    /// The case that decided the verdict comes first, and then the problem's, the smallest first.
    /// Their times are those of the judged program, where they are known.
    pub cases: Vec<Example>,
    /// Gives fresh inputs and their answers.
    pub space: Option<&'a SearchSpace<'a>>,
    pub jobs: usize,
    /// Whether the source has been saved again, so that nobody waits for the result.
    pub is_outdated: &'a (dyn Fn() -> bool + Sync),
}

pub enum Judged {
    Passed(Evidence),
    Failed(Box<Example>),
}

#[derive(Debug, Default, Clone, Copy)]
pub struct Evidence {
    /// How many of the cases it passed, and how many fresh inputs.
    pub cases: usize,
    pub fresh: usize,
}

impl Repairer<'_> {
    /// A program may also be too slow, which is no fault of an edit for a wrong answer.
    fn refutes(&self, result: &CaseResult, had_failed: bool) -> bool {
        let is_slow = matches!(result.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        let is_excused = is_slow && had_failed && result.verdict != self.verdict;
        !result.verdict.is_accepted() && !is_excused
    }

    pub fn judge(&self, edited: &Program, budget: Budget) -> Result<Judged> {
        let limits = self.scheduler.limits_of(edited);
        let (mut evidence, mut failed) = (Evidence::default(), None);
        let for_cases = if self.space.is_some() { budget.share(0.6) } else { budget };
        let settings = Settings { limits, overrun: 1.0, explain: false, idle: None };
        let worker = || {
            let mut judge = self.scheduler.judge_for(edited, settings);
            move |at: usize| {
                let example: &Example = &self.cases[at];
                let is_due =
                    at == 0 || example.time / 3 < for_cases.left() && !(self.is_outdated)();
                is_due.then(|| Ok(judge.case(&example.case)?.0)).transpose()
            }
        };
        parallel::in_order(self.jobs, self.cases.len(), worker, |at, result| {
            let (example, Some(result)) = (&self.cases[at], result) else {
                return Ok(Continue(()));
            };
            evidence.cases += usize::from(result.verdict.is_accepted());
            if self.refutes(&result, example.has_failed && at > 0) {
                let time = example.time.max(time_for(&result));
                failed = Some(Box::new(Example { time, ..example.clone() }));
            }
            Ok(if failed.is_some() { Break(()) } else { Continue(()) })
        })?;
        let (None, Some(space)) = (&failed, self.space) else {
            return Ok(failed.map_or(Judged::Passed(evidence), Judged::Failed));
        };
        let (runner, budget) =
            (Runner::new(space, self.scheduler, edited), budget.at_most(SEARCH_TIME));
        let mut search = FailureSearch::new(space, 1, Some(SEARCH_RUNS));
        match search.run(&runner, budget, budget, &mut |_| Ok(()))? {
            Some(hit) if self.refutes(&hit.result, true) => {
                let case = runner.case(&hit.candidate, hit.answer);
                Ok(Judged::Failed(Example::of(&case, false, time_for(&hit.result))?.into()))
            }
            _ => Ok(Judged::Passed(Evidence { fresh: search.coverage()?.passed(), ..evidence })),
        }
    }
}
