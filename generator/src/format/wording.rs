//! Rules about all the letters of a word: a pattern, balanced brackets, a long integer's bounds.
//!
//! The generator and the shrinker meet them in the same way, by replacing as few letters as will do.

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
    pub fn fault(&self, alphabet: &[char], word: &[Int]) -> Option<&'static str> {
        let number =
            || Long::parse(&word.iter().map(|&it| alphabet[it as usize]).collect::<String>());
        match self {
            Self::Pattern(pattern) => (!pattern.matches(word)).then_some("does not match"),
            Self::Balanced => {
                let mut balanced = word.to_vec();
                let is_fine = balance(alphabet, &mut balanced) && balanced == word;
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
pub(super) fn balance(alphabet: &[char], word: &mut [Int]) -> bool {
    let place = |letter: char| alphabet.binary_search(&letter).ok().map(|at| at as Int);
    let pairs: Vec<_> = BRACKETS.iter().filter_map(|it| place(it[0]).zip(place(it[1]))).collect();
    let pair_of = |letter: Int| pairs.iter().find(|it| it.0 == letter || it.1 == letter);
    let plain = (0..alphabet.len() as Int).find(|&letter| pair_of(letter).is_none());
    let mut closers = Vec::new();
    for (later, letter) in (0..word.len()).rev().zip(word) {
        let pair = pair_of(*letter);
        let closes = closers.len() > later || pair.is_some_and(|it| it.1 == *letter);
        if let Some(closer) = closers.pop_if(|_| closes) {
            *letter = closer;
        } else if let Some(&(opener, closer)) = pair.filter(|_| closers.len() < later) {
            closers.push(closer);
            *letter = opener;
        } else if pair.is_some() {
            let Some(plain) = plain else { return false };
            *letter = plain;
        }
    }
    true
}

/// `has_minus` is whether the alphabet has a `-` before its digits.
pub(super) fn conform_digits(
    bounds: [&Long; 2],
    has_minus: bool,
    word: &mut [Int],
    pick: &mut dyn FnMut(usize) -> usize,
) {
    let zero = Int::from(has_minus);
    let wants_minus = has_minus && (word.first() == Some(&0) || pick(2) == 1);
    let range = |is_negative| Some((is_negative, digit_range(bounds, is_negative, word.len())?));
    let Some((is_negative, [low, high])) = range(wants_minus).or_else(|| range(!wants_minus))
    else {
        return;
    };
    let (sign, digits) = word.split_at_mut(is_negative.into());
    sign.fill(0);
    // A bound limits a digit only while all the earlier digits equal its own.
    let (mut is_low, mut is_high) = (true, true);
    for (letter, (low, high)) in digits.iter_mut().zip(low.into_iter().zip(high)) {
        let least = zero + if is_low { low.into() } else { 0 };
        let most = zero + if is_high { high.into() } else { 9 };
        if !(least..=most).contains(letter) {
            *letter = least + pick((most - least + 1) as usize) as Int;
        }
        is_low &= *letter == least;
        is_high &= *letter == most;
    }
}
