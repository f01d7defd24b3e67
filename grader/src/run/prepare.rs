//! From a package to a problem. It is here because settling a time limit may take runs.

use std::sync::Arc;

use super::time_limit;
use crate::error::Result;
use crate::model::Limits;
use crate::problem::{Problem, Tests, Toolkit};

pub fn prepare(toolkit: &Arc<Toolkit>) -> Result<Problem> {
    assemble(toolkit).map_err(|error| toolkit.package.localise_error(error))
}

fn assemble(toolkit: &Arc<Toolkit>) -> Result<Problem> {
    let Toolkit { context, package, overrides, .. } = &**toolkit;
    let chosen = overrides.chosen_cases(&package.cases)?;
    let limits = overrides.limits(&package.limits);
    if !package.infers_time || overrides.time_limit.is_some() {
        return Ok(Problem::new(toolkit.clone(), Tests::new(toolkit, &chosen)?, limits, None));
    }
    // A limit that is inferred must not depend on `--only`.
    let all = Tests::all(toolkit, &chosen)?;
    let (time, guess) = time_limit::infer(context, &all, limits, overrides.judges_filed)?;
    Ok(Problem::new(toolkit.clone(), all.narrowed(&chosen), Limits { time, ..limits }, Some(guess)))
}
