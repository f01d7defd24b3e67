//! Private user, mount, process, network and IPC namespaces, with a root that holds only the view.

use std::ffi::CString;
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use rustix::fs::{StatVfsMountFlags, statvfs};
use rustix::mount::{self, MountFlags, MountPropagationFlags, UnmountFlags};
use rustix::process::{self, Resource, Rlimit, Signal};
use rustix::thread::UnshareFlags;

use crate::error::{During, Result};
use crate::sandbox::sys;
use crate::sandbox::view::DEVICES;
use crate::sandbox::wire::Setup;

const STREAM_LINKS: [(&str, &str); 4] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
];

/// Returns in a new process, the first of its namespace, so that no program is ever process 1.
pub fn enter() -> Result<()> {
    let (user, group) = (process::geteuid().as_raw(), process::getegid().as_raw());
    // The soft limit at this moment goes on bounding all of the user's tasks for the namespace.
    let tasks = process::getrlimit(Resource::Nproc);
    let _ = process::setrlimit(Resource::Nproc, Rlimit { current: tasks.maximum, ..tasks });
    sys::unshare(UnshareFlags::NEWUSER).during("create a user namespace")?;
    fs::write("/proc/self/setgroups", "deny")
        .and_then(|()| fs::write("/proc/self/uid_map", format!("{user} {user} 1")))
        .and_then(|()| fs::write("/proc/self/gid_map", format!("{group} {group} 1")))
        .during("map the user into its namespace")?;
    let others =
        UnshareFlags::NEWNS | UnshareFlags::NEWPID | UnshareFlags::NEWNET | UnshareFlags::NEWIPC;
    sys::unshare(others).during("create the other namespaces")?;
    become_first_process().during("enter the process namespace")
}

/// Since Linux 5.14, `RLIMIT_NPROC` counts the tasks of each user namespace apart.
pub fn counts_own_tasks() -> bool {
    let kernel = rustix::system::uname();
    let release = kernel.release().to_string_lossy();
    let mut numbers = release.split(['.', '-']).map(|number| number.parse::<u32>().ok());
    (numbers.next().flatten(), numbers.next().flatten()) >= (Some(5), Some(14))
}

pub fn build_root(setup: &Setup) -> Result<()> {
    let root = Root::mount(&setup.mount_point).during("mount a private root")?;
    for tree in setup.view.trees.iter().map(PathBuf::as_path).chain(DEVICES.map(Path::new)) {
        root.bind(tree).and_then(|place| make_read_only(&place)).at("mount", tree)?;
    }
    for link in &setup.view.links {
        link.read_link().and_then(|target| root.link(link, &target)).at("link", link)?;
    }
    for (link, target) in STREAM_LINKS {
        root.link(link.as_ref(), target.as_ref()).at("link", link.as_ref())?;
    }
    root.bind(&setup.scratch).at("mount", &setup.scratch)?;
    root.mount_proc().during("mount /proc")?;
    root.switch_to().during("switch to the private root")
}

/// The parent stays behind only to be waited for by the grader.
fn become_first_process() -> io::Result<()> {
    if let Some(child) = sys::fork()? {
        let _ = sys::wait(child, 0);
        std::process::exit(0);
    }
    Ok(process::set_parent_process_death_signal(Some(Signal::KILL))?)
}

struct Root<'a>(&'a Path);

impl<'a> Root<'a> {
    fn mount(point: &'a Path) -> io::Result<Self> {
        mount::mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?;
        mount::mount("tmpfs", point, "tmpfs", MountFlags::NOSUID, c"mode=755")?;
        Ok(Self(point))
    }

    /// Where `path` will be, with its parent folders made.
    fn place(&self, path: &Path) -> io::Result<PathBuf> {
        let place = self.0.join(path.strip_prefix("/").unwrap_or(path));
        fs::create_dir_all(place.parent().unwrap_or(self.0))?;
        Ok(place)
    }

    fn bind(&self, path: &Path) -> io::Result<PathBuf> {
        let place = self.place(path)?;
        if path.is_dir() { fs::create_dir_all(&place) } else { File::create(&place).map(drop) }?;
        mount::mount_bind_recursive(path, &place)?;
        Ok(place)
    }

    fn link(&self, path: &Path, target: &Path) -> io::Result<()> {
        symlink(target, self.place(path)?)
    }

    fn mount_proc(&self) -> io::Result<()> {
        let place = self.0.join("proc");
        fs::create_dir(&place)?;
        // Read-only, because the host's root stays the owner of /proc/sys.
        let flags =
            MountFlags::RDONLY | MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOEXEC;
        Ok(mount::mount("proc", place, "proc", flags, None)?)
    }

    fn switch_to(self) -> io::Result<()> {
        std::env::set_current_dir(self.0)?;
        // Stacks the old root on the new one, which needs no folder to put it in.
        process::pivot_root(".", ".")?;
        mount::unmount(".", UnmountFlags::DETACH)?;
        remount_read_only(Path::new("/"))
    }
}

fn make_read_only(place: &Path) -> io::Result<()> {
    sys::make_tree_read_only(&CString::new(place.as_os_str().as_bytes())?)
        .or_else(|_| remount_read_only(place))
}

fn remount_read_only(place: &Path) -> io::Result<()> {
    // A user namespace may not clear these, so they have to be repeated. Their bits are the same.
    let locked = StatVfsMountFlags::NOSUID | StatVfsMountFlags::NODEV | StatVfsMountFlags::NOEXEC;
    let kept = MountFlags::from_bits_retain((statvfs(place)?.f_flag & locked).bits() as u32);
    Ok(mount::mount_remount(place, kept | MountFlags::BIND | MountFlags::RDONLY, "")?)
}
