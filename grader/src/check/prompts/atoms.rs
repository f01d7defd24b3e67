//! A text cut into numbers, words and single marks, since prose glues these to one another.

use unicode_normalization::char::is_combining_mark;

use super::words;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// With its sign and all that belongs to it, as in `-4.5`, `3/4` or `12:30`.
    Number,
    Word,
    Mark,
}

#[derive(Debug, Clone, Copy)]
pub struct Atom<'a> {
    pub text: &'a str,
    /// The white space before it.
    pub gap: &'a str,
    pub offset: usize,
    pub kind: Kind,
}

impl Atom<'_> {
    pub fn is_in(&self, list: &[&str]) -> bool {
        list.iter().any(|word| word.eq_ignore_ascii_case(self.text))
    }

    pub fn starts_line(&self) -> bool {
        self.gap.contains('\n') || self.offset == self.gap.len()
    }

    pub fn is_negation(&self) -> bool {
        self.is_in(words::NEGATIONS)
            || ["n't", "n’t", "not"].iter().any(|ending| self.text.ends_with(ending))
    }
}

/// A prompt without a colon runs into what is printed next, as in `Enter a yearleap`. There a word
/// is cut before a number, or before one of `first_words`.
pub fn atoms<'a>(text: &'a str, first_words: &[&str]) -> Vec<Atom<'a>> {
    let (mut atoms, mut end, mut is_in_request) = (Vec::<Atom>::new(), 0, false);
    while let Some(skipped) = text[end..].find(|letter: char| !letter.is_ascii_whitespace()) {
        let (gap, offset) = (&text[end..end + skipped], end + skipped);
        let rest = &text[offset..];
        is_in_request &= !gap.contains('\n');
        // The point of `wait...5` is no decimal point.
        let is_glued =
            gap.is_empty() && atoms.last().is_some_and(|last| !last.is_in(words::COLONS));
        let (kind, length) = if let Some(length) = number_length(rest, is_glued, is_in_request) {
            let suffix = &rest[length..length + word_length(&rest[length..])];
            match ["st", "nd", "rd", "th"].contains(&suffix) || suffix.contains(char::is_numeric) {
                true => (Kind::Word, length + suffix.len()),
                false => (Kind::Number, length),
            }
        } else if let length @ 1.. = word_length(rest) {
            (Kind::Word, own_length(&rest[..length], is_in_request, first_words))
        } else {
            (Kind::Mark, rest.chars().next().map_or(1, char::len_utf8))
        };
        let atom = Atom { text: &rest[..length], gap, offset, kind };
        is_in_request = atom.is_in(words::REQUESTS) || is_in_request && !atom.is_in(words::COLONS);
        end = offset + length;
        // `not a leap year` says `not leap`.
        let follows_negation = atoms.last().is_some_and(|last| last.is_in(&["not"]));
        if !(follows_negation && atom.is_in(words::ARTICLES) && text[end..].starts_with(' ')) {
            atoms.push(atom);
        }
    }
    atoms
}

/// In a request a colon ends the prompt, as in `Enter number 1:42`.
fn number_length(text: &str, is_glued: bool, is_in_request: bool) -> Option<usize> {
    let digits_after = |at: usize, joint: &str| {
        let rest = text[at..].strip_prefix(joint)?;
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        (digits > 0).then_some(at + joint.len() + digits)
    };
    let starts = ["", "-", "−", "-.", "."].into_iter().filter(|&start| start != "." || !is_glued);
    let mut length = starts.into_iter().find_map(|start| digits_after(0, start))?;
    let joints = [".", ",", "/", "-", "^", "e", "E", "e+", "e-", "E+", "E-", ":"];
    let joints = &joints[..joints.len() - usize::from(is_in_request)];
    while let Some(longer) = joints.iter().find_map(|joint| digits_after(length, joint)) {
        length = longer;
    }
    Some(length)
}

/// `isn't`, `non-leap`, `num1` and `m^2` are words. Scripts without spaces end a word at a digit.
fn word_length(text: &str) -> usize {
    let (mut letters, mut previous, mut length) = (text.chars().peekable(), None::<char>, 0);
    while let Some(letter) = letters.next() {
        let next = letters.peek().copied().unwrap_or(' ');
        let goes_on = previous.is_some_and(|previous| match letter {
            '0'..='9' => previous.is_ascii(),
            '\'' | '’' | '-' => next.is_alphabetic(),
            '^' | '_' => next.is_alphanumeric(),
            _ => is_combining_mark(letter),
        });
        if !(goes_on || letter.is_alphabetic()) {
            break;
        }
        (previous, length) = (Some(letter), length + letter.len_utf8());
    }
    length
}

/// The length of `word` without a result that has run into it.
fn own_length(word: &str, is_in_request: bool, first_words: &[&str]) -> usize {
    const SHORTEST_STEM: usize = 3;
    let letters = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let stem = words::GLUED_VERBS.iter().find_map(|verb| word.strip_suffix(verb));
    if let Some(stem) = stem.filter(|stem| !stem.is_empty()) {
        return stem.len();
    } else if letters == "is" || is_in_request && letters.len() < word.len() {
        return letters.len();
    } else if !is_in_request || first_words.contains(&word) {
        return word.len();
    }
    let stems = first_words.iter().filter_map(|first| word.strip_suffix(first));
    let stems = stems.filter(|stem| stem.len() >= SHORTEST_STEM && !stem.ends_with('-'));
    stems.map(str::len).min().unwrap_or(word.len())
}
