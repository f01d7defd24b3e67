//! A unit together with the tools that build and run it: all that its cached build depends on.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::gather::{self, text_of};
use super::installation::home_of;
use super::kind::Kind;
use super::language::{Downloads, Language, Tool};
use super::libraries::{Libraries, Stamps};
use super::script::Shebang;
use super::source::{BuildResult, Source};
use super::stated::{RUNTIME_FLAG, Stated, runtime_guess};
use super::table::Table;
use super::template::Values;
use super::text::Conversion;
use super::toolchain::{Toolchain, Toolchains};
use super::unit::Unit;
use crate::error::{Error, Result};
use crate::model::stored_key::KeyText;

/// What the table would call a program that is not in it.
pub const EXECUTABLE: &str = "executable";

pub struct BuildPlan {
    pub source: Source,
    pub unit: Unit,
    pub language: Cow<'static, Language>,
    pub tools: Vec<(String, Toolchain)>,
    /// The classes, or their files, that are preferred among those with a main method.
    pub preferred_classes: Vec<String>,
    pub libraries: Libraries,
    /// Changes with any file of `libraries`.
    stamp: blake3::Hash,

    /// The folders that `--compile-flags` names.
    searched: Vec<PathBuf>,
}

impl BuildPlan {
    pub fn new(
        source: &Source,
        toolchains: &Toolchains,
        stamps: &Stamps,
        conversion: &Conversion,
        stated: &Stated,
    ) -> BuildResult<Self> {
        let mut unit = Unit::read(source, conversion, stated)?;
        let edited = source.edited.iter().cloned();
        unit.files.extend(edited.map(|(name, text)| (name, text.into_bytes().into())));
        let runtime = unit.guesses.iter().find(|guess| guess.flag == RUNTIME_FLAG);
        let reason = runtime.map(|guess| format!(" ({guess})")).unwrap_or_default();
        let missing = |error: Error| {
            error.reworded(|cause| {
                format!("{}: cannot be run: {cause}{reason}", source.path.display())
            })
        };
        let (mut language, mut tools) = match unit.kind {
            Kind::Code { language, by_shebang } => {
                let is_stated = stated.runtime(source, language).is_some();
                let may_substitute = by_shebang || (language.interpreters.is_none() && !is_stated);
                let (used, tools) =
                    installed(language, may_substitute, toolchains).map_err(missing)?;
                if used.name != language.name {
                    let evidence = format!("since {} is not installed", language.title);
                    unit.guesses.retain(|guess| guess.flag != RUNTIME_FLAG);
                    unit.guesses.push(runtime_guess(&used, &evidence));
                }
                (used, tools)
            }
            Kind::Executable | Kind::Scripted => improvised(&unit, toolchains).map_err(missing)?,
        };
        stated.compile_flags.add_to(&mut language, source.purpose);
        if language.takes_compile_flags && !source.macros.is_empty() {
            language.to_mut().compile.extend(source.macros.iter().map(|name| format!("-D{name}")));
        }
        let known = source.experiment.as_ref().and_then(|it| it.standard.clone());
        if let Some(flag) = stated.standard(source, &language).or(known) {
            language.to_mut().pin_standard(flag);
        }
        for marked in language.marked_env.clone() {
            if unit.files.values().any(|file| marked.marker.is_match(&text_of(file))) {
                language.to_mut().env.extend(marked.env);
            }
        }
        if let Some(name) = &source.variant {
            let absent = || Error::Toolchain(format!("{} has no {name} build", language.title));
            language = Cow::Owned(language.in_variant(name).ok_or_else(absent)?);
        }
        if language.glue {
            tools.extend(mentioned_tools(&unit, toolchains)?);
        }
        let is_class = |entry: &String| language.names_a_class(entry);
        let mut preferred_classes: Vec<_> =
            stated.entries(source).map(String::from).filter(is_class).collect();
        if language.jvm && unit.is_entry_stated {
            preferred_classes
                .push(unit.entry.file_name().unwrap_or_default().display().to_string());
        }
        let mut searched = stated.compile_flags.folders.clone();
        searched.retain(|_| language.takes_compile_flags);
        let libraries = Libraries::of(&unit, &language, &tools, &searched);
        let (stamp, source) = (stamps.of(&libraries), source.clone());
        Ok(Self { source, unit, language, tools, preferred_classes, libraries, stamp, searched })
    }

    /// The one that the caller asked for.
    pub fn main_class(&self) -> Option<&String> {
        self.source.entry_point.as_ref().filter(|entry| self.language.names_a_class(entry))
    }

    pub fn digest(&self) -> Result<blake3::Hash> {
        let mut hasher = blake3::Hasher::new();
        let stamps: Vec<_> = self.tools.iter().map(|(name, tool)| (name, &tool.stamp)).collect();
        let (classes, limits) = (&self.preferred_classes, (self.source.time, self.source.memory));
        let settings =
            serde_json::to_string(&(&self.language, stamps, self.main_class(), classes, limits));
        hasher.update(settings.unwrap_or_default().as_bytes()).update(self.stamp.as_bytes());
        Ok(hasher.update(self.source_digest()?.as_bytes()).finalize())
    }

    /// Covers the tools and the libraries, and nothing of the program.
    pub fn tools_digest(&self) -> blake3::Hash {
        let stamps: Vec<_> = self.tools.iter().map(|(_, tool)| &tool.stamp).collect();
        (stamps, self.stamp).key_digest()
    }

    pub fn source_digest(&self) -> Result<blake3::Hash> {
        let mut hasher = blake3::Hasher::new();
        for (name, blob) in &self.unit.files {
            let role =
                [0, u8::from(*name == self.unit.entry), u8::from(self.unit.sources.contains(name))];
            hasher
                .update(name.as_os_str().as_bytes())
                .update(&role)
                .update(blob.digest()?.as_bytes());
        }
        Ok(hasher.finalize())
    }

    pub fn is_sample(&self) -> bool {
        let entry = self.unit.files.get(&self.unit.entry).map(text_of);
        self.unit.files.len() == 1 && entry.as_deref() == self.language.sample.as_deref()
    }

    pub fn readable(&self) -> Vec<PathBuf> {
        let paths = self.tools.iter().flat_map(|(_, tool)| tool.readable.iter().cloned());
        paths.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// What the compiler may read. A run of the program gets less.
    pub fn readable_to_compiler(&self) -> Vec<PathBuf> {
        let downloads = self.downloads().flat_map(|(_, downloads)| {
            downloads.readable.iter().map(|part| downloads.folder().join(part))
        });
        self.readable().into_iter().chain(self.searched.iter().cloned()).chain(downloads).collect()
    }

    fn downloads(&self) -> impl Iterator<Item = (&String, &'static Downloads)> {
        self.tools.iter().filter_map(|(name, _)| {
            Some((name, Table::get().ok()?.tools.get(name)?.downloads.as_ref()?))
        })
    }

    pub fn values(&self) -> Values {
        let (mut values, mut path) = (Values::default(), OsString::new());
        for (name, tool) in &self.tools {
            values.set(name, &tool.program);
            values.set(&format!("{name}.home"), home_of(&tool.program));
            if let Some(folder) =
                tool.program.parent().filter(|folder| *folder != Path::new("/usr/bin"))
            {
                path.extend([folder.as_os_str(), ":".as_ref()]);
            }
        }
        for (name, downloads) in self.downloads() {
            values.set(&format!("{name}.downloads"), downloads.folder());
        }
        if !path.is_empty() {
            path.push("/usr/local/bin:/usr/bin:/bin");
            values.set("path", path);
        }
        values.set("entry", &self.unit.entry);
        values
            .set_list("sources", self.unit.sources.iter().map(|name| as_argument(name)).collect());
        values
    }
}

/// So that a compiler takes no name for an option, or for a file of options.
fn as_argument(name: &Path) -> OsString {
    let is_plain = name.as_os_str().as_bytes().first().is_some_and(u8::is_ascii_alphanumeric);
    if is_plain { name.into() } else { Path::new(".").join(name).into() }
}

type Equipped = (Cow<'static, Language>, Vec<(String, Toolchain)>);

fn installed(
    language: &'static Language,
    may_substitute: bool,
    toolchains: &Toolchains,
) -> Result<Equipped> {
    let table = Table::get()?;
    let tools = language.tools.iter().filter_map(|name| table.tools.get_key_value(name));
    let tools = tools.map(|(name, tool)| Ok((name.clone(), toolchains.find(tool)?))).collect();
    match (tools, &language.stand_in) {
        (Err(Error::Toolchain(_)), Some(other)) if may_substitute => {
            let other = table.by_name(other)?;
            installed(other, other.interpreters.is_none(), toolchains)
        }
        (tools, _) => Ok((Cow::Borrowed(language), tools?)),
    }
}

/// A row for a program that brings its own way to be built and run.
fn improvised(unit: &Unit, toolchains: &Toolchains) -> Result<Equipped> {
    let mut tools = Vec::new();
    let mut start = |script: &Path, path: &str| -> Result<Vec<String>> {
        let head = unit.files.get(script).map(gather::head).transpose()?;
        let Some(shebang) = head.as_deref().and_then(Shebang::of) else {
            // The kernel will not start a script without a `#!` line, but a shell does.
            let is_compiled = head.as_deref().is_some_and(super::binary::is_elf);
            let shell = ["/bin/sh", "-c", "exec \"$0\" \"$@\""].iter().filter(|_| !is_compiled);
            return Ok(shell.chain([&path]).map(|word| word.to_string()).collect());
        };
        let name = format!("interpreter{}", tools.len());
        tools.push((name.clone(), interpreter(&shebang.interpreter, toolchains)?));
        Ok([format!("{{{name}}}")].into_iter().chain(shebang.args).chain([path.into()]).collect())
    };
    let run = start(&unit.entry, "{dir}/{entry}")?;
    let is_scripted = matches!(unit.kind, Kind::Scripted);
    let has_build = is_scripted && unit.files.contains_key(Path::new("build"));
    let compile = if has_build { start(Path::new("build"), "./build")? } else { Vec::new() };
    let glue = is_scripted || !tools.is_empty();
    let language = Language { name: EXECUTABLE.into(), compile, run, glue, ..Language::default() };
    Ok((Cow::Owned(language), tools))
}

/// A submission chooses `name`, so a command that the table lacks is only looked up, never asked.
fn interpreter(name: &str, toolchains: &Toolchains) -> Result<Toolchain> {
    let table = Table::get()?;
    let known = table.by_interpreter(name).and_then(|row| table.tools.get(row.tools.first()?));
    let install = format!("{name}, which its #! line asks for");
    let commands = ["", "/usr/bin/", "/bin/"].map(|folder| format!("{folder}{name}")).into();
    let unlisted = Tool { commands, install, is_unlisted: true, ..Tool::default() };
    toolchains.find(known.unwrap_or(&unlisted))
}

/// The installed tools that a script calls by name.
fn mentioned_tools(unit: &Unit, toolchains: &Toolchains) -> Result<Vec<(String, Toolchain)>> {
    let is_script =
        |name: &Path| name.extension().is_none_or(|it| it == "sh") || name == unit.entry;
    let scripts = unit.files.iter().filter(|(name, _)| is_script(name));
    let scripts: Vec<_> = scripts.map(|(_, blob)| text_of(blob)).collect();
    let words =
        scripts.iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '+'));
    let words: BTreeSet<_> =
        words.map(|word| if word == "python" { "python3" } else { word }).collect();
    let tools = Table::get()?.tools.iter();
    let tools = tools
        .filter(|(_, tool)| tool.commands.first().is_some_and(|it| words.contains(it.as_str())));
    Ok(tools.filter_map(|(name, tool)| Some((name.clone(), toolchains.find(tool).ok()?))).collect())
}
