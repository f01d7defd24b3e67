//! Integers of any length. An input holds one as a word of digits, so only its bounds are numbers.

use std::cmp::Ordering;
use std::fmt;

use super::span::Int;

const MOST_DIGITS: usize = 10_000_001;
/// The products of two digits that one multiplication may take.
const MOST_PRODUCTS: usize = 30_000_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Long {
    pub is_negative: bool,
    /// The most significant first.
    pub digits: Vec<u8>,
}

impl Long {
    /// `None` unless it is spelled in the one way that a format allows.
    pub fn parse(text: &str) -> Option<Self> {
        let size = text.strip_prefix('-').unwrap_or(text);
        let digits: Vec<_> = size.bytes().map(|digit| digit.wrapping_sub(b'0')).collect();
        let is_plain =
            digits.iter().all(|&digit| digit < 10) && (*digits.first()? > 0 || text == "0");
        is_plain.then_some(Self { is_negative: size != text, digits })
    }

    /// From a number for each place, the least significant first. Their total is not negative.
    fn carried(is_negative: bool, mut places: Vec<i64>) -> Self {
        let mut carry = 0;
        for place in &mut places {
            (*place, carry) = ((*place + carry).rem_euclid(10), (*place + carry).div_euclid(10));
        }
        let zeros = places[1..].iter().rev().take_while(|&&digit| digit == 0).count();
        let digits: Vec<_> = places.iter().rev().skip(zeros).map(|&digit| digit as u8).collect();
        Self { is_negative: is_negative && digits != [0], digits }
    }

    pub fn negated(self) -> Self {
        Self { is_negative: !self.is_negative && self.digits != [0], ..self }
    }

    pub fn plus(&self, other: &Self) -> Self {
        let [small, large] = if self.size() < other.size() { [self, other] } else { [other, self] };
        let sign = if small.is_negative == large.is_negative { 1 } else { -1 };
        let mut places: Vec<_> =
            large.digits.iter().rev().map(|&it| it.into()).chain([0]).collect();
        for (place, &digit) in places.iter_mut().zip(small.digits.iter().rev()) {
            *place += sign * i64::from(digit);
        }
        Self::carried(large.is_negative, places)
    }

    /// `None` if it is too long, or would take too long.
    pub fn times(&self, other: &Self) -> Option<Self> {
        let places = |long: &Self| -> Vec<(usize, i64)> {
            let all = long.digits.iter().rev().map(|&digit| i64::from(digit)).enumerate();
            all.filter(|it| it.1 > 0).collect()
        };
        let (own, others, length) = (places(self), places(other), self.length() + other.length());
        if length > 2 * MOST_DIGITS || own.len().saturating_mul(others.len()) > MOST_PRODUCTS {
            return None;
        }
        let mut sums = vec![0; length];
        for (place, digit) in own {
            others.iter().for_each(|(shift, by)| sums[place + shift] += digit * by);
        }
        Some(Self::carried(self.is_negative != other.is_negative, sums))
            .filter(|product| product.digits.len() <= MOST_DIGITS)
    }

    pub fn power(&self, exponent: u32) -> Option<Self> {
        if exponent == 0 {
            return Some(1.into());
        }
        let half = self.power(exponent / 2)?;
        let square = half.times(&half)?;
        if exponent % 2 == 1 { square.times(self) } else { Some(square) }
    }

    /// `None` if it needs over 128 bits.
    pub fn to_int(&self) -> Option<Int> {
        let size = (self.digits.iter())
            .try_fold(0, |size: Int, &digit| size.checked_mul(10)?.checked_add(digit.into()))?;
        Some(if self.is_negative { -size } else { size })
    }

    /// With its sign.
    pub fn length(&self) -> usize {
        self.digits.len() + usize::from(self.is_negative)
    }

    fn size(&self) -> (usize, &[u8]) {
        (self.digits.len(), &self.digits)
    }
}

impl From<Int> for Long {
    fn from(value: Int) -> Self {
        let digits = value.unsigned_abs().to_string().bytes().map(|digit| digit - b'0').collect();
        Self { is_negative: value < 0, digits }
    }
}

impl Ord for Long {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_size = self.size().cmp(&other.size());
        let by_sign = other.is_negative.cmp(&self.is_negative);
        by_sign.then(if self.is_negative { by_size.reverse() } else { by_size })
    }
}

impl PartialOrd for Long {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Long {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let digits: String = self.digits.iter().map(|digit| char::from(b'0' + digit)).collect();
        write!(out, "{}{digits}", if self.is_negative { "-" } else { "" })
    }
}

/// The least and the greatest digits of the numbers from `least` to `most` that have this sign and
/// this many characters, if there are any.
pub(crate) fn digit_range(
    [least, most]: [&Long; 2],
    is_negative: bool,
    length: usize,
) -> Option<[Vec<u8>; 2]> {
    let count = length.checked_sub(is_negative.into()).filter(|&count| count > 0)?;
    let mut ends = [0, 9].map(|digit| Long { is_negative, digits: vec![digit; count] });
    ends[0].digits[0] = u8::from(count > 1 || is_negative);
    ends.sort();
    let [low, high] = [(&ends[0]).max(least), (&ends[1]).min(most)];
    let ends = if is_negative { [high, low] } else { [low, high] };
    (low <= high).then(|| ends.map(|end| end.digits.clone()))
}
