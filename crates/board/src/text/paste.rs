//! What web pages, e-mail, chat and source code do to a board, and how to see through it.

use std::ops::Range;

use crate::limits::MAX_SIDE;

/// The pairs of marks that a string may stand between.
const QUOTES: [(char, char); 5] = [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’')];

/// What may enclose a list or a pair.
pub(crate) const OPEN: [char; 3] = ['[', '{', '('];
pub(crate) const CLOSE: [char; 3] = [']', '}', ')'];

/// The characters of `text`, with a space for each look-alike and without the invisible ones.
pub(crate) fn plain_spaces(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter_map(|c| match c {
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' => Some(' '),
        '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        _ => Some(c),
    })
}

/// Where the content of `line` is: after any e-mail quote marks, and before trailing white space.
/// An indent is part of it. A blank line and a code fence have none.
#[inline]
pub(crate) fn content_range(line: &str) -> Range<usize> {
    let is_trimmed = line.as_bytes().last().is_none_or(u8::is_ascii_graphic);
    let (line, mut start) = (if is_trimmed { line } else { line.trim_end() }, 0);
    for (offset, byte) in line.bytes().enumerate() {
        match byte {
            b'>' => start = offset + 1,
            b' ' | b'\t' => {}
            b'`' | b'~' if is_fence(&line[offset..]) => return 0..0,
            _ => break,
        }
    }
    start..line.len()
}

/// The [content](content_range) of `line`, without its indent.
#[inline]
pub(crate) fn content(line: &str) -> &str {
    trim_start(&line[content_range(line)])
}

/// [`str::trim_start`], which is slow for the many lines that have nothing to trim.
#[inline]
pub(crate) fn trim_start(text: &str) -> &str {
    match text.trim_ascii_start() {
        text if text.as_bytes().first().is_none_or(u8::is_ascii_graphic) => text,
        text => text.trim_start(),
    }
}

/// Whether `text` opens or closes a block of code in Markdown.
fn is_fence(text: &str) -> bool {
    let language = text.trim_start_matches(['`', '~']);
    let is_in_name = |c: char| c.is_alphanumeric() || "+-".contains(c);
    let is_row = language.starts_with(char::is_numeric);
    text.len() - language.len() >= 3 && !is_row && language.trim().chars().all(is_in_name)
}

/// Whether `text` is like `#50 (3)` or `## Level`: hashes and then a name.
pub(crate) fn is_heading(text: &str) -> bool {
    let name = text.trim_start_matches('#');
    let starts_well = match name.strip_prefix(' ') {
        Some(name) => name.starts_with(char::is_alphanumeric),
        None => text.len() - name.len() == 1 && name.starts_with(|c: char| c.is_ascii_digit()),
    };
    name.len() < text.len() && starts_well && !name.contains(['#', '@', '$', '*', '|'])
}

/// Whether `text` is a rule of a table or a frame, like `+---+` or `|:--|`.
pub(crate) fn is_rule(text: &str) -> bool {
    text.chars().all(|c| "+-|: ".contains(c)) && text.contains(['+', '|']) && text.contains('-')
}

/// The insides of the strings in a line of source code, if it has any.
pub(crate) fn literals(text: &str) -> Option<Vec<&str>> {
    if text.is_ascii() {
        memchr::memchr3(b'"', b'\'', b'`', text.as_bytes())?;
    }
    let (open, close) = (text.chars()).find_map(|c| QUOTES.into_iter().find(|it| it.0 == c))?;
    let (mut insides, mut rest) = (Vec::new(), text);
    while let Some((inside, after)) = rest.split_once(open).and_then(|it| it.1.split_once(close))
        && insides.len() <= MAX_SIDE
    {
        insides.push(without_line_end(inside));
        rest = after;
    }
    (!insides.is_empty()).then_some(insides)
}

/// The insides of the innermost brackets of `text`.
pub(crate) fn lists(text: &str) -> impl Iterator<Item = &str> {
    text.split(CLOSE)
        .filter_map(|part| part.rsplit(OPEN).next())
}

/// The inside of a string without the `\n` or `\r\n` at its end.
pub(crate) fn without_line_end(inside: &str) -> &str {
    let line = inside.strip_suffix("\\n").unwrap_or(inside);
    line.strip_suffix("\\r").unwrap_or(line)
}

/// The lines of a string in which `\n` parts them, from the first that is not blank.
pub(crate) fn escaped_lines(inside: &str) -> Vec<&str> {
    let lines = inside.split("\\n").map(without_line_end);
    let lines = lines.skip_while(|line| line.trim().is_empty());
    lines.take(MAX_SIDE + 2).collect()
}

/// The number that `text` starts with, and what follows it and its separator, as in `3|#  #`.
pub(crate) fn numbered(text: &str) -> Option<(usize, &str)> {
    let text = text.trim_start_matches([' ', '\t', '"']);
    let text = (text.strip_prefix("Row ").or(text.strip_prefix("row "))).unwrap_or(text);
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let rest = rest.strip_prefix('"').unwrap_or(rest);
    let number = digits.parse().ok()?;
    let row = (rest.trim_ascii_start().strip_prefix(['|', '│', ':', ')']))
        .or_else(|| rest.strip_prefix([' ', '\t', ',', ';']))
        .or_else(|| rest.strip_prefix(". "))
        .or_else(|| rest.starts_with(['#', '+']).then_some(rest))?;
    Some((number, row))
}

/// Takes the [numbers](numbered) off `rows`, if all have one and they count up or down by 1.
pub(crate) fn strip_row_numbers(rows: &mut [&str]) -> bool {
    let parts: Option<Vec<_>> = rows.iter().map(|row| numbered(row)).collect();
    let parts = parts.unwrap_or_default();
    let counts = |step| parts.is_sorted_by(|a, b| a.0.checked_add_signed(step) == Some(b.0));
    if parts.len() < 2 || !counts(1) && !counts(-1) {
        return false;
    }
    for (row, (_, rest)) in rows.iter_mut().zip(parts) {
        // A number may touch its row, so a space after it may be a cell. If all have one, it is an indent.
        *row = &row[row[..offset_in(row, rest)].trim_end_matches(' ').len()..];
    }
    true
}

/// At most the first `bytes` of `text`.
pub(crate) fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// The offset of `part`, which is a slice of `whole`.
pub(crate) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// The offsets that `part`, a slice of `whole`, takes up.
pub(crate) fn range_in(whole: &str, part: &str) -> Range<usize> {
    offset_in(whole, part)..offset_in(whole, part) + part.len()
}
