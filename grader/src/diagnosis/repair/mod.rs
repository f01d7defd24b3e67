//! The small edit with which a program passes.
//!
//! Most real mistakes are one comparison, bound, variable or constant away from a right program. So
//! thousands of such edits are tried, the likeliest first. They share a build, and each is run on a
//! few small *examples*: first the smallest case that fails, which nearly every edit still does.
//! An edit on a line that the failing cases never run is not tried at all.
//!
//! That only chooses. An edit that passes the examples gets a build of its own, and is judged in
//! the ordinary way on every case that there is time for. Where there are a reference and fresh
//! inputs, it must survive a short search too. Whatever it fails there becomes one more example.

mod confirmation;
mod file_search;
mod request;
mod screening;

pub use request::{Failed, RepairOptions};
