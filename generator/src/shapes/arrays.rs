//! The order of a list's values. Each shape gives levels, and higher levels get larger values.

use super::shape::{Effect, Sequence, Shape};
use crate::format::column::Column;
use crate::format::span::Int;
use crate::random::Random;

pub(super) const fn sequence(name: &'static str, make: Sequence, catches: &'static str) -> Shape {
    Shape::new(name, Effect::Sequence(make), catches)
}

#[rustfmt::skip]
pub(super) const SHAPES: &[Shape] = &[
    sequence("ascending", |n, _, _| levels(n, |i| i), "a first or last pivot; plain search trees; scans for a smaller item"),
    sequence("descending", |n, _, _| levels(n, |i| n - 1 - i), "insertion sort; counts of inversions that overflow; scans for a greater item"),
    sequence("organ-pipe", |n, _, _| levels(n, |i| pipe(n, i)), "a middle pivot; expanding from each item"),
    sequence("valley", |n, _, _| levels(n, |i| n - 1 - pipe(n, i)), "stacks that are scanned instead of popped"),
    sequence("sawtooth", sawtooth, "mistakes where a run ends; repeats at one distance"),
    sequence("alternating", |n, _, random| { let odd = random.below(2); levels(n, |i| (i + odd) % 2) }, "the most runs; differences that overflow"),
    sequence("zigzag", |n, _, _| levels(n, |i| if i % 2 == 0 { i / 2 } else { n - 1 - i / 2 }), "plain search trees; pointers that swing from end to end"),
    sequence("runs", runs, "a last run that is never counted"),
    sequence("nearly-sorted", nearly_sorted, "special cases for sorted input"),
    sequence("outlier-first", |n, _, random| outlier(n, 0, random), "a skipped first item; removing one item a round"),
    sequence("outlier-last", |n, _, random| outlier(n, n - 1, random), "a skipped last item; naive matching"),
    sequence("outlier-middle", |n, _, random| outlier(n, n / 2, random), "comparing from both ends"),
    sequence("slope-outlier", slope_outlier, "bubble sort with an early exit; removing one item a round"),
    sequence("anti-quicksort", |n, _, random| against_middle_pivot(n, random.variant(2)), "quicksort with the middle item as its pivot (even seeds round down)"),
    sequence("anti-median", |n, _, _| against_median_of_three(n), "quicksort with the median of three"),
    sequence("one-cycle", one_cycle, "walking a cycle from each item; deep recursion"),
    sequence("two-cycles", |n, _, _| levels(n, |i| (i ^ 1).min(n - 1)), "clearing marks for each cycle"),
    sequence("prime-cycles", prime_cycles, "a least common multiple that overflows; simulating each round"),
    sequence("long-tail", |n, _, _| levels(n, |i| (i + 1).min(n - 1)), "walks without marks; assuming that each item is on a cycle"),
    sequence("lasso", |n, _, _| levels(n, |i| if i + 1 < n { i + 1 } else { n / 2 }), "counting the tail as part of its cycle"),
];

pub(super) fn levels(count: usize, mut level: impl FnMut(usize) -> usize) -> Column {
    (0..count).map(|position| level(position) as Int).collect()
}

fn pipe(count: usize, position: usize) -> usize {
    (2 * position).min(2 * (count - 1 - position) + 1)
}

fn sawtooth(count: usize, _: u32, random: &mut Random) -> Column {
    let period = random.pick(&[3, count.isqrt(), count / 3, count.div_ceil(2)]).max(2);
    levels(count, |position| position % period)
}

fn runs(count: usize, kinds: u32, random: &mut Random) -> Column {
    let (length, mut level) = (random.pick(&[2, count.isqrt(), count / 4]).max(2), 0);
    levels(count, |_| {
        if random.one_in(length) {
            level = random.below(kinds as usize);
        }
        level
    })
}

fn nearly_sorted(count: usize, _: u32, random: &mut Random) -> Column {
    let mut levels = levels(count, |position| position);
    for _ in 0..random.within(1..=3) {
        levels.swap(random.below(count), random.below(count));
    }
    levels
}

/// Even seeds make it the largest item, and odd ones the smallest.
fn outlier(count: usize, place: usize, random: &mut Random) -> Column {
    levels(count, |position| usize::from(position == place) ^ random.variant(2))
}

fn slope_outlier(count: usize, _: u32, random: &mut Random) -> Column {
    let shift = if random.one_in(2) { 1 } else { count - 1 };
    levels(count, |position| (position + shift) % count)
}

// McIlroy's adversary decides an item's value only when the sort looks at it. If every pivot turns
// out to be the largest, a partition moves just the pivot, so the sort can be replayed in linear time.

fn against_middle_pivot(count: usize, rounding: usize) -> Column {
    let (mut items, mut levels) = (levels(count, |it| it), Column::filled(0, count));
    for last in (0..count).rev() {
        items.swap((last + rounding) / 2, last);
        levels.set(items.at(last) as usize, last as Int);
    }
    levels
}

fn against_median_of_three(count: usize) -> Column {
    let (mut items, mut levels) = (levels(count, |it| it), Column::filled(0, count));
    for last in (1..count).rev().step_by(2) {
        items.swap(last / 2, last - 1);
        levels.set(items.at(last) as usize, last as Int);
        levels.set(items.at(last - 1) as usize, last as Int - 1);
    }
    levels
}

/// A permutation whose cycles have these lengths, for as long as they fit.
fn cycles(count: usize, lengths: impl Iterator<Item = usize>, random: &mut Random) -> Column {
    let mut order = Vec::from_iter(0..count as u32);
    let mut next = levels(count, |position| position);
    if random.one_in(2) {
        random.shuffle(&mut order);
    }
    let mut rest = &order[..];
    for length in lengths {
        let Some(cycle) = rest.split_off(..length) else { break };
        for (position, &item) in cycle.iter().enumerate() {
            next.set(item as usize, cycle[(position + 1) % length].into());
        }
    }
    next
}

fn one_cycle(count: usize, _: u32, random: &mut Random) -> Column {
    cycles(count, std::iter::once(count), random)
}

fn prime_cycles(count: usize, _: u32, random: &mut Random) -> Column {
    // Composite lengths after the primes share their factors.
    let primes = (2..).filter(|&length| crate::primes::is_prime(length as Int));
    cycles(count, primes.take(count.isqrt() / 3 + 2).chain(4..), random)
}
