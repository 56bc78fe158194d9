//! Names and source positions for the places that engines report.

use std::ops::Range;

use sourcemap::{RawToken, SourceMap};

use super::additions::Layout;
use super::outline::Outline;
use super::{CodePosition, Module, Prepared};
use crate::results::{Frame, Location};

/// Where the guest library's sources and functions are, ours and as-pect's.
const LIBRARY_PATHS: [&str; 3] = ["~lib/assay/", "~lib/@as-pect/assembly/", "node_modules/@as-pect/assembly/"];

const ANONYMOUS: &str = "<anonymous>";

/// A decoded source map.
pub(super) struct Positions {
    map: SourceMap,
    /// Those outside the guest library, in the order of their offsets, which source maps call columns.
    tokens: Vec<RawToken>,
    /// The same in the order of the source.
    by_source: Vec<RawToken>,
}

impl Module {
    /// The frames that a user wants to see: none of the guest library's, and none that the compiler made up.
    pub fn frames(&self, positions: &[CodePosition]) -> Vec<Frame> {
        let Ok(prepared) = self.prepared() else { return Vec::new() };
        let mut frames = Vec::new();
        let offsets: Vec<_> =
            positions.iter().flat_map(|position| self.original_offsets(prepared, *position)).collect();
        for offset in offsets.into_iter().rev() {
            frames.extend(self.frame(&prepared.outline, offset, frames.is_empty()));
        }
        frames.reverse();
        frames
    }

    /// The name of the function in a slot of the table.
    pub fn table_function_name(&self, slot: u32) -> Option<&str> {
        let outline = &self.prepared().ok()?.outline;
        outline.function_name(*outline.table.get(&slot)?)
    }

    /// That name as the source has it.
    pub fn short_table_function_name(&self, slot: u32) -> Option<String> {
        self.table_function_name(slot).map(|name| short_name(name.trim_end_matches("@varargs")))
    }

    /// The place at an offset from the start of the prepared module, if that is in one of its own functions.
    pub fn position_at(&self, offset: u32) -> Option<CodePosition> {
        let prepared = self.prepared().ok()?;
        let bodies = &prepared.rewritten.bodies;
        let defined = bodies.partition_point(|(code, _)| code.end <= offset as usize);
        let function = self.layout(prepared).function(prepared.outline.imported_functions + defined as u32);
        bodies.get(defined)?.0.contains(&(offset as usize)).then_some(CodePosition { function, offset: Some(offset) })
    }

    /// Whether the instruction at the place turns a float into an integer, and traps if it cannot.
    pub fn is_truncation(&self, position: CodePosition) -> bool {
        let opcode = self.prepared_bytes().ok().and_then(|bytes| bytes.get(position.offset? as usize));
        // The opcodes of `i32.trunc_*` and `i64.trunc_*`.
        matches!(opcode, Some(0xa8..=0xab | 0xae..=0xb1))
    }

    /// Whether the place is in the allocator or the collector.
    pub fn is_in_runtime(&self, position: CodePosition) -> bool {
        self.prepared().is_ok_and(|prepared| {
            let innermost = self.original_offsets(prepared, position).first().copied();
            innermost
                .and_then(|offset| prepared.outline.function_at(offset))
                .is_some_and(|it| prepared.outline.is_runtime(it) && !prepared.outline.is_stack_check(it))
        })
    }

    /// Where the function in a slot of the table begins, if it is the user's.
    pub fn start_of(&self, slot: u32) -> Option<Frame> {
        let outline = &self.prepared().ok()?.outline;
        let code = outline.bodies.get(outline.table.get(&slot)?.checked_sub(outline.imported_functions)? as usize)?;
        let frame = self.frame(outline, code.start as u32, true)?;
        Some(Frame { location: Some(frame.start.clone()?), ..frame })
    }

    /// A place that the guest named itself, with its line if the source map has it, unless it is the library's.
    pub fn reported_location(&self, place: Location) -> Option<Location> {
        (!is_library(&place.path)).then(|| self.location(place.path, place.line, place.column))
    }

    fn location(&self, path: String, line: u32, column: u32) -> Location {
        let text = self.positions().and_then(|Positions { map, .. }| {
            let source = map.sources().position(|source| source == path)?;
            let text = map.get_source_contents(source as u32)?.lines().nth(line.checked_sub(1)? as usize)?;
            Some(text.to_owned())
        });
        Location { path, line, column, text }
    }

    /// One for each frame that the place stands for, from the innermost.
    fn original_offsets(&self, prepared: &Prepared, position: CodePosition) -> Vec<u32> {
        let function = self.layout(prepared).original_function(position.function);
        let defined = function.checked_sub(prepared.outline.imported_functions);
        let Some((code, origins)) = defined.and_then(|defined| prepared.rewritten.bodies.get(defined as usize)) else {
            return Vec::new();
        };
        // Without an offset, as in a function's prologue, the function's own start is the best there is.
        origins.of(position.offset.map_or(0, |offset| offset.saturating_sub(code.start as u32))).collect()
    }

    fn frame(&self, outline: &Outline, offset: u32, is_outermost: bool) -> Option<Frame> {
        let function = outline.function_at(offset)?;
        let original = &outline.bodies[(function - outline.imported_functions) as usize];
        let name = outline.function_name(function);
        if name.is_some_and(is_hidden) {
            return None;
        }
        let code = original.start as u32..original.end as u32;
        let location = self.locate(&code, offset);
        let function = name.map_or_else(|| format!("<function {function}>"), short_name);
        let start = is_outermost.then(|| self.start(&code, function == ANONYMOUS)).flatten();
        Some(Frame { function, location, start })
    }

    /// A source map has no place for a function itself, so a named one starts with its first code. A function
    /// expression is also a value in the code around it: the last place of other code before its own.
    fn start(&self, function: &Range<u32>, is_expression: bool) -> Option<Location> {
        let Positions { tokens, by_source, .. } = self.positions()?;
        let inside = |token: &&RawToken| function.contains(&token.dst_col);
        let first = tokens.get(tokens.partition_point(|token| token.dst_col < function.start)).filter(inside)?;
        let (before, _) =
            by_source.split_at(by_source.partition_point(|token| source_order(token) < source_order(first)));
        let value = before.iter().rfind(|token| !inside(token));
        self.token_location(value.filter(|token| is_expression && token.src_id == first.src_id).unwrap_or(first))
    }

    /// Code without a position of the user's, such as inlined library code, takes the nearest one in its function.
    fn locate(&self, function: &Range<u32>, offset: u32) -> Option<Location> {
        let Positions { tokens, .. } = self.positions()?;
        let (before, after) = tokens.split_at(tokens.partition_point(|token| token.dst_col <= offset));
        let inside = |token: &&RawToken| function.contains(&token.dst_col);
        self.token_location(before.iter().rev().take_while(inside).chain(after.iter().take_while(inside)).next()?)
    }

    fn token_location(&self, token: &RawToken) -> Option<Location> {
        let path = self.positions()?.map.get_source(token.src_id)?;
        Some(self.location(path.to_owned(), token.src_line + 1, token.src_col + 1))
    }

    fn layout<'a>(&self, prepared: &'a Prepared) -> Layout<'a> {
        Layout { outline: &prepared.outline, needs: self.needs, memory: self.memory }
    }

    fn positions(&self) -> Option<&Positions> {
        let decode = || {
            let mut map = SourceMap::from_slice(&self.source_map).ok()?;
            map.set_source_root(None::<&str>);
            let tokens = map.tokens().filter(|token| token.get_source().is_some_and(|path| !is_library(path)));
            let tokens: Vec<_> = tokens.map(|token| token.get_raw_token()).collect();
            let mut by_source = tokens.clone();
            by_source.sort_by_key(source_order);
            Some(Positions { map, tokens, by_source })
        };
        self.positions.get_or_init(decode).as_ref()
    }
}

fn source_order(token: &RawToken) -> (u32, u32, u32) {
    (token.src_id, token.src_line, token.src_col)
}

pub(super) fn is_library(path: &str) -> bool {
    LIBRARY_PATHS.iter().any(|library| path.starts_with(library))
}

fn is_hidden(function: &str) -> bool {
    let function = function.strip_prefix("start:").unwrap_or(function);
    is_library(function)
        || ["~start", "~stack_check"].contains(&function)
        || function.starts_with("export:")
        || ["@override", "@virtual", "@varargs"].iter().any(|stub| function.ends_with(stub))
        || ["#__assay", "#__aspectStrictEquals", "#__aspectAdd"].iter().any(|method| function.contains(method))
}

/// The compiler's name for a function, without the paths in it.
pub(super) fn short_name(function: &str) -> String {
    let without_paths: String = function
        .split_inclusive(['<', '>', ',', '(', ')'])
        .map(|segment| segment.rsplit_once('/').map_or(segment, |(_, name)| name))
        .collect();
    match without_paths.rsplit_once('~') {
        Some((_, inner)) if inner.starts_with("anonymous|") => ANONYMOUS.to_owned(),
        Some((_, inner)) => inner.to_owned(),
        None if function.starts_with("start:") => "<top level>".to_owned(),
        None => without_paths,
    }
}

#[cfg(test)]
mod tests {
    use super::short_name;

    #[test]
    fn names_lose_their_paths() {
        assert_eq!(short_name("my code/ratio/ratio"), "ratio");
        assert_eq!(short_name("~lib/map/Map<~lib/string/String,a/b/Point>#get"), "Map<String,Point>#get");
        assert_eq!(short_name("start:a/b.spec~anonymous|0~anonymous|12"), "<anonymous>");
        assert_eq!(short_name("start:a/b.spec~anonymous|0~helper"), "helper");
        assert_eq!(short_name("start:a/b.spec"), "<top level>");
    }
}
