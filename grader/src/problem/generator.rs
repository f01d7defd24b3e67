//! What makes fresh inputs.

use std::sync::Arc;
use std::time::Duration;

use verdikt_generator::Family;

use super::invocations::InvocationRunner;
use crate::error::{Error, Result};
use crate::judge::Case;
use crate::model::{MIB, show_size};
use crate::package::{Invocation, TestCase, builtin};

/// Fresh inputs are held in memory, several at a time.
pub const LARGEST_INPUT: u64 = 64 * MIB;
/// A command whose first number is no larger is taken to make tiny inputs.
const TINY_ARGUMENT: f64 = 30.0;

/// A fresh input, and how near it came to what was asked for.
pub struct Fresh {
    pub input: Vec<u8>,
    /// The size that it really has, if sizes are the caller's to choose.
    pub size: Option<usize>,
    /// False if a format's rules have kept it smaller than it was meant to be. A shape may want a
    /// lower `size`, as a clique does, and still have this.
    pub has_size: bool,
    /// False if a format's rules have left no room for the shape.
    pub has_shape: bool,
}

impl Fresh {
    /// For a generator that always makes what it is asked for.
    pub(super) fn exact(input: Vec<u8>, size: Option<usize>) -> Self {
        Self { input, size, has_size: true, has_shape: true }
    }
}

pub trait Generator: Send + Sync {
    /// Sizes run from 1 to this. `None` when the size is not the caller's to choose.
    fn largest_size(&self) -> Option<usize>;

    /// Otherwise each size has only one input.
    fn uses_seed(&self) -> bool;

    /// `None` if it takes longer than `time`.
    fn generate(&self, size: usize, seed: u64, time: Duration) -> Result<Option<Fresh>>;

    /// The command line that prints the same input.
    fn command(&self, size: usize, seed: u64) -> String;

    fn exemplar(&self) -> &Exemplar;

    /// A family's name, or a command as the package spells it.
    fn shape(&self) -> String;

    /// The mistake that its inputs expose, as a phrase that follows the word "catches".
    fn catches(&self) -> Option<&str> {
        None
    }

    /// Whether an input that a validator rejects is to be skipped, rather than reported as a fault.
    fn may_be_illegal(&self) -> bool {
        false
    }

    fn can_be_tiny(&self) -> bool {
        true
    }

    /// A generator of its shape and these `shapes` at once, if they go together.
    fn joined(&self, _shapes: &[String]) -> Option<Box<dyn Generator>> {
        None
    }

    /// The command, for a generator that is one.
    fn invocation(&self) -> Option<&Invocation> {
        None
    }
}

/// A case whose group a fresh input joins, and whose constraints, arguments and checking it takes.
#[derive(Clone)]
pub struct Exemplar {
    /// Among the cases that were chosen.
    pub place: usize,
    pub planned: TestCase,
    /// With the command line's changes to the checking.
    pub judged: Case,
}

/// One family of a built-in problem.
pub struct FamilyGenerator {
    pub problem: builtin::Problem,
    pub family: &'static Family,
    pub max_size: usize,
    pub exemplar: Exemplar,
}

impl Generator for FamilyGenerator {
    fn largest_size(&self) -> Option<usize> {
        Some(self.max_size.min(*self.family.sizes().end()))
    }

    fn uses_seed(&self) -> bool {
        let size = 8.min(*self.family.sizes().end());
        self.family.generate(size, 0).ok() != self.family.generate(size, 1).ok()
    }

    fn generate(&self, size: usize, seed: u64, _: Duration) -> Result<Option<Fresh>> {
        Ok(Some(Fresh::exact(self.family.generate(size, seed).map_err(Error::new)?, Some(size))))
    }

    fn command(&self, size: usize, seed: u64) -> String {
        format!("verdikt gen {} {} --size {size} --seed {seed}", self.problem, self.family.name())
    }

    fn exemplar(&self) -> &Exemplar {
        &self.exemplar
    }

    fn shape(&self) -> String {
        self.family.name().into()
    }

    fn catches(&self) -> Option<&str> {
        Some(self.family.catches())
    }
}

/// A line of the test plan, or a `--generator`.
pub struct CommandGenerator {
    pub runner: Arc<InvocationRunner>,
    pub invocation: Invocation,
    pub exemplar: Exemplar,
}

impl Generator for CommandGenerator {
    fn largest_size(&self) -> Option<usize> {
        None
    }

    fn uses_seed(&self) -> bool {
        self.invocation.uses_seed()
    }

    fn generate(&self, _: usize, seed: u64, time: Duration) -> Result<Option<Fresh>> {
        let planned = self.exemplar.planned.input.invocation().filter(|_| !self.uses_seed());
        // A case that exists is not made again.
        let input = match planned.is_some_and(|planned| planned.command == self.invocation.command)
        {
            true => Some(self.exemplar.judged.source.load()?.input.head(u64::MAX)?),
            false => run_generator(&self.runner, &self.invocation, seed, time)?,
        };
        Ok(input.map(|input| Fresh::exact(input, None)))
    }

    fn shape(&self) -> String {
        self.invocation.command.clone()
    }

    fn can_be_tiny(&self) -> bool {
        let arguments = self.invocation.arguments().iter();
        let mut numbers = arguments.filter_map(|word| word.rsplit('=').next()?.parse::<f64>().ok());
        numbers.next().is_none_or(|first| first <= TINY_ARGUMENT)
    }

    fn invocation(&self) -> Option<&Invocation> {
        Some(&self.invocation)
    }

    fn command(&self, _: usize, seed: u64) -> String {
        self.invocation.command_with(seed)
    }

    fn exemplar(&self) -> &Exemplar {
        &self.exemplar
    }
}

/// `None` if it takes longer than `time`.
pub(super) fn run_generator(
    runner: &InvocationRunner,
    invocation: &Invocation,
    seed: u64,
    time: Duration,
) -> Result<Option<Vec<u8>>> {
    let Some(made) = runner.generate_within(invocation, &invocation.args_with(seed), time)? else {
        return Ok(None);
    };
    if made.input.size()? > LARGEST_INPUT {
        let (command, most) = (invocation.command_with(seed), show_size(LARGEST_INPUT));
        return Err(Error::new(format_args!(
            "`{command}` printed over {most}; give a --generator of small inputs"
        )));
    }
    made.input.head(LARGEST_INPUT).map(Some)
}
