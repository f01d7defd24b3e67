//! What counts as the same token: the flags of the ICPC default validator.

use super::{LineRule, PossibleAnswers};
use crate::error::{Error, Result};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Comparison {
    pub(super) is_case_sensitive: bool,
    pub(super) is_space_sensitive: bool,
    pub(super) line_rule: Option<LineRule>,
    pub(super) absolute_tolerance: Option<f64>,
    pub(super) relative_tolerance: Option<f64>,
}

impl Comparison {
    /// Of repeated tolerances the last counts, so that a flag can override a package.
    pub fn from_flags(flags: &[String]) -> Result<Self> {
        let mut comparison = Self::default();
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            let mut tolerance = || match flags.next().and_then(|text| number(text.as_bytes())) {
                Some(value) if value >= 0.0 => Ok(Some(value)),
                _ => Err(Error::new(format_args!("{flag} needs a number after it, such as 1e-6"))),
            };
            match flag.as_str() {
                "case_sensitive" => comparison.is_case_sensitive = true,
                "space_change_sensitive" => comparison.is_space_sensitive = true,
                "float_absolute_tolerance" => comparison.absolute_tolerance = tolerance()?,
                "float_relative_tolerance" => comparison.relative_tolerance = tolerance()?,
                "float_tolerance" => {
                    comparison.absolute_tolerance = tolerance()?;
                    comparison.relative_tolerance = comparison.absolute_tolerance;
                }
                _ if PossibleAnswers::is_flag(flag) => {}
                _ if LineRule::named(flag).is_some() => {
                    comparison.line_rule = LineRule::named(flag)
                }
                _ => {
                    return Err(Error::new(format_args!(
                        "the default output validator has no flag {flag:?}; it has case_sensitive, \
                         space_change_sensitive, float_tolerance, float_absolute_tolerance and \
                         float_relative_tolerance"
                    )));
                }
            }
        }
        Ok(comparison)
    }

    /// Whether `flag` makes any spacing count.
    pub fn minds_spacing(flag: &str) -> bool {
        flag == "space_change_sensitive" || LineRule::named(flag).is_some()
    }

    /// How many times longer than the answer a right output plausibly is: it may have more spaces
    /// and, under a tolerance, thirty digits where the answer has one.
    pub fn most_growth(&self) -> u64 {
        if self.has_tolerance() { 16 } else { 2 }
    }

    pub(super) fn has_tolerance(&self) -> bool {
        self.absolute_tolerance.is_some() || self.relative_tolerance.is_some()
    }

    pub(super) fn same_text(&self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual || (!self.is_case_sensitive && expected.eq_ignore_ascii_case(actual))
    }

    pub(super) fn same_token(&self, expected: &[u8], actual: &[u8]) -> bool {
        let Some(expected) = self.has_tolerance().then(|| number(expected)).flatten() else {
            return self.same_text(expected, actual);
        };
        number(actual).map(|actual| (actual - expected).abs()).is_some_and(|error| {
            self.absolute_tolerance.is_some_and(|most| error <= most)
                || self.relative_tolerance.is_some_and(|most| error <= most * expected.abs())
        })
    }
}

/// Rust's grammar is the validator's, once `inf`, `nan` and overflows are left out.
pub(super) fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}
