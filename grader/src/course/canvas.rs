//! Canvas's gradebook: the column for the grades, and the file that its importer reads.

use std::collections::{HashMap, HashSet};

use super::columns::{folded, is_points_possible, number};
use super::grade_column::GradeColumn;
use super::roster::Roster;
use super::row::Row;
use crate::error::{Error, Result};
use crate::model::{Guess, some_of};

/// The importer takes a column with one of these anywhere in its title for a total, and drops it.
const TITLES_OF_TOTALS: [&str; 9] = [
    "Current Score",
    "Current Points",
    "Current Grade",
    "Final Score",
    "Final Points",
    "Final Grade",
    "Override Score",
    "Override Grade",
    "Override Status",
];

/// The importer looks for these very letters in a row's first cell.
const POINTS_POSSIBLE: &str = "Points Possible";

/// The name and the id in `Homework 3 (1234)`.
fn name_and_id(title: &str) -> Option<(&str, &str)> {
    let (name, id) = title.strip_suffix([')', '）'])?.rsplit_once(['(', '（'])?;
    id.parse::<u64>().is_ok().then_some((name.trim_end(), id))
}

/// The importer goes by the id, and minds the letter case of what it drops.
fn importable(title: &str) -> String {
    let title = name_and_id(title).map_or(title.into(), |(name, id)| format!("{name} ({id})"));
    TITLES_OF_TOTALS.iter().fold(title, |title, total| {
        let (first, rest) = total.split_at(1);
        title.replace(total, &format!("{first}{}", rest.to_lowercase()))
    })
}

/// `HW 3` is `hw3`, but `Lab 1.1` is not `Lab 11`.
fn is_same_name(one: &str, other: &str) -> bool {
    let numbers =
        |name: &str| name.split(|it: char| !it.is_numeric()).filter(|it| !it.is_empty()).count();
    folded(one) == folded(other) && numbers(one) == numbers(other)
}

impl Roster {
    fn points_row(&self) -> Option<&Row> {
        self.body().iter().find(|row| is_points_possible(row))
    }

    fn greatest(&self, place: usize) -> Option<f64> {
        number(self.points_row()?.text(place))
    }

    /// A total's title may end in a number too, which is its grading period's name.
    fn is_assignment(&self, place: usize) -> bool {
        let title = self.title(place);
        let is_read_only = self.points_row().is_some_and(|row| row.text(place).starts_with('('));
        let is_total = TITLES_OF_TOTALS.iter().any(|total| title.contains(total))
            && self.greatest(place).is_none();
        !is_read_only
            && !is_total
            && (name_and_id(title).is_some() || self.greatest(place).is_some())
    }

    /// Canvas shows and takes no grades while they are anonymous, or if nobody has the assignment.
    fn is_closed(&self, place: usize) -> bool {
        self.member_rows().all(|row| row.text(place) == "N/A")
    }

    pub(super) fn canvas_column(
        &self,
        stated: Option<&str>,
        assignment: &str,
        points: Option<f64>,
    ) -> Result<GradeColumn> {
        let wanted = stated.unwrap_or(assignment);
        let all: Vec<_> = (0..self.sheet.width()).filter(|&at| self.is_assignment(at)).collect();
        if all.is_empty() {
            return Ok(self.new_column(wanted, points));
        }
        let those = |test: &dyn Fn(usize) -> bool| -> Vec<_> {
            all.iter().copied().filter(|&place| test(place)).collect()
        };
        let named = those(&|place| {
            let title = self.title(place);
            let (name, id) = name_and_id(title).unwrap_or((title, title));
            is_same_name(name, wanted) || is_same_name(title, wanted) || stated == Some(id)
        });
        let empty = those(&|place| self.has_no_grades(place) && !self.is_closed(place));
        let may_guess = stated.is_none() && named.is_empty();
        let (place, reason) = match (&named[..], &all[..], &empty[..]) {
            (&[only], ..) => (only, None),
            (_, &[only], _) if may_guess => (only, Some("the only assignment")),
            (.., &[only]) if may_guess => (only, Some("the only assignment without grades")),
            _ => {
                let choices = if named.is_empty() { &all } else { &named };
                let titles: Vec<_> = choices.iter().map(|&place| self.title(place)).collect();
                let remedy = format!("give --column one of {}", some_of(&titles));
                let cause = format!("has no one column for `{wanted}`; {remedy}");
                return Err(Error::in_file(&self.path, cause));
            }
        };
        let title = self.title(place);
        if self.is_closed(place) {
            let cause = format!(
                "says N/A for everyone under {title}, so Canvas would import no grade there; assign \
                 it, or end its anonymous grading, and export again"
            );
            return Err(Error::in_file(&self.path, cause));
        }
        let guess = reason.map(|reason| {
            let detail =
                format!("the grades go under {title}, {reason} in {}", self.path.display());
            Guess::new("grade_column", title, detail, "--column")
        });
        Ok(GradeColumn { guess, ..self.column(place, self.greatest(place)) })
    }

    /// The columns that say who a student is, in the only order that the importer accepts.
    fn student_columns(&self) -> Vec<(&'static str, Option<usize>)> {
        let mut titles = match self.columns.name.len() {
            1 => vec!["Student", "ID"],
            _ => vec!["LastName", "FirstName", "ID"],
        };
        let has = |title: &&str| self.titled(title).is_some();
        let logins = ["SIS User ID", "SIS Login ID", "Integration ID", "Root Account"];
        let allowed = if logins[..2].iter().all(has) { &logins[..] } else { &logins[1..2] };
        titles.extend(allowed.iter().copied().filter(has).chain(["Section"]));
        titles.into_iter().map(|title| (title, self.titled(title))).collect()
    }

    /// The importer stores every other column too, which would undo what was graded or noted since
    /// the export. It also takes every other row for a student's.
    pub(super) fn canvas_rows(
        &self,
        column: &GradeColumn,
        grades: &HashMap<usize, String>,
    ) -> Vec<Vec<(String, bool)>> {
        let columns = self.student_columns();
        let titles = columns.iter().map(|(title, _)| title.to_string());
        let titles = titles.chain([importable(&column.title)]).map(|title| (title, false));
        let (mut rows, mut ids) = (vec![titles.collect()], HashSet::new());
        for row in self.body() {
            let old = |place: usize| row.cells.get(place).cloned().unwrap_or_default();
            let grade = match grades.get(&row.line) {
                _ if is_points_possible(row) && column.place == self.sheet.width() => {
                    column.greatest.map(|most| most.to_string()).unwrap_or_default()
                }
                grade => grade.cloned().unwrap_or_else(|| old(column.place)),
            };
            let id = self.columns.id.map_or("", |place| row.text(place));
            let is_student = self.member_at(row.line).is_some() || id.parse::<u64>().is_ok();
            let is_posting_rule = id.is_empty() && grade.starts_with(['M', 'm']);
            if is_student && ids.insert(id) || is_points_possible(row) || is_posting_rule {
                let cell = |&(_, place): &(_, Option<usize>)| match self.member_at(row.line) {
                    // A spreadsheet may have put separators into the number.
                    Some(member) if place == self.columns.id => {
                        (member.id.clone().unwrap_or_default(), false)
                    }
                    _ => (
                        place.map(old).unwrap_or_default(),
                        place.is_some_and(|it| self.columns.name.contains(&it)),
                    ),
                };
                let mut cells: Vec<_> = columns.iter().map(cell).chain([(grade, false)]).collect();
                if is_points_possible(row) && !cells[0].0.contains(POINTS_POSSIBLE) {
                    cells[0].0 = POINTS_POSSIBLE.into();
                }
                rows.push(cells);
            }
        }
        rows
    }
}
