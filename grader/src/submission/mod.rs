//! The one way from a path to a program, for every command.

mod admission;
mod candidates;
mod class;
mod copies;
mod fit;
mod helpers;
mod open;
mod split;
mod texts;
mod upload;
mod wanted;

pub use admission::build;
pub use class::{Class, Student};
pub use fit::SampleRuns;
pub use open::{Opened, open, reference};
pub use split::{Split, Work};
pub use upload::{Choice, Submission};
pub use wanted::Wanted;
