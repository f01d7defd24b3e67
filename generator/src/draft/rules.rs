//! A draft while its rules are gathered, and the format that it becomes.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::layout::{self, Count, Node, mentions};
use super::samples::Samples;
use super::seen::Seen;
use crate::format::Format;
use crate::format::error::{Lack, spell_alphabet};
use crate::format::model::{Comparison, VarId};

/// What starts each comment that [`Format::unread`] gives.
pub(super) const NOT_READ: &str = "# not read: ";

#[derive(Debug, Clone)]
pub(super) struct Rule {
    pub text: String,
    pub source: Source,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Source {
    /// These sentences are not read unless the rule stands.
    Stated(Vec<usize>),
    /// What the samples have.
    Guessed(String),
}

pub(super) struct Draft<'a> {
    samples: &'a Samples<'a>,
    pub layout: Vec<Node>,
    pub seen: HashMap<Rc<str>, Seen>,
    pub rules: Vec<Rule>,
    /// Lower bounds that words such as "positive" give to a name that has no other.
    pub floors: HashMap<Rc<str>, String>,
    /// Comments that follow the rules. One that is repeated is written once.
    pub notes: Vec<String>,
    pub has_statement: bool,
}

impl Rule {
    pub fn stated(text: String, sentences: &[usize]) -> Self {
        Self { text, source: Source::Stated(sentences.into()) }
    }

    pub fn guessed(text: String) -> Self {
        Self { text, source: Source::Guessed(String::new()) }
    }
}

impl<'a> Draft<'a> {
    /// `None` unless every sample follows the layout.
    pub fn new(samples: &'a Samples<'a>, layout: Vec<Node>) -> Option<Self> {
        let (seen, (rules, floors, notes)) = (samples.seen(&layout)?, Default::default());
        Some(Self { samples, layout, seen, rules, floors, notes, has_statement: false })
    }

    /// Keeps those of `rules` that the parser takes and that the samples meet, and gives the rest.
    pub fn adopt(&mut self, rules: Vec<Rule>) -> Vec<Rule> {
        let before = self.rules.len();
        self.rules.extend(rules);
        if self.format().is_some() {
            return Vec::new();
        }
        let rules = self.rules.split_off(before);
        rules.into_iter().filter(|rule| !self.try_rule(rule)).collect()
    }

    pub fn try_rule(&mut self, rule: &Rule) -> bool {
        self.rules.push(rule.clone());
        self.format().is_some() || self.rules.pop().is_none()
    }

    /// With a guess for each type and bound that the rules leave open. `None` unless it accepts
    /// every sample.
    pub fn format(&self) -> Option<Format> {
        let (mut rules, mut notes) = (self.rules.clone(), self.notes.clone());
        let placed = layout::fields(&self.layout);
        for field in placed.iter().map(|it| it.field) {
            let (name, seen) = (&field.name, &self.seen[&field.name]);
            let types = ["char", "word", "one of", "real"].map(|kind| format!("{name} is {kind}"));
            let is_typed = |rule: &Rule| types.iter().any(|it| rule.text.starts_with(it));
            if seen.is_integer() || rules.iter().any(is_typed) {
                continue;
            }
            if seen.is_text {
                let kind = if seen.is_joined { "char" } else { "word" };
                let alphabet = spell_alphabet(&seen.likely_letters());
                rules.push(Rule::guessed(format!("{name} is {kind} {alphabet}")));
                self.note_gap(&mut notes, name, "the characters");
            } else {
                rules.push(Rule::guessed(format!("{name} is real {}", seen.decimals)));
            }
        }
        let lengths = layout::lengths(&self.layout);
        for _ in 0..3 * placed.len() + 2 {
            let lack = match Format::parse(&self.text(&rules, &notes)) {
                Ok(format) => {
                    match lengths.iter().find_map(|length| unbounded_size(&format, length)) {
                        Some(size) => Lack::Lower(size),
                        None => return self.accepts_samples(&format).then_some(format),
                    }
                }
                Err(error) => error.lack?,
            };
            self.supply(lack, &mut rules, &mut notes)?;
        }
        None
    }

    fn supply(&self, lack: Lack, rules: &mut Vec<Rule>, notes: &mut Vec<String>) -> Option<()> {
        let placed = layout::fields(&self.layout);
        let (Lack::Lower(name) | Lack::Upper(name)) = &lack else {
            let mut sizes = placed.iter().filter_map(|it| {
                Some(format!("({}) * ({}) <= 1e7", it.repeats.last()?.times()?, it.field.length()?))
            });
            rules.push(Rule::guessed(sizes.find(|size| rules.iter().all(|it| it.text != *size))?));
            return Some(());
        };
        let seen = self.seen.get(&**name)?;
        let label = if seen.is_text { format!("len({name})") } else { name.clone() };
        let (lower, upper, range) = seen.likely_bounds();
        let source = Source::Guessed(range);
        let upper = format!("{label} <= {upper}");
        // A closing line bounds nothing: any number of rounds is legal.
        let mut counts = placed.iter().flat_map(|it| &it.repeats);
        let is_rounds =
            counts.any(|count| matches!(count, Count::Until(field, _) if *field.name == **name));
        if matches!(lack, Lack::Upper(_)) {
            if !is_rounds {
                self.note_gap(notes, name, if seen.is_text { "the length" } else { "the bounds" });
            }
            rules.push(Rule { text: upper, source });
        } else if let Some(floor) =
            self.floors.get(&**name).filter(|floor| **floor == lower || *floor == "0")
        {
            rules.push(Rule::stated(format!("{floor} <= {label}"), &[]));
        } else if let Some(rule) =
            rules.iter_mut().find(|it| it.text == upper && it.source == source)
        {
            rule.text = format!("{lower} <= {upper}");
        } else {
            if lower != "1" {
                self.note_gap(notes, name, "the bounds");
            }
            rules.push(Rule { text: format!("{lower} <= {label}"), source });
        }
        Some(())
    }

    fn note_gap(&self, notes: &mut Vec<String>, name: &str, what: &str) {
        notes.extend(self.has_statement.then(|| format!("{NOT_READ}{what} of {name}")));
    }

    fn accepts_samples(&self, format: &Format) -> bool {
        self.samples.texts.iter().all(|text| match format.validate(text.as_bytes()) {
            // Trimming may have taken a last line that was empty.
            Err(fault) if fault.line > text.lines().count() => {
                format.validate(format!("{text}\n").as_bytes()).is_ok()
            }
            verdict => verdict.is_ok(),
        })
    }

    fn text(&self, rules: &[Rule], notes: &[String]) -> String {
        let guessed = rules.iter().filter(|rule| matches!(rule.source, Source::Guessed(_)));
        let width = guessed.map(|rule| rule.text.chars().count()).max().unwrap_or(0);
        let line = |Rule { text, source }: &Rule| match source {
            Source::Stated(_) => format!("{text}\n"),
            Source::Guessed(seen) if seen.is_empty() => format!("{text:width$}  # guess\n"),
            Source::Guessed(seen) => format!("{text:width$}  # guess; seen {seen}\n"),
        };
        let heading = if self.has_statement {
            "# A draft, read from the statement."
        } else {
            "# A draft. Check each guess against the statement."
        };
        let rules: String = rules.iter().map(line).collect();
        let mut written = HashSet::new();
        let notes = notes.iter().filter(|&note| written.insert(note));
        let notes: String = notes.map(|note| format!("{note}\n")).collect();
        format!("{heading}\n{}where\n{rules}{notes}", layout::text(&self.layout))
    }
}

/// A name in `length` that no rule bounds from below. The parser would let it be 0.
fn unbounded_size(format: &Format, length: &str) -> Option<String> {
    let model = format.model();
    let bounds = |it: &Comparison, var| {
        let is_beside = |&other: &VarId| model.scope_of(other) == model.scope_of(var);
        it.right.as_var() == Some(var) && it.left.vars().iter().all(is_beside)
            || !it.relation.is_order() && it.left.as_var() == Some(var)
    };
    let is_unbounded = |&var: &VarId| {
        mentions(length, &model.vars[var].name)
            && model.vars[var].kind.is_chosen()
            && model.spans[var].lo <= 0
            && !model.written().any(|it| bounds(it, var))
    };
    (0..model.vars.len()).find(is_unbounded).map(|var| model.vars[var].name.clone())
}
