//! Quick runs of a program's edits, which only choose those that are worth judging.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::scheduler::Scheduler;
use crate::compile::{Program, choosing};
use crate::error::Result;
use crate::judge::{Case, Judge, Settings};
use crate::model::{CaseResult, KIB, Limits, Verdict};
use crate::syntax::schema::{TRACE, TRACE_MARK};
use crate::system::{Blob, locked};

/// Many edits loop for ever, so a run gets only a few times what the unedited program takes.
const SLOWDOWN: f64 = 3.0;
const GRACE: Duration = Duration::from_millis(10);
/// A run may wait for this long, or for as long as it may work.
const LONGEST_IDLE: Duration = Duration::from_millis(200);
const KEPT_OUTPUT: u64 = 256 * KIB;

#[derive(Clone)]
pub struct Example {
    pub case: Case,
    /// Of its input and its answer.
    pub bytes: u64,
    /// The start of its answer.
    pub answer: Arc<[u8]>,
    pub has_failed: bool,
    /// What a run on it may take.
    pub time: Duration,
}

impl Example {
    pub fn of(case: &Case, has_failed: bool, time: Duration) -> Result<Self> {
        let data = case.source.load()?;
        let (bytes, answer) =
            (data.input.size()? + data.answer.size()?, data.answer.head(KEPT_OUTPUT)?.into());
        Ok(Self {
            case: Case { source: Arc::new(data), ..case.clone() },
            bytes,
            answer,
            has_failed,
            time,
        })
    }
}

pub fn time_for(run: &CaseResult) -> Duration {
    Duration::from_secs_f64(run.cpu_ms / 1e3 * SLOWDOWN) + GRACE
}

/// Runs one program with any choice of its edits. Any number of threads may use it at once.
pub struct QuickRunner<'a> {
    scheduler: &'a Scheduler<'a>,
    pub program: &'a Program,
    /// By their time limits, in milliseconds.
    idle: Mutex<HashMap<u64, Vec<Judge<'a>>>>,
}

impl<'a> QuickRunner<'a> {
    pub fn new(scheduler: &'a Scheduler<'a>, program: &'a Program) -> Self {
        Self { scheduler, program, idle: Mutex::default() }
    }

    pub fn run(&self, example: &Example, env: Vec<(String, String)>) -> Result<(CaseResult, Blob)> {
        // Few different limits mean few jails.
        let time =
            4_u64.pow((example.time.as_millis() as u64).max(2).saturating_sub(1).ilog(4) + 1);
        let judge = locked(&self.idle).entry(time).or_default().pop();
        let mut judge = judge.unwrap_or_else(|| {
            let limits = self.scheduler.limits_of(self.program);
            let limits = Limits { time: limits.time.min(Duration::from_millis(time)), ..limits };
            let idle = Some(LONGEST_IDLE.max(limits.time));
            let settings = Settings { limits, overrun: 1.0, explain: false, idle };
            self.scheduler.judge_for(self.program, settings).warm()
        });
        let run = judge.case(&Case { env, ..example.case.clone() })?;
        locked(&self.idle).entry(time).or_default().push(judge);
        Ok(run)
    }

    pub fn passes(&self, example: &Example, env: Vec<(String, String)>) -> Result<bool> {
        Ok(self.run(example, env)?.0.verdict == Verdict::Accepted)
    }

    pub fn output(&self, example: &Example, env: Vec<(String, String)>) -> Result<Vec<u8>> {
        self.run(example, env)?.1.head(KEPT_OUTPUT)
    }

    /// `None` if the run does not show them, or was stopped before it could show them all.
    pub fn lines_run(&self, example: &Example) -> Result<Option<BTreeSet<u32>>> {
        let slower = Example { time: example.time * 4, ..example.clone() };
        let (result, output) = self.run(&slower, choosing(TRACE))?;
        let output = String::from_utf8_lossy(&output.head(u64::MAX)?).into_owned();
        let lines: BTreeSet<_> =
            output.lines().filter_map(|it| it.strip_prefix(TRACE_MARK)?.parse().ok()).collect();
        let is_cut = result.verdict == Verdict::TimeLimit && example.bytes > KIB;
        Ok(Some(lines).filter(|lines| !lines.is_empty() && !is_cut))
    }
}
