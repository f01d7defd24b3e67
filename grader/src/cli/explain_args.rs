//! The flags that switch the diagnosis.

use std::env;
use std::time::Duration;

use crate::diagnosis::{RepairOptions, Scope};
use crate::model::parse_duration;

#[derive(Debug, Clone, Copy, clap::Args)]
#[command(next_help_heading = "Diagnosis")]
pub struct ExplainArgs {
    /// Find the cause and the line of a failure, and undefined behaviour in an accepted program
    /// [default: grade, run and stress explain a failure, unless VERDIKT_NO_EXPLAIN is set]
    #[arg(long, overrides_with = "no_explain")]
    explain: bool,

    /// Give only the verdict, without running the failing case again
    #[arg(long)]
    no_explain: bool,

    /// How long to look for a small edit with which a failing program passes; 0 does not look
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = parse_time)]
    edit_budget: Duration,
}

fn parse_time(text: &str) -> Result<Duration, String> {
    if text == "0" { Ok(Duration::ZERO) } else { parse_duration(text) }
}

impl ExplainArgs {
    pub fn repair(self) -> RepairOptions<'static> {
        RepairOptions { time: self.edit_budget, is_outdated: &|| false }
    }

    /// For a command that explains a failure unless it is told not to.
    pub fn scope(self) -> Option<Scope> {
        let is_off = env::var_os("VERDIKT_NO_EXPLAIN").is_some_and(|value| !value.is_empty());
        self.requested().or((!self.no_explain && !is_off).then_some(Scope::Failures))
    }

    pub fn requested(self) -> Option<Scope> {
        self.explain.then_some(Scope::All)
    }
}
