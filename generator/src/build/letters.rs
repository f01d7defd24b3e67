//! Texts and maps, and lists that resemble earlier ones.

use std::ops::Range;

use super::builder::Builder;
use super::roles::{Role, Roles, are_alike, is_number};
use crate::format::MOST_VALUES;
use crate::format::model::{Demand, Kind, ScopeId, ScopeKind, VarId};
use crate::format::solver::Spans;
use crate::format::span::{Int, Span};
use crate::shapes::Sides;
use crate::shapes::choices::{Kinship, Marks};
use crate::shapes::grids::reachable;
use crate::shapes::strings::around_keywords;
use crate::shapes::{Need, chosen, has};

/// The format does not say which character is a wall. These are likely, and `inverted` tries the opposite.
pub(crate) const FLOORS: [char; 5] = ['.', ' ', '0', '_', 'O'];
const WALLS: [char; 7] = ['#', '*', 'X', 'x', '1', 'W', '@'];
/// Of a long list of words, only the first ones are copied.
const MOST_REMEMBERED: usize = 1000;

impl Builder<'_> {
    /// The letters that shapes use: all but the rare marks.
    fn bulk(&self, var: VarId, spans: &Spans) -> Vec<Int> {
        let totals = self.model.totals_of(self.model.scope_of(var));
        let marks: Vec<_> =
            totals.filter(|it| self.is_mark(it, spans)).filter_map(|it| self.counted(it)).collect();
        let all = spans[var].lo..=spans[var].hi;
        let bulk: Vec<_> = all.clone().filter(|&letter| !marks.contains(&(var, letter))).collect();
        if bulk.is_empty() { all.collect() } else { bulk }
    }

    pub fn text(&mut self, var: VarId, count: usize, spans: &Spans) -> Vec<Int> {
        let (model, style) = (self.model, &self.case.style);

        let keywords: Vec<_> = (model.properties.iter().filter(|it| it.vars == [var]))
            .filter_map(|it| {
                if let Demand::Like(text) = &it.demand { Some(text.as_str()) } else { None }
            })
            .collect();
        let shape = chosen!(style, Sequence);
        if !keywords.is_empty()
            && shape.is_none()
            && (has!(style, Keyword) || !self.random.one_in(4))
        {
            let text = around_keywords(count, &keywords, model.alphabet(var), self.random);
            return text.into_iter().map(Int::from).collect();
        }
        let mut letters = self.bulk(var, spans);
        if has!(style, Inverted) {
            letters.reverse();
        }
        if let Some(shape) = shape {
            let levels = shape(count, letters.len().max(2) as u32, self.random);
            let kinds = levels.iter().max().map_or(0, |&top| top as usize + 1).max(letters.len());
            return levels
                .into_iter()
                .map(|level| letters[level as usize * letters.len() / kinds])
                .collect();
        }
        // Few letters give repeats and matches. The whole case agrees on how few.
        letters.truncate(self.case.reach.map_or(usize::MAX, |reach| reach as usize + 1));
        let is_skewed = letters.len() <= 4 && self.case.reach.is_some() && self.random.one_in(3);
        let common = self.random.pick(&letters);
        (0..count)
            .map(|_| {
                if is_skewed && self.random.one_in(2) { common } else { self.random.pick(&letters) }
            })
            .collect()
    }

    /// The floor first, then the wall, then any others.
    fn terrain(&self, var: VarId, spans: &Spans) -> Vec<Int> {
        let (alphabet, mut letters) = (self.model.alphabet(var), self.bulk(var, spans));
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

    pub fn grid(&mut self, var: VarId, lengths: &[usize], spans: &Spans) -> Vec<Int> {
        let sides = sides(lengths);
        let Some(shape) = chosen!(self.case.style, Grid) else {
            return self.list(var, sides.count(), spans);
        };
        let mut levels = shape(sides, self.random);
        let top = levels.iter().copied().max().unwrap_or(0).max(1);
        if is_number(self.model, var) {
            if has!(self.case.style, Inverted) {
                levels.iter_mut().for_each(|level| *level = top - *level);
            }
            // One more item makes sure that a map without walls still has two levels.
            levels.push(top);
            let mut values = self.at_levels(var, &levels, spans[var]);
            values.pop();
            return values;
        }
        let terrain = self.terrain(var, spans);
        let letter = |level: u32| terrain[(level as usize).min(terrain.len() - 1)];
        let mut cells: Vec<_> = levels.into_iter().map(letter).collect();
        for &other in terrain.iter().skip(2) {
            for _ in 0..self.random.pick(&[0, 1, 1, 2, cells.len().isqrt() / 2]) {
                let cell = self.random.below(cells.len());
                cells[cell] = if cells[cell] == terrain[0] { other } else { cells[cell] };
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
            self.case.sheet = self.grid(var, &[lines, width.lo as usize], spans);
            self.case.sheet.reverse();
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
        let is_open: Vec<_> =
            self.input.columns[var][rows.clone()].iter().map(|&it| it == terrain[0]).collect();
        let mut open: Vec<_> = (0..is_open.len()).filter(|&cell| is_open[cell]).collect();
        let (Some(&first), Some(&last)) = (open.first(), open.last()) else { return Vec::new() };
        self.random.shuffle(&mut open);
        let regions = [first, last].into_iter().chain(open.iter().copied().take(4));
        let region =
            regions.rev().map(|start| reachable(sides, &is_open, start)).max_by_key(Vec::len);
        let region = region.unwrap_or_default();
        let (end, other_end) = (region[region.len() - 1], region[0]);
        let mut places = match chosen!(self.case.style, Marks).unwrap_or(Marks::Random) {
            Marks::Random => Vec::new(),
            Marks::Adjacent => region[..region.len().min(2)].to_vec(),
            // A pattern that falls apart gets a mark on each side of it.
            Marks::Far if region.len() * 3 <= open.len() * 2 && region.contains(&first) => {
                vec![first, last]
            }
            Marks::Far if other_end == first => vec![first, end],
            Marks::Far => vec![end, reachable(sides, &is_open, end).pop().unwrap_or(end)],
            Marks::Walled => {
                for cell in sides.neighbours(end, 1) {
                    self.input.columns[var][rows.start + cell] = terrain[terrain.len().min(2) - 1];
                }
                vec![other_end, end]
            }
        };
        if self.random.variant(2) == 1 {
            places.reverse();
        }
        places
            .into_iter()
            .chain(open.into_iter().take(1000))
            .map(|cell| rows.start + cell)
            .collect()
    }

    pub fn note_lists(&mut self, scope: ScopeId, rows: Range<usize>) {
        let model = self.model;
        if Roles::is_record(model, scope) || self.case.lists.len() >= MOST_REMEMBERED {
            return;
        }
        let is_plain = |&var: &VarId| {
            self.roles.of[var] == Role::Plain && model.vars[var].kind != Kind::Branch
        };
        self.case
            .lists
            .extend(model.chosen_vars(scope).filter(is_plain).map(|var| (var, rows.clone())));
    }

    /// Makes `values` resemble an earlier list of this case.
    pub fn resemble(&mut self, var: VarId, values: &mut [Int], span: Span) {
        let kinship = chosen!(self.case.style, Kinship).unwrap_or(Kinship::Unrelated);
        if kinship == Kinship::Unrelated || !self.roles.has(Need::Relatives) {
            return;
        }
        let (model, lists) = (self.model, &self.case.lists);
        // Arrays side by side are not finished yet, but the earlier ones have their proposals.
        let scope = model.scope_of(var);
        let twin = model
            .chosen_vars(scope)
            .find(|&it| it < var && are_alike(model, var, it) && model.vars[it].guard.is_none());
        let twin = twin.filter(|_| model.scopes[scope].kind == ScopeKind::Array);
        let twin =
            twin.map(|it| (it, self.input.rows(scope, self.rows[model.scopes[scope].parent])));
        let known = if lists.len() > 3 {
            1 + self.random.magnitude(lists.len() as Int - 1) as usize
        } else {
            lists.len()
        };
        let earlier =
            lists.get(self.random.below(known)).filter(|(other, _)| are_alike(model, var, *other));
        let Some((source, rows)) = twin.or(earlier.cloned()) else { return };
        if lists.len() > 1 && self.random.one_in(4) {
            return;
        }
        let source = &self.input.columns[source][rows];
        let slack = source.len().saturating_sub(values.len());
        let start = if lists.len() > 1 { 0 } else { self.random.pick(&[0, slack, slack / 2]) };
        values
            .iter_mut()
            .zip(source[start..].iter().cycle())
            .for_each(|(value, copied)| *value = *copied);
        let last = values.len() - 1;
        match kinship {
            Kinship::Anagrams if self.random.one_in(3) => values.reverse(),
            Kinship::Anagrams => self.random.shuffle(values),
            Kinship::NearCopies => {
                let place =
                    [last, 0, last / 2, self.random.below(last + 1)][self.random.variant(4)];
                let value = span.clamp(values[place]);
                values[place] = if value < span.hi { value + 1 } else { value - 1 };
            }
            Kinship::Copies | Kinship::Unrelated => {}
        }
    }
}

fn sides(lengths: &[usize]) -> Sides {
    let side = |from_end: usize| lengths.len().checked_sub(from_end).map_or(1, |at| lengths[at]);
    Sides { layers: side(3), rows: side(2), columns: side(1) }
}
