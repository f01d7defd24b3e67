//! The points that UOJ's `problem.conf` gives to a loose folder's tests.

use std::collections::HashMap;

use super::case::TestCase;
use crate::judge::score::{Aggregation, CheckerScores, Group, Member, Points, Scoring};

/// `None` if a test is missing, or a setting is not understood.
pub fn scoring(text: &str, cases: &[TestCase]) -> Option<Scoring> {
    let words: Vec<_> = text.split_whitespace().collect();
    let settings: HashMap<_, _> = words.chunks_exact(2).map(|it| (it[0], it[1])).collect();
    let word = |key: &str, usual| settings.get(key).copied().unwrap_or(usual);
    let count = |key: &str| word(key, "0").parse::<u32>().ok();
    let points = |key: String, among: u32| match word(&key, "") {
        "" => Some(100.0 / f64::from(among)),
        stated => stated.parse().ok().filter(|it| (0.0..1e9).contains(it)),
    };
    let mut spare = cases.to_vec();
    let mut test = |number: u32, worth: f64| {
        let file = format!("{}{number}.{}", word("input_pre", "input"), word("input_suf", "txt"));
        let at = spare.iter().position(|it| it.input.file.iter().any(|it| it.ends_with(&file)))?;
        Some(Member::case(spare.remove(at).name, worth))
    };
    let (tests, subtasks) = (count("n_tests").filter(|&it| it > 0)?, count("n_subtasks")?);
    let (mut members, mut total, mut last) = (Vec::new(), 0.0, 0);
    for number in (1..=tests).take_while(|_| subtasks == 0) {
        let worth = points(format!("point_score_{number}"), tests)?;
        total += worth;
        members.push(test(number, worth)?);
    }
    for number in 1..=subtasks {
        let end = if subtasks == 1 { tests } else { count(&format!("subtask_end_{number}"))? };
        let kind = word(&format!("subtask_type_{number}"), "packed");
        (end > last && ["packed", "min"].contains(&kind)).then_some(())?;
        let worth = points(format!("subtask_score_{number}"), subtasks)?;
        let own = (last + 1..=end).map(|it| test(it, worth)).collect::<Option<_>>()?;
        // One that it requires is stated under this key, and several under numbered ones.
        let key = format!("subtask_dependence_{number}");
        let listed = (1..).map_while(|place| settings.get(&*format!("{key}_{place}")));
        let mut rule = Points::new(worth, Aggregation::Min, CheckerScores::Share);
        rule.requires.extend(listed.chain(settings.get(&*key)).map(|it| format!("subtask {it}")));
        members.push(Member::Group(Group::of_points(format!("subtask {number}"), rule, own)));
        (total, last) = (total + worth, end);
    }
    members.extend(spare.into_iter().map(|case| Member::case(case.name, 0.0)));
    // UOJ takes points off full marks for a failed extra test, which no rule here can say.
    let unknown_from = Some(total - 1e-6);
    Some(Scoring { unknown_from, ..Scoring::sum(total, CheckerScores::Share, members) })
}
