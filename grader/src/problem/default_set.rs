//! A format's default set, less what the problem's other validators reject.

use std::collections::BTreeMap;
use std::sync::Arc;

use verdikt_generator::{Format, PlannedCase};

use super::toolkit::Toolkit;
use super::validator::{ProgramValidator, Validators};
use crate::error::{Error, Result};
use crate::package::{Invocation, TestCase};
use crate::system::parallel;

/// How many seeds a case gets to pass the validators. Small inputs are cheap to try.
const SMALL_TRIES: u64 = 24;
const LARGE_TRIES: u64 = 3;
const SMALL_SIZE: usize = 100;

pub struct DefaultSet {
    pub format: Format,
    pub cases: Vec<PlannedCase>,
    pub warnings: Vec<String>,
}

impl DefaultSet {
    pub fn unfiltered(format: Format) -> Result<Self> {
        let failed = |cause| Error::new(format_args!("the format {cause}"));
        let cases = format.checked_default_set().map_err(failed)?;
        let Some(reached) = cases.last().map(|case| case.size) else {
            return Err(Error::new("the format's rules leave no case its size and its shape"));
        };
        let (bound, name) = (*format.sizes().end(), format.size_name());
        let warnings = name.filter(|_| reached < bound).map(|name| {
            format!(
                "under the format's rules, the largest case has {name} = {reached}, not {bound}"
            )
        });
        Ok(Self { format, cases, warnings: Vec::from_iter(warnings) })
    }

    /// Each case gets a seed whose input the other validators accept, or is left out.
    /// `format` may be narrower than the toolkit's own. `reference` must answer its inputs.
    pub fn choose(toolkit: &Toolkit, format: Format, reference: &Invocation) -> Result<Self> {
        let Toolkit { context, package, overrides, .. } = toolkit;
        toolkit.maker.runner.build(reference)?;
        let mut filters = Validators::of_package(context, package)?;
        if let Some(path) = &overrides.validator {
            filters.all.push(Arc::new(ProgramValidator::given(context, package, path)?));
        }
        let Self { format, cases: planned, mut warnings } = Self::unfiltered(format)?;
        if filters.all.is_empty() {
            return Ok(Self { format, cases: planned, warnings });
        }

        let like = package.cases.last().cloned().unwrap_or_default();
        let attempt = |case: &PlannedCase| first_legal(&format, case, &filters, &like);
        let attempts = parallel::map(context.jobs, &planned, attempt, || Ok(()))?;
        let rejected: u64 = attempts.iter().map(|(_, rejected)| rejected).sum();
        let mut has_input = BTreeMap::new();
        for (case, (legal, _)) in planned.iter().zip(&attempts) {
            *has_input.entry(case.family.as_str()).or_insert(false) |= legal.is_some();
        }
        let cases: Vec<_> = attempts.into_iter().filter_map(|(legal, _)| legal).collect();
        let made = rejected + cases.len() as u64;
        let share = format!(
            "the validators rejected {rejected} of {made} generated inputs ({}%)",
            100 * rejected / made.max(1)
        );
        if cases.is_empty() {
            return Err(Error::new(format_args!(
                "{share}; state more of their rules in the format"
            )));
        }
        warnings.extend((rejected > 0).then_some(share));
        let barren: Vec<_> =
            has_input.into_iter().filter(|(_, has)| !has).map(|(name, _)| name).collect();
        if !barren.is_empty() {
            warnings.push(format!("these families had no legal input: {}", barren.join(", ")));
        }
        Ok(Self { format, cases, warnings })
    }
}

/// The case with the first seed that passes, and how many did not.
fn first_legal(
    format: &Format,
    case: &PlannedCase,
    filters: &Validators,
    like: &TestCase,
) -> Result<(Option<PlannedCase>, u64)> {
    let family = format.family(&case.family).map_err(Error::new)?;
    let tries = if case.size <= SMALL_SIZE { SMALL_TRIES } else { LARGE_TRIES };
    let mut rejected = 0;
    for round in 0..tries {
        let mut case = case.clone();
        case.seed = PlannedCase::reseeded(case.seed, round);
        let made = family.build(case.size, case.seed).map_err(Error::new)?;
        if !made.has_size || !made.has_shape {
            continue;
        }
        if filters.validation_error(&made.input.into(), like, None)?.is_none() {
            return Ok((Some(case), rejected));
        }
        rejected += 1;
    }
    Ok((None, rejected))
}
