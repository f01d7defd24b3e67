//! One student's upload, shared out among the problems of an assignment.

use std::collections::HashSet;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::candidates::Item;
use super::copies::original;
use super::fit::{SampleRuns, only_fit, program_guess};
use super::helpers::{Spare, helpers};
use super::upload::{Choice, Submission, Upload, no_program_among};
use super::wanted::{Claim, Fit, Wanted};
use crate::compile::{Language, Table};
use crate::context::Context;
use crate::error::{During, Result};
use crate::model::{Guess, SubmissionResult, some_of};

/// What a student has for one problem.
#[derive(Clone)]
pub enum Work {
    Program(Submission),
    /// Says why there is no one program to judge.
    Ungradable(String),
    Missing,
}

impl Work {
    pub fn program(&self) -> Option<&Submission> {
        if let Self::Program(program) = self { Some(program) } else { None }
    }

    /// The result of work that is no program.
    pub fn unjudged(&self) -> SubmissionResult {
        match self {
            Self::Ungradable(reason) => SubmissionResult::ungraded(reason.clone()),
            _ => SubmissionResult::missing(),
        }
    }

    pub(super) fn program_mut(&mut self) -> Option<&mut Submission> {
        if let Self::Program(program) = self { Some(program) } else { None }
    }
}

impl From<Choice> for Work {
    fn from(choice: Choice) -> Self {
        match choice {
            Choice::One(program) => Self::Program(program),
            Choice::Several(names) => Self::Ungradable(Choice::several(&names)),
            Choice::Nothing(reason) => Self::Ungradable(Choice::nothing(&reason)),
        }
    }
}

/// An upload with more programs that no name claims is a project, and none of them is tried.
const MOST_UNNAMED: usize = 20;

#[derive(Clone)]
pub struct Split {
    /// One for each problem.
    works: Vec<Work>,
    /// The programs that no problem took.
    pub unmatched: Vec<String>,
    /// What could not be read, or the files of an upload that has no program at all.
    obstacles: Vec<String>,
    /// The programs that no name claims, while a problem is open to them.
    unnamed: Vec<Submission>,
    /// The title of each problem that has no program, and whose files are not stated.
    open: Vec<Option<String>>,
}

impl Split {
    /// The file, folder or zip that the command line names.
    pub fn of_path(context: &Context, path: &Path, problems: &[Wanted]) -> Result<Self> {
        let name = path.file_name().filter(|_| !path.is_dir()).unwrap_or_default().into();
        let item = Item { name, path: path.canonicalize().at("read", path)? };
        // It is removed with the sandbox's own folder.
        let workspace = context.sandbox.temp_dir()?.keep();
        Self::of(Upload::gather(context, vec![item])?, &[], problems, &workspace)
    }

    /// `own_names` are the zips and files that are named for the student, so that
    /// `zhang.zip` is not taken for a problem that wants `z*`.
    pub(super) fn of(
        mut upload: Upload,
        own_names: &[String],
        problems: &[Wanted],
        workspace: &Path,
    ) -> Result<Self> {
        upload.drop_txt_extensions()?;
        // An online editor's `main.py` and `main (1).py` may be for two problems.
        let owners: Vec<_> =
            File::all(&upload, own_names, problems)?.iter().map(|file| file.owner).collect();
        upload.keep_latest_copies(|places| {
            let claimed = places.iter().filter_map(|&place| Some(owners[place]?.0));
            claimed.collect::<HashSet<_>>().len() == 1
        });
        let files = File::all(&upload, own_names, problems)?;
        let (mut works, mut taken) = (Vec::new(), HashSet::new());
        for (index, wanted) in problems.iter().enumerate() {
            let Some((fit, core)) = best_claimed(&files, index) else {
                works.push(Work::Missing);
                continue;
            };
            let mut work = work_of(&upload, &core, &files, Some(index), workspace)?;
            if let (Work::Program(program), Fit::AmongOtherWords) = (&mut work, fit) {
                program.guesses.push(guess(wanted, &core));
            }
            taken.extend(core.iter().map(|file| file.item.name.clone()));
            taken.extend(work.program().into_iter().flat_map(|program| program.names.clone()));
            works.push(work);
        }
        let mut left = programs(files.iter());
        left.retain(|file| !taken.contains(&file.item.name));
        let unmatched = left.iter().map(|file| file.item.shown()).collect();
        let open = works.iter().zip(problems).map(|(work, wanted)| {
            (matches!(work, Work::Missing) && !wanted.is_stated()).then(|| wanted.title.clone())
        });
        let (open, mut unnamed) = (open.collect::<Vec<_>>(), Vec::new());
        left.retain(|file| file.owner.is_none());
        if open.iter().any(Option::is_some) && left.len() <= MOST_UNNAMED {
            for file in left {
                let work = work_of(&upload, &[file], &files, None, workspace)?;
                let is_own = |program: &&Submission| program.names[0] == file.item.name;
                unnamed.extend(work.program().filter(is_own).cloned());
            }
        }
        let mut obstacles = upload.obstacles.clone();
        if obstacles.is_empty() && !files.iter().any(|file| file.is_program) {
            obstacles.extend(no_program_among(&upload.files));
        }
        Ok(Self { works, unmatched, obstacles, unnamed, open })
    }

    pub fn unnamed(&self) -> &[Submission] {
        &self.unnamed
    }

    pub(super) fn programs_mut(&mut self) -> impl Iterator<Item = &mut Submission> {
        self.works.iter_mut().filter_map(Work::program_mut).chain(&mut self.unnamed)
    }

    /// Gives each open problem the unnamed program that fits it and no other problem. `runs` has
    /// each program's on every problem. Of several, only a later copy is surely the one meant.
    pub fn adopt(&mut self, runs: &[Vec<SampleRuns>]) {
        let unnamed = std::mem::take(&mut self.unnamed);
        for (problem, title) in self.open.iter().enumerate() {
            let fitting =
                unnamed.iter().zip(runs).filter(|(_, runs)| only_fit(runs) == Some(problem));
            let fitting: Vec<_> = fitting.map(|(program, runs)| (program, runs[problem])).collect();
            let latest = fitting.iter().max_by_key(|(program, _)| original(&program.names[0]).1);
            let (Some(title), Some(&(program, runs))) = (title, latest) else { continue };
            let is_copy = |other: &Submission| {
                other.content == program.content
                    || original(&other.names[0]).0 == original(&program.names[0]).0
            };
            if fitting.iter().all(|(other, _)| is_copy(other)) {
                let used: Vec<_> = fitting.iter().flat_map(|(other, _)| &other.names).collect();
                self.unmatched.retain(|name| !used.iter().any(|file| *file == Path::new(name)));
                let mut program = program.clone();
                program.guesses.push(runs.guess(&program.names[0].to_string_lossy(), title));
                self.works[problem] = Work::Program(program);
            }
        }
    }

    /// A later attempt counts, except for the problems that it has nothing for.
    pub(super) fn replaced_by(self, mut later: Self) -> Self {
        for ((settled, new), old) in later.works().into_iter().zip(&mut later.works).zip(self.works)
        {
            if matches!(new, Work::Missing) {
                *new = old;
                if let (Work::Program(old), Work::Ungradable(cause)) = (new, settled) {
                    old.obstacles.push(format!("in a later attempt, {cause}"));
                }
            }
        }
        let programs = later.works.iter().filter_map(Work::program);
        let used: Vec<_> = programs.flat_map(|program| &program.names).collect();
        let is_new = |name: &String| {
            !later.unmatched.contains(name) && !used.iter().any(|file| *file == Path::new(name))
        };
        let still_unmatched: Vec<_> = self.unmatched.into_iter().filter(is_new).collect();
        later.unmatched.extend(still_unmatched);
        later.obstacles.extend(self.obstacles);
        later
    }

    /// Work is missing only if it cannot be hiding in a file that was not matched or not read.
    pub fn works(&self) -> Vec<Work> {
        let settle = |work: &Work| match work {
            Work::Missing if !self.unmatched.is_empty() => Work::Ungradable(format!(
                "no file is named for it; rename the one that is meant, of {}",
                some_of(&self.unmatched)
            )),
            Work::Missing if !self.obstacles.is_empty() => {
                Work::Ungradable(Choice::nothing(&some_of(&self.obstacles)))
            }
            settled => settled.clone(),
        };
        self.works.iter().map(settle).collect()
    }
}

struct File<'a> {
    item: &'a Item,
    language: Option<&'static Language>,
    is_program: bool,
    /// The problem with the strongest claim, unless two have the same.
    owner: Option<(usize, Fit)>,
}

impl<'a> File<'a> {
    fn all(upload: &'a Upload, own_names: &[String], problems: &[Wanted]) -> Result<Vec<Self>> {
        let parts_of = |item: &Item| -> Vec<String> {
            let parts = item.name.iter().map(|part| part.to_string_lossy().nfc().collect());
            let mut parts: Vec<String> = parts.collect();
            if parts.first().is_some_and(|first| own_names.contains(first)) {
                parts.remove(0);
            }
            parts
        };
        let paths: Vec<_> = upload.files.iter().map(parts_of).collect();
        let owners_below = |wrappers| -> Vec<_> {
            paths.iter().map(|parts| owner(parts, wrappers, problems)).collect()
        };
        // A folder around everything says little, so it decides only when nothing in it does.
        let mut owners = owners_below(shared_folders(&paths));
        if owners.iter().all(Option::is_none) {
            owners = owners_below(0);
        }
        let table = Table::get()?;
        let file = |(item, owner): (&'a Item, _)| Self {
            item,
            language: table.by_extension(&item.path),
            is_program: upload.is_program(item),
            owner,
        };
        Ok(upload.files.iter().zip(owners).map(file).collect())
    }

    fn fit_for(&self, problem: usize) -> Option<Fit> {
        self.owner.filter(|&(owner, _)| owner == problem).map(|(_, fit)| fit)
    }
}

/// How many leading folders all `paths` have in common.
fn shared_folders(paths: &[Vec<String>]) -> usize {
    let is_shared = |&depth: &usize| {
        paths.iter().all(|parts| depth + 1 < parts.len() && parts[depth] == paths[0][depth])
    };
    (0..paths.first().map_or(0, Vec::len)).take_while(is_shared).count()
}

fn owner(parts: &[String], wrappers: usize, problems: &[Wanted]) -> Option<(usize, Fit)> {
    let claims = problems.iter().map(|wanted| wanted.claim(parts, wrappers));
    let mut claims: Vec<(Claim, usize)> =
        claims.enumerate().filter_map(|(index, claim)| Some((claim?, index))).collect();
    claims.sort();
    let (best, index) = claims.pop()?;
    claims.last().is_none_or(|&(next, _)| next < best).then_some((index, best.fit))
}

/// Scripts and binaries are programs only where there is no source code.
fn programs<'a, 'b>(files: impl Iterator<Item = &'a File<'b>>) -> Vec<&'a File<'b>> {
    let is_source = |file: &&File| file.language.is_some_and(|language| !language.glue);
    let (sources, others): (Vec<_>, Vec<_>) =
        files.filter(|file| file.is_program).partition(is_source);
    if sources.is_empty() { others } else { sources }
}

/// The problem's files that fit as well as its best program does: `maze.c`, but not `maze_old.c`.
/// Documents count only under the problem's very name, which lets a row say what they are.
fn best_claimed<'a, 'b>(files: &'a [File<'b>], problem: usize) -> Option<(Fit, Vec<&'a File<'b>>)> {
    let claimed = || files.iter().filter(|file| file.fit_for(problem).is_some());
    let fits = programs(claimed()).into_iter().filter_map(|file| file.fit_for(problem));
    let best = fits.max().unwrap_or(Fit::Name);
    let core: Vec<_> = claimed().filter(|file| file.fit_for(problem) >= Some(best)).collect();
    (!core.is_empty()).then_some((best, core))
}

/// The program that starts in `core`. `problem` is the one that claims those files.
fn work_of(
    upload: &Upload,
    core: &[&File],
    files: &[File],
    problem: Option<usize>,
    workspace: &Path,
) -> Result<Work> {
    let may_start = |item: &Item| core.iter().any(|file| file.item.path == item.path);
    Ok(upload.choose(&with_helpers(core, files, problem)?, &may_start, workspace)?.into())
}

/// `core`, and the files that it uses, such as a header that several problems share.
fn with_helpers(core: &[&File], files: &[File], problem: Option<usize>) -> Result<Vec<Item>> {
    let own_names: HashSet<_> = core.iter().map(|file| file.item.name.file_name()).collect();
    // Each of `Problem 1/` and `Problem 2/` may have a `util.py`.
    let is_near = |file: &&File| file.item.name.parent() == core[0].item.name.parent();
    let near: HashSet<_> =
        files.iter().filter(is_near).map(|it| it.item.name.file_name()).collect();
    let others = files.iter().filter(|file| {
        let name = file.item.name.file_name();
        !own_names.contains(&name) && (is_near(file) || !near.contains(&name))
    });
    let spare = others.map(|file| Spare {
        item: file.item,
        is_program: file.is_program,
        is_claimed: file
            .owner
            .is_some_and(|(owner, fit)| Some(owner) != problem && fit > Fit::AmongOtherWords),
    });
    let spare: Vec<_> = spare.collect();
    let own = || core.iter().map(|file| file.item);
    let Some(language) = programs(core.iter().copied()).first().and_then(|file| file.language)
    else {
        return Ok(own().cloned().collect());
    };
    let sources: Vec<_> = own().filter(|item| language.reads(&item.path)).collect();
    Ok(own().chain(helpers(&sources, language, &spare)?).cloned().collect())
}

fn guess(wanted: &Wanted, core: &[&File]) -> Guess {
    let names = programs(core.iter().copied()).into_iter().map(|file| file.item.shown());
    program_guess(&some_of(&Vec::from_iter(names)), &wanted.title, "its name has that word")
}
