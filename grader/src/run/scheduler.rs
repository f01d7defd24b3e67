//! Builds submissions and runs them on cases, sharing the cores between them.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use super::advice::{add_advice, allowance_on_offer};
use super::case_runner::{CaseRunner, Known};
use super::remembered::{RememberedRuns, is_clear_time_out, is_idle};
use super::saved::SavedResults;
use crate::compile::{Build, Program, Source};
use crate::context::Context;
use crate::error::Result;
use crate::judge::score::Scored;
use crate::judge::{Case, Judge, Settings};
use crate::model::{Allowance, CaseResult, Event, Limits, Listener, SubmissionResult, Verdict};
use crate::problem::{Hints, Problem, Tests};
use crate::submission;
use crate::system::parallel;

#[derive(Clone, Copy)]
pub struct Scheduler<'a> {
    pub context: &'a Context,
    pub tests: &'a Tests,
    pub limits: Limits,
    pub allowance: Option<Allowance>,
    /// Names known mistakes.
    pub hints: Option<&'a Hints>,
    /// Results are put here as soon as they are known, and cases found here are not run again.
    pub saved: Option<&'a SavedResults>,
}

/// One submission to judge.
#[derive(Clone)]
pub struct Job<'a> {
    pub name: String,
    pub source: Source,
    /// The hash of its files, for a result that may be saved.
    pub content: Option<blake3::Hash>,
    pub cases: Vec<&'a Case>,
    pub stop_at: StopAt,
    /// Lets a run go on to this multiple of the time limit, to learn how slow it is.
    pub overrun: f64,
    /// Only its times are wanted, and a run may be idle for this long. It gets no score.
    pub timing_only: Option<Duration>,
    /// Its runs are remembered, and those that were not near a limit are not repeated.
    pub reuses_runs: bool,
    /// Each case's event has all that the run printed.
    pub shows_printed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StopAt {
    LastCase,
    FirstFailure,
    /// Or at the first judge error.
    FirstTimeOut,
    /// The first time-out that is beyond the package's margin.
    ClearTimeOut,
}

impl StopAt {
    pub fn failure_if(fail_fast: bool) -> Self {
        if fail_fast { Self::FirstFailure } else { Self::LastCase }
    }

    fn stops(self, result: &CaseResult, limits: &Limits, tests: &Tests) -> bool {
        let verdict = result.verdict;
        match self {
            Self::ClearTimeOut => is_clear_time_out(result, limits, tests),
            Self::LastCase => false,
            Self::FirstFailure => !verdict.is_accepted(),
            Self::FirstTimeOut => matches!(verdict, Verdict::TimeLimit | Verdict::JudgeError),
        }
    }
}

/// How several submissions share the cores.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    /// Several are compiled and run at once, which is quickest for a class.
    SideBySide,
    /// All are compiled first, so that no compiler disturbs a measurement. Then each gets every core.
    InTurn,
}

impl<'a> Scheduler<'a> {
    pub fn new(problem: &'a Problem, allowance: Option<Allowance>) -> Self {
        let Problem { toolkit, tests, limits, hints, .. } = problem;
        let context = &toolkit.context;
        Self { context, tests, limits: *limits, allowance, hints: Some(hints), saved: None }
    }

    /// A job that runs every case.
    pub fn job(&self, name: impl Into<String>, source: Source) -> Job<'a> {
        Job {
            name: name.into(),
            source,
            content: None,
            cases: self.tests.cases.iter().collect(),
            stop_at: StopAt::LastCase,
            overrun: 1.0,
            timing_only: None,
            reuses_runs: false,
            shows_printed: false,
        }
    }

    pub fn build(&self, source: &Source) -> Result<Build> {
        submission::build(self.context, &self.tests.package, source)
    }

    /// The problem's limits, with whatever the allowance adds for the program's language.
    pub fn limits_of(&self, program: &Program) -> Limits {
        self.allowance
            .map_or(self.limits, |allowance| program.limits_under(allowance, &self.limits))
    }

    pub fn judge_for<'b>(&'b self, program: &'b Program, settings: Settings) -> Judge<'b> {
        Judge::new(&self.context.sandbox, &self.tests.protocol, program, settings)
    }

    /// One submission, on all cores.
    pub fn judge(&self, job: &Job, listen: Listener) -> Result<SubmissionResult> {
        listen(Event::Compiling)?;
        self.judge_on(self.context.jobs, job, self.build(&job.source)?, Known::new(), listen)
    }

    /// Hands each job's result to `consume` in order, until it breaks. The judge's trouble with
    /// one program is that program's JE, and only the host's trouble stops the others.
    pub fn judge_all(
        &self,
        jobs: &[Job],
        sharing: Sharing,
        consume: impl FnMut(usize, SubmissionResult) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let cores = self.context.jobs;
        let built = match sharing {
            Sharing::InTurn => {
                parallel::map(cores, jobs, |job| Ok(self.build(&job.source)), || Ok(()))?
            }
            Sharing::SideBySide => Vec::new(),
        };
        let at_once = if sharing == Sharing::InTurn { 1 } else { cores.min(jobs.len()).max(1) };
        let work = |index: usize| {
            let job = &jobs[index];
            let build = built.get(index).cloned().unwrap_or_else(|| self.build(&job.source));
            let run =
                |build, known| self.judge_on(cores / at_once, job, build, known, &mut |_| Ok(()));
            let judge = |known| match build.and_then(|build| run(build, known)) {
                Err(error) if error.is_isolated() => {
                    Ok(job.named(SubmissionResult::judge_error(error)))
                }
                judged => judged,
            };
            match self.saved.zip(job.content) {
                Some((saved, content)) => saved.judge_and_save(&job.source, content, judge),
                None => judge(Known::new()),
            }
        };
        parallel::in_order(at_once, jobs.len(), || work, consume)
    }

    /// `job` without the cases that cannot change its score in a format's subtasks, since each
    /// subtask that they serve has had a result that ends it under `stop_at`. Finding them takes the
    /// runs, which the job then reuses.
    pub fn without_moot_cases(&self, job: Job<'a>, stop_at: StopAt) -> Result<Job<'a>> {
        let (mut moot, mut ran) = (HashSet::new(), HashSet::new());
        for subtask in self.tests.package.subtasks() {
            let serving = self.tests.cases.iter().zip(self.tests.serving(subtask));
            let cases: Vec<_> = serving.filter(|it| it.1).map(|it| it.0).collect();
            moot.extend(cases.iter().map(|case| &case.name));
            let own = Job { cases, stop_at, reuses_runs: true, ..job.clone() };
            match self.judge(&own, &mut |_| Ok(())) {
                Ok(result) => ran.extend(result.cases.into_iter().map(|case| case.name)),
                // Judging the whole job reports it.
                Err(error) if error.is_isolated() => return Ok(job),
                Err(error) => return Err(error),
            }
        }
        let is_kept = |case: &&Case| ran.contains(&case.name) || !moot.contains(&case.name);
        let cases = job.cases.iter().copied().filter(is_kept).collect();
        Ok(Job { cases, reuses_runs: job.reuses_runs || !moot.is_empty(), ..job })
    }

    /// The result of an earlier run, if it still holds.
    pub fn recall(&self, job: &Job) -> Option<SubmissionResult> {
        let result = self.saved?.recall(&job.source, job.content?)?;
        // The package may have learnt of more mistakes since.
        Some(SubmissionResult { hint: self.hint(&result.cases), ..result })
    }

    fn hint(&self, results: &[CaseResult]) -> Option<String> {
        self.hints?.name(&self.tests.cases, results)
    }

    /// Runs only the cases that are not `known`.
    fn judge_on(
        &self,
        cores: usize,
        job: &Job,
        build: Build,
        mut known: Known,
        listen: Listener,
    ) -> Result<SubmissionResult> {
        let program = match build {
            Build::Ready(program) => program,
            Build::Failed(detail) => {
                let language =
                    self.context.compiler.language_of(&job.source.path).map(String::from);
                return Ok(job.named(SubmissionResult {
                    verdict: Verdict::CompileError,
                    detail,
                    language,
                    guesses: self.context.compiler.guesses(&job.source),
                    ..SubmissionResult::default()
                }));
            }
        };
        let case_names: Vec<_> = job.cases.iter().map(|case| case.name.as_str()).collect();
        listen(Event::Judging { case_names: &case_names })?;

        let limits = self.limits_of(&program);
        let settings =
            Settings { limits, overrun: job.overrun, explain: true, idle: job.timing_only };
        let about_source =
            program.advice().filter(|_| self.tests.protocol.io_files == (None, None));
        let about_time = allowance_on_offer(&program, &limits).filter(|_| self.allowance.is_none());
        let stops = |result: &CaseResult| job.stop_at.stops(result, &limits, self.tests);
        let open = || RememberedRuns::open(self.context, self.tests, &job.name, &program, limits);
        let remembered = job.reuses_runs.then(open).transpose()?;
        known.extend(remembered.iter().flat_map(|it| it.known(&job.cases, stops)));
        let reused: Vec<_> = known.keys().copied().collect();
        if let Some(remembered) = &remembered {
            remembered.add_reference_runs(&job.cases, &mut known)?;
        }
        let cases = CaseRunner::new(job.cases.iter().copied(), known).run(
            cores,
            || self.judge_for(&program, settings).keeping_printed(job.shows_printed),
            stops,
            |case, result| {
                let about_limit = match result.verdict {
                    // More time does not help a program that is idle.
                    Verdict::TimeLimit if !is_idle(result, &limits) => about_time.as_deref(),
                    Verdict::MemoryLimit => program.memory_advice(),
                    _ => None,
                };
                add_advice(result, about_source, about_limit, case.hint.as_deref());
                let shown = listen(Event::Case(result));
                result.printed = None;
                shown
            },
        )?;
        let reused_runs = reused.iter().filter(|&&place| place < cases.len()).count();
        if let Some(remembered) = remembered.filter(|_| reused_runs < cases.len()) {
            remembered.save(&cases)?;
        }
        let scored = match job.timing_only {
            Some(_) => Scored::default(),
            None => self.tests.scoring.score(&cases)?,
        };
        Ok(job.named(SubmissionResult {
            verdict: scored.verdict,
            score: scored.score,
            unscored: !scored.verdict.is_accepted()
                && self.tests.scoring.unknown_from.is_some_and(|least| scored.score >= least),
            groups: scored.groups,
            detail: scored.detail,
            hint: self.hint(&cases),
            language: Some(program.language().into()),
            limits: (limits != self.limits).then(|| (&limits).into()),
            guesses: program.guesses().to_vec(),
            reused_runs,
            memory_overhead: program.memory_overhead(limits.memory),
            cases,
            ..SubmissionResult::default()
        }))
    }
}

impl Job<'_> {
    fn named(&self, result: SubmissionResult) -> SubmissionResult {
        let path = Some(self.source.path.to_string_lossy().into_owned());
        SubmissionResult { name: self.name.clone(), path, ..result }
    }
}
