//! Adversarial shapes, one file for each kind of data.
//!
//! What a shape gives for a seed is frozen by `tests/golden-formats.txt`.

pub(crate) mod arrays;
mod catalogue;
mod choice_shapes;
pub(crate) mod choices;
pub(crate) mod collisions;
pub(crate) mod graphs;
pub(crate) mod grids;
pub(crate) mod numbers;
pub(crate) mod points;
pub(crate) mod ranges;
mod shape;
pub(crate) mod sketch;
pub(crate) mod strings;
pub(crate) mod table;
pub(crate) mod trees;

pub(crate) use catalogue::{Style, catalogue, chosen, has};
pub(crate) use shape::{Effect, Shape, Sides, Tree};
pub(crate) use table::Need;
