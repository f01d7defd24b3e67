//! Finds all in an output that could be an answer: numbers, and the phrases of the problem's answers.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::atoms::{Atom, Kind};
use super::words;
use crate::check::comparison::number;

/// A longer phrase is looked for in pieces, which bounds the work at each place of an output.
const LONGEST_PHRASE: usize = 32;
const MOST_ECHOED_DECIMALS: usize = 7;

/// A value, or else one atom of the text around the values.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub atoms: &'a [Atom<'a>],
    pub is_value: bool,
}

impl Part<'_> {
    /// Whether it is text, and one of `list`.
    pub fn says(&self, list: &[&str]) -> bool {
        !self.is_value && self.atoms[0].is_in(list)
    }

    pub fn is_word(&self) -> bool {
        !self.is_value && self.atoms[0].kind == Kind::Word
    }

    pub fn is_number(&self) -> bool {
        matches!(self.atoms, [only] if only.kind == Kind::Number)
    }

    pub fn starts_line(&self) -> bool {
        self.atoms[0].starts_line()
    }
}

/// An answer's numbers, and the phrases between them. Labels may stand between any two of these.
pub fn items<'a>(answer: &'a [Atom<'a>]) -> impl Iterator<Item = &'a [Atom<'a>]> {
    let (mut items, mut start, mut end) = (Vec::new(), 0, 0);
    let mut tokens = answer.chunk_by(|_, next| next.gap.is_empty()).peekable();
    let is_number = |token: &[Atom]| matches!(token, [only] if only.kind == Kind::Number);
    while let Some(token) = tokens.next() {
        end += token.len();
        let is_last = is_number(token)
            || answer[end - 1].is_in(words::COLONS)
            || tokens.peek().is_none_or(|next| is_number(next) || next[0].starts_line());
        if is_last {
            items.push(&answer[start..end]);
            start = end;
        }
    }
    items.into_iter().flat_map(|item| item.chunks(LONGEST_PHRASE))
}

/// The same for a word in any letter case, and for a number in any format.
pub fn meaning(atom: &Atom) -> String {
    match number(atom.text.as_bytes()) {
        Some(value) => value.to_string(),
        None => atom.text.to_lowercase(),
    }
}

/// What a case's input holds, and so what an output may merely repeat.
pub struct Input<'a> {
    pub atoms: &'a [Atom<'a>],
    meanings: HashSet<String>,
}

impl<'a> Input<'a> {
    pub fn new(atoms: &'a [Atom<'a>]) -> Self {
        let mut meanings: HashSet<_> = atoms.iter().map(meaning).collect();
        // An echo may have fewer decimals, as `%.1f` prints. Whole numbers are too often results.
        for Atom { text, .. } in atoms {
            let decimals =
                text.split_once('.').map_or(0, |it| it.1.len().min(MOST_ECHOED_DECIMALS));
            let rounded = |places| format!("{:.places$}", number(text.as_bytes())?).parse().ok();
            meanings.extend((1..decimals).filter_map(rounded).map(|it: f64| it.to_string()));
        }
        Self { atoms, meanings }
    }

    pub fn holds(&self, atoms: &[Atom]) -> bool {
        atoms.iter().all(|atom| self.meanings.contains(&meaning(atom)))
    }
}

#[derive(Default)]
pub struct Finder<'a> {
    /// The hash of each start of a phrase, and whether a phrase ends there.
    phrases: HashMap<u64, bool>,
    letters: HashSet<&'a str>,
    /// Those that the answer is drawn with.
    marks: HashSet<&'a str>,
    has_numbers: bool,
    is_one_atom: bool,
    /// The answer rearranges the input's letters, so any word beside it could be a part of it.
    is_text: bool,
    /// It is one word made of one word, so a word before it is a label.
    is_one_word: bool,
    /// The answer repeats words of the input, so any word could be a wrong result.
    pub repeats_input: bool,
}

impl<'a> Finder<'a> {
    /// `others` are the phrases of the problem's answers.
    pub fn new(
        answer: &'a [Atom<'a>],
        others: &'a [Vec<Atom<'a>>],
        has_numbers: bool,
        input: &Input,
    ) -> Self {
        let mut finder = Self { has_numbers, is_one_atom: answer.len() == 1, ..Self::default() };
        for item in items(answer).chain(others.iter().map(Vec::as_slice)) {
            finder.learn(item);
        }
        let drawn = items(answer).filter(|item| item.iter().all(|atom| atom.kind == Kind::Mark));
        finder.marks = drawn.flatten().map(|atom| atom.text).collect();
        let is_word = |atom: &&Atom| atom.kind == Kind::Word;
        let sorted = |atom: &Atom| {
            let mut letters: Vec<_> = meaning(atom).chars().collect();
            letters.sort_unstable();
            letters
        };
        let given: HashSet<_> = input.atoms.iter().filter(is_word).map(sorted).collect();
        let mut own = answer.iter().filter(is_word);
        finder.is_text = own.clone().any(|word| given.contains(&sorted(word)));
        finder.repeats_input = finder.is_text && own.all(|word| input.holds(&[*word]));
        finder.is_one_word = !finder.repeats_input && answer.len().max(input.atoms.len()) == 1;
        finder
    }

    fn learn(&mut self, item: &[Atom<'a>]) {
        match item {
            [only] if only.kind == Kind::Number => return self.has_numbers = true,
            [only] => drop(self.letters.insert(only.text)),
            _ => {}
        }
        for (length, hash) in (1..).zip(hashes(item)) {
            *self.phrases.entry(hash).or_default() |= length == item.len();
        }
    }

    pub fn parts<'b>(&self, output: &'b [Atom<'b>], input: &Input) -> Vec<Part<'b>> {
        let mut parts = Vec::new();
        for mut rest in output.chunk_by(|_, next| !next.starts_line()) {
            let start = parts.len();
            while let Some(first) = rest.first() {
                let length = self.phrase_length(rest, parts[start..].last());
                let is_number = first.kind == Kind::Number || first.is_in(words::NON_NUMBERS);
                let is_value = length.is_some()
                    || self.has_numbers && is_number
                    || self.marks.contains(first.text);
                let (atoms, later) = rest.split_at(length.unwrap_or(1));
                parts.push(Part { atoms, is_value });
                rest = later;
            }
            if self.repeats_input {
                take_last_words(&mut parts[start..], input);
            }
        }
        parts
    }

    /// Of the longest phrase with which the `rest` of a line starts.
    fn phrase_length(&self, rest: &[Atom], before: Option<&Part>) -> Option<usize> {
        let starts = hashes(rest).map_while(|hash| self.phrases.get(&hash));
        let (length, _) = (1..).zip(starts).filter(|(_, is_whole)| **is_whole).last()?;
        let goes_on = rest.get(length).is_some_and(|next| next.kind == Kind::Word);
        // The `a` of `a score of 85` is not the grade A.
        let is_article = length == 1
            && rest[0].is_in(&["a", "i"])
            && match self.letters.contains(rest[0].text) {
                true => !before.is_some_and(Part::is_word) && self.goes_on_as_sentence(&rest[1..]),
                false => goes_on,
            };
        let is_among_words = goes_on && length < LONGEST_PHRASE
            || !self.is_one_word
                && before.is_some_and(|part| part.is_word() && !part.says(words::VERBS))
            || before.is_some_and(|part| part.says(&[","]));
        (!(is_article || self.is_text && is_among_words)).then_some(length)
    }

    /// Whether what follows an `A` leads up to a result, as in `A 95 is an A` and not in `A grade`.
    fn goes_on_as_sentence(&self, rest: &[Atom]) -> bool {
        let joints = [words::AFTER_SUBJECT, words::CONJUNCTIONS, words::ALTERNATIVES, &["and"]];
        let is_result = |atom: &Atom| self.letters.contains(atom.text);
        let is_plain = |it: &&[Atom]| it[0].kind != Kind::Mark && !is_result(&it[0]);
        let leads = |it: &[Atom]| it[0].is_in(words::VERBS) && is_result(&it[1]);
        let mut pairs = rest.windows(2).take(LONGEST_PHRASE).take_while(is_plain);
        self.is_one_atom
            && pairs.any(|it| it[0].is_in(&["of", "a", "an"]) || leads(it))
            && !(rest[0].text.starts_with(char::is_uppercase) || rest[0].is_in(&joints.concat()))
    }
}

/// The hash of each start of a phrase. Any number may stand for another in it.
fn hashes(atoms: &[Atom]) -> impl Iterator<Item = u64> {
    atoms.iter().scan(DefaultHasher::new(), |hasher, atom| {
        (atom.kind != Kind::Number).then(|| atom.text.to_lowercase()).hash(hasher);
        Some(hasher.finish())
    })
}

/// Makes values of the words after a line's last label, or of a line that is no sentence.
fn take_last_words(line: &mut [Part], input: &Input) {
    let label = line.iter().rposition(|part| part.says(words::COLONS) || part.says(words::VERBS));
    let tail = &mut line[label.map_or(0, |place| place + 1)..];
    if tail.iter().any(|part| part.says(words::REQUESTS) || part.says(&["!"])) {
        return;
    }
    let words = || tail.iter().filter(|part| part.is_word());
    if label.is_some() || words().count() == 1 || words().all(|word| input.holds(word.atoms)) {
        tail.iter_mut().for_each(|part| part.is_value |= part.is_word());
    }
}
