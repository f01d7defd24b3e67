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
use crate::format::expr::Expr;
use crate::format::input::{Cursor, Input, each_row};
use crate::format::model::{Model, ROOT, ScopeId, VarId};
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
    (0..model.vars.len()).filter(move |&var| roles.is_free_number(model, var))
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
        let sides =
            format.model().scopes.iter().map(|it| it.sides_of(&[self.size])).max().unwrap_or(0);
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
                let own =
                    if scope == home { at[home]..at[home] + 1 } else { cursor.occurrence(scope) };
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
        let equalities = self.model.equalities().map(|it| it.vars());
        let tied = equalities.filter(|vars| vars.len() == 2 && vars.contains(&size)).flatten();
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
        let rows = cursor.occurrence(scope);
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
            for (offset, is_dropped) in self.is_dropped[scope][rows.clone()].iter_mut().enumerate()
            {
                *is_dropped |= (start..start + lost).contains(&(offset / stride % length));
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
        let mut graphs = model.graphs().filter(|(it, _)| it.scope == scope && it.guards.is_empty());
        let sized = graphs.find(|(_, it)| it.last.vars().iter().any(|var| sizes.contains(var)));
        let Some((edges, graph)) = sized else { return false };
        let (ends, order) = (edges.pair(), model.order(edges.vars[0], edges.vars[1]));
        let first = cursor.value(&graph.first).unwrap_or(0);
        let gone = first + places.start as Int..first + places.end as Int;
        let rows = cursor.occurrence(scope);

        let mut merged: HashMap<Int, Int> = HashMap::new();
        let find = |merged: &mut HashMap<Int, Int>, vertex: Int| {
            let trail: Vec<_> =
                std::iter::successors(Some(vertex), |it| merged.get(it).copied()).collect();
            let (&root, below) = trail.split_last().unwrap_or((&vertex, &[]));
            merged.extend(below.iter().map(|&vertex| (vertex, root)));
            root
        };
        for row in rows.clone() {
            let [u, v] = self.old.pair(ends, row).map(|end| find(&mut merged, end));
            let ways = if graph.class.rooted { 1 } else { 2 };
            let merge = [(v, u), (u, v)].into_iter().take(ways).find(|it| gone.contains(&it.0));
            if let Some((from, into)) = merge.filter(|_| u != v && graph.class.connected) {
                merged.insert(from, into);
            }
            self.is_dropped[scope][row] = merge.is_some();
        }
        let mut kept = HashSet::new();
        for row in rows.clone().filter(|_| graph.class.connected) {
            let [u, v] = self.old.pair(ends, row).map(|end| find(&mut merged, end));
            let mut pair = [u, v];
            order.inspect(|order| order.arrange(ends[0], &mut pair));
            self.new.set_pair(ends, row, pair);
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
        let is_counted = model.scopes[scope].sides_of(sizes) > 0;
        for var in model.chosen_vars(scope).filter(|var| !sizes.contains(var)) {
            let is_parent = roles.of[var] == Role::Parent && is_counted;
            let is_anchored = roles.anchors[var].is_some_and(|anchor| sizes.contains(&anchor));
            let is_parameter = roles.of[var] == Role::Plain && Roles::is_record(model, scope);
            if !is_parent && (!is_anchored || is_parameter || roles.of[var] == Role::Size) {
                continue;
            }
            let first = self.first_place(var);
            let gone = first + places.start as Int..first + places.end as Int;
            if model.is_distinct(var) && is_counted && !is_parent {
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
        let lower =
            self.model.written().filter(|it| it.relation.is_order() && it.right == Expr::Var(var));
        let others = lower.filter_map(|it| Some(self.model.spans[it.left.as_var()?].lo));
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
