//! Points in a rectangle.

use super::shape::{Effect, Pairs, Shape};
use crate::format::span::{Int, Span, scaled};
use crate::random::Random;

const fn points(name: &'static str, make: Pairs, catches: &'static str) -> Shape {
    Shape::new(name, Effect::Points(make), catches)
}

#[rustfmt::skip]
pub(super) const SHAPES: &[Shape] = &[
    points("collinear", collinear, "a hull without area; ties in angle"),
    points("vertical", |n, xs, ys, random| { let x = random.int(xs); pairs(n, |_| [x, random.int(ys)]) }, "a slope that divides by zero; a sweep that prunes by x alone"),
    points("horizontal", |n, xs, ys, random| { let y = random.int(ys); pairs(n, |_| [random.int(xs), y]) }, "a sweep that prunes by y alone"),
    points("cross", cross, "pruning along either one axis"),
    points("circle", circle, "work for each corner of the hull; sorting by atan2"),
    points("parabola", parabola, "work for each corner of a hull that has every point"),
    points("corners", corners, "cross products and squared distances that overflow"),
    points("border", border, "points on a hull's sides"),
    points("point-lattice", lattice, "equal distances; many points on each line"),
    points("nearly-collinear", nearly_collinear, "floating-point cross products, slopes and angles"),
    points("clusters", clusters, "a fixed grid of buckets"),
    points("far-apart", far_apart, "a least distance that starts too small"),
];

pub(super) fn pairs(count: usize, pair: impl FnMut(Int) -> [Int; 2]) -> Vec<[Int; 2]> {
    (0..count as Int).map(pair).collect()
}

/// The value that is `step` of `steps` along the span.
pub(super) fn along(span: Span, step: Int, steps: Int) -> Int {
    span.lo + scaled(span.count() - 1, step, steps.max(1))
}

fn collinear(count: usize, xs: Span, ys: Span, random: &mut Random) -> Vec<[Int; 2]> {
    let stride = |span: Span| ((span.count() - 1) / (count as Int - 1).max(1)).max(1);
    let (dx, dy) = (stride(xs), random.pick(&[stride(ys), stride(ys) / 3 + 1]).min(stride(ys)));
    let is_falling = random.variant(2) == 1;
    pairs(count, |at| [xs.lo + at * dx, if is_falling { ys.hi - at * dy } else { ys.lo + at * dy }])
}

fn cross(count: usize, xs: Span, ys: Span, _: &mut Random) -> Vec<[Int; 2]> {
    pairs(count, |at| match at % 2 {
        0 => [xs.middle(), along(ys, at, count as Int)],
        _ => [along(xs, at, count as Int), ys.middle()],
    })
}

fn circle(count: usize, xs: Span, ys: Span, _: &mut Random) -> Vec<[Int; 2]> {
    // (1 − t², 2t) / (1 + t²) is on the unit circle, and needs no floating point.
    let quarter = (count as Int + 3) / 4;
    let radius = (xs.count().min(ys.count()) - 1) / 2;
    pairs(count, |at| {
        let (t, one) = (at % quarter, quarter * quarter);
        let [x, y] = [one - t * t, 2 * t * quarter].map(|part| scaled(radius, part, one + t * t));
        let [x, y] = [[x, y], [-y, x], [-x, -y], [y, -x]][(at / quarter) as usize];
        [xs.middle() + x, ys.middle() + y]
    })
}

fn parabola(count: usize, xs: Span, ys: Span, random: &mut Random) -> Vec<[Int; 2]> {
    let height = |step: Int| step * (step + 1) / 2;
    let reach = ((ys.count() - 1).saturating_mul(2).isqrt() - 1).clamp(0, (xs.count() - 1) / 2);
    pairs(count, |at| {
        let step = (at + 1) / 2 * if at % 2 == 0 { 1 } else { -1 };
        if step.abs() <= reach {
            return [xs.middle() + step, ys.lo + height(step.abs())];
        }
        // No more fit on the curve, so the rest lie inside it.
        let step = random.int(Span::new(-reach, reach));
        [xs.middle() + step, ys.lo + random.int(Span::new(height(step.abs()), height(reach)))]
    })
}

fn corners(count: usize, xs: Span, ys: Span, random: &mut Random) -> Vec<[Int; 2]> {
    pairs(count, |at| {
        let reach = Span::new(0, (at / 4).isqrt() * 3);
        let mut near = |span: Span, is_high: bool| {
            if is_high { span.hi - random.int(reach) } else { span.lo + random.int(reach) }
        };
        [near(xs, at % 2 == 1), near(ys, at % 4 == 1 || at % 4 == 2)]
    })
}

fn border(count: usize, xs: Span, ys: Span, random: &mut Random) -> Vec<[Int; 2]> {
    pairs(count, |at| {
        let corner = [[xs.lo, xs.hi][at as usize % 2], [ys.lo, ys.hi][at as usize / 2 % 2]];
        match random.below(2) {
            _ if at < 4 => corner,
            0 => [corner[0], random.int(ys)],
            _ => [random.int(xs), corner[1]],
        }
    })
}

fn lattice(count: usize, xs: Span, ys: Span, random: &mut Random) -> Vec<[Int; 2]> {
    let side = (count as Int - 1).isqrt() + 1;
    let widest = ((xs.count().min(ys.count()) - 1) / side).max(1);
    let stride = random.pick(&[1, widest]);
    let start =
        |span: Span| span.clamp(-side / 2 * stride).min(span.hi - (side - 1) * stride).max(span.lo);
    pairs(count, |at| [start(xs) + at / side * stride, start(ys) + at % side * stride])
}

/// Directions from the first point differ by less than a double can tell.
fn nearly_collinear(count: usize, xs: Span, ys: Span, random: &mut Random) -> Vec<[Int; 2]> {
    let is_spread = random.variant(2) == 1;
    let length = xs.count().min(ys.count()) - 1;
    pairs(count, |at| {
        let step = if is_spread { random.int(Span::new(0, length)) } else { length - at };
        let aside = if is_spread { random.int(Span::new(-1, 1)) } else { 1 };
        if at == 0 { [xs.lo, ys.lo] } else { [xs.lo + step + aside, ys.lo + step] }
    })
}

fn clusters(count: usize, xs: Span, ys: Span, random: &mut Random) -> Vec<[Int; 2]> {
    let centres = pairs(random.within(2..=4), |_| [random.int(xs), random.int(ys)]);
    let reach = (count as Int).min(xs.count() / 8);
    pairs(count, |_| {
        random.pick(&centres).map(|it| it.saturating_add(random.int(Span::new(-reach, reach))))
    })
}

fn far_apart(count: usize, xs: Span, ys: Span, _: &mut Random) -> Vec<[Int; 2]> {
    let side = (count as Int - 1).isqrt() + 1;
    pairs(count, |at| {
        [along(xs, at % side, side - 1), along(ys, (at + at / side) % side, side - 1)]
    })
}
