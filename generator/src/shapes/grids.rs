//! Maps in two or three dimensions.

use std::collections::VecDeque;

use super::arrays::levels;
use super::shape::{Effect, Grid, Shape, Sides};
use crate::format::column::Column;
use crate::random::Random;

pub(crate) const OPEN: u8 = 0;
pub(crate) const WALL: u8 = 1;

const fn grid(name: &'static str, make: Grid, catches: &'static str) -> Shape {
    Shape::new(name, Effect::Grid(make), catches)
}

#[rustfmt::skip]
pub(super) const SHAPES: &[Shape] = &[
    grid("open", |sides, _| sides.walls(|_, _, _| false), "marking a cell when it leaves the queue; deep recursion"),
    grid("snake", |sides, _| sides.walls(|z, y, x| !on_snake(sides, z, y, x)), "repeated sweeps; small distance types; deep recursion"),
    grid("upright-snake", upright_snake, "sweeps that follow the rows"),
    grid("spiral", spiral, "sweeps in all four directions; a missing direction"),
    grid("checkerboard", |sides, _| sides.walls(|z, y, x| (z + y + x) % 2 == 1), "4 against 8 neighbours; clearing marks for each component"),
    grid("diagonals", |sides, _| sides.walls(|z, y, x| (z + y + x) % 3 == 2), "slipping between two corners"),
    grid("comb", |sides, _| sides.walls(|_, y, x| x % 2 == 1 && y + 1 < sides.rows), "labelling in one pass"),
    grid("rings", |sides, _| sides.walls(|_, y, x| sides.inset(y, x) % 2 == 1), "regions inside regions"),
    grid("maze", maze, "greedy walks; long detours"),
    grid("h-tree", h_tree, "a small circular queue"),
    grid("percolation", percolation, "large ragged regions that only just connect"),
    grid("scattered-walls", |sides, random| sides.walls(|_, _, _| random.one_in(6)), "depth-first search for a shortest path"),
    grid("wrapping", wrapping, "a flat or negative index that wraps to the next row or the far side"),
    Shape::new("winding-slope", Effect::Grid(winding_slope), "the longest rising path; recursion without a memo"),
    Shape::new("slope", Effect::Grid(|sides, _| sides.cells(|z, y, x| z + y + x)), "counting rising paths one by one"),
    Shape::new("pyramid", Effect::Grid(|sides, _| sides.cells(|_, y, x| sides.inset(y, x))), "flooding one level at a time"),
];

impl Sides {
    pub fn count(self) -> usize {
        self.layers * self.rows * self.columns
    }

    fn cells(self, mut level: impl FnMut(usize, usize, usize) -> usize) -> Column {
        let Self { rows, columns, .. } = self;
        levels(self.count(), |cell| {
            level(cell / columns / rows, cell / columns % rows, cell % columns)
        })
    }

    fn walls(self, mut is_wall: impl FnMut(usize, usize, usize) -> bool) -> Column {
        self.cells(|z, y, x| usize::from(is_wall(z, y, x)))
    }

    /// The distance to the nearest side of a layer.
    fn inset(self, y: usize, x: usize) -> usize {
        y.min(x).min(self.rows - 1 - y).min(self.columns - 1 - x)
    }

    /// The cells that are `distance` away along one axis.
    pub fn neighbours(self, cell: usize, distance: usize) -> impl Iterator<Item = usize> {
        let axes =
            [(1, self.columns), (self.columns, self.rows), (self.columns * self.rows, self.layers)];
        let both_ways = move |(stride, length): (usize, usize)| {
            let place = cell / stride % length;
            let before = (place >= distance).then(|| cell - distance * stride);
            before.into_iter().chain((place + distance < length).then(|| cell + distance * stride))
        };
        axes.into_iter().flat_map(both_ways)
    }
}

/// Every other layer holds a snake, and those between them join its ends in turn.
fn on_snake(sides: Sides, z: usize, y: usize, x: usize) -> bool {
    let turn = |row: usize| if row % 4 < 2 { sides.columns - 1 } else { 0 };
    let last_row = (sides.rows - 1) / 2 * 2;
    match z % 4 {
        1 => (y, x) == (last_row, turn(last_row)),
        3 => (y, x) == (0, 0),
        _ => y.is_multiple_of(2) || x == turn(y) && y < last_row,
    }
}

fn upright_snake(sides: Sides, _: &mut Random) -> Column {
    let turned = Sides { rows: sides.columns, columns: sides.rows, ..sides };
    sides.walls(|z, y, x| !on_snake(turned, z, x, y))
}

/// Rings, each cut once and joined to the next.
fn spiral(sides: Sides, _: &mut Random) -> Column {
    sides.walls(|_, y, x| {
        let inset = sides.inset(y, x);
        (inset % 2 == 1) != (x == inset && y == inset + 1 && 2 * y < sides.rows + 1)
    })
}

/// One path between any two cells, dug depth first.
fn maze(sides: Sides, random: &mut Random) -> Column {
    let (mut cells, mut trail) = (vec![WALL; sides.count()], vec![0]);
    cells[0] = OPEN;
    while let Some(&cell) = trail.last() {
        let closed: Vec<_> =
            sides.neighbours(cell, 2).filter(|&next| cells[next] == WALL).collect();
        if closed.is_empty() {
            trail.pop();
            continue;
        }
        let next = random.pick(&closed);
        (cells[next], cells[(cell + next) / 2]) = (OPEN, OPEN);
        trail.push(next);
    }
    cells.into_iter().collect()
}

/// Its many tips are equally far from the first cell, so a search holds them all at once.
fn h_tree(sides: Sides, _: &mut Random) -> Column {
    let mut cells = vec![WALL; sides.count()];
    let reach = |length: usize| 1 << (length + 1).ilog2() >> 1;
    let (down, across) = (reach(sides.rows), reach(sides.columns));
    let mut open = |y: usize, x: usize| cells[y * sides.columns + x] = OPEN;
    (0..across).for_each(|x| open(0, x));
    (0..down).for_each(|y| open(y, across - 1));
    let mut pending = vec![(down - 1, across - 1, down / 2, across / 2)];
    while let Some((y, x, down, across)) = pending.pop() {
        if down < 2 || across < 2 {
            continue;
        }
        (x - across..=x + across).for_each(|x| open(y, x));
        for x in [x - across, x + across] {
            (y - down..=y + down).for_each(|y| open(y, x));
            pending.extend([y - down, y + down].map(|y| (y, x, down / 2, across / 2)));
        }
    }
    cells.into_iter().collect()
}

fn percolation(sides: Sides, random: &mut Random) -> Column {
    let open_percent = if sides.layers > 1 { 32 } else { 60 } + random.below(8);
    sides.walls(|_, _, _| random.below(100) >= open_percent)
}

/// Two halves that touch only if an index leaves the grid.
fn wrapping(sides: Sides, random: &mut Random) -> Column {
    let is_upright = random.variant(2) == 0;
    sides.walls(|_, y, x| if is_upright { x == sides.columns / 2 } else { y == sides.rows / 2 })
}

fn winding_slope(sides: Sides, _: &mut Random) -> Column {
    sides.cells(|z, y, x| {
        let row = z * sides.rows + if z % 2 == 0 { y } else { sides.rows - 1 - y };
        row * sides.columns + if row.is_multiple_of(2) { x } else { sides.columns - 1 - x }
    })
}

/// The open cells that can be reached from one of them.
pub(crate) struct Region {
    pub size: usize,
    /// The start, and then its first neighbour if it has one.
    pub nearest: Vec<usize>,
    pub farthest: usize,
}

impl Region {
    pub fn around(start: usize, sides: Sides, is_open: impl Fn(usize) -> bool) -> Self {
        let mut is_new: Vec<_> = (0..sides.count()).map(|it| it != start && is_open(it)).collect();
        let mut region = Self { size: 0, nearest: Vec::new(), farthest: start };
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            queue.extend(sides.neighbours(cell, 1).filter(|&it| std::mem::take(&mut is_new[it])));
            region.nearest.extend((region.size < 2).then_some(cell));
            (region.size, region.farthest) = (region.size + 1, cell);
        }
        region
    }
}
