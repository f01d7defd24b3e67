//! Closes holes by adding their inputs to the package.

use crate::error::Result;
use crate::model::{Gap, Hole, some_of};
use crate::report::text;
use crate::workflow::stress::{Keeper, NewCase, Saving, Supply};

/// A note about more holes than this names only their lines, so that it stays readable.
const MOST_EXPLAINED: usize = 3;

pub fn save(keeper: &mut Keeper, supply: &Supply, gap: &Gap) -> Result<Saving> {
    let name = |hole: &Hole| match &hole.change {
        Some(change) if gap.holes.len() <= MOST_EXPLAINED => format!("{} ({change})", hole.program),
        _ => format!("{} ({})", hole.program, hole.result.verdict),
    };
    let names: Vec<_> = gap.holes.iter().map(name).collect();
    // A line break in a student's file name must not become a line of the plan.
    let note = format!("catches {}", text::inline(&some_of(&names)));
    let answer = || {
        gap.answer.as_deref().cloned().map_or_else(|| supply.sure_answer(gap.maker, &gap.input), Ok)
    };
    let like = &supply.generator(gap.maker).exemplar().planned;
    let case =
        NewCase { prefix: "hole", like, input: &gap.input, answer: &answer, note: Some(&note) };
    keeper.keep(supply.problem, &case)
}
