//! Packages of every kind, from reading them to generating and exporting them.

mod cms;
mod dmoj;
mod export;
mod generate;
mod hydro;
mod icpc;
mod loose;
mod polygon;
mod programs;
mod words;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Write};

use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::support::Desk;

/// Most problems here ask for twice a number.
const DOUBLE: &str = "read n; echo $((n * 2))";
/// Right only up to 9.
const DOUBLE_DIGIT: &str = "read n; echo $((n % 10 * 2))";

/// Writes `files`. One that is named `.sh` becomes a shell script, which needs no compiler.
fn put(desk: &Desk, files: &[(&str, &str)]) {
    for (name, body) in files {
        let text =
            if name.ends_with(".sh") { format!("#!/bin/sh\n{body}\n") } else { body.to_string() };
        desk.write(name, text);
    }
}

fn desk(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    put(&desk, &[("double.sh", DOUBLE), ("digit.sh", DOUBLE_DIGIT)]);
    put(&desk, files);
    desk
}

/// Gives `p/data/` one case of the doubling problem for each name and number.
fn put_cases(desk: &Desk, cases: &[(&str, u32)]) {
    for (name, number) in cases {
        desk.write(format!("p/data/{name}.in"), format!("{number}\n"));
        desk.write(format!("p/data/{name}.ans"), format!("{}\n", number * 2));
    }
}

/// Such as `WA 30`.
fn outcome(desk: &Desk, args: &[&str]) -> String {
    let result = desk.grade(args);
    format!("{} {}", result["verdict"].as_str().unwrap(), result["score"].as_f64().unwrap())
}

/// Such as `sample/1 AC, secret/1 WA`.
fn verdicts(submission: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let cases = submission["cases"].as_array().unwrap().iter();
    let cases = cases.map(|case| format!("{} {}", text(&case["name"]), text(&case["verdict"])));
    cases.collect::<Vec<_>>().join(", ")
}

fn put_zip(desk: &Desk, name: &str, files: &[(&str, &str)]) {
    let mut zip = ZipWriter::new(File::create(desk.path(name)).unwrap());
    for (name, body) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(body.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

fn unzipped(desk: &Desk, name: &str) -> BTreeMap<String, String> {
    let mut zip = ZipArchive::new(File::open(desk.path(name)).unwrap()).unwrap();
    let read = |index| {
        let (mut entry, mut text) = (zip.by_index(index).ok()?, String::new());
        entry.read_to_string(&mut text).unwrap();
        Some((entry.name().unwrap().into_owned(), text))
    };
    (0..).map_while(read).collect()
}
