//! The values of one input, in columns.

use std::ops::Range;

use super::column::Column;
use super::expr::Expr;
use super::model::{Comparison, Dimension, Guard, Model, ROOT, ScopeId, VarId};
use super::span::Int;

#[derive(Debug, Clone)]
pub(crate) struct Input {
    /// For each value, one entry for each row of its scope, through all of the scope's occurrences.
    /// A value that a `one of` leaves out is 0.
    pub columns: Vec<Column>,
    /// For each scope, where its rows start for each row of its parent, and where they all end.
    pub starts: Vec<Vec<usize>>,
}

impl Input {
    pub fn new(model: &Model) -> Self {
        let mut starts = vec![vec![0]; model.scopes.len()];
        starts[ROOT].push(1);
        Self { columns: vec![Column::default(); model.vars.len()], starts }
    }

    /// The rows of `scope` within one row of its parent.
    pub fn rows(&self, scope: ScopeId, parent_row: usize) -> Range<usize> {
        self.starts[scope][parent_row]..self.starts[scope][parent_row + 1]
    }

    /// Through all occurrences.
    pub fn row_count(&self, scope: ScopeId) -> usize {
        self.starts[scope].last().copied().unwrap_or(0)
    }

    pub fn pair(&self, vars: [VarId; 2], row: usize) -> [Int; 2] {
        vars.map(|var| self.columns[var].at(row))
    }

    pub fn set_pair(&mut self, vars: [VarId; 2], row: usize, values: [Int; 2]) {
        vars.into_iter().zip(values).for_each(|(var, value)| self.columns[var].set(row, value));
    }

    /// The letters of a word, or else the one value.
    pub fn spelling(&self, model: &Model, var: VarId, row: usize) -> impl Iterator<Item = Int> {
        match model.letters(var) {
            Some(letters) => self.columns[letters].range(self.rows(model.scope_of(letters), row)),
            None => self.columns[var].range(row..row + 1),
        }
    }
}

/// Some rows of a scope, in order. All of a map's cells are too many to list.
pub(crate) enum Rows {
    All(Range<usize>),
    Listed(Vec<usize>),
}

impl Rows {
    pub fn len(&self) -> usize {
        match self {
            Self::All(rows) => rows.len(),
            Self::Listed(rows) => rows.len(),
        }
    }

    pub fn at(&self, position: usize) -> usize {
        match self {
            Self::All(rows) => rows.start + position,
            Self::Listed(rows) => rows[position],
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.len()).map(|position| self.at(position))
    }
}

/// Why an expression has no value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Undefined {
    /// It names an item that does not exist, so its rule does not apply.
    NoSuchItem,
    Arithmetic,
}

/// An input with a current row in each scope.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub model: &'a Model,
    pub input: &'a Input,
    pub rows: &'a [usize],
}

impl Cursor<'_> {
    pub fn get(&self, var: VarId) -> Int {
        self.input.columns[var].get(self.rows[self.model.scope_of(var)]).unwrap_or(0)
    }

    pub fn passes(&self, guards: &[Guard]) -> bool {
        guards.iter().all(|guard| guard.admits(self.get(guard.branch)))
    }

    pub fn has(&self, var: VarId) -> bool {
        self.passes(self.model.vars[var].guard.as_slice())
    }

    /// The rows of `scope` within the current row of its parent.
    pub fn occurrence(&self, scope: ScopeId) -> Range<usize> {
        self.input.rows(scope, self.rows[self.model.scopes[scope].parent])
    }

    pub fn value(&self, expr: &Expr) -> Result<Int, Undefined> {
        match expr {
            Expr::Const(value) => Ok(*value),
            Expr::Var(var) | Expr::Within(var) => Ok(self.get(*var)),
            Expr::Abs(inner) => self.value(inner)?.checked_abs().ok_or(Undefined::Arithmetic),
            Expr::Binary(op, left, right) => {
                let left = self.value(left)?;
                if op.deciding() == Some(left) {
                    return Ok(left);
                }
                op.apply(left, self.value(right)?).ok_or(Undefined::Arithmetic)
            }
            Expr::Among(inner, all) => Ok(all.binary_search(&self.value(inner)?).is_ok().into()),
            Expr::Words(pair) => Ok(self.text(&pair[0])?.cmp(self.text(&pair[1])?) as Int),
            Expr::Text(_) => Err(Undefined::Arithmetic),
            Expr::Item(array, indices) => {
                let place = self.item_row(*array, indices)?;
                self.input.columns[*array].get(place).ok_or(Undefined::NoSuchItem)
            }
            Expr::Spells(word, wanted) => {
                let (letters, rows) = self.letters(&Expr::Var(*word))?;
                Ok(self.input.columns[letters].range(rows).eq(wanted.iter().copied()).into())
            }
        }
    }

    /// The value that holds the letters of a word, and their rows.
    pub fn letters(&self, word: &Expr) -> Result<(VarId, Range<usize>), Undefined> {
        let (word, row) = match word {
            Expr::Var(word) => (*word, self.rows[self.model.scope_of(*word)]),
            Expr::Item(word, indices) => (*word, self.item_row(*word, indices)?),
            _ => return Err(Undefined::Arithmetic),
        };
        let letters = self.model.letters(word).ok_or(Undefined::Arithmetic)?;
        match self.input.starts[self.model.scope_of(letters)].get(row..row + 2) {
            Some(ends) => Ok((letters, ends[0]..ends[1])),
            None => Err(Undefined::NoSuchItem),
        }
    }

    /// The characters of a word, or of a text.
    pub fn text<'t>(
        &'t self,
        word: &'t Expr,
    ) -> Result<Box<dyn Iterator<Item = char> + 't>, Undefined> {
        if let Expr::Text(text) = word {
            return Ok(Box::new(text.chars()));
        }
        let (letters, rows) = self.letters(word)?;
        let (alphabet, values) =
            (self.model.alphabet(letters), self.input.columns[letters].range(rows));
        Ok(Box::new(values.filter_map(|it| alphabet.get(it as usize).copied())))
    }

    pub fn holds(&self, comparison: &Comparison) -> bool {
        if !self.passes(&comparison.guards) {
            return true;
        }
        match (self.value(&comparison.left), self.value(&comparison.right)) {
            (Ok(left), Ok(right)) => comparison.relation.holds(left, right),
            (Err(Undefined::NoSuchItem), _) | (_, Err(Undefined::NoSuchItem)) => true,
            _ => false,
        }
    }

    pub fn item_row(&self, array: VarId, indices: &[Expr]) -> Result<usize, Undefined> {
        let indices =
            indices.iter().map(|index| self.value(index)).collect::<Result<Vec<_>, _>>()?;
        self.place(array, &indices).ok_or(Undefined::NoSuchItem)
    }

    /// The row of an item of the current occurrence of `array`.
    pub fn place(&self, array: VarId, indices: &[Int]) -> Option<usize> {
        let id = self.model.scope_of(array);
        let scope = &self.model.scopes[id];
        let &[start, end] = self.input.starts[id].get(self.rows[scope.parent]..)?.first_chunk()?;
        let mut offset: Int = 0;
        for (dimension, index) in scope.dimensions.iter().zip(indices) {
            let length = self.value(&dimension.length).ok()?;
            let position = index.checked_sub(self.value(&dimension.first).ok()?)?;
            let position = Some(position).filter(|position| (0..length).contains(position))?;
            offset = offset.checked_mul(length)?.checked_add(position)?;
        }
        (offset < (end - start) as Int).then(|| start + offset as usize)
    }

    /// The length of each dimension of `scope`. `None` if one is negative or has no value.
    pub fn lengths(&self, scope: ScopeId) -> Option<Vec<usize>> {
        self.model.scopes[scope].dimensions.iter().map(|it| self.length(it)).collect()
    }

    fn length(&self, dimension: &Dimension) -> Option<usize> {
        self.value(&dimension.length).ok()?.try_into().ok()
    }

    /// How many rows the occurrence of `scope` in the current row is to have.
    pub fn row_count(&self, scope: ScopeId) -> Option<usize> {
        if !self.has(self.model.scopes[scope].rows) {
            return Some(0);
        }
        let mut dimensions = self.model.scopes[scope].dimensions.iter();
        dimensions.try_fold(1, |count, it| Some(self.length(it)?.saturating_mul(count)))
    }

    /// The value of `i` in each row of an occurrence of `scope`, for ever.
    pub fn indices(&self, scope: ScopeId) -> impl Iterator<Item = Int> + use<> {
        let last = self.model.scopes[scope].dimensions.last();
        let value = |expr: Option<&Expr>| expr.and_then(|expr| self.value(expr).ok()).unwrap_or(1);
        let (first, length) = (value(last.map(|it| &it.first)), value(last.map(|it| &it.length)));
        (first..first.saturating_add(length.max(1))).cycle()
    }
}

/// Calls `visit` with the cursor on each row of `scope` in turn, until it gives something.
pub(crate) fn find_row<T>(
    model: &Model,
    input: &Input,
    scope: ScopeId,
    mut visit: impl FnMut(Cursor) -> Option<T>,
) -> Option<T> {
    let mut rows = vec![0; model.scopes.len()];
    let chain: Vec<_> = model.ancestry(scope).collect();
    for row in 0..input.row_count(scope) {
        rows[scope] = row;
        for pair in chain.windows(2) {
            while input.starts[pair[0]][rows[pair[1]] + 1] <= rows[pair[0]] {
                rows[pair[1]] += 1;
            }
        }
        if let Some(found) = visit(Cursor { model, input, rows: &rows }) {
            return Some(found);
        }
    }
    None
}

pub(crate) fn each_row(
    model: &Model,
    input: &Input,
    scope: ScopeId,
    mut visit: impl FnMut(Cursor),
) {
    find_row(model, input, scope, |cursor| {
        visit(cursor);
        None::<()>
    });
}

/// The rows of the current occurrence of `scope` that pass the guards.
pub(crate) fn present_rows(cursor: Cursor, scope: ScopeId, guards: &[Guard]) -> Rows {
    let passes = |row: usize, guard: &Guard| match cursor.model.scope_of(guard.branch) == scope {
        true => guard.admits(cursor.input.columns[guard.branch].at(row)),
        false => guard.admits(cursor.get(guard.branch)),
    };
    let all = cursor.occurrence(scope);
    match guards {
        [] => Rows::All(all),
        _ => Rows::Listed(all.filter(|&row| guards.iter().all(|it| passes(row, it))).collect()),
    }
}
