//! A program whose callbacks are plain functions, and whose whole state is the list of those that have run.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::harness::SavedState;
use crate::harness::THREAD_STACK;
use crate::host::{Callback, Declaration, Declared, Observed, Scene};
use crate::results::{Amendment, Cause, FileError, HookKind, Kind, Node, Output, Phase, Stack, Stream, Traits};
use crate::traversal::{self, Census, Filter, Options, Program, Traversed};

pub type Code = fn(&mut Guest);

#[derive(Clone, Default)]
struct Memory {
    /// The names of the bodies and hooks that have run.
    trail: Vec<String>,
    last_id: u32,
}

#[derive(Default)]
pub struct Guest {
    memory: Memory,
    functions: HashMap<u32, Code>,
    observed: Observed,
}

impl Guest {
    /// Declares a test through the globals.
    pub fn it(&mut self, name: &str, body: Code) -> &mut Declared {
        self.declare(Kind::Test, name, body, 0)
    }

    pub fn describe(&mut self, name: &str, body: Code) -> &mut Declared {
        self.declare(Kind::Group, name, body, 0)
    }

    /// Declares a test through a library.
    pub fn test(&mut self, name: &str, body: Code) -> &mut Declared {
        self.memory.last_id += 1;
        self.declare(Kind::Test, name, body, self.memory.last_id)
    }

    pub fn suite(&mut self, name: &str, body: Code) -> &mut Declared {
        self.memory.last_id += 1;
        self.declare(Kind::Group, name, body, self.memory.last_id)
    }

    pub fn hook(&mut self, kind: HookKind, hook: Code) {
        let callback = self.callback(hook);
        self.observed.declarations.push(Declaration::Hook { kind, callback, owner: 0 });
    }

    /// One of each kind, which does nothing.
    pub fn hooks(&mut self) {
        for kind in [HookKind::BeforeAll, HookKind::BeforeEach, HookKind::AfterEach, HookKind::AfterAll] {
            self.hook(kind, nothing);
        }
    }

    pub fn amend(&mut self, id: u32, amendment: Amendment) {
        self.observed.declarations.push(Declaration::Amendment(id, amendment));
    }

    /// Makes the running callback end so. It must return next.
    pub fn fail(&mut self, cause: Cause) {
        self.observed.failure = Some(cause.into());
    }

    pub fn has_run(&self, name: &str) -> bool {
        self.memory.trail.iter().any(|seen| seen == name)
    }

    /// Prints what has run in this state.
    pub fn show_trail(&mut self) {
        self.observed.output.push(Output::Text { stream: Stream::Stdout, text: self.memory.trail.join(" ") });
    }

    pub fn observed(&mut self) -> &mut Observed {
        &mut self.observed
    }

    fn declare(&mut self, kind: Kind, name: &str, body: Code, id: u32) -> &mut Declared {
        let declared = Declared::new(kind, name.to_owned(), Some(self.callback(body)));
        let traits = Traits { id, ..Traits::default() };
        self.observed.declarations.push(Declaration::Node(Declared { traits, ..declared }));
        let Some(Declaration::Node(declared)) = self.observed.declarations.last_mut() else { unreachable!() };
        declared
    }

    fn callback(&mut self, code: Code) -> Callback {
        let function = code as usize as u32;
        self.functions.insert(function, code);
        Callback { function, context: None }
    }
}

pub fn nothing(_: &mut Guest) {}

pub fn abort(guest: &mut Guest) {
    guest.fail(Cause::Abort);
}

pub fn time_out(guest: &mut Guest) {
    guest.fail(Cause::Timeout(Default::default()));
}

pub fn lose_harness(guest: &mut Guest) {
    guest.fail(Cause::HarnessLost("gone".to_owned()));
}

/// What all the instances of a file did.
#[derive(Default)]
struct Journal {
    calls: Mutex<Vec<String>>,
    instances: AtomicUsize,
    most_states: AtomicUsize,
}

struct Fake<'a> {
    top_level: Code,
    guest: Guest,
    states: HashMap<SavedState, Memory>,
    saves: u32,
    journal: &'a Journal,
}

impl Fake<'_> {
    fn run(&mut self, code: Code) -> Observed {
        code(&mut self.guest);
        std::mem::take(&mut self.guest.observed)
    }
}

impl Program for Fake<'_> {
    fn start(&mut self) -> Observed {
        self.run(self.top_level)
    }

    fn call(&mut self, callback: Callback, Scene { owner, phase, .. }: Scene) -> Observed {
        let name = match phase {
            Phase::Body => owner.name.clone(),
            Phase::Hook(kind) => format!("{}.{kind}", owner.name.trim_start_matches("~root")),
        };
        self.journal.calls.lock().unwrap().push(name.clone());
        self.guest.memory.trail.push(name);
        self.run(self.guest.functions[&callback.function])
    }

    fn locate(&mut self, _: Callback) -> Stack {
        Stack::default()
    }

    fn may_focus(&mut self) -> bool {
        false
    }

    fn collect_garbage(&mut self) -> Observed {
        Observed::default()
    }

    fn census(&mut self) -> Result<Census, Cause> {
        Ok(Census::default())
    }

    fn live_blocks(&mut self) -> Option<usize> {
        None
    }

    fn save(&mut self) -> Result<SavedState, Cause> {
        self.saves += 1;
        self.states.insert(SavedState(self.saves), self.guest.memory.clone());
        self.journal.most_states.fetch_max(self.states.len(), Ordering::Relaxed);
        Ok(SavedState(self.saves))
    }

    fn restore(&mut self, state: SavedState) -> Result<(), Cause> {
        self.guest.memory = self.states[&state].clone();
        Ok(())
    }

    fn forget(&mut self, state: SavedState) {
        self.states.remove(&state).unwrap();
    }

    fn set_repeating(&mut self, _: bool) -> bool {
        false
    }
}

pub struct Played {
    pub file: Traversed,
    /// The bodies and hooks that ran, in any instance.
    pub calls: Vec<String>,
    pub instances: usize,
    pub most_states: usize,
}

pub fn play(top_level: Code) -> Played {
    play_with(&Options::default(), top_level)
}

pub fn play_with(options: &Options, top_level: Code) -> Played {
    let journal = Journal::default();
    let open = || -> Result<Box<dyn Program>, FileError> {
        journal.instances.fetch_add(1, Ordering::Relaxed);
        Ok(Box::new(Fake { top_level, guest: Guest::default(), states: HashMap::new(), saves: 0, journal: &journal }))
    };
    let file = thread::scope(|scope| {
        let traverse = || traversal::traverse(&open, options, &|_| {}).unwrap();
        thread::Builder::new().stack_size(THREAD_STACK).spawn_scoped(scope, traverse).unwrap().join().unwrap()
    });
    let Journal { calls, instances, most_states } = journal;
    let (instances, most_states) = (instances.into_inner(), most_states.into_inner());
    Played { file, calls: calls.into_inner().unwrap(), instances, most_states }
}

pub fn filtered(test: Option<&str>, group: Option<&str>) -> Options {
    let [test, group] = [test, group].map(|pattern| pattern.map(|pattern| pattern.parse().unwrap()));
    Options { filter: Filter { test, group, ..Filter::default() }, ..Options::default() }
}

impl Played {
    pub fn order(&self) -> String {
        self.calls.join(" ")
    }

    /// Each node below the root, as in `outer=Passed inner=Failed`.
    pub fn statuses(&self) -> String {
        let mut statuses = Vec::new();
        self.file.root.walk(&mut |_, node| statuses.push(format!("{}={:?}", node.name, node.status)));
        statuses[1..].join(" ")
    }

    pub fn node(&self, name: &str) -> &Node {
        let mut found = None;
        self.file.root.walk(&mut |_, node| found = found.or((node.name == name).then_some(node)));
        found.unwrap_or_else(|| panic!("{name} is not among {}", self.statuses()))
    }

    pub fn printed(&self, name: &str) -> Vec<&str> {
        let output = self.node(name).output.iter();
        output.map(|output| if let Output::Text { text, .. } = output { text.as_str() } else { "" }).collect()
    }

    pub fn failures(&self, name: &str) -> Vec<(Phase, Cause)> {
        self.node(name).failures.iter().map(|failure| (failure.phase, failure.cause.clone())).collect()
    }
}
