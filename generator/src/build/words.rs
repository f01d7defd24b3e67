//! `distinct`, `sorted` and `count` for whole words.

use std::collections::HashMap;
use std::ops::Range;

use super::builder::Builder;
use crate::format::expr::Expr;
use crate::format::input::present_rows;
use crate::format::model::{Demand, Relation, ScopeId, VarId};
use crate::format::solver::Spans;
use crate::format::span::{Int, Span};

type Word = Vec<Int>;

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
            let counts = model.totals_of(scope).filter_map(|total| match &total.term {
                Expr::Spells(word, spelling) if *word == var => Some((spelling, spans[total.var])),
                _ => None,
            });
            let mut counts: Vec<_> = counts.collect();
            // Such a comparison keeps a row from being its repeat's closing line.
            for comparison in model.comparisons.iter().filter(|it| it.relation == Relation::Less) {
                comparison.left.walk(&mut |part| match part {
                    Expr::Spells(word, spelling) if *word == var => {
                        counts.push((spelling, Span::point(0)))
                    }
                    _ => {}
                });
            }
            if !is_distinct && !is_sorted && counts.is_empty() {
                continue;
            }
            let mut words: Vec<Word> =
                rows.clone().map(|row| self.input.spelling(model, var, row).to_vec()).collect();
            let places = present_rows(self.cursor(), scope, model.vars[var].guard.as_slice());
            let mut present: Vec<_> =
                places.iter().map(|row| std::mem::take(&mut words[row - rows.start])).collect();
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
            places.iter().zip(present).for_each(|(row, word)| words[row - rows.start] = word);
            self.replace_words(var, letters, rows.clone(), &words);
        }
    }

    /// Makes each spelling occur as often as its span says.
    fn plant(
        &mut self,
        words: &mut [Word],
        counts: &[(&Word, Span)],
        following: &dyn Fn(Word) -> Word,
    ) {
        let is_counted = |word: &Word| counts.iter().any(|(spelling, _)| *spelling == word);
        let mut order = Vec::from_iter(0..words.len());
        self.random.shuffle(&mut order);
        for &(spelling, allowed) in counts {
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

    fn replace_words(&mut self, var: VarId, letters: VarId, rows: Range<usize>, words: &[Word]) {
        let starts = &mut self.input.starts[self.model.scope_of(letters)];
        starts.truncate(rows.start + 1);
        self.input.columns[letters].truncate(starts[rows.start]);
        for (row, word) in rows.zip(words) {
            self.input.columns[var][row] = word.len() as Int;
            self.input.columns[letters].extend(word);
            starts.push(self.input.columns[letters].len());
        }
    }
}

/// Replaces each repeat with the next free word.
fn make_distinct(words: &mut [Word], following: &dyn Fn(Word) -> Word) {
    // For each word that is taken, a later one before which none is free.
    let mut taken: HashMap<Word, Option<Word>> = HashMap::new();
    for word in words {
        let mut passed = Vec::new();
        while let Some(known) = taken.get(word) {
            if passed.len() > taken.len() {
                // No word is free, so validation will refuse this attempt.
                return;
            }
            let next = known.clone().unwrap_or_else(|| following(word.clone()));
            passed.push(std::mem::replace(word, next));
        }
        taken.extend(passed.into_iter().map(|passed| (passed, Some(word.clone()))));
        taken.insert(word.clone(), None);
    }
}

/// The next word by length and then by its letters. After the last comes the first.
fn following(mut word: Word, alphabet: Span, lengths: Span) -> Word {
    for letter in word.iter_mut().rev() {
        if *letter < alphabet.hi {
            *letter += 1;
            return word;
        }
        *letter = alphabet.lo;
    }
    let length =
        if (word.len() as Int) < lengths.hi { word.len() + 1 } else { lengths.lo as usize };
    vec![alphabet.lo; length]
}
