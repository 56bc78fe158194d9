//! A disposable store of builds. Trouble with it only ever costs time, so it reports none.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};
use std::time::{Duration, SystemTime};

use blake3::{Hash, Hasher, OUT_LEN};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{FINGERPRINT, files};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// An entry that no run has used for this long is dropped.
const LIFETIME: Duration = DAY.saturating_mul(14);

/// Names an entry. It must hold no absolute path or time, so that a cache can move to another checkout.
#[derive(Clone, Copy)]
pub struct Key {
    /// Which thing it is. A slot holds one entry, so editing a file does not make the cache grow.
    slot: Hash,
    /// Everything that decides the content.
    version: Hash,
}

impl Key {
    pub fn new(slot: &impl Serialize, version: &impl Serialize) -> Self {
        Self { slot: digest(slot), version: digest(&(FINGERPRINT, version)) }
    }

    /// Stored before the content, it shows that the entry is whole and of this version.
    fn seal(&self, content: &[u8]) -> Hash {
        Hasher::new().update(self.slot.as_bytes()).update(self.version.as_bytes()).update(content).finalize()
    }
}

pub fn digest(value: &impl Serialize) -> Hash {
    postcard::to_io(value, Hasher::new()).expect("plain data serialises, and a hasher takes any bytes").finalize()
}

/// The default one holds nothing and keeps nothing.
#[derive(Clone, Debug, Default)]
pub struct Cache {
    folder: Option<Arc<Folder>>,
}

#[derive(Debug)]
struct Folder {
    path: PathBuf,
    tidied: Once,
}

impl Cache {
    pub fn at(folder: &Path) -> Self {
        // A folder of its own, since old entries are deleted and `folder` may hold other things.
        Self { folder: Some(Arc::new(Folder { path: folder.join("assay-entries"), tidied: Once::new() })) }
    }

    /// Whether nothing at all can be found in it.
    pub fn is_empty(&self) -> bool {
        self.folder.as_ref().is_none_or(|folder| !folder.path.exists())
    }

    pub fn load<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        postcard::from_bytes(&self.get(key)?).ok()
    }

    pub fn store(&self, key: Key, value: &impl Serialize) {
        if let Ok(content) = postcard::to_stdvec(value) {
            self.put(key, &content);
        }
    }

    pub fn get(&self, key: Key) -> Option<Vec<u8>> {
        let mut file = File::open(self.folder.as_ref()?.entry(key)).ok()?;
        let (mut seal, mut content) = ([0; OUT_LEN], Vec::new());
        file.read_exact(&mut seal).and_then(|()| file.read_to_end(&mut content)).ok()?;
        if file.metadata().is_ok_and(|metadata| is_older(&metadata, DAY)) {
            let _ = file.set_modified(SystemTime::now());
        }
        (key.seal(&content) == seal).then_some(content)
    }

    pub fn put(&self, key: Key, content: &[u8]) {
        let Some(folder) = &self.folder else { return };
        if files::write_whole(&folder.entry(key), &[key.seal(content).as_bytes(), content].concat()).is_ok() {
            folder.tidied.call_once(|| folder.tidy());
        }
    }
}

impl Folder {
    fn entry(&self, key: Key) -> PathBuf {
        self.path.join(&key.slot.to_hex()[..32])
    }

    /// Drops old entries, once a day: the ignore file's age says when that was last done.
    fn tidy(&self) {
        let ignore_file = self.path.join(".gitignore");
        if fs::metadata(&ignore_file).is_ok_and(|metadata| !is_older(&metadata, DAY)) {
            return;
        }
        let _ = fs::write(ignore_file, "*\n");
        for entry in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            if entry.metadata().is_ok_and(|metadata| is_older(&metadata, LIFETIME)) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

fn is_older(metadata: &fs::Metadata, age: Duration) -> bool {
    metadata.modified().is_ok_and(|modified| modified.elapsed().is_ok_and(|elapsed| elapsed > age))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_serves_only_its_latest_version() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::at(folder.path());
        cache.put(Key::new(&"a", &1), b"one");
        assert_eq!(cache.get(Key::new(&"a", &1)).as_deref(), Some(&b"one"[..]));
        assert_eq!(cache.get(Key::new(&"a", &2)), None);
        cache.put(Key::new(&"a", &2), b"two");
        assert_eq!(cache.get(Key::new(&"a", &1)), None);
    }

    #[test]
    fn a_changed_byte_voids_an_entry() {
        let folder = tempfile::tempdir().unwrap();
        let (cache, key) = (Cache::at(folder.path()), Key::new(&"a", &1));
        cache.put(key, b"native code");
        let path = cache.folder.as_ref().unwrap().entry(key);
        let mut bytes = fs::read(&path).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        fs::write(path, bytes).unwrap();
        assert_eq!(cache.get(key), None);
    }

    #[test]
    fn unused_entries_are_dropped_by_a_later_run() {
        let folder = tempfile::tempdir().unwrap();
        let (cache, old, new) = (Cache::at(folder.path()), Key::new(&"old", &1), Key::new(&"new", &1));
        cache.put(old, b"old");
        for entry in fs::read_dir(&cache.folder.as_ref().unwrap().path).unwrap() {
            let file = File::options().write(true).open(entry.unwrap().path()).unwrap();
            file.set_modified(SystemTime::now() - LIFETIME - DAY).unwrap();
        }
        Cache::at(folder.path()).put(new, b"new");
        assert_eq!(cache.get(old), None);
        assert!(cache.get(new).is_some());
    }
}
