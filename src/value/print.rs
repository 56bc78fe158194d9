//! Prints a value over several lines, in the form of as-pect's snapshots and reports.

use super::page::{MAX_SNAPSHOT_BYTES, Page, Printed, Token, TooLarge, Written};
use super::{ListKind, PartId, Shape, Value, text};

/// How much of a value to print, and how to lay it out.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    /// The spaces for each level.
    pub step: usize,
    /// The levels that are spread over lines.
    pub depth: usize,
    /// The items shown of each container.
    pub items: usize,
    /// The width of a one-line list.
    pub line: usize,
    pub max_bytes: usize,
    pub spelling: Spelling,
}

/// Stored snapshots fix a few spellings that would mislead a reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Display,
    AsPect9,
    /// As 9.0, but every float without a fraction gains one: `NaN.0`, `1e+21.0`.
    AsPect8,
}

impl Profile {
    pub const SNAPSHOT: Self = Self {
        step: 2,
        depth: usize::MAX,
        items: usize::MAX,
        line: usize::MAX,
        max_bytes: MAX_SNAPSHOT_BYTES,
        spelling: Spelling::AsPect9,
    };
    pub const SNAPSHOT_8: Self = Self { spelling: Spelling::AsPect8, ..Self::SNAPSHOT };
    pub const SUMMARY: Self =
        Self { step: 4, depth: 3, items: 50, line: 80, max_bytes: 64 << 10, spelling: Spelling::Display };
    pub const VERBOSE: Self = Self { depth: 10, ..Self::SUMMARY };
}

impl Value {
    /// Its text, cut off where it passes the profile's limits.
    pub fn print(&self, profile: &Profile) -> String {
        let mut printer = Printer::new(self, profile);
        let written = printer.spread(Self::ROOT);
        printer.page.into_cut(written)
    }

    /// The text of one part, split into its tokens and what lies between them.
    pub fn print_tokens(&self, part: PartId, profile: &Profile) -> Vec<(Option<Token>, String)> {
        let mut printer = Printer { page: Page::with_tokens(profile.max_bytes), ..Printer::new(self, profile) };
        let written = printer.spread(part);
        printer.page.into_tokens(written)
    }

    /// Its text, unless that is too large.
    pub fn print_whole(&self, profile: &Profile) -> Result<Printed, TooLarge> {
        let mut printer = Printer::new(self, profile);
        let written = printer.spread(Self::ROOT);
        printer.page.into_whole(written)
    }
}

struct Printer<'a> {
    value: &'a Value,
    profile: &'a Profile,
    page: Page,
    level: usize,
    /// Whether the enclosing list already names the type.
    implied: bool,
}

impl<'a> Printer<'a> {
    fn new(value: &'a Value, profile: &'a Profile) -> Self {
        Self { value, profile, page: Page::new(profile.max_bytes), level: 0, implied: false }
    }

    fn spread(&mut self, id: PartId) -> Written {
        match &self.value.part(id).shape {
            Shape::List(ListKind::Array, items) if self.level < self.profile.depth => {
                self.container(id, true, |printer| printer.block(["[", "]"], items, "values", |p, &id| p.spread(id)))
            }
            Shape::List(_, items) => self.container(id, true, |printer| printer.row(items)),
            Shape::Record(_, entries) => {
                self.container(id, false, |printer| printer.block(["{", "}"], entries, "properties", Self::entry))
            }
            _ => self.leaf(id),
        }
    }

    /// The form inside a one-line list and past the depth limit.
    fn short(&mut self, id: PartId) -> Written {
        match self.value.part(id).shape {
            Shape::Null if self.profile.spelling == Spelling::Display => self.page.put("null"),
            Shape::Null | Shape::Record(..) => self.type_only(id),
            Shape::Function { .. } | Shape::NullFunction => self.page.put("[Function]"),
            _ => self.spread(id),
        }
    }

    fn container(&mut self, id: PartId, implies: bool, contents: impl FnOnce(&mut Self) -> Written) -> Written {
        if self.page.is_open(id) {
            return self.page.put("[Circular Reference]");
        }
        self.page.open(id)?;
        let implied = std::mem::replace(&mut self.implied, implies);
        if !implied {
            self.page.put_token(Token::ClassName, &[&self.value.part(id).ty.name])?;
            self.page.put(" ")?;
        }
        contents(self)?;
        self.implied = implied;
        self.page.close(id);
        Ok(())
    }

    fn block<T>(
        &mut self,
        [open, close]: [&str; 2],
        items: &[T],
        noun: &str,
        print: impl Fn(&mut Self, &T) -> Written,
    ) -> Written {
        self.page.put(open)?;
        self.level += 1;
        for (position, item) in items.iter().enumerate() {
            self.new_line(if position == 0 { "" } else { "," })?;
            if position == self.profile.items {
                self.page.put(&format!("... +{} {noun}", items.len() - position))?;
                break;
            }
            print(self, item)?;
        }
        self.level -= 1;
        self.new_line("")?;
        self.page.put(close)
    }

    fn new_line(&mut self, end: &str) -> Written {
        self.page.put_all(&[end, "\n", &" ".repeat(self.level * self.profile.step)])
    }

    fn row(&mut self, items: &[PartId]) -> Written {
        let start = self.page.len();
        self.page.put("[")?;
        for (position, &item) in items.iter().enumerate() {
            self.page.put(if position == 0 { " " } else { ", " })?;
            let before = self.page.len();
            self.short(item)?;
            if position > 0 && (position >= self.profile.items || self.page.len() - start > self.profile.line) {
                self.page.truncate(before);
                self.page.put(&format!("... +{} items", items.len() - position))?;
                break;
            }
        }
        self.page.put(" ]")
    }

    fn entry(&mut self, &(key, value): &(PartId, PartId)) -> Written {
        match &self.value.part(key).shape {
            Shape::String(units) => self.string(units)?,
            Shape::Null | Shape::List(..) | Shape::Record(..) => self.type_only(key)?,
            _ => self.leaf(key)?,
        }
        self.page.put(": ")?;
        if self.level < self.profile.depth { self.spread(value) } else { self.short(value) }
    }

    fn type_only(&mut self, id: PartId) -> Written {
        self.page.put_token(Token::ClassName, &["[", &self.value.part(id).ty.name, "]"])
    }

    fn leaf(&mut self, id: PartId) -> Written {
        let part = self.value.part(id);
        let number = match &part.shape {
            Shape::Signed(number) => number.to_string(),
            Shape::Unsigned(number) => number.to_string(),
            Shape::Float(number) => text::float(*number, self.profile.spelling),
            Shape::Bool(truth) => return self.page.put_token(Token::Keyword, &[&truth.to_string()]),
            Shape::String(units) => {
                let start = self.page.len();
                self.page.put("\"")?;
                self.string(units)?;
                return self.page.put("\"").map(|()| self.page.mark(Token::String, start));
            }
            // In stored snapshots, what follows a null in its array names its type again.
            Shape::Null if std::mem::take(&mut self.implied) => return self.page.put("null"),
            Shape::Null => return self.page.put_all(&["<", &part.ty.name, ">null"]),
            Shape::NullFunction => return self.page.put("[Function 0: null]"),
            Shape::Function { index, name } => {
                self.page.put("[Function ")?;
                self.page.put_table_index(*index)?;
                return self.page.put_all(&[": ", name, "]"]);
            }
            Shape::List(..) | Shape::Record(..) => return self.type_only(id),
        };
        self.page.put_token(Token::Number, &[&number])?;
        match part.ty.name.as_str() {
            name if self.implied || name == "i32" || name == "f64" => Ok(()),
            name => self.page.put(" as ").and_then(|()| self.page.put_token(Token::ClassName, &[name])),
        }
    }

    fn string(&mut self, units: &[u16]) -> Written {
        // Backslashes are literal here, so only outside the quotes can an escape not be mistaken for text.
        let quote = if self.profile.spelling == Spelling::Display { "" } else { "\"" };
        char::decode_utf16(units.iter().copied()).try_for_each(|unit| match unit {
            Ok('"') => self.page.put("\\\""),
            Ok(character) => self.page.put_char(character),
            Err(lone) => self.page.put_all(&[quote, &text::escape_unit(lone.unpaired_surrogate()), quote]),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::page::MAX_DEPTH;
    use super::super::sample::*;
    use super::*;

    fn stored(sample: Sample) -> String {
        sample.value().print_whole(&Profile::SNAPSHOT).unwrap().text
    }

    #[test]
    fn numbers_name_their_type_unless_a_list_does() {
        assert_eq!(stored(int(-3)), "-3");
        assert_eq!(stored(byte(3)), "3 as u8");
        assert_eq!(stored(single(1.1)), "1.100000023841858 as f32");
        assert_eq!(stored(list(ListKind::TypedArray, "Uint8Array", [byte(1), byte(2)])), "Uint8Array [ 1, 2 ]");
        assert_eq!(stored(list(ListKind::Buffer, "ArrayBuffer", [])), "ArrayBuffer [ ]");
    }

    #[test]
    fn floats_follow_each_spelling() {
        let spelled = |profile| {
            [2.0, -0.0, f64::NAN, 1e21, 1.5e21, 1e-7].map(|number| float(number).value().print(profile)).join(" ")
        };
        assert_eq!(spelled(&Profile::SNAPSHOT), "2.0 0.0 NaN 1e+21 1.5e+21 1e-7");
        assert_eq!(spelled(&Profile::SNAPSHOT_8), "2.0 0.0 NaN.0 1e+21.0 1.5e+21 1e-7.0");
        assert_eq!(spelled(&Profile::SUMMARY), "2.0 -0.0 NaN 1e+21 1.5e+21 1e-7");
    }

    #[test]
    fn containers_keep_the_stored_quirks() {
        let v = || class("V", [("x", byte(1))]);
        let holder = class(
            "Holder",
            [
                ("items", array([v(), null("V"), null("V"), v()])),
                ("empty", class("Empty", [])),
                ("keys", map([(string("a\"b"), function(7, "f")), (byte(1), null("V")), (v(), array([]))])),
                ("set", set([v(), null("V"), function(7, "f"), array([byte(1)])])),
                ("itself", Sample::Part(Value::ROOT)),
            ],
        );
        insta::assert_snapshot!(stored(holder), @r#"
        Holder {
          items: Array [
            {
              x: 1 as u8
            },
            null,
            <V>null,
            V {
              x: 1 as u8
            }
          ],
          empty: Empty {
          },
          keys: Map {
            a\"b: [Function 7: f],
            1 as u8: <V>null,
            [V]: Array [
            ]
          },
          set: Set [ [V], [V], [Function], [
            1
          ] ],
          itself: [Circular Reference]
        }
        "#);
    }

    #[test]
    fn a_lone_surrogate_is_not_stored_as_the_text_of_its_escape() {
        assert_eq!(stored(units(&[0x61, 0xd800])), r#""a"\ud800"""#);
        assert_eq!(stored(string(r"a\ud800")), r#""a\ud800""#);
    }

    #[test]
    fn a_display_is_cut_off() {
        let profile = Profile { items: 2, depth: 2, ..Profile::SUMMARY };
        let three = || array([int(1), int(2), int(3)]);
        insta::assert_snapshot!(array([array([three()]), class("A", [("b", class("B", []))]), three()]).value().print(&profile), @r"
        Array [
            [
                [ 1, 2, ... +1 items ]
            ],
            {
                b: [B]
            },
            ... +1 values
        ]
        ");
    }

    #[test]
    fn deep_and_shared_values_stay_within_bounds() {
        assert!(chain(MAX_DEPTH, 1, 0).print_whole(&Profile::SNAPSHOT).is_ok());
        assert_eq!(chain(100_000, 1, 0).print_whole(&Profile::SNAPSHOT).unwrap_err(), TooLarge::Depth);
        let small = Profile { max_bytes: 1 << 20, ..Profile::SNAPSHOT };
        assert_eq!(chain(200, 2, 0).print_whole(&small).unwrap_err(), TooLarge::Size(1 << 20));
        assert!(chain(200, 40, 0).print(&Profile::VERBOSE).ends_with('…'));
    }
}
