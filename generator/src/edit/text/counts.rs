//! Lowers a count together with what it counts, which neither change alone would get past a
//! validator. What a number counts is guessed from the sizes of the things that follow it.

use std::iter::once;
use std::ops::Range;

use super::document::{Document, Line, Place, Removal, count, renumber, spelled};

/// Counts stand on short lines, or first on the line of what they count.
const LONGEST_HEADER: usize = 5;
/// Numbers further on are nearly all data. They come within reach as the input gets smaller.
const MOST_COUNTS: usize = 24;

/// Items of one kind, which can be removed by their numbers.
#[derive(Clone, PartialEq)]
enum Items {
    /// Item `i` is the lines from bound `i` up to bound `i + 1`.
    Records(Vec<usize>),
    /// The tokens of each of these lines, after the first `skip`.
    Tokens { lines: Vec<usize>, skip: usize },
    /// The bytes of each of these tokens.
    Characters(Vec<Place>),
}

/// A guess that the number at `place` counts all of `counted`.
struct Guess {
    place: Place,
    value: usize,
    /// Fewer than `value` for the edges of a tree.
    items: usize,
    /// Records come last, since removing them moves the other lines.
    counted: Vec<Items>,
    /// The number of the first item, if the data may be item numbers, which must stay dense.
    numbered_from: Option<i128>,
}

pub fn removals(document: &Document) -> impl Iterator<Item = Removal> + use<> {
    let removal =
        |guess: Guess| Removal::new(guess.items, move |lines, piece| guess.remove(lines, piece));
    guesses(document).into_iter().map(removal)
}

fn guesses(document: &Document) -> Vec<Guess> {
    let headers = document
        .tokens()
        .filter(|&((line, token), _)| token == 0 || document.lines[line].len() <= LONGEST_HEADER);
    let counts = headers.filter_map(|(place, token)| Some((place, count(token)?)));
    let mut guesses = Vec::new();
    for (place, value) in counts.take(MOST_COUNTS) {
        let rest = document.lines[place.0 + 1..].iter().flatten();
        let data: Option<Vec<_>> =
            rest.map(|token| count(token).filter(|&number| number <= value)).collect();
        let least = data.and_then(|numbers| numbers.into_iter().min()).filter(|&least| least <= 1);
        for items in [value, value.saturating_sub(1)].into_iter().filter(|&items| items > 0) {
            for counted in readings(document, place, items) {
                for numbered_from in once(None).chain(least.map(|least| Some(least as i128))) {
                    guesses.push(Guess {
                        place,
                        value,
                        items,
                        counted: counted.clone(),
                        numbered_from,
                    });
                }
            }
        }
    }
    guesses
}

/// The things after `place` that have `items` parts: each alone, and as the two sides of a table.
fn readings(document: &Document, place: Place, items: usize) -> Vec<Vec<Items>> {
    let (header, lines) = (place.0, &document.lines);
    let rows: Vec<_> =
        (header + 1..lines.len()).filter(|&line| lines[line].len() == items).collect();
    let words = document.tokens().filter(|&(other, token)| other > place && token.len() == items);
    let words: Vec<_> = words.map(|(place, _)| place).collect();

    let mut across = Vec::new();
    if lines[header].len() - place.1 - 1 == items {
        across.push(Items::Tokens { lines: vec![header], skip: place.1 + 1 });
    }
    // In one test of several, only the nearest such rows belong to this count.
    for most in [usize::MAX, 1, 2] {
        if !rows.is_empty() {
            across
                .push(Items::Tokens { lines: rows.iter().copied().take(most).collect(), skip: 0 });
        }
        // One-letter tokens are everywhere, and nothing would be left of them.
        if !words.is_empty() && items > 1 {
            across.push(Items::Characters(words.iter().copied().take(most).collect()));
        }
    }
    let (across, down) = (distinct(across), distinct(records(lines, header + 1, items)));
    let tables =
        across.iter().flat_map(|across| down.iter().map(|down| vec![across.clone(), down.clone()]));
    across.iter().chain(&down).map(|items| vec![items.clone()]).chain(tables).collect()
}

/// Ways to see `items` records in the lines from `first` on.
fn records(lines: &[Line], first: usize, items: usize) -> Vec<Items> {
    let Some(latest_start) = lines.len().checked_sub(items).filter(|&start| start >= first) else {
        return Vec::new();
    };
    // One line each: at once, after an array, or at the very end.
    let starts =
        [first, first + 1, latest_start].into_iter().filter(|&start| start <= latest_start);
    let mut found: Vec<Vec<usize>> =
        starts.map(|start| (start..=start + items).collect()).collect();

    // Several lines each, up to the end: a fixed number, plus perhaps a count of the record's own.
    let even_share = (lines.len() - first) / items;
    let own_counts =
        [Some(0), Some(1)].into_iter().flat_map(|token| [1, 0, 2].map(|fixed| (fixed, token)));
    for (fixed, own_count) in own_counts.chain([(even_share, None)]) {
        let next = |&start: &usize| {
            let head = lines.get(start)?;
            let more = own_count.map_or(Some(0), |token: usize| count(head.get(token)?))?;
            start.checked_add(more)?.checked_add(fixed)
        };
        let bounds: Vec<_> = std::iter::successors(Some(first), next).take(items + 1).collect();
        if bounds.get(items) == Some(&lines.len()) {
            found.push(bounds);
        }
    }
    found.into_iter().map(Items::Records).collect()
}

fn distinct(all: Vec<Items>) -> Vec<Items> {
    all.into_iter().fold(Vec::new(), |mut kept, items| {
        if !kept.contains(&items) {
            kept.push(items);
        }
        kept
    })
}

impl Guess {
    fn remove(&self, lines: &mut Vec<Line>, piece: Range<usize>) {
        lines[self.place.0][self.place.1] = spelled(self.value - piece.len());
        for items in &self.counted {
            match items {
                Items::Records(bounds) => drop(lines.drain(bounds[piece.start]..bounds[piece.end])),
                Items::Tokens { lines: rows, skip } => {
                    for &row in rows {
                        lines[row].drain(skip + piece.start..skip + piece.end);
                    }
                }
                Items::Characters(words) => {
                    for &(line, token) in words {
                        lines[line][token].drain(piece.clone());
                    }
                }
            }
        }
        if let Some(first) = self.numbered_from {
            renumber(&mut lines[self.place.0 + 1..], first);
        }
    }
}
