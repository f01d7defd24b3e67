//! Properties that list or describe a value's legal spellings.

use super::names::Builder;
use super::syntax::{Parsed, Statement};
use super::terms::Term;
use crate::format::expr::{Expr, Op};
use crate::format::model::{Demand, Kind, Origin, Relation, ScopeKind, VarId};
use crate::format::pattern::Pattern;
use crate::format::span::Int;
use crate::format::wording::{BRACKETS, Wording};

const PATTERN: &str = "s is pattern \"R[0-9]+C[0-9]+\" with len(s) <= 20";
/// Where nothing bounds a pattern's tokens, those that are generated exceed its shortest by this.
const SPARE_LETTERS: Int = 100;

impl Builder {
    pub fn among(&mut self, var: VarId, members: &[Term]) -> Parsed<()> {
        let whole = |term| self.integer(term).ok()?.as_const();
        let numbers = members.iter().map(whole).collect::<Option<Vec<_>>>();
        let Some(mut numbers) = numbers.filter(|_| self.model.vars[var].kind == Kind::Integer)
        else {
            let name = Term::Name(self.model.vars[var].name.clone());
            let equal =
                |it: &Term| Statement::Chain(vec![vec![name.clone()], vec![it.clone()]], vec!["="]);
            return self.either(&members.iter().map(equal).collect::<Vec<_>>());
        };
        numbers.sort_unstable();
        numbers.dedup();
        self.require(Expr::Among(Expr::Var(var).into(), numbers))
    }

    pub fn balanced(&mut self, var: VarId) -> Parsed<()> {
        let letters = self.model.letters(var).unwrap_or(var);
        let scope = &self.model.scopes[self.model.scope_of(letters)];
        let alphabet = self.model.alphabet(letters);
        let found = BRACKETS.map(|pair| pair.iter().filter(|it| alphabet.contains(it)).count());
        let is_line = scope.kind != ScopeKind::Repeat && scope.dimensions.len() == 1;
        if !is_line || !found.contains(&2) || found.contains(&1) {
            let cause =
                "`balanced` is said of a word or a line of characters with pairs of brackets";
            return Err(self.error(cause, "s is word \"()[]\", balanced"));
        }
        if found.iter().sum::<usize>() == alphabet.len() {
            let may_be_absent = self.model.vars[letters].guard.is_some() && letters == var;
            let length = if may_be_absent {
                Expr::Var(scope.rows)
            } else {
                scope.dimensions[0].length.clone()
            };
            let odd = Expr::binary(Op::Rem, length, 2.into());
            self.imply(odd, Relation::Equal, 0.into())?;
        }
        self.demand(&[letters], Demand::Wording(Wording::Balanced))
    }

    pub fn pattern(&mut self, word: VarId, source: &str) -> Parsed<()> {
        let letters = self.model.letters(word).ok_or_else(|| self.not_conditional())?;
        let mut sources = self.model.pattern(letters).map_or(Vec::new(), |it| it.sources.clone());
        sources.push(source.into());
        let pattern = Pattern::new(sources, self.model.alphabet(letters));
        let pattern = pattern.map_err(|cause| self.error(cause, PATTERN))?;
        // Lengths from `start` on repeat with the period, and no token is empty.
        let start = pattern.cycle_start.max(1);
        let period = pattern.finishing.len() - pattern.cycle_start;
        let lengths = |range: std::ops::Range<usize>| -> Vec<Int> {
            range.filter(|&length| pattern.finishes(0, length)).map(|it| it as Int).collect()
        };
        let (early, late) = (lengths(1..start), lengths(start..start + period));
        let Some(&shortest) = early.first().or(late.first()) else {
            return Err(self.error("no token matches this and the other rules about it", PATTERN));
        };
        let length = Expr::Var(word);
        self.compare(1.into(), Relation::AtMost, length.clone(), Origin::Written)?;
        self.imply(shortest.into(), Relation::AtMost, length.clone())?;
        let has_gaps = early.len() + late.len() < start + period - shortest as usize;
        let mut is_legal = Expr::Among(length.clone().into(), early);
        if !late.is_empty() {
            let mut rests: Vec<_> = late.iter().map(|it| it % period as Int).collect();
            rests.sort_unstable();
            let rest = Expr::binary(Op::Rem, length.clone(), (period as Int).into());
            let is_late = Expr::binary(Op::Less, (start as Int - 1).into(), length);
            let is_late = Expr::binary(Op::And, is_late, Expr::Among(rest.into(), rests));
            is_legal = Expr::binary(Op::Or, is_legal, is_late);
            self.endless.push((word, self.rule, late[0] + SPARE_LETTERS));
        }
        if has_gaps {
            self.imply(is_legal, Relation::Unequal, 0.into())?;
        }
        self.demand(&[letters], Demand::Wording(Wording::Pattern(pattern)))
    }

    /// Gives the generator a longest token where no rule does. The validator takes any length.
    pub fn bound_endless_patterns(&mut self) -> Parsed<()> {
        for (word, rule, longest) in std::mem::take(&mut self.endless) {
            let is_bounded = self.model.totals.iter().any(|it| it.term.vars().contains(&word))
                || self.model.written().any(|it| {
                    let is_lower = it
                        .constant_bound()
                        .is_some_and(|(_, span)| span.hi == Int::MAX && span.lo < longest);
                    it.vars().contains(&word) && it.words().is_empty() && !is_lower
                });
            self.rule = rule;
            if !is_bounded {
                self.imply(Expr::Var(word), Relation::AtMost, longest.into())?;
            }
        }
        Ok(())
    }
}
