//! The attempts at one input, and what they reached.

use std::time::{Duration, Instant};

use super::builder::{Builder, Stuck, TINY_SIZE};
use super::effort::{EFFORTS, Effort};
use super::fidelity::is_tree_like;
use super::limits::{MOST_MEMORY, MOST_TIME};

use crate::Error;
use crate::format::Format;
use crate::format::input::Input;
use crate::format::read::{read, validate};
use crate::format::write::write;
use crate::random::Random;
use crate::shapes::{Effect, Shape, Style, chosen};

/// An attempt fails only under rules that the solver cannot see through.
const MOST_ATTEMPTS: usize = 40;
/// After this many, the family's shapes are given up, and then its size.
const SHAPED_ATTEMPTS: usize = 3;

/// The search for the largest size that can be built starts here.
const SMALL_SIZE: usize = 8;

/// Beyond this, efforts that failed at a lower size are not tried first again.
const CHEAP_SIZE: usize = 4096;

/// A legal input, and how near it came to what was asked for.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// Its text.
    pub input: Vec<u8>,
    /// The value of the format's principal size, in the largest test case if there are several.
    pub size: usize,
    /// False if the rules have kept it smaller than it was meant to be. It is true, with a lower
    /// `size`, where a shape such as `clique` wants that or where sizes share a bound.
    pub has_size: bool,
    /// False if the rules have left no room for a shape that the family names.
    pub has_shape: bool,
}

impl Format {
    /// The value of the principal size in `input`, in its largest test case if there are several.
    /// `None` if the input is illegal, or if the format has no [size](Self::size_name).
    pub fn size_of(&self, input: &[u8]) -> Option<usize> {
        self.size_in(&read(self.model(), input).ok()?)
    }

    pub(crate) fn size_in(&self, input: &Input) -> Option<usize> {
        let largest = input.columns[self.roles().principal?].iter().max();
        Some(largest.and_then(|size| usize::try_from(size).ok()).unwrap_or(0))
    }
}

pub(super) struct Attempts<'a> {
    format: &'a Format,
    family: &'a Style,
    size: usize,
    random: Random,
    time: Duration,
    deadline: Instant,
    /// Why the last attempt failed.
    obstacle: String,
    best: Option<Generated>,
    /// The last input was made at the whole size, by `mixed` in place of the family.
    is_stand_in: bool,
    /// The one of the efforts that worked last.
    effort: usize,
}

/// Whether it gave a legal input.
type Attempt = Result<bool, Error>;

impl<'a> Attempts<'a> {
    pub fn new(
        format: &'a Format,
        family: &'a Style,
        size: usize,
        seed: u64,
        time: Duration,
    ) -> Self {
        let mut names: Vec<_> = family.shapes.iter().map(|shape| shape.name).collect();
        names.sort_unstable();
        // Beyond the tiny sizes a seed makes the same choices at every size, so that what is
        // measured on a moderate input holds for the full one.
        let random = Random::named(seed, size.min(TINY_SIZE as usize + 1), &names.join("+"));
        let time = time.min(MOST_TIME);
        Self {
            format,
            family,
            size,
            random,
            time,
            deadline: Instant::now() + time,
            obstacle: String::new(),
            best: None,
            is_stand_in: false,
            effort: 0,
        }
    }

    pub fn best(mut self) -> Result<Generated, Error> {
        let is_constructed = self.format.model().prefers_construction;
        if is_constructed {
            self.by_construction()?;
        }
        if self.best.is_none() {
            self.by_repair()?;
        }
        if !is_constructed && !self.is_done() {
            let (repaired, is_stand_in) = (self.best.take(), self.is_stand_in);
            self.by_construction()?;
            if let Some(repaired) = repaired {
                self.keep_unless_outgrown(repaired, is_stand_in);
            }
        }
        let cause = "the rules may contradict each other; in the last attempt";
        self.best.ok_or_else(|| Error::NoInput(format!("{cause} {}", self.obstacle)))
    }

    /// A repaired input keeps its bytes unless the constructed one is larger. A stand-in keeps them
    /// also against one that is below the size on purpose.
    fn keep_unless_outgrown(&mut self, mut repaired: Generated, is_stand_in: bool) {
        if let Some(built) = &self.best {
            let is_on_purpose = built.has_size && built.size < self.size;
            if built.size > repaired.size && !(is_stand_in && is_on_purpose) {
                return;
            }
            repaired.has_size = built.has_size && repaired.size >= built.size;
        }
        self.best = Some(repaired);
    }

    fn is_done(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.has_size || best.size >= self.format.full_size())
    }

    /// Finds the largest size that can be built. Failures are cheap at small sizes, so after one
    /// attempt at the whole size it works upwards.
    fn by_construction(&mut self) -> Result<(), Error> {
        let wanted = self.size.min(self.format.full_size());
        if self.attempt(wanted, Some(EFFORTS[0]), &[])? && self.is_done() {
            return Ok(());
        }
        let (mut reached, mut size) = (0, SMALL_SIZE.min(wanted));
        while reached < wanted && self.construct_near(size)? {
            (reached, size) = (size, size.saturating_mul(4).min(wanted));
        }
        while !self.is_done() && size - reached > 1 {
            let middle = reached.midpoint(size);
            if self.construct_near(middle)? { reached = middle } else { size = middle }
        }
        Ok(())
    }

    /// Some rules allow only even sizes, or only odd ones.
    fn construct_near(&mut self, size: usize) -> Attempt {
        if size <= CHEAP_SIZE {
            self.effort = 0;
        }
        for size in (size.max(2) - 1..=size).rev() {
            for step in 0..EFFORTS.len() {
                let place = (self.effort + step) % EFFORTS.len();
                if self.attempt(size, Some(EFFORTS[place]), EFFORTS[place].stand_in)? {
                    self.effort = place;
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Stored plans rest on the order of these attempts.
    fn by_repair(&mut self) -> Result<(), Error> {
        for attempt in 0..MOST_ATTEMPTS {
            let size = match attempt.checked_sub(2 * SHAPED_ATTEMPTS) {
                None => self.size,
                // A tiny input can be impossible where a small one is not.
                Some(further) => (self.size.unbounded_shr(further as u32 + 1))
                    .max((further % 8 + 1).min(*self.format.sizes().end())),
            };
            if self.attempt(size, None, if attempt < SHAPED_ATTEMPTS { &[] } else { &["mixed"] })? {
                break;
            }
        }
        Ok(())
    }

    fn attempt(&mut self, size: usize, effort: Option<Effort>, stand_in: &[&str]) -> Attempt {
        let shapes = self.format.fitting().filter(|shape| stand_in.contains(&shape.name));
        let (plain, is_shaped) = (Style { shapes: shapes.collect() }, stand_in.is_empty());
        let family = if is_shaped { self.family } else { &plain };
        let mut draft =
            Builder::new(self.format, family, size, effort, &mut self.random, self.deadline);
        let model = draft.model;
        match draft.build() {
            Ok(()) => {}
            Err(Stuck::In(scope)) => {
                let rule = model.cite(model.scopes[scope].rule);
                self.obstacle = format!("no value was left for {rule}");
                return Ok(false);
            }
            Err(Stuck::TooLarge) => {
                return Err(Error::NoInput(format!(
                    "it would need over {} GiB of memory, or more than this process may have; \
                     bound a sum, or give a smaller --size",
                    MOST_MEMORY >> 30
                )));
            }
            Err(Stuck::Late) => return Err(Error::OutOfTime(self.time)),
        }
        let input = write(model, &draft.input);
        let reached = self.format.size_in(&draft.input).unwrap_or(size);
        let is_shown = |shape: &&Shape| match shape.effect {
            Effect::Random => chosen!(draft.case.style, Aspect).is_none(),
            Effect::Mixed => true,
            Effect::Tree(tree) => is_tree_like(model, &draft.input, tree),
            _ => false,
        };
        let has_shape = if is_shaped {
            draft.fidelity.is_kept()
        } else {
            self.family.shapes.iter().all(is_shown)
        };
        let is_whole = size >= self.size && !draft.is_short;
        drop(draft);
        if let Err(violation) = validate(model, &input) {
            self.obstacle = violation.cause;
            return Ok(false);
        }
        // A stand-in for the family may have drawn a shape that is small on purpose.
        self.is_stand_in = is_whole && !is_shaped && effort.is_none();
        let is_as_meant = is_whole && !self.is_stand_in;
        let found = Generated {
            input,
            size: reached,
            has_size: reached >= self.size || is_as_meant && self.size <= self.format.full_size(),
            has_shape,
        };
        let rank = |it: &Generated| (it.has_size, it.size);
        if self.best.as_ref().is_none_or(|best| rank(best) < rank(&found)) {
            self.best = Some(found);
        }
        Ok(true)
    }
}
