use super::*;
use crate::model::Verdict::{Accepted, JudgeError, RunTimeError, TimeLimit, WrongAnswer};

fn group(name: &str, rule: ScoreRule, members: impl IntoIterator<Item = Member>) -> Member {
    Member::Group(Group { name: name.into(), rule, members: members.into_iter().collect() })
}

/// One case for each letter of `names`.
fn cases(names: &str, worth: Option<f64>) -> Vec<Member> {
    names.chars().map(|name| Member::Case { name: name.into(), worth }).collect()
}

fn scoring(root: Member) -> Scoring {
    let Member::Group(root) = root else { unreachable!() };
    Scoring { root: Some(root), is_scored: true, ..Scoring::default() }
}

fn graded(flags: &str, accept_score: f64, stops_on_reject: bool) -> ScoreRule {
    let flags = flags.split_whitespace().map(str::to_owned).collect();
    ScoreRule::Graded(Graded { flags, accept_score, stops_on_reject, ..Graded::default() })
}

fn points(most: f64, aggregation: Aggregation) -> Points {
    Points::new(most, aggregation, CheckerScores::Bounded)
}

/// Results for cases a, b, c..., one letter a verdict.
fn results(letters: &str) -> Vec<CaseResult> {
    let verdict = |letter| match letter {
        'A' => Accepted,
        'W' => WrongAnswer,
        'T' => TimeLimit,
        'R' => RunTimeError,
        _ => JudgeError,
    };
    let result = |(name, letter): (char, _)| CaseResult {
        name: name.into(),
        verdict: verdict(letter),
        ..CaseResult::default()
    };
    ('a'..).zip(letters.chars()).map(result).collect()
}

fn outcome(scoring: &Scoring, letters: &str) -> (Verdict, Verdict, f64) {
    let scored = scoring.score(&results(letters)).unwrap();
    (scored.verdict, scored.graded, scored.score)
}

#[test]
fn a_pass_fail_problem_takes_the_first_failure_and_scores_all_or_nothing() {
    assert_eq!(outcome(&Scoring::default(), "AAA"), (Accepted, Accepted, 100.0));
    assert_eq!(outcome(&Scoring::default(), "ATW"), (TimeLimit, TimeLimit, 0.0));
}

#[test]
fn olympiad_subtasks_add_up_and_ignore_the_sample() {
    let subtasks = [
        group("secret/1", graded("min", 30.0, true), cases("bc", None)),
        group("secret/2", graded("min", 70.0, true), cases("de", None)),
    ];
    let sample = group("sample", graded("", 0.0, false), cases("a", None));
    let secret =
        group("secret", graded("first_error accept_if_any_accepted", 1.0, false), subtasks);
    let olympiad = scoring(group("", graded("ignore_sample", 1.0, true), [sample, secret]));
    assert_eq!(olympiad.max_score(), Some(100.0));
    assert_eq!(outcome(&olympiad, "AAAAT"), (TimeLimit, Accepted, 30.0));
    assert_eq!(outcome(&olympiad, "WAAAA"), (Accepted, Accepted, 100.0));
    assert_eq!(outcome(&olympiad, "AAWRA"), (WrongAnswer, WrongAnswer, 0.0));
    assert_eq!(outcome(&olympiad, "AWAAJ").0, JudgeError);
    assert_eq!(outcome(&olympiad, "AAAA").2, 30.0, "a case that did not run earns nothing");
    let groups = olympiad.score(&results("AAAAT")).unwrap().groups;
    let shown: Vec<_> = groups.iter().map(|it| (&*it.name, it.score, it.max_score)).collect();
    assert_eq!(shown[1..], [("secret/1", 30.0, Some(30.0)), ("secret/2", 0.0, Some(70.0))]);
}

#[test]
fn the_default_grader_follows_its_last_flags() {
    for (flags, stops, expected) in [
        ("", true, (WrongAnswer, 6.0)),
        ("", false, (RunTimeError, 12.0)),
        ("first_error avg", false, (WrongAnswer, 3.0)),
        ("first_error min always_accept max", false, (Accepted, 6.0)),
    ] {
        let scoring = scoring(group("", graded(flags, 6.0, stops), cases("abcd", None)));
        let (_, graded, score) = outcome(&scoring, "AWRA");
        assert_eq!((graded, score), expected, "{flags}");
    }
}

#[test]
fn a_custom_grader_reads_one_line_a_member_and_its_nonsense_is_a_judge_error() {
    let rule = Graded { is_custom: true, stops_on_reject: false, ..Graded::default() };
    let mut custom = scoring(group("", ScoreRule::Graded(rule), cases("ab", None)));
    let run = |_: &[String], input: String| {
        Ok(Ok(if input == "AC 1\nRTE 0\n" { "AC 7.5\n" } else { "7" }.into()))
    };
    custom.grader = Some(Grader(Arc::new(run)));
    assert_eq!(outcome(&custom, "AR"), (RunTimeError, Accepted, 7.5));
    assert_eq!(outcome(&custom, "AA").0, JudgeError);
}

#[test]
fn a_group_scores_nothing_until_the_groups_that_it_requires_pass() {
    let first =
        group("1", ScoreRule::Points(points(40.0, Aggregation::PassFail)), cases("a", None));
    let rule = Points { requires: vec!["1".into()], ..points(60.0, Aggregation::Sum) };
    let second = group("2", ScoreRule::Points(rule), cases("bcd", Some(20.0)));
    let both =
        scoring(group("", ScoreRule::Points(points(100.0, Aggregation::Sum)), [first, second]));
    assert_eq!(outcome(&both, "AAAA"), (Accepted, Accepted, 100.0));
    assert_eq!(outcome(&both, "AAWA").2, 80.0);
    assert_eq!(outcome(&both, "WAAA").2, 0.0);
}

#[test]
fn a_checkers_score_counts_only_within_the_rules() {
    use Aggregation::{Min, PassFail, Sum};
    for (aggregation, worth, verdict, score, share, expected) in [
        (Min, Some(10.0), "A", None, Some(0.25), Some(2.5)),
        (Sum, Some(10.0), "A", Some(4.0), None, Some(4.0)),
        (Sum, Some(10.0), "A", Some(11.0), None, None),
        (Sum, Some(10.0), "A", None, Some(1.5), None),
        (Sum, Some(10.0), "A", Some(1.0), Some(0.1), None),
        (Sum, Some(10.0), "W", Some(1.0), None, None),
        (Sum, None, "A", None, None, None),
        (PassFail, Some(10.0), "A", Some(1.0), None, None),
    ] {
        let one =
            scoring(group("", ScoreRule::Points(points(10.0, aggregation)), cases("a", worth)));
        let mut results = results(verdict);
        (results[0].score, results[0].score_multiplier) = (score, share);
        let scored = one.score(&results).unwrap();
        let got = (scored.verdict != JudgeError).then_some(scored.score);
        assert_eq!(got, expected, "{aggregation:?} {score:?} {share:?}: {}", scored.detail);
    }
}

#[test]
fn where_the_lowest_score_wins_a_failed_case_is_not_full_marks() {
    let root = group("", graded("accept_if_any_accepted", 1.0, false), cases("ab", None));
    let scoring = Scoring { lower_is_better: true, ..scoring(root) };
    let verdicts = ["AA", "AW"].map(|letters| scoring.score(&results(letters)).unwrap().verdict);
    assert_eq!(verdicts, [Accepted, WrongAnswer]);
}

#[test]
fn a_packages_grader_rejects_only_what_it_saw_whole() {
    let rule = ScoreRule::Graded(Graded { is_custom: true, ..Graded::default() });
    let grader = Some(Grader(Arc::new(|_, _| Ok(Ok("WA 0".into())))));
    let scoring = Scoring { grader, ..scoring(group("", rule, cases("ab", None))) };
    let verdicts = ["AA", "A"].map(|letters| scoring.score(&results(letters)).unwrap().verdict);
    assert_eq!(verdicts, [WrongAnswer, Accepted]);
}
