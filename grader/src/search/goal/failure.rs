//! An input on which a program fails.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::{Error, Result};
use crate::model::{Coverage, Event, Listener, Resource};
use crate::search::budget::Budget;
use crate::search::candidate::{Candidate, Origin, Recipe};
use crate::search::engine::{Engine, Feedback, Outcome, Stage};
use crate::search::observe::{Observation, Runner};
use crate::search::reach::Patience;
use crate::search::schedule::{LARGEST_TINY_SIZE, Phase, Schedule, Step};
use crate::search::source::{Request, Source, cases, edits};
use crate::search::space::SearchSpace;

/// After this many repeats in a row, the generators have nothing new to give.
const MOST_REPEATS: usize = 1500;
/// Far fewer show that a generator ignores its seed.
const MOST_REPEATS_OF_THE_FIRST: usize = 25;
/// A longer input is too slow to run, and too hard to read, for its edits to pay.
const LONGEST_EDITED: usize = 2000;

/// One program's search. Each call of [`Self::run`] goes on where the last one stopped.
pub struct FailureSearch<'a> {
    space: &'a SearchSpace<'a>,
    engine: Engine,
    schedule: Schedule,
    seed: u64,
    most_runs: usize,
    tally: Tally,
}

#[derive(Default)]
struct Tally {
    coverage: Coverage,
    /// Turns since the last new input.
    repeats: usize,
    /// How many legal and illegal inputs each generator has made.
    legal: BTreeMap<usize, usize>,
    illegal: BTreeMap<usize, usize>,
    /// The generators that have reached their full size with their own shape.
    in_full: BTreeSet<usize>,
}

impl<'a> FailureSearch<'a> {
    pub fn new(space: &'a SearchSpace<'a>, seed: u64, most_runs: Option<usize>) -> Self {
        let (engine, tally) = Default::default();
        let schedule = Schedule::new(&space.generators.profiles, seed);
        Self { space, engine, schedule, seed, most_runs: most_runs.unwrap_or(usize::MAX), tally }
    }

    /// How many different fresh inputs have been run.
    pub fn runs(&self) -> usize {
        self.tally.coverage.runs
    }

    /// More time would be of no use.
    pub fn is_over(&self) -> bool {
        self.tally.coverage.ran_dry || self.runs() >= self.most_runs
    }

    /// Tries `given`, and then each of the problem's own cases, however long they take.
    pub fn try_known(
        &mut self,
        runner: &Runner,
        given: Vec<Candidate>,
        listen: Listener,
    ) -> Result<Option<Observation>> {
        let source =
            Box::new(given.into_iter().map(Request::Ready).chain(cases::all(self.space.problem)?));
        let (budget, patience, mut hit) = (Budget::endless(), Some(Patience::Long), None);
        let stage = Stage { source, budget, deadline: budget, patience, repeats: true };
        listen(Event::Step("trying the problem's own cases"))?;
        self.engine.run(runner, stage, &mut |_, outcome| match outcome {
            Outcome::Unjudged(error) => Err(error),
            Outcome::Ran(run) if run.has_failed() => {
                hit = Some(*run);
                Ok(Feedback::Stop)
            }
            Outcome::Ran(run) => {
                match (&run.candidate.origin, &run.answer) {
                    (Origin::File(path), None) => {
                        return Err(Error::in_file(
                            path,
                            "the reference cannot answer it; give a longer --budget",
                        ));
                    }
                    (Origin::Case(_), Some(_)) => self.tally.coverage.own_cases += 1,
                    _ => {}
                }
                let is_short = run.candidate.bytes.len() <= LONGEST_EDITED;
                Ok(if is_short { Feedback::Keep } else { Feedback::Continue })
            }
            _ => Ok(Feedback::Continue),
        })?;
        Ok(hit)
    }

    /// Tries fresh inputs. None is begun after `budget`, and one that has begun is given up at
    /// `deadline`.
    pub fn run(
        &mut self,
        runner: &Runner,
        budget: Budget,
        deadline: Budget,
        listen: Listener,
    ) -> Result<Option<Observation>> {
        loop {
            let step = self.schedule.next(budget);
            let phase = step.phase;
            let hit = self.step(runner, step, deadline, listen)?;
            self.tally.coverage.ran_dry =
                phase == Phase::Full && self.tally.is_stale() && !budget.is_spent();
            if hit.is_some() || self.is_over() || budget.is_spent() {
                return Ok(hit);
            }
        }
    }

    fn step(
        &mut self,
        runner: &Runner,
        Step { phase, recipes, most_runs, budget }: Step,
        deadline: Budget,
        listen: Listener,
    ) -> Result<Option<Observation>> {
        let (runs, mut hit) = (self.runs(), None);
        let Self { space, engine, schedule, tally, seed, .. } = self;
        let source: Source = match phase {
            Phase::Edits => {
                edits::variations(space.problem, &engine.kept, most_runs, *seed ^ runs as u64)?
            }
            _ => Box::new(recipes.map(Request::Recipe)),
        };
        let is_large = matches!(phase, Phase::Moderate | Phase::Full);
        let patience = Some(if is_large { Patience::Long } else { Patience::Short });
        let deadline = deadline.at_least(budget.left());
        let most_runs = self.most_runs.min(runs.saturating_add(most_runs));
        let stage = Stage { source, budget, deadline, patience, repeats: false };
        engine.run(runner, stage, &mut |recipe, outcome| {
            tally.count(space, recipe, &outcome);
            let mut cost = None;
            match outcome {
                Outcome::Unjudged(error) => return Err(error),
                Outcome::Ran(run) if run.has_failed() => hit = Some(*run),
                Outcome::Ran(run) => {
                    cost = Some(
                        [Resource::Time, Resource::Memory]
                            .map(|it| it.used(&run.result) / it.noise()),
                    );
                }
                _ => {}
            }
            recipe.inspect(|&recipe| schedule.record(recipe, cost));
            let runs = tally.coverage.runs;
            listen(Event::Searching { runs })?;
            let is_done =
                hit.is_some() || runs >= most_runs || phase != Phase::Full && tally.is_stale();
            Ok(if is_done { Feedback::Stop } else { Feedback::Continue })
        })?;
        Ok(hit)
    }

    /// Fails if the reference has crashed on a size that it otherwise answers.
    pub fn coverage(&self) -> Result<Coverage> {
        let (space, Tally { coverage, legal, illegal, in_full, .. }) = (self.space, &self.tally);
        let crash = space.reference.worst_crash();
        if let Some((crash, true)) = crash {
            let cause = format!(
                "{}; it answers other inputs that are as large, so mend it, or leave such inputs out with --where",
                crash.cause
            );
            return Err(space.blame(&crash.input, Error::new(cause)));
        }
        Ok(Coverage {
            shapes: space.generators.stated(),
            shapes_in_full: in_full.len(),
            legal: legal.values().sum(),
            illegal: illegal.values().sum(),
            never_legal: illegal
                .keys()
                .filter(|at| !legal.contains_key(at))
                .map(|&at| space.generators.get(at).shape())
                .collect(),
            reference_crash: crash.map(|(crash, _)| crash.cause),
            ..coverage.clone()
        })
    }
}

impl Tally {
    fn is_stale(&self) -> bool {
        self.repeats
            >= if self.coverage.runs <= 1 { MOST_REPEATS_OF_THE_FIRST } else { MOST_REPEATS }
    }

    fn count(&mut self, space: &SearchSpace, recipe: Option<Recipe>, outcome: &Outcome) {
        let (coverage, generators) = (&mut self.coverage, &space.generators);
        let profile = recipe.map(|recipe| generators.profiles[recipe.generator]);
        let (is_as_named, size) = match outcome {
            Outcome::Ran(run) => (run.candidate.is_as_named(), run.candidate.size),
            Outcome::Repeat { is_as_named } => (*is_as_named, None),
            _ => (false, None),
        };
        let is_full = is_as_named && recipe.is_some_and(|it| it == generators.in_full(it));
        // Variations are verdikt's own guesses, so neither they nor their rejects are the problem's.
        if let Some(at) = recipe.map(|it| it.generator).filter(|&at| at < generators.stated()) {
            self.in_full.extend(is_full.then_some(at));
            match outcome {
                Outcome::Illegal => *self.illegal.entry(at).or_default() += 1,
                Outcome::TooLate => {}
                _ => *self.legal.entry(at).or_default() += 1,
            }
        }
        self.repeats += 1;
        let Outcome::Ran(run) = outcome else { return };
        (self.repeats, coverage.runs) = (0, coverage.runs + 1);
        coverage.largest_input = coverage.largest_input.max(run.candidate.bytes.len());
        if run.answer.is_none() {
            coverage.unanswered += 1;
            return;
        }
        coverage.largest_answered = coverage.largest_answered.max(run.candidate.bytes.len());
        *match profile {
            Some(command) if !command.is_sized && command.goes_small => &mut coverage.tiny,
            _ if is_full => &mut coverage.full,
            _ if size.is_none_or(|size| size <= LARGEST_TINY_SIZE) => &mut coverage.tiny,
            _ => &mut coverage.medium,
        } += 1;
    }
}
