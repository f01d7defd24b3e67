//! Measures a run from outside, through `/proc`, the same way on every host.

mod files;
mod memory;
mod pauses;
pub mod procfs;
mod room;

use std::collections::HashMap;
use std::path::Path;
use std::time::{Duration, Instant};

use rustix::process::Resource;

use super::ceilings::{self, ceiling};
use super::sys::{self, Pid, SignalPermit, Waited};
use super::{Bounds, Command, Exit, Refusal, Stop};
use crate::error::{Error, Result};
use crate::model::show_size;
use memory::MemoryMeter;
pub use pauses::HEARTBEAT;
use pauses::Pauses;
use procfs::Process;

/// The pause between looks. It grows to the longer one when looking is costly.
const SHORTEST_PAUSE: Duration = Duration::from_millis(2);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// A server's figures decide nothing, and looking at one that waits must cost little.
const LONGEST_SERVER_PAUSE: Duration = Duration::from_millis(40);
/// Descriptors, mappings and scratch files are looked at less often.
const THOROUGH_PAUSE: Duration = Duration::from_millis(10);

const MOST_PROCESSES: usize = 64;
pub const MOST_THREADS: u64 = 1024;
/// However busy the host is, a run ends after this many times its wall bound.
const LONGEST_STARVATION: u32 = 20;

pub struct Meter<'a> {
    bounds: Bounds,
    is_server: bool,
    scratch: &'a Path,
    permit: SignalPermit,
    leader: Pid,
    began: Instant,
    next_look: Instant,
    next_thorough_look: Instant,
    memory: MemoryMeter,
    /// Each process's own CPU time when last seen. It covers children that nobody waits for,
    /// whose time the kernel gives to no parent.
    cpu_seen: HashMap<Pid, Duration>,
    /// Likewise, how long each has waited for a core: that must outlast a child that has ended.
    waits_seen: HashMap<Pid, Duration>,
    cpu_reaped: Duration,
    cpu: Duration,
    pauses: Pauses,
    /// The disk was full at a moment when the run had files on it.
    has_lacked_room: bool,
}

impl<'a> Meter<'a> {
    pub fn new(
        command: &Command,
        scratch: &'a Path,
        permit: SignalPermit,
        leader: Pid,
        began: Instant,
    ) -> Self {
        Self {
            bounds: command.bounds,
            is_server: command.is_server,
            scratch,
            permit,
            leader,
            began,
            next_look: Instant::now() + SHORTEST_PAUSE,
            next_thorough_look: began + THOROUGH_PAUSE,
            memory: MemoryMeter::default(),
            cpu_seen: HashMap::new(),
            waits_seen: HashMap::new(),
            cpu_reaped: Duration::ZERO,
            cpu: Duration::ZERO,
            pauses: Pauses::new(began),
            has_lacked_room: false,
        }
    }

    pub fn cpu(&self) -> Duration {
        self.cpu.max(self.cpu_reaped)
    }

    pub fn peak_memory(&self) -> u64 {
        self.memory.peak
    }

    pub fn peak_stack(&self) -> u64 {
        self.memory.peak_stack
    }

    pub fn hear_heartbeat(&mut self) {
        self.pauses.hear(Instant::now());
    }

    pub fn time_suspended(&self) -> Duration {
        self.pauses.total(Instant::now())
    }

    /// Rounded up, because waits are in whole milliseconds.
    pub fn time_to_next_look(&self) -> Duration {
        self.next_look.saturating_duration_since(Instant::now()) + Duration::from_micros(999)
    }

    pub fn count_reaped(&mut self, child: &Waited) {
        self.cpu_reaped += child.cpu;
        self.memory.peak = self.memory.peak.max(child.peak_memory);
    }

    /// The bound that the run has crossed, if it is time to look and it has crossed one.
    pub fn look_if_due(&mut self) -> Option<Stop> {
        let now = Instant::now();
        if now < self.next_look {
            return None;
        }
        let crossed = self.look(now);
        let pause = match self.is_server {
            true => (now.elapsed() * 64).clamp(LONGEST_PAUSE, LONGEST_SERVER_PAUSE),
            false => (now.elapsed() * 8).clamp(SHORTEST_PAUSE, LONGEST_PAUSE),
        };
        self.next_look = Instant::now() + pause;
        crossed
    }

    /// The bound that the run crossed, if need be between the last look and its end. Time and
    /// memory speak for themselves. Fails if a limit of the host's came first.
    pub fn conclude(&self, stopped: Option<Stop>, exit: Exit) -> Result<Option<Stop>> {
        let written = files::folder_size(self.scratch, self.permit);
        let is_cut_off = exit == Exit::Signal(libc::SIGXFSZ);
        let has_failed = stopped.is_none() && exit != Exit::Code(0);
        if stopped == Some(Stop::Scratch) || written > self.bounds.scratch {
            return Ok(stopped.or(Some(Stop::Scratch)));
        }
        let largest_file = ceiling(Resource::Fsize);
        if largest_file <= self.bounds.scratch && (is_cut_off || written >= largest_file) {
            return Err(Error::Sandbox(ceilings::complaint('f', &show_size(largest_file))));
        }
        if has_failed {
            let seconds = ceiling(Resource::Cpu);
            // The kernel counts in ticks, and so may act a little early by our clock.
            let is_spent = (self.cpu() + Duration::from_millis(100)).as_secs() >= seconds;
            if is_spent && Duration::from_secs(seconds) < self.bounds.cpu {
                return Err(Error::Sandbox(ceilings::complaint('t', &format!("{seconds} s"))));
            }
        }
        if self.has_lacked_room
            || ((written > 0 || has_failed) && room::is_short(self.scratch))
            || (written > 0 && room::refuses_a_write(self.scratch))
        {
            return Err(Error::Sandbox(Refusal::Room.to_string()));
        }
        Ok(stopped.or(is_cut_off.then_some(Stop::Scratch)))
    }

    fn look(&mut self, now: Instant) -> Option<Stop> {
        let Some(processes) = procfs::descendants(self.leader, MOST_PROCESSES, MOST_THREADS) else {
            return Some(Stop::Processes);
        };
        self.add_up_cpu(&processes);

        let mut scratch_size = 0;
        let is_thorough = now >= self.next_thorough_look;
        if is_thorough || processes.iter().any(|process| process.memory.shared > 0) {
            self.next_thorough_look = now + THOROUGH_PAUSE;
            let held = files::held_by(&processes, self.scratch);
            scratch_size =
                files::folder_size(self.scratch, self.permit).saturating_add(held.deleted_files);
            self.has_lacked_room |= scratch_size > 0 && room::is_short(self.scratch);
            self.memory.note_held(&held);
            self.note_waits(&processes);
        }
        self.memory.measure(&processes, self.bounds.memory, now);

        if self.memory.peak > self.bounds.memory {
            Some(Stop::Memory)
        } else if self.cpu() > self.bounds.cpu {
            Some(Stop::Cpu)
        } else if scratch_size > self.bounds.scratch {
            Some(Stop::Scratch)
        } else {
            let elapsed = (now - self.began).saturating_sub(self.pauses.total(now));
            self.is_idle_too_long(elapsed).then_some(Stop::Wall)
        }
    }

    /// Both sums can only miss time, never invent it, so the larger is nearer the truth.
    fn add_up_cpu(&mut self, processes: &[Process]) {
        let mut with_waited_for = self.cpu_reaped;
        for process in processes {
            if let Some(own) = sys::cpu_time(process.pid) {
                self.cpu_seen.insert(process.pid, own);
                with_waited_for += own + process.children_cpu;
            }
        }
        self.cpu = self.cpu.max(with_waited_for).max(self.cpu_seen.values().sum());
    }

    fn note_waits(&mut self, processes: &[Process]) {
        for process in processes {
            let seen = self.waits_seen.entry(process.pid).or_default();
            *seen = procfs::time_waiting_for_a_core(process).max(*seen);
        }
    }

    fn is_idle_too_long(&self, elapsed: Duration) -> bool {
        let starved = || self.waits_seen.values().sum::<Duration>();
        let Bounds { wall, idle, .. } = self.bounds;
        let bound = idle.map_or(wall, |idle| wall.min(self.cpu() + idle));
        elapsed > bound && (elapsed > bound + starved() || elapsed > wall * LONGEST_STARVATION)
    }
}
