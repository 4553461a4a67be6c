//! Which lines of a text file make a board.
//!
//! Rows that stand together are a board. Damage can cut one in two, or make its first or last row
//! look like text, so the walls have the last word: where they are open, the board goes on.

use std::io::BufRead;
use std::ops::Range;

use super::board::SokobanBoard;
use super::drawing::Drawing;
use super::entry::Content;
use super::glyphs::Glyphs;
use super::lexer::Lexer;
use super::line::{Kind, Line};
use super::row::{self, Marks};
use super::walls::{self, Leaks};
use crate::limits::{MAX_LINE, MAX_SIDE};
use crate::rows::column_labels;
use crate::text::{Passage, paste};

/// The most lines of text that are taken for damage inside a board.
const MAX_CUT: usize = 4;

const CUT: &str = "the board is cut in two here; remove this line, or write - for an empty row";

/// Consecutive lines of a [`Lexer`] that make a board, or a part of one.
#[derive(Debug, Default)]
pub(super) struct Block {
    pub(super) lines: Range<usize>,
    marks: Marks,
    height: usize,
    /// The number of the first line that has no place in the board.
    cut: Option<usize>,
    is_finished: bool,
}

impl Block {
    /// The first board from line `from` on. It waits for no more rows than show that it is one.
    pub(super) fn find(lexer: &mut Lexer<impl BufRead>, from: usize) -> Option<Self> {
        let mut start = from;
        loop {
            while !lexer.get(start)?.is_row() {
                start += 1;
            }
            let mut block = Self::begin(lexer, start);
            let (lines, first) = (&lexer.lines, &lexer.lines[start]);
            // The highest of the lines that touch the board and all pass a test.
            let highest = |passes: &dyn Fn(&Line) -> bool| {
                let belongs = |&it: &usize| !lines[it + 1].follows_blank && passes(&lines[it]);
                (from..start).rev().take_while(belongs).last()
            };
            let top = highest(&|line| line.may_be_row(first));
            if top.is_none() && first.plain.is_some() {
                return Some(block);
            }
            let is_numbered = paste::numbered(first.content()).is_some();
            let ruler = highest(&|line| is_numbered && is_ruler(&line.text));
            if top.is_some() || !block.is_level() {
                block.finish(lexer);
            }
            let top = top.filter(|_| block.leaks(lexer).top).or(ruler);
            block.add(&lexer.lines, top.unwrap_or(start)..start);
            if block.is_board() {
                return Some(block);
            }
            let lines = lexer.lines[start..block.lines.end].iter_mut();
            for line in lines.filter(|line| line.is_row()) {
                (line.kind, line.marks, line.height) = (Kind::Text, Marks::DOUBTFUL, 0);
            }
            start = block.lines.end;
        }
    }

    /// The rows from line `start` on, as far as it takes to show that they are a level.
    fn begin(lexer: &mut Lexer<impl BufRead>, start: usize) -> Self {
        let mut block = Self {
            lines: start..start,
            ..Self::default()
        };
        while !block.is_level() && block.take_row(lexer) {}
        block
    }

    /// Takes the next line, if it has rows of this board.
    #[inline]
    fn take_row(&mut self, lexer: &mut Lexer<impl BufRead>) -> bool {
        let belongs = lexer.get(self.lines.end).is_some_and(|line| {
            // A line with several rows and a player of its own is the next level.
            let is_next = line.height > 1 && (self.marks & line.marks).contains(Marks::PLAYER);
            let is_alike = !(self.marks ^ line.marks).contains(Marks::CODE);
            line.is_row() && (self.height == 0 || !line.follows_blank && !is_next && is_alike)
        });
        let end = self.lines.end;
        self.add(&lexer.lines, end..end + usize::from(belongs));
        belongs
    }

    /// Takes in the `new` ones among `lines`, which are next to its own.
    fn add(&mut self, lines: &[Line], new: Range<usize>) {
        self.lines = self.lines.start.min(new.start)..self.lines.end.max(new.end);
        for line in &lines[new] {
            self.marks |= line.marks;
            self.height += usize::from(line.height);
        }
    }

    /// Takes the other rows, and whatever below them belongs to the board.
    pub(super) fn finish(&mut self, lexer: &mut Lexer<impl BufRead>) {
        // A second time, it would go on past a damaged last row, into the next board.
        if std::mem::replace(&mut self.is_finished, true) {
            return;
        }
        while self.take_row(lexer) {}
        while self.join_lower_part(lexer).is_some() {}
        let (last, mut end) = (self.lines.end - 1, self.lines.end);
        while lexer.get(end).is_some_and(|line| !line.follows_blank)
            && lexer.lines[end].may_be_row(&lexer.lines[last])
        {
            end += 1;
        }
        if end > self.lines.end && self.leaks(lexer).bottom {
            self.add(&lexer.lines, self.lines.end..end);
        }
    }

    /// Takes the next rows, if they are more of this board in spite of the lines before them.
    fn join_lower_part(&mut self, lexer: &mut Lexer<impl BufRead>) -> Option<()> {
        let (end, mut start, mut cuts, mut cut) = (self.lines.end, self.lines.end, 0, None);
        loop {
            let line = lexer.get(start)?;
            let is_text = !line.is_row() && !line.marks.contains(Marks::DOUBTFUL);
            cuts += usize::from(line.follows_blank) + usize::from(is_text);
            cut = cut.or((cuts > 0).then_some(start));
            if cuts > MAX_CUT || (self.marks & line.marks).contains(Marks::PLAYER) {
                return None;
            } else if line.is_row() {
                break;
            }
            start += 1;
        }
        let mut lower = Self::begin(lexer, start);
        if (self.marks & lower.marks).contains(Marks::PLAYER) {
            return None;
        }
        while lower.take_row(lexer) {}
        let (all, last) = (self.marks | lower.marks, &lexer.lines[end - 1]);
        // Some web pages and mail programs put a blank line after every row.
        let is_double_spaced = (self.height == 1 || last.follows_blank && last.height == 1)
            && (start == end && lower.height == 1 && !all.contains(Marks::CERTAIN));
        // Once the board is known to be cut, its walls need not be traced again.
        let is_open = || match lower.marks.contains(Marks::PLAYER) {
            _ if all.intersects(Marks::BAR | Marks::COUNT) => false,
            _ if self.cut.is_some() => true,
            true => lower.leaks(lexer).top,
            false => all.contains(Marks::PLAYER) && self.leaks(lexer).bottom,
        };
        let may_join =
            (self.marks & lower.marks).contains(Marks::WALL) && !all.contains(Marks::PROSE);
        let is_joined = cut.is_none() || may_join && (is_double_spaced || is_open());
        (is_joined && !all.contains(Marks::CODE)).then(|| {
            let line = cut.map(|cut| lexer.lines[cut - 1].last_number() + 1);
            self.cut = self.cut.or(line.filter(|_| !is_double_spaced));
            self.height += start - end;
            self.add(&lexer.lines, end..lower.lines.end);
        })
    }

    /// Where the walls are open. They are not if there is nothing to enclose, or `|` parts the rows.
    fn leaks(&self, lexer: &Lexer<impl BufRead>) -> Leaks {
        if !self.marks.intersects(Marks::PLAYER | Marks::PIECE) || self.marks.contains(Marks::BAR) {
            return Leaks::default();
        }
        let passage = self.passage(&lexer.lines);
        Leaks::of(&self.drawing(&passage, &lexer.glyphs).grid)
    }

    fn is_level(&self) -> bool {
        self.marks.contains(Marks::PLAYER) && self.is_board()
    }

    /// Whether these rows are meant as a board, and not as a title, a rule or a banner.
    fn is_board(&self) -> bool {
        let has = |marks| self.marks.intersects(marks);
        let is_enough = match self.height {
            0 | 1 if has(Marks::FOREIGN) => has(Marks::PLAYER) && has(Marks::PIECE),
            0 | 1 => has(Marks::PLAYER) && has(Marks::PIECE | Marks::WALL),
            height => has(Marks::PLAYER | Marks::PIECE) || height > 2 && !has(Marks::PROSE),
        };
        has(Marks::WALL | Marks::PLAYER) && (is_enough || has(Marks::CERTAIN))
    }

    /// The text of the board. Of one that is too large, only enough to show that is copied.
    fn passage(&self, lines: &[Line]) -> Passage {
        let mut next = lines[self.lines.start].number;
        let mut passage = Passage::at(next, "");
        for line in lines[self.lines.clone()].iter().take(MAX_SIDE + 2) {
            let room = (MAX_LINE + 1).saturating_sub(passage.text.len());
            passage.text += &"\n".repeat(line.number - next);
            passage.push(paste::head(&line.written(), room));
            next = line.last_number() + 1;
        }
        passage
    }

    fn drawing<'a>(&self, passage: &'a Passage, glyphs: &'a Glyphs) -> Drawing<'a> {
        let (mut rows, lines) = (Vec::with_capacity(self.height), passage.text.lines());
        let last = paste::content(lines.clone().next_back().unwrap_or_default());
        let has_numbers = paste::numbered(last).is_some();
        for line in lines.skip_while(|line| has_numbers && is_ruler(line)) {
            let (row, is_code) = (
                &line[paste::content_range(line)],
                self.marks.contains(Marks::CODE),
            );
            match is_code.then(|| row::in_code(row, glyphs)).flatten() {
                Some(code) => rows.extend(code),
                None if row.is_empty() && self.cut.is_none() => {}
                None => rows.push(row),
            }
        }
        Drawing::of(passage, rows, glyphs)
    }

    /// The board that these rows draw.
    #[inline]
    pub(super) fn content(&self, lines: &mut [Line], glyphs: &Glyphs) -> Content {
        if let [line] = &mut lines[self.lines.clone()]
            && let Some(grid) = line.plain.take()
        {
            let is_as_printed = line.text.is_empty();
            let mut board = SokobanBoard::new(if is_as_printed {
                grid
            } else {
                walls::without_padding(grid)
            });
            board.origin.passage = Passage::at(line.number, std::mem::take(&mut line.text));
            return Content::Sound(board);
        }
        self.drawn_content(lines, glyphs)
    }

    fn drawn_content(&self, lines: &[Line], glyphs: &Glyphs) -> Content {
        let passage = self.passage(lines);
        let mut drawing = self.drawing(&passage, glyphs);
        let line = |number: usize| passage.text.lines().nth(number - 1 - passage.lines_before);
        // Where a line is no sentence, its own fault says more.
        let is_cut =
            |line: &&str| drawing.fault.is_none() || line.is_empty() || row::is_prose(line);
        if let Some(line) = self.cut.and_then(line).filter(is_cut) {
            drawing.fault = Some(passage.fault(line, CUT));
        } else if drawing.fault.is_none() && !self.marks.contains(Marks::BAR) {
            drawing.fault = drawing.broken_row();
        }
        if !self.marks.contains(Marks::CERTAIN) {
            drawing.grid = walls::without_padding(drawing.grid);
        }
        drawing.finish()
    }
}

/// Whether `line` labels columns, as `ABCDE` and `0 1 2 3` do, or is a rule like `+-----`.
fn is_ruler(line: &str) -> bool {
    let text = paste::content(line);
    paste::is_rule(text) && text.starts_with('+') || column_labels(text) > Some(2)
}
