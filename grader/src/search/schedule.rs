//! Which inputs a search for a failure tries next, and for how long.
//!
//! The search goes in rounds. Most mistakes show on a tiny input, and those are cheap, so a round
//! starts with thousands of them. The programs' constants, the smallest inputs and edits of the
//! inputs that were kept follow, and then a few dozen inputs at each medium size. Each generator
//! then gets one input of a moderate size, which shows what strains the program. The rest of the
//! time goes into full sizes, the straining ones first.
//!
//! The order depends on the seed and on the costs that are recorded. Time only cuts a step short.

use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::budget::Budget;
use super::candidate::Recipe;

/// The most of the time left that each step takes. Full-size inputs get the rest.
const TINY_SHARE: f64 = 0.25;
const CONSTANTS_SHARE: f64 = 0.06;
const SMALLEST_SHARE: f64 = 0.04;
const EDITS_SHARE: f64 = 0.08;
/// For a list that holds every legal input, and for edits where fresh inputs are seldom legal.
const FAVOURED_SHARE: f64 = 0.7;
const CONSTANT_SIZES_SHARE: f64 = 0.08;
const MEDIUM_SHARE: f64 = 0.12;
const MODERATE_SHARE: f64 = 0.25;
/// The least time that the first input gets, so that even the shortest search tries one.
const LEAST_TIME: Duration = Duration::from_secs(2);

/// However much time there is, a round goes on after this many inputs of a step.
const TINY_INPUTS: usize = 3000;
const INPUTS_PER_CONSTANT: usize = 60;
const SMALLEST_INPUTS: usize = 400;
const EDITS: usize = 1000;
const INPUTS_PER_MEDIUM_SIZE: usize = 48;

/// Each is drawn as often as it is listed. Most slips show from 3 to 6 items on.
const TINY_SIZES: [usize; 20] = [1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 8, 8, 10, 10, 13];
pub const LARGEST_TINY_SIZE: usize = 13;
/// The first tiny inputs stay among the least sizes, and each of them widens the choice by one.
const FIRST_CHOICE: usize = 3;
/// The steps are short while a brute force may give out, and then just past powers of two.
#[rustfmt::skip]
const MEDIUM_SIZES: [usize; 14] = [
    17, 21, 26, 33, 65, 129, 257, 1025, 4097, 16385, 65537, (1 << 20) + 1, (1 << 31) + 1, (1 << 40) + 1,
];

/// A generator stands out when it costs this many times the median, and more than noise.
const OUTSTANDING: f64 = 1.4;
/// So many that stand out go first at full size, for time and again for memory.
const MOST_LEADERS: usize = 5;

/// What a schedule needs to know of a generator.
#[derive(Debug, Clone, Copy)]
pub struct Profile {
    /// Otherwise it is a command, whose only size is 1.
    pub is_sized: bool,
    pub moderate: usize,
    pub full: usize,
    pub uses_seed: bool,
    /// Its every seed gives something new.
    pub is_random: bool,
    pub goes_small: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    First,
    Tiny,
    Constants,
    Smallest,
    Edits,
    ConstantSizes,
    /// With its place among the medium sizes.
    Medium(usize),
    Moderate,
    Full,
}

pub struct Step {
    pub phase: Phase,
    /// Empty for a phase whose inputs are not made from recipes.
    pub recipes: Box<dyn Iterator<Item = Recipe> + Send>,
    pub most_runs: usize,
    pub budget: Budget,
}

/// Milliseconds of CPU and KiB of memory, each in units of its noise.
pub type Cost = [f64; 2];

#[derive(Default, Clone)]
struct Record {
    moderate_turns: usize,
    full_turns: usize,
    /// The latest moderate input, until the generator has had a turn at full size.
    probe: Option<(Recipe, Cost)>,
}

/// What a search has learnt that bears on its schedule.
#[derive(Default)]
pub struct Findings {
    pub constants: Vec<i128>,
    /// The list of the smallest inputs holds every legal one.
    pub has_few_inputs: bool,
    pub is_mostly_illegal: bool,
}

#[derive(Default)]
pub struct Schedule {
    pub findings: Findings,
    order: Order,
    records: Vec<Record>,
    /// `None` before the first step.
    phase: Option<Phase>,
    round: usize,
    tiny_turns: usize,
    medium_turns: usize,
    medium_budget: Option<Budget>,
}

impl Schedule {
    pub fn new(profiles: &[Profile], seed: u64) -> Self {
        let records = vec![Record::default(); profiles.len()];
        Self { order: Order::new(profiles, seed), records, ..Self::default() }
    }

    /// `budget` is that of the whole search.
    pub fn next(&mut self, budget: Budget) -> Step {
        let Order { profiles, small, .. } = &self.order;
        let largest = small.iter().map(|&at| profiles[at].moderate).max().unwrap_or(0);
        let medium_sizes = MEDIUM_SIZES.iter().take_while(|&&size| size < largest).count();
        let medium = |at| if at < medium_sizes { Phase::Medium(at) } else { Phase::Moderate };
        let phase = match self.phase {
            None => Phase::First,
            Some(Phase::First | Phase::Full) => Phase::Tiny,
            Some(Phase::Tiny) => Phase::Constants,
            Some(Phase::Constants) => Phase::Smallest,
            Some(Phase::Smallest) => Phase::Edits,
            Some(Phase::Edits) => Phase::ConstantSizes,
            Some(Phase::ConstantSizes) => medium(0),
            Some(Phase::Medium(at)) => medium(at + 1),
            Some(Phase::Moderate) => Phase::Full,
        };
        self.round += usize::from(self.phase.replace(phase) == Some(Phase::Full));
        let Findings { constants, has_few_inputs, is_mostly_illegal } = &self.findings;
        let (most_runs, budget) = match phase {
            Phase::First => (1, budget.at_least(LEAST_TIME)),
            Phase::Tiny => (TINY_INPUTS, budget.share(TINY_SHARE)),
            Phase::Constants => {
                (INPUTS_PER_CONSTANT * constants.len(), budget.share(CONSTANTS_SHARE))
            }
            Phase::Smallest if *has_few_inputs => (usize::MAX, budget.share(FAVOURED_SHARE)),
            Phase::Smallest => (SMALLEST_INPUTS, budget.share(SMALLEST_SHARE)),
            Phase::Edits if *is_mostly_illegal => (TINY_INPUTS, budget.share(FAVOURED_SHARE)),
            Phase::Edits => (EDITS, budget.share(EDITS_SHARE)),
            Phase::ConstantSizes => (usize::MAX, budget.share(CONSTANT_SIZES_SHARE)),
            Phase::Medium(at) => {
                let all = self.medium_budget.take().filter(|_| at > 0);
                let all = self.medium_budget.insert(all.unwrap_or(budget.share(MEDIUM_SHARE)));
                (usize::MAX, all.share(1.0 / (medium_sizes - at) as f64))
            }
            Phase::Moderate => (usize::MAX, budget.share(MODERATE_SHARE)),
            Phase::Full => (usize::MAX, budget),
        };
        Step { phase, recipes: self.recipes(phase), most_runs, budget }
    }

    fn recipes(&self, phase: Phase) -> Box<dyn Iterator<Item = Recipe> + Send> {
        let listed = match phase {
            Phase::First if self.order.small.is_empty() => self.full(),
            Phase::First | Phase::Tiny => return self.order.clone().tiny_from(self.tiny_turns),
            Phase::Constants | Phase::Smallest | Phase::Edits => Vec::new(),
            Phase::ConstantSizes => self.constant_sizes(),
            Phase::Medium(at) => self.medium(MEDIUM_SIZES[at]),
            Phase::Moderate => self.moderate(),
            Phase::Full => self.full(),
        };
        Box::new(listed.into_iter())
    }

    /// Leaves out the rest of a round that has begun, so that the next step is of tiny inputs.
    pub fn end_round(&mut self) {
        self.phase =
            self.phase.map(|phase| if phase == Phase::First { phase } else { Phase::Full });
    }

    /// One more recipe of the current step has had its turn. `cost` is that of a run that passed.
    pub fn record(&mut self, recipe: Recipe, cost: Option<Cost>) {
        let record = &mut self.records[recipe.generator];
        match self.phase {
            Some(Phase::Medium(_) | Phase::ConstantSizes) => self.medium_turns += 1,
            Some(Phase::Moderate) => {
                record.moderate_turns += 1;
                record.probe = cost.map(|cost| (recipe, cost));
            }
            Some(Phase::Full) => (record.full_turns, record.probe) = (record.full_turns + 1, None),
            _ => self.tiny_turns += 1,
        }
    }

    /// Each constant and its neighbours as the size, the cheapest first.
    fn constant_sizes(&self) -> Vec<Recipe> {
        let Order { profiles, random, .. } = &self.order;
        let constants = self.findings.constants.iter().filter_map(|&it| usize::try_from(it).ok());
        let mut sizes: Vec<_> =
            constants.flat_map(|it| [it - 1, it, it.saturating_add(1)]).collect();
        sizes.sort_unstable();
        let recipes = sizes.into_iter().flat_map(|size| {
            let able = random.iter().filter(move |&&at| profiles[at].full >= size);
            able.take(2).map(move |&at| self.order.recipe(at, size, self.round))
        });
        recipes.collect()
    }

    fn medium(&self, size: usize) -> Vec<Recipe> {
        let Order { profiles, small, .. } = &self.order;
        let able: Vec<_> = small.iter().filter(|&&at| profiles[at].moderate > size).collect();
        let turns = self.medium_turns..self.medium_turns + INPUTS_PER_MEDIUM_SIZE;
        turns.map(|turn| self.order.recipe(*able[turn % able.len()], size, turn)).collect()
    }

    /// Those that have waited longest come first.
    fn moderate(&self) -> Vec<Recipe> {
        let profiles = &self.order.profiles;
        let mut due: Vec<_> =
            (0..profiles.len()).filter(|&at| profiles[at].full > LARGEST_TINY_SIZE).collect();
        due.sort_by_key(|&at| self.records[at].moderate_turns);
        due.into_iter().map(|at| self.order.recipe(at, profiles[at].moderate, self.round)).collect()
    }

    /// Those that strained the program come first, with the seed that did, and then those that
    /// have waited longest.
    fn full(&self) -> Vec<Recipe> {
        let mut recipes = self.leaders(0);
        // The hungriest need not wait for all the slow ones.
        for (rank, hungry) in self.leaders(1).into_iter().enumerate() {
            recipes.insert((2 * rank + 1).min(recipes.len()), hungry);
        }
        let mut rest = Vec::from_iter(0..self.records.len());
        rest.sort_by_key(|&at| self.records[at].full_turns);
        recipes.extend(rest.into_iter().map(|at| self.order.recipe(at, usize::MAX, self.round)));
        let mut listed = std::collections::HashSet::new();
        recipes.retain(|recipe| listed.insert(*recipe));
        recipes
    }

    fn leaders(&self, resource: usize) -> Vec<Recipe> {
        let probes = self.records.iter().filter_map(|record| record.probe);
        let mut probes: Vec<_> = probes.map(|(recipe, cost)| (recipe, cost[resource])).collect();
        probes.sort_by(|a, b| b.1.total_cmp(&a.1));
        let median = probes.get(probes.len() / 2).map_or(0.0, |(_, cost)| *cost);
        let outstanding =
            probes.iter().filter(|(_, cost)| *cost > median * OUTSTANDING + 1.0).count();
        probes.truncate(outstanding.clamp(1, MOST_LEADERS));
        probes.iter().map(|(it, _)| it.at_size(self.order.profiles[it.generator].full)).collect()
    }
}

/// The recipes that a seed stands for.
#[derive(Clone, Default)]
pub struct Order {
    profiles: Vec<Profile>,
    seed: u64,
    /// The generators of tiny inputs, shuffled, since like shapes are neighbours in their list.
    small: Vec<usize>,
    random: Vec<usize>,
}

impl Order {
    pub fn new(profiles: &[Profile], seed: u64) -> Self {
        let mut small: Vec<_> = (0..profiles.len()).filter(|&at| profiles[at].goes_small).collect();
        small.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        let mut random: Vec<_> =
            small.iter().copied().filter(|&at| profiles[at].is_random).collect();
        if random.is_empty() {
            random = small.iter().copied().filter(|&at| profiles[at].uses_seed).collect();
        }
        Self { profiles: profiles.to_vec(), seed, small, random }
    }

    /// Random inputs alternate with each shape in its turn.
    pub fn tiny_from(self, first: usize) -> Box<dyn Iterator<Item = Recipe> + Send> {
        Box::new((first..).map_while(move |turn| {
            let mut dice = ChaCha8Rng::from_seed(*self.hash(usize::MAX, turn).as_bytes());
            let shape = self.small[(turn / 2).checked_rem(self.small.len())?];
            let random = self.random.choose(&mut dice).filter(|_| turn % 2 == 1);
            let size = TINY_SIZES[dice.random_range(0..TINY_SIZES.len().min(FIRST_CHOICE + turn))];
            Some(self.recipe(random.copied().unwrap_or(shape), size, turn))
        }))
    }

    /// A generator keeps its seed through a round, and so makes the same shape at every size.
    pub fn recipe(&self, generator: usize, size: usize, round: usize) -> Recipe {
        let Profile { full, uses_seed, .. } = self.profiles[generator];
        // Generators often read their seed into an `int`.
        let seed = u32::from_le_bytes(self.hash(generator, round).as_bytes().as_chunks().0[0]) >> 1;
        Recipe::new(generator, size.min(full), if uses_seed { seed.into() } else { 0 })
    }

    fn hash(&self, generator: usize, round: usize) -> blake3::Hash {
        blake3::hash(
            [self.seed, generator as u64, round as u64].map(u64::to_le_bytes).as_flattened(),
        )
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::time::Instant;

    use super::*;

    thread_local!(static NOW: Cell<Instant> = Cell::new(Instant::now()));

    const PROFILE: Profile = Profile {
        is_sized: true,
        moderate: 10_000,
        full: 120_000,
        uses_seed: true,
        is_random: false,
        goes_small: true,
    };

    /// The recipes of one round of ten seconds, where each run takes `run` and costs `cost`.
    fn round(run: Duration, cost: impl Fn(Recipe) -> Cost) -> Vec<(Phase, Recipe)> {
        let (mut schedule, mut tried) = (Schedule::new(&[PROFILE; 20], 1), Vec::new());
        let whole = Budget::on(|| NOW.get(), Duration::from_secs(10));
        loop {
            let Step { phase, recipes, most_runs, budget } = schedule.next(whole);
            for recipe in recipes.take(most_runs).take_while(|_| !budget.is_spent()) {
                NOW.set(NOW.get() + run);
                schedule.record(recipe, Some(cost(recipe)));
                tried.push((phase, recipe));
            }
            if phase == Phase::Full {
                return tried;
            }
        }
    }

    fn of(phase: Phase, tried: &[(Phase, Recipe)]) -> Vec<Recipe> {
        tried.iter().filter(|(own, _)| *own == phase).map(|(_, recipe)| *recipe).collect()
    }

    #[test]
    fn a_quick_program_gets_every_generator_at_every_kind_of_size() {
        let tried = round(Duration::from_micros(500), |_| [1.0; 2]);
        assert_eq!(of(Phase::Tiny, &tried).len(), TINY_INPUTS);
        assert!(of(Phase::Tiny, &tried).iter().all(|recipe| recipe.size <= LARGEST_TINY_SIZE));
        assert_eq!(of(Phase::Medium(8), &tried)[0].size, 4097);
        assert_eq!([Phase::Medium(9), Phase::Full].map(|it| of(it, &tried).len()), [0, 20]);
    }

    #[test]
    fn a_slow_program_still_gets_to_the_full_size() {
        let tried = round(Duration::from_millis(400), |_| [1.0; 2]);
        assert_eq!(of(Phase::Tiny, &tried).len(), 6);
        assert!(of(Phase::Full, &tried).len() >= 5, "{tried:?}");
    }

    #[test]
    fn a_round_that_was_ended_at_any_step_is_followed_by_tiny_inputs() {
        for steps in 1..12 {
            let mut schedule = Schedule::new(&[PROFILE], 1);
            (0..steps).for_each(|_| drop(schedule.next(Budget::of(Duration::ZERO))));
            schedule.end_round();
            assert_eq!(schedule.next(Budget::endless()).phase, Phase::Tiny);
        }
    }

    #[test]
    fn what_strains_the_program_goes_first_at_full_size_with_the_same_seed() {
        let cost =
            |it: Recipe| [7, 12].map(|strain| if it.generator == strain { 50.0 } else { 1.0 });
        let tried = round(Duration::from_millis(1), cost);
        let moderate = of(Phase::Moderate, &tried);
        assert_eq!(of(Phase::Full, &tried)[..2], [7, 12].map(|at| moderate[at].at_size(120_000)));
    }
}
