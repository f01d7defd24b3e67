//! Other builds of a source, and how to read what they report: the rows of `diagnosis.toml`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::pattern::Pattern;
use crate::model::FaultKind;

/// The variant with sanitizers or overflow checks.
pub const CHECKED: &str = "checked";

/// Where a build that `keeps_messages` leaves the compiler's warnings.
pub const MESSAGES: &str = "verdikt-messages";

/// The code that a variant may put beside the sources.
pub const PROBES: [(&str, &str); 6] = [
    ("verdikt-checks.h", include_str!("probes/checks.h")),
    ("verdikt-saturate.h", include_str!("probes/saturate.h")),
    ("verdikt-sampler.c", include_str!("probes/sampler.c")),
    ("verdikt-probe/sitecustomize.py", include_str!("probes/sitecustomize.py")),
    ("VerdiktArithmetic.java", include_str!("probes/VerdiktArithmetic.java")),
    ("VerdiktSampler.java", include_str!("probes/VerdiktSampler.java")),
];

/// Changes to a language's compiler flags, and to the environment of its runs.
#[derive(Debug, Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Variant {
    /// Another variant, whose changes come first.
    pub like: Option<String>,
    pub remove: Vec<String>,
    pub add: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub probes: Vec<String>,
    /// Tried before the language's own.
    pub repairs: Vec<Repair>,
    pub keeps_messages: bool,
}

/// A change of flags to try when the compiler's message matches.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Repair {
    pub when: Pattern,
    /// A word that the command must have, such as one that another repair has added.
    #[serde(default)]
    pub only_with: Option<String>,
    #[serde(default)]
    pub remove: Vec<String>,
    #[serde(default)]
    pub add: Vec<String>,
    /// Goes before the compiler's message when the repair does not help.
    #[serde(default)]
    pub explanation: String,
    /// What the host lacks, when no change of flags can help.
    #[serde(default)]
    pub needs: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Clues {
    /// A command that reads addresses and prints their functions and lines, as addr2line does.
    pub lines: Vec<String>,
    /// A command that lists the globals with their sizes and lines, as nm does.
    pub globals: Vec<String>,
    /// The runtime's account of a crash starts where this match ends.
    pub report_start: Option<Pattern>,
    /// Matches a frame of the runtime's own, whose file may have the name of one of the author's.
    pub library_frame: Option<Pattern>,
    /// Matches a compiler's warning that a 64-bit value is cut to 32 bits.
    pub narrowing_warning: Option<Pattern>,
    /// A compiler's warning of an array, with its place and, unless that is computed, its `size`.
    pub large_array: Option<Pattern>,
    pub slow_calls: Vec<SlowCall>,
}

/// A library call that often takes most of a program's time.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct SlowCall {
    pub frames: Pattern,
    #[serde(default)]
    pub is_io: bool,
    /// Completes "most of the time goes into ...".
    pub doing: String,
    pub remedy: String,
}

/// A fault, as a sanitizer or a runtime reports it.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownFault {
    pub pattern: Pattern,
    pub kind: FaultKind,
    pub cause: Option<String>,
    /// The saturated build changes the result of such an overflow.
    #[serde(default)]
    pub can_saturate: bool,
    /// The language says what happens, so a program that passes has nothing to mend.
    #[serde(default)]
    pub is_defined: bool,
}
