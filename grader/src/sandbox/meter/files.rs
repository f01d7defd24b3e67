//! What a run holds outside its resident size: scratch files, buffers and shared mappings.

use std::collections::{HashMap, HashSet};
use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::path::Path;

use rustix::fs::{Mode, OFlags};

use super::procfs::{self, Process};
use crate::sandbox::sys::SignalPermit;

/// Each entry counts as at least a block, and a folder with more than this many as full.
const BLOCK: u64 = 4096;
const MOST_ENTRIES: usize = 20_000;

/// Pipes and sockets beyond the first few count as full, since their contents cannot be seen.
const FREE_CHANNELS: usize = 32;
const PIPE_CAPACITY: u64 = 64 << 10;
const SOCKET_CAPACITY: u64 = 256 << 10;
/// The size of a deleted file that is only mapped cannot be seen either.
const MOST_UNSEEN_FILES: usize = 4;

#[derive(Default)]
pub struct Held {
    pub buffers: u64,
    /// Scratch files that have lost their name but not their space.
    pub deleted_files: u64,
    /// How far each shared anonymous mapping reaches, by inode.
    pub shared_extents: HashMap<u64, u64>,
}

/// A folder that cannot be measured, such as one that is too deep or wide, counts as full.
pub fn folder_size(scratch: &Path, permit: SignalPermit) -> u64 {
    let (mut size, mut entries, mut pending) = (0, 0, vec![scratch.to_owned()]);
    // The run goes on meanwhile, so entries vanish or change kind.
    let has_changed = |kind| matches!(kind, ErrorKind::NotFound | ErrorKind::NotADirectory);
    while let Some(folder) = pending.pop() {
        let listing = match list(&folder, scratch, permit) {
            Ok(listing) => listing,
            Err(cause) if has_changed(cause.kind()) => continue,
            Err(_) => return u64::MAX,
        };
        for entry in listing.flatten() {
            entries += 1;
            match entry.metadata() {
                _ if entries > MOST_ENTRIES => return u64::MAX,
                Ok(about) => {
                    size += space(&about);
                    pending.extend(about.is_dir().then(|| entry.path()));
                }
                Err(cause) if has_changed(cause.kind()) => {}
                Err(_) => return u64::MAX,
            }
        }
    }
    size
}

/// A program may make a folder that its owner cannot read, as `mkdir("out", 755)` does for lack of
/// a leading zero. Such a folder is given that one permission.
fn list(folder: &Path, scratch: &Path, permit: SignalPermit) -> io::Result<fs::ReadDir> {
    match fs::read_dir(folder) {
        Err(cause) if cause.kind() == ErrorKind::PermissionDenied => {
            // The run may rename things meanwhile, so all is done through one descriptor.
            let flags = OFlags::PATH | OFlags::DIRECTORY | OFlags::CLOEXEC;
            let opened = rustix::fs::open(folder, flags, Mode::empty())?;
            let link = format!("/proc/self/fd/{}", opened.as_raw_fd());
            if !fs::read_link(&link)?.starts_with(scratch) {
                return Err(cause);
            }
            permit.set_mode(&link, rustix::fs::fstat(&opened)?.st_mode | Mode::RUSR.bits())?;
            fs::read_dir(link)
        }
        listing => listing,
    }
}

/// By length, not by blocks, which differ from one file system to the next.
fn space(about: &Metadata) -> u64 {
    about.len().max(BLOCK)
}

pub fn held_by(processes: &[Process], scratch: &Path) -> Held {
    let mut held = Held::default();
    let (mut open, mut channels, mut unseen) = (HashSet::new(), 0, HashSet::new());
    for process in processes {
        for entry in fs::read_dir(process.folder.join("fd")).into_iter().flatten().flatten() {
            let Ok(about) = fs::metadata(entry.path()) else { continue };
            let kind = about.file_type();
            if !open.insert(about.ino()) {
                continue;
            }
            if kind.is_fifo() || kind.is_socket() {
                channels += 1;
                let capacity = if kind.is_fifo() { PIPE_CAPACITY } else { SOCKET_CAPACITY };
                held.buffers += if channels > FREE_CHANNELS { capacity } else { 0 };
            } else if about.nlink() == 0
                && entry.path().read_link().is_ok_and(|path| path.starts_with(scratch))
            {
                held.deleted_files += space(&about);
            }
        }
        procfs::each_deleted_mapping(process, |name, inode, extent| {
            if name == "/dev/zero" {
                let known = held.shared_extents.entry(inode).or_default();
                *known = extent.max(*known);
            } else if Path::new(name).starts_with(scratch) {
                unseen.insert(inode);
            }
        });
    }
    if unseen.difference(&open).count() > MOST_UNSEEN_FILES {
        held.deleted_files = u64::MAX;
    }
    held
}
