//! The vertices of a tree or graph that queries should name.

use super::builder::{Builder, Landmarks};
use super::columns::Table;
use super::roles::Role;
use crate::format::span::{Int, Span};
use crate::random::Random;
use crate::shapes::choices::Visits;
use crate::shapes::chosen;
use crate::shapes::sketch::Edge;

/// Queries vary among this many vertices at each end, so that remembering answers does not help.
const MOST_NEAR_AN_END: usize = 1000;

impl Landmarks {
    /// `label` names a vertex of the sketch, in which `edges` mostly lead to later vertices.
    pub fn new(edges: &[Edge], is_tree: bool, vertices: Span, label: impl Fn(u32) -> Int) -> Self {
        let count = edges.iter().map(|edge| edge.from.max(edge.to) as usize + 1).max().unwrap_or(1);
        let (mut parents, mut degrees) = (vec![None; count], vec![0_u32; count]);
        for edge in edges {
            let [low, high] = edge.unordered().map(|end| end as usize);
            if low < high {
                parents[high].get_or_insert(low);
            }
            degrees[low] += 1;
            degrees[high] += 1;
        }
        let last_greatest =
            |values: &[u32]| (0..count).max_by_key(|&vertex| values[vertex]).unwrap_or(0);
        let climb = |start: usize| std::iter::successors(Some(start), |&vertex| parents[vertex]);
        let spread_down = |distances: &mut [u32], known: &[bool]| {
            for vertex in (0..count).filter(|&vertex| !known[vertex]) {
                distances[vertex] = parents[vertex].map_or(0, |parent| distances[parent] + 1);
            }
        };
        let (mut distances, mut is_above) = (vec![0; count], vec![false; count]);
        spread_down(&mut distances, &is_above);
        let deepest = if is_tree { last_greatest(&distances) } else { count - 1 };
        for (distance, vertex) in (0..).zip(climb(deepest)) {
            (distances[vertex], is_above[vertex]) = (distance, true);
        }
        spread_down(&mut distances, &is_above);
        let other = if is_tree { last_greatest(&distances) } else { 0 };
        let near = (count / 50).clamp(1, MOST_NEAR_AN_END);
        let sample = edges.iter().step_by(edges.len() / MOST_NEAR_AN_END + 1);
        Self {
            vertices,
            root: label(0),
            hub: label(last_greatest(&degrees) as u32),
            ends: [other, deepest].map(|end| match end {
                0 if is_tree => (0..near as u32).map(&label).collect(),
                _ => climb(end).take(near).map(|vertex| label(vertex as u32)).collect(),
            }),
            edges: sample.map(|edge| [label(edge.from), label(edge.to)]).collect(),
        }
    }

    fn pair(&self, visits: Visits, random: &mut Random) -> [Int; 2] {
        let mut at_end = |end: &[Int]| if random.one_in(4) { end[0] } else { random.pick(end) };
        let [one, other] = [at_end(&self.ends[0]), at_end(&self.ends[1])];
        let any = random.int(self.vertices);
        let mut pair = match visits {
            Visits::Far => [one, other],
            Visits::Deep => [random.pick(&[self.root, any]), other],
            Visits::Hub => [self.hub, any],
            Visits::Near if self.edges.is_empty() || random.one_in(2) => [any, any],
            Visits::Near => random.pick(&self.edges),
            Visits::Random => [any, random.int(self.vertices)],
        };
        random.shuffle(&mut pair);
        pair
    }

    /// For a start, then a goal, that stand outside any list.
    pub fn single(&self, visits: Visits, position: usize, random: &mut Random) -> Option<Int> {
        match visits {
            Visits::Far => self.ends.get(position).map(|end| end[0]),
            _ => Some(self.pair(visits, random)[0]),
        }
    }
}

impl Builder<'_> {
    pub fn propose_vertices(&mut self, table: &mut Table) {
        let Some(landmarks) = &self.case.landmarks else { return };
        let is_vertex = |&var: &usize| match self.roles.of[var] {
            Role::Vertex => true,
            Role::Position => table.spans[var] == landmarks.vertices,
            _ => false,
        };
        let vars: Vec<_> = table.vars.iter().copied().filter(is_vertex).collect();
        let visits = chosen!(self.case.style, Visits).unwrap_or(Visits::Random);
        let mut drawn = Vec::new();
        for vars in vars.chunks(2) {
            let mut pairs: Vec<_> =
                table.rows.iter().map(|_| landmarks.pair(visits, self.random)).collect();
            if let [a, b] = *vars
                && let Some(order) = self.model.order(a, b)
            {
                pairs.iter_mut().for_each(|pair| order.arrange(a, pair));
            }
            drawn.push((vars, pairs));
        }
        drawn.into_iter().for_each(|(vars, pairs)| self.put_sides(table, vars, pairs));
    }
}
