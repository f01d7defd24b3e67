//! What the samples alone suggest: names, and the rules that tie values to each other.

use std::collections::HashMap;
use std::rc::Rc;

use super::layout::{self, Count, Field, Kind, Node, mentions};
use super::rules::{Draft, NOT_READ, Rule};
use super::samples::Samples;

const SIZE_NAMES: &str = "n m q d e";
const VALUE_NAMES: &str = "k x y z p r j";
const LIST_NAMES: &str = "a b c f g h";
const ROW_NAMES: &str = "u v w l r x y z";
const TEXT_NAMES: &str = "s g p";
/// Fewer values than this are in order, or within a size, by chance too often.
const ENOUGH_VALUES: usize = 4;
const MOST_MAP_LETTERS: usize = 6;
/// Checking a rule reads every sample, so only this much is read for all the guesses together.
const MOST_BYTES_CHECKED: usize = 1 << 20;
const FEWEST_CHECKS: usize = 2;

/// The count of the test cases, if the whole input is those.
fn cases(layout: &[Node]) -> Option<&str> {
    match layout {
        [Node::Line(_), Node::Repeat(count, body)] if body.len() > 1 => count.times(),
        [Node::Repeat(Count::Until(field, _), _)]
        | [_, Node::Repeat(Count::Until(field, _), _)] => Some(&field.name),
        _ => None,
    }
}

/// The values that count something.
fn sizes(draft: &Draft) -> Vec<Rc<str>> {
    let mut names = layout::names(&draft.layout);
    names.retain(|name| Some(&**name) != cases(&draft.layout) && draft.seen[name].is_integer());
    // In `n m`, followed by m pairs, n is likely to count vertices.
    let has_pairs = layout::rows(&draft.layout).iter().any(|(count, line)| {
        line.len() > 1 && names.get(1).is_some_and(|second| count.times() == Some(second))
    });
    let is_size = |(at, name): &(usize, Rc<str>)| {
        *at == 0 && has_pairs || layout::is_size(&draft.layout, name)
    };
    names.into_iter().enumerate().filter(is_size).map(|(_, name)| name).collect()
}

/// Names each field that the statement has not named, by its role.
pub(super) fn name_fields(draft: &mut Draft) {
    let (placed, sizes) = (layout::fields(&draft.layout), sizes(draft));
    let rows = layout::rows(&draft.layout);
    let mut names: HashMap<Rc<str>, Rc<str>> = HashMap::new();
    for field in placed.iter().map(|it| it.field).filter(|it| it.written.is_none()) {
        let line = rows.iter().map(|row| row.1).find(|line| line.contains(field));
        let usual = match line {
            _ if Some(&*field.name) == cases(&draft.layout) => "t",
            Some([first, array]) if first == field && array.length().is_some() => VALUE_NAMES,
            _ if sizes.contains(&field.name) => SIZE_NAMES,
            _ if draft.seen[&field.name].is_text => TEXT_NAMES,
            _ if field.length().is_some() => LIST_NAMES,
            Some(_) => ROW_NAMES,
            None => VALUE_NAMES,
        };
        let is_free = |name: &String| {
            let mut taken = names.values().chain(placed.iter().map(|it| &it.field.name));
            taken.all(|it| !it.eq_ignore_ascii_case(name))
        };
        let mut choices =
            usual.split(' ').map(str::to_owned).chain((1..).map(|it| format!("x{it}")));
        let name = choices.find(is_free).unwrap_or_default();
        names.insert(field.name.clone(), name.into());
    }
    // The letter may have gone to a clause that turned out to bring in nothing.
    for field in placed.iter().map(|it| it.field) {
        let Some((letters, own)) = &field.written else { continue };
        let mut taken = names.values().chain(placed.iter().map(|it| &it.field.name));
        let number = field.name.strip_prefix(letters.as_str()).and_then(|it| it.parse::<u8>().ok());
        let is_numbered = own.is_empty() && number > Some(0);
        if is_numbered && !sizes.contains(&field.name) && taken.all(|it| **it != **letters) {
            names.insert(field.name.clone(), letters.as_str().into());
        }
    }
    let renamed = |name: &str| names.get(name).cloned().unwrap_or(name.into());
    for node in &mut draft.layout {
        node.edit(&mut |field| field.name = renamed(&field.name), &mut |length| {
            *length = length.split(' ').map(renamed).collect::<Vec<_>>().join(" ");
        });
    }
    draft.seen = draft.seen.drain().map(|(name, seen)| (renamed(&name), seen)).collect();
}

/// Says where another value would count the same lines or values in every sample.
pub(super) fn note_rival_counts(
    draft: &mut Draft,
    samples: &Samples,
    is_stated: impl Fn(&str) -> bool,
) {
    let (names, lengths) = (layout::names(&draft.layout), layout::lengths(&draft.layout));
    for (at, length) in lengths.iter().enumerate().filter(|(_, length)| !is_stated(length)) {
        let Some(own) = layout::names_in(length).next().filter(|it| draft.seen.contains_key(*it))
        else {
            continue;
        };
        let mut rivals = names.iter().filter(|it| ***it != *own);
        let fits = |rival: &&Rc<str>| {
            let (mut layout, mut position) = (draft.layout.clone(), 0..);
            for node in &mut layout {
                node.edit(&mut |_| {}, &mut |it| {
                    if position.next() == Some(at) {
                        *it = it.replace(own, rival)
                    }
                });
            }
            draft.seen[own].range.is_some()
                && draft.seen[*rival].range == draft.seen[own].range
                && samples.follow(&layout)
        };
        if let Some(rival) = rivals.find(fits) {
            let note =
                format!("{NOT_READ}whether {own} or {rival} is the count; both fit every sample");
            draft.notes.push(note);
        }
    }
}

/// Adds the rules without which most inputs would be illegal. What setters' samples have merely
/// by habit, such as order, would hide faults, so it is only noted.
pub(super) fn guess_rules(draft: &mut Draft, samples: &Samples) {
    let bytes: usize = samples.texts.iter().map(String::len).sum();
    let mut checks = 0..(MOST_BYTES_CHECKED / bytes.max(1)).max(FEWEST_CHECKS);
    for (alternatives, is_habit) in candidates(draft) {
        let subject = alternatives.first().and_then(|rule| rule.split(' ').next());
        let mut tuples =
            draft.rules.iter().filter_map(|it| it.text.strip_prefix('(')?.split_once(')'));
        if subject.is_some_and(|subject| tuples.any(|(ends, _)| mentions(ends, subject))) {
            continue;
        }
        let mut rules =
            alternatives.into_iter().zip(&mut checks).map(|(rule, _)| Rule::guessed(rule));
        let kept = draft.rules.clone();
        if is_habit {
            draft.rules.retain(|rule| !rule.text.contains("is graph"));
        }
        let found = rules.find(|rule| draft.try_rule(rule));
        if is_habit {
            draft.rules = kept;
            let has_tree = draft.rules.iter().any(|it| it.text.contains("is tree"));
            if let Some(Rule { text, .. }) =
                found.filter(|it| !(has_tree && it.text.starts_with('(')))
            {
                draft.notes.push(format!("# guess, left out since it may hide a fault: {text}"));
            }
        }
    }
}

/// Lists of rules that may hold, the strongest first, and whether they may be mere habit.
fn candidates(draft: &Draft) -> Vec<(Vec<String>, bool)> {
    let sizes = sizes(draft);
    let is_number = |field: &&Field| {
        field.kind != Kind::Literal
            && draft.seen[&field.name].is_integer()
            && !sizes.contains(&field.name)
    };
    let is_from_zero = |field: &Field| draft.seen[&field.name].range.is_some_and(|it| it.0 == 0.0);
    let (mut found, mut orders) = (Vec::new(), Vec::new());
    for (_, line) in layout::rows(&draft.layout) {
        let numbers: Vec<_> =
            line.iter().filter(is_number).filter(|it| it.kind == Kind::Value).collect();
        if let ([u, v, ..], 2..=4, Kind::Value) = (&numbers[..], line.len(), &line[0].kind) {
            let has_zero = is_from_zero(u) || is_from_zero(v);
            let on = |n| if has_zero { format!("0..{n} - 1") } else { format!("1..{n}") };
            let rules = |kind: &str, flags: &str| {
                let rule = |n| format!("({}, {}) is {kind} on {}{flags}", u.name, v.name, on(n));
                sizes.iter().map(rule).collect::<Vec<_>>()
            };
            found.push((rules("tree", ""), false));
            let graphs = [rules("graph", ", simple, connected"), rules("graph", ", simple")];
            found.push((graphs.concat(), true));
        }
        for pair in numbers.windows(2) {
            let count = draft.seen[&pair[0].name].count;
            let rule = format!("{} <= {}", pair[0].name, pair[1].name);
            orders.extend((count >= 2).then(|| (vec![rule], count < ENOUGH_VALUES)));
        }
    }
    for placed in layout::fields(&draft.layout) {
        let (name, seen) = (&placed.field.name, &draft.seen[&placed.field.name]);
        let (is_array, letters) = (placed.field.length().is_some(), seen.letters());
        // A map of a few characters may have one start and one goal.
        if seen.is_joined && !placed.repeats.is_empty() && letters.len() <= MOST_MAP_LETTERS {
            let marks = letters.iter().filter(|it| !".#\"01".contains(**it));
            found.extend(marks.map(|it| (vec![format!("count({name}, \"{it}\") = 1")], false)));
        }
        if !is_number(&placed.field) || Some(&**name) == cases(&draft.layout) {
            continue;
        }
        if is_array && seen.count >= ENOUGH_VALUES {
            found.push((vec![format!("{name} is increasing"), format!("{name} is sorted")], true));
            let rules = vec![format!("{name} is permutation"), format!("{name} < i + 1")];
            found.push((rules, seen.count < 3 * ENOUGH_VALUES));
        }
        let signs = if is_from_zero(placed.field) { &["<", "<="][..] } else { &["<="] };
        let within =
            sizes.iter().flat_map(|n| signs.iter().map(move |it| format!("{name} {it} {n}")));
        if !is_array || seen.count >= 2 * ENOUGH_VALUES {
            found.push((within.collect(), is_array || placed.repeats.is_empty() || seen.count < 2));
        }
    }
    [found, orders].concat()
}
