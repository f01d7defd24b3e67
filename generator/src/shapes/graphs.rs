//! The shapes of graphs.

use super::shape::{Effect, Shape};
use super::sketch::{Edge, GraphShape, Room, Sketch};
use crate::format::span::Int;
use crate::random::Random;

const fn graph(
    name: &'static str,
    sizes: fn(usize, usize) -> (usize, usize),
    sketch: fn(Room, &mut Random) -> Sketch,
    catches: &'static str,
) -> Shape {
    Shape::new(name, Effect::Graph(GraphShape { sizes, sketch }), catches)
}

#[rustfmt::skip]
pub(super) const SHAPES: &[Shape] = &[
    graph("sparse", |n, m| (n, m.min(n / 2)), scattered, "assuming that the graph is connected; clearing marks for each component"),
    graph("reachable", |n, m| (n.min(m / 2 + 2), m), reachable, "mistakes that an unreachable goal hides"),
    graph("dense-graph", |n, m| (n.min(2 * m.isqrt() + 1), m), scattered, "marking a vertex when it leaves the queue; many equal paths"),
    graph("clique", |n, m| (n.min((2 * m).isqrt() + 1), m), clique, "work in the square of each degree; counting paths one by one"),
    graph("bipartite", |n, m| (n.min(2 * m.isqrt()), m.min(m.isqrt().pow(2)).min(n * n / 4)), bipartite, "the most 4-cycles and no odd one"),
    graph("cycle", |n, m| (n.min(m), n.min(m)), cycle, "deep recursion; one long cycle"),
    graph("cactus", |n, m| (n, m.min(n + n / 4)), cactus, "bridges and cut vertices between small cycles"),
    graph("lattice", |n, m| (n.min(m / 2 + 2), m.min(2 * n - 2 * n.isqrt())), lattice, "counts of shortest paths that overflow"),
    graph("layers", |n, m| (n.min(m / 3 + 2), m), layers, "search without marks; a missing remainder in a count of paths"),
    graph("diamonds", |n, m| (n.min(m / 4 * 3 + 1), m.min((n - 1) / 3 * 4)), diamonds, "search without marks; relaxing on >="),
    graph("two-parts", |n, m| (n.min(m / 2 + 4), m), two_parts, "an unreachable goal; searching only from vertex 1"),
    graph("lonely-goal", |n, m| (n, m), lonely_goal, "a last vertex without edges"),
    graph("multi-edges", |n, m| (n.min(m / 4 + 2), m), multi_edges, "loops; keeping the last of parallel edges; skipping the parent instead of its edge"),
    graph("anti-dijkstra", |n, m| (n, m), against_dijkstra, "Dijkstra that does not skip stale entries"),
    graph("anti-spfa", |n, m| (n, m), against_spfa, "SPFA and Bellman-Ford, with a narrow grid"),
    graph("skips", |n, m| (n.min(m / 2 + 2), m), skips, "SPFA and its queue heuristics; marking a vertex when it enters the heap"),
];

pub(crate) fn scattered(room: Room, _: &mut Random) -> Sketch {
    Sketch { pads_at_random: true, ..Sketch::on(room.vertices) }
}

fn reachable(room: Room, random: &mut Random) -> Sketch {
    let mut sketch =
        Sketch { pads_at_random: true, ..Sketch::on(room.vertices.min(room.edges + 1)) };
    let reach = random.pick(&[4, sketch.vertices.isqrt() + 1, sketch.vertices]);
    for vertex in 1..sketch.vertices {
        sketch.join(vertex - 1 - random.below(reach.min(vertex)), vertex);
    }
    sketch
}

fn clique(room: Room, _: &mut Random) -> Sketch {
    let mut sketch = Sketch::on(room.vertices.min((2 * room.edges).isqrt() + 1));
    for to in 0..sketch.vertices {
        (0..to).rev().for_each(|from| sketch.join(from, to));
    }
    sketch
}

fn bipartite(room: Room, _: &mut Random) -> Sketch {
    let left = (room.vertices / 2).min(room.edges.isqrt()).max(1);
    let mut sketch = Sketch::on(room.vertices.min(left + room.edges.div_ceil(left)));
    for to in left..sketch.vertices {
        (0..left).for_each(|from| sketch.join(from, to));
    }
    sketch
}

fn cycle(room: Room, _: &mut Random) -> Sketch {
    let length = room.vertices.min(room.edges).max(2);
    let mut sketch = Sketch::on(length);
    (0..length).for_each(|from| sketch.join(from, (from + 1) % length));
    sketch
}

fn cactus(room: Room, random: &mut Random) -> Sketch {
    let mut sketch = Sketch::on(1);
    while sketch.vertices < room.vertices && sketch.edges.len() < room.edges {
        let (first, joint) =
            (sketch.vertices, sketch.vertices - 1 - random.below(sketch.vertices.min(3)));
        sketch.vertices = room.vertices.min(first + random.within(1..=4));
        sketch.join(joint, first);
        (first + 1..sketch.vertices).for_each(|to| sketch.join(to - 1, to));
        if sketch.vertices > first + 1 {
            sketch.join(sketch.vertices - 1, joint);
        }
    }
    sketch
}

fn lattice(room: Room, _: &mut Random) -> Sketch {
    let side = room.vertices.min(room.edges / 2 + 2).isqrt();
    let mut sketch = Sketch::on(side * side);
    for to in 1..side * side {
        if to % side > 0 {
            sketch.join(to - 1, to);
        }
        if to >= side {
            sketch.join(to - side, to);
        }
    }
    sketch
}

/// Each vertex has an edge from every vertex of the layer before.
fn layers(room: Room, _: &mut Random) -> Sketch {
    let width = (room.edges / room.vertices).max(2);
    let mut sketch = Sketch::on(room.vertices.min(room.edges / width + 1).max(2));
    for to in 1..sketch.vertices {
        let start = (to - 1) / width * width + 1;
        (start.saturating_sub(width)..start).for_each(|from| sketch.join(from, to));
    }
    sketch
}

fn diamonds(room: Room, _: &mut Random) -> Sketch {
    let count = ((room.vertices - 1) / 3).min(room.edges / 4);
    let mut sketch = Sketch::on(3 * count + 1);
    for top in (0..3 * count).step_by(3) {
        for side in [top + 1, top + 2] {
            sketch.weigh(top, side, 1);
            sketch.weigh(side, top + 3, 1);
        }
    }
    sketch
}

fn two_parts(room: Room, random: &mut Random) -> Sketch {
    let (mut sketch, half) = (Sketch::on(room.vertices), room.vertices / 2);
    // The spare edges make up for those that turn out to be repeats.
    for position in 0..2 * room.edges + 8 {
        let part = if position % 2 == 0 { 0..=half - 1 } else { half..=room.vertices - 1 };
        sketch.join(random.within(part.clone()), random.within(part));
    }
    sketch
}

fn lonely_goal(room: Room, random: &mut Random) -> Sketch {
    Sketch {
        leaves_goal_out: true,
        ..reachable(Room { vertices: room.vertices - 1, ..room }, random)
    }
}

fn multi_edges(room: Room, random: &mut Random) -> Sketch {
    let mut sketch = reachable(room, random);
    let distinct = sketch.edges.len();
    for _ in (distinct..room.edges).filter(|_| distinct > 0) {
        let Edge { from, to, .. } = sketch.edges[random.below(distinct)];
        let (from, to) = random.pick(&[(from, to), (from, to), (to, from), (to, to)]);
        sketch.join(from as usize, to as usize);
    }
    sketch
}

/// Each of many vertices in turn improves a hub, which has many edges of its own.
fn against_dijkstra(room: Room, _: &mut Random) -> Sketch {
    let count = ((room.vertices - 2) / 2).min(room.edges / 4);
    let count = count.min(room.weights.hi.clamp(0, Int::from(u32::MAX)) as usize / 2);
    let hub = count + 1;
    let leaves = (room.vertices - hub - 1).min(room.edges - 2 * count);
    let mut sketch = Sketch::on(hub + 1 + leaves);
    for middle in 1..=count {
        sketch.weigh(0, middle, middle);
        sketch.weigh(middle, hub, 2 * (count - middle) + 1);
    }
    // Once each leaf has its edge, the rest lead back to the middle vertices or repeat.
    let targets = (hub + 1..=hub + leaves).chain(1..=count).cycle();
    targets.take(room.edges - 2 * count).for_each(|to| sketch.weigh(hub, to, 4 * count));
    sketch
}

/// A long grid with light edges across it and heavy ones along it.
fn against_spfa(room: Room, random: &mut Random) -> Sketch {
    const ROWS: usize = 10;
    let heaviest = room.weights.hi.clamp(1, 1_000_000) as usize;
    let per_vertex = if room.is_directed { 3 } else { 2 };
    let mut sketch = Sketch::on(room.vertices.min(room.edges / per_vertex + 1));
    for to in 1..sketch.vertices {
        if to % ROWS > 0 {
            sketch.weigh(to - 1, to, 1);
            if room.is_directed {
                sketch.weigh(to, to - 1, 1);
            }
        }
        if to >= ROWS {
            sketch.weigh(to - ROWS, to, random.within(1..=heaviest));
        }
    }
    sketch
}

/// A light path with short cuts that save steps and cost more.
fn skips(room: Room, random: &mut Random) -> Sketch {
    let heaviest = room.weights.hi.clamp(1, 1_000_000) as usize;
    let mut sketch = Sketch::on(room.vertices.min(room.edges + 1).max(2));
    (1..sketch.vertices).for_each(|to| sketch.weigh(to - 1, to, 1));
    for _ in sketch.edges.len()..room.edges + room.edges / 4 {
        let from = random.below(sketch.vertices - 1);
        let to = (from + random.within(2..=10)).min(sketch.vertices - 1);
        sketch.weigh(from, to, to - from + random.within(1..=heaviest));
    }
    sketch
}
