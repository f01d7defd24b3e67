//! Edits of inputs that a search has already.

use verdikt_generator::{Edit, Edited, text_cuts};

use super::listed::format_of;
use super::request::{Made, Request, Source};
use crate::error::Result;
use crate::problem::Problem;
use crate::search::candidate::{Candidate, Origin};

/// Simpler inputs, the boldest first. Without a format, they are guesses about the text.
pub fn cuts(problem: &Problem, of: &Candidate) -> Result<Source<'static>> {
    let edits: Box<dyn Iterator<Item = Edit> + Send> = match &problem.sources()?.format {
        Some(format) => Box::new(format.cuts(&of.bytes)),
        None => Box::new(text_cuts(&of.bytes)),
    };
    let of = of.clone();
    Ok(Box::new(edits.map(move |edit| Request::Edit(edit, of.clone()))))
}

/// So many random changes, shared between the `kept` inputs.
pub fn variations(
    problem: &Problem,
    kept: &[Candidate],
    count: usize,
    seed: u64,
) -> Result<Source<'static>> {
    let mut requests = Vec::new();
    if let Some(format) = format_of(problem)? {
        for of in kept {
            let edits = format.variations(&of.bytes, seed).take(count.div_ceil(kept.len()));
            requests.extend(edits.map(|edit| Request::Edit(edit, of.clone())).enumerate());
        }
    }
    requests.sort_by_key(|(turn, _)| *turn);
    Ok(Box::new(requests.into_iter().map(|(_, request)| request)))
}

pub fn make(problem: &Problem, edit: Edit, of: Candidate) -> Result<Made> {
    let most = problem.toolkit.overrides.max_size.map(|most| most.max(of.size.unwrap_or(0)));
    let is_wanted = |edited: &Edited| most.is_none() || edited.size <= most;
    let Some(edited) = edit.apply().filter(is_wanted) else { return Ok(Made::Illegal) };
    let sources = problem.sources()?;
    let like = &sources.exemplars[of.like];
    let is_checked = sources.format.is_some() && !sources.has_rules_beyond_format(like);
    if !is_checked && problem.validation_error(&edited.input, like)?.is_some() {
        return Ok(Made::Illegal);
    }
    let origin = match of.origin {
        Origin::Edit(_) => of.origin,
        first => Origin::Edit(first.into()),
    };
    Ok(Made::Input(Candidate { bytes: edited.input.into(), origin, size: edited.size, ..of }))
}
