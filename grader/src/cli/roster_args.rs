//! The flags for a course's list of students, and for writing it back with grades.

use std::path::{Path, PathBuf};

use super::exit::Outcome;
use super::inputs::Inputs;
use super::outputs::{Outputs, class_outcome};
use crate::course::{GradeColumn, Roster};
use crate::error::{Error, Result};
use crate::model::{Guess, Identity, some_of};
use crate::report::filled_roster::FilledRoster;
use crate::report::gradebook::Gradebook;
use crate::report::terminal::show_results;
use crate::report::{Console, Destination, Results};
use crate::system::files::has_extension;
use crate::system::{CodePage, Decoder};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Course")]
pub struct RosterArgs {
    /// The students: Moodle's grading worksheet, Canvas's gradebook, or a list of names and ids
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,

    /// The roster's code page, if it differs from the zip's [default: as --encoding]
    #[arg(long, value_name = "NAME", requires = "roster")]
    roster_encoding: Option<CodePage>,

    /// Write the roster back with the grades filled in, ready to import
    #[arg(long, value_name = "FILE", requires = "roster")]
    pub gradebook: Option<PathBuf>,

    /// The roster's column for the grades [default: the assignment's name, or the only empty one]
    #[arg(long, value_name = "TITLE", requires = "gradebook")]
    column: Option<String>,
}

/// A roster, and where to write it back.
pub struct Enrolment {
    pub roster: Roster,
    destination: Option<Destination>,
    stated_column: Option<String>,
}

impl RosterArgs {
    /// The roster is among `inputs`.
    pub fn open(
        &self,
        decoder: &Decoder,
        outputs: &Outputs,
        inputs: &Inputs,
    ) -> Result<Option<Enrolment>> {
        let Some(path) = &self.roster else { return Ok(None) };
        let own = self.roster_encoding.map(|page| Decoder::new(Some(page)));
        let roster = Roster::read(path, own.as_ref().unwrap_or(decoder))?;
        let check = |path: &PathBuf| destination(path, outputs, inputs, &roster);
        let destination = self.gradebook.as_ref().map(check).transpose()?;
        Ok(Some(Enrolment { roster, destination, stated_column: self.column.clone() }))
    }
}

fn destination(
    path: &Path,
    outputs: &Outputs,
    inputs: &Inputs,
    roster: &Roster,
) -> Result<Destination> {
    let destination = Destination::check(path)?;
    let refuse =
        |what| Err(Error::in_file(path, format_args!("{what}; give --gradebook another file")));
    if path != Path::new("/dev/null")
        && outputs.files.iter().any(|(_, other)| *other == destination)
    {
        return refuse("another report is written there");
    }
    match &destination {
        Destination::Stdout => outputs.console.yield_stdout(),
        Destination::File(file) => {
            let is_earlier = |file: &Path| has_extension(file, ["csv"]) && roster.resembles(file);
            if outputs.paths().contains(&file.as_path()) || inputs.would_lose(file, is_earlier) {
                return refuse("is one of the files that this run reads or writes");
            }
            if has_extension(file, ["xlsx"]) {
                return refuse("would be CSV under a workbook's name");
            }
        }
        _ => {}
    }
    Ok(destination)
}

impl Enrolment {
    /// The files, without links, that are the roster's and so no student's.
    pub fn paths(&self) -> Vec<PathBuf> {
        let mut paths = Vec::from_iter(self.roster.path.canonicalize());
        if let Some(Destination::File(file)) = &self.destination {
            paths.push(file.clone());
        }
        paths
    }

    /// Names the uploads that match nobody. If all do, a gradebook would give everyone nought.
    pub fn check<'a>(
        &self,
        students: impl Iterator<Item = &'a Identity>,
        uploads: usize,
        console: &Console,
    ) -> Result<()> {
        let with_id = |student: &Identity| match &student.id {
            Some(id) => format!("{} ({id})", student.name),
            None => student.name.clone(),
        };
        let unlisted: Vec<_> = students.filter(|student| student.unlisted).map(with_id).collect();
        let path = &self.roster.path;
        if !unlisted.is_empty() && unlisted.len() == uploads && self.destination.is_some() {
            let cause = format!(
                "no upload is from anyone in it, such as that of {}; export it from the same \
                 assignment as the uploads",
                unlisted[0]
            );
            return Err(Error::in_file(path, cause));
        }
        for name in unlisted {
            console.warning(format_args!(
                "the upload of {name} matches no one student in {}",
                path.display()
            ));
        }
        Ok(())
    }

    /// Fails now if the grades of these problems would have no column to go to.
    pub fn guess_of_column(&self, reports: &[Results]) -> Result<Option<Guess>> {
        if self.destination.is_none() {
            return Ok(None);
        }
        Ok(self.column(&Gradebook::of(reports)?)?.guess)
    }

    fn column(&self, gradebook: &Gradebook) -> Result<GradeColumn> {
        self.roster.grade_column(self.stated_column.as_deref(), &gradebook.name, gradebook.points())
    }

    /// A download of one group, or one from before a late upload, must not pass for the whole class.
    fn warn_of_uploads(&self, gradebook: &Gradebook, console: &Console) {
        let names = |test: fn(&Identity) -> bool| {
            let rows = gradebook.rows.iter().filter(|row| test(&row.student));
            let names: Vec<_> = rows.map(|row| &row.key).collect();
            (!names.is_empty()).then(|| some_of(&names))
        };
        let path = self.roster.path.display();
        if let Some(names) = names(|student| student.not_downloaded) {
            console.warning(format_args!(
                "{path} dates an upload for {names}, but the download has none; they get no grade"
            ));
        }
        if let Some(names) = names(|student| student.draft) {
            console.warning(format_args!(
                "{path} says that the work of {names} is a draft, never submitted; it is graded as it stands"
            ));
        }
    }

    fn write_gradebook(&self, reports: &[Results], console: &Console) -> Result<()> {
        let gradebook = Gradebook::of(reports)?;
        self.warn_of_uploads(&gradebook, console);
        let Some(destination) = &self.destination else { return Ok(()) };
        let filled = FilledRoster::new(&gradebook, &self.roster, &self.column(&gradebook)?);
        filled.warnings.iter().for_each(|warning| console.warning(warning));
        destination.write(|out| filled.write(out))
    }
}

/// Shows a class's results and writes its reports. No failure of one costs the others.
pub fn finish_class(
    reports: &[Results],
    outputs: Outputs,
    enrolment: Option<&Enrolment>,
) -> Result<Outcome> {
    let console = outputs.console;
    let shown = show_results(console, reports);
    let filled = enrolment.map_or(Ok(()), |enrolment| enrolment.write_gradebook(reports, console));
    let outcome = outputs.finish(reports, class_outcome(reports)?)?;
    filled.and(shown).map(|()| outcome)
}
