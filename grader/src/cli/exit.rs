//! How a command ends. Every exit code is named here.

use std::process::ExitCode;

use crate::error::{Error, Result};
use crate::report::Console;

/// As shells report SIGINT and SIGPIPE.
pub const INTERRUPTED: u8 = 130;
const CLOSED_PIPE: u8 = 141;

/// Ordered from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Passed = 0,
    /// The submission's doing.
    Failed = 1,
    CouldNotJudge = 2,
}

impl Outcome {
    pub fn of(is_judges_fault: bool, has_passed: bool) -> Self {
        let judged = if has_passed { Self::Passed } else { Self::Failed };
        if is_judges_fault { Self::CouldNotJudge } else { judged }
    }
}

pub fn code(ending: Result<Outcome>, console: &Console) -> ExitCode {
    ExitCode::from(match ending {
        Ok(Outcome::Passed | Outcome::Failed) if console.has_lost_reader() => CLOSED_PIPE,
        Ok(outcome) => outcome as u8,
        Err(Error::Interrupted) => INTERRUPTED,
        // Quiet, but never 0: `verdikt grade | head` has not shown that anything passed.
        Err(Error::ClosedPipe) => CLOSED_PIPE,
        Err(error) => {
            console.error(error);
            Outcome::CouldNotJudge as u8
        }
    })
}
