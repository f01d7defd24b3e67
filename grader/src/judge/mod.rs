//! One case: run, check, decide; and the score of all of them.

mod case;
mod decide;
mod jails;
pub mod mistakes;
mod protocol;
mod replay;
pub mod score;
mod stored_key;
mod trial;

pub use case::{Case, CaseData, CaseDigests, CaseSource, Loaded, ReferenceRun, Shares};
pub use protocol::{IoFiles, Protocol};
pub use replay::{Aids, Replay};
pub use trial::{Judge, Settings};
