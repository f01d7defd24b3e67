//! The roster's column for the grades, and the roster with that column filled in.

use std::collections::HashMap;

use super::columns::{ends_in_brackets, folded, number};
use super::roster::Roster;
use super::row::Row;
use crate::error::{Error, Result};
use crate::model::{CourseSystem, Guess};

/// Moodle answers "Grade can be changed" in the teacher's language.
const NO: &str = "no nein non nee não nej nei ei nie ne nem nu ez hayır tidak không нет ні не όχι \
    لا לא خیر ไม่ 아니오 아니요 いいえ 否";

pub struct GradeColumn {
    /// One past the last column, if it is to be added.
    pub(super) place: usize,
    pub(super) title: String,
    /// The greatest grade that the course system takes there.
    pub greatest: Option<f64>,
    pub guess: Option<Guess>,
}

/// Why a course system takes no grade for a student.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lock {
    /// Canvas's `EX`.
    Excused,
    /// Canvas's `N/A`.
    NotAssigned,
    /// The grade is locked or overridden in Moodle's gradebook.
    Unchangeable,
}

/// A roster as its course system imports it.
pub struct Filled {
    /// All of one width. A cell that is marked could hold a formula of a student's making.
    pub rows: Vec<Vec<(String, bool)>>,
    pub delimiter: u8,
    pub has_byte_order_mark: bool,
}

/// From a student's line and the comment that they have, to their new one.
type Comment<'a> = &'a dyn Fn(usize, &str) -> Option<String>;

impl Roster {
    /// `stated` is the title that the user asked for. The `assignment` is worth `points`.
    pub fn grade_column(
        &self,
        stated: Option<&str>,
        assignment: &str,
        points: Option<f64>,
    ) -> Result<GradeColumn> {
        match self.system() {
            Some(CourseSystem::Moodle) => self.moodle_column(),
            Some(_) => self.canvas_column(stated, assignment, points),
            None => Ok(self.plain_column(stated)),
        }
    }

    pub(super) fn title(&self, column: usize) -> &str {
        self.columns.titles.map_or("", |place| self.sheet.rows[place].text(column))
    }

    pub(super) fn titled(&self, title: &str) -> Option<usize> {
        (0..self.sheet.width()).find(|&at| folded(self.title(at)) == folded(title))
    }

    pub(super) fn column(&self, place: usize, greatest: Option<f64>) -> GradeColumn {
        let greatest = greatest.filter(|&greatest| greatest > 0.0);
        GradeColumn { place, title: self.title(place).into(), greatest, guess: None }
    }

    pub(super) fn new_column(&self, title: &str, greatest: Option<f64>) -> GradeColumn {
        GradeColumn { title: title.into(), ..self.column(self.sheet.width(), greatest) }
    }

    pub(super) fn body(&self) -> &[Row] {
        &self.sheet.rows[self.columns.first_student..]
    }

    pub(super) fn member_rows(&self) -> impl Iterator<Item = &Row> {
        self.body().iter().filter(|row| self.member_at(row.line).is_some())
    }

    pub(super) fn has_no_grades(&self, column: usize) -> bool {
        self.member_rows().all(|row| grade_in(row.text(column)).is_none())
    }

    fn moodle_column(&self) -> Result<GradeColumn> {
        let place = self.columns.grade.unwrap_or_default();
        if self.titled("scale").is_some() {
            let cause =
                "grades on a scale, not in points; change that in the assignment's settings";
            return Err(Error::in_file(&self.path, cause));
        }
        let greatest = self.titled("maximumgrade").unwrap_or(place + 1);
        Ok(self.column(place, self.body().iter().find_map(|row| number(row.text(greatest)))))
    }

    /// Grades that are there already are replaced only when their column is asked for.
    fn plain_column(&self, stated: Option<&str>) -> GradeColumn {
        let place = match stated {
            Some(title) => self.titled(title),
            None => self.columns.grade.filter(|&place| self.has_no_grades(place)),
        };
        let new_title =
            stated.unwrap_or(if self.titled("total").is_some() { "new total" } else { "total" });
        place.map_or_else(|| self.new_column(new_title, None), |place| self.column(place, None))
    }

    fn cell(&self, line: usize, column: usize) -> &str {
        let place = self.sheet.rows.binary_search_by_key(&line, |row| row.line);
        place.map_or("", |place| self.sheet.rows[place].text(column))
    }

    /// The grade that the student on this line has already: a number, or text such as `B+`.
    pub fn old_grade(&self, column: &GradeColumn, line: usize) -> Option<Result<f64, &str>> {
        grade_in(self.cell(line, column.place)).map(|text| number(text).ok_or(text))
    }

    pub fn lock(&self, column: &GradeColumn, line: usize) -> Option<Lock> {
        let says_no = |place| {
            let answer = folded(self.cell(line, place));
            NO.split_whitespace().any(|no| folded(no) == answer)
        };
        let unchangeable = self.columns.is_changeable.is_some_and(says_no);
        lock_in(self.cell(line, column.place)).or(unchangeable.then_some(Lock::Unchangeable))
    }

    /// `grades` are by the students' lines. Whoever has none keeps what the roster says.
    pub fn filled(
        &self,
        column: &GradeColumn,
        grades: &HashMap<usize, String>,
        comment: Comment,
    ) -> Filled {
        let rows = match self.system() {
            Some(CourseSystem::Canvas) => self.canvas_rows(column, grades),
            _ => self.whole_rows(column, grades, comment),
        };
        let delimiter = match (self.system(), self.sheet.delimiter) {
            (None, delimiter) | (Some(CourseSystem::Canvas), delimiter @ b';') => delimiter,
            _ => b',',
        };
        // Excel needs the mark to read UTF-8, but Canvas does not know `LastName` behind one.
        let has_last_names =
            self.system() == Some(CourseSystem::Canvas) && self.columns.name.len() > 1;
        let has_byte_order_mark = !self.sheet.is_plain_utf8 && !has_last_names;
        Filled { rows, delimiter, has_byte_order_mark }
    }

    fn whole_rows(
        &self,
        column: &GradeColumn,
        grades: &HashMap<usize, String>,
        comment: Comment,
    ) -> Vec<Vec<(String, bool)>> {
        let (sheet, system) = (&self.sheet, self.system());
        let is_new = column.place == sheet.width();
        // An importer wants the titles in the first row, and a title for every column.
        let start = self.columns.titles.filter(|_| system.is_some()).unwrap_or(0);
        let is_used = |&place: &usize| {
            place == column.place || system.is_none() || !self.title(place).is_empty()
        };
        let places: Vec<_> = (0..sheet.width() + usize::from(is_new)).filter(is_used).collect();
        let may_be_guarded: Vec<_> =
            places.iter().map(|&place| self.is_for_people(place)).collect();
        let mut rows = Vec::new();
        for (index, row) in sheet.rows.iter().enumerate().skip(start) {
            let is_titles = Some(index) == self.columns.titles;
            let grade = match grades.get(&row.line) {
                _ if is_new && is_titles => Some(column.title.clone()),
                grade => grade.cloned(),
            };
            let cell = |(&place, &may_be_guarded): (&usize, &bool)| {
                let old = || row.cells.get(place).cloned().unwrap_or_default();
                let new = match place {
                    _ if place == column.place => grade.clone(),
                    _ if Some(place) == self.columns.comment => comment(row.line, &old()),
                    _ => None,
                };
                let text = new.unwrap_or_else(old);
                let is_harmless = text.trim() == "-" || number(text.trim()).is_some();
                (text, may_be_guarded && !is_harmless && !(is_titles && system.is_some()))
            };
            rows.push(places.iter().zip(&may_be_guarded).map(cell).collect());
        }
        rows
    }

    /// Whether the importer ignores the column's text. It would store a changed comment or note.
    fn is_for_people(&self, place: usize) -> bool {
        self.system().is_none()
            || (place..self.sheet.width()).any(|later| ends_in_brackets(self.title(later)))
            || Some(place) < self.columns.grade
    }
}

fn lock_in(cell: &str) -> Option<Lock> {
    match &*cell.to_ascii_uppercase() {
        "EX" => Some(Lock::Excused),
        "N/A" => Some(Lock::NotAssigned),
        _ => None,
    }
}

fn grade_in(cell: &str) -> Option<&str> {
    Some(cell).filter(|cell| !["", "-"].contains(cell) && lock_in(cell).is_none())
}
