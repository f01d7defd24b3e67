//! Which languages this host can run, and how steady its timing is.

mod noise;

use std::ops::ControlFlow;

use crate::compile::LanguageHealth;
use crate::context::{Context, ContextOptions};
use crate::error::Result;
use crate::system::parallel;

pub use noise::{timing_noise, timing_spread};

/// The programs that are tried are the table's own, so they may run on a host that contains nothing.
pub fn try_languages(mut show: impl FnMut(LanguageHealth) -> Result<()>) -> Result<()> {
    let context =
        Context::open(ContextOptions { allow_unconfined: true, ..ContextOptions::default() })?;
    let names = context.compiler.languages_to_try()?;
    let worker = || |index: usize| context.compiler.try_language(names[index]);
    parallel::in_order(context.jobs, names.len(), worker, |_, health| {
        show(health).map(ControlFlow::Continue)
    })
}
