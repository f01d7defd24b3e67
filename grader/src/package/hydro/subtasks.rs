//! Hydro's cases, with their subtasks, points and limits.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;
use std::time::Duration;

use regex_lite::Regex;

use super::HydroReader;
use crate::check::Convention;
use crate::error::Result;
use crate::judge::Shares;
use crate::judge::score::{Aggregation, CheckerScores, Group, Member, Points, Scoring};
use crate::model::{MIB, parse_duration, parse_size, some_of};
use crate::package::case::{CaseFile, TestCase};
use crate::package::loose;
use crate::package::yaml::Node;

const TOTAL: f64 = 100.0;
const USUAL_LIMITS: (Duration, u64) = (Duration::from_secs(1), 256 * MIB);

struct Subtask {
    id: i64,
    aggregation: Aggregation,
    /// What the configuration says of it, and of each of its cases.
    settings: Node,
    cases: Vec<(TestCase, Node)>,
}

impl HydroReader<'_> {
    pub(super) fn subtasks(&mut self, comparison: &[String]) -> Result<()> {
        let mut subtasks = self.listed()?;
        if subtasks.iter().all(|subtask| subtask.cases.is_empty()) {
            subtasks = self.found(subtasks)?;
        }
        subtasks.sort_by_key(|subtask| subtask.id);
        if let Some([_, twin]) = subtasks.windows(2).find(|pair| pair[0].id == pair[1].id) {
            return Err(twin.settings.error("another subtask has this `id`; give each its own"));
        }
        let worths = shared_out(TOTAL, subtasks.iter().map(|subtask| &subtask.settings))?;
        let names: Vec<_> = subtasks.iter().map(|it| format!("subtask {}", it.id)).collect();
        let (mut groups, mut limits, mut placed) = (Vec::new(), Vec::new(), HashMap::new());
        let mut total = 0.0;
        for ((subtask, worth), name) in subtasks.into_iter().zip(worths).zip(names.clone()) {
            let Subtask { aggregation, settings, cases, .. } = subtask;
            let own_worth = |(_, own): &(_, Node)| Ok(score(own)?.unwrap_or(worth));
            let worths = match aggregation {
                _ if cases.is_empty() => {
                    return Err(
                        settings.error("this subtask has no `cases`; list them, or remove it")
                    );
                }
                Aggregation::Sum => shared_out(worth, cases.iter().map(|(_, own)| own))?,
                _ => cases.iter().map(own_worth).collect::<Result<_>>()?,
            };
            let mut members = Vec::new();
            for ((mut case, own), mut case_worth) in cases.into_iter().zip(worths.iter().copied()) {
                case.checker_args = match self.package.checking.convention {
                    Convention::Lemon => vec![case_worth.max(1.0).to_string()],
                    _ => comparison.to_vec(),
                };
                if aggregation == Aggregation::Min {
                    case_worth = case_worth.min(worth);
                }
                let own_limits = stated_limits(&[&own, &settings, &self.config])?;
                // A case that several subtasks list runs once.
                let key = (case.input.file.clone(), case.answer.file.clone(), own_limits);
                let name = placed.entry((key, case.checker_args.clone())).or_insert_with(|| {
                    if self.package.cases.iter().any(|other| other.name == case.name) {
                        case.name += &format!("-{}", self.package.cases.len() + 1);
                    }
                    limits.push(own_limits);
                    self.package.cases.push(case.clone());
                    case.name
                });
                members.push(Member::case(&*name, case_worth));
            }
            let most = match aggregation {
                Aggregation::Sum => worths.iter().sum(),
                Aggregation::Max => worths.into_iter().fold(0.0, f64::max),
                _ => worths.into_iter().fold(worth, f64::min),
            };
            let required = settings.field("if", Node::words)?.unwrap_or_default();
            let required = required.iter().map(|id| format!("subtask {id}"));
            let requires = required.filter(|it| names.contains(it) && *it != name).collect();
            let rule =
                Points { requires, ..Points::new(most, aggregation, CheckerScores::RoundedDown) };
            total += most;
            groups.push(Group::of_points(name, rule, members));
        }
        self.settle_limits(&limits);

        let circle = || self.config.error("the subtasks' `if` lists form a circle; break it");
        let members = match &groups[..] {
            [only] if only.points().is_some_and(|it| it.aggregation == Aggregation::Sum) => {
                only.members.clone()
            }
            _ => Group::in_required_order(groups).ok_or_else(circle)?,
        };
        self.package.scoring = Scoring::sum(total, CheckerScores::RoundedDown, members);
        Ok(())
    }

    /// `limits` are those of the package's cases, in order.
    fn settle_limits(&mut self, limits: &[(Duration, u64)]) {
        let time = limits.iter().map(|it| it.0).max().unwrap_or(USUAL_LIMITS.0);
        let memory = limits.iter().map(|it| it.1).max().unwrap_or(USUAL_LIMITS.1);
        (self.package.limits.time, self.package.limits.memory) = (time, memory);
        if limits.iter().any(|&own| own != (time, memory)) {
            let remark = "each case is held to its own limits; summaries show the largest";
            self.package.warnings.push(self.config.remark(remark));
        }
        for (case, own) in self.package.cases.iter_mut().zip(limits) {
            case.shares =
                Shares { time: own.0.div_duration_f64(time), memory: own.1 as f64 / memory as f64 };
        }
    }

    /// A list of `cases` at the top is one subtask, and replaces any others.
    fn listed(&self) -> Result<Vec<Subtask>> {
        let cases = |holder: &Node| -> Result<Vec<_>> {
            holder.list("cases").iter().map(|node| Ok((self.case(node)?, node.clone()))).collect()
        };
        let own = cases(&self.config)?;
        if !own.is_empty() {
            return Ok(vec![Subtask { cases: own, ..self.unlisted(1, Aggregation::Sum) }]);
        }
        let kinds =
            [("min", Aggregation::Min), ("max", Aggregation::Max), ("sum", Aggregation::Sum)];
        let subtask = |(place, node): (i64, &Node)| {
            let id = node.field("id", |id| id.integer(0..=i64::MAX))?.unwrap_or(place);
            let aggregation = node.get("type").map_or(Ok(kinds[0].1), |it| it.choice(&kinds))?;
            Ok(Subtask { id, aggregation, settings: node.clone(), cases: cases(node)? })
        };
        (1..).zip(self.config.list("subtasks")).map(subtask).collect()
    }

    fn unlisted(&self, id: i64, aggregation: Aggregation) -> Subtask {
        Subtask { id, aggregation, settings: Node::nothing(&self.file), cases: Vec::new() }
    }

    fn case(&self, node: &Node) -> Result<TestCase> {
        let name = |key| {
            node.field(key, Node::text).map(|it| it.filter(|it| !["", "/dev/null"].contains(it)))
        };
        let file = |name: Option<&str>| match name {
            None => Ok(CaseFile::blank()),
            Some(name) => {
                let absent =
                    node.error(format_args!("there is no {name}; add it, or mend the name"));
                CaseFile::within(self.root, &self.folder.join(name).to_string_lossy(), &absent)
            }
        };
        let (input, answer) = (name("input")?, name("output")?);
        let name =
            input.or(answer).ok_or_else(|| node.expected("a case's `input` and `output`"))?;
        let name = name.trim_end_matches(".in").replace("../", "");
        Ok(TestCase::plain(name, file(input)?, file(answer)?))
    }

    /// Where no case is listed, the files' names tell the cases and their subtasks.
    fn found(&mut self, listed: Vec<Subtask>) -> Result<Vec<Subtask>> {
        let is_interactive = self.package.checking.interactor.is_some();
        let is_unanswered = is_interactive || self.config.get("noOutputFile").is_some();
        let mut root = self.root.clone();
        root.needs_answers &= !is_unanswered;
        let mut cases = loose::cases(&root, &root.walk(self.folder)?, &mut self.package.warnings)?;
        if cases.iter().any(|case| place_of(&case.name).is_some()) {
            let others = cases.extract_if(.., |case| place_of(&case.name).is_none());
            let others: Vec<_> = others.map(|case| case.name).collect();
            if !others.is_empty() {
                let rule = "Hydro takes only numbered files for cases";
                self.package.warnings.push(format!("{rule}, so not {}", some_of(&others)));
            }
        }
        let mut subtasks: BTreeMap<_, _> = listed.into_iter().map(|it| (it.id, it)).collect();
        for mut case in cases {
            if is_unanswered && case.missing_answer().is_some() {
                case.answer = CaseFile::blank();
            }
            let (id, aggregation) = place_of(&case.name).unwrap_or((1, Aggregation::Sum));
            let subtask = subtasks.entry(id).or_insert_with(|| self.unlisted(id, aggregation));
            subtask.cases.push((case, Node::nothing(&self.file)));
        }
        Ok(subtasks.into_values().collect())
    }
}

/// `a2-5` is in subtask 2, which scores as its worst case. `a5` and `5-big` are in subtask 1, a sum.
fn place_of(case_name: &str) -> Option<(i64, Aggregation)> {
    static NUMBERED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(\d+)[-_]\d+$|\d$|^\d+[-_]").expect("a fixed pattern"));
    let last = NUMBERED.captures_iter(case_name).last().filter(|_| !case_name.contains('/'))?;
    Some(match last.get(1) {
        Some(subtask) => (subtask.as_str().parse().ok()?, Aggregation::Min),
        None => (1, Aggregation::Sum),
    })
}

/// Hydro takes a score of 0 for none.
fn score(node: &Node) -> Result<Option<f64>> {
    Ok(node.field("score", Node::points)?.filter(|&score| score > 0.0))
}

/// Those with no score share what the others leave in whole points, and the last get the odd ones.
fn shared_out<'a>(total: f64, nodes: impl Iterator<Item = &'a Node>) -> Result<Vec<f64>> {
    let stated = nodes.map(score).collect::<Result<Vec<_>>>()?;
    let mut left = (total - stated.iter().flatten().sum::<f64>()).max(0.0);
    let mut waiting = stated.iter().filter(|score| score.is_none()).count();
    let mut share = || {
        let share = (left / waiting as f64).floor();
        (left, waiting) = (left - share, waiting - 1);
        share
    };
    Ok(stated.iter().map(|score| score.unwrap_or_else(&mut share)).collect())
}

/// The first of `layers` that states a limit counts.
fn stated_limits(layers: &[&Node]) -> Result<(Duration, u64)> {
    let stated = |key| layers.iter().find_map(|layer| layer.get(key));
    let time = stated("time").map(|node| {
        // A whole number alone is in milliseconds, and so is one before `m`.
        let text = node.text()?.to_lowercase();
        let unit = match text.parse::<u64>() {
            Ok(_) => "ms",
            _ if text.ends_with('m') => "s",
            _ => "",
        };
        parse_duration(&(text + unit)).map_err(|_| node.expected("a time such as 1s or 500ms"))
    });
    let memory = stated("memory").map(|node| node.parsed(parse_size, "a size such as 256m"));
    Ok((time.unwrap_or(Ok(USUAL_LIMITS.0))?, memory.unwrap_or(Ok(USUAL_LIMITS.1))?))
}
