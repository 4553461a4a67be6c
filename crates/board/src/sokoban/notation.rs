//! The notation of moves: LURD with run lengths, or words, or arrows.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use super::moves::{Move, Moves};
use super::run_length::{self, Fault};
use crate::text::{Passage, paste};
use crate::{MAX_MOVES, ParseError};

const DOUBT: &str = "this number may be no count; write a count right before its move, as in 2R";

/// What a LURD text says.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Notation {
    pub(super) moves: Moves,
    /// The number of moves before the mark `*`, if any come after it.
    pub(super) position: Option<usize>,
}

impl Notation {
    pub(super) fn parse(passage: &Passage) -> Result<Self, ParseError> {
        let text = &*to_lurd(&passage.text);
        let mut letters = expand(passage, text, b"")?;
        if let Some(number) = doubtful_number(text) {
            return Err(passage.error(paste::offset_in(text, number), DOUBT));
        }
        let position = memchr::memchr(b'*', &letters);
        if let Some(position) = position {
            letters.remove(position);
        }
        if let Some(second) = text.rfind('*').filter(|_| letters.contains(&b'*')) {
            return Err(passage.error(second, "a second `*`; only one marks the current position"));
        }
        let position = position.filter(|&position| position < letters.len());
        let moves = letters.into_iter().map(Move::from_letter).collect();
        Ok(Self { moves, position })
    }
}

/// The letters, the marks `*` and the `brackets` in `lurd`, which has the offsets of `passage`.
pub(super) fn expand(
    passage: &Passage,
    lurd: &str,
    brackets: &[u8],
) -> Result<Vec<u8>, ParseError> {
    let is_stray = |byte| !is_lurd(byte) && !brackets.contains(&byte);
    let stray = (!is_plain(lurd)).then(|| lurd.bytes().position(is_stray));
    let Some(at) = stray.flatten() else {
        let limit = MAX_MOVES + usize::from(lurd.contains('*'));
        return run_length::expand(lurd, limit, true).map_err(|(at, fault)| match fault {
            Fault::TooLong => {
                passage.error(at, format!("too many moves: the limit is {MAX_MOVES}"))
            }
            Fault::Syntax(message) => passage.error(at, message),
        });
    };
    let unsupported = |message| passage.error(at, message).unsupported();
    Err(match lurd[at..].chars().next().unwrap_or_default() {
        '[' => unsupported("a reverse-mode game is unsupported where forward moves are needed"),
        '{' => unsupported("games with several players are unsupported"),
        glyph => passage.unknown(at, glyph, "the moves l, u, r and d, in capitals for pushes"),
    })
}

/// A number in `lurd` that a space parts from the next move, and that may as well count the move
/// before it (`R2 U`), the whole list (`4 uRRd`) or the steps (`1 u 2 R 3 R`).
fn doubtful_number(lurd: &str) -> Option<&str> {
    let is_number = |word: &str| word.ends_with(char::is_numeric);
    lurd.bytes()
        .fold(false, |any, byte| any | byte.is_ascii_digit())
        .then_some(())?;
    let words = lurd.lines().map(str::split_ascii_whitespace);
    let mut counts = words
        .flat_map(|it| it.clone().zip(it.skip(1)))
        .filter(|it| is_number(it.0));
    let are_steps = counts.clone().map(|it| it.0).take(3).eq(["1", "2", "3"]);
    let is_doubtful = |(count, next): &(&str, &str)| {
        are_steps || count.contains(char::is_alphabetic) || next.len() > 1 && !next.starts_with('(')
    };
    let alone = lurd
        .lines()
        .take(1)
        .map(str::trim)
        .find(|it| it.parse::<u32>().is_ok());
    alone.or_else(|| Some(counts.find(is_doubtful)?.0))
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut letters = self.moves.to_string();
        if let Some(position) = self.position {
            letters.insert(position, '*');
        }
        f.write_str(&letters)
    }
}

/// Reads the notation of the [`Moves`] docs. The mark `*` of a saved game is passed over.
impl FromStr for Moves {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let passage = Passage::at(1, paste::plain_spaces(text).collect::<String>());
        Ok(Notation::parse(&passage)?.moves)
    }
}

/// How many bytes of a line show whether it is moves.
const SAMPLE: usize = 256;

const LETTERS: [char; 4] = ['l', 'u', 'r', 'd'];
const WORDS: [&str; 4] = ["left", "up", "right", "down"];

/// Whether `byte` may stand in LURD with run lengths.
pub(super) fn is_lurd(byte: u8) -> bool {
    let is_letter = matches!(byte | 0x20, b'l' | b'u' | b'r' | b'd');
    is_letter | matches!(byte, b'0'..=b'9' | b'('..=b'*') | byte.is_ascii_whitespace()
}

/// Whether all of `text` is LURD with run lengths. With no early exit, this compiles to vector code.
fn is_plain(text: &str) -> bool {
    text.bytes().fold(true, |all, byte| all & is_lurd(byte))
}

pub(super) fn is_word(text: &str) -> bool {
    WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Whether `text` has nothing in it but what a list of moves may have. A long one shows that by its
/// start, and any fault after that is reported when it is read.
pub(super) fn is_spelt_as_moves(text: &str) -> bool {
    let start = paste::head(text, SAMPLE);
    let cut = start
        .rfind([' ', ',', ';'])
        .filter(|&at| text.len() > SAMPLE && at > SAMPLE / 2);
    let text = &start[..cut.unwrap_or(start.len())];
    let is_symbol = |byte: u8| is_lurd(byte) || b"[]{}".contains(&byte);
    // Most text shows at once that it is none, by a letter that no word for a move has.
    let is_stray =
        |byte: u8| byte.is_ascii_alphabetic() && !b"leftuprighdown".contains(&(byte | 0x20));
    let has_dash = || text.contains('-') && !text.contains('>');
    is_plain(text)
        || !text.bytes().any(is_stray) && !has_dash() && to_lurd(text).bytes().all(is_symbol)
}

/// `text` with a letter for each word or arrow, and spaces for all that only parts the moves. Each
/// byte keeps its offset, so that a fault in the result has its place in `text`.
fn to_lurd(text: &str) -> Cow<'_, str> {
    if is_plain(text) {
        return text.into();
    }
    // Among letters an arrow means "then". Bare brackets are the jumps of a reverse-mode game.
    let has_letters = text.contains(|c: char| c.is_ascii_alphabetic());
    let is_list = text.contains([',', '"', '\'', 't', 'p', 'n', 'T', 'P', 'N']);
    let (mut lurd, mut rest, mut is_counting) = (String::with_capacity(text.len()), text, false);
    while let Some(next) = rest.chars().next() {
        let (after, own) = (&rest[next.len_utf8()..], next.len_utf8());
        let is_next = |word: &&str| word.eq_ignore_ascii_case(paste::head(rest, word.len()));
        let has_more = after.starts_with(|c: char| c.is_ascii_alphabetic());
        let word = has_more.then(|| WORDS.into_iter().find(is_next)).flatten();
        let (symbol, len) = match next {
            _ if let Some(word) = word => (next.to_ascii_lowercase(), word.len()),
            '←'..='↓' if !has_letters => (LETTERS[next as usize - '←' as usize], own),
            // YASC ends a line with this.
            '\\' => (' ', own),
            // A separator after a count, as in `R2, U`, shows another notation, so it is left to fail.
            _ if is_counting => (next, own),
            ',' | ';' | '|' | '"' | '\'' | '→' | '⇒' => (' ', own),
            '-' | '=' if after.starts_with('>') => (' ', 2),
            '>' if has_letters => (' ', own),
            '.' if has_letters && after.trim_start().is_empty() => (' ', own),
            '[' | ']' if is_list => (' ', own),
            _ => (next, own),
        };
        lurd.push(symbol);
        (symbol.len_utf8()..len).for_each(|_| lurd.push(' '));
        is_counting = next.is_ascii_digit() || is_counting && next == ' ';
        rest = &rest[len..];
    }
    lurd.into()
}
