//! Single values, spelled in the one way that a format allows.

use super::span::Int;

pub(super) struct Scanner<'a> {
    pub text: &'a [u8],
    pub at: usize,
}

/// On failure each method leaves the position at the fault. It gives a hint if it has one.
pub(super) type Scanned<T> = Result<T, &'static str>;

impl Scanner<'_> {
    pub fn peek(&self) -> Option<u8> {
        self.text.get(self.at).copied()
    }

    pub fn take(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    /// Takes `word` if no more than a space or the end of the line follows it.
    pub fn take_word(&mut self, word: &str) -> bool {
        let rest = self.text[self.at..].strip_prefix(word.as_bytes());
        let is_next = rest.is_some_and(|rest| rest.first().is_none_or(u8::is_ascii_whitespace));
        self.at += if is_next { word.len() } else { 0 };
        is_next
    }

    /// Skips tokens and the space after each. Returns false if the line ends first.
    pub fn skip_tokens(&mut self, count: usize) -> bool {
        (0..count).all(|_| {
            self.at +=
                self.text[self.at..].iter().take_while(|it| !it.is_ascii_whitespace()).count();
            self.take(b' ')
        })
    }

    /// Takes a whole line that is exactly `line`.
    pub fn take_line(&mut self, line: &str) -> bool {
        let rest = self.text[self.at..].strip_prefix(line.as_bytes());
        let is_next = rest.is_some_and(|rest| matches!(rest.first(), None | Some(b'\n' | b'\r')));
        self.at += if is_next { line.len() } else { 0 };
        is_next
    }

    /// Multiplied by ten to the power of `decimals`.
    pub fn number(&mut self, decimals: u32) -> Scanned<Int> {
        let start = self.at;
        self.number_or_hint(decimals).inspect_err(|_| self.at = start)
    }

    fn number_or_hint(&mut self, decimals: u32) -> Scanned<Int> {
        let is_negative = self.take(b'-');
        let first = self.at;
        let mut size = self.digits()?;
        match self.at - first {
            0 if self.peek() == Some(b'+') => return Err("a number has no +"),
            0 => return Err(""),
            2.. if self.text[first] == b'0' => return Err("a number has no leading zeros"),
            _ => {}
        }
        if decimals > 0 {
            size = size.checked_mul(Int::pow(10, decimals)).ok_or(TOO_LARGE)?;
            if self.take(b'.') {
                let first = self.at;
                let fraction = self.digits().map_err(|_| TOO_PRECISE)?;
                let written = u32::try_from(self.at - first).unwrap_or(u32::MAX);
                if written == 0 {
                    return Err("a point has digits on both sides");
                }
                let missing = decimals.checked_sub(written).ok_or(TOO_PRECISE)?;
                size = size.checked_add(fraction * Int::pow(10, missing)).ok_or(TOO_LARGE)?;
            }
        }
        match self.peek() {
            Some(byte) if !byte.is_ascii_whitespace() => Err(""),
            _ if is_negative && size == 0 => Err("zero has no sign"),
            _ => Ok(if is_negative { -size } else { size }),
        }
    }

    fn digits(&mut self) -> Scanned<Int> {
        let (first, mut short) = (self.at, 0_u64);
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            short = short.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
            self.at += 1;
        }
        if self.at - first < 20 {
            return Ok(short.into());
        }
        let digits = str::from_utf8(&self.text[first..self.at]).ok();
        digits.and_then(|digits| digits.parse().ok()).ok_or(TOO_LARGE)
    }

    /// Its position in `alphabet`.
    #[inline]
    pub fn letter(&mut self, alphabet: &[char]) -> Option<Int> {
        let letter = match self.peek()? {
            byte if byte.is_ascii() => char::from(byte),
            _ => self.ahead(4).utf8_chunks().next()?.valid().chars().next()?,
        };
        // Most alphabets are one range, such as a-z.
        let offset = (letter as usize).wrapping_sub(*alphabet.first()? as usize);
        let position = match alphabet.get(offset) == Some(&letter) {
            true => offset,
            false => alphabet.binary_search(&letter).ok()?,
        };
        self.at += letter.len_utf8();
        Some(position as Int)
    }

    fn ahead(&self, most: usize) -> &[u8] {
        &self.text[self.at..self.text.len().min(self.at + most)]
    }

    /// What stands at the position, for a message.
    pub fn found(&self) -> String {
        match self.peek() {
            None => "the end of the file".into(),
            Some(b'\n') => "the end of the line".into(),
            Some(b'\r') => "a carriage return (a line ends with a line feed alone)".into(),
            Some(b' ') => "a space".into(),
            Some(b'\t') => "a tab".into(),
            _ if self.ahead(3) == "\u{FEFF}".as_bytes() => "a byte order mark".into(),
            _ => {
                let word = self.ahead(24).split(u8::is_ascii_whitespace).next().unwrap_or_default();
                let more = if word.len() == 24 { "…" } else { "" };
                format!("{:?}{more}", String::from_utf8_lossy(word))
            }
        }
    }
}

const TOO_LARGE: &str = "it has over 128 bits";
const TOO_PRECISE: &str = "it has too many decimals";
