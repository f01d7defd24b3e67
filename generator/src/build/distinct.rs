//! `distinct`, met by construction.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::builder::{Builder, Built, Stuck};
use crate::format::check::repeated_row;
use crate::format::column::Column;
use crate::format::input::{Cursor, present_rows};
use crate::format::model::{Demand, Model, Property, ScopeId, VarId};
use crate::format::solver::{Search, Solver, Spans};
use crate::format::span::{Int, Span};
use crate::random::Random;

type Tuple = Vec<Int>;

/// The tuples that the rows so far have taken.
pub(super) struct Seen<'a> {
    property: &'a Property,
    is_unordered: bool,
    /// For each, a later one before which none is free, once that is known.
    taken: HashMap<Tuple, Option<Tuple>>,
}

impl<'a> Seen<'a> {
    /// One for each rule of `scope` that forbids repeats, except those about words.
    pub fn of(model: &'a Model, scope: ScopeId) -> Vec<Self> {
        let seen = |property: &'a Property| {
            let is_unordered = match &property.demand {
                Demand::Distinct if property.vars.iter().all(|&it| model.letters(it).is_none()) => {
                    false
                }
                // A sketch is simple already, unless some other rule moves the ends of its edges.
                Demand::Graph(graph) if graph.class.simple && has_other_rules(model, property) => {
                    !graph.class.directed
                }
                _ => return None,
            };
            Some(Self { property, is_unordered, taken: HashMap::new() })
        };
        model.properties_of(scope).filter_map(seen).collect()
    }

    pub fn is_met_by_columns(&self) -> bool {
        self.property.vars.len() == 1 && self.property.guards.is_empty()
    }

    /// Whether the proposals for the cursor's occurrence have no repeat, so that no table is needed.
    pub fn is_met_already(&self, cursor: Cursor) -> bool {
        let Property { vars, scope, guards, demand, .. } = self.property;
        let rows = || present_rows(cursor, *scope, guards);
        self.is_met_by_columns()
            || matches!(demand, Demand::Distinct)
                && repeated_row(cursor.model, cursor.input, vars, &rows()).is_none()
    }

    /// Takes the current row's tuple, or gives it back if it is taken.
    pub fn insert(&mut self, cursor: Cursor) -> Option<Tuple> {
        if !cursor.passes(&self.property.guards) {
            return None;
        }
        let tuple: Tuple = self.property.vars.iter().map(|&var| cursor.get(var)).collect();
        let mirrored = self.is_unordered.then(|| vec![tuple[1], tuple[0]]);
        match self.taken.entry(tuple) {
            Entry::Occupied(taken) => return Some(taken.key().clone()),
            Entry::Vacant(free) => free.insert(None),
        };
        self.taken.extend(mirrored.map(|tuple| (tuple, None)));
        None
    }
}

fn has_other_rules(model: &Model, graph: &Property) -> bool {
    let is_end = |var: &VarId| graph.vars.contains(var);
    model.written().filter(|it| it.rule != graph.rule && it.scope == graph.scope).any(|rule| {
        let vars = rule.vars();
        let is_between_ends =
            rule.left.as_var().is_some() && vars.len() == 2 && vars.iter().all(is_end);
        !is_between_ends && vars.iter().any(is_end)
    })
}

impl Builder<'_> {
    /// Gives the current row the next legal tuple after `taken` that is free, going round at the end.
    pub fn move_to_free_row(
        &mut self,
        scope: ScopeId,
        spans: &Spans,
        seen: &mut Seen,
        taken: Tuple,
    ) -> Built {
        let (vars, stuck) = (&seen.property.vars, Stuck::In(scope));
        let cursor = self.cursor();
        let solver = Solver { cursor: Some(&cursor), ..self.solver(scope) };
        let (mut tuple, mut passed) = (taken, Vec::new());
        while let Some(known) = seen.taken.get(&tuple) {
            self.check_time()?;
            let next = known.clone().or_else(|| after(solver, spans, vars, &tuple));
            let next = next.or_else(|| least(solver, spans.clone(), vars)).ok_or(stuck)?;
            passed.push(std::mem::replace(&mut tuple, next));
            if passed.len() > seen.taken.len() {
                return Err(stuck);
            }
        }
        let mut spans = spans.clone();
        let others =
            self.model.chosen_vars(scope).filter(|var| !vars.contains(var) && cursor.has(*var));
        let wanted =
            vars.iter().copied().zip(tuple.clone()).chain(others.map(|var| (var, cursor.get(var))));
        let settled =
            wanted.map(|(var, value)| Some((var, solver.settle(&mut spans, var, value)?)));
        for (var, value) in settled.collect::<Option<Vec<_>>>().ok_or(stuck)? {
            self.input.columns[var].set(self.rows[scope], value);
        }
        // Later searches skip all that this one has passed, which keeps a full range linear.
        seen.taken.extend(passed.into_iter().map(|passed| (passed, Some(tuple.clone()))));
        seen.insert(self.cursor()).map_or(Ok(()), |_| Err(stuck))
    }
}

/// The first legal tuple that follows `tuple` in dictionary order.
fn after(solver: Solver, spans: &Spans, vars: &[VarId], tuple: &[Int]) -> Option<Tuple> {
    (0..vars.len()).rev().find_map(|raised| {
        let mut spans = spans.clone();
        let kept = tuple[..raised].iter().map(|&value| Span::point(value));
        for (&var, wanted) in
            vars.iter().zip(kept.chain([Span::at_least(tuple[raised].saturating_add(1))]))
        {
            spans[var] = Some(spans[var].meet(wanted)).filter(|it| !it.is_empty())?;
        }
        least(solver, spans, vars)
    })
}

fn least(solver: Solver, mut spans: Spans, vars: &[VarId]) -> Option<Tuple> {
    let mut lowest = |&var: &VarId| {
        let Search::Found(found) = solver.search(&spans, var, spans[var], true) else {
            return None;
        };
        spans = found;
        Some(spans[var].lo)
    };
    vars.iter().map(&mut lowest).collect()
}

/// The positions of `values` from the least to the greatest. Ties go in a random order.
pub(super) fn ranking(values: &Column, random: &mut Random) -> Vec<usize> {
    let mut order = Vec::from_iter(0..values.len());
    random.shuffle(&mut order);
    // Short keys that lie side by side sort several times as fast as a long list's values do.
    let least = values.iter().min().unwrap_or(0);
    let offsets = values.iter().map(|value| u32::try_from(value.abs_diff(least)).ok());
    match offsets.collect::<Option<Vec<_>>>() {
        Some(offsets) => order.sort_by_cached_key(|&position| offsets[position]),
        None => order.sort_by_key(|&position| values.at(position)),
    }
    order
}

/// Moves sorted values apart, each as little as it can. The span must have room for them all.
pub(super) fn spread(sorted: &mut [Int], span: Span) {
    let count = sorted.len() as Int;
    let mut least = span.lo;
    for (position, value) in (1..).zip(sorted) {
        *value = (*value).max(least).min(span.hi - (count - position)).max(span.lo);
        least = value.saturating_add(1);
    }
}
