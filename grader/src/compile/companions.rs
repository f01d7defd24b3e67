//! The files beside a one-file program that belong to it.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use super::entry_point::SourceFile;
use super::imports::{LONGEST_SEARCHED, imported_files};
use super::language::Language;
use super::table::Table;
use crate::system::Blob;
use crate::system::text::excerpt;

/// The headers and modules that a one-file program includes or imports, from its folder or below.
pub fn companions(program: &Path) -> Vec<PathBuf> {
    // Building the program reports a broken table.
    let Ok(table) = Table::get() else { return Vec::new() };
    let languages = match table.by_extension(program) {
        Some(language) => vec![language],
        None => table.languages.values().collect(),
    };
    let (mut found, mut next) = (vec![program.to_owned()], 0);
    while let Some(file) = found.get(next).filter(|file| file.is_file()).cloned() {
        let code = excerpt(&Blob::File(file.clone()), LONGEST_SEARCHED).unwrap_or_default();
        let names = languages.iter().flat_map(|language| imported_files(&code, language));
        let classes = match languages[..] {
            [language] => classes_beside(&file, &code, language),
            _ => Vec::new(),
        };
        for name in names.chain(classes) {
            let places =
                [&*file, program].map(|beside| within(program, &beside.with_file_name(&name)));
            let place = places.into_iter().flatten().find(|place| place.is_file());
            found.extend(place.filter(|place| !found.contains(place)));
        }
        next += 1;
    }
    found.split_off(1)
}

/// In Java, naming a class is enough to use its file. One with a `main` is another program.
fn classes_beside(file: &Path, code: &str, language: &Language) -> Vec<PathBuf> {
    let Some(extension) = file.extension().filter(|_| language.uses_files_by_name) else {
        return Vec::new();
    };
    let user = SourceFile::new(file, language, code);
    let (words, defined) = (user.words(), user.definitions());
    let classes = words.difference(&defined).filter(|word| word.starts_with(char::is_uppercase));
    let names: BTreeSet<_> =
        classes.map(|class| Path::new(class).with_extension(extension)).collect();
    let is_helper = |name: &PathBuf| {
        let code = excerpt(&Blob::File(file.with_file_name(name)), LONGEST_SEARCHED);
        code.is_ok_and(|code| !SourceFile::new(name, language, &code).defines_main())
    };
    names.into_iter().filter(is_helper).collect()
}

/// `path` without `..`, if no step of it leaves the program's folder.
fn within(program: &Path, path: &Path) -> Option<PathBuf> {
    let mut below = PathBuf::new();
    for step in path.strip_prefix(program.parent()?).ok()?.components() {
        match step {
            Component::Normal(name) => below.push(name),
            Component::CurDir => {}
            Component::ParentDir if below.pop() => {}
            _ => return None,
        }
    }
    Some(program.with_file_name(below))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mutations::mutations;

    #[test]
    fn a_header_may_go_back_up_as_far_as_the_programs_folder() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for (name, text) in [
            ("in/a.c", "#include \"lib/m.h\""),
            ("in/lib/m.h", "#include \"../near.h\"\n#include \"../../far.h\""),
            ("in/near.h", ""),
            ("far.h", ""),
        ] {
            crate::system::files::write_atomically(&path(name), text.as_bytes()).unwrap();
        }
        assert_eq!(companions(&path("in/a.c")), ["in/lib/m.h", "in/near.h"].map(path));
    }

    #[test]
    fn no_import_however_damaged_brings_a_file_from_outside_the_programs_folder() {
        let names = ["in/lib.h", "in/util.py", "in/deep/part.py", "lib.h", "util.py"];
        let folder = tempfile::tempdir().unwrap();
        for name in names {
            crate::system::files::write_atomically(&folder.path().join(name), b"").unwrap();
        }
        let program = folder.path().join("in/main");
        let found = |text: &str| {
            std::fs::write(&program, text).unwrap();
            companions(&program)
        };
        let text = "#include \"lib.h\"\n#include <../lib.h>\nimport util; from deep import (part as p)\n\
        from .. import util\n";
        assert_eq!(found(text), Vec::from_iter(names[..3].iter().map(|it| folder.path().join(it))));
        for text in mutations(text, 1000) {
            let is_inside = |file: &PathBuf| {
                file.canonicalize()
                    .unwrap()
                    .starts_with(folder.path().join("in").canonicalize().unwrap())
            };
            assert!(found(&text).iter().all(is_inside), "{text}");
        }
    }
}
