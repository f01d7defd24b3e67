//! Looks for holes one subtask at a time, since a program that fails the tests as a whole may still
//! earn points that it should not.

use std::collections::HashSet;

use super::hole_search::{HardenOptions, harden};
use crate::error::Result;
use crate::model::{Allowance, Event, Examined, Hardening, Hole, Listener};
use crate::run::Scheduler;
use crate::search::{Budget, SearchSpace};
use crate::submission::Class;

/// There is a space for each subtask, or one for the whole problem. Each gets time in proportion to
/// its cases, and what it leaves goes to the rest. Returns what was found, even after an error.
pub fn harden_each(
    spaces: &[SearchSpace],
    allowance: Option<Allowance>,
    class: Option<&Class>,
    options: &HardenOptions,
    listen: Listener,
) -> (Hardening, Result<()>) {
    let (deadline, mut all, mut warned) =
        (Budget::of(options.budget), Hardening::default(), HashSet::new());
    let weight = |space: &SearchSpace| space.problem.tests.cases.len() as f64;
    for (place, space) in spaces.iter().enumerate() {
        let share = weight(space) / spaces[place..].iter().map(weight).sum::<f64>();
        let settled = match settled(&all, space) {
            Ok(settled) => settled,
            Err(error) => return (all, Err(error)),
        };
        let options = HardenOptions { budget: deadline.left().mul_f64(share), settled, ..*options };
        let scheduler = Scheduler { hints: None, ..Scheduler::new(space.problem, allowance) };
        let subtask = space.problem.subtask();
        let mut listen = |event: Event| match (event, subtask) {
            (Event::Warning(warning), _) if !warned.insert(warning.to_owned()) => Ok(()),
            (Event::Step(step), Some(subtask)) => {
                listen(Event::Step(&format!("subtask {}: {step}", subtask.name)))
            }
            (event, _) => listen(event),
        };
        let (mut found, ending) = harden(space, &scheduler, class, &options, &mut listen);
        found.gaps.iter_mut().for_each(|gap| gap.subtask = subtask.map(|it| it.name.clone()));
        all.gaps.append(&mut found.gaps);
        all.examined =
            if place == 0 { found.examined } else { joined(all.examined, found.examined) };
        (all.dissent, all.elapsed) = (found.dissent, deadline.spent());
        if ending.is_err() || all.dissent.is_some() {
            return (all, ending);
        }
    }
    (all, Ok(()))
}

/// The holes whose inputs meet this subtask's rules too, so that the same cases would close them.
fn settled(found: &Hardening, space: &SearchSpace) -> Result<Vec<Hole>> {
    let mut holes = Vec::new();
    for gap in &found.gaps {
        if space.problem.admits(&gap.input)? {
            holes.extend(gap.holes.iter().cloned());
        }
    }
    Ok(holes)
}

/// A program counts as judged only if it was judged in every subtask.
fn joined(earlier: Examined, later: Examined) -> Examined {
    Examined {
        programs: earlier.programs.max(later.programs),
        programs_judged: earlier.programs_judged.min(later.programs_judged),
        mutants: earlier.mutants.max(later.mutants),
        mutants_judged: earlier.mutants_judged.min(later.mutants_judged),
        searched: earlier.searched + later.searched,
        runs: earlier.runs + later.runs,
    }
}
