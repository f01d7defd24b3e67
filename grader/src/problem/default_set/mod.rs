//! A format's default set, chosen by what the validators accept and the reference answers.
//!
//! The format proposes a plan. Its cases are divided into bands by their size, and each band is
//! balanced on its own, so that small cases cannot make up for large ones that all agree. A band
//! tries its planned cases and then others, until it can fill its places with no answer over its
//! share. All is bounded by counts, so the set does not depend on the host's speed.

mod band;
mod pool;
mod trials;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use verdikt_generator::{Format, PlannedCase};

use self::band::Band;
use self::trials::Trials;
use super::answers::imbalance;
use super::toolkit::Toolkit;
use crate::error::{Error, Result};
use crate::package::Invocation;

const MOST_CASES: usize = 100;
const LARGEST_SMALL_SIZE: usize = 16;

pub struct DefaultSet {
    pub format: Format,
    pub cases: Vec<PlannedCase>,
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
}

impl DefaultSet {
    pub fn unfiltered(format: Format) -> Result<Self> {
        Self::planned(format, true)
    }

    fn planned(format: Format, builds_full_size: bool) -> Result<Self> {
        let failed = |cause| Error::new(format_args!("the format {cause}"));
        let cases = format.planned_set(builds_full_size).map_err(failed)?;
        let Some(reached) = cases.last().map(|case| case.size) else {
            return Err(Error::new("the format's rules leave no case its size and its shape"));
        };
        let (bound, name) = (*format.sizes().end(), format.size_name());
        let warnings = name.filter(|_| reached < bound).map(|name| {
            format!(
                "under the format's rules, the largest case has {name} = {reached}, not {bound}"
            )
        });
        Ok(Self { format, cases, warnings: Vec::from_iter(warnings), notes: Vec::new() })
    }

    /// `format` may be narrower than the toolkit's own. `reference` must answer its inputs. The
    /// package's own short cases are edited, and none of them is repeated.
    pub fn choose(toolkit: &Toolkit, format: Format, reference: &Invocation) -> Result<Self> {
        let Self { format, cases: mut planned, mut warnings, .. } = Self::planned(format, false)?;
        let trials = Trials::new(toolkit, &format, reference)?;
        let is_complete = (1..=MOST_CASES).contains(&trials.every_input.len());
        let bands = bands(&format, planned.last().map_or(1, |case| case.size));
        let mut chosen = Vec::new();
        if is_complete {
            planned.clone_from(&trials.every_input);
        }
        let mut has_input: BTreeMap<_, _> =
            planned.iter().map(|it| (it.family.clone(), false)).collect();
        let mut helpful = Vec::new();
        for sizes in bands {
            let own = planned.iter().filter(|case| sizes.contains(&case.size));
            let mut band = Band::new(&trials, sizes.clone(), own.cloned().collect(), helpful)?;
            has_input.extend(band.legal_families().map(|name| (name.to_owned(), true)));
            if !is_complete {
                band.add_other_sources()?;
                band.balance()?;
            }
            chosen.extend(band.chosen(is_complete));
            helpful = band.helpful;
        }

        let (rejected, made) = trials.rejections();
        let share = format!(
            "the validators rejected {rejected} of {made} generated inputs ({}%)",
            100 * rejected / made.max(1)
        );
        if chosen.is_empty() && (rejected > 0 || !is_complete) {
            return Err(Error::new(share + "; state more of their rules in the format"));
        }
        has_input.retain(|_, has| !*has && rejected > 0);
        warnings.extend((rejected > 0).then_some(share));
        if !has_input.is_empty() {
            let names = Vec::from_iter(has_input.into_keys()).join(", ");
            warnings.push(format!("these families had no legal input: {names}"));
        }
        warnings.extend(trials.reference_failure());
        let answers: Vec<_> =
            chosen.iter().filter_map(|it| Some((it.bytes, it.answer.as_ref()?))).collect();
        warnings.extend(imbalance(&answers).filter(|_| !is_complete).map(|finding| {
            format!("{finding}, and too few others were found; add cases with other answers")
        }));
        let mut cases: Vec<_> = chosen.into_iter().map(|tried| tried.case).collect();
        // A search takes a group's rules from its last line, which should be a command.
        cases.sort_by_key(|case| (case.size, case.input.is_none()));
        let proof = "the cases are all the legal inputs, so passing them is a proof";
        let notes = Vec::from_iter(is_complete.then(|| proof.to_owned()));
        Ok(Self { format: format.clone(), cases, warnings, notes })
    }
}

/// The small, the middle and the large sizes. Sizes that only scale digits are all one band.
fn bands(format: &Format, largest: usize) -> Vec<RangeInclusive<usize>> {
    let (half, small) = (largest / 2, LARGEST_SMALL_SIZE.min(largest / 2));
    match format.size_name() {
        Some(_) if small > 1 => vec![0..=small, small + 1..=half, half + 1..=usize::MAX],
        _ => vec![0..=usize::MAX],
    }
}
