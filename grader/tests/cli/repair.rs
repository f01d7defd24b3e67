//! The small edit with which a program passes. The problem is to count the numbers from 3 to 7.

use serde_json::{Value, json};

use crate::support::{Desk, Run, require};

const C: &str = "#include <stdio.h>\nint main() {\n    int x, count = 0;\n    while (scanf(\"%d\", &x) == 1)\n        if (3 <= x && x < 7) count++;\n    printf(\"%d\\n\", count);\n}\n";
const CPP: &str = "#include <cstdio>\n#include <vector>\n#define each(x, v) for (int x : v)\nint main() { std::vector<int> a; int y, count = 0; while (std::scanf(\"%d\", &y) == 1) a.push_back(y);\n    each(x, a) if (3 <= x && x < 7) count++;\n    std::printf(\"%d\\n\", count); }\n";
const JAVA: &str = "public class Main { public static void main(String[] args) {\n    var in = new java.util.Scanner(System.in);\n    int count = 0;\n    while (in.hasNextInt()) { int x = in.nextInt();\n        if (3 <= x && x < 7) count++; }\n    System.out.println(count);\n} }\n";
const PYTHON: &str = "import sys\n\ncount = 0\nfor x in map(int, sys.stdin.read().split()):\n    if 3 <= x < 7:\n        count += 1\nprint(count)\n";
const RUST: &str = "fn main() {\n    let mut count = 0;\n    for word in std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace() {\n        let x: i32 = word.parse().unwrap();\n        if 3 <= x && x < 7 { count += 1; }\n    }\n    println!(\"{}\", count);\n}\n";

fn desk(cases: usize) -> Desk {
    let desk = Desk::new();
    let inputs = ["7 7", "1 2 3", "9 8", "4 5 6 7", "3 3 3 3 3", "0 10 5", "8 7 2", "6", "2 2 4 4"];
    for (name, input) in inputs.iter().take(cases).enumerate() {
        let count = input.split(' ').filter(|it| (3..=7).contains(&it.parse().unwrap())).count();
        desk.write(format!("tests/sample{name}.in"), format!("{input}\n"));
        desk.write(format!("tests/sample{name}.ans"), format!("{count}\n"));
    }
    desk
}

/// With a budget that even a busy machine does not reach.
fn explained(desk: &Desk, words: &[&str]) -> Run {
    desk.run(&[words, &["--explain", "--edit-budget", "5m"]].concat())
}

fn diagnosis(desk: &Desk, name: &str, source: &str) -> Value {
    desk.write(name, source);
    explained(desk, &["grade", "tests", name, "--json", "-"]).submission()["diagnosis"].take()
}

#[test]
fn the_edit_and_its_line_are_found_in_every_language() {
    let desk = desk(9);
    for (name, tool, source) in [
        ("a.c", "cc", C),
        ("a.cpp", "g++", CPP),
        ("Main.java", "javac", JAVA),
        ("a.py", "python3", PYTHON),
        ("a.rs", "rustc", RUST),
    ] {
        if require(tool) {
            let found = diagnosis(&desk, name, source);
            assert_eq!(
                (&found["line"], &found["edit"]),
                (&json!(5), &json!({"from": "<", "to": "<="})),
                "{name}: {found}"
            );
            assert_eq!(found["cause"], "with `<=` in place of `<`, it passes all 9 cases");
        }
    }
}

#[test]
fn three_samples_show_no_edit_but_do_show_a_stray_print() {
    let desk = desk(3);
    assert_eq!(diagnosis(&desk, "a.c", C)["line"], Value::Null);
    let noisy = C
        .replace("< 7", "<= 7")
        .replace("    printf", "    puts(\"so far\");\n    puts(\"total\");\n    printf");
    let found = diagnosis(&desk, "b.c", &noisy);
    assert_eq!((&found["kind"], &found["line"]), (&json!("extra_text"), &json!(6)), "{found}");
}

#[test]
fn a_harmless_finding_is_no_evidence_for_an_edit_on_its_line() {
    let source = C.replace("#include <stdio.h>", "#include <stdio.h>\nint spare[2], seen;");
    let source = source.replace("if (3 <=", "if (seen = spare[x], 3 <=");
    let found = diagnosis(&desk(3), "a.c", &source);
    assert_eq!((&found["line"], &found["also"][0]["line"]), (&Value::Null, &json!(6)), "{found}");
}

#[test]
fn a_short_search_does_not_answer_for_a_longer_one() {
    let (desk, source) = (desk(9), format!("{C}// No other test builds this.\n"));
    desk.write("a.c", &source);
    desk.run(&["grade", "tests", "a.c", "--explain", "--edit-budget", "500ms"]).exits(1);
    assert_eq!(diagnosis(&desk, "a.c", &source)["line"], json!(5));
}

#[test]
fn an_edit_that_passes_the_cases_must_survive_a_search() {
    let desk = desk(1);
    desk.write("tests/input.format", "a b\nwhere\n0 <= a, b <= 10\n");
    desk.write("right.c", C.replace("< 7", "<= 7"));
    desk.write("a.c", C.replace("3 <= x && x < 7", "2 < x && x < 7"));
    let run = explained(&desk, &["stress", "tests", "a.c", "--reference", "right.c"]).exits(1);
    run.says("with `<=` in place of `<`, it passes").says("fresh inputs").says("a.c:5");
    desk.write("b.c", C.replace("3 <= x && x < 7", "4 < x && x < 6"));
    let run = explained(&desk, &["stress", "tests", "b.c", "--reference", "right.c"]).exits(1);
    assert!(!run.stdout.contains("fresh inputs"), "{}", run.stdout);
}

#[test]
fn a_student_gets_the_line_and_the_kind_but_never_the_edit() {
    let desk = desk(9);
    desk.write("class/ann.c", C);
    explained(&desk, &["batch", "tests", "class", "--feedback", "pages"]).says("in place of");
    let page = std::fs::read_dir(desk.path("pages"))
        .unwrap()
        .map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap());
    let page: String = page.collect();
    assert!(
        page.contains("ann.c:5")
            && page.contains("a condition or a bound")
            && !page.contains("in place of")
    );
}
