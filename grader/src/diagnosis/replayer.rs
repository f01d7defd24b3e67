//! One program on one case: the means to build it in other ways and to run it again.

use std::time::Duration;

use super::code::{Code, Edited};
use super::findings::Findings;
use super::memory_budget;
pub use crate::compile::CHECKED;
use crate::compile::{Build, Program, Source};
use crate::error::{Error, Result};
use crate::judge::{Aids, Case, Loaded, Replay, Settings};
use crate::model::{Limits, MIB, Verdict, show_size};
use crate::run::Scheduler;
use crate::sandbox::Stop;

/// The names of the language table's other variants.
pub const LIGHTLY_CHECKED: &str = "lightly_checked";
pub const SATURATED: &str = "saturated";
pub const PROFILED: &str = "profiled";
pub const WEIGHED: &str = "weighed";

/// No run of a diagnosis gets more CPU time, whatever the problem's limit.
pub const LONGEST_RUN: Duration = Duration::from_secs(3);
const LONGEST_IDLE: Duration = Duration::from_millis(700);
/// The sanitizers lay out memory on the assumption that the stack is no larger.
const LARGEST_STACK: u64 = 1024 * MIB;

pub struct Replayer<'a> {
    pub scheduler: Scheduler<'a>,
    pub source: &'a Source,
    /// As it was judged.
    pub program: &'a Program,
    pub code: &'a Code<'a>,
    pub data: Loaded,
    pub subject: Subject<'a>,
}

/// What is to be explained.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub case: &'a Case,
    pub verdict: Verdict,
    /// A case that the program may pass, for comparison.
    pub control: Option<&'a Case>,
    /// The other cases on which it gives a wrong answer.
    pub also_wrong: &'a [&'a Case],
}

impl<'a> Subject<'a> {
    pub fn new(case: &'a Case, verdict: Verdict) -> Self {
        Self { case, verdict, control: None, also_wrong: &[] }
    }
}

impl<'a> Replayer<'a> {
    /// The same program on another case, for which it got `verdict`.
    pub fn on(&self, case: &'a Case, verdict: Verdict) -> Result<Self> {
        Ok(Self { data: Loaded::of(case)?, subject: Subject::new(case, verdict), ..*self })
    }

    /// The same program on the control case, if it does pass that.
    pub fn on_control(&self) -> Result<Option<Self>> {
        let Some(case) = self.subject.control else { return Ok(None) };
        let other = self.on(case, Verdict::Accepted)?;
        let run = other.replay_with(other.program, other.limits(), Aids::default())?;
        Ok(run.verdict.is_accepted().then_some(other))
    }

    pub fn got(&self, verdict: Verdict) -> bool {
        self.subject.verdict == verdict
    }

    /// Those of a run of the judged build.
    pub fn findings(&self, run: &Replay) -> Result<Findings> {
        Findings::of(run, self.program, self.code)
    }

    /// `None` if the language has no such variant.
    pub fn build(&self, variant: &str) -> Result<Option<Program>> {
        if !self.has(variant) {
            return Ok(None);
        }
        match self.build_edited(Some(variant), Edited::new())? {
            Build::Ready(program) => Ok(Some(program)),
            Build::Failed(message) => {
                let complaint = message.lines().find(|line| line.contains("error"));
                let complaint = complaint.or(message.lines().next()).unwrap_or_default();
                Err(Error::new(format_args!("the {variant} build does not compile: {complaint}")))
            }
        }
    }

    pub fn has(&self, variant: &str) -> bool {
        self.program.row().variants.contains_key(variant)
    }

    /// With no variant, it is built as it was judged.
    pub fn build_edited(&self, variant: Option<&str>, edited: Edited) -> Result<Build> {
        let (language, variant) = (Some(self.program.language().into()), variant.map(String::from));
        let source = Source { language, variant, edited, ..self.source.clone() };
        self.scheduler.context.compiler.build(&source)
    }

    pub fn is_interactive(&self) -> bool {
        self.scheduler.tests.protocol.interactor.is_some()
    }

    /// Those that it was judged under, with no more time than a diagnosis may take.
    pub fn limits(&self) -> Limits {
        let limits = self.scheduler.limits_of(self.program);
        Limits { time: limits.time.min(LONGEST_RUN), ..limits }
    }

    /// A build with checks or with less optimisation has larger frames.
    pub fn roomy_limits(&self, time: Duration) -> Limits {
        let limits = self.limits();
        let stack = (4 * self.program.stack_size(&limits)).min(LARGEST_STACK);
        Limits { time, stack: Some(stack), ..limits }
    }

    /// Memory is not what a replay is to be stopped for. But a program that has run out of it may
    /// take all that it gets, and needs only enough for its runtime to fill the heap or the stack.
    pub fn aids(&self) -> Aids {
        let limit = self.limits().memory;
        let is_out_of_memory = self.got(Verdict::MemoryLimit);
        let spare_memory = if is_out_of_memory { limit + 64 * MIB } else { 4 * limit + 256 * MIB };
        Aids { spare_memory, ..Aids::default() }
    }

    pub fn as_judged(&self) -> Result<Replay> {
        self.replay(self.program, self.limits())
    }

    pub fn replay(&self, program: &Program, limits: Limits) -> Result<Replay> {
        self.replay_with(program, limits, self.aids())
    }

    /// Fails if the run needs more memory than the host can spare, since it then shows nothing.
    pub fn replay_with(&self, program: &Program, limits: Limits, aids: Aids) -> Result<Replay> {
        let as_judged = limits.memory + program.memory_overhead(limits.memory);
        let wanted = as_judged + aids.spare_memory;
        let reserved = memory_budget::HOST.reserve(wanted);
        // It never gets less than it was judged with. If that is the whole budget, it runs alone.
        let aids = Aids { spare_memory: reserved.bytes.saturating_sub(as_judged), ..aids };
        let given = as_judged + aids.spare_memory;
        let settings = Settings { limits, overrun: 1.0, explain: false, idle: Some(LONGEST_IDLE) };
        let replay = self.scheduler.judge_for(program, settings).replay(
            self.subject.case,
            &self.data,
            aids,
        )?;
        if given < wanted && replay.execution.facts.stopped == Some(Stop::Memory) {
            return Err(Error::new(format_args!(
                "it needs more memory than the {} that this host can spare",
                show_size(given)
            )));
        }
        Ok(replay)
    }
}
