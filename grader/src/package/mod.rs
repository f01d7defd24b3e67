//! Problems as people keep them on disk, read into one model. Nothing here runs a package's programs.

pub mod builtin;
mod case;
mod checksums;
mod cms;
mod dmoj;
mod filing;
mod foreign;
mod generated_files;
mod hydro;
mod icpc;
mod interactive;
mod load;
mod loose;
mod model;
mod names;
mod plan;
mod polygon;
mod program_files;
mod programs;
mod recipe;
mod renumber;
mod root;
pub mod saved;
#[cfg(test)]
pub mod testing;
pub mod testlib;
mod unapplied;
mod unpack;
mod yaml;

pub use case::{CaseFile, SelfTest, TestCase};
pub use checksums::{Checksum, Checksums};
pub use filing::{Conformity, Expectation, Filed, VERDICT_FOLDERS};
pub use generated_files::{GeneratedFile, GeneratedFiles};
pub use interactive::{GivenInteractor, load_interactive};
pub use load::{check_present, load, look_at, without_cases};
pub use model::{Format, InputValidator, Origin, Package, Statement};
pub use names::unnumbered;
pub use program_files::{file_digests, files_of, source_digest};
pub use programs::given_helper;
pub use recipe::{Invocation, Recipe, Runnable};
pub use renumber::{Renumbering, planned_names};
pub use unapplied::{Setting, Unapplied};
pub use yaml::Node;
