//! The command lines, and the one place where an error becomes a message and an exit code.

mod as_harness;
mod asp;
mod merge;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use clap::{CommandFactory, Parser, Subcommand};

use crate::compile::{Workers, resident};
use crate::init::Style;
use crate::results::Exit;
use crate::settings::{Options, Project, ProjectOptions, Settings, config};
use crate::{custom_harness, process, report};

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// A test runner for AssemblyScript
#[derive(Parser)]
#[command(name = "assay", version, args_conflicts_with_subcommands = true, args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    /// Compile and run the specs (the default command)
    Run(Options),
    /// Run the specs, and again whenever their files change
    Watch(Options),
    /// Print the spec files that would run
    List(ProjectOptions),
    /// Give one verdict, and any report, from the CTRF reports of all the shards of a run
    Merge(merge::Merge),
    /// End the project's resident compiler
    Stop,
    #[command(hide = true)]
    Resident(resident::Resident),
    /// Add a config and a passing example to the project, overwriting nothing
    Init,
    /// Run with as-pect's command line
    #[command(name = asp::COMMAND)]
    Asp(asp::Asp),
    /// Run with as-harness's command line
    #[command(name = as_harness::COMMAND)]
    AsHarness(as_harness::AsHarness),
    /// Print the script with which a shell completes assay's commands and flags
    Completions { shell: clap_complete::Shell },
}

/// The whole program.
pub fn main() -> ExitCode {
    process::exit_on_panic();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => {
            let in_other_words = match std::env::args_os().nth(1).unwrap_or_default().to_str() {
                Some(asp::COMMAND) => asp::explain(&error),
                Some(as_harness::COMMAND) => as_harness::explain(&error),
                _ => None,
            };
            match in_other_words {
                Some(explanation) => report::print_error(&format!("{explanation}\n")),
                None => _ = error.print(),
            }
            let exit = if error.use_stderr() { Exit::Failed } else { Exit::Passed };
            return ExitCode::from(exit as u8);
        }
    };
    let command = cli.command.unwrap_or(Command::Run(cli.options));
    // as-pect has one exit code for every kind of failure.
    let highest = if matches!(command, Command::Asp(_)) { Exit::Failed } else { Exit::Infrastructure };
    let exit = execute(command).unwrap_or_else(|error| complain(&error));
    ExitCode::from(exit.min(highest) as u8)
}

fn execute(command: Command) -> anyhow::Result<Exit> {
    ctrlc::set_handler(|| process::exit_now(INTERRUPTED))?;
    let root = &std::env::current_dir().context("the working directory cannot be read")?;
    match command {
        Command::Run(options) => run(root, &options, |_, _| {}),
        Command::Watch(options) => crate::watch::watch(root, &options).map(|()| Exit::Passed),
        Command::List(options) => list(root, &options),
        Command::Merge(merge) => merge.execute(root),
        Command::Stop => stop(root),
        Command::Resident(resident) => match resident.serve()? {},
        Command::Init => init(root, Style::Assay, |path| format!("Created {path}\n")),
        Command::Completions { shell } => Ok(completions(shell)),
        Command::Asp(asp) => asp.execute(root),
        Command::AsHarness(as_harness) => as_harness.execute(root),
    }
}

/// `adjust` has the last word on the settings, for a command line that has ways of its own.
fn run(root: &Path, options: &Options, adjust: impl FnOnce(&mut Settings, &Workers)) -> anyhow::Result<Exit> {
    if options.shard.is_some() {
        discard_reports(root, options);
    }
    let workers = Workers::new(root, options.tenure());
    if options.project.cache(root).is_empty() {
        workers.head_start();
    }
    let mut settings = Settings::resolve(root, options)?;
    adjust(&mut settings, &workers);
    settings.compile.check_config(root)?;
    let mut reporters = report::open(&settings.reports, root)?;
    let result = crate::run::run(&settings, &workers, &mut reporters)?;
    // The consoles of as-pect and as-harness have no place for it.
    if let Some(seed) = result.shuffle.filter(|_| options.console.is_some()) {
        report::print_error(&format!("The order was random: repeat it with --shuffle --seed {seed}\n"));
    }
    Ok(result.exit())
}

/// If a shard cannot start, `merge` must not find the report of an earlier run in its place.
fn discard_reports(root: &Path, options: &Options) {
    for target in options.report.iter().filter(|target| target.format == report::Format::Ctrf) {
        let path = root.join(&target.path);
        if path.symlink_metadata().is_ok_and(|found| found.is_file()) {
            // Writing the report will meet the same trouble, and say so.
            let _ = fs::remove_file(path);
        }
    }
}

fn list(root: &Path, options: &ProjectOptions) -> anyhow::Result<Exit> {
    let specs = Project::open(root, options)?.selection(options).find(root)?;
    report::print(&specs.iter().map(|spec| format!("{spec}\n")).collect::<String>());
    Ok(Exit::Passed)
}

fn stop(root: &Path) -> anyhow::Result<Exit> {
    let was_running = resident::stop(root).context("the resident compiler cannot be stopped")?;
    report::print(if was_running {
        "Stopped the resident compiler.\n"
    } else {
        "No resident compiler is waiting here.\n"
    });
    Ok(Exit::Passed)
}

fn init(root: &Path, style: Style, line: impl Fn(&String) -> String) -> anyhow::Result<Exit> {
    let created = crate::init::scaffold(root, style)?;
    report::print(&created.iter().map(line).collect::<String>());
    if created.is_empty() {
        report::print("The project has all of these files already.\n");
    }
    Ok(Exit::Passed)
}

fn completions(shell: clap_complete::Shell) -> Exit {
    // clap would offer the hidden commands too.
    let all = Cli::command();
    let shown = all.get_subcommands().filter(|command| !command.is_hide_set());
    let mut command = clap::Command::new("assay")
        .version(env!("CARGO_PKG_VERSION"))
        .args(all.get_arguments())
        .subcommands(shown.cloned());
    // Straight to standard output, a closed pipe would be a panic.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "assay", &mut script);
    report::print(&String::from_utf8_lossy(&script));
    Exit::Passed
}

/// Prints an error that ended a command, and gives its exit code.
fn complain(error: &anyhow::Error) -> Exit {
    let style = report::style::BAD.bold();
    let _ = writeln!(anstream::stderr(), "{style}error:{style:#} {error:#}");
    let is_process = error.is::<process::Error>()
        || error.is::<custom_harness::LoadError>()
        || matches!(error.downcast_ref(), Some(config::Error::Node(_)));
    if is_process { Exit::Infrastructure } else { Exit::Failed }
}
