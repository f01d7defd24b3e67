//! A folder to work in, and the binary run inside it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const VERDIKT: &str = env!("CARGO_BIN_EXE_verdikt");

/// The root of the repository.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Whether `program` is installed. If not, the test is skipped, which CI does not allow.
pub fn require(program: &str) -> bool {
    let is_found = installed(program);
    assert!(is_found || std::env::var_os("CI").is_none(), "CI must have {program}");
    is_found
}

/// Like [`require`], for a toolchain that CI may lack too.
pub fn installed(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let is_found = std::env::split_paths(&path).any(|folder| folder.join(program).is_file());
    if !is_found {
        skip(&format!("{program} is not installed"));
    }
    is_found
}

/// Says so past the test harness, which would swallow `eprintln!`.
pub fn skip(reason: &str) {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    std::io::stderr().write_all(format!("skipped {test}: {reason}\n").as_bytes()).unwrap();
}

/// A temporary working folder. The cache is shared by all tests, so that each program compiles once.
pub struct Desk {
    folder: TempDir,
    cache: PathBuf,
}

impl Desk {
    pub fn new() -> Self {
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
        Self { folder: tempfile::tempdir().unwrap(), cache }
    }

    /// With an empty cache of its own, in `cache/`.
    pub fn with_own_cache() -> Self {
        let desk = Self::new();
        Self { cache: desk.path("cache"), ..desk }
    }

    /// So that they are found by the code under test, and not by an earlier build of it.
    pub fn forget_diagnoses(&self) {
        fs::remove_dir_all(self.cache.join("verdikt/diagnoses-2")).ok();
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Also makes the folders on the way.
    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes `tests/1.in`, `tests/1.ans` and so on.
    pub fn write_cases(&self, cases: &[(&str, &str)]) {
        for (number, (input, answer)) in (1..).zip(cases) {
            self.write(format!("tests/{number}.in"), input);
            self.write(format!("tests/{number}.ans"), answer);
        }
    }

    /// Any program, started here, free of the settings of whoever runs the tests.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).stdin(Stdio::null());
        command.env("XDG_CACHE_HOME", &self.cache).env("XDG_CONFIG_HOME", self.path("config"));
        // A diagnosis takes another build, and few tests are about it.
        command.env("VERDIKT_NO_EXPLAIN", "1");
        for name in ["GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "NO_COLOR", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(VERDIKT);
        command.args(args);
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command(args))
    }

    /// Grades and returns the submission's part of the JSON report.
    pub fn grade(&self, args: &[&str]) -> Value {
        self.run(&[&["grade", "--json", "-"], args].concat()).submission()
    }
}

#[derive(Debug)]
pub struct Run {
    /// -1 after a signal.
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let code = output.status.code().unwrap_or(-1);
        Self { code, stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}\n{}", self.stdout, self.stderr);
        self
    }

    /// On either stream.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let all = format!("{}\n{}", self.stdout, self.stderr);
        assert!(all.contains(text), "{text:?} is not in:\n{all}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        match serde_json::from_str(&self.stdout) {
            Ok(report) => report,
            Err(error) => panic!("{error}:\n{}\n{}", self.stdout, self.stderr),
        }
    }

    #[track_caller]
    pub fn submission(&self) -> Value {
        self.json()["submissions"][0].take()
    }
}
