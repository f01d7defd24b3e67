//! CMS tasks, judged as CMS judges them.

use super::*;
use crate::support::require;

const STREAMS: &str =
    "name: p\ntime_limit: 2\nmemory_limit: 64\nn_input: 3\ninfile: ''\noutfile: ''\n";

/// `digit.sh` fails the last two tests.
fn task(config: &str) -> Desk {
    let desk = desk(&[("p/task.yaml", config)]);
    for (index, number) in [1, 11, 12].into_iter().enumerate() {
        desk.write(format!("p/input/input{index}.txt"), format!("{number}\n"));
        desk.write(format!("p/output/output{index}.txt"), format!("{}\n", number * 2));
    }
    desk
}

#[test]
fn subtasks_come_from_the_task_or_else_from_gen() {
    let desk = task(&format!("{STREAMS}total_value: 60"));
    assert_eq!(outcome(&desk, &["p", "digit.sh"]), "WA 20");
    put(&desk, &[("p/gen/GEN", "# ST: 30\n#COPY: a.txt\n\n#ST: 70\n# big\n11\n12 # last\n")]);
    assert_eq!(outcome(&desk, &["p", "digit.sh"]), "WA 30");

    put(&desk, &[("p/check/checker.sh", "cmp -s $2 $3 && echo 1 || echo 0.5")]);
    for (kind, parameters, score) in [
        ("GroupMin", "[[20, 1], [80, 2]]", 60.0),
        ("GroupMul", "[[20, '000'], [80, '00[12]']]", 40.0),
        ("Sum", "10", 20.0),
    ] {
        let config = format!("{STREAMS}score_type: {kind}\nscore_type_parameters: {parameters}");
        desk.write("p/task.yaml", config);
        assert_eq!(desk.grade(&["p", "digit.sh"])["score"], score, "{kind}");
    }
    put(&desk, &[("p/check/manager.cpp", "")]);
    desk.run(&["grade", "p", "double.sh"]).exits(2).says("a communication task");
}

#[test]
fn stated_subtasks_are_scored_or_refused_and_never_dropped() {
    let uncounted = STREAMS.replace("n_input: 3\n", "");
    let desk =
        task(&(uncounted + "score_type: GroupMin\nscore_type_parameters: [[20, 1], [80, 2]]"));
    assert_eq!(outcome(&desk, &["p", "digit.sh"]), "WA 20");
    put(&desk, &[("p/task.yaml", STREAMS), ("p/gen/cases.gen", ":SUBTASK 100\n1\n11\n12\n")]);
    desk.run(&["grade", "p", "digit.sh"]).exits(2).says("cases.gen: states the subtasks");
}

#[test]
fn the_usual_files_replace_the_streams_and_lines_count() {
    let desk = task("name: p\ntime_limit: 2\nmemory_limit: 64\nn_input: 3");
    let files = format!("exec <input.txt >output.txt; printf ' '; {DOUBLE}");
    put(&desk, &[("files.sh", &files), ("late.sh", &files.replace("printf ' '", "echo"))]);
    put(&desk, &[("stdin.sh", &files.replace("<input.txt", ""))]);
    let programs = ["files.sh", "late.sh", "stdin.sh", "double.sh"];
    assert_eq!(programs.map(|it| outcome(&desk, &["p", it])), ["AC 100", "WA 0", "WA 0", "WA 0"]);
}

#[test]
fn a_submission_is_built_with_the_grader_and_with_eval_defined() {
    if !require("gcc") {
        return;
    }
    let grader = "#include <stdio.h>\n#include \"twice.h\"\n\
                  int main() { int n; scanf(\"%d\", &n); printf(\"%d\", twice(n)); }";
    let desk = task(STREAMS);
    put(&desk, &[("p/sol/grader.c", grader), ("p/sol/twice.h", "int twice(int);")]);
    put(&desk, &[("p/sol/grader.cpp", grader), ("p/sol/soluzione.c", "wrong")]);
    put(&desk, &[("a.c", "#ifdef EVAL\nint twice(int n) { return 2 * n; }\n#endif")]);
    assert_eq!(outcome(&desk, &["p", "a.c"]), "AC 100");
    if require("python3") {
        put(&desk, &[("p/sol/grader.py", "import p\nprint(p.twice(int(input())))")]);
        put(&desk, &[("mine.py", "def twice(n): return 2 * n")]);
        assert_eq!(outcome(&desk, &["p", "mine.py"]), "AC 100");
    }
}
