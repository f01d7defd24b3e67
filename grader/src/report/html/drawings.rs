//! Drawings of the small grids, trees and graphs of a problem that has a format.

use std::f64::consts::TAU;

use maud::html;
use verdikt_generator::{Figure, Format};

use super::picture::Picture;
use crate::report::text;

const WIDTH: usize = 560;
const GAP: usize = 16;
const RADIUS: f64 = 12.0;
const MOST_FIGURES: usize = 6;

/// Side by side, for as long as they fit.
pub fn draw(format: &Format, input: &str) -> Option<Picture> {
    let mut pictures = Vec::new();
    for figure in format.figures(input.as_bytes()).iter().take(MOST_FIGURES) {
        match figure {
            Figure::Grid { rows, columns, cells } => {
                pictures
                    .extend(cells.chunks(rows * columns).map(|layer| grid(*columns, layer, cells)));
            }
            Figure::Graph { vertices, edges, is_directed } => {
                pictures.push(graph(vertices, edges, *is_directed))
            }
            _ => {}
        }
    }
    let (mut left, mut top, mut width, mut height) = (0, 0, 0, 0);
    let mut places = Vec::new();
    for picture in &pictures {
        if left > 0 && left + picture.width > WIDTH {
            (left, top) = (0, height + GAP);
        }
        places.push(format!("translate({left} {top})"));
        (width, height) = (width.max(left + picture.width), height.max(top + picture.height));
        left += picture.width + GAP;
    }
    let shapes = html! { @for (picture, place) in pictures.iter().zip(places) { g transform=(place) { (picture.shapes) } } };
    Some(Picture { width, height, shapes, caption: pictures.first()?.caption })
}

/// `all` are the cells of every layer, which share their colours.
fn grid(columns: usize, cells: &[String], all: &[String]) -> Picture {
    let number = |cell: &str| cell.parse::<f64>().ok();
    let mut kinds: Vec<_> = all.iter().collect();
    kinds.sort_by(|a, b| {
        number(a).unwrap_or(0.0).total_cmp(&number(b).unwrap_or(0.0)).then(a.cmp(b))
    });
    kinds.dedup();
    let color = |cell: &String| {
        let rank = kinds.iter().position(|kind| *kind == cell).unwrap_or(0);
        match cell.as_str() {
            _ if number(cell).is_some() => {
                format!("hsl(205 75% {}%)", 92 - 42 * rank / (kinds.len() - 1).max(1))
            }
            "." | " " => "hsl(205 20% 92%)".into(),
            "#" => "hsl(205 10% 55%)".into(),
            // The golden angle keeps neighbouring letters' hues apart.
            _ => format!("hsl({} 65% 68%)", rank * 137 % 360),
        }
    };
    let rows = cells.len() / columns;
    let side = (WIDTH / columns.max(rows)).clamp(2, 28);
    let shapes = html! {
        @for (index, cell) in cells.iter().enumerate() {
            @let (x, y) = (index % columns * side, index / columns * side);
            rect x=(x) y=(y) width=(side - 1) height=(side - 1) fill=(color(cell)) {}
            @if side >= 10 + 6 * cell.chars().count() {
                text .number x=(x + side / 2) y=(y + side / 2) { (text::inline(cell)) }
            }
        }
    };
    Picture { width: columns * side, height: rows * side, shapes, caption: "The input's grid." }
}

type Edge = (usize, usize, String);

fn graph(vertices: &[String], edges: &[Edge], is_directed: bool) -> Picture {
    let as_tree = tree_places(vertices.len(), edges);
    let caption = if as_tree.is_some() { "The input's tree." } else { "The input's graph." };
    let places = as_tree.unwrap_or_else(|| ring_places(vertices.len()));
    let extent =
        |axis: usize| places.iter().map(|place| place[axis] as usize).max().unwrap_or(0) + 30;
    let shapes = html! {
        @for (position, (from, to, label)) in edges.iter().enumerate() {
            @let is_parallel = |other: &&Edge| [(*from, *to), (*to, *from)].contains(&(other.0, other.1));
            @let (path, [x, y]) = curve(places[*from], places[*to], edges[..position].iter().filter(is_parallel).count(), is_directed);
            path d=(path) fill="none" stroke="gray" {}
            @if !label.is_empty() { text x=(x.round() + 3.0) y=(y.round()) { (text::inline(label)) } }
        }
        @for (name, [x, y]) in vertices.iter().zip(&places) {
            circle cx=(x) cy=(y) r=(RADIUS) fill="hsl(205 75% 80%)" {}
            text .number x=(x) y=(y) { (name) }
        }
    };
    Picture { width: extent(0) + 50, height: extent(1), shapes, caption }
}

/// An edge's path and its middle. Each further edge between two vertices bends further out.
fn curve(
    [x, y]: [f64; 2],
    [to_x, to_y]: [f64; 2],
    earlier: usize,
    is_directed: bool,
) -> (String, [f64; 2]) {
    let length = (to_x - x).hypot(to_y - y);
    if length == 0.0 {
        let reach = 32.0 + 8.0 * earlier as f64;
        return (format!("M{x} {y}c{reach} -{reach} {reach} {reach} 0 0"), [x + reach * 0.75, y]);
    }
    let bend = earlier as f64 * 26.0 / length * if (x, y) < (to_x, to_y) { 1.0 } else { -1.0 };
    let [via_x, via_y] =
        [(x + to_x) / 2.0 - (to_y - y) * bend, (y + to_y) / 2.0 + (to_x - x) * bend];
    let mut path = format!("M{x} {y}Q{via_x:.0} {via_y:.0} {to_x} {to_y}");
    if is_directed {
        let back = (via_y - to_y).atan2(via_x - to_x);
        let point = |angle: f64, away: f64| {
            format!("{:.0} {:.0}", to_x + away * angle.cos(), to_y + away * angle.sin())
        };
        let [left, right] = [back - 0.2, back + 0.2].map(|angle| point(angle, RADIUS + 8.0));
        path += &format!("M{left}L{}L{right}", point(back, RADIUS));
    }
    (path, [(x + to_x + 2.0 * via_x) / 4.0, (y + to_y + 2.0 * via_y) / 4.0])
}

fn ring_places(count: usize) -> Vec<[f64; 2]> {
    let radius = (count as f64 * 14.0).clamp(40.0, 220.0);
    let place = |vertex: usize| {
        let (sine, cosine) = (TAU * vertex as f64 / count as f64).sin_cos();
        [sine, -cosine].map(|part| (30.0 + radius * (1.0 + part)).round())
    };
    (0..count).map(place).collect()
}

/// Each vertex above the middle of its leaves, with the first at the top. `None` unless it is a tree.
fn tree_places(count: usize, edges: &[Edge]) -> Option<Vec<[f64; 2]>> {
    fn place(
        vertex: usize,
        depth: f64,
        edges: &[Edge],
        places: &mut [Option<[f64; 2]>],
        next_leaf: &mut f64,
    ) {
        let first_leaf = *next_leaf;
        places[vertex] = Some([0.0; 2]);
        for &(from, to, _) in edges.iter().filter(|edge| edge.0 == vertex || edge.1 == vertex) {
            if places[from + to - vertex].is_none() {
                place(from + to - vertex, depth + 1.0, edges, places, next_leaf);
            }
        }
        *next_leaf = next_leaf.max(first_leaf + 1.0);
        places[vertex] = Some([(first_leaf + *next_leaf) * 22.0, 16.0 + depth * 48.0]);
    }
    let mut places = vec![None; Some(count).filter(|&count| count == edges.len() + 1)?];
    place(0, 0.0, edges, &mut places, &mut 0.0);
    places.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(format: &str, input: &str) -> Option<(String, &'static str)> {
        draw(&Format::parse(format).unwrap(), input).map(|it| (it.shapes.into_string(), it.caption))
    }

    #[test]
    fn a_grid_has_a_square_for_each_cell_and_its_letters_stay_text() {
        let format = "h w\ng[h][w]\nwhere\n1 <= h, w <= 9\ng is char \".<\"";
        let (shapes, _) = drawn(format, "2 3\n.<.\n...\n").unwrap();
        assert_eq!((shapes.matches("<rect").count(), shapes.matches("&lt;").count()), (6, 1));
        assert!(drawn(format, "2 3\n.<.\n").is_none());
    }

    #[test]
    fn a_tree_hangs_from_its_first_vertex_and_another_graph_lies_on_a_ring() {
        let format = "n m\nrepeat m: u v\nwhere\n1 <= n, m <= 9\n(u, v) is graph on 1..n";
        let (shapes, caption) = drawn(format, "3 2\n2 1\n1 3\n").unwrap();
        assert!(
            shapes.contains(r#"cx="44" cy="16""#) && shapes.contains(r#"cx="66" cy="64""#),
            "{shapes}"
        );
        assert_eq!(caption, "The input's tree.");
        assert_eq!(drawn(format, "3 2\n1 1\n2 3\n").unwrap().1, "The input's graph.");
    }
}
