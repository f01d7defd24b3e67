//! The submissions that come with a package, and whether each got what it is filed under.

mod declared;
mod expectation;
mod labels;
#[cfg(test)]
mod tests;
mod verdicts;

pub use declared::Declarations;
pub use expectation::{Conformity, Expectation, Filed};
pub use labels::{FilingRules, VERDICT_FOLDERS};
