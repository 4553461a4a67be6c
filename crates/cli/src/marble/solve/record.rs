//! A line for each board. It is put together from bytes, because for a judge board the formatting
//! machinery would take longer than the search.

use quadrille_board::{Limit, Outcome, ParseError};
use quadrille_frontend::{limit_word, outcome_word};
use quadrille_marble::{BigUint, Puzzle, Solution};

use crate::status::Status;

#[derive(Clone, Copy)]
pub enum Style {
    Words,
    Json,
}

/// The lines of some boards, and the status that they add up to.
pub struct Results {
    style: Style,
    pub text: Vec<u8>,
    /// Each bad board: how much of the text comes before it, its number and its fault.
    pub faults: Vec<(usize, usize, ParseError)>,
    pub status: Status,
}

impl Results {
    /// No lines yet, but room for so many `boards`.
    pub fn new(style: Style, boards: usize) -> Self {
        const USUAL_LINE: usize = 72;
        Self {
            style,
            text: Vec::with_capacity(boards * USUAL_LINE),
            faults: Vec::new(),
            status: Status::Done,
        }
    }

    pub fn fault(&mut self, number: usize, fault: ParseError) {
        self.status.merge(Status::BadInput);
        self.faults.push((self.text.len(), number, fault));
    }

    /// Adds the line for board `number`, which has `count` shortest solutions if they were counted.
    #[inline]
    pub fn record(&mut self, number: usize, outcome: &Outcome<Solution>, count: Option<&BigUint>) {
        let status = Status::from(outcome);
        self.status.merge(status);
        match self.style {
            // An interrupted search has found out nothing about its board.
            _ if status == Status::Interrupted => {}
            Style::Json => self.json(number, outcome, count),
            Style::Words => self.words(number, outcome, count),
        }
    }

    /// Draws `start`, and the board after each tilt of `solution`.
    pub fn draw(&mut self, start: &Puzzle, solution: &Solution) {
        self.put(&format!("\n{start}\n\n"));
        let mut position = start.clone();
        for (number, tilt) in (1..).zip(solution.directions()) {
            position.tilt(tilt);
            self.put(&format!("{number}. {tilt}\n{position}\n\n"));
        }
    }

    fn json(&mut self, number: usize, outcome: &Outcome<Solution>, count: Option<&BigUint>) {
        self.put(r#"{"board":"#).number(number);
        match outcome {
            // A literal is copied without a call.
            Outcome::Solved(_) => self.put(r#","status":"solved""#),
            _ => self
                .put(r#","status":""#)
                .put(outcome_word(outcome))
                .put("\""),
        };
        match outcome {
            Outcome::Solved(solution) => {
                self.put(r#","tilts":"#).number(solution.len());
                self.put(r#","solution":""#).letters(solution).put("\"");
            }
            Outcome::Unsolvable => {}
            Outcome::Stopped(stop) => {
                self.put(r#","limit":""#).put(limit_word(stop.limit()));
                self.put(r#"","lower_bound":"#).number(stop.lower_bound());
            }
        }
        if let Some(count) = count {
            self.put(r#","solutions":"#).put(&count.to_string());
        }
        self.put("}\n");
    }

    fn words(&mut self, number: usize, outcome: &Outcome<Solution>, count: Option<&BigUint>) {
        self.put("board ").number(number).put(": ");
        match outcome {
            Outcome::Solved(solution) => self
                .put("solved in ")
                .tilts(solution.len())
                .put(": ")
                .letters(solution),
            Outcome::Unsolvable => self.put("unsolvable"),
            Outcome::Stopped(stop) => {
                let limit = match stop.limit() {
                    Limit::Length => "tilt",
                    limit => limit_word(limit),
                };
                self.put("stopped at the ").put(limit).put(" limit");
                self.put("; a solution needs at least ")
                    .tilts(stop.lower_bound())
            }
        };
        match count {
            Some(count) if count.bits() > 1 => {
                self.put(&format!(" (one of {count} shortest solutions)\n"))
            }
            Some(_) => self.put(" (the only shortest solution)\n"),
            None => self.put("\n"),
        };
    }

    #[inline]
    fn put(&mut self, text: &str) -> &mut Self {
        self.text.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    fn number(&mut self, number: usize) -> &mut Self {
        if number < 10 {
            self.text.push(b'0' + number as u8);
            return self;
        }
        self.put(itoa::Buffer::new().format(number))
    }

    fn tilts(&mut self, count: usize) -> &mut Self {
        self.number(count)
            .put(if count == 1 { " tilt" } else { " tilts" })
    }

    #[inline]
    fn letters(&mut self, solution: &Solution) -> &mut Self {
        self.text
            .extend(solution.directions().map(|tilt| tilt.letter() as u8));
        self
    }
}
