//! The input on which a program uses most of a resource.

mod climb;
mod conclusion;
mod growth;
mod readings;

pub use conclusion::costliest;
