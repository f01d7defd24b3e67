//! A report's numbers as people read them. A saved report may hold any number at all.

use std::collections::BTreeMap;
use std::time::Duration;

use super::text;
use crate::model::{KIB, Report, ReportedLimits, Verdict, show_duration, show_size};

pub fn duration(ms: f64) -> Duration {
    Duration::try_from_secs_f64(ms / 1e3).unwrap_or_default()
}

pub fn time(ms: f64) -> String {
    show_duration(duration(ms))
}

pub fn memory(kib: u64) -> String {
    show_size(kib.saturating_mul(KIB))
}

/// Without the last digits that adding up fractions leaves.
pub fn score(score: f64) -> String {
    let digits = format!("{:.4}", score + 0.0);
    digits.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// `40 of 100`, or `40` where there is no maximum.
pub fn score_of(points: f64, most: Option<f64>) -> String {
    most.map_or_else(|| score(points), |most| format!("{} of {}", score(points), score(most)))
}

/// To the two decimals that a course system shows.
pub fn points(points: f64) -> String {
    score((points * 100.0).round() / 100.0)
}

/// `13.33 of 40`.
pub fn points_of(earned: f64, most: Option<f64>) -> String {
    most.map_or_else(|| points(earned), |most| format!("{} of {}", points(earned), points(most)))
}

/// Rounded down, so that only all of it is 100.
pub fn percent(part: usize, whole: usize) -> usize {
    (part * 100).checked_div(whole).unwrap_or(0)
}

/// `asteroids: 62 cases, 1 s of CPU and 128 MiB each`.
pub fn heading(problem: &str, cases: usize, limits: ReportedLimits) -> String {
    if limits == ReportedLimits::default() {
        return format!("{}: not checked", text::name(problem));
    }
    let (time, memory) = (time(limits.time_ms as f64), memory(limits.memory_kib));
    let cases = text::count(cases, "case");
    format!("{}: {cases}, {time} of CPU and {memory} each", text::name(problem))
}

/// `3 of 4 submissions as filed, 1 error`.
pub fn findings(as_filed: usize, submissions: usize, heading: &Report) -> String {
    let mut counts = format!("{as_filed} of {} as filed", text::count(submissions, "submission"));
    for (found, noun) in [(&heading.errors, "error"), (&heading.warnings, "warning")] {
        if !found.is_empty() {
            counts += &format!(", {}", text::count(found.len(), noun));
        }
    }
    counts
}

/// `3 AC, 2 WA`.
pub fn tally(verdicts: impl IntoIterator<Item = Verdict>) -> String {
    let mut counts = BTreeMap::<Verdict, usize>::new();
    for verdict in verdicts {
        *counts.entry(verdict).or_default() += 1;
    }
    let counts = counts.iter().map(|(verdict, count)| format!("{count} {verdict}"));
    counts.collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_lose_their_rounding_noise_and_nothing_else() {
        let scores = [100.0, 0.0, -0.0, 0.1 + 0.2, 100.0 / 3.0];
        assert_eq!(scores.map(score), ["100", "0", "0", "0.3", "33.3333"]);
    }
}
