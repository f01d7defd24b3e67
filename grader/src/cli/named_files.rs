//! A misspelt path is reported at once, and not after a problem's programs have been built.

use std::path::{Path, PathBuf};

use clap::ArgMatches;

use crate::error::{Error, Result};
use crate::package::check_present;
use crate::problem::given_generator;
use crate::report::Console;

/// The arguments, of whichever command has them, that name something to be read.
const READ: [&str; 10] = [
    "submission",
    "folder",
    "files",
    "checker",
    "interactor",
    "format",
    "reference",
    "validator",
    "roster",
    "statement",
];

pub fn check(matches: &ArgMatches, console: &Console) -> Result<()> {
    let Some((command, args)) = matches.subcommand() else { return Ok(()) };
    let paths = |name| args.try_get_many::<PathBuf>(name).ok().flatten().into_iter().flatten();
    paths("problem").try_for_each(|path| check_present(path))?;
    // `verify` goes on with the other problems, and its report has a row for the missing one.
    let later = paths("problems").skip(1).filter_map(|path| check_present(path).err());
    later.for_each(|error| console.error(error));
    for command in args.try_get_many::<String>("generator").ok().flatten().into_iter().flatten() {
        given_generator(command)?;
    }
    let may_be_absent = |name: &str| match name {
        "folder" => command == "new",
        // Gradescope shows a student nothing unless it gets a result, even of an empty upload.
        "submission" => paths("gradescope").next().is_some(),
        _ => false,
    };
    let mut read = READ.into_iter().filter(|name| !may_be_absent(name)).flat_map(paths);
    let is_absent = |path: &Path| path != "-" && matches!(path.try_exists(), Ok(false));
    let Some(path) = read.find(|path| is_absent(path)) else { return Ok(()) };
    let words = shlex::split(&path.to_string_lossy()).unwrap_or_default();
    let file = words.iter().rfind(|word| Path::new(word).is_file());
    let remedy = file.map_or("".into(), |it| format!("; give just {it}, with no interpreter"));
    Err(Error::in_file(path, format_args!("there is no such file or folder{remedy}")))
}
