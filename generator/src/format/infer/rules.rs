//! From what the inputs hold to names and rules.

use std::collections::BTreeSet;

use super::layout::{Layout, LayoutPart, Length, Lines};
use crate::format::span::Int;

/// A sorted alphabet as a rule would quote it.
pub(crate) fn spell_alphabet(alphabet: &[char]) -> String {
    let is_next = |a: &char, b: &char| {
        a.is_alphanumeric() && b.is_alphanumeric() && *a as u32 + 1 == *b as u32
    };
    let others: Vec<_> = alphabet.iter().copied().filter(|&letter| letter != '-').collect();
    let mut text = String::from(if others.len() < alphabet.len() { "-" } else { "" });
    for run in others.chunk_by(is_next) {
        match run {
            [first, _, _, .., last] => text.extend([*first, '-', *last]),
            _ => text.extend(run),
        }
    }
    if text.contains('"') { format!("'{text}'") } else { format!("\"{text}\"") }
}

const SIZE_NAMES: &str = "n m q d e";
const VALUE_NAMES: &str = "k x y z p r j";
const LIST_NAMES: &str = "a b c f g h";
const ROW_NAMES: &str = "u v w l r x y z";
const TEXT_NAMES: &str = "s g p";
/// Fewer values than this are in order, or within a size, by chance too often.
const ENOUGH_VALUES: usize = 4;
const MOST_MAP_LETTERS: usize = 6;

/// What the inputs have under one name.
#[derive(Debug, Clone, Default)]
struct Column {
    name: String,
    count: usize,
    /// The least and the greatest number, and the most decimals.
    numbers: Option<(f64, f64, usize)>,
    is_text: bool,
    has_stated_length: bool,
    letters: BTreeSet<char>,
    longest: usize,
}

#[derive(Debug, Clone)]
pub(super) struct Draft {
    layout: Layout,
    /// With test cases, the last one is their count.
    columns: Vec<Column>,
    sizes: Vec<usize>,
    relations: Vec<String>,
}

impl Column {
    fn add(&mut self, word: &str) {
        let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
        let is_number = (whole == "-0"
            || whole.parse::<Int>().is_ok_and(|it| it.to_string() == whole))
            && word.len() <= 20
            && !word.ends_with('.');
        match word.parse::<f64>().ok().filter(|_| is_number && !word.contains(['e', 'E'])) {
            Some(value) => {
                let (least, most, decimals) = self.numbers.unwrap_or((value, value, 0));
                self.numbers =
                    Some((least.min(value), most.max(value), decimals.max(fraction.len())));
            }
            None => self.is_text = true,
        }
        self.letters.extend(word.chars());
        (self.count, self.longest) = (self.count + 1, self.longest.max(word.chars().count()));
    }

    /// A map of a few characters may have one start and one goal.
    fn marks(&self) -> impl Iterator<Item = Vec<String>> {
        let is_mark =
            |letter: &&char| self.letters.len() <= MOST_MAP_LETTERS && !".#\"01".contains(**letter);
        let rule = |letter| vec![format!("count({}, \"{letter}\") = 1", self.name)];
        self.letters.iter().filter(is_mark).map(rule)
    }

    fn is_integer(&self) -> bool {
        !self.is_text && self.numbers.is_none_or(|(.., decimals)| decimals == 0)
    }

    /// Each with what was seen.
    fn rules(&self) -> Vec<(String, String)> {
        let name = &self.name;
        if self.is_text {
            let mut letters = self.letters.clone();
            for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
                if self.letters.range(class.clone()).count() > 4 {
                    letters.extend(class);
                }
            }
            let alphabet = spell_alphabet(&Vec::from_iter(letters));
            if self.has_stated_length {
                return vec![(format!("{name} is char {alphabet}"), String::new())];
            }
            let length = format!("1 <= len({name}) <= {}", round_up(self.longest as f64));
            return vec![
                (format!("{name} is word {alphabet}"), String::new()),
                (length, format!("up to {}", self.longest)),
            ];
        }
        let (least, most, decimals) = self.numbers.unwrap_or((1.0, 1.0, 0));
        let upper = round_up(most.max(-least));
        let lower =
            if least < 0.0 { format!("-{upper}") } else { u8::from(least >= 1.0).to_string() };
        let real = (decimals > 0).then(|| (format!("{name} is real {decimals}"), String::new()));
        real.into_iter()
            .chain([(format!("{lower} <= {name} <= {upper}"), format!("{least} to {most}"))])
            .collect()
    }
}

/// The next bound that a statement is likely to have.
fn round_up(value: f64) -> String {
    let bounds = (1..22).flat_map(|zeros| [(1, zeros), (2, zeros), (5, zeros)]);
    let is_enough = |&(digit, zeros): &(u8, i32)| {
        f64::from(digit) * 10_f64.powi(zeros) >= value && (digit == 1 || zeros > 2)
    };
    match { bounds }.find(is_enough).unwrap_or((1, 22)) {
        (digit, zeros @ ..4) => format!("{digit}{}", "0".repeat(zeros as usize)),
        (digit, zeros) => format!("{digit}e{zeros}"),
    }
}

impl Draft {
    /// `None` unless every file follows the layout.
    pub fn new(layout: &Layout, files: &[Lines]) -> Option<Self> {
        let count: usize = layout.parts.iter().map(LayoutPart::columns).sum();
        let mut columns = vec![Column::default(); count + usize::from(layout.has_cases)];
        for lines in files {
            layout.read(lines, &mut |column, word| columns[column].add(word)).then_some(())?;
            columns[count..].iter_mut().for_each(|cases| cases.add(lines[0]));
        }
        let mut draft =
            Self { layout: layout.clone(), columns, sizes: Vec::new(), relations: Vec::new() };
        for part in &layout.parts {
            let (outer, line) = split(part);
            let inner = if let LayoutPart::List(length) | LayoutPart::Text(length) = line {
                Some(*length)
            } else {
                None
            };
            draft.sizes.extend(outer.into_iter().chain(inner).map(|length| length.column));
        }
        // In `n m`, followed by m pairs, n is likely to count vertices.
        let has_pairs = |part: &LayoutPart| {
            matches!(
                split(part),
                (Some(Length { column: 1, .. }), LayoutPart::Values(2..) | LayoutPart::OneOf(_))
            )
        };
        if layout.parts.iter().any(has_pairs) && draft.columns[0].is_integer() {
            draft.sizes.push(0);
        }
        draft.sizes.sort_unstable();
        draft.sizes.dedup();
        draft.name_columns();
        Some(draft)
    }

    /// Each part with its columns.
    fn parts(&self) -> Vec<(LayoutPart, std::ops::Range<usize>)> {
        let mut end = 0;
        let placed = |part: &LayoutPart| {
            end += part.columns();
            (part.clone(), end - part.columns()..end)
        };
        self.layout.parts.iter().map(placed).collect()
    }

    fn name_columns(&mut self) {
        let mut taken = vec!["t".to_owned()];
        self.columns.iter_mut().for_each(|column| column.name = "t".into());
        for (part, columns) in self.parts() {
            for position in columns.clone() {
                let (column, line) = (&mut self.columns[position], split(&part).1);
                column.has_stated_length = matches!(line, LayoutPart::Text(_));
                column.is_text |= column.has_stated_length;
                let names = match line {
                    _ if self.sizes.contains(&position) => SIZE_NAMES,
                    _ if column.is_text => TEXT_NAMES,
                    LayoutPart::Counted if position == columns.start => VALUE_NAMES,
                    LayoutPart::List(_) | LayoutPart::Counted => LIST_NAMES,
                    _ if matches!(part, LayoutPart::Rows(..)) => ROW_NAMES,
                    _ => VALUE_NAMES,
                };
                let mut names =
                    names.split(' ').map(str::to_owned).chain((1..).map(|it| format!("x{it}")));
                column.name = names.find(|name| !taken.contains(name)).unwrap_or_default();
                taken.push(column.name.clone());
            }
        }
    }

    fn length(&self, Length { column, factor, less }: Length) -> String {
        let name = &self.columns[column].name;
        match (factor, less) {
            (1, 0) => name.clone(),
            (1, _) => format!("{name} - {less}"),
            _ => format!("{factor} * {name}"),
        }
    }

    fn spell(&self, part: &LayoutPart, columns: &[Column]) -> String {
        let mut names = columns.iter().map(|column| column.name.as_str());
        match part {
            LayoutPart::Values(_) => names.collect::<Vec<_>>().join(" "),
            LayoutPart::List(length) | LayoutPart::Text(length) => {
                format!("{}[{}]", columns[0].name, self.length(*length))
            }
            LayoutPart::Counted => format!("{0} {1}[{0}]", columns[0].name, columns[1].name),
            LayoutPart::OneOf(lines) => {
                lines.iter().fold("one of:".into(), |text, (word, &count)| {
                    let values: String =
                        names.by_ref().take(count).map(|name| format!(" {name}")).collect();
                    format!("{text}\n    \"{word}\"{values}")
                })
            }
            LayoutPart::Rows(Some(rows), line) => match **line {
                LayoutPart::List(width) | LayoutPart::Text(width) => {
                    format!("{}[{}][{}]", columns[0].name, self.length(*rows), self.length(width))
                }
                _ => format!("repeat {}: {}", self.length(*rows), self.spell(line, columns)),
            },
            LayoutPart::Rows(None, line) => {
                format!("repeat t until end: {}", self.spell(line, columns))
            }
        }
    }

    pub fn text(&self) -> String {
        let mut layout: Vec<_> = self
            .parts()
            .into_iter()
            .map(|(part, at)| self.spell(&part, &self.columns[at]))
            .collect();
        let mut rules = Vec::new();
        if self.layout.has_cases {
            layout =
                vec![format!("t\nrepeat t:\n    {}", layout.join("\n").replace('\n', "\n    "))];
        } else if let Some((LayoutPart::Rows(None, _), columns)) = self.parts().pop() {
            let lines: usize = self.columns[columns].iter().map(|column| column.count).sum();
            rules.push((format!("1 <= t <= {}", round_up(lines as f64)), String::new()));
        }
        let (own, cases) =
            self.columns.split_at(self.columns.len() - usize::from(self.layout.has_cases));
        rules.extend(cases.iter().chain(own).flat_map(Column::rules));
        rules.extend(self.relations.iter().map(|rule| (rule.clone(), String::new())));
        let width = rules.iter().map(|(rule, _)| rule.chars().count()).max().unwrap_or(0);
        let marked = |(rule, seen): &(String, String)| {
            format!(
                "{rule:width$}  # guess{}{seen}\n",
                if seen.is_empty() { "" } else { "; seen " }
            )
        };
        let heading = "# A draft. Check each guess against the statement.";
        format!(
            "{heading}\n{}\nwhere\n{}",
            layout.join("\n"),
            rules.iter().map(marked).collect::<String>()
        )
    }

    /// Whether a graph's rule has said all that there is to say of the name that `rule` starts with.
    pub fn covers(&self, rule: &str) -> bool {
        let name = rule.split(' ').next().unwrap_or_default();
        let ends = self
            .relations
            .iter()
            .filter_map(|relation| relation.strip_prefix('(')?.split_once(')'));
        ends.flat_map(|(ends, _)| ends.split(", ")).any(|end| end == name)
    }

    pub fn with(&self, rule: &str) -> Self {
        Self { relations: [&self.relations[..], &[rule.to_owned()]].concat(), ..self.clone() }
    }

    /// Rules that may hold, to be tried on the inputs. Within each list the strongest comes first.
    pub fn hunches(&self) -> Vec<Vec<String>> {
        let sizes: Vec<_> = self.sizes.iter().map(|&size| &self.columns[size].name).collect();
        let for_sizes = |rules: &dyn Fn(&str) -> Vec<String>| {
            sizes.iter().flat_map(|size| rules(size)).collect::<Vec<_>>()
        };
        let mut hunches = Vec::new();
        for (part, positions) in self.parts() {
            if let (LayoutPart::Rows(..), LayoutPart::Text(_)) = (&part, split(&part).1) {
                hunches.extend(self.columns[positions.start].marks());
            }
            let line_of = |column: &Column| {
                let LayoutPart::OneOf(lines) = split(&part).1 else { return None };
                let words =
                    lines.iter().flat_map(|(word, &count)| std::iter::repeat_n(word, count));
                let mut placed = words.zip(&self.columns[positions.clone()]);
                placed.find(|(_, other)| other.name == column.name).map(|(word, _)| word)
            };
            let numbers =
                positions.clone().filter(|at| !self.sizes.contains(at)).map(|at| &self.columns[at]);
            let numbers: Vec<_> = numbers.filter(|column| column.is_integer()).collect();
            let is_rows = matches!(part, LayoutPart::Rows(..));
            if let (true, LayoutPart::Values(2..=4), [u, v, ..]) =
                (is_rows, split(&part).1, &numbers[..])
            {
                let ends = format!("({}, {}) is", u.name, v.name);
                let ranges = for_sizes(&|n| vec![format!("1..{n}"), format!("0..{n} - 1")]);
                let classes =
                    [("tree", ""), ("graph", ", simple, connected"), ("graph", ", simple")];
                let rules = classes.iter().flat_map(|(kind, flags)| {
                    ranges.iter().map(move |on| format!("{kind} on {on}{flags}"))
                });
                hunches.push(rules.map(|rule| format!("{ends} {rule}")).collect());
            }
            for column in &numbers {
                let name = &column.name;
                if matches!(part, LayoutPart::List(_)) && column.count >= ENOUGH_VALUES {
                    let kinds = ["permutation", "increasing", "sorted"]
                        .map(|kind| format!("{name} is {kind}"));
                    hunches.push(kinds.into_iter().chain([format!("{name} < i + 1")]).collect());
                }
                if !matches!(split(&part).1, LayoutPart::List(_))
                    || column.count >= 2 * ENOUGH_VALUES
                {
                    let is_from_zero = column.numbers.is_some_and(|(least, ..)| least == 0.0);
                    let below = |n: &str| is_from_zero.then(|| format!("{name} < {n}"));
                    hunches.push(for_sizes(&|n| {
                        below(n).into_iter().chain([format!("{name} <= {n}")]).collect()
                    }));
                }
            }
            let pairs = numbers.windows(2).filter(|pair| line_of(pair[0]) == line_of(pair[1]));
            for pair in pairs.filter(|pair| is_rows && pair[0].count >= 2) {
                hunches.push(vec![format!("{} <= {}", pair[0].name, pair[1].name)]);
            }
        }
        hunches
    }
}

/// How often a part's line is repeated, and that line.
fn split(part: &LayoutPart) -> (Option<Length>, &LayoutPart) {
    if let LayoutPart::Rows(length, line) = part { (*length, line) } else { (None, part) }
}
