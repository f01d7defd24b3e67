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
const LARGEST_INPUT: u64 = 64 * MIB;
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

pub trait Generator: Send + Sync {
    /// Sizes run from 1 to this. `None` when the size is not the caller's to choose.
    fn largest_size(&self) -> Option<usize>;

    /// Otherwise each size has only one input.
    fn uses_seed(&self) -> bool;

    fn generate(&self, size: usize, seed: u64) -> Result<Vec<u8>>;

    /// The command line that prints the same input.
    fn command(&self, size: usize, seed: u64) -> String;

    fn exemplar(&self) -> &Exemplar;

    /// A family's name, or a command as the package spells it.
    fn shape(&self) -> String;

    /// The mistake that its inputs expose, as a phrase that follows the word "catches".
    fn catches(&self) -> Option<&str> {
        None
    }

    /// `None` if it takes longer than `time`.
    fn generate_within(&self, size: usize, seed: u64, _time: Duration) -> Result<Option<Vec<u8>>> {
        self.generate(size, seed).map(Some)
    }

    /// The input with what it reached. `None` if it takes longer than `time`.
    fn fresh_within(&self, size: usize, seed: u64, time: Duration) -> Result<Option<Fresh>> {
        let (input, size) =
            (self.generate_within(size, seed, time)?, self.largest_size().and(Some(size)));
        Ok(input.map(|input| Fresh { input, size, has_size: true, has_shape: true }))
    }

    /// The size of any legal input, such as a shrunk one, if a format says what that is.
    fn size_of(&self, _input: &[u8]) -> Option<usize> {
        None
    }

    /// Whether an input that a validator rejects is to be skipped, rather than reported as a fault.
    fn may_be_illegal(&self) -> bool {
        false
    }

    fn can_be_tiny(&self) -> bool {
        true
    }

    /// Whether its only input is the exemplar's, which is then not made again.
    fn is_existing_case(&self) -> bool {
        false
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

    fn generate(&self, size: usize, seed: u64) -> Result<Vec<u8>> {
        self.family.generate(size, seed).map_err(Error::new)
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

    fn generate(&self, size: usize, seed: u64) -> Result<Vec<u8>> {
        let input = self.generate_within(size, seed, Duration::MAX)?;
        input.ok_or_else(|| {
            Error::new(format_args!("`{}` ran out of time", self.command(size, seed)))
        })
    }

    fn generate_within(&self, _: usize, seed: u64, time: Duration) -> Result<Option<Vec<u8>>> {
        if self.is_existing_case() {
            return self.exemplar.judged.source.load()?.input.head(u64::MAX).map(Some);
        }
        run_generator(&self.runner, &self.invocation, seed, time)
    }

    fn shape(&self) -> String {
        self.invocation.command.clone()
    }

    fn can_be_tiny(&self) -> bool {
        let arguments = self.invocation.arguments().iter();
        let mut numbers = arguments.filter_map(|word| word.rsplit('=').next()?.parse::<f64>().ok());
        numbers.next().is_none_or(|first| first <= TINY_ARGUMENT)
    }

    fn is_existing_case(&self) -> bool {
        let planned = self.exemplar.planned.input.invocation();
        !self.uses_seed()
            && planned.is_some_and(|planned| planned.command == self.invocation.command)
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
