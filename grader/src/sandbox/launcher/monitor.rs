//! Watches one run from its start until its last process is reaped.

use std::os::fd::{AsFd, OwnedFd};
use std::time::{Duration, Instant};

use super::Launcher;
use super::spawn::{self, Started};
use super::tracer::Tracer;
use crate::error::{During, Error, Result};
use crate::sandbox::meter::{Meter, procfs};
use crate::sandbox::sys::{self, Pid};
use crate::sandbox::wire::{Order, Wire};
use crate::sandbox::{Command, Exit, Facts, Stop};

pub fn run(
    launcher: &Launcher,
    wire: &mut Wire,
    stack: &mut [u8],
    command: &Command,
    streams: Vec<OwnedFd>,
) -> Result<Facts> {
    let tracer = Tracer::new(launcher.permit, command);
    let began = Instant::now();
    let Started { pid, errno } =
        spawn::start(launcher, stack, command, streams, tracer.is_needed())?;
    let meter = Meter::new(command, &launcher.setup.scratch, launcher.permit, pid, began);
    let mut run = Run { launcher, leader: pid, meter, tracer, exit: None, is_empty: false };

    let stopped = run.watch(wire);
    let suspended = run.meter.time_suspended();
    let wall = began.elapsed().saturating_sub(suspended);
    run.kill_the_rest();

    let exit = errno.map(Exit::NotStarted).or(run.exit).unwrap_or(Exit::Signal(libc::SIGKILL));
    let stopped = run.meter.conclude(stopped?, exit)?;
    let (cpu, memory, stack) = (run.meter.cpu(), run.meter.peak_memory(), run.meter.peak_stack());
    let Tracer { fault, refusal, .. } = run.tracer;
    let was_suspended = !suspended.is_zero();
    Ok(Facts { exit, stopped, cpu, wall, memory, stack, fault, refusal, was_suspended })
}

struct Run<'a> {
    launcher: &'a Launcher,
    leader: Pid,
    meter: Meter<'a>,
    tracer: Tracer,
    /// How the leader ended, once it has.
    exit: Option<Exit>,
    /// No process is left.
    is_empty: bool,
}

impl Run<'_> {
    /// Returns when the leader has ended, or with the reason to end it.
    fn watch(&mut self, wire: &mut Wire) -> Result<Option<Stop>> {
        let Launcher { signals, signal_gate, .. } = self.launcher;
        while self.exit.is_none() {
            let sources = [Some(signals.as_fd()), Some(wire.as_fd()), signal_gate.questions()];
            let [has_signal, has_order, has_question] =
                sys::readable(sources, self.meter.time_to_next_look()).during("watch a run")?;
            if has_signal {
                self.take_signals()?;
                self.reap();
            }
            if has_question {
                signal_gate.answer(self.leader);
            }
            if self.exit.is_some() {
                break;
            }
            if has_order {
                match wire.receive().during("hear the grader")?.0 {
                    Order::Stop(reason) => return Ok(Some(reason)),
                    _ => self.meter.hear_heartbeat(),
                }
            }
            if let Some(reason) = self.meter.look_if_due() {
                return Ok(Some(reason));
            }
        }
        Ok(None)
    }

    fn take_signals(&self) -> Result<()> {
        const RECORD: usize = size_of::<libc::signalfd_siginfo>();
        let mut records = [0; 4 * RECORD];
        let size = rustix::io::read(&self.launcher.signals, &mut records).unwrap_or(0);
        let is_from_child = |record: &[u8]| record.starts_with(&libc::SIGCHLD.to_ne_bytes());
        match records[..size].chunks(RECORD).all(is_from_child) {
            true => Ok(()),
            false => Err(Error::new("the sandbox's launcher was told to end")),
        }
    }

    /// Orphans come to the launcher, so having no child means that the whole run is over.
    fn reap(&mut self) {
        // Bounded, so that children that keep dying cannot keep the meter from looking.
        for _ in 0..64 {
            let child = match sys::wait(-1, libc::WNOHANG) {
                Ok(Some(child)) => child,
                outcome => return self.is_empty = outcome.is_err(),
            };
            if libc::WIFSTOPPED(child.status) {
                self.tracer.on_stop(child.pid, libc::WSTOPSIG(child.status));
                continue;
            }
            self.meter.count_reaped(&child);
            if child.pid == self.leader {
                self.exit = Some(match libc::WIFEXITED(child.status) {
                    true => Exit::Code(libc::WEXITSTATUS(child.status)),
                    false => Exit::Signal(libc::WTERMSIG(child.status)),
                });
            }
        }
    }

    fn kill_the_rest(&mut self) {
        let Launcher { permit, signals, setup, .. } = self.launcher;
        while !self.is_empty {
            // A living member keeps the group's id from being given to anyone else.
            permit.kill(-self.leader);
            if !setup.layers.seccomp {
                // Nothing kept them in the group.
                procfs::own_children(self.leader).into_iter().for_each(|child| permit.kill(child));
            }
            let _ = sys::readable([Some(signals.as_fd())], Duration::from_millis(2));
            let _ = self.take_signals();
            self.reap();
        }
    }
}
