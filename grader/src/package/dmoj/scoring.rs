//! DMOJ's points: single cases, batches that score as their worst case, and the cases that are worth nothing.

use crate::judge::score::{Aggregation, CheckerScores, Group, Member, Points, Scoring};

/// One entry of `test_cases`.
pub struct Item {
    pub worth: f64,
    /// Each with its own points, which in a batch are the batch's unless it states them.
    pub cases: Vec<(String, f64)>,
    /// For a batch, the numbers of the batches that it depends on.
    pub dependencies: Option<Vec<i64>>,
}

impl Item {
    pub fn make_worthless(&mut self) {
        self.worth = 0.0;
        self.cases.iter_mut().for_each(|(_, points)| *points = 0.0);
    }

    /// The most that it can score.
    fn best(&self) -> f64 {
        self.cases.iter().map(|&(_, points)| points).reduce(f64::min).unwrap_or(self.worth)
    }
}

/// Failing an item that is worth nothing, such as a sample, forfeits all that follows it.
pub fn of(items: &[Item], has_checker: bool) -> Scoring {
    let checker_scores = if has_checker { CheckerScores::Capped } else { CheckerScores::Free };
    let (mut members, mut gate, mut batches) = (Vec::new(), None, 0);
    let are_alike = |a: &Item, b: &Item| {
        a.dependencies.is_none() && b.dependencies.is_none() && (a.worth == 0.0) == (b.worth == 0.0)
    };
    for run in items.chunk_by(are_alike) {
        // Only a checker can give a batch a part of its points.
        let is_all_or_nothing = run[0].dependencies.is_some() && !has_checker;
        let cases = run.iter().flat_map(|item| &item.cases).map(|(name, points)| {
            Member::case(name, if is_all_or_nothing { 0.0 } else { *points })
        });
        let worth = total(run);
        let (name, mut rule) = match &run[0].dependencies {
            None if worth > 0.0 && gate.is_none() => {
                members.extend(cases);
                continue;
            }
            None => {
                let rule = Points::new(worth, Aggregation::Sum, checker_scores);
                (format!("cases from {}", run[0].cases[0].0), rule)
            }
            Some(numbers) => {
                batches += 1;
                let rule = if has_checker {
                    Points::new(worth, Aggregation::Min, checker_scores)
                } else {
                    Points::new(worth, Aggregation::PassFail, CheckerScores::Ignored)
                };
                let requires = numbers.iter().map(|number| format!("batch {number}")).collect();
                (format!("batch {batches}"), Points { requires, ..rule })
            }
        };
        rule.requires.extend(gate.clone());
        if worth == 0.0 {
            gate = Some(name.clone());
        }
        members.push(Member::Group(Group::of_points(name, rule, cases.collect())));
    }
    Scoring::sum(total(items), checker_scores, members)
}

fn total(items: &[Item]) -> f64 {
    items.iter().map(Item::best).sum()
}

/// The batch of a case that no list names: `task.2.5` is case 5 of batch 2, but `task2.5` is in none.
pub fn batch_in(case_name: &str) -> Option<&str> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let up_to_case = case_name.trim_end_matches(|it| !is_digit(it)).trim_end_matches(is_digit);
    let up_to_batch = up_to_case.trim_end_matches(|it| !is_digit(it));
    let before = up_to_batch.trim_end_matches(is_digit);
    let is_in_a_word = before.ends_with(|letter: char| letter.is_alphabetic() || letter == '_');
    Some(&up_to_batch[before.len()..]).filter(|batch| !batch.is_empty() && !is_in_a_word)
}
