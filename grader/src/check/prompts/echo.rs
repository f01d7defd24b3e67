//! Tells results from repeated input.
//!
//! A value that the input holds may be either: `1 2 3 6` is a wrong list of the divisors below 6,
//! and no list followed by an echo. So a value is taken for an echo only if the text around it
//! differs from that around the results.

use std::collections::HashSet;

use super::atoms::{Atom, Kind};
use super::clauses::Candidate;
use super::values::{Input, Part, meaning};
use super::{spelled, words};

const LONGEST_ECHO_LABEL: usize = 4;

/// What the choice depends on. The answer's values are not among it.
pub struct Setting<'a> {
    pub parts: &'a [Part<'a>],
    pub input: &'a Input<'a>,
    /// How many atoms the answer has.
    pub wanted: usize,
    /// Every answer of the problem is one value.
    pub is_single: bool,
    /// The input's words are values too.
    pub has_words: bool,
}

/// The candidates that are results. All of them stay where no echo explains the surplus.
pub fn results<'a>(mut all: Vec<Candidate<'a>>, setting: &Setting) -> Vec<Candidate<'a>> {
    if size(&all) > setting.wanted {
        // With nothing else printed, the 9 of `Enter 3 numbers 9` is the result.
        let last = all.last().filter(|last| !last.before.is_empty()).cloned();
        all.retain(|candidate| !candidate.is_doubtful);
        all.extend(last.filter(|_| all.is_empty()));
    }
    // A result that is said again in other words is still one result.
    all.dedup_by(|later, earlier| {
        setting.is_single
            && !(later.is_in_input || later.is_denied)
            && spelled(later.atoms) == spelled(earlier.atoms)
            && !(earlier.before.ends_with(&later.before) && earlier.after.starts_with(&later.after))
    });
    let mut lists = lists(&all, setting);
    lists.retain(|list| !(is_in_input(list) && is_called_an_echo(&list[0].before)));
    let all = lists.concat();
    if size(&all) <= setting.wanted {
        return all;
    }
    // Each candidate with the list that it is in.
    let homes: Vec<_> = lists.iter().flat_map(|list| list.iter().map(|_| *list)).collect();
    let by_list = |is_echo: &dyn Fn(&[Candidate]) -> bool| -> Vec<bool> {
        lists.iter().flat_map(|list| vec![is_echo(list); list.len()]).collect()
    };
    let mut choices = vec![(by_list(&is_in_input), false)];
    choices.extend(whole_echoes(&all, setting).into_iter().map(|echoes| (echoes, true)));
    choices.push((by_list(&|list| is_in_input(list) && !list[0].is_stated), false));
    for (is_echo, is_whole) in choices {
        let (echoes, kept): (Vec<_>, Vec<_>) = (0..all.len()).partition(|&at| is_echo[at]);
        let results: Vec<_> = kept.iter().map(|&at| all[at].clone()).collect();
        let frames: HashSet<_> = kept.iter().map(|&at| frame(homes[at])).collect();
        let is_stated = kept.iter().any(|&at| homes[at][0].is_stated);
        let is_set_apart = |&at: &usize| match kept.first().is_some_and(|&first| at > first) {
            false => setting.is_single && is_whole || !frames.contains(&frame(homes[at])),
            // What comes later needs words of its own, and must not look more like the result.
            true => {
                let own = frame(homes[at]);
                !own.1.is_empty()
                    && !frames.contains(&own)
                    && (is_stated || !homes[at][0].is_stated)
            }
        };
        if size(&results) == setting.wanted && echoes.iter().all(is_set_apart) {
            return results;
        }
    }
    all
}

fn size(candidates: &[Candidate]) -> usize {
    candidates.iter().map(|candidate| candidate.atoms.len()).sum()
}

fn is_in_input(list: &[Candidate]) -> bool {
    list.iter().all(|candidate| candidate.is_in_input)
}

fn is_called_an_echo(label: &[&str]) -> bool {
    let is = |word: &str, list: &[&str]| list.iter().any(|it| it.eq_ignore_ascii_case(word));
    let telling = label.iter().find(|word| !is(word, &["you", "have"]));
    label.len() <= LONGEST_ECHO_LABEL && telling.is_some_and(|word| is(word, words::ECHOES))
}

/// Whether the list has a label, and its words, or else those that follow the list.
fn frame<'a, 'b>(list: &'b [Candidate<'a>]) -> (bool, &'b [&'a str]) {
    match &list[0].before[..] {
        [] => (false, &list[list.len() - 1].after),
        label => (true, label),
    }
}

/// The candidates, cut wherever words or lines come between them. A column of values is one list.
fn lists<'a, 'b>(all: &'b [Candidate<'a>], setting: &Setting) -> Vec<&'b [Candidate<'a>]> {
    let parts = setting.parts;
    let is_alone = |place: usize| {
        (parts[place].starts_line() || parts[place - 1].says(words::COLONS))
            && parts.get(place + 1).is_none_or(Part::starts_line)
    };
    let goes_on = |left: &Candidate, right: &Candidate| {
        let mut between = parts[left.place + 1..right.place].iter();
        between.all(|part| part.says(&[",", "and"]) && !part.starts_line())
            && (!parts[right.place].starts_line()
                || !setting.is_single && is_alone(left.place) && is_alone(right.place))
    };
    all.chunk_by(goes_on).collect()
}

/// The ways in which the candidates repeat all of the input in order, with or without the count
/// on its first line. Each way marks the candidates that it takes.
fn whole_echoes(all: &[Candidate], setting: &Setting) -> Vec<Vec<bool>> {
    let is_value =
        |atom: &&Atom| atom.kind == Kind::Number || setting.has_words && atom.kind == Kind::Word;
    let given: Vec<_> = setting.input.atoms.iter().filter(is_value).map(meaning).collect();
    let has_count = setting.input.atoms.get(1).is_some_and(Atom::starts_line)
        && given.first().is_some_and(|count| *count == (given.len() - 1).to_string());
    let mut ways = Vec::new();
    for skipped in 0..=usize::from(has_count) {
        for is_backwards in [false, true] {
            let (mut due, mut taken) = (&given[skipped..], vec![false; all.len()]);
            for turn in 0..all.len() {
                let at = if is_backwards { all.len() - 1 - turn } else { turn };
                let own: Vec<_> = all[at].atoms.iter().map(meaning).collect();
                let rest = if is_backwards {
                    due.strip_suffix(&own[..])
                } else {
                    due.strip_prefix(&own[..])
                };
                (due, taken[at]) = (rest.unwrap_or(due), rest.is_some());
            }
            if due.is_empty() && !taken.contains(&false) {
                // The output is the input and no more.
                return Vec::new();
            }
            ways.extend(due.is_empty().then_some(taken));
        }
    }
    ways
}
