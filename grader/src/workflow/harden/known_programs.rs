//! The programs that are known before any search: the filed ones, and those of a folder. They say
//! whether a fresh input's answer can be trusted, and whether `verify` would take it as a case.

use std::collections::HashSet;
use std::ops::ControlFlow::Continue;

use super::screening::{Screened, screen};
use crate::compile::{Program, Source};
use crate::error::Result;
use crate::judge::CaseData;
use crate::model::{CaseResult, Event, Listener, SubmissionResult, Verdict};
use crate::package::{Conformity, Expectation};
use crate::problem::Problem;
use crate::run::{Job, Scheduler};
use crate::search::{Budget, Observation, Runner, SearchSpace};
use crate::submission::{Class, Work, source_for};
use crate::system::{Blob, parallel};

/// Students share their mistakes, so it takes this many, and no exception, to outvote a reference.
const LEAST_CLASS_VOTES: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Filing {
    Accepted,
    /// Filed as anything else.
    Wrong,
    /// From the folder.
    Given,
}

pub struct ListedProgram {
    pub name: String,
    pub filing: Filing,
    pub source: Source,
    expectation: Expectation,
    is_reference: bool,
    /// A reference that the package does not file may be a brute force, which need not fit the limits.
    pub may_be_slow: bool,
}

pub struct KnownProgram {
    pub candidate: ListedProgram,
    pub program: Program,
    /// On the tests, up to the first failure.
    pub result: SubmissionResult,
}

/// What the known programs make of a failing input.
pub enum Opinion {
    /// These agree on another answer than the reference's.
    ReferenceIsOdd { dissenters: Vec<String>, their_answer: Vec<u8> },
    /// `failing` are the accepted solutions that fail on it, by their places among the known programs.
    Stands { failing: Vec<(usize, CaseResult)>, obstacle: Option<String> },
}

impl KnownProgram {
    pub fn passes_tests(&self) -> bool {
        self.result.first_failure().is_none()
    }
}

/// Those that may be right come first. A copy of a program is left out.
pub fn candidates(problem: &Problem, class: Option<&Class>) -> Result<Vec<ListedProgram>> {
    let package = problem.package();
    let reference = problem.sources()?.reference.as_ref();
    let real = |source: &Source| source.path.canonicalize().ok();
    let reference_path = reference.and_then(|reference| real(reference.source()?));
    let filed = package.submissions.iter().map(|filed| ListedProgram {
        name: filed.name.clone(),
        filing: if filed.expectation.is_accepted() { Filing::Accepted } else { Filing::Wrong },
        source: filed.source.clone(),
        expectation: filed.expectation.clone(),
        is_reference: reference_path.is_some() && real(&filed.source) == reference_path,
        may_be_slow: false,
    });
    let mut all: Vec<_> = filed.collect();
    if let Some((reference, source)) = reference.and_then(|run| Some((run, run.source()?)))
        && !all.iter().any(|filed| filed.filing == Filing::Accepted)
    {
        let (name, source) = (reference.command.clone(), source.clone());
        let expectation = Expectation::accepted();
        all.push(ListedProgram {
            name,
            filing: Filing::Accepted,
            source,
            expectation,
            is_reference: true,
            may_be_slow: true,
        });
    }
    let mut contents = HashSet::new();
    for student in class.iter().flat_map(|class| &class.students) {
        if let Some(work) = student
            .works
            .iter()
            .find_map(Work::program)
            .filter(|work| contents.insert(work.content))
        {
            all.push(ListedProgram {
                name: student
                    .path
                    .as_ref()
                    .map_or(student.name.clone(), |path| path.display().to_string()),
                filing: Filing::Given,
                source: work.source(source_for(package, &work.path)),
                expectation: Expectation::default(),
                is_reference: false,
                may_be_slow: false,
            });
        }
    }
    all.sort_by_key(|candidate| candidate.filing);
    Ok(all)
}

pub struct KnownPrograms<'a> {
    pub space: &'a SearchSpace<'a>,
    pub scheduler: &'a Scheduler<'a>,
    pub members: Vec<KnownProgram>,
    /// How many candidates were settled in time, members or not.
    pub judged: usize,
}

impl KnownPrograms<'_> {
    /// `one_core` judges one candidate, and several do so side by side.
    pub fn admit(
        &mut self,
        candidates: Vec<ListedProgram>,
        one_core: &Scheduler,
        deadline: Budget,
        listen: Listener,
    ) -> Result<()> {
        let sources: Vec<_> = candidates
            .iter()
            .map(|one| (one.name.clone(), one.source.clone(), one.filing))
            .collect();
        let margin = self.space.problem.package().timing.margin;
        let work = |at: usize| {
            let (name, source, filing) = &sources[at];
            // Judged as `verify` judges, a filed solution reuses the runs that it remembers.
            let (reuses_runs, overrun) =
                if *filing == Filing::Given { (false, 1.0) } else { (true, margin * 1.02) };
            screen(
                one_core,
                Job { reuses_runs, overrun, ..one_core.job(name, source.clone()) },
                deadline,
            )
        };
        let (total, mut candidates) = (sources.len(), candidates.into_iter());
        parallel::in_order(
            self.scheduler.context.jobs,
            total,
            || work,
            |at, screened| {
                listen(Event::Step(&format!(
                    "judging program {} of {total} on the tests",
                    at + 1
                )))?;
                self.judged += usize::from(!matches!(screened, Screened::TooLate));
                match (candidates.next(), screened) {
                    (Some(candidate), Screened::Judged(program, result)) => {
                        self.add(KnownProgram { candidate, program, result: *result }, listen)?;
                    }
                    (Some(ListedProgram { name, .. }), Screened::Unfit(why)) => {
                        listen(Event::Warning(&format!("{name} is left out, since it {why}")))?;
                    }
                    _ => {}
                }
                Ok(Continue(()))
            },
        )
    }

    fn add(&mut self, member: KnownProgram, listen: Listener) -> Result<()> {
        match (member.candidate.filing, member.result.first_failure()) {
            (Filing::Accepted, Some(case)) => {
                let (name, verdict, case) = (&member.candidate.name, case.verdict, &case.name);
                listen(Event::Warning(&format!(
                    "{name} is left out, since it gets {verdict} on {case}"
                )))?;
            }
            (Filing::Given, Some(_)) => {}
            _ => self.members.push(member),
        }
        Ok(())
    }

    /// The run of `program` on the input of `found`, if it fails there.
    fn failure(&self, program: &Program, found: &Observation) -> Result<Option<Observation>> {
        let run = Runner::new(self.space, self.scheduler, program).again(found)?;
        Ok(Some(run).filter(Observation::has_failed))
    }

    fn filed_as(&self, filing: Filing) -> impl Iterator<Item = (usize, &KnownProgram)> {
        self.members.iter().enumerate().filter(move |(_, member)| member.candidate.filing == filing)
    }

    pub fn opinion(&self, found: &Observation) -> Result<Opinion> {
        let (mut failing, mut supporters) = (Vec::new(), 0);
        for (at, member) in
            self.filed_as(Filing::Accepted).filter(|(_, one)| !one.candidate.may_be_slow)
        {
            match self.failure(&member.program, found)? {
                Some(failure) => failing.push((at, failure)),
                None => supporters += usize::from(!member.candidate.is_reference),
            }
        }
        if let Some(odd) = self.outvoted(found, &failing, supporters)? {
            return Ok(odd);
        }
        let obstacle = match failing.first() {
            Some((at, Observation { result, .. })) => {
                let name = &self.members[*at].candidate.name;
                Some(if supporters == 0 && result.verdict == Verdict::WrongAnswer {
                    format!("{name} and the reference disagree, and either may be wrong; mend one")
                } else {
                    format!(
                        "{name} is filed as accepted, and gets {}; mend or refile it",
                        result.verdict
                    )
                })
            }
            None if found.answer.is_none() => Some("the reference cannot answer it in time".into()),
            None if self.space.problem.sources()?.is_legality_guessed => Some(
                "only a draft says that it is legal; check that, and save it as input.format"
                    .into(),
            ),
            None => self.breach_of_filing(found)?,
        };
        let failing = failing.into_iter().map(|(at, failure)| (at, failure.result)).collect();
        Ok(Opinion::Stands { failing, obstacle })
    }

    fn outvoted(
        &self,
        found: &Observation,
        failing: &[(usize, Observation)],
        supporters: usize,
    ) -> Result<Option<Opinion>> {
        let mut votes = failing.to_vec();
        let mut needed = supporters + 2;
        // Too few are filed to settle it, so the folder's programs have a say.
        if supporters == 0 && votes.len() < 2 {
            needed = if votes.is_empty() { LEAST_CLASS_VOTES } else { 2 };
            for (at, member) in self.filed_as(Filing::Given) {
                let Some(failure) = self.failure(&member.program, found)? else {
                    return Ok(None);
                };
                votes.push((at, failure));
            }
        }
        votes.retain(|(_, failure)| failure.result.verdict == Verdict::WrongAnswer);
        let arguments = &self.space.exemplar(found.candidate.like).judged.checker_args;
        for (_, leader) in &votes {
            let (input, answer) =
                (Blob::Bytes(found.candidate.bytes.clone()), leader.output.clone().into());
            let (data, mut dissenters) = (CaseData { input, answer }, Vec::new());
            for (at, vote) in &votes {
                if self
                    .space
                    .problem
                    .check(&data, &vote.output.clone().into(), arguments)?
                    .is_accepted()
                {
                    dissenters.push(self.members[*at].candidate.name.clone());
                }
            }
            if dissenters.len() >= needed {
                return Ok(Some(Opinion::ReferenceIsOdd {
                    dissenters,
                    their_answer: leader.output.clone(),
                }));
            }
        }
        Ok(None)
    }

    /// A wrong solution must fail in the way that it is filed under.
    fn breach_of_filing(&self, found: &Observation) -> Result<Option<String>> {
        for (_, member) in self.filed_as(Filing::Wrong) {
            let Some(Observation { result: case, .. }) = self.failure(&member.program, found)?
            else {
                continue;
            };
            let ListedProgram { name, expectation, .. } = &member.candidate;
            let (verdict, mut result) = (case.verdict, member.result.clone());
            let alone =
                SubmissionResult { cases: vec![case.clone()], ..SubmissionResult::default() };
            // Without the cases after its first failure, only a forbidden verdict is sure to count.
            let has_run_all = member.passes_tests() && self.space.problem.subtask().is_none();
            let counts = has_run_all || expectation.offending_case(&alone).is_some();
            result.cases.retain(|other| other.name != case.name);
            result.cases.push(case);
            result.verdict = result.first_failure().map_or(verdict, |first| first.verdict);
            let conformity = expectation.check(&result, &self.scheduler.tests.scoring)?;
            if counts && matches!(conformity, Conformity::Mismatch(_)) {
                let label = &expectation.label;
                return Ok(Some(format!(
                    "{name} is filed as {label}, and gets {verdict}; refile it"
                )));
            }
        }
        Ok(None)
    }
}
