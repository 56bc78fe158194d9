//! as-harness's command line. assay's own flags work there too, apart from the few whose names it has taken.

mod compiler;
mod usage;

use std::path::Path;

use clap::{Arg, ArgAction, Args, CommandFactory, Subcommand};

use self::compiler::CompilerFlags;
pub use self::usage::explain;
use crate::discovery::{Entries, Order, Selection};
use crate::report::{self, CoverageFormat, Request};
use crate::results::Exit;
use crate::settings::Options;

pub const COMMAND: &str = "as-harness";

const DEFAULT_ENTRIES: [&str; 2] = ["**/*.{test,spec}.ts", "test/**/*.ts"];

#[derive(Args)]
pub struct AsHarness {
    #[command(subcommand)]
    command: Option<Command>,

    /// Print the version
    #[arg(short, long, action = ArgAction::SetTrue)]
    version: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Print the entry files
    List(List),
    /// Find, compile and run the entry files
    Run(Box<Run>),
}

#[derive(Args)]
struct Finding {
    /// Take the paths as globs
    #[arg(short, long)]
    glob: bool,

    /// Leave out the entries that match; may be repeated
    #[arg(short, long, value_name = "GLOB")]
    ignore: Vec<String>,
}

#[derive(Args)]
#[command(args_override_self = true)]
struct List {
    /// Files or folders. Without any: **/*.{test,spec}.ts and test/**/*.ts
    #[arg(value_name = "PATH")]
    paths: Vec<String>,

    #[command(flatten)]
    finding: Finding,

    /// Accepted, so that `list` can stand in for `run`
    #[arg(long, hide = true)]
    harness: Option<String>,

    #[arg(long, hide = true)]
    update_snapshots: bool,

    #[command(flatten)]
    coverage: crate::coverage::Options,
}

#[derive(Args)]
#[command(args_override_self = true, mut_args = give_way)]
struct Run {
    #[command(flatten)]
    finding: Finding,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    compiler: CompilerFlags,
}

/// Takes from assay's own flags the names that mean something else to as-harness.
fn give_way(flag: Arg) -> Arg {
    match flag.get_id().as_str() {
        "group" | "include" => flag.short(None),
        "config" => flag.short(None).long("assay-config"),
        _ => flag,
    }
}

impl AsHarness {
    pub fn execute(self, root: &Path) -> anyhow::Result<Exit> {
        match self.command {
            _ if self.version => report::print(concat!(env!("CARGO_PKG_VERSION"), "\n")),
            Some(Command::Run(run)) => return run.execute(root),
            Some(Command::List(List { paths, finding, .. })) => {
                for entry in finding.selection(paths).find(root)? {
                    let outside =
                        entry.starts_with("../").then(|| dunce::canonicalize(root.join(&entry))).transpose()?;
                    report::print(&format!("{}\n", outside.map_or(entry, |path| path.display().to_string())));
                }
            }
            None => {
                let mut program = super::Cli::command();
                program.build();
                let help = program.find_subcommand_mut(COMMAND).map(clap::Command::render_help).unwrap_or_default();
                report::print(&help.ansi().to_string());
            }
        }
        Ok(Exit::Passed)
    }
}

impl Finding {
    fn selection(self, paths: Vec<String>) -> Selection {
        let (arguments, globs) = match self.glob && !paths.is_empty() {
            true => (Vec::new(), paths),
            false => (paths, DEFAULT_ENTRIES.map(str::to_owned).to_vec()),
        };
        let entries = Entries::Configured(globs);
        Selection { arguments, entries, exclude: Vec::new(), ignore: self.ignore, order: Order::Dictionary }
    }
}

impl Run {
    fn execute(self, root: &Path) -> anyhow::Result<Exit> {
        let Self { finding, mut options, compiler } = self;
        compiler.add_to(&mut options, root);
        options.coverage.format.get_or_insert(CoverageFormat::Text);
        let verbose = options.verbose;
        let tree = verbose.then_some(Request::Terminal { verbose });
        options.console = Some(tree.into_iter().chain([Request::AsHarnessConsole { details: !verbose }]).collect());

        super::run(root, &options, |settings, _| {
            let exclude = std::mem::take(&mut settings.selection.exclude);
            settings.selection = Selection { exclude, ..finding.selection(options.project.paths.clone()) };
            if options.include.is_empty() {
                settings.compile.includes.clear();
            }
            compiler.adjust(settings);
        })
    }
}
