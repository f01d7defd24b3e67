//! A package's generator with other numbers as its arguments, which gives it the sizes that the
//! plan lacks. Nobody has promised that such an input is legal, so a validator must pass it.

use std::sync::Arc;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::generator::{Exemplar, Fresh, Generator, run_generator};
use super::invocations::InvocationRunner;
use crate::error::Result;
use crate::package::Invocation;

/// A larger argument is the bound of a value, and no count.
const LARGEST_COUNT: i64 = 10_000_000;
/// A smaller one may well choose a mode.
const LEAST_SCALED: i64 = 5;

struct Variation {
    runner: Arc<InvocationRunner>,
    invocation: Invocation,
    exemplar: Exemplar,
    /// The largest size that the plan gives this program.
    largest: i64,
    /// The size of this command.
    own: i64,
}

/// One for each command that has a size among its arguments.
pub fn variations(
    generators: &[Box<dyn Generator>],
    runner: &Arc<InvocationRunner>,
) -> Vec<Box<dyn Generator>> {
    // A command that only names a family adds nothing to the families themselves.
    let has_families = generators.iter().any(|generator| generator.largest_size().is_some());
    let is_useful =
        |run: &&Invocation| run.output_file.is_none() && (run.source().is_some() || !has_families);
    let commands = generators.iter().filter_map(|generator| {
        let invocation = generator.invocation().filter(is_useful)?;
        Some((invocation, generator.exemplar(), size_of(invocation.arguments())?))
    });
    let commands: Vec<_> = commands.collect();
    let variation = |&(invocation, exemplar, own): &(&Invocation, &Exemplar, i64)| {
        // A shape that the plan has only in small is tried as large as any of its program's.
        let siblings = commands.iter().filter(|(other, like, _)| {
            other.program() == invocation.program()
                && like.planned.validator_args == exemplar.planned.validator_args
        });
        let largest = siblings.map(|&(.., size)| size).max().unwrap_or(own);
        let (runner, invocation, exemplar) = (runner.clone(), invocation.clone(), exemplar.clone());
        Box::new(Variation { runner, invocation, exemplar, largest, own }) as _
    };
    commands.iter().map(variation).collect()
}

/// An argument's number, with what stands before it, as in `--n=100`.
fn number_in(argument: &str) -> Option<(&str, i64)> {
    let (before, digits) = argument.split_at(argument.rfind('=').map_or(0, |at| at + 1));
    Some((before, digits.parse().ok().filter(|&number| number != i64::MIN)?))
}

/// The largest number that may be a count, or else the least of all.
fn size_of(arguments: &[String]) -> Option<i64> {
    let is_seed = |at: usize| at > 0 && arguments[at - 1].ends_with("seed");
    let numbers = arguments.iter().enumerate().filter(|&(at, _)| !is_seed(at));
    let numbers = numbers.filter_map(|(_, argument)| number_in(argument));
    let numbers = numbers.filter(|(before, _)| !before.contains("seed")).map(|(_, number)| number);
    let numbers: Vec<_> = numbers.filter(|&number| number >= LEAST_SCALED).collect();
    let counts = numbers.iter().filter(|&&number| number <= LARGEST_COUNT);
    counts.max().or(numbers.iter().min()).copied()
}

/// The arguments of a command whose size is `own`, at another size. The seed 0 keeps the values.
fn varied(arguments: &[String], own: i64, size: i64, seed: u64) -> Vec<String> {
    let mut dice = ChaCha8Rng::seed_from_u64(seed);
    let is_plain = seed == 0;
    let keeps_ratios = is_plain || dice.random_bool(0.5);
    let shrinks_values = !is_plain && dice.random_bool(if size <= 13 { 0.8 } else { 0.25 });
    let mut vary = |number: i64| {
        let magnitude = number.abs();
        let scaled = (magnitude as f64 * size as f64 / own as f64).round() as i64;
        let new = match magnitude {
            _ if magnitude == own => size,
            _ if magnitude < LEAST_SCALED => magnitude,
            // Which of two such numbers is the count is not known, so each is also tried at the size.
            _ if magnitude < own && keeps_ratios => scaled.max(size.min(magnitude).min(3)),
            _ if magnitude < own => magnitude.min(size),
            _ if shrinks_values => *[1, 2, 3, 5, 10, size].choose(&mut dice).unwrap_or(&size),
            _ => magnitude,
        };
        new * number.signum()
    };
    let vary_argument = |argument: &String| match number_in(argument) {
        Some((before, number)) => format!("{before}{}", vary(number)),
        None => argument.clone(),
    };
    arguments.iter().map(vary_argument).collect()
}

impl Variation {
    fn at(&self, size: usize, seed: u64) -> Invocation {
        let arguments = varied(self.invocation.arguments(), self.own, size as i64, seed);
        self.invocation.with_arguments(arguments)
    }
}

impl Generator for Variation {
    fn largest_size(&self) -> Option<usize> {
        Some(self.largest as usize)
    }

    fn uses_seed(&self) -> bool {
        true
    }

    fn generate(&self, size: usize, seed: u64, time: Duration) -> Result<Option<Fresh>> {
        // Arguments that cannot be met may send a generator into an endless loop, so one that is
        // asked for little gets little time.
        let patience =
            Duration::from_millis(500) + Duration::from_micros(20) * size.min(1 << 20) as u32;
        let input = run_generator(&self.runner, &self.at(size, seed), seed, time.min(patience))?;
        Ok(input.map(|input| Fresh::exact(input, Some(size))))
    }

    fn command(&self, size: usize, seed: u64) -> String {
        self.at(size, seed).command_with(seed)
    }

    fn exemplar(&self) -> &Exemplar {
        &self.exemplar
    }

    fn shape(&self) -> String {
        self.invocation.command.clone()
    }

    fn may_be_illegal(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(command: &str, size: i64, seed: u64) -> String {
        let arguments: Vec<_> = command.split(' ').map(String::from).collect();
        varied(&arguments, size_of(&arguments).unwrap(), size, seed).join(" ")
    }

    #[test]
    fn counts_follow_the_size_and_modes_words_and_values_stay() {
        assert_eq!(
            at("path 2 100000 200000 1000000000 {seed}", 2000, 0),
            "path 2 1000 2000 1000000000 {seed}"
        );
        assert_eq!(at("--n=500 --low=-20000000", 7, 0), "--n=7 --low=-20000000");
        assert_eq!(size_of(&["--seed", "77", "9"].map(String::from)), Some(9));
    }

    #[test]
    fn most_tiny_inputs_get_small_values() {
        let commands = (1..=100).map(|seed| at("1000 -1000000000 1000000000", 4, seed));
        assert!((60..100).contains(&commands.filter(|command| command.len() < 10).count()));
    }
}
