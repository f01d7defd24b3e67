//! How each judge calls a checker, and what the checker's exit code means there.

use crate::sandbox::Facts;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Convention {
    /// `checker input answer feedback/ < output`; 42 accepts and 43 rejects.
    Icpc,
    /// `checker input output answer`; 0 accepts and 1 rejects.
    Testlib,
    /// `checker input answer output`; it exits with 0, and prints a score from 0 to 1.
    Cms,
    /// testlib's, where points are a share of the case's: up to 1, or else a percentage.
    Hydro,
    /// `checker input answer output`; 0 accepts and any other code rejects.
    Hustoj,
    /// `checker input output`; 0 accepts and any other code rejects.
    Qduoj,
    /// It reads `input`, `user_out` and `answer` in its folder, and prints a score from 0 to 100.
    Syzoj,
    /// `checker input output answer POINTS score message`; it writes the last two files.
    Lemon,
}

impl Convention {
    /// Those that `--checker-convention` offers. Only a Hydro package states the others.
    pub const ALL: [Self; 3] = [Self::Icpc, Self::Testlib, Self::Cms];

    pub fn name(self) -> &'static str {
        match self {
            Self::Icpc => "icpc",
            Self::Testlib => "testlib",
            Self::Cms => "cms",
            Self::Hydro => "hydro",
            Self::Hustoj => "hustoj",
            Self::Qduoj => "qduoj",
            Self::Syzoj => "syzoj",
            Self::Lemon => "lemon",
        }
    }

    pub fn is_testlib(self) -> bool {
        matches!(self, Self::Testlib | Self::Hydro)
    }

    pub fn accepts(self, facts: &Facts) -> bool {
        matches!(
            (self, facts.code()),
            (Self::Icpc, Some(42))
                | (Self::Testlib | Self::Hydro, Some(0 | 7))
                | (Self::Hustoj | Self::Qduoj, Some(0))
        )
    }

    pub(super) fn rejects(self, facts: &Facts) -> bool {
        matches!(
            (self, facts.code()),
            (Self::Icpc, Some(43))
                | (Self::Testlib | Self::Hydro, Some(1 | 2 | 4 | 8))
                | (Self::Hustoj | Self::Qduoj, Some(1..))
        )
    }

    pub(super) fn exit_codes(self) -> &'static str {
        match self {
            Self::Icpc => "an ICPC checker exits with 42 to accept and 43 to reject",
            Self::Testlib | Self::Hydro => {
                "a testlib checker exits with 0 to accept and 1 to reject"
            }
            Self::Cms => "a CMS checker exits with 0 and prints a score from 0 to 1",
            Self::Hustoj | Self::Qduoj => "such a checker exits with 0 to accept",
            Self::Syzoj => "a SYZOJ checker exits with 0 and prints a score from 0 to 100",
            Self::Lemon => {
                "a Lemon checker exits with 0 and writes the points to its fifth argument"
            }
        }
    }
}
