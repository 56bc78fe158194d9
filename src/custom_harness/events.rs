//! as-harness's events, worked out from what a test's run has left in its node.

use serde_json::{Value, json};

use super::report::Placed;
use crate::report::as_harness::fail_message;
use crate::report::explain;
use crate::results::{Cause, Failure, Node, Output, Phase, Status, Step, Stream};
use crate::traversal::Probe;
use crate::value::Profile;

/// The answer to `discover` or `run`. `root` holds the nodes on the way to `index`.
pub fn of_probe(probe: Probe, index: &[u32], root: Option<&Node>) -> Value {
    let found = root.and_then(|root| index.iter().try_fold(Placed::root(root), |above, ordinal| above.child(*ordinal)));
    let (ok, events) = match (found.filter(|found| !found.node.is_hidden()), probe) {
        (None, _) => (false, Vec::new()),
        (Some(found), Probe::Discover) => {
            let nodes = (!index.is_empty()).then(|| found.clone()).into_iter().chain(found.children());
            (found.node.status != Status::Failed, nodes.map(|node| event("nodeFound", node.describe())).collect())
        }
        (Some(found), Probe::Run) if found.node.ran() => (failures(found.node).next().is_none(), of_test(&found)),
        (Some(_), Probe::Run) => (true, Vec::new()),
    };
    json!({ "ok": ok, "events": events })
}

pub fn of_test(test: &Placed<'_>) -> Vec<Value> {
    let node = test.node;
    let about = |depth: usize| json!({ "nodeIndex": test.index.get(..depth), "nodeId": test.ids.get(depth) });
    let own = about(test.index.len());
    let mut debug = node.debug_events().into_iter().map(|debug| event("debug", json!(debug)));
    let mut outputs = node.output.iter().map(|output| match output {
        Output::Trace { .. } => debug.next().unwrap_or_default(),
        Output::Text { stream: Stream::Diagnostic, text } => {
            event("diagnostic", json!({ "nodeIndex": test.index, "message": text }))
        }
        Output::Text { .. } | Output::Value { .. } => {
            let message = explain::output(output, &Profile::SUMMARY);
            event("log", json!({ "message": message, "source": "trace", "values": [] }))
        }
    });

    let mut events = vec![event("nodeStart", own.clone())];
    for Step { phase, owner_depth, output_count, failure } in &node.steps {
        let Phase::Hook(kind) = phase else {
            events.extend(outputs.by_ref().take(*output_count));
            events.extend(failure.iter().flat_map(|failure| failed("nodeFail", own.clone(), failure)));
            continue;
        };
        let mut hook = about(*owner_depth);
        hook["hook"] = kind.code().into();
        events.push(event("callbackStart", hook.clone()));
        events.extend(outputs.by_ref().take(*output_count));
        match failure {
            Some(failure) => events.extend(failed("callbackFail", hook, failure)),
            None => events.push(event("callbackPass", hook)),
        }
    }
    events.extend(outputs);

    // The debug events that are left are aborts, which come before the failures that they cause.
    let first_failure = events.iter().position(|event| event["type"] == "failMessage").unwrap_or(events.len());
    events.splice(first_failure..first_failure, debug);
    if node.steps.iter().all(|step| step.failure.is_none()) {
        match failures(node).next() {
            Some(failure) => events.extend(failed("nodeFail", own, failure)),
            None => events.push(event("nodePass", own)),
        }
    }
    events
}

/// What went wrong, whether or not that was expected. A snapshot or a test of the globals fails outside any step.
fn failures(node: &Node) -> impl Iterator<Item = &Failure> {
    let others = node.failures.iter().filter(|failure| failure.cause != Cause::UnexpectedPass);
    node.steps.iter().filter_map(|step| step.failure.as_deref()).chain(others)
}

fn failed(kind: &str, mut data: Value, failure: &Failure) -> [Value; 2] {
    let is_assertion = matches!(failure.cause, Cause::Assertion(_) | Cause::Snapshot { .. });
    data["failureKind"] = if is_assertion { 1 } else { 2 }.into();
    [event("failMessage", json!({ "message": fail_message(failure) })), event(kind, data)]
}

fn event(kind: &str, data: Value) -> Value {
    json!({ "type": kind, "data": data })
}
