//! Sketches of graphs. Vertex 0 is the source, and the last vertex in use is the goal.
//!
//! A sketch need not be legal. Whoever uses it drops the edges that the rules forbid, and adds those
//! that they demand.

use crate::format::span::Span;
use crate::random::Random;

#[derive(Debug, Clone, Copy)]
pub(crate) struct GraphShape {
    /// The vertices and edges that suit it, given the most of each.
    pub sizes: fn(usize, usize) -> (usize, usize),
    pub sketch: fn(Room, &mut Random) -> Sketch,
}

/// What a sketch has to work with. There are at least two vertices.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Room {
    pub vertices: usize,
    pub edges: usize,
    pub is_directed: bool,
    pub weights: Span,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Edge {
    pub from: u32,
    pub to: u32,
    /// `None` leaves it to the family's values.
    pub weight: Option<u32>,
}

impl Edge {
    pub fn new(from: u32, to: u32) -> Self {
        Self { from, to, weight: None }
    }

    /// Its ends, the lesser first.
    pub fn unordered(&self) -> [u32; 2] {
        [self.from.min(self.to), self.from.max(self.to)]
    }

    /// Two edges with one key repeat each other.
    pub fn key(&self, is_directed: bool) -> [u32; 2] {
        if is_directed { [self.from, self.to] } else { self.unordered() }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Sketch {
    pub edges: Vec<Edge>,
    /// Its vertices are numbered below this.
    pub vertices: usize,
    /// Its last vertex is not to be renamed as the last of the graph.
    pub leaves_goal_out: bool,
    /// Further edges may go anywhere. Otherwise they join near vertices, which keeps it deep.
    pub pads_at_random: bool,
}

impl Sketch {
    pub fn on(vertices: usize) -> Self {
        Self { vertices, ..Self::default() }
    }

    pub fn of_tree(parents: &[u32]) -> Self {
        let edges = (1..).zip(&parents[parents.len().min(1)..]);
        let edges = edges.map(|(to, &from)| Edge::new(from, to));
        Self { edges: edges.collect(), ..Self::on(parents.len()) }
    }

    pub(super) fn join(&mut self, from: usize, to: usize) {
        self.edges.push(Edge::new(from as u32, to as u32));
    }

    pub(super) fn weigh(&mut self, from: usize, to: usize, weight: usize) {
        let weight = Some(weight.min(u32::MAX as usize) as u32);
        self.edges.push(Edge { from: from as u32, to: to as u32, weight });
    }
}
