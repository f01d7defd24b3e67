//! What kind of program a file or folder is, by names and first bytes.

use std::path::{Path, PathBuf};

use super::binary;
use super::entry_point::main_rank;
use super::gather::{self, Files, is_program};
use super::language::Language;
use super::script::Shebang;
use super::source::{BuildResult, Source, reject};
use super::table::Table;
use crate::error::Error;

#[derive(Clone, Copy, Default)]
pub enum Kind {
    /// A compiled program, or a `#!` script whose interpreter has no row in the table.
    #[default]
    Executable,
    /// A tool's folder with a `build` or a `run` script.
    Scripted,
    Code {
        language: &'static Language,
        /// Only a `#!` line or a contest's habit chose the language, so its stand-in will do.
        by_shebang: bool,
    },
}

/// A file that shows which language a folder is in.
pub fn leading_file(files: &Files, source: &Source) -> BuildResult<PathBuf> {
    let table = Table::get()?;
    let named = source.language.as_deref().map(|name| table.by_name(name)).transpose()?;
    let mut code: Vec<_> =
        files.keys().filter_map(|name| Some((name, table.by_extension(name)?))).collect();
    let rank = |(name, language): &(&PathBuf, &Language)| {
        let is_named = named.is_some_and(|named| named.compiles(name));
        let is_entry = source.entry_point.as_ref().is_some_and(|entry| name.ends_with(entry));
        (!is_named, !is_entry, language.glue, main_rank(name))
    };
    code.sort_by_key(rank);
    if let Some(best) = code.first() {
        let rival =
            code.iter().find(|other| rank(other) == rank(best) && other.1.name != best.1.name);
        let Some((other, _)) = rival else { return Ok(best.0.clone()) };
        let names = format!("{} and {}", best.0.display(), other.display());
        return reject(format!(
            "the folder holds programs in several languages ({names}); keep one"
        ));
    }
    let programs: Vec<_> =
        files.iter().filter(|(_, blob)| is_program(blob)).map(|it| it.0).collect();
    match programs.as_slice() {
        [only] => Ok((*only).clone()),
        [] => Err(Error::in_file(&source.path, "holds no source file or program").into()),
        [a, b, ..] => reject(format_args!(
            "the folder holds several programs ({} and {}); keep one",
            a.display(),
            b.display()
        )),
    }
}

pub fn kind_of(name: &Path, files: &Files, source: &Source) -> BuildResult<Kind> {
    let head = files.get(name).map(gather::head).transpose()?.unwrap_or_default();
    if let Some(obstacle) = binary::obstacle(&head) {
        return reject(format_args!("{} {obstacle}", name.display()));
    }
    if binary::is_elf(&head) {
        return Ok(Kind::Executable);
    }
    let table = Table::get()?;
    if let Some(name) = &source.language {
        return Ok(Kind::Code { language: table.by_name(name)?, by_shebang: false });
    }
    let shebang = Shebang::of(&head);
    let by_extension = table.by_extension(name);
    let asked = shebang.as_ref().and_then(|shebang| table.by_interpreter(&shebang.interpreter));
    match (asked, by_extension) {
        // A user who gave `.py` to PyPy means it for `#!/usr/bin/env python3` too.
        (Some(asked), Some(language)) if asked.compiles(name) => {
            Ok(Kind::Code { language, by_shebang: false })
        }
        (Some(language), _) => Ok(Kind::Code { language, by_shebang: true }),
        (None, Some(language)) if !language.glue || shebang.is_none() => {
            Ok(Kind::Code { language, by_shebang: false })
        }
        _ if shebang.is_some() => Ok(Kind::Executable),
        _ => {
            let known = table.languages.values().filter_map(|language| language.extensions.first());
            let known: Vec<_> = known.map(|extension| format!(".{extension}")).collect();
            let cause = format!(
                "is neither a program nor source in a known language; give it a #! line or one of \
                 the extensions {}, or add its language to {}",
                known.join(" "),
                Table::user_file().display()
            );
            Err(Error::in_file(&source.path, cause).into())
        }
    }
}
