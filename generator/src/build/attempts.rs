//! The attempts at one input, and what they reached.

use std::time::Duration;

use super::builder::{Brief, Stuck, TINY_SIZE, build};
use super::limits::{Deadline, MOST_MEMORY, MOST_TIME};
use crate::Error;
use crate::format::Format;
use crate::format::input::Input;
use crate::format::read::{read, validate};
use crate::format::span::Int;
use crate::format::write::write;
use crate::random::Random;
use crate::shapes::{Effect, Style, catalogue};

/// An attempt fails only under rules that the solver cannot see through.
const MOST_ATTEMPTS: usize = 40;
/// After this many, the family's shapes are given up, and then its size.
const SHAPED_ATTEMPTS: usize = 3;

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

    fn size_in(&self, input: &Input) -> Option<usize> {
        let largest = input.columns[self.roles().principal?].iter().max();
        Some(largest.and_then(|&size| usize::try_from(size).ok()).unwrap_or(0))
    }
}

pub(super) struct Attempts<'a> {
    format: &'a Format,
    family: &'a Style,
    size: usize,
    random: Random,
    time: Duration,
    deadline: Deadline,
    /// Why the last attempt failed.
    obstacle: String,
}

type Attempt = Result<Option<Generated>, Error>;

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
        let (deadline, time) = (Deadline::after(time), time.min(MOST_TIME));
        Self { format, family, size, random, time, deadline, obstacle: String::new() }
    }

    pub fn best(mut self) -> Result<Generated, Error> {
        let found = self.by_repair(0..MOST_ATTEMPTS)?;
        found.ok_or_else(|| {
            Error::NoInput(format!(
                "the rules may contradict each other; in the last attempt {}",
                self.obstacle
            ))
        })
    }

    /// Stored plans rest on the order of these attempts.
    fn by_repair(&mut self, attempts: std::ops::Range<usize>) -> Attempt {
        for attempt in attempts {
            let size = match attempt.checked_sub(2 * SHAPED_ATTEMPTS) {
                None => self.size,
                // A tiny input can be impossible where a small one is not.
                Some(further) => (self.size.unbounded_shr(further as u32 + 1))
                    .max((further % 8 + 1).min(*self.format.sizes().end())),
            };
            if let Some(found) = self.attempt(size, attempt < SHAPED_ATTEMPTS)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn attempt(&mut self, size: usize, is_shaped: bool) -> Attempt {
        let (model, roles) = (self.format.model(), self.format.roles());
        let plain = Style { shapes: catalogue().filter(|shape| shape.name == "mixed").collect() };
        let family = if is_shaped { self.family } else { &plain };
        let brief = Brief { model, roles, family, size: size as Int, deadline: self.deadline };
        let draft = match build(brief, &mut self.random) {
            Ok(draft) => draft,
            Err(Stuck::In(scope)) => {
                let rule = model.cite(model.scopes[scope].rule);
                self.obstacle = format!("no value was left for {rule}");
                return Ok(None);
            }
            Err(Stuck::TooLarge) => {
                return Err(Error::NoInput(format!(
                    "it would need over {} GiB of memory, or more than this process may have; \
                     bound a sum, or give a smaller --size",
                    MOST_MEMORY >> 30
                )));
            }
            Err(Stuck::Late) => return Err(Error::OutOfTime(self.time)),
        };
        let input = write(model, &draft.input);
        let reached = self.format.size_in(&draft.input).unwrap_or(size);
        drop(draft.input);
        if let Err(violation) = validate(model, &input) {
            self.obstacle = violation.cause;
            return Ok(None);
        }
        let mut effects = self.family.shapes.iter().map(|shape| shape.effect);
        let is_shapeless = effects.all(|it| matches!(it, Effect::Random | Effect::Mixed));
        Ok(Some(Generated {
            input,
            size: reached,
            has_size: reached >= self.size || size >= self.size && !draft.is_short,
            has_shape: is_shapeless || is_shaped && draft.has_shape,
        }))
    }
}
