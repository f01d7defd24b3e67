//! Named, seeded families of inputs: for verdikt's built-in problems, and for any problem whose
//! input a [`Format`] describes. A format also validates and shrinks inputs.
//!
//! A family, a size and a seed give the same bytes on every machine and in every release.
//!
//! ```
//! use verdikt_generator::{Problem, family};
//!
//! let input = family(Problem::Asteroids, "checkerboard")?.generate(100, 0)?;
//! assert_eq!(Problem::Asteroids.solve(&input)?, 500_000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod build;
mod components;
mod error;
mod family;
mod format;
mod primes;
mod problems;
mod random;
mod request;
mod shapes;
mod shrink;

pub use build::{FormatFamily, Generated, PlannedCase};
pub use error::Error;
pub use family::{Family, families, family};
pub use format::{Figure, Format, FormatError, MOST_VALUES, Violation};
pub use request::Request;
pub use shrink::{Step, descend, smaller_inputs, smaller_texts};
pub use verdikt_solver::Problem;
