//! A class's entries, gathered so that each student has one row.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::canvas::Bundle;
use super::listing::{self, Entry};
use crate::error::Result;
use crate::model::{CourseSystem, Identity};
use crate::submission::candidates::Item;
use crate::submission::copies::stem;
use crate::submission::wanted::Wanted;
use crate::system::{Decoder, archive};

/// A shorter name, such as `A` or `1`, may well be part of a student's.
const SHORTEST_TELLING_NAME: usize = 3;

/// What one student handed in at one time.
pub struct Attempt {
    pub identity: Identity,
    /// The first of its entries.
    pub path: PathBuf,
    pub items: Vec<Item>,
    /// The names of the items that say whose they are, and nothing about a problem.
    pub own_names: Vec<String>,
}

pub struct Attempts<'a> {
    problems: &'a [Wanted],
    /// By the course system's id, or else by the name in lower case. The earliest is first.
    students: BTreeMap<(bool, String), Vec<Attempt>>,
}

impl<'a> Attempts<'a> {
    /// Each of `groups` has the entries with one course system's label, or one entry without any.
    pub fn gather(
        groups: &[Vec<Entry>],
        problems: &'a [Wanted],
        is_canvas: bool,
        decoder: &Decoder,
    ) -> Result<Vec<Vec<Attempt>>> {
        let mut attempts = Self { problems, students: BTreeMap::new() };
        for group in groups {
            if !attempts.add_labelled(group, is_canvas) {
                group.iter().try_for_each(|entry| attempts.add_loose(entry, decoder))?;
            }
        }
        let mut students: Vec<_> = attempts.students.into_values().collect();
        for attempts in &mut students {
            attempts.sort_by(|a, b| a.identity.handed_in.cmp(&b.identity.handed_in));
        }
        Ok(students)
    }

    /// Adds nothing unless a course system has named the entries.
    fn add_labelled(&mut self, entries: &[Entry], is_canvas: bool) -> bool {
        let labels: Vec<_> = entries.iter().filter_map(Entry::label).collect();
        let Some(latest) = labels.iter().max_by_key(|label| &label.identity.handed_in) else {
            return false;
        };
        let bundle = (latest.system == CourseSystem::Canvas).then(|| Bundle::read(entries));
        let (mut items, mut own_names) = (Vec::new(), Vec::new());
        for (entry, label) in entries.iter().zip(&labels) {
            let name = match &bundle {
                _ if label.file.is_empty() && entry.path.is_dir() => String::new(),
                _ if matches!(label.file, "" | "." | "..") => {
                    own_names.push(entry.name.clone());
                    entry.name.clone()
                }
                Some(bundle) => self.canvas_name(label.file, bundle),
                None => label.file.into(),
            };
            items.push(Item { name: name.into(), path: entry.path.clone() });
        }
        // A class of one gives no other sign of being Canvas's.
        let is_for_a_problem =
            |item: &Item| self.problem_called(stem(&item.name.to_string_lossy()));
        let is_one_student =
            entries.len() > 1 && bundle.is_some_and(|files| files.hangs_together());
        let is_sure = latest.is_sure(is_canvas);
        // Canvas never gives one student two files of one name.
        let has_namesakes =
            labels.iter().map(|label| label.file).collect::<HashSet<_>>().len() < labels.len();
        if !is_sure && (has_namesakes || !(is_one_student || items.iter().any(is_for_a_problem))) {
            return false;
        }
        let identity = latest.identity.clone();
        // Blackboard's and Brightspace's labels differ from one attempt to the next.
        let key = identity.id.clone().filter(|_| identity.handed_in.is_some());
        let attempt = Attempt { identity, path: entries[0].path.clone(), items, own_names };
        self.students.entry((true, key.unwrap_or(latest.owner.into()))).or_default().push(attempt);
        true
    }

    /// The `-2` of `task-2.c` is not Canvas's if a problem is called so.
    fn canvas_name(&self, file: &str, bundle: &Bundle) -> String {
        let original = bundle.original_name(file);
        let is_own = self.problem_called(stem(file)) && !self.problem_called(stem(&original));
        if is_own { file.into() } else { original }
    }

    /// `kim/`, `kim.zip`, `kim_maze.c`, or a folder `maze/` with everyone's program for it.
    fn add_loose(&mut self, entry: &Entry, decoder: &Decoder) -> Result<()> {
        let is_folder = entry.path.is_dir() && !entry.path.is_symlink();
        if is_folder && self.problem_called(&entry.name) {
            for inner in listing::entries(&entry.path, decoder)? {
                if !inner.name.starts_with('.') {
                    let student = self.student_of(&inner).unwrap_or_else(|| inner.bare().into());
                    // Under this name, `maze/zorder.c` stays a program for maze.
                    let name = Path::new(&entry.name).with_extension(extension(&inner));
                    self.add_item(&student, name, &inner.path);
                }
            }
        } else if let Some(student) = self.student_of(entry) {
            let place = self.place_of_problem(entry.bare()).unwrap_or_default();
            let name = format!("{}{}", &entry.bare()[place], &entry.name[entry.bare().len()..]);
            self.add_item(&student, name.into(), &entry.path);
        } else {
            let name = if is_folder { "" } else { &entry.name };
            let attempt = self.add_item(entry.bare(), name.into(), &entry.path);
            attempt.own_names.push(entry.name.clone());
        }
        Ok(())
    }

    /// The rest of a name that has a problem's in it.
    fn student_of(&self, entry: &Entry) -> Option<String> {
        let name = entry.bare();
        let place = self.place_of_problem(name)?;
        let is_file = !entry.path.is_dir() && !archive::is_archive(&entry.path);
        if !is_file && place.len() < SHORTEST_TELLING_NAME {
            return None;
        }
        let is_filler = |letter: char| "_-. ".contains(letter);
        let rest =
            format!("{}{}", name[..place.start].trim_end_matches(is_filler), &name[place.end..]);
        Some(rest.trim_matches(is_filler).to_owned()).filter(|rest| !rest.is_empty())
    }

    fn place_of_problem(&self, name: &str) -> Option<std::ops::Range<usize>> {
        let places = self.problems.iter().filter_map(|wanted| wanted.place_in(name));
        places.max_by_key(|place| (place.len(), place.start))
    }

    fn problem_called(&self, name: &str) -> bool {
        self.problems.iter().any(|wanted| wanted.is_called(name))
    }

    fn add_item(&mut self, student: &str, name: PathBuf, path: &Path) -> &mut Attempt {
        let attempts = self.students.entry((false, student.to_lowercase())).or_insert_with(|| {
            let identity = Identity::named(student);
            vec![Attempt { identity, path: path.into(), items: Vec::new(), own_names: Vec::new() }]
        });
        attempts[0].items.push(Item { name, path: path.into() });
        &mut attempts[0]
    }
}

fn extension(entry: &Entry) -> &str {
    entry.name[entry.bare().len()..].trim_start_matches('.')
}
