//! A format with every name resolved.
//!
//! An input is a tree of tables. The root has one row. Each `repeat`, array and word is a scope,
//! which occurs once for each row of its parent and has a row for each of its items.

pub(crate) use super::expr::VarId;
use super::expr::{Expr, Op};
use super::span::{Int, Span};
use super::wording::Wording;

pub(crate) type ScopeId = usize;
pub(crate) type RuleId = usize;

pub(crate) const ROOT: ScopeId = 0;

#[derive(Debug, Default)]
pub(crate) struct Model {
    pub layout: Vec<Node>,
    /// A parent comes before its children.
    pub scopes: Vec<Scope>,
    pub vars: Vec<Var>,
    pub rules: Vec<Rule>,
    pub comparisons: Vec<Comparison>,
    pub properties: Vec<Property>,
    pub totals: Vec<Total>,
    /// What each value can be in any input.
    pub spans: Vec<Span>,
    /// Repair bunches the values under rules between rows. It comes first only for those spellings
    /// of such rules on which stored plans may rest.
    pub prefers_construction: bool,
}

/// A line of the format, for messages.
#[derive(Debug)]
pub(crate) struct Rule {
    /// 0 for a rule that was added to the file's own.
    pub line: usize,
    pub text: String,
}

#[derive(Debug)]
pub(crate) enum Node {
    Line(Vec<Field>),
    Repeat {
        scope: ScopeId,
        end: End,
        body: Vec<Node>,
    },
    /// Each choice is a line, and the block that follows it.
    OneOf {
        branch: VarId,
        lines: Vec<Vec<Field>>,
        blocks: Vec<Vec<Node>>,
    },
}

#[derive(Debug)]
pub(crate) enum Field {
    Literal(String),
    Value(VarId),
    Array(VarId),
}

/// The first quoted word of a line, and how many fields stand before it.
pub(crate) fn keyword(fields: &[Field]) -> Option<(usize, &str)> {
    fields.iter().enumerate().find_map(|(column, field)| match field {
        Field::Literal(word) => Some((column, word.as_str())),
        _ => None,
    })
}

#[derive(Debug)]
pub(crate) enum End {
    Counted,
    /// The count is not written, and this line follows the last row.
    Line(VarId, String),
    File(VarId),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum ScopeKind {
    #[default]
    Root,
    Repeat,
    /// Arrays of one shape side by side share a scope, so a rule can relate their items.
    Array,
    Letters,
}

#[derive(Debug, Default)]
pub(crate) struct Scope {
    pub kind: ScopeKind,
    pub parent: ScopeId,
    pub depth: usize,
    pub rule: RuleId,
    pub dimensions: Vec<Dimension>,
    /// The number of rows, as a value of the parent.
    pub rows: VarId,
    /// `i`, if a rule uses it.
    pub index: Option<VarId>,
    pub vars: Vec<VarId>,
    pub children: Vec<ScopeId>,
    /// The comparisons that bear on one row of it and on what that row holds.
    pub comparisons: Vec<usize>,
}

impl Scope {
    /// How many of its dimensions have one of `sizes` in their length.
    pub fn sides_of(&self, sizes: &[VarId]) -> usize {
        let is_counted = |it: &&Dimension| it.length.vars().iter().any(|var| sizes.contains(var));
        self.dimensions.iter().filter(is_counted).count()
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Dimension {
    pub first: Expr,
    pub length: Expr,
}

#[derive(Debug)]
pub(crate) struct Var {
    pub name: String,
    pub scope: ScopeId,
    pub kind: Kind,
    /// The line of the layout that has it.
    pub rule: RuleId,
    pub guard: Option<Guard>,
    /// Its bounds that are plain numbers. They are checked while it is read.
    pub stated: Span,
    pub is_prime: bool,
}

/// Every value is held as an integer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Kind {
    Integer,
    /// Multiplied by ten to the power of this many decimals.
    Real(u32),
    /// A position in this alphabet, which is sorted.
    Char(Vec<char>),
    /// A position among these words, which are sorted.
    Choice(Vec<String>),
    /// The length of a word. This value holds its letters.
    Word(VarId),
    /// Which line of a `one of` stands here.
    Branch,
    /// How often a `repeat … until` goes round.
    Count,
    Index,
    Total,
    /// Only the solver knows it: a number of rows or vertices, or the term of a total.
    Auxiliary,
}

impl Kind {
    /// Whether an input states it, as opposed to its following from other values.
    pub fn is_chosen(&self) -> bool {
        !matches!(self, Self::Index | Self::Total | Self::Auxiliary)
    }
}

/// The lines of a `one of` that have a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Guard {
    pub branch: VarId,
    /// A bit for each line.
    pub lines: u64,
}

impl Guard {
    pub fn admits(self, line: Int) -> bool {
        self.lines >> line & 1 == 1
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
}

impl Relation {
    pub fn holds(self, left: Int, right: Int) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
        }
    }

    pub fn is_order(self) -> bool {
        matches!(self, Self::Less | Self::AtMost)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Comparison {
    pub left: Expr,
    pub relation: Relation,
    pub right: Expr,
    pub rule: RuleId,
    /// It holds in each row of this scope that passes the guards.
    pub scope: ScopeId,
    pub guards: Vec<Guard>,
    pub origin: Origin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Written,
    /// It follows from something else that the validator checks, and only guides the solver.
    Implied,
    /// Implied, and about all the rows of its scope at once, so it is of no use within one row.
    Collective,
}

impl Comparison {
    pub fn vars(&self) -> Vec<VarId> {
        [self.left.vars(), self.right.vars()].concat()
    }

    pub fn items(&self) -> Vec<(VarId, &[Expr])> {
        [self.left.items(), self.right.items()].concat()
    }

    /// Each pair of whole words that it compares.
    pub fn words(&self) -> Vec<&[Expr; 2]> {
        self.left.gather(|part| if let Expr::Words(pair) = part { Some(&**pair) } else { None })
    }

    /// The value and its range, if this compares one value with a plain number.
    pub fn constant_bound(&self) -> Option<(VarId, Span)> {
        let gap = Int::from(self.relation == Relation::Less);
        match (&self.left, self.relation, &self.right) {
            (_, Relation::Unequal, _) => None,
            (Expr::Var(var), Relation::Equal, Expr::Const(value))
            | (Expr::Const(value), Relation::Equal, Expr::Var(var)) => {
                Some((*var, Span::point(*value)))
            }
            (Expr::Var(var), _, Expr::Const(most)) => {
                Some((*var, Span::at_most(most.saturating_sub(gap))))
            }
            (Expr::Const(least), _, Expr::Var(var)) => {
                Some((*var, Span::at_least(least.saturating_add(gap))))
            }
            _ => None,
        }
    }
}

/// `var`, in the parent of `scope`, combines `term` over the rows. It is 0 if there are none.
#[derive(Debug)]
pub(crate) struct Total {
    /// `Add` for a `sum` or a `count`. With `Max`, `Min` or `Gcd` it is called a fold.
    pub op: Op,
    pub var: VarId,
    pub scope: ScopeId,
    pub term: Expr,
    /// A value of `scope` that equals `term`.
    pub term_var: VarId,
    pub guards: Vec<Guard>,
}

/// A rule about all the rows of one occurrence of `scope`.
#[derive(Debug)]
pub(crate) struct Property {
    pub vars: Vec<VarId>,
    pub scope: ScopeId,
    pub guards: Vec<Guard>,
    pub rule: RuleId,
    pub demand: Demand,
}

impl Property {
    /// The ends of an edge, or the coordinates of a point.
    pub fn pair(&self) -> [VarId; 2] {
        [self.vars[0], self.vars[1]]
    }

    /// The values without which it cannot be checked.
    pub fn needed_vars(&self) -> Vec<VarId> {
        match &self.demand {
            Demand::Point | Demand::Like(_) => Vec::new(),
            Demand::Graph(graph) => {
                [self.vars.clone(), graph.first.vars(), graph.last.vars()].concat()
            }
            _ => self.vars.clone(),
        }
    }
}

#[derive(Debug)]
pub(crate) enum Demand {
    Distinct,
    Sorted,
    Prime,
    /// Of a square array.
    Symmetric,
    Graph(Graph),
    /// Of the letters of a word, or of a line of characters.
    Wording(Wording),
    /// The rows are the corners of a strictly convex polygon, counterclockwise.
    Convex,
    /// The rest ask for shapes and promise nothing.
    Point,
    Like(String),
}

#[derive(Debug, Clone)]
pub(crate) struct Graph {
    pub first: Expr,
    pub last: Expr,
    /// The number of vertices, as a value of the parent.
    pub vertices: VarId,
    pub class: GraphClass,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct GraphClass {
    pub directed: bool,
    pub simple: bool,
    pub connected: bool,
    pub acyclic: bool,
    /// A tree whose edges lead away from the first vertex.
    pub rooted: bool,
}

impl GraphClass {
    pub fn is_forest(self) -> bool {
        self.acyclic && !self.directed
    }

    pub fn is_tree(self) -> bool {
        self.is_forest() && self.connected
    }
}

/// `low + gap <= high`, as in `l <= r` or `u < v`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Order {
    pub low: VarId,
    pub high: VarId,
    pub gap: Int,
}

impl Order {
    /// Swaps the values of `pair` if they are the wrong way round. The first is that of `first`.
    pub fn arrange(self, first: VarId, pair: &mut [Int; 2]) {
        if (pair[0] > pair[1]) == (self.low == first) {
            pair.reverse();
        }
    }
}
