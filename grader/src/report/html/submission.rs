//! One submission in detail, for the class page and for the student's own.

use std::collections::HashMap;

use maud::{Markup, html};
use verdikt_generator::Format;

use super::picture::{self, Picture};
use crate::model::show_size;
use crate::model::{CaseResult, Evidence, Report, ReportedLimits, SubmissionResult, Verdict};
use crate::report::diff::{self, Side};
use crate::report::{explanation, figures, text};

const MOST_FAILURES_EXPLAINED: usize = 20;

/// A whole class fails on the same few inputs, so a page holds each picture once.
#[derive(Default)]
pub struct Gallery {
    pictures: HashMap<(String, String), Option<(usize, Picture)>>,
    /// By the name of the problem.
    formats: HashMap<String, Option<Format>>,
}

impl Gallery {
    /// Lets it draw the inputs of the report's problem by their format.
    pub fn learn(&mut self, report: &Report) {
        let parse = || Format::parse(report.input_format.as_ref()?).ok();
        self.formats.entry(report.problem.clone()).or_insert_with(parse);
    }

    fn show(&mut self, problem: &str, input: &str) -> Markup {
        let next = self.pictures.len();
        let draw = || {
            let picture = match self.formats.get(problem) {
                Some(Some(format)) => super::drawings::draw(format, input),
                _ => picture::draw(problem, input),
            };
            picture.map(|picture| (next, picture))
        };
        let drawn = self.pictures.entry((problem.into(), input.into())).or_insert_with(draw);
        html! {
            @if let Some((id, picture)) = drawn {
                figure {
                    svg role="img" aria-label=(picture.caption) width=(picture.width)
                        viewBox={ "0 0 " (picture.width) " " (picture.height) } {
                        use href={ "#picture-" (id) } {}
                    }
                    figcaption { (picture.caption) }
                }
            }
        }
    }

    pub fn definitions(&self) -> Markup {
        let mut pictures: Vec<_> = self.pictures.values().flatten().collect();
        pictures.sort_by_key(|(id, _)| id);
        html! {
            svg .definitions aria-hidden="true" { defs {
                @for (id, picture) in pictures { g id={ "picture-" (id) } { (picture.shapes) } }
            } }
        }
    }
}

pub fn badge(verdict: Verdict) -> Markup {
    html! { abbr .badge .(verdict.code()) title=(verdict.meaning()) { (verdict.code()) } }
}

/// Like [`badge`], but work that was not judged has no verdict to show.
pub fn outcome(submission: &SubmissionResult) -> Markup {
    html! {
        @if let Some(status) = submission.status() { span .badge .CE { (status) } }
        @else { (badge(submission.verdict)) }
    }
}

/// The verdict, the score, the hint and the compiler's message.
pub fn overview(submission: &SubmissionResult, planned: usize, report: &Report) -> Markup {
    let passed = submission.cases_passed();
    html! {
        p {
            (submission.status().unwrap_or(submission.verdict.meaning()))
            @match (submission.earned(), &report.assignment) {
                (Some(points), Some(assigned)) => {
                    // The subtasks add up to the score, and not to the points.
                    @if !submission.groups.is_empty() {
                        " · score " (figures::score_of(submission.score, report.max_score))
                    }
                    " · " (figures::points_of(points, Some(assigned.points))) " points"
                }
                (Some(score), None) => { " · score " (figures::score_of(score, report.max_score)) }
                (None, _) => { " · no score" }
            }
            @if !submission.ungraded {
                " · passed " (passed) " of " (text::count(planned, "case"))
                " (" (figures::percent(passed, planned)) "%)"
            }
            @if let Some(language) = &submission.language { " · " (text::inline(language)) }
            @if let Some(twin) = &submission.same_as { " · identical to " (text::name(twin)) }
            @if let Some(host) = &submission.host { " · judged on " (text::inline(host)) }
        }
        @if let Some(note) = explanation::left_out(submission) { p .hint { (note) } }
        @for guess in &submission.guesses { p .faint { (text::inline(&guess.detail)) } }
        (super::diagnosis::panel(submission))
        @if let Some(hint) = explanation::hint(submission) { p .hint { (hint) } }
        @if submission.was_judged() { (boxed("", &submission.detail)) }
        @else if !submission.detail.is_empty() { p .hint { (text::visible(&submission.detail)) } }
    }
}

pub fn subtask_scores(submission: &SubmissionResult) -> Markup {
    html! {
        @if !submission.groups.is_empty() {
            ul .groups { @for group in &submission.groups { li {
                (badge(group.verdict)) " " (text::name(&group.name)) ": "
                (figures::score_of(group.score, group.max_score))
            } } }
        }
    }
}

/// The failures that there is something to show of. The first is unfolded.
pub fn failures(submission: &SubmissionResult, problem: &str, gallery: &mut Gallery) -> Markup {
    let failed = submission.cases.iter().filter(|case| !case.verdict.is_accepted());
    let explained =
        failed.enumerate().filter(|(index, case)| *index == 0 || case.evidence.is_some());
    html! {
        @for (index, case) in explained.take(MOST_FAILURES_EXPLAINED) {
            @let inside = particulars(case, problem, gallery);
            @let cause = html! {
                (badge(case.verdict)) " " b { (text::name(&case.name)) } " " (explanation::cause(case))
            };
            @if inside.0.is_empty() { p { (cause) } } @else {
                details .failure open[index == 0] data-case=(text::name(&case.name)) {
                    summary { (cause) }
                    (inside)
                }
            }
        }
    }
}

/// The checker's message for the student, and the evidence. Empty if there is neither.
pub fn particulars(case: &CaseResult, problem: &str, gallery: &mut Gallery) -> Markup {
    let inside = html! {
        (boxed("message from the checker", &case.team_message))
        @if let Some(shown) = &case.evidence { (evidence(shown, problem, gallery)) }
    };
    html! { @if !inside.0.is_empty() { div .evidence { (inside) } } }
}

fn evidence(evidence: &Evidence, problem: &str, gallery: &mut Gallery) -> Markup {
    let diff = diff::lines(evidence, 100);
    let digits = diff::digits(&diff);
    html! {
        @if !diff.is_empty() {
            div {
                h4 { span .expected { "− expected" } " " span .output { "+ output" } }
                pre .diff { @for line in &diff {
                    span .expected[line.side == Side::Expected] .output[line.side == Side::Output] {
                        (line.marked(digits))
                    }
                } }
            }
        }
        @if let Some(input) = &evidence.input {
            (boxed("input", input))
            (gallery.show(problem, input))
        }
        @if let Some(start) = &evidence.input_start {
            (boxed(&format!("the start of the input, of {}", show_size(evidence.input_bytes.unwrap_or(0))), start))
        }
        (boxed("standard error", &evidence.stderr))
    }
}

/// Nothing at all for text that is blank.
fn boxed(title: &str, content: &str) -> Markup {
    html! {
        @if !content.trim().is_empty() {
            div { @if !title.is_empty() { h4 { (title) } } pre { (text::visible(content)) } }
        }
    }
}

/// Every case, with bars that are full at the limits.
pub fn case_table(cases: &[CaseResult], limits: ReportedLimits) -> Markup {
    let meter = |used: f64, limit: u64| {
        html! { meter value=(used) max=(limit) high=(limit as f64 * 0.8) optimum="0" {} }
    };
    html! {
        @if !cases.is_empty() {
            div .wide { table .cases {
                thead { tr {
                    th { "case" } th { "verdict" }
                    th { "time, of " (figures::time(limits.time_ms as f64)) }
                    th { "memory, of " (figures::memory(limits.memory_kib)) } th {}
                } }
                tbody { @for case in cases { tr {
                    td { (text::name(&case.name)) }
                    td { (badge(case.verdict)) }
                    td { (meter(case.cpu_ms, limits.time_ms)) " " (figures::time(case.cpu_ms)) }
                    td {
                        (meter(case.memory_kib as f64, limits.memory_kib)) " "
                        (figures::memory(case.memory_kib))
                    }
                    td { (text::inline(&case.detail)) }
                } } }
            } }
        }
    }
}
