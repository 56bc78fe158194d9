//! The compiler's outputs that can be written beside a spec.

use super::Build;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Artifact {
    Module,
    SourceMap,
    Text,
    Bindings,
    BindingTypes,
}

impl Artifact {
    /// In place of the spec's own. A plain `js` could overwrite a test in JavaScript.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Module => "wasm",
            Self::SourceMap => "wasm.map",
            Self::Text => "wat",
            Self::Bindings => "bindings.js",
            Self::BindingTypes => "bindings.d.ts",
        }
    }

    pub fn of(self, build: &Build) -> &[u8] {
        match self {
            Self::Module => &build.wasm,
            Self::SourceMap => &build.source_map,
            Self::Text => &build.text,
            Self::Bindings => &build.bindings[0],
            Self::BindingTypes => &build.bindings[1],
        }
    }

    /// What makes asc produce it, unless every build does.
    pub(super) fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Text => &["--textFile", "output.wat"],
            Self::Bindings => &["--bindings", "raw"],
            Self::Module | Self::SourceMap | Self::BindingTypes => &[],
        }
    }
}
