//! `assignment.yaml`: several problems, and what each is worth.

use std::ops::Range;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use crate::check::Convention;
use crate::error::{Error, Result};
use crate::model::{Assigned, Credit, nearest, parse_duration, parse_size, some_of};
use crate::package::{Node, builtin};
use crate::problem::Overrides;
use crate::submission::Wanted;
use crate::system::{Decoder, archive, files};

const VERSION: i64 = 1;
const MOST_PROBLEMS: usize = 200;
const DEFAULT_POINTS: f64 = 100.0;
const MOST_POINTS: f64 = 1e6;
const KEYS: &str = "version name problems";
const PROBLEM_KEYS: &str = "problem name points credit files time_limit memory_limit float_tolerance compare ignore_case \
    ignore_prompts checker checker_convention show_inputs";
/// The gradebook's own columns.
const RESERVED_NAMES: [&str; 5] = ["name", "id", "total", "late", "note"];

pub struct Assignment {
    pub tasks: Vec<Task>,
}

/// One problem, and how it counts.
pub struct Task {
    /// A built-in problem's name, or a path.
    pub problem: PathBuf,
    /// `None` for a problem that is graded on its own.
    pub assigned: Option<Assigned>,
    pub credit: Option<Credit>,
    pub wanted: Wanted,
    /// The limits and the checking that the assignment states.
    pub overrides: Overrides,
    /// A student may see the secret cases that they fail.
    pub shows_inputs: bool,
}

impl Assignment {
    /// Whether what was given in place of a problem is meant as an assignment.
    pub fn is_at(path: &Path) -> bool {
        files::has_extension(path, ["yaml", "yml"])
            && !path.is_dir()
            && !crate::package::is_suite(path)
    }

    /// The assignment at `path`, or the lone problem that is there.
    pub fn open(path: &Path, decoder: &Decoder) -> Result<Self> {
        if Self::is_at(path) {
            return Self::parse(path, &Node::read(path, decoder)?);
        }
        let task = Task {
            problem: path.into(),
            assigned: None,
            credit: None,
            wanted: Wanted::everything(&own_name(path)),
            overrides: Overrides::default(),
            shows_inputs: false,
        };
        Ok(Self { tasks: vec![task] })
    }

    pub fn wanted(&self) -> Vec<Wanted> {
        self.tasks.iter().map(|task| task.wanted.clone()).collect()
    }

    /// Keeps only the problem of this name, if one is given. Returns the places of what is kept.
    pub fn narrow_to(&mut self, name: Option<&str>) -> Result<Range<usize>> {
        let Some(name) = name else { return Ok(0..self.tasks.len()) };
        let titles: Vec<_> =
            self.tasks.iter().map(|task| task.wanted.title.to_lowercase()).collect();
        let Some(place) = titles.iter().position(|title| *title == name.to_lowercase()) else {
            let titles = some_of(&titles);
            return Err(Error::new(format_args!("there is no problem {name}; there are {titles}")));
        };
        self.tasks = vec![self.tasks.swap_remove(place)];
        Ok(place..place + 1)
    }

    fn parse(path: &Path, root: &Node) -> Result<Self> {
        if root.field("version", |node| node.integer(1..=i64::MAX))? > Some(VERSION) {
            return Err(Error::in_file(path, "is for a newer verdikt; upgrade this one"));
        }
        if path.ends_with("problem.yaml") && root.get("problems").is_none() {
            let cause = "is part of a problem; give the folder that holds it";
            return Err(Error::in_file(path, cause));
        }
        check_keys(root, KEYS)?;
        let entries = root.get("problems").map_or(&[][..], Node::items);
        if !(1..=MOST_PROBLEMS).contains(&entries.len()) {
            return Err(root.error(format_args!(
                "an assignment lists from 1 to {MOST_PROBLEMS} `problems`, each like \
                 `- {{problem: maze, points: 40}}`"
            )));
        }
        let name = root.field("name", Node::string)?.unwrap_or_else(|| own_name(path));
        let mut tasks: Vec<Task> = Vec::new();
        for entry in entries {
            let task = task(entry, path, &name, entries.len() == 1)?;
            let title = &task.wanted.title;
            let taken = tasks.iter().map(|other| &*other.wanted.title);
            if taken.chain(RESERVED_NAMES).any(|other| other.to_lowercase() == title.to_lowercase())
            {
                let cause = "is the title of another column; give this problem a `name` of its own";
                return Err(entry.error(format_args!("`{title}` {cause}")));
            }
            tasks.push(task);
        }
        Ok(Self { tasks })
    }
}

fn task(entry: &Node, file: &Path, assignment: &str, is_alone: bool) -> Result<Task> {
    // `- maze` is short for `- problem: maze`.
    let nothing = Node::nothing(file);
    let (given, keys) = match entry.as_text() {
        Some(_) => (Some(entry), &nothing),
        None => (entry.get("problem"), entry),
    };
    check_keys(keys, PROBLEM_KEYS)?;
    let given = given.ok_or_else(|| entry.error("says no `problem`; give its folder or zip"))?;
    let (problem, builtin_name) = locate(given, file)?;

    let own_name = own_name(Path::new(&given.text()?.replace('\\', "/")));
    let title = keys.field("name", Node::string)?.unwrap_or_else(|| own_name.clone());
    let other_names: Vec<_> = builtin_name.into_iter().chain([&*own_name]).collect();
    let wanted = match keys.field("files", patterns)? {
        None if is_alone => Wanted::everything(&title),
        patterns => Wanted::new(&title, &other_names, patterns),
    };
    let points = keys.field("points", |node| bounded(node, MOST_POINTS))?.unwrap_or(DEFAULT_POINTS);
    let overrides = Overrides {
        time_limit: keys.field("time_limit", |node| {
            parse_duration(node.text()?).map_err(|cause| node.error(cause))
        })?,
        memory_limit: keys.field("memory_limit", |node| {
            parse_size(node.text()?).map_err(|cause| node.error(cause))
        })?,
        float_tolerance: keys.field("float_tolerance", |node| bounded(node, 1.0))?,
        ..checking(keys, file)?
    };
    Ok(Task {
        problem,
        assigned: Some(Assigned { name: assignment.into(), column: title, points }),
        credit: keys.field("credit", |node| node.choice(&Credit::NAMES))?,
        wanted,
        overrides,
        shows_inputs: keys.field("show_inputs", Node::yes_or_no)?.unwrap_or(false),
    })
}

/// How a problem's outputs are judged. A key that would do nothing is refused.
fn checking(keys: &Node, file: &Path) -> Result<Overrides> {
    let is_on = |key| Ok::<_, Error>(keys.field(key, Node::yes_or_no)?.unwrap_or(false));
    let ways = ["tokens", "lines", "exact"].map(|way| (way, way));
    let compare = keys.field("compare", |node| node.choice(&ways))?;
    let conventions = Convention::ALL.map(|convention| (convention.name(), convention));
    let checking = Overrides {
        tokens: compare == Some("tokens"),
        lines: compare == Some("lines"),
        exact: compare == Some("exact"),
        ignore_case: is_on("ignore_case")?,
        ignore_prompts: is_on("ignore_prompts")?,
        checker: keys.field("checker", |node| {
            let (text, path) = (node.text()?, beside(file, node.text()?));
            let cause = format!("there is no checker `{text}`; paths are relative to this file");
            (path.exists() && !text.is_empty()).then_some(path).ok_or_else(|| node.error(cause))
        })?,
        checker_convention: keys.field("checker_convention", |node| node.choice(&conventions))?,
        ..Overrides::default()
    };
    let is_lenient = checking.ignore_prompts || keys.get("float_tolerance").is_some();
    let conflict = match &checking.checker {
        Some(_) if checking.states_comparison() => {
            "a `checker` decides alone; leave out `compare`, `ignore_case` and `ignore_prompts`"
        }
        None if checking.checker_convention.is_some() => "`checker_convention` needs a `checker`",
        _ if checking.exact && is_lenient => {
            "`compare: exact` allows neither `ignore_prompts` nor `float_tolerance`"
        }
        _ => return Ok(checking),
    };
    Err(keys.error(conflict))
}

fn beside(file: &Path, name: &str) -> PathBuf {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty());
    folder.unwrap_or(Path::new(".")).join(name.replace('\\', "/"))
}

/// A folder or zip beside the assignment comes before the built-in problem of that name.
fn locate(given: &Node, file: &Path) -> Result<(PathBuf, Option<&'static str>)> {
    let text = given.text()?;
    let path = beside(file, text);
    match text.parse::<builtin::Problem>() {
        _ if path.exists() && !text.is_empty() => Ok((path, None)),
        Ok(problem) => Ok((problem.name().into(), Some(problem.name()))),
        Err(_) => Err(given.error(format_args!(
            "there is no folder, zip or built-in problem `{text}`; paths are relative to this file"
        ))),
    }
}

fn own_name(path: &Path) -> String {
    let has_extension = archive::is_archive(path) || Assignment::is_at(path);
    let name = if has_extension { path.file_stem() } else { path.file_name() };
    name.unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// A mistyped key would change grades, so it is an error and no mere warning.
fn check_keys(node: &Node, known: &str) -> Result<()> {
    let mut seen = Vec::new();
    for (key, _) in node.entries()? {
        let name = key.text()?;
        if seen.contains(&name) {
            return Err(key.error(format_args!("`{name}` is repeated; keep one")));
        }
        if !known.split(' ').any(|word| word == name) {
            let remedy = match nearest(name, known.split(' ')) {
                Some(word) => format!("did you mean `{word}`?"),
                None => format!("the keys are {}", known.replace(' ', ", ")),
            };
            return Err(key.error(format_args!("`{name}` is no key of an assignment; {remedy}")));
        }
        seen.push(name);
    }
    Ok(())
}

fn bounded(node: &Node, most: f64) -> Result<f64> {
    let number = node.number().ok().filter(|number| (0.0..=most).contains(number));
    number.ok_or_else(|| node.expected(format_args!("a number from 0 to {most}")))
}

fn patterns(node: &Node) -> Result<GlobSet> {
    let mut set = GlobSetBuilder::new();
    for item in node.items() {
        let glob = GlobBuilder::new(item.text()?.trim_end_matches('/'))
            .case_insensitive(true)
            .literal_separator(true)
            .build();
        set.add(glob.map_err(|cause| item.error(cause))?);
    }
    set.build().map_err(|cause| node.error(cause))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mutations::mutations;

    const FIRST_VERSION: &str = include_str!("../../tests/fixtures/assignment-v1.yaml");

    fn parse(text: &str) -> Result<Assignment> {
        let path = Path::new("/nowhere/hw.yaml");
        Assignment::parse(path, &Node::parse(path, text)?)
    }

    #[test]
    fn the_first_version_still_opens() {
        let tasks = parse(FIRST_VERSION).unwrap().tasks;
        let summary = |task: &Task| {
            let Assigned { name, column, points } = task.assigned.clone().unwrap();
            format!("{name}/{column}: {} {points} {:?}", task.problem.display(), task.credit)
        };
        let expected = [
            "Homework 3/surface: surface 40 Some(Cases)",
            "Homework 3/Z: zorder 59.5 None",
            "Homework 3/asteroids: asteroids 100 None",
        ];
        assert_eq!(Vec::from_iter(tasks.iter().map(summary)), expected);
        let Overrides { time_limit, memory_limit, float_tolerance, .. } = tasks[1].overrides;
        assert_eq!(time_limit, Some(std::time::Duration::from_secs(2)));
        assert_eq!((memory_limit, float_tolerance), (Some(256 << 20), Some(1e-6)));
        let takes = |name: &str| tasks[1].wanted.claim(&[name.into()], 0).is_some();
        assert_eq!(["ZED.c", "p2.py", "p3.py"].map(takes), [true, true, false]);
    }

    #[test]
    fn what_would_change_a_grade_unseen_is_refused_with_its_line() {
        for (text, cause) in [
            ("version: 2\nparts: []", "upgrade"),
            ("version: 1", "from 1 to 200 `problems`"),
            ("problems:\n- {problem: zorder, point: 5}", "hw.yaml:2: `point` is no key"),
            ("problems:\n- {problem: zorder, points: -5}", "a number from 0"),
            ("problems:\n- {problem: zorder, points: 5, points: 6}", "repeated"),
            ("problems:\n- {problem: zorder, credit: half}", "one of score, cases"),
            ("problems:\n- {problem: zorder, files: '[z'}", "hw.yaml:2"),
            ("problems:\n- zorder\n- zorder", "hw.yaml:3: `zorder` is the title of another"),
            ("problems:\n- {problem: zorder, name: Total}", "title of another"),
            ("problems:\n- maze", "no folder, zip or built-in problem `maze`"),
            ("problems:\n- {problem: zorder, compare: words}", "one of tokens, lines, exact"),
            ("problems:\n- {problem: zorder, checker: a.py}", "no checker `a.py`"),
            ("problems:\n- {problem: zorder, checker: /, ignore_case: yes}", "decides alone"),
            ("problems:\n- {problem: zorder, compare: exact, ignore_prompts: true}", "neither"),
            ("problems:\n- {points: 5}", "says no `problem`"),
        ] {
            let error = parse(text).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn a_damaged_assignment_is_read_or_refused_by_name() {
        for text in mutations(FIRST_VERSION, 500) {
            if let Err(error) = parse(&text) {
                assert!(error.to_string().contains("hw.yaml"), "{error}");
            }
        }
    }
}
