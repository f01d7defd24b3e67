//! Adversarial shapes, one file for each kind of data.
//!
//! What a shape gives for a seed is frozen by `tests/golden-formats.txt`. To improve one, add
//! another, with weight 0 so that no seed's draw changes.

pub(crate) mod arrays;
mod catalogue;
pub(crate) mod choices;
pub(crate) mod collisions;
pub(crate) mod graphs;
pub(crate) mod grids;
pub(crate) mod numbers;
pub(crate) mod points;
pub(crate) mod ranges;
mod shape;
pub(crate) mod strings;
pub(crate) mod trees;

pub(crate) use catalogue::{Style, catalogue, chosen, has};
pub(crate) use shape::{Effect, Need, Shape, Tree};
