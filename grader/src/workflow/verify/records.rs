//! The two files that `verify --record` keeps in a package: checksums and fingerprints.

use std::collections::{HashMap, HashSet};

use super::description;
use super::findings::{Findings, Judged, Options, first_few};
use crate::error::{Error, Result};
use crate::judge::mistakes::{Fingerprints, Mistake};
use crate::model::some_of;
use crate::package::{Checksum, Checksums, Origin, Package, TestCase, source_digest, unnumbered};
use crate::problem::{Toolkit, hints};
use crate::system::versioned::write_versioned;

const REMEDY: &str = "verdikt verify --record";

pub fn check_writable(package: &Package) -> Result<()> {
    let what = match package.origin {
        Origin::Folder if package.exam_seed.is_none() => return Ok(()),
        Origin::Folder => "an exam's set; run generate without --seed first",
        Origin::File => "one file; make it a package with `verdikt new`",
        Origin::Archive => "a zip; unpack it first",
        Origin::Builtin => "a built-in problem; name its folder instead",
    };
    Err(Error::new(format_args!("--record cannot write into {}, which is {what}", package.name)))
}

/// Compares the records with this run, or replaces them. `judged` is absent from a partial run.
pub fn settle(
    toolkit: &Toolkit,
    sums: &Checksums,
    judged: Option<&Judged>,
    options: &Options,
    found: &mut Findings,
) -> Result<()> {
    let (package, record) = (&toolkit.package, options.record);
    let fingerprints = judged.map(|judged| fingerprints(package, sums, judged)).transpose()?;
    if let Some(fingerprints) = &fingerprints {
        hints::remember(&toolkit.context.cache, package, fingerprints)?;
    }
    let has_passed = found.errors.is_empty()
        && judged.is_some_and(|all| all.iter().all(|(_, it)| it.is_as_wanted()));
    match fingerprints {
        Some(fingerprints) if record && has_passed => write(package, sums, &fingerprints, found)?,
        _ if record => {
            found.notes.push("nothing was recorded, since the package does not pass".into())
        }
        fingerprints => {
            compare_checksums(package, sums, options, found)?;
            if let Some(fingerprints) = fingerprints.filter(|_| package.exam_seed.is_none()) {
                compare_fingerprints(package, &fingerprints, found)?;
            }
        }
    }
    Ok(())
}

fn fingerprints(package: &Package, sums: &Checksums, judged: &Judged) -> Result<Fingerprints> {
    let cases =
        sums.cases.iter().map(|(name, sum)| (name.clone(), hints::case_hash(sum))).collect();
    let recorded = hints::read(&hints::in_package(package)).ok().flatten().unwrap_or_default();
    let mut mistakes = Vec::new();
    for (filed, result) in judged.iter().filter(|(filed, _)| !filed.expectation.is_accepted()) {
        let description = description::of(&filed.source.path, &filed.name)?;
        let source = source_digest(&filed.source)?.to_hex()[..16].to_owned();
        if result.cases.len() == sums.cases.len() {
            mistakes.extend(Mistake::of(filed.name.clone(), description, source, &result.cases));
        } else {
            // A solution that was stopped early has not shown all of its wrong answers.
            let is_it =
                |mistake: &&Mistake| mistake.submission == filed.name && mistake.source == source;
            mistakes.extend(recorded.mistakes.iter().find(is_it).cloned());
        }
    }
    let answers: HashSet<_> = sums.cases.values().map(|sum| &sum.answer).collect();
    Ok(Fingerprints { cases, is_yes_or_no: answers.len() == 2 && sums.cases.len() > 2, mistakes })
}

fn write(
    package: &Package,
    sums: &Checksums,
    fingerprints: &Fingerprints,
    found: &mut Findings,
) -> Result<()> {
    sums.write(package)?;
    found.summary.push(format!("recorded {}", Checksums::path(package).display()));
    let file = hints::in_package(package);
    if !fingerprints.mistakes.is_empty() || file.exists() {
        write_versioned(&file, fingerprints)?;
        found.summary.push(format!("recorded {}", file.display()));
    }
    Ok(())
}

/// A case that has changed is an error. One that was added or removed only dates the record.
fn compare_checksums(
    package: &Package,
    sums: &Checksums,
    options: &Options,
    found: &mut Findings,
) -> Result<()> {
    let reseeded =
        package.cases.iter().filter(|it| package.exam_seed.is_some() && it.is_reseeded());
    let reseeded: HashSet<_> = reseeded.map(|case| &case.name).collect();
    if !reseeded.is_empty() {
        let note =
            "data/ was made by generate --seed, so the records do not apply to the seeded cases";
        found.notes.push(note.into());
    }
    let file = Checksums::path(package).display().to_string();
    let Some(recorded) = Checksums::read(package)? else {
        if package.origin == Origin::Folder && package.cases.iter().any(TestCase::is_generated) {
            let note =
                format!("without {file}, a change in the tests goes unseen; {REMEDY} writes it");
            found.notes.push(note);
        }
        return Ok(());
    };
    let only_in = |these: &Checksums, those: &Checksums| -> Vec<String> {
        these.cases.keys().filter(|&name| !those.cases.contains_key(name)).cloned().collect()
    };
    for (names, state) in
        [(only_in(sums, &recorded), "lacks"), (only_in(&recorded, sums), "still has")]
    {
        if !names.is_empty() && !options.is_narrowed() {
            found.warnings.push(format!("{file} {state} {}; {REMEDY} updates it", some_of(&names)));
        }
    }
    let (now, then) = (by_bare_name(sums), by_bare_name(&recorded));
    let (mut same, mut drifted) = (0, Vec::new());
    for (name, sum) in sums.cases.iter().filter(|(name, _)| !reseeded.contains(name)) {
        let renumbered = || now[&bare(name)].and(*then.get(&bare(name))?);
        let Some(record) = recorded.cases.get(name).or_else(renumbered) else { continue };
        if sum == record {
            same += 1;
            continue;
        }
        let part = if sum.input == record.input { "answer" } else { "input" };
        let finding =
            format!("has drifted from the checksum of its {part}; if that is meant, run {REMEDY}");
        drifted.push((name.clone(), finding));
    }
    found.summary.push(format!("{same} of {} cases match their checksums", sums.cases.len()));
    found.errors.extend(first_few(drifted, "drifted"));
    Ok(())
}

/// Adding one case to a plan renumbers the others, which must not hide their drift.
fn bare(name: &str) -> Vec<&str> {
    name.split('/').map(unnumbered).collect()
}

/// `None` where several cases differ only in their numbers.
fn by_bare_name(sums: &Checksums) -> HashMap<Vec<&str>, Option<&Checksum>> {
    let mut found = HashMap::new();
    for (name, sum) in &sums.cases {
        found.entry(bare(name)).and_modify(|it| *it = None).or_insert(Some(sum));
    }
    found
}

fn compare_fingerprints(package: &Package, now: &Fingerprints, found: &mut Findings) -> Result<()> {
    let file = hints::in_package(package);
    match hints::read(&file) {
        Ok(Some(recorded)) if !recorded.has_same_origin(now) => found.warnings.push(format!(
            "{} is from other tests or solutions, so grade may name no mistake elsewhere; {REMEDY} updates it",
            file.display()
        )),
        Ok(None) if package.origin == Origin::Folder && !now.mistakes.is_empty() => found.notes.push(format!(
            "without {}, grade names mistakes on this machine only; {REMEDY} writes it",
            file.display()
        )),
        Ok(_) => {}
        Err(Error::Input(damage)) => found.warnings.push(damage),
        Err(other) => return Err(other),
    }
    Ok(())
}
