//! The tests of a Polygon package: files where it has them, and commands where it has not.

use super::assets::Assets;
use super::xml::Element;
use crate::error::Result;
use crate::package::case::{CaseFile, TestCase};
use crate::package::model::Package;
use crate::package::recipe::{Invocation, Recipe};
use crate::package::root::Root;
use crate::system::archive::Capacity;
use crate::system::{Blob, text};

pub struct Test<'a> {
    pub name: String,
    pub group: Option<&'a str>,
    pub points: f64,
}

pub fn read<'a>(
    root: &Root,
    set: Element<'a>,
    assets: &Assets,
    package: &mut Package,
) -> Result<Vec<Test<'a>>> {
    let listed = set.all("tests/test");
    let count = match set.first("test-count") {
        None => listed.len(),
        Some(stated) => {
            let is_plausible = |&count: &usize| {
                count <= Capacity::PACKAGE.entries && (listed.is_empty() || count == listed.len())
            };
            let count = stated.text().parse().ok().filter(is_plausible);
            count.ok_or_else(|| stated.error("this must be the number of <test> elements"))?
        }
    };
    if count == 0 {
        return Err(set.error("there are no tests; add some"));
    }
    let (inputs, answers) =
        (set.required("input-path-pattern")?, set.required("answer-path-pattern")?);
    // Older copies of testlib do not know these options.
    let asks_for_group = package.checking.interactor.is_none()
        && package.checking.checkers.iter().any(|checker| {
            let code =
                text::excerpt(&Blob::File(checker.path.clone()), 1 << 20).unwrap_or_default();
            code.contains("checker.group(") || code.contains("checker.testset(")
        });
    let mut tests = Vec::new();
    for number in 1..=count {
        let element = listed.get(number - 1).copied().unwrap_or(set);
        let (input_path, answer_path) = (numbered(inputs, number)?, numbered(answers, number)?);
        let input = match inputs.find(root, &input_path)? {
            // `stress` still has a use for the generator.
            Some(file) => CaseFile {
                recipe: generator(element, assets, &input_path).ok(),
                ..CaseFile::on_disk(file)
            },
            None => CaseFile::planned(generator(element, assets, &input_path)?),
        };
        let answer = match (answers.find(root, &answer_path)?, &package.solution) {
            (Some(file), _) => CaseFile::on_disk(file),
            (None, Some(solution)) => CaseFile::planned(Recipe::Run(solution.clone())),
            (None, None) => {
                let remedy = "tag a solution `main`, or download the full package";
                let cause = format!("there is no answer {answer_path}; {remedy}");
                return Err(element.error(cause));
            }
        };
        let folder = if element.attribute("sample") == Some("true") { "sample" } else { "secret" };
        let name = format!("{folder}/{number:0width$}", width = count.to_string().len().max(2));
        let group = element.attribute("group");
        let mut args = vec!["--testset", set.attribute("name").unwrap_or("tests")];
        args.extend(group.iter().flat_map(|group| ["--group", group]));
        let args: Vec<_> = args.into_iter().map(str::to_owned).collect();
        package.cases.push(TestCase {
            checker_args: if asks_for_group { args.clone() } else { assets.comparison.clone() },
            validator_args: vec![(None, args)],
            ..TestCase::plain(name.clone(), input, answer)
        });
        tests.push(Test { name, group, points: element.points()? });
    }
    Ok(tests)
}

fn generator(test: Element, assets: &Assets, path: &str) -> Result<Recipe> {
    let Some(command) = test.attribute("cmd") else {
        return Err(test.error(format_args!("there is no test {path}; download the package again")));
    };
    let plain = || command.split_whitespace().map(str::to_owned).collect();
    let words: Vec<String> =
        command.contains('"').then(|| shlex::split(command)).flatten().unwrap_or_else(plain);
    let program = words.first().map_or("", |word| word.trim_end_matches(".exe"));
    let unknown = format!("there is no generator called `{program}`; download the full package");
    let tool = assets.generators.get(program).ok_or_else(|| test.error(unknown))?.clone()?;
    let mut invocation = Invocation::new(command, tool, words.into_iter().skip(1).collect());
    invocation.output_file = test.attribute("from-file").map(str::to_owned);
    Ok(Recipe::Run(invocation))
}

/// Fills in a pattern such as `tests/%02d.a`.
pub fn numbered(pattern: Element, number: usize) -> Result<String> {
    let parts = pattern.text().split_once('%').and_then(|(before, rest)| {
        let (width, after) = rest.split_once('d')?;
        let width: u8 = if width.is_empty() { 0 } else { width.parse().ok()? };
        Some(format!("{before}{number:0width$}{after}", width = width.into()))
    });
    parts.ok_or_else(|| pattern.error("expected a pattern such as tests/%02d"))
}
