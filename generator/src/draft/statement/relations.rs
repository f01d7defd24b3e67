//! Spells a statement's formulas with the names of the layout. The format's parser does the rest.

use std::cell::{Cell, RefCell};

use regex_lite::Captures;

use super::marks::is_relation;
use super::mention::{Mention, is_index, members, pattern};
use super::phrases::regex;
use crate::draft::layout::{Field, Placed, plus};

/// The layout's names as one sentence sees them.
pub(super) struct Names<'a> {
    pub placed: &'a [Placed<'a>],
    pub sentence: usize,
    /// Letters that are not in the input, each with the expression that it stands for.
    pub aliases: &'a [(String, String)],
}

impl<'a> Names<'a> {
    /// The fields that `mention` may mean, and the subscripts that are no part of their names.
    pub fn lookup(&self, mention: &Mention) -> (Vec<&'a Field>, Vec<String>) {
        let with = |fits: &dyn Fn(&str) -> bool| {
            let all = self.placed.iter().map(|it| it.field);
            let all: Vec<_> = all.filter(|it| it.written.as_ref().is_some_and(|it| it.0 == mention.letters && fits(&it.1))).collect();
            // A letter that was used twice means what it meant last.
            let latest = all.iter().map(|it| it.sentence).filter(|&it| it <= self.sentence).max();
            all.into_iter().filter(|it| latest.is_none_or(|latest| it.sentence == latest)).collect::<Vec<_>>()
        };
        let indices = &mention.indices;
        let whole = with(&|own| *own == indices.join(","));
        if !whole.is_empty() {
            return (whole, Vec::new());
        }
        for (at, index) in indices.iter().enumerate() {
            let found = with(&|own| own == index);
            if !found.is_empty() {
                return (found, [&indices[..at], &indices[at + 1..]].concat());
            }
        }
        match with(&str::is_empty) {
            plain if plain.is_empty() && indices.iter().all(|it| is_index(it)) => (with(&|_| true), Vec::new()),
            plain => (plain, indices.clone()),
        }
    }

    /// Whether a subscript stands for any item.
    fn is_free(&self, index: &str) -> bool {
        is_index(index) && (index != "k" || self.placed.iter().all(|it| &*it.field.name != "k"))
    }

    /// Whether it says only which items are meant, as `1 <= i <= n` does.
    pub fn is_range_of_index(&self, relation: &str) -> bool {
        let is_own = |name: &str| self.lookup(&Mention { letters: name.into(), indices: Vec::new() }).0.iter().any(|it| it.written.as_ref().is_some_and(|it| it.1.is_empty()));
        let mentions: Vec<_> = pattern().captures_iter(relation).map(|it| Mention::new(&it)).collect();
        let is_index = |it: &Mention| it.indices.is_empty() && is_index(&it.letters) && !is_own(&it.letters);
        let has_many = |it: &Mention| self.lookup(it).0.iter().any(|field| field.length().is_some()) || !it.indices.is_empty();
        let inner = &mentions[..mentions.len().saturating_sub(1)];
        mentions.iter().any(is_index) && !inner.iter().any(has_many) && (mentions.last().is_some_and(|it| !has_many(it)) || relation.matches('<').count() > 1 && inner.iter().all(is_index) && !inner.is_empty())
    }

    /// The expression, or the list of them. `None` if it has a name that the input lacks.
    pub fn term(&self, math: &str) -> Option<String> {
        let math = regex!(r"∑(?:[_^](?:\{[^{}]*\}|\w))* ?(\{[^{}]*\}|[^<>=]*[^<>= ])").replace_all(math, "sum($1)");
        let math = regex!(r"([A-Za-z]+)_(?:1|\{[^{}]*\}) ?\+[^<>=]*… ?\+? ?[A-Za-z]+_(?:\w|\{(?:[^{}]|\{[^{}]*\})*\})").replace_all(&math, "sum(${1}_i)");
        let math = regex!(r"(\|?[A-Za-z]+)_(?:[012]|\{[^{}]*\})\|?(?:,[^<>=…()]*)?,? ?… ?,? ?\|?[A-Za-z]+_(?:\w|\{(?:[^{}]|\{[^{}]*\})*\})").replace_all(&math, "${1}_i");
        let is_known = Cell::new(true);
        let spelled = pattern().replace_all(&math, |found: &Captures| {
            self.spelled(&Mention::new(found)).unwrap_or_else(|| {
                is_known.set(false);
                String::new()
            })
        });
        let mut seen = Vec::new();
        let list = members(&spelled).into_iter().filter(|it| !seen.contains(it) && { seen.push(*it); true });
        let list = if is_relation(&spelled) { spelled.to_string() } else { list.collect::<Vec<_>>().join(", ") };
        is_known.get().then_some(list)
    }

    fn spelled(&self, mention: &Mention) -> Option<String> {
        let Mention { letters, indices } = mention;
        let (fields, rest) = self.lookup(mention);
        let Some(first) = fields.first() else {
            if let Some((_, meaning)) = self.aliases.iter().find(|it| it.0 == *letters) {
                return Some(meaning.clone());
            }
            if letters.starts_with('\\') || ["min", "max", "sum", "gcd", "abs", "e"].contains(&letters.as_str()) {
                return Some(letters.clone());
            }
            if is_index(letters) && indices.is_empty() {
                return Some("i".into());
            }
            // Letters side by side are a product, and the subscript is the last one's.
            let (head, last) = letters.split_at_checked(letters.len() - 1).filter(|it| !it.0.is_empty())?;
            let head = self.spelled(&Mention { letters: head.into(), indices: Vec::new() })?;
            return Some(format!("{head} * {}", self.spelled(&Mention { letters: last.into(), indices: indices.clone() })?));
        };
        let is_diagonal = rest.len() == 2 && rest[0] == rest[1];
        if rest.iter().all(|it| self.is_free(it)) && !is_diagonal {
            return Some(fields.iter().map(|it| &*it.name).collect::<Vec<_>>().join(", "));
        }
        let shift = if first.length().is_some() { 0 } else { -first.shift };
        let index = |it: &String| Some(format!("[{}]", plus(&self.term(it)?, if it.contains('i') { 0 } else { shift })));
        Some(format!("{}{}", first.name, rest.iter().map(index).collect::<Option<String>>()?))
    }

    /// The rules that one relation gives.
    pub fn rules(&self, relation: &str) -> Option<Vec<String>> {
        let sides: Vec<_> = regex!(" (?:<=|>=|!=|[<>=∈]) ").split(relation).collect();
        let signs: Vec<_> = regex!(" (?:<=|>=|!=|[<>=∈]) ").find_iter(relation).map(|it| it.as_str().trim()).collect();
        if let Some(dots) = sides.iter().position(|it| *it == "…") {
            return self.ordered(&sides, &signs, dots);
        }
        if let ([name, set], ["∈"]) = (&sides[..], &signs[..]) {
            let (name, values) = (self.term(name)?, members(set.get(1..set.len() - 1)?));
            return match (&set[..1], &values[..]) {
                ("[", [least, most]) => Some(vec![format!("{} <= {name} <= {}", self.term(least)?, self.term(most)?)]),
                ("{", _) => Some(members(&name).iter().map(|name| format!("{name} is one of {}", values.join(" "))).collect()),
                _ => None,
            };
        }
        // Two free subscripts on one name speak of any two items.
        let scripts = RefCell::new(Vec::<Mention>::new());
        pattern().captures_iter(relation).map(|it| Mention::new(&it)).filter(|it| !it.indices.is_empty() && it.indices.iter().all(|index| self.is_free(index)) && self.lookup(it).1 == it.indices).for_each(|it| scripts.borrow_mut().push(it));
        let scripts = scripts.into_inner();
        if let Some(name) = scripts.iter().find(|a| scripts.iter().any(|b| a.letters == b.letters && a.indices != b.indices)) {
            let (left, right) = (self.term(sides[0])?, self.term(sides.get(1)?)?);
            return match &signs[..] {
                ["!="] if left == right => Some(vec![format!("{left} is distinct")]),
                ["="] if left == right && name.indices.len() == 2 => Some(vec![format!("{left} is symmetric")]),
                _ => None,
            };
        }
        let mut rule = self.term(relation)?;
        if let Some(shifted) = scripts.iter().flat_map(|it| self.lookup(it).0).find(|it| it.shift != 0) {
            rule = regex!(r"([<=] )i\b").replace_all(&rule, format!("${{1}}{}", plus("i", shifted.shift))).into_owned();
        }
        Some(vec![rule])
    }

    /// A chain such as `1 <= x_1 < x_2 < … < x_n <= m`.
    fn ordered(&self, sides: &[&str], signs: &[&str], dots: usize) -> Option<Vec<String>> {
        let letters = Mention::whole(sides.get(dots.checked_sub(1)?)?)?.letters;
        let is_item = |side: &str| side == "…" || Mention::whole(side).is_some_and(|it| it.letters == letters);
        let (first, last) = (sides.iter().position(|it| is_item(it))?, sides.iter().rposition(|it| is_item(it))?);
        if !sides[first..=last].iter().all(|it| is_item(it)) || signs[first..last].iter().any(|it| *it != signs[first]) {
            return None;
        }
        let name = self.term(&letters)?;
        let mut rules = vec![match signs[first] {
            "<" => format!("{name} is increasing"),
            "<=" => format!("{name} is sorted"),
            sign => format!("{name}[i - 1] {sign} {name}[i]"),
        }];
        let before = (0..first).map(|at| format!("{} {} ", sides[at], signs[at]));
        let after = (last + 1..sides.len()).map(|at| format!(" {} {}", signs[at - 1], sides[at]));
        let (before, after): (String, String) = (before.collect(), after.collect());
        // In `0 = x_1 < …`, the equality is about the first item alone.
        if before.ends_with(" = ") {
            rules.push(self.term(&format!("{before}{}", sides[first]))?);
        }
        if after.starts_with(" = ") {
            rules.push(self.term(&format!("{}{after}", sides[last]))?);
        }
        let bounds = format!("{before}{letters}{after}").replace(" = ", if signs[first].starts_with('<') { " <= " } else { " >= " });
        if is_relation(&bounds) {
            rules.insert(0, self.term(&bounds)?);
        }
        Some(rules)
    }
}

/// The relations of a formula such as `1 <= u, v <= n, u != v (1 <= i <= m)`.
pub(super) fn separate(math: &str) -> Vec<String> {
    let math = regex!(r"\(([^()]*[<>=][^()]*)\)|\\(?:Rightarrow|implies|forall)").replace_all(math, ";$1;");
    let signs = |text: &str| regex!(" (?:<=|>=|!=|[<>=∈]) ").find_iter(text).count();
    let is_number = |text: &str| regex!(r"^[-\d][-\d^{}*. ]*$").is_match(text.trim());
    let mut found: Vec<String> = Vec::new();
    for part in math.split(';') {
        let (pieces, mut own) = (members(part), String::new());
        for (at, piece) in pieces.iter().enumerate() {
            let (first, last) = (piece.split(['<', '>', '=']).next(), own.rsplit(['<', '>', '=']).next());
            let starts_anew = signs(piece) > 0 && first.is_some_and(is_number) && !own.is_empty();
            let is_whole = signs(&own) > 1 || signs(&own) == 1 && (last.is_some_and(is_number) || !own.contains(['<', '>']) || signs(piece) > 1 || piece.contains("!="));
            if starts_anew || is_whole && pieces[at..].iter().any(|it| signs(it) > 0) {
                found.push(std::mem::take(&mut own));
            }
            own = if own.is_empty() { (*piece).to_owned() } else { format!("{own}, {piece}") };
        }
        found.push(own);
    }
    found.retain(|it| is_relation(it));
    found
}
