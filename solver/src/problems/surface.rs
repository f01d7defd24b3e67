//! Surface area (Baekjoon 16931): the area of the solid made by stacking unit cubes on every cell
//! of an N × M sheet, underside included.
//!
//! Constraints: 1 ≤ N, M ≤ 100 and 1 ≤ height ≤ 100. Time O(N·M).
//!
//! ```
//! use verdikt_solver::surface::Heights;
//!
//! let valley = Heights::new(vec![vec![2, 1, 2]]).unwrap();
//! assert_eq!(valley.surface_area(), 22);
//! assert_eq!(valley.to_text(), b"1 3\n2 1 2\n");
//! ```

use std::io::BufRead;

use crate::scan::{self, Scanner};
use crate::{InputError, Reading};

/// The largest N and M.
pub const MAX_SIDE: usize = 100;

/// The tallest stack. The shortest is 1.
pub const MAX_HEIGHT: usize = 100;

/// One input: the height of every stack.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Heights {
    rows: Vec<Vec<usize>>,
}

impl Heights {
    /// The input with these rows, or `None` if they differ in length or break the constraints.
    pub fn new(rows: Vec<Vec<usize>>) -> Option<Self> {
        let width = rows.first()?.len();
        let legal = rows.len() <= MAX_SIDE
            && (1..=MAX_SIDE).contains(&width)
            && rows.iter().all(|row| row.len() == width)
            && rows.iter().flatten().all(|height| (1..=MAX_HEIGHT).contains(height));
        legal.then_some(Self { rows })
    }

    /// Reads one whole input.
    pub fn read(mut input: impl BufRead, reading: Reading) -> Result<Self, InputError> {
        scan::whole(&mut input, reading, parse)
    }

    /// The input as test data.
    pub fn to_text(&self) -> Vec<u8> {
        let mut text = format!("{} {}\n", self.rows.len(), self.rows[0].len());
        for row in &self.rows {
            text += &row.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
            text.push('\n');
        }
        text.into_bytes()
    }

    /// The answer: each stack's own area, less the walls that neighbours hide from each other.
    pub fn surface_area(&self) -> u64 {
        let alone: usize = self.rows.iter().flatten().map(|height| 4 * height + 2).sum();
        let beside = self.rows.iter().flat_map(|row| row.iter().zip(&row[1..]));
        let behind = self.rows.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1]));
        let hidden: usize = beside.chain(behind).map(|(a, b)| 2 * a.min(b)).sum();
        (alone - hidden) as u64
    }
}

fn parse(scanner: &mut Scanner) -> Result<Heights, InputError> {
    let length = scanner.number("N", 1..=MAX_SIDE)?;
    let width = scanner.number("M", 1..=MAX_SIDE)?;
    scanner.end_line()?;
    let mut rows = vec![vec![0; width]; length];
    for row in &mut rows {
        for height in row {
            *height = scanner.number("a height", 1..=MAX_HEIGHT)?;
        }
        scanner.end_line()?;
    }
    Ok(Heights { rows })
}
