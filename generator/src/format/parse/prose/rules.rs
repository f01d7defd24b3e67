//! A format's rules as a statement's constraints.

use super::layout::listed;
use super::mathematics::{code, formula, name};
use super::values::{Noun, Values};
use crate::format::parse::tokens::{Line, Token, split_once};

/// None for a rule that promises nothing, and several for one that says several things.
pub(super) fn describe(line: &Line, values: &Values) -> Vec<String> {
    let rule = &line.tokens;
    let word = |token: &Token| match token {
        Token::Sign(":") => Some("then"),
        Token::Name(word) if values.get(word).is_none() => {
            ["if", "then", "or", "and", "for", "with"].into_iter().find(|known| known == word)
        }
        _ => None,
    };
    // Words cannot show how brackets group alternatives, so such a rule is quoted.
    let mut depth = 0;
    let is_bracketed_word = |token: &Token| {
        depth += token.nesting(&["("]);
        depth > 0 && (word(token).is_some() || token.is("is"))
    };
    if rule.iter().any(is_bracketed_word) {
        return vec![code(&line.text)];
    }
    let is_plain =
        !rule.contains(&Token::Sign("⇒")) && rule.iter().filter_map(word).all(|it| it == "with");
    let mut sentences = Vec::new();
    for part in rule.split(|token| is_plain && word(token).is_some()) {
        let clauses = part.chunk_by(|a, b| word(a).is_none() && word(b).is_none());
        let said =
            |it: &[Token]| word(&it[0]).map_or_else(|| clause(it, values), |it| vec![it.into()]);
        let clauses: Vec<_> = clauses.map(said).collect();
        match &clauses[..] {
            [only] => sentences.extend(only.iter().cloned()),
            _ => {
                let joined: Vec<_> = clauses.iter().map(|clause| clause.join(" and ")).collect();
                sentences.push(joined.join(" ").replace(" then ", ", then "));
            }
        }
    }
    sentences
}

/// The parts between the commas that no bracket encloses.
fn members(tokens: &[Token]) -> Vec<&[Token]> {
    let mut depth = 0;
    let parts = tokens.split(|token| {
        depth += token.nesting(&["(", "{", "["]);
        depth == 0 && *token == Token::Sign(",")
    });
    parts.filter(|part| !part.is_empty()).collect()
}

fn clause(tokens: &[Token], values: &Values) -> Vec<String> {
    let Some([subjects, qualities]) = split_once(tokens, "is") else {
        let summed = tokens.iter().skip_while(|it| !it.is("sum") && **it != Token::Sign("∑"));
        let summed =
            summed.take_while(|it| !matches!(it, Token::Sign(")" | "<" | "<=" | ">" | ">=")));
        let innermost =
            summed.filter_map(|it| values.get(it.as_name()?)).max_by_key(|it| it.indices);
        let scope = match innermost {
            Some(value) if value.is_row => ", summed within each line",
            Some(value) if value.is_in_block && value.indices == 0 => ", summed over all blocks",
            _ => "",
        };
        return vec![formula(tokens, values) + scope];
    };
    let mut sentences = Vec::new();
    for subject in members(subjects) {
        let mut rest = qualities;
        while let Some(start) =
            rest.iter().position(|it| it.as_name().is_some_and(|it| !["a", "an"].contains(&it)))
        {
            let (word, after) = (rest[start].as_name().unwrap_or_default(), &rest[start + 1..]);
            // The words after these three are their own.
            let is_next =
                |pair: &[Token]| pair[0] == Token::Sign(",") && pair[1].as_name().is_some();
            let takes_the_rest = ["tree", "graph", "convex"].contains(&word);
            let end = after.windows(2).position(is_next).filter(|_| !takes_the_rest);
            let details;
            (details, rest) = after.split_at(end.unwrap_or(after.len()));
            sentences.extend(quality(subject, word, details, values));
        }
    }
    sentences
}

fn quality(subject: &[Token], word: &str, details: &[Token], values: &Values) -> Option<String> {
    let (each, own) = (formula(subject, values), subject.iter().find_map(Token::as_name)?);
    let (value, whole) = (values.get(own)?, format!("${}$", name(own, &[])));
    let all = match subject {
        [Token::Sign("("), ..] if subject.contains(&Token::Sign(",")) => {
            format!("the tuples {each}")
        }
        _ if value.noun == Noun::String && value.indices == 0 && !value.is_in_block => {
            format!("the characters of {each}")
        }
        _ if value.is_row => format!("within each line, the values {each}"),
        _ => format!("the values {each}"),
    };
    let text = |token: &Token| if let Token::Text(text) = token { text.clone() } else { "".into() };
    let texts: String = details.iter().map(text).collect();
    let has = |flag: &str| details.iter().any(|token| token.is(flag));
    Some(match word {
        "point" | "like" => return None,
        "char" => format!("{each} is one of {}", alphabet(&texts)),
        "word" => format!("{each} consists only of {}", alphabet(&texts)),
        "pattern" => format!("{each} matches the regular expression {}", code(&texts)),
        "one" => {
            let members = details.get(1..)?.split_inclusive(|it| !matches!(it, Token::Sign(_)));
            let member =
                |it: &[Token]| formula(it.strip_prefix(&[Token::Sign(",")]).unwrap_or(it), values);
            format!("{each} is {}", listed(&members.map(member).collect::<Vec<_>>(), "or"))
        }
        "real" => format!("{each} has at most {} digits after the point", formula(details, values)),
        "distinct" => format!("{all} are distinct"),
        "sorted" => format!("{all} are in non-decreasing order"),
        "increasing" | "decreasing" => format!("{all} are strictly {word}"),
        "permutation" if value.has_range => format!("{all} are a permutation of their range"),
        "permutation" => {
            format!("{all} are a permutation of the integers from $1$ to their number")
        }
        "symmetric" => format!("{whole} is symmetric"),
        "balanced" => format!("{whole} is a balanced sequence of brackets"),
        "convex" => {
            let way = if has("clockwise") { "clockwise" } else { "counterclockwise" };
            format!("the points {each} are the corners of a strictly convex polygon, {way}")
        }
        "tree" | "graph" => {
            let range = *members(details.get(1..)?).first()?;
            let [first, last] = split_once(range, "..")?.map(|end| formula(end, values));
            let weakly = if has("directed") { "weakly " } else { "" };
            let kind = match (word, has("directed")) {
                ("tree", _) => "a tree",
                (_, true) => "a directed graph",
                _ => "an undirected graph",
            };
            let traits = [
                ("rooted", format!("its root is {first}, and each edge gives the parent first")),
                ("simple", "it has no loops and no repeated edges".into()),
                ("connected", format!("it is {weakly}connected")),
                ("acyclic", "it has no cycles".into()),
            ];
            let traits: String =
                traits.iter().filter(|it| has(it.0)).map(|it| format!("; {}", it.1)).collect();
            format!("the edges {each} form {kind} on the vertices {first} to {last}{traits}")
        }
        _ => format!("{each} is {word}"),
    })
}

fn alphabet(written: &str) -> String {
    let (letters, mut parts): (Vec<char>, _) = (written.chars().collect(), Vec::new());
    let mut rest = &letters[..];
    while !rest.is_empty() {
        let (part, after) = match rest {
            ['a', '-', 'z', after @ ..] => ("lowercase English letters".into(), after),
            ['A', '-', 'Z', after @ ..] => ("uppercase English letters".into(), after),
            ['0', '-', '9', after @ ..] => ("digits".into(), after),
            [first, '-', last, after @ ..] => {
                (format!("{} to {}", code(&first.to_string()), code(&last.to_string())), after)
            }
            _ => (code(&rest[0].to_string()), &rest[1..]),
        };
        parts.push(part);
        rest = after;
    }
    let is_named = parts.first().is_some_and(|part| !part.starts_with('`'));
    format!("{}{}", if is_named { "the " } else { "" }, listed(&parts, "and"))
}
