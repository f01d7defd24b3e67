//! Where the time goes, and whether the program is stuck or only slow.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::blame;
use super::code::{Code, SourceLine, ranked, repeated_call, runaway_call};
use super::findings::Findings;

use super::replayer::{PROFILED, Replayer};
use super::samples::{self, Kind, Sample};
use crate::error::Result;
use crate::model::{Diagnosis, FaultKind, KIB, Verdict, show_size};
use crate::sandbox::Stop;

const FEWEST_SAMPLES: usize = 15;
const SHORTEST_PROFILE: Duration = Duration::from_millis(500);
const LONGEST_PROFILE: Duration = Duration::from_secs(2);
const TINY_INPUT: u64 = 512;
const FEW_LINES: usize = 12;
/// With less than this to read and print, input and output are not what is slow.
const MUCH_DATA: u64 = 32 * KIB;
/// A tiny input can still ask for a great deal of work, by a number or two as large as this.
const LARGE_NUMBER: u64 = 10_000;

pub fn diagnose(replayer: &Replayer) -> Result<Option<Diagnosis>> {
    let input = Input::of(replayer)?;
    let Some(profiled) = replayer.build(PROFILED)? else {
        return without_samples(replayer, &input);
    };
    let time = match input.is_tiny {
        true => SHORTEST_PROFILE,
        false => replayer.limits().time.mul_f64(1.5).clamp(SHORTEST_PROFILE, LONGEST_PROFILE),
    };
    let (replay, samples) = samples::collect(replayer, &profiled, replayer.roomy_limits(time))?;

    // An optimiser can turn endless recursion into an endless loop.
    let crash = samples.iter().find(|sample| sample.kind == Kind::Stack);
    let findings = Findings::of(&replay, &profiled, replayer.code)?;
    let call = crash.and_then(|crash| runaway_call(&crash.stack));
    if let Some(call) = call.or(findings.of_kind(FaultKind::Recursion).and_then(|it| it.place)) {
        return Ok(Some(replayer.code.recursion_at(call)));
    }

    let stopped = replay.execution.facts.stopped;
    let profile = Profile::of(replayer.code, &samples, stopped.is_some());
    let Some(profile) = profile.filter(|_| crash.is_none()) else {
        // It is slow only as it was judged, as a program with undefined behaviour may be.
        return stopped.map_or_else(|| blame::endless(replayer, LONGEST_PROFILE), |_| Ok(None));
    };
    let printed = replay.execution.stdout.size()?;
    let is_stuck = stopped == Some(Stop::Cpu)
        && profile.lines.len() <= FEW_LINES
        && (profile.repeats_itself
            || input.asks_little()
                && !profile.is_recursive()
                && !replayer.code.loops.iter().any(|(_, it)| it.enumerates));
    let diagnosis = if replayer.got(Verdict::OutputLimit) {
        let cause = "prints far too much, as a loop that never ends does";
        replayer.code.diagnosis(FaultKind::EndlessOutput, cause, profile.hottest())
    } else if is_stuck {
        if let Some(diagnosis) = blame::endless(replayer, SHORTEST_PROFILE)? {
            return Ok(Some(diagnosis));
        }
        let cause = match profile.repeats_itself {
            true => "stuck in an endless loop: it comes back to the same lines and values".into(),
            false => input.stuck_cause(),
        };
        replayer.code.diagnosis(
            FaultKind::Stuck,
            cause,
            profile.endless_loop().or(profile.hottest()),
        )
    } else {
        let moves_much = input.size + printed >= MUCH_DATA && !replayer.is_interactive();
        profile.slow_call(replayer, moves_much).unwrap_or_else(|| profile.slow())
    };
    Ok(Some(Diagnosis { report: profile.table(), ..diagnosis }))
}

fn without_samples(replayer: &Replayer, input: &Input) -> Result<Option<Diagnosis>> {
    if !replayer.got(Verdict::TimeLimit) || !input.asks_little() {
        return Ok(None);
    }
    let replay = replayer.replay(replayer.program, replayer.roomy_limits(SHORTEST_PROFILE))?;
    let is_busy = replay.execution.facts.stopped == Some(Stop::Cpu);
    Ok(is_busy.then(|| Diagnosis::new(FaultKind::Stuck, input.stuck_cause())))
}

struct Input {
    size: u64,
    is_tiny: bool,
    is_a_large_number: bool,
}

impl Input {
    fn of(replayer: &Replayer) -> Result<Self> {
        let (size, head) = (replayer.data.input.size()?, replayer.data.input.head(TINY_INPUT)?);
        let head = String::from_utf8_lossy(&head);
        let words: Vec<_> = head.split_whitespace().collect();
        let is_large = |word: &&str| word.parse().is_ok_and(|number: u64| number >= LARGE_NUMBER);
        let is_a_large_number = words.len() <= 4 && words.iter().any(is_large);
        Ok(Self { size, is_tiny: size <= TINY_INPUT, is_a_large_number })
    }

    fn asks_little(&self) -> bool {
        self.is_tiny && !self.is_a_large_number
    }

    fn stuck_cause(&self) -> String {
        let size = show_size(self.size);
        format!("seems stuck on an input of only {size}: a loop never ends, or tries far too much")
    }
}

struct Profile<'a> {
    code: &'a Code<'a>,
    /// Each has a line of the author's.
    samples: Vec<&'a Sample>,
    lines: Vec<(SourceLine, u64)>,
    repeats_itself: bool,
}

impl<'a> Profile<'a> {
    /// Of a run that was stopped, only the later half counts: what came before has ended.
    fn of(code: &'a Code<'a>, all: &'a [Sample], was_stopped: bool) -> Option<Self> {
        let all = &all[if was_stopped { all.len() / 2 } else { 0 }..];
        let timed = all.iter().filter(|sample| sample.kind == Kind::Time);
        let samples: Vec<_> = timed.filter(|sample| sample.place().is_some()).collect();
        // In a library, the registers may hold nothing of the author's loop.
        let is_own = |sample: &&Sample| sample.first_address.is_none() || sample.place().is_some();
        let states = all.iter().filter(|sample| sample.kind == Kind::State).filter(is_own);
        let states: Vec<_> = states.map(|sample| sample.number).collect();
        let lines = by_line(code, samples.iter().copied());
        let repeats_itself = states.len() >= FEWEST_SAMPLES
            && lines
                .iter()
                .any(|(place, _)| code.loops_around(*place).any(|(_, it)| it.shows_position))
            && states.iter().collect::<BTreeSet<_>>().len() <= states.len() / 3;
        (samples.len() >= FEWEST_SAMPLES).then_some(Self { code, samples, lines, repeats_itself })
    }

    fn percent(&self, count: u64) -> u64 {
        100 * count / self.samples.len() as u64
    }

    fn is_recursive(&self) -> bool {
        // Comprehensions and lambdas put a line on the stack two or three times with no recursion.
        let recurs = |stack: &[SourceLine]| {
            repeated_call(stack)
                .is_some_and(|call| stack.iter().filter(|&&place| place == call).count() > 3)
        };
        let recursive = self.samples.iter().filter(|sample| recurs(&sample.stack));
        self.percent(recursive.count() as u64) >= 50
    }

    fn hottest(&self) -> Option<SourceLine> {
        self.lines.first().map(|(place, _)| *place)
    }

    /// The innermost loop that may go on for ever and that every stack is inside. Its time may all
    /// go into an inner loop or a helper that does end. `None` if the hottest line is its own work.
    fn endless_loop(&self) -> Option<SourceLine> {
        let loops = |it: &&Sample| {
            Vec::from_iter(it.stack.iter().flat_map(|&at| self.code.loops_around(at)))
        };
        let around = loops(self.samples.iter().find(|it| it.place() == self.hottest())?);
        let all: Vec<_> = self.samples.iter().map(loops).collect();
        // A sample in code that has no line may seem to be outside.
        let holds_all =
            |it| self.percent(all.iter().filter(|own| own.contains(it)).count() as u64) >= 95;
        let endless = around.iter().find(|it| !it.1.is_counted && holds_all(it))?;
        (self.code.loops_around(self.hottest()?).next() != Some(endless)).then_some(endless.0)
    }

    fn slow(&self) -> Diagnosis {
        let share = self.lines.first().map_or(0, |(_, count)| self.percent(*count));
        let mut cause = format!("too slow: {share}% of the time goes into this line");
        if self.is_recursive() {
            cause += ", in a recursion that may be solving the same thing again and again";
        }
        self.code.diagnosis(FaultKind::Slow, cause, self.hottest())
    }

    /// The table's call that takes most, if such calls take half of the time.
    fn slow_call(&self, replayer: &Replayer, moves_much: bool) -> Option<Diagnosis> {
        let calls = &replayer.program.row().clues.slow_calls;
        let scan = |at: SourceLine| Some((at, replayer.code.syntax(at)?.list_scan(at.line)?));
        let hot = self.lines.iter().take(FEW_LINES);
        let scans: BTreeMap<_, _> = hot.filter_map(|(at, _)| scan(*at)).collect();
        let mut by_call = vec![Vec::new(); calls.len()];
        for sample in &self.samples {
            let frames = match sample.library.as_str() {
                "" => scans.get(&sample.place()?).copied().unwrap_or_default(),
                frames => frames,
            };
            let call = calls.iter().position(|call| call.frames.is_match(frames));
            if let Some(call) = call.filter(|&call| moves_much || !calls[call].is_io) {
                by_call[call].push(*sample);
            }
        }
        let all: usize = by_call.iter().map(Vec::len).sum();
        let (call, samples) = calls.iter().zip(by_call).max_by_key(|(_, samples)| samples.len())?;
        let share = self.percent(samples.len() as u64);
        let kind = if call.is_io { FaultKind::SlowIo } else { FaultKind::Slow };
        let cause = format!("too slow: {share}% of the time goes into {}", call.doing);
        let found = self.code.diagnosis(kind, cause, Some(by_line(self.code, samples).first()?.0));
        (self.percent(all as u64) >= 50).then(|| Diagnosis { remedy: call.remedy.clone(), ..found })
    }

    fn table(&self) -> String {
        let mut table = format!("{} samples\n", self.samples.len());
        for &(place, count) in self.lines.iter().take(FEW_LINES) {
            let (share, text) = (self.percent(count), self.code.text(place));
            table += &format!("{share:3}%  line {:<4} {text}\n", place.line);
        }
        table
    }
}

fn by_line<'a>(code: &Code, all: impl IntoIterator<Item = &'a Sample>) -> Vec<(SourceLine, u64)> {
    ranked(all.into_iter().filter_map(Sample::place).map(|at| (code.opening(at), 1)))
}
