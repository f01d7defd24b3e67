//! Adds an input that a search has found to the problem's folder, as a permanent case.

mod keep;
mod placement;
mod plan_edit;

pub use keep::{Keeper, NewCase, Saving};
