//! What is known while one input is built. The other files of this part each add one step to it.

use std::ops::Range;
use std::time::Instant;

use super::effort::Effort;
use super::limits::Memory;
use super::roles::Roles;
use crate::format::Format;
use crate::format::column::Column;
use crate::format::input::{Cursor, Input};
use crate::format::model::{Model, ScopeId, VarId};
use crate::format::solver::Solver;
use crate::format::span::{Int, Span};
use crate::random::Random;
use crate::shapes::Style;
use crate::shapes::choices::Split;

/// Up to this size most seeds use small values.
pub(super) const TINY_SIZE: Int = 16;

/// Why an attempt ended.
#[derive(Debug, Clone, Copy)]
pub(super) enum Stuck {
    /// No value fits in this scope, given those chosen before it.
    In(ScopeId),
    TooLarge,
    Late,
}

pub(super) type Built<T = ()> = Result<T, Stuck>;

/// What the parts of one test case share.
#[derive(Default)]
pub(super) struct CaseState {
    /// The family's shapes, with the seed's choice for what it leaves open.
    pub style: Style,
    pub size: Int,
    /// How far from zero its numbers go, if they are to be small.
    pub reach: Option<Int>,
    pub landmarks: Option<Landmarks>,
    /// Its finished lists.
    pub lists: Vec<(VarId, Range<usize>)>,
    /// The cells of a map that is written as a `repeat`, and those of them that are still to come.
    pub sheet: (Column, Range<usize>),
}

/// The vertices of a graph that queries may ask about.
pub(super) struct Landmarks {
    pub vertices: Span,
    pub root: Int,
    pub hub: Int,
    /// The vertices at one end and at the other, the outermost first.
    pub ends: [Vec<Int>; 2],
    pub edges: Vec<[Int; 2]>,
}

#[derive(Default)]
pub(super) struct Fidelity {
    /// For each structure, the rows that have kept it and those that have not.
    pub rows: [[usize; 2]; 3],
    /// The edges of the current scope that left their sketch before they were proposed.
    pub moved_edges: usize,
    /// The values of the current scope that were proposed as points or ranges.
    pub paired: Vec<VarId>,
    /// The vertices could not be numbered in the way that the family names.
    pub has_other_labels: bool,
}

/// The last number that was divided, and its divisors in order.
#[derive(Default)]
pub(super) struct Divisors(pub u64, pub Vec<Int>);

pub(super) struct Builder<'a> {
    pub model: &'a Model,
    pub roles: &'a Roles,
    pub family: &'a Style,
    pub random: &'a mut Random,
    pub input: Input,
    /// The current row of each scope.
    pub rows: Vec<usize>,
    pub case: CaseState,
    pub split: Split,
    pub fidelity: Fidelity,
    /// The size that was asked for.
    pub size: Int,
    /// A rule has kept the principal size from it.
    pub is_short: bool,
    /// `None` when broken rules are only repaired.
    pub effort: Option<Effort>,
    /// The values of the current scope that a chain has fixed.
    pub chained: Vec<VarId>,
    pub divisors: Divisors,
    /// The last bound that was scaled to a size, that size, and the result. Row after row asks for it.
    pub scaled_bound: [Int; 3],
    pub memory: Memory,
    pub deadline: Instant,
}

impl<'a> Builder<'a> {
    pub fn new(
        format: &'a Format,
        family: &'a Style,
        size: usize,
        effort: Option<Effort>,
        random: &'a mut Random,
        deadline: Instant,
    ) -> Self {
        let model = if effort.is_some() { format.chained_model() } else { format.model() };
        // The other sizes are at their largest when the principal one is.
        let is_full = effort.is_some() && size >= format.full_size();
        Self {
            model,
            roles: format.roles(),
            family,
            random,
            input: Input::new(model),
            rows: vec![0; model.scopes.len()],
            case: CaseState::default(),
            split: Split::Largest,
            fidelity: Fidelity::default(),
            size: if is_full { format.roles().largest } else { size as Int },
            is_short: false,
            effort,
            chained: Vec::new(),
            divisors: Divisors::default(),
            scaled_bound: [0; 3],
            memory: Memory::default(),
            deadline,
        }
    }

    pub fn cursor(&self) -> Cursor<'_> {
        Cursor { model: self.model, input: &self.input, rows: &self.rows }
    }

    pub fn solver(&self, scope: ScopeId) -> Solver<'a> {
        Solver::new(self.model, scope)
    }

    pub fn reserve(&mut self, held: usize, passing: usize) -> Built {
        if self.memory.take(held, passing) { Ok(()) } else { Err(Stuck::TooLarge) }
    }

    pub fn check_time(&self) -> Built {
        if Instant::now() >= self.deadline { Err(Stuck::Late) } else { Ok(()) }
    }
}
