//! Which finding is the cause: one whose removal changes what is wrong, or at which the program
//! dies. The others are only mentioned.

use std::time::Duration;

use super::checks::{self, Checked};
use super::experiment::{Experiments, has_died};
use super::findings::Finding;
use super::replayer::{LONGEST_RUN, Replayer};
use super::warnings::{self, Saturated};
use crate::error::Result;
use crate::judge::Replay;
use crate::model::{Diagnosis, FaultKind, Verdict};
use crate::sandbox::Exit;

/// `probes/saturate.h` describes it.
const SATURATE: &str = "VERDIKT_SATURATE";
/// Each may cost a build.
const MOST_TESTED: usize = 6;
const MOST_MENTIONED: usize = 3;

/// For a wrong answer or a crash. The kind is `Unexplained` if no finding is the cause.
pub fn failure(replayer: &Replayer, judged: &Replay) -> Result<Option<Diagnosis>> {
    investigate(&Experiments::new(replayer, Some(judged), LONGEST_RUN))
}

/// For a run that does not end: a fault without which it ends within `time`.
pub fn endless(replayer: &Replayer, time: Duration) -> Result<Option<Diagnosis>> {
    let found = investigate(&Experiments::new(replayer, None, time))?;
    Ok(found.filter(|found| found.kind.is_a_cause()))
}

/// Undefined behaviour that happened to pass.
pub fn accepted(replayer: &Replayer) -> Result<Option<Diagnosis>> {
    let judged = replayer.as_judged()?;
    let experiments = Experiments::new(replayer, Some(&judged), LONGEST_RUN / 2);
    let Some(checked) = Checked::of(&experiments)? else { return Ok(None) };
    let mut findings = checked.findings.all.iter();
    Ok(match findings.find(|finding| is_a_fault(finding) && !finding.row.is_defined) {
        Some(finding) => Some(checked.findings.with_report(&finding.diagnosis)),
        None => checked.dependences(&experiments)?.into_iter().next().map(|it| it.diagnosis),
    })
}

/// A checked build that aborts for no known reason may only be stricter than need be, and one that
/// runs out of stack may only have larger frames.
fn is_a_fault(finding: &Finding) -> bool {
    !matches!(finding.row.kind, FaultKind::Other | FaultKind::Recursion | FaultKind::EndOfInput)
}

fn investigate(experiments: &Experiments) -> Result<Option<Diagnosis>> {
    let checked = Checked::of(experiments)?;
    let mut search = CauseSearch {
        experiments,
        checked: checked.as_ref(),
        findings: Vec::new(),
        lucky: Vec::new(),
    };
    search.note(checked.iter().flat_map(|checked| &checked.findings.all));
    let cause = search.cause()?;
    let all = search.findings.iter().map(|finding| finding.diagnosis.clone());
    let mut also: Vec<_> = all.chain(search.lucky).collect();
    // What follows from a fault is mostly found on its line, or is of its kind.
    also.retain(|it| {
        cause.as_ref().is_none_or(|cause| cause.line != it.line && cause.kind != it.kind)
    });
    also.dedup_by_key(|it| it.line);
    also.truncate(MOST_MENTIONED);
    let found = cause.or((!also.is_empty()).then(|| Diagnosis::of_kind(FaultKind::Unexplained)));
    let report = checked.map(|checked| checked.findings.report).unwrap_or_default();
    let report =
        found.as_ref().map(|it| it.report.clone()).filter(|it| !it.is_empty()).unwrap_or(report);
    Ok(found.map(|found| Diagnosis { also, report, ..found }))
}

struct CauseSearch<'a, 'b> {
    experiments: &'a Experiments<'b>,
    checked: Option<&'a Checked>,
    /// One for each place and kind, in the order in which they were found.
    findings: Vec<Finding>,
    /// Memory with no value that happened to hold what the program needed.
    lucky: Vec<Diagnosis>,
}

impl CauseSearch<'_, '_> {
    fn note<'a>(&mut self, findings: impl IntoIterator<Item = &'a Finding>) {
        for finding in findings.into_iter().filter(|finding| is_a_fault(finding)) {
            if !self.findings.iter().any(|known| known.is_like(finding)) {
                self.findings.push(finding.clone());
            }
        }
    }

    /// The experiments that need no other build come first.
    fn cause(&mut self) -> Result<Option<Diagnosis>> {
        let death = self.death()?;
        if let Some(checked) = self.checked
            && let Some(cause) = self.in_memory(checked)?
        {
            return Ok(Some(cause));
        }
        let first = self.findings.first();
        let is_first = |death: &Diagnosis| first.is_none_or(|it| it.diagnosis.line == death.line);
        if death.as_ref().is_some_and(is_first) {
            return Ok(death);
        }
        if self.checked.is_none() && self.experiments.judged.is_none() {
            return Ok(None);
        }
        let saturated = Saturated::of(self.experiments, self.checked)?;
        self.note(&saturated.findings);
        let tested = &self.findings[..self.findings.len().min(MOST_TESTED)];
        let mut tied = None;
        for finding in tested {
            if self.is_tied(finding, &saturated)? {
                tied = Some(finding);
                break;
            }
        }
        match tied.map_or_else(|| self.by_widening(tested), |tied| Ok(Some(tied)))? {
            Some(tied) if self.is_steady()? => Ok(Some(tied.diagnosis.clone())),
            _ => death.map_or_else(|| self.by_room(), |death| Ok(Some(death))),
        }
    }

    /// The place at which a program that crashed dies, by its runtime's account or the checks'.
    fn death(&self) -> Result<Option<Diagnosis>> {
        let Experiments { replayer, judged, .. } = *self.experiments;

        if replayer.got(Verdict::WrongAnswer) {
            return Ok(None);
        }
        let told = judged.map(|run| replayer.findings(run)).transpose()?.and_then(|it| it.crash());
        let is_killed =
            judged.is_none_or(|run| matches!(run.execution.facts.exit, Exit::Signal(_)));
        let Some(checked) =
            self.checked.filter(|it| has_died(&it.run) && (is_killed || told.is_some()))
        else {
            return Ok(told.filter(|told| told.line.is_some()));
        };
        let line = told.as_ref().and_then(|told| told.line);
        let fatal = checked.fatal.as_ref().filter(|it| it.row.kind != FaultKind::Recursion);
        let Some(fatal) = fatal.filter(|it| line.is_none() || it.place.map(|at| at.line) == line)
        else {
            let is_unreported = line.is_none() && checked.findings.all.is_empty();
            return Ok(if is_unreported { checked.findings.crash() } else { told });
        };
        // The first report of a line says most: an index, rather than an address. And freed memory
        // holds the allocator's own data, so a pointer that is read from it is wild.
        let first = self.findings.iter().find(|it| {
            it.place == fatal.place && it.row.kind != FaultKind::Overflow
                || it.row.kind == FaultKind::UseAfterFree
                    && matches!(fatal.row.kind, FaultKind::NullPointer | FaultKind::BadAddress)
        });
        Ok(Some(first.unwrap_or(fatal).diagnosis.clone()))
    }

    /// Memory whose contents matter is the cause if zeros there change what is wrong. If zeros are
    /// what it held, another value must do so without breaking a case that passed.
    fn in_memory(&mut self, checked: &Checked) -> Result<Option<Diagnosis>> {
        let experiments = self.experiments;
        let is_cured = !has_died(&checked.run) && experiments.changes(&checked.run)?;
        if !is_cured && !experiments.replayer.got(Verdict::WrongAnswer) {
            return Ok(None);
        }
        for found in checked.dependences(experiments)? {
            if is_cured || experiments.keeps_control(&found.program)? {
                return Ok(Some(found.diagnosis));
            }
            self.lucky.push(found.diagnosis);
        }
        Ok(None)
    }

    /// The checked build leaves room around each array, and keeps freed memory as it was.
    fn by_room(&self) -> Result<Option<Diagnosis>> {
        let (experiments, stray) =
            (self.experiments, self.findings.iter().find(|it| it.is_stray()));
        let Some((checked, stray)) = self.checked.zip(stray) else { return Ok(None) };
        let is_tied = checked.fatal.as_ref().is_none_or(Finding::is_stray)
            && experiments.changes(&checked.run)?
            && experiments.keeps_control(&checked.program)?
            && self.is_steady()?;
        Ok(is_tied.then(|| stray.diagnosis.clone()))
    }

    fn is_tied(&self, finding: &Finding, saturated: &Saturated) -> Result<bool> {
        let (experiments, code) = (self.experiments, self.experiments.replayer.code);
        let Some(place) = finding.place else { return Ok(false) };
        let names = code.syntax(place).map(|it| it.names_on(place.line)).unwrap_or_default();
        let kind = finding.row.kind;
        let edited = match (kind, &saturated.program, self.checked) {
            (FaultKind::Overflow, Some(program), _) => {
                let chosen = self.rank(finding).unwrap_or_else(|| code.name_of(place));
                let saturating = program.with_variable(SATURATE, chosen);
                let run = experiments.run(&saturating)?;
                // The build must not differ by itself, as it may where there are other faults.
                return Ok(experiments.changes(&run)?
                    && experiments.differ(&experiments.run(program)?, &run)?
                    && experiments.keeps_control(&saturating)?);
            }
            (FaultKind::Warning, _, Some(checked)) => {
                let mended = warnings::mended(experiments, checked, place)?;
                return mended.map_or(Ok(false), |mended| experiments.passes(&mended));
            }
            (FaultKind::LibraryMisuse, ..) => code.rewritten(|_, it| it.made_strict(&names)),
            (FaultKind::MissingReturn, ..) => {
                code.rewritten(|file, it| it.with_return(place.line).filter(|_| file == place.file))
            }
            _ if finding.is_stray() => {
                let has_moved = matches!(kind, FaultKind::UseAfterFree | FaultKind::BadIterator);
                code.rewritten(|_, it| it.enlarged(&names, has_moved))
            }
            _ => return Ok(false),
        };
        experiments.build(None, edited)?.map_or(Ok(false), |program| experiments.ties(&program))
    }

    /// The saturated build's name for an overflow that the sanitizer reported.
    fn rank(&self, finding: &Finding) -> Option<String> {
        let overflows = self.checked?.findings.all.iter().filter(|it| it.row.can_saturate);
        ('A'..='Z').zip(overflows).find(|(_, it)| it.is_like(finding)).map(|(rank, _)| rank.into())
    }

    /// The first overflow, if the program passes with wider integers.
    fn by_widening<'a>(&self, findings: &'a [Finding]) -> Result<Option<&'a Finding>> {
        let overflow = findings.iter().find(|it| it.row.kind == FaultKind::Overflow);
        let Some((checked, overflow)) = self.checked.zip(overflow) else { return Ok(None) };
        let edited = self.experiments.replayer.code.rewritten(|_, syntax| syntax.widened());
        let Some(wider) = self.experiments.build(Some(checked.variant), edited)? else {
            return Ok(None);
        };
        Ok(self.experiments.passes(&checks::lenient(&wider))?.then_some(overflow))
    }

    /// Whether the program fails in the same way each time, or does so in the checked build.
    fn is_steady(&self) -> Result<bool> {
        let Experiments { replayer, judged, .. } = *self.experiments;
        let first = self
            .checked
            .map(|it| (&it.program, &it.run))
            .or(judged.map(|it| (replayer.program, it)));
        first.map_or(Ok(true), |(program, run)| self.experiments.is_repeatable(program, run))
    }
}
