//! A whole stress test: the search for a failure, and then the shrinking of what it found.

use std::time::Duration;

use crate::error::Result;
use crate::model::{Counterexample, Coverage, Listener};
use crate::search::goal::{FailureSearch, shrink};
use crate::search::{Budget, Candidate, Observation, Origin, Runner};

pub struct StressOptions {
    pub seed: u64,
    /// The inputs to try first.
    pub given: Vec<Candidate>,
    pub budget: Duration,
    pub most_runs: Option<usize>,
    pub shrink_budget: Duration,
}

pub enum Stressed {
    /// With the time that the fresh inputs took.
    Passed(Coverage, Duration),
    Failed(Box<Counterexample>, Box<Observation>),
}

pub fn stress(runner: &Runner, options: StressOptions, listen: Listener) -> Result<Stressed> {
    let (space, mut clock) = (runner.space, Budget::endless());
    let mut search = FailureSearch::new(space, options.seed, options.most_runs);
    let mut hit = search.try_known(runner, options.given, listen)?;
    if hit.is_none() {
        clock = Budget::of(options.budget);
        hit = search.run(runner, clock, clock, listen)?;
    }
    let elapsed = clock.spent();
    let Some(mut hit) = hit else {
        return Ok(Stressed::Passed(search.coverage()?, elapsed));
    };
    let first = hit.candidate.clone();
    let shrinking = shrink(runner, &mut hit, Budget::of(options.shrink_budget), listen)?;
    if let Some(advice) = runner.program.advice().filter(|&it| !hit.result.detail.contains(it)) {
        hit.result.detail += &format!("; {advice}");
    }
    let found = Counterexample {
        found_on: match &first.origin {
            Origin::Case(_) => space.exemplar(first.like).planned.name.clone(),
            Origin::File(path) => path.display().to_string(),
            _ => format!("run {}", search.runs()),
        },
        elapsed,
        made_by: space.made_by(&first),
        original_bytes: first.bytes.len(),
        failure: hit.to_failure()?,
        shrinking,
    };
    Ok(Stressed::Failed(found.into(), hit.into()))
}
