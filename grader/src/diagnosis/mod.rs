//! Why a case failed: the cause and the line, found by running it again in builds made for that.
//!
//! A wrong line is worse than none, so a tool's finding is blamed only if an experiment ties it
//! to the failure. Nothing here changes a verdict or a time. What differs between languages is data, in
//! `compile/diagnosis.toml`.

mod blame;
mod checks;
mod code;
mod diagnoser;
mod dialogue;
mod examine;
mod experiment;
mod findings;
mod leftovers;
mod memory;
mod memory_budget;
mod output;
mod repair;
mod replayer;
mod samples;
mod time;
mod warnings;

pub use diagnoser::{Diagnoser, Scope};
pub use examine::Explained;
pub use leftovers::leftovers;
pub use repair::{Failed, RepairOptions};
