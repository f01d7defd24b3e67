//! Finding the real program behind a command, which may be a shim of pyenv, rustup or the like.
//!
//! Asking takes a process and up to a second, so the answer is kept in the cache under a key made
//! of all that could change it. Commands come from the table and the user's `PATH`, never from a
//! submission, and are the only thing that runs outside the sandbox.

use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::{env, fs};

use serde::{Deserialize, Serialize};

use super::installation;
use super::language::Tool;
use crate::error::{Error, Result};
use crate::sandbox::{MemoryCeiling, host};
use crate::system::{Cache, Shelf, interrupt, locked};

/// Variables and files by which version managers choose.
const CHOOSING_VARIABLES: [&str; 14] = [
    "PATH",
    "HOME",
    "PYENV_",
    "RUSTUP_",
    "ASDF_",
    "MISE_",
    "NODENV_",
    "VOLTA_",
    "JENV_",
    "GOENV_",
    "GOROOT",
    "JAVA_HOME",
    "VIRTUAL_ENV",
    "CONDA_PREFIX",
];
const CHOOSING_FILES: [&str; 4] = [
    ".rustup/settings.toml",
    ".tool-versions",
    ".config/mise/config.toml",
    ".volta/tools/user/platform.json",
];

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Toolchain {
    pub program: PathBuf,
    /// The command on `PATH` that led to it, which may be a shim or a wrapper.
    pub command: PathBuf,
    pub readable: Vec<PathBuf>,
    /// Where a runtime finds the modules that users install.
    pub module_folders: Vec<PathBuf>,
    /// Changes when the program is replaced.
    pub stamp: String,
}

pub struct Toolchains {
    cache: Cache,
    found: Mutex<HashMap<String, Result<Toolchain>>>,
}

impl Toolchains {
    pub fn new(cache: Cache) -> Self {
        Self { cache, found: Mutex::default() }
    }

    /// The error says what to install.
    pub fn find(&self, tool: &Tool) -> Result<Toolchain> {
        let key = serde_json::to_string(tool).unwrap_or_default();
        locked(&self.found).entry(key).or_insert_with(|| self.search(tool)).clone()
    }

    /// Makes the next run ask every command again.
    pub fn forget(&self) {
        // Whatever cannot be removed is still checked against its stamp.
        self.cache.clear(Shelf::Toolchains).ok();
    }

    /// Makes this run check each tool against its stamp again.
    pub fn look_again(&self) {
        locked(&self.found).clear();
    }

    fn search(&self, tool: &Tool) -> Result<Toolchain> {
        let candidates: Vec<_> = tool.commands.iter().flat_map(|name| on_path(name)).collect();
        let key = key(tool, &candidates);
        let kept = self.cache.get(Shelf::Toolchains, key);
        if let Some(kept) = kept.filter(|kept: &Toolchain| kept.stamp == stamp(&kept.program)) {
            return Ok(kept);
        }
        let unselected = candidates.iter().flat_map(|shim| unselected_versions(shim));
        let mut complaint = None;
        for command in candidates.iter().cloned().chain(unselected) {
            let said = match locate(&command, tool) {
                Ok(toolchain) => {
                    // Failing to keep it costs only time.
                    self.cache.put(Shelf::Toolchains, key, &toolchain).ok();
                    return Ok(toolchain);
                }
                Err(said) => said,
            };
            if let Some(ceiling) = MemoryCeiling::find().filter(|_| host::speaks_of_memory(&said)) {
                return Err(Error::Sandbox(ceiling.complaint()));
            }
            complaint.get_or_insert(format!("{} does not work ({said})", command.display()));
            interrupt::check()?;
        }
        let name = tool.commands.first().map_or("", String::as_str);
        let complaint = complaint.unwrap_or_else(|| format!("{name} is not on PATH"));
        Err(Error::Toolchain(format!("{complaint}; install {}", tool.install)))
    }
}

impl Toolchain {
    /// The line of the tool's own output that gives its version.
    pub fn version(&self, tool: &Tool) -> Option<String> {
        let default = ["--version".to_owned()];
        let said =
            ask(&self.program, if tool.version.is_empty() { &default } else { &tool.version })
                .ok()?;
        said.lines().find(|line| line.contains(|c: char| c.is_ascii_digit())).map(str::to_owned)
    }
}

fn locate(command: &Path, tool: &Tool) -> Result<Toolchain, String> {
    let (mut program, mut said) = (None, String::new());
    if let Some(locate) = &tool.locate {
        said = ask(command, &locate.args)?;
        program = locate.pattern.expand(&said, &locate.program).map(PathBuf::from);
    }
    let reported = |label: &str| -> Vec<_> {
        said.lines().filter_map(|line| line.strip_prefix(label)).map(PathBuf::from).collect()
    };
    let program = program.filter(|path| path.is_file()).unwrap_or_else(|| command.to_owned());
    let real = program.canonicalize().map_err(|cause| cause.to_string())?;
    // A virtual environment is known by the place of its link; clang++ and busybox by their names.
    let keeps_name = installation::home_of(&program).join("pyvenv.cfg").exists()
        || real.parent() == program.parent().and_then(|it| it.canonicalize().ok()).as_deref()
        || real.file_name().is_some_and(|name| name.to_string_lossy().starts_with("clang"));
    let program = match (program.parent().map(Path::canonicalize), program.file_name()) {
        (Some(Ok(folder)), Some(name)) if keeps_name => folder.join(name),
        _ => real,
    };
    let readable = installation::readable(&program, &reported("needs "), tool);
    let (command, module_folders) = (command.to_owned(), reported("modules "));
    Ok(Toolchain { stamp: stamp(&program), program, command, readable, module_folders })
}

/// Runs in `/`, so that no file lying among submissions chooses the toolchain.
fn ask(command: &Path, args: &[String]) -> Result<String, String> {
    let output = Command::new(command).args(args).current_dir("/").stdin(Stdio::null()).output();
    let output = output.map_err(|cause| cause.to_string())?;
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].join(&b'\n')).into_owned();
    if output.status.success() {
        return Ok(said);
    }
    let first = said.lines().find(|line| line.contains(char::is_alphabetic)).map(str::trim);
    Err(first.map_or_else(|| output.status.to_string(), str::to_owned))
}

fn on_path(name: &str) -> Vec<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_else(|| "/usr/local/bin:/usr/bin:/bin".into());
    let mut found: Vec<_> = env::split_paths(&path).map(|folder| folder.join(name)).collect();
    found.dedup();
    found.retain(|file| {
        file.is_absolute() && file.metadata().is_ok_and(|it| it.is_file() && it.mode() & 0o111 != 0)
    });
    found
}

/// pyenv has a shim for `python2` once any version has it, but runs only the selected versions.
fn unselected_versions(shim: &Path) -> Vec<PathBuf> {
    let root = shim.parent().filter(|folder| folder.ends_with("shims")).and_then(Path::parent);
    let versions = root.and_then(|root| fs::read_dir(root.join("versions")).ok());
    let name = shim.file_name().unwrap_or_default();
    let programs =
        versions.into_iter().flatten().flatten().map(|it| it.path().join("bin").join(name));
    let mut programs: Vec<_> = programs.filter(|program| program.is_file()).collect();
    programs.sort_by(|a, b| natord::compare(&b.to_string_lossy(), &a.to_string_lossy()));
    programs
}

fn key(tool: &Tool, candidates: &[PathBuf]) -> blake3::Hash {
    let mut variables: Vec<_> = env::vars_os().collect();
    variables.retain(|(name, _)| {
        CHOOSING_VARIABLES.iter().any(|it| name.to_string_lossy().starts_with(it))
    });
    variables.sort();
    let home = PathBuf::from(env::var_os("HOME").unwrap_or_default());
    let settings = CHOOSING_FILES.iter().map(|file| home.join(file));
    let rustup = env::var_os("RUSTUP_HOME").map(|home| Path::new(&home).join("settings.toml"));
    let selections = candidates.iter().filter_map(|shim| shim.parent());
    let selections =
        selections.flat_map(|folder| ["version", "pyvenv.cfg"].map(|it| folder.with_file_name(it)));
    let files = candidates.iter().cloned().chain(settings).chain(rustup).chain(selections);
    let stamps: Vec<_> = files.map(|file| stamp(&file)).collect();
    let tool = serde_json::to_string(tool).unwrap_or_default();
    blake3::hash(format!("{tool}{variables:?}{stamps:?}").as_bytes())
}

fn stamp(file: &Path) -> String {
    let facts = file.metadata().map(|it| (it.size(), it.mtime(), it.mtime_nsec()));
    format!("{:?} {:?}", file.canonicalize().ok(), facts.ok())
}
