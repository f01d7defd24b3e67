//! Mathematics as sites write it and as browsers paste it, respelled as LaTeX between `$`.
//!
//! A drawn formula is in a page two or three times: as symbols for screen readers, as its source,
//! and as the drawing. A paste may bring them all, so that `1 \le N` arrives as `1≤N1 \le N`. Or it
//! brings only the drawing, with each index and power on a line of its own.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::phrases::pattern;

/// In characters. It bounds the work for each place in a line.
const LONGEST_FORMULA: usize = 100;

static DELIMITER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\${2,6}|\\\(|\\\)"));
static INDEX: LazyLock<Regex> = LazyLock::new(|| pattern(" ?\n(.+)\n\u{200B}\n ?"));
static POWER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(\S) \n(\S+)\n "));
/// MathJax ends a pasted line after each formula, in the middle of its sentence.
static BROKEN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\n( (?-i:[a-z(—])|[,)]|[:.] \w|\.$)"));
static DRAWN: LazyLock<Regex> =
    LazyLock::new(|| pattern("\\S\n\u{200B}$|10 \n\\S+\n |^1≤\\S+\n\\d+\n $"));

/// How the formulas of one statement were pasted.
#[derive(Clone, Copy)]
pub struct Spelling {
    is_drawn: bool,
    is_repeated: bool,
    is_broken: bool,
}

impl Spelling {
    pub fn of(text: &str) -> Self {
        // `11` and `aa` repeat too, so only a formula with a relation shows that all of them do.
        let mut relations = text.lines().filter(|line| line.contains('≤') && !line.contains('$'));
        let is_repeated = relations.any(|line| {
            once(line)
                .split('$')
                .skip(1)
                .step_by(2)
                .any(|it| it.contains('≤') || it.contains("\\le"))
        });
        let is_broken = BROKEN.find_iter(text).any(|it| it.as_str() != "\n.");
        Self { is_drawn: DRAWN.is_match(text), is_repeated, is_broken }
    }

    pub fn respell(self, text: &str) -> String {
        let mut text = DELIMITER.replace_all(text, "$$").into_owned();
        if self.is_drawn {
            text = POWER
                .replace_all(&INDEX.replace_all(&text, "_{$1}"), "$1^{$2}")
                .replace(" \n", " ");
        }
        if self.is_broken {
            text = BROKEN.replace_all(&text, "$1").into_owned();
        }
        text = text
            .replace(['\u{200B}', '\u{2061}'], "")
            .replace(['\u{A0}', '\u{2009}', '\u{202F}'], " ");
        if self.is_repeated {
            text = text.lines().map(|line| once(line) + "\n").collect();
        }
        text
    }
}

/// The line with each repeated formula written once.
fn once(line: &str) -> String {
    let line: Vec<_> = line.chars().filter(|&c| c != '\u{200B}').collect();
    let (mut out, mut at) = (String::new(), 0);
    while at < line.len() {
        let is_in_word = at > 0 && line[at - 1].is_ascii_alphanumeric();
        match (!is_in_word).then(|| repeated(&line[at..])).flatten() {
            Some((source, length)) => {
                out += &format!("${source}$");
                at += length;
            }
            None => {
                out.push(line[at]);
                at += 1;
            }
        }
    }
    out
}

/// The source of the longest repeated formula that starts `text`, and the length of all its copies.
fn repeated(text: &[char]) -> Option<(String, usize)> {
    let most = text.iter().take(LONGEST_FORMULA).take_while(|c| !" \\".contains(**c)).count();
    (1..=most).rev().find_map(|length| {
        let (symbols, rest) = text.split_at(length);
        let source = &rest[..source_length(symbols, rest)?];
        let copies = if rest[source.len()..].starts_with(symbols) { 2 } else { 1 };
        let end = copies * length + source.len();
        let is_whole = text.get(end).is_none_or(|next| !next.is_ascii_alphanumeric());
        let is_formula = symbols.iter().any(|c| c.is_ascii_alphanumeric() || "…⋮⋯".contains(*c));
        (is_whole && is_formula).then(|| (source.iter().collect(), end))
    })
}

/// How much of `source` is LaTeX that would be drawn as `symbols`.
fn source_length(mut symbols: &[char], source: &[char]) -> Option<usize> {
    let (mut at, mut open) = (0, 0);
    while !symbols.is_empty() || open > 0 {
        let next = *source.get(at).filter(|_| at < 4 * LONGEST_FORMULA)?;
        at += 1;
        match (next, symbols) {
            ('\\', _) => {
                let letters = source[at..].iter().take_while(|c| c.is_ascii_alphabetic()).count();
                let name = source.get(at..at + letters.max(1))?;
                at += name.len();
                let is_symbol = letters > 0
                    && symbols.first().is_some_and(|c| !c.is_ascii() || "<>".contains(*c));
                symbols = symbols.strip_prefix(name).unwrap_or(&symbols[usize::from(is_symbol)..]);
            }
            ('{', _) => open += 1,
            ('}', _) => open -= 1,
            (' ' | '^' | '_', _) if at > 1 => {}
            (_, [symbol, rest @ ..])
                if next == *symbol
                    || [('-', '−'), ('|', '∣'), ('*', '∗'), ('\'', '′')]
                        .contains(&(next, *symbol)) =>
            {
                symbols = rest
            }
            (_, ['\u{2009}' | '\u{2061}' | '\u{A0}', rest @ ..]) => (symbols, at) = (rest, at - 1),
            _ => return None,
        }
    }
    Some(at)
}
