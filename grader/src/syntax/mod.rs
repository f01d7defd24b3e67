//! A source file as a tree: its imports, functions and loops, and the small edits that fit it.
//!
//! The parser recovers from errors, so every question has an answer for any text. The answers only
//! choose files and experiments. Whether a program is valid is for its compiler to say.

mod edit;
mod list_scans;
mod loops;
mod mutations;
mod numbers;
mod outline;
mod removals;
mod switches;
mod tree;

pub use edit::Edit;
pub use loops::Loop;
pub use outline::Import;
pub use tree::{Grammar, Syntax};
