//! Edges that meet rules about their ends, such as `v = u + 1`, `u = 1` or `v = i + 1`.

use std::collections::HashSet;

use super::builder::Builder;
use super::columns::Table;
use super::legal_graph::Demands;
use crate::components::Components;
use crate::format::model::{Comparison, VarId};
use crate::format::solver::Solver;
use crate::format::span::{Int, Span};
use crate::shapes::sketch::Edge;

/// For each edge, on average.
const MOST_DRAWS: usize = 64;

/// Which vertex each line joins to the rest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Growth {
    /// The second, the third and so on, each to an earlier one.
    Down,
    /// The first, the second and so on, each to a later one.
    Up,
    /// Any that is still apart.
    Free,
}

struct Ends<'a> {
    table: &'a Table,
    vars: [VarId; 2],
    /// The number of the first vertex.
    first: Int,
    demands: Demands,
    /// The rules that can be checked once a line has its ends.
    rules: Vec<&'a Comparison>,
}

impl<'a> Builder<'a> {
    /// The rules about these ends, besides the range of the vertices.
    pub fn rules_of_ends(&self, ends: [VarId; 2]) -> Vec<&'a Comparison> {
        let model = self.model;
        let is_of_ends = |comparison: &&Comparison| {
            let arrays = comparison.items().into_iter().map(|(array, _)| array);
            comparison.scope == model.scope_of(ends[0])
                && comparison.vars().into_iter().chain(arrays).any(|var| ends.contains(&var))
                && model.properties.iter().all(|property| property.rule != comparison.rule)
        };
        model.written().filter(is_of_ends).collect()
    }

    /// Whether the rule depends on the order of the lines.
    pub fn is_by_line(&self, rule: &Comparison) -> bool {
        let index = self.model.scopes[rule.scope].index;
        !rule.items().is_empty() || index.is_some_and(|index| rule.vars().contains(&index))
    }

    /// Keeps each edge of `sketch` that the rules allow. `None` if no way to the rest was found.
    pub fn ruled_edges(
        &mut self,
        table: &Table,
        vars: [VarId; 2],
        first: Int,
        demands: Demands,
        sketch: &[Edge],
    ) -> Option<Vec<Edge>> {
        let mut rules = self.rules_of_ends(vars);
        rules.retain(|rule| {
            rule.vars().iter().all(|var| vars.contains(var) || !table.vars.contains(var))
        });
        let ends = Ends { table, vars, first, demands, rules };
        let (mut upward, mut others) = (vec![None; demands.vertices], Vec::new());
        let is_spanning = demands.class.connected || demands.class.is_forest();
        for &edge in sketch {
            match &mut upward[edge.from.max(edge.to) as usize] {
                known @ None if is_spanning && edge.from != edge.to => *known = Some(edge),
                _ => others.push(edge),
            }
        }
        let count = if is_spanning { sketch.len().min(demands.vertices - 1) } else { 0 };
        let ways = if demands.class.rooted { 1 } else { 3 };
        let mut edges = ([Growth::Down, Growth::Up, Growth::Free].into_iter().take(ways))
            .find_map(|growth| self.spanning_edges(&ends, growth, count, &upward))?;
        let key = |edge: &Edge| edge.key(demands.class.directed);
        let mut taken: HashSet<_> = edges.iter().map(key).collect();
        let mut draws = MOST_DRAWS * 16;
        for proposed in others.into_iter().take(sketch.len() - count) {
            let mut wanted = [proposed.from, proposed.to];
            draws += MOST_DRAWS / 16;
            loop {
                let [low, high] = Edge::new(wanted[0], wanted[1]).unordered();
                let (other, vertex, among) = match demands.class.acyclic {
                    true => (low, high, Int::from(high)),
                    false => (wanted[0], wanted[1], demands.vertices as Int),
                };
                let edge = self.edge_at(&ends, edges.len(), vertex, other, Span::new(0, among - 1));
                let is_new = |edge: &Edge| {
                    (demands.has_loops || edge.from != edge.to)
                        && (!demands.class.simple || taken.insert(key(edge)))
                };
                if let Some(edge) = edge.filter(is_new) {
                    edges.push(Edge { weight: proposed.weight, ..edge });
                    break;
                }
                draws = draws.checked_sub(1).filter(|_| self.check_time().is_ok())?;
                wanted = wanted.map(|_| self.random.below(demands.vertices) as u32);
            }
        }
        let sketched: HashSet<_> = sketch.iter().map(Edge::unordered).collect();
        self.fidelity.moved_edges +=
            edges.iter().filter(|it| !sketched.contains(&it.unordered())).count();
        Some(edges)
    }

    fn spanning_edges(
        &mut self,
        ends: &Ends,
        growth: Growth,
        count: usize,
        upward: &[Option<Edge>],
    ) -> Option<Vec<Edge>> {
        let (vertices, mut edges) = (upward.len() as u32, Vec::with_capacity(count));
        let (last, mut components) = (vertices - 1, Components::new(upward.len()));
        let (mut joined, mut candidates) =
            (0, (0..vertices).cycle().take(MOST_DRAWS * upward.len()));
        while edges.len() < count {
            self.check_time().ok()?;
            let line = edges.len() as u32;
            let sketched =
                upward[if growth == Growth::Up { last - line } else { line + 1 } as usize];
            let parent = sketched.map_or(0, |edge| edge.from.min(edge.to));
            let (vertex, other, among) = match growth {
                Growth::Down => (line + 1, parent, [0, line]),
                Growth::Up => (line, last - parent, [line + 1, last]),
                Growth::Free => {
                    let apart =
                        candidates.find(|&it| components.root(it) != components.root(joined))?;
                    (apart, self.random.below(upward.len()) as u32, [0, last])
                }
            };
            let among = Span::new(among[0].into(), among[1].into());
            match self.edge_at(ends, edges.len(), vertex, other, among) {
                Some(edge) if components.join(edge.from, edge.to) => {
                    joined = vertex;
                    edges.push(Edge { weight: sketched.and_then(|it| it.weight), ..edge });
                }
                _ if growth == Growth::Free => {}
                _ => return None,
            }
        }
        Some(edges)
    }

    /// An edge for this line between `vertex` and `other`, or else another that is `among` these.
    fn edge_at(
        &mut self,
        ends: &Ends,
        line: usize,
        vertex: u32,
        other: u32,
        among: Span,
    ) -> Option<Edge> {
        let Ends { table, vars, first, demands, .. } = *ends;
        let (row, class) = (table.rows.at(line), demands.class);
        self.rows[table.scope] = row;
        // Each is the side on which `vertex` stands.
        let sides: &[usize] = match self.model.order(vars[0], vars[1]) {
            _ if class.rooted => &[1],
            Some(order) if class.directed && class.acyclic && order.low == vars[1] => &[0],
            _ if class.directed && class.acyclic => &[1],
            _ if !class.directed && self.random.one_in(2) => &[0, 1],
            _ => &[1, 0],
        };
        let [vertex, other] = [vertex, other].map(|it| first + Int::from(it));
        let among = among.plus(Span::point(first));
        let is_legal = |builder: &mut Self, side: usize, other: Int| {
            builder.input.set_pair([vars[side], vars[1 - side]], row, [vertex, other]);
            among.contains(other) && ends.rules.iter().all(|rule| builder.cursor().holds(rule))
        };
        let is_found = sides.iter().any(|&side| is_legal(self, side, other))
            || sides.iter().any(|&side| {
                let other = self.other_end(table, [vars[side], vars[1 - side]], vertex, among);
                other.is_some_and(|other| is_legal(self, side, other))
            });
        let [from, to] = self.input.pair(vars, row).map(|end| (end - first) as u32);
        is_found.then_some(Edge::new(from, to))
    }

    fn other_end(
        &mut self,
        table: &Table,
        [own, other]: [VarId; 2],
        vertex: Int,
        among: Span,
    ) -> Option<Int> {
        let (mut spans, share) =
            (table.spans.clone(), self.random.int(Span::new(0, u32::MAX.into())));
        let cursor = self.cursor();
        let solver = Solver { cursor: Some(&cursor), ..self.solver(table.scope) };
        if let Some(index) = self.model.scopes[table.scope].index {
            spans[index] = Span::point(cursor.get(index));
        }
        (spans[own], spans[other]) =
            (spans[own].meet(Span::point(vertex)), spans[other].meet(among));
        if spans[own].is_empty() || spans[other].is_empty() || !solver.propagate(&mut spans) {
            return None;
        }
        let wanted = spans[other].lo + share % spans[other].count();
        solver.settle(&mut spans, other, wanted)
    }
}
