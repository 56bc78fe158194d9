//! `docs/command-line.md`, from the definitions that also parse the arguments.

use clap::{Arg, Command, CommandFactory};
use indexmap::IndexMap;

use crate::{check, table};

#[test]
fn the_page_on_the_command_line_is_current() {
    let mut assay = assay::cli::Cli::command();
    assay.build();
    let run = assay.find_subcommand("run").unwrap();
    let sections: String = visible_commands(&assay).map(|command| section(command, run)).collect();
    check("command-line.md", &(include_str!("command-line.md").to_owned() + &sections), "src/cli and tests/references");
}

fn visible_commands(parent: &Command) -> impl Iterator<Item = &Command> {
    parent.get_subcommands().filter(|command| !command.is_hide_set() && command.get_name() != "help")
}

fn section(command: &Command, run: &Command) -> String {
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    let mut text = format!("\n## `{}`\n\n{about}.\n", command.get_bin_name().unwrap());

    let mut own = rows(command);
    let (shared, lacking): (Vec<_>, Vec<_>) = rows(run).into_iter().partition(|row| own.contains(row));
    if !std::ptr::eq(command, run) && shared.len() > lacking.len() {
        own.retain(|row| !shared.contains(row));
        let lacking: Vec<_> = lacking.iter().map(|(_, cells)| cells[0].as_str()).collect();
        let exceptions = if lacking.is_empty() { String::new() } else { format!(", except {}", lacking.join("; ")) };
        text += &format!("\nIt takes the arguments of [`assay run`](#assay-run){exceptions}.\n");
    }
    let mut groups = IndexMap::<_, Vec<_>>::new();
    own.into_iter().for_each(|(heading, row)| groups.entry(heading).or_default().push(row));
    for (heading, rows) in groups {
        text += &format!("\n{}", table(&[heading, "Meaning"], rows));
    }
    visible_commands(command).fold(text, |text, inner| text + &section(inner, run))
}

/// Each with the heading that it has in `--help`.
fn rows(command: &Command) -> Vec<(&str, Vec<String>)> {
    let shown = command.get_arguments().filter(|argument| !argument.is_hide_set() && argument.get_id() != "help");
    shown.map(|it| (it.get_help_heading().unwrap_or("Argument"), vec![spelling(it), meaning(it)])).collect()
}

fn spelling(argument: &Arg) -> String {
    let short = argument.get_short().map(|short| format!("`-{short}`, ")).unwrap_or_default();
    format!("{short}`{argument}`")
}

fn meaning(argument: &Arg) -> String {
    let mut text = argument.get_help().map(ToString::to_string).unwrap_or_default().replace('*', r"\*");
    if argument.get_action().takes_values() {
        let values: Vec<_> = argument.get_possible_values().iter().map(|it| format!("`{}`", it.get_name())).collect();
        if !values.is_empty() {
            text += &format!(" [one of: {}]", values.join(", "));
        }
        text.extend(argument.get_default_values().iter().map(|value| format!(" [default: {}]", value.display())));
    }
    text.trim().to_owned()
}
