//! The tokens of a format, and its lines.

use crate::format::span::Int;

pub(super) const MOST_DECIMALS: u32 = 18;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Token {
    Name(String),
    /// Its digits, and how many of them follow the point.
    Number(Int, u32),
    /// The digits of an integer of over 128 bits.
    Long(String),
    Text(String),
    Sign(&'static str),
}

#[derive(Debug)]
pub(super) struct Line {
    pub number: usize,
    pub indent: usize,
    /// Without its comment.
    pub text: String,
    pub tokens: Vec<Token>,
}
