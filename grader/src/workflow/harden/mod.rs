//! Finds the wrong programs that a problem's tests let through, and the inputs that catch them.

mod cover;
mod hole_search;
mod holes;
mod known_programs;
mod mutants;
mod save;

mod subtasks;

pub use hole_search::HardenOptions;
pub use save::save;
pub use subtasks::harden_each;
