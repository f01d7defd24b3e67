//! A problem as Competitive Companion sends it. CPH saves the same object as a `.prob` file.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::description::{Description, Need, Sample};
use crate::error::{Error, Result};
use crate::model::{parse_duration, parse_size};
use crate::system::Decoder;

/// Beside the sources whose problems CPH has saved.
pub const CPH_FOLDER: &str = ".cph";

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CompanionProblem {
    pub name: String,
    #[serde(default)]
    pub group: String,
    #[serde(default)]
    pub url: String,
    interactive: Option<bool>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    input: Option<Stream>,
    output: Option<Stream>,
    #[serde(skip_serializing)]
    custom_checker_path: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Test {
    input: String,
    output: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
}

impl CompanionProblem {
    pub fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    /// CPH keeps a test that was added and never filled in.
    pub fn take_samples(&mut self) -> Vec<Sample> {
        let samples = self.tests.drain(..).map(|test| Sample::new(&test.input, &test.output));
        samples.filter(|sample| *sample != Sample::new("", "")).collect()
    }
}

pub fn read(file: &Path, decoder: &Decoder) -> Result<Option<Description>> {
    let foreign = |cause| Error::in_file(file, format_args!("is not a problem of CPH's: {cause}"));
    let mut problem: CompanionProblem =
        serde_json::from_str(&decoder.read(file)?).map_err(foreign)?;
    let named = |stream: &Option<Stream>| match stream {
        Some(Stream { r#type, file_name: Some(name) }) if r#type == "file" => {
            let cause = format!("the fileName {name:?} is no plain file name");
            let is_plain = Path::new(name).file_name() == Some(name.as_ref());
            if is_plain { Ok(Some(name.clone())) } else { Err(Error::in_file(file, cause)) }
        }
        _ => Ok(None),
    };
    let checker = problem.custom_checker_path.as_ref().filter(|path| !path.trim().is_empty());
    let checker = checker.map(|path| Need::Checker(format!("CPH judges it with {path}")));
    Ok(Some(Description {
        time: problem.time_limit.and_then(|it| parse_duration(&format!("{it}ms")).ok()),
        memory: problem.memory_limit.and_then(|it| parse_size(&it.to_string()).ok()),
        io_files: (named(&problem.input)?, named(&problem.output)?),
        need: problem.is_interactive().then_some(Need::Interactor).or(checker),
        samples: problem.take_samples(),
        title: Some(problem.name),
        ..Description::default()
    }))
}

/// CPH's files for the sources in `folder`, the newest first. Each is named `.SOURCE_HASH.prob`.
pub fn saved_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.join(CPH_FOLDER).read_dir().into_iter().flatten().flatten();
    let mut files: Vec<_> =
        entries.map(|it| it.path()).filter(|it| it.extension() == Some("prob".as_ref())).collect();
    files.sort_by_cached_key(|file| {
        std::cmp::Reverse(file.metadata().and_then(|it| it.modified()).ok())
    });
    files
}
