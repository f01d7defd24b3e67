//! Tries a checker on outputs that are known to be right or likely to be wrong.

use crate::check::{Checker, Checkers, Convention, wrong_outputs};
use crate::compile::Source;
use crate::error::{Error, Result};
use crate::judge::{Case, CaseData};
use crate::model::{Guess, MIB, Verdict};
use crate::package::testlib;
use crate::sandbox::Sandbox;
use crate::system::Blob;

const FLAG: &str = "--checker-convention";
const MOST_CASES: usize = 3;
const LARGEST_ANSWER: u64 = 16 * MIB;
/// After so many rejections a checker is believed.
const ENOUGH_REJECTIONS: usize = 2;

/// How checkers took answers in which one value was changed.
pub enum Behaviour {
    Discerning,
    /// Completes "the checker ...".
    Lenient(String),
    /// The answers are blank or huge, or are not accepted themselves.
    Unknown,
}

pub fn try_wrong_outputs(checkers: &mut Checkers, cases: &[Case]) -> Result<Behaviour> {
    let (mut accepted, mut rejected) = (0, 0);
    for case in cases.iter().take(MOST_CASES) {
        let CaseData { input, answer } = case.source.load()?;
        let text = String::from_utf8(answer.head(LARGEST_ANSWER)?).unwrap_or_default();
        let outputs = wrong_outputs(&text);
        if outputs.is_empty() || answer.size()? > LARGEST_ANSWER {
            continue;
        }
        let mut outcome = |answer: &Blob, output: &Blob| -> Result<_> {
            let ruling = checkers.judge([&input, answer, output], &case.checker_args)?;
            Ok((ruling.verdict, ruling.score, ruling.score_multiplier))
        };
        let right = outcome(&answer, &answer)?;
        if !right.0.is_accepted() {
            break;
        }
        for output in outputs.into_iter().map(|output| Blob::from(output.into_bytes())) {
            match outcome(&answer, &output)? {
                (Verdict::JudgeError, ..) => {}
                other if other != right => rejected += 1,
                // Another right output would also do as the answer.
                _ if outcome(&output, &answer)?.0 == Verdict::WrongAnswer => {
                    return Ok(Behaviour::Lenient(format!(
                        "accepts a wrong output on {}, and seems to judge the answer in its place, \
                         as if it took its files in another order",
                        case.name
                    )));
                }
                _ => accepted += 1,
            }
        }
        // One that compares only as far as the output goes rejects any changed value.
        if rejected > 0 && outcome(&answer, &Blob::default())? == right {
            return Ok(Behaviour::Lenient(format!("accepts an empty output on {}", case.name)));
        }
        if rejected >= ENOUGH_REJECTIONS {
            break;
        }
    }
    Ok(match (rejected, accepted) {
        (0, 0) => Behaviour::Unknown,
        (0, _) => Behaviour::Lenient(format!(
            "accepts every wrong output that it was tried on ({accepted} made by changing one value in an answer)"
        )),
        _ => Behaviour::Discerning,
    })
}

/// The one convention under which `checker`, built from `source`, tells right from wrong.
pub fn guess_convention(
    sandbox: &Sandbox,
    checker: &Checker,
    source: &Source,
    cases: &[Case],
) -> Result<(Convention, Guess)> {
    let path = &source.path;
    let guessed = |convention: Convention, detail: String| {
        let detail = format!("{} {detail}", path.display());
        Ok((convention, Guess::new("checker_convention", convention.name(), detail, FLAG)))
    };
    // No program exits with 42 by accident, so under this convention a misfit passes nobody.
    let misfit = |cause: &str| {
        let outcome =
            "so it is called by the icpc convention, and any exit but 42 or 43 is a judge error";
        guessed(Convention::Icpc, format!("{cause}, {outcome}"))
    };
    let Some(case) = cases.first() else { return misfit("has no case to be tried on") };
    let CaseData { input, answer } = case.source.load()?;
    let nonsense = Blob::from(b"-918273645 nonsense\n".to_vec());
    let mut prints_a_score = false;
    // testlib comes last, since a checker of any convention may exit with 0 or 1.
    for convention in [Convention::Icpc, Convention::Cms, Convention::Testlib] {
        let checker = Checker { convention, ..checker.clone() };
        let (name, mut jailed) = (convention.name(), Checkers::new(sandbox, [&checker], None)?);
        let verdict = |jailed: &mut Checkers, output| {
            jailed.judge([&input, &answer, output], &case.checker_args).map(|it| it.verdict)
        };
        let on_answer = verdict(&mut jailed, &answer)?;
        let is_marked = convention == Convention::Testlib && testlib::is_included_by(source);
        let has_icpc_codes = convention == Convention::Icpc && on_answer != Verdict::JudgeError;
        if !(on_answer.is_accepted() || has_icpc_codes || is_marked) {
            continue;
        }
        let evidence = match try_wrong_outputs(&mut jailed, cases)? {
            Behaviour::Lenient(cause) if has_icpc_codes => {
                let remedy = format!("mend it, or pass {FLAG} icpc to use it anyway");
                return Err(Error::in_file(path, format_args!("{cause}; {remedy}")));
            }
            Behaviour::Lenient(cause) => {
                return misfit(&format!("is not taken for a {name} checker: as one it {cause}"));
            }
            Behaviour::Discerning => "it accepts the answer and rejects a wrong output",
            Behaviour::Unknown if has_icpc_codes => "it exits with 42 or 43",
            Behaviour::Unknown if prints_a_score => continue,
            Behaviour::Unknown if is_marked => "it includes testlib.h",
            Behaviour::Unknown if verdict(&mut jailed, &nonsense)? == Verdict::WrongAnswer => {
                "it accepts the answer and rejects nonsense"
            }
            Behaviour::Unknown => {
                prints_a_score = convention == Convention::Cms;
                continue;
            }
        };
        let detail = format!("is called by the {name} convention, under which {evidence}");
        return guessed(convention, detail);
    }
    let name = &case.name;
    misfit(&format!("does not tell the answer of {name} from a wrong output under any convention"))
}
