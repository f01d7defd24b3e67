//! The mutants of the accepted solutions, and which of them pass the tests.
//!
//! Many mutants loop for ever, so a run gets only a few times what the original takes. A mutant that
//! runs out of that may also be merely slow, or have met a busy host. It is told apart from one that
//! the tests catch, and may be tried again with more time.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::known_programs::{Filing, KnownPrograms};
use crate::compile::{EditableFile, Program, SharedBuild, Source, choosing};
use crate::error::Result;
use crate::model::{Verdict, milliseconds};
use crate::run::Scheduler;
use crate::run::quick::{Example, QuickRunner, time_for};
use crate::search::Budget;
use crate::syntax::schema::CHOICE;
use crate::syntax::{Edit, EditKind};
use crate::system::locked;

/// A mutant with a build of its own waits as long as this many others take.
const TURNS_OF_A_BUILD: usize = 20;
const LARGEST_FIRST_TEST: u64 = 10_000;
/// A second try gets so many times the time, after a run that was busy and after one that waited.
const PATIENCE_IF_BUSY: u32 = 4;
pub const MOST_PATIENCE: u32 = 16;

#[derive(Clone)]
pub struct Mutant {
    /// The original's place among the known programs.
    pub original: usize,
    /// The file, as the user knows it, and the line.
    pub place: String,
    edit: Edit,
    file: Arc<EditableFile>,
    /// The place of the build that it shares, and the number that chooses it there.
    shared: Option<(usize, usize)>,
    /// With the original's times. The one that last caught a mutant is first, and then the smallest.
    tests: Arc<Mutex<Vec<Arc<Example>>>>,
}

pub enum Tested {
    /// By the tests, or by the compiler.
    Caught,
    Passes(Program),
    /// With the patience that a second try should get.
    TimedOut(u32),
    TooLate,
}

/// The solutions take turns, and so do the kinds of edit, so that any first few are varied. The
/// builds that the mutants share come with them.
pub fn mutants(
    known: &KnownPrograms,
    seed: u64,
    budget: Budget,
) -> Result<(Vec<Mutant>, Vec<Program>)> {
    let Scheduler { context, tests, limits, .. } = known.scheduler;
    let tests = tests.cases.iter().map(|case| Example::of(case, false, limits.time));
    let (tests, mut by_turn, mut builds) =
        (tests.collect::<Result<Vec<_>>>()?, Vec::new(), Vec::new());
    for (original, member) in known.filed_as(Filing::Accepted) {
        // The choice of an edit slows the code around it.
        let times = member.result.cases.iter().map(|run| time_for(run) * 2);
        let tests =
            tests.iter().zip(times).map(|(test, time)| Arc::new(Example { time, ..test.clone() }));
        let mut tests = Vec::from_iter(tests);
        tests.sort_by_key(|test| test.bytes);
        let (tests, listed) = (Arc::new(Mutex::new(tests)), &member.listed);
        for file in EditableFile::all(&listed.source, &member.program).into_iter().map(Arc::new) {
            let mut name = listed.name.clone();
            if listed.source.path.is_dir() {
                name += &format!("/{}", file.own_name.display());
            }
            let mutant = |edit: Edit, shared| {
                let place = format!("{name}:{}", edit.line);
                Mutant { original, place, edit, file: file.clone(), shared, tests: tests.clone() }
            };
            let (mut shared, alone) = file.by_sharing(varied_edits(&file, seed));
            let alone = alone.into_iter().map(|edit| mutant(edit, None));
            by_turn.extend((0..).step_by(TURNS_OF_A_BUILD).zip(alone));
            if !budget.is_spent()
                && let Some(SharedBuild { program, edits }) =
                    file.build_shared(&context.compiler, &mut shared, false)?
            {
                let shared =
                    edits.into_iter().map(|it| mutant(it.edit, Some((builds.len(), it.number))));
                by_turn.extend(shared.enumerate());
                builds.push(program);
            }
        }
    }
    by_turn.sort_by_key(|(turn, _)| *turn);
    Ok((by_turn.into_iter().map(|(_, mutant)| mutant).collect(), builds))
}

fn varied_edits(file: &EditableFile, seed: u64) -> Vec<Edit> {
    let (mut edits, mut turns) = (file.syntax.edits(&[]), HashMap::new());
    // No test can catch these.
    edits.retain(|edit| !matches!(edit.kind, EditKind::WiderType | EditKind::LargerArray));
    edits.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    edits.sort_by_key(|edit| edit.rarity);
    edits.sort_by_cached_key(|edit| *turns.entry(edit.kind).and_modify(|it| *it += 1).or_insert(0));
    edits
}

impl Mutant {
    pub fn source(&self) -> Source {
        self.file.source_with(self.edit.apply(self.file.text()))
    }

    pub fn change(&self) -> String {
        format!("{}: {}", self.edit.kind.meaning(), self.edit.describe(self.file.text()))
    }

    /// Runs it on the tests, with `patience` times the usual time. It gets a build of its own unless
    /// `builds` has the one that it shares.
    pub fn test(
        &self,
        scheduler: &Scheduler,
        builds: &[QuickRunner],
        patience: u32,
        deadline: Budget,
    ) -> Result<Tested> {
        let on_the_tests = |runner: &QuickRunner, number, program| {
            let tests = locked(&self.tests).clone();
            for test in tests {
                if deadline.is_spent() {
                    return Ok(Tested::TooLate);
                }
                let time = test.time * patience;
                let (run, _) =
                    runner.run(&Example { time, ..Example::clone(&test) }, choosing(number))?;
                if run.verdict.is_accepted() {
                    continue;
                }
                // A large test would slow down all the mutants that a small one catches.
                let is_small = test.bytes <= LARGEST_FIRST_TEST;
                locked(&self.tests).sort_by_key(|other| !(is_small && Arc::ptr_eq(other, &test)));
                return Ok(match run.verdict {
                    Verdict::TimeLimit if run.cpu_ms < milliseconds(time) => {
                        Tested::TimedOut(MOST_PATIENCE)
                    }
                    Verdict::TimeLimit => Tested::TimedOut(PATIENCE_IF_BUSY),
                    _ => Tested::Caught,
                });
            }
            Ok(Tested::Passes(program))
        };
        if let Some((runner, number)) = self.shared.and_then(|(at, it)| Some((builds.get(at)?, it)))
        {
            return on_the_tests(runner, number, runner.program.with_variable(CHOICE, number));
        }
        let own = self.file.build_alone(&scheduler.context.compiler, &self.edit)?;
        own.map_or(Ok(Tested::Caught), |own| {
            on_the_tests(&QuickRunner::new(scheduler, &own), 0, own.clone())
        })
    }
}
