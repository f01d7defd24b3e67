//! A package made ready: it can make, validate, answer and check an input.
//!
//! A [`Toolkit`] runs the package's programs. [`Tests`] are the cases with their checkers and
//! scoring. A [`Problem`] is both, under settled limits, and is never changed once it is built.

mod answers;
mod case_maker;
mod case_notes;
mod cases;
mod checker_trial;
mod checkers;
mod comparison;
mod constants;
mod default_set;
mod described;
mod digests;
mod filed_reference;
mod generator;
mod helper;
pub mod hints;
mod input_sources;
mod inputs;
mod invocations;
mod overrides;
mod ready;
mod saving;
mod spool;
mod subtask_sets;
mod subtasks;
mod test_files;
mod test_set;
mod toolkit;
mod transcript;
mod validator;
mod variation;

pub use answers::{Answer, imbalance};
pub use case_maker::Made;
pub use case_notes::case_notes;
pub use comparison::ignore_prompts;
pub use default_set::DefaultSet;
pub use described::parted;
pub use generator::{Exemplar, Generator, LARGEST_INPUT};
pub use hints::Hints;
pub use input_sources::given_generator;
pub use overrides::Overrides;
pub use ready::Problem;
pub use saving::{CaseSaver, NewCase, Saving, plan_subtasks};
pub use subtask_sets::SubtaskSets;
pub use subtasks::no_case;
pub use test_files::{DataFile, data_files};
pub use test_set::Tests;
pub use toolkit::Toolkit;
