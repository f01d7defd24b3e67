//! Results as a terminal or a log shows them.

mod case_table;
mod cases;
mod class;
mod conclusion;
mod grade;
mod gradebook;
mod harden;
mod progress;
mod step;
mod stress;
mod subtasks;
mod table;
mod verify;

pub use case_table::{CaseRow, case_table};
pub use grade::GradeView;
pub use gradebook::{show_points, show_results};
pub use harden::HardenView;
pub use progress::ClassProgress;
pub use stress::{StressView, show_row};
pub use subtasks::show_stressed;
pub use verify::{VerifyView, show_total};

use super::{Console, diagnosis};
use crate::error::Result;
use crate::model::Diagnosis;

pub const DIAGNOSING: &str = "looking for the cause (--no-explain skips this)";
/// The width to lay text out for when it does not go to a terminal.
const PIPE_COLUMNS: usize = 120;

fn columns(console: &Console) -> usize {
    console.screen().map_or(PIPE_COLUMNS, |screen| screen.columns)
}

pub fn show_cause(console: &Console, found: &Diagnosis) -> Result<()> {
    let lines = diagnosis::labelled_rows(found, columns(console), console.is_verbose());
    lines.into_iter().try_for_each(|line| console.detail(line))
}
