//! What two programs say to each other, copied on its way.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::{Arc, Mutex};
use std::thread;

use crate::error::{During, Result};
use crate::system::locked;

/// Lines kept from each end, and bytes from each line.
const LINES_KEPT: usize = 100;
const LONGEST_LINE: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Party {
    Host,
    Guest,
}

#[derive(Debug, Clone)]
pub struct Utterance {
    pub party: Party,
    pub text: Vec<u8>,
    /// A newline has ended it.
    pub is_whole: bool,
}

impl Utterance {
    pub fn may_be_cut(&self) -> bool {
        self.text.len() == LONGEST_LINE
    }
}

#[derive(Debug, Clone, Default)]
pub struct Said {
    pub first: Vec<Utterance>,
    /// How many lines came between the first and the last.
    pub left_out: usize,
    pub last: VecDeque<Utterance>,
}

impl Said {
    pub fn latest(&self) -> Option<&Utterance> {
        self.last.back()
    }

    fn push(&mut self, party: Party, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.latest().is_none_or(|line| line.is_whole || line.party != party) {
                self.last.push_back(Utterance { party, text: Vec::new(), is_whole: false });
            }
            if let Some(line) = self.last.back_mut() {
                let text = piece.strip_suffix(b"\n").unwrap_or(piece);
                line.text.extend(text.iter().take(LONGEST_LINE - line.text.len()));
                line.is_whole = text.len() < piece.len();
            }
            if self.last.len() > LINES_KEPT {
                let oldest = self.last.pop_front();
                match self.first.len() < LINES_KEPT {
                    true => self.first.extend(oldest),
                    false => self.left_out += 1,
                }
            }
        }
    }
}

/// Copying slows a conversation, so one that is judged has none. Cloning is cheap.
#[derive(Debug, Clone, Default)]
pub struct Transcript(Arc<Mutex<Said>>);

impl Transcript {
    pub fn said(&self) -> Said {
        locked(&self.0).clone()
    }
}

/// A pipe into which `party` speaks. The thread that copies ends when either end is closed.
pub fn channel(party: Party, transcript: Option<&Transcript>) -> Result<(PipeReader, PipeWriter)> {
    let (mut source, says) = io::pipe().during("make a pipe")?;
    let Some(Transcript(said)) = transcript.cloned() else { return Ok((source, says)) };
    let (hears, mut sink) = io::pipe().during("make a pipe")?;
    let copy = move || {
        let mut buffer = [0; 4096];
        while let Ok(size @ 1..) = source.read(&mut buffer) {
            locked(&said).push(party, &buffer[..size]);
            if sink.write_all(&buffer[..size]).is_err() {
                break;
            }
        }
    };
    thread::Builder::new().spawn(copy).during("start a thread")?;
    Ok((hears, says))
}
