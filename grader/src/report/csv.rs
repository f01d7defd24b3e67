//! A gradebook that Excel opens correctly: one row for each submission, or for each student.

use std::collections::HashMap;
use std::io::Write;

use super::gradebook::{Gradebook, is_assignment, lateness};
use super::{Results, WRITING, explanation, figures, text};
use crate::error::{During, Result};
use crate::model::{Report, SubmissionResult};

/// Without it, Excel reads Korean in the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// Excel's sheet has 16,384 columns.
const MOST_CASE_COLUMNS: usize = 16_000;

#[rustfmt::skip]
const TITLES: [&str; 14] = [
    "name", "verdict", "score", "max_score", "passed", "cases", "passed_percent",
    "max_cpu_ms", "max_memory_kib", "language", "problem", "same_as", "hint", "note",
];

/// These come last, where a course system or a roster says who the students are.
const STUDENT_TITLES: [&str; 3] = ["student", "id", "late"];

type Sheet<'a> = csv::Writer<&'a mut dyn Write>;

pub(super) fn sheet(out: &mut dyn Write, delimiter: u8, has_mark: bool) -> Result<Sheet<'_>> {
    out.write_all(if has_mark { BYTE_ORDER_MARK.as_bytes() } else { b"" }).during(WRITING)?;
    let mut builder = csv::WriterBuilder::new();
    Ok(builder.delimiter(delimiter).terminator(csv::Terminator::CRLF).from_writer(out))
}

pub fn write(reports: &[Results], out: &mut dyn Write) -> Result<()> {
    let mut sheet = sheet(out, b',', true)?;
    if is_assignment(reports) {
        write_students(&Gradebook::of(reports)?, &mut sheet)?;
    } else {
        write_submissions(reports, &mut sheet)?;
    }
    sheet.flush().during(WRITING)
}

fn write_students(gradebook: &Gradebook, sheet: &mut Sheet) -> Result<()> {
    let mut titles = vec!["name".into(), "id".into()];
    titles.extend(gradebook.columns.iter().map(|column| cell(&column.title)));
    titles.extend(["total", "late", "note"].map(String::from));
    sheet.write_record(titles).during(WRITING)?;
    for row in &gradebook.rows {
        let figure = |points: Option<f64>| points.map(figures::score).unwrap_or_default();
        let mut cells = vec![cell(&row.student.name), optional(&row.student.id)];
        cells.extend(
            row.marks.iter().map(|mark| mark.as_ref()?.points).chain([row.total()]).map(figure),
        );
        cells.extend([lateness(&row.student).into(), cell(&gradebook.note(row))]);
        sheet.write_record(cells).during(WRITING)?;
    }
    Ok(())
}

fn write_submissions(reports: &[Results], sheet: &mut Sheet) -> Result<()> {
    // Different problems have no groups or cases in common.
    let (groups, mut cases) = match reports {
        [only] => (group_names(only)?, only.case_names()),
        _ => Default::default(),
    };
    cases.truncate(MOST_CASE_COLUMNS);
    let group_titles = groups.iter().map(|group| cell(&format!("score of {group}")));
    let titles = TITLES.map(String::from).into_iter().chain(group_titles);
    let mut titles: Vec<_> = titles.chain(cases.iter().map(|case| cell(case))).collect();
    let has_students =
        reports.iter().flat_map(Results::iter).flatten().any(|row| row.student.is_some());
    if has_students {
        titles.extend(STUDENT_TITLES.map(String::from));
    }
    sheet.write_record(titles).during(WRITING)?;

    for report in reports {
        let planned = report.case_names().len();
        for submission in report.iter() {
            let submission = submission?;
            let group_scores = groups.iter().map(|name| {
                let group = submission.groups.iter().find(|group| group.name == *name);
                group.map(|group| figures::score(group.score)).unwrap_or_default()
            });
            let ran: HashMap<_, _> =
                submission.cases.iter().map(|case| (&case.name, case.verdict.code())).collect();
            let verdicts = cases.iter().map(|name| ran.get(name).copied().unwrap_or("").into());
            let row = row(&report.heading, &submission, planned).into_iter();
            let mut cells: Vec<_> = row.chain(group_scores).chain(verdicts).collect();
            if has_students {
                let student = submission.student.clone().unwrap_or_default();
                let late = lateness(&student).into();
                cells.extend([cell(&student.name), optional(&student.id), late]);
            }
            sheet.write_record(cells).during(WRITING)?;
        }
    }
    Ok(())
}

fn group_names(report: &Results) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for submission in report.iter() {
        for group in &submission?.groups {
            if !names.contains(&group.name) {
                names.push(group.name.clone());
            }
        }
    }
    Ok(names)
}

fn row(report: &Report, submission: &SubmissionResult, planned: usize) -> [String; 14] {
    let passed = submission.cases_passed();
    [
        cell(&submission.name),
        submission.verdict.code().into(),
        if submission.has_grade() { figures::score(submission.score) } else { String::new() },
        report.max_score.map(figures::score).unwrap_or_default(),
        passed.to_string(),
        planned.to_string(),
        figures::percent(passed, planned).to_string(),
        submission.slowest_case().map(|case| case.cpu_ms.to_string()).unwrap_or_default(),
        submission.hungriest_case().map(|case| case.memory_kib.to_string()).unwrap_or_default(),
        optional(&submission.language),
        cell(&report.problem),
        optional(&submission.same_as),
        optional(&submission.hint),
        cell(&text::clip(&explanation::headline(submission), 500)),
    ]
}

fn optional(untrusted: &Option<String>) -> String {
    cell(untrusted.as_deref().unwrap_or(""))
}

fn cell(untrusted: &str) -> String {
    as_text(&text::name(untrusted))
}

/// An apostrophe keeps text from being a formula, also where the local Excel splits at `;`.
pub(super) fn as_text(untrusted: &str) -> String {
    let guard = |part: &str| {
        let start = part.trim_start_matches(|first: char| first.is_whitespace() || first == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    untrusted.split_inclusive(';').map(guard).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::examples::{class, written};

    #[test]
    fn the_gradebook_has_a_row_for_everyone_and_a_column_for_every_case() {
        let rows = [
            "\u{feff}name,verdict,score,max_score,passed,cases,passed_percent,max_cpu_ms,\
             max_memory_kib,language,problem,same_as,hint,note,sample/1,secret/edge,secret/뱀",
            "report.pdf,CE,,100,0,3,0,,,,asteroids,,,nothing gradable: report.pdf is no program,,,",
            "kim.cpp,WA,0,100,1,3,33,1200,65536,,asteroids,,joins blocks that share only an edge,\
             \"secret/edge: wrong answer: line 1: expected 2, got 1\",AC,WA,TLE",
            "이영희.py,AC,100,100,3,3,100,0.9,1408,,asteroids,,,,AC,AC,AC",
            "choi.c,AC,100,100,3,3,100,0.9,1408,,asteroids,,,,AC,AC,AC\r\n",
        ];
        assert_eq!(written(write, class()), rows.join("\r\n"));
    }

    #[test]
    fn no_name_becomes_a_formula() {
        let names = ["=1+1", " @SUM(A1)", "-2", "\t=1", "a;=1", "＝1", "a-b=c"];
        let cells = ["'=1+1", "' @SUM(A1)", "'-2", "\\t=1", "a;'=1", "'＝1", "a-b=c"];
        assert_eq!(names.map(cell), cells);
    }
}
