//! Unpacks a zip that a stranger made: nothing leaves the target folder, and sizes are bounded.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufReader, Read};
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::text::Decoder;
use crate::error::{During, Error, Result};
use crate::model::show_size;
use crate::system::interrupt;

/// Sizes are in bytes.
#[derive(Debug, Clone, Copy)]
pub struct Capacity {
    pub entries: usize,
    /// For the archive, and for everything in it once unpacked.
    pub bytes: u64,
}

impl Capacity {
    /// Several times what the largest contests bring.
    pub const PACKAGE: Self = Self { entries: 200_000, bytes: 16 << 30 };
}

/// Test data can be as repetitive as a zip bomb, so the ratio counts only above this size.
const ALWAYS_PLAUSIBLE: u64 = 2 << 30;
const LARGEST_RATIO: u64 = 200;
const LONGEST_LINK: u64 = 4096;
const UTF8_NAME_FLAG: u16 = 1 << 11;

/// Whether `path` is named like a zip.
pub fn is_archive(path: &Path) -> bool {
    super::files::has_extension(path, ["zip", "kpp"])
}

/// Whether a file or folder of this name was left by a file manager.
pub fn is_junk(name: &str) -> bool {
    let names = [".DS_Store", "__MACOSX", "Thumbs.db", "desktop.ini"];
    name.starts_with("._")
        || name.ends_with(":Zone.Identifier")
        || names.iter().any(|junk| junk.eq_ignore_ascii_case(name))
}

/// Unpacks `archive` into the empty folder `target`, leaving out junk.
///
/// Returns the names of the entries that were refused because they lead outside `target`.
pub fn unpack(
    archive: &Path,
    target: &Path,
    capacity: Capacity,
    decoder: &Decoder,
) -> Result<Vec<String>> {
    let mut zip = open(archive, capacity)?;
    let (mut refused, mut links) = (Vec::new(), Vec::new());
    for (index, name) in entry_names(&zip, archive, decoder)?.into_iter().enumerate() {
        interrupt::check()?;
        if name.split('/').any(is_junk) {
            continue;
        }
        let Some(path) = enclosed(target, &name) else {
            refused.push(name);
            continue;
        };
        let link = unpack_entry(&mut zip, index, &path, name.ends_with('/'));
        let link = link.during(&format!("unpack {name}")).map_err(|error| {
            let remedy = if error.is_isolated() { "; zip it again" } else { "" };
            error.reworded(|cause| format!("{}: {cause}{remedy}", archive.display()))
        })?;
        links.extend(link.map(|destination| (name, path, destination)));
    }
    // Links come last, when every folder exists, so that nothing is ever written through one.
    for (_, path, destination) in &links {
        symlink(destination, path).at("unpack a link of", archive)?;
    }
    let target = target.canonicalize().at("read", target)?;
    for (name, path, destination) in links {
        let leads_outside = match path.canonicalize() {
            Ok(real) if real.starts_with(&target) => continue,
            Ok(_) => true,
            Err(_) => climbs_out(&name, &destination),
        };
        fs::remove_file(&path).at("remove", &path)?;
        refused.extend(leads_outside.then_some(name));
    }
    Ok(refused)
}

type Zip = ZipArchive<BufReader<File>>;

fn open(archive: &Path, capacity: Capacity) -> Result<Zip> {
    let refuse = |cause: String| {
        Err(Error::in_file(archive, format_args!("{cause}; unpack it and give the folder")))
    };
    let file = File::open(archive).at("read", archive)?;
    let size = file.metadata().at("read", archive)?.len();
    if size > capacity.bytes {
        return refuse(format!("is larger than the limit of {}", show_size(capacity.bytes)));
    }
    let zip = ZipArchive::new(BufReader::new(file)).map_err(|cause| {
        Error::in_file(archive, format_args!("is not a whole zip ({cause}); get it again"))
    })?;
    if zip.len() > capacity.entries {
        let (count, most) = (zip.len(), capacity.entries);
        return refuse(format!("has {count} entries, over the limit of {most}"));
    }
    if zip.has_duplicate_names() {
        return refuse(
            "holds two files with one name, of which `unzip` offers to rename one".into(),
        );
    }
    let mut expanded = 0u64;
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).at("read", archive)?;
        if entry.encrypted() {
            return refuse("is protected by a password".into());
        }
        expanded = expanded.saturating_add(entry.size());
    }
    let most = capacity.bytes.min(ALWAYS_PLAUSIBLE.max(size.saturating_mul(LARGEST_RATIO)));
    if expanded > most {
        let [expanded, most] = [expanded, most].map(show_size);
        return refuse(format!("expands to {expanded}, over the limit of {most} for its size"));
    }
    Ok(zip)
}

/// Windows writes names in its own code page and does not say which; macOS does not mark its UTF-8.
fn entry_names(zip: &Zip, archive: &Path, decoder: &Decoder) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).at("read", archive)?;
        names.push((entry.name_raw().to_vec(), entry.flags().as_u16() & UTF8_NAME_FLAG != 0));
    }
    let unmarked = names.iter().filter(|(_, is_utf8)| !is_utf8).map(|(raw, _)| &raw[..]);
    let page = decoder.code_page_of_names(&unmarked.collect::<Vec<_>>(), archive);
    let decode = |(raw, is_utf8): &(Vec<u8>, bool)| {
        let name = if *is_utf8 { String::from_utf8_lossy(raw).into() } else { page.decode(raw) };
        // Two students whose names both lost their letters would share a folder.
        if !is_utf8 && name.contains(char::REPLACEMENT_CHARACTER) && str::from_utf8(raw).is_err() {
            let cause = format_args!("the name {name} is not in {page}; give another --encoding");
            return Err(Error::in_file(archive, cause));
        }
        Ok(name.replace('\\', "/"))
    };
    names.iter().map(decode).collect()
}

fn enclosed(target: &Path, name: &str) -> Option<PathBuf> {
    let has_drive = matches!(name.as_bytes(), [_, b':', b'/', ..]);
    let escapes = name.starts_with('/') || has_drive || name.split('/').any(|part| part == "..");
    (!escapes).then(|| target.join(name))
}

/// Whether a link called `name` that points at nothing would lead outside if its target appeared.
fn climbs_out(name: &str, destination: &str) -> bool {
    let climbs = destination.split('/').filter(|&part| part == "..").count();
    destination.starts_with('/') || climbs > name.matches('/').count()
}

/// Writes a file or folder. For a link, returns its destination instead.
fn unpack_entry(
    zip: &mut Zip,
    index: usize,
    path: &Path,
    is_folder: bool,
) -> io::Result<Option<String>> {
    if is_folder {
        return fs::create_dir_all(path).map(|()| None);
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut entry = zip.by_index(index)?;
    if entry.is_symlink() {
        return io::read_to_string(entry.take(LONGEST_LINK)).map(Some);
    }
    let is_executable = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
    let mode = if is_executable { 0o755 } else { 0o644 };
    let mut file = OpenOptions::new().write(true).create_new(true).mode(mode).open(path)?;
    let declared = entry.size();
    if io::copy(&mut (&mut entry).take(declared + 1), &mut file)? > declared {
        return Err(io::Error::other("it is larger than the zip says"));
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};

    use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use super::*;

    /// A body that starts with `->` makes a link.
    fn zipped(entries: &[(&str, &str)]) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, body) in entries {
            let options = SimpleFileOptions::default();
            if let Some(destination) = body.strip_prefix("->") {
                zip.add_symlink(name, destination, options).unwrap();
            } else {
                zip.start_file(name, options).unwrap();
                zip.write_all(body.as_bytes()).unwrap();
            }
        }
        zip.finish().unwrap().into_inner()
    }

    /// Everything that ends up near the target, and what was refused.
    fn unpacked(bytes: &[u8], capacity: Capacity) -> Result<(Vec<String>, Vec<String>)> {
        let place = tempfile::tempdir().unwrap();
        let (archive, target) = (place.path().join("a.zip"), place.path().join("t"));
        fs::write(&archive, bytes).unwrap();
        fs::create_dir(&target).unwrap();
        let refused = unpack(&archive, &target, capacity, &Decoder::default());
        assert_eq!(fs::read_dir(&place).unwrap().count(), 2, "something left the target");
        let entries = walkdir::WalkDir::new(&target).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        let names = files.map(|it| it.path().strip_prefix(&target).unwrap().display().to_string());
        Ok((names.collect(), refused?))
    }

    #[test]
    fn names_from_korean_windows_are_read_and_junk_is_left_out() {
        let (long, short) = ("xxxxxxxxxxxxxx", "yyyyy");
        let mut bytes = zipped(&[(long, "1"), (short, "2"), ("__MACOSX/a", ""), ("d/._b", "")]);
        for (stand_in, name) in [(long, "문제\\예제 1.in"), (short, "치.in")] {
            let korean = encoding_rs::EUC_KR.encode(name).0;
            while let Some(at) = memchr::memmem::find(&bytes, stand_in.as_bytes()) {
                bytes[at..at + stand_in.len()].copy_from_slice(&korean);
            }
        }
        assert_eq!(unpacked(&bytes, Capacity::PACKAGE).unwrap().0, ["문제/예제 1.in", "치.in"]);
    }

    #[test]
    fn paths_and_links_that_lead_outside_are_refused() {
        let outside =
            [("../a", ""), ("/b", ""), ("..\\c", ""), ("e", "->../a.zip"), ("f", "->../x")];
        let inside = [("d/1.in", "1"), ("d/2.in", "->../d/1.in")];
        let bytes = zipped(&[&outside[..], &inside].concat());
        let (files, refused) = unpacked(&bytes, Capacity::PACKAGE).unwrap();
        assert_eq!(files, ["d/1.in", "d/2.in"]);
        assert_eq!(refused, ["../a", "/b", "../c", "e", "f"]);

        let through_a_link = zipped(&[("up", "->.."), ("up/file", "x")]);
        assert!(unpacked(&through_a_link, Capacity::PACKAGE).is_err());
    }

    #[test]
    fn too_many_or_too_large_files_are_refused() {
        let bytes = zipped(&[("a", &"0".repeat(100_000)), ("b", "")]);
        let refusal = |entries, most| {
            unpacked(&bytes, Capacity { entries, bytes: most }).unwrap_err().to_string()
        };
        assert!(refusal(1, 1 << 20).contains("has 2 entries"));
        assert!(refusal(2, 50_000).contains("expands to 97 KiB"));
        assert!(refusal(2, 10).contains("larger than the limit"));
    }

    #[test]
    fn a_damaged_zip_never_panics_or_escapes() {
        let whole = zipped(&[("aa/bb/1.in", "1 2\n"), ("aa/l", "->bb/1.in")]);
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let refusals = (0..300).filter(|_| {
            let mut bytes = whole.clone();
            for _ in 0..3 {
                let at = random.random_range(0..bytes.len());
                bytes[at] = [b'.', b'/', 0, 255][random.random_range(0..4)];
            }
            unpacked(&bytes, Capacity::PACKAGE).is_err()
        });
        assert!((1..300).contains(&refusals.count()));
    }
}
