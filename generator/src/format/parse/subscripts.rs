//! Items as statements write them. A letter that is not a name, as in `A_{i,j}`, stands for every
//! index of the dimension in whose place it is.

use super::logic::distance;
use super::names::{Axis, Builder};
use super::syntax::Parsed;
use super::terms::Term;
use crate::format::expr::Expr;
use crate::format::model::{ROOT, ScopeId, VarId};

const EXAMPLE: &str = "1 <= A_{i,j} <= 9, A_i < A_{i+1} or A_i != A_j";

impl Builder {
    /// The value that `name` with this many indices reads, and the dimension of each index.
    pub fn axes(&self, name: &str, count: usize) -> Parsed<(VarId, Vec<Axis>)> {
        let word = self.lookup(name)?;
        for var in std::iter::once(word).chain(self.model.letters(word)) {
            let own = self.model.scope_of(var);
            let dimensions = |scope: ScopeId| self.model.scopes[scope].dimensions.len();
            let of_scope = |scope| (0..dimensions(scope)).rev().map(move |at| (scope, at));
            let mut axes: Vec<_> =
                self.model.ancestry(own).flat_map(of_scope).take(count).collect();
            if axes.len() == count && count >= dimensions(own) {
                axes.reverse();
                return Ok((var, axes));
            }
        }
        let cause = format_args!("in the layout, `{name}` does not take {count} indices");
        Err(self.error(cause, "A_i for `A[N]` or `repeat N: A`, and A_{i,j} for `A[H][W]`"))
    }

    pub fn letter<'t>(&self, term: &'t Term) -> Option<&'t str> {
        let Term::Name(name) = term else { return None };
        (name.len() == 1 && !self.names.contains_key(name)).then_some(name)
    }

    /// Each letter in the subscripts of `terms`, with the dimension that it runs through.
    pub fn letters_of(&self, terms: &[&Term]) -> Parsed<Vec<(String, Axis)>> {
        let mut found = Vec::new();
        let mut pending: Vec<_> = terms.iter().map(|&term| (term, None)).collect();
        while let Some((term, axis)) = pending.pop() {
            match term {
                Term::Subscript(name, indices) => {
                    let axes = self.axes(name, indices.len())?.1;
                    pending.extend(indices.iter().zip(axes.into_iter().map(Some)));
                }
                Term::Sum(..) => {}
                _ => pending.extend(term.parts().into_iter().map(|part| (part, axis))),
            }
            found.extend(self.letter(term).map(str::to_owned).zip(axis));
        }
        Ok(found)
    }

    /// Gives the letters of `terms` their meaning. Those that have none there take it from `rule`.
    pub fn bind_letters(&mut self, terms: &[&Term], rule: &[&Term]) -> Parsed<()> {
        let mut letters = self.letters_of(terms)?;
        for (a, axis) in &letters {
            if let Some((b, _)) = letters.iter().find(|it| it.1 == *axis && it.0 != *a) {
                let cause = format!("`{a}` and `{b}` are any two items, which only `!=` compares");
                return Err(self.error(cause, "`A_i != A_j`, `A_i < A_{i+1}` or `d is symmetric`"));
            }
        }
        letters.extend(self.letters_of(rule)?);
        self.letters = letters;
        Ok(())
    }

    /// The scope whose index `name` is, if it is a letter of this rule's subscripts.
    pub fn scope_of_letter(&self, name: &str) -> Parsed<Option<ScopeId>> {
        let mut axes = self.letters.iter().filter(|it| it.0 == name).map(|it| it.1);
        let Some(first) = axes.clone().next() else { return Ok(None) };
        let last = (first.0, self.model.scopes[first.0].dimensions.len() - 1);
        if axes.any(|axis| axis == last) {
            return Ok(Some(first.0));
        }
        let cause = format_args!("`{name}` numbers the lines of a table, so it has no value");
        Err(self.error(cause, "`repeat H: A[W]` in the layout, in place of `A[H][W]`"))
    }

    /// The expression, and the value that it reads.
    pub fn subscript(&mut self, name: &str, indices: &[Term]) -> Parsed<(Expr, VarId)> {
        let (var, axes) = self.axes(name, indices.len())?;
        let own = axes.iter().filter(|axis| axis.0 == self.model.scope_of(var)).count();
        let (outer, inner) = indices.split_at(indices.len() - own);
        let is_every = |indices: &[Term]| {
            let is_new = |at: usize| !indices[..at].contains(&indices[at]);
            (0..indices.len()).all(|at| self.letter(&indices[at]).is_some() && is_new(at))
        };
        if is_every(indices) {
            return Ok((Expr::Var(var), var));
        }
        if !is_every(outer) || is_every(inner) {
            let cause =
                format_args!("only a letter of its own can number the repeats round `{name}`");
            return Err(self.error(cause, EXAMPLE));
        }
        self.model.prefers_construction |=
            inner.iter().any(|it| it.has(&|it| self.letter(it).is_some()));
        let inner = inner.iter().map(|index| self.integer(index)).collect::<Parsed<_>>()?;
        Ok((Expr::Item(var, inner), var))
    }

    /// Whether these are the first and the last index of a scope with one dimension, or of the
    /// last dimension of any other.
    pub fn are_ends(&mut self, scope: ScopeId, first: &Term, last: &Term) -> Parsed<bool> {
        let Some(dimension) = self.model.scopes[scope].dimensions.last().cloned() else {
            return Ok(false);
        };
        let (first, last) = (self.integer(first)?, self.integer(last)?);
        let is_same = |a: &Expr, b: &Expr| distance(a, b) == Some(0);
        Ok(is_same(&first, &dimension.first)
            && is_same(&last.minus(first).plus(1), &dimension.length))
    }

    /// The term for every item, if `first` and `last` are the two ends of one list.
    pub fn every_item(&mut self, first: &Term, last: &Term) -> Parsed<Option<Term>> {
        let (Some((name, outer, from)), Some((other, same, to))) = (split(first), split(last))
        else {
            return Ok(None);
        };
        let scope = self.model.scope_of(self.axes(name, outer.len() + 1)?.0);
        let is_list = self.model.scopes[scope].dimensions.len() == 1;
        if scope == ROOT || !is_list || (name, outer) != (other, same) {
            return Ok(None);
        }
        Ok(self.are_ends(scope, from, to)?.then(|| every(name, outer)))
    }
}

/// Its last letter cannot be typed, so it is no name and differs from those of the rule.
pub(super) fn every(name: &str, outer: &[Term]) -> Term {
    Term::Subscript(name.into(), [outer, &[Term::Name("*".into())]].concat())
}

pub(super) fn is_every(term: &Term) -> bool {
    split(term).is_some_and(|(name, outer, _)| *term == every(name, outer))
}

/// An item's name, its outer indices and its last one.
pub(super) fn split(item: &Term) -> Option<(&str, &[Term], &Term)> {
    let (Term::Item(name, indices) | Term::Subscript(name, indices)) = item else { return None };
    indices.split_last().map(|(last, outer)| (name.as_str(), outer, last))
}
