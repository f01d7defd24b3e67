//! Why a case failed: the cause and the line.

use serde::{Deserialize, Serialize};

/// `cause`, `code`, `transcript` and `report` are untrusted text, and may reveal test data.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    pub kind: FaultKind,
    pub cause: String,
    /// The case that was run again.
    #[serde(default)]
    pub case: String,
    /// One of the author's own files, by the author's name for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The text of that line.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub code: String,
    /// A small change to that line with which the program passes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edit: Option<ShownEdit>,
    /// Other lines on which a change makes it pass too, the likeliest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub alternatives: Vec<Diagnosis>,
    /// Faults that no experiment has tied to the failure, and that may be unrelated.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<Diagnosis>,
    /// The usual cure, in verdikt's own words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub remedy: String,
    /// What a submission and an interactor said, a line for each line.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub transcript: String,
    /// All that the tool had to say.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub report: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ShownEdit {
    pub from: String,
    pub to: String,
}

impl Diagnosis {
    pub fn new(kind: FaultKind, cause: impl Into<String>) -> Self {
        Self { kind, cause: cause.into(), ..Self::default() }
    }

    /// With no more to say than what kind of fault it is.
    pub fn of_kind(kind: FaultKind) -> Self {
        Self::new(kind, kind.meaning())
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    OutOfRange,
    Overflow,
    DivisionByZero,
    BadIterator,
    UseAfterFree,
    NullPointer,
    BadAddress,
    LibraryMisuse,
    MissingReturn,
    Uninitialised,
    /// Something that the compiler warns of.
    Warning,
    Assertion,
    Exception,
    Recursion,
    EndOfInput,
    Stuck,
    Slow,
    SlowIo,
    EndlessOutput,
    Memory,
    WrappedOutput,
    OffByOne,
    WrongOrder,
    ExtraText,
    MissingSpaces,
    FloatForInteger,
    FewDigits,
    UnreadInput,
    /// One test of an input spoils a later one.
    Leftover,
    Deadlock,
    /// The kinds of line on which a small edit makes the program pass.
    WrongCondition,
    WrongValue,
    WrongStatement,
    /// No cause was found, but `also` has something.
    Unexplained,
    /// No fault was found, but there is a transcript.
    Dialogue,
    /// A kind from a later release.
    #[default]
    #[serde(other)]
    Other,
}

impl FaultKind {
    pub fn is_shown_by_edit(self) -> bool {
        matches!(self, Self::WrongCondition | Self::WrongValue | Self::WrongStatement)
    }

    pub fn is_a_cause(self) -> bool {
        !matches!(self, Self::Dialogue | Self::Unexplained)
    }

    /// Words that hold nothing of the test or of the program.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::OutOfRange => "an index out of range",
            Self::Overflow => "overflow: a value does not fit its type",
            Self::DivisionByZero => "division by zero",
            Self::BadIterator => "a bad iterator",
            Self::UseAfterFree => "memory is used after it was freed",
            Self::NullPointer => "a null pointer is followed",
            Self::BadAddress => "invalid memory access",
            Self::LibraryMisuse => "a library function is given what it does not allow",
            Self::MissingReturn => "a function ends without returning a value",
            Self::Uninitialised => "an uninitialised variable",
            Self::Warning => "the compiler warns of this line",
            Self::Assertion => "a failed assertion",
            Self::Exception => "an uncaught exception",
            Self::Recursion => "stack overflow: recursion without end, or too deep",
            Self::EndOfInput => "reads past the end of the input",
            Self::Stuck => "seems stuck in an endless loop",
            Self::Slow => "too slow",
            Self::SlowIo => "most of the time goes into input and output",
            Self::EndlessOutput => "prints far too much",
            Self::Memory => "allocates too much",
            Self::WrappedOutput => "the output equals the answer modulo 2^32: a 32-bit overflow",
            Self::OffByOne => "the output is off by one",
            Self::WrongOrder => "the right output in another order",
            Self::ExtraText => "a prompt or debugging text is printed with the answer",
            Self::MissingSpaces => "the right values, with no spaces or line breaks between them",
            Self::FloatForInteger => {
                "a floating-point number is printed where an integer is needed"
            }
            Self::FewDigits => "the output is the answer rounded to 6 digits",
            Self::Leftover => "each test of this input passes alone, so one spoils the next",
            Self::UnreadInput => "never read its input",
            Self::Deadlock => "both sides are waiting",
            Self::WrongCondition => "a condition or a bound seems wrong",
            Self::WrongValue => "a value seems to be computed wrongly",
            Self::WrongStatement => "a statement seems wrong or out of place",
            Self::Unexplained => "no cause was found",
            Self::Dialogue => "see what the two sides said",
            Self::Other => "a fault",
        }
    }
}
