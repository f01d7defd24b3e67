//! The line that allocates most, or the call that fills the stack.

use super::code::{SourceLine, ranked, runaway_call};
use super::findings::Findings;
use super::replayer::{LONGEST_RUN, Replayer, WEIGHED};
use super::samples::{self, Kind, Sample};
use crate::compile::Program;
use crate::error::Result;
use crate::judge::Replay;
use crate::model::{Diagnosis, FaultKind, Limits, Verdict, show_size};

pub fn diagnose(replayer: &Replayer) -> Result<Option<Diagnosis>> {
    let weighed = replayer.build(WEIGHED)?;
    // A runtime that caps its own heap tells where it ran out.
    let capped = Some(replayer.program).filter(|program| program.row().runtime_mib > 0);
    let Some(program) = weighed.as_ref().or(capped) else {
        // With room to spare, a runtime gets as far as reporting that its stack is full.
        return Ok(recursion(replayer, &replayer.findings(&replayer.as_judged()?)?));
    };
    let limits = Limits { time: LONGEST_RUN, ..replayer.limits() };
    let (replay, samples) = samples::collect(replayer, program, limits)?;
    let (code, is_over_limit) = (replayer.code, replayer.got(Verdict::MemoryLimit));
    if program.row().clues.lines.is_empty() {
        return by_refusals(replayer, program, replay);
    }

    let weight = |kind| -> u64 {
        samples.iter().filter(|sample| sample.kind == kind).map(|sample| sample.number).sum()
    };
    let stack = samples.iter().find(|sample| sample.kind == Kind::Stack);
    let call = stack.and_then(|sample| runaway_call(&sample.stack));
    let is_mostly_stack = weight(Kind::Heap) + weight(Kind::Global) < limits.memory / 2;
    if let Some(call) = call.filter(|_| is_mostly_stack || !is_over_limit) {
        return Ok(Some(code.recursion_at(call)));
    }
    if stack.is_some()
        && is_mostly_stack
        && let Some(place) = large_local(replayer, program)
    {
        let cause = "this local array is too large for the stack";
        let remedy = "make it smaller, or global".into();
        return Ok(Some(Diagnosis {
            remedy,
            ..code.diagnosis(FaultKind::Memory, cause, Some(place))
        }));
    }
    if !is_over_limit {
        return Ok(None);
    }
    let heap = samples.iter().filter(|sample| sample.kind == Kind::Heap);
    let mut sizes: Vec<_> =
        heap.filter_map(|sample| Some((sample.place()?, sample.number))).collect();
    if samples.is_empty() || weight(Kind::Global) > limits.memory / 8 {
        sizes.extend(globals(replayer, program, &samples)?);
    }
    let lines = ranked(sizes);
    let Some(&(place, size)) = lines.first().filter(|(_, size)| *size > limits.memory / 8) else {
        return Ok(None);
    };
    let row = |&(place, size): &(SourceLine, u64)| {
        format!("{:>10}  line {:<4} {}\n", show_size(size), place.line, replayer.code.text(place))
    };
    let cause = format!("this line allocates most: at least {}", show_size(size));
    let report = lines.iter().take(10).map(row).collect();
    Ok(Some(Diagnosis { report, ..code.diagnosis(FaultKind::Memory, cause, Some(place)) }))
}

/// The largest local array of a fixed size. Failing that, the one array whose size is computed, or
/// the one that has several such dimensions.
fn large_local(replayer: &Replayer, program: &Program) -> Option<SourceLine> {
    let (warning, messages) =
        (program.row().clues.large_array.as_ref()?, program.compiler_messages());
    let (mut fixed, mut computed) = (Vec::new(), Vec::new());
    for found in warning.captures(&messages) {
        let Some(&place) = replayer.code.places(&found[0]).first() else { continue };
        match found.name("size").and_then(|size| size.as_str().parse::<u64>().ok()) {
            Some(size) if replayer.code.is_in_function(place) => {
                fixed.push((place, size.min(1 << 40)))
            }
            Some(_) => {}
            None => computed.push(place),
        }
    }
    let stack = replayer.program.stack_size(&replayer.limits());
    if let Some(&(place, _)) = ranked(fixed).first().filter(|(_, size)| *size > stack / 4) {
        return Some(place);
    }
    computed.dedup();
    if computed.len() > 1 {
        computed.retain(|&place| replayer.code.text(place).contains("]["));
    }
    computed.pop().filter(|_| computed.is_empty())
}

/// The touched size of each of the author's globals. A program whose globals are too large to
/// load leaves no samples, and then their declared sizes count.
fn globals(
    replayer: &Replayer,
    program: &Program,
    samples: &[Sample],
) -> Result<Vec<(SourceLine, u64)>> {
    let listing = samples::ask(replayer, program, &program.row().clues.globals, String::new())?;
    let global = |line: &str| {
        let mut numbers = line.split(' ').map(|word| u64::from_str_radix(word, 16).ok());
        let (start, size) = (numbers.next()??, numbers.next()??);
        let is_inside = |sample: &&Sample| {
            let offset = sample.first_address.and_then(|address| address.checked_sub(start));
            sample.kind == Kind::Global && offset.is_some_and(|offset| offset < size)
        };
        let touched: u64 = samples.iter().filter(is_inside).map(|sample| sample.number).sum();
        let is_refused = samples.is_empty() && size > replayer.limits().memory;
        let size = if is_refused { size } else { touched.min(size) };
        Some((*replayer.code.places(line).first()?, size))
    };
    // The largest come last.
    Ok(listing.lines().rev().take(20).filter_map(global).collect())
}

/// The allocation that is refused may be a small one that came last. But each byte is as likely
/// as any other to be the one too many, so a line that is refused under two limits takes much.
fn by_refusals(replayer: &Replayer, program: &Program, first: Replay) -> Result<Option<Diagnosis>> {
    let (mut replay, mut refused) = (first, Vec::new());
    for quarters_next in [Some(2), Some(3), None] {
        let findings = Findings::of(&replay, program, replayer.code)?;
        if let Some(diagnosis) = recursion(replayer, &findings) {
            return Ok(Some(diagnosis));
        }
        let is_refused =
            program.runtime_error(&replay.execution).is_some_and(|told| told.out_of_memory);
        let place = findings.stack.first().copied().filter(|_| is_refused);
        if place.is_some() && refused.contains(&place) {
            let found =
                replayer.code.diagnosis(FaultKind::Memory, "this line allocates most", place);
            return Ok(Some(findings.with_report(&found)));
        }
        refused.push(place);
        let Some(quarters) = quarters_next else { break };
        let memory = replayer.limits().memory / 4 * quarters;
        let stack = Some(replayer.program.stack_size(&replayer.limits()));
        let limits = Limits { time: LONGEST_RUN / 2, memory, stack, ..replayer.limits() };
        replay = replayer.replay(program, limits)?;
    }
    Ok(None)
}

/// Frames that are kept on the heap run out of memory, and not of stack.
fn recursion(replayer: &Replayer, findings: &Findings) -> Option<Diagnosis> {
    let reported =
        findings.of_kind(FaultKind::Recursion).map(|it| findings.with_report(&it.diagnosis));
    let call = runaway_call(&findings.stack).filter(|_| findings.stack.len() >= 60);
    reported.or(call.map(|call| replayer.code.recursion_at(call)))
}
