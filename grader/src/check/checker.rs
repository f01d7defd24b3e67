//! A problem's own checkers and interactors, run in their jails.

use std::path::Path;
use std::time::Duration;

use super::Convention;
use super::comparison::number;
use super::points::{Award, award, overrules_hydro};
use crate::compile::Program;
use crate::error::{During, Result};
use crate::model::{MIB, Verdict};
use crate::sandbox::{Bounds, Command, Execution, Jail, Role, Sandbox, Stop};
use crate::system::Blob;

// These are hidden, so that no submitted file in the working folder can have their names.
const INPUT: &str = ".judge/case.in";
const ANSWER: &str = ".judge/case.ans";
const OUTPUT: &str = ".judge/case.out";
const FEEDBACK: &str = ".judge/feedback/";
const NEXT_PASS: &str = ".judge/feedback/nextpass.in";
const SCORE: &str = ".judge/feedback/score.txt";
const MESSAGE: &str = ".judge/feedback/judgemessage.txt";

const LONGEST_MESSAGE: u64 = 64 << 10;
/// In characters. Every case of every student keeps one.
const LONGEST_TEAM_MESSAGE: usize = 2000;
/// A checker's chatter is harmless up to here, whatever its package allows.
const LEAST_OUTPUT_BOUND: u64 = 64 << 20;
/// A checker has all its input at hand, so one that waits this long waits for ever.
const LONGEST_IDLE: Duration = Duration::from_secs(10);

/// For validators, checkers and graders. Sizes are in bytes.
#[derive(Debug, Clone, Copy)]
pub struct HelperLimits {
    pub time: Duration,
    pub memory: u64,
    pub output: u64,
}

impl HelperLimits {
    pub fn bounds(self) -> Bounds {
        Bounds::for_helper(self.time, self.memory, self.output)
    }
}

impl Default for HelperLimits {
    fn default() -> Self {
        Self { time: Duration::from_secs(60), memory: 2048 * MIB, output: 8 * MIB }
    }
}

#[derive(Clone)]
pub struct Checker {
    pub program: Program,
    pub convention: Convention,
    pub limits: HelperLimits,
    /// Accepting without a score is a judge error.
    pub must_score: bool,
    /// Otherwise the problem is pass-fail, and a partly right output fails.
    pub counts_points: bool,
    /// Its working folder holds the submission's files, as ICPC's 2025-09 has it.
    pub sees_submission: bool,
}

/// Checkers that must all accept an output, each in its jail.
pub struct Checkers<'a>(Vec<JailedChecker<'a>>);

impl<'a> Checkers<'a> {
    pub fn new(
        sandbox: &Sandbox,
        checkers: impl IntoIterator<Item = &'a Checker>,
        submission: Option<&'a Program>,
    ) -> Result<Self> {
        let jailed = checkers.into_iter().map(|it| JailedChecker::new(sandbox, it, submission));
        jailed.collect::<Result<_>>().map(Self)
    }

    pub fn begin_case(&mut self, answer: &Blob) -> Result<()> {
        self.0.iter_mut().try_for_each(|jailed| jailed.begin_case(answer))
    }

    /// The ruling of the first that does not accept, or else of the last.
    pub fn check(&mut self, input: &Blob, output: &Blob, args: &[String]) -> Result<Ruling> {
        let mut ruling = Ruling::accepted();
        for jailed in &mut self.0 {
            if ruling.verdict.is_accepted() {
                ruling = jailed.check(input, output, args)?;
            }
        }
        Ok(ruling)
    }

    /// For a case of one pass.
    pub fn judge(
        &mut self,
        [input, answer, output]: [&Blob; 3],
        args: &[String],
    ) -> Result<Ruling> {
        self.begin_case(answer)?;
        self.check(input, output, args)
    }
}

/// What a checker or an interactor made of one pass: AC, WA or JE.
#[derive(Debug, Default)]
pub struct Ruling {
    pub verdict: Verdict,
    pub detail: String,
    pub judge_message: String,
    pub team_message: String,
    pub score: Option<f64>,
    pub score_multiplier: Option<f64>,
    pub next_input: Option<Blob>,
    pub has_hung: bool,
    /// The program may have been killed or suspended from outside.
    pub is_in_doubt: bool,
}

impl Ruling {
    pub fn new(verdict: Verdict, detail: String) -> Self {
        Self { verdict, detail, ..Self::default() }
    }

    pub fn accepted() -> Self {
        Self::new(Verdict::Accepted, String::new())
    }

    pub fn wrong(detail: String) -> Self {
        Self::new(Verdict::WrongAnswer, detail)
    }
}

/// A checker or an interactor in its jail. The feedback folder lasts from pass to pass of one case.
pub struct JailedChecker<'a> {
    pub checker: &'a Checker,
    pub jail: Jail,
    submission: Option<&'a Program>,
    /// The score that the checker gives a right output, where it states one.
    full_score: f64,
}

impl<'a> JailedChecker<'a> {
    pub fn new(
        sandbox: &Sandbox,
        checker: &'a Checker,
        submission: Option<&'a Program>,
    ) -> Result<Self> {
        let submission = submission.filter(|_| checker.sees_submission);
        let mut access = checker.program.access(Role::Helper);
        access.readable.extend(submission.map(|program| program.folder().to_owned()));
        Ok(Self { checker, jail: sandbox.jail(&access)?, submission, full_score: 1.0 })
    }

    pub fn begin_case(&mut self, answer: &Blob) -> Result<()> {
        self.jail.clear()?;
        let feedback = self.jail.scratch().join(FEEDBACK);
        std::fs::create_dir_all(&feedback).at("create", &feedback)?;
        self.submission.map_or(Ok(()), |program| program.link_files(&self.jail))?;
        self.jail.put(self.files()[2], answer)
    }

    /// Where the input, the output and the answer lie.
    fn files(&self) -> [&'static Path; 3] {
        match self.checker.convention {
            Convention::Syzoj => ["input", "user_out", "answer"].map(Path::new),
            _ => [INPUT, OUTPUT, ANSWER].map(Path::new),
        }
    }

    fn check(&mut self, input: &Blob, output: &Blob, args: &[String]) -> Result<Ruling> {
        let mut command = self.command(input, args)?;
        command.bounds.idle = Some(LONGEST_IDLE);
        let execution = match self.checker.convention {
            Convention::Icpc => self.jail.run(&command, output)?,
            _ => {
                self.jail.put(self.files()[1], output)?;
                command.bounds.scratch += output.size()?;
                self.jail.run(&command, &Blob::default())?
            }
        };
        self.ruling("checker", &execution)
    }

    /// Lays out the input of a pass. A checker and an interactor are called alike.
    pub fn command(&mut self, input: &Blob, args: &[String]) -> Result<Command> {
        self.jail.put(self.files()[0], input)?;
        let Checker { program, convention, limits, .. } = self.checker;
        let output = limits.output.max(LEAST_OUTPUT_BOUND);
        let mut command = program.command(HelperLimits { output, ..*limits }.bounds());

        command.bounds.scratch += input.size()?;
        let files: &[_] = match convention {
            Convention::Icpc => &[INPUT, ANSWER, FEEDBACK],
            Convention::Testlib | Convention::Hydro | Convention::Lemon => &[INPUT, OUTPUT, ANSWER],
            Convention::Cms | Convention::Hustoj => &[INPUT, ANSWER, OUTPUT],
            Convention::Qduoj => &[INPUT, OUTPUT],
            Convention::Syzoj => &[],
        };
        let scratch = self.jail.scratch();
        command.argv.extend(files.iter().map(|name| scratch.join(name).into()));
        if *convention == Convention::Lemon {
            // The case's one argument is what it is worth.
            self.full_score = args.first().and_then(|it| number(it.as_bytes())).unwrap_or(100.0);
            command.argv.push(self.full_score.to_string().into());
            command.argv.extend([SCORE, MESSAGE].map(|name| scratch.join(name).into()));
        }
        // testlib would take anything but an option for the name of a report.
        if *convention == Convention::Icpc || args.first().is_some_and(|it| it.starts_with("--")) {
            command.argv.extend(args.iter().map(Into::into));
        }
        Ok(command)
    }

    /// What a testlib interactor has left for the checker.
    pub fn transcript(&mut self) -> Result<Blob> {
        Ok(self.jail.take(OUTPUT.as_ref())?.unwrap_or_default())
    }

    pub fn ruling(&mut self, role: &str, execution: &Execution) -> Result<Ruling> {
        let (convention, facts) = (self.checker.convention, &execution.facts);
        let (judge_message, team_message) = match convention {
            Convention::Icpc | Convention::Lemon => {
                (self.feedback("judgemessage.txt")?, self.feedback("teammessage.txt")?)
            }
            _ => (Some(execution.stderr.clone()), None),
        };
        let messages = [&judge_message, &team_message].into_iter().flatten();
        let said = traceback_cause(&execution.stderr)
            .or_else(|| messages.chain([&execution.stderr]).find_map(|text| first_line(text)));
        let next_input = self.jail.take(NEXT_PASS.as_ref())?;

        let code = facts.code().filter(|_| convention.is_testlib());
        let outcome = if convention == Convention::Hydro && overrules_hydro(&execution.stderr) {
            Err("uses Hydro's score(…) or status(…), which verdikt does not apply; use quitp"
                .into())
        } else if let Some(award) = code.and_then(|it| award(it, &execution.stderr)) {
            Ok(self.awarded(award))
        } else if code == Some(7) {
            Err(format!("gave a score that is no number: {}", said.unwrap_or_default()))
        } else if let Some((score, full)) = self.stated_score(execution)? {
            self.scored(&score, full, said)
        } else if convention.accepts(facts) {
            self.acceptance(next_input)
        } else if !convention.rejects(facts) {
            let said = said.map(|line| format!(", saying: {line}")).unwrap_or_default();
            let is_confused = matches!(facts.code(), Some(0 | 42 | 43));
            let rule = is_confused.then(|| format!("; {}", convention.exit_codes()));
            Err(format!("{}{said}{}", facts.ending(), rule.unwrap_or_default()))
        } else if let Some(cause) = self.crash(execution) {
            Err(format!("crashed: {cause}; it must reject a malformed output by its exit code"))
        } else if next_input.is_some() {
            Err("asked for another pass, yet rejected this one".into())
        } else {
            Ok(Ruling::wrong(said.unwrap_or_else(|| format!("the {role} rejected the output"))))
        };
        let ruling = outcome.unwrap_or_else(|fault| {
            Ruling::new(Verdict::JudgeError, format!("the {role} {fault}"))
        });
        let team_message = team_message.unwrap_or_default();
        Ok(Ruling {
            judge_message: judge_message.unwrap_or_default(),
            team_message: format!("{:.LONGEST_TEAM_MESSAGE$}", team_message.trim_end()),
            has_hung: matches!(facts.stopped, Some(Stop::Cpu | Stop::Wall)),
            is_in_doubt: facts.is_in_doubt(),
            ..ruling
        })
    }

    /// A runtime ends an uncaught exception with a code that also stands for a wrong answer. Its
    /// report has several lines, unlike a message that only quotes an output.
    fn crash(&self, execution: &Execution) -> Option<String> {
        traceback_cause(&execution.stderr).or_else(|| {
            let error = self.checker.program.runtime_error(execution)?;
            let is_report = execution.stderr.trim().contains('\n');
            (is_report && error.known_error.is_some()).then_some(error.cause)
        })
    }

    fn awarded(&self, Award { points, is_partial }: Award) -> Ruling {
        if points < 0.0 {
            Ruling::new(Verdict::JudgeError, format!("the checker gave a negative score, {points}"))
        } else if self.checker.convention == Convention::Hydro {
            self.shared(if points > 1.0 { points / 100.0 } else { points }, None)
        } else if points == 0.0 {
            Ruling::wrong("the output earned no points".into())
        } else if is_partial && !self.checker.counts_points {
            Ruling::wrong(format!("the output is only partly right (points: {points})"))
        } else {
            Ruling { score: Some(points), ..Ruling::accepted() }
        }
    }

    /// The score that a checker printed or wrote in place of a verdict, and the full one.
    fn stated_score(&self, execution: &Execution) -> Result<Option<(String, f64)>> {
        Ok(match (self.checker.convention, execution.facts.code()) {
            (Convention::Cms, Some(0)) => Some((message_in(&execution.stdout)?, 1.0)),
            (Convention::Syzoj, Some(0)) => Some((message_in(&execution.stdout)?, 100.0)),
            (Convention::Lemon, Some(0)) => {
                Some((self.feedback("score.txt")?.unwrap_or_default(), self.full_score))
            }
            _ => None,
        })
    }

    /// Fails with what the checker did wrong.
    fn scored(&self, text: &str, full: f64, said: Option<String>) -> Result<Ruling, String> {
        let line = first_line(text).unwrap_or_default();
        let Some(score) = number(line.as_bytes()).filter(|score| (0.0..=full).contains(score))
        else {
            return Err(format!("printed {line:?}; {}", self.checker.convention.exit_codes()));
        };
        // CMS replaces such a message with a stock phrase.
        Ok(self.shared(score / full, said.filter(|line| !line.starts_with("translate:"))))
    }

    /// For an output that earns `share` of its case's points. Hydro calls a part of them WA.
    fn shared(&self, share: f64, said: Option<String>) -> Ruling {
        if share == 0.0 {
            return Ruling::wrong(said.unwrap_or_else(|| "the checker rejected the output".into()));
        } else if share >= 1.0 {
            return Ruling::accepted();
        }
        let score_multiplier = self.checker.counts_points.then_some(share);
        let ruling = match (self.checker.convention, score_multiplier) {
            (Convention::Cms, Some(_)) => Ruling::accepted(),
            _ => Ruling::wrong(format!("the output is only partly right (score: {share})")),
        };
        Ruling { score_multiplier, ..ruling }
    }

    /// Fails with what the program did wrong.
    fn acceptance(&self, next_input: Option<Blob>) -> Result<Ruling, String> {
        let figure = |name| {
            let text = self.feedback(name).map_err(|error| format!("left a bad file: {error}"))?;
            let first = |text: &str| number(text.split_whitespace().next()?.as_bytes());
            let bad = |text: &str| {
                let line = first_line(text).unwrap_or_default();
                format!("gave a score that is no number: {line:?}")
            };
            text.map(|text| first(&text).ok_or_else(|| bad(&text))).transpose()
        };
        let (score, score_multiplier) = (figure("score.txt")?, figure("score_multiplier.txt")?);
        if self.checker.must_score && next_input.is_none() && score.or(score_multiplier).is_none() {
            return Err("accepted the output without writing score.txt".into());
        }
        Ok(Ruling { score, score_multiplier, next_input, ..Ruling::accepted() })
    }

    fn feedback(&self, name: &str) -> Result<Option<String>> {
        let file = self.jail.file(&Path::new(FEEDBACK).join(name));
        file.map(|path| message_in(&Blob::File(path))).transpose()
    }
}

fn message_in(blob: &Blob) -> Result<String> {
    Ok(String::from_utf8_lossy(&blob.head(LONGEST_MESSAGE)?).into_owned())
}

/// The exception that ends a Python traceback.
pub fn traceback_cause(stderr: &str) -> Option<String> {
    let (_, last_frame) = stderr.rsplit_once("\n  File \"")?;
    let mut lines = last_frame.lines().skip(1);
    first_line(lines.find(|line| !line.starts_with(' '))?)
}

fn first_line(text: &str) -> Option<String> {
    let line = text.lines().map(str::trim).find(|line| !line.is_empty())?;
    Some(super::window::start_of(line.as_bytes(), 300))
}
