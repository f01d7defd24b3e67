//! One run of a program on one candidate: its verdict, its answer and its cost.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::candidate::Candidate;
use super::space::SearchSpace;
use super::trust::{TIME_DIVISOR, Trust, Turn};
use crate::compile::Program;
use crate::error::{Error, Result};
use crate::judge::{Case, CaseData, Judge, Settings};
use crate::model::{CaseResult, Failure, Limits, MIB, Verdict};
use crate::run::Scheduler;
use crate::system::{Blob, locked};

const KEPT_OUTPUT: u64 = MIB;
/// The usual bound grows with the answer, which here is unknown.
const OUTPUT_WITH_NO_ANSWER: u64 = 256 * MIB;

#[derive(Clone)]
pub struct Observation {
    pub candidate: Candidate,
    /// Without one, only a crash or a passed limit is a failure.
    pub answer: Option<Blob>,
    pub result: CaseResult,
    /// The start of what it printed, unless that was found right.
    pub output: Vec<u8>,
}

impl Observation {
    pub fn has_failed(&self) -> bool {
        !self.result.verdict.is_accepted()
    }

    /// A time-out that needed second attempts is so near the limit that it may pass tomorrow.
    pub fn has_clearly_failed(&self) -> bool {
        self.has_failed() && self.result.attempts.is_empty()
    }

    /// As a report shows it.
    pub fn to_failure(&self) -> Result<Failure> {
        let answer = self.answer.as_ref().map(|it| it.head(u64::MAX).map(Arc::new)).transpose()?;
        let (input, output) = (self.candidate.bytes.clone(), self.output.clone());
        Ok(Failure { input, answer, output, result: self.result.clone() })
    }
}

/// Runs the program under test. Any number of threads may use it at once.
pub struct Runner<'a> {
    pub space: &'a SearchSpace<'a>,
    pub scheduler: &'a Scheduler<'a>,
    pub program: &'a Program,
    settings: Settings,
    /// Starting a jail takes longer than a small run, so each judge is used again.
    idle_judges: Mutex<HashMap<JudgeKind, Vec<Judge<'a>>>>,
    trust: Trust,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct JudgeKind {
    has_answer: bool,
    is_warm: bool,
}

impl<'a> Runner<'a> {
    pub fn new(space: &'a SearchSpace, scheduler: &'a Scheduler, program: &'a Program) -> Self {
        let limits = scheduler.limits_of(program);
        let settings = Settings { limits, overrun: 1.0, explain: true, idle: None };
        let (idle_judges, trust) = <(_, Trust)>::default();
        if !program.can_run_warm() || !space.unchecked.uses_only_streams() {
            trust.lose();
        }
        Self { space, scheduler, program, settings, idle_judges, trust }
    }

    /// Lets each run go on to this multiple of the time limit.
    pub fn overrunning(self, overrun: f64) -> Self {
        Self { settings: Settings { overrun, ..self.settings }, ..self }
    }

    pub fn limits(&self) -> Limits {
        self.settings.limits
    }

    pub fn case(&self, candidate: &Candidate, answer: Option<Blob>) -> Case {
        let (input, answer) = (Blob::Bytes(candidate.bytes.clone()), answer.unwrap_or_default());
        let like = self.space.exemplar(candidate.like).judged.clone();
        Case { source: Arc::new(CaseData { input, answer }), ..like }
    }

    /// An ordinary run.
    pub fn observe(&self, candidate: Candidate, answer: Option<Blob>) -> Result<Observation> {
        self.run(candidate, answer, false)
    }

    /// A failure is that of an ordinary run. A pass may be that of a warm one, whose figures are low.
    pub fn screen(&self, candidate: Candidate, answer: Option<Blob>) -> Result<Observation> {
        let turn = self.trust.turn(&candidate.bytes);
        if turn == Turn::Ordinary {
            return self.observe(candidate, answer);
        }
        let warm = match self.run(candidate.clone(), answer.clone(), true) {
            Ok(run) if turn == Turn::Warm && !run.has_failed() => return Ok(run),
            Ok(run) => run.result.verdict,
            Err(error) if error.is_isolated() => Verdict::JudgeError,
            Err(error) => return Err(error),
        };
        let run = self.observe(candidate, answer)?;
        match warm {
            Verdict::TimeLimit | Verdict::MemoryLimit => self.trust.waste(),
            _ if warm.is_accepted() == run.has_failed() => self.trust.lose(),
            _ => {}
        }
        Ok(run)
    }

    fn run(&self, input: Candidate, answer: Option<Blob>, is_warm: bool) -> Result<Observation> {
        let kind = JudgeKind { has_answer: answer.is_some(), is_warm };
        let judge = locked(&self.idle_judges).get_mut(&kind).and_then(Vec::pop);
        let mut judge = judge.unwrap_or_else(|| self.new_judge(kind));
        let (mut result, output) = judge.case(&self.case(&input, answer.clone()))?;
        locked(&self.idle_judges).entry(kind).or_default().push(judge);
        match result.verdict {
            Verdict::WrongAnswer if answer.is_none() => result.verdict = Verdict::Accepted,
            Verdict::JudgeError => {
                return Err(Error::new(format_args!("judge error: {}", result.detail)));
            }
            _ => {}
        }
        let is_right = result.verdict.is_accepted() && answer.is_some();
        let output = output.head(if is_right { 0 } else { KEPT_OUTPUT })?;
        Ok(Observation { candidate: input, answer, result, output })
    }

    /// A run on the input of an earlier one, which may have been another program's.
    pub fn again(&self, earlier: &Observation) -> Result<Observation> {
        self.observe(earlier.candidate.clone(), earlier.answer.clone())
    }

    fn new_judge(&self, JudgeKind { has_answer, is_warm }: JudgeKind) -> Judge<'a> {
        let mut settings = self.settings;
        if is_warm {
            settings.idle = Some(settings.limits.time / 2);
            settings.limits.time /= TIME_DIVISOR;
            // A warm run is not charged for all that its runtime holds.
            settings.limits.memory /= 2;
        }
        let judge = if has_answer {
            self.scheduler.judge_for(self.program, settings)
        } else {
            settings.limits.output.get_or_insert(OUTPUT_WITH_NO_ANSWER);
            let sandbox = &self.scheduler.context.sandbox;
            Judge::new(sandbox, &self.space.unchecked, self.program, settings)
        };
        if is_warm { judge.warm() } else { judge }
    }
}
