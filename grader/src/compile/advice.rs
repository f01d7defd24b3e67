//! Mistakes that show in the source but may fail without a word.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::build_plan::BuildPlan;
use super::gather::text_of;
use super::pattern::Pattern;
use super::text::WINDOWS_FORMAT;
use crate::syntax::Syntax;

static OPENING: LazyLock<Pattern> = LazyLock::new(|| {
    Pattern::new(concat!(
        r#"(?:[oO]pen|[iI]?fstream\s+\w+|File\w*|read_to_string|Paths?\.\w+)\s*[({]\s*r?"#,
        r#"["']([^"'\n]+\.(?:txt|in|inp|dat))["']\s*(,\s*["'][wa])?"#,
    ))
});

/// The name that a program joins to ".in", as in `setIO("cow")` or `#define TASK "cow"`.
static STEM: LazyLock<Pattern> = LazyLock::new(|| {
    Pattern::new(r#"(?i)(?:io|file|name|task|prob)\w*\s*[(= ]\s*["']([\w-]+)["']"#)
});
static OUTPUT_NAME: LazyLock<Pattern> =
    LazyLock::new(|| Pattern::new(r#"["']([\w.-]*(?:\.(?i:out|ans|sol)|out\w*\.txt))["']"#));

/// `made` are the compiler's products. A name that is not in them was behind an `#ifdef`.
pub fn about(plan: &BuildPlan, folder: &Path, made: &[&PathBuf]) -> Option<String> {
    let is_compiled_in = |name: &str| {
        let small = made.iter().map(|file| folder.join(file));
        let small = small.filter(|file| file.metadata().is_ok_and(|it| it.len() < 16 << 20));
        let mut contents = small.filter_map(|file| fs::read(file).ok());
        made.is_empty()
            || contents.any(|bytes| memchr::memmem::find(&bytes, name.as_bytes()).is_some())
    };
    local_file(plan, is_compiled_in)
        .or_else(|| windows_format(plan, is_compiled_in))
        .or_else(|| missing_return(plan))
}

fn missing_return(plan: &BuildPlan) -> Option<String> {
    let looks_for = |mistake: &str| plan.language.advice.iter().any(|name| name == mistake);
    plan.language.advice.first()?;
    let syntax = Syntax::parse(plan.language.grammar, &plan.unit.text(&plan.unit.entry))?;
    syntax.functions_without_return().find_map(|function| match function {
        ("void", "main") => looks_for("void_main").then(|| "void main ends with any exit code; write int main".into()),
        (kind @ ("int" | "bool" | "long long" | "ll" | "double"), name) if name != "main" => {
            looks_for("missing_return").then(|| {
                format!("{name} must return {kind} but has no return, so it may do anything; make it void")
            })
        }
        _ => None,
    })
}

fn windows_format(plan: &BuildPlan, is_compiled_in: impl Fn(&str) -> bool) -> Option<String> {
    let texts = plan.unit.files.values().map(text_of);
    texts.filter(|text| text.contains("I64")).find_map(|text| {
        let found = WINDOWS_FORMAT.captures(&text).next().filter(|it| is_compiled_in(&it[0]))?;
        Some(format!("{} works only on Windows; write {}ll{}", &found[0], &found[1], &found[2]))
    })
}

fn local_file(plan: &BuildPlan, is_compiled_in: impl Fn(&str) -> bool) -> Option<String> {
    let unit = &plan.unit;
    let mut suspects = unit.sources.iter().filter(|name| {
        let text = unit.files.get(*name).map(text_of).unwrap_or_default();
        [".txt", ".in", ".dat"].iter().any(|ending| text.contains(ending))
    });
    suspects.find_map(|file| {
        let code = unit.code(file, &plan.language);
        // Such a program chooses between the file and standard input as it runs.
        let guards =
            ["/dev/stdin", "exists", "isfile", "getProperty", "getenv", "environ", "argv["];
        if guards.iter().any(|guard| code.contains(guard)) {
            return None;
        }
        let read = OPENING.captures(&code).filter(|found| found.get(2).is_none());
        let mut names = read.filter_map(|found| Some(found.get(1)?.as_str()));
        let name = names.find(|name| {
            let is_given =
                unit.data.iter().any(|it| it == Path::new(name.trim_start_matches("./")));
            let is_output = name.contains("out") && name.ends_with(".txt");
            !is_given && !is_output && is_compiled_in(name.rsplit('\\').next().unwrap_or(name))
        });
        let name = name.map(String::from).or_else(|| {
            let quoted = |ending: &&str| {
                ['"', '\''].iter().any(|it| code.contains(&format!("{it}{ending}{it}")))
            };
            let ending =
                [".in", ".inp"].into_iter().find(quoted).filter(|it| is_compiled_in(it))?;
            Some(format!("{}{ending}", &STEM.captures(&code).next()?[1]))
        })?;
        let mut advice = format!("opens {name}; read standard input instead");
        if !name.contains(['/', '\\']) {
            advice += &format!("; if the problem uses files, pass --input-file {name}");
            if let Some(found) = OUTPUT_NAME.captures(&code).next() {
                let stem = name
                    .rsplit_once('.')
                    .filter(|_| found[1].starts_with('.'))
                    .unwrap_or_default()
                    .0;
                advice += &format!(" --output-file {stem}{}", &found[1]);
            }
        }
        Some(advice)
    })
}
