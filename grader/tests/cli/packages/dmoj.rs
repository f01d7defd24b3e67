//! DMOJ problems, judged as DMOJ judges them.

use super::*;

#[test]
fn tokens_must_be_on_the_answers_lines() {
    let desk = desk(&[
        ("p/1.in", "\n"),
        ("p/1.out", "1 2\n3\n"),
        ("spaced.sh", r"printf '\n1  2 \n\n3'"),
        ("joined.sh", "echo 1 2 3"),
    ]);
    for checker in ["standard", "floats"] {
        desk.write(
            "p/init.yml",
            format!("checker: {checker}\ntest_cases: [{{in: 1.in, out: 1.out}}]"),
        );
        desk.run(&["grade", "p", "spaced.sh"]).exits(0);
        desk.run(&["grade", "p", "joined.sh"]).exits(1).says("only the line breaks differ");
    }
    desk.run(&["export", "p", "--for", "kattis", "--out", "out.zip"])
        .says("does not mind line breaks");
    desk.run(&["grade", "out.zip", "joined.sh"]).exits(0);
    if crate::support::require("python3") {
        desk.write("p/init.yml", "test_cases: [{in: 1.in, out: 1.out}]");
        desk.run(&["export", "p", "--for", "domjudge", "--out", "lines.zip"]).exits(0);
        desk.run(&["grade", "lines.zip", "spaced.sh"]).exits(0);
        desk.run(&["grade", "lines.zip", "joined.sh"]).exits(1);
    }
}

#[test]
fn files_are_found_beside_the_archive_and_end_their_last_line_unless_they_are_binary() {
    let init = "archive: d.zip\nchecker: identical\ntest_cases:\n- {in: 1.in, out: 1.out}\n\
                - {in: 2.in, out: 2.out}\n- {in: 3.in, out: 3.out, binary_data: true}\n";
    let desk = desk(&[
        ("p/init.yml", init),
        ("p/1.out", "2"),
        ("p/2.in", "a\r\nb"),
        ("p/2.out", "4"),
        ("p/3.in", "a\r\nb"),
        ("p/3.out", "4\n"),
        ("size.sh", "wc -c"),
    ]);
    put_zip(&desk, "p/d.zip", &[("1.in", "x"), ("1.out", "replaced")]);
    assert_eq!(verdicts(&desk.grade(&["p", "size.sh"])), "1 AC, 2 AC, 3 AC");
}

#[test]
fn the_limits_are_guesses_until_flags_give_them() {
    let desk = desk(&[("p/init.yml", "checker: standard"), ("p/1.in", "1"), ("p/1.out", "2")]);
    let run = desk.run(&["grade", "p", "double.sh", "--memory-limit", "64", "--json", "-"]);
    let report = run.exits(0).says("p/init.yml states no time limit").json();
    assert_eq!(report["guesses"].as_array().unwrap().len(), 1);
    assert_eq!(report["guesses"][0]["flag"], "--time-limit");
}

#[test]
fn negative_points_are_the_checkers_fault() {
    let init =
        "checker: {name: bridged, args: {files: c.sh, type: testlib}}\ntest_cases: [{out: c.sh}]";
    let desk = desk(&[("p/init.yml", init), ("p/c.sh", "echo points -5 >&2; exit 7")]);
    desk.run(&["grade", "p", "double.sh"]).exits(2).says("a negative score");
}
