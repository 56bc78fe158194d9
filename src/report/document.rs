//! What the JSON and XML documents of all formats have in common.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, Event};

pub type Xml = Writer<Vec<u8>>;

/// Indented by two spaces, with a final line end.
pub fn json(document: &impl serde::Serialize) -> anyhow::Result<Vec<u8>> {
    let mut text = serde_json::to_vec_pretty(document)?;
    text.push(b'\n');
    Ok(text)
}

/// A declaration and then what `root` writes, indented by two spaces, with a final line end.
pub fn xml(root: impl FnOnce(&mut Xml) -> io::Result<()>) -> io::Result<Vec<u8>> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    root(&mut xml)?;
    xml.write_indent()?;
    Ok(xml.into_inner())
}
