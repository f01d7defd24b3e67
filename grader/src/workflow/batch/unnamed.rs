//! Programs that no name claims, such as `q1.py`, matched to problems by what they do.

use super::lenient::{TrialOptions, count_passes, lenient_cases};
use crate::error::Result;
use crate::model::is_sample;
use crate::problem::Problem;
use crate::run::StopAt;
use crate::submission::{SampleRuns, Split};

/// Of a problem that has no samples, so many of the first cases stand in for them.
const CASES_FOR_SAMPLES: usize = 3;

/// Runs each unnamed program on the samples of every problem, and lets its upload take it for the
/// one that it fits. Prompts and letter case do not count here, whatever they cost in the grade.
pub fn match_unnamed(
    problems: &[Problem],
    mut uploads: Vec<&mut Split>,
    options: TrialOptions,
) -> Result<()> {
    let programs: Vec<_> = uploads.iter().flat_map(|upload| upload.unnamed()).collect();
    let mut found = vec![Some(Vec::new()); programs.len()];
    for problem in problems {
        let cases = lenient_cases(problem, true)?;
        let mut samples: Vec<_> = cases.iter().filter(|case| is_sample(&case.name)).collect();
        let are_samples = !samples.is_empty();
        if !are_samples {
            samples.extend(cases.iter().take(CASES_FOR_SAMPLES));
        }
        let trials: Vec<_> = programs.iter().map(|&program| (program, samples.clone())).collect();
        let counts = count_passes(problem, &trials, StopAt::FirstTimeOut, options)?;
        // After a judge error the program might fit this problem too, so it is matched to none.
        for (all, passed) in found.iter_mut().zip(counts) {
            *all = all.take().zip(passed).map(|(mut all, passed)| {
                all.push(SampleRuns { passed, tried: samples.len(), are_samples });
                all
            });
        }
    }
    let mut found = found.into_iter().map(Option::unwrap_or_default);
    for upload in &mut uploads {
        let own: Vec<_> = found.by_ref().take(upload.unnamed().len()).collect();
        upload.adopt(&own);
    }
    Ok(())
}
