//! The facts about a module that rewriting and naming need.

use std::collections::HashMap;
use std::ops::Range;

use wasmparser::{
    ElementItems, ElementKind, ExternalKind, GlobalType, KnownCustom, MemoryType, Name, NameMap, Operator, Parser,
    Payload, TypeRef,
};

use super::Error;

#[derive(Default)]
pub struct Outline {
    pub type_count: u32,
    pub imported_functions: u32,
    /// The code of each function that the module defines.
    pub bodies: Vec<Range<usize>>,
    pub function_names: HashMap<u32, String>,
    pub function_exports: HashMap<String, u32>,
    pub start: Option<u32>,
    /// The function in each slot of the table.
    pub table: HashMap<u32, u32>,
    pub memory: Option<MemoryType>,
    pub imports_memory: bool,
    pub globals: Vec<GlobalType>,
    pub stack_pointer: Option<u32>,
}

impl Outline {
    pub fn read(wasm: &[u8]) -> Result<Self, Error> {
        let mut outline = Self::default();
        for payload in Parser::new(0).parse_all(wasm) {
            outline.add(payload?)?;
        }
        Ok(outline)
    }

    pub fn function_count(&self) -> u32 {
        self.imported_functions + self.bodies.len() as u32
    }

    pub fn function_name(&self, function: u32) -> Option<&str> {
        self.function_names.get(&function).map(String::as_str)
    }

    /// Whether it belongs to the allocator or the collector, whose heap must never be left half changed.
    pub fn is_runtime(&self, function: u32) -> bool {
        self.function_name(function)
            .is_some_and(|name| name.starts_with("~lib/rt/") || name.ends_with("~visit") || name.ends_with("#__visit"))
    }

    fn add(&mut self, payload: Payload<'_>) -> wasmparser::Result<()> {
        match payload {
            Payload::TypeSection(groups) => {
                for group in groups {
                    self.type_count += group?.types().len() as u32;
                }
            }
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    self.add_import(import?.ty);
                }
            }
            Payload::MemorySection(memories) => {
                self.memory = self.memory.or(memories.into_iter().next().transpose()?)
            }
            Payload::GlobalSection(globals) => {
                for global in globals {
                    self.globals.push(global?.ty);
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    if export.kind == ExternalKind::Func {
                        self.function_exports.insert(export.name.to_owned(), export.index);
                    }
                }
            }
            Payload::StartSection { func, .. } => self.start = Some(func),
            Payload::ElementSection(elements) => {
                for element in elements {
                    self.add_element(element?)?;
                }
            }
            Payload::CodeSectionEntry(body) => self.bodies.push(body.range()),
            Payload::CustomSection(section) => {
                if let KnownCustom::Name(names) = section.as_known() {
                    for names in names {
                        self.add_names(names?)?;
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add_import(&mut self, ty: TypeRef) {
        match ty {
            TypeRef::Func(_) | TypeRef::FuncExact(_) => self.imported_functions += 1,

            TypeRef::Memory(memory) => (self.memory, self.imports_memory) = (Some(memory), true),
            TypeRef::Global(global) => {
                self.globals.push(global);
            }
            TypeRef::Table(_) | TypeRef::Tag(_) => {}
        }
    }

    fn add_element(&mut self, element: wasmparser::Element<'_>) -> wasmparser::Result<()> {
        if let (ElementKind::Active { offset_expr, .. }, ElementItems::Functions(functions)) =
            (element.kind, element.items)
            && let Operator::I32Const { value } = offset_expr.get_operators_reader().read()?
        {
            for (slot, function) in (value.cast_unsigned()..=u32::MAX).zip(functions) {
                self.table.insert(slot, function?);
            }
        }
        Ok(())
    }

    fn add_names(&mut self, names: Name<'_>) -> wasmparser::Result<()> {
        match names {
            Name::Function(names) => self.function_names = by_index(names)?,
            Name::Global(names) => {
                let mut names = by_index(names)?.into_iter();
                self.stack_pointer =
                    names.find(|(_, name)| name == "~lib/memory/__stack_pointer").map(|(index, _)| index);
            }
            _ => {}
        }
        Ok(())
    }
}

fn by_index(names: NameMap<'_>) -> wasmparser::Result<HashMap<u32, String>> {
    names.into_iter().map(|naming| naming.map(|naming| (naming.index, naming.name.to_owned()))).collect()
}
