//! The folders of `data/` as scored groups, in either version's terms.

use super::config::Config;
use super::data::Data;
use crate::error::{Error, Result};
use crate::judge::score::{Aggregation, CheckerScores, GRADER_FLAGS, Graded};
use crate::judge::score::{Group, Member, Points, ScoreRule};
use crate::package::model::{Format, Package};
use crate::package::programs;
use crate::package::root::Root;
use crate::package::yaml::Node;

const LEGACY_KEYS: &str = "on_reject grading grader_flags accept_score reject_score range";
const NEW_KEYS: &str = "max_score score_aggregation require_pass scoring";

pub fn read(root: &Root, data: &Data, config: &Config, package: &mut Package) -> Result<()> {
    let names: Vec<_> = package.cases.iter().map(|case| case.name.as_str()).collect();
    let is_legacy = !data.has_setting(NEW_KEYS)
        && (package.format == Format::IcpcLegacy || data.has_setting(LEGACY_KEYS));
    let tree = if is_legacy {
        Some(graded("", &names, data, config, &mut package.warnings)?)
    } else {
        if !config.is_scoring && data.has_setting("max_score") {
            let cause = "max_score has no effect unless problem.yaml has `type: scoring`";
            package.warnings.push(format!("{}: {cause}", root.path.display()));
        }
        config.is_scoring.then(|| pointed(&names, data)).transpose()?
    };
    for (sum, most) in tree.iter().flat_map(Group::subgroups).filter_map(unreachable_maximum) {
        let remedy = "change a group's max_score, or state secret's in its test_group.yaml";
        let finding = format!("the groups' scores add up to {sum}, not {most}; {remedy}");
        package.warn_of(&root.path, finding);
    }
    if tree.as_ref().is_some_and(Group::has_own_grader) {
        let Ok([(_, path)]) = <[_; 1]>::try_from(programs::list(root, "graders")?) else {
            let cause = "must hold exactly one program, because a group has `grading: custom`";
            return Err(Error::in_file(&root.path.join("graders"), cause));
        };
        package.grader = Some(programs::helper(root, package, &path?)?);
    }
    let objective = config.grading.as_ref().and_then(|grading| grading.get("objective"));
    let scoring = &mut package.scoring;
    scoring.lower_is_better =
        objective.map_or(Ok(false), |it| it.choice(&[("max", false), ("min", true)]))?;
    (scoring.root, scoring.is_scored, scoring.is_open_ended) =
        (tree, config.is_scoring, config.must_score);
    for (group, best) in scoring.misfits() {
        let range = data.group_files(group).into_iter().find_map(|it| it.get("range"));
        let misfit = format!("data/{group} can score {best}, outside this range");
        package.warnings.extend(range.map(|range| range.remark(misfit)));
    }
    Ok(())
}

/// The format's subtasks stand in for whatever the groups say of scores.
pub fn leave_to_subtasks(data: &Data, format: &verdikt_generator::Format, package: &mut Package) {
    package.scoring.is_scored = data.has_setting(NEW_KEYS) || data.has_setting(LEGACY_KEYS);
    package.declare_subtasks(format);
}

/// The sum of a group's subgroups and its own maximum, when they should be equal and are not.
fn unreachable_maximum(group: &Group) -> Option<(f64, f64)> {
    let most = group.points().filter(|it| it.aggregation == Aggregation::Sum)?.max_score?;
    group.subgroups().next()?;
    let sum: f64 = group.subgroups().map(|it| it.points()?.max_score).sum::<Option<_>>()?;
    ((sum - most).abs() > 1e-6).then_some((sum, most))
}

/// Splits the sorted `names` under `folder` into its own cases and those of each subfolder.
fn children<'a>(
    folder: &str,
    names: &'a [&'a str],
) -> impl Iterator<Item = (Option<&'a str>, &'a [&'a str])> {
    let start = if folder.is_empty() { 0 } else { folder.len() + 1 };
    let subfolder = move |name: &'a str| name[start..].find('/').map(|end| &name[..start + end]);
    names
        .chunk_by(move |a, b| subfolder(a) == subfolder(b))
        .map(move |run| (subfolder(run[0]), run))
}

fn cases(names: &[&str], worth: Option<f64>) -> Vec<Member> {
    names.iter().map(|&name| Member::Case { name: name.into(), worth }).collect()
}

fn graded(
    folder: &str,
    names: &[&str],
    data: &Data,
    config: &Config,
    warnings: &mut Vec<String>,
) -> Result<Group> {
    let layers: Vec<_> = data.group_files(folder).into_iter().chain(&config.grading).collect();
    let nearest = |key| layers.iter().find_map(|layer| layer.get(key));
    let mut rule = Graded::default();
    let on_reject = [
        ("break", true),
        ("continue", false),
        ("first_error", true),
        ("grade", false),
        ("worst_error", false),
    ];
    rule.stops_on_reject = nearest("on_reject").map_or(Ok(true), |it| it.choice(&on_reject))?;
    rule.is_custom = nearest("grading")
        .map_or(Ok(false), |it| it.choice(&[("default", false), ("custom", true)]))?;
    rule.accept_score = nearest("accept_score").map_or(Ok(rule.accept_score), Node::number)?;
    rule.reject_score = nearest("reject_score").map_or(Ok(rule.reject_score), Node::number)?;
    rule.range = nearest("range").map_or(Ok(rule.range), range)?;
    if let Some(node) = layers.iter().find_map(|layer| layer.entry("grader_flags")) {
        rule.flags = node.words()?;
        let is_unknown =
            |flag: &&String| !GRADER_FLAGS.split_whitespace().any(|known| known == *flag);
        let unknown = rule.flags.iter().filter(is_unknown).filter(|_| !rule.is_custom);
        warnings.extend(
            unknown.map(|flag| node.remark(format_args!("the default grader ignores `{flag}`"))),
        );
    }
    let mut members = Vec::new();
    for (subfolder, names) in children(folder, names) {
        match subfolder {
            Some(subfolder) => {
                members.push(Member::Group(graded(subfolder, names, data, config, warnings)?))
            }
            None => members.extend(cases(names, None)),
        }
    }
    Ok(Group { name: folder.to_owned(), rule: ScoreRule::Graded(rule), members })
}

fn range(node: &Node) -> Result<(f64, f64)> {
    let ends: Vec<_> = node.words()?.iter().map(|word| word.parse::<f64>().ok()).collect();
    match ends[..] {
        [Some(low), Some(high)] if low <= high => Ok((low, high)),
        _ => Err(node.expected("a lowest and a highest score, such as `0 100`")),
    }
}

fn pointed(names: &[&str], data: &Data) -> Result<Group> {
    let worthless = || Points::new(0.0, Aggregation::Sum, CheckerScores::Ignored);
    let mut root = worthless();
    let (mut members, mut earlier) = (Vec::new(), vec!["sample".to_owned()]);
    for (folder, names) in children("", names) {
        members.push(Member::Group(if folder == Some("sample") {
            Group::of_points("sample", worthless(), cases(names, None))
        } else {
            let secret = points_group("secret", names, data, &mut earlier)?;
            root.max_score = secret.points().and_then(|rule| rule.max_score);
            secret
        }));
    }
    Ok(Group::of_points("", root, members))
}

fn points_group(
    folder: &str,
    names: &[&str],
    data: &Data,
    earlier: &mut Vec<String>,
) -> Result<Group> {
    let is_secret = folder == "secret";
    let file = data.group_file(folder);
    // The drafts kept the same settings under `scoring`.
    let setting = |key, draft_key| {
        file.and_then(|it| it.get(key).or_else(|| it.get("scoring")?.get(draft_key)))
    };
    let modes = [
        ("pass-fail", Aggregation::PassFail),
        ("sum", Aggregation::Sum),
        ("min", Aggregation::Min),
    ];
    let usual = if is_secret { Aggregation::Sum } else { Aggregation::PassFail };
    let aggregation =
        setting("score_aggregation", "aggregation").map_or(Ok(usual), |it| it.choice(&modes))?;
    let max_score = match setting("max_score", "score") {
        None => is_secret.then_some(100.0),
        Some(node) if node.as_text() == Some("unbounded") => None,
        Some(node) => {
            let score = node.number().ok().filter(|&it| it >= 0.0);
            Some(score.ok_or_else(|| node.expected("a score or `unbounded`"))?)
        }
    };
    if let (Some(file), None, Aggregation::PassFail) = (file, max_score, aggregation) {
        return Err(file.error("a pass-fail group needs a score; add `max_score: 25` or the like"));
    }
    let mut requires = Vec::new();
    for node in setting("require_pass", "require_pass").map_or(&[][..], Node::items) {
        let name = node.text()?;
        let known =
            earlier.iter().find(|it| *it == name || it.strip_prefix("secret/") == Some(name));
        let unknown = || node.expected(format_args!("an earlier group: {}", earlier.join(", ")));
        requires.push(known.ok_or_else(unknown)?.clone());
    }

    let as_group = |subfolder: Option<&str>| {
        subfolder.and_then(|it| data.group_file(it)).filter(|_| is_secret)
    };
    let mut members = Vec::new();
    if let Some(first) = children(folder, names).find_map(|(subfolder, _)| as_group(subfolder)) {
        for (subfolder, names) in children(folder, names) {
            let Some(subfolder) = subfolder.filter(|_| as_group(subfolder).is_some()) else {
                let remedy = "move it into a folder with a test_group.yaml";
                let cause = format!("this is a group, but {} is in none; {remedy}", names[0]);
                return Err(first.error(cause));
            };
            members.push(Member::Group(points_group(subfolder, names, data, earlier)?));
        }
    } else {
        let shares = if aggregation == Aggregation::Sum { names.len() } else { 1 };
        members = cases(names, max_score.map(|most| most / shares as f64));
    }
    earlier.push(folder.to_owned());
    let rule = Points { max_score, aggregation, checker_scores: CheckerScores::Bounded, requires };
    Ok(Group::of_points(folder, rule, members))
}
