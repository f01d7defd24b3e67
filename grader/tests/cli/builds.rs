//! What a build may read, and the shortcuts that must not change what it makes.

use crate::support::{Desk, require};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write_cases(&[("", "42")]);
    desk
}

#[test]
fn a_precompiled_header_is_used_only_where_it_changes_nothing() {
    if !require("g++") {
        return;
    }
    let desk = Desk::with_own_cache();
    desk.write_cases(&[("", "42")]);
    // This small header stands in for the library's. It tells which file was being compiled.
    desk.write("lib/bits/stdc++.h", "#include <stdio.h>\n#ifndef ANSWER\n#define ANSWER 42\n#endif\nconst char *read_as = __BASE_FILE__;\n");
    let grade = |before: &str, number: usize| {
        let main =
            format!("int main() {{ printf(\"%d\", ANSWER); fputs(read_as, stderr); }} // {number}");
        desk.write("a.cpp", format!("{before}\n#include <bits/stdc++.h>\n{main}"));
        desk.run(&["grade", "tests", "a.cpp", "--verbose", "--compile-flags", "-isystem lib"])
    };
    grade("// A first build is not held up.", 1).exits(0).says("stderr a.cpp");
    grade("// Nor is the one that starts on the header.", 5).exits(0).says("stderr a.cpp");
    grade("// A comment changes nothing.", 2).exits(0).says("stderr precompiled.h");
    grade("#define ANSWER 7", 3).exits(1).says("stderr a.cpp");
    grade("#pragma GCC optimize(\"O3\")", 4).exits(0).says("stderr a.cpp");
}

#[test]
fn a_missing_semicolon_is_compiled_once_and_a_newer_standard_still_gets_its_turn() {
    if !require("g++") {
        return;
    }
    let desk = desk();
    // Any build but the first would succeed.
    desk.write("a.cpp", "int main() {\n#if __cplusplus == 201703\nreturn 0\n#endif\n}");
    assert_eq!(desk.grade(&["tests", "a.cpp"])["verdict"], "CE");
    desk.write("b.cpp", "#include <cstdio>\ntemplate <class T> int f(T n) requires true { return n; }\nint main() { printf(\"%d\", f(42)); }");
    assert_eq!(desk.grade(&["tests", "b.cpp"])["verdict"], "AC");
}

#[test]
fn compile_flags_reach_the_compiler_and_their_folders_do_not_reach_the_run() {
    let desk = desk();
    let header = desk.write("my lib/k.h", "#define K 40\n");
    let peek = format!("fopen(\"{}\", \"r\") ? 0 : ", header.display());
    desk.write("a.c", format!("#include <stdio.h>\n#include <k.h>\nint main() {{ printf(\"%d\", {peek}K + MORE + (__STDC_VERSION__ == 199901)); }}"));
    let grade = |flags| desk.run(&["grade", "tests", "a.c", "--compile-flags", flags]);
    grade("-I 'my lib' -DMORE=1 -std=c99").exits(0);
    grade("-I 'my lib' -DMORE=1").exits(1);
    grade("-I absent").exits(2).says("there is none at 'absent'");
    grade("-fno-such-flag").exits(2).says("-fno-such-flag");
}

#[test]
fn a_single_file_brings_what_it_includes_from_beside_it_and_nothing_else() {
    let desk = desk();
    desk.write("lib/k.h", "#include \"deeper.h\"\n");
    desk.write("lib/deeper.h", "#define K 42\n");
    desk.write("main.c", "#error another program");
    desk.write(
        "a.c",
        "#include <stdio.h>\n#include \"lib/k.h\"\nint main() { printf(\"%d\", K); }",
    );
    assert_eq!(desk.grade(&["tests", "a.c"])["verdict"], "AC");
    desk.write(
        "b.c",
        "#include <stdio.h>\nint main() { printf(\"%d\",\n#include \"tests/1.ans\"\n); }",
    );
    assert_eq!(desk.grade(&["tests", "b.c"])["verdict"], "CE");
    if require("python3") {
        desk.write("main.py", "K = 42\nif __name__ == '__main__': print(0)\n");
        desk.write("sol.py", "from main import K\nprint(K)\n");
        assert_eq!(desk.grade(&["tests", "sol.py"])["verdict"], "AC");
    }
}

#[test]
fn a_java_file_finds_the_classes_beside_it_but_no_other_program() {
    if !require("javac") {
        return;
    }
    let desk = desk();
    let main = "public static void main(String[] words)";
    let body = "Stack<Integer> s = new Stack<>(); s.push(Aid.K); System.out.println(s.pop());";
    desk.write("Main.java", format!("import java.util.*; class Main {{ {main} {{ {body} }} }}"));
    desk.write("Aid.java", "class Aid { static int K = 42; }");
    desk.write("Stack.java", format!("class Stack {{ {main} {{}} }}"));
    assert_eq!(desk.grade(&["tests", "Main.java"])["verdict"], "AC");
}

#[test]
fn flags_that_no_program_compiles_with_are_blamed() {
    let desk = desk();
    desk.write("a.c", "int main(void) { return 0; }");
    let run = desk.run(&["grade", "tests", "a.c", "--compile-flags=-std=c77"]);
    run.exits(2).says("with these --compile-flags, not even a correct C program compiles");
}

#[test]
fn a_cargo_project_is_built_offline_or_the_message_says_to_grade_its_binary() {
    let desk = desk();
    let manifest = |name: &str, more: &str| {
        format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n{more}")
    };
    desk.write("p/Cargo.toml", manifest("sol", "[dependencies]\naid = { path = \"aid\" }\n"));
    desk.write("p/src/main.rs", "fn main() { println!(\"{}\", aid::K) }");
    desk.write("p/aid/Cargo.toml", manifest("aid", ""));
    desk.write("p/aid/src/lib.rs", "pub const K: u8 = 42;");
    assert_eq!(desk.grade(&["tests", "p"])["verdict"], "AC");
    desk.write("own/Cargo.toml", manifest("sol", ""));
    desk.write("own/src/main.rs", "fn main() { println!(\"{}\", sol::K) }");
    desk.write("own/src/lib.rs", "pub const K: u8 = 42;");
    assert_eq!(desk.grade(&["tests", "own"])["verdict"], "AC");
    desk.write("own/src/lib.rs", "pub fn next(n: u8) -> u8 {\n    n + 255\n}");
    desk.write("own/src/main.rs", "fn main() { let n = std::io::stdin().lines().count() as u8; println!(\"{}\", sol::next(n + 9)) }");
    desk.run(&["grade", "tests", "own", "--explain"]).says("overflow").says("src/lib.rs:2");
    desk.write("p/Cargo.toml", manifest("sol", "[dependencies]\nno-such-crate-anywhere = \"1\"\n"));
    desk.run(&["grade", "tests", "p"]).exits(2).says("grade the binary");
}

#[test]
fn a_target_pragma_may_stand_above_the_includes() {
    if !cfg!(target_arch = "x86_64") || !require("g++") {
        return;
    }
    let desk = desk();
    let code = "#pragma GCC target(\"popcnt\")\n#include <cstdio>\n#include <vector>\n\
                int main() { std::vector<int> v(1, 42); printf(\"%d\", v[0]); }";
    for before in ["", "#define _GLIBCXX_DEBUG\n"] {
        desk.write("a.cpp", format!("{before}{code}"));
        assert_eq!(desk.grade(&["tests", "a.cpp"])["verdict"], "AC");
    }
}

#[test]
fn a_warning_of_the_jvm_is_not_output() {
    if !require("javac") {
        return;
    }
    let desk = desk();
    let body = "try { new Thread(null, null, \"huge\", 1L << 55).start(); } catch (Error e) {}";
    let main =
        format!("public static void main(String[] words) {{ {body} System.out.print(42); }}");
    desk.write("Main.java", format!("class Main {{ {main} }}"));
    assert_eq!(desk.grade(&["tests", "Main.java"])["verdict"], "AC");
}
