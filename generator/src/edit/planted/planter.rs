//! An input's values, seen one test case at a time.

use std::ops::Range;

use crate::build::{Role, Roles};
use crate::format::input::Input;
use crate::format::model::{Demand, Kind, Model, ScopeId, VarId};
use crate::format::span::Int;
use crate::random::Random;

pub(super) struct Planter<'a> {
    pub model: &'a Model,
    pub roles: &'a Roles,
    pub input: Input,
    pub random: Random,
    /// The scope whose rows are the test cases, and the current one of them.
    pub top: ScopeId,
    pub case: usize,
}

pub(super) type List = (VarId, Range<usize>);

impl Planter<'_> {
    /// All the rows of `scope` in the current case.
    pub fn rows(&self, scope: ScopeId) -> Range<usize> {
        if scope == self.top {
            return self.case..self.case + 1;
        }
        let outer = self.rows(self.model.scopes[scope].parent);
        self.input.starts[scope][outer.start]..self.input.starts[scope][outer.end]
    }

    /// The values of this role that every row of theirs has, in the order of the layout.
    pub fn vars(&self, role: Role) -> Vec<VarId> {
        let vars = self.model.vars.iter().enumerate().filter(|(id, var)| {
            self.roles.of[*id] == role
                && matches!(var.kind, Kind::Integer | Kind::Char(_) | Kind::Choice(_))
                && var.guard.is_none()
                && self.model.encloses(self.top, var.scope)
                && !self.model.spans[*id].is_point()
        });
        vars.map(|(id, _)| id).collect()
    }

    /// The current case's lists, the longest first.
    pub fn lists(&self) -> Vec<List> {
        let mut lists = Vec::new();
        for var in self.vars(Role::Plain) {
            let scope = self.model.scope_of(var);
            if scope != self.top
                && !Roles::is_record(self.model, scope)
                && !self.roles.is_grid(self.model, scope)
            {
                let occurrences = self.rows(self.model.scopes[scope].parent);
                lists.extend(occurrences.map(|row| (var, self.input.rows(scope, row))));
            }
        }
        lists.retain(|(_, rows)| !rows.is_empty());
        lists.sort_by_key(|(_, rows)| std::cmp::Reverse(rows.len()));
        lists
    }

    pub fn items(&self, (var, rows): &List) -> Vec<Int> {
        self.input.columns[*var].range(rows.clone()).collect()
    }

    pub fn put(&mut self, (var, rows): &List, mut values: Vec<Int>) {
        let mut properties = self.model.properties.iter().filter(|it| it.vars == [*var]);
        if properties.any(|it| matches!(it.demand, Demand::Sorted)) {
            values.sort_unstable();
        }
        self.input.columns[*var].write(rows.start, values);
    }
}
