//! Proposes the values of a list, a column at a time.

use std::ops::Range;

use super::builder::{Builder, Built, Stuck};
use super::distinct::spread;
use super::roles::{Role, Roles};
use super::scale::target;
use crate::format::column::Column;
use crate::format::input::Rows;
use crate::format::model::{Kind, Order, ScopeId, VarId};
use crate::format::solver::Spans;
use crate::format::span::{Int, Span, scaled};
use crate::shapes::choices::{Labels, Mix};
use crate::shapes::numbers::{near_zero, uniform};
use crate::shapes::{Effect, Shape, Style, chosen, has};

/// Rows that have the same values, with the spans of those.
pub(super) struct Table {
    pub scope: ScopeId,
    pub rows: Rows,
    /// Those that have no proposal yet.
    pub vars: Vec<VarId>,
    pub spans: Spans,
}

impl Builder<'_> {
    pub fn propose(&mut self, scope: ScopeId, rows: Range<usize>, spans: &Spans) -> Built {
        let model = self.model;
        let is_record = Roles::is_record(model, scope);
        let own_guard = model.vars[model.scopes[scope].rows].guard;
        let is_open = |&var: &VarId| {
            self.roles.of[var] != Role::Size && model.vars[var].kind != Kind::Branch && !is_record
        };
        let open: Vec<_> = model.chosen_vars(scope).filter(is_open).collect();
        let vars: Vec<_> =
            open.iter().copied().filter(|&var| model.vars[var].guard == own_guard).collect();
        if !vars.is_empty() {
            let (rows, spans) = (Rows::All(rows.clone()), spans.clone());
            self.propose_table(Table { scope, rows, vars, spans });
        }
        for branch in model.chosen_vars(scope).filter(|&var| model.vars[var].kind == Kind::Branch) {
            let table = |line: Int| {
                let mut spans = spans.clone();
                let is_on_line = |&var: &VarId| {
                    model.vars[var].guard.is_some_and(|it| it.branch == branch && it.admits(line))
                };
                let vars = open.iter().copied().filter(is_on_line).collect();
                let is_possible =
                    self.solver(scope).restrict(&mut spans, branch, Span::point(line));
                is_possible.then_some(Table { scope, rows: Rows::Listed(Vec::new()), vars, spans })
            };
            let mut tables: Vec<_> =
                (spans[branch].lo..=spans[branch].hi).filter_map(table).collect();
            if tables.is_empty() {
                return Err(Stuck::In(scope));
            }
            let mut kinds = self.mix(rows.len(), tables.len());
            self.fit_edge_lines(&mut kinds, &tables);
            for (kind, table) in tables.iter_mut().enumerate() {
                let own = rows.clone().filter(|row| kinds[row - rows.start] == kind);
                table.rows = Rows::Listed(own.collect());
                let line = table.spans[branch].lo;
                table.rows.iter().for_each(|row| self.input.columns[branch].set(row, line));
            }
            tables.retain(|table| table.rows.len() > 0);
            // Edges come first, so that queries can name their ends.
            tables.sort_by_key(|table| {
                (!table.vars.iter().any(|&it| self.roles.of[it] == Role::End), table.rows.at(0))
            });
            tables.into_iter().for_each(|table| self.propose_table(table));
        }
        if !is_record {
            self.fit_folds(scope, rows.clone(), spans);
            self.fit_totals(scope, rows, spans);
        }
        Ok(())
    }

    /// Which of `kinds` lines each of `count` rows is.
    fn mix(&mut self, count: usize, kinds: usize) -> Vec<usize> {
        let mix = chosen!(self.case.style, Mix).unwrap_or(Mix::Even);
        let (only, rare) =
            (self.random.variant(kinds), (count / 100).max(kinds - 1).min(count / 2));
        let kind = |row: usize| match mix {
            Mix::Even => self.random.below(kinds),
            Mix::Phases => row * kinds / count,
            Mix::PhasesReversed => kinds - 1 - row * kinds / count,
            Mix::Alternating => row % kinds,
            Mix::MostlyFirst if row + rare < count => 0,
            Mix::MostlyFirst => kinds - 1 - (count - 1 - row) % kinds,
            Mix::MostlyLast if row < rare => row % kinds,
            Mix::MostlyLast => kinds - 1,
            Mix::OneKind => only,
        };
        (0..count).map(kind).collect()
    }

    fn propose_table(&mut self, mut table: Table) {
        if table.vars.len() > 1 || table.vars.iter().any(|&var| self.roles.of[var] != Role::Plain) {
            self.propose_edges(&mut table);
            self.propose_vertices(&mut table);
            self.propose_points(&mut table);
            for &order in &self.roles.orders {
                self.propose_ranges(&mut table, order);
            }
        }
        while let Some(&var) = table.vars.first() {
            let mut values = match self.members(var, table.spans[var]) {
                Some((members, positions)) => {
                    let mut spans = table.spans.clone();
                    spans[var] = positions;
                    let mut chosen = self.column(var, table.rows.len(), &spans);
                    self.fit_column(var, &mut chosen, positions);
                    chosen.iter().map(|at| members[at as usize]).collect()
                }
                None => self.column(var, table.rows.len(), &table.spans),
            };
            self.plant_special(var, &mut values, table.spans[var]);
            self.put(&mut table, var, values);
        }
        // Swapping keeps both values, where a repair would lose one.
        let orders =
            self.roles.orders.iter().filter(|it| self.model.scope_of(it.low) == table.scope);
        for vars in orders.map(|order| [order.low, order.high]) {
            for row in table.rows.iter() {
                self.rows[table.scope] = row;
                let [low, high] = self.input.pair(vars, row);
                let fits =
                    table.spans[vars[0]].contains(high) && table.spans[vars[1]].contains(low);
                if low > high && fits && vars.iter().all(|&var| self.cursor().has(var)) {
                    self.input.set_pair(vars, row, [high, low]);
                }
            }
        }
    }

    pub fn put(&mut self, table: &mut Table, var: VarId, mut values: Column) {
        if matches!(self.roles.of[var], Role::End | Role::Parent) {
            let outside = values.iter().filter(|&value| !table.spans[var].contains(value));
            self.fidelity.moved_edges += outside.count();
        }
        self.fit_column(var, &mut values, table.spans[var]);
        self.input.columns[var].place(table.rows.iter(), &values);
        table.vars.retain(|&open| open != var);
    }

    /// Gives the first of `vars` the first member of each pair, and any second one the other.
    pub fn put_sides(&mut self, table: &mut Table, vars: &[VarId], pairs: Vec<[Int; 2]>) {
        for (side, &var) in vars.iter().enumerate() {
            self.put(table, var, pairs.iter().map(|pair| pair[side]).collect());
        }
    }

    fn put_pairs(&mut self, table: &mut Table, vars: [VarId; 2], mut pairs: Vec<[Int; 2]>) {
        self.fidelity.paired.extend(vars);
        match chosen!(self.family, Labels) {
            Some(Labels::InOrder | Labels::Flipped) => {}
            Some(Labels::Backwards | Labels::Relabelled) => pairs.reverse(),
            None if self.random.one_in(4) => {}
            _ => self.random.shuffle(&mut pairs),
        }
        self.put_sides(table, &vars, pairs);
    }

    fn propose_points(&mut self, table: &mut Table) {
        let Some(shape) = chosen!(self.case.style, Points) else { return };
        while let Some(vars) = self.roles.point(self.model, &table.vars) {
            let [xs, ys] = vars.map(|var| self.window(var, table.spans[var], table.rows.len()));
            let points = shape(table.rows.len(), xs, ys, self.random);
            self.put_pairs(table, vars, points);
        }
    }

    fn propose_ranges(&mut self, table: &mut Table, Order { low, high, gap }: Order) {
        let Some(shape) = chosen!(self.case.style, Ranges) else { return };
        if table.vars.contains(&low) && table.vars.contains(&high) {
            let [starts, ends] =
                [low, high].map(|var| self.window(var, table.spans[var], table.rows.len()));
            let ranges = shape(table.rows.len(), starts, ends, self.random).into_iter();
            let ranges =
                ranges.map(|[a, b]| [a.min(b), a.max(b).max(starts.clamp(a.min(b)) + gap)]);
            self.put_pairs(table, [low, high], ranges.collect());
        }
    }

    /// The part of `span` that the numbers of this case keep to.
    pub fn window(&self, var: VarId, span: Span, count: usize) -> Span {
        let unit = match self.model.vars[var].kind {
            Kind::Integer if self.roles.of[var] == Role::Plain => 1,
            Kind::Real(decimals) => Int::pow(10, decimals).min(span.count() / 8 + 1),
            _ => return span,
        };
        let reach = match (self.case.reach, self.roles.principal) {
            (_, None) => target(span.count(), self.case.size, self.roles.largest).saturating_add(1),
            (Some(reach), _) if span.count() > 2 * self.case.size => reach.saturating_mul(unit),
            _ => return span,
        };
        near_zero(span, reach.max(if self.model.is_distinct(var) { count as Int } else { 0 }))
    }

    /// Values from the family's pool, or from one that the seed picks for this column.
    pub fn pool(&mut self, var: VarId, count: usize, span: Span) -> Column {
        let window = self.window(var, span, count);
        let mut style = Style::default();
        let is_varied =
            self.model.is_number(var) && self.case.reach.is_none() && !has!(self.family, Random);
        let is_pools = |rivals: &&Vec<_>| {
            matches!(rivals[..], [(&Shape { effect: Effect::Values(_), .. }, _), ..])
        };
        // An order needs values that differ, unless the seed is to try everything.
        let has_order =
            chosen!(self.family, Sequence).is_some() || chosen!(self.family, Grid).is_some();
        let named = chosen!(self.family, Values);
        if named.is_none()
            && is_varied
            && !has_order
            && let Some(pools) = self.roles.drawn.iter().find(is_pools)
        {
            style.draw(pools, self.random);
        }
        named.or(chosen!(style, Values)).unwrap_or(uniform)(count, window, self.random)
    }

    pub fn column(&mut self, var: VarId, count: usize, spans: &Spans) -> Column {
        let span = spans[var];
        if self.roles.of[var] != Role::Plain {
            let Some(shape) = chosen!(self.case.style, Ranges) else {
                return uniform(count, span, self.random);
            };
            let ranges = shape(count, span, span, self.random);
            return ranges.iter().map(|ends| self.random.pick(ends)).collect();
        }
        let (sheet, rest) = &mut self.case.sheet;
        if rest.len() >= count {
            rest.start += count;
            let line = sheet.range(rest.start - count..rest.start).collect();
            if Range::is_empty(rest) {
                *sheet = Column::default();
            }
            return line;
        }
        let scope = self.model.scope_of(var);
        if self.model.scopes[scope].dimensions.len() > 1
            && let Some(lengths) = self.cursor().lengths(scope)
        {
            return self.grid(var, &lengths, spans);
        }
        let mut values = self.list(var, count, spans);
        self.resemble(var, &mut values, span);
        values
    }

    pub fn list(&mut self, var: VarId, count: usize, spans: &Spans) -> Column {
        if !self.model.is_number(var) {
            return self.text(var, count, spans);
        }
        let Some(shape) = chosen!(self.case.style, Sequence) else {
            return self.pool(var, count, spans[var]);
        };
        let levels = shape(count, spans[var].count().clamp(2, 26) as u32, self.random);
        self.at_levels(var, levels, spans[var])
    }

    /// Gives higher levels larger values.
    pub fn at_levels(&mut self, var: VarId, mut levels: Column, span: Span) -> Column {
        let count = levels.iter().max().map_or(0, |top| top as usize + 1);
        let mut values: Vec<_> = self.pool(var, count, span).iter().collect();
        values.sort_unstable();
        if chosen!(self.family, Values).is_none() || values.first() == values.last() {
            let window = self.window(var, span, count);
            let room = if window.count() >= count as Int { window } else { span };
            if room.count() >= count as Int {
                spread(&mut values, room);
            } else {
                values = (0..count as Int)
                    .map(|level| span.lo + scaled(span.count(), level, count as Int))
                    .collect();
            }
        } else if count == 2 {
            let drawn = self.pool(var, 16, span);
            values = [drawn.iter().min(), drawn.iter().max()].into_iter().flatten().collect();
        }
        levels.update_all(|level| values[level as usize]);
        levels
    }
}
