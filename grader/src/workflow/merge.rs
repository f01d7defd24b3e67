//! Shards joined into the report that one run would have given.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::model::{Report, ShardRecord, SubmissionResult};
use crate::report::{Results, json};

const MOST_MISSING_NAMED: usize = 10;

struct PartialReport<'a> {
    file: &'a Path,
    results: Results,
}

/// One report for each problem in `files`.
pub fn merge(files: &[PathBuf]) -> Result<Vec<Results>> {
    let mut problems: Vec<Vec<PartialReport>> = Vec::new();
    for file in files {
        for results in json::read(file)? {
            // One run may verify two packages of one name. Its lines come from this very argument.
            let belongs = |parts: &&mut Vec<PartialReport>| {
                let is_same_run =
                    results.heading.shard.is_none() && std::ptr::eq(parts[0].file, &**file);
                subject(&parts[0].results.heading) == subject(&results.heading) && !is_same_run
            };
            match problems.iter_mut().find(belongs) {
                Some(parts) => parts.push(PartialReport { file, results }),
                None => problems.push(vec![PartialReport { file, results }]),
            }
        }
    }
    problems.into_iter().map(join).collect()
}

/// Two of an assignment's problems may have one name, but never one column.
fn subject(report: &Report) -> (&str, Option<&str>) {
    (&report.problem, report.assignment.as_ref().map(|assigned| assigned.column.as_str()))
}

fn join(mut parts: Vec<PartialReport>) -> Result<Results> {
    if parts.len() == 1 && parts[0].results.heading.shard.is_none() {
        return Ok(parts.remove(0).results);
    }
    parts.sort_by_key(|part| part.results.heading.shard.as_ref().map(|record| record.shard.index));
    let records = check(&parts)?;

    let mut places = BTreeMap::new();
    for (part, record) in parts.iter().zip(&records) {
        for (index, submission) in part.results.iter().enumerate() {
            let submission = submission?;
            let is_placed = submission
                .position
                .is_some_and(|position| places.insert(position, (part, record, index)).is_none());
            if !is_placed {
                let cause =
                    format!("{} has no place of its own; run this shard again", submission.name);
                return Err(Error::in_file(part.file, cause));
            }
        }
    }
    let mut joined = Results::from(heading(&parts, records.clone()));
    for (part, record, index) in places.into_values() {
        let submission = part.results.get(index)?.into_owned();
        // A task that moved to another machine recalls what the first one judged.
        let host = submission.host.clone().or_else(|| Some(record.host.clone()));
        joined.push(SubmissionResult { position: None, host, ..submission })?;
    }
    Ok(joined)
}

/// Every shard exactly once, and all of one run. `parts` are in order.
fn check(parts: &[PartialReport]) -> Result<Vec<ShardRecord>> {
    let mut records: Vec<ShardRecord> = Vec::new();
    let first = &parts[0];
    for (index, PartialReport { file, results }) in parts.iter().enumerate() {
        let Some(record) = &results.heading.shard else {
            let cause = "is a whole run's report, not a shard's; merge only what --shard K/N wrote";
            return Err(Error::in_file(file, cause));
        };
        if let Some(what) = difference(&first.results.heading, &results.heading) {
            let (first, remedy) =
                (first.file.display(), "run every shard with the same files and flags");
            return Err(Error::in_file(file, format_args!("{what} than {first}; {remedy}")));
        }
        if records.last().is_some_and(|last| last.shard == record.shard) {
            let (shard, twin) = (record.shard, parts[index - 1].file.display());
            let cause = format!("repeats shard {shard}, which is also in {twin}; give each once");
            return Err(Error::in_file(file, cause));
        }
        if !(1..=record.shard.count).contains(&record.shard.index) {
            return Err(Error::in_file(file, format_args!("there is no shard {}", record.shard)));
        }
        records.push(record.clone());
    }
    let count = records[0].shard.count;
    if records.len() < count {
        let missing =
            (1..=count).filter(|&index| !records.iter().any(|have| have.shard.index == index));
        let named = missing.take(MOST_MISSING_NAMED).map(|index| format!("{index}/{count}"));
        let named: Vec<_> = named.collect();
        let more = if named.len() < count - records.len() { ", …" } else { "" };
        return Err(Error::new(format_args!(
            "{}: missing shard {}{more}; run what is missing, and give every shard's report",
            first.results.heading.problem,
            named.join(", "),
        )));
    }
    Ok(records)
}

fn difference(one: &Report, other: &Report) -> Option<&'static str> {
    let (run, other_run) = one.shard.as_ref().zip(other.shard.as_ref())?;
    let same_tests =
        (&one.tests_digest, &one.case_names) == (&other.tests_digest, &other.case_names);
    let checks = [
        (run.shard.count == other_run.shard.count, "was split into a different number of shards"),
        (one.limits == other.limits, "was made under different limits"),
        (same_tests, "was made from different tests"),
        (run.run_digest == other_run.run_digest, "was made from different submissions or options"),
    ];
    checks.into_iter().find(|(same, _)| !same).map(|(_, what)| what)
}

fn heading(parts: &[PartialReport], merged_from: Vec<ShardRecord>) -> Report {
    let mut joined = Report { shard: None, merged_from, ..parts[0].results.heading.clone() };
    for PartialReport { results: Results { heading, .. }, .. } in &parts[1..] {
        // A layer was in force for the run only if it was on every host.
        joined.isolation.retain(|layer| heading.isolation.contains(layer));
        let lists =
            [(&mut joined.errors, &heading.errors), (&mut joined.warnings, &heading.warnings)];
        for (all, found) in lists {
            let new: Vec<_> = found.iter().filter(|one| !all.contains(one)).cloned().collect();
            all.extend(new);
        }
    }
    joined
}
