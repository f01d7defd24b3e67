//! What the samples have under one name, and the bounds that this suggests.

use std::collections::BTreeSet;

const MOST_WORDS: usize = 12;

#[derive(Debug, Clone, Default)]
pub(super) struct Seen {
    pub count: usize,
    /// The least and the greatest number.
    pub range: Option<(f64, f64)>,
    pub decimals: usize,
    pub is_text: bool,
    /// It is an array of characters.
    pub is_joined: bool,
    pub longest: usize,
    /// Its first few different words.
    pub words: Vec<String>,
    ascii: u128,
    others: BTreeSet<char>,
}

impl Seen {
    pub fn add(&mut self, words: &[&str], is_joined: bool) {
        self.is_joined |= is_joined;
        self.is_text |= is_joined;
        self.count += words.len();
        for word in words {
            let mut length = 0;
            for letter in word.chars() {
                length += 1;
                if letter.is_ascii() {
                    self.ascii |= 1 << u32::from(letter);
                } else {
                    self.others.insert(letter);
                }
            }
            self.longest = self.longest.max(length);
            if self.count <= 1000
                && self.words.len() <= MOST_WORDS
                && !self.words.iter().any(|it| it == word)
            {
                self.words.push((*word).to_owned());
            }
            match number(word).filter(|_| !self.is_text) {
                Some((value, decimals)) => {
                    let (least, most) = self.range.unwrap_or((value, value));
                    self.range = Some((least.min(value), most.max(value)));
                    self.decimals = self.decimals.max(decimals);
                }
                None => self.is_text = true,
            }
        }
    }

    pub fn is_integer(&self) -> bool {
        !self.is_text && self.decimals == 0
    }

    pub fn letters(&self) -> BTreeSet<char> {
        let ascii = (0..128).filter(|code| self.ascii >> code & 1 == 1).map(char::from);
        ascii.chain(self.others.iter().copied()).collect()
    }

    /// A few letters of a class stand for all of it.
    pub fn likely_letters(&self) -> Vec<char> {
        let mut letters = self.letters();
        for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
            if letters.range(class.clone()).count() > 4 || letters.is_empty() {
                letters.extend(class);
            }
        }
        Vec::from_iter(letters)
    }

    /// Likely bounds of the number or of the word's length, and what was seen.
    pub fn likely_bounds(&self) -> (String, String, String) {
        if self.is_text {
            return ("1".into(), round_up(self.longest as f64), format!("up to {}", self.longest));
        }
        let (least, most) = self.range.unwrap_or((1.0, 1.0));
        let upper = round_up(most.max(-least));
        let lower =
            if least < 0.0 { format!("-{upper}") } else { u8::from(least >= 1.0).to_string() };
        (lower, upper, format!("{least} to {most}"))
    }
}

/// The value and its decimals, if `word` is a number as a format writes one.
fn number(word: &str) -> Option<(f64, usize)> {
    if let Ok(whole) = word.parse::<u32>() {
        return (word.len() == 1 || !word.starts_with(['0', '+'])).then_some((whole.into(), 0));
    }
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let digits = whole.strip_prefix('-').unwrap_or(whole);
    let is_number = !digits.is_empty()
        && (digits.len() == 1 || !digits.starts_with('0'))
        && digits.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit())
        && word.len() <= 30
        && fraction.len() <= 18
        && !word.ends_with('.');
    Some((word.parse().ok().filter(|_| is_number)?, fraction.len()))
}

/// The next bound that a statement is likely to have.
fn round_up(value: f64) -> String {
    let bounds = (1..30).flat_map(|zeros| [(1, zeros), (2, zeros), (5, zeros)]);
    let is_enough = |&(digit, zeros): &(u8, i32)| {
        f64::from(digit) * 10_f64.powi(zeros) >= value && (digit == 1 || zeros > 2)
    };
    match { bounds }.find(is_enough).unwrap_or((1, 30)) {
        (digit, zeros @ ..4) => format!("{digit}{}", "0".repeat(zeros as usize)),
        (digit, zeros) => format!("{digit}e{zeros}"),
    }
}
