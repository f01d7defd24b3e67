//! From one input to another: cuts that make it simpler, variations, given constants and planted
//! answers. The list of a format's smallest inputs is here too.
//!
//! A change is made to the values, which are then written out and read again, and only a legal
//! result is given. So a change may be hopeful, and none needs to know all that a format's rules
//! can say.

mod change;
mod constants;
mod cuts;
mod deferred;
mod enumeration;
mod pieces;
mod places;
mod planted;
mod text;
mod variations;

pub use deferred::{Edit, Edited};
pub use enumeration::Enumeration;
pub use text::text_cuts;
