use verdikt_solver::surface::{Heights, MAX_HEIGHT, MAX_SIDE};

use crate::family::{Family, Make};
use crate::random::Random;

const fn family(name: &'static str, catches: &'static str, make: Make) -> Family {
    Family { name, catches, max_size: MAX_SIDE, make }
}

#[rustfmt::skip]
pub(super) const FAMILIES: &[Family] = &[
    family("random", "most mistakes in the formula", |n, random| uniform(n, n, MAX_HEIGHT, random)),
    family("random-low", "mishandling equal neighbours (heights 1 to 3)", |n, random| uniform(n, n, 3, random)),
    family("random-high", "slow cube-by-cube counting (heights 91 to 100)", |n, random| by_cell(n, n, |_, _| random.within(91..=MAX_HEIGHT))),
    family("random-extremes", "rounding a large, irregular sum (heights 1 and 100)", |n, random| by_cell(n, n, |_, _| tall_if(random.within(0..=1) == 1))),
    family("random-shape", "mixing up N and M (both are random, up to the size)", random_shape),
    family("row", "mixing up N and M; assuming a second row", |n, random| uniform(1, n, MAX_HEIGHT, random)),
    family("column", "mixing up N and M; assuming a second column", |n, random| uniform(n, 1, MAX_HEIGHT, random)),
    family("wide", "using N for both sides, when M is larger", |n, random| uniform(n.div_ceil(2), n, MAX_HEIGHT, random)),
    family("tall", "using N for both sides, when M is smaller", |n, random| uniform(n, n.div_ceil(2), MAX_HEIGHT, random)),
    family("flat", "no margin round the array, or above the tallest stack", |n, _| by_cell(n, n, |_, _| MAX_HEIGHT)),
    family("flat-low", "forgetting the top or the underside", |n, _| by_cell(n, n, |_, _| 1)),
    family("dent", "an input buffer that is a few bytes short: only the last stacks differ from flat", dent),
    family("checkerboard", "a narrow sum; a double printed with six digits", |n, _| by_cell(n, n, |r, c| tall_if((r + c).is_multiple_of(2)))),
    family("snake", "walking the surface recursively; adding up silhouettes", snake),
    family("valleys", "adding up silhouettes, along rows", |n, _| by_cell(n, n, |_, c| tall_if(c.is_multiple_of(2)))),
    family("valleys-across", "adding up silhouettes, along columns", |n, _| by_cell(n, n, |r, _| tall_if(r.is_multiple_of(2)))),
    family("pits", "missing walls that cannot be seen from the side", |n, _| by_cell(n, n, |r, c| tall_if(r & c & 1 == 0))),
    family("towers", "missing walls that a taller stack hides from view", |n, random| by_cell(n, n, |r, c| if r & c & 1 == 1 { random.within(2..=MAX_HEIGHT) } else { 1 })),
    family("stairs", "counting rises from one side only", |n, _| by_cell(n, n, |r, c| ramp(r + c, 2 * (n - 1)))),
    family("stairs-down", "counting falls as rises; an unsigned difference", |n, _| by_cell(n, n, |r, c| MAX_HEIGHT + 1 - ramp(r + c, 2 * (n - 1)))),
    family("bowl", "counting only new maxima", |n, _| by_cell(n, n, |r, c| ramp((2 * r).abs_diff(n - 1).max((2 * c).abs_diff(n - 1)), n - 1))),
];

fn text(rows: Vec<Vec<usize>>) -> Vec<u8> {
    Heights::new(rows).expect("callers keep to the problem's limits").to_text()
}

fn by_cell(rows: usize, columns: usize, mut height: impl FnMut(usize, usize) -> usize) -> Vec<u8> {
    text((0..rows).map(|r| (0..columns).map(|c| height(r, c)).collect()).collect())
}

fn uniform(rows: usize, columns: usize, tallest: usize, random: &mut Random) -> Vec<u8> {
    by_cell(rows, columns, |_, _| random.within(1..=tallest))
}

fn random_shape(size: usize, random: &mut Random) -> Vec<u8> {
    let (rows, columns) = (random.within(1..=size), random.within(1..=size));
    uniform(rows, columns, random.within(1..=MAX_HEIGHT), random)
}

/// One tall wall that winds to and fro.
fn snake(size: usize, _: &mut Random) -> Vec<u8> {
    by_cell(size, size, |r, c| match r % 4 {
        1 => tall_if(c == size - 1),
        3 => tall_if(c == 0),
        _ => MAX_HEIGHT,
    })
}

/// As long a text as can be, less one byte.
fn dent(size: usize, random: &mut Random) -> Vec<u8> {
    let low = random.within(10..=MAX_HEIGHT - 1);
    by_cell(size, size, |r, c| if (r + 1, c + 2) == (size, size) { low } else { MAX_HEIGHT })
}

fn tall_if(tall: bool) -> usize {
    if tall { MAX_HEIGHT } else { 1 }
}

/// Rises from the least height at step 0 to the greatest at `last_step`.
fn ramp(step: usize, last_step: usize) -> usize {
    1 + step * (MAX_HEIGHT - 1) / last_step.max(1)
}
