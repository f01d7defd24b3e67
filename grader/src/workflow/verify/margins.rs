//! How far the filed submissions are from the limits, and which time limit they call for.

use std::time::Duration;

use super::findings::Judged;
use crate::model::{CaseResult, KIB, Limits, SubmissionResult, Verdict, show_duration, show_size};
use crate::package::{Filed, Package};
use crate::problem::Problem;

fn cpu(case: &CaseResult) -> Duration {
    Duration::try_from_secs_f64(case.cpu_ms / 1e3).unwrap_or_default()
}

/// A warning for each limit at which another machine might give `result` another verdict.
pub fn thin(filed: &Filed, result: &SubmissionResult, limits: &Limits, margin: f64) -> Vec<String> {
    let limits = result.limits.unwrap_or(limits.into());
    let (time, memory) =
        (Duration::from_millis(limits.time_ms), limits.memory_kib * KIB + result.memory_overhead);
    let (is_accepted, limit) = (filed.expectation.is_accepted(), show_duration(time));
    let mut thin = Vec::new();
    if let Some(case) = result.slowest_case().filter(|case| is_accepted && cpu(case) > time / 2) {
        let (used, case) = (show_duration(cpu(case)), &case.name);
        thin.push(format!("takes {used} on {case}, over half of the time limit of {limit}"));
    }
    if let Some(case) =
        result.hungriest_case().filter(|it| is_accepted && it.memory_kib * KIB > memory / 2)
    {
        let [used, limit] = [case.memory_kib * KIB, memory].map(show_size);
        let case = &case.name;
        thin.push(format!("uses {used} on {case}, over half of its memory limit of {limit}"));
    }
    if let Some(slowest) = time_out(filed, result, time).filter(|&it| it < time.mul_f64(margin)) {
        let used = show_duration(slowest);
        thin.push(format!("takes at most {used}, under {margin}× the time limit of {limit}"));
    }
    thin.into_iter().map(|why| format!("thin margin: {} {why}", filed.name)).collect()
}

/// The slowest run of a submission that must time out. One that sleeps does so under any limit,
/// and one that was stopped for its output does not show how long it would take.
fn time_out(filed: &Filed, result: &SubmissionResult, limit: Duration) -> Option<Duration> {
    let is_untimed = |case: &CaseResult| {
        case.verdict == Verdict::OutputLimit
            || case.verdict == Verdict::TimeLimit && cpu(case) <= limit
    };
    let is_bound = filed.expectation.must_time_out() && !result.cases.iter().any(is_untimed);
    result.slowest_case().filter(|_| is_bound).map(cpu)
}

/// Submissions with an allowance ran under other limits, and say nothing about this one.
pub fn suggest_time_limit(package: &Package, problem: &Problem, judged: &Judged) -> Vec<String> {
    let (timing, limit) = (&package.timing, problem.limits.time);
    let plain = || judged.iter().filter(|(_, result)| result.limits.is_none());
    let fitting = plain().flat_map(|(filed, result)| {
        let cases =
            result.cases.iter().filter(|case| filed.expectation.must_fit_in_time(&case.name));
        cases.map(|case| (cpu(case), &filed.name, &case.name))
    });
    let Some((slowest, name, case)) = fitting.max() else { return Vec::new() };
    let was_stopped = |time: Duration| time >= limit.mul_f64(timing.margin);
    let at_least = |time| if was_stopped(time) { "at least " } else { "" };
    let suggested = timing.limit_for(slowest);
    let mut lines = vec![format!(
        "suggested time limit: {}{}, from {}× the {} of {name} on {case}",
        at_least(slowest),
        show_duration(suggested),
        timing.multiplier,
        show_duration(slowest)
    )];
    let slow =
        plain().filter_map(|(filed, result)| Some((time_out(filed, result, limit)?, &filed.name)));
    if let Some((fastest, name)) = slow.min() {
        let has_room = was_stopped(fastest) || fastest >= suggested.mul_f64(timing.margin);
        let advice = if has_room {
            ""
        } else {
            "; that leaves no room for the suggestion, so add harder tests"
        };
        let time = at_least(fastest).to_owned() + &show_duration(fastest);
        lines.push(format!("the fastest that must time out is {name}, which takes {time}{advice}"));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::package::testing::{folder, loaded};

    #[test]
    fn thin_margins_are_warned_of_and_wide_ones_are_not() {
        let files = [
            ("problem.yaml", "problem_format_version: 2025-09\nname: p"),
            ("data/secret/1.in", ""),
            ("data/secret/1.ans", ""),
            ("submissions/accepted/a.c", ""),
            ("submissions/time_limit_exceeded/b.c", ""),
        ];
        let package = loaded(&folder(&files)).unwrap();
        let [accepted, slow] = &package.submissions[..] else { panic!("two are filed") };
        for (filed, verdict, cpu_ms, memory_kib, expected) in [
            (accepted, Verdict::Accepted, 490.0, 60 << 10, None),
            (accepted, Verdict::Accepted, 510.0, 0, Some("over half of the time limit")),
            (accepted, Verdict::Accepted, 0.0, 70 << 10, Some("over half of its memory limit")),
            (slow, Verdict::TimeLimit, 1490.0, 0, Some("under 1.5× the time limit")),
            (slow, Verdict::TimeLimit, 1510.0, 0, None),
        ] {
            let cases = vec![CaseResult { verdict, cpu_ms, memory_kib, ..CaseResult::default() }];
            let result = SubmissionResult { cases, ..SubmissionResult::default() };
            let warnings = thin(filed, &result, &Limits::default(), 1.5).concat();
            assert!(
                expected.map_or(warnings.is_empty(), |words| warnings.contains(words)),
                "{warnings}"
            );
        }
    }
}
