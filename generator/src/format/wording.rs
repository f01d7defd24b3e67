//! Rules about all the letters of a word: a pattern, balanced brackets, a long integer's bounds.
//!
//! The generator and the shrinker meet them in the same way, by replacing as few letters as will do.

use super::column::Column;
use super::long::{Long, digit_range};
use super::pattern::Pattern;
use super::span::Int;

pub(crate) const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];

#[derive(Debug, Clone)]
pub(crate) enum Wording {
    Pattern(Pattern),
    /// Letters that are no brackets may stand anywhere.
    Balanced,
    AtLeast(Long),
    AtMost(Long),
}

impl Wording {
    /// What is wrong with `word`, if anything.
    pub fn fault(
        &self,
        alphabet: &[char],
        word: impl Iterator<Item = Int> + Clone,
    ) -> Option<&'static str> {
        let number =
            || Long::parse(&word.clone().map(|it| alphabet[it as usize]).collect::<String>());
        match self {
            Self::Pattern(pattern) => (!pattern.matches(word)).then_some("does not match"),
            Self::Balanced => {
                let mut balanced = word.clone().collect();
                let is_fine = balance(alphabet, &mut balanced) && balanced.iter().eq(word);
                (!is_fine).then_some("is not balanced")
            }
            Self::AtLeast(bound) | Self::AtMost(bound) => match (number(), self) {
                (None, _) => Some("is no integer, or has a leading zero"),
                (Some(number), Self::AtLeast(_)) => (number < *bound).then_some("is too small"),
                (Some(number), _) => (number > *bound).then_some("is too large"),
            },
        }
    }
}

/// Returns false if a word of this length cannot be balanced.
pub(super) fn balance(alphabet: &[char], word: &mut Column) -> bool {
    let place = |letter: char| alphabet.binary_search(&letter).ok().map(|at| at as Int);
    let pairs: Vec<_> = BRACKETS.iter().filter_map(|it| place(it[0]).zip(place(it[1]))).collect();
    let pair_of = |letter: Int| pairs.iter().find(|it| it.0 == letter || it.1 == letter);
    let plain = (0..alphabet.len() as Int).find(|&letter| pair_of(letter).is_none());
    let mut closers = Column::default();
    for (later, at) in (0..word.len()).rev().zip(0..) {
        let (letter, open) = (word.at(at), closers.len());
        let pair = pair_of(letter);
        if open > later || open > 0 && pair.is_some_and(|it| it.1 == letter) {
            word.set(at, closers.at(open - 1));
            closers.resize(open - 1);
        } else if let Some(&(opener, closer)) = pair.filter(|_| open < later) {
            closers.push(closer);
            word.set(at, opener);
        } else if pair.is_some() {
            let Some(plain) = plain else { return false };
            word.set(at, plain);
        }
    }
    true
}

/// `has_minus` is whether the alphabet has a `-` before its digits.
pub(super) fn conform_digits(
    bounds: [&Long; 2],
    has_minus: bool,
    word: &mut Column,
    pick: &mut dyn FnMut(usize) -> usize,
) {
    let zero = Int::from(has_minus);
    let wants_minus = has_minus && (word.get(0) == Some(0) || pick(2) == 1);
    let range = |is_negative| Some((is_negative, digit_range(bounds, is_negative, word.len())?));
    let Some((is_negative, [low, high])) = range(wants_minus).or_else(|| range(!wants_minus))
    else {
        return;
    };
    let first = usize::from(is_negative);
    word.update(0..first, |_| 0);
    // A bound limits a digit only while all the earlier digits equal its own.
    let (mut is_low, mut is_high) = (true, true);
    for (at, (low, high)) in (first..).zip(low.into_iter().zip(high)) {
        let least = zero + if is_low { low.into() } else { 0 };
        let most = zero + if is_high { high.into() } else { 9 };
        if !(least..=most).contains(&word.at(at)) {
            word.set(at, least + pick((most - least + 1) as usize) as Int);
        }
        is_low &= word.at(at) == least;
        is_high &= word.at(at) == most;
    }
}
