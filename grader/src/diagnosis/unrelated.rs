//! Experiments that show that a real fault is not what made a case fail.

use std::sync::LazyLock;

use super::checks::{CheckedRun, SHORT_RUN};
use super::findings::Finding;
use super::output::Texts;
use super::overflow;
use super::replayer::Replayer;
use crate::compile::{Pattern, Program};
use crate::error::Result;
use crate::model::{FaultKind, Verdict};
use crate::system::Blob;

/// Drops the suspects that had no effect on `output`. Gives the run of a case that passes, if there
/// is one.
pub fn drop_unrelated(
    replayer: &Replayer,
    checked: &Program,
    run: &CheckedRun,
    output: &Blob,
    is_same_output: bool,
    suspects: &mut Vec<Finding>,
) -> Result<Option<CheckedRun>> {
    // Two tests ask this, and each answer would cost a run.
    let mut answer = None;
    let mut changes_output = || -> Result<Option<bool>> {
        if answer.is_none() {
            answer = Some(overflow::changes_output(replayer, output)?);
        }
        Ok(answer.flatten())
    };
    let is_wrong_answer = replayer.verdict == Verdict::WrongAnswer;
    if is_wrong_answer {
        suspects.retain(|finding| !is_guarded(replayer, finding, is_same_output));
        let is_stored = |finding: &Finding| overflow::is_only_stored(replayer.code, finding);
        if suspects.iter().any(is_stored)
            && !is_wrapped(replayer, output)?
            && changes_output()? == Some(false)
        {
            suspects.retain(|finding| !is_stored(finding));
        }
    }
    if suspects.is_empty() {
        return Ok(None);
    }
    let Some(control) = replayer.on_control()? else { return Ok(None) };
    let passing = CheckedRun::of(&control, checked, SHORT_RUN)?;
    // A table that overflows on every case matters to those that read far enough into it.
    let is_table = |finding: &Finding| overflow::fills_a_table(replayer.code, finding);
    let table_matters = is_wrong_answer
        && is_same_output
        && suspects.iter().all(|finding| passing.finds(finding))
        && suspects.iter().any(is_table)
        && changes_output()? == Some(true)
        && overflow::changes_output(&control, &passing.replay.execution.stdout)? == Some(false);
    let last_place = run.findings.all.last().and_then(|finding| finding.place);
    let has_printed_all = run.replay.execution.facts.code() == Some(0);
    suspects.retain(|finding| {
        let has_effect = match finding.row.kind {
            FaultKind::Overflow => table_matters && is_table(finding),
            _ if is_wrong_answer => {
                !is_same_output && (has_printed_all || !prints(replayer, finding))
            }
            _ => finding.place == last_place,
        };
        has_effect || !passing.finds(finding)
    });
    Ok(Some(passing))
}

/// A value that is only printed, and rightly so on a case that passes, is unlikely to be the fault.
fn prints(replayer: &Replayer, finding: &Finding) -> bool {
    let line = finding.place.map_or("", |place| replayer.code.text(place));
    ["cout", "std::cout", "printf"].iter().any(|call| line.starts_with(call))
}

fn is_wrapped(replayer: &Replayer, output: &Blob) -> Result<bool> {
    let pattern =
        Texts::read(&replayer.data.answer, output)?.and_then(|texts| texts.pattern(false));
    Ok(pattern.is_some_and(|found| found.kind == FaultKind::WrappedOutput))
}

/// Whether the code steps outside an array and only then tests where it is.
fn is_guarded(replayer: &Replayer, finding: &Finding, is_same_output: bool) -> bool {
    static TESTS_INDEX: LazyLock<Pattern> =
        LazyLock::new(|| Pattern::new(r"\][^;]*(\|\||&&)\s*\w+\s*(<|>=)\s*0\b"));
    static KEEPS_ITEM: LazyLock<Pattern> =
        LazyLock::new(|| Pattern::new(r"^\w[\w ]* \w+\s*=[^;]*\[[^\]]*-[^;]*;$"));
    static TESTS_ITERATOR: LazyLock<Pattern> =
        LazyLock::new(|| Pattern::new(r"(<|>=)\s*\w+\.begin\(\)"));
    let Some(place) = finding.place else { return false };
    let (line, next) = replayer.code.text_and_next(place);
    match finding.row.kind {
        FaultKind::OutOfRange => {
            let is_tested_next = KEEPS_ITEM.is_match(line) && next.starts_with("if");
            is_same_output && (TESTS_INDEX.is_match(line) || is_tested_next)
        }
        FaultKind::BadIterator => TESTS_ITERATOR.is_match(line) || TESTS_ITERATOR.is_match(next),
        _ => false,
    }
}
