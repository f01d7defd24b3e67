//! The layout that a picture of the input shows, as AtCoder draws one:
//!
//! ```text
//! N M
//! A_1 A_2 … A_N
//! u_1 v_1
//! ⋮
//! u_M v_M
//! ```

use super::mention::{Mention, as_length, pattern};
use super::phrases::regex;
use crate::draft::layout::{Count, Field, Kind, Node, plus};

#[derive(Debug, Clone, PartialEq, Eq)]
enum Symbol {
    Name(Mention),
    Word(String),
    Dots,
}

/// The first picture is the input. A later one shows what it calls a case or a query, and so may
/// `choices`, which are lines that the text quotes.
pub(super) fn layout(pictures: &[Vec<String>], choices: &[Vec<Field>]) -> Option<Vec<Node>> {
    let (first, later) = pictures.split_first()?;
    let mut nodes = block(first)?;
    let lines = later.iter().flatten().filter_map(|line| choice(line));
    let mut kinds: Vec<_> = lines.collect();
    if kinds.len() < 2 {
        kinds = choices.to_vec();
    }
    let case = later.first().and_then(|it| block(it));
    let has_kinds = kinds.len() > 1;
    let is_case = |case: &Vec<Node>| {
        !has_kinds || case.len() > 1 && later[0].iter().any(|it| choice(it).is_none())
    };
    if let Some(case) = case.filter(is_case) {
        if let [Node::Line(line)] = &nodes[..]
            && let [count] = &line[..]
        {
            nodes.push(Node::Repeat(Count::Times(count.name.to_string()), case.clone()));
        }
        fill(&mut nodes, &case);
    }
    if has_kinds {
        fill(&mut nodes, &[Node::OneOf(kinds)]);
    }
    Some(nodes)
}

/// Puts `body` in the place of a word such as `query_i`.
fn fill(nodes: &mut [Node], body: &[Node]) {
    for node in nodes {
        let Node::Repeat(_, own) = node else { continue };
        match &own[..] {
            [Node::Line(line)] if line.len() == 1 && line[0].name.len() > 3 => *own = body.to_vec(),
            _ => fill(own, body),
        }
    }
}

/// A line such as `1 l r` or `add x`, which starts with a word of its own.
pub(super) fn choice(line: &str) -> Option<Vec<Field>> {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let is_word = regex!(r"^(?:\d|[A-Za-z]{2,}|[-+?!*])$").is_match(word);
    let rest = symbols(rest);
    let is_short = |it: &Symbol| !matches!(it, Symbol::Name(name) if name.letters.len() > 3);
    let values = fields(&rest, &|it| !super::mention::is_index(it))
        .filter(|_| is_word && rest.iter().all(is_short))?;
    let has_literal = values.iter().any(|it| it.kind == Kind::Literal);
    (!has_literal).then(|| [vec![Field::literal(word)], values].concat())
}

fn symbols(line: &str) -> Vec<Symbol> {
    let (mut symbols, mut rest) = (Vec::new(), line.trim_start());
    while !rest.is_empty() {
        let length = match pattern().captures(rest).filter(|it| rest.starts_with(&it[0])) {
            Some(found) => {
                symbols.push(Symbol::Name(Mention::new(&found)));
                found[0].len()
            }
            None => {
                let word =
                    regex!(r"^(?:[…:.][…:. ]*|\S+)").find(rest).map_or(rest, |it| it.as_str());
                symbols.push(if word.starts_with(['…', ':', '.']) {
                    Symbol::Dots
                } else {
                    Symbol::Word(word.into())
                });
                word.len()
            }
        };
        rest = rest[length..].trim_start_matches([' ', ',']);
    }
    symbols
}

fn names(line: &[Symbol]) -> impl DoubleEndedIterator<Item = &Mention> {
    line.iter().filter_map(|it| if let Symbol::Name(name) = it { Some(name) } else { None })
}

/// What makes two lines rows of one repeat.
fn letters(line: &[Symbol]) -> Vec<&str> {
    let mut letters: Vec<_> = names(line).map(|it| it.letters.as_str()).collect();
    letters.dedup();
    letters
}

fn block(lines: &[String]) -> Option<Vec<Node>> {
    // Some write `a_{11}` for `a_{1,1}`.
    let table = lines.iter().find_map(|line| regex!(r"(\w)_\{11\}").captures(line));
    let apart = |found: &regex_lite::Captures| match &table {
        Some(table) if table[1] == found[1] => {
            format!("{}_{{{},{}", &found[1], &found[2], &found[3])
        }
        _ => found[0].to_owned(),
    };
    let lines =
        lines.iter().map(|line| symbols(&regex!(r"(\w)_\{(\w)(\w)").replace_all(line, apart)));
    let mut lines: Vec<_> = lines.collect();
    let is_dots = |line: &Vec<Symbol>| line.iter().all(|it| *it == Symbol::Dots);
    lines.dedup_by(|a, b| is_dots(a) && is_dots(b));
    let (mut nodes, mut rest) = (Vec::new(), &lines[..]);
    while let Some(first) = rest.first() {
        // A repeat is some lines that come again with other subscripts, perhaps after dots.
        let rounds = |period: usize| {
            let (round, mut end) = (rest.get(..period)?, period);
            loop {
                let next = end + usize::from(rest.get(end).is_some_and(is_dots));
                let is_alike = |lines: &[Vec<Symbol>]| {
                    lines.iter().zip(round).all(|(a, b)| letters(a) == letters(b) && a != b)
                };
                if !rest.get(next..next + period).is_some_and(is_alike) {
                    return (end > period && !round.iter().any(is_dots)).then_some((period, end));
                }
                end = next + period;
            }
        };
        let Some((period, end)) = (1..=4).find_map(rounds) else {
            nodes.push(Node::Line(fields(first, &|_| true)?));
            rest = &rest[1..];
            continue;
        };
        let (from, to) = (names(first).next()?, names(&rest[end - period]).next()?);
        let (start, last) = from.indices.iter().zip(&to.indices).find(|(a, b)| a != b)?;
        let shift = i64::from(start.parse::<i16>().ok()?) - 1;
        let line = |line: &Vec<Symbol>| Some(Node::Line(row(line, start, shift, &rest[end - 1])?));
        let body = rest[..period].iter().map(line).collect::<Option<_>>()?;
        nodes.push(Node::Repeat(Count::Times(plus(&as_length(last), -shift)), body));
        rest = &rest[end..];
    }
    Some(nodes)
}

/// The first row of a repeat, without the subscript `number` that numbers it.
fn row(line: &[Symbol], number: &str, shift: i64, last_row: &[Symbol]) -> Option<Vec<Field>> {
    let mut line = line.to_vec();
    for symbol in &mut line {
        let Symbol::Name(Mention { indices, .. }) = symbol else { continue };
        if let Some(at) = indices.iter().position(|it| it == number) {
            indices.remove(at);
        }
        // A subscript that the last row has too, as `W_1` may be, does not number the rows.
        let is_own = |index: &&mut String| !names(last_row).any(|it| it.indices.contains(index));
        let own = indices.iter_mut().filter(is_own);
        own.for_each(|it| *it = it.replace(&format!("_{number}"), ""));
    }
    let mut fields = fields(&line, &|_| true)?;
    fields.iter_mut().for_each(|field| field.shift = shift);
    // The rows of a triangle shrink to one value, or grow from one.
    let is_short = |line: &[Symbol]| names(line).count() == 1;
    match &mut fields[..] {
        [only]
            if is_short(last_row)
                && let Some(length) = only.length() =>
        {
            *only = only.array(&format!("{} - i", plus(length, 1)))
        }
        [only] if is_short(&line) && !is_short(last_row) => {
            *only = names(&line).next()?.field(|_| false).array("i")
        }
        _ => {}
    }
    Some(fields)
}

fn fields(mut line: &[Symbol], is_own: &dyn Fn(&str) -> bool) -> Option<Vec<Field>> {
    let mut fields = Vec::new();
    while let Some(first) = line.first() {
        let mut length = 1;
        fields.push(match first {
            Symbol::Dots => return None,
            Symbol::Word(word) => Field::literal(word),
            Symbol::Name(name) => {
                let is_alike = |it: &&Symbol| {
                    **it == Symbol::Dots
                        || matches!(it, Symbol::Name(other) if other.letters == name.letters)
                };
                let run = &line[..line.iter().take_while(is_alike).count()];
                let is_list = run.contains(&Symbol::Dots) || run.len() > 2;
                match name.array_to(names(run).next_back()?).filter(|_| is_list) {
                    Some(array) => {
                        length = run.len();
                        array
                    }
                    None => name.field(is_own),
                }
            }
        });
        line = &line[length..];
    }
    Some(fields)
}
