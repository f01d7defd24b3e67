//! The reference's answers. It may be a brute force, which cannot answer every input.

use std::sync::Mutex;
use std::time::Duration;

use super::budget::Budget;
use super::candidate::Candidate;
use super::reach::{Patience, Reach, Weight};
use super::trust::{TIME_DIVISOR, Trust, Turn};
use crate::error::{Error, Result};
use crate::problem::{Exemplar, Problem};
use crate::system::{Blob, locked};

/// An input on which the reference has crashed.
#[derive(Clone)]
pub struct Crash {
    pub input: Candidate,
    pub cause: String,
    weight: Weight,
}

pub struct Reference<'a> {
    problem: &'a Problem,
    pub exemplars: &'a [Exemplar],
    reach: Mutex<Reach>,
    /// None of them is as heavy as an earlier one.
    crashes: Mutex<Vec<Crash>>,
    pub trust: Trust,
}

impl<'a> Reference<'a> {
    /// `long` is the time that it gets for a large input.
    pub fn new(problem: &'a Problem, long: Duration) -> Result<Self> {
        let ((crashes, trust), exemplars) = (Default::default(), &problem.sources()?.exemplars);
        Ok(Self { problem, exemplars, reach: Mutex::new(Reach::new(long)), crashes, trust })
    }

    /// An answer that has not been confirmed. `None` if it takes an ordinary run.
    pub fn warm_answer(
        &self,
        input: &Candidate,

        patience: Patience,
        budget: Budget,
    ) -> Result<Option<Blob>> {
        let turn = self.trust.turn(&input.bytes);
        if turn == Turn::Ordinary || !locked(&self.reach).has_answered() {
            return Ok(None);
        }
        let weight = Weight::of(&input.bytes, input.size);
        let Some(allowance) = locked(&self.reach).allowance(weight, patience) else {
            return Ok(None);
        };
        let time = budget.left().min(allowance / TIME_DIVISOR);
        let (blob, like) = (Blob::Bytes(input.bytes.clone()), &self.exemplars[input.like]);
        let Some(warm) = self.problem.warm_answer(&blob, like, time)? else {
            self.trust.waste();
            return Ok(None);
        };
        if turn == Turn::Both {
            let ordinary = self.answer(input, patience, budget);
            self.compare(&warm, &ordinary)?;
            return ordinary;
        }
        // It says nothing of how long the reference takes to start.
        locked(&self.reach).answered(weight, Duration::MAX);
        Ok(Some(warm))
    }

    /// Whether an ordinary run bears out a warm one. One that ran out of time proves nothing.
    pub fn compare(&self, warm: &Blob, ordinary: &Result<Option<Blob>>) -> Result<bool> {
        let is_same = match ordinary {
            Ok(None) => return Ok(false),
            Ok(Some(answer)) => answer.digest()? == warm.digest()?,
            Err(_) => false,
        };
        if !is_same {
            self.trust.lose();
        }
        Ok(is_same)
    }

    /// `None` if it cannot finish.
    pub fn answer(
        &self,
        input: &Candidate,

        patience: Patience,
        budget: Budget,
    ) -> Result<Option<Blob>> {
        let (weight, left) = (Weight::of(&input.bytes, input.size), budget.left());
        let Some(allowance) = locked(&self.reach).allowance(weight, patience) else {
            return Ok(None);
        };
        let (wait, like) = (budget.at_most(allowance), &self.exemplars[input.like]);
        match self.problem.answer_within(&Blob::Bytes(input.bytes.clone()), like, wait.left()) {
            Ok(Some(answer)) => {
                locked(&self.reach).answered(weight, wait.spent());
                return Ok(Some(answer));
            }
            // It was the search that ran out of time.
            Ok(None) if left < allowance => return Ok(None),
            Ok(None) => {}
            Err(Error::Input(cause)) if self.may_be_outgrown(weight) => {
                let mut crashes = locked(&self.crashes);
                if !crashes.iter().any(|earlier| earlier.weight.is_within(weight)) {
                    crashes.push(Crash { input: input.clone(), cause, weight });
                }
            }
            Err(error @ Error::Input(_)) if self.problem.sources()?.is_legality_guessed => {
                return Err(error.reworded(|cause| {
                    format!(
                        "{cause}; the draft may allow an illegal input, so save what \
                         `verdikt infer` prints as input.format, and narrow its bounds"
                    )
                }));
            }
            Err(error) => return Err(error),
        }
        locked(&self.reach).missed(weight);
        Ok(None)
    }

    /// A package's own solution must answer every input. One on the command line may be a brute
    /// force with small arrays or a small stack.
    fn may_be_outgrown(&self, weight: Weight) -> bool {
        self.problem.toolkit.overrides.reference.is_some() && !weight.is_tiny()
    }

    /// A crash, and whether the reference has answered another input that was as heavy. If it has,
    /// the size is no excuse.
    pub fn worst_crash(&self) -> Option<(Crash, bool)> {
        let (crashes, reach) = (locked(&self.crashes), locked(&self.reach));
        let crashes = crashes.iter().map(|crash| (crash, reach.answers_beyond(crash.weight) > 0));
        crashes.max_by_key(|(_, is_fault)| *is_fault).map(|(crash, it)| (crash.clone(), it))
    }
}
