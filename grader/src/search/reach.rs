//! Learns which inputs the reference can answer in time, so that a brute force holds nothing up.
//!
//! Each input is placed by how long it is and how large its numbers are. The reference is taken to
//! be no quicker on an input that is heavier in every way. So once it has missed a few lighter
//! inputs, and has answered few heavier ones, it is no longer asked.

use std::collections::HashMap;
use std::time::Duration;

/// One slow run may be an accident of its input.
const MISSES_TO_GIVE_UP: usize = 2;
/// A miss costs far more time than an answer, and so counts as this many.
const ANSWERS_TO_A_MISS: usize = 4;
const STEPS_PER_DOUBLING: f64 = 4.0;
/// A longer run of digits is a string rather than a number.
const MOST_DIGITS: usize = 19;
/// Every brute force has room for this many numbers or letters.
const TINY_ITEMS: f64 = 20.0;

/// The things that make an input hard for a brute force, each in coarse steps.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Weight {
    /// How many numbers and letters it has.
    length: usize,
    /// How large its largest number is.
    magnitude: usize,
    /// Its principal size, which may be small in a long input.
    size: usize,
}

impl Weight {
    pub fn of(input: &[u8], size: Option<usize>) -> Self {
        let (mut items, mut most_digits) = (1, 0);
        for word in input.split(u8::is_ascii_whitespace) {
            let digits = word.strip_prefix(b"-").unwrap_or(word);
            if (1..=MOST_DIGITS).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit) {
                items += 1;
                most_digits = most_digits.max(digits.len());
            } else {
                items += word.len();
            }
        }
        let magnitude = [3, 7].iter().filter(|&&digits| most_digits > digits).count();
        Self { length: step(items as f64), magnitude, size: step(size.unwrap_or(1) as f64) }
    }

    pub fn is_within(self, other: Self) -> bool {
        self.length <= other.length && self.magnitude <= other.magnitude && self.size <= other.size
    }

    pub fn is_tiny(self) -> bool {
        self.length <= step(TINY_ITEMS) && self.magnitude == 0
    }
}

fn step(count: f64) -> usize {
    (count.log2() * STEPS_PER_DOUBLING) as usize
}

/// How long the reference is waited for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// For a small input, of which there are many more.
    Short,
    /// For a large one, on which even a good solution needs its time.
    Long,
}

#[derive(Default)]
struct Record {
    answers: usize,
    misses: usize,
}

pub struct Reach {
    /// What is allowed for a large input.
    long: Duration,
    /// The quickest answer so far, which is the cost of starting the reference.
    quickest: Option<Duration>,
    misses_before_any_answer: u32,
    records: HashMap<Weight, Record>,
}

impl Reach {
    pub fn new(long: Duration) -> Self {
        Self { long, quickest: None, misses_before_any_answer: 0, records: HashMap::new() }
    }

    pub fn has_answered(&self) -> bool {
        self.quickest.is_some()
    }

    /// `None` if the reference has already been too slow on lighter inputs.
    pub fn allowance(&self, weight: Weight, patience: Patience) -> Option<Duration> {
        let Some(quickest) = self.quickest else {
            // It may only be slow to start, so each try gets more time.
            return Some(self.long * (1 << self.misses_before_any_answer.min(10)));
        };
        let lighter = self.records.iter().filter(|(other, _)| other.is_within(weight));
        let misses: usize = lighter.map(|(_, record)| record.misses).sum();
        if misses >= MISSES_TO_GIVE_UP && misses * ANSWERS_TO_A_MISS > self.answers_beyond(weight) {
            return None;
        }
        let base = if patience == Patience::Short { self.long / 4 } else { self.long };
        Some(base + quickest * 4)
    }

    /// How many inputs that are at least as heavy have been answered.
    pub fn answers_beyond(&self, weight: Weight) -> usize {
        let heavier = self.records.iter().filter(|(other, _)| weight.is_within(**other));
        heavier.map(|(_, record)| record.answers).sum()
    }

    pub fn answered(&mut self, weight: Weight, time: Duration) {
        self.quickest = Some(self.quickest.map_or(time, |quickest| quickest.min(time)));
        self.records.entry(weight).or_default().answers += 1;
    }

    pub fn missed(&mut self, weight: Weight) {
        if self.has_answered() {
            self.records.entry(weight).or_default().misses += 1;
        } else {
            self.misses_before_any_answer += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(count: usize, value: u64) -> Weight {
        Weight::of(format!("{value} ").repeat(count).as_bytes(), None)
    }

    fn after_missing(missed: Weight) -> impl Fn(Weight) -> bool {
        let mut reach = Reach::new(Duration::from_secs(1));
        reach.answered(numbers(2, 1), Duration::from_millis(1));
        (0..MISSES_TO_GIVE_UP).for_each(|_| reach.missed(missed));
        move |weight| reach.allowance(weight, Patience::Long).is_some()
    }

    #[test]
    fn a_reference_that_is_slow_on_long_inputs_still_gets_short_ones_with_large_values() {
        let is_asked = after_missing(numbers(26, 5));
        assert!(is_asked(numbers(13, 1_000_000_000)));
        assert!(!is_asked(numbers(26, 5)) && !is_asked(numbers(1000, 1_000_000_000)));
    }

    #[test]
    fn one_that_is_slow_on_large_values_still_gets_long_inputs_with_small_ones() {
        let is_asked = after_missing(numbers(2, 1_000_000_000_000));
        assert!(is_asked(numbers(1000, 99)) && !is_asked(numbers(3, 5_000_000_000)));
    }

    #[test]
    fn one_that_is_slow_to_start_gets_more_time_until_it_answers() {
        let (second, tiny) = (Duration::from_secs(1), numbers(1, 1));
        let mut reach = Reach::new(second);
        (0..2).for_each(|_| reach.missed(tiny));
        assert_eq!(reach.allowance(tiny, Patience::Short), Some(second * 4));
        reach.answered(tiny, second * 3);
        assert!(reach.allowance(tiny, Patience::Short) > Some(second * 3));
    }
}
