//! The mutants of the accepted solutions, and which of them pass the tests.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::known_programs::{Filing, KnownProgram};
use crate::compile::{EditableFile, Program, SharedBuild, Source, choosing};
use crate::error::Result;
use crate::run::Scheduler;
use crate::run::quick::{Example, QuickRunner, time_for};
use crate::search::Budget;
use crate::syntax::schema::CHOICE;
use crate::syntax::{Edit, EditKind};
use crate::system::locked;

/// A mutant with a build of its own waits as long as this many others take.
const TURNS_OF_A_BUILD: usize = 20;
const LARGEST_FIRST_TEST: u64 = 10_000;

pub struct Mutant {
    /// The original's place among the known programs.
    pub original: usize,
    edit: Edit,
    /// As the user knows it.
    file_name: String,
    file: Arc<EditableFile>,
    /// The place of the build that it shares, and the number that chooses it there.
    shared: Option<(usize, usize)>,
}

impl Mutant {
    pub fn place(&self) -> String {
        format!("{}:{}", self.file_name, self.edit.line)
    }

    pub fn source(&self) -> Source {
        self.file.source_with(self.edit.apply(self.file.text()))
    }

    pub fn change(&self) -> String {
        format!("{}: {}", self.edit.kind.meaning(), self.edit.describe(self.file.text()))
    }
}

#[derive(Default)]
pub struct Mutants {
    /// The solutions take turns, and so do the kinds of edit, so that any first few are varied.
    pub all: Vec<Mutant>,
    builds: Vec<Program>,
}

impl Mutants {
    pub fn of(
        scheduler: &Scheduler,
        members: &[KnownProgram],
        seed: u64,
        budget: Budget,
    ) -> Result<Self> {
        let (mut mutants, mut timed) = (Self::default(), Vec::new());
        let accepted =
            members.iter().enumerate().filter(|(_, it)| it.candidate.filing == Filing::Accepted);
        for (original, member) in accepted {
            let (name, source) = (&member.candidate.name, &member.candidate.source);
            for file in EditableFile::all(source, &member.program).into_iter().map(Arc::new) {
                let mut edits = file.syntax.edits(&[]);
                // No test can catch these.
                edits.retain(|edit| {
                    !matches!(edit.kind, EditKind::WiderType | EditKind::LargerArray)
                });
                edits.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
                edits.sort_by_key(|edit| edit.rarity);
                let mut turns = HashMap::new();
                edits.sort_by_cached_key(|edit| {
                    *turns.entry(edit.kind).and_modify(|it| *it += 1).or_insert(0)
                });
                let file_name = if source.path.is_dir() {
                    format!("{name}/{}", file.own_name.display())
                } else {
                    name.clone()
                };
                let mutant = |edit, shared| Mutant {
                    original,
                    edit,
                    file_name: file_name.clone(),
                    file: file.clone(),
                    shared,
                };
                let (mut shared, alone) = file.by_sharing(edits);
                timed.extend(
                    (0..)
                        .step_by(TURNS_OF_A_BUILD)
                        .zip(alone.into_iter().map(|edit| mutant(edit, None))),
                );
                let build = (!budget.is_spent())
                    .then(|| file.build_shared(&scheduler.context.compiler, &mut shared, false));
                if let Some(SharedBuild { program, edits }) = build.transpose()?.flatten() {
                    let place = mutants.builds.len();
                    timed.extend(
                        edits
                            .into_iter()
                            .map(|it| mutant(it.edit, Some((place, it.number))))
                            .enumerate(),
                    );
                    mutants.builds.push(program);
                }
            }
        }
        timed.sort_by_key(|(turn, _)| *turn);
        mutants.all = timed.into_iter().map(|(_, mutant)| mutant).collect();
        Ok(mutants)
    }
}

pub enum Tested {
    /// By the tests, or by the compiler.
    Caught,
    Passes(Program),
    TooLate,
}

/// Runs mutants on the tests. Any number of threads may use it at once.
pub struct MutantRunner<'a> {
    scheduler: &'a Scheduler<'a>,
    builds: Vec<(&'a Program, QuickRunner<'a>)>,
    /// The tests, with the times that each known program takes on them.
    tests: Vec<Vec<Example>>,
    /// The places of the tests: the one that last caught a mutant first, and then the smallest.
    order: Mutex<Vec<usize>>,
}

impl<'a> MutantRunner<'a> {
    pub fn new(
        scheduler: &'a Scheduler<'a>,
        mutants: &'a Mutants,
        members: &[KnownProgram],
    ) -> Result<Self> {
        let all = scheduler
            .tests
            .cases
            .iter()
            .map(|case| Example::of(case, false, scheduler.limits.time));
        let all = all.collect::<Result<Vec<_>>>()?;
        // The choice of an edit slows the code around it.
        let timed = |member: &KnownProgram| {
            let times = member.result.cases.iter().map(|run| time_for(run) * 2);
            all.iter().zip(times).map(|(test, time)| Example { time, ..test.clone() }).collect()
        };
        let mut order = Vec::from_iter(0..all.len());
        order.sort_by_key(|&at| all[at].bytes);
        let builds =
            mutants.builds.iter().map(|it| (it, QuickRunner::new(scheduler, it))).collect();
        Ok(Self {
            scheduler,
            builds,
            tests: members.iter().map(timed).collect(),
            order: order.into(),
        })
    }

    pub fn test(&self, mutant: &Mutant, deadline: Budget) -> Result<Tested> {
        let Some((build, number)) = mutant.shared else { return self.test_alone(mutant, deadline) };
        let (program, runner) = &self.builds[build];
        self.on_the_tests(runner, mutant, number, program.with_variable(CHOICE, number), deadline)
    }

    /// A hole is reported only of a mutant's own build.
    pub fn test_alone(&self, mutant: &Mutant, deadline: Budget) -> Result<Tested> {
        match mutant.file.build_alone(&self.scheduler.context.compiler, &mutant.edit)? {
            Some(program) => self.on_the_tests(
                &QuickRunner::new(self.scheduler, &program),
                mutant,
                0,
                program.clone(),
                deadline,
            ),
            None => Ok(Tested::Caught),
        }
    }

    fn on_the_tests(
        &self,
        runner: &QuickRunner,
        mutant: &Mutant,
        number: usize,
        program: Program,
        deadline: Budget,
    ) -> Result<Tested> {
        let order = locked(&self.order).clone();
        for (place, test) in
            order.iter().filter_map(|&at| Some((at, self.tests[mutant.original].get(at)?)))
        {
            if deadline.is_spent() {
                return Ok(Tested::TooLate);
            } else if !runner.passes(test, choosing(number))? {
                // A large test would slow down all the mutants that a small one catches.
                locked(&self.order)
                    .sort_by_key(|&at| at != place || test.bytes > LARGEST_FIRST_TEST);
                return Ok(Tested::Caught);
            }
        }
        Ok(Tested::Passes(program))
    }
}
