//! Adds to a test plan a default set for each subtask that was declared after the plan was written.

use std::fs;

use verdikt_generator::Subtask;

use super::plan_edit::with_secret_items;
use crate::error::{During, Error, Result};
use crate::package::{Origin, PLAN, PlannedSet, Renumbering, TestCase, planned_names, unnumbered};
use crate::problem::subtask_sets::SubtaskSets;
use crate::problem::toolkit::Toolkit;
use crate::system::parallel;
use crate::system::transaction::Transaction;

/// A subtask with no rules needs none beside secret cases that are of the whole problem.
pub fn plan_subtasks(toolkit: &Toolkit) -> Result<SubtaskSets> {
    let Toolkit { context, package, maker, .. } = toolkit;
    let (path, shown) = (package.root.join(PLAN), package.shown_root.join(PLAN));
    if package.origin != Origin::Folder || !path.is_file() || package.subtasks().is_empty() {
        let cause =
            "--add-subtasks needs a folder with a test plan, and subtasks in its input.format";
        return Err(Error::in_file(&package.shown_root, cause));
    }
    let has_cases = |subtask: &Subtask| {
        let is_of_whole = |case: &TestCase| case.subtask.is_none() && !case.is_sample();
        let is_own = |case| subtask.rules.is_empty() && is_of_whole(case) || case.is_under(subtask);
        package.cases.iter().any(is_own)
    };
    let lacking: Vec<_> = package.subtasks().iter().filter(|it| !has_cases(it)).cloned().collect();
    let digest = |case: &TestCase| maker.input(case)?.blob.digest();
    let known = parallel::map(context.jobs, &package.cases, digest, || Ok(()))?;
    let sets = SubtaskSets::choose_for(toolkit, package.solution.as_ref(), &lacking, known)?;
    let lines: Vec<_> = sets.sets.iter().flat_map(PlannedSet::lines).collect();
    if lines.is_empty() {
        return Ok(sets);
    }

    let plan = String::from_utf8(fs::read(&path).at("read", &path)?).ok();
    let plan = plan.and_then(|plan| with_secret_items(&plan, &lines)).ok_or_else(|| {
        let cause = "--add-subtasks needs UTF-8, and data, secret and data as nested blocks";
        Error::in_file(&shown, cause)
    })?;
    let (old_names, mut changes) = (planned_names(package)?, Transaction::default());
    changes.write(&path, plan.as_bytes())?;
    let is_added = |name: &&String| {
        let folder = name.split('/').nth(1).filter(|_| name.matches('/').count() > 1);
        let is_of = |it: &Subtask, folder| it.name == folder || it.name == unnumbered(folder);
        folder.is_some_and(|folder| lacking.iter().any(|subtask| is_of(subtask, folder)))
    };
    Renumbering::new(&old_names, planned_names(package)?.iter().filter(|name| !is_added(name)))
        .apply(&package.root, &mut changes)
        .map_err(|error| package.localise_error(error))?;
    changes.commit();
    Ok(sets)
}
