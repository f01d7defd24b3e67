//! Polygon packages, full or standard.

mod assets;
mod groups;
mod self_tests;
#[cfg(test)]
mod tests;
mod testset;
mod xml;

use xml::Element;

use super::model::{Format, Package};
use super::root::Root;
use crate::check::Convention;
use crate::error::{Error, Result};
use crate::model::{parse_duration, parse_size};

pub fn read(root: &Root) -> Result<Package> {
    let missing = || Error::in_file(&root.path.join("problem.xml"), "is not a file; remove it");
    let (file, text) = root.text("problem.xml")?.ok_or_else(missing)?;
    let document = xml::parse(&file, &text)?;
    let problem = Element::root(&document, &file);
    let mut package = Package::empty(&root.path, Format::Polygon);
    package.name = problem.attribute("short-name").unwrap_or_default().to_owned();
    describe(root, problem, &mut package);

    let judging = problem.required("judging")?;
    if judging.attribute("run-count").is_some_and(|count| count != "1") {
        return Err(judging.error(
            "problems that run a solution twice are supported only as ICPC multi-pass packages",
        ));
    }
    package.checking.convention = Convention::Testlib;
    package.checking.io_files = (io_file(judging, "input-file")?, io_file(judging, "output-file")?);

    let is_main = |set: &Element| set.attribute("name") == Some("tests");
    let main = judging.all("testset").into_iter().find(is_main);
    let set = main.map_or_else(|| judging.required("testset"), Ok)?;
    let (time, memory) = (set.required("time-limit")?, set.required("memory-limit")?);
    package.limits.time = parse_duration(&format!("{}ms", time.text()))
        .map_err(|_| time.error("expected milliseconds, such as 1000"))?;
    package.limits.memory = parse_size(&format!("{}b", memory.text()))
        .map_err(|_| memory.error("expected bytes, such as 268435456"))?;

    let assets = assets::read(root, problem, &mut package)?;
    let tests = testset::read(root, set, &assets, &mut package)?;
    self_tests::read(root, problem, &assets.comparison, &mut package);
    let is_percent = judging.attribute("treat-points-from-checker-as-percent") == Some("true");
    package.scoring = groups::read(set, &tests, is_percent)?;
    Ok(package)
}

fn io_file(judging: Element, attribute: &str) -> Result<Option<String>> {
    match judging.attribute(attribute) {
        None | Some("stdin" | "stdout") => Ok(None),
        Some(name) if name.contains('/') || name.starts_with('.') => {
            Err(judging.error(format_args!("{attribute} must be a plain file name")))
        }
        Some(name) => Ok(Some(name.to_owned())),
    }
}

fn describe(root: &Root, problem: Element, package: &mut Package) {
    let language = |element: &Element| {
        let name = element.attribute("language").unwrap_or("english");
        let irregular = [
            ("chinese", "zh"),
            ("german", "de"),
            ("spanish", "es"),
            ("polish", "pl"),
            ("portuguese", "pt"),
            ("swedish", "sv"),
            ("turkish", "tr"),
        ];
        let code =
            irregular.iter().find(|(known, _)| *known == name).map(|&(_, code)| code.to_owned());
        code.unwrap_or_else(|| name.chars().filter(char::is_ascii_alphabetic).take(2).collect())
    };
    for name in problem.all("names/name") {
        let title = name.attribute("value");
        package.titles.extend(title.map(|title| (language(&name), title.to_owned())));
    }
    for statement in problem.all("statements/statement") {
        if let Ok(path) = statement.file(root) {
            package.add_statement(&language(&statement), path);
        }
    }
}
