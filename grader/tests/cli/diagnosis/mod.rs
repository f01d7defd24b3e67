//! The cause and the line of a failure.

mod corpus;
mod experiments;

use serde_json::Value;

use crate::support::{Desk, Run, repository, require};

/// With the diagnosis on, as users have it.
fn run(desk: &Desk, args: &[&str]) -> Run {
    Run::of(desk.command(args).env_remove("VERDIKT_NO_EXPLAIN"))
}

fn grade(desk: &Desk, args: &[&str]) -> Value {
    run(desk, &[&["grade", "--json", "-"], args].concat()).submission()
}

/// Its sum overflows on the secret case, at line 5.
const OVERFLOWS: &str = r#"#include <stdio.h>
int main(void) {
    int a, b;
    scanf("%d %d", &a, &b);
    printf("%d\n", a + b);
}
"#;

fn adding(desk: &Desk) {
    desk.write("add/sample/1.in", "1 2\n");
    desk.write("add/sample/1.ans", "3\n");
    desk.write("add/secret/1.in", "1957747793 424238335\n");
    desk.write("add/secret/1.ans", "2381986128\n");
}

#[test]
fn the_cause_and_the_line_come_under_the_failure_and_change_nothing_else() {
    let desk = Desk::new();
    adding(&desk);
    desk.write("my sums.c", OVERFLOWS);
    let shown = run(&desk, &["grade", "add", "my sums.c"]).exits(1).says(
        "-1912981168\"\n  why    signed overflow: 1957747793 + 424238335 does not fit an int\n         \
         my sums.c:5   printf(\"%d\\n\", a + b);\n  input",
    );
    assert!(!shown.stdout.contains("runtime error"), "{}", shown.stdout);
    run(&desk, &["grade", "add", "my sums.c", "--verbose"]).says("my sums.c:5:5: runtime error");

    let with = grade(&desk, &["add", "my sums.c"]);
    let without = grade(&desk, &["add", "my sums.c", "--no-explain"]);
    assert_eq!(
        (&with["diagnosis"]["file"], &with["diagnosis"]["line"]),
        (&"my sums.c".into(), &5.into())
    );
    assert!(without["diagnosis"].is_null());
    assert_eq!((&with["verdict"], &with["score"]), (&without["verdict"], &without["score"]));
}

#[test]
fn run_explains_a_failure_beside_an_output_that_stays_untouched() {
    let desk = Desk::new();
    desk.write("a.c", OVERFLOWS);
    desk.write("b.c", OVERFLOWS.replace("a + b", "a / (b - 424238335)"));
    let input = desk.write("in.txt", "1957747793 424238335\n");
    let run = |args: &[&str]| {
        let input = std::fs::File::open(&input).unwrap();
        Run::of(desk.command(args).env_remove("VERDIKT_NO_EXPLAIN").stdin(input))
    };
    let crashed = run(&["run", "b.c"]).exits(1).says("why    division by zero\n         b.c:5");
    assert_eq!(crashed.stdout, "");
    assert!(!run(&["run", "a.c"]).exits(0).stderr.contains("why"));
    let checked = run(&["run", "a.c", "--explain"]).exits(0).says("signed overflow").says("a.c:5");
    assert_eq!(checked.stdout, "-1912981168\n");
}

#[test]
fn a_diagnosis_is_remembered_and_a_missing_runtime_costs_one_note() {
    let desk = Desk::with_own_cache();
    adding(&desk);
    desk.write("a.c", OVERFLOWS);
    desk.write("copy.c", OVERFLOWS);
    run(&desk, &["grade", "add", "a.c"]).says("a.c:5");
    std::fs::remove_dir_all(desk.path("cache/verdikt/programs-2")).unwrap();
    run(&desk, &["grade", "add", "copy.c"]).says("copy.c:5");
    assert_eq!(desk.path("cache/verdikt/programs-2").read_dir().unwrap().count(), 1);

    desk.write(
        "config/verdikt/languages.toml",
        "languages.c.variants.checked.add = ['-lasan-gone']",
    );
    let skipped = run(&desk, &["grade", "add", "a.c"]).exits(1).says("modulo 2^32");
    assert!(skipped.stderr.starts_with("note: diagnosis skipped: install the compiler's libasan"));
    assert_eq!(skipped.stderr.lines().count(), 1);
}

#[test]
fn a_binary_gets_what_needs_no_source() {
    let desk = Desk::new();
    adding(&desk);
    desk.write("a.c", OVERFLOWS);
    Run::of(desk.program("cc").args(["-w", "a.c", "-o", "built"])).exits(0);
    let diagnosis = grade(&desk, &["add", "./built"])["diagnosis"].take();
    assert_eq!((&diagnosis["kind"], &diagnosis["line"]), (&"wrapped_output".into(), &Value::Null));
}

#[test]
fn input_that_is_read_by_its_name_and_ignored_was_still_read() {
    let desk = Desk::new();
    adding(&desk);
    desk.write("reads.sh", "cat /dev/stdin >/dev/null; echo 70");
    desk.write("deaf.sh", "echo 70");
    assert!(grade(&desk, &["add", "reads.sh"])["diagnosis"].is_null());
    assert_eq!(grade(&desk, &["add", "deaf.sh"])["diagnosis"]["kind"], "unread_input");
}

#[test]
fn an_accepted_program_is_checked_only_on_request() {
    let desk = Desk::new();
    adding(&desk);
    let source = r#"#include <stdio.h>
long long v[2];
int main(void) {
    int n = 0;
    while (scanf("%lld", v + n) == 1) n++;
    printf("%lld\n", v[0] + v[1] + (v[0] > 9 && v[n] == 77));
}
"#;
    desk.write("lucky.c", source);
    assert!(grade(&desk, &["add", "lucky.c"])["diagnosis"].is_null());
    run(&desk, &["grade", "add", "lucky.c", "--explain"])
        .exits(0)
        .says("passed the case secret/1 in spite of undefined behaviour\n  why    index out of range: 2")
        .says("lucky.c:6");
}

#[test]
fn explain_claims_no_clean_result_where_it_has_no_checks() {
    let desk = Desk::new();
    adding(&desk);
    desk.write("sound.c", OVERFLOWS.replace("int a", "long long a").replace("%d", "%lld"));
    run(&desk, &["grade", "add", "sound.c", "--explain"]).exits(0).says("found no undefined");
    if require("python3") {
        desk.write("sound.py", "print(sum(map(int, input().split())))\n");
        run(&desk, &["grade", "add", "sound.py", "--explain"]).exits(0).says("checked nothing");
    }
}

#[test]
fn a_fault_in_the_authors_header_is_placed_there_for_github_too() {
    let desk = Desk::new();
    adding(&desk);
    desk.write("work/lib/sum.h", "static int sum(int a, int b) {\n    return a + b;\n}\n");
    desk.write(
        "work/main.c",
        format!("#include \"lib/sum.h\"\n{}", OVERFLOWS.replace("a + b", "sum(a, b)")),
    );
    let mut command = desk.command(&["grade", "add", "work", "--explain"]);
    Run::of(command.env("GITHUB_ACTIONS", "true")).says("::error file=work/lib/sum.h,line=2,");
}

#[test]
fn of_a_secret_case_a_student_sees_the_kind_and_the_line_alone() {
    if !require("python3") {
        return;
    }
    let desk = Desk::new();
    adding(&desk);
    let leaks = "a, b = map(int, input().split())\n\
                 if a > 9: raise type(f'Leak{a}', (Exception,), {})(b)\nprint(a + b)\n";
    desk.write("class/kim.py", leaks);
    desk.write("class/lee.c", OVERFLOWS);
    desk.write("class/park.c", OVERFLOWS);
    let batch =
        ["batch", "add", "class", "--feedback", "pages", "--html", "class.html", "--json", "-"];
    assert!(run(&desk, &batch).submission()["diagnosis"].is_null());
    let report = run(&desk, &[&batch[..], &["--explain"]].concat()).json();
    assert_eq!(report["submissions"][2]["diagnosis"]["file"], "park.c");
    run(&desk, &["batch", "add", "class", "--explain"]).says("park.c:5: signed overflow");
    assert!(desk.read("class.html").contains("1957747793 + 424238335 does not fit an int"));
    run(&desk, &["grade", "add", "class/kim.py", "--gradescope", "results.json"])
        .says("Leak1957747793");

    let page = |student: &str| {
        let pages = desk.path("pages").read_dir().unwrap().map(|entry| entry.unwrap());
        let mut own = pages.filter(|page| page.file_name().to_string_lossy().starts_with(student));
        desk.read(own.next().unwrap().path())
    };
    for (text, kind, place) in [
        (page("kim"), "an uncaught exception", "kim.py:2"),
        (page("park"), "a value does not fit its type", "park.c:5"),
        (desk.read("results.json"), "an uncaught exception", "kim.py:2"),
    ] {
        assert!(text.contains(kind) && text.contains(place), "{text}");
        assert!(
            ["Leak", "1957747793", "424238335"].iter().all(|secret| !text.contains(secret)),
            "{text}"
        );
    }
}

#[test]
fn an_interactive_failure_shows_what_was_said_and_a_deadlock_says_to_flush() {
    let desk = Desk::new();
    desk.write("talk/problem.yaml", "validation: custom interactive\n");
    desk.write("talk/data/secret/1.in", "21\n");
    desk.write("talk/data/secret/1.ans", "42\n");
    desk.write(
        "talk/output_validators/judge/judge.sh",
        "cat \"$1\"; read -r said; [ \"$said\" = 42 ] && echo right && exit 42; exit 43\n",
    );
    desk.write("reads-on.py", "input()\nprint(1, flush=True)\ninput()\n");
    if require("python3") {
        let diagnosis = grade(&desk, &["talk", "reads-on.py"])["diagnosis"].take();
        assert_eq!((&diagnosis["kind"], &diagnosis["line"]), (&"dialogue".into(), &Value::Null));
    }
    desk.write("wrong.sh", "read -r n; echo $((n + n + 5))");
    desk.write(
        "silent.c",
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); scanf(\"%*s\"); }",
    );
    run(&desk, &["grade", "talk", "wrong.sh", "--time-limit=0.3s"])
        .says("  talk   judge    21\n         program  47\n");
    run(&desk, &["grade", "talk", "silent.c", "--time-limit=0.3s"])
        .says("both sides are waiting")
        .says("flush the output after each line");
}

#[test]
fn stress_diagnoses_the_shrunk_input() {
    let desk = Desk::new();
    desk.write(
        "divides.c",
        "#include <stdio.h>\nint main(void) {\n    int n;\n    scanf(\"%d\", &n);\n    printf(\"%d\\n\", 9 / (n / 99));\n}\n",
    );
    let stress = ["stress", "zorder", "divides.c", "--seed=1"];
    run(&desk, &stress).exits(1).says("why       division by zero\n            divides.c:5");
    assert!(!run(&desk, &[&stress[..], &["--no-explain"]].concat()).stdout.contains("why"));
}

#[test]
fn a_run_that_is_cut_short_says_that_a_full_one_might_name_the_mistake() {
    let (desk, hint) = (Desk::new(), "might name a known mistake");
    let known = repository().join("testdata/asteroids/submissions/wrong_answer/joins_edges.c");
    desk.run(&["grade", "asteroids", known.to_str().unwrap(), "--fail-fast"]).says(hint);
    desk.write("other.sh", "echo 987654");
    assert!(!desk.run(&["grade", "asteroids", "other.sh", "--fail-fast"]).stderr.contains(hint));
}
