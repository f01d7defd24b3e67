//! Who is in the class. Every entry of the folder ends up in someone's row or in a note.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::attempts::{Attempt, Attempts};
use super::canvas::{self, Bundle};
use super::listing::{Entry, Listing};
use super::{brightspace, naming};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::model::{CourseSystem, Guess, Identity, numbered_apart, row_names, some_of};
use crate::submission::candidates::Item;
use crate::submission::copies::stem;
use crate::submission::split::{Split, Work};
use crate::submission::upload::{Choice, Upload, choose, is_unread};
use crate::submission::wanted::Wanted;
use crate::system::{archive, interrupt};

pub struct Class {
    /// In the natural order of their names, which are unique.
    pub students: Vec<Student>,
    pub notes: Vec<String>,
    pub guesses: Vec<Guess>,
    /// Each row is a student's, and not an upload's.
    pub is_by_student: bool,
    /// Holds what was unpacked.
    workspace: TempDir,
}

pub struct Student {
    /// The name of the row: the student's, or else that of the upload.
    pub name: String,
    pub identity: Identity,
    /// Where the user finds the upload.
    pub path: Option<PathBuf>,
    /// One for each problem.
    pub works: Vec<Work>,
    /// What they handed in, the earliest first. It is kept only while it has unnamed programs.
    pub attempts: Vec<Split>,
}

impl Class {
    /// Gives each student one row, with their work for each of `problems`. Without those, each
    /// upload is a row with one program. `foreign` are paths without links that may lie in the
    /// folder but are no one's submission.
    pub fn read(
        context: &Context,
        given: &Path,
        foreign: &[PathBuf],
        problems: Option<&[Wanted]>,
    ) -> Result<Self> {
        context.sandbox.hide(given);
        let workspace = context.sandbox.temp_dir()?;
        let Listing { root, entries, beside, refused, decoder } =
            Listing::read(given, workspace.path(), context.decoder.fresh(), &|entry| {
                may_be_work(context, entry)
            })?;
        let (students, notes, guesses) = Default::default();
        let mut class =
            Self { students, notes, guesses, is_by_student: problems.is_some(), workspace };
        for name in refused {
            let reason = format!("{name} leads outside the zip, and was not unpacked");
            let is_in_a_folder =
                entries.iter().any(|entry| root.join(&name).starts_with(&entry.path));
            if is_in_a_folder {
                class.notes.push(reason);
            } else {
                let works = vec![Work::Ungradable(reason); problems.map_or(1, <[_]>::len)];
                let (identity, path) = (Identity::named(&name), Some(root.clone()));
                class.students.push(Student { name, identity, path, works, attempts: Vec::new() });
            }
        }
        let (about, entries): (Vec<_>, Vec<_>) = entries
            .into_iter()
            .filter(|entry| !foreign.contains(&entry.path))
            .filter(|entry| !entry.name.starts_with('.') || is_program(context, entry))
            .partition(|entry| naming::is_about_the_class(&entry.name) && entry.path.is_file());
        let is_canvas = canvas::is_download(&entries);
        let (groups, strays) = group(context, entries);
        let mut passed_over: Vec<_> = beside.iter().chain(&about).chain(&strays).collect();
        match problems {
            Some(problems) => {
                for attempts in Attempts::gather(&groups, problems, is_canvas, &decoder)? {
                    class.add_student(context, attempts, problems)?;
                }
            }
            None => {
                for group in &groups {
                    class.add_upload(context, group, is_canvas, &mut passed_over)?;
                }
            }
        }
        if class.students.is_empty() {
            let remedy = "give the folder or zip with a file or a folder for each student";
            return Err(Error::in_file(given, format_args!("holds no submissions; {remedy}")));
        }
        if !passed_over.is_empty() {
            let names: Vec<_> = passed_over.iter().map(|entry| &entry.name).collect();
            class.notes.push(format!("not programs, and passed over: {}", some_of(&names)));
        }
        class.notes.extend(wrapper_warning(&class.students));
        class.guesses = decoder.guesses();
        for student in &mut class.students {
            student.relocate(&root, given);
        }
        class.put_in_order();
        Ok(class)
    }

    /// `attempts` are in the order in which they were handed in.
    fn add_student(
        &mut self,
        context: &Context,
        attempts: Vec<Attempt>,
        problems: &[Wanted],
    ) -> Result<()> {
        let (count, mut splits, mut latest) = (attempts.len(), Vec::new(), None);
        for Attempt { identity, path, items, own_names } in attempts {
            interrupt::check()?;
            let upload = Upload::gather(context, items)?;
            splits.push(Split::of(upload, &own_names, problems, self.workspace.path())?);
            latest = Some((identity, path));
        }
        let Some((identity, path)) = latest else { return Ok(()) };
        let name = identity.name.clone();
        if count > 1 {
            self.notes
                .push(format!("{name} has {count} attempts; the last at each problem counts"));
        }
        let mut student =
            Student { name, identity, path: Some(path), works: Vec::new(), attempts: splits };
        student.settle();
        self.students.push(student);
        Ok(())
    }

    /// Two names may differ only in how their letters are encoded.
    fn put_in_order(&mut self) {
        let students = &mut self.students;
        students
            .sort_by(|a, b| natord::compare(&a.name, &b.name).then_with(|| a.name.cmp(&b.name)));
        let names = if self.is_by_student {
            row_names(&Vec::from_iter(students.iter().map(|student| &student.identity)))
        } else {
            numbered_apart(students.iter().map(|student| student.name.clone()))
        };
        students.iter_mut().zip(names).for_each(|(student, name)| student.name = name);
    }

    /// Adds one row, or one for each entry if they only looked as if they belonged together.
    fn add_upload<'a>(
        &mut self,
        context: &Context,
        entries: &'a [Entry],
        is_canvas: bool,
        passed_over: &mut Vec<&'a Entry>,
    ) -> Result<()> {
        interrupt::check()?;
        let label = entries[0].label().filter(|_| entries.len() > 1);
        let bundle = label.as_ref().filter(|label| label.system == CourseSystem::Canvas);
        let bundle = bundle.map(|_| Bundle::read(entries));
        let is_certain = label.as_ref().is_some_and(|label| label.is_certain);
        let item = |entry: &Entry| {
            let own_name = entry.label().map(|label| label.file);
            let own_name =
                own_name.filter(|name| entries.len() > 1 && !matches!(*name, "" | "." | ".."));
            let name = own_name.unwrap_or(&entry.name);
            let name = bundle.as_ref().map_or(name.into(), |bundle| bundle.original_name(name));
            Item { name: name.into(), path: entry.path.clone() }
        };
        let choice = choose(context, entries.iter().map(item).collect(), self.workspace.path())?;
        if let Some(bundle) = bundle.as_ref().filter(|_| !is_certain) {
            let is_one = matches!(&choice, Choice::One(work) if work.left_aside == 0);
            if !(is_one && (is_canvas || bundle.hangs_together())) {
                return entries
                    .chunks(1)
                    .try_for_each(|entry| self.add_upload(context, entry, is_canvas, passed_over));
            }
            passed_over.extend(entries.iter().filter(|entry| !may_be_work(context, entry)));
        }
        let mut name = label.map_or(&*entries[0].name, |label| label.owner).to_owned();
        if let Choice::One(work) = &choice {
            let holder = entries.iter().find(|entry| work.origin.starts_with(&entry.path));
            name.clone_from(&holder.unwrap_or(&entries[0]).name);
        }
        let (identity, path) = (identify(entries, is_canvas), Some(entries[0].path.clone()));
        let (works, attempts) = (vec![choice.into()], Vec::new());
        self.students.push(Student { name, identity, path, works, attempts });
        Ok(())
    }
}

impl Student {
    /// Takes the works from the attempts as they now stand.
    pub fn settle(&mut self) {
        if let Some(split) = self.attempts.iter().cloned().reduce(Split::replaced_by) {
            (self.works, self.identity.unmatched_files) = (split.works(), split.unmatched);
        }
        if self.attempts.iter().all(|attempt| attempt.unnamed().is_empty()) {
            self.attempts = Vec::new();
        }
    }

    /// Makes the paths under `root`, where a zip was unpacked, those that the user knows.
    fn relocate(&mut self, root: &Path, given: &Path) {
        let programs = self.works.iter_mut().filter_map(Work::program_mut);
        let programs = programs.chain(self.attempts.iter_mut().flat_map(Split::programs_mut));
        for path in programs.map(|program| &mut program.origin).chain(&mut self.path) {
            *path = given.join(path.strip_prefix(root).unwrap_or(path));
        }
    }
}

/// A name that only resembles Canvas's is taken as it stands.
fn identify(entries: &[Entry], is_canvas: bool) -> Identity {
    let labels = entries.iter().filter_map(Entry::label);
    let latest = labels.max_by_key(|label| label.identity.handed_in.clone());
    let latest = latest.filter(|label| entries.len() > 1 || label.is_sure(is_canvas));
    latest.map_or_else(|| Identity::named(entries[0].bare()), |label| label.identity)
}

/// A folder around the whole class passes for one student with many programs.
fn wrapper_warning(students: &[Student]) -> Option<String> {
    let mut works = students
        .iter()
        .filter_map(|student| Some((&student.name, student.works.iter().find_map(Work::program)?)));
    let may_adopt = students.len() > 1 && students.iter().any(|it| !it.attempts.is_empty());
    let doubt = match (works.next(), works.next()) {
        (None, _) if !may_adopt => "no one has one program".into(),
        (Some((name, work)), None) if work.left_aside > 0 => {
            format!("{name} is taken for one student")
        }
        _ => return None,
    };
    Some(format!("{doubt}; if the class is in a folder or zip inside this one, give that"))
}

fn is_program(context: &Context, entry: &Entry) -> bool {
    !entry.path.is_dir() && context.compiler.language_of(&entry.path).is_some()
}

fn may_be_work(context: &Context, entry: &Entry) -> bool {
    let holds_files = entry.path.is_dir() || archive::is_archive(&entry.path);
    holds_files || is_program(context, entry) || is_unread(context, &entry.path)
}

/// Each student's entries, and the documents that lie beside a program of the same name.
fn group(context: &Context, entries: Vec<Entry>) -> (Vec<Vec<Entry>>, Vec<Entry>) {
    let working = entries.iter().filter(|entry| may_be_work(context, entry));
    let working: HashSet<String> = working.map(|entry| entry.bare().into()).collect();
    let (mut groups, mut labelled, mut strays) =
        (Vec::new(), BTreeMap::<String, Vec<_>>::new(), Vec::new());
    let mut piecemeal = BTreeMap::<_, Vec<_>>::new();
    for entry in entries {
        match entry.label() {
            Some(label) if label.system == CourseSystem::Brightspace => {
                piecemeal.entry(label.identity.id).or_default().push(entry)
            }
            Some(label) => labelled.entry(label.owner.into()).or_default().push(entry),
            None if working.contains(stem(&entry.name)) && !may_be_work(context, &entry) => {
                strays.push(entry)
            }
            None => groups.push(vec![entry]),
        }
    }
    groups.extend(labelled.into_values());
    groups.extend(piecemeal.into_values().flat_map(brightspace::attempts));
    (groups, strays)
}
