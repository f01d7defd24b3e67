//! DOMjudge's importer puts all files of a program into one folder, or refuses the package.

use std::collections::BTreeMap;

use super::exporter::Exporter;
use super::programs::{BUILD_START, is_cpp, quoted, run_script};
use crate::error::Result;
use crate::system::{Blob, text};

const CHECKER: &str = "output_validators/checker/";
const VALIDATORS: &str = "input_validators/";
const LARGEST_SOURCE: u64 = 16 << 20;

impl Exporter<'_> {
    /// Files from subfolders get flat names, and a `build` script puts them back.
    pub(super) fn flatten_checker(&mut self) -> Result<()> {
        if !self.bundle.names_in(CHECKER).iter().any(|name| name.contains('/')) {
            return Ok(());
        }
        let files = self.bundle.take_folder(CHECKER);
        let mut build = String::from(BUILD_START);
        for (number, (name, content)) in (1..).zip(&files) {
            let flat = match name.rsplit_once('/') {
                Some((folder, _)) => {
                    let flat = format!("nested-{number}");
                    let (folder, name) = (quoted(folder), quoted(name));
                    build +=
                        &format!("mkdir -p ./{folder}\ncp {flat} ./{name}\nchmod +x ./{name}\n");
                    flat
                }
                None if name == "build" => "own-build".into(),
                None => name.clone(),
            };
            self.bundle.add(format!("{CHECKER}{flat}"), content.clone());
        }
        let scripts: Vec<_> = files.keys().filter(|name| name.ends_with(".py")).collect();
        if files.contains_key("build") {
            build += "chmod +x own-build\n./own-build\n";
        } else if files.contains_key("run") {
            // It needs nothing but its folders.
        } else if let Some(command) = compile_command(&files)? {
            build += &command;
        } else if let [script] = scripts[..] {
            self.bundle.add_text(format!("{CHECKER}run"), run_script("python3", script));
        } else {
            return self.refuse("a checker with a subfolder and no `build` or `run` script");
        }
        self.bundle.add_text(format!("{CHECKER}build"), build);
        let note =
            "DOMjudge takes no subfolder in a checker, so its `build` script makes them again";
        self.bundle.note(note);
        Ok(())
    }

    /// DOMjudge 9 runs no input validator, and later versions refuse them in several folders.
    pub(super) fn keep_one_validator_folder(&mut self) {
        let names = self.bundle.names_in(VALIDATORS);
        let folder_of = |name: &&str| name.rsplit_once('/').map(|(folder, _)| folder.to_owned());
        if names.windows(2).any(|pair| folder_of(&pair[0]) != folder_of(&pair[1])) {
            self.bundle.take_folder(VALIDATORS);
            let warning = "left out the input validators, since DOMjudge takes only one folder of them; \
                           the inputs have passed them";
            self.bundle.warn(warning);
        }
    }
}

/// For a program in C or C++. A source that another includes is not compiled on its own.
fn compile_command(files: &BTreeMap<String, Blob>) -> Result<Option<String>> {
    let texts = files.values().map(|content| text::excerpt(content, LARGEST_SOURCE));
    let code = texts.collect::<Result<String>>()?;
    let includes: Vec<_> = code.lines().filter(|line| line.contains("#include")).collect();
    let is_included = |name: &str| {
        let file = name.rsplit('/').next().unwrap_or(name);
        let endings = [format!("\"{file}\""), format!("/{file}\"")];
        includes.iter().any(|line| endings.iter().any(|ending| line.contains(ending)))
    };
    let sources = files.keys().filter(|name| is_cpp(name) || name.ends_with(".c"));
    let sources: Vec<_> = sources.filter(|name| !is_included(name)).collect();
    let compiler = if sources.iter().any(|name| is_cpp(name)) { "g++ -std=gnu++20" } else { "gcc" };
    let words: Vec<_> = sources.iter().map(|name| format!("./{}", quoted(name))).collect();
    Ok((!words.is_empty()).then(|| format!("{compiler} -O2 -I. -o run {} -lm\n", words.join(" "))))
}
