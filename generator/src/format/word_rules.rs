//! What a model's rules say of the spelling of one of its words.

use std::ops::Range;

use super::column::Column;
use super::long::Long;
use super::model::{Demand, Model, ROOT, Scope, ScopeId, ScopeKind, VarId};
use super::pattern::Pattern;
use super::wording::{Wording, balance, conform_digits};

impl Model {
    pub fn wordings(&self, letters: VarId) -> impl Iterator<Item = &Wording> {
        self.properties.iter().filter_map(move |property| match &property.demand {
            Demand::Wording(wording) if property.vars[0] == letters => Some(wording),
            _ => None,
        })
    }

    /// Whether the rows of `scope` hold words and no lists, and no rule looks at single letters
    /// or at `i`. Only the solver sees that the first rows have no room under `len(s) <= i + k`.
    pub fn has_plain_words(&self, scope: ScopeId) -> bool {
        let is_plain = |&child: &ScopeId| {
            let letters = &self.scopes[child];
            let is_of_letters = |var: &VarId| self.scope_of(*var) == child;
            let is_of_whole =
                |demand: &Demand| matches!(demand, Demand::Like(_) | Demand::Wording(_));
            letters.kind == ScopeKind::Letters
                && letters.vars.len() == 1
                && self.vars[letters.rows].guard.is_none()
                && !self.written().any(|it| it.vars().iter().any(is_of_letters))
                && !self.written().any(|it| it.items().iter().any(|(var, _)| is_of_letters(var)))
                && self.properties_of(child).all(|it| is_of_whole(&it.demand))
        };
        let Scope { children, index, .. } = &self.scopes[scope];
        scope != ROOT && index.is_none() && !children.is_empty() && children.iter().all(is_plain)
    }

    /// The last pattern of a word has the earlier ones in it.
    pub fn pattern(&self, letters: VarId) -> Option<&Pattern> {
        let patterns = self.wordings(letters).filter_map(|wording| match wording {
            Wording::Pattern(pattern) => Some(pattern),
            _ => None,
        });
        patterns.last()
    }

    /// The least and the greatest value, if these are the digits of a long integer.
    pub fn long_bounds(&self, letters: VarId) -> Option<[&Long; 2]> {
        let mut wordings = self.wordings(letters);
        match (wordings.next()?, wordings.next()?) {
            (Wording::AtLeast(least), Wording::AtMost(most)) => Some([least, most]),
            _ => None,
        }
    }

    /// Makes the word in these rows of `column` legal, if a word of its length can be. `pick` gives
    /// a number below its argument.
    pub fn conform(
        &self,
        letters: VarId,
        column: &mut Column,
        rows: Range<usize>,
        pick: &mut dyn FnMut(usize) -> usize,
    ) {
        let word = &mut column.range(rows.clone()).collect();
        let alphabet = self.alphabet(letters);
        if self.wordings(letters).any(|wording| matches!(wording, Wording::Balanced)) {
            balance(alphabet, word);
        }
        if let Some(pattern) = self.pattern(letters) {
            pattern.conform(word, pick);
        }
        if let Some(bounds) = self.long_bounds(letters) {
            conform_digits(bounds, alphabet[0] == '-', word, pick);
        }
        column.write(rows.start, word.iter());
    }
}
