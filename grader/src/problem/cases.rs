//! Gives each case a source of data, doing now only the work that needs a package's program.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::sync::{Arc, OnceLock};

use super::case_maker::CaseMaker;
use super::comparison::{checker_args, guess_lines, ignore_prompts};
use super::spool::Spool;
use super::toolkit::Toolkit;
use crate::check::Comparison;
use crate::error::{During, Result};
use crate::judge::{Case, CaseData, CaseDigests, CaseSource, ReferenceRun};
use crate::model::Guess;
use crate::model::stored_key::KeyText;
use crate::package::saved::{self, Ends, Quirk};
use crate::package::{CaseFile, Invocation, Recipe, TestCase};
use crate::system::{Blob, Shelf, interrupt, parallel};

/// `notes` gains a line if any file was saved in an unusual way. Of a case that is not `needed`, the
/// digests that it had when it was last made will do.
pub fn ready(
    toolkit: &Toolkit,
    planned: &[&TestCase],
    needed: &[bool],
    notes: &mut Vec<String>,
    guesses: &mut Vec<Guess>,
) -> Result<Vec<Case>> {
    let Toolkit { context, package, overrides, maker, .. } = toolkit;
    let (keep_bytes, spool) = (context.keeps_bytes, &maker.spool);
    let has_checker = overrides.checker.is_some() || !package.checking.checkers.is_empty();
    let drawn = guess_lines(package, overrides);
    let assumed = package.assumed.iter().filter(|it| !overrides.supplies(it.0, package));
    guesses.extend(assumed.map(|(_, guess)| package.localise_guess(guess.clone())));
    let mut quirks = BTreeMap::new();
    let (mut cases, mut pending) = (Vec::with_capacity(planned.len()), Vec::new());
    for (index, case) in planned.iter().enumerate() {
        interrupt::check()?;
        let mut part = |case_file| LazyFile::of(case_file, keep_bytes, &mut quirks);
        let checker_args = checker_args(case, package, overrides, drawn.is_some());
        let minds_spaces =
            has_checker || checker_args.iter().any(|it| Comparison::minds_spacing(it));
        let source: Arc<dyn CaseSource> = match (part(&case.input)?, part(&case.answer)?) {
            (Some(input), Some(answer)) => {
                Arc::new(Lazy { input, answer, minds_spaces, spool: spool.clone() })
            }
            _ if overrides.defers_cases => Arc::new(Deferred::new(maker, case, None)),
            _ => {
                pending.push(index);
                Arc::new(CaseData { input: Blob::default(), answer: Blob::default() })
            }
        };
        let identity = package.format.is_icpc().then(|| inodes(case)).flatten();
        let shares = overrides.shares(case.shares);
        cases.push(Case { checker_args, shares, identity, ..case.judged(source) });
    }

    guesses.extend(drawn);

    let make = |&index: &usize| ready_source(toolkit, planned[index], needed[index]);
    let made = parallel::map(context.jobs, &pending, make, || Ok(()))?;
    for (index, (source, run)) in pending.into_iter().zip(made) {
        (cases[index].source, cases[index].reference_run) = (source, run);
    }

    if overrides.ignore_prompts && !has_checker {
        ignore_prompts(package, &mut cases, !overrides.defers_cases)?;
    }

    // A copy on disk may have been edited, so only the contents tell.
    for (case, planned) in cases.iter_mut().zip(planned) {
        let may_be_shared = planned.is_repeated || package.subtask_format.is_some();
        if may_be_shared && !overrides.defers_cases {
            case.identity = Some(case.source.digests()?.key_digest());
        }
    }

    if let Some(example) = quirks.values().next() {
        let kinds: Vec<_> = quirks.keys().map(|quirk| quirk.describe()).collect();
        notes.push(package.localise(&format!(
            "test files such as {example} have {}; they are read as plain UTF-8 with LF, unless you pass --keep-bytes",
            kinds.join(" or ")
        )));
    }
    Ok(cases)
}

/// For a case that needs a package's program. With it comes the run that made its answer.
fn ready_source(
    toolkit: &Toolkit,
    case: &TestCase,
    is_needed: bool,
) -> Result<(Arc<dyn CaseSource>, Option<ReferenceRun>)> {
    let (maker, cache) = (&toolkit.maker, &toolkit.context.cache);
    // Only an inferred limit asks for the digests of cases that are not run. Data on disk is quick
    // to hash, and may be used where its programs cannot be built.
    let is_on_disk = case.input.file.is_some() && case.answer.file.is_some();
    let is_remembered = toolkit.package.infers_time && !is_on_disk;
    let key = is_remembered.then(|| maker.origin_digest(case).ok()).flatten();
    let recall = |key| {
        let [input, answer] = cache.get::<[[u8; 32]; 2]>(Shelf::Cases, key)?;
        Some((input.into(), answer.into()))
    };
    let known = key.and_then(recall);
    if known.is_some() && !is_needed {
        return Ok((Arc::new(Deferred::new(maker, case, known)), None));
    }
    let input = maker.input(case)?;
    let answer = maker.answer(case, &input)?;
    let data = CaseData { input: input.blob, answer: answer.blob };
    let Some(key) = key else { return Ok((Arc::new(data), answer.run)) };
    let digests = data.digests()?;
    if known != Some(digests) {
        cache.put(Shelf::Cases, key, &[digests.0.as_bytes(), digests.1.as_bytes()])?;
    }
    let made = Deferred { made: Ok(data).into(), ..Deferred::new(maker, case, Some(digests)) };
    Ok((Arc::new(made), answer.run))
}

fn inodes(case: &TestCase) -> Option<blake3::Hash> {
    let inode = |case_file: &CaseFile| {
        let about = case_file.file.as_ref().filter(|_| case_file.is_fixed())?.metadata().ok()?;
        Some((about.dev(), about.ino()))
    };
    Some((inode(&case.input)?, inode(&case.answer)?).key_digest())
}

/// A case that needs a package's program, and that may never be asked for.
struct Deferred {
    maker: CaseMaker,
    case: TestCase,
    made: OnceLock<Result<CaseData>>,
    digests: Option<CaseDigests>,
}

impl Deferred {
    fn new(maker: &CaseMaker, case: &TestCase, digests: Option<CaseDigests>) -> Self {
        Self { maker: maker.clone(), case: case.clone(), made: OnceLock::new(), digests }
    }
}

impl CaseSource for Deferred {
    fn load(&self) -> Result<CaseData> {
        self.made.get_or_init(|| self.maker.case(&self.case)).clone()
    }

    fn known_digests(&self) -> Option<CaseDigests> {
        self.digests
    }
}

/// A case that is read, cleaned or generated only when it is about to run.
struct Lazy {
    input: LazyFile,
    answer: LazyFile,
    /// Otherwise a stray return in the answer is only white space, and not worth a search.
    minds_spaces: bool,
    spool: Arc<Spool>,
}

enum LazyFile {
    Ready(Blob),
    /// A file that may need cleaning, which is done once.
    Doubtful(Blob, OnceLock<Result<Blob>>),
    Builtin(Box<Invocation>),
}

impl LazyFile {
    /// `None` when it takes a package's program. `quirks` gains an example of each way of saving.
    fn of(
        case_file: &CaseFile,
        keep_bytes: bool,
        quirks: &mut BTreeMap<Quirk, String>,
    ) -> Result<Option<Self>> {
        let path = match (&case_file.file, &case_file.recipe) {
            (Some(path), _) if case_file.is_fixed() => path,
            (None, Some(Recipe::Given(Blob::File(path)))) => path,
            (None, Some(Recipe::Given(blob))) => return Ok(Some(Self::Ready(blob.clone()))),
            (None, Some(Recipe::Run(run))) if run.source().is_none() => {
                return Ok(Some(Self::Builtin(Box::new(run.clone()))));
            }
            _ => return Ok(None),
        };
        let ends =
            if keep_bytes { Ends::Fine } else { saved::examine_ends(path).at("read", path)? };
        if let Ends::Show(quirk) = ends {
            quirks.entry(quirk).or_insert_with(|| path.display().to_string());
        }
        let file = Blob::File(path.clone());
        Ok(Some(match ends {
            Ends::Fine => Self::Ready(file),
            _ => Self::Doubtful(file, OnceLock::new()),
        }))
    }

    fn load(&self, input: &Blob, is_thorough: bool, spool: &Spool) -> Result<Blob> {
        match self {
            Self::Ready(blob) => Ok(blob.clone()),
            Self::Doubtful(file, cleaned) => {
                cleaned.get_or_init(|| spool.cleaned(file, is_thorough)).clone()
            }
            Self::Builtin(run) => run.run_builtin(&run.args(), input),
        }
    }
}

impl CaseSource for Lazy {
    fn load(&self) -> Result<CaseData> {
        let input = self.input.load(&Blob::default(), true, &self.spool)?;
        Ok(CaseData { answer: self.answer.load(&input, self.minds_spaces, &self.spool)?, input })
    }

    fn is_computed(&self) -> bool {
        matches!(self.input, LazyFile::Builtin(_))
    }
}
