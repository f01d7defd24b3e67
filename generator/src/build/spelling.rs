//! Rules about how words are spelled, met once their letters are there.

use std::ops::Range;

use super::builder::Builder;
use crate::format::column::Column;
use crate::format::expr::Expr;
use crate::format::long::digit_range;
use crate::format::model::{Comparison, ScopeId, VarId};
use crate::format::span::Int;
use crate::shapes::has;

/// The value that holds a word's letters, and their rows.
type Letters = (VarId, Range<usize>);

impl Builder<'_> {
    /// Returns the rows that are left, since a long integer may lose a digit.
    pub fn conform_letters(&mut self, scope: ScopeId, mut rows: Range<usize>) -> Range<usize> {
        let model = self.model;
        for var in model.chosen_vars(scope).filter(|&var| model.wordings(var).next().is_some()) {
            rows.end -= usize::from(self.propose_long(var, rows.clone()));
            self.conform((var, rows.clone()));
        }
        rows
    }

    fn conform(&mut self, (letters, rows): Letters) {
        let column = &mut self.input.columns[letters];
        self.model.conform(letters, column, rows, &mut |count| self.random.below(count));
    }

    /// Sometimes takes the least or the greatest number of its length. Otherwise it avoids a length
    /// that only one number has, as under `a <= 10^1000`. Returns whether it has dropped a digit.
    fn propose_long(&mut self, letters: VarId, rows: Range<usize>) -> bool {
        let (model, scope) = (self.model, self.model.scope_of(letters));
        let Some(bounds) = model.long_bounds(letters) else { return false };
        let ranges = |length| [false, true].map(|sign| digit_range(bounds, sign, length));
        let (all, zero) = (ranges(rows.len()), model.alphabet(letters).len() as Int - 10);
        if !has!(self.family, Random) && self.random.one_in(3) {
            let Some(ends) = all.iter().flatten().next() else { return false };
            let end = ends[usize::from(!self.random.one_in(4))].iter().rev();
            for (row, &digit) in rows.rev().zip(end) {
                self.input.columns[letters].set(row, zero + Int::from(digit));
            }
            return false;
        }
        let is_lonely = all.iter().flatten().all(|[low, high]| low == high)
            && ranges(rows.len() - 1).iter().flatten().any(|[low, high]| low != high);
        let word = model.scopes[scope].dimensions[0].length.as_var();
        let is_stated = |word: &VarId| model.written().any(|it| it.vars().contains(word));
        let Some(word) = word.filter(|word| is_lonely && !is_stated(word)) else { return false };
        self.input.columns[letters].resize(rows.end - 1);
        self.input.starts[scope].pop();
        self.input.starts[scope].push(rows.end - 1);
        self.input.columns[word].set(self.rows[model.scope_of(word)], rows.len() as Int - 1);
        true
    }

    /// For rules such as `s != t`. No length changes.
    pub fn compare_words(&mut self, scope: ScopeId, rows: Range<usize>) {
        for comparison in self.model.written().filter(|it| it.scope == scope) {
            let pairs = comparison.words();
            for row in rows.clone().take_while(|_| !pairs.is_empty()) {
                self.rows[scope] = row;
                _ = self.cursor().holds(comparison)
                    || pairs.iter().any(|pair| self.respell(comparison, pair));
            }
        }
    }

    /// Changes the letters at which two words part, or copies one. Returns whether the rule holds.
    fn respell(&mut self, comparison: &Comparison, pair: &[Expr; 2]) -> bool {
        let (model, cursor) = (self.model, self.cursor());
        let is_own =
            |side: &Expr| side.as_var().map(|it| model.scope_of(it)) == Some(comparison.scope);
        // The words of other rows have met their own rules, and stay if they can.
        let is_open = |side: &Expr| is_own(side) || !pair.iter().any(is_own);
        let open = pair.each_ref().map(|side| cursor.letters(side).ok().filter(|_| is_open(side)));
        let [Ok(a), Ok(b)] = pair.each_ref().map(|side| cursor.text(side)) else { return false };
        let texts: [Vec<char>; 2] = [a.collect(), b.collect()];
        let same = texts[0].iter().zip(&texts[1]).take_while(|(a, b)| a == b).count();
        let parting = same.min(texts[0].len().min(texts[1].len()).saturating_sub(1));
        let (low, high) = (Some(&['\0'][..]), Some(&[char::MAX][..]));
        let swapped = [1, 0].map(|other| texts[other].get(parting..=parting));
        let ends = [[None, high], [None, low], [low, None], [high, None], [low, high], [high, low]];
        let copies = [(0, [None, Some(&texts[0][..])]), (0, [Some(&texts[1][..]), None])];
        let changes = [(parting, swapped)].into_iter().chain(ends.map(|it| (parting, it)));
        for (start, change) in changes.chain(copies).chain(ends.map(|it| (0, it))) {
            let mut saved = Vec::new();
            for ((letters, rows), text) in
                open.iter().cloned().zip(change).filter_map(|it| it.0.zip(it.1))
            {
                let (alphabet, word) = (model.alphabet(letters), &mut self.input.columns[letters]);
                saved.push((letters, rows.start, word.range(rows.clone()).collect::<Column>()));
                for (row, wanted) in rows.clone().skip(start).zip(text) {
                    let letter = alphabet.partition_point(|it| it < wanted).min(alphabet.len() - 1);
                    word.set(row, letter as Int);
                }
                self.conform((letters, rows));
            }
            if self.cursor().holds(comparison) {
                return true;
            }
            for (letters, first, old) in saved.into_iter().rev() {
                self.input.columns[letters].write(first, old.iter());
            }
        }
        false
    }
}
