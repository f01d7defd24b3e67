//! How many of a class fail only because they print prompts.

use std::collections::HashSet;

use super::lenient::{TrialOptions, count_passes, is_compared, lenient_cases};
use crate::error::Result;
use crate::model::{Evidence, Report, SubmissionResult, Verdict};
use crate::problem::Problem;
use crate::report::Results;
use crate::run::StopAt;
use crate::submission::Submission;

/// The contents of the programs that would pass with prompts ignored, and of those that need letter
/// case ignored too. Each of `programs` comes with its place in `judged`.
pub fn would_pass(
    problem: &Problem,
    programs: &[(&Submission, usize)],
    judged: &Results,
    options: TrialOptions,
) -> Result<[HashSet<blake3::Hash>; 2]> {
    let (mut passing, mut suspects) = <([HashSet<_>; 2], Vec<_>)>::default();
    let overrides = &problem.toolkit.overrides;
    if !is_compared(problem) || overrides.ignore_prompts || overrides.exact {
        return Ok(passing);
    }
    for &(program, place) in programs {
        let result = judged.get(place)?;
        if let Some(evidence) = first_wrong_answer(&result).filter(|it| may_have_prompts(it)) {
            let passed = result.cases.iter().filter(|case| case.verdict.is_accepted());
            let passed: HashSet<_> = passed.map(|case| case.name.clone()).collect();
            suspects.push((program, passed, evidence.expected.contains(char::is_alphabetic)));
        }
    }
    for (ignores_case, passing) in [false, true].into_iter().zip(&mut passing) {
        if suspects.is_empty() {
            break;
        }
        let cases = lenient_cases(problem, ignores_case)?;
        let trials = suspects.iter().map(|(program, passed, _)| {
            (*program, Vec::from_iter(cases.iter().filter(|case| !passed.contains(&case.name))))
        });
        let trials: Vec<_> = trials.collect();
        let counts = count_passes(problem, &trials, StopAt::FirstFailure, options)?;
        let passes = trials.iter().zip(counts).filter(|((_, cases), n)| *n == Some(cases.len()));
        passing.extend(passes.map(|((program, _), _)| program.content));
        suspects
            .retain(|(program, _, has_words)| *has_words && !passing.contains(&program.content));
    }
    Ok(passing)
}

/// Only of a result whose failures are all wrong answers.
fn first_wrong_answer(result: &SubmissionResult) -> Option<&Evidence> {
    let is_about_output = |verdict| matches!(verdict, Verdict::Accepted | Verdict::WrongAnswer);
    let failure = result.first_failure()?.evidence.as_deref();
    failure.filter(|_| result.cases.iter().all(|case| is_about_output(case.verdict)))
}

/// A program that prints the wrong number, or one word for another, is not run again.
fn may_have_prompts(Evidence { expected, actual, .. }: &Evidence) -> bool {
    let [expected, actual] = [expected, actual].map(|text| Vec::from_iter(text.split_whitespace()));
    let is_text = |token: &&str| token.parse::<f64>().is_err() || token.ends_with('.');
    let wraps = |(due, got): (&&str, &&str)| got.len() > due.len() && got.contains(due);
    actual.iter().any(|token| is_text(token) && !expected.contains(token))
        && (actual.len() != expected.len()
            || expected.iter().zip(&actual).any(wraps)
            || actual.iter().any(|token| token.contains([':', '=', '?'])))
}

/// `handed_in` has a program for each student.
pub fn note<'a>(
    passing: &[HashSet<blake3::Hash>; 2],
    handed_in: impl Iterator<Item = &'a Submission> + Clone,
    report: &Report,
) -> Option<String> {
    let students = |programs: &HashSet<_>| {
        handed_in.clone().filter(|program| programs.contains(&program.content)).count()
    };
    let ([plain, any_case], all) = (passing.each_ref().map(students), handed_in.clone().count());
    let (prompts, case) = match report.assignment.is_some() {
        true => ("`ignore_prompts: true` for this problem", "`ignore_case: true`"),
        false => ("--ignore-prompts (`ignore_prompts` in an assignment)", "--ignore-case"),
    };
    let (count, keys, more) = match (plain, any_case) {
        (0, 0) => return None,
        (0, _) => (any_case, format!("{prompts} and {case}"), String::new()),
        (_, 0) => (plain, prompts.into(), String::new()),
        _ => (plain, prompts.into(), format!(", and {any_case} more with {case} too")),
    };
    let title = report.title();
    Some(format!(
        "{title}: prompts or labels make right answers fail; {count} of {all} would pass with {keys}{more}"
    ))
}
