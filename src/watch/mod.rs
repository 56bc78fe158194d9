//! `assay watch`: runs specs again as their files change.
//!
//! An event on disk only wakes it. What is due then follows from the contents of the files ([`dependencies`]).

mod dependencies;
mod folders;
mod keys;
mod notices;
mod session;
mod setup;

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use crossbeam_channel::{Receiver, select_biased, unbounded};

use self::folders::Folders;
use self::keys::Key;
use self::session::Session;
use crate::compile::{Disk, Inputs};
use crate::settings::Options;

/// A save is several events. It is taken to be over after this much quiet, or at the latest after the longer time.
const QUIET: Duration = Duration::from_millis(5);
const MAX_DELAY: Duration = Duration::from_millis(200);

/// Returns when the user quits. Trouble with the project is printed, and watched until it is mended.
pub fn watch(root: &Path, options: &Options) -> anyhow::Result<()> {
    ensure!(options.shard.is_none(), "--shard splits a single run, so it cannot be used with `assay watch`");
    let (to_events, events) = unbounded();
    let mut folders = Folders::new(root, move |event| _ = to_events.send(event)).context("cannot watch files")?;
    // Our own sender keeps the channel open when standard input has ended.
    let (to_keys, keys) = unbounded();
    let (pressed, sender) = (keys::pressed(), to_keys.clone());
    thread::Builder::new().spawn(move || pressed.for_each(|key| _ = sender.send(key)))?;

    let mut project = Watched { root, options, setup: None, session: None, complaint: None };
    let mut key = None;
    loop {
        ensure!(root.is_dir(), "{} is gone", root.display());
        project.step(key.take());
        if folders.follow(project.files()).context("cannot watch the project's folders")? {
            continue;
        }
        select_biased! {
            recv(keys) -> pressed => match pressed? {
                Key::Quit => return Ok(()),
                other => key = Some(other),
            },
            recv(events) -> first => settle(first?, &events, &mut folders),
        }
    }
}

type Event = notify::Result<notify::Event>;

fn settle(first: Event, events: &Receiver<Event>, folders: &mut Folders) {
    let clock = Instant::now();
    let rest = std::iter::from_fn(|| if clock.elapsed() < MAX_DELAY { events.recv_timeout(QUIET).ok() } else { None });
    [first].into_iter().chain(rest).flatten().for_each(|event| folders.note(&event));
}

struct Watched<'a> {
    root: &'a Path,
    options: &'a Options,
    /// What the settings were last made from.
    setup: Option<Inputs>,
    /// Absent while they are broken.
    session: Option<Session>,
    /// The error that was printed last, which is not repeated for every event.
    complaint: Option<String>,
}

impl Watched<'_> {
    fn step(&mut self, key: Option<Key>) {
        let complaint = self.try_step(key.as_ref()).err().map(|error| format!("{error:#}"));
        if let Some(message) = complaint.as_ref().filter(|_| key.is_some() || complaint != self.complaint) {
            notices::error(message);
        }
        self.complaint = complaint;
    }

    fn try_step(&mut self, key: Option<&Key>) -> anyhow::Result<()> {
        let is_unchanged = self.setup.as_ref().is_some_and(|setup| Disk::new(self.root.to_owned()).still_has(setup));
        if !is_unchanged || key.is_some() && self.session.as_ref().is_none_or(Session::lacks_compiler) {
            self.setup = Some(setup::inputs(self.root, self.options));
            // The old one goes first, so that the new one can take over its resident compiler.
            self.session = None;
            self.session = Some(Session::open(self.root, self.options)?);
        }
        let Some(session) = &mut self.session else { return Ok(()) };
        match key {
            Some(key) => session.obey(key, self.options),
            None => session.catch_up(self.options),
        }
    }

    fn files(&self) -> impl Iterator<Item = &str> {
        let setup = self.setup.iter().flatten().filter_map(|(input, _)| input.path());
        setup.chain(self.session.iter().flat_map(|session| session.dependencies.files()))
    }
}
