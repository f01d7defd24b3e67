//! A class at a glance: who ranks where, and which cases failed most.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Results, diagnosis, explanation, figures, text};
use crate::error::Result;
use crate::model::{SubmissionResult, Verdict};

const WIDEST_NOTE: usize = 200;

/// One submission without its cases. The text is safe to print.
pub struct Standing {
    /// Its place in the report.
    pub index: usize,
    /// From 1, shared by equals. `None` for a submission that was not judged.
    pub rank: Option<usize>,
    pub name: String,
    pub verdict: Verdict,
    /// What stands in for the verdict of work that was not judged.
    status: Option<&'static str>,
    /// `None` for work that could not be graded.
    pub score: Option<f64>,
    pub passed: usize,
    /// `None` when no case ran.
    pub slowest_ms: Option<f64>,
    pub peak_kib: Option<u64>,
    pub note: String,
}

impl Standing {
    pub fn of(index: usize, submission: &SubmissionResult) -> Self {
        let cause = submission.diagnosis.as_deref().and_then(diagnosis::in_one_line);
        let note = match (submission.as_filed, cause.or_else(|| explanation::hint(submission))) {
            (Some(true), _) => "as filed".into(),
            (Some(false), _) => format!("not as filed: {}", explanation::headline(submission)),
            (None, Some(hint)) if submission.left_out.is_empty() => hint,
            (None, _) => explanation::headline(submission),
        };
        Self {
            index,
            rank: submission.was_judged().then_some(0),
            name: text::name(&submission.name).into(),
            verdict: submission.verdict,
            status: submission.status(),
            score: submission.earned(),
            passed: submission.cases_passed(),
            slowest_ms: submission.slowest_case().map(|case| case.cpu_ms),
            peak_kib: submission.hungriest_case().map(|case| case.memory_kib),
            note: text::clip(&note, WIDEST_NOTE).into(),
        }
    }

    pub const TITLES: [&str; 8] =
        ["rank", "name", "verdict", "score", "passed", "slowest", "memory", "note"];

    /// What goes under [`Self::TITLES`], for a problem with this many cases.
    pub fn cells(&self, cases: usize) -> [String; 8] {
        [
            self.rank.map_or("-".into(), |rank| rank.to_string()),
            self.name.clone(),
            self.status.unwrap_or(self.verdict.code()).into(),
            self.score.map_or("-".into(), figures::score),
            format!("{} ({}%)", self.passed, figures::percent(self.passed, cases)),
            self.slowest_ms.map_or("-".into(), figures::time),
            self.peak_kib.map_or("-".into(), figures::memory),
            self.note.clone(),
        ]
    }
}

pub struct Standings {
    pub case_names: Vec<String>,
    /// Best first: by score, then by cases passed. Time does not rank, since it is noisy.
    pub rows: Vec<Standing>,
    /// Each case that anyone failed, safe to print, with how many did. The most failed is first.
    pub most_failed: Vec<(String, usize)>,
    /// The submissions are a package's own.
    pub is_filed: bool,
    pub not_as_filed: usize,
}

impl Standings {
    pub fn of(results: &Results) -> Result<Self> {
        let case_names = results.case_names();
        let mut failures = HashMap::<_, usize>::new();
        let (mut rows, mut is_filed, mut not_as_filed) = (Vec::new(), false, 0);
        for (index, submission) in results.iter().enumerate() {
            let submission = submission?;
            for case in submission.cases.iter().filter(|case| !case.verdict.is_accepted()) {
                *failures.entry(case.name.clone()).or_default() += 1;
            }
            is_filed |= submission.as_filed.is_some();
            not_as_filed += usize::from(submission.as_filed == Some(false));
            rows.push(Standing::of(index, &submission));
        }
        rank(&mut rows, results.heading.lower_is_better);

        let failed = |name: &String| Some((text::name(name).into_owned(), *failures.get(name)?));
        let mut most_failed: Vec<_> = case_names.iter().filter_map(failed).collect();
        most_failed.sort_by_key(|&(_, count)| Reverse(count));
        Ok(Self { case_names, rows, most_failed, is_filed, not_as_filed })
    }

    /// `5 submissions: 3 AC, 1 WA, 1 not graded`.
    pub fn summary(&self) -> String {
        let graded = self.rows.iter().filter(|row| row.status.is_none());
        let mut parts = vec![figures::tally(graded.map(|row| row.verdict))];
        for status in ["not graded", "missing"] {
            let count = self.rows.iter().filter(|row| row.status == Some(status)).count();
            parts.extend((count > 0).then(|| format!("{count} {status}")));
        }
        parts.extend(
            (self.not_as_filed > 0).then(|| format!("of which {} not as filed", self.not_as_filed)),
        );
        parts.retain(|part| !part.is_empty());
        let total = text::count(self.rows.len(), "submission");
        if parts.is_empty() { total } else { format!("{total}: {}", parts.join(", ")) }
    }
}

fn rank(rows: &mut [Standing], lower_is_better: bool) {
    let merit = |row: &Standing| {
        let score = row.score.unwrap_or(0.0);
        // Where the lowest score wins, the nought of a failed submission must not.
        // Among the failed, whoever passed fewer cases has had less added.
        let (counts, score) = if lower_is_better {
            ((row.verdict.is_accepted(), row.passed), -score)
        } else {
            ((true, 0), score)
        };
        (row.rank.is_some(), counts, (score * 1e6).round() as i128, row.passed)
    };
    rows.sort_by_key(|row| Reverse(merit(row)));
    let mut leader = None;
    for (place, row) in rows.iter_mut().enumerate() {
        leader = leader.filter(|&(best, _)| best == merit(row)).or(Some((merit(row), place + 1)));
        row.rank = row.rank.and(leader).map(|(_, rank)| rank);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn where_the_lowest_score_wins_failing_early_does_not() {
        let (right, wrong) = (Verdict::Accepted, Verdict::WrongAnswer);
        let entries = [(wrong, 0.0, 0), (wrong, 20.0, 2), (right, 40.0, 3), (right, 30.0, 3)];
        let mut rows = entries.map(|(verdict, score, passed)| Standing {
            passed,
            ..Standing::of(0, &SubmissionResult { verdict, score, ..Default::default() })
        });
        rank(&mut rows, true);
        assert_eq!(rows.map(|row| row.score), [30.0, 40.0, 20.0, 0.0].map(Some));
    }
}
