//! What each column of a roster holds: in Moodle's worksheet, Canvas's gradebook or a plain list.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::row::Row;
use super::sheet::Sheet;
use crate::model::CourseSystem;

/// The titles may stand below a heading of up to this many rows.
const DEEPEST_TITLES: usize = 20;

// Titles are compared as `folded` spells them. In each list the surest is first.
const NAME: &str = "fullname studentname name names student 이름 성명 학생명 학생 氏名 名前 姓名 \
    vollständigername nomcomplet nombrecompleto nomecompleto nom nombre nome naam";
const GIVEN_NAME: &str = "firstname givenname forename first vorname prénom voornaam";
const FAMILY_NAME: &str = "lastname surname familyname last nachname apellido apellidos achternaam";
const ID: &str = "studentid studentnumber studentno 학번 学籍番号 学号 matrikelnummer matrikelnr \
    idnumber orgdefinedid id sid userid identifier";
/// What else a student may name an upload by.
const ALIAS: &str =
    "username login sisuserid sisloginid netid 아이디 email emailaddress mail 이메일";
const GROUP: &str = "group team gruppe groupe grupo gruppo groep 그룹 모둠 조 팀 グループ";
const STATUS: &str = "status statut estado estat stato 상태 状態 ステータス 状态";
const GRADE: &str = "grade total score points mark 점수 성적";

#[derive(Debug, Default)]
pub struct Columns {
    pub system: Option<CourseSystem>,
    /// The place of the titles among the sheet's rows.
    pub titles: Option<usize>,
    /// The place of the first row that may be a student's.
    pub first_student: usize,
    /// The parts of the name, in order.
    pub name: Vec<usize>,
    pub id: Option<usize>,
    pub aliases: Vec<usize>,
    pub group: Option<usize>,
    /// Moodle's, which says what was late.
    pub status: Option<usize>,
    /// Moodle's date of the upload, which is `-` where there is none.
    pub handed_in: Option<usize>,
    /// Moodle's "Grade can be changed".
    pub is_changeable: Option<usize>,
    /// In Moodle's worksheet, the greatest grade is in the next column.
    pub grade: Option<usize>,
    /// Moodle's "Feedback comments".
    pub comment: Option<usize>,
    /// The names were found by their looks, since no title is known.
    pub is_guessed: bool,
}

/// In lower case, and without accents, spaces or punctuation.
pub fn folded(text: &str) -> String {
    let letters =
        text.nfkd().filter(|&letter| letter.is_alphanumeric() && !is_combining_mark(letter));
    letters.flat_map(char::to_lowercase).collect()
}

/// A number as Moodle and Canvas print one, with a point or a comma before its decimals.
pub fn number(text: &str) -> Option<f64> {
    let digits = match text.rsplit_once(['.', ',']) {
        Some((whole, decimals)) => format!("{}.{decimals}", whole.replace(['.', ',', ' '], "")),
        None => text.into(),
    };
    digits.parse().ok().filter(|number: &f64| number.is_finite())
}

impl Columns {
    /// `None` if no column could hold names or ids.
    pub fn of(sheet: &Sheet) -> Option<Self> {
        let tables = || (0..sheet.rows.len().min(DEEPEST_TITLES)).map(|at| Table::at(sheet, at));
        let exported = tables().find_map(|table| table.canvas().or_else(|| table.moodle()));
        exported.or_else(|| tables().find_map(|table| table.titled())).or_else(|| untitled(sheet))
    }
}

/// A sheet, with one of its rows taken for the titles.
struct Table<'a> {
    place: usize,
    titles: Vec<String>,
    title_row: &'a Row,
    body: &'a [Row],
}

impl<'a> Table<'a> {
    fn at(sheet: &'a Sheet, place: usize) -> Self {
        let title_row = &sheet.rows[place];
        let titles = title_row.cells.iter().map(|title| folded(title)).collect();
        Self { place, titles, title_row, body: &sheet.rows[place + 1..] }
    }

    fn all(&self, known: &str) -> Vec<usize> {
        let place = |word| self.titles.iter().position(|title| *title == folded(word));
        known.split_whitespace().filter_map(place).collect()
    }

    fn find(&self, known: &str) -> Option<usize> {
        self.all(known).first().copied()
    }

    /// The column's cells, without those of a footnote.
    fn values(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.body.iter().filter(|row| row.filled_cells() > 1).map(move |row| row.text(column))
    }

    fn columns(&self, system: Option<CourseSystem>) -> Columns {
        Columns {
            system,
            titles: Some(self.place),
            first_student: self.place + 1,
            aliases: [self.all(ID), self.all(ALIAS)].concat(),
            ..Columns::default()
        }
    }

    /// Canvas's titles are English in every language.
    fn canvas(&self) -> Option<Columns> {
        let name = match self.all("student firstname lastname")[..] {
            [student, ..] if self.titles[student] == "student" => vec![student],
            [given, family] => vec![given, family],
            _ => return None,
        };
        let has_points = self.body.iter().take(3).any(is_points_possible);
        let is_export = has_points || self.find("sisloginid sisuserid").is_some();
        let id = self.find("id").filter(|_| is_export)?;
        Some(Columns { name, id: Some(id), ..self.columns(Some(CourseSystem::Canvas)) })
    }

    /// Moodle's titles are in the teacher's language, so the worksheet is known by its shape too.
    fn moodle(&self) -> Option<Columns> {
        let titled_id = self.find("identifier");
        let id = titled_id.unwrap_or(0);
        let is_participant = |text: &str| {
            let word = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
            !word.is_empty() && word.len() < text.len()
        };
        if self.values(id).filter(|text| is_participant(text)).count() * 2
            <= self.values(id).count()
        {
            return None;
        }
        let grade = titled_id.and(self.find("grade")).or_else(|| self.grade_by_shape())?;
        let status = self.find(STATUS);
        let distinct = |column| self.values(column).collect::<HashSet<_>>().len();
        // Under anonymous marking, the status stands where the names would.
        let has_names = status != Some(1) && grade > 2 && distinct(1) * 2 > distinct(id);
        let is_address = |&column: &usize| self.values(column).any(|text| text.contains('@'));
        // "Last modified (submission)" comes before "Last modified (grade)".
        let dates = (grade..self.titles.len())
            .filter(|&column| ends_in_brackets(self.title_row.text(column)));
        // In any language the comments follow those dates.
        let after_dates = dates
            .clone()
            .next_back()
            .map(|date| date + 1)
            .filter(|&column| titled_id.is_none() && !self.title_row.text(column).is_empty());
        let mut columns = Columns {
            comment: self.find("feedbackcomments").or(after_dates),
            is_changeable: self
                .find("gradecanbechanged")
                .or(dates.clone().find(|&date| date > grade + 2).map(|date| date - 1)),
            handed_in: dates.rev().nth(1),
            name: vec![self.find("fullname").unwrap_or(if has_names { 1 } else { id })],
            id: Some(id),
            group: self.find(GROUP),
            status: status.or(grade.checked_sub(1)),
            grade: Some(grade),
            ..self.columns(Some(CourseSystem::Moodle))
        };
        columns.aliases.extend((0..grade).filter(is_address));
        Some(columns)
    }

    /// It stands before the greatest grade, which is the same for all. Some way after it comes
    /// "Last modified (grade)".
    fn grade_by_shape(&self) -> Option<usize> {
        let last_modified =
            self.title_row.cells.iter().rposition(|title| ends_in_brackets(title))?;
        (2..last_modified.saturating_sub(2)).find(|&column| {
            let greatest: HashSet<_> = self.values(column + 1).collect();
            greatest.len() == 1
                && greatest.iter().all(|text| number(text).is_some())
                && self.values(column).all(|text| text.is_empty() || number(text).is_some())
        })
    }

    fn titled(&self) -> Option<Columns> {
        // A heading such as "Names" may stand above the real titles.
        let is_heading = self.title_row.filled_cells() == 1
            && self.body.iter().filter(|row| row.filled_cells() > 1).count() * 2 > self.body.len();
        if is_heading {
            return None;
        }
        let (given, whole) = (self.find(GIVEN_NAME), self.find(NAME));
        // Beside a "Vorname", "Name" is the family's, and beside an "Apellido", "Nombre" is not.
        let name = match (self.find("fullname"), given, self.find(FAMILY_NAME)) {
            (Some(full), ..) => vec![full],
            (_, Some(given), family) => {
                [Some(given), family.or(whole)].into_iter().flatten().collect()
            }
            (_, None, family) => whole.into_iter().chain(family).collect(),
        };
        let id = self.find(ID);
        if name.is_empty() && id.is_none() {
            return None;
        }
        let mut columns =
            Columns { group: self.find(GROUP), grade: self.find(GRADE), ..self.columns(None) };
        let others = || {
            let is_known = |column: &usize| {
                name.contains(column) || [id, columns.group, columns.grade].contains(&Some(*column))
            };
            (0..self.titles.len()).filter(move |column| !is_known(column))
        };
        let guessed_id =
            others().find(|&column| looks_like_ids(self.body, column, LEAST_UNTITLED_ID));
        let guessed_name = others().find(|&column| looks_like_names(self.body, column));
        columns.id = id.or(guessed_id).or(columns.aliases.first().copied());
        columns.is_guessed = name.is_empty() && guessed_name.is_some();
        columns.name = if name.is_empty() { Vec::from_iter(guessed_name.or(id)) } else { name };
        Some(columns)
    }
}

/// A shorter number in a column of another title is more likely a mark or a row's number.
const LEAST_UNTITLED_ID: usize = 4;

pub fn is_points_possible(row: &Row) -> bool {
    row.cells.iter().any(|cell| folded(cell) == "pointspossible")
}

pub fn ends_in_brackets(title: &str) -> bool {
    title.trim_end().ends_with([')', '）'])
}

fn untitled(sheet: &Sheet) -> Option<Columns> {
    // The rows of a heading have one cell each.
    let start = sheet.rows.iter().take(DEEPEST_TITLES).position(|row| row.filled_cells() > 1);
    let start = start.unwrap_or(0);
    let (first, rest) = sheet.rows[start..].split_first()?;
    let body = if rest.is_empty() { &sheet.rows[start..] } else { rest };
    let columns = || 0..sheet.width();
    let ids = |shortest| columns().find(|&column| looks_like_ids(body, column, shortest));
    let id = ids(LEAST_UNTITLED_ID).or_else(|| ids(1));
    let mut name: Vec<_> =
        columns().filter(|&column| Some(column) != id && looks_like_names(body, column)).collect();
    // `Lee, Ann` without quotes, or a family name and a given one, make two columns of single words.
    let is_word = |column| {
        body.iter().all(|row| !row.text(column).contains(' ') && row.text(column).is_ascii())
    };
    let is_split = matches!(name[..], [first, second, ..] if second == first + 1 && is_word(first));
    name.truncate(if is_split { 2 } else { 1 });
    if name.is_empty() {
        name.push(id?);
    }
    let has_titles =
        id.is_some_and(|id| !first.text(id).contains(|letter: char| letter.is_ascii_digit()));
    Some(Columns {
        titles: has_titles.then_some(start),
        first_student: start + usize::from(has_titles),
        name,
        id,
        is_guessed: sheet.width() > 1,
        ..Columns::default()
    })
}

fn mostly(body: &[Row], column: usize, test: impl Fn(&str) -> bool) -> bool {
    let fitting: HashSet<_> =
        body.iter().map(|row| row.text(column)).filter(|text| test(text)).collect();
    fitting.len() * 2 > body.len()
}

fn looks_like_ids(body: &[Row], column: usize, shortest: usize) -> bool {
    mostly(body, column, |text| {
        text.len() >= shortest
            && text.contains(|letter: char| letter.is_ascii_digit())
            && !text.contains([' ', '@', '/', ':'])
    })
}

fn looks_like_names(body: &[Row], column: usize) -> bool {
    mostly(body, column, |text| text.contains(char::is_alphabetic) && !text.contains('@'))
}
