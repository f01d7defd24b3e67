//! What a package states, and would decide a verdict, but is not applied.

use std::path::PathBuf;

use crate::error::Error;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Time,
    Memory,
    Checker,
    Interactor,
    InputFile,
    OutputFile,
    /// No flag supplies it.
    Other,
}

#[derive(Debug, Clone)]
pub struct Unapplied {
    pub setting: Setting,
    pub file: PathBuf,
    /// Such as "a time limit".
    pub what: String,
    /// The flag that supplies it, with the stated value if that is known.
    pub flag: String,
    /// The whole message, where the user must write what the flag names.
    pub advice: Option<String>,
}

impl Unapplied {
    pub fn new(setting: Setting, file: impl Into<PathBuf>, what: &str, flag: &str) -> Self {
        Self { setting, file: file.into(), what: what.into(), flag: flag.into(), advice: None }
    }

    pub fn beyond_flags(file: impl Into<PathBuf>, what: &str) -> Self {
        Self::new(Setting::Other, file, what, "")
    }

    /// One message for all that is `lacking`, unless nothing is.
    pub fn refusal(lacking: &[&Self]) -> Option<Error> {
        if let Some(it) = lacking.iter().find(|it| it.setting == Setting::Other) {
            let remedy = "which verdikt cannot judge; make it an ICPC package";
            return Some(Error::in_file(&it.file, format_args!("states {}, {remedy}", it.what)));
        } else if let Some(it) = lacking.iter().find(|it| it.advice.is_some()) {
            return Some(Error::in_file(&it.file, it.advice.as_ref()?));
        }
        let (what, flags): (Vec<_>, Vec<_>) =
            lacking.iter().map(|it| (&*it.what, &*it.flag)).unzip();
        let (what, flags) = (what.join(", "), flags.join(" "));
        let cause = format!("states what verdikt does not apply ({what}); pass {flags}");
        Some(Error::in_file(&lacking.first()?.file, cause))
    }
}
