//! `--save` and `--out` lose nothing, and add no case that breaks a rule.

use std::os::unix::fs::symlink;

use crate::support::{Desk, Run};

const PLAN: &str = "p/generators/generators.yaml";
const LARGEST: &str = "#include <stdio.h>\nint main() { int n, x, best = -99; scanf(\"%d\", &n); \
    while (n--) { scanf(\"%d\", &x); if (x > best) best = x; } printf(\"%d\\n\", best); }\n";

/// The task is the largest value. `zero.c` is wrong when every value is negative.
fn desk(kind: &str, secret: &str) -> Desk {
    let desk = Desk::new();
    let config = "problem_format_version: 2025-09\nname: T\nlimits: {time_limit: 2}";
    desk.write("p/problem.yaml", format!("{config}\ntype: {kind}\n"));
    desk.write("p/input.format", "n\na[n]\nwhere\n1 <= n <= 20\n-9 <= a <= 9\n");
    desk.write("p/submissions/accepted/right.c", LARGEST);
    desk.write("zero.c", LARGEST.replace("-99", "0"));
    desk.write(PLAN, format!("data:\n secret:\n  data:\n{secret}"));
    desk
}

fn run(desk: &Desk, line: &str) -> Run {
    desk.run(&line.split(' ').collect::<Vec<_>>())
}

fn subtask(name: &str, settings: &str, line: &str) -> String {
    format!(
        "  - {name}:\n     test_group.yaml: {{max_score: 50{settings}}}\n     data:\n     - {name}1: verdikt-generator input.format {line}\n"
    )
}

#[test]
fn a_case_joins_only_groups_whose_rules_it_meets() {
    let any = subtask("any", "", "least");
    let by_line = subtask("positive", "", "most --where 'a >= 1'");
    let two = desk("scoring", &format!("{any}{by_line}"));
    run(&two, "stress p zero.c --seed 1 --save").exits(1).says("secret/1-any/2-stress-");
    assert_eq!(two.grade(&["p", "zero.c"])["score"], 50);

    let by_validator = subtask("positive", ", input_validator_args: [--where, a >= 1]", "most");
    let desk = desk("scoring", &format!("{any}{by_validator}     include: [any]\n"));
    let plan = desk.read(PLAN);
    run(&desk, "stress p zero.c --only secret/1-any --seed 1 --save")
        .exits(1)
        .says("no group may hold");
    assert_eq!(desk.read(PLAN), plan);
}

#[test]
fn renumbered_cases_keep_their_files_links_and_records() {
    let line = |n| format!("  - c{n}: verdikt-generator input.format most --size {n}\n");
    let desk = desk("pass-fail", &(1..=9).map(line).collect::<String>());
    run(&desk, "generate p").exits(0);
    desk.write(
        "p/generators/checksums.json",
        r#"{"version": 1, "cases": {"secret/4-c4": {"input": "", "answer": ""}}}"#,
    );
    desk.write("p/data/secret/2-c2.hint", "ties\n");
    desk.write("p/data/secret/2-c2.files/note", "attached\n");
    desk.write("p/data/secret/3-c3.in", "1\n9\n");
    desk.write("p/data/sample/1.ans", "9\n");
    symlink("../secret/3-c3.in", desk.path("p/data/sample/1.in")).unwrap();
    run(&desk, "stress p zero.c --seed 1 --save").exits(1).says("secret/10-stress-");
    assert_eq!(desk.read("p/data/secret/02-c2.hint"), "ties\n");
    assert_eq!(desk.read("p/data/secret/02-c2.files/note"), "attached\n");
    assert_eq!(desk.read("p/data/secret/03-c3.in"), "1\n9\n");
    assert_eq!(desk.read("p/data/sample/1.in"), "1\n9\n");
    assert!(desk.read("p/generators/checksums.json").contains("\"secret/04-c4\""));
    assert!(desk.read("p/data/.verdikt-generated.json").contains("\"secret/09-c9.ans\""));
    let result = desk.grade(&["p", "p/submissions/accepted/right.c"]);
    assert_eq!((&result["verdict"], result["cases"].as_array().unwrap().len()), (&"AC".into(), 11));
}

#[test]
fn a_draft_vouches_for_no_case() {
    let desk = desk("pass-fail", "");
    desk.write_cases(&[("2\n-5 3\n", "3\n"), ("3\n7 -2 9\n", "9\n")]);
    run(&desk, "stress tests zero.c --reference p/submissions/accepted/right.c --seed 1 --save")
        .exits(1)
        .says("only a draft");
    assert_eq!(desk.path("tests").read_dir().unwrap().count(), 4);
}

#[test]
fn no_output_replaces_what_the_run_reads() {
    let desk = desk("pass-fail", "");
    desk.write_cases(&[("1\n1\n", "")]);
    for name in ["tests/input.format", "own.txt", "check", "lib/dsu", "table.inc"] {
        desk.write(name, "kept");
    }
    desk.write("uses.c", "#include \"table.inc\"\n");
    for line in [
        "stress tests zero.c --out tests/input.format",
        "stress tests zero.c --format own.txt --out own.txt",
        "stress tests zero.c --generator check --out check",
        "stress tests zero.c --compile-flags -Ilib --out lib/dsu",
        "stress tests uses.c --out table.inc",
        "grade tests uses.c --html table.inc",
        "grade tests zero.c --checker check --json check",
        "grade tests zero.c --csv tests/1.ans",
        "verify tests --format own.txt --junit own.txt",
    ] {
        run(&desk, line).exits(2).says("another file");
    }
}

#[test]
fn generating_into_the_folder_that_is_read_twice_adds_no_copies() {
    let desk = desk("pass-fail", "");
    desk.write("f/input.format", "n\nwhere\n1 <= n <= 2\n");
    desk.write("one.sh", "echo 1\n");
    run(&desk, "generate f --reference one.sh --out f/tests").exits(0);
    run(&desk, "generate f --reference one.sh --out f/tests").exits(0).says(": 0 files written");
}

#[test]
fn a_plain_generate_keeps_an_exams_seed() {
    let desk =
        desk("pass-fail", "  - a: verdikt-generator input.format random --size 20 --seed {seed}\n");
    let made = |flags: &str, folder: &str| {
        run(&desk, &format!("generate p{flags}")).exits(0);
        desk.read(format!("{folder}/secret/1-a.in"))
    };
    let (usual, exam) = (made("", "p/data"), made(" --seed 7 --out exam", "exam"));
    assert_ne!(usual, exam);
    assert_eq!(made(" --out exam", "exam"), exam);
    assert_eq!([made(" --seed 7", "p/data"), made("", "p/data")], [exam.clone(), exam]);
    assert_eq!(made(" --no-seed", "p/data"), usual);
}
