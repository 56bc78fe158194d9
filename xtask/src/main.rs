//! The repository's own tools, which `package.json` runs.

mod bench;
mod os;
mod packages;
mod shell;

use clap::Parser;

#[derive(Parser)]
enum Task {
    /// Time assay against its peers and its targets, and print Markdown
    Bench(bench::Options),
    /// Build this machine's npm tarballs
    Pack(packages::Options),
    /// Install such tarballs into an empty project, with scripts disabled, and use them
    TryPackages(packages::trial::Options),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(options) => bench::run(&options),
        Task::Pack(options) => packages::pack(&options),
        Task::TryPackages(options) => packages::trial::run(&options),
    }
}
