//! What a statement calls each value, and the indices that it writes it with.

use std::collections::HashMap;

use crate::format::parse::tokens::{Line, Token};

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
            let is_order = |token: &&Token| matches!(token, Token::Sign("<" | "<=" | ">" | ">="));
            if rule.tokens.iter().filter(is_order).count() > 1 {
                let between =
                    rule.tokens.split(|token| is_order(&token)).skip(1).collect::<Vec<_>>();
                for name in between[..between.len() - 1].concat().iter().filter_map(Token::as_name)
                {
                    values.entry(name.into()).and_modify(|value| value.has_range = true);
                }
            }
            let Some(is) = rule.tokens.iter().position(|token| token.is_word("is")) else {
                continue;
            };
            let (subjects, qualities) = rule.tokens.split_at(is);
            let noun = qualities.windows(2).find_map(|pair| match pair {
                [word, Token::Text(_)] if word.is_word("char") => Some(Noun::Character),
                [word, Token::Text(_)] if word.is_word("of") => Some(Noun::Word),
                [word, Token::Text(_)] if !word.is_word("like") => {
                    matches!(word, Token::Name(_)).then_some(Noun::String)
                }
                [word, Token::Number(..)] if word.is_word("real") => Some(Noun::Number),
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

impl Token {
    pub(super) fn as_name(&self) -> Option<&str> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }

    pub(super) fn is_word(&self, word: &str) -> bool {
        self.as_name() == Some(word)
    }
}
