//! The system calls that have no safe wrapper elsewhere. All of this crate's `unsafe` is here.
//!
//! Except for [`readable`] and [`landlock_version`], these are for the single-threaded launcher.

use std::ffi::{CStr, CString, c_int, c_long, c_void};
use std::mem::{size_of, zeroed};
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::time::Duration;
use std::{io, ptr};

use rustix::thread::UnshareFlags;
use seccompiler::sock_filter;

pub type Pid = i32;

fn checked(result: impl Into<c_long>) -> io::Result<c_long> {
    match result.into() {
        -1 => Err(io::Error::last_os_error()),
        value => Ok(value),
    }
}

/// # Safety
/// `result` comes straight from a call that returns a new descriptor or -1.
unsafe fn new_descriptor(result: impl Into<c_long>) -> io::Result<OwnedFd> {
    // SAFETY: nothing else owns a descriptor that has just been made.
    checked(result).map(|descriptor| unsafe { OwnedFd::from_raw_fd(descriptor as c_int) })
}

/// Waits until one of `sources` can be read, a signal arrives or `longest` has passed.
pub fn readable<const N: usize>(
    sources: [Option<BorrowedFd>; N],
    longest: Duration,
) -> io::Result<[bool; N]> {
    // The kernel skips negative descriptors, which safe wrappers cannot express.
    let mut polls = sources.map(|source| libc::pollfd {
        fd: source.map_or(-1, |source| source.as_raw_fd()),
        events: libc::POLLIN,
        revents: 0,
    });
    // SAFETY: `polls` holds exactly N entries.
    match checked(unsafe { libc::poll(polls.as_mut_ptr(), N as _, longest.as_millis() as _) }) {
        Err(cause) if cause.kind() != io::ErrorKind::Interrupted => Err(cause),
        _ => Ok(polls.map(|poll| poll.revents != 0)),
    }
}

// Processes.

pub fn close_inherited_descriptors() -> io::Result<()> {
    let names = std::fs::read_dir("/proc/self/fd")?.flatten().map(|entry| entry.file_name());
    let open: Vec<c_int> = names.filter_map(|name| name.to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor > 2) {
        // SAFETY: called first thing in the launcher, before anything owns a descriptor.
        unsafe { libc::close(descriptor) };
    }
    Ok(())
}

pub fn unshare(namespaces: UnshareFlags) -> io::Result<()> {
    // SAFETY: only unsharing the descriptor table is unsound, and that flag is removed.
    Ok(unsafe { rustix::thread::unshare_unsafe(namespaces - UnshareFlags::FILES) }?)
}

/// The child's id in the parent, and `None` in the child.
pub fn fork() -> io::Result<Option<Pid>> {
    // SAFETY: the launcher has one thread, so the child inherits no lock that is held.
    checked(unsafe { libc::fork() }).map(|pid| (pid != 0).then_some(pid as Pid))
}

/// Runs `child` in a new process that borrows our memory, and returns once that has called
/// [`execute`] or returned. Unlike `fork`, this copies no page tables.
pub fn vfork(stack: &mut [u8], mut child: &mut dyn FnMut()) -> io::Result<Pid> {
    extern "C" fn enter(child: *mut c_void) -> c_int {
        // SAFETY: points at the caller's `child`, and the caller is suspended until we are done.
        unsafe { (*child.cast::<&mut dyn FnMut()>())() };
        127
    }
    let top = stack.as_mut_ptr_range().end.map_addr(|address| address & !15);
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the launcher has one thread and no signal handlers, and CLONE_VFORK suspends that
    // thread, so the child alone uses the memory, the allocator and `stack`.
    checked(unsafe { libc::clone(enter, top.cast(), flags, (&raw mut child).cast()) })
        .map(|pid| pid as Pid)
}

/// Strings in the form that `execve` takes.
pub struct StringList {
    pointers: Vec<*const libc::c_char>,
    _owner: Vec<CString>,
}

impl From<Vec<CString>> for StringList {
    fn from(strings: Vec<CString>) -> Self {
        let pointers = strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect();
        Self { pointers, _owner: strings }
    }
}

/// Returns only if it fails.
pub fn execute(argv: &StringList, env: &StringList) -> io::Error {
    // SAFETY: both lists end in a null pointer and own their strings. The kernel refuses a null path.
    unsafe { libc::execve(argv.pointers[0], argv.pointers.as_ptr(), env.pointers.as_ptr()) };
    io::Error::last_os_error()
}

/// A child that has ended, or a traced one that has stopped.
pub struct Waited {
    pub pid: Pid,
    pub status: c_int,
    pub cpu: Duration,
    pub peak_memory: u64,
}

/// `wait4`, which alone gives the resource use. Fails with ECHILD when there is no such child.
pub fn wait(pid: Pid, flags: c_int) -> io::Result<Option<Waited>> {
    // SAFETY: `rusage` is plain integers, and both pointers are to locals.
    let (pid, status, usage) = unsafe {
        let (mut status, mut usage) = (0, zeroed::<libc::rusage>());
        (checked(libc::wait4(pid, &mut status, flags | libc::__WALL, &mut usage))?, status, usage)
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let cpu = time(usage.ru_utime) + time(usage.ru_stime);
    let peak_memory = usage.ru_maxrss as u64 * 1024;
    Ok((pid != 0).then_some(Waited { pid: pid as Pid, status, cpu, peak_memory }))
}

/// It is 0 for a kernel thread and for a group outside our namespace, which `rustix` cannot express.
pub fn process_group(pid: Pid) -> Option<Pid> {
    // SAFETY: takes an integer only.
    checked(unsafe { libc::getpgid(pid) }).ok().map(|group| group as Pid)
}

/// The CPU time of all threads of a process, finer than the ticks of `/proc`.
pub fn cpu_time(pid: Pid) -> Option<Duration> {
    // SAFETY: `timespec` is plain integers, and both pointers are to locals.
    unsafe {
        let (mut clock, mut time) = (0, zeroed::<libc::timespec>());
        let is_read = libc::clock_getcpuclockid(pid, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0;
        is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
}

/// Takes machine code out of our resident size. What is needed again is read back from its file.
pub fn drop_code_pages(code: std::ops::Range<u64>) {
    const PART: u64 = 64 << 10;
    let advise = |start: u64, end: u64, advice| {
        // SAFETY: position-independent code and its constants are never written to, so dropped pages come back
        // unchanged, and the other advice concerns core files only.
        unsafe { libc::madvise(start as *mut c_void, (end - start) as usize, advice) };
    };
    // One fault can bring back megabytes, but never beyond its mapping. Marking every other part
    // makes each a mapping of its own.
    for start in code.clone().step_by(2 * PART as usize) {
        advise(start, code.end.min(start + PART), libc::MADV_DONTDUMP);
    }
    advise(code.start, code.end, libc::MADV_DONTNEED);
}

// Signals.

/// Undoes handlers and ignored signals. The latter would survive `execve`.
pub fn reset_signal_actions() {
    for signal in 1..=libc::SIGRTMAX() {
        // SAFETY: the default action runs no code of ours.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
}

/// Blocks exactly `signals`.
pub fn block_only(signals: &[c_int]) -> libc::sigset_t {
    // SAFETY: all zeroes is the empty set, and every pointer is to that local.
    unsafe {
        let mut set = zeroed();
        for &signal in signals {
            libc::sigaddset(&mut set, signal);
        }
        libc::sigprocmask(libc::SIG_SETMASK, &set, ptr::null_mut());
        set
    }
}

/// Turns `signals` into something to read.
pub fn signal_descriptor(signals: &[c_int]) -> io::Result<OwnedFd> {
    let flags = libc::SFD_CLOEXEC | libc::SFD_NONBLOCK;
    // SAFETY: the set is valid, and the result is a new descriptor.
    unsafe { new_descriptor(libc::signalfd(-1, &block_only(signals), flags)) }
}

// Mounts and Landlock.

/// Makes a mount and those below it read-only (Linux 5.12).
pub fn make_tree_read_only(path: &CStr) -> io::Result<()> {
    let change = libc::mount_attr {
        attr_set: libc::MOUNT_ATTR_RDONLY,
        attr_clr: 0,
        propagation: 0,
        userns_fd: 0,
    };
    let (call, size) = (libc::SYS_mount_setattr, size_of::<libc::mount_attr>());
    // SAFETY: the kernel only reads the string and `change`, whose size is given.
    checked(unsafe {
        libc::syscall(call, libc::AT_FDCWD, path.as_ptr(), libc::AT_RECURSIVE, &change, size)
    })
    .map(drop)
}

pub fn landlock_version() -> io::Result<i32> {
    const ASK_VERSION: c_long = 1;
    // SAFETY: with this flag the call reads no memory.
    checked(unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION)
    })
    .map(|version| version as i32)
}

/// Enters a ruleset without using it up, as the `landlock` crate would.
pub fn enter_landlock(ruleset: BorrowedFd) -> io::Result<()> {
    // SAFETY: takes integers only.
    checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) })
        .map(drop)
}

// Seccomp.

fn set_filter(program: &[sock_filter], flags: libc::c_ulong) -> c_long {
    let filter = program.as_ptr().cast_mut().cast();
    let program = libc::sock_fprog { len: program.len() as u16, filter };
    // SAFETY: both `sock_filter` types have the kernel's layout, and the kernel only copies them.
    let set = |flags: libc::c_ulong| unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program)
    };
    // Older kernels would otherwise turn on a mitigation that slows the program being timed.
    // gVisor does not know the flag.
    match set(flags | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW) {
        -1 if io::Error::last_os_error().raw_os_error() == Some(libc::EINVAL) => set(flags),
        result => result,
    }
}

pub fn install_filter(program: &[sock_filter]) -> io::Result<()> {
    checked(set_filter(program, 0)).map(drop)
}

/// Returns the descriptor on which the filter asks its questions.
pub fn install_asking_filter(program: &[sock_filter]) -> io::Result<OwnedFd> {
    // SAFETY: with this flag the result is a new descriptor.
    unsafe { new_descriptor(set_filter(program, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)) }
}

/// Lets one waiting call go ahead, or fails it, according to its first argument.
pub fn answer_filter(listener: BorrowedFd, allows: impl Fn(u64) -> bool) {
    let listener = listener.as_raw_fd();
    // SAFETY: both structures are plain integers of the sizes that the two requests encode.
    unsafe {
        let mut question = zeroed::<libc::seccomp_notif>();
        // Either request fails if the caller has died meanwhile, which needs no answer.
        if libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &mut question) == 0 {
            let (error, flags) = match allows(question.data.args[0]) {
                true => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
                false => (-libc::EPERM, 0),
            };
            let answer = libc::seccomp_notif_resp { id: question.id, val: 0, error, flags };
            libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &answer);
        }
    }
}

/// Where in a system call a traced process has stopped.
pub enum CallStop {
    /// With the call's number and arguments.
    Entry(c_long, [u64; 6]),
    /// With the error, if it has failed.
    Exit(Option<i32>),
}

/// A random number that exempts a call from the filters when it is the unused sixth argument.
///
/// It lets the launcher live under the same filters as its children, which then need not install
/// their own. `execve` wipes it, and a filter cannot be read back.
#[derive(Clone, Copy)]
pub struct SignalPermit(pub u64);

impl SignalPermit {
    pub const ARGUMENT: u8 = 5;

    /// # Safety
    /// As for the system call itself.
    unsafe fn call(self, number: c_long, [a, b, c, d]: [usize; 4]) -> io::Result<()> {
        // SAFETY: left to the caller. The kernel ignores arguments that a call does not have.
        checked(unsafe { libc::syscall(number, a, b, c, d, 0usize, self.0) }).map(drop)
    }

    pub fn start_process_group(self) -> io::Result<()> {
        // SAFETY: takes integers only.
        unsafe { self.call(libc::SYS_setpgid, [0; 4]) }
    }

    pub fn limit_stack(self, size: u64) -> io::Result<()> {
        let limit = libc::rlimit64 { rlim_cur: size, rlim_max: size };
        let request = [0, libc::RLIMIT_STACK as _, &raw const limit as usize, 0];
        // SAFETY: the kernel only reads the structure.
        unsafe { self.call(libc::SYS_prlimit64, request) }
    }

    pub fn set_mode(self, path: &str, mode: u32) -> io::Result<()> {
        let path = CString::new(path)?;
        let request = [libc::AT_FDCWD as usize, path.as_ptr() as usize, mode as usize, 0];
        // SAFETY: the kernel only reads the string, which outlives the call.
        unsafe { self.call(libc::SYS_fchmodat, request) }
    }

    /// A negative `target` is a process group. One that has already gone is no error.
    pub fn kill(self, target: Pid) {
        // SAFETY: takes integers only.
        let _ = unsafe { self.call(libc::SYS_kill, [target as usize, libc::SIGKILL as _, 0, 0]) };
    }

    pub fn trace_me(self) -> io::Result<()> {
        // SAFETY: takes integers only.
        unsafe { self.call(libc::SYS_ptrace, [libc::PTRACE_TRACEME as _, 0, 0, 0]) }
    }

    /// Lets a traced process go on, delivering `signal` unless that is 0. It may have been killed.
    pub fn resume(self, pid: Pid, until_call: bool, signal: c_int) {
        let request = if until_call { libc::PTRACE_SYSCALL } else { libc::PTRACE_CONT };
        // SAFETY: these requests take integers only.
        let _ = unsafe { self.call(libc::SYS_ptrace, [request as _, pid as _, 0, signal as _]) };
    }

    /// Makes stops at system calls differ from the stop after `execve`.
    pub fn mark_call_stops(self, pid: Pid) {
        let request = [libc::PTRACE_SETOPTIONS as _, pid as _, 0, libc::PTRACE_O_TRACESYSGOOD as _];
        // SAFETY: this request takes integers only.
        let _ = unsafe { self.call(libc::SYS_ptrace, request) };
    }

    /// Needs Linux 5.3.
    pub fn call_stop(self, pid: Pid) -> Option<CallStop> {
        const GET_SYSCALL_INFO: usize = 0x420e;
        // The kind of stop, two addresses, and then a number with its arguments, or a result.
        let mut info = [0u64; 10];
        let request = [GET_SYSCALL_INFO, pid as _, size_of_val(&info), &raw mut info as usize];
        // SAFETY: the kernel writes no more than the size that it is given.
        unsafe { self.call(libc::SYS_ptrace, request) }.ok()?;
        let [kind, _, _, value, args @ ..] = info;
        match (kind.to_ne_bytes()[0], value as i64) {
            (1, number) => Some(CallStop::Entry(number, args)),
            (2, error @ -4095..0) => Some(CallStop::Exit(Some(-error as i32))),
            (2, _) => Some(CallStop::Exit(None)),
            _ => None,
        }
    }

    /// The start of a string in a stopped process.
    pub fn text_at(self, pid: Pid, address: u64) -> String {
        let word_at = |offset: u64| {
            let (mut word, place) = ([0u8; 8], address.wrapping_add(offset) as usize);
            let request = [libc::PTRACE_PEEKDATA as _, pid as _, place, &raw mut word as usize];
            // SAFETY: the kernel writes one word, to a local of that size.
            unsafe { self.call(libc::SYS_ptrace, request) }.ok().map(|()| word)
        };
        let bytes = (0..128).step_by(8).map_while(word_at).flatten().take_while(|&byte| byte != 0);
        String::from_utf8_lossy(&bytes.collect::<Vec<_>>()).into_owned()
    }

    /// The address that a stopped process failed to reach, if the hardware named one.
    pub fn fault_address(self, pid: Pid) -> Option<u64> {
        // SAFETY: the kernel fills in a local `siginfo_t`, and these codes make it hold an address.
        unsafe {
            let mut info = zeroed::<libc::siginfo_t>();
            let request = [libc::PTRACE_GETSIGINFO as _, pid as _, 0, &raw mut info as usize];
            self.call(libc::SYS_ptrace, request).ok()?;
            matches!(info.si_code, 1 | 2).then(|| info.si_addr() as u64)
        }
    }

    #[cfg(target_arch = "x86_64")]
    pub fn registers(self, pid: Pid) -> Option<libc::user_regs_struct> {
        // SAFETY: the structure is plain integers, and is the one that this request fills in.
        unsafe {
            let mut registers = zeroed::<libc::user_regs_struct>();
            let request = [libc::PTRACE_GETREGS as _, pid as _, 0, &raw mut registers as usize];
            self.call(libc::SYS_ptrace, request).ok().map(|()| registers)
        }
    }

    #[cfg(target_arch = "x86_64")]
    pub fn set_registers(self, pid: Pid, registers: libc::user_regs_struct) -> Option<()> {
        let request = [libc::PTRACE_SETREGS as _, pid as _, 0, &raw const registers as usize];
        // SAFETY: the kernel only reads the structure, and changes another process.
        unsafe { self.call(libc::SYS_ptrace, request) }.ok()
    }
}
