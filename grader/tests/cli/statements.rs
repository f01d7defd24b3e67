//! A problem that is a statement, or a file of a student's tool.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use serde_json::json;

use crate::support::Desk;

const HALF: &str = "#!/bin/sh\nread n; echo $((n / 2)).5001\n";

fn statement(output: &str, answer: &str) -> String {
    format!(
        "Time limit: 3 s\nMemory limit: 64 MB\nInput\nThe first line contains an integer $n$ \
         ($1 \\le n \\le 9$).\nOutput\n{output}\nSample Input 1\n5\nSample Output 1\n{answer}\n"
    )
}

fn desk_with_solution() -> Desk {
    let desk = Desk::new();
    desk.write("a.sh", HALF);
    desk
}

#[test]
fn a_statement_is_found_beside_a_solution_and_gives_its_limits_and_tolerance() {
    let desk = desk_with_solution();
    desk.run(&["grade", "a.sh"]).exits(2).says("has no problem beside it");
    desk.write("task.txt", statement("An absolute error of 10^{-3} is allowed.", "2.5"));
    desk.write("input.txt", "7\n");
    desk.write("output.txt", "stale\n");
    for args in [&["grade", "a.sh"][..], &["grade", "task.txt", "a.sh"], &["grade", ".", "a.sh"]] {
        desk.run(args).exits(0).says("3 s").says("64 MiB").says("1 of 1").says("off by 1e-3");
    }
    desk.run(&["grade", "a.sh", "--float-tolerance", "1e-9"]).exits(1);
    desk.write("other.md", "Sample Input\n6\nSample Output\n3\n");
    desk.run(&["grade", "a.sh"]).exits(2).says("holds several problems");
    desk.run(&["grade", "other.md", "a.sh"]).exits(1).says("other.md states no time limit");
}

#[test]
fn a_sample_that_is_drawn_is_compared_by_lines() {
    let desk = Desk::new();
    desk.write("a.txt", statement("Draw it.", "  *\n **\n***"));
    desk.write("a.sh", "#!/bin/sh\nprintf '*\\n**\\n***\\n'\n");
    desk.run(&["grade", "a.sh"]).exits(1).says("sample/1 is drawn with spaces");
}

#[test]
fn a_missing_checker_or_interactor_is_named_before_any_verdict() {
    let desk = desk_with_solution();
    desk.write("a.md", statement("If there are several, print any of them.", "3"));
    desk.run(&["grade", "a.sh"]).exits(2).says("needs a checker").says("exits with 42");
    desk.run(&["grade", "a.sh", "--tokens"]).exits(1);
    desk.write("a.md", statement("This is an interactive problem.", "3"));
    desk.run(&["grade", "a.sh"]).exits(2).says("needs an interactor");
    desk.write("1.in", "8\n");
    desk.write(
        "talk.sh",
        "#!/bin/sh\ncat \"$1\"; read reply; [ $reply = 4.5001 ] && exit 42; exit 43\n",
    );
    desk.run(&["grade", "a.md", "a.sh", "--interactor", "talk.sh"]).exits(0);
}

#[test]
fn the_files_of_cph_and_cargo_compete_are_read_as_they_lie() {
    let desk = desk_with_solution();
    let saved = |input: &str| {
        let tests =
            json!([{"id": 1, "input": input, "output": "2.5001"}, {"input": "", "output": ""}]);
        json!({"name": "Half", "timeLimit": 1500, "memoryLimit": 64, "tests": tests}).to_string()
    };
    desk.write(".cph/.a.sh_0f3a.prob", saved("5"));
    desk.write(".cph/.b.sh_77c1.prob", saved("9"));
    desk.run(&["grade", "a.sh"]).exits(0).says("1.5 s").says("1 of 1");

    desk.write("src/bin/b.sh", HALF);
    desk.write(
        "testcases/b.yml",
        "---\ntype: Batch\ntimelimit: 2s 500ms\nmatch:\n  Float:\n    relative_error: ~\n    \
         absolute_error: 1e-3\ncases:\n  - in: |\n      5\n    out: |\n      2.5\nextend:\n  \
         - type: Text\n    path: ./b\n    in: /in/*.txt\n    out: /out/*.txt\n",
    );
    desk.write("testcases/b/in/x.txt", "7\n");
    desk.write("testcases/b/out/x.txt", "3.5\n");
    desk.run(&["grade", "src/bin/b.sh"]).exits(0).says("2.5 s").says("2 of 2");
}

#[test]
fn a_package_is_made_from_a_statement() {
    let desk = desk_with_solution();
    desk.write("a.txt", statement("An absolute error of 10^{-3} is allowed.", "2.5"));
    desk.run(&["new", "half", "--statement", "a.txt", "--reference", "a.sh"]).exits(0);
    desk.run(&["show", "half"])
        .exits(0)
        .says("3 s, 64 MiB")
        .says("An absolute error")
        .says("2.5\n");
    desk.run(&["verify", "half"]).exits(0);
}

#[test]
fn listen_takes_only_what_the_extension_sends_and_replaces_nothing() {
    let desk = desk_with_solution();
    desk.write("in/a-half/mine.txt", "kept");
    let mut command = desk.command(&["listen", "in", "--port", "0"]);
    let mut listener = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut printed, mut line) = (BufReader::new(listener.stdout.take().unwrap()), String::new());
    printed.read_line(&mut line).unwrap();
    let address = line.split([' ', ';']).nth(2).unwrap();
    let post = |headers: &str, answer: &str| -> std::io::Result<String> {
        let tests = json!([{"input": "5\n", "output": answer}]);
        let body =
            json!({"name": "../A. Half", "timeLimit": 1500, "memoryLimit": 64, "tests": tests})
                .to_string();
        let (mut stream, mut reply) = (TcpStream::connect(address)?, String::new());
        let request =
            format!("POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(request.as_bytes())?;
        stream.read_to_string(&mut reply)?;
        Ok(reply.split(' ').nth(1).unwrap_or_default().to_owned())
    };
    let usual = "Host: localhost:1\r\nContent-Type: application/json";
    let statuses = [
        post(&format!("{usual}\r\nOrigin: https://example.org"), "0"),
        post(&format!("{usual}\r\nOrigin: null"), "0"),
        post(&usual.replace("localhost", "example.org"), "0"),
        post(&usual.replace("application/json", "text/plain"), "0"),
        post(&format!("{usual}\r\nOrigin: moz-extension://1"), "2.5001"),
        post(usual, "0"),
    ];
    listener.kill().and_then(|()| listener.wait()).unwrap();
    assert_eq!(statuses.map(Result::unwrap), ["403", "403", "403", "403", "200", "200"]);
    assert_eq!(desk.path("in").read_dir().unwrap().count(), 2);
    assert_eq!(desk.path("in/a-half").read_dir().unwrap().count(), 1);
    desk.run(&["grade", "in/a-half-2", "a.sh"]).exits(0).says("1.5 s").says("1 of 1");
}
