use std::ops::RangeInclusive;

use crate::Problem;

/// Why no input could be generated.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The problem has no family of that name.
    #[error(
        "{problem} has no family called {name:?}; {}`verdikt gen {problem} --list` names them all",
        nearest.map(|name| format!("did you mean {name}? ")).unwrap_or_default()
    )]
    #[non_exhaustive]
    UnknownFamily {
        /// The problem whose families were searched.
        problem: Problem,
        /// The name as it was given.
        name: String,
        /// The family that was probably meant.
        nearest: Option<&'static str>,
    },
    /// The family makes no input of that size.
    #[error("{family} has no size {size}; give --size from {} to {}", sizes.start(), sizes.end())]
    #[non_exhaustive]
    Size {
        /// The family's name.
        family: &'static str,
        /// The size that was asked for.
        size: usize,
        /// The sizes that it has.
        sizes: RangeInclusive<usize>,
    },
    /// A format's rules were not met, for this reason.
    #[error("found no legal input: {0}")]
    NoInput(String),
    /// A format's input was not ready after this long.
    #[error(
        "found no legal input in {:.0} s; loosen the tightest rule, or give a smaller --size",
        .0.as_secs_f64()
    )]
    OutOfTime(std::time::Duration),
    /// The arguments are not a command line of the generator.
    #[error("{0}")]
    Usage(String),
}
