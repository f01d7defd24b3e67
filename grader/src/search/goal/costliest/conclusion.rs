//! The winner of a climb, how it compares with an ordinary input, and how its cost grows.

use super::climb::{Climb, GAIN, LEAST_TIME};
use super::growth::exponent;
use super::readings::Readings;
use crate::error::{Error, Result};
use crate::model::{Growth, Listener, Resource, Worst, Yardstick};
use crate::search::budget::Budget;
use crate::search::candidate::{Candidate, Recipe};
use crate::search::observe::Runner;
use crate::search::source::{Made, Request};

/// The share of the budget that is kept for measuring the winner.
const FINAL_SHARE: f64 = 0.1;
const FINALISTS: usize = 3;
/// Below this, a small error in the memory at the start makes linear growth look quadratic.
const LEAST_GROWN_KIB: f64 = 8192.0;
/// The growth is read from the largest few of so many sizes.
const GROWTH_SIZES: usize = 12;
const GROWTH_POINTS: usize = 4;

pub fn costliest<'a>(
    runner: &'a Runner<'a>,
    resource: Resource,
    seed: u64,
    most_runs: Option<usize>,
    budget: Budget,
    listen: Listener<'a>,
) -> Result<(Candidate, Worst)> {
    let readings = Readings::new(runner, resource, most_runs.unwrap_or(usize::MAX), budget, listen);
    let (space, mut climb) = (runner.space, Climb::new(readings, seed));
    climb.search(budget.share(1.0 - FINAL_SHARE))?;
    let recipe = winner(&mut climb, budget.at_least(LEAST_TIME))?;
    let Made::Input(input) = space.make(Request::Recipe(recipe), Budget::endless())? else {
        return Err(Error::new("the generator made the worst input only once"));
    };
    space.check_legal(&input)?;
    let last = budget.at_least(LEAST_TIME);
    let (yardstick, growth) =
        (yardstick(&mut climb, recipe, last)?, growth(&mut climb, recipe, last)?);
    let Climb { generators, readings, .. } = climb;
    let (shape, catches) =
        generators.with(recipe, |it| (it.shape(), it.catches().map(String::from)));
    let worst = Worst {
        resource,
        limits: runner.limits(),
        result: readings.result(recipe).cloned().unwrap_or_default(),
        input: input.bytes.clone(),
        shape,
        catches: catches.filter(|_| input.is_as_named()),
        size: input.size,
        made_by: generators.command(recipe),
        yardstick,
        growth,
        other_failure: readings.other_failure.map(|(it, result)| (generators.command(it), result)),
        runs: readings.runs,
        shapes: generators.stated(),
        elapsed: budget.spent(),
    };
    Ok((input, worst))
}

fn winner(Climb { generators, readings, .. }: &mut Climb, budget: Budget) -> Result<Recipe> {
    let finalists = readings.top(readings.ranking(), FINALISTS);
    let cause = "no legal input could be measured in time; give a longer --budget";
    // The highest of many noisy figures is too high.
    if !readings.is_over_limit(*finalists.first().ok_or_else(|| Error::new(cause))?) {
        readings.measure(&finalists, budget.share(1.0 / 3.0))?;
    }
    let best = readings.top(finalists.clone(), 1).pop().unwrap_or(finalists[0]);
    let full = generators.in_full(best);
    if !readings.has_tried(full) {
        readings.measure(&[full], budget)?;
    }
    let is_as_bad = match (readings.cost(full), readings.cost(best)) {
        _ if readings.is_over_limit(best) => readings.is_over_limit(full),
        (Some(full), Some(best)) => full * GAIN >= best,
        _ => false,
    };
    Ok(if is_as_bad { full } else { best })
}

/// A random input of the same size, or else the middle one of the generators' own.
fn yardstick(climb: &mut Climb, worst: Recipe, budget: Budget) -> Result<Option<Yardstick>> {
    let (generators, profiles) = (climb.generators, &climb.generators.profiles);
    let is_command = !profiles[worst.generator].is_sized || worst.generator >= generators.stated();
    let mut random = (0..generators.stated()).filter(|&at| profiles[at].is_random);
    // Commands are listed small before large.
    let random = if is_command { random.next_back() } else { random.next() };
    let others = if let Some(random) = random {
        let recipes = [0; 3].map(|_| climb.fresh(random, if is_command { 1 } else { worst.size }));
        climb.readings.measure(&recipes[..1], budget)?;
        if !climb.readings.is_over_limit(recipes[0]) {
            climb.readings.measure(&recipes[1..], budget.share(1.0 / 3.0))?;
        }
        climb.readings.top(recipes.into(), usize::MAX)
    } else {
        let ranking = climb.readings.ranking().into_iter();
        ranking.filter(|&it| it != worst && it == generators.in_full(it)).collect()
    };
    let middle = others.get(others.len() / 2).and_then(|&recipe| climb.readings.result(recipe));
    Ok(middle.map(|result| Yardstick { result: result.clone(), is_random: random.is_some() }))
}

/// Climbs from a cheap size by doublings, so that at most one run is wasted on the limit.
fn growth(climb: &mut Climb, worst: Recipe, budget: Budget) -> Result<Option<Growth>> {
    let (generators, top) = (climb.generators, climb.generators.scalable(worst));
    let halved = |&size: &usize| Some(generators.divided(size, 2.0)).filter(|&half| half < size);
    let sizes: Vec<_> = std::iter::successors(Some(top.size), halved).take(GROWTH_SIZES).collect();
    let noise = climb.start_up / 4.0
        + match climb.readings.resource {
            Resource::Time => Resource::Time.noise(),
            Resource::Memory => LEAST_GROWN_KIB,
        };
    let mut points = Vec::new();
    for recipe in sizes.into_iter().rev().map(|size| top.at_size(size)) {
        if !climb.readings.has_tried(recipe) {
            climb.readings.measure(&[recipe], budget)?;
        }
        match climb.readings.result(recipe).zip(climb.point(recipe)) {
            Some((result, _)) if !result.verdict.is_accepted() => break,
            Some((_, point)) if point.1 >= noise => points.push(point),
            _ => {}
        }
    }
    let points = &points[points.len().saturating_sub(GROWTH_POINTS)..];
    let sizes =
        points.first().zip(points.last()).map(|(low, high)| [low.0 as usize, high.0 as usize]);
    Ok(exponent(points).zip(sizes).map(|(exponent, sizes)| Growth { exponent, sizes }))
}
