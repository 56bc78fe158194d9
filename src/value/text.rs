//! The spelling of floats and characters.

use std::borrow::Cow;
use std::char::DecodeUtf16Error;

use super::Spelling;

/// As JavaScript prints it.
pub fn number(number: f64) -> String {
    ryu_js::Buffer::new().format(number).to_owned()
}

/// The numbers of a `trace`.
pub fn numbers(numbers: &[f64]) -> String {
    numbers.iter().copied().map(number).collect::<Vec<_>>().join(", ")
}

/// JavaScript's shortest form, with `.0` after a whole number.
pub(super) fn float(number: f64, spelling: Spelling) -> String {
    if spelling == Spelling::Display && number == 0.0 && number.is_sign_negative() {
        return "-0.0".to_owned();
    }
    let text = self::number(number);
    let plain = number.is_finite() && !text.contains('e');
    if !text.contains('.') && (plain || spelling == Spelling::AsPect8) { text + ".0" } else { text }
}

pub(super) fn escape_unit(unit: u16) -> String {
    format!("\\u{unit:04x}")
}

/// One character as a string literal would hold it.
pub(super) fn literal(unit: Result<char, DecodeUtf16Error>) -> String {
    match unit {
        Ok(character @ ('"' | '\\')) => format!("\\{character}"),
        Ok(character) if is_control(character) || is_blank(character) => escape(character),
        Ok(character) => character.to_string(),
        Err(lone) => escape_unit(lone.unpaired_surrogate()),
    }
}

/// Text that cannot steer a terminal. Line feeds and tabs stay.
pub fn harmless(text: &str) -> Cow<'_, str> {
    escape_where(text, |character| is_control(character) && !matches!(character, '\n' | '\t'))
}

/// Text on one line, with an escape for everything that a reader could not see.
pub fn visible(text: &str) -> Cow<'_, str> {
    escape_where(text, |character| is_control(character) || is_blank(character))
}

/// At most `width` characters of `text`, from a little before the byte `focus`.
pub fn window(text: &str, focus: usize, width: usize) -> String {
    if text.chars().nth(width).is_none() {
        return text.to_owned();
    }
    let before = &text[..text.floor_char_boundary(focus)];
    let start = before.char_indices().nth_back(width / 3).map_or(0, |(start, _)| start);
    let end = text[start..].char_indices().nth(width).map_or(text.len(), |(length, _)| start + length);
    let mark = |cut| if cut { "…" } else { "" };
    [mark(start > 0), &text[start..end], mark(end < text.len())].concat()
}

/// The length of the longest common start.
pub fn common_start<T: PartialEq>(left: impl IntoIterator<Item = T>, right: impl IntoIterator<Item = T>) -> usize {
    left.into_iter().zip(right).take_while(|(left, right)| left == right).count()
}

fn escape_where(text: &str, needed: fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(needed) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if needed(character) { escaped += &escape(character) } else { escaped.push(character) }
    }
    escaped.into()
}

fn escape(character: char) -> String {
    match character {
        '\n' | '\r' | '\t' => character.escape_default().to_string(),
        _ => character.encode_utf16(&mut [0; 2]).iter().copied().map(escape_unit).collect(),
    }
}

/// Control characters, with those that reorder the text around them.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Characters that look like a space, or like nothing.
fn is_blank(character: char) -> bool {
    (character.is_whitespace() && character != ' ')
        || matches!(character, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}')
}
