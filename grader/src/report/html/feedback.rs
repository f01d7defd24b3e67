//! The students' pages, in a folder or in the zip that Moodle imports.

use std::collections::HashSet;
use std::io::Write;
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::student::{Section, page};
use crate::error::{During, Result};
use crate::model::{Identity, first_free};
use crate::report::gradebook::{Gradebook, Row, is_assignment};
use crate::report::{Results, text};
use crate::system::files::{AtomicFile, write_atomically};

/// Leaves room for what follows a name within the 255 bytes that a file's name may have.
const LONGEST_NAME: usize = 190;

/// Writes `NAME.html` for each student, keeping clear of the names in `taken`.
pub fn write(reports: &[Results], folder: &Path, taken: &[String]) -> Result<()> {
    let mut taken = taken.iter().map(|name| name.to_lowercase()).collect();
    each_page(reports, false, |row, page| {
        write_atomically(&folder.join(file_name(&row.key, &mut taken)), page.as_bytes())
    })
}

/// Returns the students whose pages Moodle will pass over, since it has no number for them.
pub fn write_zip(reports: &[Results], path: &Path) -> Result<Vec<String>> {
    let mut file = AtomicFile::create(path)?;
    let mut zip = ZipWriter::new(&mut file);
    let (mut numbers, mut taken, mut unknown) = (HashSet::new(), HashSet::new(), Vec::new());
    each_page(reports, true, |row, page| {
        let name = match &row.student.moodle_number {
            // A group's members share one number, and get one page.
            Some(number) if !numbers.insert(number.clone()) => return Ok(()),
            Some(number) => moodle_name(addressee(&row.student), number),
            None => {
                unknown.push(row.key.clone());
                file_name(&row.key, &mut taken)
            }
        };
        zip.start_file(name, SimpleFileOptions::default()).at("write", path)?;
        zip.write_all(page.as_bytes()).at("write", path)
    })?;
    zip.finish().at("write", path)?;
    file.commit().map(|()| unknown)
}

fn addressee(student: &Identity) -> &str {
    student.group.as_ref().filter(|_| student.moodle_number.is_some()).unwrap_or(&student.name)
}

/// Only an assignment's problems share a page.
fn each_page(
    reports: &[Results],
    is_for_moodle: bool,
    mut put: impl FnMut(&Row, String) -> Result<()>,
) -> Result<()> {
    for together in reports.chunks(if is_assignment(reports) { reports.len() } else { 1 }) {
        let planned: Vec<_> = together.iter().map(|report| report.case_names().len()).collect();
        for row in Gradebook::of(together)?.rows {
            let mut parts = Vec::new();
            for ((report, &planned), mark) in together.iter().zip(&planned).zip(&row.marks) {
                if let Some(mark) = mark {
                    parts.push(Section::new(&report.heading, planned, &*report.get(mark.index)?));
                }
            }
            let title = if is_for_moodle { addressee(&row.student) } else { &row.student.name };
            put(&row, page(title, &parts))?;
        }
    }
    Ok(())
}

/// Moodle cuts the name at its underscores, and passes over one that starts with `.` or `~`.
/// Every release takes this form, which has no folder.
fn moodle_name(student: &str, number: &str) -> String {
    let name = safe_stem(student).replace('_', " ");
    let number: String = number.chars().filter(char::is_ascii_digit).take(20).collect();
    format!(
        "{}_{number}_assignsubmission_file_feedback.html",
        name.trim_start_matches(['~', '.', ' '])
    )
}

fn safe_stem(student: &str) -> String {
    let mut stem = String::new();
    for character in text::name(student).trim_start_matches('.').chars() {
        if stem.len() < LONGEST_NAME {
            stem.push(if r#"/\:*?"<>|"#.contains(character) { '_' } else { character });
        }
    }
    stem
}

/// A name that stays in its folder and differs from all others, also once copied to Windows.
fn file_name(student: &str, taken: &mut HashSet<String>) -> String {
    first_free(&safe_stem(student), |stem| taken.insert(stem.to_lowercase() + ".html")) + ".html"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_disturb_how_moodle_finds_the_number() {
        let name = moodle_name("~.a_9_b/c", "17");
        assert_eq!(name, "a 9 b c_17_assignsubmission_file_feedback.html");
        assert!(moodle_name(&"김".repeat(200), &"7".repeat(99)).len() <= 255);
    }

    #[test]
    fn every_student_gets_a_file_of_their_own_inside_the_folder() {
        let mut taken = HashSet::new();
        let names = ["../up", "a/b", "A_b", "김.py"].map(|name| file_name(name, &mut taken));
        assert_eq!(names, ["_up.html", "a_b.html", "A_b (2).html", "김.py.html"]);
        assert!(file_name(&"김".repeat(200), &mut taken).len() <= 255);
    }
}
