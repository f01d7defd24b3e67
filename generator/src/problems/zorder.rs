use verdikt_solver::zorder::{Cell, MAX_ORDER};

use crate::family::{Family, Make};
use crate::random::Random;

const fn family(name: &'static str, catches: &'static str, make: Make) -> Family {
    Family { name, catches, max_size: MAX_ORDER, make }
}

#[rustfmt::skip]
pub(super) const FAMILIES: &[Family] = &[
    family("random", "not moving into the quadrant; most other mistakes", uniform),
    family("corners", "counting from 1; swapping r and c (seeds 0 to 3, in visiting order)", corner),
    family("centre", "a wrong test for any one quadrant (seeds 0 to 3, in visiting order)", centre),
    family("boundary", "<= at the half (seeds 2k and 2k + 1 are the two sides of 2^k)", boundary),
    family("alternating", "interleaving with a wrong mask or shift (seeds 0 to 3)", alternating),
    family("largest", "visiting every cell; filling the board; floats and six-digit output", largest),
];

fn text(order: usize, row: usize, column: usize) -> Vec<u8> {
    Cell::new(order, row, column).expect("callers keep to the problem's limits").to_text()
}

fn last(order: usize) -> usize {
    (1 << order) - 1
}

/// The seed chooses one of two values for the row, and one for the column.
fn one_of_four(order: usize, values: [usize; 2], random: &Random) -> Vec<u8> {
    let variant = random.variant(4);
    text(order, values[variant / 2], values[variant % 2])
}

fn uniform(order: usize, random: &mut Random) -> Vec<u8> {
    text(order, random.within(0..=last(order)), random.within(0..=last(order)))
}

fn corner(order: usize, random: &mut Random) -> Vec<u8> {
    one_of_four(order, [0, last(order)], random)
}

fn centre(order: usize, random: &mut Random) -> Vec<u8> {
    let half = 1 << (order - 1);
    one_of_four(order, [half - 1, half], random)
}

fn alternating(order: usize, random: &mut Random) -> Vec<u8> {
    one_of_four(order, [0x5555 & last(order), 0xAAAA & last(order)], random)
}

/// One coordinate is just before a boundary and the other just after, so two inputs try both
/// sides on both axes.
fn boundary(order: usize, random: &mut Random) -> Vec<u8> {
    let variant = random.variant(2 * order);
    let (half, side) = (1 << (variant / 2), variant % 2);
    text(order, half - 1 + side, half - side)
}

/// One of the last 256 cells to be visited.
fn largest(order: usize, random: &mut Random) -> Vec<u8> {
    let near_the_end = last(order).saturating_sub(15)..=last(order);
    text(order, random.within(near_the_end.clone()), random.within(near_the_end))
}
