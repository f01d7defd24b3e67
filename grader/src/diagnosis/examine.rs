//! Which methods are tried for which verdict, and in what order.

use super::output::{self, Texts};
use super::replayer::Replayer;
use super::{blame, dialogue, memory, time};
use crate::error::{Error, Result};
use crate::judge::{Aids, Replay};
use crate::model::{Diagnosis, FaultKind, Verdict};
use crate::sandbox::{Exit, Fault, Transcript};

#[derive(Debug, Default)]
pub struct Explained {
    pub diagnosis: Option<Diagnosis>,
    /// What could not be tried, in one line.
    pub note: Option<String>,
}

impl Explained {
    pub(super) fn of(diagnosis: Option<Diagnosis>) -> Self {
        Self { diagnosis, note: None }
    }

    /// A diagnosis that cannot be made costs a note, and never the verdict.
    pub(super) fn skipped(trouble: Error) -> Result<Self> {
        if matches!(trouble, Error::Interrupted) {
            return Err(trouble);
        }
        let cause = trouble.to_string();
        let cause = cause.lines().next().unwrap_or_default();
        Ok(Self { diagnosis: None, note: Some(format!("diagnosis skipped: {cause}")) })
    }
}

pub fn examine(replayer: &Replayer) -> Result<Explained> {
    let is_about_time = replayer.got(Verdict::TimeLimit) || replayer.got(Verdict::OutputLimit);
    let found = match replayer.subject.verdict {
        Verdict::JudgeError | Verdict::CompileError => None,
        Verdict::Accepted => blame::accepted(replayer)?,
        Verdict::MemoryLimit => memory::diagnose(replayer)?,
        _ if is_about_time && !replayer.is_interactive() => time::diagnose(replayer)?,
        _ => return from_a_replay(replayer, is_about_time),
    };
    Ok(Explained::of(found))
}

/// What the judged build shows is kept, even if a tool cannot be used.
fn from_a_replay(replayer: &Replayer, is_about_time: bool) -> Result<Explained> {
    let transcript = replayer.is_interactive().then(Transcript::default);
    let aids = Aids { transcript: transcript.clone(), ..replayer.aids() };
    replayer.data.stdin.forget_reads();
    let mut judged = replayer.replay_with(replayer.program, replayer.limits(), aids)?;
    if judged.execution.facts.exit == Exit::Signal(libc::SIGSEGV) {
        let aids = Aids { trace_faults: true, ..replayer.aids() };
        let traced = replayer.replay_with(replayer.program, replayer.limits(), aids)?;
        judged.execution.facts.fault = traced.execution.facts.fault;
    }
    let said = transcript.map(|transcript| transcript.said());
    let deadlock = said.as_ref().and_then(|said| dialogue::deadlock(said, &judged.execution.facts));

    let found = match replayer.subject.verdict {
        _ if deadlock.is_some() => Ok(deadlock),
        _ if is_about_time => time::diagnose(replayer),
        Verdict::RunTimeError => crash(replayer, &judged),
        _ => wrong_answer(replayer, &judged),
    };
    let mut explained = found.map(Explained::of).or_else(Explained::skipped)?;
    if !explained.diagnosis.as_ref().is_some_and(|found| found.kind.is_a_cause())
        && let Some(plain) = without_tools(replayer, &judged)?
    {
        let mut also = explained.diagnosis.map(|found| found.also).unwrap_or_default();
        also.retain(|other| other.line != plain.line || other.kind != plain.kind);
        explained.diagnosis = Some(Diagnosis { also, ..plain });
    }
    if let Some(said) = said {
        let diagnosis = explained.diagnosis.get_or_insert(Diagnosis::of_kind(FaultKind::Dialogue));
        diagnosis.transcript = dialogue::text(&said);
    }
    Ok(explained)
}

fn crash(replayer: &Replayer, judged: &Replay) -> Result<Option<Diagnosis>> {
    let first = replayer.findings(judged)?.all.into_iter().next();
    let is_unplaced_overflow =
        first.is_some_and(|it| it.row.kind == FaultKind::Recursion && it.place.is_none());
    if (is_unplaced_overflow || judged.execution.facts.fault == Some(Fault::StackOverflow))
        && let Some(diagnosis) = memory::diagnose(replayer)?
    {
        return Ok(Some(diagnosis));
    }
    blame::failure(replayer, judged)
}

fn wrong_answer(replayer: &Replayer, judged: &Replay) -> Result<Option<Diagnosis>> {
    let output = &judged.execution.stdout;
    let protocol = &replayer.scheduler.tests.protocol;
    // A thread can crash, and leave the program to end as if all were well.
    let findings = replayer.findings(judged)?;
    // But in a dialogue the verdict came first, and a crash follows from the interactor's silence.
    let is_cause = findings.has_account && !replayer.is_interactive();
    if let Some(crash) = findings.crash().filter(|crash| is_cause && crash.line.is_some()) {
        return Ok(Some(crash));
    }
    if !replayer.is_interactive() {
        let has_input = protocol.io_files.0.is_none() && replayer.data.input.size()? > 0;
        if has_input && replayer.data.stdin.was_never_read() {
            let remedy = "read the input from standard input".into();
            return Ok(Some(Diagnosis { remedy, ..Diagnosis::of_kind(FaultKind::UnreadInput) }));
        }
        if let Some(diagnosis) = output::agreed(replayer, output, Texts::layout)? {
            return Ok(Some(diagnosis));
        }
    }
    blame::failure(replayer, judged)
}

/// What the judged build tells by itself, which is all that a binary gets.
fn without_tools(replayer: &Replayer, judged: &Replay) -> Result<Option<Diagnosis>> {
    let run = &judged.execution;
    if judged.verdict == Verdict::WrongAnswer && !replayer.is_interactive() {
        return output::pattern(replayer, &run.stdout);
    }
    if judged.verdict != Verdict::RunTimeError {
        return Ok(None);
    }
    Ok(replayer.findings(judged)?.crash().or(match (run.facts.fault, run.facts.exit) {
        (Some(Fault::StackOverflow), _) => Some(Diagnosis::new(
            FaultKind::Recursion,
            "stack overflow: recursion without end, or a local array that is too large",
        )),
        (Some(Fault::NullPointer), _) => Some(Diagnosis::of_kind(FaultKind::NullPointer)),
        (_, Exit::Signal(libc::SIGSEGV)) => Some(Diagnosis::of_kind(FaultKind::BadAddress)),
        (_, Exit::Signal(libc::SIGFPE)) => Some(Diagnosis::of_kind(FaultKind::DivisionByZero)),
        _ => None,
    }))
}
