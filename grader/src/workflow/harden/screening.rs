//! Whether a program passes the tests, found out before a deadline.

use crate::compile::{Build, Program};
use crate::error::{Error, Result};
use crate::model::{Event, SubmissionResult};
use crate::run::{Job, Scheduler, StopAt};
use crate::search::Budget;

pub enum Screened {
    Judged(Program, Box<SubmissionResult>),
    /// It does not compile, or cannot be run here. The text completes its name.
    Unfit(String),
    TooLate,
}

/// Stops at the first failure.
pub fn screen(scheduler: &Scheduler, job: Job, deadline: Budget) -> Result<Screened> {
    if deadline.is_spent() {
        return Ok(Screened::TooLate);
    }
    let judge = || {
        let Build::Ready(program) = scheduler.build(&job.source)? else {
            return Ok(Screened::Unfit("does not compile".into()));
        };
        let job = Job { stop_at: StopAt::FirstFailure, ..job };
        // The deadline ends a judging as Ctrl-C would.
        let mut watch =
            |_: Event| if deadline.is_spent() { Err(Error::Interrupted) } else { Ok(()) };
        Ok(Screened::Judged(program, scheduler.judge(&job, &mut watch)?.into()))
    };
    match judge() {
        Err(Error::Interrupted) if deadline.is_spent() => Ok(Screened::TooLate),
        Err(error) if error.is_isolated() => {
            Ok(Screened::Unfit(format!("cannot be judged: {error}")))
        }
        other => other,
    }
}
