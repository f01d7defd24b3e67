use std::io::Write;
use std::process::{Command, Stdio};

use verdikt_generator::{Format, Problem, families};

use crate::corpus::{corpus, format};
use crate::matrices;

/// A format of the corpus, an illegal input, and the start of the message.
#[rustfmt::skip]
const ILLEGAL: &[(&str, &str, &str)] = &[
    ("array", "2 1\n5 2000000000\n", "line 2, column 3: a is 2000000000, which breaks `-1e9 <= a <= 1e9`"),
    ("array", "2 3\n5 5\n", "line 1, column 3: n is 2 and k is 3, which breaks `1 <= k <= n <= 3000`"),
    ("array", "2 1\n5 05\n", "line 2, column 3: expected the integer a, found \"05\" (a number has no leading"),
    ("array", "2 1\n5 -0\n", "line 2, column 3: expected the integer a, found \"-0\" (zero has no sign)"),
    ("array", "2 1\n5 +5\n", "line 2, column 3: expected the integer a, found \"+5\""),
    ("array", "2 1\n5  5\n", "line 2, column 3: expected the integer a, found a space"),
    ("array", "2 1\n5 5 \n", "line 2, column 4: expected the end of the line, found a space"),
    ("array", "2 1\r\n5 5\r\n", "line 1, column 4: expected the end of the line, found a carriage return"),
    ("array", "2 1\n5 5", "line 2, column 4: expected the end of the line, found the end of the file"),
    ("array", "2 1\n5 5\n\n", "line 3, column 1: expected the end of the file"),
    ("array", "2 1\n5\n", "line 2, column 2: expected a space and then a"),
    ("cell", "2 4 0\n", "line 1, column 3: n is 2 and r is 4"),
    ("trees", "1\n4\n1 2\n2 3\n3 1\n", "line 5, column 1: 3 1 closes a cycle"),
    ("roads", "3 3 1\n1 2 1\n2 3 1\n2 1 1\n", "line 4, column 1: 2 1 repeats an edge"),
    ("roads", "4 3 1\n1 2 1\n2 3 1\n3 1 1\n", "line 2, column 1: no path joins 1 and 4"),
    ("dag", "3 3\n1 2\n2 3\n3 1\n1 2\n", "line 4, column 1: 3 1 lies on a cycle"),
    ("rooted", "3 1\nRBR\n1 2 0\n3 2 0\n1 2\n", "line 4, column 1: 3 2 gives the root a parent, or a vertex its second"),
    ("parents", "3 1\n1 3\n1 0\n", "line 2, column 3: p is 3 and i is 3"),
    ("queries", "1 1\n0\nadd 1 1\n", "line 3, column 1: expected \"set\" or \"sum\", found \"add\""),
    ("full-range", "2\n1 2\n1 1\n", "line 3, column 3: 1 appears again"),
    ("all-intervals", "3 2\n2 3\n1 3\n", "line 3, column 1: 1 3 is less than the one before"),
    ("fixed-sum", "2 4\n1 2\n", "line 1, column 3: s is 4 and sum(a) is 3"),
    ("posts", "2 5\n1 5\n", "line 2, column 1: x[1] is 1"),
    ("primes", "1 3215031751\n2\n", "line 1, column 3: 3215031751 is not prime"),
    ("maze", "1 3\nSTT\n", "line 2, column 1: the count is 2, which breaks `count(g, \"T\") = 1`"),
    ("maze", "1 3\nS T\n", "line 2, column 2: expected a character of g"),
    ("dictionary", "2\nab 0\nab 1\n", "line 3, column 1: ab appears again"),
    ("reals", "1 0.1\n0.1234 1\n", "line 2, column 1: expected the number x, found \"0.1234\" (it has too many"),
    ("reals", "1 0.1\n1. -0.0\n", "line 2, column 1: expected the number x, found \"1.\""),
    ("closing-line", "1 0\n", "line 2, column 1: expected the closing line \"0 0\""),
    ("closing-line", "0 0\n", "line 1, column 1: t is 0"),
    ("to-the-end", "2\nlist 0 \n", "line 2, column 7: expected the end of the line"),
    ("to-the-end", "2\nlink 1 1\n", "line 2, column 8: u is 1 and v is 1"),
    ("neighbours", "2\n0 1 1\n1 1\n2 2\n", "line 2, column 5: a is 1 and i is 2 and a[1] is 1"),
];

#[test]
fn an_illegal_input_gets_its_line_its_column_and_the_rule() {
    let actual = |&(name, input, _): &(_, &str, _)| {
        format(name).validate(input.as_bytes()).unwrap_err().to_string()
    };
    let wrong: Vec<_> =
        ILLEGAL.iter().filter(|case| !actual(case).starts_with(case.2)).map(actual).collect();
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn inputs_that_look_odd_may_be_legal() {
    for (name, input) in [
        ("parents", "1 1\n\n1 0\n"),
        ("reals", "2 0.10\n1 -0.500\n100.5 0.0\n"),
        ("to-the-end", "1\nlist 0\nstop\nturn left\n"),
        ("closing-line", "1 0\n0 0\n"),
        ("words-to-a-stop", "END\n"),
    ] {
        assert_eq!(format(name).validate(input.as_bytes()), Ok(()), "{name}");
    }
}

/// `input` with one byte changed, dropped or doubled.
pub fn mutants(input: &[u8], bytes: &[u8], count: usize) -> Vec<Vec<u8>> {
    let mutant = |round: usize| {
        let hash = blake3::Hasher::new().update(input).update(&round.to_le_bytes()).finalize();
        let [low, high, byte, edit] = [0, 1, 2, 3].map(|at| usize::from(hash.as_bytes()[at]));
        let (mut mutant, place) = (input.to_vec(), (high << 8 | low) % input.len());
        match edit % 4 {
            0 => drop(mutant.remove(place)),
            1 => mutant.insert(place, bytes[byte % bytes.len()]),
            _ => mutant[place] = bytes[byte % bytes.len()],
        }
        mutant
    };
    (0..count).filter(|_| !input.is_empty()).map(mutant).collect()
}

#[test]
fn the_built_in_problems_formats_agree_with_their_validators() {
    for &problem in Problem::ALL {
        let path = format!("{}/../testdata/{problem}/input.format", env!("CARGO_MANIFEST_DIR"));
        let format = Format::parse(&std::fs::read_to_string(path).unwrap()).unwrap();
        let own = families(problem).iter().map(|family| family.generate(2, 1).unwrap());
        let sizes = [1, 3, *format.sizes().end()];
        let described =
            sizes.map(|size| format.family("mixed").unwrap().generate(size, 1).unwrap());
        for input in own.chain(described) {
            assert!(
                format.validate(&input).is_ok() && problem.validate(&input).is_ok(),
                "{problem}"
            );
            for mutant in mutants(&input, b"0129*. \n\r-", if input.len() < 200 { 200 } else { 3 })
            {
                assert_eq!(
                    format.validate(&mutant).is_ok(),
                    problem.validate(&mutant).is_ok(),
                    "{mutant:?}"
                );
            }
        }
    }
}

/// Runs a validator's source once for each input, all in one Python process.
const DRIVER: &str = "
import io, sys
source, *inputs = sys.stdin.buffer.read().split(b'\\0')
code = compile(source, 'validator', 'exec')
for given in inputs:
    sys.stdin, sys.stderr = io.TextIOWrapper(io.BytesIO(given)), io.StringIO()
    try:
        exec(code, {})
    except SystemExit as end:
        print(end.code)
";

#[test]
fn the_stand_alone_validator_agrees_on_legal_and_spoilt_inputs() {
    for (name, format) in corpus().into_iter().chain([("matrix", matrices::with("d is symmetric"))])
    {
        let mut inputs: Vec<_> =
            ILLEGAL.iter().filter(|it| it.0 == name).map(|it| it.1.as_bytes().to_vec()).collect();
        for seed in 0..4 {
            let input =
                format.family("mixed").unwrap().generate(2 + seed as usize % 4, seed).unwrap();
            inputs.extend(mutants(&input, b"01234 \n-.aS", 12));
            inputs.push(input);
        }
        assert_exported_validator_agrees(name, &format, &inputs);
    }
}

pub fn assert_exported_validator_agrees(name: &str, format: &Format, inputs: &[Vec<u8>]) {
    let mut python = Command::new("python3");
    python.args(["-c", DRIVER]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut python = python.spawn().expect("the test needs python3");
    let message =
        [vec![format.standalone_validator().into_bytes()], inputs.to_vec()].concat().join(&0);
    python.stdin.take().unwrap().write_all(&message).unwrap();
    let codes = String::from_utf8(python.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(
        codes.lines().count(),
        inputs.len(),
        "{name}: {}",
        String::from_utf8_lossy(&inputs[codes.lines().count() % inputs.len()])
    );
    for (input, code) in inputs.iter().zip(codes.lines()) {
        let expected = if format.validate(input).is_ok() { "42" } else { "43" };
        assert_eq!(code, expected, "{name}: {:?}", String::from_utf8_lossy(input));
    }
}
