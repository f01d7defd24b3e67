//! The grader's end of one launcher.

use std::fs::{self, Permissions};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{self, Child, Stdio};
use std::time::{Duration, Instant};

use rustix::net::{AddressFamily, Shutdown, SocketFlags, SocketType, shutdown, socketpair};
use tempfile::NamedTempFile;

use super::capture::{CHUNK, Excerpt, OutputPipe, SealedInput};
use super::meter::HEARTBEAT;
use super::output::{IN_MEMORY, Output};
use super::view::View;
use super::wire::{Order, Reply, Setup, Wire};
use super::{Command, Execution, Facts, Role, Sandbox, Stop, launcher, scratch, sys};
use crate::error::{During, Error, Result};
use crate::system::{Blob, interrupt};

/// A short run's output fits in its pipe, so waiting for the reply alone saves a wake-up.
pub const SHORT_RUN: Duration = Duration::from_millis(3);
/// How long a Ctrl-C can go unnoticed.
pub const PATIENCE: Duration = Duration::from_millis(50);

/// A fixed view of the files and a scratch folder, for any number of runs, one at a time.
pub struct Jail {
    pub(super) launcher: LauncherProcess,
    scratch: PathBuf,
    buffer: Vec<u8>,
    pub(super) sandbox: Sandbox,
}

impl Jail {
    pub(super) fn start(sandbox: Sandbox, view: View, role: Role) -> Result<Self> {
        let scratch = sandbox.temp_dir()?;
        let launcher = LauncherProcess::start(&Setup {
            layers: sandbox.0.layers,
            view,
            role,
            scratch: scratch.path().into(),
            mount_point: sandbox.0.workspace.mount_point(),
        })?;
        Ok(Self { launcher, scratch: scratch.keep(), buffer: vec![0; CHUNK], sandbox })
    }

    /// The same path inside and outside. A run may leave links here: never follow one.
    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    pub fn clear(&mut self) -> Result<()> {
        scratch::empty(&self.scratch).at("clear", &self.scratch)
    }

    /// Writes a file for the next run, in place of whatever an earlier one left under that name.
    pub fn put(&self, name: &Path, content: &Blob) -> Result<()> {
        let path = self.scratch.join(name);
        let folder = path.parent().unwrap_or(&self.scratch);
        fs::create_dir_all(folder).at("create", folder)?;
        if !folder.canonicalize().at("open", folder)?.starts_with(&self.scratch) {
            return Err(Error::in_file(name, "leads out of the working folder"));
        }
        let _ = fs::remove_file(&path);
        content.copy_to(&mut fs::File::create_new(&path).at("write", &path)?, &path)
    }

    /// Copies in all that `folder` holds, and returns its size.
    pub fn put_folder(&self, folder: &Path) -> Result<u64> {
        let mut size = 0;
        for entry in walkdir::WalkDir::new(folder).follow_links(true) {
            let entry = entry.at("read", folder)?;
            if let (true, Ok(name)) =
                (entry.file_type().is_file(), entry.path().strip_prefix(folder))
            {
                let file = Blob::File(entry.path().into());
                self.put(name, &file)?;
                size += file.size()?;
            }
        }
        Ok(size)
    }

    /// Makes `dev` in the scratch folder lead to the few devices that a run may open.
    pub fn link_devices(&self) -> Result<()> {
        let link = self.scratch.join("dev");
        std::os::unix::fs::symlink("/dev", &link).at("create", &link)
    }

    /// The path of a plain file that a run has left, unless it is absent or behind a link.
    pub fn file(&self, name: &Path) -> Option<PathBuf> {
        let path = self.scratch.join(name);
        let is_inside = path.starts_with(&self.scratch) && path.canonicalize().ok()? == path;
        (is_inside && path.is_file()).then_some(path)
    }

    /// Moves such a file out of the jail.
    pub fn take(&self, name: &Path) -> Result<Option<Blob>> {
        let Some(path) = self.file(name) else { return Ok(None) };
        let workspace = self.sandbox.0.workspace.path();
        let kept = NamedTempFile::new_in(workspace).at("write in", workspace)?.into_temp_path();
        fs::rename(&path, &kept)
            .and_then(|()| fs::set_permissions(&kept, Permissions::from_mode(0o600)))
            .at("keep", &path)?;
        Ok(Some(Blob::Temporary(kept.into())))
    }

    pub fn run(&mut self, command: &Command, stdin: &Blob) -> Result<Execution> {
        self.run_expecting(command, &SealedInput::of(stdin)?, &Blob::default())
    }

    /// The same, but faster when the output turns out to be `likely`. The program never sees that.
    pub fn run_expecting(
        &mut self,
        command: &Command,
        stdin: &SealedInput,
        likely: &Blob,
    ) -> Result<Execution> {
        let (stdin, streams) = (stdin.rewound()?, [OutputPipe::new()?, OutputPipe::new()?]);
        let ([stdout, stderr], sandbox) = (&streams, self.sandbox.clone());
        let likely = (likely.size()? > IN_MEMORY).then_some(likely).inspect(|_| stdout.widen());
        self.launcher.run(command, [stdin, stdout.writer.as_fd(), stderr.writer.as_fd()])?;

        let mut output = Output::new(command.bounds.output, likely, sandbox.folder())?;
        let mut errors = sandbox.new_excerpt();
        let [mut is_over] = wait_for([Some(self.launcher.as_fd())], SHORT_RUN)?;
        loop {
            let was_within_limit = !output.is_over_limit();
            let may_hold_more = self.drain(&streams, &mut output, &mut errors)?;
            if was_within_limit && output.is_over_limit() {
                self.launcher.stop(Stop::Output)?;
            }
            if !is_over {
                self.launcher.beat()?;
                let sources = [self.launcher.as_fd(), stdout.as_fd(), stderr.as_fd()];
                [is_over, _, _] = wait_for(sources.map(Some), PATIENCE)?;
            } else if !may_hold_more {
                break;
            }
        }

        let mut facts = self.launcher.facts()?;
        facts.stopped = facts.stopped.or(output.is_over_limit().then_some(Stop::Output));
        Execution::of(facts, output, errors)
    }

    /// Takes a chunk from each pipe, and says whether they may hold more.
    pub(super) fn drain(
        &mut self,
        [stdout, stderr]: &[OutputPipe; 2],
        output: &mut Output,
        errors: &mut Excerpt,
    ) -> Result<bool> {
        let printed = stdout.take(&mut self.buffer);
        let may_hold_more = printed.len() == CHUNK;
        output.push(printed)?;
        let complained = stderr.take(&mut self.buffer);
        errors.push(complained);
        Ok(may_hold_more || complained.len() == CHUNK)
    }
}

impl Execution {
    pub(super) fn of(facts: Facts, output: Output, mut errors: Excerpt) -> Result<Self> {
        let (stdout, whole_stderr) = (output.into_blob()?, errors.take_whole());
        Ok(Self { facts, stdout, whole_stderr, stderr: errors.into_text() })
    }
}

impl Drop for Jail {
    fn drop(&mut self) {
        self.launcher.end();
        scratch::remove(&self.scratch);
    }
}

/// Which of `sources` can be read; an error after Ctrl-C.
pub fn wait_for<const N: usize>(
    sources: [Option<BorrowedFd>; N],
    longest: Duration,
) -> Result<[bool; N]> {
    let ready = sys::readable(sources, longest).during("wait for a program")?;
    interrupt::check()?;
    Ok(ready)
}

pub struct LauncherProcess {
    wire: Wire,
    process: Child,
    last_beat: Instant,
}

impl LauncherProcess {
    pub fn start(setup: &Setup) -> Result<Self> {
        let (ours, theirs) =
            socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)
                .during("make a socket for the launcher")?;
        let process = process::Command::new("/proc/self/exe")
            .arg(launcher::ARGUMENT)
            .env_clear()
            .stdin(theirs)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .during("start the sandbox's launcher from /proc/self/exe")?;
        let mut launcher = Self { wire: Wire::new(ours), process, last_beat: Instant::now() };
        let answer = launcher.wire.send(setup, &[]).and_then(|()| launcher.wire.receive());
        let (outcome, _): (Result<(), String>, _) = reached(answer)?;
        outcome.map(|()| launcher).map_err(Error::Sandbox)
    }

    pub fn run(&self, command: &Command, stdio: [BorrowedFd; 3]) -> Result<()> {
        reached(self.wire.send(&Order::Run(command.clone()), &stdio))
    }

    pub fn stop(&self, reason: Stop) -> Result<()> {
        reached(self.wire.send(&Order::Stop(reason), &[]))
    }

    /// To be called often during a run. Silence tells the launcher that the job is suspended.
    pub fn beat(&mut self) -> Result<()> {
        if self.last_beat.elapsed() < HEARTBEAT {
            return Ok(());
        }
        self.last_beat = Instant::now();
        reached(self.wire.send(&Order::Heartbeat, &[]))
    }

    /// Waits for the end of the current run.
    pub fn facts(&mut self) -> Result<Facts> {
        reached(self.wire.receive::<Reply>())?.0.map_err(Error::Sandbox)
    }

    /// Returns once every process of the jail is gone.
    fn end(&mut self) {
        let _ = shutdown(&self.wire, Shutdown::Both);
        let _ = self.process.wait();
    }
}

impl AsFd for LauncherProcess {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.wire.as_fd()
    }
}

impl Drop for LauncherProcess {
    fn drop(&mut self) {
        self.end();
    }
}

/// A signal meant for the whole job can end a launcher before the grader has seen it.
fn reached<T>(outcome: std::io::Result<T>) -> Result<T> {
    outcome.or_else(|cause| interrupt::check().and(Err(cause).during("use the sandbox's launcher")))
}
