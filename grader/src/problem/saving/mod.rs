//! Adds an input that a search has found to the problem's folder, as a permanent case.

mod case_saver;
mod placement;
mod plan_edit;

pub use case_saver::{CaseSaver, NewCase, Saving};
