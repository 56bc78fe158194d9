//! Where idle residents can be found: a socket for each project, in a folder that only this user can enter.

use std::cmp::Reverse;
use std::io::Read;
use std::net::Shutdown;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use crate::cache::digest;
use crate::os;

const EXTENSION: &str = "sock";
/// How many projects of one user keep a resident. Those that ran last do.
const MAX_IDLE: usize = 4;
/// How long a resident gets to end its worker and exit.
const LEAVING: Duration = Duration::from_secs(2);

pub fn path(root: &Path) -> io::Result<PathBuf> {
    // A socket's whole path must fit in about a hundred bytes.
    Ok(os::private_folder()?.join(&digest(&root.as_os_str()).to_hex()[..16]).with_extension(EXTENSION))
}

/// Ends the project's idle resident, and says whether there was one.
pub fn stop(root: &Path) -> io::Result<bool> {
    let Some(mut stream) = dismiss(&path(root)?) else { return Ok(false) };
    stream.set_read_timeout(Some(LEAVING))?;
    // Its end closes when it has exited.
    stream.read_to_end(&mut Vec::new())?;
    Ok(true)
}

/// A resident leaves when a visitor hangs up, and when its socket is taken away.
fn dismiss(socket: &Path) -> Option<os::Stream> {
    let stream = os::Stream::connect(socket).ok();
    let _ = fs::remove_file(socket);
    stream.inspect(|stream| _ = stream.shutdown(Shutdown::Write))
}

/// An idle resident's socket. Dropping it removes it.
pub struct Socket {
    pub listener: os::Listener,
    path: PathBuf,
    id: os::FileId,
}

impl Socket {
    /// Takes the place of any other resident of the project.
    pub fn open(root: &Path) -> io::Result<Self> {
        let path = path(root)?;
        dismiss(&path);
        make_room()?;
        Ok(Self { listener: os::Listener::bind(&path)?, id: os::file_id(&path)?, path })
    }

    pub fn is_reachable(&self) -> bool {
        os::file_id(&self.path).is_ok_and(|id| id == self.id)
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        if self.is_reachable() {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn make_room() -> io::Result<()> {
    let entries = fs::read_dir(os::private_folder()?)?.flatten().map(|entry| entry.path());
    let mut sockets: Vec<_> = entries.filter(|path| path.extension().is_some_and(|it| it == EXTENSION)).collect();
    sockets.sort_by_cached_key(|socket| Reverse(fs::metadata(socket).and_then(|it| it.modified()).ok()));
    for socket in sockets.iter().skip(MAX_IDLE - 1) {
        dismiss(socket);
    }
    Ok(())
}
