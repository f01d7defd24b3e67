//! The roster written back with its grades, for the course system to import.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;

use super::comment::Comments;
use super::csv::{as_text, sheet};
use super::gradebook::{Gradebook, Row};
use super::{WRITING, figures};
use crate::course::{Filled, GradeColumn, Lock, Roster};
use crate::error::{During, Result};
use crate::model::{CourseSystem, some_of};

pub struct FilledRoster {
    filled: Filled,
    pub warnings: Vec<String>,
}

impl FilledRoster {
    pub fn new(gradebook: &Gradebook, roster: &Roster, column: &GradeColumn) -> Self {
        let mut warnings = Vec::new();
        // Moodle passes over a grade above its greatest without a word.
        let scale = match (gradebook.points(), column.greatest) {
            (Some(ours), Some(theirs)) if ours > 0.0 && (ours - theirs).abs() > 1e-6 => {
                warnings.push(format!(
                    "{} grades out of {}, so the totals out of {} are scaled to that",
                    roster.path.display(),
                    figures::points(theirs),
                    figures::points(ours)
                ));
                theirs / ours
            }
            _ => 1.0,
        };
        let is_in_group = |row: &Row| row.student.group.is_some() && !row.student.unlisted;
        let has_hidden_members =
            roster.system() == Some(CourseSystem::Canvas) && gradebook.rows.iter().any(is_in_group);
        if has_hidden_members {
            warnings.push(
                "Canvas names one member of each group, so students without an upload get no \
                 grade in the gradebook; give them their group's"
                    .into(),
            );
        }
        let is_graded = |row: &&Row| !(has_hidden_members && row.has_nothing());
        let (mut grades, mut commented) = (HashMap::new(), HashMap::new());
        let (mut without, mut kept, mut changed) = (Vec::new(), Vec::new(), Vec::new());
        let mut locked = BTreeMap::<_, Vec<_>>::new();
        for row in gradebook.rows.iter().filter(is_graded) {
            let (name, Some(line)) = (row.student.name.clone(), row.student.roster_line) else {
                continue;
            };
            if let Some(lock) = roster.lock(column, line) {
                if lock == Lock::Unchangeable || !row.has_nothing() {
                    locked.entry(lock).or_default().push(name);
                }
                continue;
            }
            let old = roster
                .old_grade(column, line)
                .map(|old| old.map_or_else(String::from, figures::points));
            // Both importers read a decimal point in every language.
            match (old, row.total().map(|total| figures::points(total * scale))) {
                (_, None) => {
                    without.push(name);
                    commented.insert(line, row);
                }
                // The teacher may have graded work that came another way.
                (Some(old), Some(new)) if old != new && row.has_nothing() => kept.push(name),
                (old, Some(new)) => {
                    let old = old.filter(|old| *old != new);
                    changed.extend(old.map(|old| format!("{name} from {old} to {new}")));
                    grades.insert(line, new);
                    commented.insert(line, row);
                }
            }
        }
        let mut warn = |what: &str, names: &[String], why: &str| {
            if !names.is_empty() {
                warnings.push(format!("the gradebook {what} {}{why}", some_of(names)));
            }
        };
        for (lock, names) in locked {
            let reason = match lock {
                Lock::Excused => "the roster says EX, for excused",
                Lock::NotAssigned => "the roster says N/A, for not assigned",
                Lock::Unchangeable => {
                    "the grade is locked or overridden in Moodle's gradebook, so it cannot be changed"
                }
            };
            warn("has no new grade for", &names, &format!(": {reason}"));
        }
        warn("has no new grade for", &without, ", whose work could not all be graded");
        warn("keeps the roster's grade for", &kept, ", who handed in nothing");
        warn("changes the grade of", &changed, "");
        let comments = Comments::new(gradebook);
        let comment = |line, old: &str| Some(comments.of(commented.get(&line)?, old));
        Self { filled: roster.filled(column, &grades, &comment), warnings }
    }

    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        let Filled { rows, delimiter, has_byte_order_mark } = &self.filled;
        let mut sheet = sheet(out, *delimiter, *has_byte_order_mark)?;
        let cell = |(text, is_guarded): &(String, _)| {
            if *is_guarded { as_text(text) } else { text.clone() }
        };
        rows.iter().try_for_each(|row| sheet.write_record(row.iter().map(cell))).during(WRITING)?;
        sheet.flush().during(WRITING)
    }
}
