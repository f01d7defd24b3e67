//! Builds a legal input from a format and a family's shapes.
//!
//! Each scope is filled in three steps. Shapes propose whole columns. Each row is then held to the
//! rules, and a value that breaks one moves to the nearest that does not. Last come the scopes within.
//!
//! Where such repair falls short of the size, rules between rows, rules on edges and divisors are
//! met by construction. Repair always comes first, because stored plans keep its bytes.

mod attempts;
mod builder;
mod chain;
mod columns;
mod convex;
mod counts;
mod default_set;
mod distinct;
mod divisors;
mod edges;
mod effort;
mod family;
mod fidelity;
mod folds;
mod items;
mod landmarks;
mod legal_graph;
mod letters;
mod limits;
mod listed;
mod parameters;
mod plain_words;
mod roles;
mod rows;
mod ruled_edges;
mod scale;
mod sizes;
mod spelling;
mod walk;
mod words;

pub use attempts::Generated;
pub use default_set::PlannedCase;
pub use family::FormatFamily;
pub(crate) use letters::FLOORS;
pub(crate) use roles::{Role, Roles};
