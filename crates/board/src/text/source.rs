//! A stream of bytes, seen as lines of clean text.

use std::io::{self, BufRead, Read};

use encoding_rs::Decoder;
use memchr::{memchr, memchr2};

use super::encoding::Encoding;
use super::paste;
use crate::error::{ParseError, ReadError};
use crate::limits::MAX_LINE;

/// How many bytes are decoded at a time: few enough to stay in the processor's cache.
const CHUNK: usize = 64 * 1024;

/// How many bytes an XML declaration may take.
const OPENING: usize = 128;

/// What DOS and some transfer programs leave at the end of a file.
const END_MARKS: [char; 2] = ['\u{1a}', '\0'];

/// The lines of an input in any encoding and with any line ends, with free lookahead.
///
/// A failure looks like the end of the input, which keeps `Result` out of the grammars. A reader
/// asks for it with [`Self::take_failure`] when it gets there.
#[derive(Debug)]
pub(crate) struct Source<R> {
    input: R,
    /// The first bytes of the input, which may declare its encoding.
    opening: Vec<u8>,
    /// `None` while all has been ASCII, which reads the same in any encoding that could follow.
    decoder: Option<Decoder>,
    /// Consumed text up to `start`, lines that each end in `\n` up to `end`, and then the start of
    /// a line whose end has not arrived.
    text: String,
    start: usize,
    end: usize,
    /// The number of the line at `start`.
    line: usize,
    has_ended: bool,
    failure: Option<ReadError>,
}

impl<R: BufRead> Source<R> {
    pub(crate) fn new(input: R) -> Self {
        Self {
            input,
            opening: Vec::new(),
            decoder: None,
            text: String::new(),
            start: 0,
            end: 0,
            line: 1,
            has_ended: false,
            failure: None,
        }
    }

    /// The number of the next line, from 1.
    pub(crate) fn line_number(&self) -> usize {
        self.line
    }

    /// The next line, without its end.
    pub(crate) fn peek(&mut self) -> Option<&str> {
        self.peek_at(0)
    }

    /// The line that starts `offset` bytes ahead. The one after it starts `len() + 1` further on.
    #[inline]
    pub(crate) fn peek_at(&mut self, offset: usize) -> Option<&str> {
        self.buffer(offset + 1);
        let rest = &self.buffered()[offset..];
        if rest.starts_with('\n') {
            return Some("");
        }
        Some(&rest[..memchr(b'\n', rest.as_bytes())?])
    }

    /// The first answer that `decide` gives for the lines from `offset` on. It consumes nothing,
    /// and gives up after `within` bytes.
    pub(crate) fn look_ahead<T>(
        &mut self,
        offset: usize,
        within: usize,
        mut decide: impl FnMut(&str) -> Option<T>,
    ) -> Option<T> {
        let (mut seen, mut answer) = (0, None);
        while answer.is_none() && seen < within {
            let line = self.peek_at(offset + seen)?;
            (seen, answer) = (seen + line.len() + 1, decide(line));
        }
        answer
    }

    /// The whole lines that can be had without waiting for the input.
    pub(crate) fn buffered(&self) -> &str {
        &self.text[self.start..self.end]
    }

    /// Waits until `bytes` bytes are [buffered](Self::buffered), or the input has ended.
    #[inline]
    pub(crate) fn buffer(&mut self, bytes: usize) {
        while self.end - self.start < bytes && !self.has_ended {
            match self.read_chunk() {
                Err(ReadError::Io(error)) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(failure) => (self.failure, self.has_ended) = (Some(failure), true),
                Ok(()) => {}
            }
        }
    }

    /// Consumes `lines` lines, which take `bytes` bytes with their ends.
    pub(crate) fn skip(&mut self, lines: usize, bytes: usize) {
        self.start += bytes;
        self.line += lines;
    }

    /// Consumes the next `bytes` bytes, which may end inside a line, and returns them.
    pub(crate) fn take(&mut self, bytes: usize) -> &str {
        let taken = &self.text[self.start..self.start + bytes];
        self.start += bytes;
        self.line += memchr::memchr_iter(b'\n', taken.as_bytes()).count();
        taken
    }

    /// Consumes the next line.
    pub(crate) fn advance(&mut self) {
        if let Some(len) = self.peek().map(str::len) {
            self.skip(1, len + 1);
        }
    }

    /// Moves the lines in the next `bytes` bytes to a source of their own, without copying them.
    pub(crate) fn split_off(&mut self, bytes: usize) -> Source<io::Empty> {
        let mut part = Source::new(io::empty());
        (part.start, part.line, part.has_ended) = (self.start, self.line, true);
        part.end = self.start + self.take(bytes).len();
        part.text = std::mem::replace(&mut self.text, String::with_capacity(self.end + CHUNK));
        self.text += &part.text[part.end..];
        (self.start, self.end) = (0, self.end - part.end);
        part
    }

    /// Ends the input here, because of `failure`.
    pub(crate) fn fail(&mut self, failure: ParseError) {
        (self.end, self.failure, self.has_ended) = (self.start, Some(failure.into()), true);
    }

    /// The same for input that is past a limit at the next line.
    pub(crate) fn refuse(&mut self, message: String) {
        self.fail(ParseError::new(self.line, "", 0, message));
    }

    /// Whether every line has been consumed, and the input did not come to its proper end.
    pub(crate) fn is_cut_short(&self) -> bool {
        self.failure.is_some() && self.buffered().is_empty()
    }

    /// Why the input ended early, if it did.
    pub(crate) fn take_failure(&mut self) -> Result<(), ReadError> {
        self.failure.take().map_or(Ok(()), Err)
    }

    #[cold]
    fn read_chunk(&mut self) -> Result<(), ReadError> {
        if self.start >= self.text.len() / 2 {
            self.text.drain(..self.start);
            self.text.shrink_to(self.text.len().max(8 * CHUNK));
            (self.start, self.end) = (0, self.end - self.start);
        }
        // The last byte may be a CR that was waiting to see whether an LF follows.
        let searched = self.text.len().saturating_sub(1).max(self.end);
        self.decode_chunk()?;
        if self.has_ended && self.text.len() > self.end {
            self.text.push('\n');
        }
        if let Some(last) = last_line_end(&self.text.as_bytes()[searched..]) {
            let (lines, rest) = (
                self.end..=searched + last,
                self.text.len() - searched - last - 1,
            );
            if let Some(clean) = cleaned(&self.text[lines.clone()]) {
                self.text.replace_range(lines, &clean);
            }
            self.end = self.text.len() - rest;
        } else if self.text.len() - self.end > MAX_LINE {
            let line = self.line + self.buffered().lines().count();
            let message = format!("the line is too long: the limit is {MAX_LINE} bytes");
            return Err(ParseError::new(line, "", 0, message).into());
        }
        Ok(())
    }

    fn decode_chunk(&mut self) -> Result<(), ReadError> {
        let block = self.input.fill_buf()?;
        let (len, is_first) = (block.len().min(CHUNK), self.opening.is_empty());
        if is_first && let Some(kind) = archive(block) {
            let message = format!("this is a {kind} archive, not text; unpack it first");
            return Err(ParseError::new(1, "", 0, message).into());
        }
        let chunk = &block[..len];
        if self.decoder.is_none() && !chunk.is_ascii() {
            let Encoding(encoding) = Encoding::detect(self.opening.chain(block))?;
            self.decoder = Some(encoding.new_decoder());
        }
        (self.opening).extend(chunk.iter().take(OPENING - self.opening.len()));
        self.has_ended = len == 0;
        if let Some(decoder) = &mut self.decoder {
            // With this much room, the decoder takes the whole chunk.
            let room = decoder.max_utf8_buffer_length(len);
            let mut text = String::with_capacity(room.expect("a chunk is small"));
            _ = decoder.decode_to_string(chunk, &mut text, self.has_ended);
            self.text += &text;
        } else {
            self.text += str::from_utf8(chunk).expect("ASCII is UTF-8");
        }
        self.input.consume(len);
        Ok(())
    }
}

/// Whole `lines` with plain spaces and with `\n` for each line end, unless they are so already.
fn cleaned(mut lines: &str) -> Option<String> {
    // With no early exit, this compiles to vector code.
    let is_odd = |byte| matches!(byte, 0 | 0x1a | 0x80..);
    let has_odd = lines.bytes().fold(false, |any, byte| any | is_odd(byte));
    let mut text = (has_odd || memchr(b'\r', lines.as_bytes()).is_some())
        .then(|| String::with_capacity(lines.len()))?;
    while let Some(end) = memchr2(b'\n', b'\r', lines.as_bytes()) {
        let (line, rest) = lines.split_at(end);
        if has_odd && line.bytes().any(is_odd) {
            text.extend(paste::plain_spaces(line.trim_matches(END_MARKS)));
        } else {
            text += line;
        }
        text.push('\n');
        lines = match rest.as_bytes() {
            // This is what comes of converting a file to CRLF twice.
            [b'\r', b'\r', b'\n', ..] => &rest[3..],
            [b'\r', b'\n', ..] => &rest[2..],
            _ => &rest[1..],
        };
    }
    Some(text)
}

/// The last byte that is sure to end a line: an LF, or a CR that no LF can follow.
fn last_line_end(bytes: &[u8]) -> Option<usize> {
    let settled = bytes.iter().rposition(|&byte| byte != b'\r')?;
    memchr::memrchr2(b'\n', b'\r', &bytes[..=settled])
}

fn archive(start: &[u8]) -> Option<&str> {
    match start {
        [0x1f, 0x8b, ..] => Some("gzip"),
        [b'P', b'K', 3, 4, ..] => Some("zip"),
        _ => None,
    }
}
