//! 3D Space Exploration (USACO Open 2011 Bronze; Baekjoon 5986): count the groups of rocks in an
//! N × N × N grid that are connected through shared faces.
//!
//! Constraints: 1 ≤ N ≤ 100, so a row fits in a `u128`. Time is nearly linear in the number of
//! runs of rocks: about N³ / 2 at worst.
//!
//! ```
//! use verdikt_solver::{Reading, asteroids::Grid};
//!
//! // Two rocks that share only an edge.
//! let grid = Grid::read(&b"2\n*.\n.*\n..\n..\n"[..], Reading::Strict)?;
//! assert_eq!(grid.rows(), [0b01, 0b10, 0, 0]);
//! assert_eq!(grid.count_groups(), 2);
//! # Ok::<(), verdikt_solver::InputError>(())
//! ```

mod cpu;
mod groups;
mod text;

use std::io::BufRead;

use crate::{InputError, Reading, scan};
use groups::Counter;

/// The largest N.
pub const MAX_SIDE: usize = 100;

/// One input: a cube of cells, each a rock or empty space.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    side: usize,
    rows: Vec<u128>,
}

impl Grid {
    /// The grid with these [`rows`](Self::rows), or `None` unless `side` is legal and there are
    /// `side`² of them. Bits beyond the side are dropped.
    pub fn new(side: usize, mut rows: Vec<u128>) -> Option<Self> {
        if !(1..=MAX_SIDE).contains(&side) || rows.len() != side * side {
            return None;
        }
        rows.iter_mut().for_each(|row| *row &= full_row(side));
        Some(Self { side, rows })
    }

    /// Reads one whole input.
    pub fn read(mut input: impl BufRead, reading: Reading) -> Result<Self, InputError> {
        scan::whole(&mut input, reading, text::parse)
    }

    /// The rocks, line by line: bit `x` of item `z * N + y` is column `x`, row `y` of slice `z`.
    pub fn rows(&self) -> &[u128] {
        &self.rows
    }

    /// The input as test data.
    pub fn to_text(&self) -> Vec<u8> {
        text::print(self)
    }

    /// The answer.
    pub fn count_groups(&self) -> u64 {
        let mut counter = Counter::new(self.side);
        self.rows.chunks(self.side).for_each(|slice| cpu::add_slice(&mut counter, slice));
        counter.groups()
    }
}

/// The answer to one whole input, holding one slice of it at a time.
pub(crate) fn solve(mut input: impl BufRead, reading: Reading) -> Result<u64, InputError> {
    scan::whole(&mut input, reading, |scanner| {
        let side = text::side(scanner)?;
        let (mut counter, mut slice) = (Counter::new(side), Vec::with_capacity(side));
        for _ in 0..side {
            text::read_slice(scanner, side, &mut slice)?;
            cpu::add_slice(&mut counter, &slice);
        }
        Ok(counter.groups())
    })
}

fn full_row(side: usize) -> u128 {
    (1 << side) - 1
}
