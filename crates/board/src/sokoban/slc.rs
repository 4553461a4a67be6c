//! Reading SLC, the XML format.
//!
//! The stream is cut before each `<Level` and the pieces are parsed apart, so that broken markup
//! in one level cannot swallow the next. No DTD is read and no declared entity is expanded.

use std::borrow::Cow;
use std::io::BufRead;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::description::Description;
use super::drawing::{self, Drawing};
use super::entry::SokobanEntry;
use super::glyphs::Glyphs;
use crate::limits::{MAX_LINE, board_too_large};
use crate::text::{Passage, Source};
use crate::{MAX_SIDE, ParseError};

/// Markup in which `<Level` is mere text, and how each ends.
const OPAQUE: [(&str, &str); 2] = [("<!--", "-->"), ("<![CDATA[", "]]>")];

const ENTITIES: &str = "XML entities are never expanded; write their text in place";
const UNCLOSED: &str = "this level is never closed; end it with </Level>";
const NO_ROWS: &str = "this level has no rows; put each between <L> and </L>";
const NO_LEVEL: &str = "this row is outside any level; start its level with <Level>";
const NESTED: &str = "a tag inside a row; end the row with </L>, and write < as &lt;";

#[derive(Debug, Default)]
pub(super) struct SlcReader {
    /// The latest piece: the text from one `<Level` to the next.
    piece: Passage,
    has_seen_root: bool,
}

impl SlcReader {
    /// Reads all that comes before the first level into `collection`.
    pub(super) fn start(
        source: &mut Source<impl BufRead>,
        collection: &mut Description,
    ) -> Result<Self, ParseError> {
        let mut reader = Self::default();
        reader.cut(source, 0);
        if let Some(offset) = reader.piece.text.find("<!ENTITY") {
            return Err(reader.piece.error(offset, ENTITIES));
        }
        reader.has_seen_root = reader.piece.text.contains("<SokobanLevels");
        let (mut xml, mut text) = (parser(&reader.piece.text), String::new());
        // The levels can be read whatever is wrong with the header.
        while let (before, _, Ok(tag @ (Event::Start(_) | Event::End(_)))) = next_tag(&mut xml) {
            text += &before;
            match (&tag, name(&tag)) {
                (Event::Start(tag), "LevelCollection") => {
                    collection.set_author(&attribute(tag, "Copyright"));
                }
                (Event::Start(_), "Title" | "Description" | "Email" | "Url") => text.clear(),
                (_, "Title") => collection.set_title(&text),
                (_, "Description") => collection.add_note(&text),
                (_, key @ ("Email" | "Url")) if !text.trim().is_empty() => {
                    collection.add_note(&format!("{key}: {}", text.trim()));
                }
                _ => {}
            }
        }
        Ok(reader)
    }

    pub(super) fn next(
        &mut self,
        source: &mut Source<impl BufRead>,
        glyphs: &Glyphs,
    ) -> Option<SokobanEntry> {
        self.cut(source, 1);
        let piece = Some(&self.piece).filter(|piece| !piece.text.is_empty())?;
        let (mut description, mut rows) = (Description::default(), Vec::with_capacity(32));
        let fault = read_level(piece, &mut description, &mut rows).err();
        let is_last = source.buffered().is_empty() && !source.is_cut_short();
        if fault.is_none()
            && is_last
            && self.has_seen_root
            && !piece.text.contains("</SokobanLevels")
        {
            let message = "the file ends before `</SokobanLevels>`, so levels may be missing";
            source.fail(piece.error(piece.text.trim_end().len(), message));
        }
        drawing::trim_blank(&mut rows, |(_, row)| row);
        let mut drawing = Drawing::literal(piece, &rows, glyphs);
        let fault = fault.or_else(|| rows.is_empty().then(|| piece.error(0, NO_ROWS)));
        drawing.fault = fault.or(drawing.fault);
        let mut entry = SokobanEntry::of(drawing.finish());
        entry.description = description;
        Some(entry)
    }

    /// Consumes the next piece, which ends at the first `<Level` from offset `from` on.
    fn cut(&mut self, source: &mut Source<impl BufRead>, mut from: usize) {
        let mut closer = None;
        let end = loop {
            source.buffer(from + 1);
            let text = source.buffered();
            match find_level(text, from, &mut closer) {
                Some(end) => break end,
                None if text.len() <= from => break text.len(),
                None if text.len() > MAX_LINE => source.refuse(board_too_large()),
                None => from = text.len(),
            }
        };
        let mut text = std::mem::take(&mut self.piece.text);
        self.piece.pass(&text);
        text.replace_range(.., source.take(end));
        self.piece.text = text;
    }
}

/// The offset of the first `<Level` tag at or after `from`. `closer` is the end of the comment or
/// CDATA section that `from` is in, and is left as that of the one that `text` ends in.
fn find_level(text: &str, mut from: usize, closer: &mut Option<&'static str>) -> Option<usize> {
    loop {
        if let Some(end) = *closer {
            from += text.get(from..)?.find(end)? + end.len();
        }
        *closer = None;
        from += text.get(from..)?.bytes().position(|byte| byte == b'<')?;
        let (markup, is_name_end) = (&text[from..], |rest: &str| {
            !rest.starts_with(char::is_alphanumeric)
        });
        if markup.strip_prefix("<Level").is_some_and(is_name_end) {
            return Some(from);
        }
        let opaque = OPAQUE.into_iter().find(|it| markup.starts_with(it.0));
        (*closer, from) = (opaque.map(|(_, end)| end), from + 1);
    }
}

/// Reads the one `Level` element that `piece` starts with. Each row comes with its offset.
fn read_level<'a>(
    piece: &'a Passage,
    description: &mut Description,
    rows: &mut Vec<(usize, Cow<'a, str>)>,
) -> Result<(), ParseError> {
    let (mut xml, mut is_in_row, mut is_closed) = (parser(&piece.text), false, false);
    loop {
        let start = xml.buffer_position() as usize;
        let (text, offset, tag) = next_tag(&mut xml);
        let fail = |message: &str| Err(piece.error(offset, message));
        if !is_in_row && !is_closed && text.contains('#') {
            let at = piece.text[start..].find('#').unwrap_or(0);
            return Err(piece.error(start + at, "this row is not between <L> and </L>"));
        }
        let tag = match tag {
            Ok(Event::Eof) | Err(_) if is_closed => return Ok(()),
            Ok(Event::Eof) => return Err(piece.error(0, UNCLOSED)),
            Err(error) => return fail(&format!("broken XML: {error}")),
            Ok(tag) => tag,
        };
        match (&tag, name(&tag)) {
            (Event::End(_), "L") if is_in_row => rows.push((start, row(text))),
            _ if is_in_row => return fail(NESTED),
            (Event::End(_), "L") => return fail("this row has no start; begin it with <L>"),
            (_, "L") if is_closed => return fail(NO_LEVEL),
            (_, "L") if rows.len() > MAX_SIDE => return fail(&board_too_large()),
            (Event::Start(tag), "Level") => {
                description.set_title(&attribute(tag, "Id"));
                description.set_author(&attribute(tag, "Copyright"));
            }
            (_, name) => is_closed |= name == "Level",
        }
        is_in_row = !is_in_row && name(&tag) == "L";
    }
}

/// The `text` of a row without the space at its end, and with plain spaces for the escaped ones.
fn row(text: Cow<'_, str>) -> Cow<'_, str> {
    match text {
        Cow::Borrowed(text) => text.trim_end().into(),
        Cow::Owned(text) => text.trim_end().replace('\u{a0}', " ").into(),
    }
}

/// A parser that leaves it to the caller to match tags, since it sees only a piece of the file.
fn parser(text: &str) -> quick_xml::Reader<&[u8]> {
    let mut xml = quick_xml::Reader::from_str(text);
    let config = xml.config_mut();
    config.allow_dangling_amp = true;
    config.allow_unmatched_ends = true;
    config.check_end_names = false;
    config.expand_empty_elements = true;
    xml
}

/// The text up to the next tag, fault or end, then the offset of that, and that itself.
fn next_tag<'a>(
    xml: &mut quick_xml::Reader<&'a [u8]>,
) -> (Cow<'a, str>, usize, quick_xml::Result<Event<'a>>) {
    let mut text = Cow::from("");
    loop {
        let offset = xml.buffer_position() as usize;
        match xml.read_event() {
            Ok(Event::Text(part)) => text += part.into_inner(),
            Ok(Event::CData(part)) => text += part.into_inner(),
            Ok(Event::GeneralRef(name)) => text += Cow::from(unescaped(&format!("&{};", &*name))),
            Ok(Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_)) => {}
            tag => return (text, offset, tag),
        }
    }
}

/// The name of a tag, without its namespace.
fn name<'a>(tag: &'a Event<'_>) -> &'a str {
    match tag {
        Event::Start(tag) => tag.local_name().into_inner(),
        Event::End(tag) => tag.local_name().into_inner(),
        _ => "",
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> String {
    let mut attributes = tag.html_attributes().flatten();
    let found = attributes.find(|attribute| attribute.key.as_ref() == name);
    found.map(|it| unescaped(&it.value)).unwrap_or_default()
}

/// `text` with XML's own references resolved. If it has others, it stays as it is.
fn unescaped(text: &str) -> String {
    unescape(text).unwrap_or(Cow::Borrowed(text)).into_owned()
}
