//! Failures that need a large input, slow references, and the worst input.

use super::packages::{GENERATOR, SOLUTION, VALIDATOR};
use super::{row, stress};
use crate::support::Desk;

/// `shapes.c N SHAPE` prints N numbers that rise, fall or are all equal.
const SHAPES: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    int n = atoi(argv[1]);
    printf("%d\n", n);
    for (int i = 1; i <= n; i++)
        printf("%d%c", *argv[2] == 'u' ? i : *argv[2] == 'd' ? n - i : 7, i < n ? ' ' : '\n');
}"#;

/// Inserts into a sorted list, which is quadratic when the numbers fall.
const INSERTION: &str = r#"#include <stdio.h>
volatile int a[400000];
int main() {
    int n, item, j;
    scanf("%d", &n);
    for (int i = 0; i < n && scanf("%d", &item); a[j] = item, i++)
        for (j = i; j && a[j - 1] > item; j--) a[j] = a[j - 1];
    printf("%d\n", a[n - 1]);
}"#;

fn desk(cases: &str) -> Desk {
    let desk = Desk::new();
    desk.write("max/generators/gen.c", GENERATOR);
    desk.write("max/generators/shapes.c", SHAPES);
    let cases: String = cases.lines().map(|case| format!("      - {case}\n")).collect();
    let plan =
        format!("solution: /submissions/accepted/right.c\ndata:\n  secret:\n    data:\n{cases}");
    desk.write("max/generators/generators.yaml", plan);
    desk.write("max/input_validators/valid.c", VALIDATOR);
    desk.write("max/submissions/accepted/right.c", SOLUTION);
    desk.write(
        "max/problem.yaml",
        "problem_format_version: 2025-09\nname: Max\nlimits: {time_limit: 0.3}\n",
    );
    desk
}

#[test]
fn a_plan_of_large_cases_still_gives_tiny_inputs() {
    let desk = desk("large: gen.c 100000 {seed}");
    desk.write("wrong.c", SOLUTION.replace("-1000", "0"));
    assert_eq!(stress(&desk, "max wrong.c --out -").exits(1).stdout, "2\n-1 -1\n");
}

#[test]
fn a_shape_that_the_plan_has_only_in_small_is_the_worst_at_full_size() {
    let desk = desk("up: shapes.c 400000 up\ndown: shapes.c 50 down\nsame: shapes.c 400000 same");
    desk.write("insertion.c", INSERTION);
    let run = stress(&desk, "max insertion.c --maximize time --out worst.in").exits(1);
    assert_eq!(row(&run, "found by"), "shapes.c 400000 down");
    assert!(desk.read("worst.in").starts_with("400000\n399999 399998 "));
}

#[test]
fn the_hungriest_input_is_found_with_no_reference_and_written_within_the_limit() {
    let desk = Desk::new();
    desk.write("shapes.c", SHAPES);
    let source = "#include <stdio.h>\n#include <stdlib.h>\n\
        int main() { int n, first; scanf(\"%d %d\", &n, &first); volatile char *p = malloc(1 << 26);\n\
        for (int i = 0; i < first << 20; i += 512) p[i] = 1; }";
    desk.write("hungry.c", source);
    let line = ". hungry.c --maximize memory --generator 'shapes.c 61 up' --generator 'shapes.c 61 down' --runs 12";
    stress(&desk, &format!("{line} --out worst.in")).exits(0).says("% of the limit of 128 MiB");
    assert!(desk.read("worst.in").starts_with("61\n60 59 "));
    stress(&desk, &format!("{line} --memory-limit 48M")).exits(1).says("MLE on the worst input");
}

#[test]
fn a_brute_force_that_never_ends_on_long_inputs_does_not_hide_a_crash_there() {
    let desk = desk("small: gen.c 4 {seed}");
    desk.write("brute.c", SOLUTION.replace("item > best)", "item > best && (n < 20 || pause()))"));
    desk.write(
        "crash.c",
        SOLUTION.replace("    printf", "    if (ftell(stdin) > 300000) return 3;\n    printf"),
    );
    let words = [
        "stress",
        "max",
        "crash.c",
        "--reference",
        "brute.c",
        "--generator=max/generators/gen.c 100000",
        "--budget",
        "6s",
        "--shrink-budget",
        "1ms",
    ];
    let run = desk.run(&words).exits(1).says("exited with code 3");
    assert!(!run.stdout.contains("expected"), "{}", run.stdout);
}

#[test]
fn a_case_that_exists_is_not_made_again_and_the_coverage_is_said() {
    let desk = desk("once: once.c");
    // Each run of this generator would give another input.
    let source = "#include <stdio.h>\n#include <time.h>\n\
        int main() { struct timespec t; clock_gettime(0, &t); printf(\"2\\n1 %ld\\n\", t.tv_nsec); }";
    desk.write("max/generators/once.c", source);
    desk.write("last.c", "#include <stdio.h>\nint main() { int x; while (scanf(\"%d\", &x) == 1); printf(\"%d\", x - 1); }");
    desk.run(&["generate", "max"]).exits(0);
    let made = desk.read("max/data/secret/1-once.in");
    stress(&desk, "max max/submissions/accepted/right.c")
        .exits(0)
        .says("1 of 1 shape at full size");
    std::fs::remove_dir_all(desk.path("max/input_validators")).unwrap();
    assert_eq!(stress(&desk, "max last.c --out -").exits(1).stdout, made);
}

#[test]
fn an_overflow_on_an_input_that_the_reference_cannot_answer_is_shown_with_its_line() {
    let desk = Desk::new();
    desk.write("shapes.c", SHAPES);
    let pairs = |kind: &str, start: &str| {
        format!(
            "#include <stdio.h>\nint main() {{ {kind} n = 0; int read; scanf(\"%d\", &read); {start}\n\
             for (int i = 0; i < read; i++) n += i;\nprintf(\"%lld\\n\", (long long) n); }}"
        )
    };
    desk.write("brute.c", pairs("long long", "if (read > 100) return 1;"));
    let line = "--reference brute.c --generator 'shapes.c 9 up' --generator 'shapes.c 70000 up' \
        --runs 2 --explain";
    for (kind, overflows) in [("int", true), ("long long", false)] {
        desk.write("pairs.c", pairs(kind, ""));
        let run = stress(&desk, &format!(". pairs.c {line}")).exits(0);
        assert_eq!(run.stdout.contains("pairs.c:3"), overflows, "{}", run.stdout);
    }
}
