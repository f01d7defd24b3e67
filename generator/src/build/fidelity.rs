//! Whether the rules have left the shapes that a family names.
//!
//! Only structure counts: edges, an order, points and ranges. Values such as `most` come as near
//! as the rules allow, which is all that their names promise.

use std::cmp::Ordering;
use std::ops::Range;

use super::builder::{Builder, Fidelity};
use super::roles::{Role, Roles};
use crate::format::column::Column;
use crate::format::input::Input;
use crate::format::model::{Kind, Model, ScopeId, VarId};
use crate::format::solver::Spans;
use crate::format::span::Int;
use crate::random::Random;
use crate::shapes::sketch::Sketch;
use crate::shapes::{Tree, chosen};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Structure {
    Edges,
    Order,
    Pairs,
}

impl Fidelity {
    /// Many lists may share a shape, and it shows as long as a fair part of them has it.
    pub fn is_kept(&self) -> bool {
        !self.has_other_labels && self.rows.iter().all(|[kept, lost]| 3 * kept >= *lost)
    }
}

/// The columns that a named shape has proposed.
pub(super) struct Proposal(Vec<(VarId, Structure, Column)>);

impl Builder<'_> {
    pub fn proposal(&self, scope: ScopeId, rows: Range<usize>) -> Proposal {
        let (model, family) = (self.model, self.family);
        let has_rules = !model.scopes[scope].comparisons.is_empty()
            || model.properties_of(scope).next().is_some();
        let watched = |var: VarId| {
            let structure = match self.roles.of[var] {
                _ if self.fidelity.paired.contains(&var) => {
                    chosen!(family, Points).or(chosen!(family, Ranges)).and(Some(Structure::Pairs))
                }
                Role::End | Role::Parent => (chosen!(family, Tree).is_some()
                    || chosen!(family, Graph).is_some())
                .then_some(Structure::Edges),
                Role::Plain if model.vars[var].kind != Kind::Branch => {
                    chosen!(family, Sequence).and(Some(Structure::Order))
                }
                _ => None,
            }?;
            let kept = if has_rules { rows.clone() } else { 0..0 };
            Some((var, structure, self.input.columns[var].range(kept).collect()))
        };
        let vars = model.chosen_vars(scope).filter(|_| !Roles::is_record(model, scope));
        Proposal(vars.filter_map(watched).collect())
    }

    /// Compares the finished `rows` with what was proposed for them.
    pub fn note_fidelity(&mut self, proposal: Proposal, rows: Range<usize>, spans: &Spans) {
        let (count, mut moved_edges, mut ends) =
            (rows.len(), self.fidelity.moved_edges, Vec::new());
        let mut note = |structure: Structure, is_kept: bool| {
            self.fidelity.rows[structure as usize][usize::from(!is_kept)] += count;
        };
        for (var, structure, proposed) in proposal.0 {
            let values = self.input.columns[var].range(rows.clone());
            match structure {
                Structure::Edges => {
                    ends.push(values.clone());
                    moved_edges += differences(proposed.iter(), values);
                }
                Structure::Order => {
                    let (before, after) = (steps(proposed.iter()), steps(values));
                    note(structure, 3 * differences(before, after) <= count);
                }
                Structure::Pairs => {
                    let (mut proposed, mut values) =
                        (Vec::from_iter(proposed.iter()), Vec::from_iter(values));
                    let near = spans[var].count() / 16 + 1;
                    [&mut proposed, &mut values].into_iter().for_each(|it| it.sort_unstable());
                    let is_far = |(a, b): &(&Int, Int)| a.abs_diff(*b) > near as u128;
                    let far = proposed.iter().zip(values).filter(is_far).count();
                    note(structure, 4 * far <= count);
                }
            }
        }
        if !ends.is_empty() {
            let is_kept = match chosen!(self.family, Tree) {
                Some(tree) => moved_edges == 0 || has_degrees_of(tree, &ends),
                None => 8 * moved_edges <= count,
            };
            note(Structure::Edges, is_kept);
        }
    }
}

fn steps(values: impl Iterator<Item = Int> + Clone) -> impl Iterator<Item = Ordering> {
    values.clone().zip(values.skip(1)).map(|(value, next)| value.cmp(&next))
}

fn differences<T: PartialEq>(a: impl Iterator<Item = T>, b: impl Iterator<Item = T>) -> usize {
    a.zip(b).filter(|(a, b)| a != b).count()
}

/// Whether `input` has edges, and those of each test case are this tree.
pub(super) fn is_tree_like(model: &Model, input: &Input, tree: Tree) -> bool {
    model.graphs().any(|(edges, _)| {
        let ends =
            |rows: &[usize]| edges.pair().map(|end| input.columns[end].range(rows[0]..rows[1]));
        input.starts[edges.scope].windows(2).all(|rows| has_degrees_of(tree, &ends(rows)))
    })
}

/// A path is a path however its edges came about.
fn has_degrees_of(tree: Tree, ends: &[impl ExactSizeIterator<Item = Int> + Clone]) -> bool {
    let degrees = |mut ends: Vec<Int>| {
        ends.sort_unstable();
        let mut degrees: Vec<_> = ends.chunk_by(Int::eq).map(<[_]>::len).collect();
        degrees.sort_unstable();
        degrees
    };
    let edges = Sketch::of_tree(&tree(ends[0].len() + 1, &mut Random::new(0, 0))).edges;
    let wanted = edges.iter().flat_map(|edge| [edge.from, edge.to].map(Int::from));
    degrees(ends.iter().cloned().flatten().collect()) == degrees(wanted.collect())
}
