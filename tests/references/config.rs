//! `docs/config.md`, from the types that editors see, which must in turn name the keys that assay reads.

use std::collections::BTreeSet;

use serde::de::{Deserialize, Deserializer, Error as _, Visitor, value::Error};

use crate::{check, table};

const TYPES: &str = include_str!("../../npm/as-assay/config.d.ts");
const INTERFACE: &str = "export interface Config {";

#[test]
fn the_page_on_the_config_is_current() {
    let rows = keys().map(|(name, kind, meaning)| vec![format!("`{name}`"), format!("`{kind}`"), meaning]);
    let helpers = TYPES.split_once(INTERFACE).unwrap().0.trim();
    let (introduction, keys) = (include_str!("config.md"), table(&["Key", "Type", "Meaning"], rows));
    let page = format!("{introduction}\n## Keys\n\n{keys}\n## Types\n\n```ts\n{helpers}\n```\n");
    check("config.md", &page, "npm/as-assay/config.d.ts and tests/references");
}

#[test]
fn the_types_name_every_key_and_no_other() {
    let mut read = BTreeSet::new();
    assay::settings::Config::deserialize(FieldNames(&mut read)).unwrap_err();
    // Node keeps these two functions, and tells assay only whether they supply imports.
    read.remove("suppliesImports");
    read.extend(["imports", "instantiate"]);
    let mut typed: Vec<_> = keys().map(|(name, ..)| name).collect();
    typed.sort();
    assert_eq!(typed, Vec::from_iter(read), "npm/as-assay/config.d.ts is stale");
}

/// The name, type and comment of each member of the interface.
fn keys() -> impl Iterator<Item = (&'static str, &'static str, String)> {
    TYPES.split_once(INTERFACE).unwrap().1.split("  /**").skip(1).map(|member| {
        let (comment, declaration) = member.split_once(" */").unwrap();
        let (name, kind) = declaration.split_once(';').unwrap().0.trim().split_once("?: ").unwrap();
        (name, kind, comment.split_whitespace().filter(|word| *word != "*").collect::<Vec<_>>().join(" "))
    })
}

/// Notes the fields that a struct asks for, and gives it nothing.
struct FieldNames<'a>(&'a mut BTreeSet<&'static str>);

impl<'de> Deserializer<'de> for FieldNames<'_> {
    type Error = Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.0.extend(fields);
        self.deserialize_any(visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("only the names are wanted"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
