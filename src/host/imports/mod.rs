//! The table of imports. It tells harnesses how to forward each one, so adding an import touches no harness.

mod assertions;
mod call;
mod declarations;
mod environment;
mod fixtures;
mod isolated;
mod math;
mod mocks;
mod properties;
mod reflection;
mod tables;
mod tracing;
mod waiting;

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Serialize;

pub use self::assertions::NO_MESSAGE;
pub use self::call::{Argument, Call};
pub use self::declarations::FOCUS_IMPORT;
pub use self::fixtures::FOLDER as FIXTURES;
use super::Stop;
use crate::harness::Guest;
use crate::results::Cause;

type Handler = Box<dyn Fn(&mut dyn Guest, Call) -> Result<f64, Stop> + Send + Sync>;

pub struct Import {
    pub module: &'static str,
    pub name: String,
    /// How to read the first parameters. Any others are numbers.
    pub parameters: &'static [Parameter],
    pub answer: Answer,
    pub wants_stack: bool,
    handler: Handler,
}

#[derive(Clone, Copy)]
pub enum Parameter {
    Number,
    /// The address of a guest string, or null.
    Text,
    /// Text when the parameter at `index` equals `value`, and otherwise a number.
    TextWhen {
        index: usize,
        value: i32,
    },
}

/// Where the guest's answer comes from. All but the first can be batched by a harness in another process.
#[derive(Clone, Copy, Serialize)]
pub enum Answer {
    /// From the host, which may also call back into the guest or trap.
    Awaited,
    Nothing,
    /// The next of a count from zero that all such imports of an instance share.
    Serial,
    FirstArgument,
    One,
    /// It always traps.
    Never,
}

impl Import {
    /// One that waits for the host.
    fn awaited(
        module: &'static str,
        name: &str,
        parameters: &'static [Parameter],
        handler: impl Fn(&mut dyn Guest, Call) -> Result<f64, Stop> + Send + Sync + 'static,
    ) -> Self {
        let (name, handler) = (name.to_owned(), Box::new(handler));
        Self { module, name, parameters, answer: Answer::Awaited, wants_stack: false, handler }
    }

    /// One that ends the running callback.
    fn fatal(
        module: &'static str,
        name: &str,
        parameters: &'static [Parameter],
        handler: impl Fn(&mut super::Host, Call) -> Result<Stop, Cause> + Send + Sync + 'static,
    ) -> Self {
        Self::awaited(module, name, parameters, move |guest, call| Err(handler(guest.host(), call)?))
            .answering(Answer::Never)
    }

    /// One that only tells the host something.
    fn notice(
        module: &'static str,
        name: &str,
        parameters: &'static [Parameter],
        handler: impl Fn(&mut super::Host, Call) -> Result<(), Stop> + Send + Sync + 'static,
    ) -> Self {
        Self::awaited(module, name, parameters, move |guest, call| handler(guest.host(), call).map(|()| 0.0))
            .answering(Answer::Nothing)
    }

    fn answering(self, answer: Answer) -> Self {
        Self { answer, ..self }
    }

    fn with_stack(self) -> Self {
        Self { wants_stack: true, ..self }
    }

    /// On an error the harness traps if it can. The host keeps the details either way.
    pub fn serve(&self, guest: &mut dyn Guest, call: Call) -> Result<f64, Cause> {
        let first_argument = call.number(0);
        match (self.handler)(guest, call) {
            Ok(answer) => Ok(match self.answer {
                Answer::FirstArgument => first_argument,
                Answer::One => 1.0,
                Answer::Awaited | Answer::Nothing | Answer::Serial | Answer::Never => answer,
            }),
            Err(stop) => Err(guest.host().stop.get_or_insert(stop).failure.cause.clone()),
        }
    }
}

/// Every import that the host serves.
pub fn all() -> &'static [Import] {
    static ALL: LazyLock<Vec<Import>> = LazyLock::new(|| {
        let groups = [
            declarations::imports,
            assertions::imports,
            reflection::imports,
            environment::imports,
            fixtures::imports,
            isolated::imports,
            math::imports,
            mocks::imports,
            properties::imports,
            tables::imports,
            tracing::imports,
            waiting::imports,
        ];
        groups.iter().flat_map(|imports| imports()).collect()
    });
    &ALL
}

pub fn find(module: &str, name: &str) -> Option<&'static Import> {
    static BY_MODULE: LazyLock<HashMap<&str, HashMap<&str, &Import>>> = LazyLock::new(|| {
        let mut modules: HashMap<_, HashMap<_, _>> = HashMap::new();
        for import in all() {
            modules.entry(import.module).or_default().insert(import.name.as_str(), import);
        }
        modules
    });
    BY_MODULE.get(module)?.get(name).copied()
}

/// Makes a string in the guest, where strings have the runtime id `class`, and answers with its address.
fn new_string(guest: &mut dyn Guest, text: &str, class: i32) -> Result<f64, Stop> {
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    new_object(guest, &bytes, class)
}

fn new_object(guest: &mut dyn Guest, bytes: &[u8], class: i32) -> Result<f64, Stop> {
    let address = guest.call("__new", &[bytes.len() as i32, class])?;
    guest.write(address.cast_unsigned(), bytes)?;
    Ok(address.into())
}

/// as-pect's import module, through which our guest library talks too.
const AS_PECT: &str = "__aspect";
/// Ours, for what as-pect's imports cannot say.
const ASSAY: &str = "assay";
