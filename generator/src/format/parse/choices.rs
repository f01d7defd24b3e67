//! `one of:` in a layout.

use super::names::Builder;
use super::syntax::{Parsed, Parser};
use super::tokens::{Line, Token, nested};
use crate::format::model::{Field, Guard, Kind, Node, ScopeId, VarId, keyword};
use crate::format::span::{Int, Span};

const MOST_CHOICES: usize = 64;
const ONE_OF: &str = "`one of:`, and indented below it `\"add\" x` and `\"ask\" l r`";

impl Builder {
    /// `rest` is what follows the words `one of`.
    pub fn one_of(&mut self, rest: &[Token], body: &[Line], scope: ScopeId) -> Parsed<Node> {
        let choices = choices(body);
        if rest != [Token::Sign(":")] || !(1..=MOST_CHOICES).contains(&choices.len()) {
            let cause = format!("`one of:` needs 1 to {MOST_CHOICES} indented lines");
            return Err(self.error(cause, ONE_OF));
        }
        let branch = self.add_var("the line", scope, Kind::Branch, None);
        self.model.vars[branch].stated = Span::new(0, choices.len() as Int - 1);
        let (mut lines, mut blocks) = (Vec::new(), Vec::new());
        for (position, (line, block)) in choices.into_iter().enumerate() {
            self.begin(line);
            self.index_scope = scope;
            let (guard, mut parser) =
                (Some(Guard { branch, lines: 1 << position }), Parser::new(line));
            parser.rest = parser.rest.strip_suffix(&[Token::Sign(":")]).unwrap_or(parser.rest);
            let fields = self.fields(&mut parser, scope, guard)?;
            self.check_choice(&fields, &lines)?;
            lines.push(fields);
            blocks.push(self.block(block, scope, guard)?);
        }
        Ok(Node::OneOf { branch, lines, blocks })
    }

    /// A line must show which choice it is by its first quoted word.
    fn check_choice(&self, fields: &[Field], earlier: &[Vec<Field>]) -> Parsed<()> {
        let is_one_token = |it: &Field| matches!(it, Field::Value(var) if !self.may_be(*var, " "));
        let own = keyword(fields).filter(|it| fields[..it.0].iter().all(is_one_token));
        let Some(own) = own else {
            let cause =
                "each choice of a `one of` has a quoted word, with only single values before it";
            return Err(self.error(cause, ONE_OF));
        };
        for (other, line) in earlier.iter().filter_map(|line| Some((keyword(line)?, line))) {
            let ((column, word), later) =
                if own.0 <= other.0 { (own, &line[..]) } else { (other, fields) };
            let is_alike = match &later[column] {
                Field::Value(var) => self.may_be(*var, word.split(' ').next().unwrap_or(word)),
                _ => own == other,
            };
            if is_alike {
                let cause = format_args!(
                    "a line with \"{word}\" could be either of two choices; each needs a quoted word of its own"
                );
                return Err(self.error(cause, ONE_OF));
            }
        }
        Ok(())
    }

    /// Whether the type of `var` lets `text` be its value, or a part of that.
    fn may_be(&self, var: VarId, text: &str) -> bool {
        let letters = self.model.letters(var).unwrap_or(var);
        match &self.model.vars[letters].kind {
            Kind::Char(alphabet) => text.chars().all(|it| alphabet.contains(&it)),
            Kind::Choice(words) => words.iter().any(|it| it == text || it.contains(' ')),
            _ => text.parse::<f64>().is_ok_and(f64::is_finite),
        }
    }
}

/// Each choice's first line, and the deeper lines that follow it.
pub(super) fn choices(body: &[Line]) -> Vec<(&Line, &[Line])> {
    // Where every line is plainly a choice, uneven indentation means nothing.
    let is_flat = body.iter().enumerate().all(|(at, line)| {
        matches!(line.tokens[0], Token::Text(_))
            && line.tokens.last() != Some(&Token::Sign(":"))
            && body[..at].iter().all(|other| other.tokens[0] != line.tokens[0])
    });
    if is_flat { body.chunks(1).flat_map(nested).collect() } else { nested(body).collect() }
}
