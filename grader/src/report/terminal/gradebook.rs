//! An assignment's students, with their points for each problem.

use anstyle::Style;

use super::class::show_class;
use super::table;
use crate::error::Result;
use crate::report::gradebook::{Gradebook, Mark, Row, is_assignment};
use crate::report::style::{self, paint};
use crate::report::{Console, Results, figures, labels, text};

const WIDEST_NAME: usize = 32;

/// One table for an assignment, and otherwise one for each problem.
pub fn show_results(console: &Console, reports: &[Results]) -> Result<()> {
    if !is_assignment(reports) {
        return reports.iter().try_for_each(|report| show_class(console, report));
    }
    let gradebook = Gradebook::of(reports)?;
    console.detail(heading(&gradebook))?;
    table(&gradebook).into_iter().try_for_each(|line| console.detail(line))?;
    console.line(paint(style::STRONG, gradebook.summary()))
}

/// The last lines of `grade` on an assignment.
pub fn show_points(console: &Console, reports: &[Results]) -> Result<()> {
    let gradebook = Gradebook::of(reports)?;
    let titles: Vec<_> = gradebook.columns.iter().map(|column| text::name(&column.title)).collect();
    let width = titles.iter().map(|title| text::width(title)).max().unwrap_or(0);
    for row in &gradebook.rows {
        for ((title, column), mark) in
            titles.iter().zip(&gradebook.columns).zip(row.marks.iter().flatten())
        {
            let points = mark.points.map(|points| figures::points_of(points, column.points));
            let outcome = paint(style_of(mark), mark.status.unwrap_or(mark.verdict.code()));
            let title = text::pad(title, width);
            let reason =
                mark.remark.as_deref().filter(|_| mark.status.is_some() && !mark.is_missing);
            let (points, reason) = (points.unwrap_or_default(), text::name(reason.unwrap_or("")));
            console.detail(format!("{title}  {outcome:10}  {points}  {reason}").trim_end())?;
        }
        let total = match row.total() {
            Some(total) => format!("total {}", figures::points_of(total, gradebook.points())),
            None => "no total, since not all could be graded".into(),
        };
        console
            .line(paint(style::STRONG, format_args!("{}: {total}", text::name(&gradebook.name))))?;
    }
    Ok(())
}

/// `hw3: maze 40, zorder 60`.
fn heading(gradebook: &Gradebook) -> String {
    let worth = gradebook.columns.iter().map(|column| {
        let points = column.points.map(figures::points).unwrap_or_default();
        format!("{} {points}", text::name(&column.title))
    });
    format!("{}: {}", text::name(&gradebook.name), worth.collect::<Vec<_>>().join(", "))
}

fn style_of(mark: &Mark) -> Style {
    if mark.is_missing { style::FAINT } else { style::of_verdict(mark.verdict) }
}

fn table(gradebook: &Gradebook) -> Vec<String> {
    let names = gradebook.rows.iter().map(|row| text::name(&row.student.name).into_owned());
    let names = labels::shortened(&names.collect::<Vec<_>>(), WIDEST_NAME);
    let problems = gradebook.columns.iter().map(|column| text::name(&column.title).into_owned());
    let titles = ["name".into(), "id".into()].into_iter().chain(problems);
    let titles = titles.chain(["total", "late", "note"].map(String::from));
    let mut rows = vec![titles.collect::<Vec<_>>()];
    rows.extend(gradebook.rows.iter().zip(names).map(|(row, name)| cells(gradebook, row, name)));
    for place in 0..rows[0].len() {
        // A column that says nothing of anyone is left out.
        if rows[1..].iter().all(|cells| cells[place].is_empty()) {
            rows[0][place].clear();
        }
    }
    let figures = 2..gradebook.columns.len() + 3;
    let mut lines = table::lines(&rows, usize::MAX, |place| figures.contains(&place));
    lines[0] = paint(style::FAINT, lines[0].clone()).to_string();
    lines
}

fn cells(gradebook: &Gradebook, row: &Row, name: String) -> Vec<String> {
    let mark = |mark: &Mark| {
        let cell = match mark.points {
            _ if mark.is_missing => "-".into(),
            _ if mark.status.is_some() => "?".into(),
            Some(points) if mark.verdict.is_accepted() => figures::points(points),
            Some(points) => format!("{} {}", mark.verdict, figures::points(points)),
            None => mark.verdict.to_string(),
        };
        paint(style_of(mark), cell).to_string()
    };
    let total = row.total().map(|total| paint(style::STRONG, figures::points(total)).to_string());
    let late = if row.student.late == Some(true) { "late" } else { "" };
    let mut cells = vec![name, text::name(row.student.id.as_deref().unwrap_or("")).into()];
    cells.extend(row.marks.iter().map(|found| found.as_ref().map(mark).unwrap_or_default()));
    cells.extend([total.unwrap_or_default(), late.into(), text::name(&gradebook.note(row)).into()]);
    cells
}
