//! The repository's own tools, which `package.json` runs.

mod bench;
mod os;
mod shell;

use clap::Parser;

#[derive(Parser)]
enum Task {
    /// Time assay against its peers and its targets, and print Markdown
    Bench(bench::Options),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(options) => bench::run(&options),
    }
}
