//! A first course: programs that talk, and files with any name.

use super::assignment::{batch, desk_with, grades};
use super::{RIGHT as TWICE, WRONG as SQUARE};
use crate::support::{Desk, require};

const TALKS: &str = "printf 'Enter n: '; read n; echo \"Twice $n is $((2 * n)).\"\n";

fn assign(desk: &Desk, twice: &str, square: &str) {
    let problems = format!("- {{problem: twice, {twice}}}\n- {{problem: square, {square}}}\n");
    desk.write("hw/hw3.yaml", format!("version: 1\nproblems:\n{problems}"));
}

fn totals(desk: &Desk) -> Vec<String> {
    grades(desk).iter().map(|row| row.split(',').take(5).collect::<Vec<_>>().join(",")).collect()
}

#[test]
fn batch_counts_who_fails_by_prompts_and_the_key_passes_just_those() {
    let hedges = "read n; echo \"It is $((2 * n)) or $((n * n + 1))\"\n";
    let desk = desk_with(&[
        ("a/twice.sh", TALKS),
        ("b/twice.sh", TALKS),
        ("c/twice.sh", hedges),
        ("c/square.sh", "echo 'Square: 9'"),
    ]);
    batch(&desk, &[])
        .says("twice: prompts or labels make right answers fail; 2 of 3 would pass with `ignore_prompts: true`");
    assert_eq!(totals(&desk), ["a,,0,0,0", "b,,0,0,0", "c,,0,0,0"]);
    assign(&desk, "ignore_prompts: true", "compare: exact");
    assert!(!batch(&desk, &[]).stderr.contains("would pass"));
    assert_eq!(totals(&desk), ["a,,100,0,100", "b,,100,0,100", "c,,0,0,0"]);
    desk.write_cases(&[("hello\n", "olleh\n")]);
    desk.write("word.sh", "echo Enter a word olleh");
    assert_eq!(desk.grade(&["tests", "word.sh", "--ignore-prompts"])["verdict"], "AC");
    let hedged = desk.grade(&["hw/twice", "class/c/twice.sh", "--ignore-prompts"]);
    assert!(hedged["cases"][2]["detail"].as_str().unwrap().contains("several possible results"));
    desk.write("both.sh", "echo Welcome; echo olleh or olleh");
    let hedged = desk.grade(&["tests", "both.sh", "--ignore-prompts"]);
    assert!(hedged["verdict"] == "WA" && hedged["diagnosis"]["kind"] != "extra_text", "{hedged}");
}

#[test]
fn a_problem_has_its_own_checker_whose_crash_is_nobody_s_verdict() {
    if !require("python3") {
        return;
    }
    let desk = desk_with(&[
        ("near/square.sh", "echo -9"),
        ("near/twice.sh", TALKS),
        ("wordy/square.sh", "echo nine"),
        ("wrong/square.sh", "echo 8"),
    ]);
    let checker = "import sys\nout, ans = (int(open(f).read()) for f in sys.argv[2:4])\n\
                   sys.exit(0 if abs(out) == ans else 'too far')\n";
    desk.write("hw/check.py", checker);
    desk.write("class/wrong/twice.py", "n = 1\nif n print(n)\n");
    assign(&desk, "points: 1", "points: 2, checker: check.py");
    batch(&desk, &["--ignore-prompts", "--html", "class.html"])
        .exits(2)
        .says("the checker crashed: ValueError");
    assert_eq!(totals(&desk), ["near,,1,2,3", "wordy,,0,,", "wrong,,0,0,0"]);
    assert!(desk.read("class.html").contains("<mark>if n print(n)"));
}

#[test]
fn a_file_is_matched_by_its_samples_its_copy_number_or_its_hidden_extension() {
    let desk = desk_with(&[
        ("both/q.sh", "read n; echo $((n == 5 ? 10 : 9))"),
        ("copy/twice.sh", SQUARE),
        ("copy/twice (2).sh", TWICE),
        ("copy/twice (1).sh", SQUARE),
        ("copy/square.sh.txt", SQUARE),
        ("editor/main.sh", TWICE),
        ("editor/main (1).sh", SQUARE),
        ("folders/Problem 1/main.sh", SQUARE),
        ("folders/Problem 2/main.sh", TALKS),
        ("two/a.sh", TWICE),
        ("two/b.sh", TALKS),
    ]);
    desk.write("hw/twice/sample/1.in", "5\n");
    desk.write("hw/twice/sample/1.ans", "10\n");
    batch(&desk, &[])
        .exits(1)
        .says("Problem 2/main.sh is taken for twice, since it answers 1 of 1 of its samples")
        .says("twice (2).sh is judged, as a later copy of twice.sh, twice (1).sh");
    let rows = ["both,,,,", "copy,,40,60,100", "editor,,40,60,100", "folders,,0,60,60", "two,,,,"];
    assert_eq!(totals(&desk), rows);
    let alone = ["grade", "hw/hw3.yaml", "class/editor", "--problem=square", "--only=1"];
    desk.run(&alone).exits(0).says("total 60 of 60");
    assert_eq!(desk.grade(&["hw/square", "class/copy/square.sh.txt"])["verdict"], "AC");

    assign(&desk, "files: 'twice*'", "points: 60");
    batch(&desk, &[]);
    assert_eq!(totals(&desk)[2], "editor,,,60,");
}

#[test]
fn students_see_secret_cases_only_if_asked_and_the_teacher_sees_their_code() {
    let desk = desk_with(&[
        ("kim/twice.sh", "echo '<b>' # mine"),
        ("kim/square.sh", "echo 1"),
        ("lee/twice.sh", TWICE),
        ("lee/twice/a.sh", SQUARE),
        ("lee/square.rb", ""),
    ]);
    desk.write("hw/square/sample1.in", "1\n");
    desk.write("hw/square/sample1.ans", "1\n");
    desk.write("hw/twice/secret/2.in", "31415\n");
    desk.write("hw/square/1.in", "27182\n");
    assign(&desk, "show_inputs: true", "show_inputs: false");
    batch(&desk, &["--feedback", "pages", "--html", "class.html"]).says("--entry");
    let page = desk.read("pages/kim.html");
    assert!(page.contains("31415") && !page.contains("27182") && !page.contains("# mine"));
    assert!(desk.read("class.html").contains("echo '&lt;b&gt;' # mine"));
    let page = desk.read("pages/lee.html");
    assert!(page.contains("several candidate programs") && page.contains("square.rb"));
    assert!(!page.contains("--entry") && !page.contains("verdikt doctor"));
    assert_eq!(desk.grade(&["hw/square", "class/kim/square.sh"])["cases"][0]["name"], "sample1");
}
