//! The one step that adds what engines lack.

use std::collections::HashMap;
use std::ops::Range;

use wasm_encoder::reencode::{self, Reencode, utils};
use wasm_encoder::{
    CodeSection, ConstExpr, CustomSection, EntityType, ExportKind, ExportSection, FunctionSection, GlobalSection,
    GlobalType, ImportSection, MemorySection, MemoryType, RawSection, SectionId, TableSection, TypeSection, ValType,
};
use wasmparser::{ImportSectionReader, KnownCustom, Parser, Payload, TypeRef};

use super::additions::{Added, AddedGlobal, Layout};
use super::body;
use super::interface::{VARIANT_MARK, constant};
use super::outline::{Outline, USUAL_MEMORY_NAME};
use super::splice::Origins;
use super::{Error, Imported, MemoryLimits, MemoryShape, Needs, TICK_IMPORT, dwarf, export};

pub struct Rewritten {
    pub bytes: Vec<u8>,
    /// For each function that the module defines, where its code is now and how that maps to the original.
    pub bodies: Vec<(Range<usize>, Origins)>,
    pub imports: Vec<Imported>,
    pub memory: MemoryShape,
    pub code_start: usize,
}

pub fn rewrite(wasm: &[u8], outline: &Outline, needs: Needs, limits: MemoryLimits) -> Result<Rewritten, Error> {
    let memory = outline.memory.ok_or(Error::Lacks("memory"))?;
    if !outline.function_exports.contains_key(export::CALL) {
        return Err(Error::Lacks("`__call` export"));
    }
    if let Some(maximum) = limits.maximum.filter(|maximum| memory.initial > u64::from(*maximum)) {
        return Err(Error::TooLarge { needed: memory.initial, maximum });
    }
    let mut rewriter = Rewriter { layout: Layout { outline, needs, memory: limits }, sections: Sections::default() };
    let origins = rewriter.copy(wasm)?;
    let given = if outline.imports_memory { limits.initial.into() } else { 0 };
    let initial = memory.initial.max(memory.maximum.map_or(given, |maximum| maximum.min(given)));
    rewriter.append(MemoryType { minimum: initial, ..memory.into() })?;
    let bytes = rewriter.sections.assemble(wasm, needs);
    let Outline { bodies, imports, code_start, .. } = Outline::read(&bytes)?;
    let memory = match outline.imports_memory {
        true => MemoryShape { initial, maximum: memory.maximum, shared: memory.shared },
        false => MemoryShape { initial: limits.initial.into(), maximum: limits.maximum.map(u64::from), shared: false },
    };
    Ok(Rewritten { bytes, bodies: bodies.into_iter().zip(origins).collect(), imports, memory, code_start })
}

impl From<reencode::Error> for Error {
    fn from(error: reencode::Error) -> Self {
        Self::Invalid(error.to_string())
    }
}

#[derive(Default)]
struct Sections {
    types: TypeSection,
    imports: ImportSection,
    functions: FunctionSection,
    tables: TableSection,
    memories: MemorySection,
    globals: GlobalSection,
    exports: ExportSection,
    elements: wasm_encoder::ElementSection,
    code: CodeSection,
    /// Those that are copied as they are, by id.
    untouched: Vec<(u8, Range<usize>)>,
    names: wasm_encoder::NameSection,
}

impl Sections {
    /// Imported globals have the first indices, so those that are defined in their place keep them.
    fn add_imports(&mut self, imports: ImportSectionReader<'_>, mut layout: &Layout<'_>) -> Result<(), Error> {
        let needs = layout.needs;
        let mut first_types = HashMap::new();
        for import in imports.into_imports() {
            let wasmparser::Import { module, name, ty } = import?;
            match ty {
                TypeRef::Memory(_) if needs.self_contained => {}
                TypeRef::Table(table) if needs.self_contained => _ = self.tables.table(layout.table_type(table)?),
                TypeRef::Global(global) if needs.self_contained => {
                    let value = constant(module, name).filter(|_| global.content_type == wasmparser::ValType::F64);
                    let missing = || Error::MissingGlobal { module: module.to_owned(), name: name.to_owned() };
                    self.globals
                        .global(layout.global_type(global)?, &ConstExpr::f64_const(value.ok_or_else(missing)?.into()));
                }
                TypeRef::Func(ty)
                    if needs.distinct_imports && ty != *first_types.entry((module, name)).or_insert(ty) =>
                {
                    self.imports.import(module, &format!("{name}{VARIANT_MARK}{ty}"), EntityType::Function(ty));
                }
                ty => _ = self.imports.import(module, name, layout.entity_type(ty)?),
            }
        }
        Ok(())
    }

    fn assemble(self, wasm: &[u8], needs: Needs) -> Vec<u8> {
        let copy = |module: &mut wasm_encoder::Module, wanted: SectionId| {
            for (id, range) in self.untouched.iter().filter(|(id, _)| *id == wanted as u8) {
                module.section(&RawSection { id: *id, data: &wasm[range.clone()] });
            }
        };
        let mut module = wasm_encoder::Module::new();
        module.section(&self.types).section(&self.imports).section(&self.functions);
        module.section(&self.tables).section(&self.memories);
        copy(&mut module, SectionId::Tag);
        module.section(&self.globals).section(&self.exports).section(&self.elements);
        copy(&mut module, SectionId::DataCount);
        module.section(&self.code);
        copy(&mut module, SectionId::Data);
        module.section(&self.names);
        copy(&mut module, SectionId::Custom);
        for (name, data) in dwarf::SECTIONS.into_iter().filter(|_| needs.debug_sections) {
            module.section(&CustomSection { name: name.into(), data: data.into() });
        }
        module.finish()
    }
}

struct Rewriter<'a> {
    layout: Layout<'a>,
    sections: Sections,
}

impl Reencode for &Layout<'_> {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, reencode::Error> {
        Ok(self.function(function))
    }
}

impl Rewriter<'_> {
    /// Copies the module's own contents, and returns the origins of each body.
    fn copy(&mut self, wasm: &[u8]) -> Result<Vec<Origins>, Error> {
        let Self { layout, sections } = self;
        let mut layout = &*layout;
        let mut origins = Vec::new();
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::TypeSection(types) => layout.parse_type_section(&mut sections.types, types)?,
                Payload::ImportSection(imports) => sections.add_imports(imports, layout)?,
                Payload::FunctionSection(types) => layout.parse_function_section(&mut sections.functions, types)?,
                Payload::TableSection(tables) => layout.parse_table_section(&mut sections.tables, tables)?,
                Payload::GlobalSection(globals) => layout.parse_global_section(&mut sections.globals, globals)?,
                Payload::ExportSection(exports) => layout.parse_export_section(&mut sections.exports, exports)?,
                Payload::ElementSection(elements) => layout.parse_element_section(&mut sections.elements, elements)?,
                Payload::CodeSectionEntry(code) => {
                    let function = layout.outline.imported_functions + origins.len() as u32;
                    let (code, its_origins) = body::rewrite(wasm, &code, function, layout)?;
                    sections.code.raw(&code);
                    origins.push(its_origins);
                }
                Payload::MemorySection(_) | Payload::StartSection { .. } | Payload::CodeSectionStart { .. } => {}
                Payload::CustomSection(custom) if let KnownCustom::Name(names) = custom.as_known() => {
                    for names in names {
                        if let wasmparser::Name::Function(names) = names? {
                            sections.names.functions(&utils::name_map(names, |index| layout.function_index(index))?);
                        }
                    }
                }
                other => sections.untouched.extend(other.as_section()),
            }
        }
        Ok(origins)
    }

    fn append(&mut self, memory: MemoryType) -> Result<(), Error> {
        let Self { layout, sections } = self;
        let outline = layout.outline;
        let (nullary, unary) = (outline.types.len() as u32, outline.types.len() as u32 + 1);
        sections.types.ty().function([], []);
        sections.types.ty().function([ValType::I32], [ValType::I32]);
        sections.imports.import(TICK_IMPORT.0, TICK_IMPORT.1, EntityType::Function(nullary));
        for added in Added::ALL {
            sections.functions.function(if added.is_unary() { unary } else { nullary });
            sections.code.function(&layout.body(added)?);
        }
        for _ in 0..AddedGlobal::COUNT {
            let ty = GlobalType { val_type: ValType::I32, mutable: true, shared: false };
            sections.globals.global(ty, &ConstExpr::i32_const(0));
        }
        for _ in layout.split_vectors().flat_map(|(_, halves)| halves) {
            let ty = GlobalType { val_type: ValType::I64, mutable: true, shared: false };
            sections.globals.global(ty, &ConstExpr::i64_const(0));
        }
        if layout.needs.self_contained || !outline.imports_memory {
            // A spec has one thread, so sharing would only let `atomic.wait` block for ever.
            sections.memories.memory(MemoryType { shared: false, ..memory });
        }

        let exports = &mut sections.exports;
        exports.export(export::MEMORY, ExportKind::Memory, 0);
        if !outline.exports_memory {
            exports.export(USUAL_MEMORY_NAME, ExportKind::Memory, 0);
        }
        exports.export(export::START, ExportKind::Func, layout.added(Added::Start));
        exports.export(export::COLLECT, ExportKind::Func, layout.added(Added::Collect));
        exports.export(export::RECOVER, ExportKind::Func, layout.added(Added::Recover));
        exports.export(export::SPLIT_VECTORS, ExportKind::Func, layout.added(Added::SplitVectors));
        exports.export(export::JOIN_VECTORS, ExportKind::Func, layout.added(Added::JoinVectors));
        exports.export(export::STACK_POINTER, ExportKind::Global, layout.stack_pointer());
        exports.export(export::SPARE_PAGES, ExportKind::Global, layout.global(AddedGlobal::SparePages));
        exports.export(export::FUEL, ExportKind::Global, layout.global(AddedGlobal::Fuel));
        for index in layout.state_globals() {
            exports.export(&format!("{}{index}", export::STATE_PREFIX), ExportKind::Global, index);
        }
        Ok(())
    }
}
