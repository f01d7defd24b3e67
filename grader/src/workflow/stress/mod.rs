//! Fresh inputs for a program: one on which it fails, made small, or the one that costs it most.

mod climb;
mod find;
mod first_order;
mod growth;
mod keep;
mod maximize;
mod meter;
mod order;
mod placement;
mod plan_edit;
mod reach;
mod search;
mod shrink;
mod supply;
mod tally;
mod trial;
mod turn;

pub use find::{StressOptions, find};
pub use keep::{Keeper, NewCase, Saving};
pub use maximize::maximize;
pub use search::{Hit, Search};
pub use shrink::shrink;
pub use supply::{Supply, locked, time_until};
pub use trial::Subject;
