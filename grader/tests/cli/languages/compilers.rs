//! Compile errors, and compilers as confined programs.

use super::*;

#[test]
fn a_compile_error_names_the_authors_file_and_line() {
    check("내 답.c", "int main() {\nreturn x; }", "CE", "내 답.c:2:");
    check("kim.c", "", "CE", "the file is empty");
    check("kim.rs", "fn main() {\nx }", "CE", "kim.rs:2:");
    check("kim.java", java("int n = x;"), "CE", "kim.java:2:");
    check("kim.py", "n = 1\nif n\n", "CE", "\"kim.py\", line 2");
    check("kim.js", "let n;\nlet n;", "CE", "kim.js:2");
}

#[test]
fn a_compile_error_is_that_of_the_standard_that_the_author_meant() {
    if require("g++") {
        let desk = desk();
        desk.write("a.cpp", "consteval int f() { return 1; }\nint main() { return typo; }");
        let message = desk.grade(&["tests", "a.cpp"])["detail"].to_string();
        assert!(message.contains("typo") && !message.contains("consteval"), "{message}");
    }
}

#[test]
fn a_missing_name_fails_at_once_unless_another_standard_may_have_it() {
    let is_gcc = |desk: &Desk| {
        !crate::support::Run::of(desk.program("g++").arg("--version")).stdout.contains("clang")
    };
    let desk = desk();
    if !require("g++") || !is_gcc(&desk) {
        return;
    }
    let graded = |top: &str, body: &str| {
        let headers = "#include <cstdio>\n#include <numeric>\n#include <set>\nusing namespace std;";
        desk.write("a.cpp", format!("{headers}\n{top}\nint main() {{ {body};\nputs(\"42\"); }}"));
        desk.grade(&["tests", "a.cpp", "--no-explain"])
    };
    // Only the first standard's message ends at `midpoint`. A later one's would name `second_slip`.
    for slip in ["m = 1", "valeu(1)", "Node a", "set<int>().isnert(1)", "P().size", "std::sortt()"]
    {
        let result = graded("struct P {};", &format!("{slip};\nmidpoint(1, 3);\nsecond_slip"));
        let message = result["detail"].to_string();
        assert_eq!(result["verdict"], "CE");
        assert!(message.contains("a.cpp:6:") && !message.contains("second_slip"), "{message}");
    }
    for (top, body) in [
        ("", "midpoint(1, 3)"),
        ("", "set<int>().contains(1)"),
        ("struct S : set<int> { bool f() { return contains(1); } };", ""),
        ("namespace own { struct T {}; template <int> void f(T) {} }", "f<1>(own::T())"),
        ("#if __cplusplus < 201703L\nint older;\n#endif", "older = 1"),
        ("constinit int newer = 1;", ""),
    ] {
        assert_eq!(graded(top, body)["verdict"], "AC", "{top} {body}");
    }
}

#[test]
fn a_compiler_cannot_read_the_answer() {
    let desk = desk();
    let answer = desk.path("tests/1.ans");
    for (name, source) in [
        ("a.c", format!("int main() {{ printf(\"%d\",\n#include {answer:?}\n); }}")),
        ("b.c", format!("asm({:?});\nint main() {{}}", format!(".incbin {answer:?}"))),
        ("a.rs", format!("fn main() {{ print!(include_str!({answer:?})) }}")),
    ] {
        if can_run(name) {
            desk.write(name, source);
            graded(&desk, name, &[], "CE", "1.ans");
        }
    }
}

#[test]
fn including_an_endless_file_is_a_compile_error() {
    // Clang takes a device for an empty file, and words the limit on nesting otherwise.
    let is_clang = crate::support::Run::of(Desk::new().program("gcc").arg("--version"))
        .stdout
        .contains("clang");
    check(
        "a.c",
        "#include \"/dev/zero\"\n",
        "CE",
        if is_clang { "main" } else { "the compiler ran out of" },
    );
    check("a.c", "#include __FILE__\n", "CE", if is_clang { "a.c:1" } else { "nested" });
}

#[test]
fn a_source_cannot_pass_its_error_off_as_the_hosts() {
    check("a.c", "#error No space left on device\n", "CE", "No space left");
}
