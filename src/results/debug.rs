//! as-harness's debug events. They are worked out from a node's traces and failures, so no source is rewritten.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Kind, Location, Node, Output, Phase, Stack};
use crate::value::text;

/// The body or hook that was running, with the node that owns it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Caller {
    pub kind: Kind,
    pub name: String,
    /// The positions among siblings that lead to the node from the root.
    pub index: Vec<u32>,
    pub phase: Phase,
}

#[derive(Clone, Debug)]
pub struct AbortCall {
    pub caller: Caller,
    /// The place that the guest passed.
    pub place: Option<Location>,
}

/// A call of `trace` or `abort`. It serializes to the shape that custom harnesses expect, and displays as report lines.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DebugEvent {
    pub source: Source,
    pub message: String,
    pub values: Vec<f64>,
    pub location: Option<Place>,
    /// The callbacks that were running. Ancestors have returned by then, so there is one.
    pub crumbs: [Crumb; 1],
    pub engine_stack: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Trace,
    Abort,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Place {
    file_name: String,
    line: u32,
    column: u32,
}

/// The numbers are as-harness's.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Crumb {
    kind: u8,
    node_kind: u8,
    hook_kind: u8,
    name: String,
    source_file: String,
    source_line: u32,
    source_column: u32,
    node_index: Vec<u32>,
}

impl Node {
    /// Its traces and then its aborts.
    pub fn debug_events(&self) -> Vec<DebugEvent> {
        let traces = self.output.iter().filter_map(|output| {
            let Output::Trace { message, numbers, stack, caller } = output else { return None };
            Some(DebugEvent { values: numbers.clone(), ..DebugEvent::new(Source::Trace, message, stack, caller) })
        });
        // Only its steps remember the abort of a test that was expected to fail.
        let excused = self.steps.iter().filter(|_| self.failures.is_empty()).filter_map(|step| step.failure.as_deref());
        let aborts = self.failures.iter().chain(excused).filter_map(|failure| {
            let AbortCall { caller, place } = failure.abort.as_deref()?;
            let message = failure.message.as_deref().unwrap_or_default();
            let event = DebugEvent::new(Source::Abort, message, &failure.stack, caller);
            let named = place.as_ref().filter(|place| place.is_in_project()).map(Place::of);
            Some(DebugEvent { location: named.or(event.location), ..event })
        });
        traces.chain(aborts).collect()
    }
}

impl DebugEvent {
    fn new(source: Source, message: &str, stack: &Stack, caller: &Caller) -> Self {
        Self {
            source,
            message: message.to_owned(),
            values: Vec::new(),
            location: stack.location().map(Place::of),
            crumbs: [Crumb::new(caller, stack.last().and_then(|callback| callback.start.as_ref()))],
            engine_stack: stack.iter().map(ToString::to_string).collect(),
        }
    }
}

impl Crumb {
    fn new(caller: &Caller, start: Option<&Location>) -> Self {
        let (body_kind, node_kind) = match caller.kind {
            Kind::Test => (2, 1),
            Kind::Group if caller.index.is_empty() => (1, 0),
            Kind::Group => (1, 2),
        };
        let (kind, hook_kind) = match caller.phase {
            Phase::Body => (body_kind, 0),
            Phase::Hook(hook) => (3, hook.code()),
        };
        let (source_file, source_line, source_column) =
            start.map(|start| (start.path.clone(), start.line, start.column)).unwrap_or_default();
        let (name, node_index) = (caller.name.clone(), caller.index.clone());
        Self { kind, node_kind, hook_kind, name, source_file, source_line, source_column, node_index }
    }
}

impl Place {
    fn of(location: &Location) -> Self {
        Self { file_name: location.path.clone(), line: location.line, column: location.column }
    }
}

impl fmt::Display for DebugEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", if self.source == Source::Trace { "trace" } else { "abort" }, self.message)?;
        if !self.values.is_empty() {
            write!(f, " ({})", text::numbers(&self.values))?;
        }
        if let Some(Place { file_name, line, column }) = &self.location {
            write!(f, " at {file_name}:{line}:{column}")?;
        }
        let [Crumb { kind, node_kind, hook_kind, name, source_file, source_line, source_column, node_index }] =
            &self.crumbs;
        write!(f, "\n  crumb: {name} kind={kind} hook={hook_kind} nodeKind={node_kind} ")?;
        // An optimised build may not say where its functions start.
        if !source_file.is_empty() {
            write!(f, "at {source_file}:{source_line}:{source_column} ")?;
        }
        write!(f, "{node_index:?}")?;
        self.engine_stack.iter().try_for_each(|frame| write!(f, "\n  stack: {frame}"))
    }
}
