//! Who is in a class, and which of their files is judged.

use std::fs;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::{RIGHT, WRONG, batch, desk_with, rows};
use crate::support::require;

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn nobody_is_dropped_and_no_odd_upload_stops_the_class() {
    let desk = desk_with(&[
        ("ann.sh", RIGHT),
        ("ann.pdf", "%PDF"),
        ("bob.pdf", "%PDF"),
        ("cy/first.sh", RIGHT),
        ("cy/second.sh", WRONG),
        ("di.zip", "cut short"),
        ("ed/report.pdf", "%PDF"),
        ("ed/deep/er/solution.sh", WRONG),
        ("ed/__MACOSX/._solution.sh", "junk"),
        (".DS_Store", "junk"),
        ("\u{1100}\u{1175}\u{11b7}.sh", RIGHT),
    ]);
    fs::create_dir(desk.path("class/empty")).unwrap();
    rustix::fs::mkfifoat(rustix::fs::CWD, desk.path("class/fifo.c"), rustix::fs::Mode::RWXU)
        .unwrap();
    let run = batch(&desk, &[]).exits(1).says("passed over: ann.pdf");
    let run = run
        .says("several candidate programs: first.sh, second.sh")
        .says("di.zip: is not a whole zip");
    let expected = [
        "ann.sh AC",
        "bob.pdf ungraded",
        "cy ungraded",
        "di.zip ungraded",
        "ed WA",
        "empty ungraded",
        "fifo.c ungraded",
        "김.sh AC",
    ];
    assert_eq!(rows(&run.json()), expected);
}

#[test]
fn a_zip_of_a_folder_of_zips_is_a_class() {
    let desk = desk_with(&[]);
    let inner = zipped(&[("hw/solution.sh", RIGHT.as_bytes())]);
    let class = zipped(&[
        ("hw1/ann.zip", &zipped(&[("again.zip", &inner)])),
        ("hw1/bob/hw.zip", &inner),
        ("hw1/bob/hw/solution.sh", RIGHT.as_bytes()),
        ("hw1/cy.sh", WRONG.as_bytes()),
        ("../outside.sh", RIGHT.as_bytes()),
    ]);
    desk.write("class.zip", class);
    let report = desk.run(&["batch", "tests", "class.zip", "--json", "-"]).exits(1).json();
    assert_eq!(rows(&report), ["../outside.sh ungraded", "ann.zip AC", "bob AC", "cy.sh WA"]);
    assert_eq!(report["submissions"][3]["path"], "class.zip/hw1/cy.sh");
}

#[test]
fn the_files_that_a_course_system_names_for_one_student_are_one_submission() {
    let main = "#include <stdio.h>\n#include \"twice.h\"\n\
                int main() { int n; scanf(\"%d\", &n); printf(\"%d\", TWICE(n)); }";
    let desk = desk_with(&[
        ("Ann Lee_41_assignsubmission_file_/a.sh", RIGHT),
        ("Ann Lee_41_assignsubmission_onlinetext_/onlinetext.html", "hello"),
        ("HW_bob_attempt_2025-03-01-23-59-01.txt", "receipt"),
        ("HW_bob_attempt_2025-03-01-23-59-01_a.sh", WRONG),
        ("HW_cy_attempt_2025-03-01-20-00-00.txt", "receipt"),
        ("kimdi_LATE_5512_88001_main.c", main),
        ("kimdi_LATE_5512_88002_twice.h", "#define TWICE(n) (2 * (n))\n"),
        // These only look like Canvas's names.
        ("lab_2025_20250001_ed.sh", RIGHT),
        ("lab_2025_20250002_flo.sh", RIGHT),
    ]);
    let expected = [
        "Ann Lee_41_assignsubmission_file_ AC",
        "HW_bob_attempt_2025-03-01-23-59-01_a.sh WA",
        "HW_cy_attempt_2025-03-01-20-00-00.txt ungraded",
        "kimdi_LATE_5512_88001_main.c AC",
        "lab_2025_20250001_ed.sh AC",
        "lab_2025_20250002_flo.sh AC",
    ];
    assert_eq!(rows(&batch(&desk, &[]).json()), expected);
}

#[test]
fn a_project_is_judged_from_its_start_whatever_lies_beside_it() {
    if !require("python3") {
        return;
    }
    let desk = desk_with(&[
        ("ann/arithmetic.py", "def twice(n):\n    return int(n) * 2  # of input()\n"),
        ("ann/solve.py", "from arithmetic import twice\nprint(twice(open(0).read()))\n"),
        ("ann/run.sh", WRONG),
        ("ann/venv/lib/tool.py", "print(0)\n"),
    ]);
    assert_eq!(rows(&batch(&desk, &[]).json()), ["ann AC"]);
}

#[test]
fn a_class_of_nobody_is_an_error() {
    batch(&desk_with(&[(".DS_Store", "")]), &[]).exits(2).says("holds no submissions");
}

#[test]
fn canvas_s_number_on_a_file_that_was_handed_in_again_is_taken_off() {
    if !require("python3") {
        return;
    }
    let desk = desk_with(&[
        ("kim_1001_5001_main-1.py", "from aid import twice\nprint(twice(input()))"),
        ("kim_1001_5002_aid-1.py", "def twice(n): return 2 * int(n)"),
        ("van_berg_1002_5003_run.sh", RIGHT),
        ("van_berg_1002_5004_report.pdf", "%PDF"),
    ]);
    let expected = ["kim_1001_5001_main-1.py AC", "van_berg_1002_5003_run.sh AC"];
    assert_eq!(rows(&batch(&desk, &[]).json()), expected);
}

#[test]
fn a_course_s_prefix_does_not_make_classmates_one_student() {
    let main = "int main() { int n; scanf(\"%d\", &n); printf(\"%d\", 2 * n); }";
    let desk = desk_with(&[
        ("cs_101_2023001_kim.c", main),
        ("cs_101_2023002_lee.pdf", "%PDF"),
        ("cs_101_2023003_park.c", "int mian() {}"),
    ]);
    let expected =
        ["cs_101_2023001_kim.c AC", "cs_101_2023002_lee.pdf ungraded", "cs_101_2023003_park.c CE"];
    assert_eq!(rows(&batch(&desk, &[]).json()), expected);
}

#[test]
fn a_wrapper_is_seen_through_in_a_zip_and_pointed_out_on_disk() {
    let desk = desk_with(&[("hw/ann/a.sh", RIGHT), ("hw/bob/a.sh", RIGHT)]);
    batch(&desk, &[]).says("hw is taken for one student");
    let class = [("hw/ann/a.sh", RIGHT.as_bytes()), ("hw/bob/a.sh", RIGHT.as_bytes())];
    let with_sheet = zipped(&[&class[..], &[("grades.csv", b"")]].concat());
    for zip in [with_sheet, zipped(&[("inner.zip", &zipped(&class))])] {
        desk.write("class.zip", zip);
        let run = desk.run(&["batch", "tests", "class.zip", "--json", "-"]).exits(0);
        assert_eq!(rows(&run.json()), ["ann AC", "bob AC"]);
    }
    desk.write("class.zip", zipped(&[("ann/a.sh", RIGHT.as_bytes()), ("bob.pdf", b"%PDF")]));
    let run = desk.run(&["batch", "tests", "class.zip", "--json", "-"]);
    assert_eq!(rows(&run.json()), ["ann AC", "bob.pdf ungraded"]);
}

#[test]
fn a_failure_is_no_grade_while_part_of_the_upload_could_not_be_read() {
    let desk = desk_with(&[
        ("ann/skeleton.sh", WRONG),
        ("ann/final.7z", "7z"),
        ("bo/a.sh", RIGHT),
        ("bo/a.rar", "Rar!"),
        ("cy/a.sh", WRONG),
        ("cy/a.zip", "cut short"),
        ("di.sh", WRONG),
        ("di.rar", "Rar!"),
    ]);
    let reports = ["--csv", "grades.csv", "--feedback", "pages", "-q"];
    for (entry, ann) in [(&[][..], "ann ungraded"), (&["--entry", "skeleton.sh"], "ann WA")] {
        let found = rows(&batch(&desk, &[&reports, entry].concat()).exits(1).json());
        assert_eq!(found, [ann, "bo AC", "cy ungraded", "di.rar ungraded", "di.sh WA"]);
        for report in ["grades.csv", "pages/ann.html"] {
            assert!(desk.read(report).contains("final.7z cannot be read"), "{report}");
        }
    }
}

#[test]
fn grade_reads_one_upload_as_batch_does() {
    let desk =
        desk_with(&[("two/brute.py", "input()"), ("two/sol.py", "open(0)"), ("no/a.pdf", "")]);
    desk.write("kim.zip", zipped(&[("hw/a.sh", RIGHT.as_bytes()), ("hw/notes.txt", b"")]));
    desk.run(&["grade", "tests", "kim.zip"]).exits(0).says("kim.zip passed");
    desk.run(&["grade", "tests", "class/two"]).exits(1).says("programs: brute.py, sol.py");
    desk.run(&["grade", "tests", "class/no"]).exits(2).says("holds no source file");
    desk.run(&["grade", "tests", "class/no", "--gradescope", "results.json"]).exits(1);
    assert!(desk.read("results.json").contains("nothing gradable"));
}

#[test]
fn groups_anonymous_uploads_and_brightspace_s_files_are_one_row_each() {
    if !require("python3") {
        return;
    }
    let main = "from aid import twice\nprint(twice(input()))";
    let aid = "def twice(n): return 2 * int(n)";
    let desk = desk_with(&[
        ("11-7 - Ann Lee - Mar 1, 2025 1158 PM - aid.py", aid),
        ("11-7 - Ann Lee - Mar 1, 2025 1159 PM - main.py", main),
        ("12-7 - Bo - Mar 1, 2025 900 AM - a.sh", WRONG),
        ("12-7 - Bo - Mar 2, 2025 900 AM - a.sh", RIGHT),
        ("Default group_assignsubmission_file_aid.py", aid),
        ("Default group_assignsubmission_file_main.py", main),
        ("anon_Xk3pQ_88001_main.py", main),
        ("anon_Xk3pQ_88002_aid-2.py", aid),
        ("team3_5514_88005_main.py", main),
        ("team3_5514_88006_aid-7c1e0a52-93bd-4f0e-8a11-6d5e4f3a2b1c.py", aid),
    ]);
    let expected = [
        "11-7 - Ann Lee - Mar 1, 2025 1159 PM - main.py AC",
        "12-7 - Bo - Mar 1, 2025 900 AM - a.sh WA",
        "12-7 - Bo - Mar 2, 2025 900 AM - a.sh AC",
        "Default group_assignsubmission_file_main.py AC",
        "anon_Xk3pQ_88001_main.py AC",
        "team3_5514_88005_main.py AC",
    ];
    assert_eq!(rows(&batch(&desk, &[]).json()), expected);
}
