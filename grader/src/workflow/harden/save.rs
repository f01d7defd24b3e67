//! Closes holes by adding their inputs to the package.

use crate::error::Result;
use crate::model::{Gap, Hole, some_of};
use crate::problem::{CaseSaver, NewCase, Saving};
use crate::report::text;
use crate::search::SearchSpace;

/// A note about more holes than this names only their lines, so that it stays readable.
const MOST_EXPLAINED: usize = 3;

pub fn save(saver: &mut CaseSaver, space: &SearchSpace, gap: &Gap) -> Result<Saving> {
    let name = |hole: &Hole| match &hole.change {
        Some(change) if gap.holes.len() <= MOST_EXPLAINED => format!("{} ({change})", hole.program),
        _ => format!("{} ({})", hole.program, hole.result.verdict),
    };
    let names: Vec<_> = gap.holes.iter().map(name).collect();
    // A line break in a student's file name must not become a line of the plan.
    let note = format!("catches {}", text::inline(&some_of(&names)));
    let answer = || {
        gap.answer.as_deref().cloned().map_or_else(|| space.sure_answer(&gap.input, gap.like), Ok)
    };
    let like = &space.exemplar(gap.like).planned;
    let case =
        NewCase { prefix: "hole", like, input: &gap.input, answer: &answer, note: Some(&note) };
    saver.keep(space.problem, &case)
}
