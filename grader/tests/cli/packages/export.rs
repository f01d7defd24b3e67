use super::*;
use crate::support::require;

fn export(desk: &Desk, judge: &str) -> BTreeMap<String, String> {
    desk.run(&["export", "p", "--for", judge, "--out", "out.zip"]).exits(0);
    unzipped(desk, "out.zip")
}

#[test]
fn a_setter_goes_from_new_to_a_checker_subtasks_and_an_export_by_the_readme() {
    if !require("python3") {
        return;
    }
    let desk = desk(&[]);
    desk.run(&["new", "p"]).exits(0);
    desk.run(&["new", "p"]).exits(2).says("is not empty");
    desk.run(&["verify", "p"]).exits(0).says("2 of 2 submissions");

    let readme = desk.read("p/README.md");
    let blocks = readme.split("```").skip(1).step_by(2).map(|it| it.split_once('\n').unwrap().1);
    let [checker, subtasks, scores] = blocks.collect::<Vec<_>>()[..] else { panic!() };
    let plan = desk.read("p/generators/generators.yaml");
    // The whole default set would take long, with a checker and in two formats.
    let secret =
        "  secret:\n    data:\n      - plus: {in: \"1\\n7\"}\n      - minus: {in: \"1\\n-7\"}\n";
    put(
        &desk,
        &[
            ("p/output_validator/check.py", checker),
            ("p/input.format", &(desk.read("p/input.format") + subtasks)),
            (
                "p/generators/generators.yaml",
                &[plan.split("  secret:").next().unwrap(), secret].concat(),
            ),
            ("p/submissions/submissions.yaml", scores),
        ],
    );
    desk.run(&["verify", "p"]).exits(0);

    assert!(
        export(&desk, "kattis").contains_key("p/submissions/partially_accepted/starts_at_zero.py")
    );
    let report = desk.run(&["verify", "out.zip", "--json", "-"]).exits(0).json();
    assert_eq!([0, 1].map(|index| report["submissions"][index]["score"].clone()), [100.0, 30.0]);
}

#[test]
fn domjudge_gets_its_limits_and_flags_where_it_looks_for_them() {
    let desk = desk(&[
        (
            "p/problem.yaml",
            "problem_format_version: 2025-09\nname: {en: 'Twice: over'}\nlimits: {time_limit: 1.5}",
        ),
        ("p/statement/problem.en.md", "Double it."),
        ("p/data/test_group.yaml", "output_validator_args: [float_tolerance, 1e-6]"),
    ]);
    put_cases(&desk, &[("sample/1", 1)]);
    std::os::unix::fs::symlink("sample", desk.path("p/data/secret")).unwrap();
    let files = export(&desk, "domjudge");
    assert_eq!((&*files[".timelimit"], &*files["data/secret/1.ans"]), ("1.5\n", "2\n"));
    assert!(files["problem.yaml"].contains("validator_flags: float_tolerance 1e-6\n"));
    assert_eq!(files["problem.txt"], "Twice: over\n\nDouble it.");
    desk.run(&["grade", "out.zip", "double.sh"]).exits(0);

    put(&desk, &[("p/data/sample/1.yaml", "args: [x]")]);
    desk.run(&["export", "p", "--for", "domjudge", "--out", "out.zip"])
        .exits(2)
        .says("cases with arguments");
    assert_eq!(unzipped(&desk, "out.zip"), files);
}

#[test]
fn a_loose_folder_keeps_its_order_and_its_comparison() {
    let desk = desk(&[
        ("p/예제 10.in", "b\r\n"),
        ("p/예제 10.out", "B\n"),
        ("p/예제 9.in", "a\n"),
        ("p/예제 9.out", "a\n"),
        ("cat.sh", "cat"),
    ]);
    let pairs: Vec<_> =
        export(&desk, "plain").into_iter().map(|(name, text)| format!("{name}={text}")).collect();
    assert_eq!(pairs, ["1.in=a\n", "1.out=a\n", "2.in=b\n", "2.out=B\n"]);
    export(&desk, "kattis");
    assert_eq!(verdicts(&desk.grade(&["out.zip", "cat.sh"])), "secret/1-9 AC, secret/2-10 WA");
}

#[test]
fn a_polygon_package_keeps_its_checker_validator_and_dependencies() {
    if !require("g++") {
        return;
    }
    let desk = super::polygon::standard("", "", "SOLVE");
    put(&desk, &[("unlucky.sh", &format!("{{ {DOUBLE}; }} | sed s/14/0/"))]);
    export(&desk, "kattis");
    desk.run(&["verify", "out.zip"]).exits(0);
    for problem in ["p", "out.zip"] {
        let score = |submission| desk.grade(&[problem, submission])["score"].take();
        assert_eq!(
            ["double.sh", "digit.sh", "unlucky.sh"].map(score),
            [100.0, 40.0, 0.0],
            "{problem}"
        );
    }
}

#[test]
fn modules_in_folders_reach_a_generator_and_an_exported_validator_says_where_it_starts() {
    if !require("python3") {
        return;
    }
    let validator = "import sys; import aid\nsys.exit(42 if int(input()) < aid.MOST else 43)\n";
    let desk = desk(&[
        ("p/problem.yaml", "name: Twice\nlimits: {time_limit: 5}"),
        ("p/generators/generators.yaml", "data: {secret: {data: {a: gen.py}}}"),
        ("p/generators/gen.py", "from lib.size import N\nprint(N)\n"),
        ("p/generators/lib/size.py", "N = 4\n"),
        ("p/input_validators/validate/main.py", validator),
        ("p/input_validators/validate/aid.py", "MOST = 5\n"),
        ("p/submissions/accepted/a.sh", DOUBLE),
    ]);
    let files = export(&desk, "kattis");
    assert!(files["p/input_validators/validate/run"].contains("'main.py'"));
    desk.run(&["verify", "out.zip"]).exits(0).says("1 of 1 inputs are valid");
}

#[test]
fn only_a_plain_sample_is_exported_as_one() {
    let desk = Desk::new();
    for name in ["sample-1.in", "sample-1.ans", "sampled-graph.in", "sampled-graph.ans"] {
        desk.write(format!("t/{name}"), "1\n");
    }
    desk.run(&["export", "t", "--for", "domjudge", "--out", "p.zip"]).exits(0);
    let zip = zip::ZipArchive::new(std::fs::File::open(desk.path("p.zip")).unwrap()).unwrap();
    let names =
        zip.file_names_raw().map(String::from_utf8_lossy).filter(|name| name.ends_with(".in"));
    assert_eq!(
        names.collect::<Vec<_>>(),
        ["data/sample/1-sample-1.in", "data/secret/2-sampled-graph.in"]
    );
}

#[test]
fn domjudge_gets_a_flat_checker_listed_solution_folders_and_a_statement_that_it_shows() {
    if !require("gcc") {
        return;
    }
    let checker = "#include <stdio.h>\n#include \"lib/codes.h\"\nint main(int, char **argv) { int a, b;\n\
        fscanf(fopen(argv[2], \"r\"), \"%d\", &a); scanf(\"%d\", &b); return a == b ? AC : WA; }";
    let desk = desk(&[
        (
            "p/problem.yaml",
            "problem_format_version: 2025-09\nlimits: {time_limit: 5}\nlanguages: [c, bash]",
        ),
        ("p/statement/problem.en.tex", "Double $n$."),
        ("p/output_validator/main.c", &checker.replace("(int,", "(int count,")),
        ("p/output_validator/lib/codes.h", "enum { AC = 42, WA };"),
        ("p/submissions/accepted/two/main.sh", DOUBLE),
        ("p/solution/solution.en.tex", ""),
    ]);
    put_cases(&desk, &[("secret/1", 11)]);
    desk.run(&["export", "p", "--for", "domjudge", "--out", "out.zip"])
        .exits(0)
        .says("DOMjudge shows no LaTeX")
        .says("left out `languages`")
        .says("no use for it: solution");
    let files = unzipped(&desk, "out.zip");
    assert!(
        files.contains_key("submissions/accepted/two/") && files["problem.txt"].contains("$n$")
    );
    let mut checker =
        files.keys().filter_map(|name| name.strip_prefix("output_validators/checker/"));
    assert!(checker.all(|name| !name.contains('/')));
    let verdict = |program| verdicts(&desk.grade(&["out.zip", program]));
    assert_eq!(["double.sh", "digit.sh"].map(verdict), ["secret/1 AC", "secret/1 WA"]);
}

#[test]
fn domjudge_is_told_of_interaction_and_of_passes_in_separate_keys() {
    let config =
        "problem_format_version: 2025-09\ntype: [interactive, multi-pass]\nlimits: {time_limit: 5}";
    let desk = desk(&[("p/problem.yaml", config), ("p/output_validator/talk.sh", "exit 42")]);
    put_cases(&desk, &[("secret/1", 1)]);
    let config = &export(&desk, "domjudge")["problem.yaml"];
    for line in ["type: pass-fail multi-pass\n", "validation: custom interactive\n"] {
        assert!(config.contains(line), "{config}");
    }
}

#[test]
fn an_interactive_sample_is_shown_and_exported_as_a_transcript() {
    let desk = desk(&[
        (
            "p/problem.yaml",
            "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 5}",
        ),
        ("p/statement/problem.en.md", "Double it."),
        (
            "p/output_validator/talk.sh",
            "read n key <$1; echo $n; read m; exit $((42 + (m != 2 * n)))",
        ),
        ("p/data/sample/1.in", "4 73519\n"),
        ("p/data/secret/1.in", "5 1\n"),
    ]);
    let shown = desk.run(&["show", "p"]).exits(0).says("add data/sample/1.interaction");
    assert!(!shown.stdout.contains("73519"));

    put(&desk, &[("p/submissions/accepted/a.sh", DOUBLE)]);
    desk.run(&["show", "p"]).exits(0).says("<4\n>8\n");
    let mut files = export(&desk, "domjudge");
    assert_eq!(files["data/secret/examples/1.in"], "4 73519\n");
    files.retain(|name, _| name.starts_with("data/sample/"));
    assert_eq!(files, [("data/sample/1.interaction".into(), "<4\n>8\n".into())].into());
    desk.run(&["verify", "out.zip"]).exits(0);
}

#[test]
fn a_subtask_keeps_the_rules_that_it_adds_to_the_format() {
    if !require("python3") {
        return;
    }
    let desk = desk(&[
        (
            "p/problem.yaml",
            "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 5}",
        ),
        ("p/input.format", "n\nwhere\n1 <= n <= 99\n"),
        (
            "p/data/secret/a/test_group.yaml",
            "max_score: 30\ninput_validator_args: [--where, n <= 9]",
        ),
        ("p/data/secret/b/test_group.yaml", "max_score: 70"),
    ]);
    put_cases(&desk, &[("secret/a/1", 1), ("secret/b/1", 11)]);
    export(&desk, "kattis")
        .iter()
        .for_each(|(name, text)| drop(desk.write(format!("x/{name}"), text)));
    desk.run(&["validate", "x/p"]).exits(0);
    desk.write("x/p/data/secret/group1/a-1.in", "10\n");
    desk.run(&["validate", "x/p"]).exits(1).says("1 of 2 inputs valid");
}
