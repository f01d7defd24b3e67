//! Shares the budget between the suspects: the likeliest to be wrong first, then the mutants, and
//! then longer searches for all that are left.

use std::collections::HashMap;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::time::Duration;

use super::holes::{Holes, Suspect};
use super::known_programs::{Filing, KnownProgram, KnownPrograms, candidates};
use super::mutants::{MutantRunner, Mutants, Tested};
use crate::compile::Source;
use crate::context::Context;
use crate::diagnosis::Diagnoser;
use crate::error::Result;
use crate::model::{Event, Examined, FaultKind, Hardening, Hole, Listener};
use crate::run::Scheduler;
use crate::search::goal::SeparatingSearch;
use crate::search::{Budget, Observation, Runner, SearchSpace};
use crate::submission::Class;
use crate::system::{locked, parallel};

/// The most of the time left that each step takes.
const JUDGING_SHARE: f64 = 0.6;
const FIRST_SEARCH_SHARES: [(Filing, f64); 3] =
    [(Filing::Wrong, 0.5), (Filing::Given, 0.5), (Filing::Accepted, 0.1)];
const MUTANT_SHARE: f64 = 0.75;
/// The shares of the budget that one program, one mutant and one shrinking get at most.
const PROGRAM_SHARE: f64 = 1.0 / 6.0;
const ONE_MUTANT_SHARE: f64 = 1.0 / 20.0;
const SHRINKING_SHARE: f64 = 1.0 / 20.0;
/// Most mutants that pass are equivalent, so a first look is short.
const FIRST_LOOK: Duration = Duration::from_millis(120);
/// A mistake that shows on so few bytes does not come from an array that is too short.
const LONGEST_TINY_INPUT: usize = 100;
const SHORTEST_SEARCH: Duration = Duration::from_millis(150);

pub struct HardenOptions {
    pub seed: u64,
    pub budget: Duration,
    /// For each suspect.
    pub most_runs: Option<usize>,
    pub has_mutants: bool,
    /// Those that another subtask has shown already.
    pub settled: Vec<Hole>,
}

impl HardenOptions {
    fn is_settled(&self, program: &str, change: Option<String>) -> bool {
        self.settled.iter().any(|hole| hole.program == program && hole.change == change)
    }

    fn search<'a>(&self, space: &'a SearchSpace<'a>) -> SeparatingSearch<'a> {
        SeparatingSearch::new(space, self.seed, self.most_runs)
    }
}

/// Returns what was found, even if an error or Ctrl-C then ended the work.
pub fn harden(
    space: &SearchSpace,
    scheduler: &Scheduler,
    class: Option<&Class>,
    options: &HardenOptions,
    listen: Listener,
) -> (Hardening, Result<()>) {
    let deadline = Budget::of(options.budget);
    let context = Context { jobs: 1, ..scheduler.context.clone() };
    let one_core = Scheduler { context: &context, ..*scheduler };
    let mut known = KnownPrograms { space, scheduler, members: Vec::new(), judged: 0 };
    let mut examined = Examined::default();
    let admitted = candidates(space.problem, class).and_then(|candidates| {
        examined.programs = candidates.len();
        known.admit(candidates, &one_core, deadline.share(JUDGING_SHARE), listen)
    });
    examined.programs_judged = known.judged;

    let (holes_found, searches) = Default::default();
    let mut hole_search =
        HoleSearch { known: &known, options, deadline, holes_found, searches, examined, listen };
    let ending = admitted.and_then(|()| hole_search.run(&one_core));
    let HoleSearch { holes_found, searches, mut examined, .. } = hole_search;
    examined.searched = searches.iter().filter(|effort| effort.search.runs() > 0).count();
    examined.runs = searches.iter().map(|effort| effort.search.runs()).sum();
    let (gaps, ending) = match holes_found.gaps() {
        Ok(gaps) => (gaps, ending),
        Err(error) => (Vec::new(), Err(error)),
    };
    (Hardening { gaps, dissent: holes_found.dissent, examined, elapsed: deadline.spent() }, ending)
}

struct HoleSearch<'a, 'b> {
    known: &'a KnownPrograms<'a>,
    options: &'a HardenOptions,
    deadline: Budget,
    holes_found: Holes,
    /// One for each suspect.
    searches: Vec<SeparatingSearch<'a>>,
    examined: Examined,
    listen: Listener<'b>,
}

impl<'a> HoleSearch<'a, '_> {
    fn run(&mut self, one_core: &Scheduler) -> Result<()> {
        let (known, options) = (self.known, self.options);
        let is_open = |member: &KnownProgram| !options.is_settled(&member.candidate.name, None);
        let is_suspect = |member: &KnownProgram| {
            member.passes_tests() && !member.candidate.may_be_slow && is_open(member)
        };
        for (at, member) in known.members.iter().enumerate().filter(|(_, one)| is_suspect(one)) {
            let (name, program) = (member.candidate.name.clone(), member.program.clone());
            self.holes_found.suspects.push(Suspect {
                name,
                change: None,
                program,
                mutant: None,
                member: at,
            });
            self.searches.push(self.options.search(known.space));
        }
        for (filing, share) in FIRST_SEARCH_SHARES {
            let is_filed_so =
                |suspect: &Suspect| known.members[suspect.member].candidate.filing == filing;
            self.search_each(None, is_filed_so, self.deadline.share(share))?;
        }
        let mut mutants = Mutants::default();
        if self.options.has_mutants && !self.is_over() {
            self.progress("building the mutants")?;
            mutants = Mutants::of(
                one_core,
                &known.members,
                self.options.seed,
                self.deadline.share(MUTANT_SHARE),
            )?;
        }
        self.examined.mutants = mutants.all.len();
        mutants.all.retain(|mutant| {
            is_open(&known.members[mutant.original])
                && !options.is_settled(&mutant.place(), Some(mutant.change()))
        });
        self.examined.mutants_judged = self.examined.mutants - mutants.all.len();
        let mutating = (&mutants, &MutantRunner::new(one_core, &mutants, &known.members)?);
        self.try_mutants(mutating, one_core, self.deadline.share(MUTANT_SHARE))?;
        let mutating = Some(mutating);
        while self.search_each(
            mutating,
            |suspect| suspect.change.is_none(),
            self.deadline.share(0.3),
        )? | self.search_each(
            mutating,
            |suspect| suspect.change.is_some(),
            self.deadline.share(0.9),
        )? {}
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.holes_found.dissent.is_some() || self.deadline.is_spent()
    }

    /// What is left of a suspect's time.
    fn time_for(&self, suspect: usize) -> Duration {
        let search = &self.searches[suspect];
        if search.is_over() || self.holes_found.is_settled(self.known, suspect) {
            return Duration::ZERO;
        }
        let is_mutant = self.holes_found.suspects[suspect].change.is_some();
        let share = if is_mutant { ONE_MUTANT_SHARE } else { PROGRAM_SHARE };
        self.options.budget.mul_f64(share).saturating_sub(search.spent)
    }

    /// Gives each open suspect that is `chosen` its part of the time until `end`. Returns whether
    /// there was any.
    fn search_each(
        &mut self,
        mutating: Option<Mutating>,
        chosen: impl Fn(&Suspect) -> bool,
        end: Budget,
    ) -> Result<bool> {
        let all = 0..self.searches.len();
        let is_open =
            |&at: &usize| chosen(&self.holes_found.suspects[at]) && !self.time_for(at).is_zero();
        let open: Vec<_> = all.filter(is_open).collect();
        for (done, &at) in open.iter().enumerate() {
            self.holes_found.try_known_inputs(self.known, at, self.deadline)?;
            let part = (end.left() / (open.len() - done) as u32).max(SHORTEST_SEARCH);
            let time = part.min(self.time_for(at));
            if self.is_over() {
                return Ok(false);
            } else if time.is_zero() {
                continue;
            }
            let name = &self.holes_found.suspects[at].name;
            self.progress(&format!("searching for an input that breaks {name}"))?;
            let program = &self.holes_found.suspects[at].program;
            let runner = Runner::new(self.known.space, self.known.scheduler, program);
            let hit = self.searches[at].run(&runner, time, self.deadline)?;
            drop(runner);
            self.follow_up(mutating, at, hit)?;
        }
        Ok(!open.is_empty() && !self.is_over())
    }

    fn follow_up(
        &mut self,
        mutating: Option<Mutating>,
        at: usize,
        hit: Option<Observation>,
    ) -> Result<()> {
        let Self { known, holes_found, deadline, .. } = self;
        holes_found.try_known_inputs(known, at, *deadline)?;
        let Some(mut hit) = hit.filter(|_| !holes_found.is_settled(known, at)) else {
            return Ok(());
        };
        let suspect = &mut holes_found.suspects[at];
        let mut source = None;
        if let Some(((mutants, runner), mutant)) = mutating.zip(suspect.mutant) {
            let Tested::Passes(program) = runner.test_alone(&mutants.all[mutant], *deadline)?
            else {
                return Ok(());
            };
            (suspect.program, source) = (program, Some(mutants.all[mutant].source()));
        }
        let source =
            source.unwrap_or_else(|| known.members[suspect.member].candidate.source.clone());
        let (made_by, runner) = (
            known.space.made_by(&hit.candidate),
            Runner::new(known.space, known.scheduler, &suspect.program),
        );
        if !overruns_an_array(&runner, &source, &hit)? {
            self.searches[at].shrink(
                &runner,
                &mut hit,
                deadline.at_most(self.options.budget.mul_f64(SHRINKING_SHARE)),
            )?;
        }
        drop(runner);
        holes_found.enter(known, at, hit, made_by, *deadline)?;
        if holes_found.is_caught(at) {
            (self.listen)(Event::Broken(&holes_found.suspects[at].name))?;
        }
        Ok(())
    }

    /// Each worker runs a mutant on the tests, and takes a first look if it passes them.
    fn try_mutants(&mut self, mutating: Mutating, one_core: &Scheduler, end: Budget) -> Result<()> {
        let (known, options, deadline, (Mutants { all, .. }, runner)) =
            (self.known, self.options, self.deadline, mutating);
        let due: Vec<_> =
            (0..all.len()).filter(|&at| !self.holes_found.is_refuted(all[at].original)).collect();
        // A worker's result cannot borrow, and so its search comes this way.
        let begun = Mutex::new(HashMap::new());
        let work = |at: usize| {
            let (tested, mut hit) = (runner.test(&all[at], deadline)?, None);
            if let (Tested::Passes(program), false) = (&tested, deadline.is_spent()) {
                let mut search = options.search(known.space);
                hit = search.run(
                    &Runner::new(known.space, one_core, program),
                    FIRST_LOOK,
                    deadline,
                )?;
                locked(&begun).insert(at, search);
            }
            Ok((at, tested, hit))
        };
        let due = due.into_iter().take_while(|_| !end.is_spent());
        parallel::each(known.scheduler.context.jobs, due, work, |(at, tested, hit)| {
            self.progress(&format!("trying mutant {} of {}", at + 1, all.len()))?;
            self.examined.mutants_judged += usize::from(!matches!(tested, Tested::TooLate));
            let search = locked(&begun).remove(&at);
            if let (Tested::Passes(program), Some(search)) = (tested, search) {
                let (name, change, member) =
                    (all[at].place(), Some(all[at].change()), all[at].original);
                self.holes_found.suspects.push(Suspect {
                    name,
                    change,
                    program,
                    mutant: Some(at),
                    member,
                });
                self.searches.push(search);
                self.follow_up(Some(mutating), self.searches.len() - 1, hit)?;
            }
            Ok(if self.is_over() { Break(()) } else { Continue(()) })
        })
    }

    fn progress(&mut self, task: &str) -> Result<()> {
        let (holes, left) = (self.holes_found.holes(), self.deadline.left().as_secs());
        (self.listen)(Event::Step(&format!("{task}; holes so far: {holes}; {left} s left")))
    }
}

type Mutating<'a, 'b> = (&'a Mutants, &'a MutantRunner<'b>);

/// Such an input keeps its size, since a small overrun passes under other flags.
fn overruns_an_array(runner: &Runner, source: &Source, hit: &Observation) -> Result<bool> {
    if hit.candidate.bytes.len() <= LONGEST_TINY_INPUT
        || !runner.program.row().grammar.has_preprocessor()
    {
        return Ok(false);
    }
    let diagnoser = Diagnoser { scheduler: *runner.scheduler, source, jobs: 1 };
    let found = diagnoser
        .failure(&runner.case(&hit.candidate, hit.answer.clone()), hit.result.verdict, None)?
        .diagnosis;
    let mut findings = found.iter().flat_map(|it| it.also.iter().chain([it]));
    Ok(findings.any(|it| matches!(it.kind, FaultKind::OutOfRange | FaultKind::BadAddress)))
}
