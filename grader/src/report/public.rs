//! What a student may see of their own result.

use std::sync::LazyLock;

use crate::compile::Pattern;
use crate::model::{
    CaseResult, Evidence, Guess, Identity, Report, SubmissionResult, Verdict, is_sample,
};

/// A clause of a note that names one of verdikt's flags or commands.
static FOR_THE_TEACHER: LazyLock<Pattern> =
    LazyLock::new(|| Pattern::new(r"(?:^| )--[a-z]{3}|`verdikt "));

pub const JUDGES_FAULT: &str =
    "The judge could not grade this submission. That is not your fault: tell your teacher.";

/// Built field by field, so that whatever is added to a result is secret until it is listed here.
pub fn view(report: &Report, submission: &SubmissionResult) -> SubmissionResult {
    let detail = match submission.verdict {
        _ if submission.ungraded => without_commands(&submission.detail),
        Verdict::CompileError => submission.detail.clone(),
        Verdict::JudgeError => JUDGES_FAULT.into(),
        _ => String::new(),
    };
    let student = submission.student.as_ref().map(|student| Identity {
        unmatched_files: student.unmatched_files.clone(),
        ..Identity::named(&student.name)
    });
    let is_about_files = |guess: &&Guess| ["program", "copy"].contains(&guess.about.as_str());
    let cases = submission.cases.iter().enumerate();
    SubmissionResult {
        name: submission.name.clone(),
        student,
        points: submission.points,
        missing: submission.missing,
        verdict: submission.verdict,
        score: submission.score,
        unscored: submission.unscored,
        hint: submission.hint.clone(),
        diagnosis: submission
            .diagnosis
            .as_deref()
            .and_then(|found| super::diagnosis::public(report, found))
            .map(Box::new),
        detail,
        language: submission.language.clone(),
        limits: submission.limits,
        groups: submission.groups.clone(),
        ungraded: submission.ungraded,
        left_out: submission.left_out.iter().map(|note| without_commands(note)).collect(),
        guesses: submission.guesses.iter().filter(is_about_files).cloned().collect(),
        cases: cases.map(|(index, case)| case_view(report, index, case)).collect(),
        ..SubmissionResult::default()
    }
}

/// A student runs no verdikt command, so the remedies that name one are left out.
fn without_commands(note: &str) -> String {
    let is_kept = |&(place, clause): &(usize, &str)| {
        place == 0 || clause.starts_with("hint: ") || !FOR_THE_TEACHER.is_match(clause)
    };
    let kept = note.split("; ").enumerate().filter(is_kept);
    kept.map(|(_, clause)| clause).collect::<Vec<_>>().join("; ")
}

/// A program can copy its input into its output, its standard error, an exception's message or its
/// exit code, and a case's name often describes it. So a secret case shows only its figures, and
/// what the package has written for students.
fn case_view(report: &Report, index: usize, case: &CaseResult) -> CaseResult {
    let mut view = CaseResult {
        name: format!("case {} (secret)", index + 1),
        verdict: case.verdict,
        cpu_ms: case.cpu_ms,
        wall_ms: case.wall_ms,
        memory_kib: case.memory_kib,
        ..CaseResult::default()
    };
    let is_shown = report.shows_in_full(&case.name);
    if is_shown || is_sample(&case.name) {
        view.name = case.name.clone();
    }
    if case.verdict == Verdict::JudgeError {
        return view;
    }
    view.team_message = case.team_message.clone();
    if is_shown {
        let shown = case.evidence.as_deref().cloned();
        view.evidence = shown.map(|shown| Evidence { input_place: None, ..shown }.into());
    }
    // Beside a message for the student, the checker's other message is the judges' alone.
    let is_for_judges = case.verdict == Verdict::WrongAnswer && !case.team_message.is_empty();
    if is_shown && !is_for_judges {
        view.detail = without_commands(&case.detail);
    } else if !case.verdict.is_accepted() {
        let hint = report.case_notes.get(&case.name).and_then(|note| note.hint.as_ref());
        view.detail = hint.map(|hint| format!("hint: {hint}")).unwrap_or_default();
    }
    view
}
