//! What someone uses between one edit and the next: `run`, `--watch` and `--verbose`.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Desk, Run};

fn run(desk: &Desk, script: &str, flags: &[&str]) -> Run {
    desk.write("s.sh", script);
    let input = File::open(desk.write("in.txt", "a\x1b[0m\r\n")).unwrap();
    Run::of(desk.command(&[&["run", "s.sh"], flags].concat()).stdin(input))
}

#[test]
fn run_passes_the_output_on_untouched_and_says_how_the_program_ended() {
    let desk = Desk::new();
    let echoed = run(&desk, "cat; echo debugging >&2", &[]).exits(0).says("finished: ");
    assert_eq!(echoed.stdout, "a\x1b[0m\r\n");
    assert!(echoed.stderr.starts_with("debugging\n"), "{}", echoed.stderr);
    assert_eq!(
        run(&desk, "echo half; exit 3", &[]).exits(1).says("RE exited with code 3").stdout,
        "half\n"
    );
    run(&desk, "seq 20000; while ((SECONDS < 60)); do :; done", &["--time-limit", "100ms"])
        .exits(1)
        .says("TLE");
    desk.write("a.c", "int main( {");
    assert_eq!(desk.run(&["run", "a.c"]).exits(1).says("a.c:1:").stdout, "");
}

#[test]
fn verbose_shows_all_that_an_accepted_program_printed() {
    let desk = Desk::new();
    desk.write_cases(&[("", "42")]);
    desk.write("s.sh", "echo 42; seq 30000 >&2");
    let shown =
        desk.run(&["grade", "tests", "s.sh", "--verbose"]).exits(0).says("output 42").stdout;
    assert!(shown.contains(" 15000\n") && shown.contains(" 30000\n"));
    assert!(!desk.run(&["grade", "tests", "s.sh"]).stdout.contains("15000"));
}

#[test]
fn a_large_failing_input_shows_its_start_and_its_place() {
    let desk = Desk::new();
    desk.write_cases(&[(&format!("first\n{}", "1\n".repeat(5000)), "42")]);
    desk.write("s.sh", "echo 0");
    desk.run(&["grade", "tests", "s.sh"])
        .says("input  first")
        .says("cut; it has 9 KiB, in tests/1.in");
    desk.run(&["grade", "asteroids", "s.sh", "--only", "*n100"])
        .says("after `verdikt generate asteroids --out cases`");
}

#[test]
fn watch_judges_each_save_of_a_source_or_a_library_and_starts_with_the_last_failure() {
    let desk = Desk::new();
    desk.write_cases(&[("1", "1"), ("2", "2")]);
    desk.write("a.c", "#include <stdio.h>\nint main() { puts(\"1\"); }");
    desk.write("lib/k.h", "#define K getchar()\n");
    let mut grader = desk
        .command(&["grade", "tests", "a.c", "--watch", "--compile-flags=-Ilib"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(grader.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut round = || -> Vec<String> {
        let shown = lines.by_ref().take_while(|line| !line.starts_with("peak memory"));
        let cases = shown.filter(|line| line.starts_with(['1', '2']));
        cases.map(|line| line.split_whitespace().take(2).collect()).collect()
    };
    let first = round();
    desk.write("a.c", "#include <stdio.h>\n#include <k.h>\nint main() { putchar(K); }");
    let second = round();
    desk.write("lib/k.h", "#define K '2'\n");
    let third = round();
    grader.kill().unwrap();
    grader.wait().unwrap();
    assert_eq!([first, second, third], [["1AC", "2WA"], ["2AC", "1AC"], ["1WA", "2AC"]]);
}

#[test]
fn a_folder_of_inputs_takes_an_interactor() {
    let desk = Desk::new();
    desk.write("tests/1.in", "21\n");
    desk.write("talk.sh", "cat \"$1\"; read reply; [ \"$reply\" = 42 ] && exit 42; exit 43");
    for (script, verdict) in [("read n; echo $((2 * n))", "AC"), ("read n; echo $n", "WA")] {
        desk.write("s.sh", script);
        let run = desk.run(&["grade", "tests", "s.sh", "--interactor", "talk.sh", "--json", "-"]);
        assert_eq!(run.submission()["verdict"], verdict);
        assert_eq!(run.says("the icpc convention").json()["guesses"][0]["value"], "icpc");
    }
    let as_testlib = ["--interactor", "talk.sh", "--checker-convention", "testlib"];
    assert_eq!(desk.grade(&[&["tests", "s.sh"], &as_testlib[..]].concat())["verdict"], "JE");
}

#[test]
fn letter_case_counts_unless_it_is_to_be_ignored() {
    let desk = Desk::new();
    desk.write_cases(&[("", "YES")]);
    desk.write("s.sh", "echo Yes");
    desk.run(&["grade", "tests", "s.sh"]).exits(1);
    desk.run(&["grade", "tests", "s.sh", "--ignore-case"]).exits(0);
}
