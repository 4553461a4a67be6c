//! The documents of JSON and JSON Lines, and the values in them.
//!
//! `serde_json` checks each document, and its values stay slices of the text. So no tree is built,
//! and every value knows its line and column.

use std::borrow::Cow;
use std::io::BufRead;

use serde_json::value::RawValue;

use super::passage::Passage;
use super::paste;
use super::source::Source;
use crate::error::ParseError;
use crate::limits::{MAX_DEPTH, MAX_LINE};

/// Whether JSON starts on the line at `offset`. A list that is not valid JSON is left to the
/// grammars of text, since it may well be valid source code.
pub(crate) fn starts(source: &mut Source<impl BufRead>, offset: usize) -> bool {
    let opens = |line| paste::content(line).starts_with(['[', '{']);
    if !source.peek_at(offset).is_some_and(opens) {
        return false;
    }
    let mut marks = String::new();
    source.look_ahead(offset, MAX_LINE, |line| {
        let text = paste::content(line).chars();
        marks.extend(text.filter(|c| !c.is_whitespace()).take(2));
        (marks != "[" && marks != "{").then_some(())
    });
    match marks.as_bytes() {
        [b'{', b'"', ..] | [b'[', b'{', ..] => true,
        // Input past a limit is no better as text.
        [b'[', b'[' | b'"', ..] => peek(source, offset).map_or(true, |it| check(&it.0).is_ok()),
        _ => false,
    }
}

/// Whether `line` is blank or a comment, either of which may stand between documents.
pub(crate) fn is_skipped(line: &str) -> bool {
    let text = paste::content(line);
    text.is_empty() || text.starts_with("//") || paste::is_heading(text)
}

/// Consumes the next document, and waits for nothing after the line on which it ends. A faulty
/// line of JSON Lines costs no other, but after any other fault the input ends.
pub(crate) fn document(source: &mut Source<impl BufRead>) -> Option<Result<Passage, ParseError>> {
    while is_skipped(source.peek()?) {
        source.advance();
    }
    let fault = match peek(source, 0).and_then(|it| check(&it.0).map(|()| it)) {
        Ok((passage, bytes)) => {
            source.take(bytes);
            return Some(Ok(passage));
        }
        Err(fault) => fault,
    };
    let first = Passage::at(source.line_number(), source.peek()?);
    source.advance();
    let is_record = |line: &str| line.starts_with("{\"");
    if fault.line() == first.lines_before + 1 && !nest(&first.text, 0).is_ok_and(|open| open > 0) {
        return Some(Err(fault));
    } else if is_record(&first.text) && source.peek().is_none_or(is_record) {
        return Some(Err(check(&first).err().unwrap_or(fault)));
    }
    source.fail(fault);
    None
}

/// The lines from `offset` on up to where their brackets are closed, and how many bytes they take.
fn peek(source: &mut Source<impl BufRead>, offset: usize) -> Result<(Passage, usize), ParseError> {
    let (mut passage, mut bytes, mut depth) = (Passage::at(source.line_number(), ""), 0, 0);
    while let Some(line) = source.peek_at(offset + bytes) {
        bytes += line.len() + 1;
        if bytes > MAX_LINE + 1 {
            let limit = format!("the limit is {MAX_LINE} bytes; use JSON Lines");
            return Err(passage.error(0, format!("the JSON document is too large: {limit}")));
        }
        let content = paste::content_range(line);
        passage.text.extend(std::iter::repeat_n(' ', content.start));
        let start = passage.push(&line[content.clone()]);
        depth = nest(&line[content], depth).map_err(|at| {
            let message = format!("the JSON is nested too deeply: the limit is {MAX_DEPTH}");
            passage.error(start + at, message)
        })?;
        if depth == 0 {
            break;
        }
    }
    Ok((passage, bytes))
}

/// How many brackets are open after `line`, or the offset of one too many. A string that is never
/// closed ends the document.
fn nest(line: &str, mut depth: usize) -> Result<usize, usize> {
    let (mut bytes, mut is_in_string) = (line.bytes().enumerate(), false);
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_in_string = !is_in_string,
            _ if is_in_string => {}
            b'[' | b'{' if depth == MAX_DEPTH => return Err(offset),
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(if is_in_string { 0 } else { depth })
}

fn check(passage: &Passage) -> Result<(), ParseError> {
    let text = passage.text.trim_end().trim_end_matches([',', ';']);
    let Err(error) = serde_json::from_str::<&RawValue>(text) else {
        return Ok(());
    };
    let line = text.split('\n').nth(error.line().saturating_sub(1));
    let offset = passage.offset(line.unwrap_or(text)) + error.column().saturating_sub(1);
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    Err(passage.error(offset, format!("broken JSON: {cause}")))
}

/// What the `inside` of a string says, or else that as it is written.
pub(crate) fn unescaped(inside: &str) -> Cow<'_, str> {
    let parse = || serde_json::from_str(&format!("\"{inside}\"")).ok();
    let text = inside.contains('\\').then(parse).flatten();
    text.map_or(inside.into(), Cow::Owned)
}

/// A value of a sound document as it was written. It is parsed only as far as it is looked into.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Value<'a>(pub(crate) &'a str);

impl<'a> Value<'a> {
    /// The value that `passage` consists of.
    pub(crate) fn of(passage: &'a Passage) -> Self {
        Self(passage.text.trim().trim_end_matches([',', ';']))
    }

    pub(crate) fn is_list(self) -> bool {
        self.0.starts_with('[')
    }

    /// What stands between the quotes of a string or the brackets of a list. `null` has nothing.
    pub(crate) fn inside(self) -> &'a str {
        match self.0.as_bytes() {
            [b'"', .., b'"'] => &self.0[1..self.0.len() - 1],
            [b'[', .., b']'] => self.0[1..self.0.len() - 1].trim(),
            b"null" => &self.0[..0],
            _ => self.0,
        }
    }

    /// What a string says, or a number as it was written.
    pub(crate) fn text(self) -> Option<Cow<'a, str>> {
        (!self.0.starts_with(['[', '{'])).then(|| unescaped(self.inside()))
    }

    /// The items of a list. Any other value has none.
    pub(crate) fn items(self) -> impl Iterator<Item = Self> {
        self.parts('[')
    }

    /// The keys and values of an object, in their order. Any other value has none.
    pub(crate) fn members(self) -> impl Iterator<Item = (&'a str, Self)> {
        let mut parts = self.parts('{');
        std::iter::from_fn(move || Some((parts.next()?.inside(), parts.next()?)))
    }

    /// The values after `bracket`, if this starts with it. Keys are values too.
    fn parts(self, bracket: char) -> impl Iterator<Item = Self> {
        let mut rest = self.0.strip_prefix(bracket).unwrap_or_default();
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches([',', ':', ' ', '\t', '\n']);
            // The parser would take the closing bracket for a fault, and describe it at some cost.
            rest.strip_prefix(|c| c != ']' && c != '}')?;
            let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
            let value = values.next()?.ok()?.get();
            rest = &rest[value.len()..];
            Some(Self(value))
        })
    }
}
