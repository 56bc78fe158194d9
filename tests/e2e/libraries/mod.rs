//! The libraries that specs written for as-harness import.

mod assertions;
mod debug;
mod files;
mod names;
mod rules;
mod structure;
mod types;

use crate::project::{Project, Run};

/// A spec with one statement in each test, and the verdict that each must get.
struct Spec {
    path: String,
    source: String,
    /// How a test's callback declares its parameter.
    parameter: &'static str,
    /// Each test's name and line, and the words of its failure if it must fail.
    tests: Vec<(String, usize, Option<Vec<String>>)>,
}

impl Spec {
    /// `head` must bring `test` into scope, unless the global one is meant.
    fn new(name: &str, parameter: &'static str, head: &str) -> Self {
        Self { path: format!("{name}.spec.ts"), source: format!("{head}\n"), parameter, tests: Vec::new() }
    }

    fn passes(&mut self, statement: &str) -> &mut Self {
        self.add(statement, None)
    }

    fn fails(&mut self, statement: &str, words: &[&str]) -> &mut Self {
        self.add(statement, Some(words.iter().map(ToString::to_string).collect()))
    }

    fn add(&mut self, statement: &str, words: Option<Vec<String>>) -> &mut Self {
        let name = format!("{}: {statement}", self.path);
        self.source += &format!("test({name:?}, ({}): void => {{ {statement}; }});\n", self.parameter);
        self.tests.push((name, self.source.lines().count(), words));
        self
    }
}

/// Runs the specs together. Every failure must name its own line, and show none of our frames.
fn check(compiler: &str, specs: &[Spec]) -> Run {
    let project = Project::with_compiler(compiler);
    for spec in specs {
        project.write(&spec.path, &spec.source);
    }
    let run = project.run(&[]);
    run.exits(1).never("~lib/assay");
    for spec in specs {
        for (name, line, words) in &spec.tests {
            let Some(words) = words else {
                run.passed(name);
                continue;
            };
            let place = format!("{}:{line}:", spec.path);
            run.failed(name, &words.iter().chain([&place]).map(String::as_str).collect::<Vec<_>>());
        }
    }
    run
}
