//! The way in: whether to look for an edit, on which cases, and how the result joins the diagnosis.

use std::collections::HashMap;
use std::time::Duration;

use super::confirmation::Repairer;
use super::file_search::repair;
use crate::compile::Program;
use crate::diagnosis::diagnoser::Diagnoser;
use crate::diagnosis::examine::Explained;
use crate::error::Result;
use crate::judge::Case;
use crate::model::stored_key::KeyText;
use crate::model::{CaseResult, Diagnosis, FaultKind, SubmissionResult, Verdict};
use crate::problem::{Problem, Tests};
use crate::run::quick::{Example, time_for};
use crate::search::{Budget, SearchSpace};
use crate::system::Shelf;

/// For a case that the program has not been timed on.
const UNKNOWN_TIME: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
pub struct RepairOptions<'a> {
    pub time: Duration,
    /// Whether the source has been saved again, so that nobody waits for the result.
    pub is_outdated: &'a (dyn Fn() -> bool + Sync),
}

/// A failure to mend, and the program's results on the problem's cases, as far as they are known.
pub struct Failed<'a> {
    pub case: &'a Case,
    pub result: &'a CaseResult,
    pub others: &'a [CaseResult],
    pub space: Option<&'a SearchSpace<'a>>,
}

impl Diagnoser<'_> {
    /// Like [`Self::with_repair`], for the case that decided `result`.
    pub fn with_repair_of(
        &self,
        explained: Explained,
        result: &SubmissionResult,
        problem: &Problem,
        options: RepairOptions,
    ) -> Result<Explained> {
        let find = |failed: &CaseResult| {
            self.scheduler.tests.cases.iter().find(|it| it.name == failed.name)
        };
        let deciding =
            result.deciding_failure().filter(|it| is_mendable(it.verdict, &explained, options));
        let Some((failed, case)) = deciding.and_then(|it| Some((it, find(it)?))) else {
            return Ok(explained);
        };
        // A problem that cannot make or answer fresh inputs still has its cases.
        let is_sure = problem.sources().is_ok_and(|sources| !sources.is_legality_guessed);
        let space = is_sure.then(|| SearchSpace::new(problem, options.time).ok()).flatten();
        let failed = Failed { case, result: failed, others: &result.cases, space: space.as_ref() };
        self.with_repair(explained, &failed, options)
    }

    /// Adds the edit with which the program passes, if there is one. Only Ctrl-C is an error.
    pub fn with_repair(
        &self,
        mut explained: Explained,
        failed: &Failed,
        options: RepairOptions,
    ) -> Result<Explained> {
        if !is_mendable(failed.result.verdict, &explained, options) {
            return Ok(explained);
        }
        let budget = Budget::of(options.time);
        // A finding in `also` was not tied to the failure, so it vouches for no edit.
        let hinted = explained.diagnosis.as_ref();
        let Explained { diagnosis, note } = self.with_program(|program| {
            self.remembered_repair(program, failed, hinted, budget, options).map(Explained::of)
        })?;
        if let Some(repair) = diagnosis {
            let repair = Diagnosis { case: failed.case.name.clone(), ..repair };
            explained.diagnosis = Some(joined(explained.diagnosis, repair));
        }
        Ok(Explained { note: explained.note.or(note), ..explained })
    }

    fn remembered_repair(
        &self,
        program: &Program,
        failed: &Failed,
        hinted: Option<&Diagnosis>,
        budget: Budget,
        options: RepairOptions,
    ) -> Result<Option<Diagnosis>> {
        let (scheduler, cases) = (&self.scheduler, self.examples(failed)?);
        let digests =
            cases.iter().map(|it| Tests::digest_of(&it.case)).filter(|_| failed.space.is_none());
        let (limits, protocol) = (scheduler.limits_of(program), scheduler.tests.protocol_digest());
        let key = (
            // A short budget ends the search before it begins, which says nothing of a longer one.
            format!("edit {} {:?}", env!("CARGO_PKG_VERSION"), options.time),
            program.digest(),
            format!("{:?}", program.own_files()),
            digests.collect::<Result<Vec<_>>>()?,
            protocol,
            limits,
        );
        // Fresh inputs depend on more than a key holds.
        let key = failed.space.is_none().then(|| key.key_digest());
        if let Some(found) = key.and_then(|key| scheduler.context.cache.get(Shelf::Diagnoses, key))
        {
            return Ok(found);
        }
        let (Self { source, jobs, .. }, is_outdated) = (*self, options.is_outdated);
        let (verdict, space) = (failed.result.verdict, failed.space);
        let repairer =
            Repairer { scheduler, source, program, verdict, cases, space, jobs, is_outdated };
        let found = repair(&repairer, hinted, budget)?;
        // A search that was cut short might find more on a host that is less busy.
        let is_whole = budget.left() > options.time / 2 && !is_outdated();
        let is_mended = found.as_ref().is_some_and(|found| found.edit.is_some());
        if let Some(key) = key.filter(|_| is_whole || is_mended) {
            scheduler.context.cache.put(Shelf::Diagnoses, key, &found).ok();
        }
        Ok(found)
    }

    fn examples(&self, failed: &Failed) -> Result<Vec<Example>> {
        let results: HashMap<_, _> = failed.others.iter().map(|it| (&it.name, it)).collect();
        let quickest =
            failed.others.iter().filter(|it| it.verdict.is_accepted()).map(time_for).min();
        let example = |case: &Case, result: Option<&CaseResult>| {
            // A program that is stuck would end as soon as any other run, were it mended.
            let is_stuck = result.is_some_and(|it| {
                it.verdict == failed.result.verdict
                    && matches!(it.verdict, Verdict::TimeLimit | Verdict::OutputLimit)
            });
            let time = if is_stuck { quickest } else { result.map(time_for) };
            let has_failed = result.is_some_and(|it| !it.verdict.is_accepted());
            Example::of(case, has_failed, time.unwrap_or(UNKNOWN_TIME))
        };
        let mut all = vec![example(failed.case, Some(failed.result))?];
        let identity = |it: &Example| (it.bytes, it.case.name.clone(), it.answer.clone());
        for case in self.scheduler.tests.cases.iter().filter(|it| !std::ptr::eq(*it, failed.case)) {
            // A folder with no tests has one blank case, and another may lack its answer.
            let other = example(case, results.get(&case.name).copied()).ok();
            all.extend(other.filter(|it| it.bytes > 0 && identity(it) != identity(&all[0])));
        }
        all[1..].sort_by_key(|it| it.bytes);
        Ok(all)
    }
}

/// No small edit mends a slow idea, and an experiment has settled some other causes already.
fn is_mendable(verdict: Verdict, explained: &Explained, options: RepairOptions) -> bool {
    use FaultKind::{Deadlock, EndlessOutput, Overflow, Stuck, Uninitialised, UnreadInput};
    let found = explained.diagnosis.as_ref();
    let kind = found.map(|it| it.kind);
    let is_settled =
        found.is_some_and(|it| it.line.is_some() && matches!(it.kind, Overflow | Uninitialised));
    !options.time.is_zero()
        && match verdict {
            Verdict::WrongAnswer | Verdict::RunTimeError => {
                !is_settled && !matches!(kind, Some(UnreadInput | Deadlock))
            }
            Verdict::TimeLimit | Verdict::OutputLimit => {
                matches!(kind, Some(Stuck | EndlessOutput))
            }
            _ => false,
        }
}

/// An edit that passes says more than the place of a crash, which may only be a consequence.
fn joined(earlier: Option<Diagnosis>, mut repair: Diagnosis) -> Diagnosis {
    let Some(mut earlier) = earlier else { return repair };
    let is_same_line = |it: &Diagnosis| (&it.file, it.line) == (&repair.file, repair.line);
    if earlier.line.is_some() && (repair.edit.is_none() || is_same_line(&earlier)) {
        let same =
            repair.edit.is_some().then(|| Diagnosis { alternatives: Vec::new(), ..repair.clone() });
        earlier.alternatives = same.into_iter().chain(repair.alternatives).collect();
        return Diagnosis { edit: repair.edit, ..earlier };
    }
    earlier.also.retain(|it| !is_same_line(it));
    (repair.also, repair.transcript) =
        (std::mem::take(&mut earlier.also), std::mem::take(&mut earlier.transcript));
    repair.alternatives.extend(Some(earlier).filter(|it| it.line.is_some()));
    repair
}
