//! Cases that are chosen by their answers, and the further sources of a search.

use crate::support::{Desk, Run};

fn desk(format: &str, reference: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/input.format", format.replace("; ", "\n") + "\n");
    desk.write("right.sh", reference);
    desk
}

fn run(desk: &Desk, line: &str) -> Run {
    desk.run(&line.split(' ').collect::<Vec<_>>())
}

/// The first number of each input that `generate` has written, and its answer.
fn written(desk: &Desk) -> Vec<(usize, String)> {
    let files = std::fs::read_dir(desk.path("t/secret")).unwrap().map(|it| it.unwrap().path());
    let case = |input: std::path::PathBuf| {
        let size = desk.read(&input).split_whitespace().next().unwrap().parse().unwrap();
        (size, desk.read(input.with_extension("ans")))
    };
    files.filter(|file| file.extension().is_some_and(|it| it == "in")).map(case).collect()
}

const NEW: &str = "new q --format p/input.format --reference right.sh";
const STRESS: &str = "stress p wrong.sh --reference right.sh --seed 1 --budget 1m --no-explain";

#[test]
fn a_rare_yes_gets_half_of_the_small_cases_and_half_of_the_large_ones() {
    let has_k = "read n k\nread a\ncase \" $a \" in *\" $k \"*) echo YES;; *) echo NO;; esac\n";
    let desk = desk("n k; a[n]; where; 1 <= n <= 400; 1 <= a, k <= 1e9; a is distinct", has_k);
    run(&desk, "generate p --reference right.sh --out t").exits(0);
    for sizes in [1..=16, 201..=400] {
        let cases = written(&desk).into_iter().filter(|(size, _)| sizes.contains(size));
        let (yes, no): (Vec<_>, Vec<_>) = cases.partition(|(_, answer)| answer == "YES\n");
        assert!(yes.len() >= 8 && yes.len().abs_diff(no.len()) <= 1, "{yes:?} {no:?}");
    }
}

#[test]
fn an_answer_that_cannot_be_left_is_named_and_verify_has_a_table() {
    let desk =
        desk("n; where; 1 <= n <= 1e9", "read n\n[ $n = 123456789 ] && echo YES || echo NO\n");
    run(&desk, NEW).exits(0).says("have the answer `NO`, and too few others were found");
    desk.write("q/submissions/wrong_answer/odd.sh", "read n\n[ $n = 1 ] && echo YES || echo NO\n");
    let verified = run(&desk, "verify q --time-limit 5").exits(0).says("have the answer `NO`; add");
    let has_row = |words| verified.stdout.lines().any(|it| it.split_whitespace().skip(1).eq(words));
    assert!(has_row(["2", "B", "NO", "odd.sh"]), "{}", verified.stdout);
}

#[test]
fn few_inputs_are_all_tried_which_is_a_proof_unless_some_are_left_out() {
    let desk = desk("n; where; 1 <= n <= 60", "read n\necho $((n / 60))\n");
    desk.write("wrong.sh", "read n\necho $((n == 60))\n");
    run(&desk, STRESS).exits(0).says("every legal input (60 in all)").says("a proof");
    assert!(!run(&desk, &format!("{STRESS} --runs 40")).exits(0).stdout.contains("proof"));
    run(&desk, NEW).exits(0).says("60 cases").says("a proof");
    desk.write("q/statement/problem.en.md", "Tell whether it is 60.\n");
    run(&desk, "verify q --strict --time-limit 5").exits(0);
}

#[test]
fn a_constant_of_the_program_is_tried_as_a_sum() {
    let desk = desk("a b; where; 0 <= a, b <= 1e9", "read a b\necho $((a + b))\n");
    let source = "#include <stdio.h>\n#define LIMIT (1234 * 100000)\nint main() { long a, b;\n\
                  scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a && b && a + b - 7 == LIMIT ? 0 : a + b); }";
    desk.write("wrong.c", source);
    let line = STRESS.replace("wrong.sh", "wrong.c").replace("1m", "6s --shrink-budget 1ms");
    run(&desk, &line).exits(1).says("\"123400007\"").says("a constant of the programs");
}

#[test]
fn edits_of_a_sample_keep_a_promise_that_fresh_inputs_break() {
    let desk = desk("a[4]; where; 1 <= a <= 1e6", "read a b\necho $a\n");
    desk.write("p/1.in", "271828 314159 161803 141421\n");
    desk.write("p/1.out", "271828\n");
    desk.write("valid.sh", "read a b c d\n[ $((a + b + c + d)) = 889211 ]\n");
    run(&desk, "generate p --reference right.sh --validator valid.sh --out t").exits(0);
    assert!(written(&desk).len() >= 50);
    desk.write("wrong.sh", "read a b c d\necho $((a < c ? c : a))\n");
    let line = STRESS.replace("1m", "6s --shrink-budget 1ms --validator valid.sh");
    run(&desk, &line).exits(1).says("an edit of the case");
}
