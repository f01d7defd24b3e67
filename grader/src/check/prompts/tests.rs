use super::*;
use crate::mutations::mutations;

fn accepts(flags: &str, answers: &[&str], input: &str, answer: &str, output: &str) -> bool {
    let mut possible = PossibleAnswers::default();
    answers.iter().chain([&answer]).for_each(|answer| possible.learn(answer));
    let flags: Vec<_> = flags.split_whitespace().map(String::from).collect();
    possible.compare(&Comparison::from_flags(&flags).unwrap(), input, answer, output).is_none()
}

/// `right` and `wrong` are outputs with `|` between them.
#[track_caller]
fn check(flags: &str, answers: &[&str], (input, answer): (&str, &str), right: &str, wrong: &str) {
    let misjudged = [(right, true), (wrong, false)].into_iter().flat_map(|(outputs, is_right)| {
        let outputs = outputs.split('|');
        outputs.filter(move |output| accepts(flags, answers, input, answer, output) != is_right)
    });
    assert_eq!(Vec::from_iter(misjudged), [""; 0], "{answer}");
}

#[test]
fn a_word_counts_unless_it_is_negated_offered_or_only_mentioned() {
    for answers in [&["leap", "not leap"][..], &["leap", "common"], &["leap"]] {
        check(
            "case_sensitive",
            answers,
            ("2024\n", "leap\n"),
            "Enter a year: leap|Enter a year:leap.|Year? 2024 is a leap year!|Enter a yearleap|\
             Enter a year leap|Enter a year\nleap|Leap year checker\nYear: leap|Jahr: leap|\
             Is it leap or not? leap|Enter a year to see if it is leap: leap|>>> leap|\
             Leap year status: leap|leap\nThanks for using the leap year checker!|\
             1) leap 2) not leap\nEnter a year (e.g. 2000): leap\nPress Enter to exit|\
             연도를 입력하세요: leap|=== leap ===|Not sure? Result: leap",
            "not leap|2024 is not a leap year|It isn't leap.|non-leap|leap or not|leap: False|\
             Is it leap? no|leap = False|leaps|Leap|Enter a yearnot leap|leap or common|\
             Enter a year to see if it is leap: |Enter a year to test for leap\nYes||\
             1) leap 2) not leap\nEnter a year: |leap\nleap|I do not think it is leap|\
             leap\nnot leap|2024 is a leap year: False",
        );
    }
    check(
        "",
        &["leap", "common"],
        ("2023\n", "common\n"),
        "Leap year test\nEnter a year: Common|Leap or common: common|Leap year? common",
        "leap\ncommon|common leap|leap/common|Answer: leap\nAnswer: common|leap? common|\
         It is leap. Or: common|Options: leap, common|1. leap\n2. common|leap: common|\
         leap\nEnter a year: common|Menu: leap, common\nEnter a year: leap|maybe leap, maybe common",
    );
    let (right, wrong) =
        ("Year: not leap|2023 is not a leap year.|No, not leap", "leap|not not leap");
    check("", &["leap"], ("2023", "not leap"), right, wrong);
    let (right, wrong) = ("Enter a score: You get a B|Grade B.", "A B|B or C|B+|B-|You get a C");
    check("", &["A", "B+", "C"], ("85", "B"), right, wrong);
    let (right, wrong) = ("Enter a no: no|No, it is not prime|Prime (yes/no)? no", "yes no|not");
    check("", &["yes"], ("9", "no"), right, wrong);
}

#[test]
fn a_title_may_name_the_choices_and_a_verb_may_be_glued_to_the_result() {
    let right = "Even/Odd checker\nNumber: Odd|It tells if n is even or odd.\nn: odd|7은 odd입니다";
    let wrong = "Even or odd\nNumber: Even|Number: \nIt is even or odd\nBye|odd\neven or odd\nBye";
    check("", &["even"], ("7", "odd"), right, wrong);
    let wrong = "7은 짝수입니다|홀수가 아닙니다|홀수 아님|홀수입니다\n짝수입니다";
    check("", &["짝수"], ("7", "홀수"), "7은 홀수입니다.|정수: 홀수이다|홀수", wrong);
    let (right, wrong) = ("수: 7은 소수입니다.", "소수|7은 소수가 아닙니다");
    check("", &["소수가 아닙니다"], ("7", "소수입니다"), right, wrong);
}

#[test]
fn an_article_is_no_result_and_a_result_may_be_said_twice() {
    let right = "You got a #|Score: A score of 95 earns a grade of #.|A 95 is an #|A good mark is #|\
                 Grade: #\nYou got an #!|Grade: #. # is fine|Score: # grade|Grade: # well done|\
                 You got an # grade of course|# is the grade of 95|# for a score of 95";
    let wrong = "A score of 95 earns a grade of C.|A score of 95 earns a grade of E.|A grade\nB grade|\
                 A grade B grade|A and a B|A or a B|# #|Grade: #\nGrade: #|Grade: #\nIt is not #|\
                 Grade: #\nSo # or C|Grade: #\nYou got a C|A score of 95 is not a #|You got a #+";
    for (flags, grade) in [("", "A"), ("", "B"), ("case_sensitive", "A"), ("case_sensitive", "B")] {
        let [right, wrong] = [right, wrong].map(|outputs| outputs.replace('#', grade));
        check(flags, &["A", "B", "C"], ("95", grade), &right, &wrong);
    }
}

#[test]
fn a_number_counts_only_whole_and_alone() {
    check(
        "",
        &["10"],
        ("2\n", "4\n"),
        "Twice that is 4.|Enter n:4|Enter number 1:4|Enter a number4|Enter n 4\nBye|2\n4|\
         You entered 2\nResult = 4|2 * 2 = 4|Enter n (1-100): 2 times 2 is 4|4 is twice 2|\
         The 2nd square: 4cm|$4|결과는4입니다|Homework 3\nEnter n: 4|4 (for 2)|Enter 1 number\n4|\
         Twice that is4|n = 2\nAnswer:\n4|Result -> 4|Result: 4\nInput: 2|10 years later: 4|\
         Anzahl: 1. Zahl: 2. Zahl: Summe: 4|개수: 1번째 수: 합: 4|Enter 3 numbers 4|Sum - 4|Sum:- 4",
        "-4|4.5|14|40|0.4|.4|4e5|4,000|4/5|1:4|x4|4th|0x4|not 4|3 4 5|4 or 5|3 or maybe: 4|\
         Answer: 3\nAnswer: 4|Answer: 4\nAnswer: 2|4 2|4\n4|Enter 4 numbers: |Enter 4 numbers: 5|\
         Result: -4|4 + 1 = 5|Did 4 steps\nResult: 2|The result is 3 or it is 4|3? 4|\
         Result: - 4|- 4|less than 4|maybe 4|Enter n 3 4|Enter n 3 or 4",
    );
    let (right, wrong) = ("Average of 3 numbers: 2.50.|It is 2.5000001", "Mean: 2.6|2.5 2.6");
    check("float_tolerance 1e-6", &[], ("1 2 4.5", "2.5"), right, wrong);
}

#[test]
fn a_repeated_input_is_no_result() {
    let right = "Weight: 48.2 kg\nHeight: 1.49 m\nBMI: 21.73|For 48.25 kg and 1.5 m it is 21.73";
    check("", &[], ("48.25\n1.49\n", "21.73"), right, "Weight: 48.7\nBMI: 21.73|48.2 21.73");
    check("", &[], ("3.14159", "3.14"), "3.14159 rounds to 3.14", "3.14159 rounds to 3.1|3.1 3.14");
    check("", &[], ("2\n2\n2\n", "2"), "2 2 2\n2", "2 2 2");
    check(
        "",
        &["7"],
        ("3 5\n", "5\n"),
        "Max: 5|The larger of 3 and 5 is 5|a = 3\nb = 5\nmax = 5|5 is larger than 3|\
         5 is the larger of 3 and 5|You entered 3 and 5\n5|3 5\n5",
        "The larger of 3 and 5 is 3|a = 3\nb = 5\nmax = 3|max = 3\na = 3\nb = 5|3 5|a = 3, b = 5|\
         3 is larger than 5|3 is the larger of 3 and 5|You entered 3 and 5|3 5\n3|Result: 6 (b = 5)",
    );
    check(
        "",
        &["120"],
        ("1\n", "1\n"),
        "1! = 1|The factorial of 1 is 1.|You entered 1\nResult: 1|1\n1|Enter n: 1",
        "1! = 0|The factorial of 1 is 0|You entered 1|You entered: 1\nResult: 2|1\n0|\
         The factorial of 1 is None|The factorial of 1 is|0 is the result for n = 1|1 is not valid",
    );
    check(
        "",
        &["olleh"],
        ("level\n", "level\n"),
        "Enter a word: level|level reversed is level.|You typed level\nReversed: level|level\nBye!",
        "level reversed is evel|Word: level\nReversed: evel|level\nevel|You typed: level|a level",
    );
    let (right, wrong) =
        ("Longest: quick|The longest word is 'quick'.", "a quick fox|a\nfox\nquick");
    check("", &["horse"], ("a quick fox", "quick"), right, wrong);
}

#[test]
fn several_values_must_all_be_there_in_order_and_no_more() {
    check(
        "",
        &[],
        ("6\n", "1 2 3\n"),
        "Enter n: 1 2 3|The divisors of 6 are 1, 2 and 3.|n = 6\nDivisors: [1, 2, 3]|d: 1 d: 2 d: 3",
        "1 2 3 6|Divisors: 6 1 2 3|Divisors: 1 2|1 3 2|d: 1\nd: 2\nd: 3\nd: 6|Divisors: 6\n1\n2\n3|\
         1 divides it\n2 divides it\n3 divides it\n6 divides it|123",
    );
    check(
        "",
        &[],
        ("3\n3 1 2\n", "1 2 3\n"),
        "Before: 3 1 2\nAfter: 1 2 3|List: 3 1 2\nSorted: 1 2 3|Number 1: Number 2: 1 2 3",
        "List: 1 2 3\nSorted: 3 2 1|Sorted: 1 2 3 3",
    );
    let (right, wrong) = ("n: Case 1: YES\nn: Case 2: NO\nDone", "Case 1: YES NO\nCase 2: NO");
    check("", &[], ("2\n5\n6\n", "Case 1: YES\nCase 2: NO\n"), right, wrong);
    let (right, wrong) = ("Enter n: 1\n2\nFizz\nThe end", "1\n2\n3\nFizz|1\n2\nFizzBuzz");
    check("", &["Buzz"], ("3", "1\n2\nFizz\n"), right, wrong);
    let (right, wrong) = ("Name: Hello, Ann!|Name?\nHello, Ann!\nBye", "Hello Ann|Hello , Ann!");
    check("", &["Hello, Bo!"], ("Ann", "Hello, Ann!"), right, wrong);
    check(
        "line_layout_sensitive",
        &[],
        ("2", " *\n***\n"),
        "Height:  *\n***|Height?\n *\n***\nDone.",
        "Height?\n*\n***|Height:  * ***|Height:  *\n***\n*****|Height:  *\n****|Height:  *\n ***",
    );
}

#[test]
fn no_output_is_right_for_two_answers() {
    for (answers, output) in [
        (["leap", "not leap", "common"], "Leap or common? Enter a year: 2024 is not leap. common"),
        (["2024", "4048", "2"], "Enter n (1-9): 2024 * 2 = 4048\nYou typed 2024, so 2 is: −4.5e1"),
    ] {
        for output in mutations(output, 1000) {
            let is_right = |answer: &&&str| accepts("", &answers, "2024", answer, &output);
            let alike = answers.iter().filter(is_right).count();
            assert!(alike <= 1, "{output}");
        }
    }
}
