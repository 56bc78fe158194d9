//! The little that mocks need from the host: to be undone in time, and words for a refusal.

use super::{ASSAY, Import};
use crate::results::Cause;

// The members of the guest's `Obstacle`. The last is that the function is not mocked.
const INLINED: i32 = 1;
const METHOD: i32 = 2;
const NOT_A_FUNCTION: i32 = 3;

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

fn refusal(name: &str, obstacle: i32) -> String {
    match obstacle {
        INLINED => format!(
            "`{name}` cannot be mocked: it is inlined, so its callers hold copies of it. \
             Write its own name in the call, as in `mock({name}, ...)`, or remove `@inline` or `inline.always`"
        ),
        METHOD => format!("`{name}` cannot be mocked: it is a method. Override it in a subclass instead"),
        NOT_A_FUNCTION => "mock() needs two functions, and was given null".to_owned(),
        _ => format!("the calls of `{name}` are not counted: call mock() or spy() on it first"),
    }
}
