//! What a shape is.

use super::choices::{Aspect, Kinship, Labels, Marks, Mix, Parameters, Plant, Split, Visits};
use super::sketch::GraphShape;
use crate::format::column::Column;
use crate::format::span::{Int, Span};
use crate::random::Random;

#[derive(Debug)]
pub(crate) struct Shape {
    pub name: &'static str,
    pub effect: Effect,
    /// A phrase that follows the word "catches".
    pub catches: &'static str,
}

impl Shape {
    pub const fn new(name: &'static str, effect: Effect, catches: &'static str) -> Self {
        Self { name, effect, catches }
    }
}

/// This many values of a span.
pub(crate) type Pool = fn(usize, Span, &mut Random) -> Column;
/// A level for each of this many items. The second number is how many letters there are.
pub(crate) type Sequence = fn(usize, u32, &mut Random) -> Column;
/// The parent of each of this many vertices, which is an earlier one. The root has 0.
pub(crate) type Tree = fn(usize, &mut Random) -> Vec<u32>;
/// A level for each cell, where 0 is open and 1 a wall if there are no more.
pub(crate) type Grid = fn(Sides, &mut Random) -> Column;
/// This many pairs, given the span of each member.
pub(crate) type Pairs = fn(usize, Span, Span, &mut Random) -> Vec<[Int; 2]>;

/// Shapes of different variants compose. Two of one variant exclude each other.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Effect {
    /// Uniform, except that small inputs vary.
    Random,
    /// The seed chooses the other shapes.
    Mixed,
    Values(Pool),
    Sequence(Sequence),
    Keyword,
    Kinship(Kinship),
    Tree(Tree),
    Graph(GraphShape),
    Labels(Labels),
    Visits(Visits),
    Grid(Grid),
    Marks(Marks),
    Inverted,
    Points(Pairs),
    Ranges(Pairs),
    Mix(Mix),
    Parameters(Parameters),
    Aspect(Aspect),
    Split(Split),
    Plant(Plant),
}

/// The lengths of a grid, of which none is 0.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sides {
    pub layers: usize,
    pub rows: usize,
    pub columns: usize,
}
