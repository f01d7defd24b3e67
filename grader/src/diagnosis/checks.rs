//! A run with sanitizers and checks, and which of its findings can explain the failure.

use std::sync::LazyLock;
use std::time::Duration;

use super::findings::{Finding, Findings};
use super::replayer::{CHECKED, LONGEST_RUN, Replayer, ZEROED};
use super::unrelated::drop_unrelated;
use super::{overflow, unset};
use crate::compile::{Pattern, Program};
use crate::error::{Error, Result};
use crate::judge::Replay;
use crate::model::{Diagnosis, FaultKind, Verdict};
use crate::system::Blob;

pub const SHORT_RUN: Duration = Duration::from_secs(1);

pub struct CheckedRun {
    pub replay: Replay,
    pub findings: Findings,
}

impl CheckedRun {
    pub fn of(replayer: &Replayer, program: &Program, time: Duration) -> Result<Self> {
        static CANNOT_START: LazyLock<Pattern> = LazyLock::new(|| {
            Pattern::new(concat!(
                r"\A.*(error while loading shared libraries: lib\w+san[^:]*|",
                r"Shadow memory range interleaves|ASan runtime does not come first|",
                r"ReserveShadowMemoryRange failed|AddressSanitizer failed to allocate)",
            ))
        });
        let replay = replayer.replay(program, replayer.roomy_limits(time), replayer.aids())?;
        if let Some(cause) = CANNOT_START.expand(&replay.execution.stderr, "$1") {
            return Err(Error::Toolchain(format!("the sanitizers cannot start here: {cause}")));
        }
        Ok(Self { findings: Findings::of(&replay.execution, program, replayer.code)?, replay })
    }

    fn has_ended(&self) -> bool {
        self.replay.execution.facts.stopped.is_none()
    }

    fn prints(&self, output: &Blob) -> Result<bool> {
        let run = &self.replay.execution;
        Ok(run.facts.code() == Some(0) && run.stdout.digest()? == output.digest()?)
    }

    pub fn finds(&self, finding: &Finding) -> bool {
        let is_it = |own: &Finding| own.place == finding.place && own.row.kind == finding.row.kind;
        self.findings.all.iter().any(is_it)
    }

    fn behaviour(&self) -> Result<impl PartialEq + use<>> {
        let run = &self.replay.execution;
        Ok((run.facts.exit, self.replay.verdict, run.stdout.digest()?))
    }
}

/// For a wrong answer or a crash. `output` is what the judged build prints.
pub fn diagnose(replayer: &Replayer, output: &Blob) -> Result<Option<Diagnosis>> {
    let Some(checked) = replayer.build(CHECKED)? else { return Ok(None) };
    let run = CheckedRun::of(replayer, &checked, LONGEST_RUN)?;
    let is_same_output = run.prints(output)?;
    let mut suspects = run.findings.all.clone();
    // A checked build that aborts for no known reason may only be stricter than need be, and one
    // that runs out of stack may only have larger frames.
    suspects.retain(|finding| match finding.row.kind {
        FaultKind::Recursion => false,
        FaultKind::Other => replayer.verdict == Verdict::RunTimeError,
        // An interactor that has rejected the program says no more.
        FaultKind::EndOfInput => replayer.verdict == Verdict::RunTimeError,
        _ => !overflow::is_harmless(replayer, finding),
    });
    let control = drop_unrelated(replayer, &checked, &run, output, is_same_output, &mut suspects)?;
    let suspect = likeliest(replayer, &suspects);

    let is_fill_suspected = match suspect {
        Some(finding) => finding.row.kind == FaultKind::BadAddress || shows_fill(replayer, &run),
        None => run.has_ended() && !is_same_output,
    };
    if (is_fill_suspected || unset::is_suspected(replayer, &checked))
        && let Some(diagnosis) = changes_with_fill(replayer, &checked, &run, suspect)?
    {
        return Ok(Some(diagnosis));
    }
    if replayer.verdict == Verdict::RunTimeError && run.findings.all.is_empty() {
        return Ok(run.findings.crash(&run.replay.execution, &checked, replayer.code));
    }
    Ok(suspect.map(|finding| {
        let mut diagnosis = run.findings.blame(finding, replayer.code);
        if control.is_some_and(|passing| passing.finds(finding)) {
            diagnosis.cause += " (also on a case that passes)";
        }
        diagnosis
    }))
}

pub fn shows_fill(replayer: &Replayer, run: &CheckedRun) -> bool {
    let fill = replayer.program.row().clues.unset_value.as_ref();
    fill.is_some_and(|fill| fill.is_match(&run.findings.report))
}

/// The first fault is the root of the others. But an overflow leads to a crash only by way of a
/// negative or wild value.
fn likeliest<'a>(replayer: &Replayer, suspects: &'a [Finding]) -> Option<&'a Finding> {
    let is_wild =
        |finding: &Finding| finding.row.kind == FaultKind::BadAddress || finding.is_negative;
    let fatal = suspects.iter().find(|finding| finding.row.kind != FaultKind::Overflow);
    let fatal = fatal.filter(|fatal| replayer.verdict == Verdict::RunTimeError && !is_wild(fatal));
    fatal.or(suspects.first())
}

/// Runs a build that differs only in filling new memory with zeros. If `suspect` is gone there,
/// or the output changes, a value that was never set is the cause.
pub fn changes_with_fill(
    replayer: &Replayer,
    checked: &Program,
    run: &CheckedRun,
    suspect: Option<&Finding>,
) -> Result<Option<Diagnosis>> {
    let Some(zeroed) = replayer.build(ZEROED)? else { return Ok(None) };
    let other = CheckedRun::of(replayer, &zeroed, LONGEST_RUN)?;
    let has_changed = match suspect {
        Some(finding) => {
            let is_same = |own: &Finding| own.place == finding.place && own.cause == finding.cause;
            match finding.row.kind {
                // With zeros, a pointer that was never set is null, and a length is 0.
                _ if shows_fill(replayer, run) => !other.findings.all.iter().any(is_same),
                _ => other.has_ended() && !other.finds(finding),
            }
        }
        // A program that draws on the clock or on chance changes by itself.
        None => {
            run.has_ended()
                && other.has_ended()
                && other.behaviour()? != run.behaviour()?
                && CheckedRun::of(replayer, checked, LONGEST_RUN)?.behaviour()?
                    == run.behaviour()?
        }
    };
    Ok(has_changed.then(|| unset::diagnose(replayer, checked, suspect)))
}
