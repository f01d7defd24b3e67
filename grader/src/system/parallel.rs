//! Work done on several threads and seen in order on one.

use std::any::Any;
use std::collections::HashMap;
use std::iter::from_fn;
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;

use super::interrupt;
use crate::error::{During, Result};

/// Does tasks `0..count` on up to `jobs` threads and hands each result to `consume` in task order,
/// until it breaks or anything fails.
///
/// `worker` is called once on each thread and returns that thread's way of doing a task, so that
/// state such as a jail lasts from one task to the next.
pub fn in_order<T: Send + 'static, Work: FnMut(usize) -> Result<T>>(
    jobs: usize,
    count: usize,
    worker: impl Fn() -> Work + Sync,
    mut consume: impl FnMut(usize, T) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let tasks = Mutex::new(0..count);
    let worker = || -> Worker {
        let (mut work, tasks) = (worker(), &tasks);
        Box::new(move || {
            let task = locked(tasks).next()?;
            Some((task, interrupt::check().and_then(|()| Ok(Box::new(work(task)?) as _))))
        })
    };
    erased_in_order(jobs.min(count), &worker, &mut |task, result| consume(task, unerased(result)))
}

/// Like [`in_order`], for tasks that are listed only as workers come free.
pub fn each<Task, T: Send + 'static>(
    jobs: usize,
    tasks: impl Iterator<Item = Task> + Send,
    work: impl Fn(Task) -> Result<T> + Sync,
    mut consume: impl FnMut(T) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let tasks = Mutex::new(tasks.fuse().enumerate());
    let worker = || -> Worker {
        Box::new(|| {
            let (place, task) = locked(&tasks).next()?;
            Some((place, interrupt::check().and_then(|()| Ok(Box::new(work(task)?) as _))))
        })
    };
    erased_in_order(jobs, &worker, &mut |_, result| consume(unerased(result)))
}

/// A thread that panics ends the process, so what it held needs no care.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

type Erased = Box<dyn Any + Send>;
/// Takes the next task, if there is one, and gives its place and its result.
type Worker<'a> = Box<dyn FnMut() -> Option<(usize, Result<Erased>)> + 'a>;

fn unerased<T: 'static>(result: Erased) -> T {
    *result.downcast().expect("the workers made a T")
}

/// The channel and the threads are compiled once, and not for every type of result.
fn erased_in_order<'a>(
    jobs: usize,
    worker: &(dyn Fn() -> Worker<'a> + Sync),
    consume: &mut dyn FnMut(usize, Erased) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let mut in_order = |results: &mut dyn Iterator<Item = (usize, Result<Erased>)>| {
        let (mut early, mut due) = (HashMap::new(), 0);
        for (task, result) in results {
            early.insert(task, result);
            while let Some(result) = early.remove(&due) {
                if consume(due, result?)?.is_break() {
                    return Ok(());
                }
                due += 1;
            }
        }
        Ok(())
    };
    if jobs <= 1 {
        return in_order(&mut from_fn(worker()));
    }
    thread::scope(|scope| {
        // Returning drops the receiver, which is what stops the workers.
        let (sender, receiver) = mpsc::channel();
        for _ in 0..jobs {
            let sender = sender.clone();
            let serve = move || from_fn(worker()).all(|result| sender.send(result).is_ok());
            thread::Builder::new().spawn_scoped(scope, serve).during("start a worker thread")?;
        }
        drop(sender);
        in_order(&mut receiver.into_iter())
    })
}

/// Does `work` on each item, and calls `on_done` on this thread as each result comes due.
pub fn map<Item: Sync, T: Send + 'static>(
    jobs: usize,
    items: &[Item],
    work: impl Fn(&Item) -> Result<T> + Sync,
    mut on_done: impl FnMut() -> Result<()>,
) -> Result<Vec<T>> {
    let mut results = Vec::with_capacity(items.len());
    in_order(
        jobs,
        items.len(),
        || |index| work(&items[index]),
        |_, result| {
            results.push(result);
            on_done().map(ControlFlow::Continue)
        },
    )?;
    Ok(results)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::error::Error;

    #[test]
    fn tasks_end_at_the_first_gap_in_their_list() {
        let (mut listed, mut seen) = (0.., Vec::new());
        let tasks = from_fn(|| listed.next().filter(|&task| task != 3));
        let consume = |task| {
            seen.push(task);
            Ok(ControlFlow::Continue(()))
        };
        each(2, tasks, Ok, consume).unwrap();
        assert_eq!(seen, [0, 1, 2]);
    }

    #[test]
    fn results_arrive_in_task_order_up_to_the_first_failure() {
        for jobs in [1, 4] {
            let work = |task: usize| {
                thread::sleep(Duration::from_millis(8 - task as u64 % 8));
                if task < 12 { Ok(task) } else { Err(Error::new(task)) }
            };
            let mut seen = Vec::new();
            let consume = |_, value| {
                seen.push(value);
                Ok(ControlFlow::Continue(()))
            };
            let error = in_order(jobs, 1000, || work, consume).unwrap_err();
            assert_eq!((seen, error.to_string()), ((0..12).collect(), "12".into()));
        }
    }
}
