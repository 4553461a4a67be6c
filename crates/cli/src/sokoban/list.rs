//! `quadrille sokoban list`.

use std::fmt;

use anyhow::Result;
use quadrille_board::SokobanBoard;
use serde::Serialize;

use super::levels::{Numbered, Selection};
use super::listing::Listing;
use super::reverse;
use super::walls::open_walls;
use crate::status::Status;
use crate::wording::counted;

/// Show the levels of a file in any format, and say which are damaged
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  quadrille sokoban list --builtin --level 1-3
  quadrille sokoban list collection.slc --json")]
pub struct List {
    #[command(flatten)]
    selection: Selection,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self) -> Result<Status> {
        let levels = self.selection.open()?;
        let mut listing = Listing::new(self.json);
        for numbered in levels {
            let numbered = &numbered?;
            match (numbered.level(), numbered.entry.board()) {
                (Ok(level), Ok(board)) => {
                    let record = Record::of(numbered, board);
                    listing.result(numbered, &record, Status::Done)?;
                    for remark in record.unusable_games.iter().chain(&open_walls(&level)) {
                        listing.note(numbered, remark)?;
                    }
                }
                (Err(fault), _) | (_, Err(fault)) => listing.fault(numbered, &fault)?,
            }
        }
        listing.finish()
    }
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(skip)]
    numbered: &'a Numbered,
    level: usize,
    width: usize,
    height: usize,
    boxes: usize,
    rows: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    saved_games: Option<usize>,
    /// Why each of the saved games that cannot be replayed cannot.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unusable_games: Vec<String>,
}

impl<'a> Record<'a> {
    fn of(numbered: &'a Numbered, board: &SokobanBoard) -> Self {
        let (entry, grid) = (&numbered.entry, board.grid());
        let faults = entry.games().iter().filter_map(reverse::fault);
        Self {
            numbered,
            level: numbered.number,
            width: grid.size().columns(),
            height: grid.size().rows(),
            boxes: grid.values().iter().filter(|tile| tile.has_box()).count(),
            rows: board.rows().collect(),
            author: entry.description().author(),
            saved_games: Some(entry.games().len()).filter(|&games| games > 0),
            unusable_games: faults.map(|fault| fault.to_string()).collect(),
        }
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.numbered)?;
        if let Some(author) = self.author {
            write!(f, " by {author}")?;
        }
        write!(
            f,
            ": {} wide, {} high, {}",
            self.width,
            self.height,
            counted(self.boxes, "box")
        )?;
        if let Some(games) = self.saved_games {
            write!(f, ", {}", counted(games, "saved game"))?;
        }
        writeln!(f, "\n{}", self.rows.join("\n"))
    }
}
