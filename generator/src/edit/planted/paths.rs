//! Paths through graphs and maps.

use std::collections::{HashMap, HashSet};

use super::planter::Planter;
use crate::build::{FLOORS, Role};
use crate::edit::change::other;
use crate::format::expr::{Expr, Op};
use crate::format::model::{ScopeId, VarId};
use crate::format::span::{Int, Span};

/// A letter of a map that occurs at most so often is a start or a goal.
const MOST_MARKS: Int = 4;

impl Planter<'_> {
    /// Each pair of vertices that the input names gets a path. If it names no pair, the vertices
    /// are renumbered so that a path leads from the first to the last.
    pub fn reachable_goal(&mut self) -> Option<()> {
        let (model, top) = (self.model, self.top);
        let mut graphs = model.graphs().filter(|(it, _)| it.guards.is_empty());
        let (edges, graph) = graphs.find(|(it, _)| model.encloses(top, it.scope))?;
        let (rows, ends) = (self.rows(edges.scope), edges.pair());
        let mut arcs: Vec<_> = rows.clone().map(|row| self.input.pair(ends, row)).collect();
        if !graph.class.directed {
            arcs.extend(arcs.clone().into_iter().map(|[u, v]| [v, u]));
        }
        arcs.sort_unstable();
        let (first, last) = (arcs.first()?[0], arcs.iter().flatten().copied().max()?);
        let starts = [first, self.random.pick(&arcs)[0], self.random.pick(&arcs)[0]];
        let reached =
            starts.map(|start| reached_from(start, &arcs)).into_iter().max_by_key(Vec::len)?;
        let (start, goal) = (reached[0].0, reached.last()?.0);
        let named = self.vars(Role::Vertex);
        if let Some(pair) =
            named.windows(2).find(|it| model.scope_of(it[0]) == model.scope_of(it[1]))
        {
            for (turn, row) in self.rows(model.scope_of(pair[0])).enumerate() {
                let to = reached.len() - 1 - self.random.below(reached.len() - 1) * turn.min(1);
                let steps = if turn % 2 == 0 { 0 } else { self.random.within(1..=20) };
                let from = if steps == 0 { 0 } else { (0..steps).fold(to, |at, _| reached[at].1) };
                self.input.set_pair([pair[0], pair[1]], row, [reached[from].0, reached[to].0]);
            }
            return Some(());
        }
        let size = graph.last.vars().first().copied().filter(|&var| model.scope_of(var) == top);
        let lowest = graph.first.as_const().unwrap_or(first);
        let highest = size.map_or(last, |var| self.input.columns[var].at(self.case) + lowest - 1);
        let goal = other(goal, [start, lowest]);
        let renamed = |vertex| other(other(vertex, [start, lowest]), [goal, highest]);
        ends.iter().for_each(|&end| self.input.columns[end].update(rows.clone(), renamed));
        Some(())
    }

    /// Clears a way from each mark of a map to the next, or else from corner to corner.
    pub fn open_route(&mut self, widths: &HashMap<(ScopeId, usize), Option<usize>>) -> Option<()> {
        let model = self.model;
        let is_map = |&var: &VarId| {
            let is_terrain = !model.alphabet(var).is_empty() || model.spans[var].count() == 2;
            is_terrain && self.roles.is_grid(model, model.scope_of(var))
        };
        let var = self.vars(Role::Plain).into_iter().find(is_map)?;
        let (scope, Span { lo, hi }) = (model.scope_of(var), model.spans[var]);
        let width = (*widths.get(&(scope, self.rows(model.scopes[scope].parent).start))?)?;
        let marks = model.totals_of(scope).filter_map(|total| match &total.term {
            Expr::Binary(Op::Same, _, letter) if model.spans[total.var].hi <= MOST_MARKS => {
                letter.as_const()
            }
            _ => None,
        });
        let marks: Vec<_> = marks.collect();
        let known =
            FLOORS.iter().filter_map(|floor| model.alphabet(var).iter().position(|it| it == floor));
        let floor = known.map(|at| at as Int).chain(lo..=hi).find(|it| !marks.contains(it))?;
        let rows = Some(self.rows(scope)).filter(|rows| width > 0 && !rows.is_empty())?;
        let cells = &mut self.input.columns[var];
        let is_marked = |&at: &usize| marks.contains(&cells.at(rows.start + at));
        let mut stops: Vec<_> = (0..rows.len()).filter(is_marked).collect();
        if stops.len() < 2 {
            stops = [vec![0], stops, vec![rows.len() - 1]].concat();
        }
        let mut at = stops[0];
        for stop in stops {
            loop {
                let row = rows.clone().nth(at)?;
                if !marks.contains(&cells.at(row)) {
                    cells.set(row, floor);
                }
                let (down, across) =
                    (stop / width - at / width, (stop % width).abs_diff(at % width));
                at = match self.random.below(down + across) < down {
                    _ if at == stop => break,
                    true => at + width,
                    false if stop % width > at % width => at + 1,
                    false => at - 1,
                };
            }
        }
        Some(())
    }
}

/// The vertices that sorted `arcs` lead to, nearest first, each with the place of the one before it.
fn reached_from(start: Int, arcs: &[[Int; 2]]) -> Vec<(Int, usize)> {
    let (mut order, mut seen) = (vec![(start, 0)], HashSet::from([start]));
    let mut done = 0;
    while let Some(&(vertex, _)) = order.get(done) {
        let own = arcs[arcs.partition_point(|arc| arc[0] < vertex)..].iter();
        let own = own.take_while(|arc| arc[0] == vertex).filter(|arc| seen.insert(arc[1]));
        order.extend(own.map(|arc| (arc[1], done)));
        done += 1;
    }
    order
}
