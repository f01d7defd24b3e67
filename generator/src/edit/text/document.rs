//! An input as lines of tokens, which gives back exactly the bytes that it was made from.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::edit::pieces::{Sequence, pieces};

pub type Token = Vec<u8>;
pub type Line = Vec<Token>;

/// A line's number and a token's number in it, from 0.
pub type Place = (usize, usize);

#[derive(Clone)]
pub struct Document {
    pub lines: Vec<Line>,
    ends_with_newline: bool,
}

impl Document {
    pub fn new(text: &[u8]) -> Self {
        let body = text.strip_suffix(b"\n");
        let tokens = |line: &[u8]| line.split(|&byte| byte == b' ').map(Vec::from).collect();
        let lines = body.unwrap_or(text).split(|&byte| byte == b'\n').map(tokens).collect();
        Self { lines, ends_with_newline: body.is_some() }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let lines: Vec<_> = self.lines.iter().map(|line| line.join(&b' ')).collect();
        let mut text = lines.join(&b'\n');
        text.extend((self.ends_with_newline && !lines.is_empty()).then_some(b'\n'));
        text
    }

    pub fn edited(&self, edit: impl FnOnce(&mut Vec<Line>)) -> Self {
        let mut copy = self.clone();
        edit(&mut copy.lines);
        copy
    }

    pub fn tokens(&self) -> impl Iterator<Item = (Place, &Token)> {
        self.lines.iter().enumerate().flat_map(|(line, tokens)| {
            tokens.iter().enumerate().map(move |(place, token)| ((line, place), token))
        })
    }
}

/// The token's value, unless writing that back would change it, as for the bit string `0110`.
pub fn integer(token: &[u8]) -> Option<i128> {
    let value: i128 = str::from_utf8(token).ok()?.parse().ok()?;
    (spelled(value) == token).then_some(value)
}

pub fn count(token: &[u8]) -> Option<usize> {
    integer(token)?.try_into().ok()
}

pub fn spelled(value: impl ToString) -> Token {
    value.to_string().into_bytes()
}

/// Replaces the integers in `lines` by their ranks, counted from `first`. Order and equality stay,
/// so a permutation that lost an item, or a tree that lost a leaf, becomes legal again.
pub fn renumber(lines: &mut [Line], first: i128) {
    let values: BTreeSet<_> = lines.iter().flatten().filter_map(|token| integer(token)).collect();
    let values = Vec::from_iter(values);
    for token in lines.iter_mut().flatten() {
        if let Some(rank) = integer(token).and_then(|value| values.binary_search(&value).ok()) {
            *token = spelled(first + rank as i128);
        }
    }
}

type Remove = dyn Fn(&mut Vec<Line>, Range<usize>) + Send;

/// A guess at some items of the input: the pieces of them to try, and how to take a piece out.
pub struct Removal {
    pub pieces: Sequence<Range<usize>>,
    pub remove: Box<Remove>,
}

impl Removal {
    pub fn new(
        items: usize,
        remove: impl Fn(&mut Vec<Line>, Range<usize>) + Send + 'static,
    ) -> Self {
        Self { pieces: Box::new(pieces(items)), remove: Box::new(remove) }
    }
}
