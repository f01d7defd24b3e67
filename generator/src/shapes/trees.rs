//! Trees, as the parent of each vertex.

use super::shape::{Effect, Shape, Tree};
use crate::random::Random;

const fn tree(name: &'static str, make: Tree, catches: &'static str) -> Shape {
    Shape::new(name, Effect::Tree(make), catches)
}

#[rustfmt::skip]
pub(super) const SHAPES: &[Shape] = &[
    tree("path", |n, _| parents(n, |v| v - 1), "deep recursion; work in the depth; the longest distances"),
    tree("star", |n, _| parents(n, |_| 0), "work in the square of a degree"),
    tree("broom", |n, _| parents(n, |v| (v - 1).min(n / 2)), "a long climb from each of many leaves"),
    tree("caterpillar", |n, _| parents(n, |v| (v - 1) / 2 * 2), "merging the larger into the smaller; taking the first child for the heavy one"),
    tree("binary-tree", |n, _| parents(n, |v| (v - 1) / 2), "the most light edges; the most merging"),
    tree("binomial-tree", |n, _| parents(n, |v| v & (v - 1)), "the deepest trees of union by size"),
    tree("spider", |n, _| parents(n, |v| v.saturating_sub(n.isqrt())), "heuristics that survive both a path and a star"),
    tree("two-arms", |n, _| parents(n, |v| v.saturating_sub(2)), "climbing from both ends one step at a time"),
    tree("double-star", |n, _| parents(n, |v| usize::from(v > 1 && v % 2 == 0)), "two centres; products of two degrees"),
    tree("deep-tree", deep, "mistakes that need both depth and branches"),
    tree("uneven-arms", uneven_arms, "splitting into paths by depth instead of by size"),
];

fn parents(count: usize, mut parent: impl FnMut(usize) -> usize) -> Vec<u32> {
    (0..count).map(|vertex| if vertex == 0 { 0 } else { parent(vertex) as u32 }).collect()
}

/// Its depth is about the logarithm of its size.
pub(crate) fn shallow(count: usize, random: &mut Random) -> Vec<u32> {
    parents(count, |vertex| random.below(vertex))
}

fn deep(count: usize, random: &mut Random) -> Vec<u32> {
    let reach = random.pick(&[2, 3, 10]);
    parents(count, |vertex| vertex - 1 - random.below(reach.min(vertex)))
}

/// A spine whose side arms are each just longer than what is left of it.
fn uneven_arms(count: usize, _: &mut Random) -> Vec<u32> {
    let (mut joint, mut arm) = (0, (2 * count).isqrt());
    parents(count, |vertex| {
        if vertex - joint <= arm {
            return vertex - 1;
        }
        arm = arm.saturating_sub(1);
        std::mem::replace(&mut joint, vertex)
    })
}
