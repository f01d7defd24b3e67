//! A finding is the cause only if an experiment ties it to the failure.

use serde_json::Value;

use super::grade;
use crate::support::{Desk, require};

fn diagnose(name: &str, source: &str, cases: &[(&str, &str)]) -> Value {
    let desk = Desk::new();
    desk.forget_diagnoses();
    desk.write_cases(cases);
    desk.write(name, source);
    grade(&desk, &["tests", name])["diagnosis"].take()
}

/// A C program whose lines are those of `body`.
fn in_main(body: &str) -> String {
    format!("int main() {{ int n; scanf(\"%d\", &n); {body} }}")
}

fn kind_and_line(diagnosis: &Value) -> (&str, u64) {
    (diagnosis["kind"].as_str().unwrap_or("none"), diagnosis["line"].as_u64().unwrap_or(0))
}

#[test]
fn a_harmless_fault_beside_the_real_one_is_only_mentioned() {
    // Each passes the first case, and fails the second for lack of a rule that no small edit adds.
    let cases = [("1", "odd small"), ("99999", "odd large")];
    for (body, kind) in [
        ("int a[4] = {0};\nvolatile int next = a[n % 5];\nputs(\"odd small\");", "out_of_range"),
        (
            "\nint square = n * n;\nprintf(\"%s small\", square % 2 ? \"odd\" : \"even\");",
            "overflow",
        ),
        ("\nint count;\nputs(count + n > 999999 ? \"odd huge\" : \"odd small\");", "uninitialised"),
    ] {
        let diagnosis = diagnose("a.c", &in_main(body), &cases);
        assert_eq!(kind_and_line(&diagnosis), ("unexplained", 0), "{diagnosis}");
        assert_eq!(kind_and_line(&diagnosis["also"][0]), (kind, 2), "{diagnosis}");
    }
}

#[test]
fn a_fault_whose_removal_changes_the_wrong_output_gets_its_line() {
    for (body, (input, answer), kind) in [
        (
            "int idle = n * n;\nlong long r = n * 70000;\nprintf(\"%lld\", r);",
            ("70000", "4900000000"),
            "overflow",
        ),
        ("\nlong long r = 1 << n;\nprintf(\"%lld\", r);", ("40", "1099511627776"), "overflow"),
        (
            "long long r = n * 1LL * n;\nprintf(\"%d\", (int)r);",
            ("70000", "4900000000"),
            "overflow",
        ),
        ("\nif (n = 1) n = 7;\nprintf(\"%d\", n);", ("2", "2"), "warning"),
        ("\nprintf(\"%d\", n / 2.0);", ("3", "1.500000"), "warning"),
        (
            "int ways[9];\nint *cost = malloc(36); ways[0] = 1;\n\
             for (int i = 1; i <= n; i++) ways[i] = 1, cost[i] = cost[i - 1] + ways[i - 1];\n\
             printf(\"%d\", cost[n]);",
            ("5", "6"),
            "uninitialised",
        ),
    ] {
        let source = format!("void *malloc(unsigned long); {}", in_main(body));
        let diagnosis = diagnose("a.c", &source, &[(input, answer)]);
        assert_eq!(kind_and_line(&diagnosis), (kind, 2), "{diagnosis}");
    }
}

#[test]
fn a_warning_counts_only_on_a_line_that_ran() {
    let body = "if (n > 5)\nif (n = 9) n++;\nn == 3;\nputs(\"no\");";
    let also = diagnose("a.c", &in_main(body), &[("1", "yes")])["also"].take();
    assert_eq!(
        also.as_array().unwrap().iter().map(kind_and_line).collect::<Vec<_>>(),
        [("warning", 3)]
    );
}

#[test]
fn a_reference_into_a_vector_that_has_moved_is_found_with_debug_mode_off() {
    if !require("g++") {
        return;
    }
    let source = "#undef _GLIBCXX_DEBUG\n#include <cstdio>\n#include <vector>\n\
        int main() { int n; scanf(\"%d\", &n); std::vector<int> v(1); int &count = v[0];\n\
        while (n--) v.push_back(n);\ncount = v.size();\nprintf(\"%d\", v[0]); }";
    assert_eq!(kind_and_line(&diagnose("a.cpp", source, &[("9", "10")])), ("use_after_free", 6));
}

#[test]
fn a_pattern_is_named_only_if_every_wrong_output_shows_it() {
    let kind = |source, cases: &[_]| diagnose("a.sh", source, cases)["kind"].take();
    let echo = "read -r line; echo $line";
    assert_eq!(kind(echo, &[("1", "2"), ("5", "6")]), "off_by_one");
    assert_eq!(kind(echo, &[("1", "2"), ("5", "4")]), Value::Null);
    assert_eq!(kind(echo, &[("1", "2"), ("5", "5")]), Value::Null);
    assert_eq!(kind(echo, &[("12", "1 2"), ("345", "3 4 5")]), "missing_spaces");
    assert_eq!(kind(echo, &[("12", "1 2"), ("345", "3 4")]), Value::Null);
}
