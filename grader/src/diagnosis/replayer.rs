//! One program on one case: the means to build it in other ways and to run it again.

use std::time::Duration;

use super::code::{Code, Edited};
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
    pub case: &'a Case,
    pub data: Loaded,
    pub verdict: Verdict,
    /// A case that the program may pass, for comparison.
    pub control: Option<&'a Case>,
    /// The other cases on which it gives a wrong answer.
    pub also_wrong: &'a [&'a Case],
}

impl<'a> Replayer<'a> {
    /// The same program on another case, for which it got `verdict`.
    pub fn on(&self, case: &'a Case, verdict: Verdict) -> Result<Self> {
        Ok(Self { case, data: Loaded::of(case)?, verdict, control: None, also_wrong: &[], ..*self })
    }

    /// The same program on the control case, if it does pass that.
    pub fn on_control(&self) -> Result<Option<Self>> {
        let Some(case) = self.control else { return Ok(None) };
        let (replayer, verdict) = (self.on(case, Verdict::Accepted)?, Verdict::Accepted);
        let passes = replayer.replay(replayer.program, replayer.limits(), Aids::default())?.verdict
            == verdict;
        Ok(passes.then_some(replayer))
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
        let is_out_of_memory = self.verdict == Verdict::MemoryLimit;
        let spare_memory = if is_out_of_memory { limit + 64 * MIB } else { 4 * limit + 256 * MIB };
        Aids { spare_memory, ..Aids::default() }
    }

    /// Fails if the run needs more memory than the host can spare, since it then shows nothing.
    pub fn replay(&self, program: &Program, limits: Limits, aids: Aids) -> Result<Replay> {
        let as_judged = limits.memory + program.memory_overhead(limits.memory);
        let wanted = as_judged + aids.spare_memory;
        let reserved = memory_budget::HOST.reserve(wanted);
        // It never gets less than it was judged with. If that is the whole budget, it runs alone.
        let aids = Aids { spare_memory: reserved.bytes.saturating_sub(as_judged), ..aids };
        let given = as_judged + aids.spare_memory;
        let settings = Settings { limits, overrun: 1.0, explain: false, idle: Some(LONGEST_IDLE) };
        let replay =
            self.scheduler.judge_for(program, settings).replay(self.case, &self.data, aids)?;
        if given < wanted && replay.execution.facts.stopped == Some(Stop::Memory) {
            return Err(Error::new(format_args!(
                "it needs more memory than the {} that this host can spare",
                show_size(given)
            )));
        }
        Ok(replay)
    }
}
