//! Removes items that other lines name by number, as edges name vertices and queries name places
//! in an array, and mends those lines.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use super::document::{Document, Line, Removal, count, spelled};

/// The header is the first line, or follows the number of tests.
const HEADER_LINES: usize = 2;
/// Weights, colours and the like, between the header and the records.
const MOST_LISTS: usize = 3;
/// Each takes memory, even if no line names it.
const MOST_ITEMS: usize = 1_000_000;

/// What becomes of a record that names a removed item.
#[derive(Clone, Copy, PartialEq)]
enum Repair {
    /// It names a neighbour in the graph instead, so trees stay trees and nothing is cut off.
    Contract,
    Drop,
    /// It names the next item that is left, so ranges stay ranges.
    Slide,
}

/// A header that starts with the number of items, lists with a token for each, and records.
#[derive(Clone)]
struct Layout {
    header: usize,
    items: usize,
    /// The number of the first item.
    first: usize,
    records: Range<usize>,
    /// Where the header counts the records. A tree's edges need no count.
    counted_at: Option<usize>,
}

pub fn removals(document: &Document) -> Vec<Removal> {
    let mut removals = Vec::new();
    for layout in layouts(&document.lines) {
        let is_graph =
            document.lines[layout.records.clone()].iter().all(|it| layout.ends(it).is_some());
        let is_counted = layout.counted_at.is_some();
        let repairs = [
            (Repair::Contract, is_graph),
            (Repair::Slide, is_counted),
            (Repair::Drop, is_graph && is_counted),
        ];
        for (repair, _) in repairs.into_iter().filter(|(_, fits)| *fits) {
            let layout = layout.clone();
            removals.push(Removal::new(layout.items, move |lines, piece| {
                layout.remove(lines, piece, repair)
            }));
        }
    }
    removals
}

fn layouts(lines: &[Line]) -> Vec<Layout> {
    let mut layouts = Vec::new();
    for (header, line) in lines.iter().enumerate().take(HEADER_LINES) {
        let Some(items) = count(&line[0]).filter(|items| (2..=MOST_ITEMS).contains(items)) else {
            continue;
        };
        let lists = lines[header + 1..].iter().take(MOST_LISTS);
        let lists = lists.take_while(|list| list.len() == items).count();
        let stated = (1..line.len().min(3)).filter_map(|at| Some((Some(at), count(&line[at])?)));
        for (counted_at, length) in stated.chain([(None, items - 1)]) {
            // Two items make every edge look like a list.
            let mut starts = (header + 1..=header + 1 + lists).rev();
            let Some(start) = starts.find(|start| (1..=lines.len() - start).contains(&length))
            else {
                continue;
            };
            let records = start..start + length;
            let mut leading =
                lines[records.clone()].iter().flat_map(|record| record.iter().take(2));
            let first = usize::from(!leading.any(|token| token == b"0"));
            layouts.push(Layout { header, items, first, records, counted_at });
        }
    }
    layouts
}

impl Layout {
    fn item(&self, token: &[u8]) -> Option<usize> {
        count(token)?.checked_sub(self.first).filter(|&item| item < self.items)
    }

    fn ends(&self, record: &Line) -> Option<[usize; 2]> {
        Some([self.item(record.first()?)?, self.item(record.get(1)?)?])
    }

    fn remove(&self, lines: &mut Vec<Line>, piece: Range<usize>, repair: Repair) {
        let left = self.items - piece.len();
        if left == 0 {
            return;
        }
        let moved = |item| if item < piece.start { item } else { item - piece.len() };
        let mut heirs: Vec<_> =
            (0..self.items).map(|item| (!piece.contains(&item)).then(|| moved(item))).collect();
        let mut records: Vec<_> = lines.drain(self.records.clone()).collect();
        if repair == Repair::Contract {
            spread(&mut heirs, records.iter().filter_map(|record| self.ends(record)));
        }
        if repair != Repair::Slide {
            records = self.edges_left(records, &heirs);
        }

        let renumber = |token: &mut Vec<u8>| {
            if let Some(item) = self.item(token) {
                *token = spelled(self.first + heirs[item].unwrap_or(piece.start.min(left - 1)));
            }
        };
        if repair == Repair::Slide {
            records.iter_mut().flatten().for_each(renumber);
        }
        // What follows the records is more lists, or queries after their count.
        for (at, line) in lines.iter_mut().enumerate().skip(self.header + 1) {
            if line.len() == self.items && (at < self.records.start || self.items > 3) {
                line.drain(piece.clone());
            } else if at > self.records.start || line.len() > 1 {
                line.iter_mut().for_each(renumber);
            }
        }
        lines[self.header][0] = spelled(left);
        if let Some(at) = self.counted_at {
            lines[self.header][at] = spelled(records.len());
        }
        lines.splice(self.records.start..self.records.start, records);
    }

    /// Renumbered, and without the loops and repeats that merging their ends would make.
    fn edges_left(&self, records: Vec<Line>, heirs: &[Option<usize>]) -> Vec<Line> {
        let is_ordered = records.iter().filter_map(|it| self.ends(it)).all(|[a, b]| a < b);
        let mut seen = HashSet::new();
        let mend = |mut record: Line| {
            let [from, to] = self.ends(&record)?;
            let (a, b) = (heirs[from]?, heirs[to]?);
            let is_new = seen.insert((a.min(b), a.max(b)));
            let ends = if is_ordered { [a.min(b), a.max(b)] } else { [a, b] };
            record.splice(..2, ends.map(|end| spelled(self.first + end)));
            (is_new && (a != b || from == to)).then_some(record)
        };
        records.into_iter().filter_map(mend).collect()
    }
}

/// Gives each item without an heir that of the nearest one with.
fn spread(heirs: &mut [Option<usize>], edges: impl Iterator<Item = [usize; 2]>) {
    let mut neighbours = vec![Vec::new(); heirs.len()];
    for [a, b] in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut queue: VecDeque<_> = (0..heirs.len()).filter(|&item| heirs[item].is_some()).collect();
    while let Some(item) = queue.pop_front() {
        for &next in &neighbours[item] {
            if heirs[next].is_none() {
                heirs[next] = heirs[item];
                queue.push_back(next);
            }
        }
    }
}
