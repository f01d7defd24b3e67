//! Tells the host's trouble from a program's own failure.

use std::fs;
use std::path::Path;

use super::ceilings::{MemoryCeiling, has_process_ceiling};
use super::meter::procfs::size_field;
use super::{Execution, Exit, Fault, Refusal, Stop};
use crate::model::Limits;

/// How C libraries and runtimes report that the host ran short. A program can print these at will,
/// so they only call for a closer look.
const SHORTAGES: [&str; 8] = [
    "No space left on device",
    "Disk quota exceeded",
    "Resource temporarily unavailable",
    "Too many open files",
    "Cannot allocate memory",
    "EAGAIN",
    "native thread",
    "new thread",
];

/// Whether a message may be about memory that was refused. Each runtime and compiler has its own words.
pub fn speaks_of_memory(message: &str) -> bool {
    let message = message.to_lowercase();
    let words = [
        "memory",
        "allocate",
        "allocation",
        "bad_alloc",
        "reserve",
        "to map",
        "initialization of vm",
    ];
    words.iter().chain(&SHORTAGES).any(|word| message.contains(&word.to_lowercase()))
}

/// Whether a crash that its runtime has explained may yet be the host's doing.
pub fn is_suspect(run: &Execution) -> bool {
    has_ceiling() || reports_shortage(run)
}

/// A runtime that is refused a thread may wait for it for ever.
pub fn may_have_stalled(run: &Execution) -> bool {
    run.facts.stopped == Some(Stop::Wall) && has_ceiling()
}

fn has_ceiling() -> bool {
    MemoryCeiling::find().is_some() || has_process_ceiling()
}

fn reports_shortage(run: &Execution) -> bool {
    SHORTAGES.iter().any(|words| run.stderr.contains(words))
}

/// Why the host is to blame for the crash or the stall of a traced run, if it is. `says_out_of_memory` is the
/// runtime's own account.
pub fn fault(run: &Execution, says_out_of_memory: bool, limits: &Limits) -> Option<String> {
    let facts = &run.facts;
    if facts.stopped.is_some_and(|stop| stop != Stop::Wall) || facts.memory > limits.memory {
        return None;
    }
    if let Some(ceiling) = MemoryCeiling::find() {
        let is_refused = matches!(facts.refusal, Some(Refusal::Memory(_)))
            || says_out_of_memory
            || speaks_of_memory(&run.stderr)
            || match (facts.exit, facts.fault) {
                // A program that is too large to load ends so, without having touched anything.
                (Exit::NotStarted(libc::ENOMEM), _) | (Exit::Signal(libc::SIGSEGV), None) => true,
                (_, Some(Fault::StackOverflow)) => ceiling.bytes / 4 < limits.stack_size(),
                _ => false,
            };
        if is_refused {
            return Some(ceiling.complaint());
        }
    }
    let refusal = match &facts.refusal {
        Some(Refusal::Memory(bytes)) if *bytes > limits.memory => return None,
        Some(
            refusal @ (Refusal::Memory(_) | Refusal::Room | Refusal::Process | Refusal::Descriptor),
        ) => refusal,
        // Only the first thread is traced.
        None if has_process_ceiling() && reports_shortage(run) => &Refusal::Process,
        _ => return None,
    };
    Some(format!("the program could not run: {refusal}"))
}

/// How many processes the kernel has killed for lack of memory, on the whole host.
pub fn kills_for_memory() -> Option<u64> {
    let counters = fs::read_to_string("/proc/vmstat").ok()?;
    counters.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}

/// The bytes that programs can take without swapping, within the limit of a container or a job.
pub fn available_memory() -> u64 {
    available_memory_under(Path::new("/"))
}

fn available_memory_under(root: &Path) -> u64 {
    let read = |file: &Path| fs::read_to_string(root.join(file)).unwrap_or_default();
    let mut bounds = Vec::from_iter(size_field(&read("proc/meminfo".as_ref()), "MemAvailable:"));
    for line in read("proc/self/cgroup".as_ref()).lines() {
        let (mount, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        // Each group above ours bounds it too. A container sees its own group as the top one.
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            bounds.extend(read(&Path::new(mount).join(group).join(file)).trim().parse::<u64>());
        }
    }
    bounds.into_iter().min().unwrap_or(u64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_available_memory_is_the_least_of_the_hosts_and_of_every_enclosing_group() {
        let root = tempfile::tempdir().unwrap();
        for (file, text, expected) in [
            ("proc/meminfo", "MemTotal: 9 kB\nMemAvailable:   8 kB\n", 8192),
            ("proc/self/cgroup", "4:memory:/docker/a\n0::/job/step\n", 8192),
            ("sys/fs/cgroup/job/step/memory.max", "max\n", 8192),
            ("sys/fs/cgroup/job/memory.max", "5000\n", 5000),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "4000\n", 4000),
        ] {
            crate::system::files::write_atomically(&root.path().join(file), text.as_bytes())
                .unwrap();
            assert_eq!(available_memory_under(root.path()), expected, "{file}");
        }
    }
}
