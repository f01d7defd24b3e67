//! Why a case failed: the cause and the line, found by running it again in builds made for that.
//!
//! A wrong line is worse than none, so a tool's finding is blamed only if it can explain the
//! failure. Nothing here changes a verdict or a time. What differs between languages is data, in
//! `compile/diagnosis.toml`.

mod accepted;
mod checks;
mod code;
mod diagnoser;
mod dialogue;
mod examine;
mod findings;
mod loops;
mod memory;
mod memory_budget;
mod narrowing;
mod output;
mod overflow;
mod replayer;
mod samples;
mod time;
mod unrelated;
mod unset;

pub use diagnoser::{Diagnoser, Scope};
pub use examine::Explained;
