//! Each declared subtask has cases, and they reach its own bounds.

use verdikt_generator::{Format, Subtask};

use super::data::strike_reached;
use super::findings::Findings;
use crate::error::{Error, Result};
use crate::judge::Case;
use crate::model::some_of;
use crate::problem::{Problem, no_case};
use crate::report::{figures, text};

pub fn inspect(problem: &Problem, found: &mut Findings) -> Result<()> {
    let (package, cases) = (problem.package(), &problem.tests.cases);
    let Some(format) = &package.subtask_format else { return Ok(()) };
    let mut idle: Vec<_> = package.cases.iter().map(|case| !case.is_sample()).collect();
    for subtask in format.subtasks() {
        let serving = problem.tests.serving(subtask);
        idle.iter_mut().zip(&serving).for_each(|(is_idle, serves)| *is_idle &= !serves);
        let serving: Vec<_> = cases.iter().zip(serving).filter(|it| it.1).map(|it| it.0).collect();
        if serving.is_empty() {
            found.errors.push(no_case(subtask));
            continue;
        }
        let own = package.cases.iter().filter(|case| case.is_under(subtask)).count();
        found.summary.push(format!(
            "the subtask {} has {} points and {}, {own} of them its own",
            subtask.name,
            figures::score(subtask.points),
            text::count(serving.len(), "case"),
        ));
        let remedy =
            if own == 0 { "; `verdikt generate --add-subtasks` plans its own" } else { "" };
        let lacking = unreached(problem, format, subtask, &serving, own == 0)?;
        let name = &subtask.name;
        found.warnings.extend(
            lacking.iter().map(|it| format!("no case of the subtask {name} has {it}{remedy}")),
        );
    }
    let idle: Vec<_> = cases.iter().zip(idle).filter(|it| it.1).map(|it| &it.0.name).collect();
    if !idle.is_empty() {
        let names = some_of(&idle);
        found.warnings.push(format!("no subtask's rules admit {names}, so no points depend on it"));
    }
    Ok(())
}

/// The bounds that the subtask adds and that none of `cases` reaches. Where it only `borrows` the
/// cases of others, its full size is such a bound too, since those meet it mostly by being small.
fn unreached(
    problem: &Problem,
    format: &Format,
    subtask: &Subtask,
    cases: &[&Case],
    borrows: bool,
) -> Result<Vec<String>> {
    let (within, common) = (format.within(subtask).map_err(Error::new)?, format.bounds());
    let own =
        within.bounds().into_iter().map(|bound| Some(bound).filter(|it| !common.contains(it)));
    let mut bounds: Vec<_> = own.collect();
    let mut size = within.size_name().filter(|_| borrows && !subtask.rules.is_empty());
    for case in cases.iter().rev() {
        if size.is_none() && bounds.iter().all(Option::is_none) {
            break;
        }
        let input = case.source.load()?.input;
        strike_reached(&mut bounds, problem.toolkit.reached_bounds(&within, &input)?);
        if size.is_some() && within.size_of(&input.head(u64::MAX)?) >= Some(within.full_size()) {
            size = None;
        }
    }
    let bounds: Vec<_> = bounds.into_iter().flatten().collect();
    let size =
        size.filter(|_| bounds.is_empty()).map(|name| format!("{name} = {}", within.full_size()));
    Ok(bounds.into_iter().chain(size).collect())
}
