//! Rows of cells, which may be painted, set in columns.

use crate::report::style;

/// Each column is as wide as its cells, but one that is beyond `widest` moves only its own row.
pub fn widths(rows: &[Vec<String>], widest: usize) -> Vec<usize> {
    let width = |place: usize| rows.iter().map(|row| style::width(&row[place]).min(widest)).max();
    (0..rows.first().map_or(0, Vec::len)).filter_map(width).collect()
}

/// Figures are set to the right, and a column of empty cells is left out.
pub fn lines(
    rows: &[Vec<String>],
    widest: usize,
    is_figure: impl Fn(usize) -> bool,
) -> Vec<String> {
    let widths = widths(rows, widest);
    let padded = |(place, cell): (usize, &String)| {
        let gap = " ".repeat(widths[place].saturating_sub(style::width(cell)));
        (widths[place] > 0).then(|| if is_figure(place) { gap + cell } else { cell.clone() + &gap })
    };
    let line = |row: &Vec<String>| Vec::from_iter(row.iter().enumerate().filter_map(padded));
    rows.iter().map(|row| line(row).join("  ").trim_end().into()).collect()
}
