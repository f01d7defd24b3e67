//! Takes places out of a size, together with all that it counts or bounds.
//!
//! The size falls, and so does any that a rule ties to it. Each list that it counts loses the rows
//! at those places, along every dimension that it counts. A graph on it loses those vertices, and if
//! it must stay connected each is merged into a neighbour. Values that name a place are renumbered.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use crate::Format;
use crate::build::{Role, Roles};
use crate::format::input::{Cursor, Input, each_row};
use crate::format::model::{Demand, Kind, Model, ROOT, Scope, ScopeId, VarId};
use crate::format::span::Int;

#[derive(Clone)]
pub(super) struct Places {
    pub size: VarId,
    /// The current row of each scope.
    pub at: Arc<[usize]>,
    /// Counted from 0.
    pub places: Range<usize>,
    /// A bit for each dimension of an array along which they are counted from the other end.
    pub mirrored: usize,
    /// The numbers that go are added to those that stay.
    pub keeps_sums: bool,
}

impl Format {
    pub(super) fn is_size(&self, var: VarId) -> bool {
        self.roles().of[var] == Role::Size
    }
}

/// The numbers that count and name nothing.
pub(super) fn free_numbers(format: &Format) -> impl Iterator<Item = VarId> {
    let (model, roles) = (format.model(), format.roles());
    let is_number = |var: VarId| matches!(model.vars[var].kind, Kind::Integer | Kind::Real(_));
    (0..model.vars.len()).filter(move |&var| roles.of[var] == Role::Plain && is_number(var))
}

impl Places {
    /// All the places of each size, in each row that has one.
    pub fn whole_sizes(format: &Format, input: &Input) -> Vec<Self> {
        let mut all = Vec::new();
        for (id, scope) in format.model().scopes.iter().enumerate() {
            let sizes: Vec<_> =
                scope.vars.iter().copied().filter(|&var| format.is_size(var)).collect();
            each_row(format.model(), input, id, |cursor| {
                for &size in sizes.iter().filter(|&&var| cursor.has(var)) {
                    let (at, places) =
                        (cursor.rows.into(), 0..cursor.get(size).clamp(0, 1 << 40) as usize);
                    all.push(Self { size, at, places, mirrored: 0, keeps_sums: false });
                }
            });
        }
        all
    }

    /// How many values of `mirrored` differ: more than one if the size is the side of a square.
    pub fn corners(&self, format: &Format) -> usize {
        let counts = |scope: &Scope| {
            scope.dimensions.iter().filter(|it| it.length.vars().contains(&self.size)).count()
        };
        let sides = format.model().scopes.iter().map(counts).max().unwrap_or(0);
        if sides > 1 { 1 << sides } else { 1 }
    }

    pub fn taken_from(&self, format: &Format, old: &Input) -> Option<Input> {
        let (model, roles, mirrored) = (format.model(), format.roles(), self.mirrored);
        let mut removal =
            Removal { model, roles, old, new: old.clone(), mirrored, is_dropped: Vec::new() };
        removal.take_places(self.size, &self.at, &self.places)?;
        if self.keeps_sums {
            removal.carry_dropped(free_numbers(format))?;
        }
        removal.remove_dropped();
        removal.conform_words();
        Some(removal.new)
    }
}

struct Removal<'a> {
    model: &'a Model,
    roles: &'a Roles,
    old: &'a Input,
    new: Input,
    mirrored: usize,
    /// For each scope, which rows go.
    is_dropped: Vec<Vec<bool>>,
}

impl Removal<'_> {
    fn take_places(&mut self, size: VarId, at: &[usize], places: &Range<usize>) -> Option<()> {
        let (model, home) = (self.model, self.model.scope_of(size));
        let taken = places.len() as Int;
        self.is_dropped =
            (0..model.scopes.len()).map(|scope| vec![false; self.old.row_count(scope)]).collect();
        let sizes = self.sizes_equal_to(size);
        let mut dropped_edges = Vec::new();
        for scope in (home..model.scopes.len()).filter(|&scope| model.encloses(home, scope)) {
            let (old, parent) = (self.old, model.scopes[scope].parent);
            let mut occurrences = Vec::new();
            each_row(model, old, parent, |cursor| {
                if scope == home && cursor.rows[parent] == at[parent]
                    || scope != home && cursor.rows[home] == at[home]
                {
                    occurrences.push(cursor.rows.to_vec());
                }
            });
            for rows in occurrences {
                let cursor = Cursor { model, input: old, rows: &rows };
                let own = if scope == home {
                    at[home]..at[home] + 1
                } else {
                    old.rows(scope, rows[parent])
                };
                for &var in sizes.iter().filter(|&&var| model.scope_of(var) == scope) {
                    self.new.columns[var].update(own.clone(), |value| value - taken);
                }
                let is_graph = scope != home
                    && self.take_vertices(cursor, scope, &sizes, places, &mut dropped_edges);
                if scope != home && !is_graph {
                    self.take_rows(cursor, scope, &sizes, places)?;
                }
                self.renumber(scope, own, &sizes, places);
            }
        }
        for (count, row, dropped) in
            dropped_edges.into_iter().filter(|(count, ..)| !sizes.contains(count))
        {
            self.new.columns[count].update(row..row + 1, |count| count - dropped);
        }
        self.clamp_parameters(size, at[home]);
        Some(())
    }

    /// Spreads each list's dropped numbers over its other rows, as far as their bounds allow. Returns
    /// `None` if that changes nothing.
    fn carry_dropped(&mut self, numbers: impl Iterator<Item = VarId>) -> Option<()> {
        let mut has_changed = false;
        for var in numbers.filter(|&var| self.model.scope_of(var) != ROOT) {
            let (scope, span) = (self.model.scope_of(var), self.model.spans[var]);
            let (column, is_dropped) = (&mut self.new.columns[var], &self.is_dropped[scope]);
            for parent_row in 0..self.old.row_count(self.model.scopes[scope].parent) {
                let rows = self.old.rows(scope, parent_row);
                let dropped = rows.clone().filter(|&row| is_dropped[row]);
                let mut carried = dropped.map(|row| column.at(row)).fold(0, Int::saturating_add);
                for row in rows.filter(|&row| !is_dropped[row]) {
                    let added = span.clamp(column.at(row).saturating_add(carried)) - column.at(row);
                    column.update(row..row + 1, |value| value + added);
                    carried -= added;
                    has_changed |= added != 0;
                }
            }
        }
        has_changed.then_some(())
    }

    /// `size`, and those that a rule such as `len(s) = n` ties to it.
    fn sizes_equal_to(&self, size: VarId) -> Vec<VarId> {
        let equalities = self.model.equalities();
        let tied = equalities
            .map(|it| it.vars())
            .filter(|vars| vars.len() == 2 && vars.contains(&size))
            .flatten();
        let mut sizes: Vec<_> =
            tied.chain([size]).filter(|&var| self.roles.of[var] == Role::Size).collect();
        sizes.sort_unstable();
        sizes.dedup();
        sizes
    }

    /// Drops the rows at `places` along each dimension that the size counts.
    fn take_rows(
        &mut self,
        cursor: Cursor,
        scope: ScopeId,
        sizes: &[VarId],
        places: &Range<usize>,
    ) -> Option<()> {
        let model = self.model;
        let rows = self.old.rows(scope, cursor.rows[model.scopes[scope].parent]);
        if rows.is_empty() {
            return Some(());
        }
        let lengths = cursor.lengths(scope)?;
        let shorter = Cursor { input: &self.new, ..cursor }.lengths(scope)?;
        let mut stride = rows.len();
        let dimensions = model.scopes[scope].dimensions.iter().zip(lengths).zip(shorter);
        for (axis, ((dimension, length), shorter)) in dimensions.enumerate() {
            stride /= length;
            let Some(size) = dimension.length.vars().into_iter().find(|var| sizes.contains(var))
            else {
                continue;
            };
            let lost = length.checked_sub(shorter)?;
            // In `p[2..n]` place 0 has no row. In `a[2 * n]` each place has two.
            let start = match usize::try_from(cursor.get(size)).ok()?.checked_sub(length) {
                Some(missing) if lost == places.len() => places.start.saturating_sub(missing),
                _ => places.start * (lost / places.len()),
            };
            let start = start.min(shorter);
            let start = if self.mirrored >> axis & 1 == 1 { shorter - start } else { start };
            for row in rows.clone().filter(|row| {
                (start..start + lost).contains(&((row - rows.start) / stride % length))
            }) {
                self.is_dropped[scope][row] = true;
            }
        }
        Some(())
    }

    /// Takes vertices out of a graph whose range the size sets. A vertex that must stay connected is
    /// merged into a neighbour. Returns whether `scope` is such a graph.
    fn take_vertices(
        &mut self,
        cursor: Cursor,
        scope: ScopeId,
        sizes: &[VarId],
        places: &Range<usize>,
        dropped_edges: &mut Vec<(VarId, usize, Int)>,
    ) -> bool {
        let model = self.model;
        let graph = model.properties_of(scope).find_map(|property| match &property.demand {
            Demand::Graph(graph)
                if property.guards.is_empty()
                    && graph.last.vars().iter().any(|it| sizes.contains(it)) =>
            {
                Some((graph, &property.vars))
            }
            _ => None,
        });
        let Some((graph, ends)) = graph else { return false };
        let first = cursor.value(&graph.first).unwrap_or(0);
        let gone = first + places.start as Int..first + places.end as Int;
        let rows = self.old.rows(scope, cursor.rows[model.scopes[scope].parent]);
        let ends_of = |row: usize| [0, 1].map(|end| self.old.columns[ends[end]].at(row));
        let mut merged: HashMap<Int, Int> = HashMap::new();
        let find = |merged: &mut HashMap<Int, Int>, vertex: Int| {
            let trail: Vec<_> =
                std::iter::successors(Some(vertex), |it| merged.get(it).copied()).collect();
            let (&root, below) = trail.split_last().unwrap_or((&vertex, &[]));
            merged.extend(below.iter().map(|&vertex| (vertex, root)));
            root
        };
        for row in rows.clone() {
            let [u, v] = ends_of(row).map(|end| find(&mut merged, end));
            let merge = [(v, u), (u, v)]
                .into_iter()
                .take(if graph.class.rooted { 1 } else { 2 })
                .find(|(from, _)| gone.contains(from));
            if let Some((from, into)) = merge.filter(|_| u != v && graph.class.connected) {
                merged.insert(from, into);
            }
            self.is_dropped[scope][row] = merge.is_some();
        }
        let mut kept = HashSet::new();
        for row in rows.clone().filter(|_| graph.class.connected) {
            let [u, v] = ends_of(row).map(|end| find(&mut merged, end));
            let is_swapped = model
                .order(ends[0], ends[1])
                .is_some_and(|order| (u > v) == (order.low == ends[0]));
            self.new.set_pair([ends[0], ends[1]], row, if is_swapped { [v, u] } else { [u, v] });
            let key = if graph.class.directed { (u, v) } else { (u.min(v), u.max(v)) };
            self.is_dropped[scope][row] |=
                graph.class.simple && !self.is_dropped[scope][row] && (u == v || !kept.insert(key));
        }
        if let Some(count) = model.scopes[scope].dimensions[0].length.as_var() {
            let dropped =
                self.is_dropped[scope][rows].iter().filter(|&&is_dropped| is_dropped).count();
            dropped_edges.push((count, cursor.rows[model.scope_of(count)], dropped as Int));
        }
        true
    }

    /// Moves each reference to a later place down, and one to a place that is gone to a neighbour.
    fn renumber(
        &mut self,
        scope: ScopeId,
        rows: Range<usize>,
        sizes: &[VarId],
        places: &Range<usize>,
    ) {
        let (model, roles) = (self.model, self.roles);
        let is_counted = model.scopes[scope]
            .dimensions
            .iter()
            .any(|it| it.length.vars().iter().any(|var| sizes.contains(var)));
        for var in model.chosen_vars(scope).filter(|var| !sizes.contains(var)) {
            let is_parent = roles.of[var] == Role::Parent && is_counted;
            let is_anchored = roles.anchors[var].is_some_and(|anchor| sizes.contains(&anchor));
            let is_parameter = roles.of[var] == Role::Plain && Roles::is_record(model, scope);
            if !is_parent && (!is_anchored || is_parameter || roles.of[var] == Role::Size) {
                continue;
            }
            let first = self.first_place(var);
            let gone = first + places.start as Int..first + places.end as Int;
            let is_distinct = model
                .properties_of(scope)
                .any(|it| matches!(it.demand, Demand::Distinct) && it.vars == [var]);
            if is_distinct && is_counted && !is_parent {
                self.close_gaps(var, scope, rows.clone(), first);
                continue;
            }
            for row in rows.clone() {
                let mut value = self.new.columns[var].at(row);
                // The children of a vertex that is gone pass to its parent, whose row is done by now.
                if is_parent
                    && gone.contains(&value)
                    && value > first
                    && rows.start + ((value - first) as usize) <= row
                {
                    let above = self.new.columns[var].at(rows.start + (value - first) as usize - 1);
                    self.new.columns[var].set(row, above);
                    continue;
                }
                value = if value >= gone.end {
                    value - places.len() as Int
                } else {
                    value.min(gone.start - 1).max(first)
                };
                self.new.columns[var].set(row, value);
            }
        }
    }

    /// The value of `var` that names place 0.
    fn first_place(&self, var: VarId) -> Int {
        let lower = self
            .model
            .written()
            .filter(|it| it.relation.is_order() && it.right.as_var() == Some(var));
        let others =
            lower.filter_map(|it| it.left.as_var()).map(|other| self.model.spans[other].lo);
        others.fold(self.model.spans[var].lo, Int::min).clamp(0, 1)
    }

    /// Keeps a permutation one, with its values in the same order.
    fn close_gaps(&mut self, var: VarId, scope: ScopeId, rows: Range<usize>, first: Int) {
        let mut kept: Vec<_> = rows.filter(|&row| !self.is_dropped[scope][row]).collect();
        kept.sort_by_key(|&row| self.old.columns[var].at(row));
        (first..).zip(kept).for_each(|(value, row)| self.new.columns[var].set(row, value));
    }

    /// `k <= n` stays true if k was as large as it could be.
    fn clamp_parameters(&mut self, size: VarId, row: usize) {
        let (model, home) = (self.model, self.model.scope_of(size));
        for var in model.chosen_vars(home).filter(|&var| self.roles.of[var] == Role::Plain) {
            if let Some(order) = model.order(var, size).filter(|order| order.low == var) {
                let most = self.new.columns[size].at(row) - order.gap;
                self.new.columns[var].update(row..row + 1, |value| value.min(most));
            }
        }
    }

    /// What is left of a word may no longer match its pattern, or be balanced.
    fn conform_words(&mut self) {
        let model = self.model;
        for var in (0..model.vars.len()).filter(|&var| model.wordings(var).next().is_some()) {
            for ends in self.new.starts[model.scope_of(var)].windows(2) {
                model.conform(var, &mut self.new.columns[var], ends[0]..ends[1], &mut |_| 0);
            }
        }
    }

    fn remove_dropped(&mut self) {
        for (id, scope) in self.model.scopes.iter().enumerate().skip(1) {
            let mut starts = vec![0];
            for parent_row in 0..self.old.row_count(scope.parent) {
                let rows = self.old.rows(id, parent_row);
                if self.is_dropped[scope.parent][parent_row] {
                    self.is_dropped[id][rows].fill(true);
                } else {
                    let kept =
                        self.is_dropped[id][rows].iter().filter(|&&is_dropped| !is_dropped).count();
                    starts.push(starts[starts.len() - 1] + kept);
                }
            }
            self.new.starts[id] = starts;
            for &var in &scope.vars {
                let values = self.new.columns[var].iter().enumerate();
                let kept = values.filter(|&(row, _)| self.is_dropped[id].get(row) != Some(&true));
                self.new.columns[var] = kept.map(|(_, value)| value).collect();
            }
        }
    }
}
