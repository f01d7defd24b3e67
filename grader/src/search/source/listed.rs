//! Inputs that a format lists: its smallest ones, and those around the programs' constants.

use verdikt_generator::{Edited, Enumeration, Format};

use super::request::{Made, Request, Source};
use crate::error::Result;
use crate::problem::Problem;
use crate::search::candidate::{Candidate, Origin};

/// The format whose inputs may be tried. Whoever names the generators knows best what is legal.
pub fn format_of(problem: &Problem) -> Result<Option<&Format>> {
    let format = problem.sources()?.format.as_ref();
    Ok(format.filter(|_| problem.toolkit.overrides.generators.is_empty()))
}

/// Those of `all` from the place `first` on.
pub fn smallest(all: &Enumeration, first: usize) -> Source<'_> {
    Box::new(all.inputs[first..].iter().map(|Edited { input, size }| {
        let edited = Edited { input: input.clone(), size: *size };
        Request::Listed("the list of the smallest inputs", edited.into())
    }))
}

pub fn around(format: &Format, constants: &[i128], seed: u64) -> Source<'static> {
    let edits = format.around_constants(constants, seed);
    Box::new(edits.map(|edit| Request::Listed("a constant of the programs", edit)))
}

pub fn make(problem: &Problem, name: &'static str, edited: Option<Edited>) -> Result<Made> {
    let (sources, most) = (problem.sources()?, problem.toolkit.overrides.max_size);
    let is_wanted = |it: &Edited| most.is_none_or(|most| it.size.is_some_and(|size| size <= most));
    let (Some(Edited { input, size }), Some(last)) =
        (edited.filter(is_wanted), sources.exemplars.last())
    else {
        return Ok(Made::Illegal);
    };
    let like = if sources.has_rules_beyond_format(last) {
        problem.group_for(&input)?
    } else {
        Ok(last.place)
    };
    let origin = Origin::Listed(name);
    Ok(like.map_or(Made::Illegal, |like| {
        Made::Input(Candidate { bytes: input.into(), origin, size, like })
    }))
}
