//! The solutions that a command works on: one that the user gives, or those stored in the file.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, bail};
use quadrille_sokoban::{Level, Moves, ReverseMoves};
use serde::Serialize;

use super::levels::{Levels, Numbered};
use super::listing::Listing;
use super::reverse::{self, Shortfall};
use crate::diagnostic;
use crate::input::Input;
use crate::status::Status;

/// The `--solution` and `--solution-file` arguments.
#[derive(Debug, clap::Args)]
pub struct Solutions {
    /// Moves as letters, words or a list [default: those stored in the file]
    #[arg(long, value_name = "MOVES")]
    solution: Option<String>,
    /// A file that holds the moves
    #[arg(long, value_name = "PATH", conflicts_with = "solution")]
    solution_file: Option<PathBuf>,
}

/// A game as it is written.
enum Play {
    Forward(Moves),
    Reverse(ReverseMoves),
}

/// Moves that are meant to solve a level.
pub struct Attempt<'a> {
    pub numbered: &'a Numbered,
    pub level: &'a Level,
    pub moves: &'a Moves,
    /// `None` for moves that the user gave.
    pub game: Option<Game<'a>>,
    /// Whether the moves are what a reverse game has been turned into.
    pub is_from_reverse: bool,
}

/// Which of the games that are stored with a level.
#[derive(Clone, Copy, Serialize)]
pub struct Game<'a> {
    /// From 1.
    #[serde(rename = "game")]
    number: usize,
    #[serde(rename = "game_title", skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
}

impl fmt::Display for Attempt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        heading(f, self.numbered, self.game)
    }
}

fn heading(f: &mut fmt::Formatter<'_>, numbered: &Numbered, game: Option<Game<'_>>) -> fmt::Result {
    write!(f, "{numbered}")?;
    let title = game.and_then(|game| game.title);
    title.map_or(Ok(()), |title| write!(f, ", game \"{title}\""))
}

/// The result for a reverse game that is no solution.
#[derive(Serialize)]
struct Backwards<'a> {
    level: usize,
    #[serde(flatten)]
    shortfall: Shortfall,
    #[serde(flatten)]
    game: Option<Game<'a>>,
    #[serde(skip)]
    numbered: &'a Numbered,
}

impl fmt::Display for Backwards<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        heading(f, self.numbered, self.game)?;
        write!(f, ": {}", self.shortfall)
    }
}

/// The result for a solution that is in no notation that can be read, or is missing from its record.
#[derive(Serialize)]
struct Unreadable<'a> {
    level: usize,
    status: &'static str,
    error: String,
    #[serde(flatten)]
    game: Option<Game<'a>>,
    #[serde(skip)]
    numbered: &'a Numbered,
}

impl<'a> Unreadable<'a> {
    fn report(
        numbered: &'a Numbered,
        game: Option<Game<'a>>,
        cause: &dyn fmt::Display,
        listing: &mut Listing,
    ) -> Result<()> {
        let record = Self {
            level: numbered.number,
            status: "unreadable",
            error: cause.to_string(),
            game,
            numbered,
        };
        listing.result(numbered, &record, Status::No)
    }
}

impl fmt::Display for Unreadable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}: {}", self.numbered, self.status, self.error)
    }
}

impl Solutions {
    /// Hands each attempt to `visit`, a finished reverse game as its forward solution. It reports
    /// other reverse games, and levels and games that cannot be read. It is an error if there is
    /// nothing at all.
    pub fn for_each(
        &self,
        levels: Levels,
        listing: &mut Listing,
        mut visit: impl FnMut(Attempt<'_>, &mut Listing) -> Result<()>,
    ) -> Result<()> {
        let name = levels.name().to_owned();
        let mut hand_over = |numbered: &Numbered,
                             level: &Level,
                             play: &Play,
                             game: Option<Game<'_>>,
                             listing: &mut Listing| {
            let turned;
            let moves = match play {
                Play::Forward(moves) => moves,
                Play::Reverse(moves) => match reverse::solution(level, moves) {
                    Ok(solution) => {
                        turned = solution;
                        &turned
                    }
                    Err(shortfall) => {
                        let record = Backwards {
                            level: numbered.number,
                            shortfall,
                            game,
                            numbered,
                        };
                        return listing.result(numbered, &record, Status::No);
                    }
                },
            };
            let attempt = Attempt {
                numbered,
                level,
                moves,
                game,
                is_from_reverse: matches!(play, Play::Reverse(_)),
            };
            visit(attempt, listing)
        };
        if let Some(play) = &self.given_either_way()? {
            let numbered = &levels.only("the solution is for")?;
            return match &numbered.level() {
                Ok(level) => hand_over(numbered, level, play, None, listing),
                Err(fault) => listing.fault(numbered, fault),
            };
        }

        let mut found = false;
        for numbered in levels {
            let numbered = &numbered?;
            let level = &match numbered.level() {
                Ok(level) => level,
                Err(fault) => {
                    listing.fault(numbered, &fault)?;
                    continue;
                }
            };
            if numbered.file.has_records && numbered.entry.games().is_empty() {
                found = true;
                Unreadable::report(
                    numbered,
                    None,
                    &"there is no `answer` or `solution`",
                    listing,
                )?;
            }
            for (number, stored) in (1..).zip(numbered.entry.games()) {
                found = true;
                // A record has only one answer, which needs no name.
                let (title, has_records) = (stored.title(), numbered.file.has_records);
                let game = (!has_records).then_some(Game { number, title });
                // A model's answer in brackets is a list that cannot be read, and no reverse game.
                let play = match stored.reverse_moves().filter(|_| !has_records) {
                    Some(moves) => moves.map(Play::Reverse),
                    None => stored.moves().map(Play::Forward),
                };
                match &play {
                    Ok(play) => hand_over(numbered, level, play, game, listing)?,
                    Err(fault) if fault.is_unsupported() && !has_records => {
                        listing.fault(numbered, fault)?;
                    }
                    Err(fault) => Unreadable::report(numbered, game, fault, listing)?,
                }
            }
        }
        if !found {
            bail!(
                "no solution for these levels is stored in {name}: give one with --solution MOVES"
            );
        }
        Ok(())
    }

    fn given_either_way(&self) -> Result<Option<Play>> {
        match self.solution.as_deref().map(str::parse) {
            Some(Ok(moves)) => Ok(Some(Play::Reverse(moves))),
            _ => Ok(self.given()?.map(Play::Forward)),
        }
    }

    /// The forward moves that the user has given, if any.
    pub fn given(&self) -> Result<Option<Moves>> {
        let (name, moves) = match (&self.solution, &self.solution_file) {
            (Some(text), _) => ("--solution".to_owned(), Moves::read(text.as_bytes())),
            (None, Some(path)) => {
                let input = Input::open(path)?;
                (input.name, Moves::read(input.reader))
            }
            (None, None) => return Ok(None),
        };
        moves
            .map(Some)
            .map_err(|error| diagnostic::unreadable(&name, error))
    }
}
