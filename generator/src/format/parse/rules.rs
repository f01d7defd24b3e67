//! The lines after `where`.

use super::names::Builder;
use super::syntax::{Parsed, Quality, Statement, Type};
use super::terms::Term;
use crate::format::expr::{Expr, Op};
use crate::format::model::{
    Demand, Graph, GraphClass, Kind, Origin, Property, ROOT, Relation, ScopeId, VarId,
};

impl Builder {
    /// Notes what is not an integer. A second type for one name narrows the first.
    pub fn note_types(&mut self, statement: &Statement) -> Parsed<()> {
        let Statement::Is(subjects, qualities) = statement else { return Ok(()) };
        for quality in qualities {
            let Quality::Type(stated) = quality else { continue };
            for name in subjects.iter().flatten() {
                let known = self.types.entry(name.clone()).or_insert_with(|| stated.clone());
                let is_possible = match (known, stated) {
                    (Type::Char(old), Type::Char(new)) | (Type::Word(old), Type::Word(new)) => {
                        old.retain(|c| new.binary_search(c).is_ok());
                        !old.is_empty()
                    }
                    (Type::OneOf(old), Type::OneOf(new)) => {
                        old.retain(|word| new.contains(word));
                        !old.is_empty()
                    }
                    (Type::Real(old), Type::Real(new)) => {
                        *old = (*old).min(*new);
                        true
                    }
                    _ => false,
                };
                if !is_possible {
                    let cause = format_args!("an earlier rule makes `{name}` something else");
                    return Err(self.error(cause, "s is word \"a-z\", once"));
                }
            }
        }
        Ok(())
    }

    pub fn statement(&mut self, statement: &Statement) -> Parsed<()> {
        self.letters.clear();
        match statement {
            Statement::Chain(lists, signs) => self.chain(lists, signs),
            Statement::Is(subjects, qualities) => subjects.iter().try_for_each(|names| {
                let vars =
                    names.iter().map(|name| self.lookup(name)).collect::<Parsed<Vec<_>>>()?;
                qualities.iter().try_for_each(|quality| self.quality(&vars, quality))
            }),
        }
    }

    /// The two sides, if they are characters or listed words.
    pub fn texts(&mut self, left: &Term, right: &Term) -> Parsed<Option<(Expr, Expr)>> {
        let read = |expr: &Expr, var| expr.items().first().map_or(var, |(array, _)| *array);
        let sides = (self.reference(left)?, self.reference(right)?);
        Ok(match (sides, left, right) {
            ((Some((expr, var)), _), _, Term::Text(text)) => {
                let value = self.text_value(read(&expr, var), text)?;
                Some((expr, value.into()))
            }
            ((_, Some((expr, var))), Term::Text(text), _) => {
                Some((self.text_value(read(&expr, var), text)?.into(), expr))
            }
            ((Some((left, a)), Some((right, b))), ..) => {
                if a == b && [&left, &right].iter().any(|item| self.may_mean_word(a, item)) {
                    let cause = "an item of a repeated word is a letter, and this may mean a word";
                    let example =
                        "`s is distinct` for words, or `s[n]` with `s is char \"a-z\"` for letters";
                    return Err(self.error(cause, example));
                }
                let [a, b] = [read(&left, a), read(&right, b)].map(|it| &self.model.vars[it].kind);
                (a == b && matches!(a, Kind::Char(_) | Kind::Choice(_))).then_some((left, right))
            }
            _ => None,
        })
    }

    /// Whether the index of this letter could as well number the rounds of the word's repeat.
    fn may_mean_word(&self, word: VarId, item: &Expr) -> bool {
        let Expr::Item(letters, indices) = item else { return false };
        let repeat = &self.model.scopes[self.model.scope_of(word)];
        let is_fixed = |expr: &Expr| expr.as_const().is_some();
        self.model.letters(word) == Some(*letters)
            && (repeat.index.is_some_and(|index| indices[0].vars().contains(&index))
                || is_fixed(&indices[0]) && repeat.dimensions.iter().any(|it| is_fixed(&it.length)))
    }

    pub fn quality(&mut self, vars: &[VarId], quality: &Quality) -> Parsed<()> {
        match quality {
            Quality::Type(_) => Ok(()),
            Quality::Like(texts) => vars.iter().try_for_each(|&var| {
                let letters = self.model.letters(var).unwrap_or(var);
                if self.model.alphabet(letters).is_empty() {
                    let example = "s is word \"a-z\", like \"meow\"";
                    return Err(self.error("`like` is about words and characters", example));
                }
                texts
                    .iter()
                    .try_for_each(|text| self.demand(&[letters], Demand::Like(text.clone())))
            }),
            Quality::Distinct => self.over_rows(vars, Demand::Distinct),
            Quality::Sorted => self.over_rows(vars, Demand::Sorted),
            Quality::Increasing => {
                self.over_rows(vars, Demand::Distinct)?;
                self.over_rows(vars, Demand::Sorted)
            }
            Quality::Falling(relation) => vars.iter().try_for_each(|&var| {
                self.index_scope = self.repeated_scope(var)?;
                let before = Term::Name("i".into()).with(Op::Sub, Term::number(1));
                let before = self.item_of(var, &[before])?;
                self.compare(Expr::Var(var), *relation, before, Origin::Written)
            }),
            Quality::Prime => vars.iter().try_for_each(|&var| {
                self.integers(&[var], 1, "p is prime")?;
                self.model.vars[var].is_prime = true;
                self.compare(2.into(), Relation::AtMost, Expr::Var(var), Origin::Implied)?;
                self.demand(&[var], Demand::Prime)
            }),
            Quality::Permutation => self.permutation(vars),
            Quality::Symmetric => {
                match &self.model.scopes[self.model.scope_of(vars[0])].dimensions[..] {
                    [rows, columns]
                        if rows == columns
                            && vars.len() == 1
                            && self.model.letters(vars[0]).is_none() =>
                    {
                        self.demand(vars, Demand::Symmetric)
                    }
                    _ => Err(self
                        .error("`symmetric` is said of a square array", "d[n][n] in the layout")),
                }
            }
            Quality::Point if vars.len() < 2 => {
                Err(self.error("a point has two coordinates or more", "(x, y) is point"))
            }
            Quality::Point => self.demand(vars, Demand::Point),
            Quality::Graph(first, last, class) => self.graph(vars, first, last, *class),
        }
    }

    fn integers(&self, vars: &[VarId], wanted: usize, example: &str) -> Parsed<()> {
        if vars.len() == wanted && vars.iter().all(|&it| self.model.vars[it].kind == Kind::Integer)
        {
            return Ok(());
        }
        let wanted = if wanted == 1 { "one integer's name" } else { "a pair of integers" };
        Err(self.error(format_args!("this is said of {wanted}"), example))
    }

    fn demand(&mut self, vars: &[VarId], demand: Demand) -> Parsed<()> {
        let exprs: Vec<_> = vars.iter().copied().map(Expr::Var).collect();
        let (scope, guards) = self.home(&exprs.iter().collect::<Vec<_>>())?;
        let is_repeated = |at: usize| vars[..at].contains(&vars[at]);
        if vars.iter().any(|&var| self.model.scope_of(var) != scope)
            || guards.iter().any(|guard| guard.lines == 0)
            || (0..vars.len()).any(is_repeated)
        {
            let cause = "a tuple is different names of one repeat, or arrays of one length";
            return Err(self.error(cause, "repeat n: x y"));
        }
        let (vars, rule) = (vars.to_vec(), self.rule);
        self.model.properties.push(Property { vars, scope, guards, rule, demand });
        Ok(())
    }

    /// For a word that stands alone, the rows are its letters.
    fn over_rows(&mut self, vars: &[VarId], demand: Demand) -> Parsed<()> {
        if let [word] = *vars
            && self.model.scope_of(word) == ROOT
            && let Some(letters) = self.model.letters(word)
        {
            return self.demand(&[letters], demand);
        }
        self.repeated_scope(vars[0])?;
        self.demand(vars, demand)
    }

    fn repeated_scope(&self, var: VarId) -> Parsed<ScopeId> {
        let scope = self.model.scope_of(var);
        if scope == ROOT {
            let cause = format!("`{}` is in no array or repeat", self.model.vars[var].name);
            return Err(self.error(cause, "a[n] in the layout, or x != y for two single values"));
        }
        Ok(scope)
    }

    /// Must come after every comparison, since one may give the range.
    fn permutation(&mut self, vars: &[VarId]) -> Parsed<()> {
        self.integers(vars, 1, "p is permutation")?;
        let (item, scope) = (Expr::Var(vars[0]), self.repeated_scope(vars[0])?);
        let is_outside =
            |bound: &Expr| bound.vars().iter().all(|&it| self.model.scope_of(it) != scope);
        let (mut first, mut last) = (None, None);
        for comparison in self.model.written().filter(|it| it.relation.is_order()) {
            let gap = i128::from(comparison.relation == Relation::Less);
            if comparison.right == item && is_outside(&comparison.left) {
                first.get_or_insert(comparison.left.clone().plus(gap));
            } else if comparison.left == item && is_outside(&comparison.right) {
                last.get_or_insert(comparison.right.clone().minus(gap));
            }
        }
        let lengths = self.model.scopes[scope].dimensions.iter().map(|it| it.length.clone());
        let length = lengths.fold(Expr::Const(1), Expr::times);
        let end = length.plus(first.clone().unwrap_or(1.into()).minus(1));
        match (first, last) {
            (Some(_), Some(last)) if last != end => {
                self.compare(last, Relation::Equal, end, Origin::Written)?;
            }
            (first, _) => {
                let first = first.unwrap_or(1.into());
                self.compare(first, Relation::AtMost, item.clone(), Origin::Written)?;
                self.compare(item, Relation::AtMost, end, Origin::Written)?;
            }
        }
        self.demand(vars, Demand::Distinct)
    }

    fn graph(
        &mut self,
        vars: &[VarId],
        first: &Term,
        last: &Term,
        class: GraphClass,
    ) -> Parsed<()> {
        let example = "`repeat m: u v` with `(u, v) is graph on 1..n`";
        self.integers(vars, 2, example)?;
        let scope = self.repeated_scope(vars[0])?;
        let parent = self.model.scopes[scope].parent;
        self.index_scope = parent;
        let (first, last) = (self.integer(first)?, self.integer(last)?);
        if !self.model.encloses(self.home(&[&first, &last])?.0, parent) {
            return Err(
                self.error("the range of vertices must be known outside the edges", example)
            );
        }
        for &end in vars {
            self.compare(first.clone(), Relation::AtMost, Expr::Var(end), Origin::Written)?;
            self.compare(Expr::Var(end), Relation::AtMost, last.clone(), Origin::Written)?;
        }
        let guard = self.model.vars[self.model.scopes[scope].rows].guard;
        let vertices = self.add_var("", parent, Kind::Auxiliary, guard);
        self.demand(vars, Demand::Graph(Graph { first, last, vertices, class }))
    }
}
