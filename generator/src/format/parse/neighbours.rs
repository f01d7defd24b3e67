//! Rules between the neighbouring items of a list.

use super::chains::{DOTS, joined};
use super::logic::{distance, offset};
use super::names::{Builder, EndBound, Sides};
use super::subscripts::split;
use super::syntax::{Parsed, Quality};
use super::terms::Term;
use crate::format::expr::{Expr, Op};
use crate::format::model::{Origin, Relation, VarId};
use crate::format::span::Int;

impl Builder {
    /// Finds the runs that order all the items of a list, whose neighbours in the chain bound each
    /// item. Gives the positions of the signs that a run with dots has dealt with.
    pub fn runs(&mut self, lists: &[Vec<Term>], signs: &[&str]) -> Parsed<Vec<usize>> {
        let name = |at: usize| match &lists[at][..] {
            [Term::Dots] => Some("..."),
            [item] => split(item).map(|it| it.0),
            _ => None,
        };
        let (all, mut dotted, mut to) = (lists.iter().flatten().collect::<Vec<_>>(), Vec::new(), 0);
        while to < signs.len() {
            let from = to;
            let goes_on = |to: usize| {
                name(from).is_some()
                    && (name(to + 1) == name(from) || name(to + 1) == Some("..."))
                    && direction(signs[to]).is_some_and(|it| Some(it) == direction(signs[from]))
            };
            while to < signs.len() && goes_on(to) {
                to += 1;
            }
            if to == from {
                to += 1;
                continue;
            }
            let run: Vec<_> = lists[from..=to].iter().map(|list| &list[0]).collect();
            // Any two neighbours say what dots do, but stored plans rest on `a[i - 1] < a[i]`.
            let offsets: Vec<_> = run.iter().map(|it| Some(offset(split(it)?.2)?.1)).collect();
            let is_subscript = matches!(run[0], Term::Subscript(..));
            let is_ordering =
                offsets == [Some(0), Some(1)] || is_subscript && offsets == [Some(-1), Some(0)];
            let has_dots = run.contains(&&Term::Dots) || is_ordering && self.captured.is_none();
            let Some(every) = self.covered(&run, &all)? else { continue };
            self.bind_letters(&[&every], &[])?;
            let Ok(Some((Expr::Var(var), _))) = self.reference(&every) else { continue };
            if has_dots {
                if signs[from..to].iter().any(|it| *it != signs[from]) {
                    return Err(self.error("the signs on both sides of dots are the same", DOTS));
                }
                self.quality(&[var], &Quality::order(signs[from]))?;
                dotted.extend(from..to);
            }
            let weak = if direction(signs[from]) == Some(true) { "<=" } else { ">=" };
            for (end, sign) in [(from.wrapping_sub(1), from.wrapping_sub(1)), (to + 1, to)] {
                let Some(sign) = signs.get(sign) else { continue };
                let Some(outer) = joined(sign, weak) else { continue };
                let mut is_spread = true;
                for bound in &lists[end] {
                    let (left, right) = if end < from { (bound, &every) } else { (&every, bound) };
                    let sides = self.link(left, outer, right, &[]);
                    // A bound that differs from row to row is only about the item next to it.
                    let is_of_row = |(a, _, b): &Sides| {
                        let vars = if a.vars() == [var] { b.vars() } else { a.vars() };
                        vars.iter().any(|&it| self.model.scope_of(it) == self.model.scope_of(var))
                    };
                    if sides.as_ref().is_ok_and(is_of_row) {
                        is_spread = false;
                    } else if has_dots {
                        let (left, relation, right) = sides?;
                        self.compare(left, relation, right, Origin::Written)?;
                    } else if let (Ok(sides), None) = (sides, &self.captured) {
                        self.end_bounds.push(EndBound { rule: self.rule, sides, var });
                    }
                }
                if has_dots && is_spread && *sign != "=" {
                    dotted.push(if end < from { end } else { to });
                }
            }
        }
        Ok(dotted)
    }

    /// The term for every item, if the run has each of them in turn or is about any two neighbours.
    fn covered(&mut self, run: &[&Term], all: &[&Term]) -> Parsed<Option<Term>> {
        let (first, last) = (run[0], run[run.len() - 1]);
        self.index_scope = self.scope_for_index(run);
        self.bind_letters(&[], all)?;
        let mut steps = Vec::new();
        for pair in run.windows(2) {
            let Some((a, b)) = split(pair[0]).zip(split(pair[1])) else { continue };
            steps.push(distance(&self.integer(b.2)?, &self.integer(a.2)?).filter(|_| a.1 == b.1));
        }
        let is_free = |index: &Term| {
            offset(index).is_some_and(|(letter, by)| self.letter(letter).is_some() && by.abs() <= 1)
        };
        let is_table = matches!(first, Term::Item(_, indices) if indices.len() > 1);
        Ok(match (split(first), &steps[..]) {
            _ if is_table => None,
            (Some((name, outer, index)), [Some(1 | -1)]) if is_free(index) && run.len() == 2 => {
                Some(super::subscripts::every(name, outer))
            }
            _ if steps.iter().all(|it| *it == Some(1)) => self.every_item(first, last)?,
            _ => None,
        })
    }

    /// Bounds the items that only the ends of a chain bound. Others are left alone, because the
    /// bytes of stored plans rest on their spans.
    pub fn add_end_bounds(&mut self) -> Parsed<()> {
        let mut wanted = std::mem::take(&mut self.end_bounds);
        wanted.retain(|EndBound { sides, var, .. }| {
            let (item, is_upper) = (Expr::Var(*var), sides.0.vars().contains(var));
            let may_bound = self.model.written().any(|it| {
                let is_other_end = item == *if is_upper { &it.right } else { &it.left };
                it.vars().contains(var)
                    && it.items().iter().all(|(array, _)| array != var)
                    && it.relation != Relation::Unequal
                    && !(it.relation.is_order() && is_other_end)
            });
            !may_bound && !self.model.totals.iter().any(|it| it.term.vars().contains(var))
        });
        wanted.into_iter().try_for_each(|EndBound { rule, sides, .. }| {
            self.rule = rule;
            self.compare(sides.0, sides.1, sides.2, Origin::Written)
        })
    }

    /// Restates a comparison that looks ahead, such as `a[i] < a[i + 1]`, for the last row that it
    /// reads, because inputs are built in order.
    pub fn looking_back(&mut self, sides: [Expr; 2]) -> Parsed<[Expr; 2]> {
        let model = &self.model;
        let offset = |array: VarId, indices: &[Expr]| {
            let index = Expr::Var(model.scopes[model.scope_of(array)].index?);
            let [written] = indices else { return None };
            distance(written, &index)
        };
        let is_sum = |at: &[Expr]| matches!(at, [Expr::Binary(Op::Add, index, _)] if index.as_var().is_some());
        let items = sides.iter().flat_map(Expr::items).filter(|it| is_sum(it.1));
        let ahead = items.filter_map(|(array, at)| Some((offset(array, at)?, array))).max();
        let Some((ahead @ 1.., array)) = ahead else { return Ok(sides) };
        let scope = model.scope_of(array);
        let (home, guards) = self.home(&[&sides[0], &sides[1]])?;
        let Some(index) = model.scopes[scope].index else { return Ok(sides) };
        if home != scope || guards.iter().any(|it| model.scope_of(it.branch) == scope) {
            let cause = "only a rule about the single values of one list may look ahead";
            return Err(self.error(cause, "a[i] < a[i + 1]"));
        }
        let item = |var, back: Int| match back {
            0 => Expr::Var(var),
            _ => Expr::Item(var, vec![Expr::Var(index).minus(back)]),
        };
        let mut reads_first = false;
        let [left, right] = sides.map(|side| {
            side.rewritten(&mut |part| match part {
                Expr::Var(var) if *var == index => Some(Expr::Var(index).minus(ahead)),
                Expr::Var(var) if model.scope_of(*var) == scope => {
                    reads_first = true;
                    Some(item(*var, ahead))
                }
                Expr::Item(var, at) if model.scope_of(*var) == scope => {
                    let back = ahead.saturating_sub(offset(*var, at)?);
                    reads_first |= back >= ahead;
                    Some(item(*var, back))
                }
                _ => None,
            })
        });
        self.model.prefers_construction = true;
        // The rule must still lapse in the rows that no row looks ahead to.
        let lapse = if reads_first { 0.into() } else { item(array, ahead).times(0) };
        Ok([left.plus(lapse), right])
    }
}

/// Whether the sign rises, if it is one of order.
fn direction(sign: &str) -> Option<bool> {
    sign.starts_with(['<', '>']).then(|| sign.starts_with('<'))
}
