//! A Polygon package's programs: checker, interactor, validators, generators and solutions.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::xml::Element;
use crate::check::Convention;
use crate::compile::Source;
use crate::error::Result;
use crate::package::filing::{Expectation, Filed};
use crate::package::model::{InputValidator, Package};
use crate::package::recipe::{Invocation, Runnable};
use crate::package::root::Root;
use crate::package::{programs, testlib};
use crate::system::{Blob, text};

pub struct Assets {
    /// By the names that the tests' commands use.
    pub generators: HashMap<String, Result<Runnable>>,
    /// For the built-in comparison, when it stands in for the checker.
    pub comparison: Vec<String>,
}

pub fn read(root: &Root, problem: Element, package: &mut Package) -> Result<Assets> {
    let (mut resources, mut graders) = (Vec::new(), Vec::new());
    for resource in problem.all("files/resources/file") {
        let is_for_solutions =
            resource.all("assets/asset").iter().any(|it| it.attribute("name") == Some("solution"));
        match resource.file(root) {
            path if is_for_solutions => graders.push((path?, resource.attribute("for-types"))),
            Ok(path) if path.extension().is_some_and(|it| it == "h" || it == "hpp") => {
                resources.push(path)
            }
            _ => {}
        }
    }
    package.template.extra_files = graders.iter().map(|(path, _)| path.clone()).collect();
    package.template.for_windows = true;
    let blank = Package::empty(&root.path, package.format);
    let tool = |element: Element| {
        let element = element.required("source")?;
        let mut source = programs::helper(root, &blank, &element.file(root)?)?;
        let others: Vec<PathBuf> =
            resources.iter().filter(|it| !source.extra_files.contains(it)).cloned().collect();
        source.extra_files.extend(others);
        Ok(typed(source, element))
    };

    let comparison = checker(problem, &tool, package)?;
    package.checking.interactor = problem.first("assets/interactor").map(tool).transpose()?;
    for validator in
        [problem.all("assets/validators/validator"), problem.all("assets/validator")].concat()
    {
        match tool(validator) {
            Ok(source) => {
                let name = source.path.file_name().unwrap_or_default().to_string_lossy().into();
                let convention = Convention::Testlib;
                package.input_validators.push(InputValidator { name, source, convention });
            }
            Err(cause) => package.warnings.push(format!("an input validator is not run: {cause}")),
        }
    }
    solutions(root, problem, &graders, package)?;
    let named = problem.all("files/executables/executable").into_iter().filter_map(|executable| {
        let path = executable.first("source")?.attribute("path")?.replace('\\', "/");
        let stem = Path::new(&path).file_stem()?.to_string_lossy().into_owned();
        Some((stem, tool(executable).map(Runnable::program)))
    });
    Ok(Assets { generators: named.collect(), comparison })
}

/// Adds what the element's `type` tells and the extension does not.
fn typed(source: Source, element: Element) -> Source {
    let kind = element.attribute("type").unwrap_or_default();
    let is_old = kind == "python.2" || kind.starts_with("python.pypy2");
    let (language, as_at_contests) =
        (is_old.then(|| "python2".into()), kind.starts_with("python.pypy3"));
    Source { language, as_at_contests, for_windows: true, ..source }
}

/// Polygon's older GCCs are 32-bit, where the x87 keeps 80 bits of every intermediate result.
fn precision_note(element: Element, path: &Path) -> Option<String> {
    let kinds = ["c.gcc", "cpp.g++", "cpp.g++0x", "cpp.g++11", "cpp.g++14", "cpp.g++17"];
    let kind = element.attribute("type").filter(|kind| kinds.contains(kind))?;
    let code = text::excerpt(&Blob::File(path.to_owned()), 1 << 20).ok()?;
    let mut words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.any(|word| ["double", "float", "sqrt", "pow", "log", "log2"].contains(&word)).then(|| {
        format!(
            "uses floating point, and Polygon's {kind} is a 32-bit compiler that computes with more \
             precision than a 64-bit one; if precision is why it fails here, use long double"
        )
    })
}

/// Whether the element's `type` is among `types`, such as `cpp.*;c.gcc`.
fn is_among(element: Element, types: Option<&str>) -> bool {
    let Some((kind, types)) = element.attribute("type").zip(types) else { return true };
    let mut globs = types.split([';', ',', ' ']).filter_map(|it| globset::Glob::new(it).ok());
    globs.any(|glob| glob.compile_matcher().is_match(kind))
}

/// A stock checker that cannot be built is replaced by the comparison that does the same.
fn checker(
    problem: Element,
    tool: &dyn Fn(Element) -> Result<Source>,
    package: &mut Package,
) -> Result<Vec<String>> {
    let flags = |words: &str| Ok(words.split_whitespace().map(str::to_owned).collect());
    let Some(element) = problem.first("assets/checker") else { return flags("case_sensitive") };
    let stock =
        element.attribute("name").and_then(|name| name.strip_prefix("std::")?.strip_suffix(".cpp"));
    let stand_in = stock.and_then(testlib::stock_comparison);
    match (tool(element), &stand_in) {
        (Ok(source), _) if stand_in.is_none() || !testlib::lacks_header(&source) => {
            package.checking.checkers.push(source)
        }
        (_, Some(words)) => {
            let cause = "the checker or testlib.h is not in the package, so the built-in comparison stands in for it";
            package.warnings.push(element.remark(cause));
            return Ok(words.clone());
        }
        (source, None) => package.checking.unsupported = source.err(),
    }
    flags("")
}

/// `graders` are the resources for solutions, each with its `for-types`.
fn solutions(
    root: &Root,
    problem: Element,
    graders: &[(PathBuf, Option<&str>)],
    package: &mut Package,
) -> Result<()> {
    for solution in problem.all("assets/solutions/solution") {
        let tag = solution.attribute("tag").unwrap_or_default();
        let element = solution.required("source")?;
        let (mut expectation, path) = match (Expectation::of_polygon_tag(tag), element.file(root)) {
            _ if tag == "do-not-run" => continue,
            (Some(expectation), Ok(path)) => (expectation, path),
            (None, _) => {
                let cause = format!("the tag `{tag}` is unknown, so this solution is left out");
                package.warnings.push(solution.remark(cause));
                continue;
            }
            (_, Err(cause)) => {
                package.warnings.push(format!("a solution is left out: {cause}"));
                continue;
            }
        };
        let name = path.strip_prefix(&root.path).unwrap_or(&path).display().to_string();
        expectation.wrong_answer_note = precision_note(element, &path);
        let fitting = graders.iter().filter(|(_, types)| is_among(element, *types));
        let extra_files = fitting.map(|(path, _)| path.clone()).collect();
        let source = typed(Source { path, extra_files, ..package.template.clone() }, element);
        if tag == "main" {
            package.solution =
                Some(Invocation::new(&name, Runnable::program(source.clone()), Vec::new()));
        }
        package.submissions.push(Filed { name, source, expectation, is_model: tag == "main" });
    }
    Ok(())
}
