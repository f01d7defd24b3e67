//! Submissions by cases. The cells carry the figures that the page's script sorts and plots.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use maud::{Markup, html};

use super::submission::{self, Gallery};
use crate::model::{CaseResult, Report, SubmissionResult, Verdict};
use crate::report::standings::Standing;
use crate::report::{labels, text};

/// In characters. The style sheet leaves room for as many.
pub const WIDEST_NAME: usize = 28;
const WIDEST_TITLE: usize = 26;
/// A row's strip has this many parts at most, so that one failure among many cases can be seen.
const STRIP_PARTS: usize = 30;

pub fn titles(case_names: &[String]) -> Markup {
    let names: Vec<_> = case_names.iter().map(|name| text::name(name).into_owned()).collect();
    html! {
        thead { tr {
            @for title in &Standing::TITLES[..7] { th .(title) scope="col" { button { (title) } } }
            @for (name, label) in names.iter().zip(labels::shortened(&names, WIDEST_TITLE)) {
                th .case scope="col" { button title=(name) { (label) } }
            }
            th .failed scope="col" { button { "failed" } }
        } }
    }
}

pub fn row(
    standing: &Standing,
    label: &str,
    submission: &SubmissionResult,
    report: &Report,
    case_names: &[String],
    gallery: &mut Gallery,
) -> Markup {
    gallery.learn(report);
    let ran: HashMap<_, _> = submission.cases.iter().map(|case| (&case.name, case)).collect();
    let limits = submission.limits.unwrap_or(report.limits);
    let [rank, name, _, score, passed, slowest, memory, note] = standing.cells(case_names.len());
    html! {
        tr data-row=(standing.index) data-time-limit=(limits.time_ms) data-memory-limit=(limits.memory_kib) {
            td .rank data-key=[standing.rank] { (rank) }
            th .name scope="row" title=(note) {
                button title=(name) { (label) }
                template {
                    h2 { (submission::outcome(submission)) " " (name) }
                    (submission::overview(submission, case_names.len(), report))
                    (submission::subtask_scores(submission))
                    (super::code::listing(submission))
                    (submission::failures(submission, &report.problem, gallery))
                }
            }
            td .verdict { (submission::outcome(submission)) (strip(case_names, &ran)) }
            td .score data-key=[standing.score] { (score) }
            td .passed data-key=(standing.passed) { (passed) }
            td .slowest data-key=[standing.slowest_ms] { (slowest) }
            td .memory data-key=[standing.peak_kib] { (memory) }
            @if submission.cases.is_empty() {
                td .note { (note) }
            } @else {
                @for name in case_names {
                    @if let Some(case) = ran.get(name) {
                        @let failed = !case.verdict.is_accepted();
                        @let detail =
                            failed.then(|| text::clip(&text::inline(&case.detail), 120).into_owned());
                        td .(case.verdict.code()) data-ms=(case.cpu_ms)
                            data-kib=(case.memory_kib) title=[detail] {
                            @if failed { (case.verdict.code()[..1]) }
                        }
                    } @else { td {} }
                }
                @let failures = submission.cases.len() - standing.passed;
                @let tone = submission.deciding_failure().map(|case| case.verdict.code());
                td .failed .(tone.unwrap_or("none")) data-key=(failures) { @if failures > 0 { (failures) } }
            }
        }
    }
}

/// The whole row in small. It stays in view, since the row's failures may be far to the right.
fn strip(case_names: &[String], ran: &HashMap<&String, &CaseResult>) -> Markup {
    let parts = case_names.len().min(STRIP_PARTS);
    let mut places: BTreeMap<Verdict, BTreeSet<usize>> = BTreeMap::new();
    for (place, name) in case_names.iter().enumerate() {
        if let Some(case) = ran.get(name) {
            places.entry(case.verdict).or_default().insert(place * parts / case_names.len());
        }
    }
    html! {
        @if !places.is_empty() {
            svg .strip viewBox={ "0 0 " (parts) " 1" } preserveAspectRatio="none" aria-hidden="true" {
                // Accepted cases are drawn first, so that a failure covers them.
                @for (verdict, places) in &places { path .mark .(verdict.code()) d=(outline(places)) {} }
            }
        }
    }
}

/// A rectangle for each run of neighbouring `places`.
fn outline(places: &BTreeSet<usize>) -> String {
    let places: Vec<_> = places.iter().collect();
    let runs = places.chunk_by(|&left, &right| left + 1 == *right);
    runs.map(|run| format!("M{} 0h{}v1H{}z", run[0], run.len(), run[0])).collect()
}
