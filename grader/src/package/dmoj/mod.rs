//! DMOJ problems: `init.yml`, with the tests beside it or in a zip.

mod files;
mod scoring;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use self::files::Files;
use self::scoring::Item;
use super::case::{CaseFile, TestCase};
use super::model::{Format, Package};
use super::root::Root;
use super::unapplied::Setting;
use super::unpack::{Scratch, unpack};
use super::yaml::Node;
use super::{loose, programs};
use crate::check::{Convention, LineRule};
use crate::error::Result;

const KEYS: &str = "archive test_cases case_points in out points batched dependencies checker file_io \
    output_prefix_length output_limit_length wall_time_factor unbuffered hints pretest_test_cases \
    binary_data";
const UNSUPPORTED: [&str; 7] = [
    "interactive",
    "generator",
    "custom_judge",
    "signature_grader",
    "communication",
    "input_format",
    "output_format",
];

struct DmojReader<'a> {
    root: &'a Root,
    /// Holds the tests.
    data: &'a Root,
    package: Package,
    files: Files<'a>,
    taken: HashSet<String>,
    /// How many batches have been read, the pretests' among them.
    batches: i64,
}

pub fn read(root: &Root, scratch: Scratch) -> Result<Package> {
    let init = root.yaml("init.yml")?;
    let mut package = Package::empty(&root.path, Format::Dmoj);
    for limit in [Setting::Time, Setting::Memory] {
        package.assume_limit(limit, &root.path.join("init.yml"));
    }
    let archive = init.field("archive", |node| {
        let missing = || node.error("this zip is not beside init.yml; put it there");
        unpack(&root.file(node.text()?)?.ok_or_else(missing)?, scratch, &root.decoder)
    })?;
    let mut data = match &archive {
        Some(folder) => Root::new(folder.path(), &root.decoder)?,
        None => root.clone(),
    };
    data.needs_answers = root.needs_answers;
    package.unpacked.extend(archive.map(Arc::new));
    if let Some(files) = init.get("file_io") {
        package.checking.io_files =
            (files.field("input", Node::string)?, files.field("output", Node::string)?);
    }
    package.limits.output =
        init.field("output_limit_length", |it| it.integer(1..=1 << 40))?.map(|it| it as u64);

    let (files, taken) = (Files::new(scratch), HashSet::new());
    let mut reader = DmojReader { root, data: &data, package, files, taken, batches: 0 };
    reader.check_keys(&init)?;
    let comparison = reader.checker(init.get("checker"), true)?;
    init.get("test_cases").map_or(Ok(()), |it| reader.check_keys(it))?;
    // Pretests earn nothing, so failing one forfeits everything.
    let mut items = reader.listed(init.list("pretest_test_cases"), &init, &comparison)?;
    items.iter_mut().for_each(Item::make_worthless);
    items.extend(match init.get("test_cases").and_then(Node::as_list) {
        Some(listed @ [_, ..]) => reader.listed(listed, &init, &comparison)?,
        _ => reader.guessed(&init, &comparison)?,
    });
    let DmojReader { mut package, files, .. } = reader;
    package.unpacked.extend(files.copies.map(Arc::new));
    package.scoring = scoring::of(&items, package.checking.has_programs());
    Ok(package)
}

impl DmojReader<'_> {
    fn listed(&mut self, listed: &[Node], init: &Node, comparison: &[String]) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        for item in listed {
            self.check_keys(item)?;
            let worth = item.get("points").or(init.get("points")).map_or(Ok(1.0), Node::number)?;
            let Some(batched) = item.get("batched") else {
                let cases = vec![(self.case(&[item, init], comparison)?, worth)];
                items.push(Item { worth, cases, dependencies: None });
                continue;
            };
            let earlier = |it: &Node| {
                it.integer(1..=self.batches)
                    .map_err(|_| it.expected("the number of an earlier batch"))
            };
            let dependencies =
                Some(item.list("dependencies").iter().map(earlier).collect::<Result<_>>()?);
            let cases = batched.items().iter().map(|case| {
                self.check_keys(case)?;
                let worth = case.get("points").map_or(Ok(worth), Node::number)?;
                Ok((self.case(&[case, item, init], comparison)?, worth))
            });
            items.push(Item { worth, cases: cases.collect::<Result<_>>()?, dependencies });
            self.batches += 1;
        }
        Ok(items)
    }

    /// Without a list, the files' names tell the cases and their batches.
    fn guessed(&mut self, init: &Node, comparison: &[String]) -> Result<Vec<Item>> {
        let first = self.package.cases.len();
        for mut case in loose::cases(self.data, &self.data.walk("")?, &mut self.package.warnings)? {
            for case_file in [&mut case.input, &mut case.answer] {
                if let Some(path) = case_file.file.take() {
                    *case_file = self.case_file(path, &[init])?;
                }
            }
            case.name = self.unique(case.name);
            self.package.cases.push(TestCase { checker_args: comparison.to_vec(), ..case });
        }
        let cases = &self.package.cases[first..];
        let stated =
            init.get("test_cases").and_then(|it| it.get("case_points")).or(init.get("points"));
        let stated = stated.map_or(&[][..], Node::items);
        let batch = |case: &TestCase| scoring::batch_in(&case.name).map(str::to_owned);
        let runs = cases.chunk_by(|a, b| batch(a).is_some() && batch(a) == batch(b));
        let items = runs.enumerate().map(|(index, run)| {
            let worth = stated.get(index).or(stated.last()).map_or(Ok(1.0), Node::number)?;
            Ok(Item {
                worth,
                cases: run.iter().map(|case| (case.name.clone(), worth)).collect(),
                dependencies: batch(&run[0]).map(|_| Vec::new()),
            })
        });
        items.collect()
    }

    fn check_keys(&mut self, node: &Node) -> Result<()> {
        if let Some((key, value)) = UNSUPPORTED.iter().find_map(|key| Some((key, node.get(key)?))) {
            let cause = format!("`{key}` is not supported; convert the problem to an ICPC package");
            return Err(value.error(cause));
        }
        self.package.warnings.extend(node.unknown_keys(KEYS));
        Ok(())
    }

    fn unique(&mut self, name: String) -> String {
        if self.taken.insert(name.clone()) {
            return name;
        }
        format!("{name}-{}", self.package.cases.len() + 1)
    }

    fn case_file(&mut self, path: PathBuf, layers: &[&Node]) -> Result<CaseFile> {
        let stated = layers.iter().find_map(|layer| layer.get("binary_data")?.as_text());
        match stated.map(str::to_lowercase).as_deref() {
            Some("true" | "yes" | "on") => files::binary(path),
            _ => self.files.text(path),
        }
    }

    /// `layers` are the case's own keys and then those that it inherits. Returns its name.
    fn case(&mut self, layers: &[&Node], comparison: &[String]) -> Result<String> {
        let needs_answers = self.root.needs_answers;
        let mut file = |key: &str| {
            let node = layers.iter().find_map(|layer| layer.get(key));
            let node = node.ok_or_else(|| {
                layers[0].error(format_args!("this case has no `{key}`; name its file"))
            })?;
            let (name, missing) =
                (node.text()?, || node.error("there is no such file; mend the name"));
            // A file beside init.yml comes before one of that name in the archive.
            let mut found =
                [self.root, self.data].into_iter().filter_map(|root| root.file(name).transpose());
            let path = found.next().ok_or_else(missing)?.map_err(|cause| node.error(cause))?;
            Ok::<_, crate::error::Error>((name.to_owned(), self.case_file(path, layers)?))
        };
        let (answer_name, answer) = match file("out") {
            Err(absent) if !needs_answers => (String::new(), CaseFile::missing(&absent)),
            found => found?,
        };
        let (name, input) = match layers.iter().any(|layer| layer.get("in").is_some()) {
            true => file("in")?,
            false => (answer_name, CaseFile::blank()),
        };
        let name =
            self.unique(name.trim_end_matches(".in").trim_end_matches(".out").replace("../", ""));
        let mut case = TestCase::plain(name.clone(), input, answer);
        case.checker_args = match layers[..layers.len() - 1].iter().find_map(|it| it.get("checker"))
        {
            None => comparison.to_vec(),
            own => self.checker(own, false)?,
        };
        self.package.cases.push(case);
        Ok(name)
    }

    /// The flags of the built-in comparison, or none when the checker is a program.
    fn checker(&mut self, node: Option<&Node>, is_for_all: bool) -> Result<Vec<String>> {
        let by_lines = LineRule::Breaks.flag();
        let Some(node) = node else { return Ok(vec!["case_sensitive".into(), by_lines.into()]) };
        let argument = |key| node.get("args").and_then(|args| args.get(key));
        let precision = argument("precision").map_or(Ok(6), |it| it.integer(0..=300))?;
        let word = |key| argument(key).and_then(Node::as_text);
        let files = argument("files").map_or(Ok(Vec::new()), Node::words)?;
        let flags = match (node.get("name").unwrap_or(node).text()?, word("error_mode")) {
            ("standard", _) => by_lines.into(),
            ("identical", _) => "space_change_sensitive".into(),
            ("floatsabs", _) | ("floats", Some("absolute")) => {
                format!("float_absolute_tolerance 1e-{precision} {by_lines}")
            }
            ("floatsrel", _) | ("floats", Some("relative")) => {
                format!("float_relative_tolerance 1e-{precision} {by_lines}")
            }
            ("floats", _) => format!("float_tolerance 1e-{precision} {by_lines}"),
            ("bridged", _) if is_for_all && word("type") == Some("testlib") => {
                let main = files.iter().find(|file| !file.ends_with(".h"));
                let path = main.map(|file| self.root.file(file)).transpose()?.flatten();
                let path = path.ok_or_else(|| {
                    node.error("the checker's `files` are not beside init.yml; put them there")
                })?;
                let source = programs::helper(self.root, &self.package, &path)?;
                self.package.checking.checkers.push(source);
                self.package.checking.convention = Convention::Testlib;
                return Ok(Vec::new());
            }
            (name, _) => {
                let remedy =
                    "give one with --checker, or compare with --exact or --float-tolerance";
                let cause = format!("the checker `{name}` is not supported here; {remedy}");
                self.package.checking.unsupported = Some(node.error(cause));
                String::new()
            }
        };
        if !self.package.checking.checkers.is_empty() {
            let cause =
                "a case cannot have another checker than the problem's program; remove this";
            return Err(node.error(cause));
        }
        Ok(format!("case_sensitive {flags}").split_whitespace().map(str::to_owned).collect())
    }
}
