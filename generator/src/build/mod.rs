//! Builds a legal input from a format and a family's shapes.
//!
//! Each scope is filled in three steps. Shapes propose whole columns. Each row is then held to the
//! rules, and a value that breaks one moves to the nearest that does not. Last come the scopes within.

mod attempts;
mod builder;
mod columns;
mod counts;
mod default_set;
mod distinct;
mod edges;
mod family;
mod fidelity;
mod items;
mod landmarks;
mod legal_graph;
mod letters;
mod limits;
mod parameters;
mod roles;
mod rows;
mod scale;
mod sizes;
mod words;

pub use attempts::Generated;
pub use default_set::PlannedCase;
pub use family::FormatFamily;
pub(crate) use roles::{Role, Roles};
