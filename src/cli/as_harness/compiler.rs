//! The flags of `as-harness run` that belong to the compiler.

use std::path::Path;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::compile::Artifact;
use crate::report;
use crate::settings::{Options, Settings};

#[derive(Clone, Copy)]
enum Takes {
    Nothing,
    Integer,
    Text,
    /// May be repeated.
    Texts,
    /// May be repeated. What follows is its value only if that is all digits.
    OptionalInteger,
}

const FLAGS: [(Takes, &str); 5] = [
    (
        Takes::Nothing,
        "noAssert textFile bindings sourceMap importMemory noExportMemory sharedMemory zeroFilledMemory importTable \
         exportTable exportRuntime noUnsafe noEmit stats pedantic",
    ),
    (Takes::Integer, "initialMemory maximumMemory stackSize lowMemoryLimit memoryBase tableBase"),
    (Takes::Text, "config uncheckedBehavior runtime trapMode baseDir"),
    (Takes::Texts, "enable disable use transform lib path"),
    (Takes::OptionalInteger, "disableWarning"),
];

const HEADING: &str = "Compiler flags";

/// Each flag that was given, with its value.
pub struct CompilerFlags(Vec<(&'static str, Option<String>)>);

fn flags() -> impl Iterator<Item = (Takes, &'static str)> {
    FLAGS.into_iter().flat_map(|(takes, names)| names.split_whitespace().map(move |name| (takes, name)))
}

/// `config` is the id of assay's own flag.
fn id(name: &'static str) -> &'static str {
    if name == "config" { "asconfig" } else { name }
}

impl Args for CompilerFlags {
    fn augment_args(command: Command) -> Command {
        command.args(flags().map(|(takes, name)| {
            let flag = Arg::new(id(name)).long(name).help_heading(HEADING).help(remark(name));
            match takes {
                Takes::Nothing => flag.action(ArgAction::SetTrue),
                Takes::Integer => {
                    flag.value_name("N").value_parser(|text: &str| text.parse::<u32>().map(|n| n.to_string()))
                }
                Takes::Text => flag.value_name("VALUE"),
                Takes::Texts => flag.value_name("VALUE").action(ArgAction::Append),
                Takes::OptionalInteger => {
                    flag.value_name("CODE").action(ArgAction::Append).num_args(0..=1).default_missing_value("")
                }
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

fn remark(name: &str) -> &'static str {
    match name {
        "noAssert" => "Ignored with a warning, since a false assert would pass",
        "textFile" => "Write each entry's .wat beside it",
        "bindings" => "Write each entry's .wasm, .bindings.js and .bindings.d.ts beside it",
        "sourceMap" => "Write each entry's .wasm and .wasm.map beside it",
        "noEmit" => "Only check that the entries compile",
        "baseDir" => "Where --config, --lib, --path, --transform and packages are looked for",
        _ => "Passed on to asc",
    }
}

impl FromArgMatches for CompilerFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for (takes, name) in flags() {
            if let Takes::Nothing = takes {
                given.extend(matches.get_flag(name).then_some((name, None)));
            } else {
                let values = matches.get_many::<String>(id(name)).into_iter().flatten();
                given.extend(values.map(|value| (name, Some(value.clone()))));
            }
        }
        Ok(Self(given))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

impl CompilerFlags {
    /// asc's own `--baseDir` would move the entries and every path in a report too, so it is applied here.
    pub fn add_to(&self, options: &mut Options, root: &Path) {
        let base = self.0.iter().find(|(name, _)| *name == "baseDir").and_then(|(_, folder)| folder.as_deref());
        let based = |path: &str| Path::new(base.unwrap_or_default()).join(path).to_string_lossy().into_owned();
        let mut pass = |name: &str, value: Option<String>| {
            options.compiler_flags.extend([format!("--{name}")].into_iter().chain(value));
        };
        for (name, value) in &self.0 {
            match (*name, value.as_deref()) {
                ("textFile" | "bindings" | "sourceMap", _) => {}
                ("noAssert", _) => report::warn("--noAssert is ignored, because a false `assert` would pass its test"),
                ("noEmit", _) => report::warn("--noEmit only checks that the entries compile: no test runs"),
                ("stats", _) => options.show_stats = true,
                ("config", Some(file)) => options.as_config = Some(based(file)),
                ("baseDir", _) => pass("path", Some(based("node_modules"))),
                ("lib" | "path", Some(path)) => pass(name, Some(based(path))),
                ("transform", Some(file)) if base.is_some() && file.starts_with('.') => {
                    pass(name, Some(root.join(based(file)).to_string_lossy().into_owned()));
                }
                ("disableWarning", Some(path)) if !path.bytes().all(|byte| byte.is_ascii_digit()) => {
                    pass(name, None);
                    options.project.paths.push(path.to_owned());
                }
                ("disableWarning", Some("")) => pass(name, None),
                _ => pass(name, value.clone()),
            }
        }
        let based_config = base.map(|_| based("asconfig.json")).filter(|file| root.join(file).is_file());
        options.as_config = options.as_config.take().or(based_config);
    }

    pub fn adjust(&self, settings: &mut Settings) {
        // as-pect's compiler config is not as-harness's business.
        settings.compile.as_config.get_or_insert_with(|| "asconfig.json".to_owned());
        for (name, _) in &self.0 {
            settings.run_tests &= *name != "noEmit";
            settings.compile.artifacts.extend(match *name {
                "textFile" => &[Artifact::Text][..],
                "sourceMap" => &[Artifact::Module, Artifact::SourceMap],
                "bindings" => &[Artifact::Module, Artifact::Bindings, Artifact::BindingTypes],
                _ => &[],
            });
        }
    }
}
