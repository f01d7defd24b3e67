//! Runs of changed builds, and whether they differ from the judged one where that is wrong.

use std::cell::OnceCell;
use std::time::Duration;

use super::code::Edited;
use super::output::Texts;
use super::replayer::Replayer;
use crate::compile::Program;
use crate::error::Result;
use crate::judge::Replay;
use crate::model::{FaultKind, Verdict};

pub struct Experiments<'a> {
    pub replayer: &'a Replayer<'a>,
    /// `None` for a run that does not end.
    pub judged: Option<&'a Replay>,
    /// For each run.
    time: Duration,
    control: OnceCell<Option<Replayer<'a>>>,
}

pub fn has_ended(run: &Replay) -> bool {
    run.execution.facts.stopped.is_none()
}

pub fn has_died(run: &Replay) -> bool {
    has_ended(run) && run.execution.facts.code() != Some(0)
}

impl<'a> Experiments<'a> {
    pub fn new(replayer: &'a Replayer<'a>, judged: Option<&'a Replay>, time: Duration) -> Self {
        Self { replayer, judged, time, control: OnceCell::new() }
    }

    /// `None` if nothing is edited, or the result does not compile.
    pub fn build(&self, variant: Option<&str>, edited: Edited) -> Result<Option<Program>> {
        if edited.is_empty() {
            return Ok(None);
        }
        Ok(self.replayer.build_edited(variant, edited)?.program())
    }

    pub fn run(&self, program: &Program) -> Result<Replay> {
        self.replayer.replay(program, self.replayer.roomy_limits(self.time))
    }

    /// Whether `program` changes what is wrong, and breaks nothing that was right.
    pub fn ties(&self, program: &Program) -> Result<bool> {
        Ok(self.changes(&self.run(program)?)? && self.keeps_control(program)?)
    }

    /// The stronger test, for a change that guesses at what was meant.
    pub fn passes(&self, program: &Program) -> Result<bool> {
        Ok(self.run(program)?.verdict.is_accepted() && self.keeps_control(program)?)
    }

    /// Whether `program` passes the case that the judged build passes, if there is one.
    pub fn keeps_control(&self, program: &Program) -> Result<bool> {
        let control = match self.control.get() {
            Some(control) => control,
            None => self.replayer.on_control().map(|it| self.control.get_or_init(|| it))?,
        };
        let Some(control) = control else { return Ok(true) };
        let run = control.replay(program, control.roomy_limits(self.time))?;
        Ok(run.verdict.is_accepted() || !has_ended(&run))
    }

    /// Whether `run` differs from the judged one in what is wrong with that.
    pub fn changes(&self, run: &Replay) -> Result<bool> {
        self.judged.map_or(Ok(has_ended(run) && !has_died(run)), |judged| self.differ(judged, run))
    }

    /// Whether two runs differ in the way that the judged one failed: in the tokens that were
    /// wrong, in dying, or in ending. Of an accepted program, any difference counts.
    pub fn differ(&self, one: &Replay, other: &Replay) -> Result<bool> {
        let Some(judged) = self.judged else { return Ok(has_ended(one) != has_ended(other)) };
        if !has_ended(one) || !has_ended(other) {
            return Ok(false);
        }
        let [printed, also_printed] = [one, other].map(|run| &run.execution.stdout);
        let [is_right, is_also_right] = [one, other].map(|run| run.verdict.is_accepted());
        Ok(match self.replayer.subject.verdict {
            _ if has_died(one) != has_died(other) => true,
            Verdict::Accepted => printed.digest()? != also_printed.digest()?,
            Verdict::WrongAnswer if is_right != is_also_right => true,
            Verdict::WrongAnswer => {
                let wrong = Texts::read(&self.replayer.data.answer, &judged.execution.stdout)?;
                let wrong: Vec<_> = wrong.iter().flat_map(Texts::wrong_tokens).collect();
                let changed = Texts::read(printed, also_printed)?;
                let mut changed = changed.iter().flat_map(Texts::wrong_tokens);
                changed.any(|at| wrong.binary_search(&at).is_ok())
            }
            _ => false,
        })
    }

    /// Whether the judged output is right modulo 2^32.
    pub fn is_wrapped(&self) -> Result<bool> {
        let Some(judged) = self.judged else { return Ok(false) };
        let texts = Texts::read(&self.replayer.data.answer, &judged.execution.stdout)?;
        Ok(texts.and_then(|it| it.numbers()).is_some_and(|it| it.kind == FaultKind::WrappedOutput))
    }

    /// A program that draws on the clock or on chance changes by itself.
    pub fn is_repeatable(&self, program: &Program, first: &Replay) -> Result<bool> {
        Ok(!has_ended(first) || !self.differ(first, &self.run(program)?)?)
    }
}
