//! Adds an input that a search has found to the problem's folder, as a permanent case.

mod case_saver;
mod placement;
mod plan_edit;
mod subtask_groups;

pub use case_saver::{CaseSaver, NewCase, Saving};
pub use subtask_groups::plan_subtasks;
