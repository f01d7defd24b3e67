//! Subtasks that are declared in `input.format`, through every command.

use serde_json::Value;

use crate::support::{Desk, require};

const FORMAT: &str = "n\nwhere\n1 <= n <= 40\n";
const SUBTASKS: &str =
    "subtask small 20:\n  n <= 9\nsubtask even 30:\n  n % 2 = 0\nsubtask full 50\n";
const PLAN: &str = "data:\n  sample:\n    data:\n      - one: {in: '1'}\n  secret:\n    data:\n\
    \x20     - small:\n          data:\n            - nine: {in: '9'}\n\
    \x20     - even:\n          data:\n            - forty: {in: '40'}\n\
    \x20     - full:\n          data:\n            - four: {in: '4'}\n            - odd: {in: '39'}\n";

/// It prints its input, unless that matches the shell pattern.
fn wrong_on(pattern: &str) -> String {
    format!("#!/bin/sh\nread n\ncase $n in {pattern}) echo wrong;; *) echo $n;; esac\n")
}

fn package() -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n");
    desk.write("p/input.format", [FORMAT, SUBTASKS].concat());
    desk.write("p/generators/generators.yaml", PLAN);
    desk.write("p/submissions/accepted/right.sh", wrong_on("0"));
    desk
}

fn points(result: &Value) -> Vec<f64> {
    let groups = result["groups"].as_array().unwrap().iter().filter(|it| it["name"] != "sample");
    groups.map(|group| group["score"].as_f64().unwrap()).collect()
}

#[test]
fn a_case_serves_every_subtask_whose_rules_it_meets_and_runs_once() {
    let desk = package();
    for (pattern, earned) in [("4", [0.0; 3]), ("39", [20.0, 30.0, 0.0]), ("1", [0.0, 30.0, 0.0])] {
        desk.write("a.sh", wrong_on(pattern));
        let result = desk.grade(&["p", "a.sh"]);
        assert_eq!(
            (points(&result), result["cases"].as_array().unwrap().len()),
            (earned.into(), 5)
        );
    }
    // A part of a subtask's cases earns none of its points.
    assert_eq!(desk.grade(&["p", "a.sh", "--only", "*forty"])["score"], 0.0);

    desk.write("tests/input.format", [FORMAT, SUBTASKS].concat());
    desk.write_cases(&[("1 \r\n\r\n", "1\n"), ("40", "40\n")]);
    assert_eq!(points(&desk.grade(&["tests", "a.sh"])), [0.0, 30.0, 0.0]);
    desk.write("tests/input.format", [FORMAT, SUBTASKS, "subtask mid 5: n = 20\n"].concat());
    desk.run(&["grade", "tests", "a.sh"])
        .exits(2)
        .says("no case meets the rules of the subtask mid");
    desk.write("tests/input.format", [FORMAT, "subtask a 5: m = 1\n"].concat());
    desk.run(&["grade", "tests", "a.sh"]).exits(2).says("line 4: in the subtask a");
}

#[test]
fn validate_verify_and_export_hold_each_group_to_its_rules() {
    let desk = package();
    desk.write("mine.in", "12\n");
    desk.run(&["validate", "p", "mine.in"]).exits(0).says("mine.in: serves even, full");
    desk.run(&["validate", "p", "mine.in", "--subtask", "small"]).exits(1).says("n <= 9");

    desk.write("p/submissions/wrong_answer/a.sh", wrong_on("39"));
    let run = desk.run(&["verify", "p", "--strict", "--html", "p.html"]).exits(0);
    let words = run.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("subtask small even full points 20 30 50"), "{words}");
    assert!(words.contains("wrong_answer/a.sh 20 30 WA"), "{words}");
    assert!(desk.read("p.html").contains("<h1 class=\"verified\">p is verified</h1>"));

    if require("python3") {
        desk.run(&["export", "p", "--for", "kattis", "--out", "out.zip"]).exits(0);
        desk.write("four.sh", wrong_on("4"));
        assert_eq!(desk.grade(&["out.zip", "four.sh"])["score"], 0.0);
        zip::ZipArchive::new(std::fs::File::open(desk.path("out.zip")).unwrap())
            .and_then(|mut archive| archive.extract(desk.path("out")))
            .unwrap();
        for (group, input) in [("group1", "12\n"), ("group2", "3\n"), ("group3", "13\n")] {
            desk.write(format!("out/p/data/secret/{group}/new.in"), input);
            desk.write(format!("out/p/data/secret/{group}/new.ans"), input);
        }
        desk.run(&["validate", "out/p"])
            .exits(1)
            .says("group1/new")
            .says("group2/new")
            .says("12 of 14");
    }

    desk.write("p/generators/generators.yaml", PLAN.replace("'9'", "'10'"));
    let cause = "it is not of the subtask small";
    desk.run(&["validate", "p"]).exits(1).says(cause);
    desk.run(&["export", "p", "--for", "domjudge", "--out", "bad.zip"]).exits(2).says(cause);
    let run = desk.run(&["verify", "p", "--html", "p.html"]).exits(1).says(cause);
    run.says("no case of the subtask small has n at its upper bound");
    assert!(desk.read("p.html").contains("<h1 class=\"unverified\">p is not verified</h1>"));
}

#[test]
fn a_slow_solution_stops_in_each_subtask_that_it_has_lost() {
    let desk = package();
    let slow = "#!/bin/sh\nread n\nwhile [ $n -gt 9 ]; do :; done\necho $n\n";
    desk.write("p/submissions/time_limit_exceeded/slow.sh", slow);
    desk.write("p/submissions/submissions.yaml", "time_limit_exceeded/slow.sh: {score: 20}\n");
    let report = desk.run(&["verify", "p", "--time-limit", "0.2", "--json", "-"]).exits(0).json();
    let result = &report["submissions"][1];
    assert_eq!(points(result), [20.0, 0.0, 0.0]);
    assert_eq!(result["cases"].as_array().unwrap().len(), 4, "39 decides nothing after 40");
}

#[test]
fn a_program_that_earns_a_subtask_which_a_legal_input_breaks_is_a_hole() {
    let desk = package();
    let partial = "p/submissions/wrong_answer/a.sh";
    desk.write(partial, wrong_on("39|18"));
    let search = ["--seed", "1", "--runs", "200", "--budget", "100s"];
    let stress = |more: &[&str]| desk.run(&[&["stress", "p", partial], more, &search].concat());
    stress(&["--out", "bad.in"])
        .exits(1)
        .says("subtask small (20 points): passed 3 cases")
        .says("subtask even (30 points):  a hole")
        .says("subtask full (50 points):  WA on secret/3-full/5-odd");
    assert_eq!(desk.read("bad.in"), "18\n");
    stress(&["--subtask", "small"]).exits(0).says("no failure found");

    let harden = [&["harden", "p", "--no-mutants", "--save"][..], &search].concat();
    desk.run(&harden).exits(0).says("1 hole in the subtask even").says("secret/2-even/");
    assert_eq!(points(&desk.grade(&["p", partial])), [20.0, 0.0, 0.0]);
}

#[test]
fn each_subtask_gets_a_default_set_at_its_own_bounds_and_no_input_comes_twice() {
    let desk = Desk::new();
    desk.write("right.sh", wrong_on("0"));
    desk.write("nine.sh", wrong_on("9"));
    desk.write("input.format", [FORMAT, SUBTASKS].concat());
    desk.run(&["new", "p", "--format", "input.format", "--reference", "right.sh"]).exits(0);
    desk.run(&["generate", "input.format", "--reference", "right.sh", "--out", "tests"]).exits(0);
    assert!(!desk.read("p/generators/generators.yaml").contains("n <= 9"));

    desk.write("whole.format", FORMAT);
    desk.run(&["new", "q", "--format", "whole.format", "--reference", "right.sh"]).exits(0);
    desk.write("q/input.format", [FORMAT, SUBTASKS].concat());
    desk.run(&["generate", "q", "--add-subtasks"]).exits(0).says("for the subtask small");
    for problem in ["p", "q"] {
        desk.write(format!("{problem}/statement/problem.en.md"), "Print the number.\n");
        // A duplicate, and a bound that no case reaches, are warnings.
        desk.run(&["verify", problem, "--strict"]).exits(0);
    }
    assert_eq!(points(&desk.grade(&["tests", "nine.sh"])), [0.0, 30.0, 0.0]);
}

#[test]
fn the_templates_take_a_file_of_any_name_and_a_saved_case() {
    if !crate::support::require("python3") {
        return;
    }
    let desk = package();
    desk.run(&["new", "f", "--template", "function"]).exits(0);
    for name in ["sol.v2.py", "os.py"] {
        desk.write(name, desk.read("f/submissions/accepted/scan.py"));
        desk.run(&["grade", "f", name, "--only", "sample/*"]).exits(0);
    }
    desk.run(&["new", "i", "--template", "interactive"]).exits(0);
    let halve = desk.read("i/submissions/accepted/halve.py");
    desk.write("wrong.py", halve.replacen("int(input())", "int(input().replace('2', '1'))", 1));
    desk.run(&["stress", "i", "wrong.py", "--seed", "1", "--save", "--edit-budget", "0"]).exits(1);
    assert_eq!(desk.read("i/generators/generators.yaml").matches("{in: ").count(), 5);
}

#[test]
fn a_plan_that_its_format_has_outgrown_says_how_to_get_another() {
    let desk = package();
    let plan = "data: {secret: {data: {a: verdikt-generator input.format random --size 99999}}}";
    desk.write("p/generators/generators.yaml", plan);
    desk.run(&["generate", "p"])
        .exits(2)
        .says("has no size 99999")
        .says("if the format has changed");
}
