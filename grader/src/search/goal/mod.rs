//! What a search may look for.

mod costliest;
mod failure;
mod separating;
mod smaller;

pub use costliest::costliest;
pub use failure::FailureSearch;
pub use separating::SeparatingSearch;
pub use smaller::shrink;
