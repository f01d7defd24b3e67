//! Undefined behaviour that happened to pass.

use super::checks::{self, CheckedRun};
use super::replayer::{CHECKED, LONGEST_RUN, Replayer};
use crate::error::Result;
use crate::model::{Diagnosis, FaultKind, Verdict};

pub fn diagnose(replayer: &Replayer) -> Result<Option<Diagnosis>> {
    let Some(checked) = replayer.build(CHECKED)? else { return Ok(None) };
    let run = CheckedRun::of(replayer, &checked, LONGEST_RUN / 2)?;
    let mut findings = run.findings.all.iter();
    let suspect = findings.find(|finding| {
        !finding.row.is_defined
            && !matches!(finding.row.kind, FaultKind::Other | FaultKind::Recursion)
    });
    let is_fill_suspected = match suspect {
        Some(_) => checks::shows_fill(replayer, &run),
        None => run.replay.verdict == Verdict::WrongAnswer,
    };
    if is_fill_suspected
        && let Some(diagnosis) = checks::changes_with_fill(replayer, &checked, &run, suspect)?
    {
        return Ok(Some(diagnosis));
    }
    Ok(suspect.map(|finding| run.findings.blame(finding, replayer.code)))
}
