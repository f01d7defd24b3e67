mod builtin;
mod claims;
mod harden;
mod large;
mod packages;
mod saving;
mod shapes;
mod warm;

use crate::support::{Desk, Run};

/// A fixed seed, and budgets that even a busy machine does not reach.
fn stress(desk: &Desk, line: &str) -> Run {
    let words = shlex::split(line).unwrap();
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    desk.run(
        &[&["stress", "--seed", "1", "--budget", "2m", "--shrink-budget", "2m"], &words[..]]
            .concat(),
    )
}

/// The text beside `label` in the result.
fn row<'a>(run: &'a Run, label: &str) -> &'a str {
    run.stdout.lines().find_map(|line| line.trim_start().strip_prefix(label)).unwrap().trim()
}
