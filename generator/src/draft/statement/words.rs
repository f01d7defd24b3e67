//! The types of the values that are text.

use std::collections::BTreeSet;

use super::phrases::regex;
use crate::draft::layout::{self, Field, Kind, mentions};
use crate::draft::rules::{Draft, Rule};
use crate::draft::seen::Seen;
use crate::format::error::spell_alphabet;

/// The rule that gives `name` the letters or the whole words in `parts`, if they cover the samples.
pub(super) fn kind(
    field: &Field,
    parts: &BTreeSet<String>,
    seen: &Seen,
    rules: &[Rule],
) -> Option<String> {
    let name = &field.name;
    let letters: BTreeSet<char> =
        parts.iter().filter(|it| it.chars().count() == 1).flat_map(|it| it.chars()).collect();
    let has_length = has_length(name, rules);
    if letters.len() < parts.len()
        && !seen.is_joined
        && seen.words.iter().all(|it| parts.contains(it))
    {
        let words: Vec<_> = parts.iter().map(|it| format!("\"{it}\"")).collect();
        return Some(format!("{name} is one of {}", words.join(" ")));
    }
    let alphabet = spell_alphabet(&Vec::from_iter(letters.iter().copied()));
    (!letters.is_empty() && seen.letters().is_subset(&letters)).then(|| match seen.longest {
        _ if seen.is_joined => format!("{name} is char {alphabet}"),
        1 if !has_length && field.length().is_none() => format!("{name} is char {alphabet}"),
        1 if !has_length => format!(
            "{name} is one of {}",
            letters.iter().map(|it| spell_alphabet(&[*it])).collect::<Vec<_>>().join(" ")
        ),
        _ => format!("{name} is word {alphabet}"),
    })
}

/// A set of consecutive numbers is a range, and a range of digits with no spaces is an alphabet.
pub(super) fn simplified(mut rule: String, draft: &Draft) -> String {
    if let Some(found) = regex!(r"^([\w, ]+?) (?:is one of|∈) ([-\d{}, ]+)$").captures(&rule) {
        let values =
            regex!(r"-?\d+").find_iter(&found[2]).filter_map(|it| it.as_str().parse().ok());
        let values: BTreeSet<i32> = values.collect();
        if let Some((least, most)) = values.first().zip(values.last())
            && most.abs_diff(*least) as usize + 1 == values.len()
        {
            rule = format!("{least} <= {} <= {most}", &found[1]);
        }
    }
    match regex!(r"^(\d) <= (\w+) <= (\d)$").captures(&rule) {
        Some(found) if draft.seen.get(&found[2]).is_some_and(|it| it.is_joined) => {
            format!("{} is char \"{}-{}\"", &found[2], &found[1], &found[3])
        }
        _ => rule,
    }
}

/// A word whose length the text leaves out may be as long as some value says in every sample.
pub(super) fn guess_lengths(draft: &mut Draft) {
    let names = layout::names(&draft.layout);
    for (at, name) in names.iter().enumerate() {
        let Seen { is_text, is_joined, count, longest, .. } = draft.seen[name];
        if is_text && !is_joined && count > 1 && longest > 1 && !has_length(name, &draft.rules) {
            let sizes = names[..at].iter().filter(|it| draft.seen[*it].is_integer());
            let rules = sizes.map(|size| Rule::guessed(format!("len({name}) = {size}")));
            Vec::from_iter(rules).iter().any(|rule| draft.try_rule(rule));
        }
    }
}

fn has_length(name: &str, rules: &[Rule]) -> bool {
    let spellings = [format!("len({name})"), format!("|{name}|")];
    rules.iter().any(|rule| spellings.iter().any(|it| rule.text.contains(it)))
}

/// Turns a word whose length is given, as by `len(s) = n`, into an array `s[n]` of characters.
/// Only arrays take the shapes of grids.
pub(super) fn fix_lengths(draft: &mut Draft) {
    for rule in draft.rules.clone() {
        let found = regex!(r"^(?:len\((\w+)\)|\|(\w+)\|) = (.*)").captures(&rule.text);
        let parts = found.iter().flat_map(|it| it.iter().flatten()).map(|it| it.as_str());
        let [_, name, length] = Vec::from_iter(parts)[..] else { continue };
        if !draft.seen.get(name).is_some_and(|it| it.is_text) {
            continue;
        }
        let is_repeated = layout::fields(&draft.layout)
            .iter()
            .any(|it| *it.field.name == *name && !it.repeats.is_empty());
        let is_as_word = |other: &Rule| {
            other.text != rule.text
                && mentions(&other.text, name)
                && !other.text.contains(" is word ")
                && (is_repeated || other.text.contains("!="))
        };
        if draft.rules.iter().any(is_as_word) {
            continue;
        }
        let before = (draft.layout.clone(), draft.rules.clone(), draft.seen.clone());
        for node in &mut draft.layout {
            node.edit_fields(|it| {
                if *it.name == *name && it.kind == Kind::Value {
                    *it = it.array(length)
                }
            });
        }
        draft.seen.entry(name.into()).or_default().is_joined = true;
        draft.rules.retain(|it| it.text != rule.text);
        draft.rules.iter_mut().for_each(|it| {
            it.text = it.text.replace(&format!("{name} is word"), &format!("{name} is char"))
        });
        if draft.format().is_none() {
            (draft.layout, draft.rules, draft.seen) = before;
        }
    }
}
