//! `distinct`, `sorted` and `count` for whole words.

use std::ops::Range;

use hashbrown::HashTable;

use super::builder::Builder;
use crate::components::Components;
use crate::format::column::{Column, hash};
use crate::format::expr::Expr;
use crate::format::input::present_rows;
use crate::format::model::{Demand, Relation, ScopeId, VarId};
use crate::format::solver::Spans;
use crate::format::span::{Int, Span};

type Word = Column;

impl Builder<'_> {
    /// Runs when the letters of all `rows` are there.
    pub fn arrange_words(&mut self, scope: ScopeId, rows: Range<usize>, spans: &Spans) {
        let model = self.model;
        for var in model.chosen_vars(scope) {
            let Some(letters) = model.letters(var) else { continue };
            let is_about = |demand: fn(&Demand) -> bool| {
                model.properties_of(scope).any(|it| demand(&it.demand) && it.vars.contains(&var))
            };
            let is_distinct = is_about(|demand| matches!(demand, Demand::Distinct));
            let is_sorted = is_about(|demand| matches!(demand, Demand::Sorted));
            let spelled = |part: &Expr| match part {
                Expr::Spells(word, letters) if *word == var => {
                    Some(letters.iter().copied().collect())
                }
                _ => None,
            };
            let counts =
                model.totals_of(scope).filter_map(|it| Some((spelled(&it.term)?, spans[it.var])));
            // Such a comparison keeps a row from being its repeat's closing line.
            let closing = model.comparisons.iter().filter(|it| it.relation == Relation::Less);
            let closing = closing.flat_map(|it| it.left.gather(spelled));
            let counts: Vec<_> = counts.chain(closing.map(|word| (word, Span::point(0)))).collect();
            if !is_distinct && !is_sorted && counts.is_empty() {
                continue;
            }
            let places = present_rows(self.cursor(), scope, model.vars[var].guard.as_slice());
            let word = |row| self.input.spelling(model, var, row).collect();
            let mut present: Vec<Word> = places.iter().map(word).collect();
            let pattern = model.pattern(letters);
            let following = |word| match pattern {
                Some(pattern) => pattern.following(word, spans[var]),
                None => following(word, model.spans[letters], spans[var]),
            };
            self.plant(&mut present, &counts, &following);
            if is_distinct {
                make_distinct(&mut present, &following);
            }
            if is_sorted {
                present.sort_unstable();
            }
            self.replace_words(var, letters, rows.clone(), places.iter().zip(present));
        }
    }

    /// Makes each spelling occur as often as its span says.
    fn plant(
        &mut self,
        words: &mut [Word],
        counts: &[(Word, Span)],
        following: &dyn Fn(Word) -> Word,
    ) {
        let is_counted = |word: &Word| counts.iter().any(|(spelling, _)| spelling == word);
        let mut random = self.random.defer_shuffle(words.len());
        let mut order = Vec::from_iter((0..words.len()).take_while(|_| !counts.is_empty()));
        random.shuffle(&mut order);
        for (spelling, allowed) in counts {
            let found = words.iter().filter(|word| *word == spelling).count() as Int;
            let mut more = allowed.clamp(found) - found;
            for &place in &order {
                if more > 0 && !is_counted(&words[place]) {
                    (words[place], more) = (spelling.clone(), more - 1);
                } else if more < 0 && words[place] == *spelling {
                    (words[place], more) = (following(spelling.clone()), more + 1);
                }
            }
        }
    }

    /// The rows that `words` leaves out have no word.
    fn replace_words(
        &mut self,
        var: VarId,
        letters: VarId,
        rows: Range<usize>,
        words: impl Iterator<Item = (usize, Word)>,
    ) {
        let starts = &mut self.input.starts[self.model.scope_of(letters)];
        starts.truncate(rows.start + 1);
        self.input.columns[letters].resize(starts[rows.start]);
        for (row, word) in words {
            starts.resize(row + 1, self.input.columns[letters].len());
            self.input.columns[var].set(row, word.len() as Int);
            self.input.columns[letters].extend(word.iter());
        }
        starts.resize(rows.end + 1, self.input.columns[letters].len());
    }
}

/// Replaces each repeat with the next free word.
fn make_distinct(words: &mut [Word], following: &dyn Fn(Word) -> Word) {
    let mut taken = HashTable::<u32>::with_capacity(words.len());
    // Taken words that follow each other form a run, and a search skips to the end of that.
    let (mut runs, mut ends) =
        (Components::new(words.len()), Vec::from_iter(0..words.len() as u32));
    for own in 0..words.len() {
        let mut before = None;
        loop {
            let word = |place: &u32| &words[*place as usize];
            let entry = taken.entry(
                hash(words[own].iter()),
                |it| *word(it) == words[own],
                |it| hash(word(it).iter()),
            );
            let place = *entry.or_insert(own as u32).get();
            let end = ends[runs.root(place) as usize];
            if before.is_some_and(|before| !runs.join(before, place)) {
                // No word is free, so validation will refuse this attempt.
                return;
            }
            ends[runs.root(place) as usize] = end;
            if place as usize == own {
                break;
            }
            (before, words[own]) = (Some(place), following(words[end as usize].clone()));
        }
    }
}

/// The next word by length and then by its letters. After the last comes the first.
fn following(mut word: Word, alphabet: Span, lengths: Span) -> Word {
    for at in (0..word.len()).rev() {
        if word.at(at) < alphabet.hi {
            word.set(at, word.at(at) + 1);
            return word;
        }
        word.set(at, alphabet.lo);
    }
    let length =
        if (word.len() as Int) < lengths.hi { word.len() + 1 } else { lengths.lo as usize };
    Word::filled(alphabet.lo, length)
}
