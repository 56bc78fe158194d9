//! Questions about a module that need no more than a look at one section.

use std::collections::HashMap;

use wasmparser::{Parser, Payload};

use super::{Module, symbols};

/// The custom section in which a build for `--detect-leaks` names its classes.
const CLASS_NAMES: &str = "assay.classes";

impl Module {
    pub fn has_import(&self, module: &str, name: &str) -> bool {
        let imports = self.find_section(|payload| match payload {
            Payload::ImportSection(imports) => Some(imports.into_imports()),
            _ => None,
        });
        imports.into_iter().flatten().flatten().any(|import| (import.module, import.name) == (module, name))
    }

    /// By run-time id, without the classes of the guest library.
    pub fn class_names(&self) -> HashMap<u32, String> {
        let names = self.find_section(|payload| match payload {
            Payload::CustomSection(section) if section.name() == CLASS_NAMES => {
                serde_json::from_slice::<HashMap<u32, String>>(section.data()).ok()
            }
            _ => None,
        });
        let own = names.into_iter().flatten().filter(|(_, name)| !symbols::is_library(name));
        own.map(|(id, name)| (id, symbols::short_name(&name))).collect()
    }

    fn find_section<'a, T>(&'a self, read: impl FnMut(Payload<'a>) -> Option<T>) -> Option<T> {
        Parser::new(0).parse_all(&self.wasm).map_while(Result::ok).find_map(read)
    }
}
