//! Named, seeded families of inputs: for verdikt's built-in problems, and for any problem whose
//! input a [`Format`] describes. A format also validates and edits inputs.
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
mod draft;
mod edit;
mod error;
mod family;
mod format;
mod primes;
mod problems;
mod random;
mod request;
mod shapes;

pub use build::{FormatFamily, Generated, PlannedCase};
pub use edit::{Edit, Edited, Enumeration, text_cuts};
pub use error::Error;
pub use family::Family;
pub use format::{Figure, Format, FormatError, MOST_VALUES, Subtask, Violation};
pub use problems::{families, family};
pub use request::Request;
pub use verdikt_solver::Problem;
