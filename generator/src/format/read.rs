//! From an input's text to its values, strictly.

use std::cmp::Reverse;

use super::check::{Fault, FaultSite, faults};
use super::error::Violation;
use super::input::{Cursor, Input};
use super::model::{End, Field, Kind, Model, Node, ROOT, RuleId, ScopeId, VarId, keyword};
use super::scan::Scanner;
use super::span::{Int, MOST_VALUES};
use super::write::show;

/// The values of a legal input.
pub(crate) fn read(model: &Model, text: &[u8]) -> Result<Input, Violation> {
    read_keeping(model, text, &vec![true; model.vars.len()])
}

/// Keeps only the values that a later rule needs.
pub(crate) fn validate(model: &Model, text: &[u8]) -> Result<(), Violation> {
    let mut is_kept: Vec<_> = model.vars.iter().map(|var| var.kind == Kind::Branch).collect();
    let open = model.written().filter(|it| !super::check::is_checked_while_read(model, it));
    let dimensions = model.scopes.iter().flat_map(|scope| &scope.dimensions);
    let exprs = (open.flat_map(|comparison| [&comparison.left, &comparison.right]))
        .chain(dimensions.flat_map(|dimension| [&dimension.first, &dimension.length]))
        .chain(model.totals.iter().map(|total| &total.term));
    let mut needed: Vec<_> = model.properties.iter().flat_map(|it| it.needed_vars()).collect();
    for expr in exprs {
        needed.extend(expr.vars());
        needed.extend(expr.items().into_iter().map(|(array, _)| array));
    }
    for var in needed {
        is_kept[var] = true;
        is_kept[model.letters(var).unwrap_or(var)] = true;
    }
    read_keeping(model, text, &is_kept).map(drop)
}

fn read_keeping(model: &Model, text: &[u8], is_kept: &[bool]) -> Result<Input, Violation> {
    let violation = |(at, cause)| Violation::at(text, at, cause);
    let mut input = InputReader::new(model, text, is_kept, &[]).file().map_err(violation)?;
    let faults = faults(model, &mut input);
    if faults.is_empty() {
        return Ok(input);
    }
    // Positions are not stored. A second reading stops at the first of the faults.
    drop(input);
    let first = InputReader::new(model, text, is_kept, &faults).file().err();
    Err(violation(first.unwrap_or_else(|| (0, faults[0].cause.clone()))))
}

/// An error is an offset and a cause.
type Read<T = ()> = Result<T, (usize, String)>;

struct InputReader<'a> {
    model: &'a Model,
    scanner: Scanner<'a>,
    is_kept: &'a [bool],
    faults: &'a [Fault],
    input: Input,
    rows: Vec<usize>,
    line_start: usize,
}

impl<'a> InputReader<'a> {
    fn new(model: &'a Model, text: &'a [u8], is_kept: &'a [bool], faults: &'a [Fault]) -> Self {
        let (input, rows) = (Input::new(model), vec![0; model.scopes.len()]);
        let scanner = Scanner { text, at: 0 };
        Self { model, scanner, is_kept, faults, input, rows, line_start: 0 }
    }

    fn cursor(&self) -> Cursor<'_> {
        Cursor { model: self.model, input: &self.input, rows: &self.rows }
    }

    fn file(mut self) -> Read<Input> {
        self.block(&self.model.layout, ROOT)?;
        let found = match self.scanner.peek() {
            None => return Ok(self.input),
            Some(b'\n') => "an empty line".into(),
            _ => self.scanner.found(),
        };
        Err((self.scanner.at, format!("expected the end of the file, found {found}")))
    }

    #[cold]
    fn expected(&self, wanted: &str, hint: &str, rule: RuleId) -> (usize, String) {
        let (found, rule) = (self.scanner.found(), self.model.cite(rule));
        let hint = if hint.is_empty() { String::new() } else { format!(" ({hint})") };
        (self.scanner.at, format!("expected {wanted}, found {found}{hint}, in {rule}"))
    }

    fn block(&mut self, nodes: &[Node], scope: ScopeId) -> Read {
        for node in nodes {
            match node {
                Node::Line(fields) => self.line(fields, scope)?,
                Node::Repeat { scope, end, body } => self.repeat(*scope, end, body)?,
                Node::OneOf { branch, lines, blocks } => {
                    self.one_of(*branch, lines, blocks, scope)?
                }
            }
        }
        Ok(())
    }

    fn one_of(
        &mut self,
        branch: VarId,
        lines: &[Vec<Field>],
        blocks: &[Vec<Node>],
        scope: ScopeId,
    ) -> Read {
        let (start, row) = (self.scanner.at, self.rows[scope]);
        let words = lines.iter().map(|fields| keyword(fields).unwrap_or_default());
        let chosen = self.choice(words, self.model.vars[branch].rule)?;
        self.scanner.at = start;
        self.input.columns[branch].push(chosen as Int);
        self.line(&lines[chosen], scope)?;
        self.block(&blocks[chosen], scope)?;
        for &var in self.model.scopes[scope].vars.iter().filter(|&&var| self.is_kept[var]) {
            if self.model.vars[var].guard.is_some_and(|guard| guard.branch == branch) {
                self.input.columns[var].resize(row + 1);
            }
        }
        for &child in &self.model.scopes[scope].children {
            let guard = self.model.vars[self.model.scopes[child].rows].guard;
            if guard.is_some_and(|guard| guard.branch == branch) {
                let end = self.input.row_count(child);
                self.input.starts[child].resize(row + 2, end);
            }
        }
        Ok(())
    }

    /// Each word has the number of tokens that stand before it. Takes the earliest that is there,
    /// and of those the longest.
    fn choice<'w>(
        &mut self,
        words: impl Iterator<Item = (usize, &'w str)> + Clone,
        rule: RuleId,
    ) -> Read<usize> {
        let Scanner { text, at } = self.scanner;
        let is_there = |&(_, (column, word)): &(usize, (usize, &str))| {
            let mut scanner = Scanner { text, at };
            scanner.skip_tokens(column) && scanner.take_word(word)
        };
        let matching = words.clone().enumerate().filter(is_there);
        let found = matching.max_by_key(|(_, (column, word))| (Reverse(*column), word.len()));
        let Some((position, (_, word))) = found else {
            self.scanner.skip_tokens(words.clone().map(|it| it.0).min().unwrap_or(0));
            let words: Vec<_> = words.map(|(_, word)| format!("{word:?}")).collect();
            return Err(self.expected(&words.join(" or "), "", rule));
        };
        self.scanner.at += word.len();
        Ok(position)
    }

    fn repeat(&mut self, scope: ScopeId, end: &End, body: &[Node]) -> Read {
        let (start, rule) = (self.input.row_count(scope), self.model.scopes[scope].rule);
        let (first_byte, parent_row) =
            (self.scanner.at, self.rows[self.model.scopes[scope].parent]);
        self.check_place(FaultSite::Start(scope, parent_row), first_byte)?;
        let count = if let End::Counted = end { self.lengths(scope)?[0] } else { usize::MAX };
        let index = self.model.scopes[scope].index;
        self.input.starts[scope].push(start);
        let mut done = 0;
        while done < count {
            let before = self.scanner.at;
            match end {
                End::Line(_, closing) if self.scanner.take_line(closing) => {
                    self.end_of_line(rule)?;
                    break;
                }
                End::Line(_, closing) if self.scanner.peek().is_none() || done > MOST_VALUES => {
                    return Err(self.expected(&format!("the closing line {closing:?}"), "", rule));
                }
                End::File(_) if self.scanner.peek().is_none() || done > MOST_VALUES => break,
                _ => {}
            }
            self.rows[scope] = start + done;
            done += 1;
            self.input.starts[scope].pop();
            self.input.starts[scope].push(start + done);
            if let Some(index) = index {
                self.store(index, start + done - 1, done as Int, before)?;
            }
            self.block(body, scope)?;
        }
        match *end {
            End::Counted => Ok(()),
            End::Line(var, _) | End::File(var) => {
                self.store(var, parent_row, done as Int, first_byte)
            }
        }
    }

    fn lengths(&self, scope: ScopeId) -> Read<Vec<usize>> {
        let fits = |lengths: &Vec<usize>| {
            let rows = lengths.iter().fold(1_usize, |rows, &it| rows.saturating_mul(it.max(1)));
            rows <= MOST_VALUES
        };
        self.cursor().lengths(scope).filter(fits).ok_or_else(|| {
            let rule = self.model.cite(self.model.scopes[scope].rule);
            (self.scanner.at, format!("the length of {rule} is negative or over {MOST_VALUES}"))
        })
    }

    fn line(&mut self, fields: &[Field], scope: ScopeId) -> Read {
        self.line_start = self.scanner.at;
        let mut rule = self.model.scopes[scope].rule;
        for field in fields {
            match *field {
                Field::Literal(ref word) => {
                    if self.scanner.at > self.line_start && !self.scanner.take(b' ')
                        || !self.scanner.take_word(word)
                    {
                        let wanted = format!("expected {word:?}, found {}", self.scanner.found());
                        return Err((self.scanner.at, wanted));
                    }
                }
                Field::Value(var) => {
                    rule = self.model.vars[var].rule;
                    let is_empty_word =
                        self.model.letters(var).is_some() && self.scanner.peek() == Some(b'\n');
                    if !is_empty_word {
                        self.separator(var)?;
                    }
                    self.value(var, self.rows[scope])?;
                }
                Field::Array(var) => {
                    rule = self.model.vars[var].rule;
                    if self.array(var)? {
                        return Ok(());
                    }
                }
            }
        }
        self.end_of_line(rule)
    }

    fn separator(&mut self, var: VarId) -> Read {
        if self.scanner.at == self.line_start || self.scanner.take(b' ') {
            return Ok(());
        }
        let var = &self.model.vars[var];
        Err(self.expected(&format!("a space and then {}", var.name), "", var.rule))
    }

    fn end_of_line(&mut self, rule: RuleId) -> Read {
        if !self.scanner.take(b'\n') {
            return Err(self.expected("the end of the line", "", rule));
        }
        self.line_start = self.scanner.at;
        Ok(())
    }

    /// Returns whether it has read whole lines.
    fn array(&mut self, var: VarId) -> Read<bool> {
        let scope = self.model.scope_of(var);
        let parent_row = self.rows[self.model.scopes[scope].parent];
        self.check_place(FaultSite::Start(scope, parent_row), self.scanner.at)?;
        let mut lengths = self.lengths(scope)?;
        let (width, is_table) = (lengths.pop().unwrap_or(0), !lengths.is_empty());
        let lines: usize = lengths.iter().product();
        let start = self.input.starts[scope][parent_row];
        let is_first = self.input.starts[scope].len() == parent_row + 1;
        if is_first {
            self.input.starts[scope].push(start + lines * width);
        }
        let is_spaced = self.model.alphabet(var).is_empty();
        for line in 0..lines {
            for column in 0..width {
                if is_spaced || column == 0 {
                    self.separator(var)?;
                }
                self.value(var, start + line * width + column)?;
            }
            if is_table {
                self.end_of_line(self.model.vars[var].rule)?;
            }
        }
        if let Some(index) = self.model.scopes[scope].index.filter(|_| is_first) {
            let indices = self.cursor().indices(scope).take(lines * width);
            self.input.columns[index].extend(indices);
        }
        Ok(is_table)
    }

    fn value(&mut self, var: VarId, row: usize) -> Read {
        let (start, declared) = (self.scanner.at, &self.model.vars[var]);
        let (name, rule) = (&declared.name, declared.rule);
        let value = match &declared.kind {
            Kind::Char(alphabet) => {
                self.scanner.letter(alphabet).ok_or_else(|| self.not_a_letter(var))?
            }
            Kind::Choice(words) => {
                self.choice(words.iter().map(|it| (0, it.as_str())), rule)? as Int
            }
            Kind::Word(letters) => self.word(*letters, row)?,
            Kind::Real(decimals) => (self.scanner.number(*decimals))
                .map_err(|hint| self.expected(&format!("the number {name}"), hint, rule))?,
            _ => (self.scanner.number(0))
                .map_err(|hint| self.expected(&format!("the integer {name}"), hint, rule))?,
        };
        self.store(var, row, value, start)
    }

    #[cold]
    fn not_a_letter(&self, var: VarId) -> (usize, String) {
        let alphabet = super::error::spell_alphabet(self.model.alphabet(var));
        let var = &self.model.vars[var];
        self.expected(&format!("a character of {}, one of {alphabet}", var.name), "", var.rule)
    }

    fn word(&mut self, letters: VarId, row: usize) -> Read<Int> {
        let (scope, alphabet) = (self.model.scope_of(letters), self.model.alphabet(letters));
        self.check_place(FaultSite::Start(scope, row), self.scanner.at)?;
        let (start, mut length) = (self.input.row_count(scope), 0);
        loop {
            let at = self.scanner.at;
            let Some(letter) = self.scanner.letter(alphabet) else { break };
            self.store(letters, start + length, letter, at)?;
            length += 1;
            if let Some(index) = self.model.scopes[scope].index {
                self.store(index, start + length - 1, length as Int, at)?;
            }
        }
        let is_missing = length == 0
            && self.scanner.at > self.line_start
            && self.scanner.text[self.scanner.at - 1] == b' ';
        if is_missing || self.scanner.peek().is_some_and(|byte| !byte.is_ascii_whitespace()) {
            return Err(self.not_a_letter(letters));
        }
        self.input.starts[scope].push(start + length);
        Ok(length as Int)
    }

    #[inline]
    fn store(&mut self, var: VarId, row: usize, value: Int, at: usize) -> Read {
        if !self.model.vars[var].stated.contains(value) {
            return Err((at, self.out_of_bounds(var, value)));
        }
        if self.is_kept[var] {
            self.input.columns[var].push(value);
        }
        self.check_place(FaultSite::Value(var, row), at)
    }

    #[cold]
    fn out_of_bounds(&self, var: VarId, value: Int) -> String {
        let broken = self.model.written().find(|comparison| {
            comparison.constant_bound().is_some_and(|(it, span)| it == var && !span.contains(value))
        });
        let rule = self.model.cite(broken.map_or(self.model.vars[var].rule, |it| it.rule));
        let value = show(&self.model.vars[var].kind, value);
        format!("{} is {value}, which breaks {rule}", self.model.label(var))
    }

    #[inline]
    fn check_place(&self, place: FaultSite, at: usize) -> Read {
        match self.faults.iter().find(|fault| fault.place == place) {
            Some(fault) => Err((at, fault.cause.clone())),
            None => Ok(()),
        }
    }
}
