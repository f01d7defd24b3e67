//! The order of the cuts of a text.

use std::ops::Range;
use std::sync::Arc;

use super::document::{self, Document, Removal};
use super::{counts, numbers, references};
use crate::edit::deferred::{Edit, Edited};
use crate::edit::pieces::{Sequence, in_turn, pieces};

/// Edits of an input whose format is unknown, which may well make it illegal.
///
/// The boldest come first. Each result is shorter than `input`, or as long and earlier in byte
/// order, so taking one after another comes to an end.
pub fn text_cuts(input: &[u8]) -> impl Iterator<Item = Edit> + Send + use<> {
    let (document, original) = (Arc::new(Document::new(input)), Arc::<[u8]>::from(input));
    let removals = references::removals(&document).into_iter().chain(counts::removals(&document));
    let by_pieces = |Removal { pieces, remove }| -> Sequence<Document> {
        let document = document.clone();
        Box::new(pieces.map(move |piece| document.edited(|lines| remove(lines, piece))))
    };
    let cuts = in_turn(removals.map(by_pieces).collect())
        .chain(without_lines(document.clone()))
        .chain(without_tokens(document.clone()))
        .chain(numbers::cuts(document.clone()))
        .chain(without_characters(document));
    cuts.map(move |cut| {
        let (input, original) = (cut.to_bytes(), original.clone());
        let is_simpler = (input.len(), &input[..]) < (original.len(), &original[..]);
        Edit(Box::new(move || is_simpler.then_some(Edited { input, size: None })))
    })
}

fn without_lines(document: Arc<Document>) -> impl Iterator<Item = Document> {
    pieces(document.lines.len()).map(move |piece| document.edited(|lines| drop(lines.drain(piece))))
}

/// The pieces of each of some things, given their lengths. No piece is a whole thing.
fn parts<T: Copy>(lengths: Vec<(T, usize)>) -> impl Iterator<Item = (T, Range<usize>)> {
    lengths.into_iter().flat_map(|(it, len)| pieces(len).skip(1).map(move |piece| (it, piece)))
}

fn without_tokens(document: Arc<Document>) -> impl Iterator<Item = Document> {
    let cuts = parts(document.lines.iter().map(Vec::len).enumerate().collect());
    cuts.map(move |(line, piece)| document.edited(|lines| drop(lines[line].drain(piece))))
}

fn without_characters(document: Arc<Document>) -> impl Iterator<Item = Document> {
    let words = document.tokens().filter(|(_, token)| document::integer(token).is_none());
    let cuts = parts(words.map(|(place, token)| (place, token.len())).collect());
    cuts.map(move |((line, token), piece)| {
        document.edited(|lines| drop(lines[line][token].drain(piece)))
    })
}
