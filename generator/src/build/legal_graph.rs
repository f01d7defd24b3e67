//! Drops the edges of a sketch that the rules forbid, and adds those that they demand.

use hashbrown::HashSet;

use crate::components::Components;
use crate::format::model::GraphClass;
use crate::random::Random;
use crate::shapes::sketch::{Edge, Sketch};

#[derive(Debug, Clone, Copy)]
pub(super) struct Demands {
    pub class: GraphClass,
    pub has_loops: bool,
    pub vertices: usize,
    pub edges: usize,
}

impl Demands {
    /// The most edges among this many vertices.
    pub fn capacity(self, vertices: usize) -> usize {
        let pairs = vertices * vertices.saturating_sub(1);
        match self.class {
            class if class.is_forest() => vertices.saturating_sub(1),
            GraphClass { simple: true, directed: true, acyclic: false, .. } => pairs,
            GraphClass { simple: true, .. } => pairs / 2,
            _ if pairs == 0 && !self.has_loops => 0,
            _ => usize::MAX,
        }
    }
}

/// The result has exactly the demanded number of edges, and is legal if any graph is.
pub(super) fn legalise(sketch: Sketch, demands: Demands, random: &mut Random) -> Vec<Edge> {
    let Demands { class, vertices, .. } = demands;
    let is_whole_tree = sketch.edges.len() + 1 == vertices
        && (1..).zip(&sketch.edges).all(|(to, it)| it.to == to && it.from < to);
    if is_whole_tree && demands.edges + 1 == vertices {
        return sketch.edges;
    }
    let tracks_components = class.connected || class.is_forest();
    let mut graph = Growing {
        demands,
        edges: Vec::with_capacity(demands.edges),
        pairs: HashSet::with_capacity(if class.simple { demands.edges } else { 0 }),
        components: Components::new(if tracks_components { vertices } else { 0 }),
        missing_joins: if tracks_components { vertices - 1 } else { 0 },
    };
    sketch.edges.iter().for_each(|&edge| graph.offer(edge));
    if tracks_components {
        let mut order = Vec::from_iter(1..vertices);
        if sketch.pads_at_random {
            random.shuffle(&mut order);
        }
        for to in order {
            if graph.missing_joins > 0 && graph.components.root(to as u32) == to as u32 {
                graph.join(if sketch.pads_at_random { random.below(to) } else { to - 1 }, to);
            }
        }
    }
    let within = if demands.capacity(sketch.vertices.max(1)) >= demands.edges {
        sketch.vertices.clamp(1, vertices)
    } else {
        vertices
    };
    if !class.is_forest() && demands.capacity(within) >= demands.edges {
        graph.pad(within, sketch.pads_at_random, random);
    }
    graph.edges.resize(demands.edges, Edge::new(0, 0));
    graph.edges
}

struct Growing {
    demands: Demands,
    edges: Vec<Edge>,
    pairs: HashSet<[u32; 2]>,
    components: Components,
    missing_joins: usize,
}

impl Growing {
    fn is_full(&self) -> bool {
        self.edges.len() >= self.demands.edges
    }

    fn join(&mut self, from: usize, to: usize) {
        self.offer(Edge::new(from as u32, to as u32));
    }

    fn offer(&mut self, mut edge: Edge) {
        let Demands { class, has_loops, edges: wanted, .. } = self.demands;
        let [low, high] = edge.unordered();
        if self.is_full() || low == high && !has_loops {
            return;
        }
        if class.acyclic {
            (edge.from, edge.to) = (low, high);
        }
        let joins = self.missing_joins > 0 && self.components.join(low, high);
        self.missing_joins -= usize::from(joins);
        let is_place_needed = class.connected && self.edges.len() + self.missing_joins >= wanted;
        if !joins && (class.is_forest() || is_place_needed) {
            return;
        }
        if !class.simple || self.pairs.insert(edge.key(class.directed)) {
            self.edges.push(edge);
        }
    }

    /// There must be room for the edges among the first `within` vertices.
    fn pad(&mut self, within: usize, is_random: bool, random: &mut Random) {
        if is_random && self.demands.capacity(within) / 2 > self.demands.edges {
            // At least half of all pairs are free, so an edge takes two draws on average.
            while !self.is_full() {
                self.join(random.below(within), random.below(within));
            }
        } else if is_random {
            let mut pairs: Vec<_> = (0..within as u32)
                .flat_map(|from| (0..within as u32).map(move |to| (from, to)))
                .collect();
            random.shuffle(&mut pairs);
            pairs.into_iter().for_each(|(from, to)| self.offer(Edge::new(from, to)));
        }
        while !self.is_full() {
            for step in (1..within).chain([0]) {
                for from in 0..within - step {
                    self.join(from, from + step);
                    if self.demands.class.directed && !self.demands.class.acyclic {
                        self.join(from + step, from);
                    }
                }
                if self.is_full() {
                    return;
                }
            }
        }
    }
}
