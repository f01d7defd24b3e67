//! Chains of comparisons, such as `1 <= l <= r <= n` and `1 <= A_1 < A_2 < ... < A_N <= 10^9`.

use super::fractions::{cleared, has_fraction};
use super::names::Builder;
use super::subscripts::split;
use super::syntax::{Parsed, Quality};
use super::terms::Term;
use crate::format::expr::{Expr, Op};
use crate::format::linear::Linear;
use crate::format::model::{Kind, Origin, ROOT, Relation, RuleId, VarId};
use crate::format::span::Int;

const MOST_COMPARISONS: usize = 1000;
const DOTS: &str = "1 <= A_1 < A_2 < ... < A_N <= 10^9";

/// `low <= high`, where one side is an item that a chain bounds only through its neighbours.
pub(super) struct EndBound {
    rule: RuleId,
    sides: (Expr, Relation, Expr),
    var: VarId,
}

impl Builder {
    pub fn chain(&mut self, lists: &[Vec<Term>], signs: &[&str]) -> Parsed<()> {
        let is_number = |term: &Term| match term {
            Term::Binary(_, left, right) => {
                [left, right].iter().all(|it| matches!(***it, Term::Number(..)))
            }
            _ => matches!(term, Term::Number(..)),
        };
        if lists[1..lists.len() - 1].iter().any(|list| list.len() > 1 && list.iter().any(is_number))
        {
            let cause = "this looks like two rules; give each a line of its own";
            return Err(self.error(cause, "1 <= n, m <= 100, for names that share their bounds"));
        }
        let lists = lists.iter().map(|it| self.without_dots(it)).collect::<Parsed<Vec<_>>>()?;
        if self.is_about_any_two(&lists, signs)? {
            return Ok(());
        }
        let all: Vec<_> = lists.iter().flatten().collect();
        let dotted = self.runs(&lists, signs)?;
        for from in (0..signs.len()).filter(|it| !dotted.contains(it)) {
            let mut sign = signs[from];
            for to in from + 1..lists.len() {
                for left in &lists[from] {
                    for right in &lists[to] {
                        let (left, relation, right) = self.link(left, sign, right, &all)?;
                        self.compare(left, relation, right, Origin::Written)?;
                    }
                }
                // In `1 <= l <= r <= n`, l is at most n also where there is no r.
                match signs.get(to).and_then(|next| joined(sign, next)) {
                    Some(next) if self.has_guard(&lists[to]) => sign = next,
                    _ => break,
                }
            }
        }
        Ok(())
    }

    /// `A_1, A_2, ..., A_N` is every item.
    pub fn without_dots(&mut self, list: &[Term]) -> Parsed<Vec<Term>> {
        let Some(at) = list.iter().position(|it| *it == Term::Dots).filter(|_| list.len() > 1)
        else {
            return Ok(list.to_vec());
        };
        let name = |term| split(term).map(|it| it.0);
        let last = list.get(at + 1..).unwrap_or_default();
        let wanted = last.first().and_then(name);
        let from = at - list[..at].iter().rev().take_while(|it| name(it) == wanted).count();
        let to = at + last.iter().take_while(|it| name(it) == wanted).count();
        let every = self.every_item(&list[from], &list[to])?.ok_or_else(|| self.stray_dots())?;
        Ok([&list[..from], &[every], &self.without_dots(&list[to + 1..])?].concat())
    }

    pub fn stray_dots(&self) -> crate::FormatError {
        self.error("dots stand between the first and the last item of one list", DOTS)
    }

    /// Reads `A_i != A_j`, `(x_i, y_i) != (x_j, y_j)` and `A_{i,j} = A_{j,i}`.
    fn is_about_any_two(&mut self, lists: &[Vec<Term>], signs: &[&str]) -> Parsed<bool> {
        let ([left, right], [sign @ ("!=" | "=")]) = (lists, signs) else { return Ok(false) };
        let members = |list: &[Term]| match list {
            [Term::Tuple(members)] => members.clone(),
            _ => list[..usize::from(list.len() == 1)].to_vec(),
        };
        let (left, right) = (members(left), members(right));
        let mut vars = Vec::new();
        for pair in left.iter().zip(&right) {
            let (Term::Subscript(name, a), Term::Subscript(other, b)) = pair else { break };
            let (var, axes) = self.axes(name, a.len())?;
            let outer = axes.iter().filter(|it| it.0 != self.model.scope_of(var)).count();
            let fits = match *sign {
                "=" => a.len() == 2 && a.iter().eq(b.iter().rev()),
                _ => a.len() == b.len() && (outer..a.len()).all(|at| a[at] != b[at]),
            };
            let is_free = a.iter().chain(b).all(|it| self.letter(it).is_some());
            if name == other && a != b && is_free && fits && a[..outer] == b[..outer] {
                vars.push(var);
            }
        }
        if vars.is_empty() || vars.len() != left.len().max(right.len()) {
            return Ok(false);
        }
        let quality = if *sign == "=" { Quality::Symmetric } else { Quality::Distinct };
        self.quality(&vars, &quality).map(|()| true)
    }

    /// Finds the runs that order all the items of a list, whose neighbours in the chain bound each
    /// item. Gives the positions of the signs that a run with dots has dealt with.
    fn runs(&mut self, lists: &[Vec<Term>], signs: &[&str]) -> Parsed<Vec<usize>> {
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
            let has_dots = run.contains(&&Term::Dots);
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
                for bound in &lists[end] {
                    let (left, right) = if end < from { (bound, &every) } else { (&every, bound) };
                    let sides = self.link(left, outer, right, &[]);
                    if has_dots {
                        let (left, relation, right) = sides?;
                        self.compare(left, relation, right, Origin::Written)?;
                    } else if let Ok(sides) = sides {
                        self.end_bounds.push(EndBound { rule: self.rule, sides, var });
                    }
                }
                if has_dots && *sign != "=" {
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
            let step = Linear::difference(&self.integer(b.2)?, &self.integer(a.2)?);
            steps.push(step.filter(|it| it.terms.is_empty() && a.1 == b.1).map(|it| it.constant));
        }
        let is_free = |index: &Term| match index {
            Term::Binary(Op::Add | Op::Sub, index, _) => self.letter(index).is_some(),
            _ => self.letter(index).is_some(),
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

    fn has_guard(&self, list: &[Term]) -> bool {
        list.iter().any(|term| match term {
            Term::Name(name) | Term::Subscript(name, _) => {
                self.lookup(name).is_ok_and(|it| self.model.vars[it].guard.is_some())
            }
            _ => false,
        })
    }

    /// One comparison of the rule whose terms are `all`.
    pub fn link(
        &mut self,
        left: &Term,
        sign: &str,
        right: &Term,
        all: &[&Term],
    ) -> Parsed<(Expr, Relation, Expr)> {
        if self.model.comparisons.len() > MOST_COMPARISONS {
            let cause = format_args!("the rules make over {MOST_COMPARISONS} comparisons");
            return Err(self.error(cause, "a is distinct, for an array of many values"));
        }
        self.index_scope = match self.scope_for_index(&[left, right]) {
            ROOT => self.scope_for_index(all),
            scope => scope,
        };
        self.bind_letters(&[left, right], all)?;
        let (left, right) = match self.texts(left, right)? {
            Some(sides) => sides,
            None if has_fraction(left) || has_fraction(right) => {
                let is_real = |term: &Term| match term {
                    Term::Name(name) | Term::Item(name, _) | Term::Subscript(name, _) => (self
                        .names)
                        .get(name)
                        .is_some_and(|&it| matches!(self.model.vars[it].kind, Kind::Real(_))),
                    _ => false,
                };
                let (left, right) =
                    cleared(left, sign, right, left.has(&is_real) || right.has(&is_real));
                self.numbers(&left, &right)?
            }
            None => self.numbers(left, right)?,
        };
        Ok(match sign {
            "<" => (left, Relation::Less, right),
            "<=" => (left, Relation::AtMost, right),
            ">" => (right, Relation::Less, left),
            ">=" => (right, Relation::AtMost, left),
            "=" => (left, Relation::Equal, right),
            _ => (left, Relation::Unequal, right),
        })
    }

    fn numbers(&mut self, left: &Term, right: &Term) -> Parsed<(Expr, Expr)> {
        let (left, right) = (self.resolve(left)?, self.resolve(right)?);
        let has_real = |expr: &Expr| {
            let arrays = expr.items().into_iter().map(|(array, _)| array);
            let mut vars = expr.vars().into_iter().chain(arrays);
            vars.any(|var| matches!(self.model.vars[var].kind, Kind::Real(_) | Kind::Total))
        };
        if left.1 + right.1 > 0 && !has_real(&left.0) && !has_real(&right.0) {
            // `2.5 * 10^5` is whole.
            let whole = |(expr, decimals): &(Expr, u32)| match Int::checked_pow(10, *decimals)? {
                1 => Some(expr.clone()),
                scale => expr.as_const().filter(|it| it % scale == 0).map(|it| (it / scale).into()),
            };
            return (whole(&left).zip(whole(&right))).ok_or_else(|| {
                self.error("only a real has decimals in its bounds", "x is real 3")
            });
        }
        self.aligned(left, right).map(|(left, right, _)| (left, right))
    }

    /// Restates a comparison that looks ahead, such as `a[i] < a[i + 1]`, for the last row that it
    /// reads, because inputs are built in order.
    pub fn looking_back(&self, sides: [Expr; 2]) -> Parsed<[Expr; 2]> {
        let model = &self.model;
        let offset = |array: VarId, indices: &[Expr]| {
            let index = Expr::Var(model.scopes[model.scope_of(array)].index?);
            let [written] = indices else { return None };
            Linear::difference(written, &index)
                .filter(|it| it.terms.is_empty())
                .map(|it| it.constant)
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
        // The rule must still lapse in the rows that no row looks ahead to.
        let lapse = if reads_first { 0.into() } else { item(array, ahead).times(0) };
        Ok([left.plus(lapse), right])
    }
}

/// Whether the sign rises, if it is one of order.
fn direction(sign: &str) -> Option<bool> {
    sign.starts_with(['<', '>']).then(|| sign.starts_with('<'))
}

/// What `a first b` and `b second c` say of a and c.
fn joined<'a>(first: &'a str, second: &'a str) -> Option<&'a str> {
    match (first, second) {
        ("!=", _) | (_, "!=") => None,
        ("=", other) | (other, "=") => Some(other),
        _ if first[..1] != second[..1] => None,
        _ => Some(if first.len() == 1 { first } else { second }),
    }
}
