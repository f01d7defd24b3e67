//! Turns what the sentences claim into a draft's rules, and lists the sentences that were not read.

use super::claims::{Claims, SentenceReader};
use super::marks::inside;
use super::mention::Mention;
use super::phrases::{has, matches};
use super::relations::Names;
use super::text::{Section, Sentence};
use crate::draft::layout::{self, Kind, Placed, mentions};
use crate::draft::rules::{Draft, NOT_READ, Rule, Source};

/// These keep a draft within the length of a format.
const MOST_RULES: usize = 60;
const LONGEST_NOTE: usize = 300;

pub(super) fn read(sentences: &[Sentence], draft: &mut Draft) {
    let nodes = draft.layout.clone();
    let placed = layout::fields(&nodes);
    let aliases = find_words(sentences, &placed, draft);
    let has_choices = layout::rows(&nodes).iter().any(|(_, line)| line[0].kind == Kind::Literal);
    let mut claims = Claims::default();
    for (number, sentence) in sentences.iter().enumerate() {
        let at = if sentence.section == Section::Input { number } else { 0 };
        let names = Names { placed: &placed, sentence: at, has_choices, aliases: &aliases };
        SentenceReader { draft, names, sentence, claims: &mut claims }.read(number);
    }
    let Claims { mut rules, mut unread, .. } = claims;
    draft.floors.extend(claims.floors);
    // A hint must not displace a rule that it contradicts.
    let is_hint = |at: &usize| {
        sentences[*at].section == Section::Story && !has("promise", &sentences[*at].marked)
    };
    rules.sort_by_key(
        |rule| matches!(&rule.source, Source::Stated(sources) if sources.iter().all(is_hint)),
    );
    for text in claims.told_bounds {
        let name = layout::names_in(&text).next().unwrap_or_default();
        if !rules.iter().any(|it| it.text.contains('<') && mentions(&it.text, name)) {
            rules.push(Rule::stated(text, &[]));
        }
    }
    let surplus = rules.split_off(rules.len().min(MOST_RULES));
    let words = placed.iter().map(|it| it.field).filter(|field| draft.seen[&field.name].is_text);
    let types = words.filter_map(|field| {
        let stated =
            claims.alphabets.get(&field.name).map(|(parts, sources)| (parts, &sources[..]));
        let told = claims.told_alphabets.iter().map(|parts| (parts, &[][..]));
        stated.into_iter().chain(told).find_map(|(parts, sources)| {
            let text = super::words::kind(field, parts, &draft.seen[&field.name], &rules)?;
            Some(Rule::stated(text, sources))
        })
    });
    let rules = [types.collect(), rules].concat();
    let mut refused = [draft.adopt(rules), surplus].concat();
    refused.extend(super::graphs::adopt(&claims.graph, draft));
    super::words::guess_lengths(draft);
    super::words::fix_lengths(draft);
    for rule in refused {
        if let Source::Stated(sources) = rule.source {
            // The story only hints, and a hint that the samples deny is no constraint.
            unread.extend(sources.into_iter().filter(|at| !is_hint(at)));
        }
    }
    // A list of constraints repeats what the story says, and so may a sentence about the input.
    let is_repeated = |at: &usize| {
        let cues = matches("doubt", &sentences[*at].marked)
            .filter_map(|(_, found)| Some(found.name("a")?.as_str()));
        let mut others = sentences.iter().filter(|it| it.section != Section::Story);
        let cues: Vec<_> = cues.collect();
        others.any(|it| {
            it.section == Section::Constraints || cues.iter().any(|cue| it.marked.contains(cue))
        })
    };
    unread.extend(claims.doubts.into_iter().filter(|at| !is_repeated(at)));
    for sentence in unread.into_iter().take(MOST_RULES).map(|at| &sentences[at]) {
        let mut letters = sentence.shown.chars().map(|it| if it.is_control() { ' ' } else { it });
        let start: String = letters.by_ref().take(LONGEST_NOTE).collect();
        let end = if letters.next().is_some() { "…" } else { "" };
        draft.notes.push(format!("{NOT_READ}{start}{end}"));
    }
}

/// Notes the words that look like numbers, and gives the letters that stand for a word's length.
fn find_words(
    sentences: &[Sentence],
    placed: &[Placed],
    draft: &mut Draft,
) -> Vec<(String, String)> {
    let mut aliases = Vec::new();
    for (number, sentence) in sentences.iter().enumerate() {
        let names = Names { placed, sentence: number, has_choices: false, aliases: &[] };
        for (_, found) in matches("word", &sentence.marked) {
            let mut fields: Vec<_> = placed.iter().map(|it| it.field).collect();
            match found.name("x") {
                Some(named) => {
                    fields =
                        Mention::all(named.as_str()).flat_map(|it| names.lookup(&it).0).collect()
                }
                None => fields.retain(|it| it.sentence == number && it.written.is_none()),
            }
            for field in fields.into_iter().filter(|it| !layout::is_size(&draft.layout, &it.name)) {
                let seen = draft.seen.get_mut(&field.name);
                if let Some(seen) = seen.filter(|it| field.length().is_none() || it.is_text) {
                    seen.is_text = true;
                    let length = found.name("a").and_then(|it| Mention::whole(inside(it.as_str())));
                    let length =
                        length.filter(|it| names.lookup(it).0.is_empty() && it.letters.len() == 1);
                    aliases.extend(length.map(|it| (it.letters, format!("len({})", field.name))));
                }
            }
        }
    }
    aliases
}
