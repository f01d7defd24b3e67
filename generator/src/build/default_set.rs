//! The cases that a format gets when nobody plans them. Later releases may choose others.

use std::collections::HashSet;
use std::hash::BuildHasher;

use crate::shapes::table::{SMALL, TABLE, TELLING_WHEN_SMALLER, fits};
use crate::shapes::{Effect, Need, Shape};
use crate::{Error, Format};

const MOST_CASES: usize = 100;
const MOST_LARGE: usize = 58;
const QUICK_SIZE: usize = 33;
/// The full-size cases get this many hundredths of the bytes that all large ones would have at
/// that size. The others are made this many times smaller, and leave some places to small cases.
const FULL_SIZE_SHARE: usize = 40;
const REDUCTION: usize = 16;
const MOST_LARGE_WHEN_REDUCED: usize = 50;
/// Inputs of up to so many bytes are not worth reducing.
const LIGHT: usize = 4096;

/// One line of a test plan.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlannedCase {
    /// A name for [`Format::family`].
    pub family: String,
    /// One of [`Format::sizes`].
    pub size: usize,
    /// Different for each case of a set that would otherwise be the same.
    pub seed: u64,
    /// A short input that no family makes, which a plan spells out. `family` then only names it.
    pub input: Option<String>,
}

impl PlannedCase {
    /// What a family makes of a size and a seed.
    pub fn new(family: &str, size: usize, seed: u64) -> Self {
        Self { family: family.into(), size, seed, input: None }
    }

    /// The seed for another round of a set. It keeps the variant that `seed` picks, and round 0
    /// keeps it whole.
    pub fn reseeded(seed: u64, round: u64) -> u64 {
        seed.wrapping_add(round.wrapping_mul(1200))
    }

    /// Letters, digits and hyphens, to name its files.
    pub fn name(&self) -> String {
        format!("{}-{}", self.family.replace('+', "-"), self.size)
    }
}

impl Format {
    /// At most 100 cases, small before large. Each has the size and the shape that it names, and
    /// each large one differs from the rest in its shape. A caller that builds every case anyway,
    /// and drops those that fall short, need not have the full-size ones built here too.
    pub fn planned_set(&self, builds_full_size: bool) -> Result<Vec<PlannedCase>, Error> {
        let plain = self.family("random")?.build(self.full_size(), 0)?;
        let largest = if plain.has_size { self.full_size() } else { plain.size.max(1) };
        let is_heavy = plain.input.len() > LIGHT && self.roles().principal.is_some();
        drop(plain);
        let mut set = match is_heavy {
            true => self.with_reduced_cases(largest, builds_full_size),
            false => self.with_large_cases(largest, largest),
        };
        for &(size, recipes) in SMALL {
            recipes.split_whitespace().for_each(|recipe| _ = set.add(recipe, size));
        }
        // Buffers and tables are often a power of two long.
        let past_a_power = (1 << (largest.max(2) - 1).ilog2()) + 1;
        let mut sizes = vec![5, 8, 30, 3, 100, 12, 1025, 7, 4, 64, 6, 300, past_a_power, 9, 16, 2];
        if self.roles().principal.is_none() {
            sizes = vec![largest, 10, largest, 30, largest, 60, 5];
        }
        let recipes = ["mixed", "random", "mixed"].into_iter().cycle();
        for (size, recipe) in sizes.into_iter().cycle().zip(recipes).take(3 * MOST_CASES) {
            if size < 2000 || set.cases.iter().all(|case| case.size != size) {
                set.add(recipe, size);
            }
        }
        set.cases.sort_by_key(|case| case.size);
        set.failure.map_or(Ok(set.cases), Err)
    }

    /// The input of `case`, unless the rules leave it short of its size or its shape.
    pub fn faithful_input(&self, case: &PlannedCase) -> Result<Option<Vec<u8>>, Error> {
        if let Some(input) = &case.input {
            return Ok(Some(input.clone().into_bytes()));
        }
        match self.family(&case.family)?.build(case.size, case.seed) {
            Ok(made) => Ok((made.has_size && made.has_shape).then_some(made.input)),
            Err(Error::NoInput(_)) => Ok(None),
            Err(other) => Err(other),
        }
    }

    /// The large cases of the [default set](Self::planned_set), or nearly so: they are told apart by
    /// small inputs, which takes no time.
    pub fn large_cases(&self) -> Vec<PlannedCase> {
        self.with_large_cases(self.full_size(), QUICK_SIZE).cases
    }

    /// The most telling large cases at the full size, and the rest at a moderate one.
    fn with_reduced_cases(&self, largest: usize, builds_full_size: bool) -> Set<'_> {
        let moderate = (largest / REDUCTION).max(largest.min(2 * QUICK_SIZE) / 2).max(1);
        let mut set = self.with_large_cases(largest, moderate);
        let weights = std::mem::take(&mut set.lengths);
        let mut room = weights.iter().sum::<usize>() * FULL_SIZE_SHARE / 100;
        let mut weighed: Vec<_> = std::mem::take(&mut set.cases).into_iter().zip(weights).collect();
        let may_be_smaller = |case: &PlannedCase| {
            let first = case.family.split('+').next();
            TELLING_WHEN_SMALLER.split_whitespace().any(|shape| Some(shape) == first)
        };
        // The bytes go to the cases that tell the most for each byte.
        let mut places = 1..;
        weighed.sort_by_cached_key(|(case, weight)| {
            let doubt = if may_be_smaller(case) { 12 } else { 2 + self.generality(case) };
            places.next().map(|place| place * doubt * weight)
        });
        (set.made_up_to, set.inputs) = (largest, HashSet::new());
        let mut reduced = Vec::new();
        for (case, weight) in weighed {
            match room.checked_sub(weight) {
                Some(left) if !builds_full_size => {
                    set.cases.push(case);
                    room = left;
                }
                Some(left) if set.push(case.clone()) => room = left,
                _ => reduced.push(PlannedCase { size: moderate, ..case }),
            }
        }
        // Where cases share an answer, the later ones are the first to be replaced.
        set.cases.sort_by_key(|case| self.generality(case));
        reduced.sort_by_key(|case| !may_be_smaller(case));
        for case in reduced {
            if set.cases.len() < MOST_LARGE_WHEN_REDUCED {
                set.push(case);
            }
        }
        set
    }

    /// From 0, for a case that shapes the structure of this kind of input, to 2, for one that
    /// only picks values. A slow program mostly needs one structure, at the full size.
    fn generality(&self, case: &PlannedCase) -> usize {
        let first = self.fitting().find(|shape| case.family.split('+').next() == Some(shape.name));
        let collides = |shape: &Shape| fits().any(|it| (it.0, it.1) == (shape.name, Need::Keys));
        match first.map(|shape| shape.effect) {
            // Keys that collide show nothing in a small table.
            _ if first.is_some_and(collides) => 0,
            Some(Effect::Tree(_) | Effect::Graph(_) | Effect::Grid(_)) => 0,
            Some(Effect::Points(_) | Effect::Ranges(_) | Effect::Split(_)) => 0,
            Some(Effect::Values(_) | Effect::Parameters(_) | Effect::Mixed) => 2,
            _ => 1,
        }
    }

    fn with_large_cases(&self, largest: usize, made_up_to: usize) -> Set<'_> {
        let (cases, lengths, inputs, failure) = Default::default();
        let mut set = Set { format: self, cases, lengths, inputs, largest, made_up_to, failure };
        let kinds = TABLE.iter().filter(|row| self.roles().has(row.need));
        let mut queues: Vec<_> =
            kinds.map(|row| (row.turns, row.large.split_whitespace())).collect();
        for _ in 0..MOST_LARGE {
            for (turns, queue) in &mut queues {
                for _ in 0..*turns {
                    queue.any(|recipe| set.cases.len() < MOST_LARGE && set.add(recipe, largest));
                }
            }
        }
        set
    }
}

struct Set<'a> {
    format: &'a Format,
    cases: Vec<PlannedCase>,
    /// The bytes of each case, at the size at which it was compared.
    lengths: Vec<usize>,
    inputs: HashSet<u64>,
    largest: usize,
    /// A case that is left out for lack of time would make the set depend on the host.
    failure: Option<Error>,
    /// A larger case is compared with the others at this size.
    made_up_to: usize,
}

impl Set<'_> {
    /// Returns whether the recipe fits, and gives something new of its size and shape.
    fn add(&mut self, recipe: &str, size: usize) -> bool {
        let (mut shapes, mut variant): (Vec<&Shape>, _) = (Vec::new(), None);
        let is_suitable = |shape: &&Shape| {
            !matches!(shape.effect, Effect::Points(_)) || self.format.has_coordinates()
        };
        for (position, part) in recipe.split('+').enumerate() {
            match self.format.fitting().find(|shape| shape.name == part).filter(is_suitable) {
                Some(shape) => shapes.push(shape),
                None if position == 0 => return false,
                None => variant = part.parse().ok().or(variant),
            }
        }
        let family = shapes.iter().map(|shape| shape.name).collect::<Vec<_>>().join("+");
        let size = size.min(self.largest);
        let repeats =
            self.cases.iter().filter(|case| case.family == family && case.size == size).count();
        self.push(PlannedCase::new(&family, size, variant.unwrap_or(0) + 4 * repeats as u64))
    }

    fn push(&mut self, case: PlannedCase) -> bool {
        let is_new = self.cases.len() < MOST_CASES && self.failure.is_none() && self.is_new(&case);
        self.cases.extend(is_new.then_some(case));
        is_new
    }

    fn is_new(&mut self, case: &PlannedCase) -> bool {
        let compared = PlannedCase { size: case.size.min(self.made_up_to), ..case.clone() };
        match self.format.faithful_input(&compared) {
            Ok(Some(input)) => {
                let is_new = self.inputs.insert(self.inputs.hasher().hash_one(&input));
                self.lengths.extend(is_new.then_some(input.len()));
                is_new
            }
            Err(late @ Error::OutOfTime(_)) => {
                self.failure = Some(late);
                false
            }
            _ => false,
        }
    }
}
