//! A list of integers, held as narrowly as its values allow.
//!
//! A value may need 128 bits, but a letter or a cell of a map needs 8, and an input can have many
//! millions of those. So a column starts with bytes, and widens when it is given a value that does
//! not fit. A column of a few bytes needs no allocation, which makes it a cheap word.

use std::cmp::Ordering;
use std::ops::Range;

use smallvec::SmallVec;

use super::span::Int;

#[derive(Debug, Clone)]
pub(crate) enum Column {
    Bytes(SmallVec<[i8; 16]>),
    Ints(Vec<i32>),
    Wide(Vec<Int>),
}

/// Evaluates `$body` on the items of a column, whatever their type is.
macro_rules! with_items {
    ($column:expr, $items:ident => $body:expr) => {
        match $column {
            Column::Bytes($items) => $body,
            Column::Ints($items) => $body,
            Column::Wide($items) => $body,
        }
    };
}

#[inline]
fn narrowed<Item: TryFrom<Int>>(value: Int) -> Option<Item> {
    value.try_into().ok()
}

#[inline]
fn widened(item: impl Into<Int>) -> Int {
    item.into()
}

impl Column {
    pub fn filled(value: Int, count: usize) -> Self {
        std::iter::repeat_n(value, count).collect()
    }

    #[inline]
    pub fn len(&self) -> usize {
        with_items!(self, items => items.len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(&self, row: usize) -> Option<Int> {
        with_items!(self, items => items.get(row).copied().map(widened))
    }

    #[inline]
    pub fn at(&self, row: usize) -> Int {
        with_items!(self, items => widened(items.as_slice()[row]))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Int> + ExactSizeIterator + Clone {
        self.range(0..self.len())
    }

    pub fn range(
        &self,
        rows: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = Int> + ExactSizeIterator + Clone {
        rows.map(|row| self.at(row))
    }

    /// The values in these rows.
    pub fn picked(&self, rows: impl Iterator<Item = usize>) -> Self {
        rows.map(|row| self.at(row)).collect()
    }

    /// Puts `values` in these rows.
    pub fn place(&mut self, rows: impl Iterator<Item = usize>, values: &Self) {
        rows.zip(values.iter()).for_each(|(row, value)| self.set(row, value));
    }

    #[inline]
    pub fn set(&mut self, row: usize, value: Int) {
        while with_items!(self, items => narrowed(value).map(|it| items.as_mut_slice()[row] = it))
            .is_none()
        {
            self.widen();
        }
    }

    #[inline]
    pub fn push(&mut self, value: Int) {
        match (&mut *self, narrowed(value)) {
            (Self::Bytes(items), Some(byte)) => items.push(byte),
            _ => self.push_any(value),
        }
    }

    /// Apart from `push`, so that the loops over letters have only its first case inlined.
    #[inline(never)]
    fn push_any(&mut self, value: Int) {
        while with_items!(self, items => narrowed(value).map(|it| items.push(it))).is_none() {
            self.widen();
        }
    }

    #[cold]
    fn widen(&mut self) {
        fn with_room<Item>(room: usize, items: impl Iterator<Item = Item>) -> Vec<Item> {
            let mut wider = Vec::with_capacity(room);
            wider.extend(items);
            wider
        }
        let room = with_items!(self, items => items.capacity());
        *self = match self {
            Self::Bytes(items) => Self::Ints(with_room(room, items.iter().map(|&it| it.into()))),
            _ => Self::Wide(with_room(room, self.iter())),
        }
    }

    /// Sets the rows from `start` on.
    pub fn write(&mut self, start: usize, values: impl IntoIterator<Item = Int>) {
        (start..).zip(values).for_each(|(row, value)| self.set(row, value));
    }

    pub fn update(&mut self, rows: Range<usize>, mut change: impl FnMut(Int) -> Int) {
        rows.for_each(|row| self.set(row, change(self.at(row))));
    }

    pub fn update_all(&mut self, change: impl FnMut(Int) -> Int) {
        self.update(0..self.len(), change);
    }

    /// New rows are 0.
    pub fn resize(&mut self, len: usize) {
        match self {
            // Zeros that come from the system take no memory until they are written.
            Self::Bytes(items) if items.is_empty() => *items = SmallVec::from_elem(0, len),
            _ => with_items!(self, items => items.resize(len, 0)),
        }
    }

    pub fn swap(&mut self, a: usize, b: usize) {
        with_items!(self, items => items.swap(a, b))
    }
}

impl Default for Column {
    fn default() -> Self {
        Self::Bytes(SmallVec::new())
    }
}

impl Extend<Int> for Column {
    fn extend<Values: IntoIterator<Item = Int>>(&mut self, values: Values) {
        values.into_iter().for_each(|value| self.push(value));
    }
}

impl<Value: Into<Int>> FromIterator<Value> for Column {
    fn from_iter<Values: IntoIterator<Item = Value>>(values: Values) -> Self {
        let values = values.into_iter();
        let mut column = Self::Bytes(SmallVec::with_capacity(values.size_hint().0));
        column.extend(values.map(widened));
        column
    }
}

// Columns compare by their values, since equal ones may differ in width.

impl Ord for Column {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Bytes(own), Self::Bytes(other)) => own.as_slice().cmp(other),
            _ => self.iter().cmp(other.iter()),
        }
    }
}

impl PartialOrd for Column {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Column {}

/// A quick hash for tables of the generator's own values.
pub(crate) fn hash(values: impl Iterator<Item = Int>) -> u64 {
    let mixed = |hash: u64, value| {
        (hash ^ value as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)
    };
    values.fold(1 << 40, mixed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_keeps_its_values_as_it_widens() {
        let values = [0, -128, 127, 128, i32::MIN.into(), 1 << 31, Int::MIN, Int::MAX];
        let (mut pushed, mut set) = (Column::default(), Column::filled(0, values.len()));
        for (row, value) in values.into_iter().enumerate() {
            pushed.push(value);
            set.set(row, value);
            assert!(pushed.iter().eq(values[..=row].iter().copied()));
            assert!(set.range(0..row + 1).eq(pushed.iter()));
        }
    }

    #[test]
    fn width_makes_no_difference_to_order() {
        let (narrow, mut wide) = (Column::from_iter([1, -2]), Column::filled(1 << 40, 2));
        assert!(narrow < wide);
        wide.write(0, [1, -2]);
        assert_eq!(narrow, wide);
    }
}
