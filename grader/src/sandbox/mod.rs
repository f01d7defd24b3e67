//! Runs untrusted programs, contained and measured, without root.
//!
//! ```text
//! grader thread ── socket ── launcher ── program ── its children
//! ```
//!
//! A [`Jail`] is the grader's end of one *launcher*: this same binary, executed again, small and
//! single-threaded, holding no test data. The launcher sets up once whatever a child can inherit
//! (namespaces, a view of the files, no capabilities, the seccomp filters). For each run it starts
//! the program under a fresh Landlock domain, meters it, kills and reaps all that is left, and
//! sends back [`Facts`]. When the socket closes, for whatever reason, it ends the run and itself.
//!
//! A [`Server`] is one such run that lasts, and that starts a program many times within itself.
//!
//! Nothing here knows about verdicts, problems or languages.

mod capture;
mod ceilings;
mod conversation;
mod facts;
pub mod host;
mod jail;
mod launcher;
mod layers;
mod meter;
mod output;
mod request;
mod scratch;
mod server;
#[allow(unsafe_code)]
mod sys;
mod transcript;
mod view;
mod wire;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

pub use capture::SealedInput;
pub use ceilings::MemoryCeiling;
pub use conversation::{Conversation, Speaker, converse};
pub use facts::{Execution, Exit, Facts, Fault, Refusal, Stop};
pub use jail::{Jail, wait_for};
pub use launcher::serve_if_launcher;
pub use layers::LayerStatus;
pub use request::{Access, Bounds, Command, Role};
pub use server::{Request, Server};
pub use transcript::{Party, Said, Transcript, Utterance};
pub use view::is_system_path;

use crate::error::{During, Error, Result};
use crate::system::{files, locked};
use layers::{Layers, Survey};
use scratch::Workspace;

/// This host's isolation layers, and the private folder that all jails share.
#[derive(Clone)]
pub struct Sandbox(Arc<Shared>);

struct Shared {
    workspace: Workspace,
    layers: Layers,
    hidden: Mutex<Vec<PathBuf>>,
    keeps_whole_stderr: AtomicBool,
}

impl Sandbox {
    /// Refuses a host that cannot contain a program, unless `allow_unconfined`.
    pub fn open(allow_unconfined: bool) -> Result<Self> {
        let workspace = Workspace::create()?;
        let survey = Survey::take(&workspace)?;
        if !allow_unconfined && let Some(reason) = survey.refusal() {
            return Err(Error::new(format_args!(
                "this host cannot contain a submission: {reason}. \
                 To run code that you trust anyway, add --allow-unconfined"
            )));
        }
        let private =
            [Some(workspace.path().into()), files::cache_dir().ok(), std::env::home_dir()];
        let layers = survey.layers();
        let sandbox = Self(Arc::new(Shared {
            workspace,
            layers,
            hidden: Mutex::default(),
            keeps_whole_stderr: false.into(),
        }));
        private.iter().flatten().for_each(|folder| sandbox.hide(folder));
        Ok(sandbox)
    }

    /// Tries every layer and says why those that fail do.
    pub fn survey() -> Result<Vec<LayerStatus>> {
        Ok(Survey::take(&Workspace::create()?)?.statuses())
    }

    /// The names of the layers in force.
    pub fn layers(&self) -> Vec<String> {
        self.0.layers.names()
    }

    /// Keeps `path` from jails made from now on, even if it lies inside a folder that they read.
    pub fn hide(&self, path: &Path) {
        let mut hidden = locked(&self.0.hidden);
        if let Ok(path) = path.canonicalize()
            && !hidden.contains(&path)
        {
            hidden.push(path);
        }
    }

    /// From now on, each run's [`Execution::whole_stderr`] is filled.
    pub fn keep_whole_stderr(&self) {
        self.0.keeps_whole_stderr.store(true, Relaxed);
    }

    fn new_excerpt(&self) -> capture::Excerpt {
        capture::Excerpt::keeping_whole(self.0.keeps_whole_stderr.load(Relaxed))
    }

    /// Holds every temporary folder and file.
    pub fn folder(&self) -> &Path {
        self.0.workspace.path()
    }

    /// A private folder. If the grader is killed, the next run removes it.
    pub fn temp_dir(&self) -> Result<tempfile::TempDir> {
        let parent = self.folder();
        tempfile::Builder::new().prefix("t").tempdir_in(parent).at("create a folder in", parent)
    }

    pub fn jail(&self, access: &Access) -> Result<Jail> {
        let hidden = locked(&self.0.hidden).clone();
        Jail::start(self.clone(), view::plan(&access.readable, &hidden), access.role)
    }
}
