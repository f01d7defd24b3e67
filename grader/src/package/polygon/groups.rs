//! Polygon's points, groups and dependencies.

use std::collections::BTreeMap;

use super::testset::Test;
use super::xml::Element;
use crate::error::Result;
use crate::judge::score::{Aggregation, CheckerScores, Group, Member, Points, Scoring};

pub fn read(set: Element, tests: &[Test], is_percent: bool) -> Result<Scoring> {
    let scale = if is_percent { CheckerScores::Percent } else { CheckerScores::Free };
    let declared = set.all("groups/group");
    let mut by_group = BTreeMap::<_, Vec<&Test>>::new();
    tests.iter().for_each(|test| by_group.entry(test.group).or_default().push(test));

    let ungrouped = by_group.remove(&None).unwrap_or_default();
    let mut total: f64 = ungrouped.iter().map(|test| test.points).sum();
    let mut members: Vec<_> =
        ungrouped.iter().map(|test| Member::case(&test.name, test.points)).collect();
    let mut waiting = Vec::new();
    for (&name, tests) in &by_group {
        let element = declared.iter().find(|group| group.attribute("name") == name);
        let stated = element.map_or(Ok(0.0), Element::points)?;
        let sum: f64 = tests.iter().map(|it| it.points).sum();
        let is_complete =
            element.is_some_and(|it| it.attribute("points-policy") == Some("complete-group"));
        // A whole group's points are its own; its tests' points only share them out.
        let most = if stated > 0.0 && (is_complete || sum == 0.0) { stated } else { sum };
        let worth = |test: &Test| {
            most * if sum > 0.0 { test.points / sum } else { 1.0 / tests.len() as f64 }
        };
        let aggregation = if is_complete { Aggregation::Complete } else { Aggregation::Sum };
        let mut rule = Points::new(most, aggregation, scale);
        let dependencies = element.iter().flat_map(|it| it.all("dependencies/dependency"));
        let required = dependencies
            .filter_map(|it| it.attribute("group"))
            .filter(|it| by_group.contains_key(&Some(it)));
        rule.requires = required.map(str::to_owned).collect();
        total += most;
        let cases = tests.iter().map(|it| Member::case(&it.name, worth(it))).collect();
        waiting.push(Group::of_points(name.unwrap_or_default(), rule, cases));
    }
    if total == 0.0 {
        return Ok(Scoring::default());
    }

    waiting.sort_by(|a, b| natord::compare(&a.name, &b.name));
    let circle = || set.error("the groups depend on each other in a circle; break it");
    members.extend(Group::in_required_order(waiting).ok_or_else(circle)?);
    Ok(Scoring::sum(total, scale, members))
}
