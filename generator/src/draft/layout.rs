//! A layout with its names, before any rule is known.

use std::rc::Rc;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Node {
    Line(Vec<Field>),
    Repeat(Count, Vec<Node>),
    OneOf(Vec<Vec<Field>>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Count {
    Times(String),
    /// The count that is not written, and the closing line. With none, the file's end closes it.
    Until(Field, Option<String>),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Field {
    /// A literal's name is its word.
    pub name: Rc<str>,
    pub kind: Kind,
    /// The letters and the subscript by which the statement knows it, if it does.
    pub written: Option<(String, String)>,
    /// The sentence of the statement that brings it in.
    pub sentence: usize,
    /// The statement's number for its first row, less one.
    pub shift: i64,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Value,
    Literal,
    /// The samples tell whether these are values or the characters of one word.
    Array {
        first: i64,
        length: String,
    },
}

/// A field, and the repeats around it from the outermost in.
pub(super) struct Placed<'a> {
    pub field: &'a Field,
    pub repeats: Vec<&'a Count>,
}

impl Field {
    pub fn value(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn literal(word: &str) -> Self {
        Self { kind: Kind::Literal, ..Self::value(word) }
    }

    pub fn array(&self, length: &str) -> Self {
        Self { kind: Kind::Array { first: 1, length: length.to_owned() }, ..self.clone() }
    }

    pub fn length(&self) -> Option<&str> {
        if let Kind::Array { length, .. } = &self.kind { Some(length) } else { None }
    }

    fn dimension(&self) -> String {
        match &self.kind {
            Kind::Array { first: 1, length } => format!("[{length}]"),
            Kind::Array { first, length } => format!("[{first}..{}]", plus(length, first - 1)),
            _ => String::new(),
        }
    }

    fn text(&self) -> String {
        match self.kind {
            Kind::Literal => format!("\"{}\"", self.name),
            _ => format!("{}{}", self.name, self.dimension()),
        }
    }
}

impl Placed<'_> {
    pub fn has_many(&self) -> bool {
        self.field.length().is_some() || !self.repeats.is_empty()
    }
}

impl Count {
    pub fn times(&self) -> Option<&str> {
        if let Self::Times(count) = self { Some(count) } else { None }
    }
}

impl Node {
    pub fn rows(count: &str, line: Self) -> Self {
        Self::Repeat(Count::Times(count.to_owned()), vec![line])
    }

    /// Calls `change` with each field, and `recount` with each length.
    pub fn edit(
        &mut self,
        change: &mut dyn FnMut(&mut Field),
        recount: &mut dyn FnMut(&mut String),
    ) {
        let lines = match self {
            Self::Line(fields) => std::slice::from_mut(fields),
            Self::OneOf(lines) => lines,
            Self::Repeat(count, body) => {
                match count {
                    Count::Times(count) => recount(count),
                    Count::Until(field, _) => change(field),
                }
                return body.iter_mut().for_each(|node| node.edit(change, recount));
            }
        };
        for field in lines.iter_mut().flatten().filter(|field| field.kind != Kind::Literal) {
            change(field);
            if let Kind::Array { length, .. } = &mut field.kind {
                recount(length);
            }
        }
    }

    pub fn edit_fields(&mut self, mut change: impl FnMut(&mut Field)) {
        self.edit(&mut change, &mut |_| {});
    }

    fn text(&self) -> String {
        let line =
            |fields: &Vec<Field>| fields.iter().map(Field::text).collect::<Vec<_>>().join(" ");
        let block = |lines: Vec<String>| format!("\n{}", lines.join("\n")).replace('\n', "\n    ");
        let (count, body) = match self {
            Self::Line(fields) => return line(fields),
            Self::OneOf(lines) => {
                return format!("one of:{}", block(lines.iter().map(line).collect()));
            }
            Self::Repeat(count, body) => (count, &body[..]),
        };
        let head = match count {
            Count::Times(count) => count.clone(),
            Count::Until(field, Some(closing)) => format!("{} until \"{closing}\"", field.name),
            Count::Until(field, None) => format!("{} until end", field.name),
        };
        match (self.table(), body) {
            (Some((field, dimensions)), _) => format!("{}{dimensions}", field.name),
            (None, [only @ (Self::Line(_) | Self::OneOf(_))]) => {
                format!("repeat {head}: {}", only.text())
            }
            _ => format!("repeat {head}:{}", block(body.iter().map(|it| it.text()).collect())),
        }
    }

    /// The array and its dimensions, if this repeats nothing but an array of a fixed length.
    pub fn table(&self) -> Option<(&Field, String)> {
        match self {
            Self::Line(fields) => match &fields[..] {
                [field] if !mentions(field.length()?, "i") => Some((field, field.dimension())),
                _ => None,
            },
            Self::Repeat(Count::Times(count), body) if body.len() == 1 => {
                body[0].table().map(|(field, inner)| (field, format!("[{count}]{inner}")))
            }
            _ => None,
        }
    }
}

pub(super) fn text(nodes: &[Node]) -> String {
    nodes.iter().map(|node| node.text() + "\n").collect()
}

/// Each name once, in the order of the input.
pub(super) fn fields(nodes: &[Node]) -> Vec<Placed<'_>> {
    fn collect<'a>(nodes: &'a [Node], repeats: &[&'a Count], found: &mut Vec<Placed<'a>>) {
        for node in nodes {
            let own: Vec<_> = match node {
                Node::Line(fields) => fields.iter().collect(),
                Node::OneOf(lines) => lines.iter().flatten().collect(),
                Node::Repeat(Count::Until(field, _), _) => vec![field],
                Node::Repeat(..) => Vec::new(),
            };
            for field in own.into_iter().filter(|field| field.kind != Kind::Literal) {
                if found.iter().all(|known| known.field.name != field.name) {
                    found.push(Placed { field, repeats: repeats.to_vec() });
                }
            }
            if let Node::Repeat(count, body) = node {
                collect(body, &[repeats, &[count]].concat(), found);
            }
        }
    }
    let mut found = Vec::new();
    collect(nodes, &[], &mut found);
    found
}

pub(super) fn names(nodes: &[Node]) -> Vec<Rc<str>> {
    fields(nodes).iter().map(|it| it.field.name.clone()).collect()
}

/// Whether a length or a count has this name in it.
pub(super) fn is_size(nodes: &[Node], name: &str) -> bool {
    lengths(nodes).iter().any(|length| mentions(length, name))
}

/// Each repeated line of values, with its count.
pub(super) fn rows(nodes: &[Node]) -> Vec<(&Count, &[Field])> {
    let mut found = Vec::new();
    for node in nodes {
        let Node::Repeat(count, body) = node else { continue };
        match &body[..] {
            [Node::Line(fields)] => found.push((count, &fields[..])),
            [Node::OneOf(lines)] => found.extend(lines.iter().map(|line| (count, &line[..]))),
            _ => found.extend(rows(body)),
        }
    }
    found
}

/// The lengths of the arrays, and the counts of the repeats.
pub(super) fn lengths(nodes: &[Node]) -> Vec<String> {
    let mut found = Vec::new();
    for mut node in nodes.iter().cloned() {
        node.edit(&mut |_| {}, &mut |length| found.push(length.clone()));
    }
    found
}

/// The names in an expression. `2N` has `N`.
pub(super) fn names_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());
    words.map(|word| word.trim_start_matches(char::is_numeric)).filter(|it| !it.is_empty())
}

pub(super) fn mentions(text: &str, name: &str) -> bool {
    names_in(text).any(|word| word == name)
}

/// `term + more`, merged with a number at the end of `term`.
pub(super) fn plus(term: &str, more: i64) -> String {
    let number = |text: &str| text.replace(' ', "").parse::<i64>().ok();
    if let Some(value) = number(term) {
        return value.saturating_add(more).to_string();
    }
    let tail =
        term.rfind(['+', '-']).and_then(|at| Some((term[..at].trim(), number(&term[at..])?)));
    let (head, own) = tail.unwrap_or((term, 0));
    match own.saturating_add(more) {
        0 => head.to_owned(),
        sum @ 1.. => format!("{head} + {sum}"),
        sum => format!("{head} - {}", sum.unsigned_abs()),
    }
}
