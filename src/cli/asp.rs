//! as-pect's command line. It shares most of its flags with assay's own.

use std::path::Path;

use clap::Args;
use clap::error::{ContextKind, ErrorKind};

use crate::init::Style;
use crate::report::{self, AspConsole, Detail, EntryFormat, Request};
use crate::results::Exit;
use crate::settings::Options;

pub const COMMAND: &str = "asp";

#[derive(Args)]
#[command(args_override_self = true)]
pub struct Asp {
    #[command(flatten)]
    options: Options,

    /// Print the version
    #[arg(short, long)]
    version: bool,

    /// Add a config and a passing example to the project, overwriting nothing
    #[arg(long)]
    init: bool,

    /// Print no banner
    #[arg(short, long, help_heading = "Reports")]
    no_logo: bool,

    /// Print a line for each file (the default, when there is no other reporter)
    #[arg(long, help_heading = "Reports")]
    summary: bool,

    /// Write a .json report beside each spec
    #[arg(long, help_heading = "Reports")]
    json: bool,

    /// Write a .csv report beside each spec
    #[arg(long, help_heading = "Reports")]
    csv: bool,

    /// Write a JUnit .xml report beside each spec
    #[arg(long, help_heading = "Reports")]
    junit: bool,

    /// Write a .ctrf.json report beside each spec
    #[arg(long, help_heading = "Reports")]
    ctrf: bool,
}

impl Asp {
    pub fn execute(mut self, root: &Path) -> anyhow::Result<Exit> {
        if self.version {
            report::print(&format!("{}\n", AspConsole::version_line()));
            return Ok(Exit::Passed);
        }
        if self.init {
            report::print("[Log] Initializing test suite files.\n");
            return super::init(root, Style::AsPect, |path| {
                format!("[Log] Creating {}: ./{path}\n", if path.ends_with('/') { "folder" } else { "file" })
            });
        }
        // as-pect keeps only the last of each, where assay's own command line adds them up.
        self.options.include = Vec::from_iter(self.options.include.pop());
        self.options.project.disclude = Vec::from_iter(self.options.project.disclude.pop());
        let formats = [
            (self.json, EntryFormat::Json),
            (self.csv, EntryFormat::Csv),
            (self.junit, EntryFormat::Junit),
            (self.ctrf, EntryFormat::Ctrf),
        ];
        let per_entry = formats.into_iter().filter_map(|(wanted, format)| wanted.then_some(Request::PerEntry(format)));
        self.options.console = Some(per_entry.collect());

        super::run(root, &self.options, |settings, workers| {
            let has_other = settings.reports.iter().any(|it| matches!(it, Request::Custom(_) | Request::PerEntry(_)));
            let detail = match (self.summary, self.options.verbose) {
                (false, true) => Detail::Verbose,
                (false, false) if has_other => Detail::None,
                _ => Detail::Summary,
            };
            settings.reports.push(Request::AspConsole(AspConsole {
                detail,
                logo: !self.no_logo,
                config: settings.project.config_file.clone(),
                compiler_version: workers.toolchain().map_or_else(|_| "none".to_owned(), |it| it.version.clone()),
                coverage: settings.project.config.coverage.clone(),
            }));
        })
    }
}

/// A usage error in as-pect's words, where it has any.
pub fn explain(error: &clap::Error) -> Option<String> {
    let context = |kind| error.get(kind).map(ToString::to_string);
    let argument = context(ContextKind::InvalidArg)?;
    let trouble = match error.kind() {
        ErrorKind::UnknownArgument => format!("unknown option '{argument}'"),
        ErrorKind::InvalidValue if context(ContextKind::InvalidValue)?.is_empty() => {
            let long = argument.strip_prefix("--")?.split(' ').next();
            let command = Asp::augment_args(clap::Command::new(COMMAND));
            let short = command.get_arguments().find(|flag| flag.get_long() == long)?.get_short();
            let short = short.map(|short| format!("-{short}, ")).unwrap_or_default();
            format!("option '{short}{}' argument missing", argument.to_lowercase())
        }
        _ => return None,
    };
    Some(format!("error: {trouble}\nRun `asp --help` for usage."))
}
