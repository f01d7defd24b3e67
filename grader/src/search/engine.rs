//! The one loop that makes inputs and runs a program on them.
//!
//! Workers take a source's requests as they come free, but their outcomes reach the goal in the
//! source's order. What counts as seen changes only then. So a search takes the same path on any
//! number of cores, for as long as its time lasts.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash, RandomState};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::time::Duration;

use super::budget::Budget;
use super::candidate::{Candidate, Recipe};
use super::observe::{Observation, Runner};
use super::reach::Patience;
use super::source::{Made, Request, Source};
use crate::error::{Error, Result};
use crate::system::{Blob, locked, parallel};

/// Bounds the memory of a search that runs for days. Repeats are of small, early inputs anyway.
const MOST_SEEN: usize = 400_000;
const MOST_KEPT: usize = 100;
/// A failure that is found at the deadline still gets this long to have its answer confirmed.
const CONFIRMATION_TIME: Duration = Duration::from_secs(5);

/// One source, and the terms on which it is worked through.
pub struct Stage<'a> {
    pub source: Source<'a>,
    /// No input is begun after this.
    pub budget: Budget,
    /// The making and answering of an input that has begun are given up after this.
    pub deadline: Budget,
    /// `None` if the goal needs no answers.
    pub patience: Option<Patience>,
    /// An input that has come up before is run again. Each run then matters in itself, so none is
    /// warm.
    pub repeats: bool,
}

pub enum Outcome {
    Ran(Box<Observation>),
    /// It has come up before, perhaps under another name.
    Repeat {
        is_as_named: bool,
    },
    Illegal,
    TooLate,
    /// The reference or the checker has failed on it. The goal knows whether that matters.
    Unjudged(Error),
}

/// A goal's reply to an outcome.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Feedback {
    Continue,
    /// The input is worth editing later.
    Keep,
    Stop,
}

#[derive(Default)]
pub struct Engine {
    pub kept: Vec<Candidate>,
    seen: Seen,
}

impl Engine {
    /// `goal` gets each outcome, with its recipe if it has one. Returns how many it got.
    pub fn run(
        &mut self,
        runner: &Runner,
        stage: Stage,
        goal: &mut dyn FnMut(Option<Recipe>, Outcome) -> Result<Feedback>,
    ) -> Result<usize> {
        let Stage { source, budget, deadline, patience, repeats } = stage;
        let (Self { kept, seen }, space, mut turns) = (self, runner.space, 0);
        let observe = |candidate: Candidate| {
            if let Some(patience) = patience.filter(|_| !repeats)
                && let Some(answer) = space.warm_answer(&candidate, patience, deadline)?
            {
                return with_warm_answer(runner, candidate, answer, deadline);
            }
            let answer = patience.map(|patience| space.answer(&candidate, patience, deadline));
            let run = match answer.transpose()? {
                Some(None) if deadline.is_spent() => return Ok(Outcome::TooLate),
                answer if repeats => runner.observe(candidate, answer.flatten()),
                answer => runner.screen(candidate, answer.flatten()),
            };
            Ok(Outcome::Ran(run?.into()))
        };
        let work = |request: Request| {
            let recipe = if let Request::Recipe(recipe) = request { Some(recipe) } else { None };
            if !repeats && recipe.is_some_and(|recipe| seen.has(seen.hash(recipe))) {
                return Ok((recipe, None, Outcome::Repeat { is_as_named: false }));
            }
            let candidate = match space.make(request, deadline)? {
                Made::Input(candidate) => candidate,
                Made::Illegal => return Ok((recipe, None, Outcome::Illegal)),
                Made::TooLate => return Ok((recipe, None, Outcome::TooLate)),
            };
            let hash = seen.hash(&candidate.bytes);
            if !repeats && seen.has(hash) {
                let is_as_named = candidate.is_as_named();
                return Ok((recipe, None, Outcome::Repeat { is_as_named }));
            }
            let outcome: Result<_> = observe(candidate.clone());
            let outcome = match outcome {
                Err(error) if error.is_isolated() => {
                    Outcome::Unjudged(space.blame(&candidate, error))
                }
                Ok(Outcome::Ran(run)) if run.has_failed() => space
                    .check_legal(&candidate)
                    .map_or_else(Outcome::Unjudged, |()| Outcome::Ran(run)),
                outcome => outcome?,
            };
            Ok((recipe, Some(hash), outcome))
        };
        let consume = |(recipe, hash, mut outcome): (Option<Recipe>, Option<u64>, Outcome)| {
            turns += 1;
            let mut candidate = None;
            if let (Outcome::Ran(_) | Outcome::Repeat { .. }, Some(recipe)) = (&outcome, recipe) {
                seen.add(seen.hash(recipe));
            }
            if let (Outcome::Ran(run), Some(hash)) = (&outcome, hash) {
                candidate = Some(run.candidate.clone());
                // Two workers may have run the same input at the same time.
                if !seen.add(hash) && !repeats {
                    outcome = Outcome::Repeat { is_as_named: run.candidate.is_as_named() };
                }
            }
            let feedback = goal(recipe, outcome)?;
            kept.extend(candidate.filter(|_| feedback == Feedback::Keep && kept.len() < MOST_KEPT));
            Ok(if feedback == Feedback::Stop { Break(()) } else { Continue(()) })
        };
        let due = source.take_while(|_| !budget.is_spent());
        parallel::each(runner.scheduler.context.jobs, due, work, consume)?;
        Ok(turns)
    }
}

/// Whatever is not a pass rests on the answer of an ordinary run.
fn with_warm_answer(
    runner: &Runner,
    candidate: Candidate,
    warm: Blob,
    deadline: Budget,
) -> Result<Outcome> {
    let (space, mut run) = (runner.space, runner.screen(candidate.clone(), Some(warm.clone())));
    if run.as_ref().map_or_else(Error::is_isolated, Observation::has_failed) {
        let answer = space.answer(&candidate, Patience::Long, deadline.at_least(CONFIRMATION_TIME));
        if !space.reference.compare(&warm, &answer)? {
            run = runner.observe(candidate, answer?);
        }
    }
    Ok(Outcome::Ran(run?.into()))
}

/// The hashes of the recipes and inputs that have been run.
#[derive(Default)]
struct Seen {
    hasher: RandomState,
    hashes: Mutex<HashSet<u64>>,
}

impl Seen {
    fn hash(&self, value: impl Hash) -> u64 {
        self.hasher.hash_one(value)
    }

    fn has(&self, hash: u64) -> bool {
        locked(&self.hashes).contains(&hash)
    }

    /// Returns whether it is new.
    fn add(&self, hash: u64) -> bool {
        let mut hashes = locked(&self.hashes);
        if hashes.len() < MOST_SEEN { hashes.insert(hash) } else { !hashes.contains(&hash) }
    }
}
