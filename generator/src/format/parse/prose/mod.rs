//! A format in words and mathematics, as the Markdown of a statement.
//!
//! It is written from the tokens of a format that is known to parse, and not from the model, so that
//! each rule keeps the form that its author gave it.

mod layout;
mod mathematics;
mod rules;
mod sections;
mod values;

pub(super) use sections::sections;
