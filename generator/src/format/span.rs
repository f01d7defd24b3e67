//! Ranges of integers, and arithmetic on them that never leaves out a possible result.

pub(crate) type Int = i128;

/// Stands for "no bound", and so does its negation. Whatever overflows becomes one of the two.
pub(crate) const INFINITY: Int = Int::MAX;

/// The most values that one array may hold.
pub const MOST_VALUES: usize = 100_000_000;

/// From `lo` to `hi`, both included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Span {
    pub lo: Int,
    pub hi: Int,
}

impl Span {
    pub const ALL: Self = Self::new(-INFINITY, INFINITY);

    pub const fn new(lo: Int, hi: Int) -> Self {
        Self { lo, hi }
    }

    pub const fn point(value: Int) -> Self {
        Self::new(value, value)
    }

    pub const fn at_least(lo: Int) -> Self {
        Self::new(lo, INFINITY)
    }

    pub const fn at_most(hi: Int) -> Self {
        Self::new(-INFINITY, hi)
    }

    pub fn is_empty(self) -> bool {
        self.lo > self.hi
    }

    pub fn is_point(self) -> bool {
        self.lo == self.hi
    }

    pub fn contains(self, value: Int) -> bool {
        self.lo <= value && value <= self.hi
    }

    /// How many values it has.
    pub fn count(self) -> Int {
        self.hi.saturating_sub(self.lo).saturating_add(1).max(0)
    }

    pub fn clamp(self, value: Int) -> Int {
        value.min(self.hi).max(self.lo)
    }

    pub fn middle(self) -> Int {
        (self.lo >> 1) + (self.hi >> 1) + (self.lo & self.hi & 1)
    }

    /// The number that lies in this span about where `value` lies in `other`.
    pub fn place_like(self, value: Int, other: Self) -> Int {
        if self == other {
            return self.clamp(value);
        }
        let offset = other.clamp(value).saturating_sub(other.lo);
        self.lo + scaled(self.count(), offset, (other.count() - 1).max(1)).min(self.count() - 1)
    }

    pub fn meet(self, other: Self) -> Self {
        Self::new(self.lo.max(other.lo), self.hi.min(other.hi))
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.lo.min(other.lo), self.hi.max(other.hi))
    }

    pub fn negated(self) -> Self {
        Self::new(self.hi.saturating_neg(), self.lo.saturating_neg())
    }

    pub fn abs(self) -> Self {
        let negated = self.negated();
        Self::new(self.lo.max(negated.lo).max(0), self.hi.max(negated.hi))
    }

    pub fn plus(self, other: Self) -> Self {
        let sum = |a: Int, b: Int, open: Int| {
            if a == open || b == open { open } else { a.saturating_add(b).max(-INFINITY) }
        };
        Self::new(sum(self.lo, other.lo, -INFINITY), sum(self.hi, other.hi, INFINITY))
    }

    pub fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    pub fn times(self, other: Self) -> Self {
        self.corners(other, |a, b| a.saturating_mul(b).max(-INFINITY))
    }

    /// Rounded down.
    pub fn over(self, divisor: Self) -> Self {
        if divisor.contains(0) {
            return self.hull(self.negated());
        }
        self.corners(divisor, open_quotient)
    }

    /// The integers that give a number in `self` when multiplied by a real number in `factor`.
    pub fn cofactors(self, mut factor: Self) -> Self {
        if !self.contains(0) && factor.lo == 0 && factor.hi > 0 {
            // The factor may be as small as it likes, so only the bound nearer zero is known.
            factor.lo = factor.hi;
            let far = if self.lo > 0 { INFINITY } else { -INFINITY };
            return self.hull(Self::point(far)).cofactors(factor);
        }
        if factor.contains(0) {
            return Self::ALL;
        }
        let rounded_up = self.negated().corners(factor, open_quotient).negated();
        Self::new(rounded_up.lo, self.corners(factor, open_quotient).hi)
    }

    pub fn modulo(self, divisor: Self) -> Self {
        let most = divisor.abs().hi;
        if divisor.is_point() && most > 0 && self.count() <= most {
            let (lo, hi) = (self.lo.rem_euclid(most), self.hi.rem_euclid(most));
            if lo <= hi {
                return Self::new(lo, hi);
            }
        }
        Self::new(0, (most - 1).min(if self.lo >= 0 { self.hi } else { INFINITY }).max(0))
    }

    /// What the greatest common divisor of a number of each can be.
    pub fn common_divisors(self, other: Self) -> Self {
        match [self, other].map(Self::abs).iter().filter(|it| it.lo > 0).map(|it| it.hi).min() {
            Some(most) => Self::new(1, most),
            None => Self::new(0, self.hull(other).abs().hi),
        }
    }

    /// Those of the `sorted` numbers that it contains.
    pub fn part_of(self, sorted: &[Int]) -> &[Int] {
        let upper = &sorted[sorted.partition_point(|&it| it < self.lo)..];
        &upper[..upper.partition_point(|&it| it <= self.hi)]
    }

    pub fn power(self, exponent: Self) -> Self {
        let exponent = Self::new(exponent.lo.max(0), exponent.hi.max(0));
        let size = self.abs().corners(exponent, saturating_power);
        let is_even = exponent.is_point() && exponent.lo % 2 == 0;
        if self.lo >= 0 || is_even {
            size
        } else if exponent.is_point() {
            self.corners(exponent, saturating_power)
        } else {
            size.hull(size.negated())
        }
    }

    fn corners(self, other: Self, apply: impl Fn(Int, Int) -> Int) -> Self {
        let along = |a: Int| {
            let first = Self::point(apply(a, other.lo));
            if other.is_point() { first } else { first.hull(Self::point(apply(a, other.hi))) }
        };
        if self.is_point() { along(self.lo) } else { along(self.lo).hull(along(self.hi)) }
    }
}

pub(crate) fn floor_div(a: Int, b: Int) -> Option<Int> {
    let quotient = a.checked_div(b)?;
    Some(quotient - Int::from(quotient * b != a && (a < 0) != (b < 0)))
}

fn open_quotient(a: Int, b: Int) -> Int {
    if a.unsigned_abs() >= INFINITY as u128 {
        return INFINITY * a.signum() * b.signum();
    }
    floor_div(a, b).unwrap_or(INFINITY)
}

pub(crate) fn saturating_power(base: Int, exponent: Int) -> Int {
    // Past 128 only the exponent's parity matters.
    let exponent = if exponent > 128 { 128 + exponent % 2 } else { exponent.max(0) };
    base.saturating_pow(exponent as u32).max(-INFINITY)
}

/// The last number of `span` for which `holds`, given that it holds up to some point and never
/// after. It is `span.lo` if there is none.
pub(crate) fn last_where(mut span: Span, mut holds: impl FnMut(Int) -> bool) -> Int {
    while span.lo < span.hi {
        let middle = span.middle() + 1;
        if holds(middle) { span.lo = middle } else { span.hi = middle - 1 }
    }
    span.lo
}

/// `value * numerator / denominator` for a fraction of at most 1, rounded down and never overflowing.
pub(crate) fn scaled(value: Int, numerator: Int, denominator: Int) -> Int {
    if numerator >= denominator {
        return value;
    }
    if let Some(product) = value.checked_mul(numerator) {
        return product / denominator;
    }
    let excess = (Int::BITS - denominator.leading_zeros()).saturating_sub(62);
    let (numerator, denominator) = (numerator >> excess, (denominator >> excess) + 1);
    value / denominator * numerator + value % denominator * numerator / denominator
}
