//! Drawings of the built-in problems' small inputs.

use maud::{Markup, html};

pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub shapes: Markup,
    pub caption: &'static str,
}

/// `None` for another problem, and for an input that is too large or not what it should be.
pub fn draw(problem: &str, input: &str) -> Option<Picture> {
    let numbers =
        || input.split_whitespace().map(|word| word.parse().ok()).collect::<Option<Vec<_>>>();
    match problem {
        "asteroids" => slices(input),
        "surface" => height_map(&numbers()?),
        "zorder" => z_path(&numbers()?),
        _ => None,
    }
}

fn slices(input: &str) -> Option<Picture> {
    let mut words = input.split_whitespace();
    let side: usize = words.next()?.parse().ok().filter(|side| (1..=16).contains(side))?;
    let rocks: Vec<bool> = words.flat_map(str::bytes).map(|cell| cell == b'*').collect();
    let groups = (rocks.len() == side.pow(3)).then(|| label_groups(&rocks, side))?;

    let cell = (120 / side).clamp(9, 28);
    let pitch = side * cell + 16;
    let abreast = (560 / pitch).clamp(1, side);
    // The golden angle keeps neighbouring numbers' hues apart.
    let color = |group: &usize| format!("hsl({} 65% 65%)", group * 137 % 360);
    let shapes = html! {
        @for (slice, groups) in groups.chunks(side * side).enumerate() {
            @let (left, top) = (slice % abreast * pitch, slice / abreast * (pitch + 8));
            g transform={ "translate(" (left) " " (top) ")" } {
                text y="11" { "slice " (slice + 1) }
                @for (index, group) in groups.iter().enumerate() {
                    @let (x, y) = (index % side * cell, index / side * cell + 16);
                    @match group {
                        Some(group) => (square(x, y, cell, &color(group), group + 1)),
                        None => rect .space x=(x) y=(y) width=(cell - 1) height=(cell - 1) {},
                    }
                }
            }
        }
    };
    let (width, height) = (abreast * pitch, side.div_ceil(abreast) * (pitch + 8));
    let caption = "The slices, with each group in its own colour.";
    Some(Picture { width, height, shapes, caption })
}

/// Each rock's group, numbered from 0 in reading order.
fn label_groups(rocks: &[bool], side: usize) -> Vec<Option<usize>> {
    let (mut groups, mut count) = (vec![None; rocks.len()], 0);
    for start in 0..rocks.len() {
        let mut pending = vec![start];
        let is_new_group = rocks[start] && groups[start].is_none();
        while let Some(at) = pending.pop() {
            if rocks[at] && groups[at].is_none() {
                groups[at] = Some(count);
                for stride in [1, side, side * side] {
                    let along = at / stride % side;
                    pending.extend((along > 0).then(|| at - stride));
                    pending.extend((along + 1 < side).then_some(at + stride));
                }
            }
        }
        count += usize::from(is_new_group);
    }
    groups
}

fn height_map(numbers: &[usize]) -> Option<Picture> {
    let (&[rows @ 1..=100, columns @ 1..=100], heights) = numbers.split_first_chunk()? else {
        return None;
    };
    let tallest = *heights.iter().max().filter(|_| heights.len() == rows * columns)?;
    let cell = (560 / rows.max(columns)).min(32);
    let shapes = html! {
        @for (index, &height) in heights.iter().enumerate() {
            @let lightness = 92.0 - 42.0 * height as f64 / tallest.max(1) as f64;
            @let (x, y) = (index % columns * cell, index / columns * cell);
            (square(x, y, cell, &format!("hsl(205 75% {lightness:.0}%)"), height))
        }
    };
    let caption = "The stacks from above. Darker is taller.";
    Some(Picture { width: columns * cell, height: rows * cell, shapes, caption })
}

fn z_path(numbers: &[usize]) -> Option<Picture> {
    /// The deepest board that is drawn cell by cell.
    const DEEPEST: usize = 4;
    let &[order @ 1..=15, row, column] = numbers else { return None };
    let depth = order.min(DEEPEST);
    let side = 1 << depth;
    let target = (column >> (order - depth), row >> (order - depth));
    let every_other_bit = |bits: usize| (0..depth).map(|bit| (bits >> (2 * bit) & 1) << bit).sum();
    let visits: Vec<(usize, usize)> =
        (0..side * side).map(|step| (every_other_bit(step), every_other_bit(step >> 1))).collect();
    let reached = visits.iter().position(|&place| place == target)?;

    let cell = (320 / side).min(40);
    let centre =
        |&(x, y): &(usize, usize)| format!("{},{} ", x * cell + cell / 2, y * cell + cell / 2);
    let shapes = html! {
        @for (step, (x, y)) in visits.iter().enumerate() {
            rect .space .target[step == reached] x=(x * cell) y=(y * cell)
                width=(cell - 1) height=(cell - 1) {}
        }
        polyline .ahead points=(visits[reached..].iter().map(centre).collect::<String>()) {}
        polyline .behind points=(visits[..=reached].iter().map(centre).collect::<String>()) {}
    };
    let caption = match order {
        ..=DEEPEST => "The path up to the cell that is asked for.",
        _ => {
            "The path through 16 × 16 blocks of cells, up to the block that holds the cell asked for."
        }
    };
    Some(Picture { width: side * cell, height: side * cell, shapes, caption })
}

/// With its number, if there is room.
fn square(x: usize, y: usize, size: usize, color: &str, number: usize) -> Markup {
    html! {
        rect x=(x) y=(y) width=(size - 1) height=(size - 1) fill=(color) {}
        @if size >= 18 { text .number x=(x + size / 2) y=(y + size / 2) { (number) } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rocks_share_a_colour_only_through_a_face() {
        let rocks = |cells: &str| cells.bytes().map(|cell| cell == b'*').collect::<Vec<_>>();
        let groups = label_groups(&rocks(".**..*.."), 2);
        assert_eq!(groups, [None, Some(0), Some(1), None, None, Some(0), None, None]);
    }

    #[test]
    fn the_z_path_stops_at_the_cell_asked_for() {
        let shapes = draw("zorder", "1 1 0\n").unwrap().shapes.into_string();
        assert!(shapes.contains(r#"class="behind" points="20,20 60,20 20,60 ""#), "{shapes}");
    }

    #[test]
    fn an_input_of_another_shape_gets_no_picture() {
        for problem in ["asteroids", "surface", "zorder"] {
            for input in ["", "0", "2\n*.", "2 2 9", "99999999999 1 1", "0 0 0", "x"] {
                assert!(draw(problem, input).is_none(), "{problem} {input}");
            }
        }
    }
}
