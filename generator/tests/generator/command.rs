use std::process::Command;

use verdikt_generator::{Problem, Request, families, family};

fn generator(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_verdikt-generator"));
    command.args(line.split(' '));
    command
}

#[test]
fn the_binary_prints_what_the_library_generates() {
    let printed = generator("16931 random --size 4 --seed 9").output().unwrap().stdout;
    assert_eq!(printed, family(Problem::Surface, "random").unwrap().generate(4, 9).unwrap());
}

#[test]
fn the_list_says_what_every_family_catches() {
    let list = String::from_utf8(generator("--list").output().unwrap().stdout).unwrap();
    for family in Problem::ALL.iter().flat_map(|&problem| families(problem)) {
        assert!(
            list.lines()
                .any(|line| line.contains(family.name()) && line.ends_with(family.catches()))
        );
    }
}

#[test]
fn a_bad_command_line_says_what_to_do_from_the_binary_and_the_library() {
    for (line, advice) in [
        ("asteroids snak", "did you mean snake?"),
        ("surfce flat", "did you mean surface?"),
        ("zorder qqq", "--list"),
        ("zorder random --size 16", "give --size from 1 to 15"),
        ("zorder", "<FAMILY>"),
    ] {
        let output = generator(line).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8(output.stderr).unwrap().contains(advice), "{line}");
        let error = Request::from_args(line.split(' '))
            .and_then(|request| request.output(None))
            .unwrap_err();
        assert!(error.to_string().contains(advice), "{error}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (_, closed) = std::io::pipe().unwrap();
    let output = generator("asteroids solid").stdout(closed).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
