//! From a format's text to lines of tokens.

use super::spelling;
use super::tokens::{Line, MOST_DECIMALS, Token};
use crate::format::error::FormatError;
use crate::format::span::Int;

const MOST_TOKENS: usize = 300;
const QUOTED: &str = "g is char \".#\"";

#[rustfmt::skip]
const SIGNS: &[(&str, &str)] = &[
    ("<=", "<="), (">=", ">="), ("!=", "!="), ("==", "="), ("...", "..."), ("..", ".."), ("**", "^"),
    ("≤", "<="), ("≦", "<="), ("⩽", "<="), ("≥", ">="), ("≧", ">="), ("⩾", ">="), ("≠", "!="),
    ("×", "*"), ("·", "*"), ("⋅", "*"), ("−", "-"), ("–", "-"),
    ("<", "<"), (">", ">"), ("=", "="), ("+", "+"), ("-", "-"), ("*", "*"), ("/", "/"), ("%", "%"),
    ("^", "^"), ("(", "("), (")", ")"), ("[", "["), ("]", "]"), (",", ","), (":", ":"),
    ("{", "{"), ("}", "}"), ("_", "_"), ("|", "|"), ("∣", "|"), ("…", "..."), ("⋯", "..."), ("÷", "/"),
    ("⌊", "⌊"), ("⌋", "⌋"), ("⌈", "⌈"), ("⌉", "⌉"), ("∑", "∑"), ("Σ", "∑"), ("∈", "∈"), ("⇒", "⇒"),
    ("＜", "<"), ("＞", ">"), ("＝", "="), ("∗", "*"), ("∙", "*"),
];

/// The lines that are not blank. One that ends in a comma is joined with the next.
pub(super) fn lines(text: &str) -> Result<Vec<Line>, FormatError> {
    let mut lines: Vec<Line> = Vec::new();
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
    for (number, text) in (1..).zip(text.split(['\n', '\r'])) {
        let next = line(number, text)?;
        match lines.last_mut() {
            _ if next.tokens.is_empty() => {}
            Some(last) if last.tokens.last() == Some(&Token::Sign(",")) => {
                last.text = format!("{} {}", last.text, next.text);
                last.tokens.extend(next.tokens);
                check_length(last)?;
            }
            _ => lines.push(next),
        }
    }
    Ok(lines)
}

pub(super) fn line(number: usize, text: &str) -> Result<Line, FormatError> {
    let blanks = text.chars().take_while(|c| c.is_whitespace());
    let indent = blanks.fold(0, |width, c| if c == '\t' { width / 4 * 4 + 4 } else { width + 1 });
    let fault = |cause: &str, example: &str| FormatError::new(number, cause).example(example);
    let (mut rest, mut tokens, mut depth) = (text.trim_start(), Vec::new(), 0);
    while let Some(first) = rest.chars().next().filter(|&first| first != '#') {
        if let Some((plain, after)) = spelling::script(rest) {
            tokens.extend(line(number, &plain)?.tokens);
            rest = after.trim_start();
            continue;
        }
        let (token, after) = if matches!(first, '$' | '~' | '\u{200B}' | '\u{2061}' | '\u{2062}') {
            (None, &rest[first.len_utf8()..])
        } else if first == '\\' {
            spelling::command(&rest[1..]).map_err(|name| {
                let cause = format!("`\\{name}` has no meaning in a format");
                fault(&cause, "1 \\le N \\le 2 \\times 10^5")
            })?
        } else if first.is_ascii_alphabetic() {
            let (name, after) = split_while(rest, |c| c.is_ascii_alphanumeric() || c == '_');
            (Some(Token::Name(name.into())), after)
        } else if first.is_ascii_digit() {
            let is_listed = tokens.contains(&Token::Name("of".into()));
            numeral(number, rest, depth > 0, is_listed)
                .map(|(token, after)| (Some(token), after))?
        } else if let Some(closing) = closing_quote(first) {
            let quoted = rest[first.len_utf8()..].split_once(closing);
            let (inside, after) = quoted.ok_or_else(|| fault("a quote is not closed", QUOTED))?;
            if inside.contains(char::is_control) {
                return Err(fault("a tab or control character is in quotes", QUOTED));
            }
            let is_name = |c: char| c.is_ascii_alphabetic();
            if text[..text.len() - rest.len()].ends_with(is_name) && after.starts_with(is_name) {
                let cause = "the values of a line always have a space between them";
                return Err(fault(
                    cause,
                    "t is word \"0-9:\", and a --validator that checks its form",
                ));
            }
            (Some(Token::Text(inside.into())), after)
        } else if let Some((written, sign)) = SIGNS.iter().find(|sign| rest.starts_with(sign.0)) {
            (Some(Token::Sign(sign)), &rest[written.len()..])
        } else {
            let cause = format!("{first:?} has no meaning in a format");
            return Err(fault(&cause, "1 <= n <= 2 * 10^5"));
        };
        depth += token.as_ref().map_or(0, |token| token.nesting(&["(", "{"]));
        tokens.extend(token);
        rest = after.trim_start();
    }
    let text = text[..text.len() - rest.len()].split_whitespace().collect::<Vec<_>>().join(" ");
    let line = Line { number, indent, text, tokens };
    check_length(&line)?;
    Ok(line)
}

/// The limit also bounds how deep an expression is.
pub(super) fn check_length(line: &Line) -> Result<(), FormatError> {
    if line.tokens.len() <= MOST_TOKENS {
        return Ok(());
    }
    let cause = format_args!("has over {MOST_TOKENS} names, numbers and signs; split it");
    Err(FormatError::new(line.number, cause))
}

fn closing_quote(opening: char) -> Option<char> {
    match opening {
        '"' | '\'' => Some(opening),
        '“' => Some('”'),
        _ => None,
    }
}

fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()))
}

fn digits(text: &str) -> (String, &str) {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return (String::new(), text);
    }
    let (digits, rest) = split_while(text, |c| c.is_ascii_digit() || c == '_');
    (digits.replace('_', ""), rest)
}

/// Three digits that go on with a number, as in `100,000` and `100 000`, and the text after them.
/// `may_be_list` is whether a comma could as well separate two numbers.
fn thousands(text: &str, may_be_list: bool) -> Option<(String, &str)> {
    let marks = [",", "{,}", "\\,", "\\ ", " ", "\u{A0}", "\u{2009}", "\u{202F}"];
    let (mark, after) = marks.iter().find_map(|it| Some((*it, text.strip_prefix(it)?)))?;
    let (group, rest) = digits(after);
    (group.len() == 3 && (group.starts_with('0') || mark != "," || !may_be_list))
        .then_some((group, rest))
}

fn numeral(
    line: usize,
    text: &str,
    is_bracketed: bool,
    is_listed: bool,
) -> Result<(Token, &str), FormatError> {
    let (mut whole, mut rest) = digits(text);
    let is_grouped = whole.len() <= 3;
    while let Some((group, after)) = thousands(rest, is_bracketed && whole.len() <= 3)
        && is_grouped
        && (!is_listed || group.starts_with('0'))
    {
        (whole, rest) = (whole + &group, after);
    }
    let mut fraction = String::new();
    if let Some((found, after)) = rest.strip_prefix('.').map(digits)
        && !found.is_empty()
    {
        (fraction, rest) = (found.trim_end_matches('0').to_owned(), after);
    }
    let mut exponent = -(fraction.len() as i64);
    if let Some(after) = rest.strip_prefix(['e', 'E'])
        && let (found, end) = digits(after.strip_prefix(['-', '−', '+']).unwrap_or(after))
        && !found.is_empty()
    {
        let sign = if after.starts_with(['-', '−']) { -1 } else { 1 };
        exponent += sign * i64::from(found.parse::<u16>().unwrap_or(u16::MAX));
        rest = end;
    }
    let scale = Int::checked_pow(10, exponent.max(0) as u32);
    let written = whole + &fraction;
    let digits = written.parse::<Int>().ok();
    match digits.zip(scale).and_then(|(digits, scale)| digits.checked_mul(scale)) {
        Some(value) if exponent >= -i64::from(MOST_DECIMALS) => {
            Ok((Token::Number(value, (-exponent).max(0) as u32), rest))
        }
        _ if (0..i64::from(u16::MAX) - 100).contains(&exponent) => {
            let zeros = "0".repeat(exponent as usize);
            Ok((Token::Long(written.trim_start_matches('0').to_owned() + &zeros), rest))
        }
        _ => {
            let cause =
                format!("a number has over {MOST_DECIMALS} decimals, or too large an exponent");
            Err(FormatError::new(line, cause).example("1 <= a < 10^100000"))
        }
    }
}
