//! What one sentence claims of the input.
//!
//! Each phrase that matches gives its rules and is struck out, and so is each formula. A constraint
//! is read if only filler is left of it. A sentence that describes the input is read unless what is
//! left has a cue, such as "at most". When in doubt, a sentence is listed as not read.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use regex_lite::Captures;

use super::marks::{inside, relations, spaced, terms};
use super::mention::{Mention, members};
use super::phrases::{has, matches, phrases, regex, rewritten};
use super::relations::{Names, separate};
use super::text::{Section, Sentence};
use crate::draft::layout::{self, Kind, Placed, mentions};
use crate::draft::rules::{Draft, Rule, Source};

/// What the sentences say, before the parser and the samples have checked it.
#[derive(Default)]
pub(super) struct Claims {
    pub rules: Vec<Rule>,
    /// For each word, the letters or the whole words that it may have, and who says so.
    pub alphabets: BTreeMap<Rc<str>, (BTreeSet<String>, Vec<usize>)>,
    /// Those of the story, for a word that has no other.
    pub told_alphabets: Vec<BTreeSet<String>>,
    /// Those of the story, for a number that has no others.
    pub told_bounds: Vec<String>,
    /// The properties of the graph, and who says each.
    pub graph: Vec<(String, usize)>,
    pub floors: Vec<(Rc<str>, String)>,
    pub unread: BTreeSet<usize>,
    /// Sentences of the story that may constrain the input.
    pub doubts: Vec<usize>,
}

pub(super) struct SentenceReader<'a> {
    pub draft: &'a Draft<'a>,
    pub names: Names<'a>,
    pub sentence: &'a Sentence,
    pub claims: &'a mut Claims,
}

impl SentenceReader<'_> {
    pub fn read(&mut self, number: usize) {
        let Sentence { section, marked, .. } = self.sentence;
        let is_promise = has("promise", marked);
        if *section == Section::Story && !is_promise {
            let before = self.claims.rules.len() + self.claims.graph.len();
            for (phrase, found) in matches("hint", marked) {
                self.claim(phrase.meaning, &found, number);
            }
            let is_claimed = before < self.claims.rules.len() + self.claims.graph.len();
            if !is_claimed && has("doubt", marked) {
                self.claims.doubts.push(number);
            }
            let bounds = relations(marked).flat_map(separate).filter(|it| {
                regex!(r"^-?\d\S* <=? [^<>=]+ <").is_match(it) && !self.names.is_range_of_index(it)
            });
            self.claims.told_bounds.extend(bounds.filter_map(|it| self.names.rule(&it)));
            if has("made of", marked) {
                self.claims.told_alphabets.push(BTreeSet::from_iter(self.letters(marked, false).1));
            }
            return;
        }
        if has("remark", marked) {
            return;
        }
        let is_strict = is_promise || *section == Section::Constraints;
        // Each relation gets marks of its own, and those about subscripts go.
        let text = regex!("⟪([^⟫]*)⟫").replace_all(marked, |found: &Captures| {
            let own =
                separate(&found[1]).into_iter().filter(|it| !self.names.is_range_of_index(it));
            let own: Vec<_> = own.map(|it| format!("⟪{it}⟫")).collect();
            if own.is_empty() { "∀".to_owned() } else { own.join(", ") }
        });
        let (mut text, mut is_read) = (spaced(&rewritten("tidy", &text)), true);
        for phrase in phrases("rule") {
            let Some(regex) = phrase.regex_for(&text) else { continue };
            let rest = regex.replace_all(&text, |found: &Captures| {
                match self.claim(phrase.meaning, found, number) {
                    Some(()) => ["x", "keep", "kept"]
                        .map(|it| format!(" {} ", found.name(it).map_or("", |it| it.as_str())))
                        .concat(),
                    None => found[0].to_owned(),
                }
            });
            text = spaced(&rest);
        }
        let is_conditional = has("condition", &rewritten("harmless", &text));
        if !is_strict {
            text = rewritten("meaning", &text);
        }
        for relation in relations(&text) {
            // What holds only sometimes must not narrow every input.
            let is_sure = !is_conditional || relation.matches('<').count() > 1 && !is_strict;
            match self.names.rule(relation).filter(|_| is_sure) {
                Some(rule) => self.add(rule, number),
                None => is_read = false,
            }
        }
        let text = regex!("⟪[^⟫]*⟫").replace_all(&text, " ");
        let (text, letters) = self.letters(&text, is_strict);
        let text = rewritten("harmless", &text);
        let is_clear = if is_strict {
            let text = regex!("⟦[^⟧]*⟧").replace_all(&text, |it: &Captures| {
                if self.fields(&it[0]).is_empty() { "0" } else { " " }
            });
            !rewritten("filler", &text).contains(|c: char| c.is_alphanumeric() || c == '«')
        } else {
            !has("cue", &text)
        };
        if is_clear || !is_strict {
            for name in self.words(marked).into_iter().filter(|_| !letters.is_empty()) {
                let (parts, sources) = self.claims.alphabets.entry(name).or_default();
                parts.extend(letters.iter().cloned());
                sources.push(number);
            }
        }
        if !is_read || !is_clear {
            self.claims.unread.insert(number);
        }
    }

    fn add(&mut self, text: String, number: usize) {
        let text = super::words::simplified(text, self.draft);
        if let Some(Rule { source: Source::Stated(sources), .. }) =
            self.claims.rules.iter_mut().find(|rule| rule.text == text)
        {
            sources.push(number);
        } else {
            self.claims.rules.push(Rule::stated(text, &[number]));
        }
    }

    /// What is left of `text`, and the letters and words that it names.
    fn letters(&self, text: &str, is_strict: bool) -> (String, Vec<String>) {
        let (mut text, mut letters) = (text.to_owned(), Vec::<String>::new());
        if self.words(&self.sentence.marked).is_empty() {
            return (text, letters);
        }
        for phrase in phrases("letters") {
            let Some(regex) = phrase.regex_for(&text) else { continue };
            for found in regex.captures_iter(&text) {
                let mut ranges = String::new();
                found.expand(phrase.meaning, &mut ranges);
                for range in ranges.split(' ') {
                    let [first, '-', last] = Vec::from_iter(range.chars())[..] else {
                        letters.push(range.into());
                        continue;
                    };
                    // In "the digits 0 and 1", the class says no more than its members.
                    let is_member =
                        |it: &String| it.len() == 1 && it.contains(|c| (first..=last).contains(&c));
                    if phrase.meaning.contains('$') || !letters.iter().any(is_member) {
                        letters.extend((first..=last).take(128).map(String::from));
                    }
                }
            }
            text = regex.replace_all(&text, " ").into_owned();
        }
        letters.retain(|it| !it.is_empty() && (is_strict || !it.contains(' ')));
        (text, letters)
    }

    /// The fields that the marked terms in `text` name.
    fn fields(&self, text: &str) -> Vec<Rc<str>> {
        let fields = terms(text).flat_map(Mention::all).flat_map(|it| self.names.lookup(&it).0);
        let mut names: Vec<_> = fields.map(|it| it.name.clone()).collect();
        names.dedup();
        names
    }

    /// What a sentence is about when it names nothing: the latest of the fields that `fits`.
    fn latest(&self, fits: impl Fn(&Placed) -> bool) -> Vec<Rc<str>> {
        let all = self.names.placed.iter().filter(|it| fits(it)).map(|it| it.field);
        let mut sentences = all.clone().map(|it| it.sentence);
        let latest =
            sentences.clone().filter(|&it| it <= self.names.sentence).max().or(sentences.next());
        let is_own = latest == Some(self.names.sentence);
        let is_of_all =
            self.sentence.section != Section::Input || !is_own && has("all", &self.sentence.marked);
        all.filter(|it| is_of_all || Some(it.sentence) == latest)
            .map(|it| it.name.clone())
            .collect()
    }

    /// The words that `text` names, or else those that the sentence is about.
    fn words(&self, text: &str) -> Vec<Rc<str>> {
        let is_text = |name: &Rc<str>| self.draft.seen[name].is_text;
        let named: Vec<_> = self.fields(text).into_iter().filter(is_text).collect();
        if named.is_empty() { self.latest(|it| is_text(&it.field.name)) } else { named }
    }

    /// The subjects of a phrase, as expressions.
    fn subjects(&self, meaning: &str, found: &Captures) -> Option<Vec<String>> {
        let is_text = |name: &str| self.draft.seen.get(name).is_some_and(|it| it.is_text);
        let wants_word =
            ["len({X})", "{X}[1]", "{X}[i - 1]", "count({X}"].iter().any(|it| meaning.contains(it));
        let Some(named) = found.name("x") else {
            let is_of_list =
                |quality: &str| !["prime", "real", "one of"].iter().any(|it| quality.contains(it));
            let wants_many =
                meaning.replace(')', "").split_once("{X} is").is_some_and(|it| is_of_list(it.1))
                    || meaning.contains("total(");
            // After a line of text, "each is 0 or 1" is not about the numbers before that.
            let is_after_text = self.latest(|_| true).iter().all(|it| is_text(it));
            (wants_word || wants_many || !is_after_text).then_some(())?;
            let own = self.latest(|it| match &self.draft.seen[&it.field.name] {
                seen if wants_word => seen.is_text && seen.longest != 1,
                seen if wants_many => it.has_many() && !seen.is_joined,
                seen => !seen.is_text,
            });
            let own: Vec<_> = own.iter().map(|it| it.to_string()).collect();
            let Sentence { section, marked, .. } = self.sentence;
            let is_clear =
                wants_word || !wants_many && (*section == Section::Input || has("all", marked));
            return match own.len() {
                2 if meaning.starts_with("({X})") => Some(vec![own.join(", ")]),
                1 => Some(own),
                count => (count > 1 && is_clear).then_some(own),
            };
        };
        let list = self.names.term(&Vec::from_iter(terms(named.as_str())).join(", "))?;
        let list = regex!(r"^[({]([^(),]*)[)}]$").replace(&list, "$1");
        let subjects: Vec<_> = members(&list).into_iter().map(str::to_owned).collect();
        let fits =
            |it: &String| layout::names_in(it).next().is_some() && (!wants_word || is_text(it));
        subjects.iter().all(fits).then_some(subjects)
    }

    /// Gives the rules that a phrase means. `None` if it is about something that the input lacks.
    fn claim(&mut self, meaning: &str, found: &Captures, number: usize) -> Option<()> {
        if let Some(flags) = meaning.strip_prefix("graph") {
            self.claims.graph.extend(flags.split(' ').map(|flag| (flag.to_owned(), number)));
            return Some(());
        }
        let mut meaning = meaning.to_owned();
        for (slot, group) in [("{A}", "a"), ("{B}", "b"), ("{C}", "c")] {
            let part = found.name(group).filter(|_| meaning.contains(slot));
            let Some(part) = part.map(|it| it.as_str()) else { continue };
            let spelled = match part.chars().next() {
                Some('«') => format!("\"{}\"", inside(part)),
                Some('⟪') => self.names.rule(inside(part))?,
                _ if meaning.contains("one of") => {
                    Vec::from_iter(regex!(r"-?\d+").find_iter(part).map(|it| it.as_str())).join(" ")
                }
                _ => self.names.term(inside(part))?,
            };
            meaning = meaning.replace(slot, &spelled);
        }
        let subjects = if meaning.contains("{X}") {
            self.subjects(&meaning, found)?
        } else {
            vec![String::new()]
        };
        let placed =
            |name: &str| self.names.placed.iter().find(|it| mentions(name, &it.field.name));
        let mut rules = Vec::new();
        for (at, subject) in subjects.iter().enumerate() {
            let own = placed(subject);
            let seen = own.map(|it| &self.draft.seen[&it.field.name]);
            if let Some(floor) = meaning.strip_prefix("floor ") {
                self.claims.floors.push((subject.as_str().into(), floor.replace(" {X}", "")));
            } else if meaning == "len({X}) = the next" {
                (subjects.len() > 1).then_some(())?;
                let next = subjects.get(at + 1);
                rules.extend(next.map(|next| format!("len({subject}) = len({next})")));
            } else if meaning.contains("one of") && seen?.is_text {
                return None;
            } else if meaning == "{X} is distinct" && subjects.len() > 1 {
                // Names side by side differ from each other.
                let is_value =
                    |it: &String| placed(it).is_some_and(|it| it.field.kind == Kind::Value);
                subjects.iter().all(is_value).then_some(())?;
                rules.extend(subjects[..at].iter().map(|other| format!("{other} != {subject}")));
            } else if let Some(length) = own
                .and_then(|it| it.field.length())
                .filter(|_| seen.is_some_and(|it| it.is_joined) && meaning.contains("len({X})"))
            {
                rules.push(meaning.replace("len({X})", length));
            } else {
                let own = meaning.split("; ").filter(|it| !it.is_empty());
                rules.extend(own.map(|it| it.replace("{X}", subject)));
            }
        }
        rules.retain(|it| it.split_once(" = ").is_none_or(|(left, right)| left != right));
        for rule in rules {
            // `sum` adds up one level, and a total is over all of them.
            let rule = regex!(r"total\((.*)\)").replace(&rule, |found: &Captures| {
                let summed =
                    self.names.placed.iter().filter(|it| mentions(&found[1], &it.field.name));
                let depths =
                    summed.map(|it| it.repeats.len() + usize::from(it.field.length().is_some()));
                let depth = depths.fold(1, usize::max);
                format!("{}{}{}", "sum(".repeat(depth), &found[1], ")".repeat(depth))
            });
            self.add(rule.into_owned(), number);
        }
        Some(())
    }
}
