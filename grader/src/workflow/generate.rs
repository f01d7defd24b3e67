//! Writes a package's test set to a folder, touching only files that it wrote itself.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::error::{During, Result};
use crate::model::Listener;
use crate::package::{GeneratedFile, GeneratedFiles};
use crate::problem::{DataFile, Toolkit, data_files};
use crate::system::{Blob, interrupt};

/// Counts of files.
#[derive(Debug, Default)]
pub struct Generated {
    pub written: usize,
    pub unchanged: usize,
    pub removed: usize,
    /// Files of someone else's that stand where a different one belongs.
    pub in_the_way: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Same,
    /// It is absent, or is an older file that `generate` wrote.
    Due,
    Foreign,
}

/// Nothing is written unless every case could be made and every input is valid.
pub fn generate(toolkit: &Toolkit, folder: &Path, listen: Listener) -> Result<Generated> {
    let mut outcome = Generated::default();
    let sets = data_files(toolkit, listen)?;
    fs::create_dir_all(folder).at("create", folder)?;
    let lock = File::open(folder).at("read", folder)?;
    lock.lock().at("lock", folder)?;

    let old = GeneratedFiles::read(folder)?;
    let mut new = GeneratedFiles { seed: toolkit.package.exam_seed, ..GeneratedFiles::default() };
    let mut due = Vec::new();
    for set in &sets {
        let examine = |file: &DataFile| {
            let digest = file.made.blob.digest()?.to_string();
            Ok((standing(folder, file, &digest, &old)?, digest))
        };
        let examined = set.iter().map(examine).collect::<Result<Vec<_>>>()?;
        // An input is never written without its answer.
        let is_blocked = examined.iter().any(|it| it.0 == Standing::Foreign);
        for (file, (standing, digest)) in set.iter().zip(examined) {
            let earlier = old.files.get(&file.name);
            let record = GeneratedFile { recipe: file.made.key.clone(), blake3: vec![digest] };
            let record = if is_blocked {
                outcome
                    .in_the_way
                    .extend((standing == Standing::Foreign).then(|| file.name.clone()));
                earlier.cloned()
            } else if standing == Standing::Same {
                outcome.unchanged += 1;
                // Being right does not make someone's file ours to replace later.
                earlier.is_some_and(|it| it.blake3.contains(&record.blake3[0])).then_some(record)
            } else {
                due.push(file);
                Some(record)
            };
            new.files.extend(record.map(|record| (file.name.clone(), record)));
        }
    }

    if !due.is_empty() {
        in_transition(&old, &new, &due).write(folder)?;
    }
    for file in &due {
        interrupt::check()?;
        file.made.blob.save_atomically(&folder.join(&file.name))?;
    }
    // Reading them now, as the next run would, spares that run from reading them at all.
    for file in &due {
        let written = Blob::File(folder.join(&file.name));
        written.digest().and_then(|_| toolkit.maker.cleaned(&written))?;
    }
    outcome.written = due.len();
    let wanted: HashSet<_> = sets.iter().flatten().map(|file| &file.name).collect();
    for (name, record) in old.files.iter().filter(|(name, _)| !wanted.contains(name)) {
        outcome.removed += usize::from(remove(folder, name, record)?);
    }
    if new != old {
        new.write(folder)?;
    }
    Ok(outcome)
}

fn standing(
    folder: &Path,
    file: &DataFile,
    digest: &str,
    old: &GeneratedFiles,
) -> Result<Standing> {
    let path = folder.join(&file.name);
    let is_through_link = steps(&file.name).any(|it| folder.join(it).is_symlink());
    if !path.is_file() {
        return Ok(if is_through_link || path.exists() {
            Standing::Foreign
        } else {
            Standing::Due
        });
    }
    let found = Blob::File(path.clone()).digest()?.to_string();
    let is_path = |other: &PathBuf| other.canonicalize().ok() == path.canonicalize().ok();
    if found == digest || file.made.original.as_ref().is_some_and(is_path) {
        return Ok(Standing::Same);
    }
    let is_ours = old.files.get(&file.name).is_some_and(|it| it.blake3.contains(&found));
    Ok(if is_ours && !is_through_link { Standing::Due } else { Standing::Foreign })
}

/// A file's path, and then each folder on the way to it.
fn steps(name: &str) -> impl Iterator<Item = &Path> {
    Path::new(name).ancestors().filter(|it| *it != Path::new(""))
}

/// What stays true if the process is killed while it replaces the `due` files.
fn in_transition(old: &GeneratedFiles, new: &GeneratedFiles, due: &[&DataFile]) -> GeneratedFiles {
    let mut generated = GeneratedFiles { seed: new.seed, files: old.files.clone() };
    for file in due {
        let record = generated.files.entry(file.name.clone()).or_default();
        record.recipe.clear();
        record.blake3.extend_from_slice(&new.files[&file.name].blake3);
    }
    generated
}

/// Removes a file that has left the plan, unless someone has changed it or it lies elsewhere.
fn remove(folder: &Path, name: &str, record: &GeneratedFile) -> Result<bool> {
    let (path, folder) = (folder.join(name), folder.canonicalize().at("read", folder)?);
    let is_inside = path
        .canonicalize()
        .is_ok_and(|real| real.starts_with(&folder) && real == folder.join(name));
    if !(is_inside && path.is_file() && record.is_intact(&path)?) {
        return Ok(false);
    }
    fs::remove_file(&path).at("remove", &path)?;
    // Only a folder that is now empty can be removed, which is the point.
    steps(name).skip(1).map_while(|parent| fs::remove_dir(folder.join(parent)).ok()).for_each(drop);
    Ok(true)
}
