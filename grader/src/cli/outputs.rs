//! What happens after a run: the reports, the baseline, and GitHub's annotations.

use std::env;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::exit::Outcome;
use crate::error::{During, Result};
use crate::model::some_of;
use crate::report::baseline::Changes;
use crate::report::{Console, Destination, Results, csv, github, gradescope, html, json, junit};
use crate::system::files::has_extension;
use crate::system::{Blob, archive};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    Json,
    Csv,
    Junit,
    Html,
    Gradescope,
}

impl Format {
    pub fn flag(self) -> String {
        format!("--{self:?}").to_lowercase()
    }

    fn write(self, reports: &[Results], out: &mut dyn Write) -> Result<()> {
        match self {
            Self::Json => json::write(reports, out),
            Self::Csv => csv::write(reports, out),
            Self::Junit => junit::write(reports, out),
            Self::Html => html::write(reports, out),
            Self::Gradescope => gradescope::write(reports, out),
        }
    }

    /// Whether the file starts as this format does. An empty one may be a test or a module, so
    /// it needs the format's extension.
    pub fn may_have_written(self, file: &Path) -> bool {
        let (mark, extension) = match self {
            Self::Json => ("\"schema\"", "json"),
            Self::Csv => ("\u{feff}name,", "csv"),
            Self::Junit => ("<testsuites", "xml"),
            Self::Html => ("· verdikt</title>", "html"),
            Self::Gradescope => ("\"execution_time\"", "json"),
        };
        Blob::File(file.into()).head(2048).is_ok_and(|head| {
            head.is_empty() && has_extension(file, [extension])
                || String::from_utf8_lossy(&head).contains(mark)
        })
    }
}

pub struct Outputs<'a> {
    pub(super) console: &'a Console,
    pub(super) files: Vec<(Format, Destination)>,
    pub(super) feedback: Option<PathBuf>,
    pub(super) baseline: Option<Vec<Results>>,
    pub(super) baseline_file: Option<PathBuf>,
}

impl Outputs<'_> {
    /// The files and folders, without links, that belong to the reports and so to no student.
    pub fn paths(&self) -> Vec<&Path> {
        let files = self.files.iter().filter_map(|(_, destination)| match destination {
            Destination::File(file) => Some(file),
            _ => None,
        });
        files.chain(&self.feedback).chain(&self.baseline_file).map(PathBuf::as_path).collect()
    }

    /// Refuses now what could not be written for this many submissions.
    pub fn expect(&self, submissions: usize) -> Result<()> {
        if self.is_for_one_student() { gradescope::check_count(submissions) } else { Ok(()) }
    }

    pub fn is_for_one_student(&self) -> bool {
        self.files.iter().any(|(format, _)| *format == Format::Gradescope)
    }

    /// `outcome` is the run's own. A baseline replaces it, unless the judge was at fault.
    pub fn finish(self, reports: &[Results], outcome: Outcome) -> Result<Outcome> {
        let changes =
            self.baseline.as_ref().map(|old| Changes::between(old, reports)).transpose()?;
        let outcome = changes.as_ref().map_or(outcome, |changes| {
            Outcome::of(outcome == Outcome::CouldNotJudge, changes.worse.is_empty())
        });
        self.write(reports, outcome)?;
        if env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true") {
            self.tell_github(reports, changes.as_ref(), outcome)?;
        }
        changes.map_or(Ok(()), |changes| changes.show(self.console))?;
        Ok(outcome)
    }

    /// One report that cannot be written does not cost the others.
    fn write(&self, reports: &[Results], outcome: Outcome) -> Result<()> {
        let is_whole = reports.iter().all(|report| report.heading.shard.is_none());
        let mut written = Ok(());
        for (format, destination) in &self.files {
            if let Destination::File(file) = destination
                && self.baseline_file.as_ref() == Some(file)
                && !(outcome == Outcome::Passed && is_whole)
            {
                self.console.warning(format_args!(
                    "{} is the baseline, and only a whole run that is no worse replaces it; \
                     give --json another file to keep this run's results",
                    file.display()
                ));
                continue;
            }
            written = written.and(destination.write(|out| format.write(reports, out)));
        }
        let Some(folder) = &self.feedback else { return written };
        if is_zip(folder) {
            let unknown = html::feedback::write_zip(reports, folder)?;
            if !unknown.is_empty() {
                self.console.note(format_args!(
                    "Moodle will pass over the pages of {}, since it has no number for them",
                    some_of(&unknown)
                ));
            }
            return written;
        }
        let neighbours = self.paths().into_iter().filter_map(|path| path.strip_prefix(folder).ok());
        let taken: Vec<_> = neighbours.map(|name| name.to_string_lossy().into_owned()).collect();
        written.and(html::feedback::write(reports, folder, &taken))
    }

    fn tell_github(
        &self,
        reports: &[Results],
        changes: Option<&Changes>,
        outcome: Outcome,
    ) -> Result<()> {
        if let Some(path) = env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) {
            let summary = github::summary(reports, changes)?;
            let file = File::options().create(true).append(true).open(&path);
            let appended = file.and_then(|mut file| file.write_all(summary.as_bytes()));
            if let Err(error) = appended.at("add the step summary to", Path::new(&path)) {
                self.console.warning(error);
            }
        }
        let workspace = env::var_os("GITHUB_WORKSPACE").map(PathBuf::from);
        let failed = outcome != Outcome::Passed;
        let annotations = github::annotations(reports, changes, failed, workspace.as_deref())?;
        annotations.iter().try_for_each(|annotation| self.console.line(annotation))
    }
}

/// Whether `--feedback` asks for a zip.
pub fn is_zip(path: &Path) -> bool {
    archive::is_archive(path) && !path.is_dir()
}

/// A class passes when everyone was judged, whatever their verdicts.
pub fn class_outcome(reports: &[Results]) -> Result<Outcome> {
    // Merged shards of `verify` must fail as the whole run would have.
    let own =
        reports.iter().map(|it| Outcome::of(it.heading.unchecked, it.heading.errors.is_empty()));
    let mut outcome = own.max().unwrap_or(Outcome::Passed);
    for submission in reports.iter().flat_map(Results::iter) {
        let submission = submission?;
        let needs_attention = submission.ungraded && !submission.missing
            || submission.student.as_ref().is_some_and(|student| student.unlisted)
            || submission.as_filed == Some(false);
        outcome = outcome.max(Outcome::of(submission.has_judge_error(), !needs_attention));
    }
    Ok(outcome)
}
