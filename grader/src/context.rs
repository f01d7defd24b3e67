//! What every command that runs programs works with.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::compile::{Compiler, Conversion, Stated, Table};
use crate::error::Result;
use crate::package::{self, GivenInteractor, Package};
use crate::sandbox::Sandbox;
use crate::system::{Cache, CodePage, Decoder};

/// Cloning is cheap.
#[derive(Clone)]
pub struct Context {
    pub sandbox: Sandbox,
    pub compiler: Arc<Compiler>,
    pub cache: Cache,
    pub decoder: Decoder,
    /// Test files and sources are used as they were saved, whatever their line ends and encoding.
    pub keeps_bytes: bool,
    pub jobs: usize,
    pub links_within: Option<PathBuf>,
    pub interactor: Option<GivenInteractor>,
}

#[derive(Default)]
pub struct ContextOptions {
    pub jobs: Option<usize>,
    pub allow_unconfined: bool,
    pub encoding: Option<CodePage>,
    pub keep_bytes: bool,
    /// A folder besides a package's own that its links may lead into.
    pub links_within: Option<PathBuf>,
    pub stated: Stated,
}

impl Context {
    /// The same, with no trust in what earlier runs have found.
    pub fn forgetting(self) -> Self {
        Self { cache: self.cache.forgetting(), ..self }
    }

    /// Reads a package, and hides it from whatever runs from now on.
    pub fn load(&self, given: &Path) -> Result<Package> {
        match &self.interactor {
            Some(interactor) => interactor.apply_to(self.read(given, false)?),
            None => self.read(given, true),
        }
    }

    /// Like [`Self::load`], for a problem whose inputs may have no answers.
    pub fn load_inputs(&self, given: &Path) -> Result<Package> {
        self.read(given, false)
    }

    fn read(&self, given: &Path, needs_answers: bool) -> Result<Package> {
        let links_within = self.links_within.as_deref();
        package::load(&self.sandbox, &self.decoder, links_within, needs_answers, given)
    }

    pub fn open(options: ContextOptions) -> Result<Self> {
        let sandbox = Sandbox::open(options.allow_unconfined)?;
        let (cache, decoder) = (Cache::open()?, Decoder::new(options.encoding));
        Table::decode_with(&decoder);
        options.stated.check()?;
        let conversion = if options.keep_bytes {
            Conversion::KeepBytes
        } else {
            Conversion::ToUtf8(decoder.clone())
        };
        Ok(Self {
            compiler: Arc::new(Compiler::new(
                sandbox.clone(),
                cache.clone(),
                conversion,
                options.stated,
            )),
            sandbox,
            cache,
            decoder,
            keeps_bytes: options.keep_bytes,
            links_within: options.links_within,
            interactor: None,
            jobs: options.jobs.unwrap_or_else(physical_cores),
        })
    }
}

/// Two programs on one core's hardware threads slow each other, which costs them CPU time.
/// A container or a batch system may allow fewer cores still.
fn physical_cores() -> usize {
    num_cpus::get_physical().min(num_cpus::get())
}
