//! Hashes that tell whether two runs had the same tests.

use super::test_set::{Digests, Tests};
use crate::check::LineRule;
use crate::error::Result;
use crate::judge::{Case, Protocol, Shares};
use crate::model::stored_key::KeyText;
use crate::package::file_digests;
use crate::system::interrupt;

impl Tests {
    /// The first call reads every case. None of the digests covers the limits.
    pub fn digests(&self) -> Result<&Digests> {
        self.digests.get_or_init(|| self.hash()).as_ref().map_err(Clone::clone)
    }

    pub fn protocol_digest(&self) -> blake3::Hash {
        let Protocol { checkers, interactor, passes, io_files, withholds_stdin } = &self.protocol;
        let programs: Vec<_> = checkers.iter().chain(interactor).collect();
        let digest = (programs, interactor.is_some(), passes, io_files).key_digest();
        if *withholds_stdin { (digest, withholds_stdin).key_digest() } else { digest }
    }

    fn hash(&self) -> Result<Digests> {
        let protocol = self.protocol_digest();
        let cases = self.cases.iter().map(Self::digest_of).collect::<Result<Vec<_>>>()?;
        let names: Vec<_> = self.cases.iter().map(|case| &case.name).collect();
        let rules =
            (&self.scoring, self.grader_digest, self.package.code_size, &self.package.languages);
        Ok(Digests { whole: (names, &cases, protocol, rules).key_digest(), cases })
    }

    /// For any case, one of these tests or not.
    pub fn digest_of(case: &Case) -> Result<blake3::Hash> {
        interrupt::check()?;
        let files = case.files.as_deref().map(file_digests).transpose()?;
        let (input, answer) = case.source.digests()?;
        // Stored digests are older than this flag, which follows from the package's format.
        let flags: Vec<_> =
            case.checker_args.iter().filter(|&flag| flag != LineRule::Breaks.flag()).collect();
        let digest = (input, answer, &case.args, flags, &case.hint, files).key_digest();
        let (Shares { time, memory }, is_whole) = (case.shares, case.shares == Shares::default());
        Ok(if is_whole { digest } else { (digest, time, memory).key_digest() })
    }
}
