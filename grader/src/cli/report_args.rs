//! The flags that ask for reports, checked before the run starts.

use std::fs;
use std::path::{Path, PathBuf};

use super::inputs::Inputs;
use super::outputs::{Format, Outputs, is_zip};
use crate::error::{During, Error, Result};
use crate::report::{Console, Destination, json};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Reports (FILE may be - for standard output)")]
pub struct ReportArgs {
    /// Write every result as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write JUnit XML, for GitLab and other CI systems
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write one page with the matrix, the plots and the failures
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a gradebook for Excel, with a row for each submission or student
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write Gradescope's results.json for one submission
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    /// Write a page for each student that reveals no secret input or answer; NAME.zip is for Moodle
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Compare with an earlier JSON report, and fail only on what got worse
    #[arg(long, value_name = "REPORT.json")]
    baseline: Option<PathBuf>,
}

impl ReportArgs {
    pub fn open<'a>(&self, console: &'a Console, inputs: &Inputs) -> Result<Outputs<'a>> {
        let baseline_file = self.baseline.as_ref().and_then(|path| path.canonicalize().ok());
        let mut files: Vec<(Format, Destination)> = Vec::new();
        for (format, path) in self.requested() {
            let destination = Destination::check(path)?;
            let remedy = format!("give {} another file", format.flag());
            let refuse = |what: &str| Err(Error::in_file(path, format_args!("{what}; {remedy}")));
            let is_null = path == Path::new("/dev/null");
            if let Some((other, _)) = files.iter().find(|file| file.1 == destination && !is_null) {
                return refuse(&format!("{} writes there too", other.flag()));
            }
            if let Destination::File(file) = &destination {
                if format != Format::Json && baseline_file.as_ref() == Some(file) {
                    return refuse("is the baseline");
                }
                if inputs.would_lose(file, |file| format.may_have_written(file)) {
                    return refuse("is one of the files that this run reads");
                }
            }
            files.push((format, destination));
        }
        if files.iter().any(|(_, destination)| *destination == Destination::Stdout) {
            console.yield_stdout();
        }
        if !files.is_empty() || self.feedback.is_some() {
            console.outlast_reader();
        }
        let baseline = self.baseline.as_deref().map(json::read).transpose()?;
        let feedback = self.feedback.as_ref().map(|path| match is_zip(path) {
            true => feedback_zip(path, inputs, &files),
            false => feedback_folder(path, inputs),
        });
        let feedback = feedback.transpose()?;
        Ok(Outputs { console, files, feedback, baseline, baseline_file })
    }

    /// The files and the folder that will be written, as paths without links.
    pub fn written(&self) -> Vec<PathBuf> {
        let paths = self.requested().map(|(_, path)| path).chain(self.feedback.as_deref());
        let real = |path| match Destination::check(path) {
            Ok(Destination::File(file)) => Some(file),
            _ => path.canonicalize().ok(),
        };
        paths.filter_map(real).collect()
    }

    fn requested(&self) -> impl Iterator<Item = (Format, &Path)> {
        let all = [
            (Format::Json, &self.json),
            (Format::Csv, &self.csv),
            (Format::Junit, &self.junit),
            (Format::Html, &self.html),
            (Format::Gradescope, &self.gradescope),
        ];
        all.into_iter().filter_map(|(format, path)| Some((format, path.as_deref()?)))
    }
}

/// In the class's folder, a zip would be taken for a student's.
fn feedback_zip(
    path: &Path,
    inputs: &Inputs,
    reports: &[(Format, Destination)],
) -> Result<PathBuf> {
    let destination = Destination::check(path)?;
    let is_taken = reports.iter().any(|(_, other)| *other == destination);
    let cause = "is among what this run reads or writes; give --feedback another file";
    match destination {
        Destination::File(file) if !is_taken && !inputs.is_named(&file) => Ok(file),
        _ => Err(Error::in_file(path, cause)),
    }
}

fn feedback_folder(folder: &Path, inputs: &Inputs) -> Result<PathBuf> {
    fs::create_dir_all(folder).at("create the folder", folder)?;
    rustix::fs::access(folder, rustix::fs::Access::WRITE_OK).at("write in", folder)?;
    let real = folder.canonicalize().at("read", folder)?;
    let is_ours = |entry: fs::DirEntry| {
        entry.file_name().as_encoded_bytes().starts_with(b".")
            || Format::Html.may_have_written(&entry.path())
    };
    if inputs.is_named(&real) && !real.read_dir().at("read", folder)?.flatten().all(is_ours) {
        let cause = "holds files that this run reads; give --feedback a folder of its own";
        return Err(Error::in_file(folder, cause));
    }
    Ok(real)
}
