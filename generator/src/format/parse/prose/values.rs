//! What a statement calls each value, and the indices that it writes it with.

use std::collections::HashMap;

use crate::format::parse::tokens::{Line, Token, split_once};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Noun {
    #[default]
    Integer,
    Number,
    Character,
    Word,
    String,
}

impl Noun {
    pub fn singular(self) -> &'static str {
        match self {
            Self::Integer => "integer",
            Self::Number => "real number",
            Self::Character => "character",
            Self::Word => "word",
            Self::String => "string",
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Value {
    pub noun: Noun,
    /// One for each dimension of its array, and for each repeat of its one line.
    pub indices: usize,
    /// It is an array on each of several lines, and a rule about all its items is about one line.
    pub is_row: bool,
    /// Some rule bounds it on both sides.
    pub has_range: bool,
    /// It stands in a repeated block, which a statement does not number.
    pub is_in_block: bool,
}

pub(super) struct Values(HashMap<String, Value>);

impl Values {
    /// The layout has yet to give them their indices.
    pub fn new(names: &[String], rules: &[Line]) -> Self {
        let mut values: HashMap<_, _> =
            names.iter().map(|it| (it.clone(), Value::default())).collect();
        for rule in rules {
            let is_order = |token: &Token| matches!(token, Token::Sign("<" | "<=" | ">" | ">="));
            if let [_, between @ .., _] = &Vec::from_iter(rule.tokens.split(is_order))[..] {
                for name in between.concat().iter().filter_map(Token::as_name) {
                    values.entry(name.into()).and_modify(|value| value.has_range = true);
                }
            }
            let Some([subjects, qualities]) = split_once(&rule.tokens, "is") else { continue };
            let noun = qualities.windows(2).find_map(|pair| match pair {
                [word, Token::Text(_)] if word.is("char") => Some(Noun::Character),
                [word, Token::Text(_)] if word.is("of") => Some(Noun::Word),
                [Token::Name(word), Token::Text(_)] if word != "like" => Some(Noun::String),
                [word, Token::Number(..)] if word.is("real") => Some(Noun::Number),
                _ => None,
            });
            for (subject, noun) in subjects.iter().filter_map(|it| Some((it.as_name()?, noun?))) {
                values.entry(subject.into()).and_modify(|value| value.noun = noun);
            }
        }
        Self(values)
    }

    pub fn get(&self, name: &str) -> Option<Value> {
        self.0.get(name).copied()
    }

    pub fn place(&mut self, name: &str, repeats: usize, dimensions: usize, is_in_block: bool) {
        let (indices, is_row) = (repeats + dimensions, repeats > 0 && dimensions > 0);
        let place = |value: &mut Value| *value = Value { indices, is_row, is_in_block, ..*value };
        self.0.entry(name.into()).and_modify(place);
    }

    /// The first `count` letters that can be indices, since no value has them as its name.
    pub fn letters(&self, count: usize) -> Vec<String> {
        let letters = ('i'..='z').chain('a'..='h').map(String::from);
        letters.filter(|letter| !self.0.contains_key(letter)).take(count).collect()
    }
}
