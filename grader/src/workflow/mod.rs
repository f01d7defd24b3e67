//! What each command does, without flags or printing.

pub mod batch;
pub mod doctor;
pub mod export;
pub mod generate;
pub mod grade;
pub mod harden;
pub mod listen;
pub mod merge;
pub mod new;
pub mod run;
pub mod stress;
pub mod verify;
