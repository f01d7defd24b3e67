//! Texts. Level 0 is the first letter of the alphabet.

use std::iter::repeat_n;

use super::arrays::{levels, sequence};
use super::shape::{Effect, Shape};
use crate::format::column::Column;
use crate::format::span::Int;
use crate::random::Random;

#[rustfmt::skip]
pub(super) const SHAPES: &[Shape] = &[
    sequence("one-letter", |n, _, _| Column::filled(0, n), "overlapping matches; naive palindrome search and suffix sorting"),
    sequence("two-letters", |n, _, random| levels(n, |_| random.below(2)), "a wrong fallback after a partial match"),
    sequence("all-letters", |n, letters, random| levels(n, |_| random.below(letters as usize)), "a table that lacks the last letter; the largest trie; small hashes"),
    sequence("periodic", periodic, "overlapping matches; borders"),
    sequence("fibonacci-word", fibonacci, "following only one failure link; the most repeats"),
    sequence("palindrome", palindrome, "odd against even centres"),
    sequence("ruler", |n, letters, _| levels(n, |i| (i + 1).trailing_zeros().min(letters - 1) as usize), "nested palindromes and borders"),
    sequence("thue-morse", thue_morse, "polynomial hashes modulo 2^64"),
    sequence("nested", |n, _, _| levels(n, |i| usize::from(i >= n / 2)), "deep recursion; removing one pair a round"),
    sequence("flat", |n, _, _| levels(n, |i| i % 2), "work for each pair"),
    sequence("balanced", balanced, "answering no, which is nearly always right at random"),
    sequence("nearly-balanced", nearly_balanced, "checking the totals but not each prefix, or the other way round"),
    Shape::new("keyword", Effect::Keyword, "mistakes about the text that `like` names, by planting it and near copies"),
];

fn periodic(count: usize, letters: u32, random: &mut Random) -> Column {
    let length = random.pick(&[2, 3, 3, 5, count.isqrt() + 1]);
    let mut period = levels(length, |_| random.below(letters.min(3) as usize));
    period.set(0, 0);
    period.set(length - 1, 1);
    levels(count, |position| period.at(position % length) as usize)
}

fn fibonacci(count: usize, _: u32, _: &mut Random) -> Column {
    let (mut word, mut previous) = (vec![0_u8, 1], 1);
    while word.len() < count {
        let length = word.len();
        word.extend_from_within(..previous);
        previous = length;
    }
    word.into_iter().take(count).collect()
}

fn palindrome(count: usize, letters: u32, random: &mut Random) -> Column {
    let letters = random.pick(&[2, letters as usize]);
    let half = levels(count.div_ceil(2), |_| random.below(letters));
    levels(count, |position| half.at(position.min(count - 1 - position)) as usize)
}

/// Each block is the Thue-Morse word or its complement, and all have one hash for any odd base.
fn thue_morse(count: usize, _: u32, random: &mut Random) -> Column {
    const BLOCK: usize = 2048;
    let complements = levels(count.div_ceil(BLOCK), |_| random.below(2));
    levels(count, |at| {
        ((at % BLOCK).count_ones() as usize + complements.at(at / BLOCK) as usize) % 2
    })
}

/// An even level opens, and the next one closes it.
fn balanced(count: usize, letters: u32, random: &mut Random) -> Column {
    let mut open = Vec::new();
    levels(count, |position| {
        if open.len() >= count - position || !open.is_empty() && random.one_in(2) {
            return open.pop().unwrap_or(0) + 1;
        }
        let kind = 2 * random.below(letters as usize / 2);
        open.push(kind);
        kind
    })
}

fn nearly_balanced(count: usize, letters: u32, random: &mut Random) -> Column {
    let mut text = balanced(count, letters, random);
    let (place, other) = (random.below(count), random.below(count));
    match random.below(4) {
        0 => text.set(place, text.at(place) ^ 1),
        1 => text.swap(place, (place + 1) % count),
        2 => text.swap(place, other),
        _ => (1..count).for_each(|at| text.swap(at - 1, at)),
    }
    text
}

/// Copies of the keywords, some of them spoilt, as positions in `alphabet`.
pub(crate) fn around_keywords(
    count: usize,
    keywords: &[&str],
    alphabet: &[char],
    random: &mut Random,
) -> Column {
    let changes_case = random.one_in(2);
    let mut text = Column::default();
    let manner = random.below(5);
    let spoils_one_in = random.pick(&[1, 2, 4, usize::MAX]);
    while text.len() < count {
        let mut word = spelled(random.pick(keywords), alphabet, changes_case, random);
        if word.is_empty() || random.one_in(spoils_one_in) {
            spoil(&mut word, alphabet.len(), random);
        }
        match manner {
            // One copy, with each letter repeated until it fills the text.
            0 | 1 if !word.is_empty() && word.len() <= count && text.is_empty() => {
                let mut repeats = vec![1; word.len()];
                (word.len()..count).for_each(|_| repeats[random.below(word.len())] += 1);
                text.extend(word.into_iter().zip(repeats).flat_map(|(it, n)| repeat_n(it, n)));
            }
            // One copy, with other letters between its own.
            2 if word.len() <= count && text.is_empty() => {
                let mut is_own: Vec<_> = (0..count).map(|at| at < word.len()).collect();
                random.shuffle(&mut is_own);
                let mut own = word.into_iter();
                let mut letter = |is_own: bool| if is_own { own.next() } else { None };
                text = levels(count, |at| {
                    letter(is_own[at])
                        .map_or_else(|| random.below(alphabet.len()), |it| it as usize)
                });
            }
            3 => text.extend(word.iter().copied().take(random.within(1..=2 * word.len() + 1))),
            _ => text.extend(word),
        }
    }
    let start = if random.one_in(2) { text.len() - count } else { 0 };
    text.range(start..start + count).collect()
}

fn spelled(keyword: &str, alphabet: &[char], changes_case: bool, random: &mut Random) -> Vec<Int> {
    let position = |letter: char| {
        let mut spellings = [letter, letter.to_ascii_lowercase(), letter.to_ascii_uppercase()];
        if changes_case {
            random.shuffle(&mut spellings);
        }
        spellings.iter().find_map(|letter| alphabet.binary_search(letter).ok()).map(|at| at as Int)
    };
    keyword.chars().filter_map(position).collect()
}

/// Makes one edit.
fn spoil(word: &mut Vec<Int>, letters: usize, random: &mut Random) {
    let (place, letter) = (random.below(word.len()), random.below(letters) as Int);
    match random.below(6) {
        _ if word.len() < 2 => word.push(letter),
        0 => word[place] = letter,
        1 => word.insert(place, word[place]),
        2 => word.insert(random.within(0..=word.len()), letter),
        3 => word.push(word[place]),
        4 => word.swap(place, place.saturating_sub(1)),
        _ => drop(word.remove(place)),
    }
}
