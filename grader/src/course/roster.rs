//! The list of a course's students.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;
use unicode_normalization::UnicodeNormalization;

use super::columns::{Columns, ends_in_brackets, folded, is_points_possible};
use super::row::Row;
use super::sheet::Sheet;
use crate::error::{Error, Result};
use crate::model::{CourseSystem, Guess};
use crate::system::Decoder;

pub struct Roster {
    pub path: PathBuf,
    pub guesses: Vec<Guess>,
    pub(super) sheet: Sheet,
    pub(super) columns: Columns,
    pub(super) members: Vec<Member>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Member {
    pub line: usize,
    pub name: String,
    pub id: Option<String>,
    /// User names and other numbers.
    pub aliases: Vec<String>,
    pub group: Option<String>,
    /// Whether the upload was late, if there is one and the roster tells.
    pub late: Option<bool>,
    /// The roster says that there is an upload.
    pub has_handed_in: bool,
    /// The student never submitted it.
    pub is_draft: bool,
}

impl Roster {
    pub fn read(path: &Path, decoder: &Decoder) -> Result<Self> {
        let decoder = decoder.fresh();
        let mut roster = Self::of(path, Sheet::read(path, &decoder)?)?;
        roster.guesses.extend(decoder.guesses());
        Ok(roster)
    }

    pub(super) fn of(path: &Path, sheet: Sheet) -> Result<Self> {
        let nobody = || {
            let remedy = "give Moodle's grading worksheet, Canvas's gradebook, or a list with the \
                          columns `name` and `id`";
            Error::in_file(path, format_args!("lists no students; {remedy}"))
        };
        let columns = Columns::of(&sheet).ok_or_else(nobody)?;
        let members = members(&sheet, &columns).map_err(|cause| Error::in_file(path, cause))?;
        let first = members.first().ok_or_else(nobody)?;
        let mut guesses = Vec::new();
        if columns.is_guessed {
            let (name, id) = (&first.name, first.id.as_deref().unwrap_or("none"));
            guesses.push(Guess {
                about: "roster_columns".into(),
                value: format!("names in column {}", columns.name[0] + 1),
                detail: format!(
                    "{} has no known titles; its first student is taken to be {name}, with the id {id}",
                    path.display()
                ),
                flag: "a first row with the titles `name` and `id`".into(),
            });
        }
        Ok(Self { path: path.into(), guesses, sheet, columns, members })
    }

    /// Whether `file` lists some of the same students, as a gradebook made from this roster does.
    pub fn resembles(&self, file: &Path) -> bool {
        let names: HashSet<_> = self.members.iter().map(|member| &member.name).collect();
        Self::read(file, &Decoder::default())
            .is_ok_and(|other| other.members.iter().any(|member| names.contains(&member.name)))
    }

    pub(super) fn member_at(&self, line: usize) -> Option<&Member> {
        let place = self.members.binary_search_by_key(&line, |member| member.line);
        place.ok().map(|place| &self.members[place])
    }

    pub fn system(&self) -> Option<CourseSystem> {
        self.columns.system
    }
}

fn members(sheet: &Sheet, columns: &Columns) -> Result<Vec<Member>, String> {
    let titles = columns.titles.map(|place| &sheet.rows[place].cells);
    let (mut members, mut places) = (Vec::<Member>::new(), HashMap::new());
    for row in &sheet.rows[columns.first_student..] {
        // Lists that were pasted together repeat their titles.
        if Some(&row.cells) == titles {
            continue;
        }
        let Some(member) = member(row, columns)? else { continue };
        let place = match &member.id {
            Some(id) => *places.entry(id_key(id)).or_insert(members.len()),
            None => members.len(),
        };
        match members.get(place) {
            None => members.push(member),
            Some(twin) if twin.name == member.name => {}
            Some(twin) => {
                return Err(format!(
                    "lines {} and {} give {} and {} the same id; mend one",
                    twin.line, member.line, twin.name, member.name
                ));
            }
        }
    }
    Ok(members)
}

/// `None` for a row that is no student's.
fn member(row: &Row, columns: &Columns) -> Result<Option<Member>, String> {
    let filled =
        |column: Option<usize>| column.map(|at| row.text(at)).filter(|text| !text.is_empty());
    let words = columns.name.iter().flat_map(|&column| row.text(column).split_whitespace());
    let mut name: String = words.collect::<Vec<_>>().join(" ").nfc().collect();
    let mut id = filled(columns.id).map(|text| id(text, row.line)).transpose()?;
    match columns.system {
        // Canvas has rows about the assignments, and a student for the teacher to try things as.
        Some(CourseSystem::Canvas) if is_points_possible(row) => return Ok(None),
        Some(CourseSystem::Canvas) if ["studenttest", "teststudent"].contains(&&*folded(&name)) => {
            return Ok(None);
        }
        Some(CourseSystem::Moodle) => {
            id = id.and_then(|text| {
                text.rsplit(|letter: char| !letter.is_ascii_digit()).next().map(String::from)
            });
        }
        None if columns.id.is_none() => (name, id) = with_typed_id(&name),
        _ => {}
    }
    id = id.filter(|id| !folded(id).is_empty());
    let is_footer =
        ["total", "sum", "average", "합계", "평균"].map(folded).contains(&folded(&name))
            || id.is_none() && columns.id.is_some() && name.contains(':');
    if is_footer || id.is_none() && (folded(&name).is_empty() || columns.system.is_some()) {
        return Ok(None);
    }
    let aliases = columns.aliases.iter().filter(|&&column| Some(column) != columns.id);
    let aliases = aliases
        .filter_map(|&column| filled(Some(column)))
        .chain(filled(columns.id).filter(|text| text.contains('@')));
    Ok(Some(Member {
        line: row.line,
        name: if name.is_empty() { id.clone().unwrap_or_default() } else { name },
        id,
        aliases: aliases.filter_map(|alias| alias.split('@').next()).map(String::from).collect(),
        group: filled(columns.group).map(String::from),
        has_handed_in: filled(columns.handed_in).is_some_and(|date| date != "-"),
        is_draft: filled(columns.status).is_some_and(says_draft),
        late: filled(columns.status).map(says_late),
    }))
}

/// Without what Excel adds to an id that it takes for a number.
fn id(text: &str, line: usize) -> Result<String, String> {
    static FORMS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [
            r"^\d(?:[.,]\d+)?[eE]\+\d+$",
            "^(\\d{1,3}(?:[,.' \u{a0}\u{202f}]\\d{3})+|\\d+)(?:[.,]00?)?$",
        ]
        .map(|pattern| Regex::new(pattern).expect("a fixed pattern"))
    });
    let [rounded, grouped] = &*FORMS;
    if rounded.is_match(text) {
        return Err(format!(
            "line {line}: Excel has rounded an id to {text}; format the column as text, fill it \
             in again and save"
        ));
    }
    Ok(match grouped.captures(text) {
        Some(parts) => parts[1].chars().filter(char::is_ascii_digit).collect(),
        None => text.into(),
    })
}

/// Excel drops the zeros at the start of a number.
pub(super) fn id_key(id: &str) -> String {
    folded(id).trim_start_matches('0').into()
}

/// A list that was typed as `20231234 Ann Lee` or as `Ann Lee 20231234`.
fn with_typed_id(line: &str) -> (String, Option<String>) {
    let is_id = |word: &str| word.bytes().filter(u8::is_ascii_digit).count() >= 3;
    match (line.split_once(' '), line.rsplit_once(' ')) {
        (Some((id, name)), _) | (_, Some((name, id))) if is_id(id) => {
            (name.into(), Some(id.into()))
        }
        _ => (line.into(), None),
    }
}

/// As in `Submitted for grading - 2 hours 5 mins late - Graded`. In any language, only that part
/// has a number in it, apart from an extension, whose date has a year.
fn says_late(status: &str) -> bool {
    status.replace(['–', '—'], "-").split(" - ").skip(1).any(|part| {
        let numbers = part.split(|letter: char| !letter.is_ascii_digit());
        matches!(numbers.map(str::len).max(), Some(1..=3))
    })
}

/// In any language, only `Draft (not submitted)` explains itself in brackets.
fn says_draft(status: &str) -> bool {
    status.replace(['–', '—'], "-").split(" - ").next().is_some_and(ends_in_brackets)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::testing::{MOODLE, roster};
    use crate::mutations::mutations;

    fn listed(text: &str) -> Vec<String> {
        let line = |member: &Member| {
            let late = if member.late == Some(true) { " late" } else { "" };
            format!("{} #{}{late}", member.name, member.id.as_deref().unwrap_or(""))
        };
        roster(text).unwrap().members.iter().map(line).collect()
    }

    #[test]
    fn a_worksheet_is_read_in_any_language() {
        let german = "\
ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung)
Teilnehmer/in17;Ann Lee;a@example.edu;Zur Bewertung abgegeben - 2 Stunden später - Bewertet;7,50;20,00;Ja;Montag, 3. März 2025, 02:04;-
Teilnehmer/in18;김민수;b@example.edu;Zur Bewertung abgegeben;;20,00;Ja;-;-
";
        for worksheet in [MOODLE, german] {
            assert_eq!(listed(worksheet), ["Ann Lee #17 late", "김민수 #18"]);
            assert_eq!(roster(worksheet).unwrap().system(), Some(CourseSystem::Moodle));
        }
    }

    #[test]
    fn a_row_of_sums_leaves_a_worksheet_moodle_s() {
        let edited = MOODLE.replace(" - ", " – ") + "Total,,,,,,200\n";
        assert_eq!(listed(&edited), ["Ann Lee #17 late", "김민수 #18"]);
    }

    #[test]
    fn only_the_students_of_a_canvas_gradebook_are_students() {
        let gradebook = "Student,ID,SIS Login ID,Section,HW (7)\n,,,,Manual Posting\n    Points Possible,,,,10.00\n\
                         \"Lee, Ann\",5512,alee,A,\n\"Student, Test\",99,f00d,A,\n";
        assert_eq!(listed(gradebook), ["Lee, Ann #5512"]);
    }

    #[test]
    fn a_plain_list_gives_the_same_students_however_it_was_saved() {
        for list in [
            "name,id\nAnn Lee,20231234\nBo Kim,20235678\n",
            "sep=;\nID ;Name\n20231234;Ann Lee\n;\n20235678; Bo  Kim \n",
            "Class list\t\t\n\n번호\t학번\t이름\n1\t20231234\tAnn Lee\n2\t20235678\tBo Kim\n",
            "Last name,First name,Student No.\nLee,Ann,\"=\"\"20231234\"\"\"\nKim,Bo,'20235678\nTotal,,2\n",
            "name,id\nAnn Lee,\"20,231,234\"\nname,id\nBo Kim,20235678.0\nAnn Lee,20231234",
            "1,20231234,Ann Lee\n2,20235678,Bo Kim\n",
            "Opiskelija;Numero\nAnn Lee;20231234\nBo Kim;20235678\n",
            "20231234 Ann Lee\nBo Kim 20235678\n",
        ] {
            assert_eq!(listed(list), ["Ann Lee #20231234", "Bo Kim #20235678"], "{list}");
        }
    }

    #[test]
    fn a_list_that_cannot_be_trusted_is_refused_with_its_line() {
        for (list, cause) in [
            ("name,id\n\nAnn,2.02312E+11\n", "line 3: Excel has rounded"),
            ("name,id\nAnn,007\nBo,7\n", "lines 2 and 3"),
            ("name,id\n\"Ann,7\nBo,8\n", "line 2 opens a quotation"),
            ("name,id\n", "lists no students"),
            ("", "lists no students"),
        ] {
            let error = roster(list).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn a_damaged_worksheet_is_refused_or_names_everyone_that_it_lists() {
        for roster in mutations(MOODLE, 300).filter_map(|text| roster(&text).ok()) {
            assert!(roster.members.iter().all(|member| !member.name.is_empty()));
        }
    }
}
