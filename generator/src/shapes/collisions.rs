//! Keys that collide in common hash tables.

use super::numbers::uniform;
use super::shape::{Effect, Shape};
use crate::format::column::Column;
use crate::format::span::{Int, Span};
use crate::random::Random;

#[rustfmt::skip]
pub(super) const SHAPES: &[Shape] = &[
    Shape::new("unordered-map", Effect::Values(unordered_map), "GCC's unordered_map and unordered_set, keyed by the values"),
    Shape::new("unordered-sums", Effect::Values(unordered_sums), "GCC's unordered_map and unordered_set, keyed by prefix sums"),
    Shape::new("python-dict", Effect::Values(python_dict), "CPython's dict and Counter"),
    Shape::new("python-set", Effect::Values(python_set), "CPython's set"),
    Shape::new("low-bits", Effect::Values(low_bits), "a hash that keeps only the low bits"),
];

/// The bucket counts through which libstdc++ grows. Each serves until it holds that many keys.
const BUCKETS: [Int; 18] = [
    1, 13, 29, 59, 127, 257, 541, 1_109, 2_357, 5_087, 10_273, 20_753, 42_043, 85_229, 172_933,
    351_061, 712_697, 1_447_153,
];

/// Enough other keys to reach a bucket count, then multiples of it again and again.
fn unordered_map(count: usize, span: Span, random: &mut Random) -> Column {
    let plans = BUCKETS.windows(2).map(|pair| {
        let factors = span.cofactors(Span::point(pair[1]));
        let colliding = factors.count().min(pair[1] - 1).min(count as Int);
        let others = (pair[0] + 1 - colliding).max(0);
        (colliding * (count as Int - others - colliding / 2), pair[1], colliding, others)
    });
    let Some((1.., buckets, colliding, others)) = plans.max() else {
        return uniform(count, span, random);
    };
    // A negative key is hashed as an unsigned one, which falls in another bucket.
    let factors = span.cofactors(Span::point(buckets));
    let first = factors.lo.max(1).min(factors.hi + 1 - colliding);
    let ordinary = (span.clamp(1)..=span.hi).filter(|key| key % buckets != 0).take(others as usize);
    ordinary
        .chain((first..first + colliding).map(|factor| factor * buckets).cycle())
        .take(count)
        .collect()
}

fn unordered_sums(count: usize, span: Span, random: &mut Random) -> Column {
    let work = |pair: &&[Int]| (pair[1].min(count as Int)).pow(2) - pair[0].pow(2);
    let best = BUCKETS.windows(2).filter(|pair| span.contains(pair[1])).max_by_key(work);
    best.map_or_else(|| uniform(count, span, random), |pair| Column::filled(pair[1], count))
}

fn python_dict(count: usize, span: Span, random: &mut Random) -> Column {
    // A dict doubles when it is two thirds full.
    let tables = (3..24).map(|bits| (1 << bits, (1 << bits) / 3 + 1, (2 << bits) / 3 - 2));
    probe_path(tables, 1, count, span).unwrap_or_else(|| uniform(count, span, random))
}

fn python_set(count: usize, span: Span, random: &mut Random) -> Column {
    // A set grows when it is three fifths full: fourfold while it is small, and then twofold.
    let sizes = [3, 5, 7, 9, 11, 13, 15, 17, 18, 19, 20, 21].map(|bits| 1 << bits);
    let tables = sizes.windows(2).map(|pair| (pair[1], pair[0] * 3 / 5 + 2, pair[1] * 3 / 5 - 3));
    probe_path(tables, 10, count, span).unwrap_or_else(|| uniform(count, span, random))
}

/// Keys that fill the slots which one key tries, and then that key again and again. A table is its
/// slots, and the least and the most keys that it holds. Each probe tries `run` slots in a row.
fn probe_path(
    tables: impl Iterator<Item = (Int, Int, Int)>,
    run: Int,
    count: usize,
    span: Span,
) -> Option<Column> {
    let fits = |&(slots, least, _): &(Int, Int, Int)| {
        least <= count as Int * 2 / 3 && span.lo < slots / 2 && slots + span.lo.max(1) < span.hi
    };
    let (slots, least, most) = tables.filter(fits).last()?;
    let wanted = (count as Int / 2).clamp(least, most.max(least)) as usize;
    let (target, mut is_taken) = (span.lo.max(1), vec![false; slots as usize]);
    let (mut keys, mut slot, mut perturb) = (Vec::new(), target, target);
    while keys.len() < wanted {
        let tried = if slot + run <= slots { slot..slot + run } else { slot..slot + 1 };
        for slot in tried.filter(|&slot| !std::mem::replace(&mut is_taken[slot as usize], true)) {
            keys.push(if slot == target || slot < span.lo { slot + slots } else { slot });
        }
        perturb >>= 5;
        slot = (5 * slot + perturb + 1) % slots;
    }
    keys.truncate(wanted);
    keys.resize(count, target);
    Some(keys.into_iter().collect())
}

fn low_bits(count: usize, span: Span, random: &mut Random) -> Column {
    let step = 1 << (span.count() / (count as Int / 8 + 1)).max(1).ilog2().min(32);
    let factors = span.cofactors(Span::point(step));
    uniform(count, factors, random).iter().map(|factor| span.clamp(factor * step)).collect()
}
