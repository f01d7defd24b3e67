//! The built-in problems' packages, generator and solver.

use std::fs;
use std::path::Path;

use verdikt_generator::Format;

use crate::error::{During, Error, Result};
use crate::system::files::create_parent;
use crate::system::{Blob, Decoder};

pub use verdikt_generator::Request;
pub use verdikt_solver::{Problem, Reading};

/// Each file of `testdata/`, by its path there.
const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/builtin_files.rs"));

/// How a plan spells the two built-in programs.
pub const GENERATOR: &str = "verdikt-generator";
pub const SOLVER: &str = "verdikt-solver";

/// Far above any legal input of a built-in problem.
const LARGEST_INPUT: u64 = 64 << 20;

/// Writes the package of `problem` into `folder`.
pub fn unpack(problem: Problem, folder: &Path) -> Result<()> {
    for (name, bytes) in FILES {
        if let Ok(relative) = Path::new(name).strip_prefix(problem.name()) {
            let path = folder.join(relative);
            create_parent(&path)?;
            fs::write(&path, bytes).at("write", &path)?;
        }
    }
    Ok(())
}

/// Runs the built-in generator in this process. Without a `format`, `args` name a built-in problem.
pub fn generate(format: Option<&Format>, args: &[String]) -> Result<Vec<u8>> {
    let request = Request::from_args(args).map_err(Error::new)?;
    request.output(format).map(|(text, _)| text).map_err(Error::new)
}

pub fn read_format(path: &Path, decoder: &Decoder) -> Result<Format> {
    Format::parse(&format_text(path, decoder)?).map_err(|cause| Error::in_file(path, cause))
}

pub(super) fn format_text(path: &Path, decoder: &Decoder) -> Result<String> {
    if path.is_dir() {
        return Err(Error::in_file(path, "is a folder; give the format's own file"));
    }
    // This much is enough to tell that a file is too long to be a format.
    Ok(decoder.decode(&Blob::File(path.to_owned()).head(1 << 20)?, path.display()))
}

pub fn solve(problem: Problem, input: &Blob) -> Result<Vec<u8>> {
    let answer = match input {
        Blob::Bytes(bytes) => problem.solve(bytes),
        _ => problem.solve(&input.head(LARGEST_INPUT)?),
    };
    Ok(format!("{}\n", answer.map_err(Error::new)?).into_bytes())
}
