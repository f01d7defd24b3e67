//! Fresh inputs, from a format's families and a package's commands.

use std::time::Duration;

use super::request::Made;
use crate::error::{Error, Result};
use crate::problem::{Generator, Problem};
use crate::search::budget::Budget;
use crate::search::candidate::{Candidate, Origin, Recipe};
use crate::search::schedule::Profile;

/// A moderate input has about this many times fewer bytes than a full one. A quadratic program
/// then stands out from its neighbours, and yet every shape can be tried in a second or two.
const MODERATE_SHARE: f64 = 12.0;
/// A format that gives no input even of this size is at fault.
const LARGEST_SURE_SIZE: usize = 3;

pub struct Generators<'a> {
    problem: &'a Problem,
    /// One for each of the problem's generators, and then one for each variation of its commands.
    pub profiles: Vec<Profile>,
    stated: &'a [Box<dyn Generator>],
    variations: Vec<Box<dyn Generator>>,
    /// 1 for an array, 2 for a square and 3 for a cube.
    dimensions: f64,
}

impl<'a> Generators<'a> {
    pub fn new(problem: &'a Problem) -> Result<Self> {
        let (stated, variations) = (&problem.sources()?.generators[..], problem.variations()?);
        let dimensions = stated.first().and_then(|first| dimensions(&**first)).unwrap_or(1.0);
        let mut all = Self { problem, profiles: Vec::new(), stated, variations, dimensions };
        let profiles = stated.iter().chain(&all.variations).map(|generator| {
            let (full, shape) = (generator.largest_size().unwrap_or(1), generator.shape());
            Profile {
                is_sized: generator.largest_size().is_some(),
                full,
                moderate: all.divided(full, MODERATE_SHARE),
                uses_seed: generator.uses_seed(),
                is_random: generator.uses_seed() && (shape.contains("rand") || shape == "mixed"),
                goes_small: generator.can_be_tiny(),
            }
        });
        all.profiles = profiles.collect();
        Ok(all)
    }

    pub fn get(&self, at: usize) -> &dyn Generator {
        &**self.stated.get(at).unwrap_or_else(|| &self.variations[at - self.stated.len()])
    }

    /// How many the problem itself has. The others only vary the arguments of its commands.
    pub fn stated(&self) -> usize {
        self.stated.len()
    }

    pub fn command(&self, recipe: Recipe) -> String {
        self.with(recipe, |generator| generator.command(recipe.size, recipe.seed))
    }

    /// `work` gets the generator of all the recipe's shapes together.
    pub fn with<T>(&self, recipe: Recipe, work: impl FnOnce(&dyn Generator) -> T) -> T {
        work(self.composite(recipe).as_deref().unwrap_or(self.get(recipe.generator)))
    }

    /// `recipe` with the shape of `other` too, if the two go together.
    pub fn join(&self, mut recipe: Recipe, other: usize) -> Option<Recipe> {
        *recipe.joined.iter_mut().find(|slot| slot.is_none())? = Some(other);
        self.composite(recipe).map(|_| recipe)
    }

    fn composite(&self, recipe: Recipe) -> Option<Box<dyn Generator>> {
        recipe.joined[0]?;
        let shapes: Vec<_> =
            recipe.joined.iter().flatten().map(|&at| self.get(at).shape()).collect();
        self.get(recipe.generator).joined(&shapes)
    }

    pub fn in_full(&self, recipe: Recipe) -> Recipe {
        recipe.at_size(self.profiles[recipe.generator].full)
    }

    /// The same kind of input from a generator whose size can be chosen, if there is one.
    pub fn scalable(&self, recipe: Recipe) -> Recipe {
        let shape = self.get(recipe.generator).shape();
        let twin = (self.stated()..self.profiles.len()).find(|&at| self.get(at).shape() == shape);
        match twin.filter(|_| !self.profiles[recipe.generator].is_sized) {
            // With the seed 0, a variation changes nothing but the size.
            Some(twin) => self.in_full(Recipe::new(twin, 1, 0)),
            None => recipe,
        }
    }

    /// The size at which an input has `times` fewer bytes than at `size`.
    pub fn divided(&self, size: usize, times: f64) -> usize {
        ((size as f64 / times.powf(1.0 / self.dimensions)).round() as usize).max(1)
    }

    /// The input of a generator that promises legal ones is validated only if something fails on
    /// it, which spares every passing input a process.
    pub fn make(&self, recipe: Recipe, budget: Budget) -> Result<Made> {
        let (generator, is_variation) =
            (self.get(recipe.generator), recipe.generator >= self.stated());
        let fresh = self.with(recipe, |it| it.generate(recipe.size, recipe.seed, budget.left()));
        let may_be_defeated = generator.may_be_illegal() && recipe.size > LARGEST_SURE_SIZE;
        let fresh = match fresh {
            Ok(Some(fresh)) => fresh,
            // Nobody said that the program takes such arguments.
            Ok(None) | Err(Error::Input(_)) if is_variation && !budget.is_spent() => {
                return Ok(Made::Illegal);
            }
            // Rules that are easy to meet in small may defeat one shape in large.
            Err(Error::Input(_)) if may_be_defeated => return Ok(Made::Illegal),
            Ok(None) => return Ok(Made::TooLate),
            Err(error) => {
                let command = self.command(recipe);
                return Err(error.reworded(|cause| format!("on the input of `{command}`: {cause}")));
            }
        };
        let (own, problem) = (generator.exemplar(), self.problem);
        let like = if is_variation {
            problem.validation_error(&fresh.input, own)?.map_or(Ok(own.place), Err)
        } else if generator.may_be_illegal() && problem.sources()?.has_rules_beyond_format(own) {
            problem.group_for(&fresh.input)?
        } else {
            Ok(own.place)
        };
        let Ok(like) = like else { return Ok(Made::Illegal) };
        let origin = Origin::Recipe { recipe, is_as_named: fresh.has_size && fresh.has_shape };
        let bytes = fresh.input.into();
        Ok(Made::Input(Candidate { bytes, origin, size: fresh.size, like }))
    }
}

/// How the length of an input grows with its size.
fn dimensions(generator: &dyn Generator) -> Option<f64> {
    let size = generator.largest_size()?.min(512);
    let bytes = |size: usize| {
        let inputs =
            (0..3).filter_map(|seed| generator.generate(size, seed, Duration::MAX).ok()?);
        inputs.map(|fresh| fresh.input.len() as f64).reduce(f64::max)
    };
    let (small, large) = (size.div_ceil(16), size.div_ceil(2));
    let slope = (bytes(large)? / bytes(small)?).ln() / (large as f64 / small as f64).ln();
    slope.is_finite().then(|| slope.round().clamp(1.0, 3.0))
}
