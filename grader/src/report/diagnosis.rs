//! A diagnosis in a few lines, and what a student may see of it.

use super::explanation::{excerpt, labelled};
use super::style::{self, paint};
use super::text;
use crate::model::{Diagnosis, FaultKind, Report, SubmissionResult};

const TRANSCRIPT_LINES: usize = 12;

/// `sums.cpp:9`
pub fn place(diagnosis: &Diagnosis) -> Option<String> {
    Some(format!("{}:{}", text::name(diagnosis.file.as_ref()?), diagnosis.line?))
}

/// The rows that are shown, each a label with its lines. `is_whole` leaves nothing out.
pub fn rows(
    diagnosis: &Diagnosis,
    columns: usize,
    is_whole: bool,
) -> Vec<(&'static str, Vec<String>)> {
    let mut why = Vec::new();
    if diagnosis.kind.is_a_cause() {
        why.push(text::inline(&diagnosis.cause).into_owned());
    }
    if let Some(place) = place(diagnosis) {
        let code = text::lines(&diagnosis.code).next().unwrap_or_default();
        let code = text::clip(&code, columns.saturating_sub(text::width(&place) + 3).max(30));
        why.push(format!("{}   {code}", paint(style::STRONG, place)).trim_end().into());
    }
    let talk_lines = if is_whole { usize::MAX - 1 } else { TRANSCRIPT_LINES };
    vec![
        ("why", why),
        ("or", diagnosis.alternatives.iter().filter_map(in_one_line).collect()),
        ("also", unrelated(diagnosis).collect()),
        ("try", text::lines(&diagnosis.remedy).collect()),
        ("talk", excerpt(&diagnosis.transcript, talk_lines, columns)),
        ("report", text::lines(if is_whole { diagnosis.report.trim_end() } else { "" }).collect()),
    ]
}

/// To go under the line that names the failure. A submission that passed has no such line, so it
/// gets one here.
pub fn lines(submission: &SubmissionResult, columns: usize, is_whole: bool) -> Vec<String> {
    let Some(diagnosis) = &submission.diagnosis else { return Vec::new() };
    let rows = labelled_rows(diagnosis, columns, is_whole);
    passed_by_luck(submission).into_iter().chain(rows).collect()
}

pub fn labelled_rows(diagnosis: &Diagnosis, columns: usize, is_whole: bool) -> Vec<String> {
    let rows = rows(diagnosis, columns.saturating_sub(9), is_whole);
    rows.into_iter().flat_map(|(label, row)| labelled(label, row)).collect()
}

/// `sums.cpp:9: signed overflow: …`, for a table's cell.
pub fn in_one_line(diagnosis: &Diagnosis) -> Option<String> {
    let place = place(diagnosis).map(|place| place + ": ").unwrap_or_default();
    diagnosis.kind.is_a_cause().then(|| place + &text::inline(&diagnosis.cause))
}

pub fn unrelated(diagnosis: &Diagnosis) -> impl Iterator<Item = String> {
    diagnosis.also.iter().filter_map(in_one_line).map(|line| line + "; this may be unrelated")
}

pub fn passed_by_luck(submission: &SubmissionResult) -> Option<String> {
    let diagnosis =
        submission.diagnosis.as_ref().filter(|_| submission.first_failure().is_none())?;
    Some(format!("passed the case {} in spite of undefined behaviour", text::name(&diagnosis.case)))
}

/// A program can copy its input into any message, and a tool quotes values. So of a secret case
/// only verdikt's own words and the place are left. A tool's report names the grader's folders.
pub fn public(report: &Report, diagnosis: &Diagnosis) -> Option<Diagnosis> {
    let is_open = report.shows_in_full(&diagnosis.case);
    (is_open || diagnosis.kind != FaultKind::Dialogue).then(|| for_student(diagnosis, is_open))
}

/// A student gets the line and the kind of an edit, and never the edit.
fn for_student(diagnosis: &Diagnosis, is_open: bool) -> Diagnosis {
    let each = |all: &[Diagnosis]| all.iter().map(|one| for_student(one, is_open)).collect();
    let (alternatives, also) = (each(&diagnosis.alternatives), each(&diagnosis.also));
    if is_open && !diagnosis.kind.is_shown_by_edit() {
        let report = String::new();
        return Diagnosis { report, edit: None, alternatives, also, ..diagnosis.clone() };
    }
    Diagnosis {
        case: if is_open { diagnosis.case.clone() } else { "a secret case".into() },
        file: diagnosis.file.clone(),
        line: diagnosis.line,
        code: if is_open { diagnosis.code.clone() } else { String::new() },
        remedy: diagnosis.remedy.clone(),
        alternatives,
        also,
        ..Diagnosis::of_kind(diagnosis.kind)
    }
}
