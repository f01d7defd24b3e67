//! One long run that starts a program again and again, to spare it the start of its runtime.
//!
//! To its launcher a server is a run like any other: confined, metered, and killed with all that it
//! has started. It reads each input from a file that it cannot change, and prints to the usual two
//! pipes. Its standard input is a socket, on which it takes requests and replies to them.
//!
//! A request is a 32-bit length and then words, each ended by a zero byte: the CPU time and the wall
//! time in microseconds, the number of arguments, the arguments, and each variable's name and value.
//! An empty request ends the current run. A reply, also sent once when the server is ready, is five
//! 64-bit numbers: the exit code or the negated signal, the bound that was crossed (1 for CPU time,
//! 2 for wall time), the CPU time in microseconds, the memory in KiB, and 1 if the server now ends.
//! All numbers are big-endian.
//!
//! The program can forge a reply, so nothing that a server says may decide a verdict.

use std::fs;
use std::io::{Read, Seek, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use super::capture::OutputPipe;
use super::jail::{PATIENCE, SHORT_RUN, wait_for};
use super::output::Output;
use super::{Access, Bounds, Command, Execution, Exit, Facts, Jail, Sandbox, Stop};
use crate::error::{During, Result};
use crate::model::KIB;
use crate::system::Blob;

/// Its bounds on time in all. Each request has its own, and a server that has ended can be replaced.
const LIFETIME: Duration = Duration::from_secs(3600);
const LONGEST_START: Duration = Duration::from_secs(20);
/// A server gets this long to end a run that has crossed a bound.
const GRACE: Duration = Duration::from_secs(2);
const INPUT_VARIABLE: &str = "VERDIKT_INPUT";

/// One run within a server. Of its bounds, those on time and output count.
pub struct Request<'a> {
    pub args: &'a [String],
    pub env: &'a [(String, String)],
    pub stdin: &'a Blob,
    pub bounds: Bounds,
}

pub struct Server {
    jail: Jail,
    input: NamedTempFile,
    socket: UnixStream,
    streams: [OutputPipe; 2],
    has_ended: bool,
}

impl Server {
    /// `None` if it never gets ready.
    pub fn start(
        sandbox: &Sandbox,
        mut access: Access,
        mut command: Command,
    ) -> Result<Option<Self>> {
        let input = NamedTempFile::new_in(sandbox.folder()).at("write in", sandbox.folder())?;
        access.readable.push(input.path().into());
        command.env.push((INPUT_VARIABLE.into(), input.path().into()));
        command.bounds = Bounds { cpu: LIFETIME, wall: LIFETIME, idle: None, ..command.bounds };
        command.is_server = true;

        let (socket, theirs) = UnixStream::pair().during("make a socket")?;
        socket.set_nonblocking(true).during("make a socket")?;
        let (jail, streams) = (sandbox.jail(&access)?, [OutputPipe::new()?, OutputPipe::new()?]);
        let [stdout, stderr] = streams.each_ref().map(|pipe| pipe.writer.as_fd());
        jail.launcher.run(&command, [theirs.as_fd(), stdout, stderr])?;
        drop(theirs);
        let mut server = Self { jail, input, socket, streams, has_ended: false };
        Ok(server.collect(command.bounds.output, LONGEST_START)?.map(|_| server))
    }

    /// `None` if the server has failed, or has crossed one of its own bounds.
    pub fn run(&mut self, request: &Request) -> Result<Option<Execution>> {
        let Request { args, env, stdin, bounds } = *request;
        let (mut file, path) = (self.input.as_file(), self.input.path());
        file.rewind().at("write", path)?;
        stdin.copy_to(&mut file, path)?;
        file.set_len(stdin.size()?).at("write", path)?;

        let wall = bounds.idle.map_or(bounds.wall, |idle| bounds.wall.min(bounds.cpu + idle));
        let times = [bounds.cpu, wall].map(|time| time.min(LIFETIME).as_micros().max(1));
        let numbers = [times[0], times[1], args.len() as u128].map(|number| number.to_string());
        let words = numbers.iter().chain(args).chain(env.iter().flat_map(|(a, b)| [a, b]));
        if !self.send(&words.map(|word| format!("{word}\0")).collect::<String>()) {
            return Ok(None);
        }
        self.collect(bounds.output, wall.min(LIFETIME) + GRACE)
    }

    /// Whether another run would find the server alive and its folder empty. The folder cannot be
    /// cleared for it, since a living process could swap what is being removed for a link.
    pub fn is_reusable(&self) -> bool {
        !self.has_ended && fs::read_dir(self.jail.scratch()).is_ok_and(|mut it| it.next().is_none())
    }

    fn send(&self, words: &str) -> bool {
        let length = (words.len() as u32).to_be_bytes();
        (&self.socket).write_all(&[&length, words.as_bytes()].concat()).is_ok()
    }

    /// Takes what is printed until the reply comes.
    fn collect(&mut self, most_output: u64, longest: Duration) -> Result<Option<Execution>> {
        let (began, sandbox) = (Instant::now(), self.jail.sandbox.clone());
        let mut output = Output::new(most_output, None, sandbox.folder())?;
        let mut errors = sandbox.new_excerpt();
        let [mut is_over] = wait_for([Some(self.socket.as_fd())], SHORT_RUN)?;
        loop {
            let was_within_limit = !output.is_over_limit();
            let may_hold_more = self.jail.drain(&self.streams, &mut output, &mut errors)?;
            if was_within_limit && output.is_over_limit() {
                self.send("");
            }
            if began.elapsed() > longest && (may_hold_more || !is_over) {
                return Ok(None);
            }
            if !is_over {
                let [stdout, stderr] = self.streams.each_ref().map(AsFd::as_fd);
                [is_over, _, _] =
                    wait_for([self.socket.as_fd(), stdout, stderr].map(Some), PATIENCE)?;
            } else if !may_hold_more {
                break;
            }
        }

        let mut reply = [[0; 8]; 5];
        if self.socket.read_exact(reply.as_flattened_mut()).is_err() {
            return Ok(None);
        }
        let [status, crossed, cpu, memory, ends] = reply.map(u64::from_be_bytes);
        self.has_ended = ends != 0;
        let facts = Facts {
            exit: match status as i32 {
                code @ 0.. => Exit::Code(code),
                negated => Exit::Signal(negated.saturating_neg()),
            },
            stopped: match crossed {
                _ if output.is_over_limit() => Some(Stop::Output),
                1 => Some(Stop::Cpu),
                2 => Some(Stop::Wall),
                _ => None,
            },
            cpu: Duration::from_micros(cpu),
            wall: began.elapsed(),
            memory: memory.saturating_mul(KIB),
            ..Facts::default()
        };
        Execution::of(facts, output, errors).map(Some)
    }
}
