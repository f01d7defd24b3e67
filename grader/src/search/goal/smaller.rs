//! A smaller input that is legal and fails in the same way.
//!
//! A generated input is first made again at smaller sizes, which keeps a structure that any cut
//! would break. A large case of the problem's own is first set against fresh tiny inputs. Then come
//! the cuts, the boldest first. Each that still fails becomes the input to cut, and the list is taken
//! up again at the same place: the cuts before it have just been refused, and mostly would be again.
//! The list starts over when the input has halved, and once more at its end, until nothing changes.

use std::time::Duration;

use crate::error::Result;
use crate::model::{Event, Listener, Shrinking, Verdict};
use crate::search::budget::Budget;
use crate::search::candidate::{Origin, Recipe};
use crate::search::engine::{Engine, Feedback, Outcome, Stage};
use crate::search::observe::{Observation, Runner};
use crate::search::reach::Patience;
use crate::search::schedule::Order;
use crate::search::source::{Request, Source, edits};

const LAST_ANSWER_TIME: Duration = Duration::from_millis(500);
/// A case of up to this many bytes can be traced by hand as it is.
const SHORT_CASE: usize = 100;
const TINY_INPUTS: usize = 300;
const TINY_SHARE: f64 = 0.2;

pub fn shrink(
    runner: &Runner,
    best: &mut Observation,
    budget: Budget,
    listen: Listener,
) -> Result<Shrinking> {
    let space = runner.space;
    listen(Event::Shrinking { bytes: best.candidate.bytes.len() })?;
    let mut shrinker = Shrinker { runner, engine: Engine::default(), best, budget, listen };
    let can_cut = !space.problem.sources()?.validators.all.is_empty();
    match shrinker.best.candidate.origin {
        Origin::Recipe { recipe, .. } => shrinker.remake(recipe)?,
        Origin::Case(_) if shrinker.length() > SHORT_CASE => {
            let tiny = Order::new(&space.generators.profiles, 0).tiny_from(0).take(TINY_INPUTS);
            shrinker
                .first_failing(Box::new(tiny.map(Request::Recipe)), budget.share(TINY_SHARE))?;
        }
        _ => {}
    }
    if !can_cut {
        return Ok(Shrinking::NoValidator);
    }
    shrinker.cut()?;
    let shrinking = if budget.is_spent() { Shrinking::OutOfTime } else { Shrinking::Finished };
    if best.answer.is_none() {
        // What has become small may now be within the reference's reach.
        match space.answer(&best.candidate, Patience::Long, budget.at_least(LAST_ANSWER_TIME)) {
            Err(error) if !error.is_isolated() => return Err(error),
            answer => best.answer = answer.ok().flatten(),
        }
    }
    Ok(shrinking)
}

struct Shrinker<'a, 'b> {
    runner: &'a Runner<'b>,
    engine: Engine,
    best: &'a mut Observation,
    budget: Budget,
    listen: Listener<'a>,
}

impl Shrinker<'_, '_> {
    fn length(&self) -> usize {
        self.best.candidate.bytes.len()
    }

    fn remake(&mut self, recipe: Recipe) -> Result<()> {
        let (mut passing, mut failing) = (0, recipe.size);
        // The geometric mean gets near a small size in a few steps, and cuts do the rest.
        while failing > passing + 1 + failing / 4 && !self.budget.is_spent() {
            let size = ((passing.max(1) as f64 * failing as f64).sqrt() as usize).max(passing + 1);
            let source = std::iter::once(Request::Recipe(recipe.at_size(size)));
            match self.first_failing(Box::new(source), self.budget)? {
                Some(_) => failing = size,
                None => passing = size,
            }
        }
        Ok(())
    }

    fn cut(&mut self) -> Result<()> {
        let (mut skipped, mut length_at_start) = (0, self.length());
        loop {
            let cuts = edits::cuts(self.runner.space.problem, &self.best.candidate)?;
            match self.first_failing(Box::new(cuts.skip(skipped)), self.budget)? {
                Some(place) if self.length() > length_at_start / 2 => skipped += place,
                None if skipped == 0 || self.budget.is_spent() => return Ok(()),
                _ => (skipped, length_at_start) = (0, self.length()),
            }
        }
    }

    /// Moves on to the first input of `source` that is better, and returns its place.
    fn first_failing(&mut self, source: Source, budget: Budget) -> Result<Option<usize>> {
        let (best, mut is_found) = (&mut *self.best, false);
        let needs_answer =
            matches!(best.result.verdict, Verdict::WrongAnswer | Verdict::OutputLimit);
        let patience = needs_answer.then_some(Patience::Long);
        let stage = Stage { source, budget, deadline: budget, patience, repeats: false };
        let turns = self.engine.run(self.runner, stage, &mut |recipe, outcome| {
            // A lax validator can pass what the reference chokes on. That must not lose the find.
            let Outcome::Ran(run) = outcome else { return Ok(Feedback::Continue) };
            is_found = run.has_clearly_failed()
                && (run.result.verdict, &run.result.crash)
                    == (best.result.verdict, &best.result.crash)
                && (recipe.is_none() || run.candidate.bytes.len() < best.candidate.bytes.len());
            if is_found {
                *best = *run;
            }
            Ok(if is_found { Feedback::Stop } else { Feedback::Continue })
        })?;
        (self.listen)(Event::Shrinking { bytes: best.candidate.bytes.len() })?;
        Ok(is_found.then(|| turns - 1))
    }
}
