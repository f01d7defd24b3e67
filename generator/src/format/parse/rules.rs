//! The lines after `where`.

use super::names::Builder;
use super::syntax::{Parsed, Quality, Statement, Type};
use super::terms::Term;
use crate::format::expr::{Expr, Op};
use crate::format::model::{
    Demand, Graph, GraphClass, Kind, Origin, Property, ROOT, Relation, ScopeId, ScopeKind, VarId,
};

impl Builder {
    /// Notes what is not an integer. A second type for one name narrows the first.
    pub fn note_types(&mut self, statement: &Statement) -> Parsed<()> {
        let Statement::Is(subjects, qualities) = statement else { return Ok(()) };
        for quality in qualities {
            let stated = match quality {
                Quality::Type(stated) => stated,
                Quality::Pattern(_, alphabet) => &Type::Word(alphabet.clone()),
                _ => continue,
            };
            for name in subjects.iter().flatten().filter_map(Term::name) {
                let known = self.types.entry(name.into()).or_insert_with(|| stated.clone());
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
        match statement {
            Statement::Chain(lists, signs) => self.chain(lists, signs),
            Statement::Is(subjects, qualities) => subjects.iter().try_for_each(|terms| {
                let names = terms.iter().filter_map(Term::name);
                let vars = names.map(|name| self.lookup(name)).collect::<Parsed<Vec<_>>>()?;
                vars.iter().try_for_each(|&var| self.refuse_long(var))?;
                qualities.iter().try_for_each(|quality| self.quality(&vars, quality))
            }),
            Statement::All(parts) => parts.iter().try_for_each(|part| self.statement(part)),
            Statement::Any(alternatives) => self.either(alternatives),
            Statement::If(condition, rule) => self.conditional(condition, rule),
        }
    }

    /// The two sides, if they are characters or listed words.
    pub fn texts(&mut self, left: &Term, right: &Term) -> Parsed<Option<(Expr, Expr)>> {
        let read = |expr: &Expr, var| match expr {
            Expr::Var(read) | Expr::Item(read, _) => *read,
            _ => var,
        };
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
            // Only a rule that stands alone has given a type. Elsewhere, listed words are alternatives.
            Quality::Type(Type::OneOf(words)) if self.is_nested => {
                let words: Vec<_> = words.iter().cloned().map(Term::Text).collect();
                vars.iter().try_for_each(|&var| self.among(var, &words))
            }
            Quality::Type(_) if self.is_nested => Err(self.not_conditional()),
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
            Quality::Falling(sign) => self.falling(vars, sign),
            Quality::Parity(rest) => vars.iter().try_for_each(|&var| {
                self.integers(&[var], 1, "n is even")?;
                let found = Expr::binary(Op::Rem, Expr::Var(var), 2.into());
                self.compare(found, Relation::Equal, (*rest).into(), Origin::Written)
            }),
            Quality::Among(members) => vars.iter().try_for_each(|&var| self.among(var, members)),
            Quality::Pattern(source, _) => {
                vars.iter().try_for_each(|&var| self.pattern(var, source))
            }
            Quality::Balanced => vars.iter().try_for_each(|&var| self.balanced(var)),
            Quality::Convex { is_clockwise } => self.convex(vars, *is_clockwise),
            Quality::Prime => vars.iter().try_for_each(|&var| {
                self.integers(&[var], 1, "p is prime")?;
                self.model.vars[var].is_prime = true;
                self.imply(2.into(), Relation::AtMost, Expr::Var(var))?;
                self.demand(&[var], Demand::Prime)
            }),
            Quality::Permutation => self.permutation(vars),
            Quality::Symmetric => {
                let dimensions = &self.model.scopes[self.model.scope_of(vars[0])].dimensions;
                let is_square = matches!(&dimensions[..], [rows, columns] if rows == columns);
                if !is_square || vars.len() > 1 || self.model.letters(vars[0]).is_some() {
                    let cause = "`symmetric` is said of a square array";
                    return Err(self.error(cause, "d[n][n] in the layout"));
                }
                self.demand(vars, Demand::Symmetric)
            }
            Quality::Point if vars.len() < 2 => {
                Err(self.error("a point has two coordinates or more", "(x, y) is point"))
            }
            Quality::Point => self.demand(vars, Demand::Point),
            Quality::Graph(range, class) => self.graph(vars, range, *class),
        }
    }

    fn falling(&mut self, vars: &[VarId], sign: &str) -> Parsed<()> {
        let mut items = [Vec::new(), Vec::new()];
        for &var in vars {
            let is_lone = self.model.scope_of(var) == ROOT;
            let var = self.model.letters(var).filter(|_| is_lone).unwrap_or(var);
            let scope = &self.model.scopes[self.repeated_scope(var)?];
            let is_in_word = scope.kind == ScopeKind::Letters && !is_lone;
            if scope.dimensions.len() > 1
                || is_in_word
                || self.model.letters(var).is_some()
                || !self.is_on_every_row(var)
            {
                let cause =
                    "only a list with a number or a letter in each of its rows can decrease";
                return Err(self.error(cause, "a is decreasing, for a[n] in the layout"));
            }
            let (name, index) = (&self.model.vars[var].name, Term::Name("*".into()));
            let before = index.clone().with(Op::Sub, Term::number(1));
            items[0].push(Term::Subscript(name.clone(), vec![before]));
            items[1].push(Term::Subscript(name.clone(), vec![index]));
        }
        let [before, after] =
            items.map(|mut it| if it.len() == 1 { it.remove(0) } else { Term::Tuple(it) });
        self.relate(&before, sign, &after, &[])
    }

    fn convex(&mut self, vars: &[VarId], is_clockwise: bool) -> Parsed<()> {
        let example = "`repeat n: x y` with `(x, y) is convex`";
        let is_number =
            |&var: &VarId| matches!(self.model.vars[var].kind, Kind::Integer | Kind::Real(_));
        let rows = self.model.scopes[self.repeated_scope(vars[0])?].rows;
        if vars.len() != 2 || !vars.iter().all(|var| is_number(var) && self.is_on_every_row(*var)) {
            return Err(self.error("`convex` is said of a list of pairs of numbers", example));
        }
        // Exchanging the axes reverses the way round.
        let axes = if is_clockwise { [vars[1], vars[0]] } else { [vars[0], vars[1]] };
        self.imply(3.into(), Relation::AtMost, Expr::Var(rows))?;
        self.demand(vars, Demand::Point)?;
        self.demand(&axes, Demand::Convex)
    }

    fn integers(&self, vars: &[VarId], wanted: usize, example: &str) -> Parsed<()> {
        if vars.len() == wanted && vars.iter().all(|&it| self.model.vars[it].kind == Kind::Integer)
        {
            return Ok(());
        }
        let wanted = if wanted == 1 { "one integer's name" } else { "a pair of integers" };
        Err(self.error(format_args!("this is said of {wanted}"), example))
    }

    pub fn demand(&mut self, vars: &[VarId], demand: Demand) -> Parsed<()> {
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

    fn graph(&mut self, vars: &[VarId], range: &[Term; 2], class: GraphClass) -> Parsed<()> {
        let example = "`repeat m: u v` with `(u, v) is graph on 1..n`";
        self.integers(vars, 2, example)?;
        let scope = self.repeated_scope(vars[0])?;
        let parent = self.model.scopes[scope].parent;
        self.index_scope = parent;
        let (first, last) = (self.integer(&range[0])?, self.integer(&range[1])?);
        if !self.model.encloses(self.home(&[&first, &last])?.0, parent) {
            return Err(
                self.error("the range of vertices must be known outside the edges", example)
            );
        }
        for &end in vars {
            self.compare(first.clone(), Relation::AtMost, Expr::Var(end), Origin::Written)?;
            self.compare(Expr::Var(end), Relation::AtMost, last.clone(), Origin::Written)?;
        }
        let vertices = self.add_var("", parent, Kind::Auxiliary, self.rows_guard(scope));
        self.demand(vars, Demand::Graph(Graph { first, last, vertices, class }))
    }
}
