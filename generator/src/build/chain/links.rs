//! The rules of a list as a model of one row, in which earlier rows' items are values of their own.

use std::ops::Range;

use crate::build::builder::Builder;
use crate::build::roles::Role;
use crate::format::expr::Expr;
use crate::format::input::Cursor;
use crate::format::model::{
    Comparison, Demand, Guard, Kind, Model, Origin, ROOT, Relation, Scope, ScopeId, Var, VarId,
};
use crate::format::solver::{Solver, Spans};
use crate::format::span::{Int, Span};

pub(super) struct Links {
    pub scope: ScopeId,
    pub rows: Range<usize>,
    /// It has only a root. The format's own values keep their numbers in it.
    pub model: Model,
    pub spans: Spans,
    /// The values that the chain decides. They are the first of `columns`.
    pub chosen: Vec<VarId>,
    /// Whether a rule reads an item that is not at a fixed distance, as `a[i / 2]` is.
    pub looks_far: bool,
    /// Those with a range in each row: the chosen ones, and running totals.
    columns: Vec<VarId>,
    /// Each is a value, the column that it stands for, and how many rows it looks back.
    earlier: Vec<(VarId, VarId, usize)>,
    /// One for each comparison of `model`.
    uses: Vec<Use>,
    /// `i`, and its value in the first row.
    index: Option<(VarId, Int)>,
}

/// Where a comparison holds.
struct Use {
    positions: Range<usize>,
    guards: Vec<Guard>,
    /// The items that it reads from the input, which must be finished by then.
    items: Vec<(VarId, Vec<Expr>)>,
}

/// What each column can be in each row.
#[derive(Clone)]
pub(super) struct Ranges {
    width: usize,
    cells: Vec<Span>,
}

impl Ranges {
    pub fn row(&self, position: usize) -> &[Span] {
        &self.cells[position * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, position: usize) -> &mut [Span] {
        &mut self.cells[position * self.width..][..self.width]
    }
}

impl Links {
    /// `None` if each row can be made without regard to the others.
    pub fn of(
        builder: &Builder,
        scope: ScopeId,
        rows: Range<usize>,
        spans: &Spans,
    ) -> Option<Self> {
        let (model, cursor, count) = (builder.model, builder.cursor(), rows.len());
        if model.scopes[scope].dimensions.len() != 1 {
            return None;
        }
        let mut links = Self::empty(cursor, scope, rows, spans);
        let is_own = |var: &VarId| model.scope_of(*var) == scope;
        // Edges are made by their own rules, and a word's letters come later.
        let apart = |part: &Expr| match part {
            Expr::Var(var) | Expr::Item(var, _) => {
                (builder.roles.of[*var] == Role::End).then_some(())
            }
            Expr::Spells(..) | Expr::Words(_) => Some(()),
            _ => None,
        };
        let is_apart =
            |it: &Comparison| it.left.gather(apart).len() + it.right.gather(apart).len() > 0;
        let mut is_chain = false;
        let open = model.scopes[model.scopes[scope].parent].comparisons.iter();
        for comparison in open.map(|&it| &model.comparisons[it]) {
            let items: Vec<_> = comparison.items().into_iter().filter(|it| is_own(&it.0)).collect();
            if comparison.origin != Origin::Written || is_apart(comparison) {
                continue;
            } else if comparison.scope == scope {
                let is_distinct = |&var: &VarId| is_own(&var) && model.is_distinct(var);
                is_chain |= !items.is_empty() || comparison.vars().iter().any(is_distinct);
                links.add(cursor, comparison, None);
            } else if comparison.scope == model.scopes[scope].parent
                && let Ok(rows) = (items.iter().map(|(array, at)| cursor.item_row(*array, at)))
                    .collect::<Result<Vec<_>, _>>()
                && let Some(&last) = rows.iter().max()
            {
                is_chain = true;
                links.add(cursor, comparison, Some(last));
            }
        }
        for property in model.properties_of(scope).filter(|it| it.guards.is_empty()) {
            let var = property.vars[0];
            if matches!(property.demand, Demand::Sorted)
                && model.letters(var).is_none()
                && builder.roles.of[var] != Role::End
            {
                is_chain = true;
                let relation =
                    if model.is_distinct(var) { Relation::Less } else { Relation::AtMost };
                let before = links.earlier(var, 1);
                links.push(before, relation, Expr::Var(var), 1..count, &[]);
            }
        }
        let is_free = |var: &VarId| !is_own(var) || builder.roles.of[*var] == Role::Plain;
        let totals =
            model.totals_of(scope).filter(|it| it.guards.is_empty() && it.term.items().is_empty());
        for total in totals.filter(|total| total.term.vars().iter().all(is_free)) {
            let sum = links.add_var(Span::ALL);
            let so_far = links.earlier(sum, 1).plus(total.term.clone());
            links.columns.push(sum);
            let last = (Expr::Var(total.var), count - 1..count);
            for (value, positions) in [(total.term.clone(), 0..1), (so_far, 1..count), last] {
                links.push(Expr::Var(sum), Relation::Equal, value, positions, &[]);
            }
        }
        let looked_at = |var: VarId| links.earlier.iter().any(|it| it.1 == var);
        let is_chosen = |&var: &VarId| {
            let is_named = links.model.comparisons.iter().any(|it| it.vars().contains(&var));
            let is_plain =
                builder.roles.of[var] != Role::Size && model.vars[var].kind != Kind::Branch;
            let is_item = || model.written().any(|it| it.items().iter().any(|it| it.0 == var));
            looked_at(var) || is_named && (is_plain || is_item())
        };
        links.chosen = model.chosen_vars(scope).filter(is_chosen).collect();
        links.columns.splice(..0, links.chosen.iter().copied());
        (is_chain && !links.chosen.is_empty()).then_some(links)
    }

    fn empty(cursor: Cursor, scope: ScopeId, rows: Range<usize>, spans: &Spans) -> Self {
        let root = Scope { rows: cursor.model.scopes[ROOT].rows, ..Scope::default() };
        let mut links = Self {
            scope,
            rows,
            model: Model { scopes: vec![root], ..Model::default() },
            spans: Vec::new(),
            chosen: Vec::new(),
            looks_far: false,
            columns: Vec::new(),
            earlier: Vec::new(),
            uses: Vec::new(),
            index: cursor.model.scopes[scope].index.zip(cursor.indices(scope).next()),
        };
        for (var, &span) in cursor.model.vars.iter().zip(spans) {
            let copy = links.add_var(span);
            links.model.vars[copy].is_prime = var.is_prime;
        }
        links
    }

    fn add_var(&mut self, span: Span) -> VarId {
        let (name, kind) = (String::new(), Kind::Integer);
        let var =
            Var { name, scope: ROOT, kind, rule: 0, guard: None, stated: span, is_prime: false };
        self.model.vars.push(var);
        self.spans.push(span);
        self.spans.len() - 1
    }

    fn earlier(&mut self, column: VarId, back: usize) -> Expr {
        if let Some(known) = self.earlier.iter().find(|it| (it.1, it.2) == (column, back)) {
            return Expr::Var(known.0);
        }
        let var = self.add_var(Span::ALL);
        self.earlier.push((var, column, back));
        Expr::Var(var)
    }

    /// A rule about single items is met in `only`, the row of the last of them.
    fn add(&mut self, cursor: Cursor, comparison: &Comparison, only: Option<usize>) {
        let mut first = 0;
        let mut replace = |item: &Expr| match (item, only) {
            (Expr::Item(array, at), Some(row)) if cursor.model.scope_of(*array) == self.scope => {
                (cursor.item_row(*array, at) == Ok(row)).then_some(Expr::Var(*array))
            }
            _ => {
                let (array, back) = cursor.model.neighbour(self.scope, item)?;
                first = back.max(first);
                Some(self.earlier(array, back))
            }
        };
        let [left, right] =
            [&comparison.left, &comparison.right].map(|it| it.replaced(&mut replace));
        let only = only.map(|row| row - self.rows.start);
        let positions = only.map_or(first..self.rows.len(), |position| position..position + 1);
        self.push(left, comparison.relation, right, positions, &comparison.guards);
    }

    fn push(
        &mut self,
        left: Expr,
        relation: Relation,
        right: Expr,
        positions: Range<usize>,
        guards: &[Guard],
    ) {
        let (origin, scope) = (Origin::Written, ROOT);
        let comparison =
            Comparison { left, relation, right, rule: 0, scope, guards: Vec::new(), origin };
        let items: Vec<_> = comparison.items().iter().map(|it| (it.0, it.1.to_vec())).collect();
        self.looks_far |= !items.is_empty();
        self.uses.push(Use { positions, guards: guards.to_vec(), items });
        self.model.comparisons.push(comparison);
    }

    /// The bytes that the ranges of all rows take.
    pub fn bytes(&self) -> usize {
        self.rows.len().saturating_mul(self.columns.len() * size_of::<Span>())
    }

    pub fn ranges(&self, count: usize) -> Ranges {
        let row: Vec<_> = self.columns.iter().map(|&var| self.spans[var]).collect();
        Ranges { width: row.len(), cells: row.repeat(count) }
    }

    /// The comparisons for the cursor's row. Those that read the input count only if the earlier
    /// rows are `finished`.
    pub fn rules_at(
        &self,
        cursor: Cursor,
        position: usize,
        finished: bool,
        rules: &mut Vec<usize>,
    ) {
        let is_earlier = |row| row < self.rows.start + position;
        let is_known = |(array, indices): &(VarId, Vec<Expr>)| {
            let is_own = cursor.model.scope_of(*array) == self.scope;
            finished && (!is_own || cursor.item_row(*array, indices).is_ok_and(is_earlier))
        };
        let applies = |&rule: &usize| {
            let Use { positions, guards, items } = &self.uses[rule];
            positions.contains(&position) && cursor.passes(guards) && items.iter().all(is_known)
        };
        rules.clear();
        rules.extend((0..self.uses.len()).filter(applies));
    }

    /// The comparisons that all rows but the first few have.
    pub fn common_rules(&self, position: usize) -> Vec<usize> {
        let is_common = |&rule: &usize| {
            let Use { positions, items, .. } = &self.uses[rule];
            positions.contains(&position) && positions.len() > 1 && items.is_empty()
        };
        (0..self.uses.len()).filter(is_common).collect()
    }

    /// Each value that stands for an earlier row's, with that row and its place in it.
    fn places(&self, position: usize) -> impl Iterator<Item = (VarId, usize, usize)> {
        self.earlier.iter().filter_map(move |&(var, column, back)| {
            let place = self.columns.iter().position(|&it| it == column)?;
            Some((var, position.checked_sub(back)?, place))
        })
    }

    pub fn load(&self, ranges: &Ranges, position: usize, spans: &mut Spans) {
        spans.clone_from(&self.spans);
        self.columns.iter().zip(ranges.row(position)).for_each(|(&var, &span)| spans[var] = span);
        self.places(position).for_each(|(var, row, place)| spans[var] = ranges.row(row)[place]);
        if let Some((index, first)) = self.index {
            spans[index] = Span::point(first + position as Int);
        }
    }

    pub fn store(&self, ranges: &mut Ranges, position: usize, spans: &Spans) {
        let row = self.columns.iter().zip(ranges.row_mut(position));
        row.for_each(|(&var, span)| *span = spans[var]);
    }

    /// Narrows one row, and the rows that it looks back at. Returns whether any values are left.
    pub fn narrow(
        &self,
        ranges: &mut Ranges,
        position: usize,
        rules: &[usize],
        spans: &mut Spans,
    ) -> bool {
        self.load(ranges, position, spans);
        if !(Solver { model: &self.model, comparisons: rules, cursor: None }).propagate(spans) {
            return false;
        }
        self.store(ranges, position, spans);
        self.places(position).for_each(|(var, row, place)| ranges.row_mut(row)[place] = spans[var]);
        true
    }
}
