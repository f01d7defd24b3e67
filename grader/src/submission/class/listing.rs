//! The entries of a class's folder or zip.

use std::fs;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::naming::{self, Label};
use crate::error::{During, Error, Result};
use crate::submission::copies::stem;
use crate::system::Decoder;
use crate::system::archive::{self, Capacity};

#[derive(Clone, Default)]
pub struct Entry {
    pub name: String,
    pub path: PathBuf,
    /// The length of the task's title, which Blackboard puts before every name in the folder.
    title_length: Option<usize>,
    has_canvas_numbers: bool,
}

impl Entry {
    /// A file's name without its extension, or a folder's whole name.
    pub fn bare(&self) -> &str {
        if self.path.is_dir() { &self.name } else { stem(&self.name) }
    }

    pub fn label(&self) -> Option<Label<'_>> {
        let mut label = naming::label(&self.name, self.has_canvas_numbers)?;
        // A user name may have `_` in it, as the title may.
        if let Some((length, start)) = self.title_length.zip(label.title_and_user()) {
            let user = &start[length..];
            (label.identity.name, label.identity.id) = (user.into(), Some(user.into()));
        }
        Some(label)
    }
}

pub struct Listing {
    /// The folder without links, or where the zip was unpacked.
    pub root: PathBuf,
    pub entries: Vec<Entry>,
    /// The documents that lie beside the folder around the class.
    pub beside: Vec<Entry>,
    /// The names in the zip that lead outside it.
    pub refused: Vec<String>,
    pub decoder: Decoder,
}

type MayBeWork<'a> = &'a dyn Fn(&Entry) -> bool;

impl Listing {
    pub fn read(
        class: &Path,
        workspace: &Path,
        decoder: Decoder,
        may_be_work: MayBeWork,
    ) -> Result<Self> {
        let root = class.canonicalize().at("read", class)?;
        if root.is_dir() {
            return Self::of(root, Vec::new(), decoder);
        }
        if !archive::is_archive(class) || !root.is_file() {
            let cause = "is no folder or zip; `verdikt grade` judges one submission";
            return Err(Error::in_file(class, cause));
        }
        let root = workspace.join("class");
        fs::create_dir(&root).at("create", &root)?;
        let refused = archive::unpack(class, &root, Capacity::PACKAGE, &decoder)?;
        let mut listing = Self::of(root, refused, decoder)?;
        listing.open_lone_zip(workspace, may_be_work)?;
        while listing.enter_wrapper(may_be_work)? {}
        Ok(listing)
    }

    fn of(root: PathBuf, refused: Vec<String>, decoder: Decoder) -> Result<Self> {
        Ok(Self { entries: entries(&root, &decoder)?, root, beside: Vec::new(), refused, decoder })
    }

    /// The one entry that may be work, unless a course system named it for a student.
    fn lone_work(&self, may_be_work: MayBeWork) -> Option<&Entry> {
        let mut works =
            self.entries.iter().filter(|it| !it.name.starts_with('.') && may_be_work(it));
        let only = works.next().filter(|_| works.next().is_none())?;
        (!only.path.is_symlink() && only.label().is_none()).then_some(only)
    }

    /// Turns it into a folder of the same name. One that is damaged stays, for its row to say so.
    fn open_lone_zip(&mut self, workspace: &Path, may_be_work: MayBeWork) -> Result<()> {
        let zip = self.lone_work(may_be_work).map(|entry| entry.path.clone());
        let Some(zip) = zip.filter(|path| path.is_file() && archive::is_archive(path)) else {
            return Ok(());
        };
        let folder = workspace.join("inner");
        fs::create_dir(&folder).at("create", &folder)?;
        if let Ok(refused) = archive::unpack(&zip, &folder, Capacity::PACKAGE, &self.decoder) {
            self.refused.extend(refused);
            fs::remove_file(&zip).and_then(|()| fs::rename(&folder, &zip)).at("unpack", &zip)?;
        }
        Ok(())
    }

    /// Zipping a folder puts the class one level down. A lone student's folder is not such a level.
    fn enter_wrapper(&mut self, may_be_work: MayBeWork) -> Result<bool> {
        let Some(only) = self.lone_work(may_be_work).filter(|it| it.path.is_dir()) else {
            return Ok(false);
        };
        let (wrapper, inside) = (only.path.clone(), entries(&only.path, &self.decoder)?);
        let is_a_project =
            |entry: &Entry| entry.name == "src" || stem(&entry.name).eq_ignore_ascii_case("main");
        let is_one_file = matches!(&inside[..], [file] if file.path.is_file());
        let is_beside = |entry: &Entry| entry.path != wrapper && !entry.name.starts_with('.');
        // A document beside it could be another student's, so then it must plainly hold a class.
        let is_doubtful =
            self.entries.iter().any(|it| is_beside(it) && !naming::is_about_the_class(&it.name))
                && (inside.iter().filter(|it| may_be_work(it)).count() < 2
                    || inside.iter().any(is_a_project));
        if is_one_file || is_doubtful || inside.iter().all(is_a_project) {
            return Ok(false);
        }
        let outer = std::mem::replace(&mut self.entries, inside);
        self.beside.extend(outer.into_iter().filter(is_beside));
        Ok(true)
    }
}

pub fn entries(folder: &Path, decoder: &Decoder) -> Result<Vec<Entry>> {
    let listed =
        folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>).at("read", folder)?;
    let names: Vec<_> = listed.iter().map(fs::DirEntry::file_name).collect();
    let mut entries = Vec::new();
    for (entry, name) in listed.iter().zip(decoder.file_names(&names, folder)) {
        if !archive::is_junk(&name) {
            entries.push(Entry {
                name: name.nfc().collect(),
                path: entry.path(),
                ..Entry::default()
            });
        }
    }
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    let title_length = naming::title_length(entries.iter().filter_map(Entry::label));
    let has_canvas_numbers = naming::has_canvas_numbers(entries.iter().map(|entry| &*entry.name));
    for entry in &mut entries {
        (entry.title_length, entry.has_canvas_numbers) = (title_length, has_canvas_numbers);
    }
    Ok(entries)
}
