//! Results subtask by subtask: those of a package's solutions, and those of a stress test.

use super::stress::{warn_of_reference, why_none_passed};
use crate::error::{Error, Result};
use crate::model::{SubmissionResult, SubtaskFinding, SubtaskStress};
use crate::report::style::{self, BAD, FAINT, GOOD, STRONG, paint};
use crate::report::subtask_table::{Earned, SubtaskTable};
use crate::report::{Console, figures, text};

/// The lines of a table of `submissions` against subtasks. One that is wider than `columns` goes on
/// in further blocks.
pub(super) fn table(
    submissions: &[SubmissionResult],
    name_width: usize,
    columns: usize,
) -> Vec<String> {
    let mut table = SubtaskTable::default();
    submissions.iter().for_each(|submission| table.learn(submission));
    if !table.is_telling() {
        return Vec::new();
    }
    let titles = table.titles();
    let rows: Vec<_> = submissions.iter().map(|submission| table.row(submission)).collect();
    let texts = titles.iter().flatten().chain(rows.iter().flatten().map(|it| &it.text));
    let width = texts.map(|it| text::width(it)).max().unwrap_or(0) + 2;
    let name_width = name_width.max("subtask".len());
    let right = |cell: &str| " ".repeat(width - text::width(cell)) + cell;
    let earned = |cell: &Earned| match cell.verdict {
        Some(verdict) if verdict.is_accepted() => paint(GOOD, right(&cell.text)).to_string(),
        Some(_) => paint(BAD, right(&cell.text)).to_string(),
        None => right(&cell.text),
    };
    let line = |name: &str, cells: String| format!("  {}{cells}", text::pad(name, name_width));
    let (mut lines, per_block) =
        (Vec::new(), (columns.saturating_sub(name_width + 2) / width).max(1));
    for start in (0..titles.len()).step_by(per_block) {
        let block = start..titles.len().min(start + per_block);
        let heading =
            |part: usize| titles[block.clone()].iter().map(|it| right(&it[part])).collect();
        lines.push(String::new());
        lines.push(paint(STRONG, line("subtask", heading(0))).to_string());
        lines.push(paint(FAINT, line("points", heading(1))).to_string());
        for (submission, row) in submissions.iter().zip(&rows) {
            let cells = row[block.clone()].iter().map(earned).collect();
            lines.push(line(&text::name(&submission.name), cells));
        }
    }
    lines.push(String::new());
    lines
}

/// A line for each subtask. If none failed, the conclusion too, which is an error if a subtask got
/// no fresh input.
pub fn show_stressed(console: &Console, subtasks: &[SubtaskStress], seed: u64) -> Result<()> {
    let heading =
        |it: &SubtaskStress| format!("subtask {} ({} points):", it.name, figures::score(it.points));
    let width = subtasks.iter().map(|it| heading(it).len()).max().unwrap_or(0);
    let (mut runs, mut has_failed, mut unchecked) = (0, false, None);
    for subtask in subtasks {
        let finding = match &subtask.finding {
            SubtaskFinding::Passed(coverage) => {
                warn_of_reference(console, coverage);
                unchecked = unchecked.or(why_none_passed(coverage).map(|it| (&subtask.name, it)));
                runs += coverage.passed();
                let own = text::count(coverage.own_cases, "case");
                format!("passed {own} and {}", text::count(coverage.passed(), "fresh input"))
            }
            SubtaskFinding::FailsCase(verdict, case) => {
                format!("{} on {}", style::verdict(*verdict), text::name(case))
            }
            SubtaskFinding::Hole(verdict) => format!(
                "{}: it passes the cases, but gets {} on a legal input",
                paint(BAD.bold(), "a hole"),
                style::verdict(*verdict)
            ),
        };
        has_failed |= !matches!(subtask.finding, SubtaskFinding::Passed(_));
        console.line(format_args!("{:width$} {finding}", heading(subtask)))?;
    }
    match unchecked {
        _ if has_failed => Ok(()),
        Some((name, cause)) => Err(Error::new(format_args!(
            "no fresh input of the subtask {name} was checked: {cause}"
        ))),
        None => console.line(format_args!(
            "{} in {} over {}, seed {seed}",
            paint(GOOD.bold(), "no failure found"),
            text::count(runs, "run"),
            text::count(subtasks.len(), "subtask"),
        )),
    }
}
