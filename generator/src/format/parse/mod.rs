//! From a format's text to its model.

mod chain_bounds;
mod chains;
mod choices;
mod expressions;
mod fractions;
mod functions;
mod hints;
mod implied;
mod layout;
mod lexer;
mod logic;
mod long_bounds;
mod names;
mod neighbours;
mod prose;
mod rules;
mod sets;
mod soundness;
mod spelling;
mod statements;
mod subscripts;
pub(super) mod subtasks;
mod syntax;
mod terms;
mod tokens;

use self::names::Builder;
use self::syntax::{Parser, Quality, Statement};
use self::tokens::Token;
use super::error::FormatError;
use super::expr::Expr;
use super::model::{Model, Origin, ROOT, Relation, RuleId, ScopeKind};

pub(super) const LONGEST_FORMAT: usize = 64 * 1024;

/// `added` are rules beyond the text's own.
pub(super) fn parse(text: &str, added: &[String]) -> Result<Model, FormatError> {
    solved(text, added, &[])
}

/// The same model, whose spans also leave room for the rules between rows, if it has any. It is a
/// second model because the bytes of stored plans rest on the spans of the first.
pub(super) fn with_chains(
    model: &Model,
    text: &str,
    added: &[String],
) -> Result<Option<Model>, FormatError> {
    let bounds = chain_bounds::chain_bounds(model);
    (!bounds.is_empty()).then(|| solved(text, added, &bounds)).transpose()
}

/// Each of `bounds` is known to be at most zero.
fn solved(text: &str, added: &[String], bounds: &[(RuleId, Expr)]) -> Result<Model, FormatError> {
    let mut model = unsolved(text, added, bounds).map_err(|error| {
        let example = match error.line() {
            Some(number) => text.lines().nth(number - 1).and_then(hints::example_for),
            None => added.iter().find_map(|rule| hints::example_for(rule)),
        };
        match example {
            Some(example) => error.example(example),
            None => error,
        }
    })?;
    for position in 0..model.comparisons.len() {
        let comparison = &model.comparisons[position];
        let is_of_all_rows =
            comparison.origin == Origin::Collective || model.picks_cells(comparison);
        let own = usize::from(is_of_all_rows);
        for scope in model.ancestry(comparison.scope).skip(own).collect::<Vec<_>>() {
            model.scopes[scope].comparisons.push(position);
        }
    }
    model.spans = soundness::spans(&model)?;
    // What a plain number says is in the spans now, so the solver need not look at it again.
    for scope in &mut model.scopes {
        scope.comparisons.retain(|&position| {
            let bound = model.comparisons[position].constant_bound();
            bound.is_none_or(|(var, bound)| model.spans[var].meet(bound) != model.spans[var])
        });
    }
    Ok(model)
}

/// The Input section of a statement, and the sections that follow its Output section.
pub(super) fn statement(
    text: &str,
    added: &[String],
    subtasks: &[subtasks::Subtask],
) -> Result<[String; 2], FormatError> {
    let [layout, rules] = layout_and_rules(text, added)?;
    let mut parts = Vec::new();
    for subtask in subtasks {
        let [_, mut all] = layout_and_rules(text, &subtask.rules)?;
        parts.push((subtask, all.split_off(all.len() - subtask.rules.len())));
    }
    Ok(prose::sections(&layout, &rules, &parts))
}

/// The lines before `where`, and those after it with the `added` ones last.
fn layout_and_rules(text: &str, added: &[String]) -> Result<[Vec<tokens::Line>; 2], FormatError> {
    if text.len() > LONGEST_FORMAT {
        return Err(FormatError::new(0, "is over 64 KiB, which is too long for a format"));
    }
    let mut layout = lexer::lines(text)?;
    let is_where = |line: &tokens::Line| matches!(&line.tokens[..], [word] | [word, Token::Sign(":")] if word.is("where"));
    let mut rules = layout.split_off(layout.iter().position(is_where).unwrap_or(layout.len()));
    rules.retain(|line| !is_where(line));
    if layout.is_empty() {
        return Err(FormatError::new(0, "has no layout")
            .example("the four lines `n`, `a[n]`, `where` and `1 <= n, a <= 100`"));
    }
    for rule in added {
        rules.push(lexer::line(0, rule)?);
    }
    let names = spelling::declared(&layout);
    for line in layout.iter_mut().chain(&mut rules) {
        spelling::separate(line, &names);
        lexer::check_length(line)?;
    }
    Ok([layout, rules])
}

/// With every name resolved, and nothing yet known of the values' spans.
fn unsolved(text: &str, added: &[String], bounds: &[(RuleId, Expr)]) -> Result<Model, FormatError> {
    let [layout, rules] = layout_and_rules(text, added)?;
    let mut builder = Builder::default();
    let mut statements = Vec::new();
    for line in &rules {
        builder.begin(line);
        for statement in Parser::new(line).statements()? {
            builder.note_types(&statement)?;
            statements.push((builder.rule, statement));
        }
    }
    builder.note_long(&statements)?;
    builder.add_scope(ScopeKind::Root, ROOT, Vec::new(), None);
    let nodes = builder.block(&layout, ROOT, None)?;
    builder.add_long_bounds()?;
    statements.sort_by_key(|(_, statement)| {
        let is_permutation = |quality: &Quality| matches!(quality, Quality::Permutation);
        matches!(statement, Statement::Is(_, qualities) if qualities.iter().any(is_permutation))
    });
    for (rule, statement) in &statements {
        builder.rule = *rule;
        builder.letters.clear();
        builder.is_nested = !matches!(statement, Statement::Is(..));
        builder.context = statement.terms();
        builder.statement(statement)?;
    }
    builder.add_end_bounds()?;
    builder.bound_endless_patterns()?;
    let stated: Vec<_> = builder.model.written().filter_map(|it| it.constant_bound()).collect();
    for (var, bound) in stated {
        let var = &mut builder.model.vars[var];
        if !var.stated.meet(bound).is_empty() && var.kind.is_chosen() {
            var.stated = var.stated.meet(bound);
        }
    }
    builder.imply_all(&nodes)?;
    for (rule, excess) in bounds {
        builder.rule = *rule;
        builder.compare(excess.clone(), Relation::AtMost, 0.into(), Origin::Implied)?;
    }
    Ok(Model { layout: nodes, ..builder.model })
}

/// The lines of a text that parses, without what makes no difference.
pub(super) fn meaning(text: &str) -> String {
    let lines = lexer::lines(text).unwrap_or_default();
    lines.iter().map(|line| format!("{:1$}{2}\n", "", line.indent, line.text)).collect()
}
