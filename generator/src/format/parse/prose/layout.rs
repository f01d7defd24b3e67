//! The lines of a layout as sentences.

use super::mathematics::{code, formula, latex, name};
use super::values::{Noun, Values};
use crate::format::parse::choices::choices;
use crate::format::parse::tokens::{Line, Token, nested, split_once};

const NUMERALS: [&str; 8] = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// A paragraph for each line, and a list for each block.
pub(super) fn describe(layout: &[Line], values: &mut Values) -> String {
    let paragraphs = Describer { values, is_in_block: false }.block(layout);
    paragraphs.join("\n\n") + "\n"
}

/// `a, b and c`.
pub(super) fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

fn bulleted(heading: &str, items: &[String]) -> String {
    let item =
        |item: &String| format!("- {}", item.replace('\n', "\n  ").replace("\n  \n", "\n\n"));
    format!("{heading}\n\n{}", items.iter().map(item).collect::<Vec<_>>().join("\n"))
}

fn is_choice(tokens: &[Token]) -> bool {
    matches!(tokens, [one, of, Token::Sign(":")] if one.is("one") && of.is("of"))
}

enum Field<'a> {
    Literal(&'a str),
    /// A name, and what stands in each pair of its brackets.
    Value(&'a str, Vec<&'a [Token]>),
}

fn fields(mut tokens: &[Token]) -> Vec<Field<'_>> {
    let mut fields = Vec::new();
    while let Some(token) = tokens.split_off_first() {
        let mut dimensions = Vec::new();
        while tokens.first() == Some(&Token::Sign("[")) {
            let mut depth = 0;
            let closes = |token: &Token| {
                depth += token.nesting(&["["]);
                depth == 0
            };
            let Some(end) = tokens.iter().position(closes) else { break };
            dimensions.push(&tokens[1..end]);
            tokens = &tokens[end + 1..];
        }
        match token {
            Token::Text(text) => fields.push(Field::Literal(text)),
            Token::Name(name) => fields.push(Field::Value(name, dimensions)),
            _ => {}
        }
    }
    fields
}

struct Describer<'a> {
    values: &'a mut Values,
    is_in_block: bool,
}

impl Describer<'_> {
    fn block(&mut self, lines: &[Line]) -> Vec<String> {
        let node = |(place, (line, body)): (_, (&Line, _))| {
            self.node(&line.tokens, body, if place == 0 { "first" } else { "next" })
        };
        nested(lines).enumerate().map(node).collect()
    }

    /// `place` is `first` or `next`.
    fn node(&mut self, tokens: &[Token], body: &[Line], place: &str) -> String {
        if is_choice(tokens) {
            let heading = format!("The {place} line has one of these forms:");
            return bulleted(&heading, &self.choices(body));
        }
        if let [repeat, rest @ ..] = tokens
            && repeat.is("repeat")
            && let Some([head, inline]) = split_once(rest, ":")
        {
            return self.repeat(head, inline, body, place);
        }
        match &fields(tokens)[..] {
            [Field::Value(own, dimensions)] if dimensions.len() > 1 => {
                self.table(own, dimensions, place)
            }
            fields => format!("The {place} line holds {}.", self.line(fields, 0)),
        }
    }

    fn repeat(&mut self, head: &[Token], inline: &[Token], body: &[Line], place: &str) -> String {
        let (tokens, body) = match Vec::from_iter(nested(body))[..] {
            [(only, body)] if inline.is_empty() => (&only.tokens[..], body),
            _ => (inline, body),
        };
        let ending = match head {
            [Token::Name(count), until, end] if until.is("until") => {
                let end = match end {
                    Token::Text(line) => format!("a line {}", code(line)),
                    _ => "the end of the input".into(),
                };
                Some(format!("up to {end}. Their number, ${}$, is not given", name(count, &[])))
            }
            _ => None,
        };
        let count = formula(head, self.values);
        let each = |unit: &str| match &ending {
            Some(ending) => format!("The {place} {unit} go on {ending}. Each"),
            None => format!("Each of the {place} {count} {unit}"),
        };
        let is_table = |field: &Field| matches!(field, Field::Value(_, it) if it.len() > 1);
        let is_line = body.is_empty() && !tokens.contains(&Token::Sign(":"));
        if is_line && !fields(tokens).iter().any(is_table) {
            return format!("{} holds {}.", each("lines"), self.line(&fields(tokens), 1));
        }
        let outer = std::mem::replace(&mut self.is_in_block, true);
        let text = if is_choice(tokens) {
            let has_blocks = choices(body).iter().any(|(_, block)| !block.is_empty());
            let unit = if has_blocks { "blocks of lines" } else { "lines" };
            bulleted(&format!("{} has one of these forms:", each(unit)), &self.choices(body))
        } else {
            let items = if tokens.is_empty() {
                self.block(body)
            } else {
                vec![self.node(tokens, body, "first")]
            };
            bulleted(&format!("{} has this form:", each("blocks of lines")), &items)
        };
        self.is_in_block = outer;
        text
    }

    fn choices(&mut self, body: &[Line]) -> Vec<String> {
        let choice = |(line, block): (&Line, &[Line])| {
            let line = self.line(&fields(&line.tokens), 0);
            let rest = nested(block).map(|(line, body)| self.node(&line.tokens, body, "next"));
            let rest: Vec<_> = rest.collect();
            if rest.is_empty() {
                line
            } else {
                bulleted(&format!("{line}, and then more lines:"), &rest)
            }
        };
        choices(body).into_iter().map(choice).collect()
    }

    fn noun(&self, own: &str) -> Noun {
        self.values.get(own).unwrap_or_default().noun
    }

    /// `repeats` is how many indices the line itself has.
    fn line(&mut self, fields: &[Field], repeats: usize) -> String {
        for field in fields {
            if let Field::Value(own, dimensions) = field {
                self.values.place(own, repeats, dimensions.len(), self.is_in_block);
            }
        }
        let outer = self.values.letters(repeats);
        let single = |field: &Field| match field {
            Field::Value(own, dimensions) if dimensions.is_empty() => Some(self.noun(own)),
            _ => None,
        };
        let phrase = |run: &[Field]| match &run[0] {
            Field::Literal(text) => code(text),
            Field::Value(own, dimensions) if !dimensions.is_empty() => {
                self.array(own, dimensions[0], &outer)
            }
            Field::Value(own, _) => {
                let written = |field: &Field| match field {
                    Field::Value(own, _) => format!("${}$", name(own, &outer)),
                    Field::Literal(text) => code(text),
                };
                let names = listed(&run.iter().map(written).collect::<Vec<_>>(), "and");
                match (self.noun(own).singular(), run.len()) {
                    ("integer", 1) => format!("an integer {names}"),
                    (noun, 1) => format!("a {noun} {names}"),
                    (noun, count) => {
                        format!("{} {noun}s {names}", NUMERALS.get(count - 2).unwrap_or(&"the"))
                    }
                }
            }
        };
        let runs = fields.chunk_by(|a, b| single(a).is_some() && single(a) == single(b));
        runs.map(phrase).collect::<Vec<_>>().join(", then ")
    }

    /// The first index, the last one, and their number if that is the last one.
    fn range(&self, dimension: &[Token]) -> (String, String, Option<String>) {
        let latex = |tokens| latex(tokens, self.values);
        match split_once(dimension, "..") {
            Some([first, last]) => (latex(first), latex(last), None),
            None => ("1".into(), latex(dimension), Some(formula(dimension, self.values))),
        }
    }

    fn array(&self, own: &str, dimension: &[Token], outer: &[String]) -> String {
        let (first, last, count) = self.range(dimension);
        let item = |index: &str| name(own, &[outer, &[index.into()]].concat());
        let (noun, count) = (self.noun(own), count.unwrap_or("the".into()));
        let spacing = if noun == Noun::Character { " with no spaces between them" } else { "" };
        let (first, last) = (item(&first), item(&last));
        format!("{count} {}s ${first}, \\ldots, {last}${spacing}", noun.singular())
    }

    fn table(&mut self, own: &str, dimensions: &[&[Token]], place: &str) -> String {
        self.values.place(own, 0, dimensions.len(), self.is_in_block);
        let (outer, last) = dimensions.split_at(dimensions.len() - 1);
        let letters = self.values.letters(outer.len());
        let range = |(dimension, letter): (&&[Token], &String)| {
            let (first, last, _) = self.range(dimension);
            format!("${letter} = {first}, \\ldots, {last}$")
        };
        let ranges: Vec<_> = outer.iter().zip(&letters).map(range).collect();
        let row = self.array(own, last[0], &letters);
        match self.range(outer[0]).2 {
            Some(count) if outer.len() == 1 => {
                format!("Each of the {place} {count} lines holds {row}.")
            }
            _ => format!(
                "The {place} lines, one for each {}, hold {row}.",
                ranges.join(" and within that ")
            ),
        }
    }
}
