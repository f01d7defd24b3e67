//! From an input's values to its text.

use super::column::Column;
use super::input::{Cursor, Input};
use super::model::{End, Field, Kind, Model, Node, VarId};
use super::span::Int;

/// Stands for a letter or a word beyond the listed ones, so that validation refuses the text.
const ILLEGAL: char = '\0';

pub(crate) fn write(model: &Model, input: &Input) -> Vec<u8> {
    // Growing would leave the smaller copies resident. A letter needs one byte, and a digit two.
    let text = Vec::with_capacity(2 * input.columns.iter().map(Column::len).sum::<usize>());
    let mut writer = Writer { model, input, rows: vec![0; model.scopes.len()], text };
    writer.block(&model.layout);
    writer.text
}

/// A value as an input would have it. A word gives its length.
pub(crate) fn show(kind: &Kind, value: Int) -> String {
    let mut text = Vec::new();
    push_value(&mut text, kind, value);
    String::from_utf8_lossy(&text).into_owned()
}

struct Writer<'a> {
    model: &'a Model,
    input: &'a Input,
    rows: Vec<usize>,
    text: Vec<u8>,
}

impl Writer<'_> {
    fn cursor(&self) -> Cursor<'_> {
        Cursor { model: self.model, input: self.input, rows: &self.rows }
    }

    fn block(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Line(fields) => self.line(fields),
                Node::OneOf { branch, lines, blocks } => {
                    let chosen = self.cursor().get(*branch) as usize;
                    self.line(&lines[chosen]);
                    self.block(&blocks[chosen]);
                }
                Node::Repeat { scope, end, body } => {
                    for row in self.cursor().occurrence(*scope) {
                        self.rows[*scope] = row;
                        self.block(body);
                    }
                    if let End::Line(_, closing) = end {
                        self.text.extend(closing.bytes().chain([b'\n']));
                    }
                }
            }
        }
    }

    fn line(&mut self, fields: &[Field]) {
        let scope_of = |var| self.model.scope_of(var);
        if let [Field::Array(var)] = *fields
            && self.model.scopes[scope_of(var)].dimensions.len() > 1
        {
            return self.table(var);
        }
        let start = self.text.len();
        for field in fields {
            let before = self.text.len();
            if before > start {
                self.text.push(b' ');
            }
            let after_space = self.text.len();
            match *field {
                Field::Literal(ref word) => self.text.extend(word.bytes()),
                Field::Value(var) => self.value(var, self.rows[scope_of(var)]),
                Field::Array(var) => self.items(var, self.cursor().occurrence(scope_of(var))),
            }
            if self.text.len() == after_space {
                self.text.truncate(before);
            }
        }
        self.text.push(b'\n');
    }

    fn table(&mut self, var: VarId) {
        let scope = self.model.scope_of(var);
        let mut lengths = self.cursor().lengths(scope).unwrap_or_default();
        let (width, rows) = (lengths.pop().unwrap_or(0), self.cursor().occurrence(scope));
        for line in 0..lengths.iter().product() {
            let start = rows.end.min(rows.start + line * width);
            self.items(var, start..rows.end.min(start + width));
            self.text.push(b'\n');
        }
    }

    fn items(&mut self, var: VarId, rows: std::ops::Range<usize>) {
        if let Kind::Char(alphabet) = &self.model.vars[var].kind {
            let letters = self.input.columns[var].range(rows);
            return letters.for_each(|letter| push_letter(&mut self.text, alphabet, letter));
        }
        for row in rows.clone() {
            if row > rows.start {
                self.text.push(b' ');
            }
            self.value(var, row);
        }
    }

    fn value(&mut self, var: VarId, row: usize) {
        match &self.model.vars[var].kind {
            Kind::Word(letters) => {
                self.items(*letters, self.input.rows(self.model.scope_of(*letters), row));
            }
            kind => push_value(&mut self.text, kind, self.input.columns[var].at(row)),
        }
    }
}

fn push_value(text: &mut Vec<u8>, kind: &Kind, value: Int) {
    match kind {
        Kind::Char(alphabet) => push_letter(text, alphabet, value),
        Kind::Choice(words) => match words.get(value as usize) {
            Some(word) => text.extend(word.bytes()),
            None => text.push(ILLEGAL as u8),
        },
        Kind::Real(decimals @ 1..) => {
            let (unit, size) = (10_u128.pow(*decimals), value.unsigned_abs());
            let (sign, width) = (if value < 0 { "-" } else { "" }, *decimals as usize);
            text.extend(format!("{sign}{}.{:0width$}", size / unit, size % unit).bytes());
        }
        _ => push_integer(text, value),
    }
}

#[inline]
fn push_letter(text: &mut Vec<u8>, alphabet: &[char], position: Int) {
    match *alphabet.get(position as usize).unwrap_or(&ILLEGAL) {
        letter if letter.is_ascii() => text.push(letter as u8),
        letter => text.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
    }
}

fn push_integer(text: &mut Vec<u8>, value: Int) {
    let Ok(mut rest) = u64::try_from(value.unsigned_abs()) else {
        return text.extend(value.to_string().bytes());
    };
    if value < 0 {
        text.push(b'-');
    }
    let (mut digits, mut start) = ([0; 20], 20);
    loop {
        start -= 1;
        digits[start] = b'0' + (rest % 10) as u8;
        rest /= 10;
        if rest == 0 {
            break;
        }
    }
    text.extend_from_slice(&digits[start..]);
}
