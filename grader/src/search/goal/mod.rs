//! What a search may look for.

mod costliest;
mod examples;
mod failure;
mod separating;
mod smaller;

pub use costliest::costliest;
pub use examples::examples;
pub use failure::FailureSearch;
pub use separating::SeparatingSearch;
pub use smaller::shrink;
