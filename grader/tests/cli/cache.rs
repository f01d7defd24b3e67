//! What is remembered between runs never outlives what it was made from.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use walkdir::WalkDir;

use crate::support::{Desk, Run, VERDIKT, require};

#[test]
fn a_damaged_entry_of_any_kind_is_made_again() {
    let desk = Desk::with_own_cache();
    desk.write("p/problem.yaml", "problem_format_version: 2025-09\nname: p\n");
    desk.write("p/generators/generators.yaml", "data: {secret: {data: [a: {in: '21'}]}}");
    desk.write("p/submissions/accepted/twice.sh", "read n; echo $((2 * n))\n");
    desk.write("class/right.sh", "echo 42\n");
    desk.write("class/wrong.sh", "echo 24\n");
    let batch = || desk.run(&["batch", "p", "class", "--json", "-"]).says("judging 2 ").json();
    batch();
    for entry in WalkDir::new(desk.path("cache")).into_iter().map(Result::unwrap) {
        // Each file keeps its size.
        if let Ok(text) = fs::read_to_string(entry.path()) {
            desk.write(
                entry.path(),
                text.replace("42", "24").replace("AC", "WA").replace("WA", "RE"),
            );
        }
    }
    let rows = batch()["submissions"].take();
    assert_eq!([&rows[0]["verdict"], &rows[1]["verdict"]], ["AC", "WA"]);
}

#[test]
fn an_edited_header_on_the_include_path_is_built_again() {
    let desk = Desk::new();
    desk.write_cases(&[("", "2")]);
    let library = desk.path("lib");
    let table = format!(
        "languages.c.compile = ['{{cc}}', '-I{0}', '-o', 'a.out', '{{sources}}']\ntools.cc.readable = ['{0}']",
        library.display()
    );
    desk.write("config/verdikt/languages.toml", table);
    desk.write("class/a.c", "#include <stdio.h>\n#include <deep/k.h>\nint main() { puts(K); }");
    for (value, verdict) in [("2", "AC"), ("3", "WA")] {
        desk.write("lib/deep/k.h", format!("#define K \"{value}\"\n"));
        assert_eq!(desk.grade(&["tests", "class/a.c"])["verdict"], verdict);
        assert_eq!(
            desk.run(&["batch", "tests", "class", "--json", "-"]).submission()["verdict"],
            verdict
        );
    }
}

fn headers(desk: &Desk) -> usize {
    let files = WalkDir::new(desk.path("cache")).into_iter().flatten();
    files.filter(|file| file.path().extension() == Some("gch".as_ref())).count()
}

/// Stands in for the library's header, which takes seconds to compile. Like it, it has no guard.
const SMALL_HEADER: &str = "#include <assert.h>\n#include <stdio.h>\n#include <time.h>\n";

#[test]
fn programs_get_the_same_results_from_a_cold_and_a_warm_cache() {
    if !require("g++") {
        return;
    }
    let desk = Desk::with_own_cache();
    desk.write_cases(&[("", "42")]);
    desk.write("lib/bits/stdc++.h", SMALL_HEADER);
    let all = "#include <bits/stdc++.h>\n";
    let main = |value: &str| format!("int main() {{ printf(\"%d\", int({value})); }}\n");
    let programs = [
        ("twice", format!("{all}{all}{}", main("42")), "AC"),
        ("in_header", format!("{all}#include \"own.h\"\n{}", main("K")), "AC"),
        ("time", format!("{all}#include \"time.h\"\n{}", main("K + 0 * clock()")), "AC"),
        ("angled", format!("{all}#include <own.h>\n{}", main("K")), "AC"),
        ("ndebug", format!("{all}#define NDEBUG\n{all}{}", main("(assert(0), 42)")), "AC"),
        ("defined", format!("#define NDEBUG\n{all}{}", main("(assert(0), 42)")), "AC"),
        ("asserts", format!("{all}{}", main("(assert(0), 42)")), "RE"),
        ("counter", format!("{all}{}", main("__COUNTER__ + 41")), "WA"),
        ("clash", format!("{all}int clock;\n{}", main("42")), "CE"),
        ("semicolon", format!("{all}int a\n{}", main("42")), "CE"),
    ];
    for (name, code, _) in &programs {
        desk.write(format!("{name}/main.cpp"), code);
        desk.write(format!("{name}/own.h"), format!("{all}#define K 42\n"));
        desk.write(format!("{name}/time.h"), "#define K 42\n");
    }
    let grade = |name: &str| {
        let flags = ["--standard", "c++17", "--compile-flags", "-isystem lib"];
        let row = desk.grade(&[&["tests", name], &flags[..]].concat());
        (row["verdict"].clone(), row["detail"].clone())
    };
    let cold = programs.each_ref().map(|(name, _, verdict)| {
        fs::remove_dir_all(desk.path("cache")).ok();
        let result = grade(name);
        assert_eq!(result.0, *verdict, "{name}: {result:?}");
        result
    });
    for ((name, ..), cold) in programs.iter().zip(cold) {
        assert_eq!(grade(name), cold, "{name}");
        assert_eq!(headers(&desk), 1);
    }
}

#[test]
fn a_header_that_finds_no_room_is_not_compiled_on_every_build() {
    if !require("g++") {
        return;
    }
    let desk = Desk::with_own_cache();
    desk.write_cases(&[("", "42")]);
    desk.write("lib/bits/stdc++.h", format!("{SMALL_HEADER}#include <string>\n"));
    // The limit on a file's size lets the program through, and not the header.
    // In the third round there is room again, so a new attempt would leave a header.
    for (round, blocks) in ["6000", "6000", "unlimited"].iter().enumerate() {
        let main = format!("int main() {{ puts(\"42\"); }} // {round}");
        desk.write("a.cpp", format!("#include <bits/stdc++.h>\n{main}"));
        let script = format!("ulimit -f {blocks}; {VERDIKT} grade tests a.cpp \"$0\"");
        Run::of(desk.program("sh").args(["-c", &script, "--compile-flags=-isystem lib"])).exits(0);
    }
    assert_eq!(headers(&desk), 0);
}

#[test]
fn a_references_answers_follow_its_library_whatever_the_path() {
    let desk = Desk::new();
    let library = "a,b:c=d #$'e";
    let flags = format!("-I first -I \"{}\"", library.replace('$', "\\$"));
    desk.write("first/other.h", "");
    desk.write(
        "p/problem.yaml",
        "problem_format_version: 2025-09\nname: p\nlimits: {time_limit: 5}",
    );
    desk.write("p/generators/generators.yaml", "data: {secret: {data: [a: {in: '21'}]}}");
    desk.write(
        "p/submissions/accepted/a.c",
        "#include <stdio.h>\n#include <k.h>\nint main() { puts(K); }",
    );
    desk.write("s.sh", "echo 1");
    let run = |words: &[&str]| desk.run(&[words, &["--compile-flags", &flags]].concat());
    desk.write(format!("{library}/k.h"), "#define K \"1\"\n");
    run(&["generate", "p"]).exits(0);
    run(&["grade", "p", "s.sh"]).exits(0);
    desk.write(format!("{library}/k.h"), "#define K \"2\"\n");
    run(&["grade", "p", "s.sh"]).exits(1);
    // A header that appears earlier on the path hides the other.
    desk.write("first/k.h", "#define K \"1\"\n");
    run(&["grade", "p", "s.sh"]).exits(0);
}

#[test]
fn a_saved_result_follows_the_python_modules_that_are_installed() {
    if !require("python3") {
        return;
    }
    let desk = Desk::new();
    desk.write_cases(&[("", "42")]);
    desk.write("class/a.py", "import aid\nprint(aid.K)\n");
    Run::of(desk.program("python3").args(["-m", "venv", "--without-pip", "venv"])).exits(0);
    let library = fs::read_dir(desk.path("venv/lib")).unwrap().next().unwrap().unwrap().path();
    let verdict = || {
        let mut batch = desk.command(&["batch", "tests", "class", "--json", "-"]);
        Run::of(batch.env("PATH", desk.path("venv/bin"))).submission()["verdict"].take()
    };
    assert_eq!(verdict(), "RE");
    desk.write(library.join("site-packages/aid/__init__.py"), "from aid.deep.k import K\n");
    for (value, expected) in [(42, "AC"), (41, "WA")] {
        desk.write(library.join("site-packages/aid/deep/k.py"), format!("K = {value}\n"));
        assert_eq!(verdict(), expected);
    }
}

#[test]
fn a_build_follows_the_scripts_behind_its_compiler() {
    let desk = Desk::new();
    desk.write_cases(&[("", "42")]);
    desk.write("a.c", "#include <stdio.h>\nint main() { printf(\"%d\", K); }");
    let script = |name: &str, line: &str| {
        let path = desk.write(name, format!("#!/bin/sh\n{line} \"$@\"\n"));
        fs::set_permissions(&path, Permissions::from_mode(0o755)).unwrap();
        path.display().to_string()
    };
    fs::create_dir_all(desk.path("kit/lib")).unwrap();
    let outer = script("kit/bin/outer", "exec inner");
    let table = format!(
        "languages.c.tools = ['outer', 'cc']\ntools.outer.commands = ['{outer}']\n\
         languages.c.compile = ['{{outer}}', '-o', 'a.out', '{{sources}}']"
    );
    desk.write("config/verdikt/languages.toml", table);
    for (value, verdict) in [(42, "AC"), (41, "WA")] {
        script("kit/bin/inner", &format!("exec gcc -DK={value}"));
        assert_eq!(desk.grade(&["tests", "a.c"])["verdict"], verdict);
    }
}
