//! A stream cut into runs of spaces and of other bytes, through one fixed buffer.

use std::io::{self, Read};

use crate::error::Result;
use crate::system::Blob;
pub use crate::system::respacing::is_space;

/// A longer run comes in several pieces. No number is this long.
pub const LONGEST_PIECE: usize = if cfg!(test) { 32 } else { 64 << 10 };

pub struct Pieces<'a> {
    reader: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// Of the buffer's first byte, in the stream.
    base: u64,
    has_ended: bool,
}

impl<'a> Pieces<'a> {
    pub fn new(blob: &'a Blob) -> Result<Self> {
        let capacity = (blob.size()? + 1).min(2 * LONGEST_PIECE as u64) as usize;
        let (reader, buffer) = (blob.reader()?, vec![0; capacity]);
        Ok(Self { reader, buffer, start: 0, end: 0, base: 0, has_ended: false })
    }

    pub fn offset(&self) -> u64 {
        self.base + self.start as u64
    }

    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub fn advance(&mut self, count: usize) {
        self.start += count;
    }

    /// The next bytes that are all spaces, or all not. Empty at the end, or before the other kind.
    pub fn take(&mut self, of_spaces: bool) -> io::Result<&[u8]> {
        loop {
            let visible = &self.buffered()[..self.buffered().len().min(LONGEST_PIECE)];
            let boundary = visible.iter().position(|&byte| is_space(byte) != of_spaces);
            let is_all = visible.len() == LONGEST_PIECE || self.has_ended;
            if let Some(length) = boundary.or(is_all.then_some(visible.len())) {
                self.start += length;
                return Ok(&self.buffer[self.start - length..self.start]);
            }
            self.refill()?;
        }
    }

    pub fn skip_spaces(&mut self) -> io::Result<()> {
        while self.take(true)?.len() == LONGEST_PIECE {}
        Ok(())
    }

    pub fn is_at_end(&mut self) -> io::Result<bool> {
        if self.buffered().is_empty() && !self.has_ended {
            self.refill()?;
        }
        Ok(self.buffered().is_empty())
    }

    fn refill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.base += self.start as u64;
        (self.start, self.end) = (0, self.end - self.start);
        let count = self.reader.read(&mut self.buffer[self.end..])?;
        self.end += count;
        self.has_ended = count == 0;
        Ok(())
    }
}
