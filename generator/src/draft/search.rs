//! Looks for the cheapest layouts that the samples follow.
//!
//! A statement is a list of steps, each with several readings at a price. Lines that only the
//! samples suggest may stand between them, at a higher price. With no statement they are all that
//! there is. The search is best first, and drops a layout as soon as a sample departs from it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};
use std::rc::Rc;

use super::layout::{self, Count, Field, Node, fields};
use super::samples::{Place, Samples};

const MOST_TRIED: usize = 6000;
const MOST_LINES_READ: usize = 3_000_000;
const MOST_UNSTATED: usize = 8;
const MOST_ON_A_LINE: usize = 12;
const MOST_CHOICES: usize = 6;
/// What a line costs beyond its own price when the statement does not speak of it.
const UNSTATED: usize = 25;

#[derive(Debug, Clone)]
pub(super) enum Piece {
    Node(Node),
    /// A repeat of all that follows.
    Open(Count),
}

#[derive(Debug, Clone)]
pub(super) struct Reading {
    pub cost: usize,
    pub pieces: Vec<Piece>,
    /// How many steps it stands for.
    pub steps: usize,
}

#[derive(Debug, Default)]
pub(super) struct Step {
    pub readings: Vec<Reading>,
    /// The sentence, if it speaks of a line and names no value.
    pub unnamed: Option<usize>,
    /// The lengths that it states.
    pub lengths: Vec<String>,
}

#[derive(Clone)]
struct Partial<'a> {
    pieces: Vec<Piece>,
    step: usize,
    unstated: usize,
    /// Within an open repeat, these are in its first round.
    places: Vec<Place<'a>>,
}

pub(super) struct Search<'a> {
    samples: &'a Samples<'a>,
    steps: &'a [Step],
    /// Each is a layout, a reading to add to it, and whether that is unstated.
    offers: Vec<(Rc<Partial<'a>>, Reading, bool)>,
    queue: BinaryHeap<Reverse<(usize, usize)>>,
    reached: HashSet<Vec<usize>>,
    tried: usize,
}

impl Reading {
    pub fn of(cost: usize, piece: Piece) -> Self {
        Self { cost, pieces: vec![piece], steps: 1 }
    }

    pub fn nothing(cost: usize) -> Self {
        Self { cost, pieces: Vec::new(), steps: 1 }
    }
}

impl<'a> Search<'a> {
    pub fn new(samples: &'a Samples<'a>, steps: &'a [Step]) -> Self {
        let start = Partial { pieces: Vec::new(), step: 0, unstated: 0, places: samples.studied() };
        let first = (Rc::new(start), Reading { steps: 0, ..Reading::nothing(0) }, false);
        let queue = BinaryHeap::from([Reverse((0, 0))]);
        samples.lines_read.set(0);
        Self { samples, steps, offers: vec![first], queue, reached: HashSet::new(), tried: 0 }
    }

    fn accept(&mut self, offer: usize) -> Option<Partial<'a>> {
        let (before, reading, is_unstated) = &self.offers[offer];
        let mut places = before.places.clone();
        for piece in &reading.pieces {
            places.iter_mut().try_for_each(|place| match piece {
                Piece::Node(node) => place.take(node, 1, &mut |_, _, _| {}),
                Piece::Open(Count::Times(count)) => {
                    place.length(count).filter(|&it| it > 0).map(drop)
                }
                Piece::Open(_) => Some(()),
            })?;
        }
        let pieces = [&before.pieces[..], &reading.pieces].concat();
        let step = before.step + reading.steps;
        // Of layouts that have come equally far, the cheapest will do. The first round of an open
        // repeat does not tell them apart, though.
        let is_open = pieces.iter().any(|piece| matches!(piece, Piece::Open(_)));
        let progress = places.iter().flat_map(|place| [place.at, place.values.len()]);
        let is_new =
            is_open || places.is_empty() || self.reached.insert(progress.chain([step]).collect());
        let unstated = before.unstated + usize::from(*is_unstated);
        is_new.then_some(Partial { pieces, step, unstated, places })
    }

    fn offer_more(&mut self, partial: Partial<'a>, cost: usize) {
        let step = self.steps.get(partial.step);
        let stated = step.iter().flat_map(|step| &step.readings).map(|it| (it.clone(), false));
        let mut offers: Vec<_> = stated.collect();
        if partial.unstated < MOST_UNSTATED && !partial.places.is_empty() {
            let unnamed = step.and_then(|step| step.unnamed);
            let lengths = step.map_or(&[][..], |step| &step.lengths);
            for mut reading in unstated(&partial, lengths, self.samples.closing()) {
                reading.steps = usize::from(unnamed.is_some());
                reading.cost +=
                    if unnamed.is_some() || self.steps.is_empty() { 0 } else { UNSTATED };
                for piece in &mut reading.pieces {
                    if let (Piece::Node(node), Some(sentence)) = (piece, unnamed) {
                        node.edit_fields(|field| field.sentence = sentence);
                    }
                }
                offers.push((reading, true));
            }
        }
        let partial = Rc::new(partial);
        for (reading, is_unstated) in offers {
            self.queue.push(Reverse((cost + reading.cost, self.offers.len())));
            self.offers.push((partial.clone(), reading, is_unstated));
        }
    }
}

impl Iterator for Search<'_> {
    type Item = Vec<Node>;

    fn next(&mut self) -> Option<Vec<Node>> {
        while self.tried < MOST_TRIED && self.samples.lines_read.get() < MOST_LINES_READ {
            let Reverse((cost, offer)) = self.queue.pop()?;
            self.tried += 1;
            let Some(partial) = self.accept(offer) else { continue };
            if partial.step >= self.steps.len()
                && matches!(partial.pieces.last(), Some(Piece::Node(_)))
                && let layout = nested(&partial.pieces)
                && self.samples.follow(&layout)
            {
                return Some(layout);
            }
            self.offer_more(partial, cost);
        }
        None
    }
}

fn nested(pieces: &[Piece]) -> Vec<Node> {
    pieces.iter().rfold(Vec::new(), |rest, piece| match piece {
        Piece::Node(node) => [vec![node.clone()], rest].concat(),
        Piece::Open(count) => vec![Node::Repeat(count.clone(), rest)],
    })
}

/// A name that stands until the field's role is known.
pub(super) fn unnamed(number: usize) -> Field {
    Field::value(&format!("unnamed{number}"))
}

/// What might come next in every sample. A layout that explains more with fewer names is cheaper.
fn unstated(partial: &Partial, stated: &[String], closing: Option<String>) -> Vec<Reading> {
    let places = &partial.places;
    let first = fields(&nested(&partial.pieces)).len() + 1;
    let values =
        |from, count| (first + from..first + from + count).map(unnamed).collect::<Vec<_>>();
    // Each length has its price as a count of lines, and as a count of values.
    let mut lengths: Vec<_> = stated.iter().map(|length| (length.clone(), 0, 2)).collect();
    let used = layout::lengths(&nested(&partial.pieces));
    for (name, _) in &places[0].values {
        // A value that counts nothing yet is likelier to count this.
        let again = usize::from(used.iter().any(|it| *it == **name));
        let forms = [
            (name.to_string(), 1 + again, 3 + again),
            (format!("{name} - 1"), 2, 9),
            (format!("2 * {name}"), 2, 4),
        ];
        lengths.extend(
            forms.into_iter().filter(|it| places.iter().any(|at| at.length(&it.0) > Some(1))),
        );
    }
    let next_lines = || places.iter().filter_map(|place| place.rest().first());
    let mut widths: Vec<_> = next_lines().map(Vec::len).collect();
    widths.sort_unstable();
    widths.dedup();
    widths.retain(|width| (1..=MOST_ON_A_LINE).contains(width));
    let mut lines: Vec<_> = widths.iter().map(|&width| (2 + 3 * width, values(0, width))).collect();
    let is_short_number = |line: &Vec<&str>| matches!(line[..], [word] if word.len() < 3 && !word.starts_with('0') && word.parse::<i8>().is_ok());
    if !next_lines().all(is_short_number) {
        lines.extend(
            lengths.iter().map(|(length, _, cost)| (*cost, vec![unnamed(first).array(length)])),
        );
    }
    lines.push((9, vec![unnamed(first), unnamed(first + 1).array(&unnamed(first).name)]));

    let mut readings: Vec<_> = lines
        .iter()
        .map(|(cost, line)| Reading::of(*cost, Piece::Node(Node::Line(line.clone()))))
        .collect();
    let mut counts: Vec<_> = lengths.iter().map(|it| (Count::Times(it.0.clone()), it.1)).collect();
    let open = |cost, count| Reading::of(cost, Piece::Open(count));
    if !partial.pieces.iter().any(|piece| matches!(piece, Piece::Open(_))) {
        let later = if partial.pieces.is_empty() { 0 } else { 5 };
        let ends = closing.map(|line| (Some(line), 7 + later)).into_iter().chain([(None, 21)]);
        for (end, cost) in ends {
            counts.push((Count::Until(unnamed(0), end.clone()), cost));
            readings.push(open(cost + 1, Count::Until(unnamed(0), end)));
        }
        if let ([_], [(name, _)]) = (&partial.pieces[..], &places[0].values[..]) {
            readings.push(open(1, Count::Times(name.to_string())));
        }
    }
    for (count, cost) in counts {
        let choices = choices(places, &count).map(|kinds| {
            let cost = if kinds.keys().all(|word| word.parse::<i64>().is_err()) { 4 } else { 30 };
            let mut used = 0;
            let line = |(word, count)| {
                used += count;
                [vec![Field::literal(word)], values(used - count, count)].concat()
            };
            (cost, Node::OneOf(kinds.into_iter().map(line).collect()))
        });
        let bodies = lines.iter().map(|(cost, line)| (*cost, Node::Line(line.clone())));
        for (own, body) in bodies.chain(choices) {
            let repeat = Piece::Node(Node::Repeat(count.clone(), vec![body]));
            readings.push(Reading::of(cost + own - 1, repeat));
        }
    }
    readings
}

/// A few first words, each with its own number of values.
fn choices<'a>(places: &[Place<'a>], count: &Count) -> Option<BTreeMap<&'a str, usize>> {
    let (mut kinds, mut seen) = (BTreeMap::new(), 0);
    for place in places {
        let count = match count {
            Count::Times(count) => place.length(count)?,
            Count::Until(_, closing) => place.rest().len().checked_sub(closing.iter().len())?,
        };
        for line in place.rest().get(..count)? {
            let (word, values) = line.split_first()?;
            seen += 1;
            if *kinds.entry(*word).or_insert(values.len()) != values.len()
                || kinds.len() > MOST_CHOICES
            {
                return None;
            }
        }
    }
    let is_plain =
        kinds.iter().all(|(word, &count)| !word.contains('"') && count <= MOST_ON_A_LINE);
    (is_plain && (2..seen).contains(&kinds.len()) && kinds.values().any(|&count| count > 0))
        .then_some(kinds)
}
