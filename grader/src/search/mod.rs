//! Looks for an input with some property, such as that a program fails on it.
//!
//! There is one loop, in [`Engine`]. A *source* lists requests for inputs. The engine makes each
//! into a [`Candidate`], has the reference answer it, runs the program, and hands the
//! [`Observation`] to a *goal*. The goal says whether to go on and which inputs to keep, and it
//! chooses the next source. How a search for a failure spends its time is in `schedule`, which
//! runs nothing and reads no clock but the one that it is given.

mod budget;
mod candidate;
mod engine;
pub mod goal;
mod observe;
mod reach;
mod reference;
mod schedule;
mod source;
mod space;
mod trust;

pub use budget::Budget;
pub use candidate::{Candidate, Origin};
pub use observe::{Observation, Runner};
pub use space::SearchSpace;
