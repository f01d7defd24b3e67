//! Programs that use testlib as it comes, whose exit codes are not ICPC's 42 and 43.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::compile::Source;
use crate::package::testlib;

pub fn is_stock_validator(source: &Source) -> bool {
    is_stock(source, &["registerValidation("])
}

/// Also for an interactor.
pub fn is_stock_checker(source: &Source) -> bool {
    is_stock(source, &["registerTestlibCmd(", "registerInteraction("])
}

pub fn warning(source: &Source) -> String {
    format!(
        "{}: uses a stock testlib.h, and is run by testlib's rules; ICPC judges need the exit codes \
         42 and 43, which `verdikt export` adds",
        source.path.display()
    )
}

/// Converted packages patch the header or wrap the program in a script, so the include proves nothing.
fn is_stock(source: &Source, calls: &[&str]) -> bool {
    static SPEAKS_ICPC: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:EXIT_\w+|_CODE|\breturn|[eE]xit|\bhalt)[\s(=]+42\b")
            .expect("a fixed pattern")
    });
    let own = testlib::texts(source, false);
    let can_speak_icpc =
        |code: &str| code.lines().any(|line| line.contains("42") && SPEAKS_ICPC.is_match(line));
    own.contains("testlib.h")
        && calls.iter().any(|call| own.contains(call))
        && !["build", "run"].iter().any(|script| source.path.join(script).is_file())
        && !can_speak_icpc(&own)
        && !can_speak_icpc(&testlib::texts(source, true))
}
