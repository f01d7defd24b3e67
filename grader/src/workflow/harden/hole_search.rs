//! Shares the budget between the suspects: the likeliest to be wrong first, then the mutants, and
//! then longer searches for all that are left. Last, each suspect meets the inputs that were found
//! after its own search had ended, so that the order of the finds does not decide what is reported.

use std::collections::HashMap;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::time::Duration;

use super::holes::{Holes, Suspect};
use super::known_programs::{Filing, KnownPrograms, list};
use super::mutants::{MOST_PATIENCE, Mutant, Tested, mutants};
use crate::compile::Source;
use crate::context::Context;
use crate::diagnosis::Diagnoser;
use crate::error::Result;
use crate::model::{Event, Examined, FaultKind, Hardening, Hole, Listener};
use crate::run::Scheduler;
use crate::run::quick::QuickRunner;
use crate::search::goal::SeparatingSearch;
use crate::search::{Budget, Observation, Runner, SearchSpace};
use crate::submission::Class;
use crate::system::{locked, parallel};

/// The most of the time left that each step takes.
const JUDGING_SHARE: f64 = 0.6;
const FIRST_SEARCH_SHARES: [(Filing, f64); 3] =
    [(Filing::Wrong, 0.5), (Filing::Given, 0.5), (Filing::Accepted, 0.1)];
const MUTANT_SHARE: f64 = 0.75;
const SECOND_TRY_SHARE: f64 = 0.25;
const LATER_PROGRAMS_SHARE: f64 = 0.3;
const LATER_MUTANTS_SHARE: f64 = 0.9;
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
    let admitted = list(space.problem, class).and_then(|all| {
        examined.programs = all.len();
        known.admit(&all, &one_core, deadline.share(JUDGING_SHARE), listen)
    });
    examined.programs_judged = known.judged;

    let mut search =
        HoleSearch { holes: Holes::new(&known), one_core, options, deadline, examined, listen };
    let ending = admitted.and_then(|()| search.run());
    let HoleSearch { holes, mut examined, .. } = search;
    let runs = holes.suspects.iter().map(|suspect| suspect.search.search.runs());
    (examined.searched, examined.runs) =
        (runs.clone().filter(|&runs| runs > 0).count(), runs.sum());
    let (gaps, ending) = match holes.gaps() {
        Ok(gaps) => (gaps, ending),
        Err(error) => (Vec::new(), Err(error)),
    };
    (Hardening { gaps, dissent: holes.dissent, examined, elapsed: deadline.spent() }, ending)
}

struct HoleSearch<'a, 'b> {
    holes: Holes<'a>,
    /// For work of which several pieces are done side by side.
    one_core: Scheduler<'a>,
    options: &'a HardenOptions,
    deadline: Budget,
    examined: Examined,
    listen: Listener<'b>,
}

impl HoleSearch<'_, '_> {
    fn run(&mut self) -> Result<()> {
        let (known, options, deadline) = (self.holes.known, self.options, self.deadline);
        for (member, it) in known.members.iter().enumerate() {
            let (name, program) = (it.listed.name.clone(), it.program.clone());
            if it.passes_tests() && !it.listed.may_be_slow && !options.is_settled(&name, None) {
                let search = options.search(known.space);
                self.holes.suspects.push(Suspect { name, program, mutant: None, member, search });
            }
        }
        for (filing, share) in FIRST_SEARCH_SHARES {
            self.search_each(|it| known.members[it.member].listed.filing == filing, share)?;
        }
        if options.has_mutants && !self.is_over() {
            self.try_all_mutants()?;
        }
        while self.search_each(|it| it.mutant.is_none(), LATER_PROGRAMS_SHARE)?
            | self.search_each(|it| it.mutant.is_some(), LATER_MUTANTS_SHARE)?
        {}
        for at in 0..self.holes.suspects.len() {
            if !self.is_over() && !self.holes.is_settled(at) {
                self.holes.try_known_inputs(at, deadline)?;
            }
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.holes.dissent.is_some() || self.deadline.is_spent()
    }

    /// What is left of a suspect's time.
    fn time_for(&self, suspect: usize) -> Duration {
        let Suspect { search, mutant, .. } = &self.holes.suspects[suspect];
        if search.is_over() || self.holes.is_settled(suspect) {
            return Duration::ZERO;
        }
        let share = if mutant.is_some() { ONE_MUTANT_SHARE } else { PROGRAM_SHARE };
        self.options.budget.mul_f64(share).saturating_sub(search.spent)
    }

    /// Divides a share of the time left between the open suspects that are `chosen`. Returns whether
    /// there was any.
    fn search_each(&mut self, chosen: impl Fn(&Suspect) -> bool, share: f64) -> Result<bool> {
        let (known, end) = (self.holes.known, self.deadline.share(share));
        let mut open = Vec::from_iter(0..self.holes.suspects.len());
        open.retain(|&at| chosen(&self.holes.suspects[at]) && !self.time_for(at).is_zero());
        for (done, &at) in open.iter().enumerate() {
            self.holes.try_known_inputs(at, self.deadline)?;
            let part = (end.left() / (open.len() - done) as u32).max(SHORTEST_SEARCH);
            let time = part.min(self.time_for(at));
            if self.is_over() {
                return Ok(false);
            } else if time.is_zero() {
                continue;
            }
            let name = &self.holes.suspects[at].name;
            self.progress(&format!("searching for an input that breaks {name}"))?;
            let Suspect { search, program, .. } = &mut self.holes.suspects[at];
            let hit = search.run(&known.runner(program), time, self.deadline)?;
            self.follow_up(at, hit)?;
        }
        Ok(!open.is_empty() && !self.is_over())
    }

    fn follow_up(&mut self, at: usize, hit: Option<Observation>) -> Result<()> {
        let (known, deadline) = (self.holes.known, self.deadline);
        self.holes.try_known_inputs(at, deadline)?;
        let Some(mut hit) = hit.filter(|_| !self.holes.is_settled(at)) else { return Ok(()) };
        let Suspect { program, mutant, member, search, .. } = &mut self.holes.suspects[at];
        let mut source = known.members[*member].listed.source.clone();
        if let Some(mutant) = mutant {
            // An input is shrunk and kept only for a mutant's own build.
            let tested = mutant.test(&self.one_core, &[], MOST_PATIENCE, deadline)?;
            let Tested::Passes(own) = tested else { return Ok(()) };
            (*program, source) = (own, mutant.source());
        }
        let (made_by, runner) = (known.space.made_by(&hit.candidate), known.runner(program));
        if !overruns_an_array(&runner, &source, &hit)? {
            let time = self.options.budget.mul_f64(SHRINKING_SHARE);
            search.shrink(&runner, &mut hit, deadline.at_most(time))?;
        }
        drop(runner);
        self.holes.enter(at, hit, made_by, deadline)?;
        if self.holes.is_caught(at) {
            (self.listen)(Event::Broken(&self.holes.suspects[at].name))?;
        }
        Ok(())
    }

    fn try_all_mutants(&mut self) -> Result<()> {
        let (known, options, one_core) = (self.holes.known, self.options, self.one_core);
        self.progress("building the mutants")?;
        let (mut all, builds) = mutants(known, options.seed, self.deadline.share(MUTANT_SHARE))?;
        self.examined.mutants = all.len();
        all.retain(|mutant| {
            !options.is_settled(&known.members[mutant.original].listed.name, None)
                && !options.is_settled(&mutant.place, Some(mutant.change()))
        });
        self.examined.mutants_judged = self.examined.mutants - all.len();
        all.retain(|mutant| !self.holes.is_refuted(mutant.original));
        let builds = Vec::from_iter(builds.iter().map(|it| QuickRunner::new(&one_core, it)));
        let all = Vec::from_iter(all.iter().map(|mutant| (mutant, 1)));
        let timed_out = self.try_mutants(&all, &builds, MUTANT_SHARE)?;
        self.try_mutants(&timed_out, &builds, SECOND_TRY_SHARE).map(drop)
    }

    /// Each worker runs a mutant on the tests with its patience, and takes a first look if it passes
    /// them. Returns those that have timed out for the first time.
    fn try_mutants<'m>(
        &mut self,
        all: &[(&'m Mutant, u32)],
        builds: &[QuickRunner],
        share: f64,
    ) -> Result<Vec<(&'m Mutant, u32)>> {
        let Self { holes: Holes { known, .. }, one_core, options, deadline, .. } = *self;
        let (end, mut timed_out) =
            (deadline.share(if self.is_over() { 0.0 } else { share }), Vec::new());
        // A worker's result cannot borrow, and so its search comes this way.
        let begun = Mutex::new(HashMap::new());
        let work = |at: usize| {
            let (mutant, patience) = all[at];
            let (tested, mut hit) = (mutant.test(&one_core, builds, patience, deadline)?, None);
            if let (Tested::Passes(program), false) = (&tested, deadline.is_spent()) {
                let mut search = options.search(known.space);
                let runner = Runner::new(known.space, &one_core, program);
                hit = search.run(&runner, FIRST_LOOK, deadline)?;
                locked(&begun).insert(at, search);
            }
            Ok((at, tested, hit))
        };
        let due = (0..all.len()).take_while(|_| !end.is_spent());
        parallel::each(known.scheduler.context.jobs, due, work, |(at, tested, hit)| {
            self.progress(&format!("trying mutant {} of {}", at + 1, all.len()))?;
            let ((mutant, patience), search) = (all[at], locked(&begun).remove(&at));
            match tested {
                Tested::TimedOut(more) if patience == 1 => timed_out.push((mutant, more)),
                Tested::TooLate => {}
                _ => self.examined.mutants_judged += 1,
            }
            if let (Tested::Passes(program), Some(search)) = (tested, search) {
                let (name, member, mutant) =
                    (mutant.place.clone(), mutant.original, Some(mutant.clone()));
                self.holes.suspects.push(Suspect { name, program, mutant, member, search });
                self.follow_up(self.holes.suspects.len() - 1, hit)?;
            }
            Ok(if self.is_over() { Break(()) } else { Continue(()) })
        })?;
        Ok(timed_out)
    }

    fn progress(&mut self, task: &str) -> Result<()> {
        let (holes, left) = (self.holes.holes(), self.deadline.left().as_secs());
        (self.listen)(Event::Step(&format!("{task}; holes so far: {holes}; {left} s left")))
    }
}

/// Such an input keeps its size, since a small overrun passes under other flags.
fn overruns_an_array(runner: &Runner, source: &Source, hit: &Observation) -> Result<bool> {
    if hit.candidate.bytes.len() <= LONGEST_TINY_INPUT
        || !runner.program.row().grammar.has_preprocessor()
    {
        return Ok(false);
    }
    let diagnoser = Diagnoser { scheduler: *runner.scheduler, source, jobs: 1 };
    let case = runner.case(&hit.candidate, hit.answer.clone());
    let found = diagnoser.failure(&case, hit.result.verdict, None)?.diagnosis;
    let mut findings = found.iter().flat_map(|it| it.also.iter().chain([it]));
    Ok(findings.any(|it| matches!(it.kind, FaultKind::OutOfRange | FaultKind::BadAddress)))
}
