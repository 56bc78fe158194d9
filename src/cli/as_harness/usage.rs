//! Bad usage, in as-harness's words.

use clap::error::{ContextKind, ErrorKind};

/// Absent for an error that as-harness has no words for.
pub fn explain(error: &clap::Error) -> Option<String> {
    let context = |kind| error.get(kind).map(ToString::to_string);
    let (argument, value) = (context(ContextKind::InvalidArg), context(ContextKind::InvalidValue));
    // clap shows a flag with the name of its value.
    let (flag, value_name) = argument.as_deref().map(|shown| shown.split_once(' ').unwrap_or((shown, ""))).unzip();
    let trouble = match error.kind() {
        ErrorKind::InvalidSubcommand => format!("Unknown command: {}", context(ContextKind::InvalidSubcommand)?),
        ErrorKind::UnknownArgument => format!("Unknown option: {}", argument?),
        ErrorKind::InvalidValue if value.as_deref() == Some("") => format!("Missing value for {}", flag?),
        ErrorKind::ValueValidation if value_name == Some("<N>") => format!("Invalid integer for {}: {}", flag?, value?),
        _ => return None,
    };
    Some(format!("{trouble}\nRun `as-harness --help` or `as-harness run --help` for usage."))
}
