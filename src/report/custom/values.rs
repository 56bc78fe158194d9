//! The guest values that a JavaScript reporter has been given, which it takes apart and prints by asking.

use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::report::asp::page::log_text;
use crate::report::explain;
use crate::results::{Expected, Output, Stack, Stream, Wanted};
use crate::value::{ListKind, Part, PartId, Profile, RecordKind, Shape, Token, Value, decode, kind, text};

const MAX_INDENT: usize = 256;

/// Kept for the whole run, because a reporter may hold on to a value until its process ends.
#[derive(Default)]
pub struct Values(Vec<Output>);

/// A part of one of the [`Values`].
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Place {
    value: usize,
    part: PartId,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Keys,
    Values,
}

/// The options of as-pect's `stringify`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Limits {
    indent: Option<usize>,
    tab: Option<usize>,
    max_expand_level: Option<usize>,
    max_property_count: Option<usize>,
    max_line_length: Option<usize>,
}

impl Values {
    /// Keeps what was logged, and describes it for JavaScript.
    pub fn add(&mut self, output: Output) -> Json {
        let place = Place { value: self.0.len(), part: Value::ROOT };
        let mut description = match &output {
            Output::Value { value, .. } => describe_part(value.part(Value::ROOT), place),
            Output::Trace { .. } => describe_text("trace", &explain::output(&output, &Profile::SUMMARY), place),
            Output::Text { text, .. } => describe_text("String", text, place),
        };
        if let Output::Value { stack, .. } | Output::Trace { stack, .. } = &output {
            description["fields"]["stack"] = explain::stack(stack).into();
        }
        self.0.push(output);
        description
    }

    pub fn add_value(&mut self, value: &Value) -> Json {
        self.add(Output::Value { value: value.clone(), stack: Stack::default() })
    }

    pub fn add_expected(&mut self, expected: &Expected) -> Json {
        let mut description = match &expected.wanted {
            Wanted::Value(value) | Wanted::Related(_, value) => self.add_value(value),
            Wanted::Words(words) => self.add(Output::Text { stream: Stream::Diagnostic, text: words.clone() }),
        };
        description["fields"]["negated"] = expected.negated.into();
        description
    }

    pub fn whole(&self, place: Place) -> anyhow::Result<&Output> {
        self.0.get(place.value).context("it asked for a value that it was never given")
    }

    fn graph(&self, place: Place) -> Option<&Value> {
        match self.0.get(place.value)? {
            Output::Value { value, .. } if (place.part as usize) < value.parts().len() => Some(value),
            _ => None,
        }
    }

    pub fn parts(&self, place: Place, side: &Side) -> Json {
        let Some(value) = self.graph(place) else { return json!([]) };
        let describe = |&part: &PartId| describe_part(value.part(part), Place { part, ..place });
        match (&value.part(place.part).shape, side) {
            (Shape::List(_, items), Side::Values) => items.iter().map(describe).collect(),
            (Shape::Record(_, entries), Side::Keys) => entries.iter().map(|(key, _)| describe(key)).collect(),
            (Shape::Record(_, entries), Side::Values) => entries.iter().map(|(_, value)| describe(value)).collect(),
            _ => json!([]),
        }
    }

    /// The printed text, in pieces for the reporter's formatters.
    pub fn stringify(&self, place: Place, limits: &Limits) -> anyhow::Result<Json> {
        let usual = Profile::SUMMARY;
        let profile = Profile {
            step: limits.tab.unwrap_or(usual.step).min(MAX_INDENT),
            depth: limits.max_expand_level.filter(|&depth| depth > 0).unwrap_or(usual.depth),
            items: limits.max_property_count.unwrap_or(usual.items),
            line: limits.max_line_length.unwrap_or(usual.line),
            ..usual
        };
        let mut pieces = match self.graph(place) {
            Some(value) => value.print_tokens(place.part, &profile),
            None => vec![(None, log_text(self.whole(place)?, &profile))],
        };
        let indent = " ".repeat(limits.indent.unwrap_or(0).min(MAX_INDENT));
        for (_, text) in pieces.iter_mut().filter(|(token, _)| *token != Some(Token::String)) {
            *text = text.replace('\n', &format!("\n{indent}"));
        }
        pieces.insert(0, (None, indent));
        Ok(json!(pieces))
    }
}

/// Words that stand for a value: a trace, or an expectation such as `Truthy`.
fn describe_text(type_name: &str, text: &str, place: Place) -> Json {
    let kind = match text {
        "Finite" => kind::FINITE,
        "Truthy" => kind::TRUTHY,
        "Falsy" => kind::FALSY,
        _ => kind::STRING,
    };
    let mut description = describe_part(&Part::text(type_name, text), place);
    description["fields"]["type"] = kind.into();
    description
}

fn describe_part(Part { ty, address, shape }: &Part, place: Place) -> Json {
    // As in as-pect, a 64-bit integer is text, since a JavaScript number cannot hold every one.
    let integer = |number: Json| if ty.width == 8 { number.to_string().into() } else { number };
    let (kind, value, size) = match shape {
        Shape::Null => (kind::CLASS, json!(0), 0),
        Shape::NullFunction => (kind::FUNCTION, json!(0), 0),
        Shape::Bool(truth) => (kind::BOOLEAN, json!(u8::from(*truth)), ty.width as usize),
        Shape::Signed(number) => (kind::INTEGER, integer(json!(number)), ty.width as usize),
        Shape::Unsigned(number) => (kind::INTEGER, integer(json!(number)), ty.width as usize),
        Shape::Float(number) => (kind::FLOAT, json!(text::number(*number)), ty.width as usize),
        Shape::String(units) => (kind::STRING, json!(decode(units)), units.len()),
        Shape::Function { name, .. } => (kind::FUNCTION, json!(name), 0),
        Shape::List(ListKind::Array, items) => (kind::ARRAY, json!(0), items.len()),
        Shape::List(ListKind::TypedArray, items) => (kind::TYPED_ARRAY, json!(0), items.len()),
        Shape::List(ListKind::Buffer, items) => (kind::ARRAY_BUFFER, json!(0), items.len()),
        Shape::List(ListKind::Set, items) => (kind::SET, json!(0), items.len()),
        Shape::Record(RecordKind::Class, entries) => (kind::CLASS, json!(0), entries.len()),
        Shape::Record(RecordKind::Map, entries) => (kind::MAP, json!(0), entries.len()),
    };
    json!({
        "place": place,
        "hasKeys": matches!(shape, Shape::Record(..)),
        "hasValues": matches!(shape, Shape::Record(..) | Shape::List(..)),
        "fields": {
            "type": kind,
            "typeName": ty.name,
            "typeId": ty.id,
            "value": value,
            "isNull": matches!(shape, Shape::Null | Shape::NullFunction),
            "nullable": ty.nullable,
            "isManaged": ty.managed,
            "negated": false,
            "offset": 0,
            "pointer": if let Shape::Function { index, .. } = shape { index } else { address },
            "signed": ty.signed,
            "size": size,
            "stack": "",
        },
    })
}
