//! The lines before `where`.

use super::names::Builder;
use super::syntax::{Parsed, Parser, Type};
use super::tokens::{Line, Token, nested};
use crate::format::expr::Expr;
use crate::format::model::{Dimension, End, Field, Guard, Kind, Node, ScopeId, ScopeKind, VarId};

const RESERVED: [&str; 4] = ["i", "where", "repeat", "is"];
const MOST_NAMES: usize = 100;
const DEEPEST: usize = 8;
const REPEAT: &str = "repeat m: u v";

impl Builder {
    /// Lines of one indentation, each with the deeper lines that follow it.
    pub fn block(
        &mut self,
        lines: &[Line],
        scope: ScopeId,
        guard: Option<Guard>,
    ) -> Parsed<Vec<Node>> {
        let indent = lines.first().map_or(0, |line| line.indent);
        let mut nodes = Vec::new();
        for (line, body) in nested(lines) {
            self.begin(line);
            if line.indent != indent {
                return Err(self.error("its indentation matches no line above it", REPEAT));
            }
            if matches!(nodes.last(), Some(Node::Repeat { end: End::File(_), .. })) {
                return Err(self.error("nothing can follow `until end`", "repeat t until \"0\":"));
            }
            nodes.push(self.node(&mut Parser::new(line), body, scope, guard)?);
        }
        Ok(nodes)
    }

    fn node(
        &mut self,
        parser: &mut Parser,
        body: &[Line],
        scope: ScopeId,
        guard: Option<Guard>,
    ) -> Parsed<Node> {
        self.index_scope = scope;
        if parser.take("repeat") {
            return self.repeat(parser, body, scope, guard);
        }
        if parser.is_at(0, "one") && parser.is_at(1, "of") {
            if guard.is_some() {
                let cause = "a `one of` cannot stand within a choice of another";
                return Err(self.error(cause, "`\"1\" x` and `\"2\" l r` in one"));
            }
            return self.one_of(&parser.rest[2..], body, scope);
        }
        let fields = self.fields(parser, scope, guard)?;
        if let Some(line) = body.first() {
            self.begin(line);
            let cause = "it is indented, but the line above opens no block";
            return Err(self.error(cause, "`repeat t:` with nothing after the colon"));
        }
        Ok(Node::Line(fields))
    }

    fn repeat(
        &mut self,
        parser: &mut Parser,
        body: &[Line],
        parent: ScopeId,
        guard: Option<Guard>,
    ) -> Parsed<Node> {
        if self.model.scopes[parent].depth >= DEEPEST {
            return Err(self.error(format_args!("repeats nest at most {DEEPEST} deep"), REPEAT));
        }
        let (length, end) = match parser.rest {
            [Token::Name(name), Token::Name(until), rest @ ..] if until == "until" => {
                parser.rest = rest;
                let count = self.declare(name, parent, Some(Kind::Count), guard)?;
                let is_outermost = self.model.scopes[parent].depth == 0 && guard.is_none();
                let end = match parser.text() {
                    Some(closing) => End::Line(count, closing),
                    None if is_outermost && parser.take("end") => End::File(count),
                    None => {
                        let wanted = "a line in quotes, or `end` outside any other repeat";
                        return Err(parser.expected(wanted, "repeat t until \"0 0\":"));
                    }
                };
                (Expr::Var(count), end)
            }
            rest if !rest.contains(&Token::Sign(":")) => {
                return Err(self.error("expected `:` after the number of rounds", REPEAT));
            }
            _ => (self.length(parser, parent)?, End::Counted),
        };
        parser.expect(":", REPEAT)?;
        let dimension = Dimension { first: 1.into(), length };
        let scope = self.add_scope(ScopeKind::Repeat, parent, vec![dimension], guard);
        let body = match (parser.rest, body) {
            ([], []) => return Err(self.error("nothing is repeated", REPEAT)),
            ([], _) => self.block(body, scope, guard)?,
            _ => vec![self.node(parser, body, scope, guard)?],
        };
        Ok(Node::Repeat { scope, end, body })
    }

    pub fn fields(
        &mut self,
        parser: &mut Parser,
        scope: ScopeId,
        guard: Option<Guard>,
    ) -> Parsed<Vec<Field>> {
        let (mut fields, mut has_table) = (Vec::new(), false);
        while let Some(token) = parser.rest.first() {
            let name = match token {
                Token::Text(text) if !text.is_empty() && text.trim() == text => {
                    fields.extend(parser.text().map(Field::Literal));
                    continue;
                }
                Token::Name(name) => name,
                _ => {
                    let example = "`n m`, `a[n]` or `\"1\" x`; rules go below a line `where`";
                    return Err(parser.expected("a name or a quoted word", example));
                }
            };
            parser.next();
            let mut dimensions = Vec::new();
            while parser.take("[") {
                dimensions.push(self.dimension(parser, scope)?);
            }
            if dimensions.len() > 3 {
                return Err(self.error("an array has at most 3 dimensions", "g[d][h][w]"));
            }
            has_table |= dimensions.len() > 1;
            fields.push(if dimensions.is_empty() {
                Field::Value(self.declare(name, scope, None, guard)?)
            } else {
                Field::Array(self.array(name, scope, dimensions, guard)?)
            });
        }
        if has_table && fields.len() > 1 {
            return Err(self.error("an array of several lines stands alone", "g[h][w]"));
        }
        // Only at the end of a line can an empty word be told from a missing one.
        for (position, field) in fields.iter().enumerate() {
            if let Field::Value(var) | Field::Array(var) = *field
                && self.model.letters(var).is_some()
                && (position + 1 < fields.len() || matches!(field, Field::Array(_)))
            {
                self.model.vars[var].stated.lo = 1;
            }
        }
        Ok(fields)
    }

    fn dimension(&mut self, parser: &mut Parser, scope: ScopeId) -> Parsed<Dimension> {
        let bound = self.length(parser, scope)?;
        let dimension = if parser.take("..") {
            let offset = Expr::Const(1).minus(bound.clone());
            Dimension { length: self.length(parser, scope)?.plus(offset), first: bound }
        } else {
            Dimension { first: 1.into(), length: bound }
        };
        parser.expect("]", "a[n], or p[2..n]").map(|()| dimension)
    }

    /// An expression over values that have been read by now.
    fn length(&mut self, parser: &mut Parser, scope: ScopeId) -> Parsed<Expr> {
        let length = self.integer(&parser.term()?)?;
        let is_open = |var: &VarId| {
            let counts = |outer: ScopeId| {
                self.model.scopes[outer].dimensions.iter().any(|it| it.length == Expr::Var(*var))
            };
            self.model.vars[*var].kind == Kind::Count && self.model.ancestry(scope).any(counts)
        };
        if !self.model.encloses(self.home(&[&length])?.0, scope)
            || !self.model.totals.is_empty()
            || length.vars().iter().any(is_open)
        {
            let cause = "a length must follow from single values that were read before it";
            return Err(self.error(cause, "k a[k]"));
        }
        Ok(length)
    }

    fn array(
        &mut self,
        name: &str,
        parent: ScopeId,
        dimensions: Vec<Dimension>,
        guard: Option<Guard>,
    ) -> Parsed<VarId> {
        let model = &self.model;
        let is_twin = |scope: &ScopeId| {
            let other = &model.scopes[*scope];
            let is_shared = match guard {
                Some(_) => self.names.get(name).is_some_and(|&var| model.scope_of(var) == *scope),
                None => self.rows_guard(*scope).is_none(),
            };
            other.kind == ScopeKind::Array && other.dimensions == dimensions && is_shared
        };
        let scope = match model.scopes[parent].children.iter().copied().find(is_twin) {
            Some(twin) => twin,
            None => self.add_scope(ScopeKind::Array, parent, dimensions, guard),
        };
        self.widen(self.model.scopes[scope].rows, guard);
        self.declare(name, scope, None, guard)
    }

    fn declare(
        &mut self,
        name: &str,
        scope: ScopeId,
        kind: Option<Kind>,
        guard: Option<Guard>,
    ) -> Parsed<VarId> {
        if RESERVED.contains(&name) {
            let example = match name {
                "i" => "`p x`, since `i` is the number of an item or a line",
                _ => "`where` on a line of its own, and other names such as `n k`",
            };
            return Err(self.error(format_args!("`{name}` cannot be a name"), example));
        }
        if let Some(&var) = self.names.get(name) {
            let known = &self.model.vars[var];
            let is_other_line =
                |(old, new): (Guard, Guard)| old.branch == new.branch && old.lines & new.lines == 0;
            if known.scope != scope || !known.guard.zip(guard).is_some_and(is_other_line) {
                let line = self.model.rules[known.rule].line;
                let cause = format_args!("`{name}` is already a name, on line {line}");
                return Err(self.error(cause, "`u v` for the edges and `a b` for the queries"));
            }
            self.widen(var, guard);
            return Ok(var);
        }
        if self.names.len() == MOST_NAMES {
            let cause = format_args!("a format has at most {MOST_NAMES} names");
            return Err(self.error(cause, "a[200], for many values of one kind"));
        }
        let stated = self.types.get(name).cloned();
        let kind = match (kind, stated.clone()) {
            (Some(_), Some(_)) => {
                return Err(self.error(format_args!("`{name}` must be an integer"), REPEAT));
            }
            (kind, None) => kind.unwrap_or(Kind::Integer),
            (_, Some(Type::Char(alphabet))) => Kind::Char(alphabet),
            (_, Some(Type::OneOf(words))) => Kind::Choice(words),
            (_, Some(Type::Real(decimals))) => Kind::Real(decimals),
            (_, Some(Type::Word(_))) => Kind::Count,
        };
        let var = self.add_var(name, scope, kind, guard);
        if let Some(Type::Word(alphabet)) = stated {
            let length = Dimension { first: 1.into(), length: Expr::Var(var) };
            let inside = self.add_scope(ScopeKind::Letters, scope, vec![length], guard);
            let letters = self.add_var(name, inside, Kind::Char(alphabet), guard);
            self.model.vars[var].kind = Kind::Word(letters);
        }
        self.names.insert(name.to_owned(), var);
        Ok(var)
    }

    /// Lets a value stand on one more line of its `one of`.
    fn widen(&mut self, var: VarId, more: Option<Guard>) {
        if let Some((guard, more)) = self.model.vars[var].guard.as_mut().zip(more) {
            guard.lines |= more.lines;
        }
        if let Some(letters) = self.model.letters(var) {
            self.widen(letters, more);
            self.widen(self.model.scopes[self.model.scope_of(letters)].rows, more);
        }
    }
}
