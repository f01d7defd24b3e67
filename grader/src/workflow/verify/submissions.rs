//! Each filed submission, judged and held against what its package declares.

use std::ops::ControlFlow;

use super::findings::{Findings, Judged, Options};
use super::margins;
use super::selection::holds_program;
use crate::compile::{Table, language_file};
use crate::context::Context;
use crate::error::Result;
use crate::model::{Event, GuessTally, Listener, SubmissionResult, Verdict};
use crate::package::{Conformity, Filed, VERDICT_FOLDERS};
use crate::problem::Problem;
use crate::run::{Job, Scheduler, Sharing, StopAt};

/// Contests file solutions in more languages than the table has. Those are left out, with a warning.
pub fn in_known_languages<'a>(
    context: &Context,
    programs: &'a [Filed],
    found: &mut Findings,
) -> Vec<&'a Filed> {
    let is_known = |Filed { source, .. }: &&Filed| {
        source.language.is_some() || holds_program(context, &source.path) != Some(false)
    };
    let (known, unknown): (Vec<_>, Vec<_>) = programs.iter().partition(is_known);
    found.warnings.extend(unknown.iter().map(|filed| {
        let (name, table) = (&filed.name, language_file());
        format!(
            "{name} was not judged, since its language is unknown; add it to {}",
            table.display()
        )
    }));
    known
}

pub fn judge_all<'a>(
    problem: &Problem,
    submissions: &[&'a Filed],
    options: &Options,
    found: &mut Findings,
    listen: Listener,
) -> Result<Judged<'a>> {
    let package = problem.package();
    let all = submissions.iter().copied().enumerate();
    let chosen: Vec<_> =
        all.filter(|(place, _)| options.shard.is_none_or(|shard| shard.owns(*place))).collect();
    let names: Vec<_> = chosen.iter().map(|(_, filed)| filed.name.as_str()).collect();
    listen(Event::Planned { heading: &problem.empty_report(), names: &names, recalled: 0 })?;
    let step =
        |index: usize| format!("judging {} ({} of {})", names[index], index + 1, names.len());
    if !names.is_empty() {
        listen(Event::Step(&format!("compiling, and {}", step(0))))?;
    }

    // The filed solutions are the known mistakes, so none of them gets a hint.
    let scheduler = Scheduler { hints: None, ..Scheduler::new(problem, options.allowance) };
    let job = |(_, filed): &(usize, &Filed)| {
        // A run that is stopped has then clearly passed the margin.
        let overrun = package.timing.margin * 1.02;
        let job =
            Job { overrun, reuses_runs: true, ..scheduler.job(&filed.name, filed.source.clone()) };
        let may_stop = !options.matrix && filed.expectation.is_proven_by_time_out();
        match (may_stop, package.scoring.is_scored) {
            (true, false) => Ok(Job { stop_at: StopAt::ClearTimeOut, ..job }),
            (true, true) => scheduler.without_moot_cases(job, StopAt::ClearTimeOut),
            (false, _) => Ok(job),
        }
    };
    let jobs = chosen.iter().map(job).collect::<Result<Vec<_>>>()?;
    let mut judged = Judged::new();
    scheduler.judge_all(&jobs, Sharing::InTurn, |index, mut result| {
        let (position, filed) = chosen[index];
        result.position = options.shard.map(|_| position);
        result.path = result.path.map(|path| package.localise(&path));
        result.detail = package.localise(&result.detail);
        hold_to_filing(filed, &mut result, problem, options, found)?;
        if result.as_filed == Some(true) && options.overrides.only.is_empty() {
            let margin = package.timing.margin;
            found.warnings.extend(margins::thin(filed, &result, &problem.limits, margin));
        }
        listen(Event::Submission(&result))?;
        let is_last = options.fail_fast && result.as_filed != Some(true);
        judged.push((filed, result));
        if index + 1 < names.len() {
            listen(Event::Step(&step(index + 1)))?;
        }
        Ok(if is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    let mut guesses = GuessTally::default();
    judged.iter().for_each(|(_, result)| guesses.add(&result.name, &result.guesses));
    found.notes.extend(guesses.notes());
    let runs: usize = judged.iter().map(|(_, result)| result.cases.len()).sum();
    let reused: usize = judged.iter().map(|(_, result)| result.reused_runs).sum();
    if reused > 0 {
        found.summary.push(format!("reused {reused} of {runs} runs; --fresh reuses none"));
    }
    Ok(judged)
}

fn hold_to_filing(
    filed: &Filed,
    result: &mut SubmissionResult,
    problem: &Problem,
    options: &Options,
    found: &mut Findings,
) -> Result<()> {
    let expectation = &filed.expectation;
    // The cases that catch it may be the ones that were left out.
    let is_excused = !options.overrides.only.is_empty() && result.verdict.is_accepted();
    result.as_filed = Some(true);
    match expectation.check(result, &problem.tests.scoring)? {
        Conformity::AsFiled if !expectation.is_declared() => {
            let finding = format!("{} declares no verdict, so any passes", filed.name);
            let folder = filed.name.split('/').next().unwrap_or_default();
            let is_near = |known: &&str| strsim::damerau_levenshtein(known, folder) <= 2;
            match VERDICT_FOLDERS.into_iter().find(is_near) {
                Some(meant) => found.warnings.push(format!("{finding}; did you mean {meant}/?")),
                None => found.notes.push(finding),
            }
        }
        Conformity::AsFiled => {}
        Conformity::Mismatch(_) if is_excused => {}
        Conformity::Tolerated(why) => found.warnings.push(format!("{} {why}", filed.name)),
        Conformity::Mismatch(why) => {
            result.as_filed = Some(false);
            result.offending_case =
                expectation.offending_case(result).map(|case| case.name.clone());
            let language =
                result.language.as_ref().and_then(|name| Table::get().ok()?.languages.get(name));
            let note = language.and_then(|language| language.time_out_note.as_ref());
            if let (Verdict::TimeLimit, Some(note)) = (result.verdict, note) {
                found.notes.push(format!("{} {note} {}", filed.name, language_file().display()));
            }
            let is_wrong = result.cases.iter().any(|case| case.verdict == Verdict::WrongAnswer);
            if let Some(note) = expectation.wrong_answer_note.as_ref().filter(|_| is_wrong) {
                found.notes.push(format!("{} {note}", filed.name));
            }
            if result.verdict.is_accepted() && !expectation.is_accepted() {
                let (name, root) = (&filed.name, problem.package().shown_root.to_string_lossy());
                let root = shlex::try_quote(&root).unwrap_or_default();
                found.notes.push(format!(
                    "{name} passes; `verdikt harden {root}` looks for a case that catches it"
                ));
            }
            result.detail = format!("{why}\n{}", result.detail).trim_end().into();
        }
    }
    Ok(())
}
