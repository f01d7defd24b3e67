//! Why a case failed, in a few labelled lines that serve the terminal and every plain-text report.

use anstream::adapter::strip_str;

use super::diff::{self, Side};
use super::style::{self, paint};
use super::{diagnosis, text};
use crate::model::{CaseResult, Evidence, LONGEST_SHOWN, SubmissionResult, show_size};

/// The columns that a label takes.
const MARGIN: usize = 9;
/// A longer input is always folded, so that it does not push the rest off the screen.
pub const TALLEST_INPUT: usize = 10;
const TALLEST_FOLDED_INPUT: usize = 6;
const STARTING_LINES: usize = 3;
const STDERR_LINES: usize = 4;

/// Puts `label` in the margin of the first line, and indents the others.
pub fn labelled(mut label: &str, lines: impl IntoIterator<Item = String>) -> Vec<String> {
    let indent = |line| {
        format!("  {:1$}{line}", paint(style::FAINT, std::mem::take(&mut label)), MARGIN - 2)
    };
    lines.into_iter().map(indent).collect()
}

/// The input, the diff and standard error, in lines of at most `columns`. An input of more than
/// `input_rows` lines is folded.
pub fn evidence(evidence: &Evidence, columns: usize, input_rows: usize) -> Vec<String> {
    let columns = columns.saturating_sub(MARGIN).max(30);
    let whole = evidence.input.as_deref().and_then(|input| input_lines(input, columns, input_rows));
    let input = whole.unwrap_or_else(|| input_start(evidence, columns, input_rows));
    [
        labelled("input", input),
        labelled("diff", diff_lines(evidence, columns)),
        labelled("stderr", excerpt(&evidence.stderr, STDERR_LINES, columns)),
    ]
    .concat()
}

/// The first lines of an input that cannot be shown whole, and where all of it is.
fn input_start(evidence: &Evidence, columns: usize, rows: usize) -> Vec<String> {
    let Some(start) = evidence.input_start.as_ref().or(evidence.input.as_ref()) else {
        return Vec::new();
    };
    let lines = text::lines(start).take(rows.min(STARTING_LINES));
    let mut lines: Vec<String> = lines.map(|line| text::clip(&line, columns).into()).collect();
    let mut cut =
        format!("… cut; it has {}", show_size(evidence.input_bytes.unwrap_or(start.len() as u64)));
    if let Some(place) = &evidence.input_place {
        cut += &format!(", in {}", text::inline(place));
    }
    lines.push(paint(style::FAINT, cut).to_string());
    lines
}

/// `None` if it does not fit.
fn input_lines(input: &str, columns: usize, rows: usize) -> Option<Vec<String>> {
    let lines: Vec<_> = text::lines(input).collect();
    if lines.iter().any(|line| text::width(line) > columns) {
        return None;
    } else if lines.len() <= rows {
        return Some(lines);
    }
    let mut folded = Vec::<String>::new();
    for line in &lines {
        match folded.last_mut() {
            Some(last) if text::width(last) + text::width(line) + 2 <= columns => {
                *last += &format!("{line} ↵ ");
            }
            _ => folded.push(format!("{line} ↵ ")),
        }
    }
    if folded.len() > TALLEST_FOLDED_INPUT {
        return None;
    }
    Some(folded.iter().map(|line| text::clip(line.trim_end(), columns).into()).collect())
}

fn diff_lines(evidence: &Evidence, columns: usize) -> Vec<String> {
    let lines = diff::lines(evidence, columns.saturating_sub(22));
    let digits = diff::digits(&lines);
    let widest = lines.iter().map(|line| text::width(&line.marked(digits))).max().unwrap_or(0);
    let (mut expected, mut output) = (Some("expected"), Some("output"));
    let show = |line: &diff::DiffLine| {
        let (style, legend) = match line.side {
            Side::Both => (style::FAINT, None),
            Side::Expected => (style::GOOD, expected.take()),
            Side::Output => (style::BAD, output.take()),
        };
        let line = line.marked(digits);
        match legend {
            Some(legend) => format!("{}  ({legend})", paint(style, text::pad(&line, widest))),
            None => paint(style, line).to_string(),
        }
    };
    lines.iter().map(show).collect()
}

/// The first and last lines of `message`: runtimes name the fault at one end or the other.
pub fn excerpt(message: &str, most: usize, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> =
        text::lines(message.trim_end()).map(|line| text::clip(&line, columns).into()).collect();
    if lines.len() > most + 1 {
        let left_out = most.div_ceil(2)..lines.len() - most / 2;
        let gap = format!("… {} more lines", left_out.len());
        lines.splice(left_out, [gap]);
    }
    lines
}

/// All of one stream, for `--verbose`.
pub fn whole_stream(bytes: &[u8]) -> Vec<String> {
    let shown = &bytes[..bytes.len().min(LONGEST_SHOWN as usize)];
    let mut lines: Vec<_> = text::lines(&String::from_utf8_lossy(shown)).collect();
    if shown.len() < bytes.len() {
        lines.push(format!("… cut after {}", show_size(LONGEST_SHOWN)));
    }
    lines
}

pub fn hint(submission: &SubmissionResult) -> Option<String> {
    let hint = submission.hint.as_deref().filter(|hint| !hint.is_empty())?;
    Some(format!("behaves like a known mistake: {}", text::inline(hint)))
}

pub fn left_out(submission: &SubmissionResult) -> Option<String> {
    let more = if submission.left_out.len() > 1 { ", and more" } else { "" };
    let first = text::inline(submission.left_out.first()?);
    Some(format!("judged on part of the upload: {first}{more}"))
}

/// `wrong answer: line 1: ...`
pub fn cause(case: &CaseResult) -> String {
    match case.detail.as_str() {
        "" => case.verdict.meaning().into(),
        detail => format!("{}: {}", case.verdict.meaning(), text::inline(detail)),
    }
}

/// One line on why a submission did not pass. Empty if it did.
pub fn headline(submission: &SubmissionResult) -> String {
    let left_out = left_out(submission).filter(|_| !submission.verdict.is_accepted());
    left_out.unwrap_or_else(|| first_fault(submission))
}

fn first_fault(submission: &SubmissionResult) -> String {
    let mut lines = submission.detail.lines();
    // A compiler's first line often only names a function, and a linker's last only that it failed.
    let signs = ["error", "undefined reference", "multiple definition"];
    let telling =
        lines.clone().find(|line| signs.iter().any(|sign| line.to_lowercase().contains(sign)));
    match (telling.or(lines.next()), submission.deciding_failure()) {
        (Some(line), _) => text::inline(line.trim()).into(),
        (None, Some(case)) => format!("{}: {}", text::name(&case.name), cause(case)),
        (None, None) => String::new(),
    }
}

/// The cause and the evidence, without colours.
pub fn plain(case: &CaseResult) -> String {
    let evidence = case.evidence.iter().flat_map(|shown| evidence(shown, 120, TALLEST_INPUT));
    let lines: Vec<_> = [cause(case)].into_iter().chain(evidence).collect();
    strip_str(&lines.join("\n")).collect()
}

/// The message, the deciding failure, its diagnosis and the hint, without colours.
pub fn whole(submission: &SubmissionResult) -> String {
    let mut lines = Vec::from_iter(left_out(submission));
    lines.extend(excerpt(&submission.detail, 60, 300));
    let failure = submission.deciding_failure();
    lines.extend(failure.map(|case| format!("{}: {}", text::name(&case.name), plain(case))));
    let why = diagnosis::lines(submission, 120, false);
    lines.extend(why.iter().map(|line| strip_str(line).collect()));
    lines.extend(hint(submission));
    lines.join("\n")
}
