//! Limits, verdicts, results and events. No I/O.

mod constants;
mod course;
mod diagnosis;
mod event;
mod guess;
mod harden;
mod limits;
mod report;
mod sample;
mod shard;
mod spelling;
pub mod stored_key;
mod stress;
mod units;
mod verdict;

pub use constants::{statement_with_constants, with_constants};
pub use course::{Assigned, CaseNote, CourseSystem, Credit, Identity};
pub use course::{first_free, numbered_apart, row_names};
pub use diagnosis::{Diagnosis, FaultKind, ShownEdit};
pub use event::{Event, Listener};
pub use guess::{Guess, GuessTally};
pub use harden::{Dissent, Examined, Gap, Hardening, Hole};
pub use limits::{Allowance, Limits};
pub use report::{Attempt, CaseResult, Crash, Evidence, GroupResult, Report, ReportedLimits};
pub use report::{LONGEST_SHOWN, Printed, SCHEMA, SourceText, SubmissionResult};
pub use sample::is_sample;
pub use shard::{Shard, ShardRecord};
pub use spelling::{most_alike, nearest, some_of};
pub use stress::{Counterexample, Coverage, Failure, Growth, Resource, Shrinking};
pub use stress::{SubtaskFinding, SubtaskStress, Worst, Yardstick};
pub use units::{KIB, MIB, milliseconds, parse_duration, parse_size, show_duration, show_size};
pub use verdict::Verdict;
