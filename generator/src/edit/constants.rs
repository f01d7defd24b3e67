//! Small inputs in which given numbers occur, as values and as sums.

use std::sync::Arc;

use super::change::{Change, Original};
use super::deferred::Edit;
use crate::Format;
use crate::format::model::{Kind, VarId};
use crate::format::span::{Int, Span};
use crate::random::Random;

/// An edit tries so many inputs and places, since the rules forbid many.
const TRIES: usize = 8;
/// In each round every constant gets this use, and has this added to it.
#[rustfmt::skip]
const ROUNDS: [(Use, Int); 15] = [
    (Use::Value, 0), (Use::Sum, 0), (Use::Value, 1), (Use::Value, -1), (Use::Several, 0),
    (Use::Sum, 1), (Use::Sum, -1), (Use::Column, 0), (Use::Pair, 0), (Use::Several, 0),
    (Use::Column, 1), (Use::Column, -1), (Use::Pair, 1), (Use::Pair, -1), (Use::Several, 0),
];

#[derive(Clone, Copy)]
enum Use {
    Value,
    /// The sum of a list, or of the single values.
    Sum,
    /// The sum of two values.
    Pair,
    Column,
    /// Other values are constants too.
    Several,
}

impl Format {
    /// Endless small inputs that each hold one of `constants` or a neighbour. The constants take
    /// turns.
    pub fn around_constants(
        &self,
        constants: &[i128],
        seed: u64,
    ) -> impl Iterator<Item = Edit> + Send + use<> {
        let (format, constants) = (self.clone(), Arc::<[Int]>::from(constants));
        (0..).map_while(move |turn: usize| {
            let (usage, step) = ROUNDS[turn.checked_div(constants.len())? % ROUNDS.len()];
            let number = constants[turn % constants.len()].saturating_add(step);
            let (format, constants) = (format.clone(), constants.clone());
            Some(Edit(Box::new(move || {
                let mut random = Random::new(seed, turn);
                (0..TRIES).find_map(|_| {
                    let original = any_small_input(&format, &mut random)?;
                    let cells = cells(&original, usage, number, &constants, &mut random)?;
                    original.edit(Change::Put(cells), |_, _| true).apply()
                })
            })))
        })
    }
}

fn any_small_input(format: &Format, random: &mut Random) -> Option<Arc<Original>> {
    // Large values leave room under a rule such as `k <= n`.
    let family = format.family(random.pick(&["random", "uniform", "most"])).ok()?;
    let most = if format.roles().principal.is_some() { 6 } else { usize::MAX };
    let size = random.within(1..=most.min(format.full_size()));
    Original::read(format, &family.generate(size, random.bits() as u64).ok()?)
}

fn cells(
    original: &Original,
    usage: Use,
    number: Int,
    constants: &[Int],
    random: &mut Random,
) -> Option<Vec<(VarId, usize, Int)>> {
    let (model, columns) = (original.format.model(), &original.input.columns);
    let counts = |var: VarId| model.scopes.iter().any(|scope| scope.sides_of(&[var]) > 0);
    let mut vars = original.settable();
    vars.retain(|&var| model.vars[var].kind == Kind::Integer && !counts(var));
    let places = |var: VarId| (0..columns[var].len()).map(move |row| (var, row));
    let mut all: Vec<_> = vars.iter().copied().flat_map(places).collect();
    random.shuffle(&mut all);
    let is_signed = vars.iter().any(|&var| model.spans[var].contains(number.saturating_neg()));
    let number = if is_signed && random.one_in(4) { number.saturating_neg() } else { number };
    if !matches!(usage, Use::Sum | Use::Pair) {
        vars.retain(|&var| model.spans[var].contains(number));
    }
    let var = *vars.get(random.below(vars.len()))?;
    let is_single = |var: VarId| columns[var].len() == 1;
    let mut group = all.clone();
    group.retain(|&(other, _)| other == var || is_single(var) && is_single(other));
    let first = *group.iter().find(|place| place.0 == var)?;
    let fitting = |(var, row): (VarId, usize), value: Int| {
        model.spans[var].contains(value).then_some((var, row, value))
    };
    Some(match usage {
        Use::Value => vec![fitting(first, number)?],
        Use::Column => group.into_iter().filter_map(|place| fitting(place, number)).collect(),
        Use::Several => {
            let others = all.into_iter().filter_map(|place| fitting(place, random.pick(constants)));
            others.chain(fitting(first, number)).collect()
        }
        Use::Sum | Use::Pair => {
            group.truncate(if matches!(usage, Use::Pair) { 2 } else { usize::MAX });
            let (mut left, mut cells) = (number, Vec::new());
            while let Some(place) = group.pop() {
                // What the other places can hold decides how much this one may take.
                let rest = group.iter().map(|it| model.spans[it.0]).reduce(|a, b| a.plus(b));
                let wanted = Span::point(left);
                let room =
                    rest.map_or(wanted, |rest| wanted.minus(rest)).meet(model.spans[place.0]);
                let value = Some(room).filter(|room| !room.is_empty()).map(|it| random.int(it))?;
                left -= value;
                cells.push((place.0, place.1, value));
            }
            cells
        }
    })
}
