//! From what one student handed in to the one program that is judged.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::admission::source_for;
use super::candidates::{Candidate, Item, distinct, project, starting};
use super::copies::{keep_latest, without_txt};
use crate::compile::{Language, Source, Table, entry_guess, names_file, unlisted_headers};
use crate::context::Context;
use crate::error::{During, Error, Result};
use crate::model::{Guess, MIB, some_of};
use crate::package::Package;
use crate::system::archive::{self, Capacity};
use crate::system::files::{self, has_extension};
use crate::system::{Blob, Decoder};

const MOST_FILES: usize = 10_000;
const MOST_ZIPS: usize = 8;
const ZIP_CAPACITY: Capacity = Capacity { entries: MOST_FILES, bytes: 256 * MIB };
/// Other people's code and compilers' leftovers.
#[rustfmt::skip]
const NEVER_OWN_WORK: [&str; 8] = [
    "node_modules", "__pycache__", "site-packages", "venv",
    "target", "CMakeFiles", "cmake-build-debug", "cmake-build-release",
];

/// Archives and languages in which a student's real work may hide.
const UNREAD: &str = "7z rar tar gz tgz bz2 xz alz egg ipynb rb cs hs php swift pas scala \
    zst ts lua pl r ml fs dart jl zig nim erl ex clj lisp rkt scm vb f90 asm";

#[derive(Clone)]
pub struct Submission {
    /// A file, or a folder with nothing but the program's files.
    pub path: PathBuf,
    /// For a folder in a language that has no `main`, or whose start was stated.
    entry_point: Option<String>,
    /// For a project that its own build tool must build.
    language: Option<String>,
    /// The main file in the class's folder, or the zip that holds it.
    pub origin: PathBuf,
    /// What the student called its files.
    pub names: Vec<PathBuf>,
    /// The same for copies under another name, on every host.
    pub content: blake3::Hash,
    /// How many of the upload's programs, copies among them, are no part of this one.
    pub left_aside: usize,
    /// Why parts of the upload could not be looked at.
    pub obstacles: Vec<String>,
    /// `--entry` names it, so no other file can be the one that is meant.
    is_chosen: bool,
    pub guesses: Vec<Guess>,
}

impl Submission {
    /// Why a failure of this program is no grade: what was not read may hold a later version.
    pub fn doubt(&self) -> Option<String> {
        let (name, unread) = (self.names[0].display(), some_of(&self.obstacles));
        (!self.obstacles.is_empty() && !self.is_chosen).then(|| {
            format!("{name} fails, but may not be the last version: {unread}; --entry grades it")
        })
    }

    /// This program, as a submission to `package`.
    pub fn source_in(&self, package: &Package) -> Source {
        self.source(source_for(package, &self.path))
    }

    /// This program, to be built like `template`. Code that a package adds may be the start.
    pub fn source(&self, template: Source) -> Source {
        let is_whole = !template.has_added_code();
        let entry_point = self.entry_point.clone().filter(|_| is_whole).or(template.entry_point);
        let language = self.language.clone().or(template.language);
        Source { path: self.path.clone(), entry_point, language, ..template }
    }
}

pub enum Choice {
    One(Submission),
    Several(Vec<String>),
    Nothing(String),
}

impl Choice {
    pub fn several(names: &[String]) -> String {
        format!("several candidate programs: {}; keep one, or name it with --entry", some_of(names))
    }

    pub fn nothing(reason: &str) -> String {
        format!("nothing gradable: {reason}")
    }
}

pub fn choose(context: &Context, mut items: Vec<Item>, workspace: &Path) -> Result<Choice> {
    if let [only] = &mut items[..]
        && only.path.is_dir()
        && !only.path.is_symlink()
    {
        only.name.clear();
    }
    let mut upload = Upload::gather(context, items)?;
    if !upload.files.iter().any(|item| upload.is_program(item)) {
        upload.drop_txt_extensions()?;
    }
    upload.keep_latest_copies(|_| true);
    upload.choose(&upload.files, &|_| true, workspace)
}

/// `None` if there are no `files`.
pub fn no_program_among(files: &[Item]) -> Option<String> {
    let names = some_of(&Vec::from_iter(files.iter().map(Item::shown)));
    files.first().map(|_| format!("no program in a known language among {names}"))
}

pub fn is_unread(context: &Context, file: &Path) -> bool {
    has_extension(file, UNREAD.split(' ')) && context.compiler.language_of(file).is_none()
}

/// Separates a fault in the student's files from Ctrl-C and a full disk.
fn own_fault<T>(result: Result<T>) -> Result<Result<T, String>> {
    match result {
        Err(Error::Input(cause)) => Ok(Err(cause)),
        other => other.map(Ok),
    }
}

pub fn own_entries(root: &Path) -> impl Iterator<Item = Result<walkdir::DirEntry, walkdir::Error>> {
    let walk = WalkDir::new(root).follow_root_links(false).sort_by_file_name().into_iter();
    let walk = walk.filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        let is_left_over =
            name.starts_with('.') || archive::is_junk(&name) || NEVER_OWN_WORK.contains(&&*name);
        entry.depth() == 0 || !is_left_over
    });
    walk.take(MOST_FILES + 1)
}

type MayStart<'a> = &'a dyn Fn(&Item) -> bool;

/// What one student handed in, with its zips unpacked.
pub struct Upload<'a> {
    context: &'a Context,
    decoder: Decoder,
    pub files: Vec<Item>,
    /// Why something could not be looked at.
    pub obstacles: Vec<String>,
    /// Each zip's contents, and the zip.
    zips: Vec<(TempDir, PathBuf)>,
    /// The same for each file that was copied to lose its `.txt`.
    renamed: Vec<(TempDir, PathBuf)>,
    /// About the files that stand for their earlier copies.
    guesses: Vec<(PathBuf, Guess)>,
}

impl<'a> Upload<'a> {
    pub fn gather(context: &'a Context, items: Vec<Item>) -> Result<Self> {
        let (files, obstacles, zips, renamed, guesses) = Default::default();
        let decoder = context.decoder.fresh();
        let mut upload = Self { context, decoder, files, obstacles, zips, renamed, guesses };
        for item in items {
            upload.add(&item.name, &item.path)?;
        }
        Ok(upload)
    }

    /// The program among some of the upload's `files`. A file that may not start it can still be
    /// part of it. Whatever is wrong with an upload is its own row's business, so only the host's
    /// trouble is an `Err`.
    pub fn choose(&self, files: &[Item], may_start: MayStart, workspace: &Path) -> Result<Choice> {
        let choice = own_fault(self.choose_among(files, may_start, workspace))?;
        Ok(choice.unwrap_or_else(Choice::Nothing))
    }

    pub fn is_program(&self, item: &Item) -> bool {
        self.context.compiler.language_of(&item.path).is_some()
    }

    /// Makes `leap.py` of `leap.py.txt`, unless a program beside it is called `leap` already.
    pub fn drop_txt_extensions(&mut self) -> Result<()> {
        let programs = self.files.iter().filter(|item| self.is_program(item));
        let taken: HashSet<_> = programs.map(|item| item.name.with_extension("")).collect();
        for place in 0..self.files.len() {
            let Item { name, path } = &self.files[place];
            let (given, bare) = (name.to_string_lossy(), name.with_extension(""));
            if without_txt(&given) != given && !taken.contains(&bare.with_extension("")) {
                let folder = self.context.sandbox.temp_dir()?;
                let copy = folder.path().join(bare.file_name().unwrap_or_default());
                match own_fault(fs::copy(path, &copy).at("read", name))? {
                    Ok(_) => {
                        self.renamed.push((folder, self.origin(path)));
                        self.files[place] = Item { name: bare, path: copy };
                    }
                    Err(cause) => self.obstacles.push(cause),
                }
            }
        }
        Ok(())
    }

    /// `are_one_work` gets the places in `files` of some whose names differ only by copy numbers.
    pub fn keep_latest_copies(&mut self, are_one_work: impl Fn(&[usize]) -> bool) {
        let (any, stated) = (Source::submission(""), &self.context.compiler.stated);
        let is_stated = |item: &Item| stated.entries(&any).any(|it| names_file(it, &item.name));
        self.guesses = keep_latest(&mut self.files, is_stated, are_one_work);
    }

    fn add(&mut self, name: &Path, root: &Path) -> Result<()> {
        for entry in own_entries(root) {
            let entry = match entry {
                Ok(entry) => entry,
                Err(cause) => {
                    self.obstacles.push(cause.to_string());
                    continue;
                }
            };
            let below = entry.path().strip_prefix(root).unwrap_or(entry.path());
            let name = name.components().chain(below.components()).collect::<PathBuf>();
            let mut refuse = |cause| self.obstacles.push(format!("{} {cause}", name.display()));
            if entry.path_is_symlink() {
                // It could lead to a classmate's program, or to the answers.
                refuse("is a link; put the file itself there");
            } else if entry.file_type().is_dir() {
                continue;
            } else if !entry.file_type().is_file() {
                refuse("is no regular file");
            } else if archive::is_archive(entry.path()) {
                self.add_zip(&name, entry.path())?;
            } else if is_unread(self.context, entry.path()) {
                refuse("cannot be read; hand in a zip, or source in one of the course's languages");
            } else {
                self.files.push(Item { name, path: entry.into_path() });
            }
        }
        Ok(())
    }

    fn add_zip(&mut self, name: &Path, zip: &Path) -> Result<()> {
        if self.zips.len() == MOST_ZIPS {
            self.obstacles
                .push(format!("{} is beyond the limit of {MOST_ZIPS} zips", name.display()));
            return Ok(());
        }
        let folder = self.context.sandbox.temp_dir()?;
        let contents = folder.path().to_owned();
        self.zips.push((folder, self.origin(zip)));
        match own_fault(archive::unpack(zip, &contents, ZIP_CAPACITY, &self.decoder))? {
            Ok(refused) => {
                self.obstacles
                    .extend(refused.iter().map(|entry| format!("{entry} leads outside its zip")));
                self.add(name, &contents)
            }
            Err(cause) => {
                self.obstacles
                    .push(cause.replace(&*zip.to_string_lossy(), &name.to_string_lossy()));
                Ok(())
            }
        }
    }

    fn origin(&self, file: &Path) -> PathBuf {
        let mut holders = self.zips.iter().chain(&self.renamed);
        let holder = holders.find(|(folder, _)| file.starts_with(folder.path()));
        holder.map_or(file, |(_, zip)| zip).into()
    }

    fn choose_among(
        &self,
        files: &[Item],
        may_start: MayStart,
        workspace: &Path,
    ) -> Result<Choice> {
        if self.files.len() > MOST_FILES / 2 {
            let most = MOST_FILES / 2;
            return Ok(Choice::Nothing(format!("over {most} files; keep only the program's")));
        }
        if let Some((root, language)) = project(files)? {
            let folder = root.name.parent().unwrap_or(&root.name);
            let belongs = |item: &&Item| {
                item.name.starts_with(folder)
                    && item.path != root.path
                    && language.reads(&item.path)
            };
            let main = Candidate { item: root, language: Some(language) };
            let work =
                self.work(&main, false, files.iter().filter(belongs).collect(), workspace)?;
            return Ok(Choice::One(Submission { language: Some(language.name.clone()), ..work }));
        }
        let programs = files.iter().filter(|item| self.is_program(item));
        let table = Table::get()?;
        let candidate = |item| Candidate { item, language: table.by_extension(&item.path) };
        let mut programs = distinct(programs.map(candidate).collect())?;
        // Another `main` would clash with the program's, but a module's or a class's does no harm.
        let has_one_main =
            |language: &Language| language.starts_at_main && !language.uses_files_by_name;
        let is_rival =
            |start: &&Candidate| !may_start(start.item) && start.language.is_some_and(has_one_main);
        if programs.iter().any(|program| is_rival(&program)) {
            let starts = starting(&programs)?;
            let rivals: Vec<_> =
                starts.into_iter().filter(is_rival).map(|start| start.item.path.clone()).collect();
            programs.retain(|program| !rivals.contains(&program.item.path));
        }
        let stated =
            self.context.compiler.stated.entries(&Source::submission("")).find_map(|entry| {
                let named = programs.iter().filter(|program| {
                    names_file(entry, &program.item.name) && may_start(program.item)
                });
                named.min_by_key(|program| program.item.name.iter().count())
            });
        let mut starts = stated.map_or_else(|| starting(&programs), |main| Ok(vec![main]))?;
        let is_named = starts.len() > 1 && starts.iter().any(|start| may_start(start.item));
        if is_named {
            starts.retain(|start| may_start(start.item));
        }
        let main = match starts[..] {
            [main] => main,
            [_, _, ..] => {
                return Ok(Choice::Several(starts.iter().map(|it| it.item.shown()).collect()));
            }
            [] => {
                let mut reasons = self.obstacles.clone();
                reasons.extend(no_program_among(files));
                reasons.extend(reasons.is_empty().then(|| "there are no files".into()));
                return Ok(Choice::Nothing(some_of(&reasons)));
            }
        };
        let is_kept = |item: &Item| programs.iter().any(|program| program.item.path == item.path);
        let blobs = files.iter().map(|item| (item.name.clone(), Blob::File(item.path.clone())));
        let headers = main.language.map(|language| unlisted_headers(language, &blobs.collect()));
        let belongs = |item: &&Item| {
            headers.as_ref().is_some_and(|headers| headers.contains(&item.name))
                || main.language.is_some_and(|language| language.reads(&item.path))
                    && (is_kept(item) || !self.is_program(item))
        };
        let others = files.iter().filter(|item| item.path != main.item.path).filter(belongs);
        let work = self.work(main, stated.is_some() || is_named, others.collect(), workspace)?;
        Ok(Choice::One(Submission { is_chosen: stated.is_some(), ..work }))
    }

    /// A lone file stays where it is. Anything else is copied, so that zips can go at once.
    fn work(
        &self,
        main: &Candidate,
        is_stated: bool,
        others: Vec<&Item>,
        workspace: &Path,
    ) -> Result<Submission> {
        let origin = self.origin(&main.item.path);
        let items = [&[main.item], &others[..]].concat();
        let holds_all = |folder: &&Path| items.iter().all(|item| item.name.starts_with(folder));
        let top = main.item.name.ancestors().skip(1).find(holds_all).unwrap_or(Path::new(""));
        let within = |item: &Item| item.name.strip_prefix(top).unwrap_or(&item.name).to_owned();

        let mut content = blake3::Hasher::new();
        for item in &items {
            let name = if others.is_empty() {
                item.name.extension().unwrap_or_default().into()
            } else {
                within(item)
            };
            content.update(name.as_os_str().as_encoded_bytes()).update(&[0]);
            content.update(Blob::File(item.path.clone()).digest()?.as_bytes());
        }
        let is_aside = |file: &&Item| {
            self.is_program(file) && !items.iter().any(|item| item.path == file.path)
        };
        let left_aside = self.files.iter().filter(is_aside).count();
        let mut work = Submission {
            path: main.item.path.clone(),
            entry_point: None,
            language: None,
            origin,
            names: items.iter().map(|item| item.name.clone()).collect(),
            content: content.finalize(),
            left_aside,
            obstacles: self.obstacles.clone(),
            is_chosen: false,
            guesses: self.decoder.guesses(),
        };
        let is_own = |path: &PathBuf| items.iter().any(|item| item.path == *path);
        let about_copies = self.guesses.iter().filter(|(path, _)| is_own(path));
        work.guesses.extend(about_copies.map(|(_, guess)| guess.clone()));
        if others.is_empty() && work.origin == work.path {
            return Ok(work);
        }
        let folder = tempfile::tempdir_in(workspace).at("create a folder in", workspace)?.keep();
        for item in &items {
            let copy = folder.join(within(item));
            files::create_parent(&copy)?;
            fs::copy(&item.path, &copy).at("copy", &item.name)?;
        }
        work.path = if others.is_empty() { folder.join(within(main.item)) } else { folder };
        let starts_at_main = main.language.is_some_and(|language| language.starts_at_main);
        if !others.is_empty() && (is_stated || !starts_at_main) {
            let entry = within(main.item).to_string_lossy().into_owned();
            if !is_stated {
                let evidence = format!("the likeliest of its {} source files", items.len());
                work.guesses.push(entry_guess(&entry, &evidence));
            }
            work.entry_point = Some(entry);
        }
        Ok(work)
    }
}
