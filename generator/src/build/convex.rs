//! `convex`, met by construction.
//!
//! Few points have a hull with enough corners. More corners are taken from the polygon whose sides
//! are the shortest vectors of all directions, which has about as many as its square can hold.

use std::ops::Range;

use super::builder::{Builder, Built, Stuck};
use crate::format::expr::gcd;
use crate::format::model::{Demand, ScopeId};
use crate::format::polygon::{Point, turn, wrong_corner};
use crate::format::solver::Spans;
use crate::format::span::{Int, Span};
use crate::random::Random;

/// The hull of a few random points seldom has more corners.
const MOST_RANDOM_CORNERS: usize = 10;
const RANDOM_HULLS: usize = 20;

impl Builder<'_> {
    pub fn make_convex(&mut self, scope: ScopeId, rows: Range<usize>, spans: &Spans) -> Built {
        for property in self.model.properties_of(scope) {
            let (Demand::Convex, &[x, y]) = (&property.demand, &property.vars[..]) else {
                continue;
            };
            let count = rows.len();
            let proposed = hull(rows.clone().map(|row| self.input.pair([x, y], row)).collect());
            let window = [x, y].map(|var| self.window(var, spans[var], count));
            let mut corners = Some(proposed)
                .filter(|corners| corners.len() == count)
                .or_else(|| polygon(count, window, self.random))
                .or_else(|| polygon(count, [spans[x], spans[y]], self.random))
                .ok_or(Stuck::In(scope))?;
            corners.rotate_left(self.random.below(count));
            for (row, corner) in rows.clone().zip(corners) {
                self.input.set_pair([x, y], row, corner);
            }
        }
        Ok(())
    }
}

/// Its corners, counterclockwise.
fn hull(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_unstable();
    points.dedup();
    let mut corners = Vec::new();
    for _ in 0..2 {
        let start = corners.len();
        for &point in &points {
            while corners[start..].last_chunk().is_some_and(|&[a, b]| turn(a, b, point) <= 0) {
                corners.pop();
            }
            corners.push(point);
        }
        corners.pop();
        points.reverse();
    }
    corners
}

fn polygon(count: usize, room: [Span; 2], random: &mut Random) -> Option<Vec<Point>> {
    let mut hulls = (1..=RANDOM_HULLS)
        .take_while(|_| count <= MOST_RANDOM_CORNERS)
        .map(|round| hull((0..count * round).map(|_| room.map(|side| random.int(side))).collect()));
    let corners = match hulls.find(|corners| corners.len() >= count) {
        Some(corners) => corners,
        None => stretched(densest(2 * count, room), room, random),
    };
    let (mut wanted, mut left) = (count, corners.len() + 1);
    let kept = corners.into_iter().filter(|_| {
        left -= 1;
        let is_kept = random.below(left) < wanted;
        wanted -= usize::from(is_kept);
        is_kept
    });
    Some(kept.collect::<Vec<_>>()).filter(|corners| corners.len() == count)
}

/// A polygon of about `count` corners, or of as many as fit, that touches both axes.
fn densest(count: usize, room: [Span; 2]) -> Vec<Point> {
    let [width, height] = room.map(|side| side.count() - 1);
    let (long, short) = (width.max(height), width.min(height));
    // One side along each axis, and then each slanted side in four mirror images.
    let (mut slanted, mut left) = (Vec::new(), [long - 1, short - 1]);
    let aspect = (long / short.max(1)).max(1);
    for norm in (aspect + 1..).take_while(|_| short > 0) {
        let before = slanted.len();
        for up in 1..=(norm - 1) / aspect {
            let side = [norm - up * aspect, up];
            if gcd(side[0], up) == 1 && (0..2).all(|axis| 2 * side[axis] <= left[axis]) {
                left = [0, 1].map(|axis| left[axis] - 2 * side[axis]);
                slanted.push(side);
            }
        }
        let is_full = slanted.len() == before && norm > aspect + 1;
        if is_full || 4 * slanted.len() >= count {
            break;
        }
    }
    slanted.sort_unstable_by(|a, b| (a[1] * b[0]).cmp(&(b[1] * a[0])));
    let back = slanted.iter().rev().map(|&[x, y]| [-x, y]);
    let half: Vec<_> =
        [[1, 0]].into_iter().chain(slanted.iter().copied()).chain([[0, 1]]).chain(back).collect();
    let sides = half.iter().copied().chain(half.iter().map(|side| side.map(|it| -it)));
    let mut at = [slanted.iter().map(|side| side[0]).sum(), 0];
    let corners = sides.map(|side| {
        at = [at[0] + side[0], at[1] + side[1]];
        if width >= height { at } else { [at[1], at[0]] }
    });
    hull(corners.filter(|_| short > 0).collect())
}

/// Scales the corners to fill `room`, and moves each a little if that keeps them convex.
fn stretched(mut corners: Vec<Point>, room: [Span; 2], random: &mut Random) -> Vec<Point> {
    let mut play = [0; 2];
    for axis in 0..2 {
        let extent = corners.iter().map(|corner| corner[axis]).max().unwrap_or(1);
        let (scale, spare) = ((room[axis].count() - 1) / extent, (room[axis].count() - 1) % extent);
        let start = room[axis].lo + random.int(Span::new(0, spare));
        corners.iter_mut().for_each(|corner| corner[axis] = start + corner[axis] * scale);
        play[axis] = scale / (8 * corners.len().isqrt() as Int + 8);
    }
    let mut shift = |value: Int, axis: usize| {
        room[axis].clamp(value + random.int(Span::new(-play[axis], play[axis])))
    };
    let moved: Vec<_> = corners.iter().map(|it| [shift(it[0], 0), shift(it[1], 1)]).collect();
    if wrong_corner(&moved).is_none() { moved } else { corners }
}
