//! Edits tried on the examples, in a build that they share.

use std::collections::{BTreeSet, VecDeque};
use std::ops::ControlFlow::Continue;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::confirmation::Repairer;
use crate::compile::{SharedEdit, choosing};
use crate::error::Result;
use crate::model::Verdict;
use crate::run::quick::{Example, QuickRunner, time_for};
use crate::search::Budget;
use crate::syntax::EditKind;
use crate::system::{locked, parallel};

/// The lines that so many failing examples run are found.
const TRACED: usize = 3;
/// After the first edit that passes, others are looked for this long.
const LOOK_FURTHER: Duration = Duration::from_millis(400);
const MOST_BROKEN: usize = 2;
/// An example that is so much slower than the quickest waits for the others, even if it fails.
const MUCH_SLOWER: u32 = 8;

pub struct Screening<'a> {
    repairer: &'a Repairer<'a>,
    pub runner: QuickRunner<'a>,
    /// In the order in which they are tried.
    pub examples: Vec<Example>,
}

/// What an edit does to the examples.
#[derive(Debug, Default)]
pub struct Effect {
    /// The answers of those that it mends.
    pub mended: Vec<Arc<[u8]>>,
    pub broken: usize,
}

#[derive(Default)]
pub struct Screened {
    pub passing: VecDeque<SharedEdit>,
    /// These mend every failing example and break a few others.
    pub partial: Vec<(SharedEdit, Effect)>,
}

impl<'a> Screening<'a> {
    /// Runs the unedited program on `examples`, to learn which fail and how long each takes.
    /// `None` if none fails in this build, as may happen with undefined behaviour.
    pub fn new(
        repairer: &'a Repairer<'a>,
        runner: QuickRunner<'a>,
        examples: &[Example],
        budget: Budget,
    ) -> Result<Option<Self>> {
        let (mut measured, is_stuck) = (Vec::new(), repairer.verdict == Verdict::TimeLimit);
        let due = examples.iter().enumerate().take_while(|(at, _)| *at == 0 || !budget.is_spent());
        let run = |(_, example): (usize, &Example)| {
            Ok((example.clone(), runner.run(example, choosing(0))?.0))
        };
        parallel::each(repairer.jobs, due, run, |(example, result)| {
            let is_slow = matches!(result.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
            let time = if is_slow { example.time } else { time_for(&result) };
            if !is_slow || is_stuck {
                let has_failed = !result.verdict.is_accepted();
                measured.push(Example { has_failed, time, ..example });
            }
            Ok(Continue(()))
        })?;
        let quickest = measured.iter().map(|it| it.time).min().unwrap_or_default();
        measured.sort_by_key(|it| (it.time > quickest * MUCH_SLOWER, !it.has_failed, it.bytes));
        let has_failure = measured.iter().any(|it| it.has_failed);
        Ok(has_failure.then(|| Self { repairer, runner, examples: measured }))
    }

    /// An edit can mend a case only from a line that the case runs.
    pub fn lines_run(&self) -> Result<Option<BTreeSet<u32>>> {
        let mut common: Option<BTreeSet<_>> = None;
        for example in self.examples.iter().filter(|it| it.has_failed).take(TRACED) {
            if let Some(lines) = self.runner.lines_run(example)? {
                common = Some(common.map_or(lines.clone(), |common| &common & &lines));
            }
        }
        Ok(common)
    }

    /// It goes before the others that did not fail, since it has refuted an edit that they let through.
    pub fn add(&mut self, example: Example) {
        let place = self.examples.iter().take_while(|it| it.has_failed).count();
        self.examples.insert(place, example);
    }

    /// Takes edits from `due` until some pass, or until `budget` is spent.
    pub fn screen(&self, due: &mut VecDeque<SharedEdit>, budget: Budget) -> Result<Screened> {
        let (budget, mut screened) = (Mutex::new(budget), Screened::default());
        let edits = std::iter::from_fn(|| {
            let is_due = !locked(&budget).is_spent() && !(self.repairer.is_outdated)();
            is_due.then(|| due.pop_front())?
        });
        let work = |edit: SharedEdit| Ok((self.effect(&edit)?, edit));
        parallel::each(self.repairer.jobs, edits, work, |(effect, edit)| {
            match effect {
                Some(Effect { broken: 0, .. }) => {
                    screened.passing.push_back(edit);
                    let mut budget = locked(&budget);
                    *budget = budget.at_most(LOOK_FURTHER);
                }
                effect => screened.partial.extend(effect.map(|effect| (edit, effect))),
            }
            Ok(Continue(()))
        })?;
        Ok(screened)
    }

    /// `None` as soon as it is plain that the edit tells nothing.
    fn effect(&self, edit: &SharedEdit) -> Result<Option<Effect>> {
        let mut effect = Effect::default();
        for example in &self.examples {
            match (example.has_failed, self.runner.passes(example, edit.choice())?) {
                (true, true) => effect.mended.push(example.answer.clone()),
                (true, false) => return Ok(None),
                (false, passes) => effect.broken += usize::from(!passes),
            }
            if effect.broken > if effect.mended.is_empty() { 0 } else { MOST_BROKEN } {
                return Ok(None);
            }
        }
        Ok(Some(effect))
    }

    /// Whether dropping the statement takes away only text that no answer has.
    pub fn prints_extra_text(&self, edit: &SharedEdit) -> Result<bool> {
        fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
            text.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty())
        }
        let mut is_shorter = false;
        for example in self.examples.iter().filter(|_| edit.edit.kind == EditKind::DroppedOutput) {
            let edited = self.runner.output(example, edit.choice())?;
            let mut printed = words(&edited);
            if !words(&example.answer).all(|word| printed.any(|it| it.ends_with(word))) {
                return Ok(false);
            }
            is_shorter =
                is_shorter || edited.len() < self.runner.output(example, choosing(0))?.len();
        }
        Ok(is_shorter)
    }
}
