//! Hydro problems, judged as Hydro judges them.

use super::*;
use crate::support::require;

/// `digit.sh` fails only the last case.
fn problem(folder: &str, names: [&str; 3]) -> Desk {
    let desk = desk(&[]);
    for (name, number) in names.into_iter().zip([1, 2, 11]) {
        desk.write(format!("{folder}/{name}.in"), format!("{number}\n"));
        desk.write(format!("{folder}/{name}.out"), format!("{}\n", number * 2));
    }
    desk
}

#[test]
fn points_follow_the_subtasks_their_types_and_their_dependencies() {
    let desk = problem("p", ["1", "2", "3"]);
    let [a, b, c] = [1, 2, 3].map(|it| format!("{{input: {it}.in, output: {it}.out}}"));
    for (config, expected) in [
        ("time: 2s".into(), "WA 66"),
        (format!("cases: [{c}, {a}, {b}]"), "WA 67"),
        (format!("subtasks: [{{score: 30, cases: [{a}]}}, {{cases: [{a}, {c}]}}]"), "WA 30"),
        (
            format!("subtasks: [{{cases: [{a}], if: [2]}}, {{type: sum, cases: [{b}, {c}]}}]"),
            "WA 25",
        ),
        (format!("subtasks: [{{type: max, score: 40, cases: [{b}, {c}]}}]"), "WA 40"),
    ] {
        desk.write("p/config.yaml", &config);
        assert_eq!(outcome(&desk, &["p", "digit.sh"]), expected, "{config}");
    }
}

#[test]
fn an_export_is_grouped_by_its_files_names_and_compared_by_lines() {
    let desk = problem("p/testdata", ["a1-1", "a2-1", "a2-2"]);
    put(&desk, &[("p/problem.yaml", "pid: P1\ntitle: Twice"), ("p/problem_zh.md", "Double it.")]);
    put(&desk, &[("indented.sh", &format!("printf ' '; {DOUBLE}"))]);
    let outcomes = ["double.sh", "digit.sh", "indented.sh"].map(|it| outcome(&desk, &["p", it]));
    assert_eq!(outcomes, ["AC 100", "WA 50", "WA 0"]);
    desk.run(&["show", "p"]).exits(0).says("1 s, 256 MiB").says("Double it.");
}

#[test]
fn a_case_has_its_own_limit_and_files() {
    let config = "filename: a\ntime: 5s\ncases:\n- {input: 1.in, output: 1.out}\n\
                  - {input: 2.in, output: 2.out, time: 50}";
    let desk = problem("p", ["1", "2", "3"]);
    let program = "read n <a.in; while [ $n = 2 ]; do :; done; echo $((n * 2)) >a.out";
    put(&desk, &[("p/config.yaml", config), ("stuck.sh", program)]);
    desk.run(&["grade", "p", "stuck.sh"]).exits(1).says("the limit is 50 ms").says("score 50");
    desk.run(&["grade", "p", "double.sh"]).exits(1).says("wrote nothing to a.out");
}

#[test]
fn each_kind_of_checker_gets_its_files_and_gives_its_share() {
    let desk = problem("p", ["1", "2", "3"]);
    for (kind, checker, expected) in [
        ("testlib", "cmp -s $2 $3 && exit; echo points 50 >&2; exit 7", "WA 83"),
        ("hustoj", "read n <$1; [ $(cat $3) = $((n * 2)) ] || exit 9", "WA 66"),
        ("qduoj", "read n <$1; [ $(cat $2) = $((n * 2)) ]", "WA 66"),
        ("syzoj", "cmp -s user_out answer && echo 100 || echo 10", "WA 69"),
        ("lemon", "cmp -s $2 $3 && echo $4 >$5 || echo 4 >$5", "WA 70"),
        ("kattis", "cmp -s $2 && exit 42; exit 43", "WA 66"),
    ] {
        let config = format!("checker_type: {kind}\nchecker: c.sh");
        put(&desk, &[("p/config.yaml", &config), ("p/c.sh", checker)]);
        assert_eq!(outcome(&desk, &["p", "digit.sh"]), expected, "{kind}");
    }
}

#[test]
fn a_checker_that_lacks_testlib_gets_it() {
    if !require("g++") {
        return;
    }
    let checker = r#"#include "testlib.h"
        int main(int count, char **words) {
            registerTestlibCmd(count, words);
            if (ouf.readInt(0, 99, "twice") != 2 * inf.readInt()) quitp(0.5, "near %d", 1);
            quitf(_ok, "right");
        }"#;
    let desk = problem("p", ["1", "2", "3"]);
    put(&desk, &[("p/config.yaml", "checker_type: testlib\nchecker: c.cc"), ("p/c.cc", checker)]);
    put(&desk, &[("more.sh", &format!("{DOUBLE}; echo 0")), ("padded.sh", "echo 02")]);
    let programs = ["double.sh", "digit.sh", "more.sh", "padded.sh"];
    assert_eq!(programs.map(|it| outcome(&desk, &["p", it])), ["AC 100", "WA 83", "WA 0", "WA 0"]);
}

#[test]
fn what_is_not_applied_is_refused() {
    let desk = problem("p", ["1", "2", "3"]);
    for (config, words) in [
        ("type: submit_answer", "`type: submit_answer`"),
        ("time: 1s\ntime_limit_rate: {py: 3}", "pass --time-limit"),
        ("checker_type: testlib\nchecker: c.cc", "pass --checker"),
        ("time: soon", "config.yaml:1: expected a time"),
    ] {
        desk.write("p/config.yaml", config);
        desk.run(&["grade", "p", "double.sh"]).exits(2).says(words);
    }
}
