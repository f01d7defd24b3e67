//! A few dozen tiny inputs with their answers, on which to compare programs.

use crate::error::Result;
use crate::judge::Case;
use crate::search::budget::Budget;
use crate::search::engine::{Engine, Feedback, Outcome, Stage};
use crate::search::observe::Runner;
use crate::search::reach::Patience;
use crate::search::schedule::Order;
use crate::search::source::Request;

/// Of the inputs that pass, and again of those that fail.
const MOST_OF_A_KIND: usize = 25;
const MOST_TRIED: usize = 400;

/// Both those that the runner's program passes and those that it fails.
pub fn examples(runner: &Runner, budget: Budget) -> Result<Vec<Case>> {
    let recipes = Order::new(&runner.space.generators.profiles, 0).tiny_from(0).take(MOST_TRIED);
    let (source, patience) = (Box::new(recipes.map(Request::Recipe)), Some(Patience::Short));
    let stage = Stage { source, budget, deadline: budget, patience, repeats: false };
    let mut kinds: [Vec<Case>; 2] = Default::default();
    Engine::default().run(runner, stage, &mut |_, outcome| {
        if let Outcome::Ran(run) = outcome
            && run.answer.is_some()
        {
            let kind = &mut kinds[usize::from(run.has_failed())];
            if kind.len() < MOST_OF_A_KIND {
                kind.push(runner.case(&run.candidate, run.answer));
            }
        }
        let is_full = kinds.iter().all(|kind| kind.len() == MOST_OF_A_KIND);
        Ok(if is_full { Feedback::Stop } else { Feedback::Continue })
    })?;
    Ok(kinds.concat())
}
