//! One test case, whatever kind of package it came from.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::sandbox::SealedInput;
use crate::system::Blob;

#[derive(Clone)]
pub struct Case {
    /// Unique in its problem, such as `sample/1`.
    pub name: String,
    pub source: Arc<dyn CaseSource>,
    /// Arguments for the submission.
    pub args: Vec<String>,
    /// More of the submission's environment, by which an experiment chooses among its edits.
    pub env: Vec<(String, String)>,
    /// Arguments for the checker. The built-in one reads the ICPC default validator's flags.
    pub checker_args: Vec<String>,
    /// A folder whose contents the submission finds in its working directory.
    pub files: Option<PathBuf>,
    /// The setter's advice to whoever fails this case.
    pub hint: Option<String>,
    /// The same for cases that share their input and answer on purpose, by links or by `include`.
    pub identity: Option<blake3::Hash>,
    pub reference_run: Option<ReferenceRun>,
    pub shares: Shares,
}

/// A case's limits as shares of the problem's, which are the largest of any case. So whatever
/// stretches the problem's limits, such as a language's allowance, stretches these too.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shares {
    pub time: f64,
    pub memory: f64,
}

impl Default for Shares {
    fn default() -> Self {
        Self { time: 1.0, memory: 1.0 }
    }
}

/// The run of a filed solution that printed a case's answer. Sizes are in bytes.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ReferenceRun {
    /// The digest of the built program.
    pub program: [u8; 32],
    pub memory_limit: u64,
    pub stack_limit: Option<u64>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
}

impl Case {
    pub fn new(name: String, source: impl CaseSource + 'static) -> Self {
        let (args, checker_args, files, hint, identity, reference_run) = Default::default();
        Self {
            name,
            source: Arc::new(source),
            args,
            env: Vec::new(),
            checker_args,
            files,
            hint,
            identity,
            reference_run,
            shares: Shares::default(),
        }
    }
}

/// Gives a case's data when it is about to run, so that a test set is never in memory whole.
pub trait CaseSource: Send + Sync {
    fn load(&self) -> Result<CaseData>;

    /// The digests, if they are known without loading.
    fn known_digests(&self) -> Option<CaseDigests> {
        None
    }

    fn digests(&self) -> Result<CaseDigests> {
        if let Some(digests) = self.known_digests() {
            return Ok(digests);
        }
        let CaseData { input, answer } = self.load()?;
        Ok((input.digest()?, answer.digest()?))
    }

    /// Whether loading is work enough to be done while earlier cases run.
    fn is_computed(&self) -> bool {
        false
    }
}

#[derive(Debug, Clone)]
pub struct CaseData {
    pub input: Blob,
    pub answer: Blob,
}

/// Of the input and of the answer.
pub type CaseDigests = (blake3::Hash, blake3::Hash);

impl CaseSource for CaseData {
    fn load(&self) -> Result<CaseData> {
        Ok(self.clone())
    }
}

/// A case's data, ready for a run.
pub struct Loaded {
    pub input: Blob,
    pub answer: Blob,
    pub stdin: SealedInput,
}

impl Loaded {
    pub fn new(CaseData { input, answer }: CaseData) -> Result<Self> {
        Ok(Self { stdin: SealedInput::of(&input)?, input, answer })
    }

    pub fn of(case: &Case) -> Result<Self> {
        Self::new(case.source.load()?)
    }
}
