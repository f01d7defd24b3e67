//! The system calls that a run may not make, each with its reason.
//!
//! A deny-list that returns errors: an allow-list breaks with each new C library.

use std::collections::BTreeMap;
use std::ffi::{c_int, c_long};

use libc::*;
use seccompiler::{BackendError, BpfProgram, SeccompAction, SeccompFilter, SeccompRule};
use seccompiler::{SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, TargetArch, sock_filter};

use crate::error::{During, Result};
use crate::sandbox::Role;
use crate::sandbox::sys::{self, SignalPermit};
use crate::sandbox::wire::Setup;

/// Numbers that are the same on every architecture and that `libc` does not name everywhere.
const SYS_FCHMODAT2: c_long = 452;
/// `setxattrat`. It and all later calls are refused, since nobody here has judged them safe.
const FIRST_UNREVIEWED_CALL: u32 = 463;

/// A test on one argument, by position.
#[derive(Clone, Copy)]
pub enum Argument {
    Is(u8, c_int),
    IsNot(u8, c_int),
    /// The bits of the mask have this value.
    Masked(u8, c_int, c_int),
    /// Anyone but the launcher is calling.
    Lacks(SignalPermit),
}
use Argument::{Is, IsNot, Lacks, Masked};

/// Calls, and for each the sets of tests of which one must hold in full.
#[derive(Default)]
pub struct Calls(BTreeMap<c_long, Vec<Vec<Argument>>>);

impl Calls {
    fn always(&mut self, calls: &[c_long]) {
        self.0.extend(calls.iter().map(|&call| (call, Vec::new())));
    }

    pub fn when(&mut self, call: c_long, tests: &[Argument]) {
        self.0.entry(call).or_default().push(tests.to_vec());
    }

    pub fn compile(&self, action: SeccompAction) -> Result<BpfProgram> {
        let rule = |tests: &Vec<Argument>| {
            SeccompRule::new(tests.iter().map(condition).collect::<Result<_, _>>()?)
        };
        let compile = || -> Result<BpfProgram, BackendError> {
            let mut rules = BTreeMap::new();
            for (&call, sets) in &self.0 {
                rules.insert(call, sets.iter().map(rule).collect::<Result<_, _>>()?);
            }
            let architecture = TargetArch::try_from(std::env::consts::ARCH)?;
            SeccompFilter::new(rules, SeccompAction::Allow, action, architecture)?.try_into()
        };
        compile().during("compile the seccomp filter")
    }
}

fn condition(test: &Argument) -> Result<SeccompCondition, BackendError> {
    use {SeccompCmpArgLen::*, SeccompCmpOp::*};
    let word = |value: c_int| u64::from(value as u32);
    match *test {
        Is(at, value) => SeccompCondition::new(at, Dword, Eq, word(value)),
        IsNot(at, value) => SeccompCondition::new(at, Dword, Ne, word(value)),
        Masked(at, mask, value) => {
            SeccompCondition::new(at, Dword, MaskedEq(word(mask)), word(value))
        }
        Lacks(permit) => SeccompCondition::new(SignalPermit::ARGUMENT, Qword, Ne, permit.0),
    }
}

pub fn install(setup: &Setup, permit: SignalPermit) -> Result<()> {
    let (mut refused, mut ignored) = (refused(permit), Calls::default());
    // Staying in the run's process group is what lets one signal end a fork loop. Programs that
    // detach check the result, so they are told that it worked.
    ignored.always(&[SYS_setsid]);
    ignored.when(SYS_setpgid, &[Lacks(permit)]);
    // Solutions often ask for a larger stack, and stop if they are refused. They have theirs.
    let stack = RLIMIT_STACK as c_int;
    ignored.when(SYS_prlimit64, &[Is(1, stack), IsNot(2, 0), Is(3, 0), Lacks(permit)]);
    #[cfg(target_arch = "x86_64")]
    ignored.when(SYS_setrlimit, &[Is(0, stack)]);
    // Landlock does not cover these, and a filter cannot see their paths.
    // The launcher needs one of them to look into a folder that a run has made unreadable.
    let deny = |calls: &mut Calls| {
        calls.always(&Vec::from_iter(
            metadata_changes().into_iter().filter(|&it| it != SYS_fchmodat),
        ));
        calls.when(SYS_fchmodat, &[Lacks(permit)]);
    };
    match setup.role {
        Role::Contestant => deny(&mut refused),
        Role::Helper if setup.layers.namespaces => {}
        Role::Helper => deny(&mut ignored),
    }

    // It takes disk space faster than the meter looks. Linkers do without on this error alone.
    let mut unsupported = Calls::default();
    unsupported.always(&[SYS_fallocate]);

    let failing_with = |errno: c_int| SeccompAction::Errno(errno as u32);
    let filters = [
        refused.compile(failing_with(EPERM))?,
        ignored.compile(failing_with(0))?,
        unsupported.compile(failing_with(EOPNOTSUPP))?,
        [&unreviewed_calls()[..], &absent().compile(failing_with(ENOSYS))?].concat(),
    ];
    filters.iter().try_for_each(|filter| sys::install_filter(filter)).during("install a filter")
}

fn refused(permit: SignalPermit) -> Calls {
    let mut calls = Calls::default();

    // The network and local sockets. Runtimes need a connected pair to talk to their children; a
    // datagram pair could still be aimed elsewhere, and sent descriptors hold unmetered buffers.
    calls.always(&[SYS_socket, SYS_connect, SYS_bind, SYS_sendmsg, SYS_sendmmsg, SYS_setsockopt]);
    calls.when(SYS_socketpair, &[IsNot(0, AF_UNIX)]);
    calls.when(SYS_socketpair, &[Masked(1, SOCK_DGRAM, SOCK_DGRAM)]);

    // Memory that the resident size misses, or that outlives the run.
    calls.always(&[SYS_memfd_create, SYS_memfd_secret, SYS_vmsplice, SYS_mq_open, SYS_mq_unlink]);
    calls.always(&[SYS_shmget, SYS_shmat, SYS_shmctl, SYS_semget, SYS_semop, SYS_semtimedop]);
    calls.always(&[SYS_semctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl]);
    calls.when(SYS_fcntl, &[Is(1, F_SETPIPE_SZ)]);
    calls.when(SYS_mmap, &[Masked(3, MAP_HUGETLB, MAP_HUGETLB)]);

    // Hiding from the meter, or making memory count differently from host to host.
    for option in [PR_SET_DUMPABLE, PR_SET_THP_DISABLE] {
        calls.when(SYS_prctl, &[Is(0, option)]);
    }
    calls.when(SYS_clone, &[Masked(0, CLONE_THREAD | CLONE_FILES, CLONE_THREAD)]);
    calls.when(SYS_clone, &[Masked(0, CLONE_VM | CLONE_THREAD | CLONE_VFORK, CLONE_VM)]);
    calls.when(SYS_close_range, &[Masked(2, CLOSE_RANGE_UNSHARE as _, CLOSE_RANGE_UNSHARE as _)]);

    // Reading, steering or limiting other processes. Process 0 is the caller itself.
    calls.when(SYS_ptrace, &[Lacks(permit)]);
    calls.always(&[SYS_process_vm_readv, SYS_process_vm_writev, SYS_process_madvise, SYS_kcmp]);
    calls.always(&[SYS_pidfd_getfd, SYS_process_mrelease, SYS_migrate_pages, SYS_move_pages]);
    calls.always(&[SYS_ioprio_set, SYS_sched_setattr, SYS_sched_setscheduler, SYS_sched_setparam]);
    calls.when(SYS_prlimit64, &[IsNot(0, 0)]);
    calls.when(SYS_sched_setaffinity, &[IsNot(0, 0)]);
    calls.when(SYS_setpriority, &[IsNot(0, PRIO_PROCESS as _)]);
    calls.when(SYS_setpriority, &[IsNot(1, 0)]);

    // Signals by way of a descriptor's owner; leases, which stall others who open the file; and
    // requests that change a file's flags, version or verity through a read-only descriptor.
    const F_SETOWN_EX: c_int = 15;
    for command in [F_SETOWN, F_SETOWN_EX, F_SETLEASE] {
        calls.when(SYS_fcntl, &[Is(1, command)]);
    }
    for family in [0x89, b'f', b'v', b'X', 0x94] {
        calls.when(SYS_ioctl, &[Masked(1, 0xff00, c_int::from(family) << 8)]);
    }

    // Before version 3, Landlock lets a file be truncated without the right to write it.
    calls.always(&[SYS_truncate]);
    for mode in [O_RDONLY, O_ACCMODE] {
        let truncates = |at| [Masked(at, O_ACCMODE | O_TRUNC, mode | O_TRUNC)];
        calls.when(SYS_openat, &truncates(2));
        #[cfg(target_arch = "x86_64")]
        calls.when(SYS_open, &truncates(1));
    }

    // Watching the user's files, and the user's kernel keys.
    calls.always(&[SYS_inotify_add_watch, SYS_fanotify_init]);
    calls.always(&[SYS_keyctl, SYS_add_key, SYS_request_key]);

    // A new user namespace would bring capabilities back. The rest is kernel surface that no
    // solution needs.
    calls.when(SYS_clone, &[Masked(0, CLONE_NEWUSER, CLONE_NEWUSER)]);
    calls.always(&[SYS_unshare, SYS_setns, SYS_mount, SYS_umount2, SYS_pivot_root, SYS_chroot]);
    calls.always(&[SYS_open_tree, SYS_fsopen, SYS_open_by_handle_at, SYS_quotactl, SYS_syslog]);
    calls.always(&[SYS_bpf, SYS_perf_event_open, SYS_userfaultfd, SYS_io_setup]);
    calls.always(&[SYS_sync, SYS_syncfs]);
    calls
}

/// Calls for which libraries have a fallback, which they take on ENOSYS only.
fn absent() -> Calls {
    let mut calls = Calls::default();
    // Their arguments are in memory, where a filter cannot look.
    calls.always(&[SYS_clone3, SYS_openat2, SYS_io_uring_setup]);
    // They name a process by a descriptor, which a filter cannot check either.
    calls.always(&[SYS_pidfd_open, SYS_pidfd_send_signal]);
    calls
}

pub fn metadata_changes() -> Vec<c_long> {
    let mut calls = vec![SYS_fchmod, SYS_fchmodat, SYS_FCHMODAT2, SYS_fchown, SYS_fchownat];
    calls.extend([SYS_utimensat, SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr]);
    calls.extend([SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr]);
    #[cfg(target_arch = "x86_64")]
    calls.extend([SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat]);
    calls
}

/// Written by hand because `seccompiler` cannot compare call numbers. It also stops the x32
/// interface, whose numbers would slip past every other rule.
fn unreviewed_calls() -> [sock_filter; 3] {
    let step = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    [
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        step(BPF_JMP | BPF_JGE | BPF_K, FIRST_UNREVIEWED_CALL, 1),
        step(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS as u32, 0),
    ]
}
