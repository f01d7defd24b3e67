//! An assignment's students, with their points for each problem.

use anstyle::Style;

use super::class::show_class;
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
            let (title, outcome) = (text::pad(title, width), paint(style_of(mark), outcome(mark)));
            let reason = mark.remark.as_deref().filter(|_| mark.is_ungraded && !mark.is_missing);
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
        format!(
            "{} {}",
            text::name(&column.title),
            column.points.map(figures::points).unwrap_or_default()
        )
    });
    format!("{}: {}", text::name(&gradebook.name), worth.collect::<Vec<_>>().join(", "))
}

fn outcome(mark: &Mark) -> &'static str {
    match mark {
        Mark { is_missing: true, .. } => "missing",
        Mark { is_ungraded: true, .. } => "not graded",
        _ => mark.verdict.code(),
    }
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
    let mut lines = vec![titles.map(|title| (title, style::FAINT)).collect::<Vec<_>>()];
    lines.extend(gradebook.rows.iter().zip(names).map(|(row, name)| cells(gradebook, row, name)));

    let width_of = |place: usize| {
        let widths = || lines.iter().map(|cells| text::width(&cells[place].0));
        // A column that says nothing of anyone is left out.
        widths().max().filter(|_| widths().skip(1).any(|width| width > 0))
    };
    let widths: Vec<_> = (0..lines[0].len()).map(width_of).collect();
    let figures = 2..gradebook.columns.len() + 3;
    let line = |cells: &Vec<(String, Style)>| {
        let mut shown = Vec::new();
        for (place, ((cell, style), width)) in cells.iter().zip(&widths).enumerate() {
            let Some(width) = width else { continue };
            let gap = " ".repeat(width - text::width(cell));
            let cell =
                if cell.is_empty() { String::new() } else { paint(*style, cell).to_string() };
            shown.push(if figures.contains(&place) { gap + &cell } else { cell + &gap });
        }
        shown.join("  ").trim_end().to_owned()
    };
    lines.iter().map(line).collect()
}

fn cells(gradebook: &Gradebook, row: &Row, name: String) -> Vec<(String, Style)> {
    let plain = |cell: &str| (text::name(cell).into_owned(), Style::new());
    let mark = |mark: &Option<Mark>| {
        let Some(mark) = mark else { return plain("") };
        let cell = match mark.points {
            _ if mark.is_missing => "-".into(),
            _ if mark.is_ungraded => "?".into(),
            Some(points) if mark.verdict.is_accepted() => figures::points(points),
            Some(points) => format!("{} {}", mark.verdict, figures::points(points)),
            None => mark.verdict.to_string(),
        };
        (cell, style_of(mark))
    };
    let mut cells = vec![(name, Style::new()), plain(row.student.id.as_deref().unwrap_or(""))];
    cells.extend(row.marks.iter().map(mark));
    cells.push((row.total().map(figures::points).unwrap_or_default(), style::STRONG));
    cells.push(plain(if row.student.late == Some(true) { "late" } else { "" }));
    cells.push(plain(&gradebook.note(row)));
    cells
}
