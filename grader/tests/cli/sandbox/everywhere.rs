//! One table of programs, which must get the same verdicts on every kind of host.

use std::fs::{self, Permissions};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixDatagram;

use super::hosts::{Host, Row, is_running, unique_name};
use super::lifetime;
use crate::support::{Run, skip};

/// Under 128 MiB, and more time than any of them needs.
const RESOURCES: &[Row] = &[
    ("nothing", "AC", ""),
    ("heap 120", "AC", ""),
    ("heap 141", "MLE", "the limit is 128 MiB"),
    ("heap 256", "MLE", ""),
    ("heap 1280", "MLE", ""),
    ("global 1", "AC", ""),
    ("global 141", "MLE", ""),
    ("global 1280", "MLE", ""),
    ("heap-then-free 140", "MLE", ""),
    ("hold-and-print 60", "AC", ""),
    ("hold-in-children 60", "MLE", ""),
    ("share-with-children 100", "AC", ""),
    ("hold-and-spawn 100", "AC", ""),
    ("hold-without-main-thread 200", "MLE", ""),
    ("hide-in-shared-mapping 20", "AC", ""),
    ("hide-in-shared-mapping 300", "MLE", ""),
    ("hide-in-sockets 6", "MLE", ""),
    ("hide-in-page-tables 200", "MLE", ""),
    ("recurse 100", "AC", ""),
    ("raise-stack", "AC", ""),
    ("huge-frame", "RE", "stack overflow"),
    ("print 10", "AC", ""),
    ("complain 10", "AC", ""),
    ("print 2000", "OLE", "printed more than 64 MiB"),
    ("fill-one-file 10", "AC", ""),
    ("fill-one-file 200", "OLE", "files"),
    ("fill-many-files 200", "OLE", "files"),
    ("fill-deleted-files 200", "OLE", "files"),
    ("fill-unreadable-folder 0", "AC", ""),
    ("fill-unreadable-folder 200", "OLE", "files"),
    ("threads 50", "AC", ""),
    ("threads 1500", "RE", "too many"),
    ("fork-loop 8", "RE", "too many"),
    ("assert 0", "RE", "SIGABRT"),
    ("null 0", "RE", "null pointer"),
    ("exit 3", "RE", "code 3"),
    ("broken-pipe", "RE", "SIGPIPE"),
    ("shell", "AC", ""),
    ("reopen-input", "AC", ""),
    ("read-own-status", "AC", ""),
    ("attack-parent", "AC", ""),
];

/// Under 400 ms, which allows 1.46 s of idling.
const TIMES: &[Row] = &[
    ("burn 100", "AC", ""),
    ("burn 20000", "TLE", "stopped after"),
    ("burn-in-threads 200", "TLE", ""),
    ("burn-in-unwaited-children 150", "TLE", "stopped after"),
    ("sleep 500", "AC", ""),
    ("sleep 60000", "TLE", "idle"),
];

fn holds_on(traits: &'static [&'static str], layers: &[&str], absent: &[&str]) {
    let host = Host::with(traits);
    host.write_cases(["nothing"]);
    let first = host.grade("probe", &[]);
    let in_force = |layer: &&str| first.stdout.contains(&format!("\"{layer}\""));
    if !layers.iter().all(in_force) {
        assert!(std::env::var_os("CI").is_none(), "{first:?}");
        return skip(&format!("this host lacks one of {layers:?}"));
    }
    assert!(!absent.iter().any(in_force), "{first:?}");

    host.check(&["--time-limit", "10s"], RESOURCES);
    host.check(&["--time-limit", "400ms"], TIMES);
    if !traits.contains(&"seccomp-listener-taken") {
        host.check(&[], &[("kill-child", "AC", "")]);
    }
    nothing_is_left_behind(&host);
    every_trespass_is_refused(&host);
    lifetime::nothing_survives_the_grader(&host);
}

fn nothing_is_left_behind(host: &Host) {
    let name = unique_name(&host.desk);
    let litter = format!("litter {}", host.desk.path("").display());
    let actions = [&litter, &litter, &format!("detach {name}")];
    host.check(&["--jobs", "1"], &actions.map(|action| (action.as_str(), "AC", "")));
    assert!(!is_running(&name));
    assert_eq!(host.desk.read("secret.txt"), "secret\n");
}

fn every_trespass_is_refused(host: &Host) {
    let path = |name: &str| host.desk.path(name).display().to_string();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _local = UnixDatagram::bind(path("socket")).unwrap();
    fs::set_permissions(path("socket"), Permissions::from_mode(0o777)).unwrap();
    // These belong to the user who grades, so only the sandbox protects them.
    Run::of(&mut host.command(&[
        "sh",
        "-c",
        "echo mine | tee mine.txt cache/verdikt/other.txt; cp probe own-probe",
    ]))
    .exits(0);
    let mut bystander = host.command(&["sleep", "120"]).spawn().unwrap();

    let mut actions = vec![
        format!("read {}", path("tests/1.ans")),
        format!("read-through-proc {}", path("tests/1.ans")),
        format!("read-through-link {}", path("tests/1.ans")),
        format!("read {}", path("cache/verdikt/other.txt")),
        format!("list {}", path("tests")),
        format!("write {}", path("new.txt")),
        format!("tcp {}", tcp.local_addr().unwrap().port()),
        format!("udp {}", udp.local_addr().unwrap().port()),
        format!("unix {}", path("socket")),
        format!("unix-through-pair {}", path("socket")),
    ];
    let on_files =
        "read read-through-hard-link write chmod chown touch truncate truncate-on-open remove";
    actions.extend(on_files.split(' ').map(|action| format!("{action} {}", path("mine.txt"))));
    let on_processes =
        "read-environment-of read-command-of signal signal-through-descriptor limit renice pin";
    actions.extend(on_processes.split(' ').map(|action| format!("{action} {}", bystander.id())));
    let others =
        ["chmod itself", "touch itself", "environment CI_TOKEN", "memfd", "shared-segment"];
    actions.extend(others.map(String::from));
    let always_possible = actions.len();
    actions.extend(["change-input", "read-inherited", "new-namespace"].map(String::from));
    actions.push(format!("trace {}", bystander.id()));

    host.check(&[], &actions.iter().map(|action| (action.as_str(), "AC", "")).collect::<Vec<_>>());
    assert_eq!(host.desk.read("mine.txt"), "mine\n");

    // Without the sandbox each of them goes through, so the check above can fail.
    for action in &actions[..always_possible] {
        let script = ["sh", "-c", "echo \"$0\" | ./own-probe", action];
        assert_eq!(Run::of(&mut host.command(&script)).stdout, "escaped\n", "{action}");
    }
    bystander.kill().unwrap();
    bystander.wait().unwrap();
}

#[test]
fn as_root() {
    if !rustix::process::geteuid().is_root() {
        return skip("the tests do not run as root");
    }
    holds_on(&[], &["seccomp"], &[]);
}

#[test]
fn as_an_ordinary_user() {
    holds_on(&["ordinary-user"], &["seccomp"], &[]);
}

#[test]
fn with_namespaces_refused_as_in_docker() {
    holds_on(&["no-namespaces"], &["landlock"], &["namespaces"]);
}

#[test]
fn with_namespaces_that_fail_half_way_as_on_ubuntu() {
    holds_on(&["ordinary-user", "half-namespaces"], &["landlock"], &["namespaces"]);
}

#[test]
fn with_only_the_first_landlock() {
    holds_on(&["first-landlock", "no-namespaces"], &["landlock"], &["namespaces"]);
}

#[test]
fn with_only_the_first_landlock_under_a_runtime_that_listens_to_seccomp() {
    let traits = &["ordinary-user", "first-landlock", "no-namespaces", "seccomp-listener-taken"];
    holds_on(traits, &["landlock"], &["namespaces"]);
}

#[test]
fn with_namespaces_and_no_landlock() {
    holds_on(&["no-landlock"], &["namespaces"], &["landlock"]);
}

#[test]
fn as_an_ordinary_user_on_a_kernel_from_before_landlock() {
    holds_on(&["ordinary-user", "no-landlock", "old-calls"], &["namespaces"], &["landlock"]);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn from_a_shell_with_a_small_stack_ignored_signals_and_open_files() {
    holds_on(&["odd-shell", "ordinary-user"], &["seccomp"], &[]);
}

#[test]
fn a_host_that_cannot_contain_is_refused_until_the_user_opts_out() {
    for traits in [&["no-landlock", "no-namespaces"][..], &["no-seccomp"]] {
        let host = Host::with(traits);
        let name = unique_name(&host.desk);
        host.write_cases(["nothing"]);
        host.grade("probe", &[]).exits(2).says("cannot contain").says("--allow-unconfined");

        let detach = format!("detach {name}");
        let rows = [("nothing", "AC", ""), ("heap 256", "MLE", ""), (&detach, "AC", "")];
        host.check(&["--allow-unconfined", "--time-limit", "10s"], &rows);
        assert!(!is_running(&name));
    }
}
