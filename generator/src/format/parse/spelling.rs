//! Mathematics as statements print it: LaTeX, raised and lowered characters, and names run together.

use super::tokens::{Line, Token};

/// Each sign, and the commands that stand for it. The first row only affects the looks.
#[rustfmt::skip]
const COMMANDS: &[(&str, &str)] = &[
    ("", ", ; : ! quad qquad left right big Big bigl bigr Bigl Bigr displaystyle textstyle limits rm it"),
    ("<=", "le leq leqq leqslant"), (">=", "ge geq geqq geqslant"), ("<", "lt"), (">", "gt"),
    ("!=", "ne neq"), ("*", "times cdot ast"), ("/", "div"), ("%", "% bmod mod"),
    ("{", "{ lbrace"), ("}", "} rbrace"), ("[", "lbrack"), ("]", "rbrack"),
    ("|", "| vert lvert rvert mid"), ("...", "dots ldots cdots dotsc dotsb"),
    ("⌊", "lfloor"), ("⌋", "rfloor"), ("⌈", "lceil"), ("⌉", "rceil"),
    ("\\frac", "frac dfrac tfrac cfrac"), ("∑", "sum Sigma"), ("∈", "in"),
    ("⇒", "implies Rightarrow Longrightarrow"),
];
const FONTS: [&str; 8] =
    ["mathrm", "mathit", "mathbf", "mathtt", "text", "textrm", "textit", "operatorname"];
const RAISED: (&str, &str) = ("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿⁱᴺ", "0123456789+-niN");
const LOWERED: (&str, &str) = ("₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ", "0123456789+-ijkmn");

/// What the command at the start of `text` stands for, if anything, and the text after it.
/// `text` follows a backslash. `Err` holds a command that is not known.
pub(super) fn command(text: &str) -> Result<(Option<Token>, &str), &str> {
    let letters = text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len());
    let (name, rest) = text.split_at(letters.max(text.chars().next().map_or(0, char::len_utf8)));
    if let Some((sign, _)) = COMMANDS.iter().find(|row| row.1.split(' ').any(|it| it == name)) {
        return Ok(((!sign.is_empty()).then_some(Token::Sign(sign)), rest));
    }
    let word = |word: &str, rest| Ok((Some(Token::Name(word.into())), rest));
    let braced = rest.trim_start().strip_prefix('{').and_then(|it| it.split_once('}'));
    match (name, braced) {
        _ if name.trim().is_empty() => Ok((None, rest)),
        ("min" | "max" | "gcd", _) => word(name, rest),
        ("lor" | "vee", _) => word("or", rest),
        ("land" | "wedge", _) => word("and", rest),
        ("not", _) => {
            let rest = rest.trim_start().strip_prefix('=').ok_or(name)?;
            Ok((Some(Token::Sign("!=")), rest))
        }
        (_, Some((inside, rest))) if FONTS.contains(&name) && is_name(inside.trim()) => {
            word(inside.trim(), rest)
        }
        _ if FONTS.contains(&name) => Ok((None, rest)),
        _ => Err(name),
    }
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric())
}

/// The raised or lowered characters that `text` starts with, as `^{18}` or `_{i}`, and the rest.
pub(super) fn script(text: &str) -> Option<(String, &str)> {
    [('^', RAISED), ('_', LOWERED)].into_iter().find_map(|(sign, (small, plain))| {
        let level = |c| small.chars().zip(plain.chars()).find(|it| it.0 == c).map(|it| it.1);
        let found: String = text.chars().map_while(level).collect();
        let rest = text.trim_start_matches(|c| level(c).is_some());
        (!found.is_empty()).then(|| (format!("{sign}{{{found}}}"), rest))
    })
}

/// The names that the lines of a layout may declare.
pub(super) fn declared(layout: &[Line]) -> Vec<String> {
    let mut names = Vec::new();
    for line in layout {
        let is_until = |at: usize| line.tokens.get(at).is_some_and(|token| token.is("until"));
        let (mut depth, mut is_count) = (0, false);
        for (at, token) in line.tokens.iter().enumerate() {
            depth += token.nesting(&["["]);
            match token {
                _ if token.is("repeat") => is_count = !is_until(at + 2),
                Token::Sign(":") => is_count = false,
                Token::Name(name) if depth == 0 && !is_count => names.push(name.clone()),
                _ => {}
            }
        }
    }
    names
}

/// Takes apart each name that is not declared but is made of ones that are, as `HW` and `A_i` are.
pub(super) fn separate(line: &mut Line, names: &[String]) {
    let (mut tokens, mut rest) = (Vec::new(), &line.tokens[..]);
    while let Some(token) = rest.split_off_first() {
        let name = token.as_name();
        if let Some((whole, after)) = name.and_then(|name| with_subscript(name, rest, names)) {
            tokens.push(Token::Name(whole));
            rest = after;
        } else if let Some(parts) =
            name.filter(|it| !is_keyword(it)).and_then(|it| parts(it, names))
        {
            tokens.extend(parts);
        } else {
            tokens.push(token.clone());
        }
    }
    line.tokens = tokens;
}

/// The words of the grammar that a few one-letter names could spell.
fn is_keyword(name: &str) -> bool {
    let words = "is if or and an of on one with for min max abs len sum gcd count odd even char word \
                 then real like tree graph prime point sorted simple rooted convex repeat until end \
                 balanced pattern connected";
    words.split(' ').any(|word| word == name)
}

/// The declared name `x_1` or `x1`, for `x_{1}`.
fn with_subscript<'a>(
    name: &str,
    rest: &'a [Token],
    names: &[String],
) -> Option<(String, &'a [Token])> {
    let (stem, rest) = match name.strip_suffix('_') {
        Some(stem) => (stem, rest),
        None => (name, rest.strip_prefix(&[Token::Sign("_")])?),
    };
    let (subscript, rest) = match rest {
        [Token::Sign("{"), Token::Name(it), Token::Sign("}"), rest @ ..] => (it.clone(), rest),
        [Token::Sign("{"), Token::Number(it, 0), Token::Sign("}"), rest @ ..] => {
            (it.to_string(), rest)
        }
        _ => return None,
    };
    let spellings = [format!("{stem}_{subscript}"), format!("{stem}{subscript}")];
    Some((spellings.into_iter().find(|it| names.contains(it))?, rest))
}

/// The longest declared name is taken first.
fn parts(mut text: &str, names: &[String]) -> Option<Vec<Token>> {
    let longest = |text: &str| {
        names.iter().filter(|it| text.starts_with(*it)).max_by_key(|it| it.len()).cloned()
    };
    let joined = text.replace('_', "");
    if !names.iter().any(|it| it == text) && names.contains(&joined) && !text.ends_with('_') {
        return Some(vec![Token::Name(joined)]);
    }
    let mut parts = Vec::new();
    while !text.is_empty() {
        let name = longest(text)?;
        text = &text[name.len()..];
        parts.push(Token::Name(name));
        let Some(after) = text.strip_prefix('_') else { continue };
        parts.push(Token::Sign("_"));
        let digits = after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len());
        let length = match longest(after) {
            _ if digits > 0 => digits,
            Some(name) => name.len(),
            None if after.bytes().all(|it| b"ijk".contains(&it)) => after.len(),
            None => 1,
        };
        let subscript;
        (subscript, text) = after.split_at(length);
        parts.extend(match subscript.parse() {
            Ok(number) => Some(Token::Number(number, 0)),
            Err(_) => (length > 0).then(|| Token::Name(subscript.into())),
        });
    }
    Some(parts)
}
