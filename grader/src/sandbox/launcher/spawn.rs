//! Starts one program.

use std::collections::BTreeMap;
use std::ffi::{CString, OsStr};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

use rustix::process::{self, Resource, Rlimit, Signal};
use rustix::stdio;

use super::Launcher;
use crate::error::{During, Error, Result};
use crate::sandbox::ceilings::ceiling;
use crate::sandbox::sys::{self, Pid, StringList};
use crate::sandbox::{Command, Role};

/// A file that was just written stays busy while any other thread's new child still has it open.
const RETRIES_WHILE_BUSY: u32 = 200;

pub const CONTESTANT_DESCRIPTORS: u64 = 256;

pub struct Started {
    /// Also the id of the run's process group.
    pub pid: Pid,
    /// Why `execve` failed.
    pub errno: Option<i32>,
}

pub fn start(
    launcher: &Launcher,
    stack: &mut [u8],
    command: &Command,
    streams: Vec<OwnedFd>,
    is_traced: bool,
) -> Result<Started> {
    let argv = strings(command.argv.iter().map(|argument| argument.as_bytes().to_vec()))?;
    let env = environment(launcher, command)?;
    let mut failure = Ok(None);
    let mut child = || {
        failure = confine(launcher, command, &streams).map(|()| {
            // Where tracing is forbidden, the program simply runs without.
            let _ = is_traced.then(|| launcher.permit.trace_me());
            execute(&argv, &env).raw_os_error()
        });
    };
    let pid = sys::vfork(stack, &mut child).during("start a process")?;
    if failure.is_err() {
        let _ = sys::wait(pid, 0);
    }
    Ok(Started { pid, errno: failure? })
}

/// What the child does to itself: only that which it could not inherit.
fn confine(launcher: &Launcher, command: &Command, streams: &[OwnedFd]) -> Result<()> {
    let [input, output, errors] = streams else {
        return Err(Error::new("the launcher got no standard streams; raise `ulimit -n`"));
    };
    stdio::dup2_stdin(input)
        .and_then(|()| stdio::dup2_stdout(output))
        .and_then(|()| stdio::dup2_stderr(errors))
        .during("connect the standard streams")?;
    launcher.permit.start_process_group().during("start a process group")?;
    process::set_parent_process_death_signal(Some(Signal::KILL)).during("tie to the launcher")?;
    sys::block_only(&[]);
    launcher.file_rules.iter().try_for_each(|rules| rules.enter())?;
    launcher.signal_gate.enter()?;
    set_limits(launcher, command).during("set resource limits")
}

fn set_limits(launcher: &Launcher, command: &Command) -> io::Result<()> {
    let (bounds, role) = (&command.bounds, launcher.setup.role);
    launcher.permit.limit_stack(bounds.stack.min(ceiling(Resource::Stack)))?;
    let limits = [
        // Only a backstop: it counts whole seconds, and each process on its own.
        (Resource::Cpu, bounds.cpu.as_secs() + 2),
        // One byte over, so that a program that ignores SIGXFSZ is still seen to cross the bound.
        (Resource::Fsize, bounds.scratch + 1),
        // Too small for a core file. Unlike 0, 1 also keeps a crash reporter from being started.
        (Resource::Core, 1),
        (Resource::Nofile, if role == Role::Contestant { CONTESTANT_DESCRIPTORS } else { 4096 }),
        // A soft limit of the user's shell would turn declared memory into a crash.
        (Resource::As, u64::MAX),
        (Resource::Data, u64::MAX),
        (Resource::Nproc, launcher.most_tasks),
    ];
    for (resource, wanted) in limits {
        let limit = Some(wanted.min(ceiling(resource)));
        process::setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
    }
    Ok(())
}

fn execute(argv: &StringList, env: &StringList) -> io::Error {
    for _ in 0..RETRIES_WHILE_BUSY {
        match sys::execute(argv, env) {
            busy if busy.kind() == io::ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(Duration::from_millis(5));
            }
            other => return other,
        }
    }
    sys::execute(argv, env)
}

fn environment(launcher: &Launcher, command: &Command) -> Result<StringList> {
    let scratch = launcher.setup.scratch.as_os_str();
    let mut variables = BTreeMap::from([
        (OsStr::new("PATH"), OsStr::new("/usr/local/bin:/usr/bin:/bin")),
        (OsStr::new("LANG"), OsStr::new("C.UTF-8")),
        (OsStr::new("HOME"), scratch),
        (OsStr::new("TMPDIR"), scratch),
        // A sanitized binary looks for leaks at its exit with `ptrace`, and fails if it cannot.
        (OsStr::new("LSAN_OPTIONS"), OsStr::new("detect_leaks=0")),
    ]);
    variables.extend(command.env.iter().map(|(name, value)| (&**name, &**value)));
    strings(variables.iter().map(|(name, value)| [name.as_bytes(), value.as_bytes()].join(&b'=')))
}

fn strings(items: impl Iterator<Item = Vec<u8>>) -> Result<StringList> {
    let strings: Result<Vec<_>, _> = items.map(CString::new).collect();
    Ok(strings.during("pass an argument to a program")?.into())
}
