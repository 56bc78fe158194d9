//! Hears of changes on disk. Each folder is watched by itself, so that a file may be replaced by renaming another,
//! and so that `node_modules` costs only the folders that a build has read.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use notify::event::ModifyKind;
use notify::{Config, ErrorKind, Event, EventHandler, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

pub struct Folders {
    root: PathBuf,
    watcher: RecommendedWatcher,
    watched: BTreeSet<PathBuf>,
    /// The files whose folders are watched. Forgotten when a folder comes or goes.
    followed: Option<HashSet<String>>,
}

impl Folders {
    pub fn new(root: &Path, handler: impl EventHandler) -> notify::Result<Self> {
        let watcher = RecommendedWatcher::new(handler, Config::default())?;
        Ok(Self { root: root.to_owned(), watcher, watched: BTreeSet::new(), followed: None })
    }

    pub fn note(&mut self, event: &Event) {
        let is_leaving = matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
        let lost = if event.need_rescan() { std::slice::from_ref(&self.root) } else { &event.paths };
        for path in lost {
            if (is_leaving || event.need_rescan()) && self.watched.contains(path) {
                // A watch belongs to the folder, and not to another that takes its name.
                for folder in self.watched.extract_if(path.clone().., |folder| folder.starts_with(path)) {
                    let _ = self.watcher.unwatch(&folder);
                }
                self.followed = None;
            } else if !self.watched.contains(path) && path.is_dir() {
                self.followed = None;
            }
        }
    }

    /// Watches the project's folders and those of `files`. Says whether any is new, and so may have changed unheard.
    pub fn follow<'a>(&mut self, files: impl Iterator<Item = &'a str>) -> notify::Result<bool> {
        let mut wanted = if self.followed.is_none() { project_folders(&self.root) } else { BTreeSet::new() };
        let followed = self.followed.get_or_insert_default();
        for file in files {
            if !followed.contains(file) {
                followed.insert(file.to_owned());
                wanted.extend(folders_of(&self.root, file));
            }
        }
        let mut has_grown = false;
        for folder in &wanted - &self.watched {
            match self.watcher.watch(&folder, RecursiveMode::NonRecursive) {
                Ok(()) => has_grown |= self.watched.insert(folder),
                Err(error) if matches!(error.kind, ErrorKind::MaxFilesWatch) => return Err(error),
                // It is gone again, or may not be read.
                Err(_) => {}
            }
        }
        Ok(has_grown)
    }
}

/// Where a new spec may appear.
fn project_folders(root: &Path) -> BTreeSet<PathBuf> {
    let mut walker = WalkBuilder::new(root);
    walker.require_git(false).parents(false).filter_entry(|entry| {
        entry.file_name() != "node_modules" && entry.file_type().is_some_and(|kind| kind.is_dir())
    });
    walker.build().flatten().map(ignore::DirEntry::into_path).collect()
}

/// Where a change to `file` shows: beside its name, and where that leads if it is a link or a folder.
fn folders_of(root: &Path, file: &str) -> Vec<PathBuf> {
    let path = root.join(file);
    let beside = path.ancestors().skip(1).find_map(|folder| dunce::canonicalize(folder).ok());
    match dunce::canonicalize(&path) {
        Ok(target) if target.is_dir() => beside.into_iter().chain([target]).collect(),
        Ok(target) => beside.into_iter().chain(target.parent().map(Path::to_owned)).collect(),
        // The compiler looks for packages in every folder above the project, which may be busy with other things.
        Err(_) => beside.filter(|folder| !root.starts_with(folder) || folder == root).into_iter().collect(),
    }
}
