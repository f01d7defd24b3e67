//! One row for each student, across all the problems of a run.

use std::collections::HashMap;

use super::{Results, explanation, figures, text};
use crate::error::Result;
use crate::model::{Identity, Report, SubmissionResult, Verdict, some_of};

const WIDEST_REASON: usize = 300;

pub struct Gradebook {
    /// The assignment's, or the only problem's.
    pub name: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

pub struct Column {
    pub title: String,
    /// `None` where scores have no bound.
    pub points: Option<f64>,
}

pub struct Row {
    /// The name of the student's result in each report.
    pub key: String,
    pub student: Identity,
    /// One for each column. A report that was saved by another run may lack the student.
    pub marks: Vec<Option<Mark>>,
}

/// A result without its cases.
pub struct Mark {
    /// Its place in the problem's report.
    pub index: usize,
    pub verdict: Verdict,
    /// `None` for work that could not be graded.
    pub points: Option<f64>,
    /// How many it passed, and how many the problem has. Both are 0 if none ran.
    pub cases: (usize, usize),
    pub is_missing: bool,
    /// What stands in for the verdict of work that was not judged.
    pub status: Option<&'static str>,
    /// What a teacher should look into.
    pub remark: Option<String>,
}

/// Whether the reports are those of an assignment's problems.
pub fn is_assignment(reports: &[Results]) -> bool {
    !reports.is_empty() && reports.iter().all(|report| report.heading.assignment.is_some())
}

impl Gradebook {
    pub fn of(reports: &[Results]) -> Result<Self> {
        let (mut rows, mut places) = (Vec::<Row>::new(), HashMap::new());
        for (column, report) in reports.iter().enumerate() {
            let planned = report.case_names().len();
            for (index, submission) in report.iter().enumerate() {
                let submission = submission?;
                let key = &submission.name;
                let place = *places.entry(key.clone()).or_insert(rows.len());
                let has_namesake = rows.get(place).is_some_and(|row| row.marks[column].is_some());
                let place = if has_namesake { rows.len() } else { place };
                if place == rows.len() {
                    rows.push(Row {
                        key: key.clone(),
                        student: submission.student.clone().unwrap_or_else(|| Identity::named(key)),
                        marks: reports.iter().map(|_| None).collect(),
                    });
                }
                rows[place].marks[column] = Some(Mark::of(index, &submission, planned));
            }
        }
        let headings = reports.iter().map(|report| &report.heading);
        let name = |it: &Report| it.assignment.as_ref().map_or(&it.problem, |it| &it.name).clone();
        let name = headings.clone().next().map(name);
        let column = |it: &Report| Column { title: it.title().into(), points: it.points() };
        let columns = headings.map(column).collect();
        Ok(Self { name: name.unwrap_or_default(), columns, rows })
    }

    /// The best possible total.
    pub fn points(&self) -> Option<f64> {
        self.columns.iter().map(|column| column.points).sum()
    }

    /// The totals that are known, the lowest first.
    pub fn totals(&self) -> Vec<f64> {
        let mut totals: Vec<_> = self.rows.iter().filter_map(Row::total).collect();
        totals.sort_by(f64::total_cmp);
        totals
    }

    /// `mean 71.5, median 80 of 100`.
    pub fn averages(&self) -> Option<String> {
        let totals = self.totals();
        let median = (totals.get(totals.len() / 2)? + totals[(totals.len() - 1) / 2]) / 2.0;
        let mean = totals.iter().sum::<f64>() / totals.len() as f64;
        let (mean, median) = (figures::points(mean), figures::points_of(median, self.points()));
        Some(format!("mean {mean}, median {median}"))
    }

    /// `25 students: mean 71.5, median 80 of 100; 2 handed in nothing; 1 late`.
    pub fn summary(&self) -> String {
        let count = |test: fn(&Row) -> bool| self.rows.iter().filter(|row| test(row)).count();
        let counts = [
            (count(Row::has_nothing), "handed in nothing"),
            (count(|row| row.student.late == Some(true)), "late"),
            (count(Row::has_ungraded_work), "with work that was not graded"),
            (count(|row| row.total().is_none()), "without a total"),
            (count(|row| row.student.unlisted), "not on the roster"),
        ];
        let mut parts = Vec::from_iter(self.averages());
        for (count, what) in counts.into_iter().filter(|&(count, _)| count > 0) {
            parts.push(format!("{count} {what}"));
        }
        let students = text::count(self.rows.len(), "student");
        if parts.is_empty() { students } else { format!("{students}: {}", parts.join("; ")) }
    }

    /// All that a teacher should know of a row besides its figures. It is untrusted text.
    pub fn note(&self, row: &Row) -> String {
        if row.has_nothing() && !row.student.unlisted {
            return "handed in nothing".into();
        }
        let mut parts =
            Vec::from_iter(row.student.unlisted.then(|| "not on the roster".to_owned()));
        parts.extend(row.student.draft.then(|| "a draft, never submitted".to_owned()));
        // Problems with the same remark share it.
        let mut remarks: Vec<(Vec<&str>, &str)> = Vec::new();
        for (column, mark) in self.columns.iter().zip(&row.marks) {
            let remark = mark.as_ref().map_or(Some("no result"), |mark| mark.remark.as_deref());
            let Some(remark) = remark else { continue };
            match remarks.iter_mut().find(|(_, other)| *other == remark) {
                Some((titles, _)) => titles.push(&column.title),
                None => remarks.push((vec![&column.title], remark)),
            }
        }
        parts.extend(
            remarks.iter().map(|(titles, remark)| format!("{}: {remark}", titles.join(", "))),
        );
        let is_unnamed = |file: &&String| !remarks.iter().any(|(_, remark)| remark.contains(*file));
        let unmatched: Vec<_> = row.student.unmatched_files.iter().filter(is_unnamed).collect();
        if !unmatched.is_empty() {
            parts.push(format!("not judged: {}", some_of(&unmatched)));
        }
        parts.join(" · ")
    }
}

impl Row {
    /// `None` while any work is not graded, since a part must never pass for the whole.
    pub fn total(&self) -> Option<f64> {
        self.marks.iter().map(|mark| mark.as_ref()?.points).sum()
    }

    pub fn has_nothing(&self) -> bool {
        self.marks.iter().flatten().all(|mark| mark.is_missing)
    }

    fn has_ungraded_work(&self) -> bool {
        self.marks.iter().flatten().any(|mark| mark.status.is_some() && !mark.is_missing)
    }
}

/// Empty where nothing tells.
pub fn lateness(student: &Identity) -> &'static str {
    student.late.map_or("", |late| if late { "yes" } else { "no" })
}

impl Mark {
    fn of(index: usize, submission: &SubmissionResult, planned: usize) -> Self {
        let has_judge_error = submission.has_judge_error();
        let planned = if submission.cases.is_empty() { 0 } else { planned };
        let remark = if submission.missing {
            Some("missing".into())
        } else if has_judge_error {
            let case = submission.cases.iter().find(|case| case.verdict == Verdict::JudgeError);
            Some(format!("judge error: {}", case.map_or(&submission.detail, |case| &case.detail)))
        } else if submission.ungraded {
            Some(submission.detail.clone())
        } else if submission.unscored {
            Some("the package's score for this failure is not read".into())
        } else {
            explanation::left_out(submission)
        };
        Self {
            index,
            verdict: if has_judge_error { Verdict::JudgeError } else { submission.verdict },
            points: submission.earned(),
            cases: (submission.cases_passed(), planned),
            is_missing: submission.missing,
            status: submission.status(),
            remark: remark.map(|remark| text::clip(&remark, WIDEST_REASON).into()),
        }
    }
}
