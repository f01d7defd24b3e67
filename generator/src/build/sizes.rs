//! Lengths and counts.

use smallvec::SmallVec;

use super::builder::{Builder, Built, Stuck, TINY_SIZE};
use super::roles::Role;
use super::scale::target;
use crate::format::model::{Model, ROOT, ScopeId, Total, VarId};
use crate::format::solver::{Solver, Spans};
use crate::format::span::{Int, Span, last_where, scaled};
use crate::shapes::choices::{Aspect, Split};
use crate::shapes::{chosen, has};

/// Where no rule bounds the total size of many cases, they get about this many values in all.
const ROOM: Int = 2_000_000;

type Targets = SmallVec<[(VarId, Int); 2]>;

/// How large one row's sizes are.
#[derive(Debug, Clone, Copy)]
pub(super) struct Extent {
    /// In units of the principal size.
    pub size: Int,
    /// Each size is drawn up to its target, instead of meeting it.
    pub is_random: bool,
    /// The row takes no more of a total than its share.
    pub shares: bool,
}

/// The extent of each row of an occurrence, by its position.
pub(super) type Extents = Box<dyn Fn(usize) -> Extent>;

impl Builder<'_> {
    pub fn extents(&mut self, scope: ScopeId, count: usize, spans: &Spans) -> Extents {
        let (size, largest) = (self.case.size, self.roles.largest);
        let full = Extent { size, is_random: false, shares: true };
        // Stored plans keep a first line that is tiny too, unless that makes them short of their size.
        let is_tiny = self.split == Split::Tiny && (scope != ROOT || self.effort.is_none())
            || self.split == Split::ManyTiny && scope != ROOT;
        let is_least =
            matches!(chosen!(self.case.style, Aspect), Some(Aspect::AllLeast | Aspect::FirstLeast));
        self.is_short |= is_tiny
            && !is_least
            && scope == ROOT
            && self.roles.principal.is_some_and(|var| self.model.scope_of(var) == ROOT);
        if self.roles.sizes[scope].is_empty() || count == 1 && !is_tiny {
            return Box::new(move |_| full);
        }
        let has_total = self.size_totals(scope).next().is_some();
        let each = match self.full_rows(scope, spans) {
            _ if has_total && size == largest || size <= TINY_SIZE => size,
            fitting => scaled(size, fitting, count as Int).max(TINY_SIZE / 2),
        };
        let longest = self.random.pick(&[3, 5, 8, 12]);
        let tiny = move |most: Int| Extent { size: size.min(most), is_random: true, ..full };
        let (large, split) = (Extent { shares: false, ..full }, self.split);
        Box::new(move |position| match split {
            Split::Largest if size <= TINY_SIZE && position > 0 => tiny(size),
            Split::Largest | Split::Most | Split::Medium => Extent { size: each, ..full },
            Split::Uneven => Extent { size: each, is_random: true, ..full },
            Split::Tiny | Split::ManyTiny => tiny(longest),
            Split::LargeFirst if position == 0 => large,
            Split::LargeLast if position + 1 == count => large,
            Split::LargeFirst | Split::LargeLast => tiny(2),
        })
    }

    /// How large the current test case has turned out.
    pub fn size_of_case(&self, scope: ScopeId, extent: Extent) -> Int {
        let sizes = self.roles.sizes[scope].iter().map(|&var| self.cursor().get(var));
        sizes.max().unwrap_or(1).clamp(1, extent.size)
    }

    /// The totals that add up sizes.
    pub fn size_totals(&self, scope: ScopeId) -> impl Iterator<Item = &Total> {
        let is_size = |var: &VarId| self.roles.of[*var] == Role::Size;
        self.model.totals_of(scope).filter(move |total| total.term.vars().iter().any(is_size))
    }

    /// How many rows of `scope` can be as large as a row can be.
    fn full_rows(&self, scope: ScopeId, spans: &Spans) -> Int {
        let fitting =
            self.size_totals(scope).map(|it| spans[it.var].hi / spans[it.term_var].hi.max(1));
        fitting.min().unwrap_or_else(|| ROOM / weight(self.model, scope, spans)).max(1)
    }

    /// What each size of the current row would be, if no rule stood in its way.
    pub fn size_targets(&mut self, scope: ScopeId, spans: &Spans, extent: Extent) -> Targets {
        let mut targets = Targets::new();
        for &var in &self.roles.sizes[scope] {
            if self.cursor().has(var) {
                targets.push((var, self.target(var, spans, extent)));
            }
        }
        if chosen!(self.family, Aspect) == Some(Aspect::AllLeast) {
            targets.iter_mut().for_each(|(var, target)| *target = spans[*var].lo);
        } else if targets.len() > 1 {
            self.vary(&mut targets, spans, extent);
            self.suit_graph(scope, &mut targets);
        }
        if let Some(effort) = self.effort {
            let others = targets.iter_mut().filter(|it| Some(it.0) != self.roles.principal);
            others.for_each(|(var, target)| *target = effort.sizes.applied(*target, spans[*var]));
        }
        targets
    }

    pub fn settle_sizes(&mut self, scope: ScopeId, spans: &mut Spans, extent: Extent) -> Built {
        let targets = self.size_targets(scope, spans, extent);
        let (solver, before) = (self.solver(scope), spans.clone());
        balance(solver, spans, &targets).ok_or(Stuck::In(scope))?;
        let principal = targets.iter().find(|it| Some(it.0) == self.roles.principal);
        if let Some(&(var, target)) = principal.filter(|_| extent.size >= self.size) {
            // Sizes that share a bound are as large as they can be together, which is not short.
            let target = before[var].clamp(target);
            self.is_short |= !extent.is_random
                && spans[var].lo < target
                && solver.settle(&mut before.clone(), var, target) != Some(target);
        }
        if extent.size > TINY_SIZE
            && !extent.is_random
            && chosen!(self.case.style, Aspect).is_none()
        {
            self.vary_parts(scope, spans, before);
        }
        Ok(())
    }

    /// Lets the seed divide a sum whose size is settled between its parts.
    fn vary_parts(&mut self, scope: ScopeId, spans: &mut Spans, mut open: Spans) {
        let is_present = |&var: &VarId| self.roles.of[var] == Role::Size && self.cursor().has(var);
        let sizes = self.model.chosen_vars(scope).filter(is_present);
        let (mut parts, others): (Vec<_>, Vec<_>) =
            sizes.partition(|it| self.roles.parts.contains(it));
        let solver = self.solver(scope);
        if parts.is_empty()
            || !others.iter().all(|&var| solver.restrict(&mut open, var, spans[var]))
        {
            return;
        }
        self.random.shuffle(&mut parts);
        let mut draw = |&var: &VarId| {
            let wanted = self.random.int(open[var]);
            solver.settle(&mut open, var, wanted).is_some()
        };
        if parts.iter().all(&mut draw) {
            *spans = open;
        }
    }

    fn target(&mut self, var: VarId, spans: &Spans, extent: Extent) -> Int {
        let (model, size) = (self.model, extent.size);
        let is_principal = self.roles.principal == Some(var);
        let bound = if is_principal { self.roles.largest } else { model.spans[var].hi };
        if self.scaled_bound[..2] != [bound, size] {
            self.scaled_bound = [bound, size, target(bound, size, self.roles.largest)];
        }
        let most = self.scaled_bound[2];
        if extent.is_random {
            let span = Span::new(spans[var].lo, spans[var].clamp(most));
            let drawn = self.random.int(span);
            return drawn.max(if size <= TINY_SIZE { self.random.int(span) } else { span.lo });
        }
        let counts = |&scope: &ScopeId| {
            !self.roles.sizes[scope].is_empty()
                && model.scopes[scope].dimensions[0].length.vars() == [var]
        };
        let Some(scope) = model.scopes[model.scope_of(var)].children.iter().copied().find(counts)
        else {
            return most;
        };
        let fitting = self.full_rows(scope, spans);
        let is_bounded = self.size_totals(scope).next().is_some();
        let room = if is_bounded { size.max(most / 4).saturating_mul(fitting) } else { ROOM / 4 };
        match self.split {
            Split::Largest if self.roles.cases == Some(scope) && size < self.roles.largest => {
                let most = if size <= TINY_SIZE { 3 } else { fitting.min(3) };
                self.random.int(Span::new(1, most.min(size)))
            }
            _ if size <= TINY_SIZE => most,
            Split::Largest => most.min(fitting),
            Split::Most => most,
            Split::Tiny | Split::ManyTiny => most.min(room / 8),
            Split::Uneven if fitting >= most / 2 || is_principal => most,
            Split::Medium | Split::Uneven => most.min(size.isqrt().max(2 * fitting)),
            Split::LargeFirst | Split::LargeLast => most.min(room / 4).max(2),
        }
    }

    fn vary(&mut self, targets: &mut [(VarId, Int)], spans: &Spans, extent: Extent) {
        let is_small = extent.size < self.roles.largest && extent.size <= TINY_SIZE;
        let aspect = chosen!(self.case.style, Aspect);
        for (position, (var, target)) in targets.iter_mut().enumerate() {
            let (least, most) = (spans[*var].lo, spans[*var].clamp(*target));
            *target = match (aspect, position) {
                (Some(Aspect::FirstLeast), 0) | (Some(Aspect::RestLeast), 1..) => least,
                (Some(Aspect::FirstShort), 0) | (Some(Aspect::RestShort), 1..) => {
                    self.random.int(Span::new(2, most.max(0).isqrt() + 1)).min(most)
                }
                (Some(Aspect::RestTiny), 1..) => self.random.int(Span::new(3, 8)).min(most),
                (Some(Aspect::RestHalf), 1..) => most / 2,
                (Some(Aspect::Ragged), _) => self.random.int(Span::new(most / 2, most)),
                (None, _)
                    if is_small && self.roles.principal != Some(*var) && !extent.is_random =>
                {
                    let span = Span::new(least, most + most / 2);
                    self.random.int(span).max(self.random.int(span))
                }
                _ => *target,
            };
        }
    }

    /// A path wants one edge less than its vertices, and a clique few vertices.
    fn suit_graph(&mut self, scope: ScopeId, targets: &mut [(VarId, Int)]) {
        let style = &self.case.style;
        for (property, graph) in self.model.graphs() {
            let edges = &self.model.scopes[property.scope];
            let place = |vars: Vec<VarId>| targets.iter().position(|(var, _)| vars == [*var]);
            let places = place(graph.last.vars()).zip(place(edges.dimensions[0].length.vars()));
            let Some((n, m)) = places.filter(|(n, m)| n != m && edges.parent == scope) else {
                continue;
            };
            let [vertices, edges] = [n, m].map(|at| targets[at].1.clamp(1, 1 << 31) as usize);
            let suited = match chosen!(style, Graph) {
                Some(shape) => (shape.sizes)(vertices, edges),
                None if chosen!(style, Tree).is_some() => (vertices, edges.min(vertices - 1)),
                None => continue,
            };
            // A small input keeps the size that was asked for.
            if self.case.size > TINY_SIZE || has!(style, Mixed) {
                targets[n].1 = targets[n].1.min(suited.0 as Int);
            }
            targets[m].1 = targets[m].1.min(suited.1 as Int);
        }
    }
}

/// About the most values that one row of `scope` holds.
fn weight(model: &Model, scope: ScopeId, spans: &Spans) -> Int {
    let within = |&child: &ScopeId| {
        spans[model.scopes[child].rows].hi.saturating_mul(weight(model, child, spans))
    };
    let own = model.chosen_vars(scope).count().max(1) as Int;
    model.scopes[scope].children.iter().map(within).fold(own, Int::saturating_add)
}

/// Fixes each size at its target. Sizes that cannot all be that large, as under `n * m <= 1e6`,
/// shrink together.
fn balance(solver: Solver, spans: &mut Spans, targets: &[(VarId, Int)]) -> Option<()> {
    let mut at_once = spans.clone();
    for &(var, target) in targets {
        at_once[var] = Span::point(spans[var].clamp(target));
    }
    let has_prime = targets.iter().any(|&(var, _)| solver.model.vars[var].is_prime);
    if !has_prime && solver.propagate(&mut at_once) {
        *spans = at_once;
        return Some(());
    }
    for (position, &(var, target)) in targets.iter().enumerate() {
        let mut capped = spans.clone();
        if solver.restrict(&mut capped, var, Span::at_most(target))
            && targets[..position].iter().all(|&(it, _)| capped[it].hi == spans[it].hi)
            && solver.settle(&mut capped.clone(), var, capped[var].hi).is_some()
        {
            *spans = capped;
        }
    }
    let raised = |floor: Int| {
        let mut raised = spans.clone();
        for &(var, target) in targets {
            raised[var].lo = spans[var].clamp(target.min(floor));
        }
        solver.propagate(&mut raised).then_some(raised)
    };
    let highest = targets.iter().map(|&(var, target)| spans[var].clamp(target)).max()?;
    let floor = last_where(Span::new(0, highest), |floor| raised(floor).is_some());
    let settled = |mut spans: Spans| {
        let settle = |(var, target)| solver.settle(&mut spans, var, target).is_some();
        targets.iter().copied().all(settle).then_some(spans)
    };
    *spans = raised(floor).and_then(settled).or_else(|| settled(spans.clone()))?;
    Some(())
}
