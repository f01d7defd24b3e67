//! The end of a graded run: one failure explained, the verdict, and the use of the limits.

use crate::model::{CaseResult, ReportedLimits, SubmissionResult, Verdict};
use crate::report::explanation::{self, labelled};
use crate::report::style::{self, paint};
use crate::report::{figures, text};

/// Compilers say the most in their first lines.
const MESSAGE_LINES: usize = 18;

/// Nothing for a submission that passed every case.
pub fn failure(
    result: &SubmissionResult,
    rerun: &dyn Fn(&str) -> String,
    columns: usize,
    input_rows: usize,
    is_verbose: bool,
) -> Vec<String> {
    let message = text::lines(result.detail.trim_end());
    let mut lines: Vec<String> =
        message.map(|line| text::clip(&line, 3 * columns).into()).collect();
    if !is_verbose && lines.len() > MESSAGE_LINES + 1 {
        let left_out = lines.split_off(MESSAGE_LINES).len();
        lines.push(format!("… {left_out} more lines; --verbose shows them"));
    }
    lines.extend(explanation::left_out(result));
    let Some(case) = result.deciding_failure() else { return lines };

    lines.push(headline(case));
    lines.extend(
        case.evidence.iter().flat_map(|shown| explanation::evidence(shown, columns, input_rows)),
    );
    lines.extend(labelled("hint", explanation::hint(result)));
    lines.extend(labelled("rerun", [text::inline(&rerun(&case.name)).into()]));
    lines
}

pub fn headline(case: &CaseResult) -> String {
    let name = paint(style::STRONG, text::name(&case.name));
    format!("{} on {name}: {}", style::verdict(case.verdict), cause(case))
}

pub fn cause(case: &CaseResult) -> String {
    text::inline(if case.detail.is_empty() { case.verdict.meaning() } else { &case.detail }).into()
}

/// Subtasks side by side, wrapped at `columns`.
pub fn groups(result: &SubmissionResult, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for group in &result.groups {
        let score = figures::score_of(group.score, group.max_score);
        let cell = format!("{} {} {score}", text::name(&group.name), style::verdict(group.verdict));
        match lines.last_mut() {
            Some(line) if style::width(line) + style::width(&cell) + 6 <= columns => {
                *line += &format!(" │ {cell}");
            }
            _ => lines.push(cell),
        }
    }
    lines
}

/// `planned` is the number of cases that there were to run.
pub fn verdict(result: &SubmissionResult, planned: usize) -> String {
    let style = style::of_verdict(result.verdict).bold();
    let verdict = format!("{} {}", result.verdict, result.verdict.meaning());
    let mut line = format!("{}: {}", paint(style, verdict), text::name(&result.name));
    if result.cases.is_empty() {
        return line;
    }
    let planned = planned.max(result.cases.len());
    line += &format!(" passed {} of {}", result.cases_passed(), text::count(planned, "case"));
    let failures = result.cases.iter().map(|case| case.verdict).filter(|v| !v.is_accepted());
    let mut rest = vec![figures::tally(failures)];
    if result.cases.len() < planned {
        rest.push(format!("{} not run", planned - result.cases.len()));
    }
    rest.retain(|part| !part.is_empty());
    if !rest.is_empty() {
        line += &format!(" ({})", rest.join(", "));
    }
    let all_or_nothing = if result.verdict == Verdict::Accepted { 100.0 } else { 0.0 };
    if !result.unscored && (!result.groups.is_empty() || result.score != all_or_nothing) {
        line += &format!(", score {}", figures::score(result.score));
    }
    line
}

/// The slowest case and the peak memory, against their limits.
pub fn usage(result: &SubmissionResult, limits: ReportedLimits) -> Vec<String> {
    let limits = result.limits.unwrap_or(limits);
    let line = |label, case: &CaseResult, used: String, limit: String, share: f64| {
        let style = if share > 1.0 { style::WARNING.bold() } else { anstyle::Style::new() };
        let used = paint(style, format!("{used} of {limit} ({:.0}%)", share * 100.0));
        format!("{label} {used} on {}", text::name(&case.name))
    };
    let slowest = result.slowest_case().map(|case| {
        let (used, limit) = (case.cpu_ms, limits.time_ms.max(1) as f64);
        line("slowest case:", case, figures::time(used), figures::time(limit), used / limit)
    });
    let hungriest = result.hungriest_case().map(|case| {
        let (used, limit) = (case.memory_kib, limits.memory_kib.max(1));
        let share = used as f64 / limit as f64;
        line("peak memory: ", case, figures::memory(used), figures::memory(limit), share)
    });
    slowest.into_iter().chain(hungriest).collect()
}
