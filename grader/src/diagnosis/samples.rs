//! What the samplers in `compile/probes` write, with addresses turned into the author's lines.
//!
//! A record is a line `KIND 0xNUMBER` and then its frames, the innermost first, each on an indented
//! line. A frame is an address or any text. A record of no known kind is one sample of time.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use super::code::SourceLine;
use super::replayer::Replayer;
use crate::compile::Program;
use crate::error::{Error, Result};
use crate::judge::{Aids, Replay};
use crate::model::{Limits, MIB};
use crate::sandbox::{Bounds, Role};

const FILE: &str = "verdikt-samples";
const LARGEST_FILE: u64 = 8 * MIB;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Time,
    /// The number is a hash of the program's variables or registers.
    State,
    /// The number is how many bytes these frames have allocated and touched.
    Heap,
    /// The same for a piece of the globals, whose address is the only frame.
    Global,
    /// The stack as it was at a crash, or when memory ran out.
    Stack,
}

pub struct Sample {
    pub kind: Kind,
    pub number: u64,
    pub first_address: Option<u64>,
    /// The author's frames, the innermost first.
    pub stack: Vec<SourceLine>,
    /// The frames inside the innermost of those.
    pub library: String,
}

impl Sample {
    pub fn place(&self) -> Option<SourceLine> {
        self.stack.first().copied()
    }
}

pub fn collect(
    replayer: &Replayer,
    program: &Program,
    limits: Limits,
) -> Result<(Replay, Vec<Sample>)> {
    let replay =
        replayer.replay_with(program, limits, Aids { kept_file: Some(FILE), ..replayer.aids() })?;
    let bytes = replay.kept_file.clone().unwrap_or_default().head(LARGEST_FILE)?;
    let text = String::from_utf8_lossy(&bytes);
    let frames = frames_by_line(replayer, program, &text)?;
    let mut samples = Vec::new();
    for line in text.lines() {
        let Some(frames) = frames.get(line) else {
            samples.push(heading(line));
            continue;
        };
        let Some(sample) = samples.last_mut() else { continue };
        sample.first_address = sample.first_address.or(hexadecimal(line));
        for (text, place) in frames {
            sample.stack.extend(place);
            if sample.stack.is_empty() {
                sample.library.extend([text, "\n"]);
            }
        }
    }
    Ok((replay, samples))
}

fn heading(line: &str) -> Sample {
    let (word, number) = line.split_once(' ').unwrap_or_default();
    let (kind, number) = match (word, hexadecimal(number)) {
        ("state", Some(hash)) => (Kind::State, hash),
        // The bound keeps sums from overflowing.
        ("heap", Some(size)) => (Kind::Heap, size.min(1 << 40)),
        ("global", Some(size)) => (Kind::Global, size.min(1 << 40)),
        ("stack", _) => (Kind::Stack, 0),
        _ => (Kind::Time, 1),
    };
    Sample { kind, number, first_address: None, stack: Vec::new(), library: String::new() }
}

fn hexadecimal(text: &str) -> Option<u64> {
    u64::from_str_radix(text.trim().strip_prefix("0x")?, 16).ok()
}

type Frames = Vec<(String, Option<SourceLine>)>;

/// Inlining makes several frames of one address.
fn frames_by_line<'a>(
    replayer: &Replayer,
    program: &Program,
    text: &'a str,
) -> Result<HashMap<&'a str, Frames>> {
    let lines: BTreeSet<_> = text.lines().filter(|line| line.starts_with(' ')).collect();
    let addresses = lines.iter().filter_map(|line| hexadecimal(line));
    let question: String = addresses.map(|address| format!("{address:#x}\n")).collect();
    let tool = if question.is_empty() { &[][..] } else { &program.row().clues.lines };
    let answer = ask(replayer, program, tool, question)?;
    let mut named: HashMap<u64, Vec<&str>> = HashMap::new();
    let mut address = 0;
    for line in answer.lines() {
        match hexadecimal(line) {
            Some(next) => address = next,
            None => named.entry(address).or_default().push(line),
        }
    }
    let frame = |text: String| {
        let place = replayer.code.places(&text).first().copied();
        (text, place)
    };
    let frames_of = |line: &str| match hexadecimal(line).and_then(|address| named.get(&address)) {
        Some(names) => names.chunks(2).map(|pair| frame(pair.join(" "))).collect(),
        None => vec![frame(program.without_folders(line))],
    };
    Ok(lines.into_iter().map(|line| (line, frames_of(line))).collect())
}

/// Runs a tool that reads the built program, which is the author's, and so in a jail.
pub fn ask(
    replayer: &Replayer,
    program: &Program,
    words: &[String],
    input: String,
) -> Result<String> {
    if words.is_empty() {
        return Ok(String::new());
    }
    let mut jail = replayer.scheduler.context.sandbox.jail(&program.access(Role::Helper))?;
    let bounds = Bounds::for_helper(Duration::from_secs(10), 1024 * MIB, 32 * MIB);
    let run = jail.run(&program.tool_command(words, bounds), &input.into_bytes().into())?;
    if run.facts.code() != Some(0) {
        let said = run.stderr.lines().next().map_or(run.facts.ending(), String::from);
        return Err(Error::Toolchain(format!("finding a line takes binutils: {said}")));
    }
    Ok(program.without_folders(&String::from_utf8_lossy(&run.stdout.head(u64::MAX)?)))
}
