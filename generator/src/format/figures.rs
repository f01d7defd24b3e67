//! The grids, trees and graphs of a small input, for drawing.

use super::described::Format;
use super::input::{Cursor, each_row, present_rows};
use super::model::{Kind, ScopeId, VarId};
use super::read::read;
use super::span::Int;
use super::write::show;
use crate::build::Role;

const MOST_CELLS: usize = 1600;
const MOST_VERTICES: Int = 40;
const MOST_EDGES: usize = 80;

/// Something in an input that has a shape.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// An array of two or three dimensions.
    Grid {
        /// The lines of each layer.
        rows: usize,
        /// The cells of each line.
        columns: usize,
        /// As they are written, in reading order.
        cells: Vec<String>,
    },
    /// A tree or a graph.
    Graph {
        /// Their names.
        vertices: Vec<String>,
        /// Two positions in `vertices`, and the other values on the edge's line.
        edges: Vec<(usize, usize, String)>,
        /// Whether an edge leads from its first vertex to its second.
        is_directed: bool,
    },
}

impl Format {
    /// Those that are small enough to draw. An illegal input has none.
    pub fn figures(&self, input: &[u8]) -> Vec<Figure> {
        let (model, mut figures) = (self.model(), Vec::new());
        let Ok(input) = read(model, input) else { return figures };
        for (id, scope) in model.scopes.iter().enumerate().skip(1) {
            each_row(model, &input, scope.parent, |cursor| {
                figures.extend(self.grids(cursor, id));
                figures.extend(self.graph(cursor, id));
            });
        }
        figures
    }

    fn grids(&self, cursor: Cursor, scope: ScopeId) -> Vec<Figure> {
        let Cursor { model, input, .. } = cursor;
        let (own, lengths) = (cursor.occurrence(scope), cursor.lengths(scope).unwrap_or_default());
        let children = &model.scopes[scope].children[..];
        let (holder, cells, rows, columns) = match (&lengths[..], children) {
            (&[.., rows, columns], _) => (scope, own, rows, columns),
            (&[rows], &[line]) if rows > 0 && self.roles().is_grid_line(model, line) => {
                let cells = input.starts[line][own.start]..input.starts[line][own.end];
                (line, cells.clone(), rows, cells.len() / rows)
            }
            _ => return Vec::new(),
        };
        if !(1..=MOST_CELLS).contains(&cells.len()) || rows * columns == 0 {
            return Vec::new();
        }
        let grid = |var: VarId| {
            let shown = |value| show(&model.vars[var].kind, value);
            let cells = input.columns[var].range(cells.clone()).map(shown).collect();
            Figure::Grid { rows, columns, cells }
        };
        model.chosen_vars(holder).filter(|&var| model.letters(var).is_none()).map(grid).collect()
    }

    fn graph(&self, cursor: Cursor, scope: ScopeId) -> Option<Figure> {
        let Cursor { model, input, .. } = cursor;
        let stated = model.graphs().find(|(property, _)| property.scope == scope);
        let rows =
            present_rows(cursor, scope, stated.map_or(&[], |(property, _)| &property.guards));
        let column = |var: VarId| rows.iter().map(move |row| input.columns[var].at(row));
        let (first, last, ends, is_directed): (_, _, Vec<_>, _) = match stated {
            Some((property, graph)) => (
                cursor.value(&graph.first).ok()?,
                cursor.value(&graph.last).ok()?,
                column(property.vars[0]).zip(column(property.vars[1])).collect(),
                graph.class.directed || graph.class.rooted,
            ),
            None => {
                let parent =
                    model.chosen_vars(scope).find(|&var| self.roles().of[var] == Role::Parent)?;
                let first = model.spans[parent].lo;
                (first, first + rows.len() as Int, column(parent).zip(first + 1..).collect(), true)
            }
        };
        let is_inside =
            |&(from, to): &(Int, Int)| [from, to].iter().all(|end| (first..=last).contains(end));
        if !(0..MOST_VERTICES).contains(&last.saturating_sub(first))
            || ends.len() > MOST_EDGES
            || !ends.iter().all(is_inside)
        {
            return None;
        }
        let is_weight = |&var: &VarId| {
            self.roles().of[var] == Role::Plain
                && model.vars[var].guard.is_none()
                && model.vars[var].kind != Kind::Branch
        };
        let edge = |((from, to), row): ((Int, Int), usize)| {
            let shown = |var: VarId| show(&model.vars[var].kind, input.columns[var].at(row));
            let weights = model.chosen_vars(scope).filter(is_weight).map(shown);
            ((from - first) as usize, (to - first) as usize, weights.collect::<Vec<_>>().join(" "))
        };
        let vertices = (first..=last).map(|vertex| vertex.to_string()).collect();
        let edges = ends.into_iter().zip(rows.iter()).map(edge).collect();
        Some(Figure::Graph { vertices, edges, is_directed })
    }
}
