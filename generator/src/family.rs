use std::ops::RangeInclusive;

use crate::Error;
use crate::random::Random;

/// Makes the text of an input from a size that the family allows.
pub(crate) type Make = fn(usize, &mut Random) -> Vec<u8>;

/// Inputs of one shape, made to catch one kind of mistake.
#[derive(Debug)]
pub struct Family {
    pub(crate) name: &'static str,
    pub(crate) catches: &'static str,
    pub(crate) max_size: usize,
    pub(crate) make: Make,
}

impl Family {
    /// The name used on command lines and in test plans.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The mistake that these inputs expose, as a phrase that follows the word "catches".
    pub fn catches(&self) -> &'static str {
        self.catches
    }

    /// The sizes that it can make. A size is the problem's N.
    pub fn sizes(&self) -> RangeInclusive<usize> {
        1..=self.max_size
    }

    /// One legal input. Families with a fixed shape ignore the seed.
    pub fn generate(&self, size: usize, seed: u64) -> Result<Vec<u8>, Error> {
        if !self.sizes().contains(&size) {
            return Err(Error::Size { family: self.name, size, sizes: self.sizes() });
        }
        Ok((self.make)(size, &mut Random::new(seed, size)))
    }
}

/// The name that was probably meant. Of two that are as likely, it is the first.
pub(crate) fn nearest(
    typed: &str,
    names: impl Iterator<Item = &'static str>,
) -> Option<&'static str> {
    let typed = typed.to_lowercase();
    let scored = names.map(|name| (strsim::jaro_winkler(&typed, name), name));
    let best = scored.min_by(|a, b| b.0.total_cmp(&a.0));
    best.filter(|&(likeness, _)| likeness > 0.75).map(|(_, name)| name)
}
