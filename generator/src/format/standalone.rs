//! A validator that needs nothing but Python, for judges that do not have verdikt.

use super::check::is_checked_while_read;
use super::described::Format;
use super::expr::{Expr, Op};
use super::model::{
    Comparison, Demand, Dimension, End, Field, Guard, Kind, Model, Node, Property, Relation, Scope,
    Total, Var,
};
use super::wording::{BRACKETS, Wording};

/// Its line `TABLES` gives way to the format's own.
const PROGRAM: &str = include_str!("standalone.py.in");

impl Format {
    /// The source of a Python 3 program that reads an input, and exits with 42 if it is legal and
    /// with 43 if it is not.
    pub fn standalone_validator(&self) -> String {
        let model = self.model();
        let comparisons = model.written().filter(|it| !is_checked_while_read(model, it));
        let tables = [
            table("VARS", model.vars.iter().map(var)),
            table("SCOPES", model.scopes.iter().map(|own| scope(model, own))),
            table("LAYOUT", model.layout.iter().map(node)),
            table("TOTALS", model.totals.iter().map(|own| total(model, own))),
            table("COMPARISONS", comparisons.map(|own| comparison(model, own))),
            table("PROPERTIES", model.properties.iter().filter_map(|own| property(model, own))),
        ];
        PROGRAM.replacen("TABLES\n", &tables.concat(), 1)
    }
}

fn table(name: &str, rows: impl Iterator<Item = String>) -> String {
    format!("{name} = [\n{}]\n", rows.map(|row| format!("    {row},\n")).collect::<String>())
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

/// A string literal in plain ASCII, whatever the text holds.
fn text(text: &str) -> String {
    let escaped = |letter: char| match letter {
        ' '..='~' if !matches!(letter, '"' | '\\') => letter.to_string(),
        _ => format!("\\U{:08x}", letter as u32),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

fn optional(number: Option<usize>) -> String {
    number.map_or("None".into(), |number| number.to_string())
}

fn guards(guards: &[Guard]) -> String {
    list(guards.iter().map(|guard| format!("({}, {})", guard.branch, guard.lines)))
}

fn var(var: &Var) -> String {
    let kind = match &var.kind {
        Kind::Char(alphabet) => {
            let letters = text(&String::from_iter(alphabet));
            format!("\"char\", {{c: at for at, c in enumerate({letters})}}")
        }
        Kind::Choice(words) => format!("\"choice\", {}", list(words.iter().map(|word| text(word)))),
        Kind::Word(letters) => format!("\"word\", {letters}"),
        Kind::Real(decimals) => format!("\"number\", {decimals}"),
        _ => "\"number\", 0".into(),
    };
    let branch = optional(var.guard.filter(|_| var.kind.is_chosen()).map(|guard| guard.branch));
    let (name, stated) = (text(&var.name), var.stated);
    format!("({name}, {}, ({kind}), {}, {}, {branch})", var.scope, stated.lo, stated.hi)
}

fn scope(model: &Model, scope: &Scope) -> String {
    let dimension =
        |it: &Dimension| format!("({}, {})", lambda(model, &it.first), lambda(model, &it.length));
    let dimensions = scope.dimensions.iter().map(dimension);
    let branch = optional(model.vars[scope.rows].guard.map(|guard| guard.branch));
    format!("({}, {}, {}, {branch})", scope.parent, list(dimensions), optional(scope.index))
}

fn node(node: &Node) -> String {
    match node {
        Node::Line(own) => format!("(\"line\", {})", fields(own)),
        Node::OneOf { branch, lines, blocks } => {
            let lines = list(lines.iter().map(|line| fields(line)));
            let blocks = list(blocks.iter().map(|block| list(block.iter().map(self::node))));
            format!("(\"one of\", {branch}, {lines}, {blocks})")
        }
        Node::Repeat { scope, end, body } => {
            let (count, closing) = match end {
                End::Counted => (None, String::new()),
                End::Line(count, closing) => (Some(*count), format!("{closing}\n")),
                End::File(count) => (Some(*count), String::new()),
            };
            let body = list(body.iter().map(self::node));
            format!("(\"repeat\", {scope}, {}, {}, {body})", optional(count), text(&closing))
        }
    }
}

fn fields(fields: &[Field]) -> String {
    list(fields.iter().map(|field| match field {
        Field::Literal(word) => format!("(\"text\", {})", text(word)),
        Field::Value(var) => format!("(\"value\", {var})"),
        Field::Array(var) => format!("(\"array\", {var})"),
    }))
}

fn total(model: &Model, total: &Total) -> String {
    let fold = match total.op {
        Op::Max => "max",
        Op::Min => "min",
        Op::Gcd => "gcd",
        _ => "sum",
    };
    let (guards, term) = (guards(&total.guards), lambda(model, &total.term));
    format!("({fold}, {}, {}, {guards}, {term})", total.var, total.scope)
}

fn comparison(model: &Model, comparison: &Comparison) -> String {
    let relation = match comparison.relation {
        Relation::Less => "lt",
        Relation::AtMost => "le",
        Relation::Equal => "eq",
        Relation::Unequal => "ne",
    };
    let [left, right] = [&comparison.left, &comparison.right].map(|side| lambda(model, side));
    let (rule, guards) = (text(&model.cite(comparison.rule)), guards(&comparison.guards));
    format!("({rule}, {}, {guards}, operator.{relation}, {left}, {right})", comparison.scope)
}

fn property(model: &Model, property: &Property) -> Option<String> {
    let demand = match &property.demand {
        Demand::Point | Demand::Like(_) => return None,
        Demand::Distinct => "\"distinct\"".into(),
        Demand::Sorted => "\"sorted\"".into(),
        Demand::Prime => "\"prime\"".into(),
        Demand::Symmetric => "\"symmetric\"".into(),
        Demand::Convex => "\"convex\"".into(),
        Demand::Wording(Wording::Pattern(pattern)) => {
            let ends = (0..pattern.next.len()).filter(|&state| pattern.finishes(state, 0));
            format!("\"pattern\", {:?}, {:?}", pattern.next, Vec::from_iter(ends))
        }
        Demand::Wording(wording) => {
            let (kind, detail) = match wording {
                Wording::AtLeast(bound) => ("at least", bound.to_string()),
                Wording::AtMost(bound) => ("at most", bound.to_string()),
                _ => ("balanced", BRACKETS.as_flattened().iter().collect()),
            };
            let alphabet = String::from_iter(model.alphabet(property.vars[0]));
            list([kind, &alphabet, &detail].map(text)).trim_matches(['[', ']']).into()
        }
        Demand::Graph(graph) => {
            let class = graph.class;
            let flags =
                [class.directed, class.simple, class.connected, class.acyclic, class.rooted];
            let names =
                ["directed", "simple", "connected", "acyclic", "rooted"].into_iter().zip(flags);
            let flags = list(names.filter(|(_, is_set)| *is_set).map(|(name, _)| text(name)));
            let [first, last] = [&graph.first, &graph.last].map(|end| lambda(model, end));
            format!("\"graph\", {first}, {last}, {flags}")
        }
    };
    let own = guards(model.vars[model.scopes[property.scope].rows].guard.as_slice());
    let (rule, guards) = (text(&model.cite(property.rule)), guards(&property.guards));
    Some(format!("({rule}, {}, {own}, {guards}, {:?}, {demand})", property.scope, property.vars))
}

fn lambda(model: &Model, expr: &Expr) -> String {
    format!("lambda: {}", python(model, expr))
}

fn python(model: &Model, expr: &Expr) -> String {
    match expr {
        Expr::Const(value) => format!("({value})"),
        Expr::Var(var) | Expr::Within(var) => format!("C[{var}][R[{}]]", model.scope_of(*var)),
        Expr::Item(array, indices) => {
            format!("item({array}, *{})", list(indices.iter().map(|it| python(model, it))))
        }
        Expr::Spells(word, letters) => {
            format!("(spelling({word}, R[{}]) == tuple({letters:?}))", model.scope_of(*word))
        }
        Expr::Among(inner, members) => format!("({} in {members:?})", python(model, inner)),
        Expr::Text(own) => text(own),
        Expr::Words(pair) => {
            let word = |side: &Expr| match side {
                Expr::Var(word) => format!("word({word}, R[{}])", model.scope_of(*word)),
                Expr::Item(word, indices) => {
                    let indices = list(indices.iter().map(|it| python(model, it)));
                    format!("word({word}, item_row({word}, *{indices}))")
                }
                _ => python(model, side),
            };
            format!("order({}, {})", word(&pair[0]), word(&pair[1]))
        }
        Expr::Abs(inner) => format!("abs({})", python(model, inner)),
        Expr::Binary(op, left, right) => {
            let (a, b) = (python(model, left), python(model, right));
            match op {
                Op::Add => format!("({a} + {b})"),
                Op::Sub => format!("({a} - {b})"),
                Op::Mul => format!("({a} * {b})"),
                Op::Div => format!("({a} // {b})"),
                Op::Rem => format!("({a} % abs({b}))"),
                Op::Pow => format!("power({a}, {b})"),
                Op::Min => format!("min({a}, {b})"),
                Op::Max => format!("max({a}, {b})"),
                Op::Same => format!("({a} == {b})"),
                Op::Less => format!("({a} < {b})"),
                Op::Or => format!("({a} or {b})"),
                Op::And => format!("({a} and {b})"),
                Op::Gcd => format!("math.gcd({a}, {b})"),
            }
        }
    }
}
