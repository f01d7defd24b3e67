//! Whole example packages of the kinds that a format and a reference do not make.

use std::path::Path;
use std::time::SystemTime;

use crate::error::Result;
use crate::system::files::write_atomically;
use crate::system::uuid;

macro_rules! files {
    ($folder:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../templates/", $folder, "/", $name)))),*]
    };
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub enum Template {
    /// The submission talks with an interactor
    Interactive,
    /// The submission is a function, which a grader calls
    Function,
}

impl Template {
    fn files(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Interactive => files!("interactive":
                "README.md" "problem.yaml" "input.format" "generators/generators.yaml"
                "statement/problem.en.md" "output_validator/interactor.py"
                "submissions/accepted/halve.py" "submissions/wrong_answer/never_the_last.py"),
            Self::Function => files!("function":
                "README.md" "problem.yaml" "input.format" "generators/generators.yaml"
                "statement/problem.en.md" "attachments/stretch.cpp" "attachments/stretch.py"
                "include/cpp/grader.cpp" "include/cpp/stretch.h" "include/python3/__main__.py"
                "submissions/accepted/scan.cpp" "submissions/accepted/scan.py"
                "submissions/partially_accepted/takes_all.py"),
        }
    }

    pub fn write(self, folder: &Path) -> Result<()> {
        let write = |(name, text): &(&str, &str)| {
            write_atomically(&folder.join(name), with_uuid(text, folder).as_bytes())
        };
        self.files().iter().try_for_each(write)
    }
}

/// `template` with a fresh UUID in the place that it marks.
pub fn with_uuid(template: &str, folder: &Path) -> String {
    let moment = (SystemTime::now(), std::process::id(), std::path::absolute(folder).ok());
    template.replace("NEW_UUID", &uuid(blake3::hash(format!("{moment:?}").as_bytes())))
}
