//! Which values a list or a single number takes.

use super::shape::{Effect, Pool, Shape};
use crate::format::column::Column;
use crate::format::span::{Int, Span};
use crate::primes::is_prime;
use crate::random::Random;

const fn pool(name: &'static str, make: Pool, catches: &'static str) -> Shape {
    Shape::new(name, Effect::Values(make), catches)
}

#[rustfmt::skip]
pub(super) const SHAPES: &[Shape] = &[
    pool("uniform", uniform, "plain mistakes, with values from the whole range"),
    pool("least", |n, span, _| Column::filled(span.lo, n), "zeros; a best that starts at 0; too small a minus infinity"),
    pool("most", |n, span, _| Column::filled(span.hi, n), "32-bit sums and products; too small an infinity"),
    pool("extremes", extremes, "differences that overflow"),
    pool("high", high, "overflow and lost precision, with values that differ"),
    pool("low", low, "overflow and lost precision near the lower bound"),
    pool("negative", negative, "a best that starts at 0; % and / of a negative number"),
    pool("zeros", |n, span, _| Column::filled(span.clamp(0), n), "counts of equal sums that overflow; 0 as a marker"),
    pool("small", small, "ties, zeros and signs"),
    pool("equal", |n, span, random| Column::filled(random.int(span), n), "ties; quicksort without a middle part; counts of pairs that overflow"),
    pool("two-values", |n, span, random| among(2, n, span, random), "ties"),
    pool("few-values", few, "ties among large values; compressing coordinates with repeats"),
    pool("dense", dense, "neighbouring values, and about one repeat of each"),
    pool("magnitudes", magnitudes, "comparing numbers as text; mistakes at one scale"),
    pool("edge-values", edges, "0, ±1, the bounds, 46341, 2^31 and 2^53 + 1"),
    pool("powers", powers, "a floating-point logarithm; too few bits or digits; 1 << 31"),
    pool("squares", squares, "floating-point roots; counting a square's root twice"),
    pool("moduli", moduli, "a remainder of 0 or below, for 10^9 + 7 and 998244353"),
    pool("primes", primes, "trial division; a forgotten last factor"),
    pool("divisors", divisors, "work for each divisor or each pair of them"),
    pool("pseudoprimes", pseudoprimes, "weak primality tests; < for <= at a prime's square"),
    pool("fibonacci", fibonacci, "the longest runs of Euclid's algorithm"),
];

pub(crate) fn uniform(count: usize, span: Span, random: &mut Random) -> Column {
    (0..count).map(|_| random.int(span)).collect()
}

/// The values of `span` that are within `reach` of the one nearest to zero.
pub(crate) fn near_zero(span: Span, reach: Int) -> Span {
    span.meet(Span::point(span.clamp(0)).plus(Span::new(-reach, reach)))
}

/// Draws from those candidates that are in the span, or takes its bounds if none is.
fn from(mut candidates: Vec<Int>, count: usize, span: Span, random: &mut Random) -> Column {
    candidates.retain(|&value| span.contains(value));
    if candidates.is_empty() {
        candidates = vec![span.lo, span.hi];
    }
    (0..count).map(|_| random.pick(&candidates)).collect()
}

fn among(kinds: usize, count: usize, span: Span, random: &mut Random) -> Column {
    from(uniform(kinds, span, random).iter().collect(), count, span, random)
}

fn few(count: usize, span: Span, random: &mut Random) -> Column {
    among(random.within(3..=3 + count.isqrt()), count, span, random)
}

fn extremes(count: usize, span: Span, random: &mut Random) -> Column {
    from(Vec::new(), count, span, random)
}

fn high(count: usize, span: Span, random: &mut Random) -> Column {
    let reach = random.pick(&[3, count as Int + 1, span.count() / 16]).min(span.count() / 4);
    uniform(count, Span::new(span.hi - reach, span.hi), random)
}

fn low(count: usize, span: Span, random: &mut Random) -> Column {
    high(count, span.negated(), random).iter().map(|value| -value).collect()
}

fn negative(count: usize, span: Span, random: &mut Random) -> Column {
    let below_zero = Span::new(span.lo, span.clamp(-1));
    let reach = random.pick(&[9, span.count(), span.count()]);
    uniform(count, near_zero(below_zero, reach), random)
}

fn small(count: usize, span: Span, random: &mut Random) -> Column {
    uniform(count, near_zero(span, random.pick(&[1, 2, 3, 5, 10])), random)
}

fn dense(count: usize, span: Span, random: &mut Random) -> Column {
    uniform(count, near_zero(span, count as Int), random)
}

fn magnitudes(count: usize, span: Span, random: &mut Random) -> Column {
    let origin = span.clamp(0);
    let one = |_| {
        if origin > span.lo && (origin == span.hi || random.one_in(2)) {
            origin - random.magnitude(origin - span.lo)
        } else {
            origin + random.magnitude(span.hi - origin)
        }
    };
    (0..count).map(one).collect()
}

/// Each number with its two neighbours, and the negations of all three.
fn around(numbers: impl IntoIterator<Item = Int>) -> Vec<Int> {
    let neighbours = |number: Int| [number - 1, number, number.saturating_add(1)];
    numbers.into_iter().flat_map(neighbours).flat_map(|number| [number, -number]).collect()
}

pub(crate) fn edges(count: usize, span: Span, random: &mut Random) -> Column {
    let mut candidates =
        around([128, 256, 32_768, 46_341, 65_536, 1 << 24, 1 << 31, 1 << 32, 1 << 53]);
    candidates.retain(|&value| span.contains(value));
    let Span { lo, hi } = span;
    let usual = [lo, lo, lo + 1, hi - 1, hi, hi, span.middle(), -1, 0, 0, 1, 2];
    candidates.extend(usual.repeat(1 + candidates.len() / 6));
    from(candidates, count, span, random)
}

fn geometric(base: Int, most: Int) -> impl DoubleEndedIterator<Item = Int> + Clone {
    (0..=most.max(1).ilog(base)).map(move |exponent| base.pow(exponent))
}

fn powers(count: usize, span: Span, random: &mut Random) -> Column {
    let most = span.abs().hi.saturating_add(1);
    let highest = geometric(2, most).rev().take(3).cycle().take(20);
    let powers: Vec<_> = geometric(2, most).chain(geometric(10, most)).collect();
    from(around(powers.into_iter().chain(highest)), count, span, random)
}

fn squares(count: usize, span: Span, random: &mut Random) -> Column {
    let top = span.hi.max(1).isqrt();
    let one = |_| {
        let root = match random.below(4) {
            0 => top - random.magnitude(top / 2),
            1 => random.magnitude(top),
            _ => random.int(Span::new(top / 2, top)),
        };
        let cube = (1 << (root.max(1).ilog2() * 2 / 3)) + random.magnitude(9);
        let power = if random.one_in(8) { cube.saturating_pow(3) } else { root * root };
        span.clamp(power.saturating_add(random.pick(&[-1, -1, 0, 0, 1])))
    };
    (0..count).map(one).collect()
}

fn moduli(count: usize, span: Span, random: &mut Random) -> Column {
    let mut multiples = Vec::new();
    for modulus in [1_000_000_007, 998_244_353, 1_000_000_009, 10_007, 1_000_000] {
        let most = span.abs().hi / modulus;
        multiples.extend([1, 2, most, random.magnitude(most)].map(|factor| factor * modulus));
        multiples.push(modulus / 2 + 1);
    }
    from(around(multiples), count, span, random)
}

fn primes_below(most: Int) -> impl Iterator<Item = Int> {
    (2..=most).rev().filter(|&number| is_prime(number))
}

fn primes(count: usize, span: Span, random: &mut Random) -> Column {
    from(primes_below(span.hi).take(count.min(500)).collect(), count, span, random)
}

/// The numbers with the most divisors.
fn divisors(count: usize, span: Span, random: &mut Random) -> Column {
    let most = span.hi.min(u64::MAX.into());
    // Each is its count of divisors, itself, and the exponent that the next prime may not exceed.
    let mut found = vec![(1_u32, 1 as Int, 64)];
    let mut open = 0;
    for prime in [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47] {
        let end = found.len();
        for position in open..end {
            let (divisors, number, limit) = found[position];
            let multiples =
                (1..=limit).map(|it| (divisors * (it + 1), number * Int::pow(prime, it), it));
            found.extend(multiples.take_while(|multiple| multiple.1 <= most));
        }
        open = end;
    }
    found.sort_unstable();
    let best = found.iter().rev().take(count.min(8)).map(|&(_, number, _)| number);
    from(best.collect(), count, span, random)
}

fn pseudoprimes(count: usize, span: Span, random: &mut Random) -> Column {
    #[rustfmt::skip]
    let mut candidates = vec![
        // Carmichael numbers, then the least strong pseudoprimes to the first primes and to 2, 7 and 61.
        561, 1_105, 1_729, 41_041, 252_601, 825_265, 321_197_185, 5_394_826_801, 232_250_619_601,
        2_047, 1_373_653, 25_326_001, 3_215_031_751, 2_152_302_898_747, 3_474_749_660_383,
        341_550_071_728_321, 3_825_123_056_546_413_051, 4_759_123_141,
    ];
    let roots: Vec<_> = primes_below(span.hi.max(0).isqrt()).take(8).collect();
    candidates.extend(roots.iter().flat_map(|root| [root * root, root * roots[0]]));
    from(candidates, count, span, random)
}

fn fibonacci(count: usize, span: Span, random: &mut Random) -> Column {
    let pairs =
        std::iter::successors(Some((1, 1)), |&(a, b): &(Int, Int)| Some((b, a.checked_add(b)?)));
    let (a, b) = pairs.take_while(|pair| pair.1 <= span.hi).last().unwrap_or_default();
    from(vec![a, b], count, span, random)
}
