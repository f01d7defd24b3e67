//! The mutants of the accepted solutions, and which of them pass the tests.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::known_programs::{Filing, KnownProgram};
use super::screening::{Screened, screen};
use crate::compile::Source;
use crate::context::Context;
use crate::error::Result;
use crate::model::Limits;
use crate::package::files_of;
use crate::run::{Job, Scheduler};
use crate::search::Budget;
use crate::syntax::{Edit, Grammar, Syntax};
use crate::system::{Blob, locked};

/// Many mutants loop for ever. One that is so much slower than its original is given up on.
const MOST_SLOWDOWN: f64 = 5.0;
const GRACE: Duration = Duration::from_millis(100);

pub struct Mutant {
    /// The original's place among the known programs.
    pub original: usize,
    file: Arc<SourceText>,
    edit: Edit,
}

struct SourceText {
    /// As the user knows it.
    name: String,
    path: PathBuf,
    text: String,
}

impl Mutant {
    pub fn place(&self) -> String {
        format!("{}:{}", self.file.name, self.edit.line(&self.file.text))
    }

    pub fn change(&self) -> String {
        format!("{}: {}", self.edit.kind.meaning(), self.edit.describe(&self.file.text))
    }

    /// Copies the program into `folder`, with the change.
    fn write(&self, original: &Source, folder: &Path) -> Result<Source> {
        let root = folder.join(original.path.file_name().unwrap_or("main".as_ref()));
        for (name, path) in files_of(&original.path)? {
            let copy = if original.path.is_dir() { root.join(name) } else { root.clone() };
            let content = match path == self.file.path {
                true => Blob::from(self.edit.apply(&self.file.text).into_bytes()),
                false => Blob::File(path),
            };
            content.save_atomically(&copy)?;
        }
        Ok(Source { path: root, links_within: None, ..original.clone() })
    }
}

/// Each solution gets about the same time, so one that is quick to build and run gives more.
pub fn mutants(context: &Context, members: &[KnownProgram], seed: u64) -> Result<Vec<Mutant>> {
    let mut timed = Vec::new();
    for (original, member) in members.iter().enumerate() {
        if member.candidate.filing != Filing::Accepted {
            continue;
        }
        let grammar = member.program.row().grammar;
        let running: f64 = member.result.cases.iter().map(|case| case.wall_ms / 1e3).sum();
        let (name, source) = (&member.candidate.name, &member.candidate.source);
        for (within, path) in files_of(&source.path)? {
            if source.path.is_dir() && !member.program.row().reads(&path) {
                continue;
            }
            let name = if source.path.is_dir() { format!("{name}/{within}") } else { name.clone() };
            let text = context.decoder.fresh().read(&path)?.replace("\r\n", "\n");
            let file = Arc::new(SourceText { name, path, text });
            let mut edits = Syntax::parse(grammar, &file.text).map_or(Vec::new(), |it| it.edits());
            edits.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
            // The kinds take turns, so that any first few are varied.
            let mut turns = HashMap::new();
            edits.sort_by_cached_key(|edit| {
                *turns.entry(edit.kind).and_modify(|it| *it += 1).or_insert(0)
            });
            for (turn, edit) in edits.into_iter().enumerate() {
                let due = turn as f64 * (seconds_to_build(grammar) + running / 3.0);
                timed.push((due, Mutant { original, file: file.clone(), edit }));
            }
        }
    }
    timed.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(timed.into_iter().map(|(_, mutant)| mutant).collect())
}

fn seconds_to_build(grammar: Grammar) -> f64 {
    if matches!(grammar, Grammar::C | Grammar::Python) { 0.1 } else { 1.0 }
}

/// Runs mutants on the tests. Any number of threads may use it at once.
pub struct MutantRunner<'a> {
    scheduler: &'a Scheduler<'a>,
    /// The places of the cases, the one that last caught a mutant first.
    order: Mutex<Vec<usize>>,
}

impl<'a> MutantRunner<'a> {
    pub fn new(scheduler: &'a Scheduler<'a>) -> Self {
        Self { scheduler, order: Mutex::new((0..scheduler.tests.cases.len()).collect()) }
    }

    pub fn screen(
        &self,
        mutant: &Mutant,
        original: &KnownProgram,
        deadline: Budget,
    ) -> Result<Screened> {
        let Scheduler { context, tests, limits, .. } = *self.scheduler;
        let folder = context.sandbox.temp_dir()?;
        let source = mutant.write(&original.candidate.source, folder.path())?;
        let slowest = original.result.slowest_case().map_or(0.0, |case| case.cpu_ms / 1e3);
        let time = limits.time.min(Duration::from_secs_f64(slowest * MOST_SLOWDOWN) + GRACE);
        let scheduler = Scheduler { limits: Limits { time, ..limits }, ..*self.scheduler };
        let order = locked(&self.order).clone();
        let job = Job {
            cases: order.iter().map(|&at| &tests.cases[at]).collect(),
            timing_only: Some(limits.time),
            ..scheduler.job(mutant.place(), source)
        };
        let screened = screen(&scheduler, job, deadline)?;
        if let Screened::Judged(_, result) = &screened
            && result.first_failure().is_some()
        {
            let (catcher, mut order) = (order[result.cases.len() - 1], locked(&self.order));
            order.sort_by_key(|&at| at != catcher);
        }
        Ok(screened)
    }
}
