//! Tokens as LaTeX within Markdown.

use super::values::{Noun, Values};
use crate::format::parse::tokens::Token;
use crate::format::span::Int;

/// Stands on both sides of words that interrupt a formula. No token holds it.
const BREAK: char = '\0';

#[rustfmt::skip]
const SIGNS: [(&str, &str); 10] = [
    ("<=", "\\le"), (">=", "\\ge"), ("!=", "\\ne"), ("*", "\\cdot"), ("%", "\\bmod"),
    ("...", "\\ldots"), ("..", "\\ldots"), ("∈", "\\in"), ("⇒", "\\Rightarrow"), ("∑", "\\sum"),
];

/// Between dollars, apart from its quoted texts.
pub(super) fn formula(tokens: &[Token], values: &Values) -> String {
    let latex = latex(tokens, values);
    let parts = latex.split(BREAK).map(str::trim).enumerate().filter(|(_, part)| !part.is_empty());
    let parts =
        parts.map(|(place, part)| if place % 2 == 0 { format!("${part}$") } else { part.into() });
    parts.collect::<Vec<_>>().join(" ").replace("$ )", "$)")
}

pub(super) fn latex(tokens: &[Token], values: &Values) -> String {
    let has_index = tokens.iter().any(|token| token.is("i"));
    let is_real = |token: &Token| {
        token.as_name().and_then(|name| values.get(name)).is_some_and(|it| it.noun == Noun::Number)
    };
    let rounds_down = !tokens.iter().any(is_real);
    Writer { rest: tokens, values, has_index, rounds_down }.sequence("")
}

/// A Markdown code span, whatever `text` holds.
pub(super) fn code(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{gap}{text}{gap}{fence}")
}

/// `x1` with the index `i` is `x_{1,i}`.
pub(super) fn name(name: &str, indices: &[String]) -> String {
    let (first, rest) = name.split_at(1);
    let digits = rest.strip_prefix('_').unwrap_or(rest);
    let (stem, own) = match rest {
        "" => (first.to_owned(), None),
        _ if digits.parse::<u32>().is_ok() => (first.to_owned(), Some(digits.to_owned())),
        _ => (format!("\\mathit{{{}}}", name.replace('_', "\\_")), None),
    };
    let all: Vec<_> = own.into_iter().chain(indices.iter().cloned()).collect();
    if all.is_empty() { stem } else { format!("{stem}_{}", braced(&all.join(","))) }
}

fn braced(latex: &str) -> String {
    if latex.len() == 1 { latex.into() } else { format!("{{{latex}}}") }
}

fn number(digits: Int, decimals: u32, is_factor: bool) -> String {
    let text = format!("{digits:0width$}", width = decimals as usize + 1);
    if decimals > 0 {
        let (whole, fraction) = text.split_at(text.len() - decimals as usize);
        return format!("{whole}.{fraction}");
    }
    whole_number(&text, is_factor)
}

/// A round one is written with a power of ten, unless it must be a single factor.
fn whole_number(digits: &str, is_factor: bool) -> String {
    let leading = digits.trim_end_matches('0');
    let power = format!("10^{}", braced(&(digits.len() - leading.len()).to_string()));
    match leading {
        _ if digits.len() < 5 => digits.into(),
        "1" if !is_factor => power,
        _ if leading.len() == 1 && !is_factor => format!("{leading} \\cdot {power}"),
        _ => {
            let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
            groups.collect::<Vec<_>>().join("\\,")
        }
    }
}

enum Piece {
    Operand(String),
    Sign(&'static str),
}

struct Writer<'a> {
    rest: &'a [Token],
    values: &'a Values,
    /// In a format, `i` is the innermost index, so here it must come last.
    has_index: bool,
    /// Whether `/` does.
    rounds_down: bool,
}

impl Writer<'_> {
    fn take(&mut self, sign: &'static str) -> bool {
        self.rest.first() == Some(&Token::Sign(sign)) && self.rest.split_off_first().is_some()
    }

    /// Up to `closing`, which is taken too, or to the end.
    fn sequence(&mut self, closing: &'static str) -> String {
        let mut pieces = Vec::new();
        while let Some(token) = self.rest.first() {
            let follows_operand = matches!(pieces.last(), Some(Piece::Operand(_)));
            if (closing != "|" || follows_operand) && self.take(closing) {
                break;
            }
            match *token {
                Token::Sign("/") if self.rounds_down => {
                    self.take("/");
                    let dividend = joined(&pieces.split_off(start_of_product(&pieces)));
                    let divisor = self.operand(true);
                    pieces
                        .push(Piece::Operand(format!("\\lfloor {dividend} / {divisor} \\rfloor")));
                }
                Token::Sign(sign) if !["(", "{", "|", "⌊", "⌈", "∑", "\\frac"].contains(&sign) =>
                {
                    self.take(sign);
                    pieces.push(Piece::Sign(sign));
                }
                Token::Sign("{") if matches!(pieces.last(), Some(Piece::Sign("∈"))) => {
                    self.take("{");
                    pieces.push(Piece::Operand(format!("\\{{{}\\}}", self.sequence("}"))));
                }
                _ => {
                    let is_factor = matches!(pieces.last(), Some(Piece::Sign("/" | "%")));
                    pieces.push(Piece::Operand(self.operand(is_factor)));
                }
            }
        }
        joined(&pieces)
    }

    /// With its sign, its subscript and its exponent.
    fn operand(&mut self, is_factor: bool) -> String {
        let mut operand = self.atom(is_factor);
        loop {
            if self.take("_") {
                operand += &format!("_{}", braced(&self.script(false)));
            } else if self.take("^") {
                operand += &format!("^{}", braced(&self.script(true)));
            } else {
                return operand;
            }
        }
    }

    /// Without the brackets that only group it.
    fn script(&mut self, is_exponent: bool) -> String {
        match [("{", "}"), ("(", ")")].into_iter().find(|(opening, _)| self.take(opening)) {
            Some((_, closing)) => self.sequence(closing),
            None if is_exponent => self.operand(false),
            None => self.atom(true),
        }
    }

    /// A sequence in which `/` does not round.
    fn exactly(&mut self, closing: &'static str) -> String {
        let outer = std::mem::replace(&mut self.rounds_down, false);
        let latex = self.sequence(closing);
        self.rounds_down = outer;
        latex
    }

    fn atom(&mut self, is_factor: bool) -> String {
        let Some(token) = self.rest.split_off_first() else { return String::new() };
        let is_factor = is_factor || self.rest.first() == Some(&Token::Sign("^"));
        match token {
            Token::Number(digits, decimals) => number(*digits, *decimals, is_factor),
            Token::Long(digits) => whole_number(digits, is_factor),
            Token::Text(text) => format!("{BREAK}{}{BREAK}", code(text)),
            Token::Name(name) if self.values.get(name).is_none() && self.take("(") => {
                self.call(name)
            }
            Token::Name(name) => self.value(name),
            Token::Sign("(") => format!("({})", self.sequence(")")),
            Token::Sign("{") => format!("({})", self.sequence("}")),
            Token::Sign("|") => format!("\\lvert {} \\rvert", self.sequence("|")),
            Token::Sign("⌊") => format!("\\lfloor {} \\rfloor", self.exactly("⌋")),
            Token::Sign("⌈") => format!("\\lceil {} \\rceil", self.exactly("⌉")),
            Token::Sign("\\frac") => {
                format!("\\frac{{{}}}{{{}}}", self.script(false), self.script(false))
            }
            Token::Sign("-") => format!("-{}", self.operand(is_factor)),
            Token::Sign(sign) => spelled(sign).into(),
        }
    }

    /// One with no index of its own stands for each of its items.
    fn value(&mut self, own: &str) -> String {
        let mut indices = Vec::new();
        while self.take("[") {
            indices.push(self.sequence("]"));
        }
        if self.take("_") {
            indices.push(self.script(false));
        }
        if indices.is_empty() {
            indices = self.values.letters(self.values.get(own).map_or(0, |value| value.indices));
            if self.has_index {
                indices.reverse();
            }
        }
        name(own, &indices)
    }

    fn call(&mut self, function: &str) -> String {
        if let ("count", [Token::Name(list), Token::Sign(","), rest @ ..]) = (function, self.rest) {
            self.rest = rest;
            let is_letter = matches!(rest, [Token::Text(text), ..] if text.chars().count() == 1);
            let value = self.values.get(list).unwrap_or_default();
            let is_of_line =
                value.is_row || is_letter && value.noun == Noun::String && value.indices > 0;
            let (wanted, list) =
                (self.sequence(")"), name(list, &self.values.letters(is_of_line.into())));
            return format!(
                "{BREAK}(the number of{BREAK}{wanted}{BREAK}in{BREAK}{list}{BREAK}){BREAK}"
            );
        }
        let is_one_term = matches!(self.rest, [_, Token::Sign(")" | "("), ..]);
        let inner = self.sequence(")");
        match function {
            "len" | "abs" => format!("\\lvert {inner} \\rvert"),
            "sum" if is_one_term && self.rest.first().is_none_or(|it| *it != Token::Sign("^")) => {
                format!("\\sum {inner}")
            }
            "sum" => format!("\\sum ({inner})"),
            "min" | "max" | "gcd" => format!("\\{function}({inner})"),
            _ => format!("{}({inner})", name(function, &[])),
        }
    }
}

fn spelled(sign: &'static str) -> &'static str {
    SIGNS.iter().find(|row| row.0 == sign).map_or(sign, |row| row.1)
}

/// Where the factors that end `pieces` begin, with their minus if it subtracts from nothing.
fn start_of_product(pieces: &[Piece]) -> usize {
    let is_outside =
        |piece: &Piece| matches!(piece, Piece::Sign(sign) if !["*", "%"].contains(sign));
    let start = pieces.iter().rposition(is_outside).map_or(0, |at| at + 1);
    start - usize::from(ends_with_negation(&pieces[..start]))
}

fn ends_with_negation(pieces: &[Piece]) -> bool {
    matches!(pieces, [Piece::Sign("-")] | [.., Piece::Sign(_), Piece::Sign("-")])
}

fn joined(pieces: &[Piece]) -> String {
    let mut latex = String::new();
    for (place, piece) in pieces.iter().enumerate() {
        let is_negated = ends_with_negation(&pieces[..place]);
        if place > 0 && !is_negated && !matches!(piece, Piece::Sign(",")) {
            latex.push(' ');
        }
        latex += match piece {
            Piece::Operand(operand) => operand,
            Piece::Sign(sign) => spelled(sign),
        };
    }
    latex
}
