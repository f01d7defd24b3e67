//! A search claims only what it has checked. The problem is to print the number that is read.

use super::{row, stress};
use crate::support::{Desk, Run};

fn desk(most: &str, reference: &str, program: &str) -> Desk {
    let desk = Desk::new();
    desk.write("tests/input.format", format!("n\nwhere\n1 <= n <= {most}\n"));
    desk.write("right.sh", format!("read n\n{reference}\necho $n\n"));
    desk.write("a.sh", format!("read n\n{program}\necho $n\n"));
    desk
}

const LINE: &str = "tests a.sh --reference right.sh --runs 40";
const WRONG_ONCE: &str = "[ $n = 987654321 ] && n=0";

#[test]
fn the_problems_own_cases_are_tried_first_unless_a_rule_leaves_them_out() {
    let desk = desk("1e18", "", WRONG_ONCE);
    desk.write_cases(&[("5\n", "5\n"), ("987654321\n", "987654321\n")]);
    stress(&desk, LINE).exits(1).says("WA on 2,");
    stress(&desk, &format!("{LINE} --where 'n <= 1000'"))
        .exits(0)
        .says("1 case of the problem's own");
}

#[test]
fn a_given_input_is_tried_as_people_save_it_and_its_replay_needs_no_generator() {
    let desk = desk("1e18", "", WRONG_ONCE);
    desk.write("mine.txt", "\u{feff}987654321\r\n");
    let run = stress(&desk, &format!("{LINE} --try mine.txt")).exits(1).says("WA on mine.txt,");
    desk.write("mine.txt", "987654321");
    stress(&desk, &format!("{LINE} --try mine.txt")).exits(1).says("WA on mine.txt,");
    desk.write("mine.txt", "0\n");
    stress(&desk, &format!("{LINE} --try mine.txt"))
        .exits(2)
        .says("mine.txt: is not a legal input");

    let replay = shlex::split(row(&run, "replay")).unwrap();
    assert_eq!(row(&Run::of(desk.command(&[]).args(&replay[1..])).exits(1), "input"), "987654321");
}

#[test]
fn an_input_with_no_answer_has_not_passed() {
    let desk = desk("1e9", "sleep 100", "");
    let words = [
        "stress",
        "tests",
        "a.sh",
        "--reference",
        "right.sh",
        "--budget",
        "1ms",
        "--time-limit",
        "0.1",
    ];
    desk.run(&words).exits(2).says("no fresh input was checked");
}

#[test]
fn a_reference_may_outgrow_its_arrays_but_may_not_crash_on_a_size_that_it_answers() {
    let desk = desk("9", "[ $n -lt 150 ] || exit 3", "");
    desk.write(
        "gen.sh",
        "n=$(($1 % 2 * $2 + 40)); echo $n; seq $n | head -n $((n - $1 % 3)) | tail -n $3",
    );
    let search = |generator| {
        stress(
            &desk,
            &format!("empty a.sh --reference right.sh --runs 6 --generator '{generator}'"),
        )
    };
    std::fs::create_dir(desk.path("empty")).unwrap();
    search("gen.sh {seed} 200 999")
        .exits(0)
        .says("the reference fails on larger inputs")
        .says("passed 3 runs");
    search("gen.sh {seed} 200 30")
        .exits(2)
        .says("answers other inputs that are as large")
        .says("that input is:\n240\n");
}
