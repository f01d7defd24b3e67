//! The files that a jail can read. Landlock and the mount namespace both enforce this one plan.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

/// Programs and libraries. Not all of `/usr`: containers keep users' work in `/usr/src`.
const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/usr/local/libexec",
    "/usr/local/share",
    "/nix/store",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/localtime",
];

pub const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];

/// The kernel's own bound on links in one path.
const MOST_LINKS: usize = 40;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct View {
    /// Files and whole folders, by paths without links. None lies inside another.
    #[serde(with = "super::wire::raw")]
    pub trees: Vec<PathBuf>,
    /// The symbolic links that lead to them, such as `/bin`.
    #[serde(with = "super::wire::raw")]
    pub links: Vec<PathBuf>,
}

/// Whether every jail can read `path`.
pub fn is_system_path(path: &Path) -> bool {
    SYSTEM.iter().any(|folder| path.starts_with(folder))
}

/// The system and `readable`, less whatever of `hidden` lies inside them.
pub fn plan(readable: &[PathBuf], hidden: &[PathBuf]) -> View {
    let (mut trees, mut links) = (BTreeSet::new(), BTreeSet::new());
    for path in SYSTEM.iter().map(Path::new).chain(readable.iter().map(PathBuf::as_path)) {
        if let Some(real) = resolve(path, &mut links, &mut 0) {
            carve(real, hidden, &mut trees, &mut links);
        }
    }
    let is_covered = |path: &PathBuf| path.ancestors().skip(1).any(|above| trees.contains(above));
    View {
        trees: trees.iter().filter(|path| !is_covered(path)).cloned().collect(),
        links: links.into_iter().filter(|path| !is_covered(path)).collect(),
    }
}

/// Like `canonicalize`, but notes each link on the way.
fn resolve(path: &Path, links: &mut BTreeSet<PathBuf>, followed: &mut usize) -> Option<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).ok()?.components() {
        if part == Component::ParentDir {
            real.pop();
            continue;
        }
        real.push(part);
        if real.symlink_metadata().ok()?.is_symlink() {
            *followed += 1;
            let target = real.parent()?.join(real.read_link().ok()?);
            links.insert(real);
            real = (*followed <= MOST_LINKS).then(|| resolve(&target, links, followed))??;
        }
    }
    Some(real)
}

/// Landlock can only allow, so a folder with a secret inside gives way to its other entries.
fn carve(
    tree: PathBuf,
    hidden: &[PathBuf],
    trees: &mut BTreeSet<PathBuf>,
    links: &mut BTreeSet<PathBuf>,
) {
    if !hidden.iter().any(|secret| secret.starts_with(&tree) && *secret != tree) {
        trees.insert(tree);
        return;
    }
    for entry in fs::read_dir(&tree).into_iter().flatten().flatten() {
        let path = entry.path();
        if path.is_symlink() {
            links.insert(path);
        } else if !hidden.contains(&path) {
            carve(path, hidden, trees, links);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_inside_a_readable_folder_is_cut_out_and_its_neighbours_stay() {
        let temp = tempfile::tempdir().unwrap();
        let root = temp.path().canonicalize().unwrap();
        for folder in ["real/lib", "real/work/tools", "real/work/problem"] {
            fs::create_dir_all(root.join(folder)).unwrap();
        }
        std::os::unix::fs::symlink("real", root.join("alias")).unwrap();

        let view = plan(&[root.join("alias")], &[root.join("real/work/problem")]);

        let ours: Vec<_> = view.trees.iter().filter_map(|t| t.strip_prefix(&root).ok()).collect();
        assert_eq!(ours, [Path::new("real/lib"), Path::new("real/work/tools")]);
        assert!(view.links.contains(&root.join("alias")));
    }
}
