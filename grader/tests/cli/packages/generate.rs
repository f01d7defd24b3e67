use std::fs;
use std::os::unix::fs::MetadataExt;

use super::*;

const PLAN: &str = "p/generators/generators.yaml";
const CASES: &str = r#"
solution: /submissions/accepted/a.sh
data:
  sample: {data: {one: {in: "1"}}}
  secret:
    data:
      copied: {copy: hand/made}
      counted: {generate: "say.sh {count}", count: 2}
      seeded: say.sh {seed}
      both: both.sh
"#;

fn planned(desk: Desk) -> Desk {
    put(
        &desk,
        &[
            ("p/problem.yaml", "limits: {time_limit: 2}"),
            (PLAN, CASES),
            ("p/generators/say.sh", "echo $1"),
            ("p/generators/both.sh", "echo 8 > testcase.in; echo sixteen > testcase.ans"),
            ("p/generators/hand/made.in", "5\r\n"),
            (
                "p/input_validators/positive.sh",
                "read n; [ $n -gt 0 ] && exit 42; echo too low >&2; exit 43",
            ),
            ("p/submissions/accepted/a.sh", DOUBLE),
        ],
    );
    desk
}

fn edit_plan(desk: &Desk, old: &str, new: &str) {
    desk.write(PLAN, desk.read(PLAN).replace(old, new));
}

#[test]
fn only_what_changed_is_written_again_and_what_left_the_plan_is_removed() {
    let desk = planned(desk(&[]));
    desk.run(&["generate", "p"]).exits(0).says("12 files written");
    let read = |name: &str| desk.read(format!("p/data/secret/{name}"));
    assert_eq!(["copied.in", "counted-2.ans", "both.ans"].map(read), ["5\n", "4\n", "sixteen\n"]);
    let inode = || desk.path("p/data/secret/seeded.in").metadata().unwrap().ino();
    let before = inode();

    edit_plan(&desk, "count: 2", "count: [2, 7]");
    assert!(
        verdicts(&desk.grade(&["p", "double.sh"]))
            .contains("copied AC, secret/counted-2 AC, secret/counted-7 AC")
    );
    desk.run(&["generate", "p"]).exits(0).says("2 files written, 10 unchanged, 2 removed");
    assert!(inode() == before && !desk.path("p/data/secret/counted-1.in").exists());

    put(&desk, &[("p/submissions/accepted/a.sh", "read n; echo $((n * 3))")]);
    desk.run(&["generate", "p"]).exits(0).says("5 files written");
    assert_eq!(["counted-2.ans", "both.ans"].map(read), ["6\n", "sixteen\n"]);
}

#[test]
fn written_data_follows_the_headers_that_its_generator_includes() {
    let code = "#include <stdio.h>\n#include <far.h>\n#include \"near.h\"\nint main() {\n\
        printf(\"%d\\n\", FAR + NEAR); fprintf(fopen(\"testcase.ans\", \"w\"), \"%d\\n\", FAR); }";
    let desk = planned(desk(&[("p/generators/both.c", code)]));
    edit_plan(&desk, "both.sh", "both.c");
    for (far, near, expected) in [(1, 10, "11\n1\n"), (2, 10, "12\n2\n"), (2, 20, "22\n2\n")] {
        desk.write("lib/far.h", format!("#define FAR {far}\n"));
        desk.write("p/generators/near.h", format!("#define NEAR {near}\n"));
        desk.run(&["generate", "p", "--compile-flags=-I lib"]).exits(0);
        let read = |extension| desk.read(format!("p/data/secret/both.{extension}"));
        assert_eq!(read("in") + &read("ans"), expected);
    }
}

#[test]
fn an_unchanged_case_is_not_made_again_even_without_the_cache() {
    let desk = planned(Desk::with_own_cache());
    put(&desk, &[("p/generators/say.sh", "od -An -N2 -tu2 /dev/urandom | sed 's/ */1/'")]);
    desk.run(&["generate", "p"]).exits(0);
    fs::remove_dir_all(desk.path("cache")).unwrap();
    desk.run(&["generate", "p"]).exits(0).says("0 files written");
}

#[test]
fn a_file_that_a_person_wrote_or_edited_is_never_overwritten_or_removed() {
    let desk = planned(desk(&[]));
    put_cases(&desk, &[("secret/mine", 3), ("secret/seeded", 4)]);
    desk.run(&["generate", "p"]).exits(2).says("kept secret/seeded.ans, secret/seeded.in");
    put_cases(&desk, &[("secret/counted-1", 5), ("secret/counted-2", 6)]);
    edit_plan(&desk, "count: 2", "count: 1");
    for _ in 0..2 {
        desk.run(&["generate", "p"]).exits(2).says("secret/counted-1.in");
    }
    let read = |name: &str| desk.read(format!("p/data/secret/{name}.in"));
    assert_eq!(
        ["mine", "seeded", "counted-1", "counted-2"].map(read),
        ["3\n", "4\n", "5\n", "6\n"]
    );
}

#[test]
fn a_bad_input_or_generator_is_named_and_nothing_is_written() {
    let desk = planned(desk(&[("p/generators/crash.sh", "echo no idea >&2; exit 3")]));
    for (command, words) in [
        ("say.sh 0", "secret/both: positive.sh exited with code 43: too low"),
        ("crash.sh", "cannot make secret/both: `crash.sh` exited with code 3: no idea"),
        ("sai.sh", "generators.yaml:10: there is no generators/sai.sh; did you mean say.sh?"),
        ("verdikt-generator zorder corner", "did you mean corners?"),
    ] {
        desk.write(PLAN, CASES.replace("both.sh", command));
        desk.run(&["generate", "p"]).exits(2).says(words);
        assert!(!desk.path("p/data").exists());
    }
}

#[test]
fn a_seed_gives_a_fresh_secret_set_which_is_then_the_one_that_is_judged() {
    let desk = planned(desk(&[]));
    let seeded = |flags: &[&str]| {
        desk.run(&[&["generate", "p"], flags].concat()).exits(0);
        desk.read("p/data/secret/seeded.in")
    };
    let (usual, exam) = (seeded(&[]), seeded(&["--seed", "1"]));
    assert!(exam != usual && exam != seeded(&["--seed", "2"]) && exam == seeded(&["--seed", "1"]));
    let judged = desk.grade(&["p", "digit.sh", "--only", "seeded"]);
    assert_eq!(judged["cases"][0]["evidence"]["input"], exam);
    assert_eq!([seeded(&[]), seeded(&["--no-seed"])], [exam, usual]);
}

#[test]
fn a_built_in_problem_is_written_as_a_folder_that_grades_the_same() {
    let desk = desk(&[("zero.sh", "echo 0")]);
    desk.run(&["generate", "1074"]).exits(0).says("zorder-data");
    let [built_in, written] =
        ["zorder", "zorder-data"].map(|it| verdicts(&desk.grade(&[it, "zero.sh"])));
    assert!(built_in == written && built_in.contains("sample/3 AC"), "{built_in}\n{written}");
}

#[test]
fn an_entry_with_no_value_takes_its_input_from_disk_and_its_answer_from_the_solution() {
    let plan = "solution: /submissions/accepted/a.sh\ndata: {secret: {data: {a: ~, b: ~}}}";
    let desk = desk(&[
        ("p/problem.yaml", "limits: {time_limit: 10}"),
        ("p/generators/generators.yaml", plan),
        ("p/submissions/accepted/a.sh", DOUBLE),
        ("p/data/secret/a.in", "12\n"),
        ("p/data/secret/b.in", "1\n"),
        ("p/data/secret/b.ans", "kept\n"),
    ]);
    assert_eq!(verdicts(&desk.grade(&["p", "double.sh"])), "secret/a AC, secret/b WA");
}

#[test]
fn an_inferred_limit_remakes_no_case_that_is_not_chosen_until_its_recipe_changes() {
    let desk = planned(Desk::with_own_cache());
    put(&desk, &[("p/problem.yaml", "name: p"), ("double.sh", DOUBLE)]);
    // Each case that a program made is a folder there.
    let forget_made = || {
        let entries = fs::read_dir(desk.path("cache/verdikt/cases-3")).unwrap();
        let made = entries.map(|entry| entry.unwrap().path()).filter(|entry| entry.is_dir());
        made.map(|entry| fs::remove_dir_all(entry).unwrap()).count()
    };
    let made_for_samples = || {
        let judged = desk.grade(&["p", "double.sh", "--only", "sample/*"]);
        assert_eq!(verdicts(&judged), "sample/one AC");
        forget_made()
    };
    let all = made_for_samples();
    assert!(all > 5, "{all}");
    assert_eq!(made_for_samples(), 1);
    // The limit must take account of the new input and its answer.
    edit_plan(&desk, "say.sh {seed}", "say.sh 77");
    assert_eq!(made_for_samples(), 3);
    assert_eq!(made_for_samples(), 1);
}

#[test]
fn a_large_file_that_is_edited_with_its_size_and_date_kept_is_noticed() {
    let desk = planned(desk(&[]));
    put(&desk, &[("p/generators/both.sh", "seq 30000")]);
    desk.run(&["generate", "p"]).exits(0);
    desk.run(&["generate", "p"]).exits(0).says("0 files written");
    let name = "p/data/secret/both.in";
    let date = desk.path(name).metadata().unwrap().modified().unwrap();
    desk.write(name, desk.read(name).replace("29999", "29998"));
    fs::File::open(desk.path(name)).unwrap().set_modified(date).unwrap();
    desk.run(&["generate", "p"]).exits(2).says("kept secret/both.in");
}

#[test]
fn a_new_package_takes_the_headers_that_its_reference_includes() {
    let code = "#include <stdio.h>\n#include \"lib/k.h\"\n\
                int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n * K); }";
    let desk = desk(&[("ref.c", code), ("lib/k.h", "#define K 2\n")]);
    desk.write("n.format", "n\nwhere\n1 <= n <= 3\n");
    desk.run(&["new", "p", "--format", "n.format", "--reference", "ref.c"]).exits(0);
    desk.run(&["grade", "p", "double.sh"]).exits(0);
}
