//! An input on which a program fails.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::error::{Error, Result};
use crate::model::{Coverage, Event, Listener, Resource};
use crate::problem::Answer;
use crate::search::budget::Budget;
use crate::search::candidate::{Candidate, Origin, Recipe};
use crate::search::engine::{Engine, Feedback, Outcome, Stage};
use crate::search::observe::{Observation, Runner};
use crate::search::reach::Patience;
use crate::search::schedule::{LARGEST_TINY_SIZE, Phase, Schedule, Step};
use crate::search::source::{Request, Source, cases, edits, listed};
use crate::search::space::SearchSpace;

/// After this many repeats in a row, the generators have nothing new to give.
const MOST_REPEATS: usize = 1500;
/// Far fewer show that a generator ignores its seed.
const MOST_REPEATS_OF_THE_FIRST: usize = 25;
/// A longer input is too slow to run, and too hard to read, for its edits to pay.
const LONGEST_EDITED: usize = 2000;
/// An answer is rare if fewer than one input in so many has had its kind.
const RARE_ONE_IN: usize = 10;
/// Answers with more kinds than this are texts, and not outcomes.
const MOST_KINDS: usize = 16;
/// Edits come in batches, so that an edit which is kept is soon edited itself.
const EDITS_PER_BATCH: usize = 100;
/// The oldest of the fresh inputs that were kept give way to newer ones.
const MOST_EDITED: usize = 50;
/// So many of the inputs that had no answer are kept for a checked build.
const MOST_UNCHECKED: usize = 8;

/// One program's search. Each call of [`Self::run`] goes on where the last one stopped.
pub struct FailureSearch<'a> {
    space: &'a SearchSpace<'a>,
    engine: Engine,
    pub(super) schedule: Schedule,
    seed: u64,
    most_runs: usize,
    tally: Tally,
    /// How many sources have been given a seed of their own.
    batches: u64,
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
    /// How many inputs have had each kind of answer.
    kinds: HashMap<String, usize>,
    /// How many of the smallest inputs have had their turn, and how many of those were legal.
    listed: usize,
    listed_legal: usize,
    /// Some input has been passed over with its output unchecked.
    has_gap: bool,
    /// Inputs that had no answer, each with the length of the longest token that the program printed.
    unchecked: Vec<(usize, Candidate)>,
}

impl<'a> FailureSearch<'a> {
    pub fn new(space: &'a SearchSpace<'a>, seed: u64, most_runs: Option<usize>) -> Self {
        let (engine, tally) = Default::default();
        let schedule = Schedule::new(&space.generators.profiles, seed);
        let most_runs = most_runs.unwrap_or(usize::MAX);
        Self { space, engine, schedule, seed, most_runs, tally, batches: 0 }
    }

    /// How many different fresh inputs have been run.
    pub fn runs(&self) -> usize {
        self.tally.coverage.runs
    }

    /// More time would be of no use.
    pub fn is_over(&self) -> bool {
        let Coverage { ran_dry, proven_on, .. } = self.tally.coverage;
        ran_dry || proven_on.is_some() || self.runs() >= self.most_runs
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
                if let (Origin::File(path), None) = (&run.candidate.origin, &run.answer) {
                    let cause = "the reference cannot answer it; give a longer --budget";
                    return Err(Error::in_file(path, cause));
                }
                let is_own = matches!(run.candidate.origin, Origin::Case(_));
                self.tally.coverage.own_cases += usize::from(is_own && run.answer.is_some());
                self.tally.has_gap |= run.answer.is_none();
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
        let problem = self.space.problem;
        loop {
            let Step { phase, recipes, most_runs, budget: own } = self.schedule.next(budget);
            let most_runs = self.most_runs.min(self.runs().saturating_add(most_runs));
            let mut step = |search: &mut Self, source: Source| {
                search.step(runner, (phase, source), most_runs, own, deadline, listen)
            };
            let hit = match (phase, listed::format_of(problem)?) {
                (Phase::Constants, Some(format)) => {
                    let (seed, constants) = (self.next_seed(), &self.schedule.findings.constants);
                    let source = listed::around(format, constants, seed)
                        .take(most_runs.saturating_sub(self.runs()));
                    step(self, Box::new(source))?
                }
                (Phase::Smallest, _) => match self.space.smallest()? {
                    Some(all) => step(self, listed::smallest(all, self.tally.listed))?,
                    None => None,
                },
                (Phase::Edits, _) => loop {
                    let (runs, seed) = (self.runs(), self.next_seed());
                    let source = edits::variations(problem, self.edited(), EDITS_PER_BATCH, seed)?;
                    let hit = step(self, source)?;
                    if hit.is_some() || !(runs + 1..most_runs).contains(&self.runs()) {
                        break hit;
                    }
                },
                _ => step(self, Box::new(recipes.map(Request::Recipe)))?,
            };
            if hit.is_none() {
                self.conclude(runner, phase, budget)?;
            }
            if hit.is_some() || self.is_over() || budget.is_spent() {
                return Ok(hit);
            }
        }
    }

    fn next_seed(&mut self) -> u64 {
        self.batches += 1;
        self.seed ^ self.batches << 32
    }

    /// The known inputs that were kept, and the latest fresh ones.
    fn edited(&mut self) -> &[Candidate] {
        let kept = &mut self.engine.kept;
        let is_known = |it: &&Candidate| matches!(it.origin, Origin::Case(_) | Origin::File(_));
        let known = kept.iter().take_while(is_known).count().min(MOST_EDITED / 2);
        kept.drain(known..kept.len().saturating_sub(MOST_EDITED - known).max(known));
        kept
    }

    /// Takes stock after a step that found nothing.
    fn conclude(&mut self, runner: &Runner, phase: Phase, budget: Budget) -> Result<()> {
        let (problem, tally) = (self.space.problem, &mut self.tally);
        let findings = &mut self.schedule.findings;
        tally.coverage.ran_dry = phase == Phase::Full && tally.is_stale() && !budget.is_spent();
        findings.is_mostly_illegal = tally.is_mostly_illegal();
        // Most searches end among the tiny inputs, and need neither of these.
        if phase == Phase::Tiny
            && findings.constants.is_empty()
            && tally.coverage.runs < self.most_runs
        {
            let reference = problem.sources()?.reference.as_ref();
            findings.constants = problem.toolkit.constants(Some(runner.program), reference)?;
        }
        if matches!(phase, Phase::Constants | Phase::Smallest)
            && let Some(all) = self.space.smallest()?.filter(|all| all.is_complete)
        {
            findings.has_few_inputs = true;
            let overrides = &problem.toolkit.overrides;
            tally.coverage.is_narrowed = !overrides.rules.is_empty() || !overrides.only.is_empty();
            // A draft may leave legal inputs out, and so does --max-size.
            let is_exact = problem.toolkit.format()?.is_some()
                && !problem.sources()?.is_legality_guessed
                && overrides.max_size.is_none();
            let is_proven = is_exact && !tally.has_gap && tally.listed == all.inputs.len();
            tally.coverage.proven_on =
                Some(tally.listed_legal).filter(|&legal| is_proven && legal > 0);
        }
        Ok(())
    }

    /// `most_runs` counts those of earlier steps too.
    fn step(
        &mut self,
        runner: &Runner,
        (phase, source): (Phase, Source),
        most_runs: usize,
        budget: Budget,
        deadline: Budget,
        listen: Listener,
    ) -> Result<Option<Observation>> {
        let (Self { space, engine, schedule, tally, .. }, mut hit) = (self, None);
        let is_large = matches!(phase, Phase::ConstantSizes | Phase::Moderate | Phase::Full);
        let patience = Some(if is_large { Patience::Long } else { Patience::Short });
        let deadline = deadline.at_least(budget.left());
        let stage = Stage { source, budget, deadline, patience, repeats: false };
        let can_edit = listed::format_of(space.problem)?.is_some();
        engine.run(runner, stage, &mut |recipe, outcome| {
            tally.count(space, recipe, &outcome);
            if phase == Phase::Smallest {
                tally.listed += 1;
                tally.listed_legal += usize::from(!matches!(outcome, Outcome::Illegal));
                tally.has_gap |= matches!(outcome, Outcome::TooLate);
            }
            let (mut cost, mut feedback) = (None, Feedback::Continue);
            match outcome {
                Outcome::Unjudged(error) => return Err(error),
                Outcome::Ran(run) if run.has_failed() => hit = Some(*run),
                Outcome::Ran(run) => {
                    let in_noise = |it: Resource| it.used(&run.result) / it.noise();
                    cost = Some([Resource::Time, Resource::Memory].map(in_noise));
                    if can_edit && tally.is_worth_editing(&run)? {
                        feedback = Feedback::Keep;
                    }
                }
                _ => {}
            }
            recipe.inspect(|&recipe| schedule.record(recipe, cost));
            let runs = tally.coverage.runs;
            listen(Event::Searching { runs })?;
            // The other steps may find something new after any number of repeats.
            let may_run_dry =
                matches!(phase, Phase::First | Phase::Tiny | Phase::Medium(_) | Phase::Moderate);
            let is_done = hit.is_some() || runs >= most_runs || may_run_dry && tally.is_stale();
            Ok(if is_done { Feedback::Stop } else { feedback })
        })?;
        Ok(hit)
    }

    /// The inputs with no answer on which an overflow is likeliest, since the numbers were longest.
    pub fn into_unchecked(self) -> Vec<Candidate> {
        self.tally.unchecked.into_iter().map(|(_, input)| input).collect()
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
        let never_legal = illegal.keys().filter(|at| !legal.contains_key(at));
        Ok(Coverage {
            shapes: space.generators.stated(),
            shapes_in_full: in_full.len(),
            legal: legal.values().sum(),
            illegal: illegal.values().sum(),
            never_legal: never_legal.map(|&at| space.generators.get(at).shape()).collect(),
            reference_crash: crash.map(|(crash, _)| crash.cause),
            ..coverage.clone()
        })
    }
}

impl Tally {
    fn is_mostly_illegal(&self) -> bool {
        self.illegal.values().sum::<usize>() > 3 * self.legal.values().sum::<usize>()
    }

    /// Whether it is short, and has a rare answer or keeps a promise that few inputs keep.
    fn is_worth_editing(&mut self, run: &Observation) -> Result<bool> {
        let is_short = run.candidate.bytes.len() <= LONGEST_EDITED;
        let Some(answer) = run.answer.as_ref().filter(|_| is_short) else { return Ok(false) };
        let mut is_rare = false;
        if self.kinds.len() <= MOST_KINDS {
            let count = self.kinds.entry(Answer::of(answer)?.kind().to_owned()).or_default();
            *count += 1;
            is_rare = *count == 1 || *count * RARE_ONE_IN < self.coverage.runs;
        }
        Ok(is_rare || self.is_mostly_illegal())
    }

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
            (coverage.unanswered, self.has_gap) = (coverage.unanswered + 1, true);
            let longest = run.output.split(u8::is_ascii_whitespace).map(<[u8]>::len).max();
            self.unchecked.push((longest.unwrap_or(0), run.candidate.clone()));
            self.unchecked.sort_by_key(|(longest, input)| Reverse((*longest, input.bytes.len())));
            self.unchecked.truncate(MOST_UNCHECKED);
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
