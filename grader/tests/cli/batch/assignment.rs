//! Assignments of two problems: `twice` doubles its input, and `square` squares it.

use serde_json::{Value, json};

use super::{RIGHT as TWICE, WRONG as SQUARE};
use crate::support::{Desk, Run, require};

/// `twice` has a sample and two secret cases, of which `SQUARE` passes the sample and one.
pub fn desk_with(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::with_own_cache();
    for (case, input, answer) in [
        ("twice/sample/1", 0, 0),
        ("twice/secret/1", 2, 4),
        ("twice/secret/2", 3, 6),
        ("square/1", 3, 9),
    ] {
        desk.write(format!("hw/{case}.in"), format!("{input}\n"));
        desk.write(format!("hw/{case}.ans"), format!("{answer}\n"));
    }
    let problems = "- {problem: twice, points: 40, credit: cases}\n- {problem: square, points: 60}";
    desk.write("hw/hw3.yaml", format!("version: 1\nproblems:\n{problems}\n"));
    for (name, content) in files {
        desk.write(format!("class/{name}"), content);
    }
    desk
}

pub fn batch(desk: &Desk, flags: &[&str]) -> Run {
    desk.run(&[&["batch", "hw/hw3.yaml", "class", "--csv", "grades.csv"], flags].concat())
}

pub fn lines(desk: &Desk, file: &str) -> Vec<String> {
    desk.read(file).trim_start_matches('\u{feff}').lines().map(String::from).collect()
}

/// The gradebook's rows, without its titles.
pub fn grades(desk: &Desk) -> Vec<String> {
    lines(desk, "grades.csv").split_off(1)
}

#[test]
fn each_student_gets_one_row_and_what_was_not_matched_is_said() {
    let desk = desk_with(&[
        ("Ann Lee_1_assignsubmission_file/Twice.sh", TWICE),
        ("Ann Lee_1_assignsubmission_file/hw/SQUARE/main.sh", SQUARE),
        ("Ann Lee_1_assignsubmission_file/twice_old.sh", SQUARE),
        ("Ann Lee_2_assignsubmission_file/my_twice (1).sh", SQUARE),
        ("=Bo Square_3_assignsubmission_file/solution.sh", SQUARE),
        ("Cy_4_assignsubmission_file/twice.sh", TWICE),
        ("Cy_4_assignsubmission_file/twice/a.sh", SQUARE),
        ("Cy_4_assignsubmission_file/square.sh", TWICE),
    ]);
    batch(&desk, &["--feedback", "pages"])
        .exits(1)
        .says("Ann Lee (1): no problem takes twice_old.sh")
        .says("twice: Ann Lee (2): my_twice (1).sh is taken for twice")
        .says("4 students: mean 60, median 60 of 100");
    let rows = [
        "name,id,twice,square,total,late,note",
        "'=Bo Square,3,,,,,\"twice, square: no file is named for it; rename the one that is meant, of solution.sh\"",
        "Ann Lee,1,40,60,100,,not judged: twice_old.sh",
        "Ann Lee,2,20,0,20,,square: missing",
        "Cy,4,,0,,,\"twice: several candidate programs: twice/a.sh, twice.sh; keep one, or name it with --entry\"",
    ];
    assert_eq!(lines(&desk, "grades.csv"), rows);
    assert_eq!(desk.path("pages").read_dir().unwrap().count(), 4);
    let page = desk.read("pages/Ann Lee (2).html");
    for part in ["hw3: Ann Lee", "20 of 40", "0 of 60", "20 of 100", "missing"] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn a_class_may_be_laid_out_by_student_by_problem_or_by_canvas() {
    for names in [
        ["kim/twice.sh", "kim/square.sh", "lee/twice.sh"],
        ["kim_twice.sh", "square-Kim.sh", "lee_twice.sh"],
        ["twice/kim.sh", "square/kim/main.sh", "twice/lee.sh"],
        ["kim_101_7001_twice-1.sh", "kim_101_7002_square.sh", "lee_LATE_102_7003_twice.sh"],
    ] {
        let desk = desk_with(&[(names[0], TWICE), (names[1], SQUARE), (names[2], TWICE)]);
        batch(&desk, &[]).exits(0);
        let rows = match names[2].contains("LATE") {
            true => ["kim,101,40,60,100,no,", "lee,102,40,0,40,yes,square: missing"],
            false => ["kim,,40,60,100,,", "lee,,40,0,40,,square: missing"],
        };
        assert_eq!(grades(&desk), rows, "{names:?}");
    }
}

#[test]
fn the_last_attempt_at_each_problem_counts() {
    let desk = desk_with(&[
        ("HW_kim_attempt_2025-03-01-10-00-00_twice.sh", SQUARE),
        ("HW_kim_attempt_2025-03-01-10-00-00_square.sh", SQUARE),
        ("HW_kim_attempt_2025-03-02-09-00-00_twice.sh", TWICE),
    ]);
    batch(&desk, &[]).exits(0).says("kim has 2 attempts");
    assert_eq!(grades(&desk), ["kim,kim,40,60,100,,"]);

    desk.write("class/HW_kim_attempt_2025-03-03-09-00-00_twice.sh", SQUARE);
    desk.write("class/HW_kim_attempt_2025-03-04-09-00-00_all.rar", "Rar!");
    batch(&desk, &[]).exits(1).says("in a later attempt");
    assert!(grades(&desk)[0].starts_with("kim,kim,,60,,"));
}

#[test]
fn course_systems_names_keep_students_and_their_latest_files_apart() {
    let blackboard = |user, file| format!("HW_3_{user}_attempt_2025-03-01-10-00-00_{file}");
    let brightspace = |day, file| format!("7-1 - Io Ka - Mar {day}, 2025 100 PM - {file}");
    let numbered = |student, file| format!("cs_101_{student}_{file}");
    let reads = "import reader\nprint(2 * reader.n)\n";
    for (files, rows) in [
        (
            vec![
                (blackboard("b_kim", "twice.sh"), TWICE),
                (blackboard("c_kim", "twice.sh"), SQUARE),
            ],
            vec!["b_kim,b_kim,40,0,40", "c_kim,c_kim,20,0,20"],
        ),
        (
            vec![
                (brightspace(1, "reader.py"), "n = int(input())\n"),
                (brightspace(1, "twice.py"), "print(0)\n"),
                (brightspace(2, "square.sh"), SQUARE),
                (brightspace(10, "twice (1).py"), reads),
            ],
            vec!["Io Ka,7,40,60,100"],
        ),
        (
            vec![(numbered(2001, "twice.sh"), TWICE), (numbered(2002, "twice.sh"), SQUARE)],
            vec!["cs_101_2001,,40,0,40", "cs_101_2002,,20,0,20"],
        ),
    ] {
        let desk = desk_with(&Vec::from_iter(files.iter().map(|(name, text)| (&**name, *text))));
        batch(&desk, &[]).exits(0);
        let found = grades(&desk);
        assert_eq!(
            Vec::from_iter(
                found
                    .iter()
                    .filter_map(|row| row.split(",,square").next())
                    .map(|row| row.trim_end_matches(','))
            ),
            rows
        );
    }
}

#[test]
fn a_helper_goes_with_its_program_whatever_it_is_called() {
    if !require("javac") {
        return;
    }
    let main = |body| {
        format!(
            "#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n); printf(\"%d\", {body}); }}"
        )
    };
    let class = |name, value| {
        format!(
            "public class {name} {{\n  static int times(int a, int b) {{ return a * b; }}\n  \
             public static void main(String[] words) {{ int n = new java.util.Scanner(System.in).nextInt(); \
             System.out.println({value}); }}\n}}"
        )
    };
    let desk = desk_with(&[
        ("c/twice.c", &format!("#include \"square.h\"\n{}", main("times(2, n)"))),
        ("c/square.c", &format!("int times(int, int);\n{}", main("times(n, n)"))),
        ("c/square.h", "int times(int, int);"),
        ("c/lib/product.c", "int times(int a, int b) {\n  return a * b;\n}"),
        ("java/Twice.java", &class("Twice", "new Pair().size * n")),
        ("java/Square.java", &class("Square", "Twice.times(n, n)")),
        ("java/Helpers.java", "class Pair { int size = 2; }"),
        (
            "python/twice.py",
            "def times(a, b): return a * b\nif __name__ == '__main__': print(2 * int(input()))\n",
        ),
        ("python/square.py", "from twice import times\nn = int(input())\nprint(times(n, n))\n"),
    ]);
    batch(&desk, &["--time-limit", "10s"]).exits(0);
    assert_eq!(grades(&desk), ["c,,40,60,100,,", "java,,40,60,100,,", "python,,40,60,100,,"]);
}

#[test]
fn a_gradebook_keeps_the_grade_of_whoever_has_no_upload_and_names_those_that_it_changes() {
    let desk = desk_with(&[("kim/twice.sh", TWICE)]);
    desk.write("list.csv", b"name,total\nkim,77\nM\xfcller,90\nlee,\n");
    let roster = ["--roster=list.csv", "--gradebook=out.csv", "--column=total"];
    batch(&desk, &[&roster[..], &["--encoding=cp850", "--roster-encoding=cp1252"]].concat())
        .says("keeps the roster's grade for Müller")
        .says("changes the grade of kim from 77 to 40");
    assert_eq!(lines(&desk, "out.csv"), ["name,total", "kim,40", "Müller,90", "lee,0"]);
}

#[test]
fn problems_share_helpers_and_a_pattern_never_matches_the_student_s_name() {
    let program = |factor| {
        format!(
            "#include <stdio.h>\n#include \"util.h\"\nint main() {{ int n = get(); printf(\"%d\\n\", n * {factor}); }}"
        )
    };
    let desk = desk_with(&[
        ("sato/twice.c", &program("2")),
        ("sato/s2.c", &program("n")),
        ("sato/main.c", "int main() {}"),
        ("sato/util.h", "int get(void);"),
        (
            "sato/util.c",
            "#include <stdio.h>\nint get(void) { int n; scanf(\"%d\", &n); return n; }",
        ),
        ("smith/twice.py", "import reader\nprint(2 * reader.n)\n"),
        ("smith/reader.py", "n = int(input())\n"),
    ]);
    desk.write("hw/hw3.yaml", "problems: [twice, {problem: square, files: 'S*'}]");
    batch(&desk, &[]).exits(0);
    assert_eq!(
        grades(&desk),
        ["sato,,100,100,200,,not judged: main.c", "smith,,100,0,100,,square: missing"]
    );
}

#[test]
fn a_judge_error_leaves_the_total_empty_and_gradescope_without_a_score() {
    let desk =
        desk_with(&[("kim/twice.sh", TWICE), ("kim/square.sh", SQUARE), ("lee/twice.sh", TWICE)]);
    desk.write("hw/square/data/secret/1.in", "3\n");
    desk.write("hw/square/data/secret/1.ans", "9\n");
    desk.write("hw/square/problem.yaml", "validation: custom\nlimits: {time_limit: 1}\n");
    desk.write("hw/square/output_validators/broken.sh", "#!/bin/sh\nexit 3\n");
    desk.write("list.csv", "name,total\nkim,77\nlee,\n");
    batch(&desk, &["--roster", "list.csv", "--gradebook", "out.csv", "--column", "total"]).exits(2);
    assert!(grades(&desk)[0].starts_with("kim,,40,,,,square: judge error"), "{:?}", grades(&desk));
    assert_eq!(lines(&desk, "out.csv"), ["name,total", "kim,77", "lee,40"]);
    let results =
        desk.run(&["grade", "hw/hw3.yaml", "class/kim", "--gradescope", "-"]).exits(2).json();
    assert_eq!((&results["score"], &results["tests"]), (&Value::Null, &Value::Null));
}

#[test]
fn shards_merge_into_the_same_gradebook_and_a_second_run_judges_nothing() {
    let desk = desk_with(&[
        ("a/twice.sh", TWICE),
        ("a/square.sh", SQUARE),
        ("b/twice.sh", TWICE),
        ("c/twice.sh", SQUARE),
        ("stranger/square.sh", SQUARE),
    ]);
    desk.write("list.csv", "name,id\nc,3\nb,2\na,1\nd,4\n");
    let rows = [
        "c,3,20,0,20,,square: missing",
        "b,2,40,0,40,,square: missing",
        "a,1,40,60,100,,",
        "d,4,0,0,0,,handed in nothing",
        "stranger,,0,60,60,,not on the roster · twice: missing",
    ];
    let roster = ["--roster", "list.csv"];
    for (for_shards, for_merge) in [(&roster[..], &[][..]), (&[], &roster), (&roster, &roster)] {
        for (shard, file) in [("1/2", "1.json"), ("2/2", "2.json")] {
            batch(&desk, &[&["--shard", shard, "--json", file], for_shards].concat());
        }
        desk.run(&[&["merge", "2.json", "1.json", "--csv", "grades.csv"], for_merge].concat())
            .exits(1);
        assert_eq!(grades(&desk), rows);
    }
    let again = batch(&desk, &roster).exits(1);
    assert_eq!(again.stderr.matches("judging 0 distinct programs").count(), 2);
    assert_eq!(grades(&desk), rows);

    desk.write("hw/hw3.yaml", desk.read("hw/hw3.yaml").replace("60", "50"));
    batch(&desk, &["--shard", "2/2", "--json", "2.json", "--roster", "list.csv"]);
    desk.run(&["merge", "1.json", "2.json"]).exits(2).says("different submissions or options");
}

#[test]
fn gradescope_gets_the_score_in_the_assignment_s_points() {
    let desk = desk_with(&[("twice.sh", SQUARE), ("square.sh", SQUARE)]);
    let run = desk.run(&["grade", "hw/hw3.yaml", "class", "--gradescope", "-"]);
    let results = run.exits(1).says("hw3: total 80 of 100").json();
    let scored =
        results["tests"].as_array().unwrap().iter().filter(|test| !test["score"].is_null());
    let scores: Vec<_> =
        scored.map(|test| json!([test["name"], test["score"], test["max_score"]])).collect();
    assert_eq!(scores, [json!(["twice", 20, 40]), json!(["square", 60, 60])]);
    assert_eq!(results["score"], 80);
}

#[test]
fn one_problem_gives_partial_credit_when_asked() {
    let desk = desk_with(&[("kim.sh", SQUARE)]);
    for (command, upload) in [("batch", "class"), ("grade", "class/kim.sh")] {
        let score = |flags: &[&str]| {
            let run = desk.run(&[&[command, "hw/twice", upload, "--json", "-"], flags].concat());
            run.submission()["score"].take()
        };
        assert_eq!([score(&[]), score(&["--credit", "cases"])], [0, 50]);
    }
}

#[test]
fn a_program_that_another_only_seems_to_use_is_not_lost() {
    let includes = "#include \"other.c\"\n#include <time.h>\n";
    let desk = desk_with(&[
        ("kim/twice.c", &format!("#if 0\n{includes}#endif\nint main() {{}}")),
        ("kim/other.c", "int main() { return 1; }"),
        ("kim/time.c", "int now;"),
    ]);
    batch(&desk, &[]).exits(1).says("no problem takes other.c, time.c");
}

#[test]
fn the_command_that_repeats_a_failure_judges_only_its_problem() {
    let desk = desk_with(&[("twice.sh", TWICE), ("square.sh", TWICE)]);
    let grade = |flags: &[&str]| desk.run(&[&["grade", "hw/hw3.yaml", "class"], flags].concat());
    grade(&[]).exits(1).says("'--problem=square' --only 1");
    let again = grade(&["--problem=square", "--only", "1"]).exits(1).says("total 0 of 60");
    assert!(!again.stdout.contains("twice"));
    grade(&["--problem", "cube"]).exits(2).says("there are twice, square");
}
