//! The little that mocks need from the host: to be undone in time, and words for a refusal.

use super::{ASSAY, Import};
use crate::results::Cause;

pub fn imports() -> Vec<Import> {
    vec![
        Import::notice(ASSAY, "undoLater", &[], |host, call| {
            host.observed.undo.get_or_insert(call.callback_with_context(0));
            Ok(())
        }),
        Import::awaited(ASSAY, "refuseMock", &[], |guest, call| {
            let name = guest.host().module.short_table_function_name(call.unsigned(0)).unwrap_or_default();
            Err(Cause::Misuse(refusal(&name, call.signed(1))).into())
        }),
    ]
}

/// `obstacle` is the guest library's number for the reason.
fn refusal(name: &str, obstacle: i32) -> String {
    match obstacle {
        1 => format!(
            "`{name}` cannot be mocked: it is inlined, so its callers hold copies of it. \
             Write its own name in the call, as in `mock({name}, ...)`, or remove `@inline` or `inline.always`"
        ),
        2 => format!("`{name}` cannot be mocked: it is a method. Override it in a subclass instead"),
        3 => "mock() needs two functions, and was given null".to_owned(),
        _ => format!("the calls of `{name}` are not counted: call mock() or spy() on it first"),
    }
}
