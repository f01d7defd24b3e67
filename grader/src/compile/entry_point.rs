//! The one chooser of the file at which a program starts.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::imports::{live_imports, may_mean};
use super::language::Language;
use super::pattern::Pattern;
use super::text::bare_code;
use crate::syntax::{Syntax, words};

/// The names that mark a program's start, the surest first.
const MAIN_NAMES: [&str; 3] = ["__main__", "main", "index"];

/// What one source file says of its place in a program.
pub struct SourceFile<'a> {
    name: &'a Path,
    language: &'a Language,
    text: String,
    /// Without comments and, in a compiled language, without strings.
    code: String,
    imports: Vec<PathBuf>,
    syntax: OnceCell<Option<Syntax>>,
}

impl<'a> SourceFile<'a> {
    pub fn new(name: &'a Path, language: &'a Language, text: &str) -> Self {
        let (code, imports) = (bare_code(text, language), live_imports(text, language));
        Self { name, language, text: text.into(), code, imports, syntax: OnceCell::new() }
    }

    fn syntax(&self) -> Option<&Syntax> {
        self.syntax.get_or_init(|| Syntax::parse(self.language.grammar, &self.text)).as_ref()
    }

    pub fn stem(&self) -> &str {
        self.name.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    /// The table's pattern has the last word. Without one, the grammar is asked.
    fn matches(&self, marker: &Option<Pattern>, parsed: fn(&Syntax) -> bool) -> bool {
        match marker {
            Some(marker) => marker.is_match(&self.code),
            None => self.syntax().is_some_and(parsed),
        }
    }

    fn is_likely_start(&self) -> bool {
        self.matches(&self.language.entry_marker, Syntax::defines_main)
    }

    /// In a compiled language.
    pub fn defines_main(&self) -> bool {
        self.language.starts_at_main
            && self.matches(&self.language.main_marker, Syntax::defines_main)
    }

    pub fn imports(&self, file: &Path) -> bool {
        self.imports.iter().any(|path| may_mean(path, file))
    }

    pub fn words(&self) -> HashSet<&str> {
        words(&self.code).collect()
    }

    /// Its classes, and the functions and variables at its top level that other files can use.
    pub fn definitions(&self) -> HashSet<&str> {
        if let Some(syntax) = self.syntax() {
            return syntax.definitions().collect();
        }
        const DEFINERS: &str =
            "class interface enum record object def function fun func const let var val";
        let top_level = self.code.lines().filter(|line| !line.starts_with(char::is_whitespace));
        let defined = top_level.filter_map(|line| {
            let is_definer = |word: &&str| DEFINERS.split(' ').any(|it| it == *word);
            words(line).skip_while(|word| !is_definer(word)).find(|word| !is_definer(word))
        });
        defined.collect()
    }

    fn uses(&self, other: &Self) -> bool {
        let has_word = |text: &str| words(text).any(|word| word == other.stem());
        let is_used = match &self.language.imports {
            Some(_) => self.imports(other.name),
            None if self.language.uses_files_by_name => has_word(&self.code),
            // A user's row may not say how its language imports.
            None => self.code.lines().any(|line| {
                (line.contains("import") || line.contains("require")) && has_word(line)
            }),
        };
        is_used && self.language.name == other.language.name && self.name != other.name
    }

    fn is_test_of_any(&self, files: &[Self]) -> bool {
        self.stem().split(['_', '.', '-']).any(|word| word.eq_ignore_ascii_case("test"))
            && files.iter().any(|other| self.uses(other))
    }
}

/// Lower for the names that mark a program's start.
pub fn main_rank(name: &Path) -> usize {
    let stem = name.file_stem().unwrap_or_default();
    MAIN_NAMES.iter().position(|main| stem.eq_ignore_ascii_case(main)).unwrap_or(usize::MAX)
}

pub fn is_called_main(name: &Path) -> bool {
    main_rank(name) != usize::MAX
}

/// The places in `files` of those that could each start a program. In doubt there are several:
/// a row that asks is better than a grade for the wrong file.
pub fn starts(files: &[SourceFile]) -> Vec<usize> {
    let is_test: Vec<_> = files.iter().map(|file| file.is_test_of_any(files)).collect();
    let is_start = |&index: &usize| {
        let file = &files[index];
        let users =
            files.iter().zip(&is_test).filter(|(user, is_test)| !**is_test && user.uses(file));
        let users: Vec<_> = users.map(|(user, _)| user.name).collect();
        let may_start = file.matches(&file.language.main_marker, Syntax::can_start)
            || !file.language.starts_at_main && (users.is_empty() || is_called_main(file.name));
        let is_blank = file.code.trim().is_empty()
            || file.language.never_starts.iter().any(|stem| stem == file.stem());
        may_start && !is_blank && !is_test[index] && !users.into_iter().any(is_called_main)
    };
    let starts: Vec<_> = (0..files.len()).filter(is_start).collect();
    if !starts.is_empty() {
        return starts;
    }
    // The compiler can say best what is missing.
    let is_for_one_compiler = files
        .iter()
        .all(|file| file.language.starts_at_main && file.language.name == files[0].language.name);
    (0..files.len()).take(if is_for_one_compiler { 1 } else { usize::MAX }).collect()
}

/// The start of a folder that is one program for certain, as a package's is. `added` is the code
/// that the package lays over it, which starts the program only if it is a driver.
/// There are several when nothing tells them apart.
pub fn likeliest<'a>(own: &[SourceFile<'a>], added: &[SourceFile<'a>]) -> Vec<&'a Path> {
    let rank = |file: &&SourceFile| {
        (main_rank(file.name), !file.is_likely_start(), file.name.iter().count())
    };
    let is_driver = |file: &&SourceFile| {
        is_called_main(file.name)
            || file.is_likely_start() && own.iter().any(|other| file.uses(other))
    };
    // A compiler finds `main` for itself, whichever file it is told of.
    let candidates = match own.first() {
        Some(file) if !file.language.starts_at_main => starts(own),
        _ => (0..own.len()).collect(),
    };
    let drivers = added.iter().filter(is_driver).collect();
    let own_starts = candidates.into_iter().map(|index| &own[index]).collect();
    let pools: [Vec<&SourceFile>; 3] = [drivers, own_starts, added.iter().collect()];
    let pool = pools.into_iter().find(|pool| !pool.is_empty()).unwrap_or_default();
    let best = pool.iter().map(rank).min();
    pool.into_iter().filter(|file| Some(rank(file)) == best).map(|file| file.name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(files: &[(&str, &str)], expected: &[&str]) {
        let table = crate::compile::Table::parse("").unwrap();
        let outlines = files.iter().map(|(name, code)| {
            SourceFile::new(name.as_ref(), table.by_extension(name.as_ref()).unwrap(), code)
        });
        let starts = starts(&outlines.collect::<Vec<_>>());
        assert_eq!(starts.into_iter().map(|index| files[index].0).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn helpers_and_tests_are_no_second_program() {
        check(
            &[("a.c", "int main() {}"), ("b.c", "/* int main() */ char *s = \"main(\";")],
            &["a.c"],
        );
        check(
            &[("grid.py", "x = 1"), ("sol.py", "from grid import x"), ("__init__.py", "")],
            &["sol.py"],
        );
        check(&[("sol.py", "print(1)"), ("test_sol.py", "import sol")], &["sol.py"]);
        check(
            &[("io.js", "exports.a = 1"), ("sol.js", "const io = require('./io.js')")],
            &["sol.js"],
        );
        check(
            &[("Grid.java", "void main("), ("Main.java", "void main() { new Grid(); }")],
            &["Main.java"],
        );
    }

    #[test]
    fn two_files_that_could_each_be_the_answer_are_never_guessed_between() {
        check(&[("main.c", "int main() {}"), ("old.c", "main(){}")], &["main.c", "old.c"]);
        check(&[("gcd.py", "x = 1"), ("try.py", "from math import gcd")], &["gcd.py", "try.py"]);
        check(&[("sol.py", "n = int(input())"), ("try.py", "import sol")], &["sol.py", "try.py"]);
        check(&[("main.py", "print(1)"), ("v2.py", "print(2)")], &["main.py", "v2.py"]);
        check(&[("a.c", "int main() {}"), ("a.py", "print(1)")], &["a.c", "a.py"]);
        check(
            &[("sol.py", "if __name__ == '__main__': 1"), ("try.py", "import sol")],
            &["sol.py", "try.py"],
        );
    }
}
