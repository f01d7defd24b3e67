//! What each recipe costs the program. The inputs are too large to keep, and can be made again.

use std::collections::HashMap;

use crate::error::Result;
use crate::model::{CaseResult, Event, Listener, Resource, Verdict};
use crate::search::budget::Budget;
use crate::search::candidate::Recipe;
use crate::search::engine::{Engine, Feedback, Outcome, Stage};
use crate::search::observe::Runner;
use crate::search::source::Request;

pub struct Readings<'a> {
    pub runner: &'a Runner<'a>,
    pub resource: Resource,
    pub runs: usize,
    /// The first run that failed for another reason than the resource.
    pub other_failure: Option<(Recipe, CaseResult)>,
    most_runs: usize,
    deadline: Budget,
    /// `None` for an illegal input.
    results: HashMap<Recipe, Option<CaseResult>>,
    listen: Listener<'a>,
}

impl<'a> Readings<'a> {
    pub fn new(
        runner: &'a Runner<'a>,
        resource: Resource,
        most_runs: usize,
        deadline: Budget,
        listen: Listener<'a>,
    ) -> Self {
        let (runs, other_failure, results) = Default::default();
        Self { runner, resource, runs, other_failure, most_runs, deadline, results, listen }
    }

    pub fn cost(&self, recipe: Recipe) -> Option<f64> {
        self.result(recipe).map(|result| self.resource.used(result))
    }

    pub fn result(&self, recipe: Recipe) -> Option<&CaseResult> {
        self.results.get(&recipe)?.as_ref()
    }

    pub fn has_tried(&self, recipe: Recipe) -> bool {
        self.results.contains_key(&recipe)
    }

    /// Every recipe that was measured, the costliest first.
    pub fn ranking(&self) -> Vec<Recipe> {
        self.top(self.results.keys().copied().collect(), usize::MAX)
    }

    /// The costliest of those `recipes` that were measured, in order.
    pub fn top(&self, mut recipes: Vec<Recipe>, count: usize) -> Vec<Recipe> {
        recipes.retain(|&recipe| self.result(recipe).is_some());
        let key = |recipe: Recipe| (self.is_over_limit(recipe), self.cost(recipe).unwrap_or(0.0));
        recipes.sort_by(|&a, &b| key(b).0.cmp(&key(a).0).then(key(b).1.total_cmp(&key(a).1)));
        recipes.truncate(count);
        recipes
    }

    pub fn is_over_limit(&self, recipe: Recipe) -> bool {
        self.result(recipe).is_some_and(|result| result.verdict == self.resource.verdict())
    }

    /// The limit has been passed, or no more runs are wanted.
    pub fn is_done(&self) -> bool {
        self.runs >= self.most_runs || self.results.keys().any(|&recipe| self.is_over_limit(recipe))
    }

    /// Measures the new ones among `recipes`, until `budget` is spent or the search is done.
    pub fn survey(&mut self, recipes: &[Recipe], budget: Budget) -> Result<()> {
        let mut new: Vec<_> = recipes.iter().copied().filter(|&it| !self.has_tried(it)).collect();
        new.dedup();
        if self.is_done() { Ok(()) } else { self.measure(&new, budget) }
    }

    /// Measures `recipes` whether or not they are new. A neighbour can only slow a run down, so the
    /// least figure of each is kept.
    pub fn measure(&mut self, recipes: &[Recipe], budget: Budget) -> Result<()> {
        let source = Box::new(recipes.iter().copied().map(Request::Recipe));
        let (deadline, was_done) = (self.deadline.at_least(budget.left()), self.is_done());
        let stage = Stage { source, budget, deadline, patience: None, repeats: true };
        let turns = Engine::default().run(self.runner, stage, &mut |recipe, outcome| {
            match (recipe, outcome) {
                (_, Outcome::Unjudged(error)) => return Err(error),
                (Some(recipe), Outcome::Ran(run)) => self.enter(recipe, run.result)?,
                (Some(recipe), Outcome::Illegal) => drop(self.results.insert(recipe, None)),
                _ => return Ok(Feedback::Stop),
            }
            Ok(if !was_done && self.is_done() { Feedback::Stop } else { Feedback::Continue })
        });
        turns.map(drop)
    }

    fn enter(&mut self, recipe: Recipe, result: CaseResult) -> Result<()> {
        self.runs += 1;
        if ![Verdict::Accepted, self.resource.verdict()].contains(&result.verdict) {
            self.other_failure.get_or_insert_with(|| (recipe, result.clone()));
        }
        let used = self.resource.used(&result);
        if self.cost(recipe).is_none_or(|earlier| used < earlier) {
            self.results.insert(recipe, Some(result));
        }
        (self.listen)(Event::Measured { runs: self.runs, resource: self.resource, used })
    }
}
