//! What a guest in another process has done since the last frame, in a compact form: there may be millions.

use crate::host::imports::Argument;
use crate::results::Stream;

#[derive(Debug, PartialEq)]
pub enum Event<'a> {
    /// There are no `arguments` if a string among them could not be read.
    Call {
        link: u32,
        arguments: Option<Vec<Argument>>,
        offsets: Vec<u32>,
    },
    Print(Stream, &'a [u8]),
    /// The project's JavaScript caught a trap and went on.
    Caught,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("it sent a malformed event")]
pub struct Malformed;

/// The events in a frame's bytes. Numbers are little-endian.
pub struct Events<'a>(pub &'a [u8]);

impl<'a> Iterator for Events<'a> {
    type Item = Result<Event<'a>, Malformed>;

    fn next(&mut self) -> Option<Self::Item> {
        let [tag] = self.take()?;
        let event = self.event(tag).ok_or(Malformed);
        Some(event.inspect_err(|_| self.0 = &[]))
    }
}

impl<'a> Events<'a> {
    fn event(&mut self, tag: u8) -> Option<Event<'a>> {
        match tag {
            0 => self.call(),
            1 => Some(Event::Print(Stream::Stdout, self.bytes()?)),
            2 => Some(Event::Print(Stream::Stderr, self.bytes()?)),
            3 => Some(Event::Caught),
            _ => None,
        }
    }

    fn call(&mut self) -> Option<Event<'a>> {
        let link = self.number()?;
        let [count] = self.take()?;
        let (mut arguments, mut is_readable) = (Vec::with_capacity(count.into()), true);
        for _ in 0..count {
            match self.take()? {
                [0] => arguments.push(Argument::Number(f64::from_le_bytes(self.take()?))),
                [1] => arguments.push(Argument::text(self.bytes()?)),
                [2] => is_readable = false,
                _ => return None,
            }
        }
        let [frames] = self.take()?;
        let offsets = (0..frames).map(|_| self.number()).collect::<Option<_>>()?;
        Some(Event::Call { link, arguments: is_readable.then_some(arguments), offsets })
    }

    fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.number()? as usize;
        self.0.split_off(..length)
    }

    fn number(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    type Call = (u32, Vec<Argument>, Vec<u32>);

    fn calls() -> impl Strategy<Value = Vec<Call>> {
        let argument = prop_oneof![
            any::<f64>().prop_map(Argument::Number),
            vec(any::<u16>(), 0..9).prop_map(|units| Argument::Text(units.into())),
        ];
        vec((any::<u32>(), vec(argument, 0..14), vec(any::<u32>(), 0..4)), 1..6)
    }

    fn encode((link, arguments, offsets): &Call) -> Vec<u8> {
        let mut bytes = [&[0], &link.to_le_bytes()[..], &[arguments.len() as u8]].concat();
        for argument in arguments {
            match argument {
                Argument::Number(number) => bytes.extend([0].into_iter().chain(number.to_le_bytes())),
                Argument::Text(units) => {
                    bytes.extend([1].into_iter().chain((units.len() as u32 * 2).to_le_bytes()));
                    bytes.extend(units.iter().flat_map(|unit| unit.to_le_bytes()));
                }
            }
        }
        bytes.push(offsets.len() as u8);
        bytes.extend(offsets.iter().flat_map(|offset| offset.to_le_bytes()));
        bytes
    }

    fn decoded((link, arguments, offsets): Call) -> Result<Event<'static>, Malformed> {
        Ok(Event::Call { link, arguments: Some(arguments), offsets })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn calls_come_back_as_they_were_sent(calls in calls()) {
            let bytes: Vec<_> = calls.iter().flat_map(encode).collect();
            prop_assert_eq!(Events(&bytes).collect::<Vec<_>>(), calls.into_iter().map(decoded).collect::<Vec<_>>());
        }

        #[test]
        fn a_call_that_is_cut_short_is_malformed(calls in calls(), cut: prop::sample::Index) {
            let bytes = encode(&calls[0]);
            let kept = 1 + cut.index(bytes.len() - 1);
            prop_assert_eq!(Events(&bytes[..kept]).collect::<Vec<_>>(), [Err(Malformed)]);
        }

        #[test]
        fn noise_ends_at_its_first_fault(bytes in vec(prop_oneof![4 => 0..4u8, 1 => any::<u8>()], 0..200)) {
            let events: Vec<_> = Events(&bytes).collect();
            prop_assert!(events.len() <= bytes.len());
            prop_assert!(events.iter().rev().skip(1).all(Result::is_ok));
        }
    }

    #[test]
    fn a_wild_length_is_malformed() {
        assert_eq!(Events(&[1, 0xff, 0xff, 0xff, 0xff, b'a']).collect::<Vec<_>>(), [Err(Malformed)]);
    }
}
