//! Reading XSB and SOK: boards, with lines of text between them.

use std::io::BufRead;

use super::block::Block;
use super::description::Description;
use super::entry::SokobanEntry;
use super::heading::Gap;
use super::lexer::Lexer;
use super::notes::Notes;
use crate::ParseError;
use crate::limits::MAX_NOTES;

/// Reads each level once the next has begun, since only that shows where its notes end.
#[derive(Debug)]
pub(super) struct SokReader {
    /// The next board. The lexer's lines before it are its heading, or the header of the file.
    pub(super) board: Option<Block>,
    /// Whether `Title:` comes above each board. It is known once the first level has been read.
    titles_lead: Option<bool>,
}

impl SokReader {
    pub(super) fn start(lexer: &mut Lexer<impl BufRead>) -> Self {
        let (board, titles_lead) = (Block::find(lexer, 0), None);
        Self { board, titles_lead }
    }

    #[inline]
    pub(super) fn next(
        &mut self,
        lexer: &mut Lexer<impl BufRead>,
        collection: &mut Description,
    ) -> Option<SokobanEntry> {
        let mut board = self.board.take();
        if let Some(board) = &mut board {
            board.finish(lexer);
            self.board = Block::find(lexer, board.lines.end);
        }
        if lexer.is_full() {
            let message = format!("a level is too large: the limit is {MAX_NOTES} bytes");
            let line = lexer.lines.first().map_or(1, |line| line.number);
            lexer.source.fail(ParseError::new(line, "", 0, message));
            return None;
        }
        let (board, lines) = (board?, &lexer.lines[..]);
        let next = self.board.as_ref().map(|next| next.lines.start);
        let mut above = Gap::new(lines, 0, Some(board.lines.start));
        let below = Gap::new(lines, board.lines.end, next);
        let titles_lead = *self.titles_lead.get_or_insert_with(|| {
            let titles_lead = above.shows_that_titles_lead(&below);
            let header;
            (header, above.lines) = above.lines.split_at(above.heading_start(None, titles_lead));
            *collection = Notes::around(&lines[board.lines.start]).header(header);
            titles_lead
        });
        let own = &below.lines[..below.heading_start(Some(above.lines), titles_lead)];
        let mut notes = Notes::around(&lines[board.lines.start]);
        notes.read_level(above.lines, own);
        let end = board.lines.end + own.len();
        let (description, games) = (notes.description, notes.games);
        let last_line = Some(lines[end - 1].last_number());
        // Where the input failed right after a row, the board may lack the others.
        let is_last = lines[board.lines.end - 1].last_number() + 1 == lexer.source.line_number();
        let content = board.content(&mut lexer.lines, &lexer.glyphs);
        lexer.consume(end);
        if let Some(next) = &mut self.board {
            next.lines = next.lines.start - end..next.lines.end - end;
        }
        (!is_last || !lexer.source.is_cut_short()).then_some(SokobanEntry {
            content,
            description,
            games,
            id: None,
            last_line,
        })
    }
}
