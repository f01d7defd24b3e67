//! `input.format`: a problem's input, described once.

pub(crate) mod check;
pub(crate) mod column;
mod described;
mod divisibility;
pub(crate) mod error;
pub(crate) mod expr;
mod figures;
mod graph;
pub(crate) mod input;
pub(crate) mod linear;
pub(crate) mod long;
mod lookups;
pub(crate) mod model;
mod operands;
mod parse;
pub(crate) mod pattern;
pub(crate) mod polygon;
mod reach;
pub(crate) mod read;
mod scan;
pub(crate) mod solver;
pub(crate) mod span;
mod standalone;
mod word_rules;
pub(crate) mod wording;
pub(crate) mod write;

pub use described::Format;
pub use error::{FormatError, Violation};
pub use figures::Figure;
pub use parse::subtasks::Subtask;
pub use span::MOST_VALUES;
