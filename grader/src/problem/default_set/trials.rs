//! Makes a candidate, validates it and has the reference answer it.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use verdikt_generator::{Edited, Format, PlannedCase};

use crate::error::{Error, Result};
use crate::package::{Invocation, TestCase};
use crate::problem::answers::Answer;
use crate::problem::toolkit::Toolkit;
use crate::problem::validator::Validators;
use crate::system::{Blob, locked};

/// A longer input is neither edited nor spelled out in a plan.
const LONGEST_WRITTEN: usize = 1000;
const FEW_INPUTS: usize = 1000;
/// A reference that takes longer is a brute force, and is asked no more.
const PATIENCE: Duration = Duration::from_secs(20);
/// Warm runs answer short inputs, once they have agreed with so many ordinary ones. The answers
/// that are written always come from ordinary runs.
const WARM_CHECKS: usize = 8;
const LONGEST_WARM: u64 = 20_000;
const WARM_PATIENCE: Duration = Duration::from_secs(1);

/// A legal input that has the size and the shape of its case.
#[derive(Clone)]
pub struct Tried {
    pub case: PlannedCase,
    pub bytes: u64,
    /// Only if it is short.
    pub input: Option<Arc<Vec<u8>>>,
    /// `None` if the reference has failed.
    pub answer: Option<Answer>,
    /// Which of the format's bounds it reaches.
    pub bounds: Vec<bool>,
    digest: blake3::Hash,
}

/// What came of one or more attempts at a case.
#[derive(Default)]
pub struct Trial {
    pub tried: Option<Tried>,
    pub rejected: usize,
    /// How many inputs it took, of any use or of none.
    pub made: usize,
    failure: Option<String>,
}

#[derive(Default)]
struct Record {
    seen: HashSet<blake3::Hash>,
    accepted: usize,
    rejected: usize,
    failure: Option<String>,
}

pub struct Trials<'a> {
    pub toolkit: &'a Toolkit,
    pub format: &'a Format,
    /// The package's own short inputs that the format allows.
    pub samples: Vec<Arc<Vec<u8>>>,
    pub constants: Vec<i128>,
    /// All that the format allows, smallest first, or none if they are not few.
    pub every_input: Vec<PlannedCase>,
    reference: &'a Invocation,
    filters: Validators,
    like: TestCase,
    is_reference_slow: AtomicBool,
    /// `None` once a warm run has disagreed.
    warm_agreements: Mutex<Option<usize>>,
    record: Mutex<Record>,
}

impl<'a> Trials<'a> {
    pub fn new(
        toolkit: &'a Toolkit,
        format: &'a Format,
        reference: &'a Invocation,
    ) -> Result<Self> {
        let Toolkit { context, package, maker, .. } = toolkit;
        let mut filters = Validators::of_package(context, package)?;
        filters.all.extend(toolkit.given_validator()?);
        let (mut samples, mut record) = (Vec::new(), Record::default());
        for case in package.cases.iter().filter(|case| case.input.invocation().is_none()) {
            let input = maker.input(case)?.blob.head(LONGEST_WRITTEN as u64 + 1)?;
            if input.len() <= LONGEST_WRITTEN && format.validate(&input).is_ok() {
                record.seen.insert(blake3::hash(&input));
                samples.push(input.into());
            }
        }
        let every = Some(format.smallest_inputs(FEW_INPUTS)).filter(|it| it.is_complete);
        let every =
            every.and_then(|all| all.inputs.into_iter().map(|it| written("input", it)).collect());
        Ok(Self {
            every_input: every.unwrap_or_default(),
            toolkit,
            format,
            samples,
            constants: toolkit.constants(None, Some(reference))?,
            reference,
            filters,
            like: package.cases.last().cloned().unwrap_or_default(),
            is_reference_slow: AtomicBool::new(false),
            warm_agreements: Some(0).into(),
            record: record.into(),
        })
    }

    /// Tries up to `seeds` seeds, until the validators accept an input. Any thread may call it.
    pub fn attempt(&self, planned: &PlannedCase, seeds: u64) -> Result<Trial> {
        let mut trial = Trial::default();
        let is_one_enough = self.filters.all.is_empty() || planned.input.is_some();
        for round in 0..if is_one_enough { 1 } else { seeds } {
            let mut case = planned.clone();
            trial.made += 1;
            case.seed = PlannedCase::reseeded(case.seed, round);
            let Some(input) = self.format.faithful_input(&case).map_err(Error::new)? else {
                continue;
            };
            let (digest, input) = (blake3::hash(&input), Arc::new(input));
            if locked(&self.record).seen.contains(&digest) {
                break;
            }
            let blob = Blob::Bytes(input.clone());
            if self.filters.validation_error(&blob, &self.like, None)?.is_some() {
                trial.rejected += 1;
                continue;
            }
            let answer = self.answer(&blob)?.map_err(|cause| {
                let PlannedCase { family, size, seed, input, .. } = &case;
                let made = format!("`{family} --size {size} --seed {seed}`");
                let shown = input.as_ref().map_or(made, |input| format!("the input {input:?}"));
                format!("the reference gave no answer to {shown}: {cause}")
            });
            trial.failure = answer.clone().err();
            trial.tried = Some(Tried {
                bytes: input.len() as u64,
                bounds: self.format.reached_bounds(&input),
                input: (input.len() <= LONGEST_WRITTEN).then_some(input),
                answer: answer.ok(),
                case,
                digest,
            });
            break;
        }
        Ok(trial)
    }

    /// The answer, or why there is none.
    pub fn answer(&self, input: &Blob) -> Result<Result<Answer, String>> {
        let (runner, late) = (&self.toolkit.maker.runner, format!("it takes over {PATIENCE:?}"));
        if self.is_reference_slow() {
            return Ok(Err(late));
        }
        let (agreed, mut warm) = (*locked(&self.warm_agreements), None);
        if agreed.is_some() && input.size()? <= LONGEST_WARM {
            warm = runner.solve_warm(self.reference, input, &self.like, WARM_PATIENCE)?;
        }
        if let Some(warm) = warm.as_ref().filter(|_| agreed >= Some(WARM_CHECKS)) {
            return Answer::of(warm).map(Ok);
        }
        match runner.solve_within(self.reference, input, &self.like, PATIENCE) {
            Ok(Some(answer)) => {
                if let Some(warm) = warm {
                    let agrees = warm.digest()? == answer.digest()?;
                    let mut count = locked(&self.warm_agreements);
                    *count = count.filter(|_| agrees).map(|count| count + 1);
                }
                Answer::of(&answer).map(Ok)
            }
            Ok(None) => {
                self.is_reference_slow.store(true, Relaxed);
                Ok(Err(late))
            }
            Err(Error::Input(cause)) => Ok(Err(cause)),
            Err(trouble) => Err(trouble),
        }
    }

    pub fn is_reference_slow(&self) -> bool {
        self.is_reference_slow.load(Relaxed)
    }

    /// Counts a trial, and gives its input if that is new. Trials must come in a fixed order.
    pub fn settle(&self, trial: Trial) -> Option<Tried> {
        let mut record = locked(&self.record);
        record.failure = record.failure.take().or(trial.failure);
        record.rejected += trial.rejected;
        let tried = trial.tried.filter(|tried| record.seen.insert(tried.digest));
        record.accepted += usize::from(tried.is_some());
        tried
    }

    /// How many inputs the validators have rejected, and of how many.
    pub fn rejections(&self) -> (usize, usize) {
        let record = locked(&self.record);
        (record.rejected, record.rejected + record.accepted)
    }

    pub fn reference_failure(&self) -> Option<String> {
        locked(&self.record).failure.clone()
    }
}

/// A case that a plan spells out, if the input is short enough for that.
pub fn written(name: &str, Edited { input, size }: Edited) -> Option<PlannedCase> {
    let mut case = PlannedCase::new(name, size.unwrap_or(1), 0);
    case.input = Some(String::from_utf8(input).ok().filter(|it| it.len() <= LONGEST_WRITTEN)?);
    Some(case)
}
