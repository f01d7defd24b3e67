//! The suspects, the inputs that have been found, and which input catches which suspect.

use std::time::Duration;

use super::cover::fewest;
use super::known_programs::{Filing, KnownPrograms, Opinion};
use crate::compile::Program;
use crate::error::Result;
use crate::model::{CaseResult, Dissent, Failure, Gap, Hole};
use crate::search::{Budget, Observation, Runner};

/// A program that passes the tests.
pub struct Suspect {
    pub name: String,
    /// What was done to a mutant.
    pub change: Option<String>,
    pub program: Program,
    /// A mutant's place among them all.
    pub mutant: Option<usize>,
    /// Its place among the known programs, or its original's.
    pub member: usize,
}

/// An input that the known programs have seen.
struct FailingInput {
    found: Observation,
    made_by: String,
    obstacle: Option<String>,
    /// The members that are filed as accepted and fail on it.
    failing: Vec<usize>,
    /// Each suspect that has been run on it, and its failure.
    tried: Vec<(usize, Option<CaseResult>)>,
}

impl FailingInput {
    fn caught(&self) -> impl Iterator<Item = (usize, &CaseResult)> {
        self.tried.iter().filter_map(|(suspect, failure)| Some((*suspect, failure.as_ref()?)))
    }

    fn catches(&self, suspect: usize) -> bool {
        self.caught().any(|(caught, _)| caught == suspect)
    }
}

#[derive(Default)]
pub struct Holes {
    pub suspects: Vec<Suspect>,
    pub dissent: Option<Dissent>,
    failing_inputs: Vec<FailingInput>,
}

impl Holes {
    /// Whether a further search for this suspect would add nothing.
    pub fn is_settled(&self, known: &KnownPrograms, suspect: usize) -> bool {
        let member = self.suspects[suspect].member;
        let is_closed = |failing_input: &FailingInput| {
            failing_input.obstacle.is_none() && failing_input.catches(suspect)
        };
        // A solution that is wrong itself makes its mutants beside the point.
        let is_accepted = known.members[member].candidate.filing == Filing::Accepted;
        is_accepted && self.is_refuted(member) || self.failing_inputs.iter().any(is_closed)
    }

    pub fn is_refuted(&self, member: usize) -> bool {
        self.failing_inputs.iter().any(|failing_input| failing_input.failing.contains(&member))
    }

    pub fn is_caught(&self, suspect: usize) -> bool {
        self.failing_inputs.iter().any(|failing_input| failing_input.catches(suspect))
    }

    pub fn holes(&self) -> usize {
        (0..self.suspects.len()).filter(|&suspect| self.is_caught(suspect)).count()
    }

    /// Runs a suspect on the inputs that it has not met, since one case may close many holes.
    pub fn try_known_inputs(
        &mut self,
        known: &KnownPrograms,
        suspect: usize,
        deadline: Budget,
    ) -> Result<()> {
        let Suspect { program, member, change, .. } = &self.suspects[suspect];
        let runner = Runner::new(known.space, known.scheduler, program);
        for failing_input in &mut self.failing_inputs {
            let is_new = failing_input.tried.iter().all(|(tried, _)| *tried != suspect);
            // If its original fails too, the failure of a mutant shows nothing.
            let is_telling = change.is_none() || !failing_input.failing.contains(member);
            if is_new && is_telling && !deadline.is_spent() {
                let run = Some(runner.again(&failing_input.found)?)
                    .filter(Observation::has_clearly_failed);
                failing_input.tried.push((suspect, run.map(|run| run.result)));
            }
        }
        Ok(())
    }

    /// Puts a failure to the known programs, and tries it on the holes that are known.
    pub fn enter(
        &mut self,
        known: &KnownPrograms,
        suspect: usize,
        found: Observation,
        made_by: String,
        deadline: Budget,
    ) -> Result<()> {
        if self.failing_inputs.iter().any(|it| it.found.candidate.bytes == found.candidate.bytes) {
            return Ok(());
        }
        let (failing, obstacle) = match known.opinion(&found)? {
            Opinion::Stands { failing, obstacle } => (failing, obstacle),
            Opinion::ReferenceIsOdd { dissenters, their_answer } => {
                let reference = known.space.problem.sources()?.reference.as_ref();
                let reference = reference.map(|run| run.command.clone()).unwrap_or_default();
                let Failure { input, answer, .. } = found.to_failure()?;
                let answer = answer.unwrap_or_default();
                self.dissent =
                    Some(Dissent { reference, input, made_by, answer, dissenters, their_answer });
                return Ok(());
            }
        };
        let is_news = failing.iter().any(|(member, _)| !self.is_refuted(*member));
        if obstacle.is_some() && self.is_caught(suspect) && !is_news {
            return Ok(());
        }
        let as_suspect = |(member, result): &(usize, CaseResult)| {
            let is_it = |other: &Suspect| other.member == *member && other.change.is_none();
            Some((self.suspects.iter().position(is_it)?, Some(result.clone())))
        };
        let tried = failing.iter().filter_map(as_suspect).collect();
        let failing = failing.into_iter().map(|(member, _)| member).collect();
        self.failing_inputs.push(FailingInput { found, made_by, obstacle, failing, tried });
        // Failing a second time shows that the first was no accident, however late it is.
        self.try_known_inputs(known, suspect, deadline.at_least(Duration::from_secs(5)))?;
        for other in 0..self.suspects.len() {
            if self.is_caught(other) {
                self.try_known_inputs(known, other, deadline)?;
            }
        }
        Ok(())
    }

    /// The fewest inputs that can be cases, and then the fewest others for the holes that are left.
    pub fn gaps(&self) -> Result<Vec<Gap>> {
        let (mut gaps, mut shown) = (Vec::new(), Vec::new());
        for is_blocked in [false, true] {
            let mut failing_inputs: Vec<_> = self
                .failing_inputs
                .iter()
                .filter(|failing_input| failing_input.obstacle.is_some() == is_blocked)
                .collect();
            failing_inputs.sort_by_key(|failing_input| failing_input.found.candidate.bytes.len());
            let open = |failing_input: &&FailingInput| {
                failing_input
                    .caught()
                    .map(|(suspect, _)| suspect)
                    .filter(|at| !shown.contains(at))
                    .collect()
            };
            let sets: Vec<Vec<usize>> = failing_inputs.iter().map(open).collect();
            for failing_input in fewest(&sets).into_iter().map(|at| failing_inputs[at]) {
                let mut caught: Vec<_> =
                    failing_input.caught().filter(|(at, _)| !shown.contains(at)).collect();
                caught.sort_by_key(|(at, _)| *at);
                shown.extend(caught.iter().map(|(at, _)| *at));
                let hole = |(at, result): (usize, &CaseResult)| {
                    let Suspect { name, change, .. } = &self.suspects[at];
                    Hole { program: name.clone(), change: change.clone(), result: result.clone() }
                };
                let Failure { input, answer, .. } = failing_input.found.to_failure()?;
                let like = failing_input.found.candidate.like;
                let (made_by, obstacle) =
                    (failing_input.made_by.clone(), failing_input.obstacle.clone());
                let holes = caught.into_iter().map(hole).collect();
                gaps.push(Gap { input, answer, like, subtask: None, made_by, holes, obstacle });
            }
        }
        Ok(gaps)
    }
}
