//! Reads `/proc`. A process can end at any moment, so a missing file is never an error.

use std::fs::{self, File};
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::sandbox::sys::{self, Pid};

/// In a task's flags: it has forked but not yet executed.
const FORKED_ONLY: u64 = 0x40;

pub struct Process {
    pub pid: Pid,
    /// The folder of a living thread: that of the main one says nothing once it has ended.
    pub folder: PathBuf,
    threads: Vec<PathBuf>,
    pub has_executed: bool,
    pub faults: u64,
    /// These two are of the children that it has waited for.
    pub children_faults: u64,
    pub children_cpu: Duration,
    pub memory: Memory,
}

/// In bytes.
#[derive(Default)]
pub struct Memory {
    resident: u64,
    swapped: u64,
    pub peak: u64,
    pub anonymous: u64,
    pub shared: u64,
    pub stack: u64,
    pub page_tables: u64,
}

impl Memory {
    pub fn touched(&self) -> u64 {
        self.resident + self.swapped
    }
}

/// The launcher's descendants, parents first, or `None` if there are too many.
pub fn descendants(group: Pid, most_processes: usize, most_threads: u64) -> Option<Vec<Process>> {
    let (mut pids, mut processes, mut threads) = (own_children(group), Vec::new(), 0);
    let mut next = 0;
    while let Some(&pid) = pids.get(next) {
        next += 1;
        let Some(process) = Process::read(pid) else { continue };
        threads += process.threads.len() as u64;
        if pids.len() > most_processes || threads > most_threads {
            return None;
        }
        for child in process.threads.iter().filter_map(|thread| children(thread)).flatten() {
            // One that is orphaned during the walk is listed under two parents.
            if !pids.contains(&child) && pids.len() <= most_processes {
                pids.push(child);
            }
        }
        processes.push(process);
    }
    Some(processes)
}

/// On a kernel that keeps no lists of children, all members of `group` instead.
pub fn own_children(group: Pid) -> Vec<Pid> {
    children(Path::new("/proc/thread-self")).unwrap_or_else(|| {
        let names = fs::read_dir("/proc").into_iter().flatten().flatten();
        let pids = names.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        pids.filter(|&pid| sys::process_group(pid) == Some(group)).collect()
    })
}

fn children(thread: &Path) -> Option<Vec<Pid>> {
    Some(text(thread, "children")?.split_ascii_whitespace().flat_map(str::parse).collect())
}

impl Process {
    fn read(pid: Pid) -> Option<Self> {
        let main = folder_of(pid);
        let stat = text(&main, "stat")?;
        // The name, which may hold anything, ends at the last bracket. Field 3 comes next.
        let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_ascii_whitespace().collect();
        let field =
            |number: usize| fields.get(number - 3).and_then(|f| f.parse().ok()).unwrap_or(0);

        let tasks = main.join("task");
        let threads = match field(20) {
            1u64 => vec![tasks.join(pid.to_string())],
            _ => fs::read_dir(tasks).ok()?.flatten().map(|entry| entry.path()).collect(),
        };
        let living = threads.iter().find_map(|thread| Some((thread.clone(), memory(thread)?)));
        let (folder, memory) = living.unwrap_or((main, Memory::default()));
        let children_ms = (field(16) + field(17)) * 1000 / rustix::param::clock_ticks_per_second();
        Some(Self {
            pid,
            folder,
            threads,
            has_executed: field(9) & FORKED_ONLY == 0,
            // Linux 5.10 counts a first touch of shared memory as a major fault.
            faults: field(10) + field(12),
            children_faults: field(11) + field(13),
            children_cpu: Duration::from_millis(children_ms),
            memory,
        })
    }
}

fn memory(thread: &Path) -> Option<Memory> {
    let status = text(thread, "status")?;
    let size = |name| size_field(&status, name).unwrap_or(0);
    Some(Memory {
        resident: size_field(&status, "\nVmRSS:")?,
        swapped: size("\nVmSwap:"),
        peak: size("\nVmHWM:"),
        anonymous: size("\nRssAnon:"),
        shared: size("\nRssShmem:"),
        stack: size("\nVmStk:"),
        page_tables: size("\nVmPTE:"),
    })
}

/// A process's memory with each shared page divided among its sharers.
pub struct Share {
    pub proportional: u64,
    pub private: u64,
}

pub fn share(process: &Process) -> Share {
    let Some(rollup) = text(&process.folder, "smaps_rollup") else {
        // It has ended, or it is hiding, and then all that it has counts.
        let touched = memory(&process.folder).map_or(0, |memory| memory.touched());
        return Share { proportional: touched, private: touched };
    };
    let size = |name| size_field(&rollup, name).unwrap_or(0);
    Share {
        proportional: size("\nPss:") + size("\nSwapPss:"),
        private: size("\nPrivate_Clean:") + size("\nPrivate_Dirty:"),
    }
}

/// Summed, since threads often take turns, as a program and its garbage collector do.
pub fn time_waiting_for_a_core(process: &Process) -> Duration {
    let waited =
        |thread: &PathBuf| text(thread, "schedstat")?.split(' ').nth(1)?.parse::<u64>().ok();
    Duration::from_nanos(process.threads.iter().filter_map(waited).sum())
}

/// Calls `visit` with the former name, the inode and how far into the file the mapping reaches.
pub fn each_deleted_mapping(process: &Process, mut visit: impl FnMut(&str, u64, u64)) {
    let maps = text(&process.folder, "maps").unwrap_or_default();
    let deleted = maps.lines().filter_map(|line| Mapping::parse(line.strip_suffix(" (deleted)")?));
    deleted.for_each(|it| visit(it.name, it.inode, it.offset + it.range.end - it.range.start));
}

pub fn stack_range(pid: Pid) -> Option<Range<u64>> {
    let maps = text(&folder_of(pid), "maps")?;
    Some(maps.lines().filter_map(Mapping::parse).find(|mapping| mapping.name == "[stack]")?.range)
}

/// Where this process maps machine code, and the first segment of each program or library, which
/// holds its headers and constants. The loader writes to neither.
pub fn own_code() -> Vec<Range<u64>> {
    let maps = text(Path::new("/proc/self"), "maps").unwrap_or_default();
    let mappings = maps.lines().filter_map(Mapping::parse);
    let is_code = |it: &Mapping| it.rights == "r-xp" || (it.rights, it.offset) == ("r--p", 0);
    mappings.filter(|it| is_code(it) && it.inode != 0).map(|it| it.range).collect()
}

/// Of a stopped process.
pub fn stack_pointer(pid: Pid) -> Option<u64> {
    let call = text(&folder_of(pid), "syscall")?;
    hexadecimal(call.split_ascii_whitespace().nth_back(1)?.strip_prefix("0x")?)
}

struct Mapping<'a> {
    range: Range<u64>,
    rights: &'a str,
    offset: u64,
    inode: u64,
    name: &'a str,
}

impl<'a> Mapping<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let mut fields = line.splitn(6, ' ');
        let (start, end) = fields.next()?.split_once('-')?;
        Some(Self {
            range: hexadecimal(start)?..hexadecimal(end)?,
            rights: fields.next()?,
            offset: hexadecimal(fields.next()?)?,
            inode: fields.nth(1)?.parse().ok()?,
            name: fields.next()?.trim_start(),
        })
    }
}

fn folder_of(pid: Pid) -> PathBuf {
    format!("/proc/{pid}").into()
}

fn text(folder: &Path, name: &str) -> Option<String> {
    let mut bytes = Vec::with_capacity(2048);
    // `take` spares the two calls with which a plain file would first ask for its size.
    File::open(folder.join(name)).ok()?.take(u64::MAX).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

pub fn size_field(text: &str, name: &str) -> Option<u64> {
    Some(text.split_once(name)?.1.split_ascii_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

fn hexadecimal(digits: &str) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok()
}
