//! The top of a package's page: whether it is verified, and what each filed solution did.

use maud::{Markup, PreEscaped, html};

use super::submission;
use crate::error::Result;
use crate::report::standings::Standings;
use crate::report::subtask_table::SubtaskTable;
use crate::report::{Results, explanation, figures, text};

/// Only `verify` files submissions, finds errors, or reports with no submission at all.
pub fn is_of_package(report: &Results, standings: &Standings) -> bool {
    standings.is_filed || !report.heading.errors.is_empty() || report.len() == 0
}

/// For a page of several packages, which must not look passed because its first one is.
pub fn total(reports: &[Results]) -> Result<Markup> {
    let mut verdicts = Vec::new();
    for report in reports {
        let standings = Standings::of(report)?;
        if reports.len() == 1 || !is_of_package(report, &standings) {
            return Ok(html! {});
        }
        verdicts.push((text::name(&report.heading.problem), is_verified(report, &standings)));
    }
    let passed = verdicts.iter().filter(|(_, is_verified)| *is_verified).count();
    Ok(html! {
        section .verification {
            h1 .(tone(passed == reports.len())) { (passed) " of " (reports.len()) " packages are verified" }
            ul .groups { @for (place, (name, is_verified)) in verdicts.iter().enumerate() {
                li { a href={ "#problem-" (place) } { (name) } @if !is_verified { " " b { "FAILED" } } }
            } }
        }
    })
}

fn is_verified(report: &Results, standings: &Standings) -> bool {
    report.heading.errors.is_empty() && standings.not_as_filed == 0
}

fn tone(is_verified: bool) -> &'static str {
    if is_verified { "verified" } else { "unverified" }
}

pub fn introduction(report: &Results, standings: &Standings) -> Result<Markup> {
    let (heading, is_verified) = (&report.heading, is_verified(report, standings));
    let mut table = SubtaskTable::default();
    for submission in report.iter() {
        table.learn(&*submission?);
    }
    let has_scores = !table.titles().is_empty();
    let table = Some(table).filter(SubtaskTable::is_telling).unwrap_or_default();
    let (mut rows, mut breaches) = (Vec::new(), Vec::new());
    for submission in report.iter() {
        let submission = submission?;
        let name = text::name(&submission.name);
        if !submission.is_as_wanted() {
            breaches.push(format!("{name} {}", explanation::headline(&submission)));
        }
        rows.push(html! { tr {
            th scope="row" { (name) }
            td { @if submission.is_as_wanted() { "yes" } @else { b .breach { "NO" } } }
            td { (submission::outcome(&submission)) }
            @for earned in table.row(&submission) {
                td .figure { span .badge .(earned.verdict.map_or("none", |it| it.code())) { (earned.text) } }
            }
            @if has_scores { td .figure { b { (figures::score(submission.score)) } } }
            td .figure { (submission.slowest_case().map_or("-".into(), |it| figures::time(it.cpu_ms))) }
            td .figure { (submission.hungriest_case().map_or("-".into(), |it| figures::memory(it.memory_kib))) }
        } });
    }
    let counts = figures::findings(report.len() - standings.not_as_filed, report.len(), heading);
    Ok(html! {
        style { (PreEscaped(include_str!("verification.css"))) }
        div .verification {
            h1 .(tone(is_verified)) {
                (text::name(&heading.problem)) @if is_verified { " is verified" } @else { " is not verified" }
                @if let Some(part) = &heading.shard { " in shard " (part.shard.to_string()) }
            }
            p { b { (counts) } }
            @if !heading.unchecked {
                p .faint { (figures::heading(&heading.problem, standings.case_names.len(), heading.limits)) (super::isolation(heading)) }
            }
            @for error in heading.errors.iter().chain(&breaches) { p .hint .error { (text::visible(error)) } }
            @for warning in &heading.warnings { p .hint { (text::visible(warning)) } }
            @if !rows.is_empty() {
                h2 { @if table.is_telling() { "Solutions and subtasks" } @else { "Solutions" } }
                div .wide { table .cases {
                    thead { tr {
                        @for title in ["solution", "as filed", "verdict"] { th scope="col" { (title) } }
                        @for [name, points] in table.titles() { th .figure scope="col" { b { (name) } br; (points) } }
                        @if has_scores { th .figure scope="col" { "score" } }
                        @for title in ["slowest", "memory"] { th .figure scope="col" { (title) } }
                    } }
                    tbody { @for row in rows { (row) } }
                } }
                h2 { "Solutions and cases" }
                p .faint { "Choose a title to sort, a row or a cell for its details, and a verdict for its first failure." }
            }
        }
    })
}
