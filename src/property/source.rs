//! Answers an example's draws, at random or from recorded choices, and records the answers.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::choice::{Choice, Example, Floats, Integers};
use super::random::Random;

/// More choices than this in one example are a runaway loop.
const MAX_CHOICES: usize = 1_000_000;

const SURROGATES: u32 = 0x800;

/// ASCII from its simplest character. The other characters follow in their own order.
static ASCII: LazyLock<Vec<char>> = LazyLock::new(|| {
    let mut all: Vec<_> = ('\0'..='\x7f').collect();
    all.sort_by_key(|one| (!one.is_lowercase(), !one.is_uppercase(), !one.is_numeric(), one.is_control()));
    all
});

#[derive(Debug, thiserror::Error)]
#[error("an example may draw at most {MAX_CHOICES} values and elements")]
pub struct TooLarge;

#[derive(Debug)]
pub struct Source {
    origin: Origin,
    example: Example,
    limit: usize,
    /// The lists that are being drawn, from the outermost.
    lists: Vec<List>,
}

#[derive(Debug)]
enum Origin {
    Random(Random),
    /// A draw that the next of these does not suit gets its simplest value.
    Recorded(VecDeque<Choice>),
}

#[derive(Debug)]
struct List {
    /// The length at which a random list ends.
    length: usize,
    /// The place in [`Example::elements`] of the element that is being drawn.
    element: usize,
}

impl Source {
    pub(super) fn random(random: Random) -> Self {
        Self { origin: Origin::Random(random), example: Example::default(), limit: MAX_CHOICES, lists: Vec::new() }
    }

    /// It gives up after `limit` choices.
    pub(super) fn replay(choices: &[Choice], limit: usize) -> Self {
        let origin = Origin::Recorded(choices.iter().copied().collect());
        Self { origin, example: Example::default(), limit, lists: Vec::new() }
    }

    pub(super) fn into_example(self) -> Example {
        self.example
    }

    pub fn integer(&mut self, range: Integers) -> Result<i128, TooLarge> {
        self.integer_by(range, |random, earlier| random.integer(range, earlier))
    }

    pub fn float(&mut self, range: Floats) -> Result<f64, TooLarge> {
        let value = match &mut self.origin {
            Origin::Random(random) => random.float(range, &self.example.choices),
            Origin::Recorded(choices) => match choices.pop_front_if(|next| matches!(next, Choice::Float(..))) {
                Some(Choice::Float(value, _)) => range.nearest(value),
                _ => range.simplest(),
            },
        };
        self.record(Choice::Float(value, range)).map(|()| value)
    }

    /// Whether a list that has `length` elements gets another. A length of zero starts a list, and a no ends it.
    pub fn more(&mut self, length: usize, lengths: &RangeInclusive<usize>) -> Result<bool, TooLarge> {
        let (min, max, here) = (*lengths.start(), *lengths.end(), self.example.choices.len());
        let open = if length == 0 { None } else { self.lists.pop() };
        if let Some(element) = open.as_ref().and_then(|list| self.example.elements.get_mut(list.element)) {
            element.end = here;
        }
        let wanted = match &mut self.origin {
            Origin::Random(random) => open
                .map_or_else(|| random.length(min, max, self.lists.len(), &self.example.choices), |list| list.length),
            Origin::Recorded(choices) => {
                // An early end waits until the list is long enough.
                let next = choices.pop_front_if(|next| matches!(next, Choice::More(more) if *more || length >= min));
                length + usize::from(matches!(next, Some(Choice::More(true))))
            }
        };
        let more = length < wanted.clamp(min, max);
        if more {
            self.lists.push(List { length: wanted, element: self.example.elements.len() });
            self.example.elements.push(here..here + 1);
        }
        self.record(Choice::More(more)).map(|()| more)
    }

    pub fn bytes(&mut self, lengths: &RangeInclusive<usize>) -> Result<Vec<u8>, TooLarge> {
        let mut bytes = Vec::new();
        while self.more(bytes.len(), lengths)? {
            bytes.push(self.integer(Integers { min: 0, max: u8::MAX.into() })? as u8);
        }
        Ok(bytes)
    }

    /// Well-formed UTF-16, whose length counts units as the guest's does.
    pub fn text(&mut self, lengths: &RangeInclusive<usize>) -> Result<Vec<u16>, TooLarge> {
        let mut units = Vec::new();
        while self.more(units.len(), lengths)? {
            let last = if units.len() + 1 < *lengths.end() { char::MAX } else { '\u{ffff}' };
            let range = Integers { min: 0, max: place_of(last) };
            let place = self.integer_by(range, |random, _| range.nearest(place_of(random.character())))?;
            let character = character_at(place as u32);
            // A pair of units costs two elements, or else it would count as simpler than two letters.
            if character.len_utf16() == 2 {
                self.more(units.len() + 1, &(units.len() + 2..=*lengths.end()))?;
                self.integer(Integers { min: 0, max: 0 })?;
            }
            units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
        }
        Ok(units)
    }

    fn integer_by(
        &mut self,
        range: Integers,
        choose: impl FnOnce(&mut Random, &[Choice]) -> i128,
    ) -> Result<i128, TooLarge> {
        let value = match &mut self.origin {
            Origin::Random(random) => choose(random, &self.example.choices),
            Origin::Recorded(choices) => match choices.pop_front_if(|next| matches!(next, Choice::Integer(..))) {
                Some(Choice::Integer(value, _)) => range.nearest(value),
                _ => range.simplest(),
            },
        };
        self.record(Choice::Integer(value, range)).map(|()| value)
    }

    fn record(&mut self, choice: Choice) -> Result<(), TooLarge> {
        self.example.choices.push(choice);
        if self.example.choices.len() > self.limit { Err(TooLarge) } else { Ok(()) }
    }
}

fn place_of(character: char) -> i128 {
    match ASCII.iter().position(|ascii| *ascii == character) {
        Some(place) => place as i128,
        None if character > '\u{d7ff}' => (u32::from(character) - SURROGATES).into(),
        None => u32::from(character).into(),
    }
}

fn character_at(place: u32) -> char {
    let code = if place > 0xd7ff { place + SURROGATES } else { place };
    ASCII.get(place as usize).copied().or(char::from_u32(code)).unwrap_or_default()
}
