//! All randomness, drawn from ChaCha8's raw words.
//!
//! The cipher's output is fixed by its definition. How `rand` turns words into ranges and
//! probabilities is not, so that part is done here, and must never change.

use std::ops::RangeInclusive;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use crate::format::span::{Int, Span};

pub(crate) struct Random {
    seed: u64,
    words: ChaCha8Rng,
}

impl Random {
    /// The size is part of the key, so a small input is not the start of a larger one.
    pub fn new(seed: u64, size: usize) -> Self {
        Self::keyed(seed, size, 0)
    }

    /// Different names draw different numbers from one seed.
    pub fn named(seed: u64, size: usize, name: &str) -> Self {
        let fnv = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
        Self::keyed(seed, size, name.bytes().fold(0xCBF2_9CE4_8422_2325, fnv))
    }

    fn keyed(seed: u64, size: usize, name: u64) -> Self {
        let key = [seed, size as u64, name, 0].map(u64::to_le_bytes);
        let words = ChaCha8Rng::from_seed(std::array::from_fn(|i| key[i / 8][i % 8]));
        Self { seed, words }
    }

    /// The seed itself, for families that number their inputs.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Goes round `0..count` as the seed counts up, so consecutive seeds reach every variant.
    pub fn variant(&self, count: usize) -> usize {
        (self.seed % count as u64) as usize
    }

    /// A number in `range`. The bias is below 2⁻⁴⁸ for the ranges used here.
    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        let count = (range.end() - range.start() + 1) as u128;
        range.start() + ((u128::from(self.words.next_u64()) * count) >> 64) as usize
    }

    /// A number below `count`, or 0 if there is none.
    pub fn below(&mut self, count: usize) -> usize {
        self.within(0..=count.saturating_sub(1))
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.shuffle_by(items.len(), |a, b| items.swap(a, b));
    }

    pub fn shuffle_by(&mut self, count: usize, mut swap: impl FnMut(usize, usize)) {
        (1..count).rev().for_each(|last| swap(last, self.within(0..=last)));
    }

    /// Draws what a shuffle of `count` items draws, and returns a source that can still make it.
    pub fn defer_shuffle(&mut self, count: usize) -> Self {
        let before =
            Self { words: ChaCha8Rng::deserialize_state(&self.words.serialize_state()), ..*self };
        self.words.set_word_pos(self.words.get_word_pos() + 2 * count.saturating_sub(1) as u128);
        before
    }

    /// Each value of `span` is as likely as any other.
    pub fn int(&mut self, span: Span) -> Int {
        let width = span.hi.max(span.lo).abs_diff(span.lo);
        let offset = if width < 1 << 48 {
            (u128::from(self.words.next_u64()) * (width + 1)) >> 64
        } else {
            self.bits() % width.saturating_add(1)
        };
        span.lo.wrapping_add_unsigned(offset)
    }

    /// A number up to `most`, where each number of binary digits is as likely as any other.
    pub fn magnitude(&mut self, most: Int) -> Int {
        let digits = self.within(0..=(Int::BITS - most.max(0).leading_zeros()) as usize);
        let top = (1_u128 << digits) - 1;
        self.int(Span::new((top as Int >> 1) + Int::from(digits > 0), most.min(top as Int)))
    }

    /// 128 fair bits.
    pub fn bits(&mut self) -> u128 {
        u128::from(self.words.next_u64()) | u128::from(self.words.next_u64()) << 64
    }

    /// 128 bits, each set with probability `sixteenths` / 16, for `sixteenths` below 16.
    pub fn bits_of_density(&mut self, sixteenths: u32) -> u128 {
        // OR with fair bits takes a probability p to (1 + p) / 2 and AND takes it to p / 2, so the
        // fraction's binary digits are shifted in one by one, lowest first.
        (sixteenths.trailing_zeros()..4).fold(0, |mask, digit| match sixteenths >> digit & 1 {
            1 => mask | self.bits(),
            _ => mask & self.bits(),
        })
    }
}
