//! Globs as JavaScript's tools read them: `*` stays within one folder, and there are groups such as `+(a|b)`.

use std::mem;

use globset::GlobBuilder;

use super::Error;
use crate::pattern::Pattern;

// globset knows no groups. Each is given to it as braces with these marks, which it copies into its expression.
const OPTIONAL: &str = "\u{1}";
const REPEATED: &str = "\u{2}";
const OPTIONAL_OR_REPEATED: &str = "\u{3}";
const NEGATION_START: &str = "\u{4}";
const NEGATION_END: &str = "\u{5}";

#[derive(Debug)]
pub struct Glob {
    text: String,
    pattern: Pattern,
}

impl Glob {
    pub fn new(text: &str) -> Result<Self, Error> {
        let invalid = |cause: &dyn ToString| Error::Glob { glob: text.to_owned(), cause: cause.to_string() };
        let text = text.strip_prefix("./").unwrap_or(text);
        let marked = with_marked_braces(text);
        let glob = GlobBuilder::new(&marked).literal_separator(true).empty_alternates(true).build();
        let expression = with_marks_applied(glob.map_err(|error| invalid(error.kind()))?.regex());
        Ok(Self { text: text.to_owned(), pattern: expression.parse().map_err(|error| invalid(&error))? })
    }

    /// Where a text stops being a plain path.
    pub fn first_wildcard(text: &str) -> Option<usize> {
        ["*", "?", "[", "{", "@(", "+(", "!("].iter().filter_map(|syntax| text.find(syntax)).min()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// `path` has forward slashes.
    pub fn matches(&self, path: &str) -> bool {
        self.pattern.matches(path)
    }
}

/// Rewrites the groups, innermost first.
fn with_marked_braces(glob: &str) -> String {
    let rewritten = glob.match_indices('(').rev().find_map(|(open, _)| {
        let (before, rest) = glob.split_at(open);
        let (choices, after) = rest[1..].split_once(')')?;
        let (start, end) = match before.chars().next_back()? {
            '@' => ("", ""),
            '?' => ("", OPTIONAL),
            '+' => ("", REPEATED),
            '*' => ("", OPTIONAL_OR_REPEATED),
            '!' => (NEGATION_START, NEGATION_END),
            _ => return None,
        };
        Some(format!("{}{start}{{{}}}{end}{after}", &before[..open - 1], choices.replace('|', ",")))
    });
    rewritten.map_or_else(|| glob.to_owned(), |glob| with_marked_braces(&glob))
}

/// As in minimatch, a negation fails where its choices and all that follows them would match.
fn with_marks_applied(regex: &str) -> String {
    let mut regex = over_characters(regex.trim_start_matches("(?-u)"));
    while let Some((before, rest)) = regex.rsplit_once(NEGATION_START)
        && let Some((choices, after)) = rest.split_once(NEGATION_END)
    {
        regex = format!("{before}(?!{choices}{})[^/]*{after}", continuation(after));
    }
    regex.replace(OPTIONAL, "?").replace(REPEATED, "+").replace(OPTIONAL_OR_REPEATED, "*")
}

/// What must still match after a place in an expression: the rest, without the other choices of the groups around it.
fn continuation(rest: &str) -> String {
    let (mut depth, mut is_escaped, mut is_other_choice) = (0, false, false);
    let is_kept = |&character: &char| {
        match (mem::take(&mut is_escaped), character, depth) {
            (false, '\\', _) => is_escaped = true,
            (false, '(', _) => depth += 1,
            (false, ')', 1..) => depth -= 1,
            (false, '|', 0) => is_other_choice = true,
            (false, ')', 0) => {
                is_other_choice = false;
                return false;
            }
            _ => {}
        }
        !is_other_choice
    };
    rest.chars().filter(is_kept).collect()
}

/// globset writes each byte outside ASCII as an escape.
fn over_characters(regex: &str) -> String {
    let mut pieces = regex.split("\\x");
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte @ 0x80..) => bytes.extend([byte].into_iter().chain(piece.bytes().skip(2))),
            _ => bytes.extend(format!("\\x{piece}").bytes()),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

#[cfg(test)]
mod tests {
    use super::Glob;

    #[test]
    fn wildcards_and_groups_match_as_in_javascript() {
        for (glob, matching, others) in [
            ("./**/*.{spec,test}.ts", "a.spec.ts é/b-c#.test.ts", "a.ts a.spec.tsx"),
            ("é&~/*.ts", "é&~/a.ts", "e&~/a.ts é&~/a/b.ts"),
            ("(old)/a.@(spec|test).ts", "(old)/a.spec.ts (old)/a.test.ts", "old/a.spec.ts (old)/a..ts"),
            ("a?(.x).ts", "a.ts a.x.ts", "a.x.x.ts"),
            ("case+([0-9]).ts", "case1.ts case123.ts", "case.ts case1a.ts"),
            ("a*(.x|+(y)).ts", "a.ts a.xyy.x.ts", "a.z.ts"),
            ("**/!(*.include|old).ts", "a.ts b/older.ts", "b/a.include.ts old.ts"),
            ("{new/!(z),old/d}.ts", "new/a.ts new/zz.ts old/d.ts", "new/z.ts old/a.ts"),
            ("?/[à-é].ts", "ü/è.ts a/é.ts", "ab/è.ts ü/ü.ts"),
            ("!(x)/!(y).ts", "a/b.ts y/x.ts", "x/b.ts a/y.ts a/b/c.ts"),
        ] {
            let parsed = Glob::new(glob).unwrap();
            assert!(matching.split(' ').all(|path| parsed.matches(path)), "{glob}");
            assert!(!others.split(' ').any(|path| parsed.matches(path)), "{glob}");
        }
    }

    #[test]
    fn an_error_quotes_the_glob_as_it_was_written() {
        assert!(Glob::new("+(a)/[b").unwrap_err().to_string().starts_with("+(a)/[b is not a valid glob: unclosed"));
    }
}
