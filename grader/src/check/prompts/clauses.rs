//! Passes over the values that stand in prompts, labels and titles, and describes the others.

use std::ops::Range;

use super::atoms::{Atom, Kind};
use super::values::{Input, Part};
use super::words;

/// A negation or a label is looked for among so many parts beside a value.
const REACH: usize = 12;

/// A value that may be a result.
#[derive(Clone)]
pub struct Candidate<'a> {
    pub atoms: &'a [Atom<'a>],
    /// Its place among the output's parts.
    pub place: usize,
    /// It follows a label, or is the subject of its sentence.
    pub is_stated: bool,
    /// It may belong to a prompt: one that has no colon, or one that it numbers.
    pub is_doubtful: bool,
    /// It is negated, or offered as one choice.
    pub is_denied: bool,
    pub is_in_input: bool,
    /// The words of its label, and those that follow it.
    pub before: Vec<&'a str>,
    pub after: Vec<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Colon,
    Question,
    /// Such as `is`, before a value.
    Verb,
    /// A full stop, or the end of the line.
    Stop,
}

struct Clause {
    /// With its ending.
    parts: Range<usize>,
    ending: Ending,
    is_request: bool,
}

pub fn candidates<'a>(parts: &[Part<'a>], input: &Input) -> Vec<Candidate<'a>> {
    let clauses = clauses(parts);
    let introduction = introduction(parts, &clauses);
    let last_line = parts.iter().rposition(Part::starts_line).unwrap_or(0);
    let (mut found, mut before, mut label) = (Vec::new(), Vec::new(), None);
    let mut count = 1;
    for clause in &clauses {
        let own = &parts[clause.parts.clone()];
        let is_title = own.iter().any(|part| part.says(words::TITLES));
        let has_words = own.iter().any(Part::is_word);
        let is_choice = own.iter().rev().nth(1).is_some_and(|last| last.says(words::ALTERNATIVES));
        let first = own.iter().position(|part| part.is_value || part.is_word());
        for (place, part) in clause.parts.clone().zip(own) {
            if part.starts_line() && !(label.is_some() && part.is_value) {
                before.clear();
            }
            if !part.is_value {
                before.extend(part.is_word().then_some(part.atoms[0].text));
                continue;
            }
            let next = parts.get(place + 1).filter(|next| !next.starts_line());
            let is_first = first == Some(place - clause.parts.start);
            let is_labelled = is_first && label.is_some();
            let is_bare = part.starts_line() && next.is_none() && part.atoms[0].kind != Kind::Mark;
            let is_kept = match clause.ending {
                _ if place < introduction => is_bare,
                _ if found.is_empty() && place < last_line && is_offered(parts, place) => false,
                Ending::Stop if clause.is_request => {
                    let follows_verb = parts[place.saturating_sub(1)].says(words::VERBS);
                    place >= last_line || part.is_number() && (next.is_none() || follows_verb)
                }
                _ if clause.is_request => false,
                Ending::Stop => !is_title || is_labelled || !next.is_some_and(Part::is_word),
                Ending::Question => !has_words,
                _ if is_choice => true,
                _ => is_first && next.is_some_and(|next| stands_apart(part, next, label)),
            };
            let is_in_input = input.holds(part.atoms);
            let is_ordinal = is_ordinal(parts, place, count);
            count += usize::from(is_ordinal);
            if is_kept {
                let after = rest_of_line(parts, place).take_while(|part| !part.is_value);
                found.push(Candidate {
                    atoms: part.atoms,
                    place,
                    is_stated: is_labelled || is_first && next.is_some_and(|it| it.says(&["is"])),
                    is_doubtful: clause.is_request || is_ordinal,
                    is_denied: is_denied(parts, place, is_in_input),
                    is_in_input,
                    before: std::mem::take(&mut before),
                    after: after.filter(|it| it.is_word()).map(|it| it.atoms[0].text).collect(),
                });
            } else if is_in_input {
                before.clear();
            }
        }
        // The second half of `=>` or `is:` changes nothing.
        if first.is_some() || clause.ending == Ending::Stop {
            label = Some(clause.ending).filter(|&it| it != Ending::Stop && !clause.is_request);
        }
        if label.is_none() {
            before.clear();
        }
    }
    found
}

/// Whether a value at the start of a label is none of it, as the 1 in `min: 1 max: 9` is. `label`
/// is how the label before it ended.
fn stands_apart(value: &Part, next: &Part, label: Option<Ending>) -> bool {
    let goes_on = next.is_word()
        && next.atoms[0].text.starts_with(char::is_lowercase)
        && !next.says(words::AFTER_SUBJECT);
    match label {
        _ if next.says(words::OPERATORS) => false,
        Some(_) if value.is_number() => true,
        Some(Ending::Verb) => false,
        _ => !goes_on,
    }
}

/// Whether a word is one of several that a title or a menu names, as in `Even/odd` or `even or odd`.
fn is_offered(parts: &[Part], place: usize) -> bool {
    let is_word = |part: &Part| part.is_value && !part.is_number();
    let mut triples = parts[place.saturating_sub(2)..].windows(3).take(place.min(2) + 1);
    triples.any(|it| is_word(&it[0]) && it[1].says(&["or", "/"]) && is_word(&it[2]))
}

/// Whether the value numbers the prompt after it, as in `2. number:`, and `count` is due.
fn is_ordinal(parts: &[Part], place: usize, count: usize) -> bool {
    let mut text = rest_of_line(parts, place).take_while(|part| !part.is_value).peekable();
    parts[place].atoms[0].text.parse() == Ok(count)
        && text.peek().is_some_and(|next| next.atoms[0].gap.is_empty() && !next.says(&[",", ";"]))
        && text.any(|part| part.says(words::COLONS))
}

fn rest_of_line<'a, 'b>(
    parts: &'b [Part<'a>],
    place: usize,
) -> impl Iterator<Item = &'b Part<'a>> + Clone {
    parts[place + 1..].iter().take(REACH).take_while(|part| !part.starts_line())
}

fn is_denied(parts: &[Part], place: usize, is_in_input: bool) -> bool {
    let value = &parts[place];
    let start = (place.saturating_sub(REACH)..=place).rfind(|&at| parts[at].starts_line());
    let before = parts[start.unwrap_or(place.saturating_sub(REACH))..place].iter().rev();
    let before = before.take_while(|part| !part.says(words::COLONS));
    let after = rest_of_line(parts, place);
    let mut neighbours = before.clone().take(1).chain(after.clone().take(1));
    let is_own = |part: &Part| value.atoms.iter().any(|own| part.says(&[own.text]));
    let repeats = |part: &Part| part.is_word() && is_own(part) && !part.says(words::ARTICLES);
    let is_in_clause = |part: &&Part| !part.says(words::CONJUNCTIONS);
    // `No, it is not` and `7 numbers are not even` negate something else.
    let is_exposed =
        !value.atoms.iter().any(Atom::is_negation) && (is_in_input || !value.is_number());
    let (back, forth) = if is_exposed { (REACH, REACH) } else { (1, 0) };
    let mut around = (before.take_while(is_in_clause).take(back))
        .chain(after.clone().take_while(is_in_clause).take(forth));
    // In `leap: False` it is a label.
    let is_label = after.clone().next().is_some_and(|next| next.says(&[":", "?"]))
        && !after.clone().any(|part| part.is_value);
    is_label
        || is_altered(parts, place)
        || neighbours.any(|part| part.says(words::ALTERNATIVES) || repeats(part))
        || around.any(|part| !part.is_value && part.atoms[0].is_negation())
}

/// Whether what stands beside a value makes another of it, as in `B+`, `- 4` and `less than 4`.
fn is_altered(parts: &[Part], place: usize) -> bool {
    let has_suffix = rest_of_line(parts, place)
        .next()
        .is_some_and(|next| next.says(&["+", "-", "#"]) && next.atoms[0].gap.is_empty());
    let value = &parts[place];
    has_suffix
        || value.is_number()
            && !value.starts_line()
            && match &parts[..place] {
                // The dash of `Sum - 4` or `Sum:- 4` ends a label.
                [.., label, dash] if dash.says(&["-"]) && !dash.starts_line() => {
                    !label.is_word() && !dash.atoms[0].gap.is_empty()
                }
                [.., previous] => previous.says(&["-"]) || previous.says(words::QUALIFIERS),
                [] => false,
            }
}

/// How many parts come before the first request for input, and so before any result.
fn introduction(parts: &[Part], clauses: &[Clause]) -> usize {
    let first = clauses.iter().find(|clause| clause.is_request).filter(|clause| {
        let is_late =
            parts[clause.parts.clone()].iter().any(|part| part.says(words::LATE_REQUESTS));
        !is_late && (clause.parts.end < parts.len() || clause.ending == Ending::Stop)
    });
    first.map_or(0, |clause| clause.parts.start)
}

fn clauses(parts: &[Part]) -> Vec<Clause> {
    let (mut clauses, mut start, mut is_request, mut brackets) = (Vec::new(), 0, false, 0);
    for (place, part) in parts.iter().enumerate() {
        let next = parts.get(place + 1).filter(|next| !next.starts_line());
        let is_label = next.is_some_and(|next| next.says(words::COLONS) || next.says(words::VERBS));
        let opens = place == start && part.says(words::OPENING_REQUESTS) && !is_label;
        if !is_request && (opens || part.says(words::REQUESTS)) {
            // A result without a line break may stand before the next prompt.
            if place > start && parts[place - 1].is_value {
                clauses.push(Clause { parts: start..place, ending: Ending::Stop, is_request });
                start = place;
            }
            is_request = true;
        }
        brackets += i32::from(is_request && part.says(&["(", "["]));
        brackets -= i32::from(brackets > 0 && part.says(&[")", "]"]));
        let ending = ending(parts, place, is_request).filter(|_| brackets == 0);
        if let Some(ending) = ending.or(next.is_none().then_some(Ending::Stop)) {
            clauses.push(Clause { parts: start..place + 1, ending, is_request });
            (start, is_request, brackets) = (place + 1, false, 0);
        }
    }
    clauses
}

fn ending(parts: &[Part], place: usize, is_request: bool) -> Option<Ending> {
    let (part, previous) = (&parts[place], &parts[place.saturating_sub(1)]);
    let mut later = rest_of_line(parts, place).peekable();
    let is_glued = later.peek().is_some_and(|next| next.atoms[0].gap.is_empty());
    // A row of `=` is an ornament.
    let is_ornament = part.says(&["="])
        && (place > 0 && previous.says(&["="]) || later.peek().is_some_and(|it| it.says(&["="])));
    if part.says(&["?", "？"]) {
        Some(Ending::Question)
    } else if part.says(words::COLONS) && !is_ornament {
        Some(Ending::Colon)
    } else if part.says(words::VERBS) && !is_request {
        let next = later.find(|next| !next.says(words::ARTICLES) && !next.says(&["$", "'", "\""]));
        next.is_none_or(|next| next.is_value).then_some(Ending::Verb)
    } else {
        // `5!` is a factorial, and `no.` a number.
        let is_stop = part.says(&["!"]) && !previous.is_number()
            || part.says(&["."]) && !previous.atoms[0].is_in(&["no"]);
        (is_stop && !is_glued).then_some(Ending::Stop)
    }
}
