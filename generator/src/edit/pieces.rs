//! The order in which parts of an input are tried: the boldest first.

use std::collections::VecDeque;
use std::iter::{from_fn, successors};
use std::ops::Range;

pub(super) type Sequence<T> = Box<dyn Iterator<Item = T> + Send>;

/// `0..len` in one piece, then in halves, in quarters, and so on down to single items.
pub(super) fn pieces(len: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = successors(Some(len.max(1)), |&width| (width > 1).then(|| width.div_ceil(2)));
    widths.flat_map(move |width| {
        (0..len).step_by(width).map(move |start| start..len.min(start + width))
    })
}

/// The first of each sequence, then the second of each, so that all bold cuts come before fine ones.
pub(super) fn in_turn<T>(sequences: Vec<Sequence<T>>) -> impl Iterator<Item = T> {
    let mut waiting = VecDeque::from(sequences);
    from_fn(move || {
        loop {
            let mut sequence = waiting.pop_front()?;
            if let Some(item) = sequence.next() {
                waiting.push_back(sequence);
                return Some(item);
            }
        }
    })
}
