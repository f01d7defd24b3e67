//! Spells a statement's formulas with the names of the layout. The format's parser does the rest.

use regex_lite::Captures;

use super::marks::is_relation;
use super::mention::{Mention, is_index, members, pattern};
use super::phrases::regex;
use crate::draft::layout::{Field, Placed, plus};

/// The layout's names as one sentence sees them.
pub(super) struct Names<'a> {
    pub placed: &'a [Placed<'a>],
    pub sentence: usize,
    pub has_choices: bool,
    /// Letters that are not in the input, each with the expression that it stands for.
    pub aliases: &'a [(String, String)],
}

impl<'a> Names<'a> {
    /// The fields that `mention` may mean, and the subscripts that are no part of their names.
    pub fn lookup(&self, mention: &Mention) -> (Vec<&'a Field>, Vec<String>) {
        let with = |fits: &dyn Fn(&str) -> bool| {
            let is_meant =
                |(letters, own): &(String, String)| *letters == mention.letters && fits(own);
            let mut all: Vec<_> = self.placed.iter().map(|it| it.field).collect();
            all.retain(|it| it.written.as_ref().is_some_and(is_meant));
            // A letter that was used twice means what it meant last.
            let latest = all.iter().map(|it| it.sentence).filter(|&it| it <= self.sentence).max();
            all.retain(|it| latest.is_none_or(|latest| it.sentence == latest));
            all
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
        let plain = with(&str::is_empty);
        if !indices.iter().all(|it| self.is_free(it)) {
            return (plain, indices.clone());
        }
        // `x_i` is each of `x1` and `x2`, and of the rows that may follow them.
        let all = with(&|own| plain.is_empty() || own.bytes().all(|it| it.is_ascii_digit()));
        (all, if plain.is_empty() { Vec::new() } else { indices.clone() })
    }

    /// Whether a subscript stands for any item.
    fn is_free(&self, index: &str) -> bool {
        let is_name = self.placed.iter().any(|it| *it.field.name == *index)
            || self.aliases.iter().any(|it| it.0 == index);
        index != "k" && is_index(index) || !is_name && regex!("^[a-z]'?$").is_match(index)
    }

    /// Whether it says only which items are meant, as `1 <= i <= n` does.
    pub fn is_range_of_index(&self, relation: &str) -> bool {
        let is_own = |name: &str| {
            let fields = self.lookup(&Mention::plain(name)).0;
            fields.iter().any(|it| it.written.as_ref().is_some_and(|it| it.1.is_empty()))
        };
        let mentions: Vec<_> = Mention::all(relation).collect();
        // A letter that the layout lacks may also be the one that tells the kind of a query.
        let is_kind = self.has_choices
            && regex!(r"^(?:[01] <= )?[A-Za-z]+(?:_\w)? (?:<?= \d|∈ .*)$").is_match(relation);
        if is_kind && self.term(relation).is_none() {
            return true;
        }
        let is_index =
            |it: &Mention| it.indices.is_empty() && is_index(&it.letters) && !is_own(&it.letters);
        let has_many = |it: &Mention| {
            self.lookup(it).0.iter().any(|field| field.length().is_some()) || !it.indices.is_empty()
        };
        let inner = &mentions[..mentions.len().saturating_sub(1)];
        mentions.iter().any(is_index)
            && !inner.iter().any(has_many)
            && (mentions.last().is_some_and(|it| !has_many(it))
                || relation.matches('<').count() > 1
                    && inner.iter().all(is_index)
                    && !inner.is_empty())
    }

    /// The expression, or the list of them. `None` if it has a name that the input lacks.
    pub fn term(&self, math: &str) -> Option<String> {
        let math = regex!(r"∑(?:[_^](?:\{[^{}]*\}|\w))* ?(\{[^{}]*\}|[^<>=]*[^<>= ])")
            .replace_all(math, "sum($1)");
        let math = regex!(r"([A-Za-z]+)_(?:1|\{[^{}]*\}) ?\+[^<>=]*… ?\+? ?[A-Za-z]+_(?:\w|\{(?:[^{}]|\{[^{}]*\})*\})").replace_all(&math, "sum(${1}_i)");
        let math = regex!(r"(\|?[A-Za-z]+)_(?:[012]|\{[^{}]*\})\|?(?:,[^<>=…()]*)?,? ?… ?,? ?\|?[A-Za-z]+_(?:\w|\{(?:[^{}]|\{[^{}]*\})*\})").replace_all(&math, "${1}_i");
        let math =
            regex!(r"\((\w+)_1, ?(\w+)_1\),[^<>=]*…[^<>=]*\)").replace(&math, "(${1}_i, ${2}_i)");
        let spelled = replaced(&math, |mention| self.spelled(mention))?;
        let mut list = members(&spelled);
        list.dedup();
        Some(if is_relation(&spelled) { spelled.clone() } else { list.join(", ") })
    }

    fn spelled(&self, mention: &Mention) -> Option<String> {
        let Mention { letters, indices } = mention;
        let (fields, rest) = self.lookup(mention);
        let Some(first) = fields.first() else {
            if let Some((_, meaning)) = self.aliases.iter().find(|it| it.0 == *letters) {
                return Some(meaning.clone());
            }
            if letters.starts_with('\\')
                || ["min", "max", "sum", "gcd", "abs", "e"].contains(&letters.as_str())
            {
                return Some(letters.clone());
            }
            if is_index(letters) && indices.is_empty() {
                return Some("i".into());
            }
            // Letters side by side are a product, and the subscript is the last one's.
            let (head, last) =
                letters.split_at_checked(letters.len() - 1).filter(|it| !it.0.is_empty())?;
            let last = Mention { letters: last.into(), indices: indices.clone() };
            return Some(self.spelled(&Mention::plain(head))? + " * " + &self.spelled(&last)?);
        };
        let is_diagonal = rest.len() == 2 && rest[0] == rest[1];
        if rest.iter().all(|it| self.is_free(it)) && !is_diagonal {
            return Some(fields.iter().map(|it| &*it.name).collect::<Vec<_>>().join(", "));
        }
        let shift = if first.length().is_some() { 0 } else { -first.shift };
        let index = |it: &String| {
            Some(format!("[{}]", plus(&self.term(it)?, if it.contains('i') { 0 } else { shift })))
        };
        Some(format!("{}{}", first.name, rest.iter().map(index).collect::<Option<String>>()?))
    }

    /// The rule that one relation gives.
    pub fn rule(&self, relation: &str) -> Option<String> {
        let mut items: Vec<_> = Mention::all(relation).collect();
        items.retain(|it| {
            !it.indices.is_empty()
                && it.indices.iter().all(|it| self.is_free(it))
                && self.lookup(it).1 == it.indices
        });
        let has_two = items
            .iter()
            .any(|a| items.iter().any(|b| a.letters == b.letters && a.indices != b.indices));
        // The parser knows what `a_i != a_j`, `a_{i,j} < i` and `a_1 < … < a_n` say, so their
        // subscripts stay.
        let is_bare_index = |found: Captures| is_index(&found[0]) && self.is_free(&found[0]);
        let has_outer_index = items.iter().any(|it| it.indices.len() > 1)
            && pattern().captures_iter(relation).any(is_bare_index);
        if has_two || has_outer_index || regex!("[<>=] …").is_match(relation) {
            return self.with_subscripts(relation);
        }
        // In `p_v < v`, the subscript is the index, whatever its letter.
        let letter =
            items.first().filter(|it| it.indices.len() == 1).map_or("i", |it| &it.indices[0]);
        let indexed =
            |found: &Captures| if found[0] == *letter { "i".into() } else { found[0].to_owned() };
        let mut rule = self.term(&pattern().replace_all(relation, indexed))?;
        // Bounds on each item of a short list are bounds on the list.
        let is_bounds = rule.matches('<').count() == 2;
        for Placed { field, repeats } in self.placed.iter().filter(|_| is_bounds) {
            let count = field.length().or_else(|| repeats.last()?.times());
            let count = count.and_then(|it| it.parse::<u8>().ok());
            let items: Vec<_> =
                (1..=count.unwrap_or(0)).map(|at| format!("{}[{at}]", field.name)).collect();
            if items.iter().all(|it| rule.split('<').nth(1).is_some_and(|list| list.contains(it))) {
                rule = items.iter().fold(rule, |rule, item| rule.replace(item, &field.name));
            }
        }
        let shift =
            items.iter().flat_map(|it| self.lookup(it).0).map(|it| it.shift).find(|it| *it != 0);
        let shifted = format!("${{1}}{}", plus("i", shift.unwrap_or(0)));
        Some(regex!(r"([<=] )i\b").replace_all(&rule, shifted).into_owned())
    }

    fn with_subscripts(&self, math: &str) -> Option<String> {
        replaced(math, |mention| match self.lookup(mention) {
            (fields, rest) if fields.len() == 1 && !rest.is_empty() => {
                let rest = rest.iter().map(|it| match self.is_free(it) {
                    true => Some(if it.ends_with('\'') { "k".into() } else { it.clone() }),
                    false => self.term(it),
                });
                let rest = rest.collect::<Option<Vec<_>>>()?.join(",");
                let script = if rest.len() == 1 { rest } else { format!("{{{rest}}}") };
                Some(format!("{}_{script}", fields[0].name))
            }
            _ => self.spelled(mention),
        })
    }
}

/// `None` if `spell` knows nothing of one of the names.
fn replaced(math: &str, spell: impl Fn(&Mention) -> Option<String>) -> Option<String> {
    let (mut text, mut from) = (String::new(), 0);
    for found in pattern().captures_iter(math) {
        let range = found.get(0)?.range();
        text += &math[from..range.start];
        text += &spell(&Mention::new(&found))?;
        from = range.end;
    }
    Some(text + &math[from..])
}

/// The relations of a formula such as `1 <= u, v <= n, u != v (1 <= i <= m)`.
pub(super) fn separate(math: &str) -> Vec<String> {
    let math = regex!(r"\\(?:Rightarrow|implies|forall)").replace_all(math, ";");
    // Brackets around a relation, or with no partner, belong to the prose.
    let (mut letters, mut open): (Vec<_>, Vec<_>) = (math.chars().collect(), Vec::new());
    for at in 0..letters.len() {
        match letters[at] {
            '(' => open.push(at),
            ')' => match open.pop() {
                Some(from) if !is_relation(&String::from_iter(&letters[from..at])) => {}
                from => from.into_iter().chain([at]).for_each(|it| letters[it] = ';'),
            },
            _ => {}
        }
    }
    open.into_iter().for_each(|it| letters[it] = ';');
    let math = String::from_iter(letters);
    let signs = |text: &str| regex!(" (?:<=|>=|!=|[<>=∈]) ").find_iter(text).count();
    let is_number = |text: &str| regex!(r"^[-\d][-\d^{}*. ]*$").is_match(text.trim());
    let mut found: Vec<String> = Vec::new();
    for part in math.split(';') {
        let (pieces, mut own) = (members(part), String::new());
        for (at, piece) in pieces.iter().enumerate() {
            let (first, last) =
                (piece.split(['<', '>', '=']).next(), own.rsplit(['<', '>', '=']).next());
            let starts_anew = signs(piece) > 0 && first.is_some_and(is_number) && !own.is_empty();
            let is_whole = signs(&own) > 1
                || signs(&own) == 1
                    && (last.is_some_and(is_number)
                        || !own.contains(['<', '>'])
                        || signs(piece) > 1 && !own.split('<').next().is_some_and(is_number)
                        || piece.contains("!="));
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
