//! Single runs, remembered by the content of the program and of the case. A run that ended well
//! within the limits holds under any time limit that leaves it as much room, so the runs that
//! settle a time limit need not be repeated under it.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::case_runner::Known;
use super::saved::conditions;
use crate::check::{Checkers, Ruling};
use crate::compile::Program;
use crate::context::Context;
use crate::error::Result;
use crate::judge::Case;
use crate::model::stored_key::KeyText;
use crate::model::{CaseResult, KIB, Limits, Verdict, milliseconds};
use crate::problem::Tests;
use crate::system::{Shelf, interrupt, parallel};

/// Enough for several versions of the largest test sets.
const MOST_RUNS: usize = 50_000;

/// One program's runs on the cases of one problem.
pub struct RememberedRuns<'a> {
    context: &'a Context,
    tests: &'a Tests,
    program: &'a Program,
    limits: Limits,
    key: blake3::Hash,
    /// By the case's name.
    digests: HashMap<&'a str, String>,
    /// By the case's digest.
    runs: HashMap<String, Run>,
}

#[derive(Serialize, Deserialize)]
struct Run {
    result: CaseResult,
    time_limit: Duration,
    /// Reports leave these two out.
    output_digest: Option<u64>,
    judge_message: String,
}

impl<'a> RememberedRuns<'a> {
    /// `name` is the submission's, which its messages may quote.
    pub fn open(
        context: &'a Context,
        tests: &'a Tests,
        name: &str,
        program: &'a Program,
        limits: Limits,
    ) -> Result<Self> {
        let untimed = Limits { time: Duration::ZERO, ..limits };
        let key =
            (conditions(context, tests), untimed, (&tests.package.name, name), program.digest())
                .key_digest();
        let names = tests.cases.iter().map(|case| case.name.as_str());
        let digests = tests.digests()?.cases.iter().map(|digest| digest.to_hex()[..32].to_owned());
        let runs = context.cache.get(Shelf::Runs, key).unwrap_or_default();
        Ok(Self {
            context,
            tests,
            program,
            limits,
            key,
            digests: names.zip(digests).collect(),
            runs,
        })
    }

    /// The results on `cases` that need no new run. Once a run `is_proof` of the submission's
    /// verdict, its other runs decide nothing, and hold even if they were near the limit.
    pub fn known(&self, cases: &[&Case], is_proof: impl Fn(&CaseResult) -> bool) -> Known {
        let runs = cases.iter().enumerate();
        let runs = runs
            .filter_map(|(place, case)| Some((place, self.runs.get(&self.digests[&*case.name])?)));
        let is_proven = runs.clone().any(|(_, run)| self.holds(run) && is_proof(&run.result));
        let known = runs
            .filter(|(_, run)| self.holds(run) || is_proven && run.time_limit == self.limits.time);
        let result = |run: &Run| CaseResult {
            output_digest: run.output_digest,
            judge_message: run.judge_message.clone(),
            ..run.result.clone()
        };
        known.map(|(place, run)| (place, result(run))).collect()
    }

    /// Adds to `known` the cases whose answers this very program printed. Only their checkers run.
    pub fn add_reference_runs(&self, cases: &[&Case], known: &mut Known) -> Result<()> {
        let unknown = cases.iter().enumerate().filter(|(place, _)| !known.contains_key(place));
        let own: Vec<_> = unknown
            .filter_map(|(place, case)| Some((place, *case, self.reference_run(case)?)))
            .collect();
        let checkers = &self.tests.protocol.checkers;
        let worker = || {
            let (own, mut jailed) = (&own, None);
            move |index: usize| {
                let (_, case, result) = &own[index];
                let data = case.source.load()?;
                let jail = || Checkers::new(&self.context.sandbox, checkers, Some(self.program));
                let jails = jailed.take().map_or_else(jail, Ok)?;
                let ruling = jailed
                    .insert(jails)
                    .judge([&data.input, &data.answer, &data.answer], &case.checker_args)?;
                if !ruling.verdict.is_accepted() {
                    // A real run gives the evidence.
                    return Ok(None);
                }
                let Ruling { score, score_multiplier, judge_message, .. } = ruling;
                let fits = data.answer.size()? <= self.limits.output.unwrap_or(u64::MAX);
                Ok(fits.then(|| CaseResult {
                    score,
                    score_multiplier,
                    judge_message,
                    ..result.clone()
                }))
            }
        };
        parallel::in_order(self.context.jobs, own.len(), worker, |index, result| {
            known.extend(result.map(|result| (own[index].0, result)));
            Ok(ControlFlow::Continue(()))
        })
    }

    fn reference_run(&self, case: &Case) -> Option<CaseResult> {
        let run = case.reference_run.as_ref()?;
        let is_own = run.program == *self.program.digest().as_bytes()
            && (run.memory_limit, run.stack_limit) == (self.limits.memory, self.limits.stack);
        let result = CaseResult {
            verdict: Verdict::Accepted,
            cpu_ms: milliseconds(run.cpu),
            wall_ms: milliseconds(run.wall),
            memory_kib: run.memory / KIB,
            ..CaseResult::default()
        };
        (is_own && self.has_room(&result) && self.is_prompt(&result)).then_some(result)
    }

    /// A judge error is not remembered.
    pub fn save(mut self, results: &[CaseResult]) -> Result<()> {
        // The signal that stops us may also have hit the program.
        interrupt::check()?;
        if self.runs.len() > MOST_RUNS {
            self.runs.clear();
        }
        for result in results.iter().filter(|result| result.verdict != Verdict::JudgeError) {
            let run = Run {
                result: result.clone(),
                time_limit: self.limits.time,
                output_digest: result.output_digest,
                judge_message: result.judge_message.clone(),
            };
            self.runs.insert(self.digests[&*result.name].clone(), run);
        }
        self.context.cache.put(Shelf::Runs, self.key, &self.runs)
    }

    /// Whether running it again, here or on a similar machine, would give the same verdict.
    fn holds(&self, Run { result, time_limit, .. }: &Run) -> bool {
        let is_same_limit = *time_limit == self.limits.time;
        match result.verdict {
            Verdict::TimeLimit => {
                is_same_limit && is_clear_time_out(result, &self.limits, self.tests)
            }
            // A run that is stopped for its output may take all its time to get there.
            Verdict::OutputLimit => is_same_limit,
            _ => self.has_room(result) && (is_same_limit || self.is_prompt(result)),
        }
    }

    /// At most half of the time limit, and either nine tenths of the memory or too much of it.
    fn has_room(&self, result: &CaseResult) -> bool {
        let memory = self.limits.memory + self.program.memory_overhead(self.limits.memory);
        let is_memory_clear =
            result.verdict == Verdict::MemoryLimit || result.memory_kib * KIB <= memory / 10 * 9;
        result.cpu_ms <= milliseconds(self.limits.time) / 2.0 && is_memory_clear
    }

    /// A run that sleeps may pass under a generous time limit and be idle under this one.
    fn is_prompt(&self, result: &CaseResult) -> bool {
        result.wall_ms <= milliseconds(self.limits.time) * 1.5
    }
}

/// Whether a run took the package's margin over the time limit, or was idle to the end.
pub fn is_clear_time_out(result: &CaseResult, limits: &Limits, tests: &Tests) -> bool {
    let limit = milliseconds(limits.time);
    result.verdict == Verdict::TimeLimit
        && (is_idle(result, limits) || result.cpu_ms >= limit * tests.package.timing.margin)
}

/// Of a time-out.
pub fn is_idle(result: &CaseResult, limits: &Limits) -> bool {
    result.cpu_ms < milliseconds(limits.time) / 2.0
}
