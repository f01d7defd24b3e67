//! What a caller asks of the sandbox.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What the programs in one jail may see, beyond the system's programs and libraries and their
/// own scratch folder.
#[derive(Debug, Clone)]
pub struct Access {
    /// Files and folders to read and execute, seen at the same paths as outside.
    pub readable: Vec<PathBuf>,
    pub role: Role,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// `chmod` and its kin fail.
    Contestant,
    /// Compilers, checkers and generators stop when `chmod` fails, so for them it works inside the
    /// scratch folder or, where it cannot be confined to it, does nothing and reports success.
    Helper,
}

/// One run. It starts in the scratch folder, which is also its `HOME` and `TMPDIR`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Command {
    /// The first is the program: absolute, or relative to the scratch folder.
    pub argv: Vec<OsString>,
    /// Added to, or replacing, a minimal `PATH`, `HOME`, `TMPDIR` and `LANG`.
    pub env: Vec<(OsString, OsString)>,
    pub bounds: Bounds,
    /// Run under `ptrace` to learn what a segmentation fault touched.
    pub trace_faults: bool,
    /// It lasts and mostly waits, so it is looked at less often.
    pub is_server: bool,
}

impl Command {
    pub fn new(argv: Vec<OsString>, bounds: Bounds) -> Self {
        Self { argv, env: Vec::new(), bounds, trace_faults: false, is_server: false }
    }
}

/// The points at which a run is stopped. Sizes are in bytes.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Bounds {
    pub cpu: Duration,
    /// Time spent waiting for a free core is not counted.
    pub wall: Duration,
    /// For the part of the wall time that the run spends not computing.
    pub idle: Option<Duration>,
    pub memory: u64,
    pub stack: u64,
    /// For standard output.
    pub output: u64,
    /// For all files in the scratch folder together.
    pub scratch: u64,
}

impl Bounds {
    /// For compilers, checkers and generators.
    pub fn for_helper(cpu: Duration, memory: u64, output: u64) -> Self {
        let stack = memory.min(1 << 30);
        Self { cpu, wall: cpu * 2, idle: None, memory, stack, output, scratch: 2 << 30 }
    }
}
