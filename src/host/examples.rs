//! Runs the examples of a property on an instance.

use std::num::NonZeroU32;
use std::time::Duration;

use super::{Callback, Observed, Session, Stop};
use crate::harness::SavedState;
use crate::property::{self, Checked, Options, Outcome, Source, Subject, TooLarge, Trial};
use crate::results::Cause;
use crate::traversal::Program;

/// A property that the running test has asked to have checked.
pub struct Property {
    pub name: String,
    pub examples: Option<NonZeroU32>,
    pub run: Callback,
    pub run_and_show: Callback,
}

/// The host's side of the running example.
pub struct Drawing {
    source: Source,
    /// Of the latest integer.
    pub high_half: i32,
    pub shown: Vec<String>,
    is_discarded: bool,
}

impl Drawing {
    pub fn draw<T>(&mut self, draw: impl FnOnce(&mut Source) -> Result<T, TooLarge>) -> Result<T, Stop> {
        draw(&mut self.source).map_err(|error| Cause::Misuse(error.to_string()).into())
    }

    /// Ends the example in a way that the guest cannot catch.
    pub fn discard(&mut self) -> Stop {
        self.is_discarded = true;
        Cause::Check("the example is discarded".to_owned()).into()
    }
}

impl Property {
    /// Adds the verdict to what the test's body did, and leaves the guest as that body left it.
    pub fn check(&self, session: &mut Session<'_>, options: Options, timeout: Duration, body: &mut Observed) {
        let options = Options { examples: self.examples.unwrap_or(options.examples), ..options };
        let checked = session.save().and_then(|start| {
            let checked =
                property::check(&mut Examples { property: self, session, start }, &self.name, options, timeout);
            session.restore(start)?;
            session.forget(start);
            Ok(checked)
        });
        let checked = checked.unwrap_or_else(|lost| Checked { failure: Some(lost.into()), output: Vec::new() });
        body.output.extend(checked.output);
        body.failure = checked.failure;
    }
}

struct Examples<'a, 'b> {
    property: &'a Property,
    session: &'a mut Session<'b>,
    start: SavedState,
}

impl Subject for Examples<'_, '_> {
    fn run(&mut self, source: Source, limit: Duration, show: bool) -> Trial {
        self.session.host().drawing = Some(Drawing { source, high_half: 0, shown: Vec::new(), is_discarded: false });
        let body = if show { self.property.run_and_show } else { self.property.run };
        let observed = match self.session.restore(self.start) {
            Ok(()) => self.session.invoke(body, limit),
            Err(lost) => Observed { failure: Some(lost.into()), ..Observed::default() },
        };
        let Drawing { source, shown, is_discarded, .. } =
            self.session.host().drawing.take().expect("only this takes it");
        let misuse = misuse(&observed).map(|trouble| Cause::Misuse(format!("a property cannot {trouble}")).into());
        let outcome = match observed.failure.or(misuse) {
            _ if is_discarded => Outcome::Discarded,
            Some(failure) => Outcome::Failed(Box::new(failure)),
            None => Outcome::Passed,
        };
        Trial { source, outcome, shown, output: observed.output }
    }
}

fn misuse(observed: &Observed) -> Option<&'static str> {
    if !observed.snapshots.is_empty() {
        Some("record a snapshot, since its values change from run to run")
    } else if !observed.declarations.is_empty() {
        Some("declare tests or hooks")
    } else {
        None
    }
}
