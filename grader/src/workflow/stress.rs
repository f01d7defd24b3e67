//! A whole stress test: the search for a failure, and then the shrinking of what it found.

use std::time::Duration;

use crate::error::Result;
use crate::model::{Counterexample, Coverage, Listener, SubtaskFinding, SubtaskStress};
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
    /// With the time that the fresh inputs took, and some that had no answer.
    Passed(Coverage, Duration, Vec<Candidate>),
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
        return Ok(Stressed::Passed(search.coverage()?, elapsed, search.into_unchecked()));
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
        is_on_own_case: matches!(first.origin, Origin::Case(_)),
        elapsed,
        made_by: space.made_by(&first),
        original_bytes: first.bytes.len(),
        failure: hit.to_failure()?,
        shrinking,
    };
    Ok(Stressed::Failed(found.into(), hit.into()))
}

pub struct StressedSubtasks {
    pub subtasks: Vec<SubtaskStress>,
    /// The failure to show, with the place of its runner: one that the cases miss, if there is one.
    pub shown: Option<(usize, Stressed)>,
}

/// A stress test for each subtask, since a program may be meant for only some of them. Each runner's
/// problem is narrowed to one, and they share the budgets.
pub fn stress_subtasks(
    runners: &[Runner],
    options: &StressOptions,
    listen: Listener,
) -> Result<StressedSubtasks> {
    let (mut all, mut left) = (Vec::new(), options.budget);
    for (place, runner) in runners.iter().enumerate() {
        let budget = left / (runners.len() - place) as u32;
        let shrink_budget = options.shrink_budget / runners.len() as u32;
        let own = StressOptions { given: Vec::new(), budget, shrink_budget, ..*options };
        let stressed = stress(runner, own, listen)?;
        left = left.saturating_sub(match &stressed {
            Stressed::Passed(_, time, _) => *time,
            Stressed::Failed(found, _) if found.is_on_own_case => Duration::ZERO,
            Stressed::Failed(found, _) => found.elapsed,
        });
        all.push(stressed);
    }

    let mut subtasks = Vec::new();
    for (runner, stressed) in runners.iter().zip(&all) {
        let problem = runner.space.problem;
        let finding = match stressed {
            Stressed::Failed(found, _) if found.is_on_own_case => {
                SubtaskFinding::FailsCase(found.failure.result.verdict, found.found_on.clone())
            }
            Stressed::Failed(found, _) => SubtaskFinding::Hole(found.failure.result.verdict),
            Stressed::Passed(coverage, ..) => {
                let mut finding = SubtaskFinding::Passed(coverage.clone());
                // Another subtask's failure may have shrunk into this one.
                for other in &all {
                    if let Stressed::Failed(_, run) = other
                        && problem.admits(&run.candidate.bytes)?
                        && run.has_clearly_failed()
                    {
                        finding = SubtaskFinding::Hole(run.result.verdict);
                    }
                }
                finding
            }
        };
        let Some(subtask) = problem.subtask() else { continue };
        let (name, points) = (subtask.name.clone(), subtask.points);
        subtasks.push(SubtaskStress { name, points, finding });
    }

    let mut ranked = Vec::new();
    for (place, stressed) in all.into_iter().enumerate() {
        let Stressed::Failed(_, run) = &stressed else { continue };
        let mut shows_hole = false;
        for (runner, subtask) in runners.iter().zip(&subtasks) {
            shows_hole |= matches!(subtask.finding, SubtaskFinding::Hole(_))
                && runner.space.problem.admits(&run.candidate.bytes)?;
        }
        ranked.push((!shows_hole, place, stressed));
    }
    let shown =
        ranked.into_iter().min_by_key(|it| it.0).map(|(_, place, failure)| (place, failure));
    Ok(StressedSubtasks { subtasks, shown })
}
