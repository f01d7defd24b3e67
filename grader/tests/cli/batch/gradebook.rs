//! Rosters read, and written back as the course systems import them.

use std::fs::File;
use std::io::{Read, Write};

use super::assignment::{batch, desk_with, grades, lines};
use super::{RIGHT as TWICE, WRONG as SQUARE};
use crate::support::{Desk, Run};

const WORKSHEET_TITLES: &str = "Identifier,Full name,Status,Group,Grade,Maximum grade,\
    Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments";

fn fill(desk: &Desk, roster: &str, flags: &[&str]) -> Run {
    desk.write("roster.csv", roster);
    batch(desk, &[&["--roster", "roster.csv", "--gradebook", "import.csv"], flags].concat())
}

fn moodle_grades(desk: &Desk) -> Vec<String> {
    let rows = csv::Reader::from_path(desk.path("import.csv")).unwrap().into_records();
    rows.map(|row| row.unwrap()[4].to_owned()).collect()
}

/// Each entry's name and text.
fn unzipped(desk: &Desk) -> Vec<(String, String)> {
    let mut zip = zip::ZipArchive::new(File::open(desk.path("pages.zip")).unwrap()).unwrap();
    let count = zip.len();
    let read = |index| {
        let (mut entry, mut text) = (zip.by_index(index).unwrap(), String::new());
        entry.read_to_string(&mut text).unwrap();
        (String::from_utf8_lossy(entry.name_raw()).into_owned(), text)
    };
    (0..count).map(read).collect()
}

#[test]
fn moodle_s_worksheet_comes_back_with_only_its_grades_and_comments_changed() {
    let desk = desk_with(&[
        ("Ann Lee_17_assignsubmission_file/twice.sh", SQUARE),
        ("Ann Lee_17_assignsubmission_file/square.sh", SQUARE),
        ("Gone_99_assignsubmission_file/twice.sh", TWICE),
    ]);
    let rows = |[first, second]: [&str; 2], guard: &str, [ann, bo]: [&str; 2]| {
        [
            WORKSHEET_TITLES.to_owned(),
            format!(
                "Participant 17,Ann Lee,Submitted for grading - 5 mins late,,{first},20.00,Yes,\"Monday, 3 March\",-,{ann}"
            ),
            format!(
                "Participant 18,{guard}=Bo_Kim,No submission - Assignment is overdue by: 2 days,,{second},20.00,Yes,-,-,{bo}"
            ),
        ]
    };
    fill(&desk, &rows(["", ""], "", ["- good", ""]).join("\n"), &["--feedback", "pages.zip"])
        .exits(1)
        .says("the upload of Gone (99) matches no one")
        .says("grades out of 20, so the totals out of 100 are scaled");
    let comments = [
        "\"- good<br>\ntwice: 20 of 40, wrong answer, passed 2 of 3 cases<br>\n\
         square: 60 of 60, accepted, passed 1 of 1 case\"",
        "\"twice: 0 of 40, missing<br>\nsquare: 0 of 60, missing\"",
    ];
    let filled = rows(["16", "0"], "'", comments).join("\r\n") + "\r\n";
    assert_eq!(desk.read("import.csv"), filled);
    assert_eq!(
        grades(&desk)[..2],
        ["Ann Lee,17,20,60,80,yes,", "'=Bo_Kim,18,0,0,0,,handed in nothing"]
    );

    let pages = unzipped(&desk);
    let names: Vec<_> = pages
        .iter()
        .map(|(name, _)| name.strip_suffix("_assignsubmission_file_feedback.html"))
        .collect();
    assert_eq!(names, ["Ann Lee_17", "=Bo Kim_18", "Gone_99"].map(Some));
    assert!(pages[0].1.contains("80 of 100"));

    fill(&desk, &filled, &[]);
    assert_eq!(desk.read("import.csv"), filled);
}

#[test]
fn every_member_of_a_moodle_group_gets_its_grade_and_the_group_one_page() {
    let desk = desk_with(&[("Red_3_assignsubmission_file/twice.sh", TWICE)]);
    let row =
        |number, name, group| format!("\nParticipant {number},{name},,{group},,100.00,Yes,-,-,");
    let roster =
        [WORKSHEET_TITLES.into(), row(1, "Ann", "Red"), row(2, "Bo", "Red"), row(3, "Cy", "Blue")];
    fill(&desk, &roster.concat(), &["--feedback", "pages.zip"])
        .exits(0)
        .says("Moodle will pass over the pages of Cy");
    assert_eq!(moodle_grades(&desk), ["40", "40", "0"]);
    let names: Vec<_> = unzipped(&desk).into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["Red_3_assignsubmission_file_feedback.html", "Cy.html"]);
}

#[test]
fn canvas_s_gradebook_gets_its_grades_in_the_one_column_that_is_meant() {
    let desk = desk_with(&[
        ("leeann_101_7001_twice.sh", TWICE),
        ("kimbo_LATE_102_7002_square.sh", SQUARE),
    ]);
    let gradebook = |title: &str, old: &str, [first, second, third]: [&str; 3]| {
        format!(
            "Student,ID,SIS Login ID,Section,Quiz (7),{title} (8),Current Score\r\n,,,,,Manual Posting,\r\n    \
             Points Possible,,,,10.00,100.00,(read only)\r\n\"Lee, Ann\",101,al,A,{old},{first},90\r\n\
             \"Kim, Bo\",102,bk,A,,{second},\r\n\"Park, Cy\",103,cp,A,,{third},\r\n\"Ill, Di\",104,di,A,,EX,\r\n"
        )
    };
    let empty = ["", "", ""];
    for (title, old, flags) in
        [("HW 3", "", &[][..]), ("Lab", "9", &[]), ("Lab", "", &["--column", "lab"])]
    {
        let run = fill(&desk, &gradebook(title, old, empty), flags).exits(0);
        assert_eq!(run.stderr.contains("--column overrides that"), old == "9");
        let ours = format!(
            "Student,ID,SIS Login ID,Section,{title} (8)\r\n,,,,Manual Posting\r\n    Points Possible,,,,100.00\r\n\
             \"Lee, Ann\",101,al,A,40\r\n\"Kim, Bo\",102,bk,A,60\r\n\"Park, Cy\",103,cp,A,0\r\n\"Ill, Di\",104,di,A,EX\r\n"
        );
        assert_eq!(desk.read("import.csv"), ours);
    }
    assert_eq!(grades(&desk)[1], "\"Kim, Bo\",102,0,60,60,yes,twice: missing");
    let run =
        fill(&desk, &gradebook("Lab", "", empty), &[]).exits(2).says("one of Quiz (7), Lab (8)");
    assert!(!run.stderr.contains("judging"));
}

#[test]
fn a_list_from_excel_gives_the_same_grades_in_each_form_that_it_saves() {
    let desk = desk_with(&[("20231234/twice.sh", TWICE), ("이영희/square.sh", SQUARE)]);
    let text = "학번\t이름\r\n20231234\t김철수\r\n20235678\t이영희\r\n";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cp949 = encoding_rs::EUC_KR.encode(&text.replace('\t', ",")).0.into_owned();
    for (saved, delimiter) in [(utf16, "\t"), (cp949, ","), (workbook(), ",")] {
        desk.write("list", saved);
        batch(&desk, &["--roster", "list", "--gradebook", "import.csv"]).exits(0);
        let filled = "\u{feff}학번,이름,total\r\n20231234,김철수,40\r\n20235678,이영희,60\r\n";
        assert_eq!(desk.read("import.csv"), filled.replace(',', delimiter));
    }
}

fn workbook() -> Vec<u8> {
    let sheet = "<worksheet><row r='1'><c r='A1' t='s'><v>0</v></c><c r='B1' t='s'><v>1</v></c></row>\
        <row r='2'><c r='A2'><v>2.0231234E7</v></c><c r='B2' t='s'><v>2</v></c></row>\
        <row r='4'><c><v>20235678</v></c><c t='inlineStr'><is><t>이영희</t></is></c></row></worksheet>";
    let strings = "<sst><si><t>학번</t></si><si><t>이름</t></si>\
        <si><r><t>김</t></r><r><t>철수</t></r><rPh><t>kim</t></rPh></si></sst>";
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, xml) in [
        ("workbook.xml", "<workbook xmlns:r='r'><sheet r:id='a'/></workbook>"),
        ("_rels/workbook.xml.rels", "<all><Relationship Id='a' Target='worksheets/2.xml'/></all>"),
        ("worksheets/2.xml", sheet),
        ("sharedStrings.xml", strings),
    ] {
        zip.start_file(format!("xl/{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn one_problem_takes_a_roster_too() {
    let desk = desk_with(&[("ann_lee.sh", TWICE)]);
    desk.write("class/list.csv", "name,id\nAnn Lee,1\nBo Kim,2\n");
    for _ in 0..2 {
        let flags = [
            "--roster",
            "class/list.csv",
            "--gradebook",
            "class/import.csv",
            "--csv",
            "grades.csv",
        ];
        desk.run(&[&["batch", "hw/twice", "class"], &flags[..]].concat())
            .exits(0)
            .says("1 AC, 1 missing");
        assert_eq!(
            lines(&desk, "class/import.csv"),
            ["name,id,total", "Ann Lee,1,100", "Bo Kim,2,0"]
        );
    }
    assert!(lines(&desk, "grades.csv")[0].ends_with("secret/2,student,id,late"));
}

#[test]
fn nothing_is_written_that_would_lose_a_file_or_fail_a_whole_class() {
    let desk = desk_with(&[("kim/twice.sh", TWICE)]);
    fill(&desk, "name,id\nlee,1\n", &[]).exits(2).says("no upload is from anyone in it");
    fill(&desk, "name,id\nkim,1\n", &["--shard", "1/2"]).exits(2).says("verdikt merge");
    assert!(!desk.path("import.csv").exists());
    for target in ["roster.csv", "hw/hw3.yaml", "class/kim/twice.sh", "grades.csv"] {
        batch(&desk, &["--roster", "roster.csv", "--gradebook", target])
            .exits(2)
            .says("--gradebook another file");
    }
    batch(&desk, &["--feedback", "class/pages.zip"]).exits(2).says("--feedback another file");
    batch(&desk, &["--html", "hw/twice/secret/1.ans"]).exits(2).says("files that this run reads");
}

#[test]
fn moodle_s_lost_uploads_locked_grades_and_drafts_are_named() {
    let desk = desk_with(&[
        ("Ann_1_assignsubmission_file/twice.sh", TWICE),
        ("Di_4_assignsubmission_file/twice.sh", TWICE),
    ]);
    let english = ["Draft (not submitted)", "Submitted", "Yes", "No", WORKSHEET_TITLES];
    let titles = "ID,Name,Status,Gruppe,Bewertung,Bestwertung,Änderbar,Zuletzt (Abgabe),Zuletzt (Bewertung),Feedback";
    for [draft, done, yes, no, titles] in
        [english, ["Entwurf (nicht abgegeben)", "Abgegeben", "Ja", "Nein", titles]]
    {
        let roster = format!(
            "{titles}\nParticipant 1,Ann,{draft},,,100.00,{yes},3 March,-,\n\
             Participant 2,Bo,{done},,,100.00,{yes},4 March,-,\nParticipant 3,Cy,,,,100.00,{yes},-,-,\n\
             Participant 4,Di,{done},,7.00,100.00,{no},4 March,-,\n"
        );
        fill(&desk, &roster, &[])
            .exits(1)
            .says("dates an upload for Bo, but the download has none")
            .says("the work of Ann is a draft")
            .says("no new grade for Di: the grade is locked");
        assert_eq!(moodle_grades(&desk), ["40", "", "0", "7.00"]);
    }
}

#[test]
fn only_missing_work_is_a_nought() {
    let desk = desk_with(&[
        ("ann/twice.sh", TWICE),
        ("ann/part2.lua", "print(1)"),
        ("bo/twice.sh", TWICE),
        ("kim/twice.sh", TWICE),
        ("jon_smith/twice.sh", TWICE),
    ]);
    fill(
        &desk,
        "name,id\nAnn,1\nBo,2\nKim,3\nKim,4\nCy,5\nJohn Smith,6\n",
        &["--json", "class.json"],
    )
    .exits(1);
    let filled =
        ["name,id,total", "Ann,1,", "Bo,2,40", "Kim,3,", "Kim,4,", "Cy,5,0", "John Smith,6,"];
    assert_eq!(lines(&desk, "import.csv"), filled);
    assert!(grades(&desk)[0].starts_with("Ann,1,40,,,"), "{:?}", grades(&desk));
    desk.run(&["merge", "class.json", "--roster", "roster.csv", "--gradebook", "again.csv"])
        .exits(1);
    assert_eq!(lines(&desk, "again.csv"), filled);
}

#[test]
fn canvas_gets_a_file_that_its_importer_reads_as_it_is_meant() {
    let desk = desk_with(&[("leeann_7_21_twice.sh", TWICE), ("kimbo_42_22_square.sh", SQUARE)]);
    let roster = "Student,ID,Notes,Hidden (5),Final Score Lab (6),Override Score (2025)\n\
        Points Possible,,,10,100,\nAnn Lee,7,ill,N/A,,\nBo Kim,42,,N/A,ex,\nCy Park,9,,N/A,,\nTotal,,,,,\n";
    fill(&desk, roster, &[]).exits(0).says("no new grade for Bo Kim");
    let titles = "Student,ID,Section,Final score Lab (6)";
    assert_eq!(
        lines(&desk, "import.csv"),
        [titles, "Points Possible,,,100", "Ann Lee,7,,40", "Bo Kim,42,,ex", "Cy Park,9,,0"]
    );
    let lettered = roster.replace("N/A,,", "N/A,B+,");
    fill(&desk, &lettered, &["--column", "6"]).exits(0).says("Ann Lee from B+ to 40");
    assert_eq!(lines(&desk, "import.csv")[4], "Cy Park,9,,B+");
    fill(&desk, roster, &["--column", "Hidden"]).exits(2).says("N/A for everyone");
}
