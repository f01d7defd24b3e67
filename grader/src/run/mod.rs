//! Programs over cases. Every command judges through the one [`Scheduler`].

mod advice;
mod case_runner;
mod prepare;
pub mod quick;
mod read_ahead;
mod remembered;
mod saved;
mod scheduler;
pub mod shard;
mod time_limit;

pub use prepare::prepare;
pub use saved::{SavedResults, conditions, rename_file};
pub use scheduler::{Job, Scheduler, Sharing, StopAt};
