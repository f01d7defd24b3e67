//! Every shape, and the ones that a family has chosen.

use std::mem::discriminant;

use super::shape::{Effect, Shape};
use super::{
    arrays, choice_shapes, collisions, graphs, grids, numbers, points, ranges, strings, trees,
};
use crate::random::Random;

#[rustfmt::skip]
const GENERAL: &[Shape] = &[
    Shape::new("random", Effect::Random, "most plain mistakes; when small it has many ties"),
    Shape::new("mixed", Effect::Mixed, "what needs two shapes at once: the seed picks one for each part"),
];

pub(crate) fn catalogue() -> impl Iterator<Item = &'static Shape> + Clone {
    [
        GENERAL,
        arrays::SHAPES,
        strings::SHAPES,
        trees::SHAPES,
        graphs::SHAPES,
        grids::SHAPES,
        points::SHAPES,
        ranges::SHAPES,
        numbers::SHAPES,
        collisions::SHAPES,
        choice_shapes::SHAPES,
    ]
    .into_iter()
    .flatten()
}

/// At most one shape for each thing that can vary.
#[derive(Debug, Clone, Default)]
pub(crate) struct Style {
    pub shapes: Vec<&'static Shape>,
}

impl Shape {
    /// Whether the two decide the same thing.
    pub fn rivals(&self, other: &Self) -> bool {
        match (self.effect, other.effect) {
            (Effect::Tree(_), Effect::Graph(_)) | (Effect::Graph(_), Effect::Tree(_)) => true,
            (Effect::Keyword, Effect::Sequence(_)) | (Effect::Sequence(_), Effect::Keyword) => true,
            (own, other) => discriminant(&own) == discriminant(&other),
        }
    }
}

impl Style {
    /// Adds one of `candidates`, by weight, unless a rival is chosen already.
    pub fn draw(&mut self, candidates: &[(&'static Shape, usize)], random: &mut Random) {
        if candidates.first().is_none_or(|(first, _)| self.shapes.iter().any(|it| it.rivals(first)))
        {
            return;
        }
        let mut ticket = random.below(candidates.iter().map(|(_, weight)| weight).sum());
        for &(shape, weight) in candidates {
            match ticket.checked_sub(weight) {
                Some(rest) => ticket = rest,
                None => return self.shapes.push(shape),
            }
        }
    }
}

/// The choice of a [`Style`] for one variant of [`Effect`], if it has made one.
macro_rules! chosen {
    ($style:expr, $variant:ident) => {
        $style.shapes.iter().find_map(|shape| match shape.effect {
            $crate::shapes::Effect::$variant(choice) => Some(choice),
            _ => None,
        })
    };
}

/// Whether a [`Style`] has this variant of [`Effect`].
macro_rules! has {
    ($style:expr, $variant:ident) => {
        $style.shapes.iter().any(|shape| matches!(shape.effect, $crate::shapes::Effect::$variant))
    };
}

pub(crate) use {chosen, has};
