//! What every part needs from the operating system: files, text, a cache, threads and Ctrl-C.

pub mod archive;
mod blob;
mod cache;
pub mod file_facts;
pub mod files;
pub mod interrupt;
pub mod parallel;
pub mod respacing;
pub mod text;
pub mod transaction;
mod uuid;
pub mod versioned;
pub mod watch;

pub use blob::{Blob, Respaced};
pub use cache::{Cache, Shelf};
pub use parallel::locked;
pub use text::{CodePage, Decoder};
pub use uuid::uuid;
