//! The layout that sentences describe, as steps for the search.
//!
//! A clause brings in some names, and may say how many lines or values there are. Prose leaves
//! much unsaid, so each clause has many readings. The literal one is free, the others cost more
//! the further they stray, and the samples choose.

use super::marks::{inside, relations};
use super::mention::{Mention, as_length, is_index, members};
use super::phrases::{has, matches, regex};
use super::picture::choice;
use super::text::{Section, Sentence};
use crate::draft::layout::{Count, Field, Kind, Node, names_in};
use crate::draft::search::{Piece, Reading, Step, unnamed};

/// The search numbers its own unnamed fields from 0.
const FIRST_UNNAMED: usize = 1000;
const MOST_CLAUSES: usize = 40;
/// Only the latest single values are tried as a count that the text leaves out.
const MOST_SIZES: usize = 4;

#[derive(Debug, Default)]
struct Clause {
    sentence: usize,
    fields: Vec<Field>,
    /// The kinds of line that it and the next clauses quote.
    choices: Vec<Vec<Field>>,
    /// The count of lines that it states, or that the clause before it left unused.
    rows: Vec<String>,
    items: Option<String>,
    /// Earlier single values, the latest first.
    sizes: Vec<String>,
    is_about_a_line: bool,
    starts_a_line: bool,
    counts_cases: bool,
}

impl Clause {
    fn has_names(&self) -> bool {
        self.fields.iter().any(|it| it.written.is_some())
    }

    /// Whether it says again, with names, what stands on the lines that `last` has counted.
    fn restates(&self, last: &Self) -> bool {
        let has = |old: &Field| self.fields.iter().any(|it| it.written == old.written);
        let is_same = match last.has_names() {
            true => last.fields.iter().all(has),
            false => last.fields.len() > 1 && last.fields.len() == self.fields.len(),
        };
        is_same
            && self.has_names()
            && !last.rows.is_empty()
            && self.rows.is_empty()
            && !self.starts_a_line
    }
}

/// The kinds of line that a sentence quotes, such as «1 l r».
pub(super) fn choices(sentence: &Sentence) -> Vec<Vec<Field>> {
    let quoted = regex!(r"«([^»]+)»((?: ⟦[^⟧]*⟧)*)|⟦(\d(?: [^⟧]*)?)⟧((?: ⟦[^⟧]*⟧)*)")
        .captures_iter(&sentence.marked);
    let line = |found: regex_lite::Captures| {
        let line = found[0].replace(['«', '»', '⟦', '⟧'], "");
        let is_alone = sentence.marked.starts_with(&found[0]) && found[0].starts_with('«');
        choice(&line).filter(|fields| fields.len() > 1 || is_alone)
    };
    let quoted: Vec<_> = quoted.filter_map(line).collect();
    // "If t = 1, then two integers l and r follow."
    let told = matches("kind", &sentence.marked).next().and_then(|(_, found)| {
        let rest = &sentence.marked[found.get(0)?.end()..];
        let fields = brought_in(rest, &Clause::default(), &[]);
        has("line", rest).then(|| [vec![Field::literal(&found["a"])], fields].concat())
    });
    if quoted.is_empty() && sentence.section == Section::Input {
        Vec::from_iter(told)
    } else {
        quoted
    }
}

pub(super) fn steps(sentences: &[Sentence]) -> Vec<Step> {
    let clauses = clauses(sentences);
    (0..clauses.len()).map(|at| step(&clauses[at], clauses.get(at + 1))).collect()
}

fn clauses(sentences: &[Sentence]) -> Vec<Clause> {
    let (mut clauses, mut known) = (Vec::<Clause>::new(), Vec::<Field>::new());
    let input = || sentences.iter().enumerate().filter(|(_, it)| it.section == Section::Input);
    let has_choices = input().flat_map(|(_, it)| choices(it)).count() > 1;
    for (number, sentence) in input().filter(|(_, it)| !has("no line", &it.marked)) {
        let mut kinds = if has_choices { choices(sentence) } else { Vec::new() };
        if !kinds.is_empty() {
            let values = kinds.iter_mut().flatten().filter(|it| it.kind != Kind::Literal);
            values.for_each(|it| declare(it, number, &mut known));
            if let Some(first) = clauses.iter_mut().find(|it| !it.choices.is_empty()) {
                kinds.retain(|kind| first.choices.iter().all(|it| it[0] != kind[0]));
                first.choices.extend(kinds);
                continue;
            }
            let mut rows = counts("rows", &sentence.marked);
            rows.extend(
                clauses
                    .iter()
                    .rfind(|it| !it.rows.is_empty())
                    .map_or(Vec::new(), |it| it.rows.clone()),
            );
            let clause =
                Clause { sentence: number, rows, sizes: sizes(&known), ..Clause::default() };
            clauses.push(Clause { is_about_a_line: true, choices: kinds, ..clause });
            continue;
        }
        let mut starts: Vec<_> = matches("next line", &sentence.marked)
            .filter_map(|it| Some(it.1.get(0)?.start()))
            .collect();
        starts.extend([0, sentence.marked.len()]);
        starts.sort_unstable();
        starts.dedup();
        for text in starts.windows(2).map(|pair| &sentence.marked[pair[0]..pair[1]]) {
            let mut clause = Clause {
                sentence: number,
                rows: counts("rows", text),
                items: counts("items", text).into_iter().next(),
                sizes: sizes(&known),
                is_about_a_line: has("line", text),
                starts_a_line: has("new line", text),
                counts_cases: has("cases", text),
                ..Clause::default()
            };
            clause.fields = brought_in(text, &clause, &known);
            if clause.fields.is_empty()
                && clause.is_about_a_line
                && (clause.items.is_some() || has("one value", text))
            {
                let count = clause.items.as_ref().and_then(|it| it.parse().ok());
                let (count, first) =
                    (count.filter(|it| *it <= MOST_SIZES), FIRST_UNNAMED + known.len());
                clause.fields = (first..first + count.unwrap_or(1)).map(unnamed).collect();
            }
            if let Some(last) = clauses.pop_if(|last| clause.restates(last)) {
                known.retain(|it| !last.fields.contains(it));
                (clause.rows, clause.sizes) = (last.rows, last.sizes);
            }
            clause.fields.iter_mut().for_each(|field| declare(field, number, &mut known));
            let is_telling =
                !clause.fields.is_empty() || !clause.rows.is_empty() || clause.is_about_a_line;
            let unused = clauses.last().filter(|it| !it.has_names() && it.choices.is_empty());
            if let Some(last) = unused.filter(|_| clause.rows.is_empty()) {
                // After "a case has two lines", "the first line" is one of those.
                let is_passed_on =
                    |it: &&String| !clause.starts_a_line || it.parse::<u8>().is_err();
                clause.rows = last.rows.iter().filter(is_passed_on).cloned().collect();
            }
            if is_telling && clauses.len() < MOST_CLAUSES {
                clauses.push(clause);
            }
        }
    }
    // The kinds of query may be told in the story.
    let told: Vec<_> =
        sentences.iter().filter(|it| it.section == Section::Story).flat_map(choices).collect();
    let last = clauses.iter_mut().rfind(|it| !it.rows.is_empty());
    if let Some(last) = last.filter(|it| told.len() > 1 && !has_choices && !it.has_names()) {
        last.choices = told;
    }
    clauses
}

fn sizes(known: &[Field]) -> Vec<String> {
    let values = known.iter().rev().filter(|it| it.kind == Kind::Value);
    values.take(2 * MOST_SIZES).map(|it| it.name.to_string()).collect()
}

fn counts(role: &str, text: &str) -> Vec<String> {
    let terms = matches(role, text)
        .filter_map(|(_, found)| Some(as_length(inside(found.name("a")?.as_str()))));
    terms.filter(|it| it != "1" && !it.contains([',', '…'])).collect()
}

/// Gives it a name of its own, since a statement may use one letter for two things.
fn declare(field: &mut Field, sentence: usize, known: &mut Vec<Field>) {
    let numbered = (2..).map(|number| format!("{}{number}", field.name));
    let mut names = std::iter::once(field.name.to_string()).chain(numbered);
    field.name =
        names.find(|name| known.iter().all(|it| *it.name != **name)).unwrap_or_default().into();
    field.sentence = sentence;
    known.push(field.clone());
}

/// The names that a clause lists before it explains them. With none, those that it bounds.
fn brought_in(text: &str, clause: &Clause, known: &[Field]) -> Vec<Field> {
    let is_known = |field: &Field| known.iter().any(|it| it.written == field.written);
    let [asides, rows, items, glosses, lists] =
        ["aside", "rows", "items", "gloss", "list"].map(|role| {
            let starts = matches(role, text).filter_map(|(_, it)| it.name("a").or(it.get(0)));
            starts.map(|it| it.start()).collect::<Vec<_>>()
        });
    let asides = [asides, rows, items].concat();
    let (mut fields, mut start, mut end) = (Vec::<Field>::new(), 0, 0);
    for term in regex!("⟦[^⟧]*⟧|«[a-z](?:_\\w)?(?: [a-z](?:_\\w)?)+»")
        .find_iter(text)
        .filter(|it| !asides.contains(&it.start()))
    {
        let is_listed = lists.contains(&term.start())
            || !fields.is_empty() && has("joint", &text[end..term.start()]);
        let is_enough =
            clause.items.as_ref().is_some_and(|count| count.parse() == Ok(fields.len()));
        let is_explained = glosses.iter().any(|at| (start..term.start()).contains(at));
        if !fields.is_empty() && (!is_listed && is_enough || is_explained) {
            break;
        }
        for field in listed(inside(term.as_str())) {
            let is_again = fields.iter().any(|it| it.written == field.written);
            if !is_again
                && (!is_known(&field) || is_listed && clause.is_about_a_line)
                && (is_listed || !["i0", "j"].contains(&&*field.name))
            {
                (start, end) = (if fields.is_empty() { term.start() } else { start }, term.end());
                fields.push(field);
            }
        }
    }
    if fields.is_empty() || clause.items.is_some() && !lists.contains(&start) {
        let (mentions, mut bounded) = (relations(text).flat_map(Mention::all), Vec::new());
        for mention in mentions.filter(|it| it.letters.len() == 1 && !"ij".contains(&it.letters)) {
            let field = mention.field(|it| clause.items.is_none() && it.parse::<u8>().is_ok());
            if !is_known(&field) && !bounded.contains(&field) {
                bounded.push(field);
            }
        }
        let is_among = |field: &Field| fields.iter().any(|it| it.written == field.written);
        let is_no_news =
            bounded.len() == fields.len() && bounded.iter().all(is_among) && fields.len() > 1;
        if !bounded.is_empty() && clause.is_about_a_line && !is_no_news {
            return bounded;
        }
    }
    fields
}

/// The fields of a term such as `n, m` or `a_1, a_2, …, a_n`.
fn listed(term: &str) -> Vec<Field> {
    let term = regex!(r"^[(\[]([^()]*)[)\]]$").replace(term, "$1");
    let spaced = regex!(r"([\w}]) ([A-Za-z])").replace_all(&term, "$1,$2").replace('…', ",…,");
    let spaced = regex!(r"([\w}]) ([A-Za-z])").replace_all(&spaced, "$1,$2");
    let (members, mut fields) = (members(&spaced), Vec::<Field>::new());
    for (at, member) in members.iter().enumerate() {
        let Some(mention) = Mention::whole(member) else { continue };
        let first = members
            .iter()
            .find_map(|it| Mention::whole(it).filter(|it| it.letters == mention.letters));
        if let Some(array) =
            first.and_then(|it| it.array_to(&mention)).filter(|_| members[..at].contains(&"…"))
        {
            fields.retain(|it| it.written.as_ref().is_none_or(|it| it.0 != mention.letters));
            fields.push(array);
        } else {
            fields.push(mention.field(|it| !is_index(it)));
        }
    }
    fields
}

/// Some letters are likelier to name a count than others.
fn oddity(name: &str) -> usize {
    usize::from(!["n", "m", "q"].contains(&name.to_lowercase().as_str()))
}

/// The ways to read a clause as one round of lines.
fn bodies(clause: &Clause) -> Vec<(usize, Vec<Node>)> {
    let line = |cost, fields: &[Field]| (cost, vec![Node::Line(fields.to_vec())]);
    if !clause.choices.is_empty() {
        return vec![(0, vec![Node::OneOf(clause.choices.clone())])];
    }
    let Some((last, others)) = clause.fields.split_last() else { return Vec::new() };
    let ending = |cost, field: Field| line(cost, &[others, &[field]].concat());
    let is_counted = |count: &&String| {
        last.kind == Kind::Value && (others.is_empty() || count.parse::<usize>().is_err())
    };
    let count = clause.items.as_ref().filter(is_counted);
    let mut bodies = vec![line(2 * usize::from(count.is_some()), &clause.fields)];
    bodies.extend(count.map(|count| ending(0, last.array(count))));
    if let Some(length) = last.length().or(count.map(String::as_str)).filter(|_| others.is_empty())
    {
        let item = Field { kind: Kind::Value, ..last.clone() };
        bodies.push((3, vec![Node::rows(length, Node::Line(vec![item]))]));
        bodies.extend(clause.items.iter().map(|count| ending(3, last.array(count))));
    }
    if others.is_empty() {
        bodies.extend(clause.sizes.iter().map(|size| ending(6 + oddity(size), last.array(size))));
    } else {
        bodies.push((6, clause.fields.iter().map(|it| Node::Line(vec![it.clone()])).collect()));
        // Names past the stated number of values belong to the explanation.
        let stated = clause.items.as_ref().and_then(|it| it.parse().ok());
        let cut = |kept| line(if stated == Some(kept) { 1 } else { 8 }, &clause.fields[..kept]);
        bodies.extend((1..clause.fields.len()).map(cut));
        bodies.push(line(9, &clause.fields[1..]));
        bodies.extend(clause.items.iter().map(|count| line(6, &[clause.fields[0].array(count)])));
    }
    bodies
}

fn step(clause: &Clause, next: Option<&Clause>) -> Step {
    let own = bodies(clause);
    let mut bodies: Vec<_> = own.iter().map(|(cost, body)| (*cost, body.clone(), 1)).collect();
    // The next clause may go on with the same line, or with the same round.
    for (_, second) in next.into_iter().flat_map(self::bodies).filter(|it| it.0 == 0) {
        if let (Some((cost, first)), [Node::Line(end)]) = (own.first(), &second[..])
            && let [Node::Line(start)] = &first[..]
        {
            bodies.push((cost + 3, vec![Node::Line([&start[..], end].concat())], 2));
            bodies.push((cost + 4, [&first[..], &second].concat(), 2));
        }
    }
    let skipping = match (clause.is_about_a_line, clause.has_names() || !clause.choices.is_empty())
    {
        (true, true) => 14,
        (true, false) if !own.is_empty() || clause.starts_a_line => 5,
        _ => usize::from(!own.is_empty() || clause.sizes.is_empty()),
    };
    let mut readings = vec![Reading::nothing(skipping)];
    for (cost, body, steps) in bodies {
        let cost = cost + if clause.is_about_a_line { 0 } else { 3 };
        let mut add = |more, pieces| readings.push(Reading { cost: cost + more, pieces, steps });
        let pieces: Vec<_> = body.iter().cloned().map(Piece::Node).collect();
        let repeated =
            |count: &str| vec![Piece::Node(Node::Repeat(Count::Times(count.into()), body.clone()))];
        let open = |count: &str| vec![Piece::Open(Count::Times(count.into()))];
        let unrepeated = 2 * usize::from(!clause.rows.is_empty());
        for count in &clause.rows {
            add(0, repeated(count));
            add(5, [open(count), pieces.clone()].concat());
        }
        if let ([Node::Line(line)], 1) = (&body[..], steps)
            && let [Field { name, kind: Kind::Value, .. }] = &line[..]
        {
            let unlikely = if clause.counts_cases { 0 } else { 6 };
            add(unrepeated + unlikely, [pieces.clone(), open(name)].concat());
        }
        add(unrepeated + 3 * usize::from(clause.counts_cases && clause.sizes.is_empty()), pieces);
        for size in clause.sizes.iter().filter(|_| cost < 3) {
            add(7 + oddity(size), repeated(size));
            add(9, repeated(&format!("{size} - 1")));
        }
    }
    let mut lengths: Vec<_> = clause.rows.iter().chain(&clause.items).cloned().collect();
    lengths.extend(clause.fields.iter().filter_map(|it| it.length().map(str::to_owned)));
    lengths
        .extend(clause.fields.iter().filter(|_| clause.counts_cases).map(|it| it.name.to_string()));
    lengths.retain(|length| names_in(length).all(|name| name != "i"));
    Step { readings, unnamed: (!clause.has_names()).then_some(clause.sentence), lengths }
}
