//! Texts and maps, and lists that resemble earlier ones.

use std::ops::Range;

use super::builder::Builder;
use super::roles::{Role, Roles, are_alike};
use crate::format::MOST_VALUES;
use crate::format::column::Column;
use crate::format::model::{Demand, Kind, ScopeId, ScopeKind, VarId};
use crate::format::solver::Spans;
use crate::format::span::{Int, Span};
use crate::shapes::Sides;
use crate::shapes::choices::{Kinship, Marks};
use crate::shapes::grids::Region;
use crate::shapes::strings::around_keywords;
use crate::shapes::{Need, chosen, has};

/// The format does not say which character is a wall. These are likely, and `inverted` tries the opposite.
pub(crate) const FLOORS: [char; 5] = ['.', ' ', '0', '_', 'O'];
const WALLS: [char; 7] = ['#', '*', 'X', 'x', '1', 'W', '@'];
/// Of a long list of words, only the first ones are copied.
const MOST_REMEMBERED: usize = 1000;
/// So many marks go on open cells before any other cell is taken.
const MOST_MARKS: usize = 1000;

impl Builder<'_> {
    /// The letters that shapes use, which are all but the rare marks: how many, and each by its position.
    fn bulk(&self, var: VarId, spans: &Spans) -> (usize, impl Fn(usize) -> Int + use<>) {
        let (span, totals) = (spans[var], self.model.totals_of(self.model.scope_of(var)));
        let marks = totals.filter(|it| self.is_mark(it, spans)).filter_map(|it| self.counted(it));
        let own = marks.filter(|&(marked, letter)| marked == var && span.contains(letter));
        let mut marks: Vec<_> = own.map(|(_, letter)| letter).collect();
        marks.sort_unstable();
        marks.dedup();
        if marks.len() as Int == span.count() {
            marks.clear();
        }
        let past = |letter: Int, mark: &Int| letter + Int::from(letter >= *mark);
        (span.count() as usize - marks.len(), move |at| {
            marks.iter().fold(span.lo + at as Int, past)
        })
    }

    pub fn text(&mut self, var: VarId, count: usize, spans: &Spans) -> Column {
        let (model, style) = (self.model, &self.case.style);
        let keywords = model.properties.iter().filter_map(|property| match &property.demand {
            Demand::Like(text) if property.vars == [var] => Some(text.as_str()),
            _ => None,
        });
        let keywords: Vec<_> = keywords.collect();
        let shape = chosen!(style, Sequence);
        if !keywords.is_empty()
            && shape.is_none()
            && (has!(style, Keyword) || !self.random.one_in(4))
        {
            return around_keywords(count, &keywords, model.alphabet(var), self.random);
        }
        let ((letters, letter), is_inverted) = (self.bulk(var, spans), has!(style, Inverted));
        let letter = |at: usize| letter(if is_inverted { letters - 1 - at } else { at });
        if let Some(shape) = shape {
            let levels = shape(count, letters.max(2) as u32, self.random);
            let kinds = levels.iter().max().map_or(0, |top| top as usize + 1).max(letters);
            return levels.iter().map(|level| letter(level as usize * letters / kinds)).collect();
        }
        // Few letters give repeats and matches. The whole case agrees on how few.
        let letters = self.case.reach.map_or(letters, |reach| letters.min(reach as usize + 1));
        let is_skewed = letters <= 4 && self.case.reach.is_some() && self.random.one_in(3);
        let common = self.random.below(letters);
        let draw = |_| {
            if is_skewed && self.random.one_in(2) { common } else { self.random.below(letters) }
        };
        (0..count).map(draw).map(letter).collect()
    }

    /// The floor first, then the wall, then any others.
    fn terrain(&self, var: VarId, spans: &Spans) -> Vec<Int> {
        let (alphabet, (count, letter)) = (self.model.alphabet(var), self.bulk(var, spans));
        let mut letters: Vec<_> = (0..count).map(letter).collect();
        for likely in [&WALLS[..], &FLOORS] {
            let place = |wanted: &char| {
                letters.iter().position(|&it| alphabet.get(it as usize) == Some(wanted))
            };
            if let Some(place) = likely.iter().find_map(place) {
                letters[..=place].rotate_right(1);
            }
        }
        if letters.len() > 1
            && alphabet.get(letters[0] as usize).is_some_and(|it| WALLS.contains(it))
                != has!(self.case.style, Inverted)
        {
            letters.swap(0, 1);
        }
        letters
    }

    pub fn grid(&mut self, var: VarId, lengths: &[usize], spans: &Spans) -> Column {
        let sides = sides(lengths);
        let Some(shape) = chosen!(self.case.style, Grid) else {
            return self.list(var, sides.count(), spans);
        };
        let mut levels = shape(sides, self.random);
        let top = levels.iter().max().unwrap_or(0).max(1);
        if self.model.is_number(var) {
            if has!(self.case.style, Inverted) {
                levels.update_all(|level| top - level);
            }
            // One more item makes sure that a map without walls still has two levels.
            levels.push(top);
            let mut values = self.at_levels(var, levels, spans[var]);
            values.resize(sides.count());
            return values;
        }
        let terrain = self.terrain(var, spans);
        let letter = |level: Int| terrain[(level as usize).min(terrain.len() - 1)];
        let mut cells: Column = levels.iter().map(letter).collect();
        for &other in terrain.iter().skip(2) {
            for _ in 0..self.random.pick(&[0, 1, 1, 2, cells.len().isqrt() / 2]) {
                let cell = self.random.below(cells.len());
                if cells.at(cell) == terrain[0] {
                    cells.set(cell, other);
                }
            }
        }
        cells
    }

    /// Draws a whole map before its lines are filled one by one.
    pub fn begin_sheet(&mut self, scope: ScopeId, lines: usize, spans: &Spans) {
        let model = self.model;
        let [line] = model.scopes[scope].children[..] else { return };
        if let [var] = model.chosen_vars(line).collect::<Vec<_>>()[..]
            && let width @ Span { lo: 1..=100_000, .. } = spans[model.scopes[line].rows]
            && width.is_point()
            && self.roles.is_grid_line(model, line)
            && self.roles.of[var] == Role::Plain
            && chosen!(self.case.style, Grid).is_some()
            && lines as Int * width.lo <= MOST_VALUES as Int
        {
            let cells = self.grid(var, &[lines, width.lo as usize], spans);
            self.case.sheet = (cells, 0..lines * width.lo as usize);
        }
    }

    /// The rows at which marks such as `S` and `T` are put first. Walls a goal in, if that is wanted.
    pub fn places_for_marks(
        &mut self,
        var: VarId,
        rows: Range<usize>,
        spans: &Spans,
    ) -> Vec<usize> {
        let lengths = self.cursor().lengths(self.model.scope_of(var)).unwrap_or_default();
        if lengths.len() < 2 || spans[var].count() > 1 << 16 {
            return Vec::new();
        }
        let (sides, terrain) = (sides(&lengths), self.terrain(var, spans));
        let is_open = |cell: usize| self.input.columns[var].at(rows.start + cell) == terrain[0];
        let mut open = Vec::with_capacity(rows.len());
        open.extend((0..rows.len() as u32).filter(|&it| is_open(it as usize)));
        let (Some(&first), Some(&last)) = (open.first(), open.last()) else { return Vec::new() };
        let (first, last, count) = (first as usize, last as usize, open.len());
        self.random.shuffle(&mut open);
        let random = Vec::from_iter(open.iter().take(MOST_MARKS).map(|&cell| cell as usize));
        drop(open);
        let around = |start| Region::around(start, sides, is_open);
        let mut region = around(first);
        for &start in [last].iter().chain(random.iter().take(4)) {
            // No other region can be larger than one that has half of the open cells.
            if 2 * region.size < count {
                region = std::cmp::max_by_key(around(start), region, |it| it.size);
            }
        }
        let (end, other_end) = (region.farthest, region.nearest[0]);
        let mut places = match chosen!(self.case.style, Marks).unwrap_or(Marks::Random) {
            Marks::Random => Vec::new(),
            Marks::Adjacent => region.nearest,
            // A pattern that falls apart gets a mark on each side of it.
            Marks::Far if region.size * 3 <= count * 2 && other_end == first => vec![first, last],
            Marks::Far if other_end == first => vec![first, end],
            Marks::Far => vec![end, around(end).farthest],
            Marks::Walled => {
                for cell in sides.neighbours(end, 1) {
                    self.input.columns[var]
                        .set(rows.start + cell, terrain[terrain.len().min(2) - 1]);
                }
                vec![other_end, end]
            }
        };
        if self.random.variant(2) == 1 {
            places.reverse();
        }
        places.into_iter().chain(random).map(|cell| rows.start + cell).collect()
    }

    pub fn note_lists(&mut self, scope: ScopeId, rows: Range<usize>) {
        let model = self.model;
        if Roles::is_record(model, scope) || self.case.lists.len() >= MOST_REMEMBERED {
            return;
        }
        let is_plain = |&var: &VarId| {
            self.roles.of[var] == Role::Plain && model.vars[var].kind != Kind::Branch
        };
        let vars = model.chosen_vars(scope).filter(is_plain);
        self.case.lists.extend(vars.map(|var| (var, rows.clone())));
    }

    /// Makes `values` resemble an earlier list of this case.
    pub fn resemble(&mut self, var: VarId, values: &mut Column, span: Span) {
        let kinship = chosen!(self.case.style, Kinship).unwrap_or(Kinship::Unrelated);
        if kinship == Kinship::Unrelated || !self.roles.has(Need::Relatives) {
            return;
        }
        let (model, lists) = (self.model, &self.case.lists);
        // Arrays side by side are not finished yet, but the earlier ones have their proposals.
        let scope = model.scope_of(var);
        let is_twin =
            |&it: &VarId| it < var && are_alike(model, var, it) && model.vars[it].guard.is_none();
        let is_array = model.scopes[scope].kind == ScopeKind::Array;
        let twin = model.chosen_vars(scope).find(is_twin).filter(|_| is_array);
        let twin = twin.map(|it| (it, self.cursor().occurrence(scope)));
        let known = match lists.len() {
            few @ ..=3 => few,
            many => 1 + self.random.magnitude(many as Int - 1) as usize,
        };
        let earlier =
            lists.get(self.random.below(known)).filter(|(other, _)| are_alike(model, var, *other));
        let Some((source, rows)) = twin.or(earlier.cloned()) else { return };
        // Words that were respelled since they were noted may have left fewer letters.
        let is_gone = rows.end > self.input.columns[source].len();
        if lists.len() > 1 && self.random.one_in(4) || is_gone {
            return;
        }
        let (count, last) = (values.len(), values.len() - 1);
        let slack = rows.len().saturating_sub(count);
        let start = if lists.len() > 1 { 0 } else { self.random.pick(&[0, slack, slack / 2]) };
        let copied = self.input.columns[source].range(rows.start + start..rows.end);
        values.write(0, copied.cycle().take(count));
        match kinship {
            Kinship::Anagrams if self.random.one_in(3) => *values = values.iter().rev().collect(),
            Kinship::Anagrams => self.random.shuffle_by(count, |a, b| values.swap(a, b)),
            Kinship::NearCopies => {
                let place = [last, 0, last / 2, self.random.below(count)][self.random.variant(4)];
                let value = span.clamp(values.at(place));
                values.set(place, if value < span.hi { value + 1 } else { value - 1 });
            }
            Kinship::Copies | Kinship::Unrelated => {}
        }
    }
}

fn sides(lengths: &[usize]) -> Sides {
    let side = |from_end: usize| lengths.len().checked_sub(from_end).map_or(1, |at| lengths[at]);
    Sides { layers: side(3), rows: side(2), columns: side(1) }
}
