//! The search for a costly input.
//!
//! A run at full size is slow, so each round first measures every shape at a moderate size. The
//! leaders are measured again at a larger one, and their costs are extrapolated, since a steep cost
//! overtakes a flat one. The best few then climb: each step tries new seeds and one more shape, and
//! moves to whatever costs clearly more. What they reach is confirmed at full size. Last, every
//! shape runs at full size, since some, such as colliding keys, are slow only there.

use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::growth::{Point, extrapolated};
use super::readings::Readings;
use crate::error::Result;
use crate::search::budget::Budget;
use crate::search::candidate::Recipe;
use crate::search::schedule::Order;
use crate::search::source::generators::Generators;

/// The most of the time left that each step of a round takes.
const SURVEY_SHARE: f64 = 0.3;
const CLIMB_SHARE: f64 = 0.15;
const SWEEP_SHARE: f64 = 0.5;
/// So many shapes are extrapolated, and so many of those climb, with so many new seeds at each step.
const LEADERS: usize = 8;
const CLIMBERS: usize = 3;
const SEEDS_PER_STEP: usize = 12;
/// A climb goes on while each step multiplies the cost by this.
const STEP_GAIN: f64 = 1.15;
/// The search ends early after so many rounds in a row that gained less than a twentieth.
const MOST_IDLE_ROUNDS: usize = 8;
pub const GAIN: f64 = 1.05;
/// Even the shortest search measures something.
pub const LEAST_TIME: Duration = Duration::from_millis(500);

pub struct Climb<'a> {
    pub generators: &'a Generators<'a>,
    pub readings: Readings<'a>,
    /// What the program costs on the least input.
    pub start_up: f64,
    order: Order,
    seeds_used: usize,
    /// How many turns the sweep at full size has had.
    swept: usize,
}

impl<'a> Climb<'a> {
    pub fn new(readings: Readings<'a>, seed: u64) -> Self {
        let generators = &readings.runner.space.generators;
        let order = Order::new(&generators.profiles, seed);
        Self { generators, readings, start_up: 0.0, order, seeds_used: 0, swept: 0 }
    }

    pub fn search(&mut self, budget: Budget) -> Result<()> {
        if let Some(sized) = self.generators.profiles.iter().position(|it| it.is_sized) {
            let least = [1, 2, 3].map(|size| self.fresh(sized, size));
            self.readings.survey(&least, budget.at_least(LEAST_TIME))?;
            let costs = least.iter().filter_map(|&recipe| self.readings.cost(recipe));
            self.start_up = costs.reduce(f64::min).unwrap_or(0.0);
        }
        let (mut best, mut idle_rounds) = (0.0, 0);
        while !budget.is_spent() && !self.readings.is_done() && idle_rounds < MOST_IDLE_ROUNDS {
            self.round(budget)?;
            let cost = self.readings.ranking().first().and_then(|&it| self.readings.cost(it));
            idle_rounds =
                if cost.is_some_and(|cost| cost > best * GAIN) { 0 } else { idle_rounds + 1 };
            best = cost.unwrap_or(0.0).max(best);
        }
        Ok(())
    }

    pub fn fresh(&mut self, generator: usize, size: usize) -> Recipe {
        self.seeds_used += 1;
        self.order.recipe(generator, size, self.seeds_used)
    }

    fn round(&mut self, budget: Budget) -> Result<()> {
        let (generators, count) = (self.generators, self.generators.profiles.len());
        let sized = generators.profiles.iter().enumerate().filter(|(_, it)| it.full > 1);
        let mut moderate: Vec<_> = sized.map(|(at, it)| self.fresh(at, it.moderate)).collect();
        // A slow program gets through only a part of them, and so each round starts elsewhere.
        let first = self.readings.runs.checked_rem(moderate.len()).filter(|_| self.swept > 0);
        moderate.rotate_left(first.unwrap_or(0));
        self.readings.survey(&moderate, budget.share(SURVEY_SHARE))?;

        let leaders =
            self.climbers(self.readings.top(moderate, LEADERS), budget.share(CLIMB_SHARE))?;
        self.readings
            .survey(&Vec::from_iter(leaders.iter().map(|&it| generators.in_full(it))), budget)?;
        for leader in leaders {
            let best = self.climb(leader, budget.share(CLIMB_SHARE))?;
            self.readings.survey(&[generators.in_full(best)], budget)?;
        }

        let turns = self.swept..self.swept + count;
        let sweep: Vec<_> = turns.map(|turn| self.fresh(turn % count, usize::MAX)).collect();
        self.readings.survey(&sweep, budget.share(SWEEP_SHARE))?;
        self.swept += sweep.iter().take_while(|&&recipe| self.readings.has_tried(recipe)).count();
        if let Some(&worst) = self.readings.ranking().first() {
            let seeds = self.reseeded(worst, SEEDS_PER_STEP / 2);
            self.readings.survey(&seeds, budget.share(CLIMB_SHARE))?;
        }
        Ok(())
    }

    /// The `leaders` that promise the highest cost at full size.
    fn climbers(&mut self, mut leaders: Vec<Recipe>, budget: Budget) -> Result<Vec<Recipe>> {
        let generators = self.generators;
        let larger = |it: Recipe| it.at_size(generators.divided(generators.in_full(it).size, 4.0));
        self.readings.survey(&Vec::from_iter(leaders.iter().copied().map(larger)), budget)?;
        let promise = |recipe: Recipe| match (self.point(recipe), self.point(larger(recipe))) {
            (Some(from), Some(to)) => {
                extrapolated(from, to, generators.in_full(recipe).size as f64)
            }
            (from, _) => from.map_or(0.0, |(_, cost)| cost),
        };
        leaders.sort_by(|&a, &b| promise(b).total_cmp(&promise(a)));
        leaders.truncate(CLIMBERS);
        Ok(leaders)
    }

    pub fn point(&self, recipe: Recipe) -> Option<Point> {
        Some((recipe.size as f64, self.readings.cost(recipe)? - self.start_up))
    }

    /// A seed chooses a shape's parameters, its values and the order of its lines.
    fn reseeded(&mut self, recipe: Recipe, count: usize) -> Vec<Recipe> {
        (0..count).map(|_| recipe.with_seed(self.fresh(recipe.generator, 1).seed)).collect()
    }

    fn climb(&mut self, mut best: Recipe, budget: Budget) -> Result<Recipe> {
        loop {
            let (generators, mut steps) = (self.generators, self.reseeded(best, SEEDS_PER_STEP));
            let mut joined: Vec<_> = (0..generators.profiles.len())
                .filter(|&other| !generators.get(other).shape().contains('+'))
                .filter_map(|other| generators.join(best, other))
                .collect();
            // There may be time for only a part of them.
            joined.shuffle(&mut ChaCha8Rng::seed_from_u64(steps[0].seed));
            steps.extend(joined);
            self.readings.survey(&steps, budget)?;
            let steps = self.readings.top(steps, CLIMBERS);
            if !self.readings.is_done() {
                // The highest of many noisy figures is too high.
                self.readings.measure(&steps, budget)?;
            }
            let Some(&step) = self.readings.top(steps, 1).first() else { return Ok(best) };
            match self.readings.cost(step).zip(self.readings.cost(best)) {
                _ if self.readings.is_done() => return Ok(step),
                Some((new, old)) if new > old * STEP_GAIN => best = step,
                Some((new, old)) if new > old => return Ok(step),
                _ => return Ok(best),
            }
        }
    }
}
