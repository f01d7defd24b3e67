//! Shares the budget between the suspects: the likeliest to be wrong first, then the mutants, and
//! then longer searches for all that are left.

use std::collections::HashMap;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::time::Duration;

use super::evidence::{Evidence, Suspect};
use super::mutants::{Mutant, Sieve, mutants};
use super::panel::{Member, Panel, Role, candidates};
use super::screening::Screened;
use crate::context::Context;
use crate::error::Result;
use crate::model::{Event, Examined, Hardening, Listener};
use crate::run::Scheduler;
use crate::search::goal::SeparatingSearch;
use crate::search::{Budget, Observation, Runner, SearchSpace};
use crate::submission::Class;
use crate::system::{locked, parallel};

/// The most of the time left that each step takes.
const JUDGING_SHARE: f64 = 0.6;
const FIRST_SEARCH_SHARES: [(Role, f64); 3] =
    [(Role::Wrong, 0.5), (Role::Given, 0.5), (Role::Accepted, 0.1)];
const MUTANT_SHARE: f64 = 0.75;
/// The shares of the budget that one program, one mutant and one shrinking get at most.
const PROGRAM_SHARE: f64 = 1.0 / 6.0;
const ONE_MUTANT_SHARE: f64 = 1.0 / 20.0;
const SHRINKING_SHARE: f64 = 1.0 / 20.0;
/// Most mutants that pass are equivalent, so a first look is short.
const FIRST_LOOK: Duration = Duration::from_millis(300);
const SHORTEST_SEARCH: Duration = Duration::from_millis(150);

pub struct HardenOptions {
    pub seed: u64,
    pub budget: Duration,
    /// For each suspect.
    pub most_runs: Option<usize>,
    pub has_mutants: bool,
}

impl HardenOptions {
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
    let mut panel = Panel { space, scheduler, members: Vec::new(), judged: 0 };
    let mut examined = Examined::default();
    let admitted = candidates(space.problem, class).and_then(|candidates| {
        examined.programs = candidates.len();
        panel.admit(candidates, &one_core, deadline.share(JUDGING_SHARE), listen)
    });
    examined.programs_judged = panel.judged;

    let (evidence, searches) = Default::default();
    let mut inquiry =
        Inquiry { panel: &panel, options, deadline, evidence, searches, examined, listen };
    let ending = admitted.and_then(|()| inquiry.run(&one_core));
    let Inquiry { evidence, searches, mut examined, .. } = inquiry;
    examined.searched = searches.iter().filter(|effort| effort.search.runs() > 0).count();
    examined.runs = searches.iter().map(|effort| effort.search.runs()).sum();
    let (gaps, ending) = match evidence.gaps() {
        Ok(gaps) => (gaps, ending),
        Err(error) => (Vec::new(), Err(error)),
    };
    (Hardening { gaps, dissent: evidence.dissent, examined, elapsed: deadline.spent() }, ending)
}

struct Inquiry<'a, 'b> {
    panel: &'a Panel<'a>,
    options: &'a HardenOptions,
    deadline: Budget,
    evidence: Evidence,
    /// One for each suspect.
    searches: Vec<SeparatingSearch<'a>>,
    examined: Examined,
    listen: Listener<'b>,
}

impl<'a> Inquiry<'a, '_> {
    fn run(&mut self, one_core: &Scheduler) -> Result<()> {
        let panel = self.panel;
        let is_suspect = |member: &Member| member.passes_tests() && !member.candidate.may_be_slow;
        for (at, member) in panel.members.iter().enumerate().filter(|(_, one)| is_suspect(one)) {
            let (name, program) = (member.candidate.name.clone(), member.program.clone());
            self.evidence.suspects.push(Suspect { name, change: None, program, member: at });
            self.searches.push(self.options.search(panel.space));
        }
        let mut all = Vec::new();
        if self.options.has_mutants {
            all = mutants(panel.scheduler.context, &panel.members, self.options.seed)?;
        }
        self.examined.mutants = all.len();
        for (role, share) in FIRST_SEARCH_SHARES {
            let has_role = |suspect: &Suspect| panel.members[suspect.member].candidate.role == role;
            self.search_each(has_role, self.deadline.share(share))?;
        }
        self.try_mutants(&all, one_core, self.deadline.share(MUTANT_SHARE))?;
        while self.search_each(|suspect| suspect.change.is_none(), self.deadline.share(0.3))?
            | self.search_each(|suspect| suspect.change.is_some(), self.deadline.share(0.9))?
        {
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.evidence.dissent.is_some() || self.deadline.is_spent()
    }

    /// What is left of a suspect's time.
    fn time_for(&self, suspect: usize) -> Duration {
        let search = &self.searches[suspect];
        if search.is_over() || self.evidence.is_settled(self.panel, suspect) {
            return Duration::ZERO;
        }
        let is_mutant = self.evidence.suspects[suspect].change.is_some();
        let share = if is_mutant { ONE_MUTANT_SHARE } else { PROGRAM_SHARE };
        self.options.budget.mul_f64(share).saturating_sub(search.spent)
    }

    /// Gives each open suspect that is `chosen` its part of the time until `end`. Returns whether
    /// there was any.
    fn search_each(&mut self, chosen: impl Fn(&Suspect) -> bool, end: Budget) -> Result<bool> {
        let all = 0..self.searches.len();
        let is_open =
            |&at: &usize| chosen(&self.evidence.suspects[at]) && !self.time_for(at).is_zero();
        let open: Vec<_> = all.filter(is_open).collect();
        for (done, &at) in open.iter().enumerate() {
            self.evidence.confront(self.panel, at, self.deadline)?;
            let part = (end.left() / (open.len() - done) as u32).max(SHORTEST_SEARCH);
            let time = part.min(self.time_for(at));
            if self.is_over() {
                return Ok(false);
            } else if time.is_zero() {
                continue;
            }
            let name = &self.evidence.suspects[at].name;
            self.progress(&format!("searching for an input that breaks {name}"))?;
            let program = &self.evidence.suspects[at].program;
            let runner = Runner::new(self.panel.space, self.panel.scheduler, program);
            let hit = self.searches[at].run(&runner, time, self.deadline)?;
            drop(runner);
            self.follow_up(at, hit)?;
        }
        Ok(!open.is_empty() && !self.is_over())
    }

    fn follow_up(&mut self, suspect: usize, hit: Option<Observation>) -> Result<()> {
        let Self { panel, evidence, deadline, .. } = self;
        evidence.confront(panel, suspect, *deadline)?;
        let Some(mut hit) = hit.filter(|_| !evidence.is_settled(panel, suspect)) else {
            return Ok(());
        };
        let made_by = panel.space.made_by(&hit.candidate);
        let runner = Runner::new(panel.space, panel.scheduler, &evidence.suspects[suspect].program);
        let budget = deadline.at_most(self.options.budget.mul_f64(SHRINKING_SHARE));
        self.searches[suspect].shrink(&runner, &mut hit, budget)?;
        drop(runner);
        evidence.enter(panel, suspect, hit, made_by, *deadline)?;
        if evidence.is_caught(suspect) {
            (self.listen)(Event::Broken(&evidence.suspects[suspect].name))?;
        }
        Ok(())
    }

    /// Each worker builds a mutant, runs the tests, and takes a first look if it passes them.
    fn try_mutants(&mut self, all: &[Mutant], one_core: &Scheduler, end: Budget) -> Result<()> {
        let (panel, options, deadline) = (self.panel, self.options, self.deadline);
        let all: Vec<_> =
            all.iter().filter(|mutant| !self.evidence.is_refuted(mutant.original)).collect();
        if self.is_over() {
            return Ok(());
        }
        let sieve = Sieve::new(one_core);
        // A worker's result cannot borrow, and so its search comes this way.
        let begun = Mutex::new(HashMap::new());
        let work = |at: usize| {
            if end.is_spent() {
                return Ok(Fate::TooLate);
            }
            let program = match sieve.screen(all[at], &panel.members[all[at].original], deadline)? {
                Screened::Judged(program, result) if result.first_failure().is_none() => program,
                Screened::TooLate => return Ok(Fate::TooLate),
                _ => return Ok(Fate::Caught),
            };
            if deadline.is_spent() {
                return Ok(Fate::TooLate);
            }
            let mut search = options.search(panel.space);
            let hit =
                search.run(&Runner::new(panel.space, one_core, &program), FIRST_LOOK, deadline)?;
            let (name, change) = (all[at].place(), Some(all[at].change()));
            let suspect = Suspect { name, change, program, member: all[at].original };
            locked(&begun).insert(at, search);
            Ok(Fate::Passes(Box::new((suspect, hit))))
        };
        parallel::in_order(
            panel.scheduler.context.jobs,
            all.len(),
            || work,
            |at, fate| {
                self.progress(&format!("trying mutant {} of {}", at + 1, all.len()))?;
                match fate {
                    Fate::TooLate => return Ok(Break(())),
                    Fate::Caught => {}
                    Fate::Passes(survivor) => {
                        let (suspect, hit) = *survivor;
                        let search = locked(&begun)
                            .remove(&at)
                            .unwrap_or_else(|| options.search(panel.space));
                        self.evidence.suspects.push(suspect);
                        self.searches.push(search);
                        self.follow_up(self.searches.len() - 1, hit)?;
                    }
                }
                self.examined.mutants_judged += 1;
                Ok(if self.is_over() { Break(()) } else { Continue(()) })
            },
        )
    }

    fn progress(&mut self, task: &str) -> Result<()> {
        let (holes, left) = (self.evidence.holes(), self.deadline.left().as_secs());
        (self.listen)(Event::Step(&format!("{task}; holes so far: {holes}; {left} s left")))
    }
}

/// What became of a mutant.
enum Fate {
    /// By the tests, or by the compiler.
    Caught,
    Passes(Box<(Suspect, Option<Observation>)>),
    TooLate,
}
