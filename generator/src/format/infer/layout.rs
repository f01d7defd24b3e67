//! Looks for the shortest layouts that some inputs follow.

use std::collections::BTreeMap;

pub(super) type Lines<'a> = Vec<&'a str>;

const MOST_PARTS: usize = 7;
const MOST_ON_A_LINE: usize = 8;
const MOST_STEPS: usize = 3000;
const MOST_LAYOUTS: usize = 8;

/// An earlier single value, times a factor, less something.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Length {
    pub column: usize,
    pub factor: usize,
    pub less: usize,
}

/// One line, or a run of like lines.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum LayoutPart {
    Values(usize),
    List(Length),
    /// `k a[k]`
    Counted,
    Text(Length),
    /// Each first word, and how many values follow it.
    OneOf(BTreeMap<String, usize>),
    /// With no length, it runs to the end of the file.
    Rows(Option<Length>, Box<LayoutPart>),
}

#[derive(Debug, Clone)]
pub(super) struct Layout {
    /// The first line counts test cases, and the parts are those of one case.
    pub has_cases: bool,
    pub parts: Vec<LayoutPart>,
}

/// A place in one input, and the single values so far by their columns.
#[derive(Clone)]
struct Position<'a> {
    lines: &'a [&'a str],
    at: usize,
    values: Vec<Option<usize>>,
}

/// Gets each word with its column.
type Sink<'s, 'a> = &'s mut dyn FnMut(usize, &'a str);

impl LayoutPart {
    /// How many names it needs.
    pub fn columns(&self) -> usize {
        match self {
            Self::Values(count) => *count,
            Self::List(_) | Self::Text(_) => 1,
            Self::Counted => 2,
            Self::OneOf(lines) => lines.values().sum(),
            Self::Rows(_, line) => line.columns(),
        }
    }

    /// A layout that explains more with fewer names is likelier.
    fn cost(&self) -> usize {
        match self {
            Self::Values(count) => 2 + 3 * count,
            Self::List(length) => 3 + 5 * length.less + length.factor,
            Self::Text(length) => 2 + length.less + length.factor,
            Self::Counted => 9,
            Self::OneOf(lines) if lines.keys().all(|word| word.parse::<i64>().is_err()) => 4,
            Self::OneOf(_) => 30,
            Self::Rows(Some(length), line) => length.less + length.factor + line.cost() - 1,
            Self::Rows(None, line) => 20 + line.cost(),
        }
    }
}

impl<'a> Position<'a> {
    fn length(&self, length: Length) -> Option<usize> {
        self.values[length.column]?.checked_mul(length.factor)?.checked_sub(length.less)
    }

    fn take(&mut self, part: &LayoutPart, sink: Sink<'_, 'a>) -> Option<()> {
        let first = self.values.len();
        self.values.resize(first + part.columns(), None);
        let LayoutPart::Rows(length, line) = part else {
            if let LayoutPart::Values(count) = part {
                let words = self.lines.get(self.at)?.split(' ').take(*count);
                (first..)
                    .zip(words)
                    .for_each(|(column, word)| self.values[column] = word.parse().ok());
            }
            return self.line(part, first, sink);
        };
        let left = self.lines.len().saturating_sub(self.at);
        let count = length
            .map_or(Some(left), |length| self.length(length))
            .filter(|&count| count <= left)?;
        (0..count).try_for_each(|_| self.line(line, first, sink))
    }

    fn line(&mut self, part: &LayoutPart, mut first: usize, sink: Sink<'_, 'a>) -> Option<()> {
        let line =
            self.lines.get(self.at).copied().or((self.at == self.lines.len()).then_some(""))?;
        self.at += 1;
        let (mut words, count) =
            (line.split_ascii_whitespace(), line.split_ascii_whitespace().count());
        let (fits, stride) = match part {
            LayoutPart::Values(wanted) => (count == *wanted, 1),
            LayoutPart::List(length) => (count == self.length(*length)?, 0),
            LayoutPart::Text(length) => {
                (count == 1 && line.chars().count() == self.length(*length)?, 0)
            }
            LayoutPart::Counted => {
                let length = words.next()?;
                sink(first, length);
                first += 1;
                (length.parse() == Ok(count - 1), 0)
            }
            LayoutPart::OneOf(lines) => {
                let word = words.next()?;
                first += lines
                    .iter()
                    .take_while(|line| line.0 != word)
                    .map(|line| line.1)
                    .sum::<usize>();
                (lines.get(word) == Some(&(count - 1)), 1)
            }
            LayoutPart::Rows(..) => (false, 0),
        };
        fits.then(|| {
            (0..).zip(words).for_each(|(position, word)| sink(first + position * stride, word))
        })
    }
}

impl Layout {
    /// Whether the whole of `lines` follows it.
    pub fn read<'a>(&self, lines: &'a [&'a str], sink: Sink<'_, 'a>) -> bool {
        let cases = if self.has_cases { lines[0].parse().unwrap_or(0) } else { 1 };
        let mut place = Position { lines, at: usize::from(self.has_cases), values: Vec::new() };
        let case = |_| {
            place.values.clear();
            self.parts.iter().all(|part| place.take(part, sink).is_some())
        };
        (1..=lines.len()).contains(&cases) && (0..cases).all(case) && place.at >= lines.len()
    }
}

/// The likeliest first.
pub(super) fn search(files: &[Lines]) -> Vec<Layout> {
    let mut found = Vec::new();
    for has_cases in [false, true].into_iter().filter(|_| !files.is_empty()) {
        let start = |lines| Position { lines, at: usize::from(has_cases), values: Vec::new() };
        let places: Vec<_> = files.iter().map(|lines| start(&lines[..])).collect();
        let mut pending =
            std::collections::VecDeque::from([(Layout { has_cases, parts: Vec::new() }, places)]);
        for _ in 0..MOST_STEPS {
            let Some((layout, places)) = pending.pop_front() else { break };
            if !layout.parts.is_empty()
                && files.iter().all(|lines| layout.read(lines, &mut |_, _| {}))
            {
                found.push(layout);
                continue;
            }
            for part in candidates(&places, has_cases)
                .into_iter()
                .filter(|_| layout.parts.len() < MOST_PARTS)
            {
                let mut places = places.clone();
                if places.iter_mut().all(|place| place.take(&part, &mut |_, _| {}).is_some()) {
                    pending.push_back((
                        Layout { has_cases, parts: [&layout.parts[..], &[part]].concat() },
                        places,
                    ));
                }
            }
        }
    }
    found.sort_by_key(|layout| {
        layout.parts.iter().map(LayoutPart::cost).sum::<usize>() + 6 * usize::from(layout.has_cases)
    });
    found.truncate(MOST_LAYOUTS);
    found
}

/// What might come next in every input.
fn candidates(places: &[Position], has_cases: bool) -> Vec<LayoutPart> {
    let forms =
        |column| [(1, 0), (1, 1), (2, 0)].map(|(factor, less)| Length { column, factor, less });
    let is_telling = |length: &Length| places.iter().any(|place| place.length(*length) > Some(1));
    let lengths: Vec<_> = (0..places[0].values.len()).flat_map(forms).filter(is_telling).collect();
    let next_lines = places.iter().filter_map(|place| place.lines.get(place.at));
    let mut widths: Vec<_> = next_lines.map(|line| line.split_ascii_whitespace().count()).collect();
    widths.sort_unstable();
    widths.dedup();
    let mut lines: Vec<_> = widths
        .into_iter()
        .filter(|width| (1..=MOST_ON_A_LINE).contains(width))
        .map(LayoutPart::Values)
        .collect();
    lines.extend(lengths.iter().map(|&length| LayoutPart::List(length)));
    let has_letters = |place: &Position| {
        place.lines.get(place.at).is_some_and(|line| {
            line.starts_with('0') || line.len() > 2 || line.parse::<i64>().is_err()
        })
    };
    lines.extend(
        lengths
            .iter()
            .filter(|_| places.iter().any(has_letters))
            .map(|&length| LayoutPart::Text(length)),
    );
    lines.push(LayoutPart::Counted);
    let mut parts = lines.clone();
    for length in lengths.into_iter().map(Some).chain((!has_cases).then_some(None)) {
        let repeated = lines.iter().cloned().chain(one_of(places, length));
        parts.extend(repeated.map(|line| LayoutPart::Rows(length, line.into())));
    }
    parts
}

/// A few first words, each with its own number of values.
fn one_of(places: &[Position], length: Option<Length>) -> Option<LayoutPart> {
    let (mut kinds, mut seen) = (BTreeMap::new(), 0);
    for place in places {
        let count = length.map_or(Some(usize::MAX), |length| place.length(length))?;
        for line in place.lines.iter().skip(place.at).take(count) {
            let mut words = line.split_ascii_whitespace();
            kinds.insert(words.next()?.to_owned(), words.count());
            seen += 1;
            if kinds.len() > 6 {
                return None;
            }
        }
    }
    let is_plain =
        kinds.iter().all(|(word, &count)| !word.contains('"') && count <= MOST_ON_A_LINE);
    (is_plain && (2..seen).contains(&kinds.len()) && kinds.values().any(|&count| count > 0))
        .then_some(LayoutPart::OneOf(kinds))
}
