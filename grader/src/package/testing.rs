//! What the readers' tests share.

use std::fs;

use tempfile::TempDir;

use super::model::Package;
use crate::error::Result;
use crate::model::{CaseResult, Verdict};

/// A folder that holds `files`. A body that starts with `->` makes a link.
pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, body) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        match body.strip_prefix("->") {
            Some(destination) => std::os::unix::fs::symlink(destination, path).unwrap(),
            None => fs::write(path, body).unwrap(),
        }
    }
    folder
}

pub fn loaded(folder: &TempDir) -> Result<Package> {
    super::load::read(folder.path(), &Default::default(), None, true, &|| {
        Ok(tempfile::tempdir().unwrap())
    })
}

/// The message with which `files` are refused, without the folder's own path.
pub fn refusal(files: &[(&str, &str)]) -> String {
    let folder = folder(files);
    let missing_answer =
        |package: Package| package.cases.iter().find_map(|case| case.missing_answer().cloned());
    let error =
        loaded(&folder).map_or_else(Some, missing_answer).expect("the package should be refused");
    error.to_string().replace(&format!("{}/", folder.path().display()), "")
}

pub fn case_names(package: &Package) -> Vec<&str> {
    package.cases.iter().map(|case| case.name.as_str()).collect()
}

/// The score of a submission that fails exactly the cases in `wrong`.
pub fn score(package: &Package, wrong: &[&str]) -> f64 {
    let result = |name: &str| CaseResult {
        name: name.to_owned(),
        verdict: if wrong.contains(&name) { Verdict::WrongAnswer } else { Verdict::Accepted },
        ..CaseResult::default()
    };
    let results: Vec<_> = case_names(package).into_iter().map(result).collect();
    package.scoring.score(&results).unwrap().score
}
