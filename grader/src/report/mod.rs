//! Results as people and other programs read them. Knows the model, and nothing of judging.

pub mod baseline;
mod comment;
mod console;
pub mod csv;
mod destination;
mod diagnosis;
mod diff;
#[cfg(test)]
mod examples;
pub mod explanation;
pub mod figures;
pub mod filled_roster;
pub mod github;
pub mod gradebook;
pub mod gradescope;
pub mod html;
pub mod json;
pub mod junit;
mod labels;
pub mod public;
mod results;
mod source_place;
mod standings;
pub mod style;
mod subtask_table;
pub mod terminal;
pub mod text;

pub use console::{Console, Screen};
pub use destination::Destination;
pub use results::Results;

/// What every format says that it was doing when a write failed.
const WRITING: &str = "write the report";
