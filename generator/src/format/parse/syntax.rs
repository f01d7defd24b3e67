//! The grammar of rules, before any name is looked up.

use super::terms::Term;
use super::tokens::{Line, MOST_DECIMALS, Token};
use crate::format::error::FormatError;
use crate::format::model::GraphClass;
use crate::format::pattern::Pattern;
use crate::format::span::Int;

pub(super) type Parsed<T> = Result<T, FormatError>;

const PROPERTIES: &str = "char, word, pattern, one of, like, real, distinct, sorted, increasing, \
                          decreasing, even, odd, prime, permutation, balanced, point, convex, \
                          symmetric, tree or graph";
const TUPLE: &str = "(x, y) is distinct";
const GRAPH: &str = "(u, v) is graph on 1..n, simple, connected";

#[derive(Debug, Clone)]
pub(super) enum Statement {
    /// Lists of terms, and the signs between them.
    Chain(Vec<Vec<Term>>, Vec<&'static str>),
    /// Each subject is one name or a tuple.
    Is(Vec<Vec<Term>>, Vec<Quality>),
    All(Vec<Statement>),
    Any(Vec<Statement>),
    /// A condition, and the rule that holds under it.
    If(Box<Statement>, Box<Statement>),
}

#[derive(Debug, Clone)]
pub(super) enum Quality {
    Type(Type),
    Like(Vec<String>),
    Distinct,
    Sorted,
    Increasing,
    /// This sign stands between each item and the next.
    Falling(&'static str),
    /// The remainder after division by two.
    Parity(Int),
    Among(Vec<Term>),
    /// A regular expression, and the letters that its matches have.
    Pattern(String, Vec<char>),
    Balanced,
    Convex {
        is_clockwise: bool,
    },
    Prime,
    Permutation,
    Point,
    Symmetric,
    /// The first and the last vertex.
    Graph([Term; 2], GraphClass),
}

impl Quality {
    /// What a list is whose neighbours have this sign between them.
    pub fn order(sign: &str) -> Self {
        match sign {
            "<" => Self::Increasing,
            "<=" => Self::Sorted,
            ">" => Self::Falling(">"),
            _ => Self::Falling(">="),
        }
    }
}

#[derive(Debug, Clone)]
pub(super) enum Type {
    Char(Vec<char>),
    Word(Vec<char>),
    OneOf(Vec<String>),
    Real(u32),
}

/// What is left of one line.
pub(super) struct Parser<'a> {
    pub line: usize,
    pub rest: &'a [Token],
    /// Whether the next `|` closes a pair.
    pub is_in_bars: bool,
}

impl<'a> Parser<'a> {
    pub fn new(line: &'a Line) -> Self {
        Self { line: line.number, rest: &line.tokens, is_in_bars: false }
    }

    pub fn next(&mut self) -> Option<&'a Token> {
        self.rest.split_off_first()
    }

    /// Whether this sign or word comes after so many other tokens.
    pub fn is_at(&self, others: usize, wanted: &str) -> bool {
        self.rest.get(others).is_some_and(|token| token.is(wanted))
    }

    /// Takes the next token if it is this sign or word.
    pub fn take(&mut self, wanted: &str) -> bool {
        self.is_at(0, wanted) && self.next().is_some()
    }

    pub fn expect(&mut self, wanted: &str, example: &str) -> Parsed<()> {
        if self.take(wanted) { Ok(()) } else { Err(self.expected(&format!("`{wanted}`"), example)) }
    }

    pub fn expected(&self, wanted: &str, example: &str) -> FormatError {
        let found = match self.rest.first() {
            None => "the end of the line".into(),
            Some(Token::Name(name)) => format!("`{name}`"),
            Some(Token::Sign(sign)) => format!("`{sign}`"),
            Some(Token::Text(text)) => format!("\"{text}\""),
            Some(Token::Number(..) | Token::Long(_)) => "a number".into(),
        };
        FormatError::new(self.line, format_args!("expected {wanted}, found {found}"))
            .example(example)
    }

    pub fn text(&mut self) -> Option<String> {
        let Some(Token::Text(text)) = self.rest.first() else { return None };
        self.next();
        Some(text.clone())
    }

    pub fn separated<T>(&mut self, member: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut members = vec![member(self)?];
        while self.take(",") {
            members.push(member(self)?);
        }
        Ok(members)
    }

    pub fn subject(&mut self) -> Parsed<Vec<Term>> {
        if !self.take("(") {
            return Ok(vec![self.every_item()?]);
        }
        let names = self.separated(Self::every_item)?;
        self.expect(")", TUPLE).map(|()| names)
    }

    fn every_item(&mut self) -> Parsed<Term> {
        let name = self.rest.first().and_then(Token::as_name);
        let name = name.ok_or_else(|| self.expected("a name", TUPLE))?.to_owned();
        self.next();
        let is_letter = |index: &Term| matches!(index, Term::Name(it) if it.len() == 1);
        match self.subscript()? {
            None => Ok(Term::Name(name)),
            Some(indices) if indices.iter().all(is_letter) => Ok(Term::Subscript(name, indices)),
            _ => {
                Err(FormatError::new(self.line, "`is` speaks of every item")
                    .example("A_i is prime"))
            }
        }
    }

    pub fn quality(&mut self) -> Parsed<Quality> {
        // As in `p is a permutation`.
        _ = self.take("a") || self.take("an");
        let plain = [
            ("distinct", Quality::Distinct),
            ("sorted", Quality::Sorted),
            ("increasing", Quality::Increasing),
            ("decreasing", Quality::order(">")),
            ("even", Quality::Parity(0)),
            ("odd", Quality::Parity(1)),
            ("balanced", Quality::Balanced),
            ("prime", Quality::Prime),
            ("permutation", Quality::Permutation),
            ("point", Quality::Point),
            ("symmetric", Quality::Symmetric),
        ];
        if let Some((_, quality)) = plain.into_iter().find(|(word, _)| self.take(word)) {
            Ok(quality)
        } else if self.take("char") {
            Ok(Quality::Type(Type::Char(self.alphabet()?)))
        } else if self.take("word") {
            Ok(Quality::Type(Type::Word(self.alphabet()?)))
        } else if self.take("pattern") {
            let example = "s is pattern \"R[0-9]+C[0-9]+\"";
            let source =
                self.text().ok_or_else(|| self.expected("a pattern in quotes", example))?;
            let alphabet = alphabet_of(&source)
                .map_err(|it| FormatError::new(self.line, it).example(example))?;
            Ok(Quality::Pattern(source, alphabet))
        } else if self.take("convex") {
            let is_clockwise =
                self.is_at(1, "clockwise") && self.take(",") && self.take("clockwise");
            Ok(Quality::Convex { is_clockwise })
        } else if self.take("like") {
            Ok(Quality::Like(self.texts("s is like \"meow\"")?))
        } else if self.take("one") {
            let example = "d is one of \"left\" \"right\"";
            self.expect("of", example)?;
            let mut members = Vec::new();
            while let [Token::Sign(","), next, ..] | [next, ..] = self.rest
                && matches!(next, Token::Number(..) | Token::Text(_) | Token::Sign("-"))
            {
                self.take(",");
                members.push(self.signed()?);
            }
            self.set(members)
        } else if self.take("real") {
            match self.rest.first() {
                Some(&Token::Number(decimals, 0)) if decimals <= MOST_DECIMALS.into() => {
                    self.next();
                    Ok(Quality::Type(Type::Real(decimals as u32)))
                }
                _ => Err(self.expected("the most decimals, from 0 to 18", "x is real 3")),
            }
        } else if self.take("tree") {
            self.graph(GraphClass { connected: true, acyclic: true, ..GraphClass::default() })
        } else if self.take("graph") {
            self.graph(GraphClass::default())
        } else {
            Err(self.expected(PROPERTIES, "a is distinct, sorted"))
        }
    }

    /// Words make a type, and numbers a rule about an integer.
    pub fn set(&self, members: Vec<Term>) -> Parsed<Quality> {
        let word =
            |term: &Term| if let Term::Text(word) = term { Some(word.clone()) } else { None };
        let mut words: Vec<_> = members.iter().filter_map(word).collect();
        if words.is_empty() && !members.is_empty() {
            return Ok(Quality::Among(members));
        }
        if members.is_empty() || words.len() < members.len() || words.contains(&String::new()) {
            let example = "`d is one of \"left\" \"right\"` or `a is one of -1 1`";
            return Err(self.expected("numbers, or some text in quotes", example));
        }
        words.sort();
        words.dedup();
        Ok(Quality::Type(Type::OneOf(words)))
    }

    fn graph(&mut self, mut class: GraphClass) -> Parsed<Quality> {
        let is_tree = class.is_tree();
        self.expect("on", GRAPH)?;
        let first = self.term()?;
        self.expect("..", GRAPH)?;
        let last = self.term()?;
        while self.take(",") {
            if is_tree {
                self.expect("rooted", "(u, v) is tree on 1..n, rooted")?;
                class.rooted = true;
                continue;
            }
            let flags = [
                ("directed", &mut class.directed),
                ("simple", &mut class.simple),
                ("connected", &mut class.connected),
                ("acyclic", &mut class.acyclic),
            ];
            match flags.into_iter().find(|(word, _)| self.take(word)) {
                Some((_, flag)) => *flag = true,
                None => return Err(self.expected("directed, simple, connected or acyclic", GRAPH)),
            }
        }
        Ok(Quality::Graph([first, last], class))
    }

    fn texts(&mut self, example: &str) -> Parsed<Vec<String>> {
        let texts: Vec<_> = std::iter::from_fn(|| self.text()).collect();
        if texts.is_empty() || texts.iter().any(String::is_empty) {
            return Err(self.expected("some text in quotes", example));
        }
        Ok(texts)
    }

    fn alphabet(&mut self) -> Parsed<Vec<char>> {
        let example = "s is word \"a-z0-9\"";
        let written: Vec<char> = self.texts(example)?.concat().chars().collect();
        let (mut alphabet, mut rest) = (Vec::new(), &written[..]);
        while let [first, after @ ..] = rest {
            rest = after;
            let ['-', last, after @ ..] = rest else {
                alphabet.push(*first);
                continue;
            };
            // Among operators, as in "+-/", nobody means a range.
            if last < first
                || "+*".contains(*first)
                || alphabet.len() + (*first..=*last).count() > 1 << 16
            {
                let cause = format_args!(
                    "the range {first}-{last} runs backwards, is too wide or may be a list of signs; a `-` that means \
                     itself goes first or last"
                );
                return Err(FormatError::new(self.line, cause).example("s is char \"+*-\""));
            }
            alphabet.extend((*first..=*last).filter(|c| !c.is_control()));
            rest = after;
        }
        alphabet.sort_unstable();
        alphabet.dedup();
        Ok(alphabet)
    }
}

/// The letters that the matches of `source` have. An error is a cause.
fn alphabet_of(source: &str) -> Result<Vec<char>, String> {
    if !source.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err("a pattern is about one token of ASCII characters, with no spaces".into());
    }
    let all = Vec::from_iter('!'..='~');
    let pattern = Pattern::new(vec![source.into()], &all)?;
    let used: Vec<_> = (0..all.len()).filter(|&at| pattern.uses(at)).map(|at| all[at]).collect();
    if used.is_empty() { Err("no token matches this pattern".into()) } else { Ok(used) }
}
