//! What an ICPC package's programs are given: constants, files, names and links.

use super::*;
use crate::support::require;

const CONFIG: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 5}\nconstants: {k: 2}";

fn package(files: &[(&str, &str)]) -> Desk {
    let desk = desk(&[("p/problem.yaml", CONFIG), ("p/submissions/accepted/a.sh", DOUBLE)]);
    put_cases(&desk, &[("secret/1", 11)]);
    put(&desk, files);
    desk
}

#[test]
fn constants_reach_the_packages_own_code_and_no_students() {
    let desk = package(&[
        ("p/submissions/accepted/a.sh", "read n; echo $((n * {{k}}))"),
        ("p/include/default/factor", "{{k}}"),
    ]);
    desk.write("own.sh", "read n; k='{{k}}'; [ ${#k} = 5 ] && echo $((n * $(cat factor)))");
    for program in ["own.sh", "p/submissions/accepted/a.sh"] {
        desk.run(&["grade", "p", program]).exits(0);
    }
}

#[test]
fn an_output_validator_finds_the_submitted_files_and_nothing_else() {
    let checker = "[ \"$(ls)\" = double.sh ] && grep -q 'n . 2' double.sh && exit 42\nexit 43";
    let desk = package(&[("p/output_validator/check.sh", checker)]);
    desk.run(&["grade", "p", "double.sh"]).exits(0);
    desk.run(&["grade", "p", "digit.sh"]).exits(1);
}

#[test]
fn a_validator_can_tell_from_its_own_path_that_it_runs_as_a_generator() {
    let both = "case $0 in */generators/*) echo 4 ;; *) exit 42 ;; esac";
    let desk = package(&[
        ("p/input_validators/both.sh", both),
        ("p/generators/generators.yaml", "data: {secret: {data: {b: /input_validators/both.sh}}}"),
    ]);
    desk.run(&["verify", "p"]).exits(0).says("2 of 2 inputs are valid");
}

#[test]
fn testlib_programs_work_whether_or_not_the_header_is_patched() {
    if !require("gcc") {
        return;
    }
    let validator =
        "#include \"testlib.h\"\nint main() { registerValidation(); return OK_EXIT_CODE; }";
    let stock_checker = "#include \"testlib.h\"\nint main(int count, char **argv) {\n\
        registerTestlibCmd(); return number(argv[2]) == number(argv[3]) ? OK_EXIT_CODE : 1; }";
    let header = "#include <stdio.h>\n#define OK_EXIT_CODE 0\n#define registerValidation()\n\
        #define registerTestlibCmd()\n\
        static int number(char *path) { int n = 0; fscanf(fopen(path, \"r\"), \"%d\", &n); return n; }";
    let desk = package(&[
        ("p/input_validators/stock/v.c", validator),
        ("p/input_validators/stock/testlib.h", header),
        ("p/input_validators/patched/v.c", validator),
        ("p/input_validators/patched/testlib.h", &header.replace("CODE 0", "CODE 42")),
        ("p/output_validator/check.c", stock_checker),
        ("p/output_validator/testlib.h", header),
        ("p/submissions/wrong_answer/b.sh", DOUBLE_DIGIT),
    ]);
    desk.run(&["verify", "p"])
        .exits(0)
        .says("1 of 1 inputs are valid")
        .says("stock: uses a stock testlib.h");
}

#[test]
fn an_input_validator_finds_its_own_files_and_the_cases() {
    let desk = package(&[
        (
            "p/input_validators/v/run",
            "#!/bin/sh\n. ./lib/most.sh; [ $(cat extra) -le $MOST ] && exit 42",
        ),
        ("p/input_validators/v/lib/most.sh", "MOST=5"),
        ("p/data/secret/1.files/extra", "5"),
    ]);
    desk.run(&["verify", "p"]).exits(0);
    desk.write("p/data/secret/1.files/extra", "6");
    desk.run(&["verify", "p"]).exits(1).says("secret/1 has an invalid input");
}

#[test]
fn a_case_that_a_group_includes_runs_once() {
    let plan = "data: {secret: {data: {a: {data: {x: {in: '1'}}}, b: {include: [a]}}}}";
    let desk = package(&[("p/generators/generators.yaml", plan), ("clock.sh", "date +%s%N")]);
    for _ in ["planned", "generated"] {
        let cases = desk.grade(&["p", "clock.sh"])["cases"].take();
        assert_eq!(cases[2]["name"], "secret/b/x");
        assert!(
            cases[1]["detail"] == cases[2]["detail"] && cases[0]["detail"] != cases[1]["detail"]
        );
        desk.run(&["generate", "p"]).exits(0);
    }
}

#[test]
fn a_link_out_of_the_package_is_followed_only_into_the_folder_that_is_allowed() {
    let desk = package(&[
        ("common/most.sh", "MOST=9"),
        ("other/x", ""),
        ("p/input_validators/v/run", "#!/bin/sh\n. ./most.sh; read n; [ $n -le $MOST ] && exit 42"),
    ]);
    std::os::unix::fs::symlink(
        "../../../common/most.sh",
        desk.path("p/input_validators/v/most.sh"),
    )
    .unwrap();
    for flags in [&[][..], &["--links-within", "other"]] {
        desk.run(&[&["verify", "p"], flags].concat()).says("allow its folder with --links-within");
    }
    for folder in [".", "common"] {
        desk.run(&["verify", "p", "--links-within", folder])
            .exits(1)
            .says("secret/1 has an invalid input");
    }
}

#[test]
fn an_allowed_link_is_followed_to_a_format_and_to_the_tests_of_any_folder() {
    let desk = desk(&[("shared/1.in", "7\n"), ("shared/input.format", "n\nwhere\n1 <= n <= 5\n")]);
    put(&desk, &[("p/1.out", "14\n"), ("host.sh", "cat $1; read n; exit $((n == 14 ? 42 : 43))")]);
    for name in ["1.in", "input.format"] {
        std::os::unix::fs::symlink(format!("../shared/{name}"), desk.path("p").join(name)).unwrap();
    }
    let run = |words: &[&str]| desk.run(&[words, &["--links-within", "shared"]].concat());
    run(&["verify", "p"]).exits(1).says("1 has an invalid input");
    run(&["grade", "p", "double.sh", "--interactor", "host.sh"]).exits(0);
    desk.write("p/init.yml", "checker: standard");
    run(&["grade", "p", "double.sh"]).exits(0);
}
