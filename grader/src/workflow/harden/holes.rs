//! The suspects, the inputs that have been found, and which input catches which suspect.

use std::time::Duration;

use super::cover::fewest;
use super::known_programs::{Filing, KnownPrograms, Opinion};
use super::mutants::Mutant;
use crate::compile::Program;
use crate::error::Result;
use crate::model::{CaseResult, Dissent, Failure, Gap, Hole};
use crate::search::goal::SeparatingSearch;
use crate::search::{Budget, Observation};

/// A program that passes the tests.
pub struct Suspect<'a> {
    pub name: String,
    pub program: Program,
    pub mutant: Option<Mutant>,
    /// Its place among the known programs, or its original's.
    pub member: usize,
    pub search: SeparatingSearch<'a>,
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

pub struct Holes<'a> {
    pub known: &'a KnownPrograms<'a>,
    pub suspects: Vec<Suspect<'a>>,
    pub dissent: Option<Dissent>,
    inputs: Vec<FailingInput>,
}

impl<'a> Holes<'a> {
    pub fn new(known: &'a KnownPrograms<'a>) -> Self {
        Self { known, suspects: Vec::new(), dissent: None, inputs: Vec::new() }
    }

    /// Whether a further search for this suspect would add nothing.
    pub fn is_settled(&self, suspect: usize) -> bool {
        let member = self.suspects[suspect].member;
        let is_closed = |input: &FailingInput| input.obstacle.is_none() && input.catches(suspect);
        // A solution that is wrong itself makes its mutants beside the point.
        let is_accepted = self.known.members[member].listed.filing == Filing::Accepted;
        is_accepted && self.is_refuted(member) || self.inputs.iter().any(is_closed)
    }

    pub fn is_refuted(&self, member: usize) -> bool {
        self.inputs.iter().any(|input| input.failing.contains(&member))
    }

    pub fn is_caught(&self, suspect: usize) -> bool {
        self.inputs.iter().any(|input| input.catches(suspect))
    }

    pub fn holes(&self) -> usize {
        (0..self.suspects.len()).filter(|&suspect| self.is_caught(suspect)).count()
    }

    /// Runs a suspect on the inputs that it has not met, since one case may close many holes.
    pub fn try_known_inputs(&mut self, suspect: usize, deadline: Budget) -> Result<()> {
        let Suspect { program, member, mutant, .. } = &self.suspects[suspect];
        let runner = self.known.runner(program);
        for input in &mut self.inputs {
            let is_new = input.tried.iter().all(|(tried, _)| *tried != suspect);
            // If its original fails too, the failure of a mutant shows nothing.
            let is_telling = mutant.is_none() || !input.failing.contains(member);
            if is_new && is_telling && !deadline.is_spent() {
                let run = Some(runner.again(&input.found)?).filter(Observation::has_clearly_failed);
                input.tried.push((suspect, run.map(|run| run.result)));
            }
        }
        Ok(())
    }

    /// Puts a failure to the known programs, and tries it on the holes that are known.
    pub fn enter(
        &mut self,

        suspect: usize,
        found: Observation,
        made_by: String,
        deadline: Budget,
    ) -> Result<()> {
        if self.inputs.iter().any(|it| it.found.candidate.bytes == found.candidate.bytes) {
            return Ok(());
        }
        let (failing, obstacle) = match self.known.opinion(&found)? {
            Opinion::Stands { failing, obstacle } => (failing, obstacle),
            Opinion::ReferenceIsOdd { dissenters, their_answer } => {
                let reference = self.known.space.problem.sources()?.reference.as_ref();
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
            let is_it = |other: &Suspect| other.member == *member && other.mutant.is_none();
            Some((self.suspects.iter().position(is_it)?, Some(result.clone())))
        };
        let tried = failing.iter().filter_map(as_suspect).collect();
        let failing = failing.into_iter().map(|(member, _)| member).collect();
        self.inputs.push(FailingInput { found, made_by, obstacle, failing, tried });
        // Failing a second time shows that the first was no accident, however late it is.
        self.try_known_inputs(suspect, deadline.at_least(Duration::from_secs(5)))?;
        for other in 0..self.suspects.len() {
            if self.is_caught(other) {
                self.try_known_inputs(other, deadline)?;
            }
        }
        Ok(())
    }

    /// The fewest inputs that can be cases, and then the fewest others for the holes that are left.
    pub fn gaps(&self) -> Result<Vec<Gap>> {
        let (mut gaps, mut shown) = (Vec::new(), Vec::new());
        for is_blocked in [false, true] {
            let mut inputs = Vec::from_iter(&self.inputs);
            inputs.retain(|input| input.obstacle.is_some() == is_blocked);
            inputs.sort_by_key(|input| input.found.candidate.bytes.len());
            let open = |input: &&FailingInput| {
                input
                    .caught()
                    .map(|(suspect, _)| suspect)
                    .filter(|at| !shown.contains(at))
                    .collect()
            };
            let sets: Vec<Vec<usize>> = inputs.iter().map(open).collect();
            for input in fewest(&sets).into_iter().map(|at| inputs[at]) {
                let mut caught: Vec<_> =
                    input.caught().filter(|(at, _)| !shown.contains(at)).collect();
                caught.sort_by_key(|(at, _)| *at);
                shown.extend(caught.iter().map(|(at, _)| *at));
                let hole = |(at, result): (usize, &CaseResult)| {
                    let Suspect { name, mutant, .. } = &self.suspects[at];
                    let change = mutant.as_ref().map(Mutant::change);
                    Hole { program: name.clone(), change, result: result.clone() }
                };
                let (made_by, obstacle) = (input.made_by.clone(), input.obstacle.clone());
                let (like, Failure { input, answer, .. }) =
                    (input.found.candidate.like, input.found.to_failure()?);
                let holes = caught.into_iter().map(hole).collect();
                gaps.push(Gap { input, answer, like, subtask: None, made_by, holes, obstacle });
            }
        }
        Ok(gaps)
    }
}
