//! A format as a problem's generators and validator. All of it runs in this process.

use std::borrow::Cow;
use std::collections::HashSet;
use std::time::Duration;

use verdikt_generator::{Format, FormatFamily, Generated, PlannedCase};

use super::generator::{Exemplar, Fresh, Generator};
use super::validator::Validator;
use crate::error::{Error, Result};
use crate::model::stored_key::KeyText;
use crate::package::{TestCase, where_flags};
use crate::system::Blob;

/// Far above any input that a format allows.
const LARGEST_INPUT: u64 = 4 << 30;
/// Planned seeds that differ by a multiple of this pick the same variant.
const VARIANTS: u64 = 4;
/// Keeps the seeds that are shown short.
const ROUNDS: u64 = 1_000_000;

/// All that decides what a format says of an input.
pub fn identity(format: &Format) -> String {
    format!("{} {}", env!("CARGO_PKG_VERSION"), format.meaning())
}

/// With the rules of `--where`.
pub fn narrowed(format: &Format, rules: &[String]) -> Result<Format> {
    format.narrowed(rules).map_err(|cause| Error::new(format_args!("--where: {cause}")))
}

/// The rules of `--where` among a validator's arguments, and the other arguments.
pub fn parted(args: Vec<String>) -> (Vec<String>, Vec<String>) {
    let (mut rules, mut others, mut args) = (Vec::new(), Vec::new(), args.into_iter());
    while let Some(arg) = args.next() {
        if arg == "--where" { rules.extend(args.next()) } else { others.push(arg) }
    }
    (rules, others)
}

#[derive(Clone)]
pub struct FormatGenerator {
    format: Format,
    family: FormatFamily,
    /// For a case of the default set, whose seed also picks a variant of its shape.
    planned_seed: Option<u64>,
    largest_size: usize,
    catches: String,
    /// The command up to the family's name, and what follows the seed.
    command: (String, String),
    exemplar: Exemplar,
}

impl FormatGenerator {
    /// One for each large case of the default set, the most telling first, and one for each family
    /// that is not among those. `source` is the shell word by which `verdikt gen` finds the format.
    pub fn all(
        format: &Format,
        source: &str,
        max_size: Option<usize>,
        exemplar: &Exemplar,
    ) -> Vec<Box<dyn Generator>> {
        let command = (format!("verdikt gen {source}"), where_flags(format.added_rules()));
        let (largest, mut names) = (format.full_size(), HashSet::new());
        let large = format.large_cases().into_iter();
        let large =
            large.filter_map(|case| Some((format.family(&case.family).ok()?, Some(case.seed))));
        let mut large: Vec<_> = large
            .filter(|(family, seed)| {
                names.insert((family.name(), seed.map(|seed| seed % VARIANTS)))
            })
            .collect();
        // A single shape stands for all of its variants.
        for (family, seed) in &mut large {
            let is_alone = names.iter().filter(|(name, _)| *name == family.name()).count() == 1;
            if is_alone && !family.name().contains('+') {
                *seed = None;
            }
        }
        let is_new = |family: &FormatFamily| names.iter().all(|(name, _)| *name != family.name());
        let others =
            format.suitable_families().into_iter().filter(is_new).map(|family| (family, None));
        let generator = |(family, planned_seed): (FormatFamily, _)| {
            Box::new(Self {
                format: format.clone(),
                largest_size: max_size.unwrap_or(usize::MAX).min(largest),
                catches: family.catches(),
                family,
                planned_seed,
                command: command.clone(),
                exemplar: exemplar.clone(),
            }) as _
        };
        large.into_iter().chain(others).map(generator).collect()
    }

    fn own_seed(&self, seed: u64) -> u64 {
        self.planned_seed.map_or(seed, |planned| PlannedCase::reseeded(planned, seed % ROUNDS))
    }
}

impl Generator for FormatGenerator {
    fn largest_size(&self) -> Option<usize> {
        Some(self.largest_size)
    }

    fn uses_seed(&self) -> bool {
        true
    }

    fn generate(&self, size: usize, seed: u64, time: Duration) -> Result<Option<Fresh>> {
        match self.family.build_within(size, self.own_seed(seed), time) {
            Ok(Generated { input, size, has_size, has_shape, .. }) => {
                Ok(Some(Fresh { input, size: Some(size), has_size, has_shape }))
            }
            Err(verdikt_generator::Error::OutOfTime(_)) => Ok(None),
            Err(cause) => Err(Error::new(format_args!("`{}` {cause}", self.command(size, seed)))),
        }
    }

    fn command(&self, size: usize, seed: u64) -> String {
        let ((start, end), seed) = (&self.command, self.own_seed(seed));
        format!("{start} {} --size {size} --seed {seed}{end}", self.family.name())
    }

    fn exemplar(&self) -> &Exemplar {
        &self.exemplar
    }

    fn shape(&self) -> String {
        self.family.name()
    }

    fn catches(&self) -> Option<&str> {
        Some(&self.catches)
    }

    fn joined(&self, shapes: &[String]) -> Option<Box<dyn Generator>> {
        let family = self.format.family(&format!("{}+{}", self.shape(), shapes.join("+"))).ok()?;
        Some(Box::new(Self { catches: family.catches(), family, ..self.clone() }))
    }

    /// A promise that a format cannot state is left to the problem's other validators.
    fn may_be_illegal(&self) -> bool {
        true
    }
}

impl Validator for Format {
    fn validation_error(&self, input: &Blob, case: &TestCase) -> Result<Option<String>> {
        let format = narrowed(self, &parted(case.args_for_validator(Format::FILE_NAME)).0)?;
        let bytes = match input {
            Blob::Bytes(bytes) => Cow::Borrowed(&bytes[..]),
            _ => Cow::Owned(input.head(LARGEST_INPUT)?),
        };
        let Some(subtask) = self.subtasks().iter().find(|subtask| case.is_under(subtask)) else {
            return Ok(format.validate(&bytes).err().map(|violation| violation.to_string()));
        };
        let breach = format.within(subtask).map_err(Error::new)?.validate(&bytes).err();
        Ok(breach.map(|breach| match format.validate(&bytes) {
            Ok(()) => format!("it is not of the subtask {}: {breach}", subtask.name),
            Err(violation) => violation.to_string(),
        }))
    }

    fn cache_key(&self, case: &TestCase) -> Option<blake3::Hash> {
        let args = case.args_for_validator(Format::FILE_NAME);
        Some((identity(self), args, &case.subtask).key_digest())
    }
}
