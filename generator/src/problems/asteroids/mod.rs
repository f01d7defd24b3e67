//! In family names, x runs along a line, y down a slice and z from slice to slice.

mod canvas;
mod patterns;
mod shapes;

use verdikt_solver::asteroids::MAX_SIDE;

use self::canvas::{XYZ, XZY, YXZ, YZX, ZXY, ZYX, draw};
use crate::family::{Family, Make};

const fn family(name: &'static str, catches: &'static str, make: Make) -> Family {
    Family { name, catches, max_size: MAX_SIDE, make }
}

#[rustfmt::skip]
pub(super) const FAMILIES: &[Family] = &[
    family("random", "most mistakes: at density 0.31 one giant, tangled group first forms", |n, random| patterns::random(n, 5, random)),
    family("random-6", "skipping lone rocks (density 0.06)", |n, random| patterns::random(n, 1, random)),
    family("random-19", "narrow labels, among many small groups (density 0.19)", |n, random| patterns::random(n, 3, random)),
    family("random-50", "a missing direction; rows kept in 32 or 64 bits (density 0.5)", |n, random| patterns::random(n, 8, random)),
    family("random-75", "a small queue, when there is more than one group (density 0.75)", |n, random| patterns::random(n, 12, random)),
    family("random-94", "deep recursion; counting the holes (density 0.94)", |n, random| patterns::random(n, 15, random)),
    Family { max_size: 4, ..family("tiny", "special cases: the seed's bits are the cells, so every small grid has a seed", patterns::tiny) },
    family("empty", "assuming that there is a rock", |n, _| patterns::by_row(n, |_, _| 0)),
    family("solid", "deep recursion; a small queue; marking a cell only when it leaves the queue", |n, _| patterns::by_row(n, |_, _| u128::MAX)),
    family("checkerboard", "joining across edges; 16-bit counters; clearing or rescanning for each group", |n, _| patterns::checkerboard(n, 0)),
    family("checkerboard-odd", "the same, on the other half of the cells", |n, _| patterns::checkerboard(n, 1)),
    family("dominoes", "labels that wrap round to \"not visited\"; costly set-up for each search", |n, _| patterns::dominoes(n)),
    family("lattice", "joining across corners", |n, _| patterns::lattice(n)),
    family("forest", "merging labels without following them to their roots", patterns::forest),
    family("pegs", "union-find without path compression that hangs the newer root under the older", |n, _| patterns::pegs(n)),
    family("h-tree", "a small circular queue: 32,768 twigs are reached at once from size 64", |n, _| draw(n, XYZ, shapes::h_tree)),
    family("diagonals", "joining along any one diagonal", |n, _| draw(n, XYZ, shapes::diagonals)),
    family("staircase", "a search that cannot turn back along an axis", |n, _| draw(n, XYZ, shapes::staircase)),
    family("corners", "loops that start late or stop early", |n, _| draw(n, XYZ, shapes::corners)),
    family("last-cell", "missing the very last cell", |n, _| draw(n, XYZ, shapes::last_cell)),
    family("shells", "missing a group inside another; Euler's formula, which counts cavities", |n, _| draw(n, XYZ, shapes::shells)),
    family("rings", "counting rocks minus contacts, which fails on loops", |n, _| draw(n, XYZ, shapes::rings)),
    family("snake", "sweeping labels until nothing changes; deep recursion (x first, then y, then z)", |n, _| draw(n, XYZ, shapes::snake)),
    family("snake-xzy", "the same, winding along x, then z, then y", |n, _| draw(n, XZY, shapes::snake)),
    family("snake-yxz", "the same, winding along y, then x, then z", |n, _| draw(n, YXZ, shapes::snake)),
    family("snake-yzx", "the same, winding along y, then z, then x", |n, _| draw(n, YZX, shapes::snake)),
    family("snake-zxy", "the same, winding along z, then x, then y", |n, _| draw(n, ZXY, shapes::snake)),
    family("snake-zyx", "the same, winding along z, then y, then x", |n, _| draw(n, ZYX, shapes::snake)),
    family("comb-x", "never merging labels: teeth along x meet only at the far end", |n, _| draw(n, XYZ, shapes::comb)),
    family("comb-y", "the same, with teeth along y", |n, _| draw(n, YZX, shapes::comb)),
    family("comb-z", "the same, with teeth along z", |n, _| draw(n, ZXY, shapes::comb)),
    family("u-x", "searching only forwards: nested U shapes with arms along x", |n, _| draw(n, XYZ, shapes::nested_us)),
    family("u-y", "the same, with arms along y", |n, _| draw(n, YZX, shapes::nested_us)),
    family("u-z", "the same, with arms along z", |n, _| draw(n, ZXY, shapes::nested_us)),
    family("spiral-x", "a fixed number of sweeps: spirals that wind round x", |n, _| draw(n, YZX, shapes::spirals)),
    family("spiral-y", "the same, winding round y", |n, _| draw(n, ZXY, shapes::spirals)),
    family("spiral-z", "the same, winding round z", |n, _| draw(n, XYZ, shapes::spirals)),
    family("rods-x", "not joining along x", |n, _| draw(n, XYZ, shapes::rods)),
    family("rods-y", "not joining along y", |n, _| draw(n, YZX, shapes::rods)),
    family("rods-z", "counting each slice on its own", |n, _| draw(n, ZXY, shapes::rods)),
    family("slabs-x", "jumping a gap along x", |n, _| draw(n, XYZ, shapes::slabs)),
    family("slabs-y", "jumping a gap along y", |n, _| draw(n, YZX, shapes::slabs)),
    family("slabs-z", "jumping a gap along z; keeping an old slice", |n, _| draw(n, ZXY, shapes::slabs)),
    family("borders-x", "a flat index that wraps into the next row; index -1 along x", |n, _| draw(n, XYZ, shapes::borders)),
    family("borders-y", "a flat index that wraps into the next slice; index -1 along y", |n, _| draw(n, YZX, shapes::borders)),
    family("borders-z", "index -1 along z; reading past the last slice", |n, _| draw(n, ZXY, shapes::borders)),
];
