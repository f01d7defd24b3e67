//! Questions about inputs alone, which need no answers.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use verdikt_generator::Format;

use super::described::{identity, narrowed};
use super::toolkit::Toolkit;
use crate::error::{During, Error, Result};
use crate::model::stored_key::KeyText;
use crate::model::{Event, Listener, MIB};
use crate::package::TestCase;
use crate::system::{Blob, Shelf, parallel};

/// A draft is made from no more than this.
const MOST_DRAFTED_FROM: u64 = 32 * MIB;

impl Toolkit {
    /// The name of each file, or with none of each case, and why it is not legal if it is not.
    pub fn validate(
        &self,
        files: &[PathBuf],
        listen: Listener,
    ) -> Result<Vec<(String, Option<String>)>> {
        let Self { context, package, overrides, maker, .. } = self;
        let mut validators = self.validators()?.clone();
        validators.warnings.iter().try_for_each(|warning| listen(Event::Warning(warning)))?;
        if !overrides.rules.is_empty()
            || validators.all.is_empty() && package.statement_text.is_some()
        {
            validators.all.push(Arc::new(self.required_format()?));
        }
        validators.all.extend(self.given_validator()?);
        if validators.all.is_empty() {
            let cause =
                "has no input.format and no input validator; `verdikt infer` drafts a format";
            return Err(Error::in_file(&package.shown_root, cause));
        }
        if files.is_empty() {
            if package.cases.is_empty() {
                let cause = "has no inputs; name the files to check";
                return Err(Error::in_file(&package.shown_root, cause));
            }
            let check = |case: &TestCase| {
                let error = validators.validation_error(&maker.input(case)?.blob, case, None)?;
                Ok((case.name.clone(), error))
            };
            return parallel::map(context.jobs, &package.cases, check, || Ok(()));
        }
        let like = TestCase { subtask: None, ..package.cases.last().cloned().unwrap_or_default() };
        let check = |path: &PathBuf| {
            let error = validators.validation_error(&given(path)?, &like, None)?;
            Ok((path.display().to_string(), error))
        };
        parallel::map(context.jobs, files, check, || Ok(()))
    }

    /// An input that the command line names, cleaned as a case's is.
    pub fn given_input(&self, path: &Path) -> Result<Blob> {
        self.maker.cleaned(&given(path)?)
    }

    /// The problem's format or its statement's draft, with the rules of `--where`.
    pub fn required_format(&self) -> Result<Format> {
        let missing =
            || Error::in_file(&self.package.shown_root, "has no input.format; give --format FILE");
        let format = match self.format()? {
            None if self.package.statement_text.is_some() => self.draft()?,
            format => format,
        };
        narrowed(&format.ok_or_else(missing)?, &self.overrides.rules)
    }

    /// A format that the problem's inputs follow and that its statement describes, if one is found.
    pub fn draft(&self) -> Result<Option<Format>> {
        let mut inputs = Vec::new();
        for case in &self.package.cases {
            let input = self.maker.input(case)?.blob;
            inputs.push((input.size()?, input));
        }
        inputs.sort_by_key(|(size, _)| *size);
        // The smallest show the layout, and the largest the bounds.
        let largest = inputs.split_off(inputs.len().min(8)).into_iter().rev();
        let (mut texts, mut room) = (Vec::new(), MOST_DRAFTED_FROM);
        for (size, input) in inputs.into_iter().chain(largest) {
            if let Some(left) = room.checked_sub(size) {
                room = left;
                texts.push(String::from_utf8_lossy(&input.head(size)?).into_owned());
            }
        }
        Ok(match &self.package.statement_text {
            Some(statement) => Format::draft(statement, &texts),
            None => Format::infer(&texts),
        })
    }

    /// Which of the format's bounds `input` reaches.
    pub fn reached_bounds(&self, format: &Format, input: &Blob) -> Result<Vec<bool>> {
        let key = ("bounds", identity(format), input.digest()?).key_digest();
        self.remembered(key, || Ok(format.reached_bounds(&input.head(u64::MAX)?)))
    }

    /// What `examine` finds out about an input, now or in an earlier run.
    pub(super) fn remembered<T: Serialize + DeserializeOwned>(
        &self,
        key: blake3::Hash,
        examine: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let cache = &self.context.cache;
        cache.get(Shelf::Validations, key).map(Ok).unwrap_or_else(|| {
            let found = examine()?;
            cache.put(Shelf::Validations, key, &found).map(|()| found)
        })
    }
}

fn given(path: &Path) -> Result<Blob> {
    if path != Path::new("-") {
        return Ok(Blob::File(path.to_owned()));
    }
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).during("read standard input")?;
    Ok(bytes.into())
}
