//! Telling lists of moves from the text around them.

use super::notation;
use crate::text::paste;

/// The longest line of statistics, and as much of any other as shows what it is.
const SAMPLE: usize = 256;

/// Whether `text` is a list of moves, sound or damaged, even if nothing announces one.
pub(super) fn is_moves(text: &str) -> bool {
    if !notation::is_spelt_as_moves(text) {
        return resembles_moves(text, 8);
    }
    // `L1` and `Up` are names. A long line that ends in a digit was wrapped inside a count.
    let is_name = text.len() < 16 && text.ends_with(char::is_numeric) || notation::is_word(text);
    let has_moves = text.contains(|c: char| c.is_alphabetic() || !c.is_ascii());
    !is_name && has_moves || ["()", "[]"].contains(&text)
}

/// `text` without the marks of bold type, code or quotation around it, and without figures in
/// parentheses after it, as in `RR (2 moves)`.
pub(super) fn bare(text: &str) -> &str {
    let is_remark = |(moves, figures): &(&str, &str)| {
        is_statistics(figures) && figures.parse::<u32>().is_err() && !is_statistics(moves)
    };
    let remarked = text.strip_suffix(')').and_then(|it| it.rsplit_once(" ("));
    let text = remarked.filter(is_remark).map_or(text, |(moves, _)| moves);
    let is_bold = text.starts_with("**") || text.ends_with("**");
    text.trim_matches(|c| matches!(c, '`' | '“' | '”' | '‘' | '’' | ' ') || is_bold && c == '*')
}

/// Whether `text` is one word with at least `ratio` moves for each stray character.
fn resembles_moves(text: &str, ratio: usize) -> bool {
    let text = paste::head(text, SAMPLE);
    let count = |set: fn(u8) -> bool| text.bytes().filter(|&byte| set(byte)).count();
    // A character that is not ASCII counts by its first byte.
    let strays = || count(|byte| !notation::is_lurd(byte) && byte != b',' && byte >> 6 != 2);
    memchr::memchr3(b' ', b':', b'-', text.as_bytes()).is_none()
        && count(|byte| matches!(byte | 0x20, b'l' | b'u' | b'r' | b'd')) >= ratio * strays().max(1)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = paste::head(text, SAMPLE).split(|c: char| !c.is_alphabetic());
    words.filter(|word| !word.is_empty())
}

fn is_among(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| word.eq_ignore_ascii_case(name))
}

/// Whether `text` says that moves follow.
pub(super) fn announces_moves(text: &str) -> bool {
    let has = |names: &[&str]| words(text).take(2).any(|word| is_among(word, names));
    let nouns = [
        "solution", "answer", "moves", "lurd", "savegame", "snapshot",
    ];
    text.len() >= "lurd".len() && has(&nouns) && !has(&["name", "comment"])
}

/// Whether `text` is a list of moves, sound or damaged, if a title announces one.
pub(super) fn may_be_moves(text: &str) -> bool {
    (notation::is_spelt_as_moves(text) || resembles_moves(text, 2)) && !is_statistics(text)
}

/// The same for a whole `line`. A row with no wall, such as `**--|`, has only marks that a list may have too.
pub(super) fn is_announced_game(line: &str) -> bool {
    let is_in_row = |byte: u8| b"*-_|.() ".contains(&byte) || byte.is_ascii_digit();
    may_be_moves(bare(line)) && !(line.contains(['*', '|']) && line.bytes().all(is_in_row))
}

/// Whether `text` is like `Solution`, `Best solution 29/6` or `Solution/Moves (YASS)`, and so says
/// nothing but that a solution follows.
pub(super) fn is_solution_title(text: &str) -> bool {
    let names = [
        "solution", "answer", "best", "optimal", "final", "moves", "pushes",
    ];
    let title = || words(text.split('(').next().unwrap_or_default());
    title().any(|word| is_among(word, &names[..2])) && title().all(|word| is_among(word, &names))
}

/// Whether `text` under `title` is a game, whatever its notation. Under `Solution` any text is, but
/// for a row, a field or figures, so that another notation is reported and not passed over.
pub(super) fn is_due(title: &str, text: &str) -> bool {
    let is_row = || text.contains(['#', '@']) && !text.split(' ').take(1).any(is_moves);
    let is_field = || text.contains(':') && !ends_in_moves(text);
    is_solution_title(title) && !is_row() && !is_field() && !is_statistics(text)
}

/// Whether there are moves after the last colon of `text`, as in `Step 1: up`.
fn ends_in_moves(text: &str) -> bool {
    let value = text.rsplit_once(':').map_or("", |it| it.1.trim());
    is_moves(value) || notation::is_word(value)
}

/// Whether `text` is figures about a solution, such as `29/6`, `Pushes: 6` or `29 moves`.
pub(super) fn is_statistics(text: &str) -> bool {
    let is_number = || text.chars().all(|c| c.is_ascii_digit() || " /".contains(c));
    let is_unit = |word| is_among(word, &["move", "moves", "push", "pushes", "steps"]);
    // Moves with figures after them are a game, even if it cannot be read.
    let has_unit =
        || words(text).any(is_unit) && !words(text).take(1).any(notation::is_spelt_as_moves);
    let value = || text.rsplit_once([':', '=']).map_or("", |it| it.1.trim());
    let is_figure = || value().starts_with(char::is_numeric) && !resembles_moves(value(), 1);
    text.len() <= SAMPLE
        && text.bytes().any(|byte| byte.is_ascii_digit())
        && (is_number() || has_unit() && !ends_in_moves(text) || is_figure())
}

/// What stands before and after the first `:` or `mark`, if that is among the first `within` bytes.
#[inline]
pub(super) fn split_key(text: &str, mark: u8, within: usize) -> Option<(&str, &str)> {
    let at = memchr::memchr2(b':', mark, &text.as_bytes()[..text.len().min(within)])?;
    Some((text[..at].trim_ascii_end(), &text[at + 1..]))
}

/// The title and the moves of a line like `Solution: ullRR`. After `Solution:` or `Moves:`, anything
/// but statistics counts as moves.
pub(super) fn keyed_moves(text: &str) -> Option<(&str, &str)> {
    let (title, moves) = split_key(text, b'=', 80).filter(|(title, _)| announces_moves(title))?;
    let moves = bare(moves.trim_start());
    let is_forced = || match moves.parse::<u32>() {
        Ok(_) => is_solution_title(title) && words(title).count() == 1,
        Err(_) => {
            (is_solution_title(title) || is_among(title, &["moves"])) && !is_statistics(moves)
        }
    };
    (!moves.is_empty() && (is_moves(moves) || notation::is_word(moves) || is_forced()))
        .then_some((title, moves))
}
