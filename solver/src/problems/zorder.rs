//! Z (Baekjoon 1074): how many cells of a 2^N × 2^N board come before a given one, when the board
//! is visited quadrant by quadrant, recursively.
//!
//! Constraints: 1 ≤ N ≤ 15 and 0 ≤ r, c < 2^N. Time O(N).
//!
//! ```
//! use verdikt_solver::zorder::Cell;
//!
//! let cell = Cell::new(3, 4, 3).unwrap();
//! assert_eq!(cell.visited_before(), 37);
//! assert_eq!(cell.to_text(), b"3 4 3\n");
//! ```

use std::io::BufRead;

use crate::scan::{self, Scanner};
use crate::{InputError, Reading};

/// The largest N.
pub const MAX_ORDER: usize = 15;

/// One input: a cell of a board whose side is 2^`order`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    order: usize,
    row: usize,
    column: usize,
}

impl Cell {
    /// The cell, or `None` if it breaks the constraints.
    pub fn new(order: usize, row: usize, column: usize) -> Option<Self> {
        let legal = (1..=MAX_ORDER).contains(&order) && (row | column) >> order == 0;
        legal.then_some(Self { order, row, column })
    }

    /// Reads one whole input.
    pub fn read(mut input: impl BufRead, reading: Reading) -> Result<Self, InputError> {
        scan::whole(&mut input, reading, parse)
    }

    /// The input as test data.
    pub fn to_text(self) -> Vec<u8> {
        format!("{} {} {}\n", self.order, self.row, self.column).into_bytes()
    }

    /// The answer. Each level's quadrant is one base-4 digit, made of a bit of r and a bit of c.
    pub fn visited_before(self) -> u64 {
        let quadrant = |level: usize| 2 * (self.row >> level & 1) + (self.column >> level & 1);
        (0..self.order).map(|level| (quadrant(level) as u64) << (2 * level)).sum()
    }
}

fn parse(scanner: &mut Scanner) -> Result<Cell, InputError> {
    let order = scanner.number("N", 1..=MAX_ORDER)?;
    let last = (1 << order) - 1;
    let row = scanner.number("r", 0..=last)?;
    let column = scanner.number("c", 0..=last)?;
    scanner.end_line()?;
    Ok(Cell { order, row, column })
}
