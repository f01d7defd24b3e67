//! Other judges' configuration files. Where verdikt has no reader for one, its tests pass for a
//! loose folder, which is judged only once flags supply what the file states.

use std::path::{Path, PathBuf};

use regex_lite::Regex;

use super::model::Package;
use super::root::{Entry, Root};
use super::unapplied::{Setting, Unapplied};
use super::uoj;
use crate::model::{parse_duration, parse_size};
use crate::system::{Blob, Decoder, text};

const LONGEST_SEARCHED: u64 = 256 << 10;

pub const CMS: &str = "CMS";
pub const HYDRO: &str = "Hydro";
const UOJ: &str = "UOJ";
/// The only judge here that gives no points.
const PASS_FAIL: &str = "Library Checker";

struct Judge {
    name: &'static str,
    files: &'static [&'static str],
    /// Keys that tell its file from others of that name.
    keys: &'static str,
    /// The keys of each limit, and the unit of a bare number.
    time: (&'static str, &'static str),
    memory: (&'static str, &'static str),
    /// A pattern for the paths of its checker, and its convention if verdikt has that.
    checker: (&'static str, Option<&'static str>),
    /// What else it may state, each with a pattern for the start of a line or of a path.
    signs: &'static [(Setting, &'static str, &'static str)],
}

const CMS_KEYS: &str = "name|title|time_limit|timeout|memory_limit|n_input|nome_breve";
const COMPARISON: &str = "a comparison";
const INTERACTOR: &str = "an interactor";
const GRADER: &str = "code that is linked with submissions";
const OTHER_KIND: &str = "a kind of task other than one program on one input";

/// For a judge whose file has a reader.
const fn applied(name: &'static str, files: &'static [&'static str], keys: &'static str) -> Judge {
    Judge { name, files, keys, time: ("", ""), memory: ("", ""), checker: ("", None), signs: &[] }
}

/// Of those that share a file's name, the first whose keys it has is meant.
const JUDGES: [Judge; 10] = [
    applied(CMS, &["task.yaml"], CMS_KEYS),
    Judge {
        name: "task-maker",
        files: &["task.yaml.orig", "task.toml"],
        keys: CMS_KEYS,
        time: ("time_limit|timeout", "s"),
        memory: ("memory_limit|memlimit", "M"),
        checker: (r"(check/checker|cor/correttore)(\.\w+)?", Some("cms")),
        signs: &[
            (Setting::Other, GRADER, r"sol/(grader|stub)\."),
            (Setting::Other, OTHER_KIND, r"(check|cor)/(manager|controller)|output_only\W+[Tt]rue"),
        ],
    },
    Judge {
        name: "sinol",
        files: &["config.yml"],
        keys: r"sinol_\w+|time_limits?|memory_limits?|scores",
        time: ("time_limits?", "ms"),
        memory: ("memory_limits?", "K"),
        checker: (r"prog/\w+chk\.\w+", None),
        signs: &[
            (Setting::Other, GRADER, "extra_compilation_files"),
            (Setting::Interactor, INTERACTOR, r"prog/\w+soc\."),
        ],
    },
    Judge {
        name: "Luogu",
        files: &["config.yml"],
        keys: "timeLimit|memoryLimit|subtaskId",
        time: ("timeLimit", "ms"),
        memory: ("memoryLimit", "K"),
        checker: (r"checker\.cpp", Some("testlib")),
        signs: &[(Setting::Other, GRADER, r"interactive_lib\.cpp")],
    },
    Judge {
        name: "SYZOJ",
        files: &["data.yml"],
        keys: "subtasks|inputFile|outputFile|specialJudge",
        time: ("timeLimit", "ms"),
        memory: ("memoryLimit", "M"),
        checker: (r"spj\w*\.\w+", None),
        signs: &[
            (Setting::Checker, "a checker", "specialJudge"),
            (Setting::Interactor, INTERACTOR, "interactor"),
            (Setting::Other, GRADER, "extraSourceFiles"),
            (Setting::Other, OTHER_KIND, "userOutput"),
        ],
    },
    applied(
        HYDRO,
        &["config.yaml", "config.yml", "testdata/config.yaml", "testdata/config.yml"],
        "time|memory|checker|checker_type|subtasks|cases|interactor|filename|\
         (?:user|judge)_extra_files|(?:time|memory)_limit_rate|multi_pass|\
         type: *(?:default|interactive|submit_answer|communication|objective|remote_judge)",
    ),
    Judge {
        name: UOJ,
        files: &["problem.conf"],
        keys: r"n_tests|use_builtin_\w+|time_limit|memory_limit",
        time: (r"(?:subtask_|test_)?time_limit(?:_\d+)?", "s"),
        memory: (r"(?:subtask_|test_)?memory_limit(?:_\d+)?", "M"),
        checker: (r"chk\.\w+", Some("testlib")),
        signs: &[
            // Only ncmp and wcmp compare tokens.
            (Setting::Checker, COMPARISON, r"use_builtin_checker\s+([^nw\s]|[nw][^c])"),
            (Setting::Interactor, INTERACTOR, r"interaction_mode\s+on"),
            (Setting::Other, GRADER, r"with_implementer\s+on"),
            (Setting::Other, OTHER_KIND, r"submit_answer\s+on|judger\.\w+"),
        ],
    },
    Judge {
        name: "TPS",
        files: &["problem.json"],
        keys: "time_limit|memory_limit|has_checker|has_grader",
        time: ("time_limit", "s"),
        memory: ("memory_limit", "M"),
        checker: (r"checker/checker\.\w+", Some("cms")),
        signs: &[
            (Setting::Other, GRADER, r"grader/\w+/grader\."),
            (Setting::Other, OTHER_KIND, r#".*type"\W+(?i:Communication|Output_?Only|Two_?Steps)"#),
        ],
    },
    Judge {
        name: "pisek",
        files: &["config"],
        keys: r"\[(task|tests)\]|out_check|in_gen",
        time: ("(?:solve_)?time_limit", "s"),
        memory: ("(?:solve_)?mem_limit", "M"),
        checker: (r"judge\.\w+", None),
        signs: &[
            (
                Setting::Checker,
                COMPARISON,
                r"out_check\W+(judge|shuffle)|tokens_(float|ignore_case)",
            ),
            (Setting::Other, OTHER_KIND, r"task_type\W+(interactive|communication)"),
        ],
    },
    Judge {
        name: PASS_FAIL,
        files: &["info.toml"],
        keys: r"timelimit|\[\[tests\]\]",
        time: ("timelimit", "s"),
        memory: ("memorylimit", "M"),
        checker: (r"checker\.cpp", Some("testlib")),
        signs: &[],
    },
];

struct Configuration {
    judge: &'static Judge,
    path: PathBuf,
    text: String,
}

fn configuration(root: &Root) -> Option<Configuration> {
    JUDGES.iter().find_map(|judge| {
        judge.files.iter().find_map(|name| {
            let path = root.file(name).ok()??;
            let text = text::excerpt(&Blob::File(path.clone()), LONGEST_SEARCHED).ok()?;
            let text = text.replace('\r', "\n");
            (!values(&text, judge.keys).is_empty()).then_some(Configuration { judge, path, text })
        })
    })
}

/// The name of the judge whose configuration `folder` holds.
pub fn judge_in(folder: &Path) -> Option<&'static str> {
    Some(configuration(&Root::new(folder, &Decoder::default()).ok()?)?.judge.name)
}

/// Whether the file `name` makes `folder` some judge's package.
pub fn is_configuration(folder: &Path, name: &str) -> bool {
    JUDGES.iter().any(|judge| judge.files.contains(&name)) && judge_in(folder).is_some()
}

pub fn notice(root: &Root) -> Option<String> {
    let Configuration { judge, path, .. } = configuration(root)?;
    (![CMS, HYDRO].contains(&judge.name)).then(|| {
        format!(
            "{} is a configuration for {}, whose tests verdikt takes as a loose folder",
            path.display(),
            judge.name
        )
    })
}

/// Tells a loose folder's `package` what another judge's file in it states.
pub fn note(root: &Root, package: &mut Package) {
    let (Some(found), Some(mut notice)) = (configuration(root), notice(root)) else { return };
    package.unapplied.extend(found.stated(root));
    let scoring = (found.judge.name == UOJ).then(|| uoj::scoring(&found.text, &package.cases));
    package.scoring = scoring.flatten().unwrap_or_default();
    if !package.scoring.is_scored && found.judge.name != PASS_FAIL {
        package.scoring.unknown_from = Some(0.0);
        notice += "; its points are not read, so a failure has no score without --credit cases";
    }
    package.warnings.push(notice);
}

impl Configuration {
    fn stated(&self, root: &Root) -> Vec<Unapplied> {
        let Self { judge, path, text } = self;
        let mut stated = Vec::new();
        let mut add = |setting, what, flag: String| {
            if stated.iter().all(|other: &Unapplied| other.setting != setting) {
                stated.push(Unapplied::new(setting, path, what, &flag));
            }
        };
        if let Some(time) = self.largest(judge.time, parse_duration, "TIME") {
            add(Setting::Time, "a time limit", format!("--time-limit {time}"));
        }
        if let Some(memory) = self.largest(judge.memory, parse_size, "SIZE") {
            add(Setting::Memory, "a memory limit", format!("--memory-limit {memory}"));
        }
        let files = root.walk("").unwrap_or_default();
        let (pattern, convention) = judge.checker;
        let pattern = Regex::new(&format!("^{pattern}$")).ok();
        let is_checker = |file: &&Entry| pattern.as_ref().is_some_and(|it| it.is_match(&file.name));
        if let Some(checker) = files.iter().find(is_checker).and_then(|file| file.path().ok()) {
            let convention = convention.map(|name| format!(" --checker-convention {name}"));
            let flag = format!("--checker {}{}", checker.display(), convention.unwrap_or_default());
            add(Setting::Checker, "a checker", flag);
        }
        for (setting, key, what, flag) in [
            (Setting::InputFile, "infile", "an input file", "--input-file"),
            (Setting::OutputFile, "outfile", "an output file", "--output-file"),
        ] {
            if let Some(name) = values(text, key).into_iter().find(|name| !name.is_empty()) {
                add(setting, what, format!("{flag} {name}"));
            }
        }
        for &(setting, what, sign) in judge.signs {
            let Ok(sign) = Regex::new(&format!(r"^\s*(?:{sign})")) else { continue };
            if text.lines().chain(files.iter().map(|it| &*it.name)).any(|it| sign.is_match(it)) {
                let flag = match setting {
                    Setting::Interactor => "--interactor PROGRAM",
                    _ => "--checker PROGRAM (or --tokens, --lines or --float-tolerance E)",
                };
                add(setting, what, flag.into());
            }
        }
        stated
    }

    /// The largest value of a limit as its flag takes it, or `placeholder` if none can be read.
    fn largest<T: Ord>(
        &self,
        (keys, unit): (&str, &str),
        parse: fn(&str) -> Result<T, String>,
        placeholder: &str,
    ) -> Option<String> {
        let spelled = values(&self.text, keys).into_iter().map(|value| {
            if value.parse::<f64>().is_ok() { format!("{value}{unit}") } else { value.into() }
        });
        let largest = spelled.max_by_key(|value| parse(value).ok())?;
        Some(if parse(&largest).is_ok() { largest } else { placeholder.into() })
    }
}

/// The values of `keys`. These formats all put one after its key, on the same line.
fn values<'a>(text: &'a str, keys: &str) -> Vec<&'a str> {
    let pattern =
        format!(r#"(?m)(?:^|[{{,])[ \t]*"?(?:{keys})"?(?:[ \t:=]+["']?(?P<value>[\w.]*)|$)"#);
    let Ok(pattern) = Regex::new(&pattern) else { return Vec::new() };
    let value = |found: regex_lite::Captures<'a>| found.name("value").map_or("", |it| it.as_str());
    pattern.captures_iter(text).map(value).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::files;

    fn refusal(name: &str, text: impl AsRef<[u8]>, other: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        files::write_atomically(&folder.path().join(name), text.as_ref()).unwrap();
        files::write_atomically(&folder.path().join(other), b"").unwrap();
        let root = Root::new(folder.path(), &Decoder::default()).unwrap();
        let stated = configuration(&root).map(|it| it.stated(&root)).unwrap_or_default();
        let refusal = Unapplied::refusal(&Vec::from_iter(&stated)).map(|it| it.to_string());
        refusal.unwrap_or_default().replace(&format!("{}/", root.path.display()), "")
    }

    #[test]
    fn each_judges_file_is_refused_with_the_flags_that_stand_in_for_it() {
        #[rustfmt::skip]
        let rows = [
            ("task.yaml.orig", "time_limit: 1.5\ninfile: a.in\noutfile: ''", "check/checker.cpp",
             "1.5s --checker check/checker.cpp --checker-convention cms --input-file a.in"),
            ("config.yml", "1.in:\n  timeLimit: 900\n2.in:\n  timeLimit: 3000\n  memoryLimit: 262144", "a",
             "3000ms --memory-limit 262144K"),
            ("problem.conf", "use_builtin_checker ncmp\ntime_limit 2", "a", "pass --time-limit 2s"),
            ("problem.conf", "use_builtin_checker nyesno", "a", "--float-tolerance E)"),
            ("problem.conf", "n_tests 1", "chk.cpp", "--checker chk.cpp --checker-convention testlib"),
            ("problem.conf", "n_tests 1\nwith_implementer on", "a", "make it an ICPC package"),
            ("problem.json", r#"{"name": "a", "time_limit": 2.0, "memory_limit": 512}"#, "a",
             "2.0s --memory-limit 512M"),
            ("problem.json", r#"{"type": "OutputOnly", "time_limit": 2}"#, "a", "an ICPC package"),
            ("config.yml", "time_limits:\n  1: 500\nmemory_limit: 65536", "prog/abcchk.cpp",
             "TIME --memory-limit 65536K --checker prog/abcchk.cpp"),
            ("data.yml", "subtasks: []\ninteractor:\n  fileName: i.cpp", "a", "--interactor PROGRAM"),
            ("config", "[task]\n[run_solution]\ntime_limit=4", "a", "--time-limit 4s"),
            ("info.toml", "timelimit = 5.0", "checker.cpp",
             "5.0s --checker checker.cpp --checker-convention testlib"),
        ];
        for (name, text, other, ending) in rows {
            let said = refusal(name, text, other);
            assert!(said.starts_with(name) && said.ends_with(ending), "{said}");
            let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
            assert_eq!([refusal(name, &windows, other), refusal(name, wide, other)], [&*said; 2]);
        }
    }

    #[test]
    fn a_uoj_package_scores_by_its_points_or_else_by_nothing() {
        use crate::package::testing::{folder, loaded, score};
        let subtasks = "n_subtasks 2\nsubtask_end_1 2\nsubtask_score_1 30\nsubtask_end_2 4\nsubtask_score_2 70";
        let with = |more: &str| format!("{subtasks}\n{more}");
        for (settings, wrong, expected) in [
            (String::new(), "a1", Some(75.0)),
            ("point_score_1 5\r\npoint_score_2 45".into(), "a2", Some(55.0)),
            ("n_subtasks 1".into(), "a2", Some(0.0)),
            (with(""), "a3", Some(30.0)),
            (with(""), "a1", Some(70.0)),
            (with("subtask_dependence_2 1"), "a1", Some(0.0)),
            (with("subtask_dependence_2 many\nsubtask_dependence_2_1 1"), "a1", Some(0.0)),
            (with(""), "ex_a1", None),
            (with("subtask_type_1 sum"), "a1", None),
            ("n_tests 4000000000".into(), "a1", None),
        ] {
            let text = format!("n_tests 4\ninput_pre a\ninput_suf in\n{settings}");
            let names = ["a1", "a2", "a3", "a4", "ex_a1"]
                .map(|it| ["in", "out"].map(|end| format!("{it}.{end}")));
            let files = names.iter().flatten().map(|name| (&**name, "1"));
            let package =
                loaded(&folder(&Vec::from_iter(files.chain([("problem.conf", &*text)])))).unwrap();
            let known = Some(score(&package, &[wrong]))
                .filter(|&it| Some(it) < package.scoring.unknown_from);
            assert_eq!((known, score(&package, &[])), (expected, 100.0), "{settings}");
        }
    }

    #[test]
    fn another_programs_file_of_the_same_name_is_passed_over() {
        for (name, text) in [("config.yaml", "type: dark\ntimezone: UTC"), ("config", "[core]")] {
            assert_eq!(judge_in(crate::package::testing::folder(&[(name, text)]).path()), None);
        }
    }
}
