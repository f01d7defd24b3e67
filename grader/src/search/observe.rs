//! One run of a program on one candidate: its verdict, its answer and its cost.

use std::sync::{Arc, Mutex};

use super::candidate::Candidate;
use super::space::SearchSpace;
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
    /// The start of what a failing run printed.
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
    checking_judges: Mutex<Vec<Judge<'a>>>,
    metering_judges: Mutex<Vec<Judge<'a>>>,
}

impl<'a> Runner<'a> {
    pub fn new(space: &'a SearchSpace, scheduler: &'a Scheduler, program: &'a Program) -> Self {
        let limits = scheduler.limits_of(program);
        let settings = Settings { limits, overrun: 1.0, explain: true, idle: None };
        let (checking_judges, metering_judges) = Default::default();
        Self { space, scheduler, program, settings, checking_judges, metering_judges }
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

    pub fn observe(&self, candidate: Candidate, answer: Option<Blob>) -> Result<Observation> {
        let idle = if answer.is_some() { &self.checking_judges } else { &self.metering_judges };
        let judge = locked(idle).pop();
        let mut judge = judge.unwrap_or_else(|| self.new_judge(answer.is_some()));
        let (mut result, output) = judge.case(&self.case(&candidate, answer.clone()))?;
        locked(idle).push(judge);
        match result.verdict {
            Verdict::WrongAnswer if answer.is_none() => result.verdict = Verdict::Accepted,
            Verdict::JudgeError => {
                return Err(Error::new(format_args!("judge error: {}", result.detail)));
            }
            _ => {}
        }
        let output = output.head(if result.verdict.is_accepted() { 0 } else { KEPT_OUTPUT })?;
        Ok(Observation { candidate, answer, result, output })
    }

    /// A run on the input of an earlier one, which may have been another program's.
    pub fn again(&self, earlier: &Observation) -> Result<Observation> {
        self.observe(earlier.candidate.clone(), earlier.answer.clone())
    }

    fn new_judge(&self, has_answer: bool) -> Judge<'a> {
        if has_answer {
            return self.scheduler.judge_for(self.program, self.settings);
        }
        let output = self.limits().output.or(Some(OUTPUT_WITH_NO_ANSWER));
        let settings = Settings { limits: Limits { output, ..self.limits() }, ..self.settings };
        Judge::new(&self.scheduler.context.sandbox, &self.space.unchecked, self.program, settings)
    }
}
