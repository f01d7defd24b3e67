//! `verdikt merge`

use std::path::PathBuf;

use super::exit::Outcome;
use super::inputs::Inputs;
use super::report_args::ReportArgs;
use super::roster_args::{Enrolment, RosterArgs, finish_class};
use super::run_args::EncodingArg;
use crate::error::{Error, Result};
use crate::report::gradebook::{Gradebook, Row, is_assignment};
use crate::report::{Console, Results};
use crate::system::Decoder;
use crate::workflow::batch::enrol::enrol_results;
use crate::workflow::merge::merge;

/// Join the reports of shards, or render a saved report in another format
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  verdikt merge shard-*.json --json class.json --csv grades.csv
  verdikt merge class.json --html class.html
  verdikt merge class.json --roster worksheet.csv --gradebook import.csv")]
pub struct Args {
    /// Reports that --json wrote
    #[arg(value_name = "REPORT.json", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    roster: RosterArgs,
    #[command(flatten)]
    reports: ReportArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    let inputs = Inputs::default().and(&args.files).and(&args.roster.roster);
    let outputs = args.reports.open(console, &inputs)?;
    let enrolment = args.roster.open(&Decoder::new(args.encoding.code_page), &outputs, &inputs)?;
    let mut reports = merge(&args.files)?;
    if let Some(enrolment) = &enrolment {
        reports = enrolled(&reports, enrolment, console)?;
    }
    finish_class(&reports, outputs, enrolment.as_ref())
}

fn enrolled(saved: &[Results], enrolment: &Enrolment, console: &Console) -> Result<Vec<Results>> {
    if saved.len() > 1 && !is_assignment(saved) {
        return Err(Error::new("--roster is for the results of one problem or one assignment"));
    }
    let reports = saved.iter().map(|report| enrol_results(&enrolment.roster, report));
    let mut reports = reports.collect::<Result<Vec<_>>>()?;
    let is_upload = |row: &&Row| {
        !(row.student.not_downloaded || row.has_nothing() && row.student.roster_line.is_some())
    };
    let uploads = Gradebook::of(saved)?.rows.iter().filter(is_upload).count();
    let rows = Gradebook::of(&reports)?.rows;
    enrolment.check(rows.iter().map(|row| &row.student), uploads, console)?;
    let guess = enrolment.guess_of_column(&reports)?;
    for guesses in reports.iter_mut().map(|report| &mut report.heading.guesses) {
        guesses.extend(guess.clone().filter(|guess| !guesses.contains(guess)));
    }
    let guesses = reports.iter().take(1).flat_map(|report| &report.heading.guesses);
    guesses.for_each(|guess| console.note(guess));
    Ok(reports)
}
