//! What the operands of one operation can be, given its result.

use super::expr::Op;
use super::span::{INFINITY, Int, Span, last_where, saturating_power};

/// `span` without `other`, as far as a span can say so.
pub(super) fn without(mut span: Span, other: Span) -> Span {
    if other.is_point() && other.lo.unsigned_abs() < INFINITY as u128 {
        span.lo += Int::from(span.lo == other.lo);
        span.hi -= Int::from(span.hi == other.lo);
    }
    span
}

/// The part of `span` whose absolute values are in `size`.
pub(super) fn signed(span: Span, size: Span) -> Span {
    match [size.negated(), size].map(|half| span.meet(half)) {
        [negative, positive] if negative.is_empty() => positive,
        [negative, positive] if positive.is_empty() => negative,
        [negative, positive] => negative.hull(positive),
    }
}

/// What `a` and `b` must be for `a op b` to be in `result`.
pub(super) fn operands(op: Op, a: Span, b: Span, result: Span) -> (Span, Span) {
    let one = Span::point(1);
    match op {
        Op::Add => (result.minus(b), result.minus(a)),
        Op::Sub => (result.plus(b), a.minus(result)),
        Op::Mul => {
            // A factor may stand for a mean, which is not whole, so a span of one value is kept.
            let cofactors = |own: Span, other| match result.cofactors(other) {
                found if found.is_empty() && !own.is_point() => Span::new(found.hi, found.lo),
                found => found,
            };
            (cofactors(a, b), cofactors(b, a))
        }
        Op::Div if b.lo > 0 => {
            (Span::new(result.times(b).lo, result.plus(one).times(b).minus(one).hi), b)
        }
        Op::Rem if b.is_point() && b.lo > 0 && a.abs().hi < INFINITY / 2 && b.lo < INFINITY / 2 => {
            let is_allowed = |value: Int| result.contains(value.rem_euclid(b.lo));
            let up = if is_allowed(a.lo) { 0 } else { (result.lo - a.lo).rem_euclid(b.lo) };
            let down = if is_allowed(a.hi) { 0 } else { (a.hi - result.hi).rem_euclid(b.lo) };
            (Span::new(a.lo + up, a.hi - down), b)
        }
        Op::Pow if b.is_point() && b.lo > 0 && (a.lo >= 0 || b.lo % 2 == 0) => {
            (signed(a, preimage(a.abs(), result, |base| saturating_power(base, b.lo))), b)
        }
        Op::Pow if a.is_point() && a.lo > 1 && b.lo >= 0 => {
            (a, preimage(b, result, |exponent| saturating_power(a.lo, exponent)))
        }
        Op::Min => {
            let part =
                |other: Span| if other.lo > result.hi { result } else { Span::at_least(result.lo) };
            (part(b), part(a))
        }
        Op::Max => {
            let part =
                |other: Span| if other.hi < result.lo { result } else { Span::at_most(result.hi) };
            (part(b), part(a))
        }
        Op::Same if result.lo == 1 => (b, a),
        Op::Same => (without(a, b), without(b, a)),
        Op::Less if result.lo == 1 => {
            (Span::at_most(b.hi).minus(one), Span::at_least(a.lo).plus(one))
        }
        Op::Less => (Span::at_least(b.lo), Span::at_most(a.hi)),
        Op::Gcd if result.is_point() && result.lo > 0 => {
            let multiples = |span: Span| match span.cofactors(result) {
                factors if factors.is_empty() => factors,
                factors => factors.times(result),
            };
            (multiples(a), multiples(b))
        }
        Op::Gcd => {
            let at_least = |span: Span| if span.lo > 0 { Span::at_least(result.lo) } else { span };
            (at_least(a), at_least(b))
        }
        Op::Div | Op::Rem | Op::Pow | Op::Or | Op::And => (a, b),
    }
}

/// The part of `span` that a rising function takes into `result`.
fn preimage(span: Span, result: Span, function: impl Fn(Int) -> Int) -> Span {
    let last_below = last_where(span, |value| function(value) < result.lo);
    let lo = if function(span.lo) < result.lo { last_below.saturating_add(1) } else { span.lo };
    Span::new(lo, last_where(span, |value| function(value) <= result.hi))
}
