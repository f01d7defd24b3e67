//! Strictly convex polygons.

use super::span::Int;

/// Up to this, cross products fit in 128 bits.
pub(crate) const LARGEST_COORDINATE: Int = 1 << 61;

pub(crate) type Point = [Int; 2];

/// Positive if the way from `a` through `b` to `c` turns left.
pub(crate) fn turn(a: Point, b: Point, c: Point) -> Int {
    let product =
        |x: usize, y: usize| b[x].saturating_sub(a[x]).saturating_mul(c[y].saturating_sub(b[y]));
    product(0, 1).saturating_sub(product(1, 0))
}

/// The first corner that keeps these from going once round a convex polygon, counterclockwise.
pub(crate) fn wrong_corner(corners: &[Point]) -> Option<usize> {
    let mut lowest = 0;
    (0..corners.len()).find(|&at| {
        let [a, b, c] = [corners.len() - 1, 0, 1].map(|step| corners[(at + step) % corners.len()]);
        // A star also turns left at every corner, but it turns back more than once.
        lowest += usize::from(b < a && b < c);
        turn(a, b, c) <= 0 || lowest > 1
    })
}
