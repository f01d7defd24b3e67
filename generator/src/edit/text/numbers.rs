//! Moves numbers towards zero.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::document::{Document, Place, integer, renumber, spelled};
use crate::edit::pieces::pieces;

pub fn cuts(document: Arc<Document>) -> impl Iterator<Item = Document> {
    let numbers = document.tokens().filter_map(|(place, token)| Some((place, integer(token)?)));
    let numbers: Vec<(Place, i128)> = numbers.collect();

    // The first line usually holds sizes, which must not be ranked along with the data.
    let ranked = [0, 1].into_iter().map({
        let document = document.clone();
        move |first| document.edited(|lines| renumber(&mut lines[1..], first))
    });

    let places: Vec<Place> = numbers.iter().map(|&(place, _)| place).collect();
    let flattened = pieces(places.len()).filter(|piece| piece.len() > 1);
    let flattened = flattened
        .flat_map(move |piece| [0, 1].map(|value| (places[piece.clone()].to_vec(), value)));

    // A failure that needs two equal numbers survives only if they are lowered together.
    let mut equal = BTreeMap::<i128, Vec<Place>>::new();
    for &(place, value) in &numbers {
        equal.entry(value).or_default().push(place);
    }
    let together = equal.into_iter().filter(|(_, places)| places.len() > 1);
    let alone = numbers.into_iter().map(|(place, value)| (value, vec![place]));
    let lowered = together
        .chain(alone)
        .flat_map(|(value, places)| nearer_zero(value).map(move |value| (places.clone(), value)));

    ranked.chain(flattened.chain(lowered).map(move |(places, value)| {
        document.edited(|lines| {
            places.iter().for_each(|&(line, token)| lines[line][token] = spelled(value))
        })
    }))
}

/// 0, 1 and 2, and then closing in on `value` by halves.
fn nearer_zero(value: i128) -> impl Iterator<Item = i128> {
    let steps = std::iter::successors(Some(value / 2), |step| Some(step / 2));
    let closing_in = steps.take_while(|&step| step != 0).map(move |step| value - step);
    let least = [0, 1, 2]
        .into_iter()
        .filter(move |&small: &i128| small.unsigned_abs() < value.unsigned_abs());
    least.map(move |small| small * value.signum()).chain(closing_in)
}
