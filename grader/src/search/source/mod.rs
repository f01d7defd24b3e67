//! Where inputs come from. A source only lists requests, which is cheap, and workers make them.

pub mod cases;
pub mod edits;
pub mod generators;
pub mod listed;
mod request;

pub use request::{Made, Request, Source};
