//! Warm runs choose, and ordinary runs decide. The programs here can tell which kind they are in.

use super::{row, stress};
use crate::support::{Desk, Run, require};

const PYTHON_START: &str = "import sys\nis_warm = sys._getframe().f_back is not None\n";
const DOUBLE: &str = "print(2 * int(input()))";

/// Searches the numbers up to 40, of which twice is the answer.
fn search(submission: (&str, &str), reference: &str) -> Run {
    let desk = Desk::new();
    desk.write("p/gen.sh", "echo $(($1 % 40 + 1))");
    desk.write(submission.0, submission.1);
    desk.write("reference.py", format!("{PYTHON_START}{reference}"));
    let flags = "--generator 'p/gen.sh {seed}' --reference reference.py --jobs 1 --runs 40";
    stress(&desk, &format!("p {} {flags}", submission.0))
}

/// The programs are wrong on one rare input, and only in an ordinary run. So they pass if they stay
/// warm, unless that input is one of the few that are checked: hence the second try.
fn assert_stays_warm((name, submission): (&str, &str), reference: &str) {
    let passes = |rare| {
        let run =
            search((name, &submission.replace("RARE", rare)), &reference.replace("RARE", rare));
        run.stdout.contains("passed 40 runs")
    };
    assert!(passes("29") || passes("37"));
}

fn search_python(submission: &str, reference: &str) -> Run {
    search(("main.py", &format!("{PYTHON_START}{submission}")), reference)
}

#[test]
fn python_stays_warm_with_its_usual_ways_to_read_write_and_end() {
    let submission = "
import atexit, math, os, threading
math.runs = getattr(math, 'runs', 0) + 1
n = int(open(0).read())
answer = 2 * n * math.runs + (n == RARE and not is_warm)
def depth(k): return k and 1 + depth(k - 1)
if n % 5 == 0:
    sys.setrecursionlimit(10**6)
    threading.stack_size(64 << 20)
    threading.Thread(target=lambda: print(depth(5000) - 5000 + answer)).start()
elif n % 5 == 1:
    atexit.register(print, answer)
elif n % 5 == 2:
    print(answer)
    exit()
elif n % 5 == 3:
    out = open(1, 'w', closefd=False)
    del depth
    out.write(str(answer))
else:
    os.write(1, b'%d' % answer)
    os._exit(0)
";
    let reference =
        "n = int(sys.stdin.buffer.read())\nprint(2 * n + (n == RARE + 1 and not is_warm))";
    assert_stays_warm(("main.py", &format!("{PYTHON_START}{submission}")), reference);
}

#[test]
fn java_stays_warm_with_static_fields_threads_closed_streams_and_exit() {
    let submission = r#"
import java.io.*;
public class Main {
    static int runs;
    static long depth(long k) { return k == 0 ? 0 : 1 + depth(k - 1); }
    public static void main(String[] args) throws IOException {
        boolean isWarm = Main.class.getClassLoader() != ClassLoader.getSystemClassLoader();
        BufferedReader in = new BufferedReader(new FileReader(FileDescriptor.in));
        int n = Integer.parseInt(in.readLine().trim());
        in.close();
        long answer = 2L * n * ++runs + (n == RARE && !isWarm ? 1 : 0);
        if (n % 3 == 0) {
            new Thread(null, () -> System.out.println(depth(50000) - 50000 + answer), "", 1 << 26).start();
        } else if (n % 3 == 1) {
            try (PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out))) { out.println(answer); }
        } else {
            try { System.out.println(answer); System.exit(0); } finally { System.out.println("never"); }
        }
    }
}"#;
    if require("javac") {
        assert_stays_warm(("Main.java", submission), DOUBLE);
    }
}

#[test]
fn trouble_that_only_warm_runs_have_is_not_reported_and_ends_neither_them_nor_the_search() {
    let submission = "
import os
n = int(input())
if is_warm:
    while n == 11: pass
    while n == 12: print('flood' * 1000)
    if n == 13: hoard = [1] * 10**8
    if n == 14: os.kill(os.getppid(), 9)
    if n == 15: open('left', 'w')
print(2 * n + os.path.exists('left') * (n != 15) + (n == RARE and not is_warm))
";
    assert_stays_warm(("main.py", &format!("{PYTHON_START}{submission}")), DOUBLE);
}

#[test]
fn a_reference_that_errs_only_warm_accuses_nobody() {
    let reference = "n = int(input())\nprint(2 * n + (is_warm and n * n == 1369))";
    search_python(DOUBLE, reference).exits(0).says("passed 40 runs");
}

#[test]
fn a_program_that_passes_only_warm_is_caught_and_so_is_a_real_hang() {
    let submission = "n = int(input())\nprint(2 * n + (n > 20 and not is_warm))";
    search_python(submission, DOUBLE).exits(1).says("WA");
    let hanging = "n = int(input())\nwhile n * n == 1369: pass\nprint(2 * n)";
    assert_eq!(row(&search_python(hanging, DOUBLE).exits(1).says("TLE"), "input"), "37");
}
