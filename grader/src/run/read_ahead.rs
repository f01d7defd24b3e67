//! Generates cases on a thread of its own while earlier ones run.

use std::mem;
use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use crate::error::{During, Result};
use crate::judge::{Case, Loaded};
use crate::model::KIB;
use crate::system::locked;

/// Chores arrive just as a run is being started, which would otherwise queue for a core behind them.
const HEAD_START: Duration = Duration::from_micros(200);

enum Chore {
    Load(usize),
    /// Giving back a large input's pages takes as long as starting a program.
    Free(Loaded),
}

#[derive(Default)]
enum Prefetch {
    #[default]
    Untouched,
    Ready(Box<Result<Loaded>>),
    Taken,
}

pub struct ReadAhead<'a> {
    cases: &'a [&'a Case],
    prefetches: &'a [Mutex<Prefetch>],
    distance: usize,
    chores: Sender<Chore>,
}

impl ReadAhead<'_> {
    /// Lends `work` a reader that keeps at most `distance` cases ready.
    pub fn over<T>(
        cases: &[&Case],
        distance: usize,
        work: impl FnOnce(&ReadAhead) -> Result<T>,
    ) -> Result<T> {
        let prefetches: &[Mutex<Prefetch>] =
            &cases.iter().map(|_| Mutex::default()).collect::<Vec<_>>();
        let (chores, wanted) = mpsc::channel();
        let serve = move || {
            for chore in wanted {
                thread::sleep(HEAD_START);
                match chore {
                    Chore::Free(spent) => drop(spent),
                    Chore::Load(index) => {
                        if let prefetch @ Prefetch::Untouched = &mut *locked(&prefetches[index]) {
                            *prefetch = Prefetch::Ready(Loaded::of(cases[index]).into());
                        }
                    }
                }
            }
        };
        thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, serve).during("start a thread")?;
            work(&ReadAhead { cases, prefetches, distance, chores })
        })
    }

    pub fn with<T>(&self, index: usize, work: impl FnOnce(&Loaded) -> Result<T>) -> Result<T> {
        let loaded = self.take(index)?;
        let result = work(&loaded);
        if self.cases[index].source.is_computed() && loaded.input.size()? > 64 * KIB {
            let _ = self.chores.send(Chore::Free(loaded));
        }
        result
    }

    /// Waits for a case that is being loaded, and loads one that has not been begun.
    fn take(&self, index: usize) -> Result<Loaded> {
        let ahead = index + self.distance;
        if self.cases.get(ahead).is_some_and(|case| case.source.is_computed()) {
            // Without the thread, each case is loaded below.
            let _ = self.chores.send(Chore::Load(ahead));
        }
        let found = mem::replace(&mut *locked(&self.prefetches[index]), Prefetch::Taken);
        match found {
            Prefetch::Ready(loaded) => *loaded,
            _ => Loaded::of(self.cases[index]),
        }
    }
}
