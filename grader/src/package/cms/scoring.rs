//! How many tests a CMS task has and what they are worth, by `task.yaml` or else by `gen/GEN`.

use regex_lite::Regex;

use crate::error::{Error, Result};
use crate::judge::score::{Aggregation, CheckerScores, Group, Member, Points, Scoring};
use crate::package::root::Root;
use crate::package::yaml::Node;

const MOST_TESTS: i64 = 100_000;
/// A CMS checker's outcome is a share, and never points.
const SCORES: CheckerScores = CheckerScores::Free;

/// Its points, and the numbers of its tests.
type Subtask = (f64, Vec<usize>);

pub fn read(root: &Root, task: &Node) -> Result<(Scoring, usize)> {
    let stated = task.field("n_input", |it| it.integer(1..=MOST_TESTS))?.map(|it| it as usize);
    let rule = task.get("score_type").zip(task.get("score_type_parameters"));
    // As in CMS, gen/GEN decides unless task.yaml has all three keys.
    let is_overruled = rule.is_some() && stated.is_some();
    let (subtasks, planned) = if is_overruled { (Vec::new(), 0) } else { planned(root)? };
    let count = match stated {
        Some(stated) if !subtasks.is_empty() && stated != planned => {
            let cause = format!("n_input is {stated}, but gen/GEN has {planned} tests");
            return Err(task.error(cause));
        }
        _ if planned > 0 => planned,
        Some(stated) => stated,
        None => root.list("input")?.iter().filter(|it| it.name.starts_with("input")).count().max(1),
    };
    let kinds = [
        ("Sum", Aggregation::Sum),
        ("GroupMin", Aggregation::Min),
        ("GroupMul", Aggregation::Product),
    ];
    let scoring = match rule {
        _ if planned > 0 && !subtasks.is_empty() => by_subtasks(subtasks, Aggregation::Min, count),
        Some((kind, parameters)) => match kind.choice(&kinds)? {
            Aggregation::Sum => evenly(parameters.points()? * count as f64, count),
            aggregation => by_subtasks(listed(parameters, count)?, aggregation, count),
        },
        None => evenly(task.field("total_value", Node::points)?.unwrap_or(100.0), count),
    };
    Ok((scoring, count))
}

fn case(number: usize, worth: f64) -> Member {
    Member::case(number.to_string(), worth)
}

fn evenly(total: f64, count: usize) -> Scoring {
    Scoring::sum(total, SCORES, (0..count).map(|it| case(it, total / count as f64)).collect())
}

fn by_subtasks(subtasks: Vec<Subtask>, aggregation: Aggregation, count: usize) -> Scoring {
    let mut is_spare = vec![true; count];
    subtasks.iter().flat_map(|(_, tests)| tests).for_each(|&test| is_spare[test] = false);
    let mut members: Vec<_> =
        (0..count).filter(|&it| is_spare[it]).map(|it| case(it, 0.0)).collect();
    let mut total = 0.0;
    for (number, (points, tests)) in (1..).zip(subtasks).filter(|(_, it)| !it.1.is_empty()) {
        total += points;
        let cases = tests.into_iter().map(|test| case(test, points)).collect();
        let rule = Points::new(points, aggregation, SCORES);
        members.push(Member::Group(Group::of_points(format!("subtask {number}"), rule, cases)));
    }
    Scoring::sum(total, SCORES, members)
}

/// A subtask names its tests by how many come next, by a pattern, or in a list. CMS calls test 7 `007`.
fn listed(parameters: &Node, count: usize) -> Result<Vec<Subtask>> {
    let mut next = 0;
    let subtask = |item: &Node| {
        let (points, tests) =
            match (item.as_list(), item.get("max_score").zip(item.get("testcases"))) {
                (Some([points, tests, ..]), _) | (_, Some((points, tests))) => (points, tests),
                _ => return Err(item.expected("a subtask's points and tests, such as [30, 5]")),
            };
        let numbers: Vec<_> = if let Some(names) = tests.as_list() {
            let numbers = names.iter().map(|name| Ok(name.integer(0..=count as i64 - 1)? as usize));
            numbers.collect::<Result<_>>()?
        } else if !tests.is_quoted() && tests.number().is_ok() {
            let first = next;
            next += tests.integer(0..=(count - first) as i64)? as usize;
            return Ok((points.points()?, (first..next).collect()));
        } else {
            let pattern = Regex::new(&format!("^(?:{})", tests.text()?));
            let pattern =
                pattern.map_err(|cause| tests.error(format_args!("in this pattern: {cause}")))?;
            (0..count).filter(|number| pattern.is_match(&format!("{number:03}"))).collect()
        };
        if numbers.is_empty() {
            return Err(tests.error("this names no test; they are called 000, 001 and so on"));
        }
        Ok((points.points()?, numbers))
    };
    parameters.items().iter().map(subtask).collect()
}

/// In `gen/GEN` a line or a `#COPY:` is a test, and `#ST: 30` starts a subtask of 30 points.
fn planned(root: &Root) -> Result<(Vec<Subtask>, usize)> {
    let Some((path, text)) = root.text("gen/GEN")? else {
        let cause = "states the subtasks, but there is no gen/GEN; run task-maker, which writes it";
        return root
            .file("gen/cases.gen")?
            .map_or(Ok((Vec::new(), 0)), |file| Err(Error::in_file(&file, cause)));
    };
    let (mut subtasks, mut count) = (Vec::<Subtask>::new(), 0);
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let (command, comment) = line.split_once('#').unwrap_or((line, ""));
        if !command.trim().is_empty() || comment.trim().starts_with("COPY:") {
            subtasks.last_mut().into_iter().for_each(|(_, tests)| tests.push(count));
            count += 1;
        } else if let Some(points) = comment.trim().strip_prefix("ST:") {
            let bad = |_| Error::on_line(&path, number, "expected whole points, as in #ST: 30");
            let points = points.trim().parse::<u32>().map_err(bad)?;
            subtasks.push((points.into(), Vec::new()));
        }
    }
    Ok((subtasks, count))
}
