//! What stands in for testlib's header and its stock checkers, which judges supply themselves.

use crate::check::LineRule;
use crate::compile::Source;
use crate::package::program_files::files_of;
use crate::system::{Blob, text};

pub const NAME: &str = "testlib.h";
/// verdikt's own implementation of the part that checkers and interactors use.
pub const HEADER: &str = include_str!("testlib_stand_in.h");

const LARGEST_SOURCE: u64 = 1 << 20;

fn files(source: &Source) -> impl Iterator<Item = (String, std::path::PathBuf)> {
    let paths = [&source.path].into_iter().chain(&source.extra_files);
    paths.filter_map(|path| files_of(path).ok()).flatten()
}

/// The text of a program's `testlib.h`, or else of all its other files.
pub fn texts(source: &Source, of_header: bool) -> String {
    let chosen = files(source).filter(|(name, _)| name.ends_with(NAME) == of_header);
    chosen.flat_map(|(_, file)| text::excerpt(&Blob::File(file), LARGEST_SOURCE)).collect()
}

pub fn is_included_by(source: &Source) -> bool {
    texts(source, false).lines().any(|line| line.contains("include") && line.contains(NAME))
}

pub fn lacks_header(source: &Source) -> bool {
    !files(source).any(|(name, _)| name.ends_with(NAME)) && is_included_by(source)
}

/// The flags under which the built-in comparison does what the stock checker of this name does.
pub fn stock_comparison(name: &str) -> Option<Vec<String>> {
    let flags: &[&str] = match name {
        "wcmp" | "ncmp" | "hcmp" | "icmp" | "caseicmp" | "casencmp" | "casewcmp" => {
            &["case_sensitive"]
        }
        "yesno" | "nyesno" => &[],
        "lcmp" => &["case_sensitive", LineRule::Numbers.flag()],
        "rcmp4" => &["float_tolerance", "1e-4"],
        "rcmp6" | "dcmp" => &["float_tolerance", "1e-6"],
        "rcmp9" => &["float_tolerance", "1e-9"],
        "acmp" | "rcmp" => &["float_absolute_tolerance", "1.5e-6"],
        "rncmp" => &["float_absolute_tolerance", "1.5e-5"],
        _ => return None,
    };
    Some(flags.iter().map(|&flag| flag.into()).collect())
}
