//! An input that separates a program from the reference, and that is fit to be a test.

use std::time::Duration;

use super::failure::FailureSearch;
use super::smaller::shrink;
use crate::error::Result;
use crate::model::Verdict;
use crate::search::budget::Budget;
use crate::search::observe::{Observation, Runner};
use crate::search::space::SearchSpace;

/// A failing input that cannot be a case is followed by others, up to this many in all.
const MOST_HITS: usize = 4;

/// It may be run in several short turns, between those of other programs.
pub struct SeparatingSearch<'a> {
    pub search: FailureSearch<'a>,
    pub spent: Duration,
    hits: usize,
}

impl<'a> SeparatingSearch<'a> {
    pub fn new(space: &'a SearchSpace<'a>, seed: u64, most_runs: Option<usize>) -> Self {
        Self { search: FailureSearch::new(space, seed, most_runs), spent: Duration::ZERO, hits: 0 }
    }

    pub fn is_over(&self) -> bool {
        self.search.is_over() || self.hits >= MOST_HITS
    }

    pub fn run(
        &mut self,
        runner: &Runner,
        time: Duration,
        deadline: Budget,
    ) -> Result<Option<Observation>> {
        // A short turn, or a busy host, may have left the tiny inputs next to no time. They would
        // otherwise wait until the larger ones had used up this turn, or all the runs.
        if time > self.spent {
            self.search.schedule.end_round();
        }
        let budget = deadline.at_most(time);
        let hit = self.search.run(runner, budget, deadline, &mut |_| Ok(()))?;
        self.spent += budget.spent();
        self.hits += usize::from(hit.is_some());
        Ok(hit.filter(Observation::has_clearly_failed))
    }

    /// An input that passes a limit keeps its size, since a smaller one would be a worse test.
    pub fn shrink(&mut self, runner: &Runner, hit: &mut Observation, budget: Budget) -> Result<()> {
        let is_about_a_limit = [Verdict::TimeLimit, Verdict::MemoryLimit]
            .contains(&hit.result.verdict)
            || hit.result.crash.as_ref().is_some_and(|crash| crash.is_stack_overflow);
        if !is_about_a_limit {
            shrink(runner, hit, budget, &mut |_| Ok(()))?;
        }
        self.spent += budget.spent();
        Ok(())
    }
}
