//! Reads the samples by a layout that has no rules yet.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use super::layout::{Count, Field, Kind, Node, names_in};
use super::seen::Seen;
use crate::format::Format;
use crate::format::input::{Cursor, Input};

/// Only this many of the shortest inputs decide the layout. All give the bounds.
const MOST_STUDIED: usize = 12;

pub(super) type Lines<'a> = [Vec<&'a str>];

pub(super) struct Samples<'a> {
    pub texts: &'a [String],
    files: Vec<Vec<Vec<&'a str>>>,
    /// For each length that is more than a name, a format whose last rule holds it.
    formulas: RefCell<HashMap<String, Option<Format>>>,
    /// It measures the work of a search.
    pub lines_read: Cell<usize>,
}

/// A place in one sample, and the single values that are known there.
#[derive(Clone)]
pub(super) struct Place<'a> {
    samples: &'a Samples<'a>,
    lines: &'a Lines<'a>,
    pub at: usize,
    pub values: Vec<(Rc<str>, &'a str)>,
}

/// Gets the words of each field, and whether they are the characters of an array.
type Sink<'s> = &'s mut dyn FnMut(&Field, &[&str], bool);

impl<'a> Samples<'a> {
    /// The shortest text comes first.
    pub fn new(texts: &'a [String]) -> Self {
        let words = |line: &'a str| line.split_ascii_whitespace().collect();
        let files = texts.iter().map(|text| text.lines().map(words).collect()).collect();
        Self { texts, files, formulas: RefCell::default(), lines_read: Cell::new(0) }
    }

    fn starts(&self) -> impl Iterator<Item = Place<'_>> {
        self.files.iter().map(|lines| Place { samples: self, lines, at: 0, values: Vec::new() })
    }

    /// The start of each sample that decides the layout.
    pub fn studied(&self) -> Vec<Place<'_>> {
        self.starts().take(MOST_STUDIED).collect()
    }

    pub fn follow(&self, layout: &[Node]) -> bool {
        self.starts().all(|mut place| place.finish(layout, &mut |_, _, _| {}))
    }

    /// What the samples have under each name. `None` unless they all follow the layout.
    pub fn seen(&self, layout: &[Node]) -> Option<HashMap<Rc<str>, Seen>> {
        let names = super::layout::names(layout).into_iter();
        let mut seen: HashMap<_, _> = names.map(|name| (name, Seen::default())).collect();
        let mut note = |field: &Field, words: &[&str], is_joined| {
            seen.entry(field.name.clone()).or_default().add(words, is_joined);
        };
        self.starts().all(|mut place| place.finish(layout, &mut note)).then_some(seen)
    }

    /// The last line of every sample, if it is a mark that may close the input.
    pub fn closing(&self) -> Option<String> {
        let last = self.files.first()?.last()?;
        let is_mark = match last[..] {
            [word] if word.parse::<f64>().is_err() => word.len() <= 10 && !word.contains('"'),
            _ => last.iter().all(|word| ["0", "-1", "0.0", "#", "*"].contains(word)),
        };
        let is_shared = self.files.iter().all(|lines| lines.last() == Some(last));
        (is_mark && is_shared && self.files.iter().any(|lines| lines.len() > 2))
            .then(|| last.join(" "))
    }
}

impl<'a> Place<'a> {
    pub fn rest(&self) -> &'a Lines<'a> {
        self.lines.get(self.at..).unwrap_or_default()
    }

    pub fn length(&self, text: &str) -> Option<usize> {
        let value = |name: &str| self.values.iter().rfind(|it| *it.0 == *name).map(|it| it.1);
        if names_in(text).eq([text])
            && let Some(word) = value(text)
        {
            return word.parse().ok();
        }
        text.parse().ok().or_else(|| self.computed(text))
    }

    /// The format's own parser reads the expression, as the right side of a rule.
    fn computed(&self, text: &str) -> Option<usize> {
        let mut formulas = self.samples.formulas.borrow_mut();
        let format = formulas.entry(text.to_owned()).or_insert_with(|| {
            let mut names: Vec<_> = self.values.iter().map(|it| &*it.0).collect();
            names.retain(|name| text.contains(name) && *name != "i");
            let (line, list) = (names.join(" "), names.iter().map(|it| format!(", {it}")));
            let list: String = list.collect();
            let rules = format!("0 <= least{list} <= 9\n-10^30 <= {text}");
            Format::parse(&format!("least {line}\nwhere\n{rules}")).ok()
        });
        let model = format.as_ref()?.model();
        let (formula, mut input) = (&model.written().last()?.right, Input::new(model));
        for var in formula.vars() {
            let known = self.values.iter().rfind(|it| *it.0 == model.vars[var].name)?;
            input.columns[var].push(known.1.parse().ok()?);
        }
        usize::try_from(Cursor { model, input: &input, rows: &[0] }.value(formula).ok()?).ok()
    }

    fn finish(&mut self, layout: &[Node], sink: Sink) -> bool {
        layout.iter().all(|node| self.take(node, 1, sink).is_some()) && self.rest().is_empty()
    }

    /// `round` is the value of `i`.
    pub fn take(&mut self, node: &Node, round: usize, sink: Sink) -> Option<()> {
        let (count, body) = match node {
            Node::Line(fields) => return self.line(fields, round, sink),
            Node::OneOf(lines) => {
                let words = self.rest().first()?;
                let fields = lines.iter().find(|it| words.first() == Some(&&*it[0].name))?;
                return self.line(fields, round, sink);
            }
            Node::Repeat(count, body) => (count, body),
        };
        let (known, mut rounds) = (self.values.len(), 0);
        let times = match count.times() {
            Some(times) => Some(self.length(times).filter(|&it| it <= self.rest().len() + 1)?),
            None => None,
        };
        let is_over = |place: &Self, rounds| match (count, place.rest().first()) {
            (Count::Times(_), _) => Some(rounds) == times,
            (Count::Until(_, Some(closing)), Some(line)) => {
                closing.split(' ').eq(line.iter().copied())
            }
            (Count::Until(..), line) => line.is_none(),
        };
        while !is_over(self, rounds) {
            let start = self.at;
            rounds += 1;
            body.iter().try_for_each(|node| self.take(node, rounds, sink))?;
            (self.at > start).then_some(())?;
            self.values.truncate(known);
        }
        if let Count::Until(field, closing) = count {
            sink(field, &[&rounds.to_string()], false);
            if closing.is_some() {
                self.rest().first()?;
                self.at += 1;
            }
        }
        Some(())
    }

    fn line(&mut self, fields: &[Field], round: usize, sink: Sink) -> Option<()> {
        self.samples.lines_read.set(self.samples.lines_read.get() + 1);
        // Trimming may have taken a last line that was empty.
        let mut words = match self.lines.get(self.at) {
            Some(words) => &words[..],
            None => (self.at == self.lines.len()).then_some(&[])?,
        };
        self.at += 1;
        for (position, field) in fields.iter().enumerate() {
            let count = match field.length() {
                Some("i") => round,
                Some(length) => match length.strip_suffix(" - i") {
                    Some(whole) => self.length(whole)?.checked_sub(round)?,
                    None => self.length(length)?,
                },
                None => 1,
            };
            let is_joined = count > 1
                && position + 1 == fields.len()
                && matches!(words, [word] if word.chars().count() == count);
            let own = words.split_off(..if is_joined { 1 } else { count })?;
            match field.kind {
                Kind::Literal if *own[0] != *field.name => return None,
                Kind::Literal => continue,
                Kind::Value => self.values.push((field.name.clone(), own[0])),
                Kind::Array { .. } => {}
            }
            sink(field, own, is_joined);
        }
        words.is_empty().then_some(())
    }
}
