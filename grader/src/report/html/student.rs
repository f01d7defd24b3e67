//! One student's page, covering every problem. It has no script and nothing secret.

use maud::{Markup, html};

use super::submission::{self, Gallery, badge};
use crate::model::{CaseResult, Credit, Report, SubmissionResult, Verdict, is_sample, some_of};
use crate::report::{figures, public, text};

/// A longer list of bare verdicts would push the next problem far down the page.
const MOST_UNFOLDED: usize = 20;

/// A student's result on one problem.
pub struct Section<'a> {
    report: &'a Report,
    /// How many cases the problem has.
    planned: usize,
    /// Only the public view.
    result: SubmissionResult,
    /// The subtasks of each case.
    subtasks: Vec<Vec<&'a str>>,
}

impl<'a> Section<'a> {
    pub fn new(report: &'a Report, planned: usize, result: &SubmissionResult) -> Self {
        let subtask = |case: &CaseResult| {
            let note = report.case_notes.get(&case.name).into_iter();
            note.flat_map(|it| it.subtask.iter().chain(&it.also_in)).map(String::as_str).collect()
        };
        let subtasks = result.cases.iter().map(subtask).collect();
        Self { report, planned, result: public::view(report, result), subtasks }
    }

    fn hides_a_case(&self) -> bool {
        self.result.cases.iter().any(|case| !self.report.shows_in_full(&case.name))
    }
}

pub fn page(student: &str, parts: &[Section]) -> String {
    let mut gallery = Gallery::default();
    let assignment = parts.first().and_then(|part| part.report.assignment.as_ref());
    let unmatched = parts.iter().find_map(|part| part.result.student.as_ref());
    let unmatched =
        unmatched.map(|student| &student.unmatched_files).filter(|files| !files.is_empty());
    let page = html! {
        (super::head(student))
        main {
            h1 {
                @if let Some(assigned) = assignment { (text::name(&assigned.name)) ": " }
                (text::name(student))
            }
            @if assignment.is_some() { (totals(parts)) }
            @if let Some(files) = unmatched {
                p .hint { "Not judged, since no problem takes them: " (text::name(&some_of(files))) }
            }
            @for (place, part) in parts.iter().enumerate() {
                section .problem id={ "problem-" (place) } { (problem(part, &mut gallery)) }
            }
            @if parts.iter().any(Section::hides_a_case) {
                p .faint { "Where a case is marked as secret, its input and its answer are not shown." }
            }
        }
        (gallery.definitions())
    };
    page.into_string() + "\n"
}

fn totals(parts: &[Section]) -> Markup {
    let total: Option<f64> = parts.iter().map(|part| part.result.earned()).sum();
    let most = parts.iter().map(|part| part.report.points()).sum();
    let points = |earned: Option<f64>, most| {
        earned.map_or("not yet known".into(), |earned| figures::points_of(earned, most))
    };
    html! {
        table .cases .summary {
            tbody { @for (place, part) in parts.iter().enumerate() {
                tr {
                    td { a href={ "#problem-" (place) } { (text::name(part.report.title())) } }
                    td { (submission::outcome(&part.result)) }
                    td .figure { (points(part.result.earned(), part.report.points())) }
                }
            } }
            tfoot { tr { td { b { "total" } } td {} td .figure { b { (points(total, most)) } } } }
        }
    }
}

fn problem(part: &Section, gallery: &mut Gallery) -> Markup {
    gallery.learn(part.report);
    let Section { report, planned, result, .. } = part;
    let limits = result.limits.unwrap_or(report.limits);
    html! {
        h2 { (submission::outcome(result)) " " (text::name(report.title())) }
        (submission::overview(result, *planned, report))
        @if !result.cases.is_empty() {
            p .faint {
                "Each case may take " (figures::time(limits.time_ms as f64)) " of CPU and "
                (figures::memory(limits.memory_kib)) "."
                @if report.credit == Credit::Cases { " Each secret case earns an equal share." }
            }
        }
        @for (title, cases) in by_subtask(part) { (subtask(part, title, &cases, gallery)) }
    }
}

/// Cases that are in no subtask are grouped as samples and as the rest.
fn by_subtask<'a>(part: &'a Section) -> Vec<(&'a str, Vec<&'a CaseResult>)> {
    let mut groups: Vec<(&str, Vec<_>)> = Vec::new();
    for (case, subtasks) in part.result.cases.iter().zip(&part.subtasks) {
        let usual = [if is_sample(&case.name) { "samples" } else { "secret cases" }];
        for &title in if subtasks.is_empty() { &usual[..] } else { subtasks } {
            match groups.iter_mut().rfind(|(other, _)| *other == title) {
                Some((_, cases)) => cases.push(case),
                None => groups.push((title, vec![case])),
            }
        }
    }
    groups.sort_by_key(|(title, _)| part.result.groups.iter().position(|it| it.name == *title));
    groups
}

/// Folded if there is nothing to read in it.
fn subtask(part: &Section, title: &str, cases: &[&CaseResult], gallery: &mut Gallery) -> Markup {
    let scored =
        part.result.groups.iter().find(|group| group.name == title && group.max_score != Some(0.0));
    let failure = cases.iter().map(|case| case.verdict).find(|verdict| !verdict.is_accepted());
    let passed = cases.iter().filter(|case| case.verdict.is_accepted()).count();
    let has_text = |case: &&CaseResult| {
        !case.team_message.is_empty() || !case.detail.is_empty() || case.evidence.is_some()
    };
    let is_open = cases.iter().any(has_text) || failure.is_some() && cases.len() <= MOST_UNFOLDED;
    html! {
        details .subtask open[is_open] {
            summary {
                (badge(failure.unwrap_or(Verdict::Accepted))) " " b { (text::name(title)) }
                " · passed " (passed) " of " (cases.len())
                @if let Some(group) = scored { " · score " (figures::score_of(group.score, group.max_score)) }
            }
            @let first = cases.iter().position(|case| case.evidence.is_some());
            @for (place, case) in cases.iter().enumerate() {
                (case_row(case, Some(place) == first, &part.report.problem, gallery))
            }
        }
    }
}

/// One fault often fails many cases, so the evidence of all but the first is folded.
fn case_row(case: &CaseResult, is_first: bool, problem: &str, gallery: &mut Gallery) -> Markup {
    let particulars = submission::particulars(case, problem, gallery);
    html! {
        div .case {
            div .line {
                (badge(case.verdict)) span .title { (text::name(&case.name)) }
                span .faint { (figures::time(case.cpu_ms)) ", " (figures::memory(case.memory_kib)) }
            }
            @if !case.detail.is_empty() { p { (text::inline(&case.detail)) } }
            @if is_first || case.evidence.is_none() { (particulars) }
            @else { details { summary .faint { "its input and output" } (particulars) } }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::CaseNote;
    use crate::report::examples::{results, wrong_submission};

    #[test]
    fn a_failure_is_shown_on_a_sample_or_with_full_feedback_and_only_there() {
        let shown = |case_name: &str, full_feedback| {
            let mut submission = wrong_submission();
            submission.cases[1].name = case_name.into();
            submission.same_as = Some("classmate".into());
            let mut report = results(Vec::new()).heading;
            report
                .case_notes
                .insert(case_name.into(), CaseNote { full_feedback, ..CaseNote::default() });
            let page = page("kim", &[Section::new(&report, 3, &submission)]);
            ["expected 2", "*.\n.*", "#picture", case_name, "classmate"]
                .map(|part| page.contains(part))
        };
        assert_eq!(shown("sample/2", None), [true, true, true, true, false]);
        assert_eq!(shown("secret/2", Some(true)), [true, true, true, true, false]);
        assert_eq!(shown("sample/2", Some(false)), [false, false, false, true, false]);
        assert_eq!(shown("secret/2", None), [false; 5]);
    }
}
