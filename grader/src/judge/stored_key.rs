//! How scoring rules and checkers are spelled in `tests_digest`. The words are a stored format.

use super::score::{
    Aggregation, CheckerScores, Graded, Grader, Group, Member, Points, ScoreRule, Scoring,
};
use crate::check::{Checker, Convention, HelperLimits};
use crate::model::stored_key::{KeyText, record};

impl KeyText for Scoring {
    fn key_text(&self) -> String {
        let Self { root, is_scored, lower_is_better, is_open_ended, grader, unknown_from: _ } =
            self;
        record(
            "Scoring",
            &[
                ("root", root),
                ("is_scored", is_scored),
                ("lower_is_better", lower_is_better),
                ("is_open_ended", is_open_ended),
                ("grader", grader),
            ],
        )
    }
}

impl KeyText for Grader {
    fn key_text(&self) -> String {
        "Grader".into()
    }
}

impl KeyText for Group {
    fn key_text(&self) -> String {
        let Self { name, rule, members } = self;
        record("Group", &[("name", name), ("rule", rule), ("members", members)])
    }
}

impl KeyText for Member {
    fn key_text(&self) -> String {
        match self {
            Self::Case { name, worth } => record("Case", &[("name", name), ("worth", worth)]),
            Self::Group(group) => format!("Group({})", group.key_text()),
        }
    }
}

impl KeyText for ScoreRule {
    fn key_text(&self) -> String {
        match self {
            Self::Graded(Graded {
                stops_on_reject,
                accept_score,
                reject_score,
                range,
                is_custom,
                flags,
            }) => {
                let fields: [(_, &dyn KeyText); _] = [
                    ("stops_on_reject", stops_on_reject),
                    ("accept_score", accept_score),
                    ("reject_score", reject_score),
                    ("range", range),
                    ("is_custom", is_custom),
                    ("flags", flags),
                ];
                format!("Graded({})", record("Graded", &fields))
            }
            Self::Points(Points { max_score, aggregation, checker_scores, requires }) => {
                let fields: [(_, &dyn KeyText); _] = [
                    ("max_score", max_score),
                    ("aggregation", aggregation),
                    ("checker_scores", checker_scores),
                    ("requires", requires),
                ];
                format!("Points({})", record("Points", &fields))
            }
        }
    }
}

impl KeyText for Aggregation {
    fn key_text(&self) -> String {
        String::from(match self {
            Self::PassFail => "PassFail",
            Self::Sum => "Sum",
            Self::Min => "Min",
            Self::Max => "Max",
            Self::Product => "Product",
            Self::Complete => "Complete",
        })
    }
}

impl KeyText for CheckerScores {
    fn key_text(&self) -> String {
        String::from(match self {
            Self::Bounded => "Bounded",
            Self::Free => "Free",
            Self::Capped => "Capped",
            Self::Percent => "Percent",
            Self::RoundedDown => "RoundedDown",
            Self::Share => "Share",
            Self::Ignored => "Ignored",
        })
    }
}

impl KeyText for Convention {
    fn key_text(&self) -> String {
        String::from(match self {
            Self::Icpc => "Icpc",
            Self::Testlib => "Testlib",
            Self::Cms => "Cms",
            other => other.name(),
        })
    }
}

impl KeyText for Checker {
    fn key_text(&self) -> String {
        let Self { program, convention, must_score, counts_points, .. } = self;
        let HelperLimits { time, memory, output } = self.limits;
        (program.source_digest(), convention, time, memory, output, (must_score, counts_points))
            .key_text()
    }
}
