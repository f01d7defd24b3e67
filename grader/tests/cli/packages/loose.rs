use super::*;

#[test]
fn a_zip_is_graded_like_its_folder_and_one_that_leads_outside_is_refused() {
    let desk = desk(&[]);
    let files = [
        ("숙제/예제 10.in", "10"),
        ("숙제/예제 10.out", "20"),
        ("숙제/예제 2.IN", "2"),
        ("숙제/예제 2.OUT", "4"),
        ("__MACOSX/숙제/._1.in", ""),
    ];
    put_zip(&desk, "t.zip", &files);
    assert_eq!(verdicts(&desk.grade(&["t.zip", "digit.sh"])), "예제 2 AC, 예제 10 WA");

    put_zip(&desk, "short.kpp", &files[..3]);
    desk.run(&["grade", "short.kpp", "double.sh"])
        .exits(2)
        .says("short.kpp/숙제: there is no answer for 예제 2.IN");
    put_zip(&desk, "up.zip", &[files[0], files[1], ("../up.in", "")]);
    desk.run(&["grade", "up.zip", "double.sh"]).exits(2).says("lead outside it: ../up.in");
}

#[test]
fn a_link_out_of_the_folder_is_never_followed() {
    let desk = desk(&[("t/1.in", "1"), ("elsewhere", "2")]);
    std::os::unix::fs::symlink("../elsewhere", desk.path("t/1.out")).unwrap();
    desk.run(&["grade", "t", "double.sh"]).exits(2).says("t/1.out: leads outside");
}

#[test]
fn files_from_windows_give_the_clean_result_with_one_note_unless_their_bytes_are_kept() {
    let desk = desk(&[
        ("cat.sh", "cat"),
        ("t/1.in", "\u{FEFF}한\r\n"),
        ("t/1.out", "한\n"),
        ("t/2.in", "a b\n"),
    ]);
    desk.write(
        "t/2.out",
        "\u{FEFF}a b\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    let line = "x".repeat(5000);
    put(
        &desk,
        &[("t/3.in", &format!("{line}\r\n{line}")), ("t/3.out", &format!("{line}\n{line}"))],
    );
    put(
        &desk,
        &[("t/4.out", &format!("{line}\r\n{line}")), ("t/4.in", &format!("{line}\n{line}"))],
    );
    let run = desk.run(&["grade", "t", "cat.sh", "--exact"]).exits(0);
    assert_eq!(run.stderr.matches("--keep-bytes").count(), 1, "{}", run.stderr);
    let kept = desk.grade(&["t", "cat.sh", "--exact", "--keep-bytes"]);
    assert_eq!(verdicts(&kept), "1 WA, 2 WA, 3 WA, 4 WA");
}

#[test]
fn comparison_is_by_case_sensitive_tokens_unless_a_flag_says_otherwise() {
    let desk = desk(&[("cat.sh", "cat")]);
    desk.write_cases(&[("a  b\n", "a b\n"), ("yes\n", "YES\n"), ("0.3334\n", "0.3333\n")]);
    let with = |flags: &[&str]| verdicts(&desk.grade(&[&["tests", "cat.sh"], flags].concat()));
    assert_eq!(with(&[]), "1 AC, 2 WA, 3 WA");
    assert_eq!(with(&["--exact", "--only", "1"]), "1 WA");
    assert_eq!(with(&["--float-tolerance", "1e-3"]), "1 AC, 2 WA, 3 AC");
    desk.run(&["grade", "tests", "cat.sh", "--only", "9"]).exits(2).says("matches no case");
}

#[test]
fn a_checkers_convention_is_found_by_trying_it_and_a_broken_one_passes_nobody() {
    let desk = desk(&[
        ("icpc.sh", r#"[ "$(cat)" = "$(cat "$2")" ] && exit 42; exit 43"#),
        ("testlib.sh", r#"[ -f "$3" ] || exit 3; [ "$(cat "$2")" = "$(cat "$3")" ]"#),
        ("zero.sh", "exit 0"),
        ("one.sh", "exit 1"),
    ]);
    desk.write_cases(&[("1\n", "2\n"), ("11\n", "22\n")]);
    let with = |checker| verdicts(&desk.grade(&["tests", "digit.sh", "--checker", checker]));
    assert_eq!(["icpc.sh", "testlib.sh"].map(with), ["1 AC, 2 WA"; 2]);
    assert_eq!(["zero.sh", "one.sh"].map(with), ["1 JE, 2 JE"; 2]);
}

#[test]
fn a_dmoj_problem_is_scored_from_its_zip() {
    let init = "archive: d.zip\ntest_cases:\n- {in: 1.in, out: 1.out, points: 25}\n\
        - {points: 75, batched: [{in: 1.in, out: 1.out}, {in: 2.in, out: 2.out}]}\n";
    let desk = desk(&[("p/init.yml", init)]);
    put_zip(&desk, "p/d.zip", &[("1.in", "1"), ("1.out", "2"), ("2.in", "11"), ("2.out", "22")]);
    assert_eq!(
        ["double.sh", "digit.sh"].map(|it| desk.grade(&["p", it])["score"].take()),
        [100.0, 25.0]
    );
}

#[test]
fn a_mistyped_problem_gets_the_nearest_name() {
    desk(&[]).run(&["grade", "astroids", "double.sh"]).exits(2).says("did you mean asteroids?");
}

#[test]
fn another_judges_configuration_is_named_whether_or_not_there_are_tests() {
    let desk = Desk::new();
    desk.write("tests/info.toml", "timelimit = 5.0\n");
    desk.write("a.sh", "echo 42\n");
    let named = "tests/info.toml is a configuration for Library Checker";
    desk.run(&["grade", "tests", "a.sh"]).exits(2).says("has no test cases").says(named);
    desk.write_cases(&[("", "42\n")]);
    desk.run(&["grade", "tests", "a.sh"]).exits(2).says(named).says("pass --time-limit 5.0s");
    desk.run(&["grade", "tests", "a.sh", "--time-limit", "5"]).exits(0).says(named);
}

#[test]
fn drawn_answers_are_compared_by_lines_as_a_guess_that_flags_override() {
    let desk = desk(&[("cat.sh", "cat")]);
    desk.write_cases(&[("1\n2", "1 2\n"), ("*\n***\n", " *\n***\n"), (" * \n***\n\n", " *\n***")]);
    let with = |flags: &[&str]| verdicts(&desk.grade(&[&["tests", "cat.sh"], flags].concat()));
    assert_eq!(with(&[]), "1 WA, 2 WA, 3 AC");
    assert_eq!(with(&["--only", "1"]), "1 WA");
    assert_eq!(with(&["--tokens"]), "1 AC, 2 AC, 3 AC");
    let guesses = |flag| desk.run(&["grade", "tests", "cat.sh", "--json", "-", flag]).json();
    assert_eq!(guesses("-v")["guesses"][0]["flag"], "--tokens");
    assert!(guesses("--lines")["guesses"][0].is_null());

    if crate::support::require("python3") {
        desk.run(&["export", "tests", "--for", "domjudge", "--out", "out.zip"]).exits(0);
        let exported = verdicts(&desk.grade(&["out.zip", "cat.sh"]));
        assert_eq!(exported, "secret/1-1 WA, secret/2-2 WA, secret/3-3 AC");
    }
}

#[test]
fn inputs_alone_are_drafted_from_and_validated() {
    for name in ["1.in", "01", "in/a.txt"] {
        let desk = desk(&[(&format!("t/{name}"), "3\n1 2 3\n")]);
        desk.run(&["infer", "t"]).exits(0).says("[n]");
        desk.write("t/input.format", "n\nwhere\n1 <= n <= 5\n");
        desk.run(&["validate", "t"]).exits(1).says("0 of 1 input valid");
    }
}

#[test]
fn a_message_leads_with_the_cause() {
    let desk = desk(&[("broken.c", "no program")]);
    desk.write_cases(&[("1\n", "2\n")]);
    for args in [
        &["grade", "tests", "gone"][..],
        &["batch", "tests", "gone"],
        &["stress", "tests", "double.sh", "--generator", "gone 5"],
        &["harden", "tests", "--validator", "gone"],
    ] {
        let run = desk.run(&[args, &["--checker", "broken.c"]].concat()).exits(2);
        assert!(run.stderr.starts_with("error: gone: there is no such file"), "{}", run.stderr);
    }
    if !crate::support::require("python3") {
        return;
    }
    desk.write("check.py", "def check():\n    return {}['k']\ncheck()\n");
    desk.run(&[
        "grade",
        "tests",
        "double.sh",
        "--checker",
        "check.py",
        "--checker-convention",
        "cms",
    ])
    .says("saying: KeyError: 'k'");
    for program in [
        "n = int(open('shout.in').read())\nopen('shout.out', 'w').write(str(2 * n))",
        "task = 'shout'\nn = int(open(task + '.in').read())\nopen(task + '.out', 'w').write(str(2 * n))",
    ] {
        desk.write("a.py", program);
        let flags = ["--input-file", "shout.in", "--output-file", "shout.out"];
        desk.run(&["grade", "tests", "a.py"]).exits(1).says(&flags.join(" "));
        desk.run(&[&["grade", "tests", "a.py"], &flags[..]].concat()).exits(0);
    }
}

#[test]
fn a_failure_has_no_score_where_the_packages_points_are_not_read() {
    let desk = crate::support::Desk::new();
    for number in ["1", "2"] {
        desk.write(format!("p/{number}.in"), number);
        desk.write(format!("p/{number}.out"), number);
    }
    desk.write("p/config.yml", "1.in:\n  subtaskId: 1\n  score: 30\n");
    desk.write("class/all.sh", "cat");
    desk.write("class/half.sh", "echo 1");
    for (credit, row) in [("score", "half.sh,WA,,100,"), ("cases", "half.sh,WA,50,100,")] {
        let run = desk.run(&["batch", "p", "class", "--credit", credit, "--csv", "-"]);
        run.says("all.sh,AC,100,100,").says(row);
    }
}
