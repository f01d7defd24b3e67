//! The tests themselves: valid, distinct, and the same when they are made again.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::findings::{Findings, Options, first_few};
use crate::error::Result;
use crate::judge::CaseData;
use crate::model::Listener;
use crate::model::stored_key::KeyText;
use crate::package::{Checksum, Checksums, Package, TestCase};
use crate::problem::{Answer, Made, Toolkit};
use crate::system::{Shelf, parallel};

/// A generator that is seeded from the clock repeats itself for this long.
const CLOCK_TICK: Duration = Duration::from_millis(1050);

/// `None` when an invalid input has no answer, so that nothing can be judged.
pub fn inspect(
    toolkit: &Toolkit,
    options: &Options,
    found: &mut Findings,
    listen: Listener,
) -> Result<Option<Checksums>> {
    let (package, validators) = (&toolkit.package, toolkit.validators()?);
    let format = toolkit.format()?.filter(|_| !options.is_narrowed());
    let checksum = |case: &TestCase, input: Made, error: Option<String>| {
        let reached =
            format.as_ref().map(|it| toolkit.reached_bounds(it, &input.blob)).transpose()?;
        match toolkit.maker.answer(case, &input) {
            Err(cause) if cause.is_isolated() && error.is_some() => Ok((error, reached, None)),
            answer => {
                let data = CaseData { input: input.blob, answer: answer?.blob };
                let facts = (data.input.size()?, Answer::of(&data.answer)?);
                Ok((error, reached, Some((Checksum::of(&data)?, facts))))
            }
        }
    };
    let (mut sums, mut invalid) = (Checksums::default(), Vec::new());
    let mut unreached = Vec::from_iter(format.iter().flat_map(|it| it.bounds()).map(Some));
    let results = toolkit.each_input(checksum, listen)?;
    for (case, (error, reached, sum)) in package.cases.iter().zip(results) {
        strike_reached(&mut unreached, reached.unwrap_or_default());
        invalid
            .extend(error.map(|why| (case.name.clone(), format!("has an invalid input: {why}"))));
        if let Some((sum, facts)) = sum {
            sums.cases.insert(case.name.clone(), sum);
            found.cases.insert(case.name.clone(), facts);
        }
    }

    let count = package.cases.len();
    if !validators.all.is_empty() {
        found.summary.push(format!("{} of {count} inputs are valid", count - invalid.len()));
    } else if package.input_validators.is_empty() && options.solutions.is_empty() {
        let findings =
            if package.format.is_icpc() { &mut found.warnings } else { &mut found.notes };
        findings.push("no input validator checks the inputs; write an input.format, or put one in input_validators/".into());
    }
    if package.format.is_icpc()
        && !options.is_narrowed()
        && package.cases.iter().all(|it| it.is_sample())
    {
        found.warnings.push("there are only samples; add cases to data/secret/ or the plan".into());
    }
    found.warnings.extend(validators.warnings.iter().cloned());
    found.warnings.extend(unreached.iter().flatten().map(|bound| format!("no case has {bound}")));
    found.errors.extend(first_few(invalid, "invalid"));
    found.warnings.extend(first_few(duplicates(package, &sums), "duplicates"));
    Ok((sums.cases.len() == count).then_some(sums))
}

pub fn strike_reached(bounds: &mut [Option<String>], reached: Vec<bool>) {
    bounds.iter_mut().zip(reached).filter(|it| it.1).for_each(|(bound, _)| *bound = None);
}

/// A link repeats a case on purpose, and so does a subtask that includes another's case.
fn duplicates(package: &Package, sums: &Checksums) -> Vec<(String, String)> {
    // A case serves a format's subtasks from any folder, so those need no copies.
    let has_subtasks = package.scoring.is_scored && package.subtask_format.is_none();
    let (mut seen, mut duplicates) = (HashMap::new(), Vec::new());
    let is_link = |case: &TestCase| case.input.file.as_ref().is_some_and(|it| it.is_symlink());
    for case in package.cases.iter().filter(|case| !case.is_repeated && !is_link(case)) {
        let Some(sum) = sums.cases.get(&case.name) else { continue };
        let group = case.name.rsplit_once('/').filter(|_| has_subtasks).map(|(folder, _)| folder);
        // An interactor may keep its secret in the answer.
        let answer = package.checking.interactor.as_ref().map(|_| &sum.answer);
        let key = (&sum.input, answer, &case.args, &case.checker_args, &case.files, group);
        let first = *seen.entry(key).or_insert(&case.name);
        if *first != case.name {
            let finding = format!("is a duplicate of {first}; change or remove one");
            duplicates.push((case.name.clone(), finding));
        }
    }
    duplicates
}

/// Runs each generator again, unless it has repeated these very bytes before, and compares
/// with the inputs that were judged.
pub fn reproduce(
    toolkit: &Toolkit,
    sums: &Checksums,
    made_at: Instant,
    found: &mut Findings,
) -> Result<()> {
    let (package, maker) = (&toolkit.package, toolkit.maker.afresh());
    let generated = package.cases.iter().filter(|case| !case.input.is_fixed());
    let generated: Vec<_> =
        generated.filter_map(|case| Some((case, case.input.invocation()?))).collect();
    let (cache, mut unproven) = (&toolkit.context.cache, Vec::new());
    for &(case, generator) in &generated {
        let Some(sum) = sums.cases.get(&case.name) else { continue };
        let key = ("reproduced", generator.key("")?, maker.program_digest(generator)?, &sum.input)
            .key_digest();
        if cache.get::<()>(Shelf::Validations, key).is_none() {
            unproven.push((case, generator, &sum.input, key));
        }
    }
    if unproven.iter().any(|(_, generator, ..)| generator.source().is_some()) {
        std::thread::sleep(CLOCK_TICK.saturating_sub(made_at.elapsed()));
    }
    let digest =
        |&(case, ..): &(&TestCase, _, _, _)| Ok(maker.input(case)?.blob.digest()?.to_string());
    let digests = parallel::map(toolkit.context.jobs, &unproven, digest, || Ok(()))?;
    let mut changed = Vec::new();
    for ((case, generator, judged, key), digest) in unproven.into_iter().zip(digests) {
        if *judged == digest {
            cache.put(Shelf::Validations, key, &())?;
        } else {
            changed.push((case.name.clone(), irreproducible(case, &generator.command)));
        }
    }
    if !generated.is_empty() {
        let (same, all) = (generated.len() - changed.len(), generated.len());
        found.summary.push(format!("{same} of {all} generated inputs are reproducible"));
    }
    found.errors.extend(first_few(changed, "not reproducible"));
    Ok(())
}

fn irreproducible(case: &TestCase, command: &str) -> String {
    let remedy = "take all randomness from a {seed} argument";
    match &case.input.file {
        None => {
            format!("is not reproducible: `{command}` gave other bytes when run again; {remedy}")
        }
        Some(file) => format!(
            "is not reproducible: `{command}` does not give the bytes of {}; if that file was \
             edited, delete it, and otherwise {remedy}",
            file.display()
        ),
    }
}
