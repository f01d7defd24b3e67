//! The names that course systems give to what students hand in.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::brightspace_time::brightspace_time;
use crate::model::{CourseSystem, Identity};

/// An entry of a course system's download.
#[derive(Debug, PartialEq)]
pub struct Label<'a> {
    pub system: CourseSystem,
    /// The same for all files of one submission.
    pub owner: &'a str,
    /// What the student called the file. Empty for a folder or a receipt.
    pub file: &'a str,
    /// Whether a person could not have typed such a name by chance.
    pub is_certain: bool,
    pub identity: Identity,
}

impl<'a> Label<'a> {
    /// Whether a course system gave the name. `is_canvas` says that Canvas named the whole class.
    pub fn is_sure(&self, is_canvas: bool) -> bool {
        self.is_certain || is_canvas || self.identity.late == Some(true)
    }

    /// `HW 3_b_kim`, of a name that Blackboard gave.
    pub fn title_and_user(&self) -> Option<&'a str> {
        self.owner.rsplitn(3, '_').nth(2).filter(|_| self.system == CourseSystem::Blackboard)
    }
}

/// How much all of Blackboard's names have in common, up to a `_`.
pub fn title_length<'a>(labels: impl Iterator<Item = Label<'a>>) -> Option<usize> {
    let starts: Vec<_> = labels.filter_map(|label| label.title_and_user()).collect();
    let first = starts.first()?;
    let mut lengths = first.rmatch_indices('_').map(|(at, _)| at + 1);
    lengths.find(|&length| starts.iter().all(|start| start.starts_with(&first[..length])))
}

/// Each pattern with its system, and whether a match is certain.
static PATTERNS: LazyLock<[(Regex, CourseSystem, bool); 6]> = LazyLock::new(|| {
    // The default group has no number.
    let moodle = r"(?<owner>(?<name>.+?)(?:_(?<id>\d+))?)_assignsubmission_[a-z]+_?(?<file>.*)";
    // The word before the date is "attempt" in the course's language.
    let blackboard = concat!(
        r"(?<owner>.+?_(?<id>[^_]+)_[^_]+_(?<time>\d{4}(?:-\d\d){5}))",
        r"(?:_(?<file>.*)|\.txt)"
    );
    let brightspace = concat!(
        r"(?<owner>(?<id>\d+)-\d+ - (?<name>.+?) ?- ",
        r"(?<time>(?:[^-]*\b\d{4}|\d{4}-\d\d-\d\d),? \d[^-]*?))(?: - (?<file>.*))?"
    );
    // A text or a link that was handed in has no file number.
    let file = |number| format!(r"(?:_(?<number>{number})_(?<file>.+)|_(?:text|link)\.html)");
    let anonymous = |number| {
        format!(r"(?<owner>(?<late>LATE_)?(?<name>anon_(?<id>[[:alnum:]]{{5}}))){}", file(number))
    };
    let canvas = |number| {
        format!(r"(?<owner>(?<name>.*?)(?<late>_LATE|_late)?_(?<id>{number})){}", file(number))
    };
    let (any, long) = (r"[1-9]\d*", r"\d{3,}");
    [
        (brightspace, CourseSystem::Brightspace, true),
        (moodle, CourseSystem::Moodle, true),
        (blackboard, CourseSystem::Blackboard, true),
        (&anonymous(r"\d+"), CourseSystem::Canvas, true),
        (&canvas(any), CourseSystem::Canvas, false),
        (&canvas(long), CourseSystem::Canvas, false),
    ]
    .map(|(pattern, system, is_certain)| {
        (Regex::new(&format!("(?s)^{pattern}$")).expect("a fixed pattern"), system, is_certain)
    })
});

/// The place of the pattern for Canvas's numbers of any length.
const SHORT_CANVAS: usize = 4;

/// Whether small numbers in these names may be Canvas's, as on a new server. People number files
/// too, but Canvas gives each file a number of its own, and each student one name.
pub fn has_canvas_numbers<'a>(names: impl Iterator<Item = &'a str>) -> bool {
    let (mut students, mut numbers) = (HashMap::new(), HashSet::new());
    for parts in names.filter_map(|name| PATTERNS[SHORT_CANVAS].0.captures(name)) {
        let [name, id, number] =
            ["name", "id", "number"].map(|part| Some(parts.name(part)?.as_str()));
        if *students.entry(id).or_insert(name) != name
            || number.is_some_and(|it| !numbers.insert(it))
        {
            return false;
        }
    }
    students.values().collect::<HashSet<_>>().len() > 1
        || students.len() == 1 && numbers.iter().all(|number| number.len() >= 3)
}

pub fn label(name: &str, has_canvas_numbers: bool) -> Option<Label<'_>> {
    let patterns = PATTERNS.iter().enumerate();
    let mut patterns = patterns.filter(|&(place, _)| has_canvas_numbers || place != SHORT_CANVAS);
    patterns.find_map(|(_, &(ref pattern, system, is_certain))| {
        let parts = pattern.captures(name)?;
        let [owner, file] =
            ["owner", "file"].map(|part| parts.name(part).map_or("", |part| part.as_str()));
        Some(Label { system, owner, file, is_certain, identity: identity(system, &parts) })
    })
}

fn identity(system: CourseSystem, parts: &Captures) -> Identity {
    let part = |name| parts.name(name).map(|part| part.as_str());
    let (id, time) = (part("id"), part("time").unwrap_or_default());
    let name = part("name").filter(|name| !name.is_empty()).or(id).unwrap_or_default();
    let mut identity =
        Identity { id: id.map(String::from), system: Some(system), ..Identity::named(name) };
    match system {
        CourseSystem::Moodle => {
            identity.group = id.is_none().then(|| name.into());
            identity.moodle_number = id.map(String::from);
        }
        CourseSystem::Blackboard => {
            let clock = time[11..].replace('-', ":");
            identity.handed_in = Some(format!("{} {clock}", &time[..10]));
        }
        CourseSystem::Brightspace => {
            if let Some((group, member)) = name.rsplit_once(" - ") {
                identity.group = Some(group.into());
                identity.name = member.into();
            }
            identity.handed_in = brightspace_time(time);
        }
        CourseSystem::Canvas => {
            // A group's name stands in for its member's, and only a digit gives it away.
            let is_group =
                !name.starts_with("anon_") && Some(name) != id && name.contains(char::is_numeric);
            identity.group = is_group.then(|| name.into());
            identity.late = Some(part("late").is_some());
        }
    }
    identity
}

/// Whether a file beside the submissions describes the download rather than being anyone's work.
pub fn is_about_the_class(name: &str) -> bool {
    let names = ["index.html", "submission_metadata.yml", "readme", "readme.md", "readme.txt"];
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mutations::mutations;

    #[test]
    fn each_system_s_names_give_the_owner_and_the_file() {
        for (name, owner, file) in [
            ("김 철수_4021_assignsubmission_file_", "김 철수_4021", ""),
            ("Ann Lee_17_assignsubmission_file_my_sol.c", "Ann Lee_17", "my_sol.c"),
            (
                "HW_1_alee_attempt_2025-03-01-23-59-01_a.py",
                "HW_1_alee_attempt_2025-03-01-23-59-01",
                "a.py",
            ),
            ("HW_alee_attempt_2025-03-01-23-59-01.txt", "HW_alee_attempt_2025-03-01-23-59-01", ""),
            ("leeann_LATE_5512_889123_Main-1.java", "leeann_LATE_5512", "Main-1.java"),
            ("team3_5514_88005_main.py", "team3_5514", "main.py"),
            ("leeann_5512_text.html", "leeann_5512", ""),
            ("LATE_anon_Xk3pQ_88001_main.py", "LATE_anon_Xk3pQ", "main.py"),
            ("Default group_assignsubmission_file_a.c", "Default group", "a.c"),
            ("1-2 - Ann - Mar 1, 2025 1159 PM", "1-2 - Ann - Mar 1, 2025 1159 PM", ""),
        ] {
            let label = label(name, true).unwrap();
            assert_eq!((label.owner, label.file), (owner, file));
        }
        for name in ["kim.cpp", "2025_1234_kim.cpp", "1-2 - kim - main.c"] {
            assert_eq!(label(name, true), None);
        }
    }

    #[test]
    fn small_numbers_are_canvas_s_only_where_the_whole_folder_agrees() {
        for (names, is_canvas) in [
            ("leeann_42_88001_a.c kimbo_5513_88002_a.c", true),
            ("leeann_2_7_a.c leeann_2_8_b.c kimbo_LATE_3_9_a.c", true),
            ("leeann_42_88001_a.c", true),
            ("kim_20231234_1_maze.c lee_20235678_1_maze.c", false),
            ("kim_3_1_maze.c lee_3_2_maze.c", false),
            ("hw_1_2_kim.c hw_2_3_kim.c", false),
        ] {
            assert_eq!(has_canvas_numbers(names.split(' ')), is_canvas, "{names}");
        }
    }

    #[test]
    fn a_name_tells_whose_the_upload_is() {
        for (entry, name, id, group, is_late) in [
            ("Ann Lee_17_assignsubmission_file", "Ann Lee", Some("17"), None, false),
            (
                "Default group_assignsubmission_file",
                "Default group",
                None,
                Some("Default group"),
                false,
            ),
            ("HW_1_alee_attempt_2025-03-01-23-59-01_a.py", "alee", Some("alee"), None, false),
            ("leeann_LATE_5512_889123_a.c", "leeann", Some("5512"), None, true),
            ("team3_5514_88005_a.c", "team3", Some("5514"), Some("team3"), false),
            ("_LATE_109_9018_a.c", "109", Some("109"), None, true),
            ("LATE_anon_Xk3pQ_88001_a.c", "anon_Xk3pQ", Some("Xk3pQ"), None, true),
            (
                "12-7 - Jo-Ann Lee - Mar 1, 2025 1159 PM - a.c",
                "Jo-Ann Lee",
                Some("12"),
                None,
                false,
            ),
            (
                "12-7 - Lab 3 - Ann - Mar 1, 2025 1159 PM - a.c",
                "Ann",
                Some("12"),
                Some("Lab 3"),
                false,
            ),
        ] {
            let found = label(entry, true).unwrap().identity;
            let found = (
                &*found.name,
                found.id.as_deref(),
                found.group.as_deref(),
                found.late == Some(true),
            );
            assert_eq!(found, (name, id, group, is_late));
        }
    }

    #[test]
    fn whatever_a_student_calls_a_file_it_stays_theirs() {
        for (owner, joint) in [
            ("김 철수_4021", "_assignsubmission_file_"),
            ("HW_1_alee_attempt_2025-03-01-23-59-01", "_"),
            ("leeann_LATE_5512", "_889123_"),
            ("team3_5514", "_889123_"),
            ("leeann_7", "_12_"),
            ("anon_Xk3pQ", "_889123_"),
            ("123456-78901 - Ann Lee - Mar 1, 2025 1159 PM", " - "),
        ] {
            for file in mutations("hw_2025_1234_my solution-1.tar.c", 1000) {
                let name = format!("{owner}{joint}{file}");
                let label = label(&name, true).map(|label| (label.owner, label.file));
                assert_eq!(label, Some((owner, &*file)));
            }
        }
    }
}
