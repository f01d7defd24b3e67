//! Looks for the cases of one band of sizes.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use verdikt_generator::{Edit, FormatFamily, PlannedCase};

use super::pool::Pool;
use super::trials::{Trial, Trials, Tried, written};
use crate::error::Result;
use crate::system::{Blob, parallel};

/// How many seeds a planned case gets to pass the validators. Small inputs are cheap to try.
const SMALL_SEEDS: u64 = 24;
const LARGE_SEEDS: u64 = 3;
/// A candidate of more bytes than this is first tried at a small size, and is dropped if it has a
/// crowded answer there. A seed makes the same choices at both sizes.
const HEAVY: u64 = 20_000;
const PROBE_SIZE: usize = 60;
/// What was learnt in one round steers the next.
const ROUND: usize = 32;
const MOST_ROUNDS: usize = 24;
/// The smallest band looks this long for rare answers, even if it is balanced.
const SURVEY_ROUNDS: usize = 4;
/// A band gives up after so many rounds that have not shown a second answer.
const FRUITLESS_ROUNDS: usize = 10;
/// So many heavy candidates are made for each place.
const HEAVY_INPUTS_PER_PLACE: usize = 3;
/// A reference's first few constants are used. As sizes they cost more bytes.
const MOST_CONSTANTS: usize = 5;
const MOST_CONSTANT_SIZES: usize = 4;

enum Proposal {
    Case(PlannedCase),
    /// With a shape that may change its answer.
    Steered(PlannedCase, String),
    Edit(&'static str, Edit),
}

pub struct Band<'a> {
    trials: &'a Trials<'a>,
    sizes: RangeInclusive<usize>,
    planned: Vec<PlannedCase>,
    pool: Pool,
    dice: ChaCha8Rng,
    /// The shapes that have led away from a crowded answer, each as often as it did.
    pub helpful: Vec<String>,
    is_heavy: bool,
    inputs_left: usize,
    /// How many more edits of rare inputs may go first although their own answer is common.
    near_misses_left: usize,
}

impl<'a> Band<'a> {
    /// Tries the `planned` cases. One that the reference fails on stays, so that nothing hides it.
    pub fn new(
        trials: &'a Trials<'a>,
        sizes: RangeInclusive<usize>,
        mut planned: Vec<PlannedCase>,
        helpful: Vec<String>,
    ) -> Result<Self> {
        let mut dice = ChaCha8Rng::seed_from_u64(*sizes.start() as u64);
        if *sizes.start() == 0 {
            // The last ones give way to other sources, and should not all be the largest.
            let is_plain = |case: &PlannedCase| ["random", "mixed"].contains(&case.family.as_str());
            planned.sort_by_key(is_plain);
            let shaped = planned.partition_point(|case| !is_plain(case));
            planned[shaped..].shuffle(&mut dice);
        }
        let attempt = |case: &PlannedCase| {
            trials.attempt(case, if case.size <= 100 { SMALL_SEEDS } else { LARGE_SEEDS })
        };
        let tried = parallel::map(trials.toolkit.context.jobs, &planned, attempt, || Ok(()))?;
        let all: Vec<_> = tried.into_iter().filter_map(|trial| trials.settle(trial)).collect();
        let is_heavy = match all.iter().map(|tried| tried.bytes).max() {
            Some(bytes) => bytes > HEAVY,
            None => *sizes.start() > PROBE_SIZE,
        };
        let places = planned.len();
        let inputs_left = if is_heavy { HEAVY_INPUTS_PER_PLACE * places } else { usize::MAX };
        let (pool, near_misses_left) = (Pool { places, all }, 0);
        Ok(Self {
            trials,
            sizes,
            planned,
            pool,
            dice,
            helpful,
            is_heavy,
            inputs_left,
            near_misses_left,
        })
    }

    pub fn legal_families(&self) -> impl Iterator<Item = &str> {
        self.pool.all.iter().map(|tried| tried.case.family.as_str())
    }

    pub fn chosen(&self, takes_all: bool) -> Vec<Tried> {
        if takes_all { self.pool.all.clone() } else { self.pool.chosen() }
    }

    /// The reference's constants and edits of the samples go before the last planned cases. Where
    /// there are few legal inputs, all the others follow, so that no rare answer is missed.
    pub fn add_other_sources(&mut self) -> Result<()> {
        let (Trials { format, constants, samples, .. }, places) = (self.trials, self.pool.places);
        let constants = &constants[..constants.len().min(MOST_CONSTANTS)];
        let as_sizes = constants.iter().filter_map(|&constant| usize::try_from(constant).ok());
        let as_sizes =
            as_sizes.filter(|&size| format.size_name().is_some() && size < format.full_size());
        let as_sizes = as_sizes.flat_map(|size| [size, size + 1]).take(MOST_CONSTANT_SIZES);
        let mut sources = vec![(
            places / 4,
            as_sizes.map(|size| Proposal::Case(PlannedCase::new("random", size, 1))).collect(),
        )];
        if *self.sizes.start() == 0 {
            let around = format.around_constants(constants, 0).take(places);
            sources.push((places / 5, around.map(|it| Proposal::Edit("constant", it)).collect()));
        }
        let edits = (0..places).filter_map(|_| self.edit_of(samples)).collect::<Vec<_>>();
        sources.push((places / 10, edits));
        let planned = self.pool.all.len();
        for (most, proposals) in sources {
            let enough = self.pool.all.len() + most;
            self.run(proposals, |pool| pool.all.len() >= enough)?;
        }
        let added = self.pool.all.len() - planned;
        self.pool.all[places.saturating_sub(added).min(planned)..].rotate_right(added);
        self.run(self.trials.every_input.iter().cloned().map(Proposal::Case).collect(), |_| false)
    }

    /// Tries more candidates, until no answer need have more than its share of the places.
    pub fn balance(&mut self) -> Result<()> {
        if self.planned.is_empty() {
            return Ok(());
        }
        let (trials, least) =
            (self.trials, if *self.sizes.start() == 0 { SURVEY_ROUNDS } else { 0 });
        self.near_misses_left = self.pool.places / 4;
        let (mut shapes, mut rare_before, mut uses_edits) = (Vec::new(), 0, false);
        let mut samples = Vec::new();
        for input in &trials.samples {
            let size = trials.format.size_of(input).unwrap_or(1);
            if self.sizes.contains(&size) {
                samples.push((input.clone(), trials.answer(&Blob::Bytes(input.clone()))?.ok()));
            }
        }
        for round in 0..MOST_ROUNDS {
            let (crowded, rare) = (self.pool.crowded(), self.pool.rare());
            let is_fruitless = round >= FRUITLESS_ROUNDS && rare.is_empty() && !crowded.is_empty();
            let is_done = round >= least && self.pool.is_balanced() || is_fruitless;
            if is_done || self.inputs_left == 0 || trials.is_reference_slow() {
                break;
            }
            // A command is the better plan line, since it follows the format and takes new seeds.
            uses_edits |= round > 0 && rare.len() < rare_before + ROUND / 8;
            rare_before = rare.len();
            // Where legal inputs are scarce, each one is worth editing.
            let is_scarce = self.pool.all.len() < self.pool.places;
            let rare: Vec<_> =
                if is_scarce { self.pool.all.clone() } else { rare.into_iter().cloned().collect() };
            let samples = samples.iter().filter(|(_, answer)| {
                is_scarce || answer.as_ref().is_some_and(|it| !crowded.contains(&it.key))
            });
            let samples = samples.map(|(input, _)| input.clone());
            let parents: Vec<_> =
                rare.iter().filter_map(|it| it.input.clone()).chain(samples).collect();
            let rare: Vec<_> =
                rare.into_iter().map(|it| it.case).filter(|it| it.input.is_none()).collect();
            if round == 0 {
                shapes = trials.format.suitable_families().iter().map(FormatFamily::name).collect();
                shapes.shuffle(&mut self.dice);
            }
            let parents = if uses_edits { &parents[..] } else { &[] };
            let proposals = (0..ROUND).map(|_| self.propose(parents, &rare, &mut shapes)).collect();
            self.run(proposals, |pool| round >= least && pool.is_balanced())?;
        }
        Ok(())
    }

    fn propose(
        &mut self,
        parents: &[Arc<Vec<u8>>],
        rare: &[PlannedCase],
        shapes: &mut [String],
    ) -> Proposal {
        let edits = if rare.is_empty() { 0.8 } else { 0.5 };
        if let Some(edit) = self.dice.random_bool(edits).then(|| self.edit_of(parents)).flatten() {
            return edit;
        }
        let dice = &mut self.dice;
        let again = rare.choose(dice).filter(|_| dice.random_ratio(1, 3));
        let mut case =
            again.unwrap_or(&self.planned[dice.random_range(0..self.planned.len())]).clone();
        case.seed = PlannedCase::reseeded(case.seed, dice.random_range(1..1000));
        // The answer may be the size itself, or follow from its parity.
        if dice.random_ratio(1, 3) || again.is_some() {
            let lower = case.size - dice.random_range(0..=(case.size / 8).max(2).min(case.size));
            case.size = lower.max(*self.sizes.start()).max(1);
        }
        if again.is_some() {
            return Proposal::Case(case);
        }
        shapes.rotate_left(1);
        let shape =
            self.helpful.choose(dice).filter(|_| dice.random_bool(0.5)).unwrap_or(&shapes[0]);
        let goes_with = |own: &&str| self.trials.format.family(&format!("{own}+{shape}")).is_ok();
        let kept = case.family.split('+').filter(goes_with).filter(|_| dice.random_ratio(3, 4));
        case.family = kept.take(3).chain([shape.as_str()]).collect::<Vec<_>>().join("+");
        case.seed += dice.random_range(0..4);
        Proposal::Steered(case, shape.clone())
    }

    fn edit_of(&mut self, parents: &[Arc<Vec<u8>>]) -> Option<Proposal> {
        let parent = parents.choose(&mut self.dice)?;
        let edit = self.trials.format.variations(parent, self.dice.random()).next()?;
        Some(Proposal::Edit("edit", edit))
    }

    fn run(&mut self, proposals: Vec<Proposal>, is_enough: impl Fn(&Pool) -> bool) -> Result<()> {
        let (trials, sizes, crowded) = (self.trials, self.sizes.clone(), self.pool.crowded());
        let (is_heavy, has_rare) = (self.is_heavy, !crowded.is_empty() && !self.pool.is_balanced());
        let is_wanted =
            |tried: &Tried| tried.answer.as_ref().is_some_and(|it| !crowded.contains(&it.key));
        let work = |proposal| {
            let (case, shape) = match proposal {
                Proposal::Case(case) => (Some(case), None),
                Proposal::Steered(case, shape) => (Some(case), Some(shape)),
                Proposal::Edit(name, edit) => (edit.apply().and_then(|it| written(name, it)), None),
            };
            let mut case = case.filter(|case| sizes.contains(&case.size));
            let probe =
                case.clone().filter(|it| is_heavy && shape.is_some() && it.size > PROBE_SIZE);
            if let Some(mut probe) = probe {
                probe.size = PROBE_SIZE;
                let tried = trials.attempt(&probe, 1).ok().and_then(|trial| trial.tried);
                case = case.filter(|_| tried.as_ref().is_some_and(is_wanted));
            }
            Ok((case.map_or(Ok(Trial::default()), |case| trials.attempt(&case, 1))?, shape))
        };
        if is_enough(&self.pool) || trials.is_reference_slow() {
            return Ok(());
        }
        let jobs = trials.toolkit.context.jobs;
        parallel::each(jobs, proposals.into_iter(), work, |(trial, shape)| {
            self.inputs_left = self.inputs_left.saturating_sub(trial.made);
            if let Some(tried) = trials.settle(trial).filter(|tried| tried.answer.is_some()) {
                self.helpful.extend(shape.filter(|_| has_rare && is_wanted(&tried)));
                // It differs from a rare input in one place, which tells more than a random one does.
                let is_near_miss = has_rare && tried.case.family == "edit" && !is_wanted(&tried);
                let goes_first = is_near_miss && self.near_misses_left > 0;
                self.near_misses_left -= usize::from(goes_first);
                self.pool.all.insert(if goes_first { 0 } else { self.pool.all.len() }, tried);
            }
            let is_over = is_enough(&self.pool) || self.inputs_left == 0;
            Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })
    }
}
