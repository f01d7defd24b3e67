//! The cases that a format gets when nobody plans them. Later releases may choose others.

use std::collections::HashSet;
use std::hash::BuildHasher;

use crate::shapes::{Need, Shape};
use crate::{Error, Format};

const MOST_CASES: usize = 100;
const MOST_LARGE: usize = 58;
const QUICK_SIZE: usize = 33;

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
}

impl PlannedCase {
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

/// For each kind of data, the large cases from the most telling to the least. The first shape must
/// fit, and any other that does not is left out. A number is the seed, where it picks a variant.
#[rustfmt::skip]
const LARGE: &[(Need, &str)] = &[
    (Need::Nothing, "random uniform+ragged+small-parameters mixed mixed mixed+ragged"),
    (Need::Numbers,
     "most+most-parameters+full-ranges+mostly-first-kind high+small-parameters least+least-parameters+wide-ranges \
      extremes+middle-parameters small+matching-parameters negative+small-parameters zeros+middle-parameters dense+matching-parameters \
      few-values+matching-parameters small+middle-parameters most+least-parameters equal+matching-parameters \
      low+most-parameters edge-values magnitudes two-values+matching-parameters"),
    (Need::WideNumbers, "squares powers primes divisors pseudoprimes moduli squares fibonacci"),
    (Need::Keys, "unordered-map+least-parameters python-dict+unrelated python-set+unrelated unordered-sums low-bits"),
    (Need::NumberList,
     "ascending+middle-parameters descending+middle-parameters anti-quicksort+0 organ-pipe alternating+extremes \
      anti-median valley ascending+few-values sawtooth+most-parameters outlier-last+1 outlier-first+0 zigzag \
      anti-quicksort+1 runs slope-outlier descending+dense+most-parameters outlier-middle"),
    (Need::Function, "one-cycle prime-cycles two-cycles long-tail lasso one-cycle"),
    (Need::Keyword, "keyword keyword+tiny-cases keyword+most-cases keyword"),
    (Need::Brackets, "balanced nested flat nearly-balanced nearly-balanced"),
    (Need::Text,
     "one-letter+rest-half+unrelated one-letter+rest-half+near-copies+0 thue-morse+rest-half+unrelated \
      all-letters+unrelated+most-cases two-letters+rest-short+copies periodic+rest-half+copies two-letters+rest-tiny+unrelated \
      fibonacci-word+rest-short+unrelated palindrome one-letter+rest-half+near-copies+1 outlier-last+0+unrelated \
      thue-morse+medium-cases+unrelated one-letter+inverted+rest-least ruler+copies outlier-middle+0 \
      ascending descending runs alternating two-letters+uneven-cases"),
    (Need::Relatives, "copies+uneven-cases near-copies anagrams+uneven-cases copies+rest-short"),
    (Need::Edges,
     "path+in-order+far-vertices+most+phases star+in-order+hub-vertices+phases path+flipped+far-vertices+phases \
      two-arms+shuffled+far-vertices+high star+flipped+phases path+scrambled+deep-vertices+uniform \
      broom+in-order+far-vertices+phases path+backwards+most+any-vertices+phases-reversed caterpillar+shuffled binary-tree+any-vertices \
      path+relabelled+far-vertices+phases-reversed deep-tree+scrambled+near-vertices spider+far-vertices \
      binomial-tree+backwards+phases double-star+most uneven-arms+far-vertices star+in-order+phases-reversed"),
    (Need::Graph,
     "reachable+shuffled+uniform diamonds+in-order layers+shuffled+equal clique+least sparse multi-edges+uniform \
      dense-graph+uniform lattice+shuffled+equal cycle+shuffled two-parts lonely-goal cactus bipartite reachable+small"),
    (Need::WeightedGraph, "anti-dijkstra+in-order anti-spfa+shuffled skips+shuffled anti-spfa+in-order skips+backwards"),
    (Need::Grid,
     "snake+far-marks open+far-marks checkerboard spiral+far-marks percolation+far-marks open+inverted snake+inverted \
      maze+far-marks scattered-walls+walled-marks upright-snake+far-marks wrapping+far-marks+0 wrapping+far-marks+1 \
      h-tree+far-marks percolation+inverted spiral+inverted comb+inverted scattered-walls+far-marks diagonals rings \
      open+first-least+far-marks open+rest-least+far-marks comb h-tree+inverted"),
    (Need::NumberGrid, "winding-slope slope pyramid winding-slope+inverted pyramid+inverted"),
    (Need::Points,
     "vertical horizontal circle collinear+0 corners nearly-collinear+0 parabola point-lattice cross border \
      nearly-collinear+1 clusters collinear+1+in-order far-apart"),
    (Need::Pairs, "collinear+0 collinear+1 vertical horizontal point-lattice"),
    (Need::Ranges,
     "wide-ranges+any-kinds short-ranges nested-ranges touching-ranges+2 single-ranges wide-ranges+mostly-last-kind \
      sliding-ranges+sorted-ranges touching-ranges+1 prefix-ranges full-ranges+least+mostly-first-kind repeated-ranges"),
    (Need::Branches, "mostly-last-kind mostly-first-kind alternating-kinds phases one-kind+0 one-kind+1 phases-reversed"),
    (Need::Parameters, "most-parameters least-parameters middle-parameters edge-parameters small-parameters matching-parameters"),
    (Need::SeveralSizes, "first-least rest-least first-short rest-short rest-half"),
    (Need::Cases, "tiny-cases+mixed most-cases+mixed large-first medium-cases+mixed tiny-cases+random uneven-cases+mixed large-last"),
    (Need::SizedRows, "most-cases largest-cases medium-cases tiny-cases+mixed uneven-cases large-first"),
];

/// Small cases that random ones seldom hit, with their sizes.
#[rustfmt::skip]
const SMALL: &[(usize, &str)] = &[
    (1, "smallest least+least-parameters+rest-least most+most-parameters random"),
    (2, "extremes+edge-parameters far-apart most+least-parameters random"),
    (3, "nearly-collinear+0 corners multi-edges equal+matching-parameters keyword"),
    (4, "nearly-collinear+0 negative keyword nearly-balanced wrapping+far-marks+0 wrapping+far-marks+1"),
    (6, "collinear border touching-ranges+2 keyword balanced lonely-goal first-least rest-least adjacent-marks"),
    (10, "small+matching-parameters keyword nearly-balanced edge-values magnitudes copies two-letters+rest-short+copies"),
];

impl Format {
    /// What [`checked_default_set`](Self::checked_default_set) gives, or no case if that fails.
    pub fn default_set(&self) -> Vec<PlannedCase> {
        self.checked_default_set().unwrap_or_default()
    }

    /// At most 100 cases, small before large. Each has the size and the shape that it names, and
    /// each large one differs from the rest in its shape.
    pub fn checked_default_set(&self) -> Result<Vec<PlannedCase>, Error> {
        let plain = self.family("random")?.build(self.full_size(), 0)?;
        let largest = if plain.has_size { self.full_size() } else { plain.size.max(1) };
        drop(plain);
        let mut set = self.with_large_cases(largest, largest);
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

    /// The large cases of the [default set](Self::default_set), or nearly so: they are told apart by
    /// small inputs, which takes no time.
    pub fn large_cases(&self) -> Vec<PlannedCase> {
        self.with_large_cases(self.full_size(), QUICK_SIZE).cases
    }

    fn with_large_cases(&self, largest: usize, made_up_to: usize) -> Set<'_> {
        let (cases, inputs) = (Vec::new(), HashSet::new());
        let mut set = Set { format: self, cases, inputs, largest, made_up_to, failure: None };
        let kinds = LARGE.iter().filter(|(need, _)| self.roles().has(*need));
        let mut queues: Vec<_> =
            kinds.map(|(need, recipes)| (self.turns(*need), recipes.split_whitespace())).collect();
        for _ in 0..MOST_LARGE {
            for (turns, queue) in &mut queues {
                for _ in 0..*turns {
                    queue.any(|recipe| set.cases.len() < MOST_LARGE && set.add(recipe, largest));
                }
            }
        }
        set
    }

    /// How many cases a kind of data gets in each round. Structure tells more than values do.
    fn turns(&self, need: Need) -> usize {
        match need {
            Need::Edges | Need::Graph | Need::Grid | Need::Points | Need::Text | Need::Numbers => 2,
            _ => 1,
        }
    }
}

struct Set<'a> {
    format: &'a Format,
    cases: Vec<PlannedCase>,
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
        for (position, part) in recipe.split('+').enumerate() {
            match self.format.fitting().find(|shape| shape.name == part) {
                Some(shape) => shapes.push(shape),
                None if position == 0 => return false,
                None => variant = part.parse().ok().or(variant),
            }
        }
        let family = shapes.iter().map(|shape| shape.name).collect::<Vec<_>>().join("+");
        let size = size.min(self.largest);
        let repeats =
            self.cases.iter().filter(|case| case.family == family && case.size == size).count();
        let case = PlannedCase { seed: variant.unwrap_or(0) + 4 * repeats as u64, family, size };
        let is_new = self.cases.len() < MOST_CASES && self.failure.is_none() && self.is_new(&case);
        self.cases.extend(is_new.then_some(case));
        is_new
    }

    fn is_new(&mut self, case: &PlannedCase) -> bool {
        let family = self.format.family(&case.family);
        match family.and_then(|family| family.build(case.size.min(self.made_up_to), case.seed)) {
            Ok(made) if made.has_size && made.has_shape => {
                self.inputs.insert(self.inputs.hasher().hash_one(made.input))
            }
            Err(late @ Error::OutOfTime(_)) => {
                self.failure = Some(late);
                false
            }
            _ => false,
        }
    }
}
