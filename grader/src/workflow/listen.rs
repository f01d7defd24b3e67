//! Takes problems from Competitive Companion, and writes a folder for each.
//!
//! The extension posts JSON to a few ports of `localhost`. A web page can reach those too, but it
//! cannot hide its origin, send JSON without asking first, or choose the `Host` that it names.

use std::fs;
use std::io::{ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::error::{During, Error, Result};
use crate::package::CompanionProblem;
use crate::system::files::write_atomically;
use crate::system::interrupt;

/// The extension sends to all of these. CPH's comes last, so that it can run at the same time.
const PORTS: [u16; 7] = [10043, 10042, 6174, 4244, 1327, 10045, 27121];
const EXTENSION_ORIGINS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];
const LONGEST_HEAD: usize = 16 << 10;
const LONGEST_BODY: usize = 16 << 20;
/// Requests are read one at a time, so a silent one must not hold up the next for long.
const LONGEST_REQUEST: Duration = Duration::from_secs(3);
const PROBLEM_FILE: &str = "problem.prob";
/// In characters, so that a name fits any file system's 255 bytes.
const LONGEST_NAME: usize = 60;

pub enum Received {
    Written { folder: PathBuf, samples: usize, is_interactive: bool },
    AlreadyThere(PathBuf),
    Refused(String),
}

/// The status of the reply, and the cause.
type Refusal = (&'static str, String);

pub fn bind(port: Option<u16>) -> Result<TcpListener> {
    let bound = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match port {
        Some(port) => bound(port).map_err(|cause| Error::new(format_args!("cannot listen on port {port}: {cause}; give another --port"))),
        None => PORTS.into_iter().find_map(|port| bound(port).ok()).ok_or_else(|| {
            Error::new("all of Competitive Companion's ports are taken; add one in its options, and give it as --port")
        }),
    }
}

/// Waits for one request, and answers it.
pub fn receive(listener: &TcpListener, within: &Path) -> Result<Received> {
    let pause = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };
    while poll(&mut [PollFd::new(listener, PollFlags::IN)], Some(&pause)).unwrap_or(0) == 0 {
        interrupt::check()?;
    }
    let (mut stream, _) = listener.accept().during("accept a connection")?;
    let saved = problem(&mut stream).and_then(|problem| {
        save(problem, within).map_err(|error| ("500 Internal Server Error", error.to_string()))
    });
    let (status, received) = match saved {
        Ok(received) => ("200 OK", received),
        Err((status, cause)) => (status, Received::Refused(cause)),
    };
    let reply = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    // A sender that has gone needs no reply.
    let _ = stream.write_all(reply.as_bytes());
    Ok(received)
}

fn problem(stream: &mut TcpStream) -> Result<CompanionProblem, Refusal> {
    let bad = |cause: String| ("400 Bad Request", cause);
    let (end, mut bytes) = (Instant::now() + LONGEST_REQUEST, Vec::new());
    let mut read_more = |bytes: &mut Vec<u8>| {
        let mut chunk = [0; 1 << 14];
        let left = end.saturating_duration_since(Instant::now());
        match stream.set_read_timeout(Some(left)).and_then(|()| stream.read(&mut chunk)) {
            Ok(length @ 1..) => bytes.extend(&chunk[..length]),
            _ => return Err(bad("it did not arrive whole".into())),
        }
        Ok(())
    };
    let body = loop {
        read_more(&mut bytes)?;
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes) {
            Ok(httparse::Status::Complete(start)) => break start..start + body_length(&request)?,
            Ok(httparse::Status::Partial) if bytes.len() < LONGEST_HEAD => {}
            _ => return Err(bad("it is not HTTP".into())),
        }
    };
    while bytes.len() < body.end {
        read_more(&mut bytes)?;
    }
    serde_json::from_slice(&bytes[body])
        .map_err(|cause| bad(format!("it holds no problem: {cause}")))
}

/// Refuses whatever a web page could have sent.
fn body_length(request: &httparse::Request) -> Result<usize, Refusal> {
    let header = |name: &str| {
        let found = request.headers.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        found.map(|it| String::from_utf8_lossy(it.value).trim().to_lowercase())
    };
    let forbidden = |cause: String| Err(("403 Forbidden", cause));
    let is_extension = |origin: &String| EXTENSION_ORIGINS.iter().any(|it| origin.starts_with(it));
    if let Some(origin) = header("origin").filter(|it| !is_extension(it)) {
        return forbidden(format!("it comes from the web page {origin:.80}"));
    }
    let host = header("host").unwrap_or_default();
    if !matches!(host.split(':').next(), Some("localhost" | "127.0.0.1")) {
        return forbidden(format!("it is meant for the host {host:.80}"));
    }
    let kind = header("content-type").unwrap_or_default();
    if request.method != Some("POST")
        || kind.split(';').next().map(str::trim) != Some("application/json")
    {
        return forbidden("it is no POST of application/json".into());
    }
    match header("content-length").and_then(|it| it.parse().ok()) {
        Some(length) if length <= LONGEST_BODY => Ok(length),
        Some(_) => Err(("413 Content Too Large", "it is larger than 16 MiB".into())),
        None => Err(("411 Length Required", "it states no length".into())),
    }
}

/// Only a folder that is made here is written to, so no file is replaced and no link is followed.
fn save(mut problem: CompanionProblem, within: &Path) -> Result<Received> {
    let words = problem.name.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
    let name = format!("{:.LONGEST_NAME$}", words.collect::<Vec<_>>().join("-").to_lowercase());
    let name = if name.is_empty() { "problem" } else { &name };
    let is_this = |saved: CompanionProblem| {
        (&saved.name, &saved.group, &saved.url) == (&problem.name, &problem.group, &problem.url)
    };
    let (mut folder, mut copies) = (within.join(name), 1);
    while let Err(cause) = fs::create_dir(&folder) {
        if cause.kind() != ErrorKind::AlreadyExists {
            return Err(cause).at("create", &folder);
        }
        if fs::read(folder.join(PROBLEM_FILE))
            .is_ok_and(|it| serde_json::from_slice(&it).is_ok_and(is_this))
        {
            return Ok(Received::AlreadyThere(folder));
        }
        copies += 1;
        folder = within.join(format!("{name}-{copies}"));
    }
    let samples = problem.take_samples();
    for (number, sample) in (1..).zip(&samples) {
        write_atomically(&folder.join(format!("sample-{number}.in")), sample.input.as_bytes())?;
        write_atomically(&folder.join(format!("sample-{number}.out")), sample.answer.as_bytes())?;
    }
    // It comes last, since it marks the folder as whole.
    let json = serde_json::to_string_pretty(&problem).map_err(Error::new)? + "\n";
    write_atomically(&folder.join(PROBLEM_FILE), json.as_bytes())?;
    Ok(Received::Written {
        folder,
        samples: samples.len(),
        is_interactive: problem.is_interactive(),
    })
}
