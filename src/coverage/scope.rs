//! Which files are measured.

use std::path::Path;

use indexmap::IndexSet;

use crate::discovery::{self, Glob, Ignored};

/// Measured even where no spec imports them.
const DEFAULT_SOURCES: &str = "assembly/**/*.ts";
const TEST_ENDINGS: [&str; 3] = [".spec.ts", ".test.ts", ".include.ts"];

#[derive(Debug)]
pub struct Scope {
    include: Vec<Glob>,
    exclude: Vec<Glob>,
}

impl Scope {
    /// An included glob that starts with `!` excludes.
    pub fn new(include: &[String], exclude: &[String]) -> Result<Self, discovery::Error> {
        let negated = include.iter().filter_map(|glob| glob.strip_prefix('!'));
        let exclude = exclude.iter().map(String::as_str).chain(negated).map(glob_or_folder);
        let include = include.iter().filter(|glob| !glob.starts_with('!')).map(|glob| glob_or_folder(glob));
        Ok(Self { include: include.collect::<Result<_, _>>()?, exclude: exclude.collect::<Result<_, _>>()? })
    }

    /// Test code counts only under a glob that names its folder or its ending.
    pub fn holds(&self, path: &str) -> bool {
        let is_included = match &self.include[..] {
            [] => test_marks(path).next().is_none(),
            globs => globs.iter().any(|glob| {
                let is_named = |mark| test_marks(glob.text()).any(|named| named == mark);
                glob.matches(path) && test_marks(path).all(is_named)
            }),
        };
        is_included && !self.exclude.iter().any(|glob| glob.matches(path))
    }

    /// The files that count whether or not a spec imports them.
    pub fn sources(&self, root: &Path) -> Result<IndexSet<String>, discovery::Error> {
        let mut globs: Vec<_> = self.include.iter().map(|glob| glob.text().to_owned()).collect();
        if globs.is_empty() {
            globs.push(DEFAULT_SOURCES.to_owned());
        }
        let mut sources = discovery::expand_all(root, &globs, Ignored::Skip)?;
        let is_dependency = |path: &str| path.split('/').any(|folder| folder == "node_modules");
        sources.retain(|path| path.ends_with(".ts") && !is_dependency(path) && self.holds(path));
        Ok(sources)
    }
}

fn glob_or_folder(text: &str) -> Result<Glob, discovery::Error> {
    let is_folder = Glob::first_wildcard(text).is_none() && !text.ends_with(".ts");
    if is_folder { Glob::new(&format!("{}/**", text.trim_end_matches('/'))) } else { Glob::new(text) }
}

/// What makes a path look like test code: its ending, or a folder such as `test`, `__tests__` or `__benches__`.
fn test_marks(path: &str) -> impl Iterator<Item = &str> {
    let is_for_tests =
        |name: &&str| matches!(*name, "test" | "tests") || name.starts_with("__") && name.ends_with("__");
    path.split('/').filter(is_for_tests).chain(TEST_ENDINGS.into_iter().filter(|ending| path.ends_with(ending)))
}

#[cfg(test)]
mod tests {
    use super::Scope;

    #[test]
    fn test_code_counts_only_where_a_glob_names_it() {
        let paths =
            ["assembly/a.ts", "assembly/latest/b.ts", "assembly/__tests__/help.ts", "src/c.ts", "src/c.spec.ts"];
        let held = |include: &[&str]| {
            let scope = Scope::new(&include.iter().map(ToString::to_string).collect::<Vec<_>>(), &[]).unwrap();
            paths.map(|path| scope.holds(path))
        };
        assert_eq!(held(&[]), [true, true, false, true, false]);
        assert_eq!(held(&["./assembly/**/*.ts"]), [true, true, false, false, false]);
        assert_eq!(held(&["assembly/__tests__/*"]), [false, false, true, false, false]);
        assert_eq!(held(&["assembly/", "!assembly/latest"]), [true, false, false, false, false]);
        assert_eq!(held(&["**", "!**/latest/**"]), [true, false, false, true, false]);
    }
}
