//! Narrows what each value can be, given the others.
//!
//! It never rules out a legal value. It may keep one that leads nowhere, so whatever is built with
//! it is validated afterwards.

use super::divisibility::Multiples;
use super::expr::{Expr, Op, gcd};
use super::input::Cursor;
use super::model::{Comparison, Guard, Model, Relation, ScopeId, VarId};
use super::operands::{operands, signed, without};
use super::span::{Int, Span};
use crate::primes::is_prime;

/// A span for each value of the model.
pub(crate) type Spans = Vec<Span>;

const MOST_ROUNDS: usize = 40;
/// How many parts of a span a search looks at.
const MOST_STEPS: usize = 600;

#[derive(Clone, Copy)]
pub(crate) struct Solver<'a> {
    pub model: &'a Model,
    pub comparisons: &'a [usize],
    /// Knows the items of the arrays that are finished.
    pub cursor: Option<&'a Cursor<'a>>,
}

pub(crate) enum Search {
    Found(Spans),
    Impossible,
    GaveUp,
}

/// Which values a comparison may narrow: those that never exist without it.
struct Reach<'a> {
    least_depth: usize,
    open_guards: &'a [Guard],
    has_changed: bool,
}

impl<'a> Solver<'a> {
    /// For one row of `scope`.
    pub fn new(model: &'a Model, scope: ScopeId) -> Self {
        Self { model, comparisons: &model.scopes[scope].comparisons, cursor: None }
    }

    /// Whether `scope` has a row in every input that `spans` allow.
    pub fn has_rows(&self, spans: &[Span], scope: ScopeId) -> bool {
        self.model.ancestry(scope).all(|scope| spans[self.model.scopes[scope].rows].lo > 0)
    }

    /// Returns false if nothing fits, and then leaves `spans` in no useful state.
    pub fn propagate(&self, spans: &mut [Span]) -> bool {
        for _ in 0..MOST_ROUNDS {
            let mut has_changed = false;
            for &position in self.comparisons {
                match self.revise(spans, &self.model.comparisons[position]) {
                    Some(changed) => has_changed |= changed,
                    None => return false,
                }
            }
            if !has_changed {
                break;
            }
        }
        true
    }

    /// Narrows `var` if that is possible, and otherwise changes nothing.
    pub fn restrict(&self, spans: &mut Spans, var: VarId, wanted: Span) -> bool {
        let narrowed = spans[var].meet(wanted);
        if narrowed == spans[var] {
            return true;
        }
        self.narrowed(spans, var, narrowed).map(|found| *spans = found).is_some()
    }

    /// Fixes `var` at `wanted`, or else at the nearest value below it, or else above it.
    pub fn settle(&self, spans: &mut Spans, var: VarId, wanted: Int) -> Option<Int> {
        let Span { lo, hi } = spans[var];
        if lo == hi && !self.model.vars[var].is_prime {
            return Some(lo);
        }
        let wanted = spans[var].clamp(wanted);
        for (part, is_upward) in [(Span::new(lo, wanted), false), (Span::new(wanted, hi), true)] {
            if let Search::Found(found) = self.search(spans, var, part, is_upward) {
                *spans = found;
                return Some(spans[var].lo);
            }
        }
        None
    }

    /// Looks for the least value of `var` in `part`, or for the greatest. It tries the nearest end,
    /// narrows what is beyond that, and halves the rest, of which the nearer half comes first.
    pub fn search(&self, spans: &Spans, var: VarId, part: Span, is_upward: bool) -> Search {
        let (mut pending, mut steps) = (vec![part], 0);
        let rules = self.comparisons.iter().map(|&it| &self.model.comparisons[it]);
        let multiples = Multiples::of(rules, |scope| self.has_rows(spans, scope), spans, var);
        let narrowed = |part: Span| match multiples {
            Some(multiples) if part.is_point() && !multiples.has_one_of(part.lo) => None,
            _ => self.narrowed(spans, var, part),
        };
        let nearest = |part: Span| if is_upward { part.lo } else { part.hi };
        let beyond =
            |Span { lo, hi }| if is_upward { Span::new(lo + 1, hi) } else { Span::new(lo, hi - 1) };
        while let Some(mut part) = pending.pop() {
            while self.model.vars[var].is_prime && !part.is_empty() && !is_prime(nearest(part)) {
                part = beyond(part).meet(Span::at_least(2));
            }
            if part.is_empty() {
                continue;
            }
            if let Some(found) = narrowed(Span::point(nearest(part))) {
                return Search::Found(found);
            }
            steps += 1;
            if steps > MOST_STEPS {
                return Search::GaveUp;
            }
            if part.is_point() {
                continue;
            }
            part = beyond(part);
            let is_open = multiples.is_some() && !part.is_point();
            let rest = if is_open { Some(part) } else { narrowed(part).map(|found| found[var]) };
            let Some(rest) = rest else { continue };
            let middle = rest.middle();
            let halves = [Span::new(rest.lo, middle), Span::new(middle.saturating_add(1), rest.hi)];
            pending.extend(if is_upward { [halves[1], halves[0]] } else { halves });
        }
        Search::Impossible
    }

    fn narrowed(&self, spans: &Spans, var: VarId, part: Span) -> Option<Spans> {
        let part = Some(spans[var].meet(part)).filter(|part| !part.is_empty())?;
        let mut narrowed = spans.clone();
        narrowed[var] = part;
        self.propagate(&mut narrowed).then_some(narrowed)
    }

    /// Whether anything was narrowed. `None` if the comparison cannot hold.
    fn revise(&self, spans: &mut [Span], comparison: &Comparison) -> Option<bool> {
        let mut open_guards = &[][..];
        for guard in &comparison.guards {
            let lines = spans[guard.branch];
            match (lines.lo..=lines.hi).filter(|&line| guard.admits(line)).count() as Int {
                0 => return Some(false),
                admitted if admitted < lines.count() => open_guards = &comparison.guards,
                _ => {}
            }
        }
        let (mut least_depth, mut maybe_empty) = (0, (0, 0));
        for scope in self.model.ancestry(comparison.scope).map(|scope| &self.model.scopes[scope]) {
            match spans[scope.rows] {
                Span { hi: ..=0, .. } => return Some(false),
                Span { lo: ..=0, .. } => {
                    least_depth = scope.depth.max(least_depth);
                    maybe_empty = (maybe_empty.0 + 1, scope.rows);
                }
                _ => {}
            }
        }
        let mut reach = Reach { least_depth, open_guards, has_changed: false };
        if self.enforce(spans, comparison, &mut reach).is_some() || !open_guards.is_empty() {
            return Some(reach.has_changed);
        }
        match maybe_empty {
            (0, _) => None,
            (1, rows) => {
                spans[rows] = Span::point(0);
                Some(true)
            }
            _ => Some(reach.has_changed),
        }
    }

    fn enforce(
        &self,
        spans: &mut [Span],
        comparison: &Comparison,
        reach: &mut Reach,
    ) -> Option<()> {
        let (left, right) =
            (self.span(spans, &comparison.left), self.span(spans, &comparison.right));
        let (new_left, new_right) = match comparison.relation {
            Relation::Equal => (right, left),
            Relation::Unequal => (without(left, right), without(right, left)),
            order => {
                let gap = Span::point(Int::from(order == Relation::Less));
                (Span::at_most(right.hi).minus(gap), Span::at_least(left.lo).plus(gap))
            }
        };
        self.narrow_from(spans, &comparison.left, left, new_left, reach)?;
        self.narrow_from(spans, &comparison.right, right, new_right, reach)
    }

    /// Most sides are a number or a value, and a call would cost more than those do.
    #[inline]
    pub fn span(&self, spans: &[Span], expr: &Expr) -> Span {
        match *expr {
            Expr::Const(value) => Span::point(value),
            Expr::Var(var) => spans[var],
            _ => self.computed_span(spans, expr),
        }
    }

    fn computed_span(&self, spans: &[Span], expr: &Expr) -> Span {
        match expr {
            Expr::Const(value) => Span::point(*value),
            Expr::Var(var) | Expr::Within(var) => spans[*var],
            Expr::Spells(word, letters) => {
                Span::new(0, Int::from(spans[*word].contains(letters.len() as Int)))
            }
            Expr::Item(array, indices) => self.item(spans, *array, indices),
            Expr::Abs(inner) => self.span(spans, inner).abs(),
            Expr::Among(inner, members) => {
                let inside = self.span(spans, inner);
                let found = inside.part_of(members).len() as Int;
                Span::new(Int::from(found == inside.count()), Int::from(found > 0))
            }
            Expr::Words(_) | Expr::Text(_) => Span::new(-1, 1),
            Expr::Binary(op, left, right) => {
                let (a, b) = (self.span(spans, left), self.span(spans, right));
                match op {
                    Op::Add => a.plus(b),
                    Op::Sub => a.minus(b),
                    Op::Mul => a.times(b),
                    Op::Div => a.over(b),
                    Op::Rem => a.modulo(b),
                    Op::Pow => a.power(b),
                    Op::Min | Op::And => Span::new(a.lo.min(b.lo), a.hi.min(b.hi)),
                    Op::Less => Span::new(Int::from(a.hi < b.lo), Int::from(a.lo < b.hi)),
                    Op::Gcd if a.is_point() && b.is_point() => Span::point(gcd(a.lo, b.lo)),
                    Op::Gcd => a.common_divisors(b),
                    Op::Max | Op::Or => Span::new(a.lo.max(b.lo), a.hi.max(b.hi)),
                    Op::Same => Span::new(
                        Int::from(a.is_point() && a == b),
                        Int::from(!a.meet(b).is_empty()),
                    ),
                }
            }
        }
    }

    fn item(&self, spans: &[Span], array: VarId, indices: &[Expr]) -> Span {
        let fixed =
            |index| Some(self.span(spans, index)).filter(|it| it.is_point()).map(|it| it.lo);
        let known = self.cursor.and_then(|cursor| {
            let place =
                cursor.place(array, &indices.iter().map(fixed).collect::<Option<Vec<_>>>()?)?;
            cursor.input.columns[array].get(place)
        });
        // An array's own span cannot vouch for a neighbour that may not exist.
        let own_index = self.model.scopes[self.model.scope_of(array)].index;
        let is_neighbour = |own| indices.iter().any(|index| index.vars().contains(&own));
        match known {
            Some(value) => Span::point(value),
            None if own_index.is_some_and(is_neighbour) => Span::ALL,
            None => spans[array],
        }
    }

    fn narrow(
        &self,
        spans: &mut [Span],
        expr: &Expr,
        wanted: Span,
        reach: &mut Reach,
    ) -> Option<()> {
        self.narrow_from(spans, expr, self.span(spans, expr), wanted, reach)
    }

    fn narrow_from(
        &self,
        spans: &mut [Span],
        expr: &Expr,
        current: Span,
        wanted: Span,
        reach: &mut Reach,
    ) -> Option<()> {
        let target = Some(current.meet(wanted)).filter(|target| !target.is_empty())?;
        match expr {
            Expr::Var(var) => {
                let target = Some(spans[*var].meet(target)).filter(|target| !target.is_empty())?;
                if target != spans[*var] && self.may_narrow(*var, reach) {
                    (spans[*var], reach.has_changed) = (target, true);
                }
                Some(())
            }
            _ if target == current => Some(()),
            Expr::Abs(inner) => {
                let inside = self.span(spans, inner);
                self.narrow(spans, inner, signed(inside, target), reach)
            }
            Expr::Among(inner, members) if target.lo == 1 => {
                let found = self.span(spans, inner).part_of(members);
                self.narrow(spans, inner, Span::new(*found.first()?, *found.last()?), reach)
            }
            Expr::Binary(op, left, right) if op.deciding() == Some(target.lo) => {
                self.narrow_either(spans, [left, right], target, reach)
            }
            Expr::Binary(Op::Or | Op::And, left, right) => {
                self.narrow(spans, left, target, reach)?;
                self.narrow(spans, right, target, reach)
            }
            Expr::Binary(op, left, right) => {
                let (a, b) = (self.span(spans, left), self.span(spans, right));
                let (new_a, new_b) = operands(*op, a, b, target);
                self.narrow_from(spans, left, a, new_a, reach)?;
                self.narrow_from(spans, right, b, new_b, reach)
            }
            _ => Some(()),
        }
    }

    /// Keeps what either side leaves, when it is that side which is in `wanted`.
    fn narrow_either(
        &self,
        spans: &mut [Span],
        sides: [&Expr; 2],
        wanted: Span,
        reach: &mut Reach,
    ) -> Option<()> {
        let [a, b] = sides.map(|side| {
            self.span(spans, side).contains(wanted.lo).then_some(())?;
            let mut own = spans.to_vec();
            self.narrow(&mut own, side, wanted, &mut Reach { ..*reach }).map(|()| own)
        });
        let (a, b) = (a.as_ref().or(b.as_ref())?, b.as_ref().or(a.as_ref())?);
        for (span, (a, b)) in spans.iter_mut().zip(a.iter().zip(b)) {
            reach.has_changed |= std::mem::replace(span, a.hull(*b)) != a.hull(*b);
        }
        Some(())
    }

    fn may_narrow(&self, var: VarId, reach: &Reach) -> bool {
        let var = &self.model.vars[var];
        let covers = |open: &Guard| {
            var.guard.is_some_and(|own| own.branch == open.branch && own.lines & !open.lines == 0)
        };
        self.model.scopes[var.scope].depth >= reach.least_depth
            && reach.open_guards.iter().all(covers)
    }
}
