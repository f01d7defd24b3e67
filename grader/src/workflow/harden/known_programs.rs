//! The programs that are known before any search: the filed ones, and those of a folder. They say
//! whether a fresh input's answer can be trusted, and whether `verify` would take it as a case.

use std::collections::HashSet;
use std::ops::ControlFlow::Continue;

use crate::compile::{Build, Program, Source};
use crate::error::{Error, Result};
use crate::judge::CaseData;
use crate::model::{CaseResult, Event, Listener, SubmissionResult, Verdict};
use crate::package::{Conformity, Expectation};
use crate::problem::Problem;
use crate::run::{Job, Scheduler, StopAt};
use crate::search::{Budget, Observation, Runner, SearchSpace};
use crate::submission::{Class, Work};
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

#[derive(Clone)]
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
    pub listed: ListedProgram,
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

impl ListedProgram {
    fn new(name: String, filing: Filing, source: Source, expectation: Expectation) -> Self {
        Self { name, filing, source, expectation, is_reference: false, may_be_slow: false }
    }
}

/// Those that may be right come first. A copy of a program is left out.
pub fn list(problem: &Problem, class: Option<&Class>) -> Result<Vec<ListedProgram>> {
    let (package, mut all) = (problem.package(), Vec::new());
    let reference = problem.sources()?.reference.as_ref().and_then(|it| Some((it, it.source()?)));
    let real = |source: &Source| source.path.canonicalize().ok();
    let reference_path = reference.and_then(|(_, source)| real(source));
    for filed in &package.submissions {
        let filing = if filed.expectation.is_accepted() { Filing::Accepted } else { Filing::Wrong };
        let is_reference = reference_path.is_some() && real(&filed.source) == reference_path;
        let (name, source) = (filed.name.clone(), filed.source.clone());
        let listed = ListedProgram::new(name, filing, source, filed.expectation.clone());
        all.push(ListedProgram { is_reference, ..listed });
    }
    if let Some((reference, source)) = reference
        && !all.iter().any(|filed| filed.filing == Filing::Accepted)
    {
        let (name, source) = (reference.command.clone(), source.clone());
        let listed = ListedProgram::new(name, Filing::Accepted, source, Expectation::accepted());
        all.push(ListedProgram { is_reference: true, may_be_slow: true, ..listed });
    }
    let mut contents = HashSet::new();
    for student in class.iter().flat_map(|class| &class.students) {
        let work = student.works.iter().find_map(Work::program);
        let Some(work) = work.filter(|work| contents.insert(work.content)) else { continue };
        let path = student.path.as_ref().map(|path| path.display().to_string());
        let name = path.unwrap_or_else(|| student.name.clone());
        let source = work.source_in(package);
        all.push(ListedProgram::new(name, Filing::Given, source, Expectation::default()));
    }
    all.sort_by_key(|listed| listed.filing);
    Ok(all)
}

enum Judged {
    Known(Box<KnownProgram>),
    /// It does not compile, or cannot be run here. The text completes its name.
    Unfit(String),
    TooLate,
}

pub struct KnownPrograms<'a> {
    pub space: &'a SearchSpace<'a>,
    pub scheduler: &'a Scheduler<'a>,
    pub members: Vec<KnownProgram>,
    /// How many programs were settled in time, members or not.
    pub judged: usize,
}

impl KnownPrograms<'_> {
    /// `one_core` judges one program, and several do so side by side.
    pub fn admit(
        &mut self,
        all: &[ListedProgram],
        one_core: &Scheduler,
        deadline: Budget,
        listen: Listener,
    ) -> Result<()> {
        let margin = self.space.problem.package().timing.margin;
        let work = |at: usize| match judge(&all[at], one_core, margin, deadline) {
            Err(Error::Interrupted) if deadline.is_spent() => Ok(Judged::TooLate),
            Err(error) if error.is_isolated() => {
                Ok(Judged::Unfit(format!("cannot be judged: {error}")))
            }
            judged => judged,
        };
        let consume = |at: usize, judged| {
            let (ListedProgram { name, filing, .. }, total) = (&all[at], all.len());
            listen(Event::Step(&format!("judging program {} of {total} on the tests", at + 1)))?;
            self.judged += usize::from(!matches!(judged, Judged::TooLate));
            let mut leave_out =
                |why| listen(Event::Warning(&format!("{name} is left out, since it {why}")));
            match judged {
                Judged::TooLate => {}
                Judged::Unfit(why) => leave_out(why)?,
                Judged::Known(member) => match (filing, member.result.first_failure()) {
                    (Filing::Accepted, Some(case)) => {
                        leave_out(format!("gets {} on {}", case.verdict, case.name))?
                    }
                    (Filing::Given, Some(_)) => {}
                    _ => self.members.push(*member),
                },
            }
            Ok(Continue(()))
        };
        parallel::in_order(self.scheduler.context.jobs, all.len(), || work, consume)
    }

    pub fn runner<'a>(&'a self, program: &'a Program) -> Runner<'a> {
        Runner::new(self.space, self.scheduler, program)
    }

    /// The run of `program` on the input of `found`, if it fails there.
    fn failure(&self, program: &Program, found: &Observation) -> Result<Option<Observation>> {
        Ok(Some(self.runner(program).again(found)?).filter(Observation::has_failed))
    }

    pub fn filed_as(&self, filing: Filing) -> impl Iterator<Item = (usize, &KnownProgram)> {
        self.members.iter().enumerate().filter(move |(_, member)| member.listed.filing == filing)
    }

    pub fn opinion(&self, found: &Observation) -> Result<Opinion> {
        let (mut failing, mut supporters) = (Vec::new(), 0);
        let accepted = self.filed_as(Filing::Accepted);
        for (at, member) in accepted.filter(|(_, one)| !one.listed.may_be_slow) {
            match self.failure(&member.program, found)? {
                Some(failure) => failing.push((at, failure)),
                None => supporters += usize::from(!member.listed.is_reference),
            }
        }
        if let Some(odd) = self.outvoted(found, &failing, supporters)? {
            return Ok(odd);
        }
        let obstacle = match failing.first() {
            Some((at, Observation { result, .. })) => {
                let (name, verdict) = (&self.members[*at].listed.name, result.verdict);
                Some(if supporters == 0 && verdict == Verdict::WrongAnswer {
                    format!("{name} and the reference disagree, and either may be wrong; mend one")
                } else {
                    format!("{name} is filed as accepted, and gets {verdict}; mend or refile it")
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
                let ruling =
                    self.space.problem.check(&data, &vote.output.clone().into(), arguments)?;
                if ruling.is_accepted() {
                    dissenters.push(self.members[*at].listed.name.clone());
                }
            }
            if dissenters.len() >= needed {
                let their_answer = leader.output.clone();
                return Ok(Some(Opinion::ReferenceIsOdd { dissenters, their_answer }));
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
            let ListedProgram { name, expectation, .. } = &member.listed;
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

/// Up to the first failure. The deadline ends it as Ctrl-C would.
fn judge(
    listed: &ListedProgram,
    scheduler: &Scheduler,
    margin: f64,
    deadline: Budget,
) -> Result<Judged> {
    let check_time = || if deadline.is_spent() { Err(Error::Interrupted) } else { Ok(()) };
    check_time()?;
    let Build::Ready(program) = scheduler.build(&listed.source)? else {
        return Ok(Judged::Unfit("does not compile".into()));
    };
    // Judged as `verify` judges, a filed solution reuses the runs that it remembers.
    let reuses_runs = listed.filing != Filing::Given;
    let overrun = if reuses_runs { margin * 1.02 } else { 1.0 };
    let job = scheduler.job(&listed.name, listed.source.clone());
    let job = Job { reuses_runs, overrun, stop_at: StopAt::FirstFailure, ..job };
    let result = scheduler.judge(&job, &mut |_| check_time())?;
    Ok(Judged::Known(KnownProgram { listed: listed.clone(), program, result }.into()))
}
