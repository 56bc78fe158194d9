//! The facts about a module that rewriting and naming need.

use std::collections::HashMap;
use std::ops::Range;

use wasmparser::{
    BinaryReader, CompositeInnerType, ElementItems, ElementKind, ExternalKind, FuncType, FunctionBody, GlobalType,
    KnownCustom, MemoryType, Name, NameMap, Operator, Parser, Payload, TypeRef, ValType,
};

use super::{Error, Imported, ImportedKind};

/// Where WASI and the loader look for the memory.
pub const USUAL_MEMORY_NAME: &str = "memory";

#[derive(Default)]
pub struct Outline {
    /// Absent for a type that is not a function's.
    pub types: Vec<Option<FuncType>>,
    /// The type of each function that the module defines.
    function_types: Vec<u32>,
    pub imports: Vec<Imported>,
    pub imported_functions: u32,
    pub code_start: usize,
    /// The code of each function that the module defines.
    pub bodies: Vec<Range<usize>>,
    pub function_names: HashMap<u32, String>,
    pub function_exports: HashMap<String, u32>,
    pub exports_memory: bool,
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

    /// Only for a function that the module defines, as is its signature.
    pub fn body<'a>(&self, wasm: &'a [u8], function: u32) -> Option<FunctionBody<'a>> {
        let code = self.bodies.get(function.checked_sub(self.imported_functions)? as usize)?;
        Some(FunctionBody::new(BinaryReader::new(wasm.get(code.clone())?, code.start)))
    }

    pub fn function_at(&self, offset: u32) -> Option<u32> {
        let defined = self.bodies.partition_point(|code| code.start <= offset as usize).checked_sub(1)?;
        Some(self.imported_functions + defined as u32)
    }

    pub fn signature(&self, function: u32) -> Option<&FuncType> {
        let ty = self.function_types.get(function.checked_sub(self.imported_functions)? as usize)?;
        self.types.get(*ty as usize)?.as_ref()
    }

    pub fn is_stack_check(&self, function: u32) -> bool {
        self.function_name(function) == Some("~stack_check")
    }

    /// The index and type of each mutable global.
    pub fn state(&self) -> impl Iterator<Item = (u32, ValType)> {
        (0..)
            .zip(&self.globals)
            .filter(|(_, global)| global.mutable)
            .map(|(index, global)| (index, global.content_type))
    }

    pub fn function_name(&self, function: u32) -> Option<&str> {
        self.function_names.get(&function).map(String::as_str)
    }

    /// Whether it belongs to the allocator or the collector, whose heap must never be left half changed.
    pub fn is_runtime(&self, function: u32) -> bool {
        self.function_name(function).is_some_and(|name| {
            name.starts_with("~lib/rt/") || ["~visit", "#__visit", "~stack_check"].iter().any(|end| name.ends_with(end))
        })
    }

    fn add(&mut self, payload: Payload<'_>) -> wasmparser::Result<()> {
        match payload {
            Payload::TypeSection(groups) => {
                for group in groups {
                    self.types.extend(group?.into_types().map(|ty| match ty.composite_type.inner {
                        CompositeInnerType::Func(signature) => Some(signature),
                        _ => None,
                    }));
                }
            }
            Payload::FunctionSection(types) => self.function_types = types.into_iter().collect::<Result<_, _>>()?,
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    self.add_import(import?);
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
                    self.exports_memory |= export.name == USUAL_MEMORY_NAME;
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
            Payload::CodeSectionStart { range, .. } => self.code_start = range.start,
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

    fn add_import(&mut self, import: wasmparser::Import<'_>) {
        let kind = match import.ty {
            TypeRef::Func(_) | TypeRef::FuncExact(_) => {
                self.imported_functions += 1;
                ImportedKind::Function
            }
            TypeRef::Memory(memory) => {
                (self.memory, self.imports_memory) = (Some(memory), true);
                ImportedKind::Memory
            }
            TypeRef::Global(global) => {
                self.globals.push(global);
                ImportedKind::Other
            }
            TypeRef::Table(_) | TypeRef::Tag(_) => ImportedKind::Other,
        };
        self.imports.push(Imported { module: import.module.to_owned(), name: import.name.to_owned(), kind });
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
