//! An input as a value.

use std::path::PathBuf;
use std::sync::Arc;

use crate::system::Blob;

const MOST_JOINED: usize = 3;

/// Cloning is cheap.
#[derive(Debug, Clone)]
pub struct Candidate {
    pub bytes: Arc<Vec<u8>>,
    pub origin: Origin,
    /// The size that it really has, where a format or its generator knows of one.
    pub size: Option<usize>,
    /// The place of the case whose group's rules, arguments and checking it takes.
    pub like: usize,
}

#[derive(Debug, Clone)]
pub enum Origin {
    /// It is the problem's own case at `like`, which may come with an answer.
    Case(Option<Blob>),
    File(PathBuf),
    /// A format's rules may have left it short of the recipe's size or shape.
    Recipe {
        recipe: Recipe,
        is_as_named: bool,
    },
    Edit(Arc<Origin>),
    /// The format has listed it, for the source of this name.
    Listed(&'static str),
}

/// What to ask of a generator.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Recipe {
    /// A place in the search's list of generators.
    pub generator: usize,
    pub size: usize,
    pub seed: u64,
    /// Other generators, whose shapes are joined to the first one's.
    pub joined: [Option<usize>; MOST_JOINED],
}

impl Recipe {
    pub fn new(generator: usize, size: usize, seed: u64) -> Self {
        Self { generator, size, seed, joined: Default::default() }
    }

    pub fn at_size(self, size: usize) -> Self {
        Self { size, ..self }
    }

    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl Candidate {
    pub fn is_as_named(&self) -> bool {
        matches!(self.origin, Origin::Recipe { is_as_named: true, .. })
    }
}
