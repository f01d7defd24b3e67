//! A package proves itself: its data is valid and reproducible, and each submission that comes
//! with it gets the verdict that it is filed under.

mod case_table;
mod data;
mod description;
mod findings;
mod margins;
mod records;
mod selection;
mod self_tests;
mod submissions;
mod subtasks;

use std::sync::Arc;
use std::time::Instant;

use self::findings::Findings;
use super::new::placeholders_left;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::model::{Event, Guess, Listener, Report, SCHEMA, show_duration};
use crate::package::{Package, TestCase};
use crate::problem::{Overrides, Toolkit};
use crate::run::{prepare, shard};

pub use self::findings::Options;
pub use self::selection::solutions;

pub struct Verification {
    pub report: Report,
    /// What was checked and measured.
    pub summary: Vec<String>,
    /// Worth knowing, but no fault even under `--strict`.
    pub notes: Vec<String>,
}

pub fn verify(
    context: &Context,
    package: &Arc<Package>,
    options: &Options,
    listen: Listener,
) -> Result<Verification> {
    let mut found = Findings { warnings: package.warnings.clone(), ..Findings::default() };
    let report = examine(context, package, options, &mut found, listen);
    // Programs that were built a second time must not be reported with the next package.
    context.compiler.take_helper_guesses();
    let report = report.map_err(|error| package.localise_error(error))?;
    let Findings { errors, warnings, notes, summary, .. } = found;
    let [errors, warnings, notes, summary] = [errors, warnings, notes, summary]
        .map(|lines| lines.iter().map(|line| package.localise(line)).collect());
    Ok(Verification { report: Report { errors, warnings, ..report }, summary, notes })
}

fn has_data_checks(toolkit: &Toolkit) -> Result<bool> {
    let Package { cases, self_tests, .. } = &*toolkit.package;
    let is_generated =
        |case: &TestCase| !case.input.is_fixed() && case.input.invocation().is_some();
    Ok(!toolkit.validators()?.all.is_empty()
        || !self_tests.is_empty()
        || cases.iter().any(is_generated))
}

/// The warnings may say why, and would be lost with the report.
fn nothing_to_check(package: &Package, found: &Findings) -> Error {
    let mut cause =
        "nothing can be verified, since it has no input validator, no generator and no \
                     submission with a declared verdict; name its solutions with --solutions, or \
                     put one in submissions/accepted/ of a package"
            .to_owned();
    found.errors.iter().chain(&found.warnings).for_each(|line| cause += &format!("\n{line}"));
    Error::in_file(&package.root, cause)
}

fn examine(
    context: &Context,
    package: &Arc<Package>,
    options: &Options,
    found: &mut Findings,
    listen: Listener,
) -> Result<Report> {
    if options.record {
        records::check_writable(package)?;
    }
    let programs = selection::programs(context, package, options)?;
    let infers_time = package.infers_time && options.overrides.time_limit.is_none();
    let last_limit = selection::last_time_limit(context, package)
        .filter(|_| infers_time && options.is_narrowed());
    let overrides = Overrides {
        time_limit: options.overrides.time_limit.or(last_limit),
        judges_filed: true,
        ..options.overrides.clone()
    };
    let package = &selection::narrowed(package, &overrides)?;
    let toolkit = &Toolkit::new(context, package.clone(), overrides);

    // The data is the first shard's to check.
    let mut inspected = None;
    if options.submissions.is_empty() && options.shard.is_none_or(|shard| shard.owns(0)) {
        listen(Event::Step("validating the tests"))?;

        let Some(sums) = data::inspect(toolkit, options, found, listen)? else {
            let (problem, limits) = (package.name.clone(), (&package.limits).into());
            let isolation = context.sandbox.layers();
            return Ok(Report { schema: SCHEMA, problem, limits, isolation, ..Report::default() });
        };
        inspected = Some((sums, Instant::now()));
    }

    listen(Event::Step("preparing the problem"))?;
    let problem = prepare(toolkit)?;
    found.notes.extend(package.guesses().iter().map(Guess::to_string));
    found.notes.extend(problem.notes.iter().cloned());
    found.warnings.extend(problem.tests.warnings.iter().cloned());
    let mut heading = problem.empty_report();
    if infers_time && !options.is_narrowed() {
        selection::remember_time_limit(context, package, problem.limits.time)?;
    } else if infers_time && (last_limit.is_some() || !options.overrides.only.is_empty()) {
        let source =
            if last_limit.is_some() { "the last whole run" } else { "the chosen cases alone" };
        let value = show_duration(problem.limits.time);
        let detail = format!("the time limit of {value} is inferred from {source}");
        let guess = Guess::new("time_limit", value, detail, "--time-limit");
        found.notes.push(guess.to_string());
        heading.guesses.retain(|other| other.about != guess.about);
        heading.guesses.push(guess);
    }
    if inspected.is_some() && !options.is_narrowed() {
        subtasks::inspect(&problem, found)?;
    }
    let filed = submissions::in_known_languages(context, &programs, found);
    if !filed.iter().any(|filed| filed.expectation.is_declared()) && !has_data_checks(toolkit)? {
        return Err(nothing_to_check(package, found));
    }
    let judged = submissions::judge_all(&problem, &filed, options, found, listen)?;
    let is_whole = !options.is_narrowed() && judged.len() == filed.len();
    if inspected.is_some() && !options.is_narrowed() {
        case_table::add(toolkit, &judged, found)?;
    }
    if is_whole {
        found.summary.extend(margins::suggest_time_limit(package, &problem, &judged));
    }
    if options.submissions.is_empty() && !filed.iter().any(|filed| filed.expectation.is_accepted())
    {
        found.warnings.push(
            "no accepted submission checks the answers; put one in submissions/accepted/".into(),
        );
    }

    if let Some((sums, made_at)) = inspected {
        listen(Event::Step("making the tests again"))?;
        self_tests::run(&problem, found)?;
        found.warnings.extend(placeholders_left(package));
        data::reproduce(toolkit, &sums, made_at, found)?;
        records::settle(toolkit, &sums, is_whole.then_some(&judged), options, found)?;
    }
    let names = filed.iter().map(|filed| &filed.name);
    let digests = options.shard.map(|_| problem.tests.digests()).transpose()?;
    Ok(Report {
        tests_digest: digests.map(|it| it.whole.to_string()),
        shard: options.shard.map(|shard| shard::record(shard, names)),
        submissions: judged.into_iter().map(|(_, result)| result).collect(),
        ..heading
    })
}
