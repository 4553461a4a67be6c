//! Finds where, in the text between two boards, the heading of the second begins.
//!
//! By the SOK format that is its last line, if a blank line precedes it or it stands alone. The
//! other rules are for files that were written without that one in mind.

use super::line::{Key, Kind, Line};

/// The longest line of moves that may be a title instead, as `3D` and `Dull` are.
pub(super) const MAX_NAME: usize = 16;

/// The lines of text before a board, or after the last.
#[derive(Debug)]
pub(super) struct Gap<'a> {
    pub(super) lines: &'a [Line],
    /// Whether no blank line parts it from the next board. `None` if there is no such board.
    touches_board: Option<bool>,
}

impl<'a> Gap<'a> {
    /// The `lines` from `start` up to `board`, the first of the next board.
    pub(super) fn new(lines: &'a [Line], start: usize, board: Option<usize>) -> Self {
        Self {
            touches_board: board.map(|board| !lines[board].follows_blank),
            lines: &lines[start..board.unwrap_or(lines.len())],
        }
    }

    /// The index of the first line that belongs to the next board. `previous` is the heading of the
    /// board before, if there is one, and `titles_lead` says that `Title:` stands above each board.
    pub(super) fn heading_start(&self, previous: Option<&[Line]>, titles_lead: bool) -> usize {
        use Kind::{Comment, Field, Foreign, KeyedMoves, Moves, Text, Verbatim};
        let end = self.lines.len();
        let (Some(touches), Some(last)) = (self.touches_board, self.lines.last()) else {
            return end;
        };
        let start = self.last_paragraph(previous.is_some());
        let paragraph = &self.lines[start..];
        let is_detached = previous.is_none() || paragraph.first().unwrap_or(last).follows_blank;
        let title_kind = previous.and_then(<[Line]>::first).map(|title| title.kind);
        let is_detail = |line: &Line| matches!(line.kind, Comment | Field(Key::Author));
        // A name may spell moves, or follow a `Solution:` that has none. It is a title if it stands
        // where this file has its titles.
        let is_under_name = |line: &Line| touches && is_detail(line) && !line.follows_blank;
        if let Some(line) = self.lines[..start].last().filter(|it| it.follows_blank)
            && paragraph.iter().all(is_under_name)
        {
            let (name, is_in_place) = (
                line.content(),
                matches!(title_kind, Some(Text | Moves | Foreign)),
            );
            let is_short =
                name.len() <= MAX_NAME && !name.starts_with('(') && !name.contains(['[', '*']);
            let is_name = match line.kind {
                Moves => is_short && is_in_place || touches && paragraph.is_empty(),
                kind => kind == Foreign && is_in_place,
            };
            if is_name {
                return start - 1;
            }
        }
        let is_heading = match paragraph {
            [] => false,
            [first, second, ..] if first.kind == Comment && second.kind != Comment => is_detached,
            _ if has_key(paragraph, Key::Title) => is_detached && (titles_lead || touches),
            [_] if matches!(last.kind, Field(_) | Verbatim | KeyedMoves) => false,
            [_] if is_detached || touches => true,
            // What is left hangs under the board before, whose `; 1` or `Time: 3` it may be.
            [_] => !(last.kind == Comment && title_kind.is_none() || last.text.contains(':')),
            [_, details @ ..] => is_detached && touches && details.iter().all(is_detail),
        };
        match paragraph {
            _ if is_heading => start,
            // `;Level 2` right between the notes of one level and the board of the next.
            [.., before, _] if touches && last.kind == Comment && before.kind != Comment => end - 1,
            _ => end,
        }
    }

    /// The index at which the last paragraph starts. If there can be games, it starts after them.
    fn last_paragraph(&self, has_games: bool) -> usize {
        let is_moves = |line: &Line| has_games && line.is_moves();
        let last = (self.lines.iter()).rposition(|line| line.follows_blank || is_moves(line));
        last.map_or(0, |index| index + usize::from(is_moves(&self.lines[index])))
    }

    /// Whether the file puts `Title:` above each board and not below. This is the text before its
    /// first board, and `below` is the text after that.
    pub(super) fn shows_that_titles_lead(&self, below: &Self) -> bool {
        let paragraph = &self.lines[self.last_paragraph(false)..];
        let is_alone = below.touches_board.is_none();
        let (own, last) = below.lines.split_at(below.last_paragraph(true));
        let may_be_next = !is_alone && last.first().is_some_and(|line| line.follows_blank);
        let is_not_of_file =
            self.touches_board == Some(true) || has_key(self.lines, Key::Collection);
        has_key(paragraph, Key::Title)
            && !has_key(if may_be_next { own } else { below.lines }, Key::Title)
            && (is_not_of_file || paragraph.len() == 1 || is_alone)
    }
}

pub(super) fn has_key(lines: &[Line], key: Key) -> bool {
    lines.iter().any(|line| line.kind == Kind::Field(key))
}
