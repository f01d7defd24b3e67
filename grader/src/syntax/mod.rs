//! A source file as a tree: its imports, functions and loops, and the small edits that fit it.
//!
//! The parser recovers from errors, so every question has an answer for any text. The answers only
//! choose files and experiments. Whether a program is valid is for its compiler to say.

mod constants;
mod edit;
mod edits;
mod list_scans;
mod loops;
mod numbers;
mod outline;
mod removals;
pub mod schema;
mod switches;
mod tree;
mod variables;

pub use edit::{Edit, EditKind};
pub use loops::Loop;
pub use outline::Import;
pub use tree::{Grammar, Syntax, words};
