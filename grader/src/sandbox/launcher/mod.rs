//! The launcher process: set-up, then one run after another.

mod file_rules;
mod footprint;
mod monitor;
mod namespaces;
mod refusals;
mod seccomp;
mod signal_gate;
mod spawn;
mod tracer;

use std::io;
use std::os::fd::{AsFd, OwnedFd};

use rustix::fs::Mode;
use rustix::process::{self, DumpableBehavior, Pid};
use rustix::thread::{self, CapabilitySet, CapabilitySets};

use super::meter::MOST_THREADS;
use super::sys::{self, SignalPermit};
use super::wire::{Order, Reply, Setup, Wire};
use crate::error::{During, Result};
use file_rules::FileRules;
use footprint::Footprint;
use signal_gate::SignalGate;

pub const ARGUMENT: &str = "--internal-launcher";

/// The stack on which a child lives until it executes its program.
const CHILD_STACK: usize = 256 << 10;

/// Never returns in a process that the sandbox started as a launcher.
pub fn serve_if_launcher() {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == ARGUMENT) {
        // There is nobody to tell: an error here means that the grader has gone.
        let _ = serve();
        std::process::exit(0);
    }
}

fn serve() -> io::Result<()> {
    sys::close_inherited_descriptors()?;
    let mut wire = Wire::new(io::stdin().as_fd().try_clone_to_owned()?);
    let launcher = match Launcher::set_up(wire.receive()?.0) {
        Ok(launcher) => launcher,
        Err(error) => return wire.send(&Err::<(), _>(error.to_string()), &[]),
    };
    wire.send(&Ok::<_, String>(()), &[])?;

    let mut stack = vec![0; CHILD_STACK];
    loop {
        if let (Order::Run(command), stdio) = wire.receive()? {
            let reply: Reply = monitor::run(&launcher, &mut wire, &mut stack, &command, stdio)
                .map_err(|error| error.to_string());
            wire.send(&reply, &[])?;
        }
    }
}

struct Launcher {
    setup: Setup,
    permit: SignalPermit,
    file_rules: Option<FileRules>,
    signal_gate: SignalGate,
    /// The kernel's own bound on a run's processes and threads.
    most_tasks: u64,
    /// Readable when a child changes state, or when the launcher is asked to end.
    signals: OwnedFd,
}

impl Launcher {
    /// Everything that children inherit, in the order in which it must happen.
    fn set_up(setup: Setup) -> Result<Self> {
        leave_the_terminal().during("start a session")?;
        // Memory is bounded by looking. Should the host run out between two looks, the kernel must
        // pick the run, which inherits this, and none of the user's programs.
        let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
        if setup.layers.namespaces {
            namespaces::enter()?;
        }
        let footprint = Footprint::open();
        if setup.layers.namespaces {
            namespaces::build_root(&setup)?;
        }
        std::env::set_current_dir(&setup.scratch).at("enter", &setup.scratch)?;
        process::set_child_subreaper(Some(Pid::INIT)).during("adopt orphaned processes")?;
        // With huge pages, touching one byte can cost 2 MiB on one host and 4 KiB on another.
        let _ = thread::disable_transparent_huge_pages(true);
        drop_privileges().during("drop privileges")?;

        let signals = watch_signals(&setup).during("watch for signals")?;
        let file_rules = FileRules::prepare(&setup)?;
        let permit = random_permit().during("get a random number")?;
        let signal_gate = match setup.layers.seccomp {
            true => {
                seccomp::install(&setup, permit).and_then(|()| SignalGate::new(&setup, permit))?
            }
            false => SignalGate::Open,
        };
        // It is well above the meter's bound, so that the meter still gives the verdict. Where it
        // would count the user's other programs too, a busy host could fail a run.
        let is_own_count = setup.layers.namespaces && namespaces::counts_own_tasks();
        let most_tasks = if is_own_count { 2 * MOST_THREADS } else { u64::MAX };
        footprint.shed();
        Ok(Self { setup, permit, file_rules, signal_gate, most_tasks, signals })
    }
}

/// Ctrl-C then reaches the grader alone, and no program can reach the terminal.
fn leave_the_terminal() -> io::Result<()> {
    process::setsid()?;
    process::umask(Mode::from_raw_mode(0o022));
    sys::reset_signal_actions();
    Ok(thread::set_name(c"launcher")?)
}

fn drop_privileges() -> io::Result<()> {
    let none = CapabilitySet::empty();
    thread::set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )?;
    // Without this, root would get its capabilities back from `execve`.
    thread::set_no_new_privs(true)?;
    // Closes our memory and descriptors to children that look in /proc.
    Ok(process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?)
}

fn watch_signals(setup: &Setup) -> io::Result<OwnedFd> {
    match setup.layers.namespaces {
        // A namespace's first process is deaf to its children's signals unless it waits for them,
        // and takes everything with it when it dies.
        true => sys::signal_descriptor(&[libc::SIGCHLD]),
        false => {
            sys::signal_descriptor(&[libc::SIGCHLD, libc::SIGTERM, libc::SIGINT, libc::SIGHUP])
        }
    }
}

fn random_permit() -> io::Result<SignalPermit> {
    let mut bytes = [0; 8];
    io::Read::read_exact(&mut std::fs::File::open("/dev/urandom")?, &mut bytes)?;
    Ok(SignalPermit(u64::from_ne_bytes(bytes)))
}
