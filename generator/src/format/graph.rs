//! Whether edges make the kind of graph that a rule names.

use super::model::GraphClass;
use super::span::Int;
use crate::components::Components;

/// What is wrong, and with which edge if it is one.
pub(super) fn broken_graph(
    edges: &[[Int; 2]],
    first: Int,
    last: Int,
    class: GraphClass,
) -> Option<(Option<usize>, String)> {
    if edges.as_flattened().iter().any(|end| !(first..=last).contains(end)) {
        // The comparisons on the ends report this.
        return None;
    }
    let vertices = last.saturating_sub(first).saturating_add(1).max(0);
    if class.connected && vertices > edges.len() as Int + 1 {
        return Some((None, format!("{} edges cannot connect {vertices} vertices", edges.len())));
    }
    let (count, edges) = numbered(edges, first, vertices);
    let edge = |position: usize, what: &str| Some((Some(position), what.to_owned()));
    if (class.simple || class.acyclic)
        && let Some(position) = edges.iter().position(|[u, v]| u == v)
    {
        return edge(position, "is a loop");
    }
    if class.simple && !class.is_forest() {
        let key = |&[u, v]: &[u32; 2]| {
            let [u, v] = if class.directed { [u, v] } else { [u.min(v), u.max(v)] };
            u64::from(u) << 32 | u64::from(v)
        };
        let mut keyed: Vec<_> = edges.iter().map(key).zip(0..).collect();
        keyed.sort_unstable();
        if let Some(position) =
            keyed.windows(2).filter(|it| it[0].0 == it[1].0).map(|it| it[1].1).min()
        {
            return edge(position, "repeats an edge");
        }
    }
    if class.connected || class.is_forest() {
        let mut components = Components::new(count);
        for (position, &[u, v]) in edges.iter().enumerate() {
            if !components.join(u, v) && class.is_forest() {
                return edge(position, "closes a cycle");
            }
        }
        let is_apart = |&vertex: &u32| components.root(vertex) != components.root(0);
        if let Some(apart) = (0..count as u32).take_while(|_| class.connected).find(is_apart) {
            return Some((None, format!("no path joins {first} and {}", first + Int::from(apart))));
        }
    }
    if class.rooted {
        let mut has_parent = vec![false; count];
        let is_wrong =
            |&[_, v]: &[u32; 2]| v == 0 || std::mem::replace(&mut has_parent[v as usize], true);
        let position = edges.iter().position(is_wrong)?;
        return edge(position, "gives the root a parent, or a vertex its second");
    }
    if class.acyclic && class.directed {
        return edge(edge_on_a_cycle(count, &edges)?, "lies on a cycle");
    }
    None
}

/// Numbers the vertices from 0. If most have no edge, those are left out.
fn numbered(edges: &[[Int; 2]], first: Int, vertices: Int) -> (usize, Vec<[u32; 2]>) {
    if vertices <= 4 * edges.len() as Int + 1 {
        let number = |end: Int| (end - first) as u32;
        return (vertices as usize, edges.iter().map(|edge| edge.map(number)).collect());
    }
    let mut used = edges.as_flattened().to_vec();
    used.sort_unstable();
    used.dedup();
    let number = |end: Int| used.partition_point(|&other| other < end) as u32;
    (used.len(), edges.iter().map(|edge| edge.map(number)).collect())
}

/// Takes away vertices that no edge leads to, for as long as there are any. Only a cycle can keep
/// some from going.
fn edge_on_a_cycle(count: usize, edges: &[[u32; 2]]) -> Option<usize> {
    const NONE: usize = usize::MAX;
    let (mut first_out, mut next_out) = (vec![NONE; count], Vec::with_capacity(edges.len()));
    let mut waiting = vec![0_u32; count];
    for (position, &[u, v]) in edges.iter().enumerate() {
        next_out.push(std::mem::replace(&mut first_out[u as usize], position));
        waiting[v as usize] += 1;
    }
    let mut free: Vec<_> = (0..count).filter(|&vertex| waiting[vertex] == 0).collect();
    while let Some(vertex) = free.pop() {
        let mut position = first_out[vertex];
        while position != NONE {
            let next = edges[position][1] as usize;
            waiting[next] -= 1;
            if waiting[next] == 0 {
                free.push(next);
            }
            position = next_out[position];
        }
    }
    // Each vertex that is left has an edge from another, so walking those backwards ends on a cycle.
    let mut way_in = vec![NONE; count];
    for (position, &[u, v]) in edges.iter().enumerate() {
        if waiting[u as usize] > 0 {
            way_in[v as usize] = position;
        }
    }
    let start = waiting.iter().position(|&edges| edges > 0)?;
    Some(way_in[(0..count).fold(start, |vertex, _| edges[way_in[vertex]][0] as usize)])
}
