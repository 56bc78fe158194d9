//! Prints a value on one line: in full for as-harness's snapshots, and briefly for failures.

use super::page::{MAX_SNAPSHOT_BYTES, Page, Printed, TooLarge, Written};
use super::{ListKind, Part, PartId, RecordKind, Shape, Spelling, Value, decode, text};

impl Value {
    /// Its text in an as-harness snapshot.
    pub fn print_for_harness(&self) -> Result<Printed, TooLarge> {
        let mut printer = Printer { value: self, page: Page::new(MAX_SNAPSHOT_BYTES), dialect: Dialect::Harness };
        let written = printer.part(Self::ROOT);
        printer.page.into_whole(written)
    }

    /// One part in at most `width` bytes, with nothing invisible left in its strings.
    pub fn brief(&self, id: PartId, width: usize) -> String {
        let mut printer = Printer { value: self, page: Page::new(width), dialect: Dialect::Brief };
        let written = printer.part(id);
        printer.page.into_cut(written)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    Harness,
    Brief,
}

struct Printer<'a> {
    value: &'a Value,
    page: Page,
    dialect: Dialect,
}

impl Printer<'_> {
    fn part(&mut self, id: PartId) -> Written {
        let part = self.value.part(id);
        if !matches!(part.shape, Shape::List(..) | Shape::Record(..)) {
            return self.leaf(part);
        }
        if self.page.is_open(id) {
            return self.page.put("[Circular]");
        }
        self.page.open(id)?;
        self.container(part)?;
        self.page.close(id);
        Ok(())
    }

    fn container(&mut self, part: &Part) -> Written {
        let name = part.ty.class.as_deref().unwrap_or(&part.ty.name);
        let item = |printer: &mut Self, &id: &PartId| printer.part(id);
        match (&part.shape, self.dialect) {
            (Shape::List(ListKind::Array, items), _) => self.joined(&["["], items, item, "]"),
            (Shape::List(ListKind::Set, items), _) => self.joined(&["Set {"], items, item, "}"),
            (Shape::List(_, items), Dialect::Brief) => self.joined(&[name, " ["], items, item, "]"),
            (Shape::List(ListKind::Buffer, items), _) => self.joined(&["ArrayBuffer ["], items, Self::bytes, "]"),
            (Shape::List(_, items), _) => self.joined(&["ArrayBufferView ["], items, Self::bytes, "]"),
            (Shape::Record(RecordKind::Map, entries), _) => self.joined(&["Map {"], entries, Self::entry, "}"),
            (Shape::Record(_, members), Dialect::Brief) => self.joined(&[name, " {"], members, Self::member, "}"),
            (Shape::Record(_, members), _) => self.joined(&["{"], members, Self::member, "}"),
            _ => self.leaf(part),
        }
    }

    fn joined<T>(&mut self, open: &[&str], items: &[T], print: fn(&mut Self, &T) -> Written, close: &str) -> Written {
        self.page.put_all(open)?;
        for (position, item) in items.iter().enumerate() {
            self.page.put(if position == 0 { "" } else { ", " })?;
            print(self, item)?;
        }
        self.page.put(close)
    }

    fn entry(&mut self, &(key, value): &(PartId, PartId)) -> Written {
        self.part(key)?;
        self.page.put(" => ")?;
        self.part(value)
    }

    fn member(&mut self, &(key, value): &(PartId, PartId)) -> Written {
        let role = &self.value.part(key).ty.name;
        if self.dialect == Dialect::Harness && !role.is_empty() {
            self.page.put_all(&[role, ":"])?;
        }
        self.page.put_all(&[&self.value.member_name(key), ": "])?;
        self.part(value)
    }

    /// An element of a typed array as it lies in memory.
    fn bytes(&mut self, &id: &PartId) -> Written {
        let part = self.value.part(id);
        let bits = match part.shape {
            Shape::Signed(number) => number.cast_unsigned(),
            Shape::Unsigned(number) => number,
            Shape::Float(number) if part.ty.width == 4 => (number as f32).to_bits().into(),
            Shape::Float(number) => number.to_bits(),
            _ => return self.part(id),
        };
        let bytes = &bits.to_le_bytes()[..part.ty.width.clamp(1, 8) as usize];
        self.joined(&[], bytes, |printer, byte| printer.page.put(&format!("{byte:#04x}")), "")
    }

    fn leaf(&mut self, part: &Part) -> Written {
        let brief = self.dialect == Dialect::Brief;
        let spelling = if brief { Spelling::Display } else { Spelling::AsPect9 };
        let text = match &part.shape {
            Shape::Null | Shape::NullFunction => "null".to_owned(),
            Shape::Bool(truth) => truth.to_string(),
            Shape::Signed(number) => number.to_string(),
            Shape::Unsigned(number) => number.to_string(),
            Shape::Float(number) => text::float(*number, spelling),
            Shape::String(units) => return self.string(units),
            Shape::Function { name, .. } if brief => format!("[Function {name}]"),
            _ => "[Unsupported]".to_owned(),
        };
        self.page.put(&text)
    }

    fn string(&mut self, units: &[u16]) -> Written {
        self.page.put("\"")?;
        for unit in char::decode_utf16(units.iter().copied()) {
            match unit {
                Ok(character) if self.dialect == Dialect::Harness && !matches!(character, '"' | '\\') => {
                    self.page.put_char(character)?;
                }
                _ => self.page.put(&text::literal(unit))?,
            }
        }
        self.page.put("\"")
    }
}

impl Value {
    /// The name of the class member that has this key.
    pub fn member_name(&self, key: PartId) -> String {
        match &self.part(key).shape {
            Shape::String(units) => decode(units),
            // Only a guest that calls the reflection imports by hand gets here.
            _ => "?".to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::sample::*;
    use super::*;

    fn everything() -> Value {
        let views =
            array([list(ListKind::Buffer, "ArrayBuffer", [byte(255)]), list(ListKind::TypedArray, "F", [single(1.0)])]);
        let leaves = array([null("A"), int(-3), float(-0.0), string("\"\\\t"), units(&[0xd800]), function(1, "f")]);
        let map = map([(string("k"), set([int(1), int(2)]))]);
        class("A", [("leaves", leaves), ("views", views), ("map", map), ("me", Sample::Part(Value::ROOT))]).value()
    }

    #[test]
    fn the_harness_form_is_exact() {
        let expected = concat!(
            "{field:leaves: [null, -3, 0.0, \"\\\"\\\\\t\", \"\\ud800\", [Unsupported]], ",
            "field:views: [ArrayBuffer [0xff], ArrayBufferView [0x00, 0x00, 0x80, 0x3f]], ",
            "field:map: Map {\"k\" => Set {1, 2}}, field:me: [Circular]}"
        );
        assert_eq!(everything().print_for_harness().unwrap().text, expected);
    }

    #[test]
    fn the_brief_form_hides_nothing_and_keeps_to_its_width() {
        let expected = r#"A {leaves: [null, -3, -0.0, "\"\\\t", "\ud800", [Function f]], v…"#;
        assert_eq!(everything().brief(Value::ROOT, 64), expected);
    }

    #[test]
    fn a_deep_value_is_refused() {
        assert_eq!(chain(100_000, 1, 0).print_for_harness().unwrap_err(), TooLarge::Depth);
    }
}
