//! One list of moves by itself, as a person pastes it or a program prints it.

use std::io::BufRead;

use super::game::SavedGame;
use super::move_text;
use super::moves::Moves;
use super::notation::{self, Notation};
use super::row;
use crate::limits::MAX_LINE;
use crate::text::{Passage, Source, paste};
use crate::{Direction, ReadError};

/// The most bytes in a file of moves.
const MAX_LIST: usize = 2 * MAX_LINE;

/// What language models put before and after their answer, from the outermost. The last one counts.
const ENVELOPES: [(&str, &str); 4] = [
    ("</think>", "<think>"),
    ("<answer>", "</answer>"),
    ("\\boxed{", "}"),
    ("\\text{", "}"),
];

impl Moves {
    /// Reads a file that holds one list of moves, however it was saved or pasted. It may have a
    /// title line such as `Solution 29/6`, and lines of statistics above or below.
    ///
    /// # Errors
    ///
    /// If `input` cannot be read, or is not one list of at most [`MAX_MOVES`](crate::MAX_MOVES).
    pub fn read(input: impl BufRead) -> Result<Self, ReadError> {
        let mut source = Source::new(input);
        source.buffer(MAX_LIST + 1);
        if source.buffered().len() > MAX_LIST {
            source.refuse(format!(
                "the list is too long: the limit is {MAX_LIST} bytes"
            ));
        }
        source.take_failure()?;
        let passage = Passage::at(1, moves_in(source.buffered(), '\n'));
        drop(source);
        Ok(Notation::parse(&passage)?.moves)
    }
}

/// The game that `text` holds, unless it is blank. It was written as `source` in `record`.
pub(super) fn game(record: &Passage, source: &str, text: &str) -> Option<SavedGame> {
    let text = (!text.trim().is_empty()).then(|| moves_in(text, ' '))?;
    let passage = record.in_place_of(source, text);
    Some(SavedGame::written("Solution", passage))
}

/// `text` with all that is not its moves blanked out, so that each keeps its column. Its lines
/// are parted by `line_end`.
fn moves_in(text: &str, line_end: char) -> String {
    let envelopes = ENVELOPES.iter().filter(|(open, _)| text.contains(open));
    let answer = envelopes.fold(text, |text, (open, close)| {
        let inside = text.rsplit_once(open).map(|(_, rest)| rest);
        inside.map_or(text, |rest| rest.split(close).next().unwrap_or(rest))
    });
    let (mut lines, mut is_announced) = (Vec::<&str>::new(), false);
    for line in answer.lines() {
        let mut moves = unwrap(paste::content(line));
        let keyed = move_text::keyed_moves(moves).or_else(|| {
            let title = moves.strip_suffix(':')?;
            move_text::announces_moves(title).then_some((title, ""))
        });
        // What stands above a key is reasoning. Of several keys, only `Answer:` says which holds.
        if let Some((key, rest)) = keyed
            && (!is_announced || key.to_lowercase().contains("answer"))
        {
            lines.clear();
            (moves, is_announced) = (unwrap(rest), true);
        }
        let is_comment = moves.starts_with(';') || moves.starts_with("::");
        if !moves.is_empty() && !is_comment && !move_text::is_statistics(moves) {
            lines.push(moves);
        }
    }
    // With no moves in it, a text is left for the notation to refuse. Only `[]` says that it has none.
    if lines.is_empty() && !text.contains("[]") {
        return text.replace('\n', line_end.encode_utf8(&mut [0; 4]));
    }
    let has_title = !paste::strip_row_numbers(&mut lines) && lines.len() > 1 && is_title(lines[0]);
    let lines = &mut lines[usize::from(has_title)..];
    paste::strip_row_numbers(lines);
    let (mut moves, mut end) = (String::with_capacity(text.len()), 0);
    for line in lines {
        let start = paste::offset_in(text, line);
        let blank = |c| if c == '\n' { line_end } else { ' ' };
        moves.extend(text[end..start].chars().map(blank));
        moves += line;
        end = start + line.len();
    }
    moves
}

/// The [bare](move_text::bare) moves of a line, without the brackets or the dash of a list.
fn unwrap(text: &str) -> &str {
    let text = move_text::bare(text);
    let listed = text.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    listed.or(text.strip_prefix("- ")).unwrap_or(text)
}

fn is_title(text: &str) -> bool {
    let is_move = |c| Direction::from_letter(c).is_some();
    let has_no_moves = text.contains(char::is_alphabetic) && !text.contains(is_move);
    let words = || text.split_whitespace();
    let moves = || words().filter(|word| notation::is_spelt_as_moves(word));
    let is_sentence = || row::is_prose(text) && 2 * moves().count() <= words().count();
    let is_label = move_text::announces_moves(text) || text.ends_with(':');
    !notation::is_spelt_as_moves(text) && (has_no_moves || is_label || is_sentence())
}
