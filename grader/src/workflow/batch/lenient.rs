//! Runs that earn no grade, and that tell what a program does once its prompts are ignored.

use std::collections::HashMap;
use std::ops::ControlFlow;

use crate::error::Result;
use crate::judge::Case;
use crate::model::Allowance;
use crate::model::stored_key::KeyText;
use crate::problem::{Problem, Tests, ignore_prompts};
use crate::run::{Job, Scheduler, Sharing, StopAt, conditions};
use crate::submission::Submission;
use crate::system::{Shelf, interrupt};

#[derive(Clone, Copy)]
pub struct TrialOptions {
    pub allowance: Option<Allowance>,
    /// What earlier runs found is not used.
    pub fresh: bool,
}

/// The problem's cases, on which prompts do not count unless its own programs judge.
pub fn lenient_cases(problem: &Problem, ignores_case: bool) -> Result<Vec<Case>> {
    let mut cases = problem.tests.cases.clone();
    if is_compared(problem) {
        ignore_prompts(problem.package(), &mut cases, true)?;
        for case in cases.iter_mut().filter(|_| ignores_case) {
            case.checker_args.retain(|flag| flag != "case_sensitive");
        }
    }
    Ok(cases)
}

pub fn is_compared(problem: &Problem) -> bool {
    let protocol = &problem.tests.protocol;
    protocol.checkers.is_empty() && protocol.interactor.is_none()
}

/// How many of its cases each program passes, or `None` after a judge error.
pub fn count_passes(
    problem: &Problem,
    trials: &[(&Submission, Vec<&Case>)],
    stop_at: StopAt,
    options: TrialOptions,
) -> Result<Vec<Option<usize>>> {
    let scheduler = Scheduler { hints: None, ..Scheduler::new(problem, options.allowance) };
    let context = scheduler.context;
    let rules = (conditions(context, &problem.tests), problem.limits, options.allowance);
    let mut digests = HashMap::new();
    let (mut counts, mut jobs, mut pending) = (Vec::new(), Vec::new(), Vec::new());
    for (program, cases) in trials {
        let source = program.source_in(problem.package());
        let mut tests = Vec::new();
        for case in cases {
            let digest = digests.entry(&case.name).or_insert_with(|| Tests::digest_of(case));
            tests.push(digest.clone()?);
        }
        let (build, stops) = (context.compiler.identify(&source).ok(), stop_at as u32);
        let key = ("lenient", rules, program.content, build, tests, stops).key_digest();
        let recalled = context.cache.get(Shelf::Results, key).filter(|_| !options.fresh);
        if recalled.is_none() {
            pending.push((counts.len(), key));
            jobs.push(Job { cases: cases.clone(), stop_at, ..scheduler.job("", source) });
        }
        counts.push(recalled);
    }
    scheduler.judge_all(&jobs, Sharing::SideBySide, |index, result| {
        // The signal that stops us may also have hit the program.
        interrupt::check()?;
        if !result.has_judge_error() {
            let (place, key) = pending[index];
            counts[place] = Some(result.cases_passed());
            context.cache.put(Shelf::Results, key, &result.cases_passed())?;
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(counts)
}
