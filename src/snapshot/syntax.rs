//! The text of a snapshot file. The two families differ only in their escapes and line ends.

use indexmap::IndexMap;

use crate::results::Family;

/// Stored texts by key, in the order of the file.
pub type Entries = IndexMap<String, String>;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("the text that starts here has no closing backtick")]
    Unclosed,
    #[error("unknown escape")]
    UnknownEscape,
    #[error("this key is stored twice")]
    RepeatedKey,
    #[error("this is not UTF-8")]
    NotUtf8,
}

/// A flaw with its line.
pub type Damage = (usize, Flaw);

/// The line on which text goes on after `before`.
pub fn line_after(before: &[u8]) -> usize {
    before.split(|&byte| byte == b'\n').count()
}

/// as-pect knows one line end only, in what it records and in what it reads.
pub fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

pub fn parse(text: &str, family: Family) -> Result<Entries, Damage> {
    let mut reader = Reader { rest: text, family };
    reader.entries().map_err(|flaw| (line_after(&text.as_bytes()[..text.len() - reader.rest.len()]), flaw))
}

/// The family of the first key: as-harness's end in `~(0)`, and as-pect's in `[0]`.
pub fn family_of(text: &str) -> Option<Family> {
    [("]`]", Family::AsPect), (")`]", Family::AsHarness)]
        .into_iter()
        .filter_map(|(end, family)| Some((text.find(end)?, family)))
        .min_by_key(|&(offset, _)| offset)
        .map(|(_, family)| family)
}

pub fn render(entries: &Entries, family: Family) -> String {
    let escape = |text: &str| match family {
        Family::AsPect => text.replace('`', "\\`"),
        Family::AsHarness => text.replace('\\', "\\\\").replace('`', "\\`").replace("${", "\\${").replace('\r', "\\r"),
    };
    let entry = |(key, text): (&String, &String)| format!("exports[`{}`] = `{}`;\n", escape(key), escape(text));
    entries.iter().map(entry).collect::<Vec<_>>().join("\n")
}

/// After an error, `rest` starts at the flaw.
struct Reader<'a> {
    rest: &'a str,
    family: Family,
}

impl Reader<'_> {
    fn entries(&mut self) -> Result<Entries, Flaw> {
        let mut entries = Entries::new();
        while !self.rest.trim_start().is_empty() {
            self.token("exports", "an entry, which starts with `exports[`")?;
            self.token("[", "`[`")?;
            let key = self.text()?;
            if self.family == Family::AsHarness && entries.contains_key(&key) {
                return Err(Flaw::RepeatedKey);
            }
            self.token("]", "`]`")?;
            self.token("=", "`=`")?;
            entries.insert(key, self.text()?);
            self.token(";", "`;`")?;
        }
        Ok(entries)
    }

    fn token(&mut self, token: &str, description: &'static str) -> Result<(), Flaw> {
        self.rest = self.rest.trim_start();
        self.rest = self.rest.strip_prefix(token).ok_or(Flaw::Expected(description))?;
        Ok(())
    }

    fn text(&mut self) -> Result<String, Flaw> {
        self.token("`", "a backtick")?;
        let mut text = String::new();
        let mut characters = self.rest.chars();
        loop {
            match characters.next().ok_or(Flaw::Unclosed)? {
                '`' => break,
                '\\' if self.family == Family::AsHarness || characters.as_str().starts_with('`') => {
                    let escaped = characters.as_str();
                    text.push(match characters.next().ok_or(Flaw::Unclosed)? {
                        character @ ('\\' | '`') => character,
                        '$' if escaped.starts_with("${") => '$',
                        'n' => '\n',
                        'r' => '\r',
                        't' => '\t',
                        _ => {
                            self.rest = escaped;
                            return Err(Flaw::UnknownEscape);
                        }
                    });
                }
                character => text.push(character),
            }
        }
        self.rest = characters.as_str();
        Ok(text)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::value::sample::seeded;

    const FAMILIES: [Family; 2] = [Family::AsPect, Family::AsHarness];

    #[test]
    fn whitespace_is_free_and_the_last_of_two_keys_wins() {
        let entries = parse("\nexports [ `a` ]=`1` ;exports[`a`]\n=\n`\\n${\\``;", Family::AsPect).unwrap();
        assert_eq!(entries, Entries::from([("a".into(), "\\n${`".into())]));
    }

    #[test]
    fn damage_has_its_line() {
        let entry = "exports[`a`] = `1`;\n\n";
        let after_entry = |text, family| parse(&format!("{entry}{text}"), family).unwrap_err();
        assert!(matches!(after_entry("<<<<<<< HEAD\n", Family::AsPect), (3, Flaw::Expected(_))));
        assert_eq!(after_entry("exports[`b`] = `x\ny\n", Family::AsPect), (3, Flaw::Unclosed));
        assert_eq!(after_entry("exports[`b`] = `x\n\\q`;", Family::AsHarness), (4, Flaw::UnknownEscape));
        assert_eq!(after_entry(entry, Family::AsHarness), (3, Flaw::RepeatedKey));
    }

    proptest! {
        #![proptest_config(seeded())]

        // Like every key and printed value, these texts do not end in a backslash.
        #[test]
        fn what_is_written_is_read_back(pairs in prop::collection::vec(["[`\\\\${\\];nr\n\r é]{0,9}]"; 2], 0..4)) {
            let entries: Entries = pairs.into_iter().map(|[key, text]| (key, text)).collect();
            for family in FAMILIES {
                prop_assert_eq!(&parse(&render(&entries, family), family).unwrap(), &entries);
            }
        }

        #[test]
        fn garbage_is_read_or_refused_at_one_of_its_lines(text in "(exports\\[`|`\\] = `|`;|[`\\\\$\n é😀]){0,12}") {
            for family in FAMILIES {
                if let Err((line, _)) = parse(&text, family) {
                    prop_assert!((1..=text.split('\n').count()).contains(&line));
                }
            }
        }
    }
}
