//! Validators, checkers and graders, each in a folder with all that it needs.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::exporter::{Exporter, Target};
use crate::check::Convention;
use crate::compile::{Source, filled_in};
use crate::error::Result;
use crate::package::{files_of, testlib};
use crate::system::Blob;

const CHECKER: &str = "output_validators/checker";
pub const BUILD_START: &str = "#!/bin/sh\nset -e\ncd \"$(dirname \"$0\")\"\n";

/// Makes a testlib validator speak ICPC.
const VALIDATOR_RUN: &str = r#"#!/bin/sh
"$(dirname "$0")/validator" "$@" && exit 42
exit 43
"#;

/// Makes a testlib checker, and an interactor before it, speak ICPC.
const CHECKER_RUN: &str = r#"#!/bin/sh
here=$(dirname "$0")
output="$3/output.txt"
status=0
if [ -x "$here/interactor" ]; then
  "$here/interactor" "$1" "$output" "$2" 2>"$3/judgemessage.txt"
  status=$?
else
  cat >"$output"
fi
if [ "$status" = 0 ] && [ -x "$here/checker" ]; then
  "$here/checker" "$1" "$output" "$2" >"$3/judgemessage.txt" 2>&1
  status=$?
fi
rm -f "$output"
case $status in
  0) exit 42 ;;
  1 | 2 | 4 | 8) exit 43 ;;
esac
exit 1
"#;

static COMMENT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"//.*|/\*(?s:.*?)\*/").expect("a fixed pattern"));
static GIVES_POINTS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(?:quitpi?|_pc)\s*\(|\(\s*_points\s*,|partially correct \(")
        .expect("a fixed pattern")
});

pub fn is_cpp(name: &str) -> bool {
    [".cpp", ".cc", ".cxx"].iter().any(|extension| name.ends_with(extension))
}

/// As one word of a shell script.
pub fn quoted(name: &str) -> String {
    format!("'{}'", name.replace('\'', r"'\''"))
}

pub fn run_script(interpreter: &str, start: &str) -> String {
    format!("#!/bin/sh\nexec {interpreter} \"$(dirname \"$0\")\"/{} \"$@\"\n", quoted(start))
}

impl Exporter<'_> {
    pub(super) fn add_helpers(&mut self) -> Result<()> {
        let package = self.package;
        for validator in &package.input_validators {
            let (name, source) = (&validator.name, &validator.source);
            let folder = format!("input_validators/{}", name.split('.').next().unwrap_or(name));
            if validator.convention == Convention::Testlib {
                self.add_wrapped(&folder, &[("validator", source)], VALIDATOR_RUN)?;
            } else if source.extra_files.is_empty() && source.path.is_file() {
                self.add_program("input_validators", source)?;
            } else {
                self.add_helper(&folder, source)?;
            }
        }
        match package.input_format()? {
            Some(format) => self
                .bundle
                .add_text("input_validators/input_format.py", format.standalone_validator()),
            None => self.require_for_kattis("input_validators/", "an input validator"),
        }

        let checking = &package.checking;
        let roles =
            [("checker", checking.checkers.first()), ("interactor", checking.interactor.as_ref())];
        let programs: Vec<_> =
            roles.into_iter().filter_map(|(role, it)| Some((role, it?))).collect();
        match (checking.convention, programs.first()) {
            (_, None) => {}
            (Convention::Icpc, Some((_, source))) => self.add_helper(CHECKER, source)?,
            (Convention::Testlib | Convention::Hydro, _) => {
                self.add_wrapped(CHECKER, &programs, CHECKER_RUN)?
            }
            (other, _) => {
                return self.refuse(&format!("a checker in the {} convention", other.name()));
            }
        }
        if self.line_rule.is_some() {
            self.bundle.add_text(format!("{CHECKER}/lines.py"), include_str!("lines.py.in"));
        }
        if let Some(grader) = package.grader.as_ref().filter(|_| self.target == Target::Kattis) {
            self.add_helper("graders/grader", grader)?;
        }
        Ok(())
    }

    /// Whether the checker gives scores, which the legacy format must be told of.
    pub(super) fn has_checker_scores(&self) -> Result<bool> {
        let checking = &self.package.checking;
        let sources = || checking.checkers.iter().chain(&checking.interactor);
        let texts =
            |of_header| sources().map(|it| testlib::texts(it, of_header)).collect::<String>();
        // testlib.h offers points to every checker, and only one that asks for them gives any.
        let mut code = texts(false);
        let gives_points = GIVES_POINTS.is_match(&COMMENT.replace_all(&code, ""));
        if gives_points {
            code += &texts(true);
        }
        let gives_shares = match checking.convention {
            Convention::Icpc => self.keeps_scoring() && code.contains("score_multiplier.txt"),
            convention => convention.is_testlib() && gives_points,
        };
        if gives_shares {
            return self.refuse("a checker that gives a share of a case's points");
        }
        Ok(checking.must_score
            || checking.convention == Convention::Icpc && code.contains("score.txt"))
    }

    /// Judges differ on which of several Python files starts a program, so a script says it.
    fn add_helper(&mut self, folder: &str, source: &Source) -> Result<()> {
        if let Some((interpreter, start)) = self.context.compiler.exported_start(source) {
            let run = run_script(interpreter, &start.to_string_lossy());
            self.bundle.add_text(format!("{folder}/build"), "#!/bin/sh\n");
            self.bundle.add_text(format!("{folder}/run"), run);
        }
        self.add_program(folder, source)
    }

    /// Puts the program's files into `folder`, with the constants filled in.
    pub(super) fn add_program(&mut self, folder: &str, source: &Source) -> Result<()> {
        for path in source.extra_files.iter().chain([&source.path]) {
            self.add_files(folder, path, source)?;
            if let Some(below) = source.nested_name(path).and_then(Path::parent) {
                self.add_files(&format!("{folder}/{}", below.display()), path, source)?;
            }
        }
        Ok(())
    }

    pub(super) fn add_files(&mut self, folder: &str, path: &Path, of: &Source) -> Result<()> {
        for (name, file) in files_of(path)? {
            self.bundle
                .add(format!("{folder}/{name}"), filled_in(Blob::File(file), &of.constants)?);
        }
        Ok(())
    }

    /// Each program is built under its role's name, for `run` to call.
    fn add_wrapped(&mut self, folder: &str, programs: &[(&str, &Source)], run: &str) -> Result<()> {
        let mut build = String::from(BUILD_START);
        for &(role, source) in programs {
            let files = files_of(&source.path)?;
            let sources: Vec<_> = files.iter().filter(|(name, _)| is_cpp(name)).collect();
            let [(_, main)] = sources[..] else {
                return self.refuse(&format!("a testlib {role} that is not one C++ file"));
            };
            for file in &source.extra_files {
                self.add_files(folder, file, source)?;
            }
            for (name, file) in &files {
                let name = if file == main { format!("{role}.cpp") } else { name.clone() };
                let content = filled_in(Blob::File(file.clone()), &source.constants)?;
                self.bundle.add(format!("{folder}/{name}"), content);
            }
            if testlib::lacks_header(source)
                && !self.bundle.names_in(folder).contains(&"/testlib.h")
            {
                self.bundle.add_text(format!("{folder}/{}", testlib::NAME), testlib::HEADER);
            }
            build += &format!("g++ -O2 -std=gnu++20 -o {role} {role}.cpp\n");
            self.bundle.note(format!("the testlib {role} gets a script that makes it speak ICPC"));
        }
        self.bundle.add_text(format!("{folder}/build"), build);
        self.bundle.add_text(format!("{folder}/run"), run);
        Ok(())
    }
}
