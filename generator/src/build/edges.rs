//! Trees and graphs: from a sketch to edges that meet the rules.

use super::builder::{Builder, Landmarks};
use super::columns::Table;
use super::legal_graph::{Demands, legalise};
use super::roles::Role;
use crate::format::expr::Expr;
use crate::format::model::{Comparison, GraphClass, Property, Relation, VarId};
use crate::format::span::{Int, Span};
use crate::shapes::choices::Labels;
use crate::shapes::graphs::scattered;
use crate::shapes::sketch::{Edge, Room, Sketch};
use crate::shapes::trees::shallow;
use crate::shapes::{Need, chosen};

impl Builder<'_> {
    pub fn propose_edges(&mut self, table: &mut Table) {
        for var in table.vars.clone().into_iter().filter(|&var| self.roles.of[var] == Role::Parent)
        {
            self.propose_parents(table, var);
        }
        let has_shape =
            chosen!(self.case.style, Tree).is_some() || chosen!(self.case.style, Graph).is_some();
        while let Some((ends, class, vertices)) = self.stated_graph(table) {
            self.propose_graph(table, ends, class, vertices);
        }
        if let Some(ends) =
            self.roles.links(&table.vars).filter(|_| has_shape && self.case.landmarks.is_none())
        {
            let vertices = table.spans[ends[0]].hull(table.spans[ends[1]]);
            self.propose_graph(table, ends, GraphClass::default(), vertices);
        }
    }

    /// The first pair of the table that is a graph, with all that its rules demand.
    fn stated_graph(&self, table: &Table) -> Option<([VarId; 2], GraphClass, Span)> {
        let mut found: Option<([VarId; 2], GraphClass, Span)> = None;
        let is_open = |it: &Property| {
            it.scope == table.scope && it.vars.iter().all(|var| table.vars.contains(var))
        };
        for (property, graph) in self.model.graphs().filter(|it| is_open(it.0)) {
            let [first, last] =
                [&graph.first, &graph.last].map(|end| self.cursor().value(end).unwrap_or(0));
            let ends = property.pair();
            let (known, class, _) =
                found.get_or_insert((ends, graph.class, Span::new(first, last)));
            if *known == ends {
                let other = graph.class;
                *class = GraphClass {
                    directed: class.directed && !other.is_forest(),
                    simple: class.simple || other.simple,
                    connected: class.connected || other.connected,
                    acyclic: class.acyclic || other.acyclic,
                    rooted: class.rooted || other.rooted,
                };
            }
        }
        found
    }

    /// Gives the line of a `one of` that holds edges as many rows as its graph can have.
    pub fn fit_edge_lines(&mut self, kinds: &mut [usize], tables: &[Table]) {
        for (kind, table) in tables.iter().enumerate() {
            let Some((ends, class, vertices)) = self.stated_graph(table) else { continue };
            let demands = self.demands(ends, class, vertices, 0);
            let least = if class.connected { demands.vertices - 1 } else { 0 };
            let mut count = kinds.iter().filter(|&&it| it == kind).count();
            for other in kinds.iter_mut().rev() {
                if *other == kind && count > demands.capacity(demands.vertices) {
                    (*other, count) = ((kind + 1) % tables.len(), count - 1);
                } else if *other != kind && count < least {
                    (*other, count) = (kind, count + 1);
                }
            }
        }
    }

    fn propose_parents(&mut self, table: &mut Table, var: VarId) {
        let (count, first) = (table.rows.len() + 1, table.spans[var].lo);
        let parents = chosen!(self.case.style, Tree).unwrap_or(shallow)(count, self.random);
        let label = |vertex: u32| first + Int::from(vertex);
        if self.roles.has(Need::Vertices) {
            let (edges, vertices) =
                (Sketch::of_tree(&parents).edges, Span::new(first, first + count as Int - 1));
            self.case.landmarks = Some(Landmarks::new(&edges, true, vertices, label));
        }
        self.put(table, var, parents[1..].iter().copied().map(label).collect());
    }

    fn demands(
        &self,
        ends: [VarId; 2],
        mut class: GraphClass,
        vertices: Span,
        edges: usize,
    ) -> Demands {
        let model = self.model;
        let order = model.order(ends[0], ends[1]);
        let differ =
            model.written().any(|it| it.relation == Relation::Unequal && is_plain(it, ends));
        let has_loops =
            !(class.simple || class.acyclic || differ || order.is_some_and(|order| order.gap > 0));
        // With `u < v`, an edge has one direction whatever the rule says.
        class.acyclic |= class.directed && order.is_some() && !has_loops;
        let vertices = vertices.count().clamp(1, u32::MAX.into()) as usize;
        Demands { class, has_loops, vertices, edges }
    }

    fn propose_graph(
        &mut self,
        table: &mut Table,
        ends: [VarId; 2],
        class: GraphClass,
        vertices: Span,
    ) {
        let demands = self.demands(ends, class, vertices, table.rows.len());
        let weight =
            table.vars.iter().copied().find(|&it| self.roles.is_free_number(self.model, it));
        // Vertices that no edge can reach would only cost memory.
        let used = demands.vertices.min(4 * demands.edges + 1000);
        let weights = weight.map_or(Span::point(1), |var| table.spans[var]);
        let room =
            Room { vertices: used, edges: demands.edges, is_directed: class.directed, weights };
        let tree = chosen!(self.case.style, Tree);
        let sketch = match (tree, chosen!(self.case.style, Graph)) {
            (Some(tree), _) => Sketch::of_tree(&tree(used.min(demands.edges + 1), self.random)),
            (_, Some(shape)) if used >= 2 => (shape.sketch)(room, self.random),
            _ if class.connected => {
                Sketch { pads_at_random: true, ..Sketch::of_tree(&shallow(used, self.random)) }
            }
            _ => scattered(room, self.random),
        };
        let goal =
            if sketch.leaves_goal_out { used - 1 } else { sketch.vertices.clamp(1, used) - 1 };
        let has_weights = sketch.edges.first().is_some_and(|edge| edge.weight.is_some());
        let within = Demands { vertices: used, ..demands };
        let mut edges = legalise(sketch, within, self.random);

        let order = self.model.order(ends[0], ends[1]);
        let labels = chosen!(self.case.style, Labels).unwrap_or(Labels::Scrambled);
        let is_ruled = self.effort.is_some()
            && self.rules_of_ends(ends).iter().any(|rule| !is_plain(rule, ends));

        let ruled =
            is_ruled.then(|| self.ruled_edges(table, ends, vertices.lo, within, &edges)).flatten();
        let is_ruled = ruled.is_some();
        edges = ruled.unwrap_or(edges);
        let keeps_order = order.is_some() && (class.directed || class.rooted);
        let names = match keeps_order {
            true => Vec::from_iter(0..used as u32),
            false => self.names(used, goal, labels, class.rooted),
        };
        let label = |vertex: u32| match names[vertex as usize] as usize {
            _ if is_ruled => vertices.lo + Int::from(vertex),
            name if name + 1 == used => vertices.hi,
            name => vertices.lo + name as Int,
        };
        if self.roles.has(Need::Vertices) {
            self.case.landmarks =
                Some(Landmarks::new(&edges, tree.is_some() || class.is_forest(), vertices, label));
        }
        let has_fixed_lines =
            is_ruled && self.rules_of_ends(ends).iter().any(|it| self.is_by_line(it));
        if !has_fixed_lines {
            self.present(&mut edges, labels, !class.directed && !class.rooted && !is_ruled);
        }
        self.fidelity.has_other_labels |= is_ruled
            && match chosen!(self.family, Labels) {
                None | Some(Labels::InOrder) => false,
                Some(Labels::Backwards | Labels::Shuffled) => has_fixed_lines,
                Some(Labels::Flipped | Labels::Relabelled | Labels::Scrambled) => true,
            };
        let mut pairs: Vec<_> =
            edges.iter().map(|edge| [label(edge.from), label(edge.to)]).collect();
        if let Some(order) = order {
            pairs.iter_mut().for_each(|pair| order.arrange(ends[0], pair));
        }
        self.put_sides(table, &ends, pairs);
        if let Some(var) = weight.filter(|_| has_weights) {
            // An added edge is as heavy as it can be, so that it is on no shortest path.
            let values = edges.iter().map(|edge| edge.weight.map_or(weights.hi, Int::from));
            self.put(table, var, values.collect());
        }
    }

    /// The name of each vertex of a sketch, counted from 0.
    fn names(&mut self, count: usize, goal: usize, labels: Labels, keeps_root: bool) -> Vec<u32> {
        let mut names = Vec::from_iter(0..count as u32);
        let first = usize::from(keeps_root);
        match labels {
            _ if count < 2 => {}
            Labels::InOrder | Labels::Flipped | Labels::Backwards => {}
            Labels::Relabelled => names[first..].reverse(),
            Labels::Shuffled => self.random.shuffle(&mut names[1..count - 1]),
            Labels::Scrambled => self.random.shuffle(&mut names[first..]),
        }
        if goal > 0 {
            names.swap(goal, count - 1);
        }
        names
    }

    fn present(&mut self, edges: &mut [Edge], labels: Labels, may_flip: bool) {
        let is_shuffled = matches!(labels, Labels::Shuffled | Labels::Scrambled);
        for edge in edges.iter_mut().filter(|_| may_flip) {
            if labels == Labels::Flipped || is_shuffled && self.random.one_in(2) {
                (edge.from, edge.to) = (edge.to, edge.from);
            }
        }
        if is_shuffled {
            self.random.shuffle(edges);
        } else if labels == Labels::Backwards {
            edges.reverse();
        }
    }
}

/// Whether it is `u < v` or `u != v`, which every sketch can meet.
fn is_plain(rule: &Comparison, ends: [VarId; 2]) -> bool {
    let is_end = |side: &&Expr| side.as_var().is_some_and(|var| ends.contains(&var));
    rule.relation != Relation::Equal && [&rule.left, &rule.right].iter().all(is_end)
}
