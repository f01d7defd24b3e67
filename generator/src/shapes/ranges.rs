//! Intervals, as queries or as data.

use super::points::{along, pairs};
use super::shape::{Effect, Pairs, Shape};
use crate::format::span::{Int, Span};
use crate::random::Random;

const fn ranges(name: &'static str, make: Pairs, catches: &'static str) -> Shape {
    Shape::new(name, Effect::Ranges(make), catches)
}

#[rustfmt::skip]
pub(super) const SHAPES: &[Shape] = &[
    ranges("full-ranges", |n, ls, rs, _| vec![[ls.lo, rs.hi]; n], "a loop over each range; lengths and sums that overflow"),
    ranges("wide-ranges", wide, "a loop over each range, where remembering answers does not help"),
    ranges("single-ranges", |n, ls, _, random| pairs(n, |_| [random.int(ls); 2]), "l = r"),
    ranges("short-ranges", short, "mistakes that a long range hides; many separate pieces"),
    ranges("nested-ranges", nested, "taking the last end instead of the furthest"),
    ranges("touching-ranges", touching, "< for <= where ranges meet, or miss by one"),
    ranges("sliding-ranges", sliding, "the most overlapping pairs, with none inside another"),
    ranges("prefix-ranges", prefixes, "the first and the last position"),
    ranges("repeated-ranges", repeated, "equal ranges and shared ends"),
];

fn wide(count: usize, starts: Span, ends: Span, random: &mut Random) -> Vec<[Int; 2]> {
    let margin = Span::new(0, starts.count() / 50 + 1);
    pairs(count, |_| [starts.lo + random.int(margin), ends.hi - random.int(margin)])
}

fn short(count: usize, starts: Span, _: Span, random: &mut Random) -> Vec<[Int; 2]> {
    let gap = starts.count() / count as Int;
    let longest = random.pick(&[3, 16, gap, gap]).max(2).min(starts.count() / 2);
    pairs(count, |_| {
        let start = random.int(starts);
        [start, start.saturating_add(random.int(Span::new(0, longest)))]
    })
}

fn nested(count: usize, starts: Span, ends: Span, _: &mut Random) -> Vec<[Int; 2]> {
    let steps = 2 * count as Int;
    pairs(count, |at| [along(starts, at, steps), along(ends, steps - at, steps)])
}

fn touching(count: usize, starts: Span, ends: Span, random: &mut Random) -> Vec<[Int; 2]> {
    let gaps = [&[0][..], &[1], &[0, 1, 2], &[2]][random.variant(4)];
    pairs(count, |at| {
        let gap = if at == 0 { 0 } else { random.pick(gaps) };
        [along(starts, at, count as Int).saturating_add(gap), along(ends, at + 1, count as Int)]
    })
}

fn sliding(count: usize, starts: Span, ends: Span, _: &mut Random) -> Vec<[Int; 2]> {
    let count_int = count as Int;
    pairs(count, |at| {
        [along(starts, at, 2 * count_int), along(ends, count_int + at + 1, 2 * count_int)]
    })
}

fn prefixes(count: usize, starts: Span, ends: Span, random: &mut Random) -> Vec<[Int; 2]> {
    pairs(count, |_| {
        if random.one_in(2) { [starts.lo, random.int(ends)] } else { [random.int(starts), ends.hi] }
    })
}

fn repeated(count: usize, starts: Span, _: Span, random: &mut Random) -> Vec<[Int; 2]> {
    let places: Vec<_> = (0..random.within(2..=6)).map(|_| random.int(starts)).collect();
    pairs(count, |_| [random.pick(&places), random.pick(&places)])
}
