//! `quadrille sokoban verify`.

use std::fmt;

use anyhow::Result;
use quadrille_frontend::{Found, SOKOBAN_TIME, Searches, Verification};
use quadrille_sokoban::{Metrics, Verdict};
use serde::Serialize;

use super::levels::Selection;
use super::listing::Listing;
use super::solutions::{Attempt, Game, Solutions};
use crate::options::Resources;
use crate::status::Status;
use crate::wording::counted;

/// Replay solutions, and say whether they solve their levels
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  quadrille sokoban verify solved.sok
  quadrille sokoban verify --builtin --level 1 --solution urrrruuulDDrddlluRdrUUldllldR
  quadrille sokoban verify answers.jsonl --lenient --against-optimum --json

A line of JSON Lines has a `board`, an `answer` and perhaps an `id`, and gets exactly one verdict.")]
#[expect(
    clippy::struct_excessive_bools,
    reason = "each is a flag of the command line"
)]
pub struct Verify {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    solutions: Solutions,
    /// Skip blocked moves, and stop as soon as the level is solved
    #[arg(long)]
    lenient: bool,
    /// Search for the fewest moves that solve the level
    #[arg(long)]
    against_optimum: bool,
    /// Search for the move after which the level could no longer be solved
    #[arg(long)]
    find_dead_end: bool,
    /// Print one JSON object for each solution
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        let levels = self.selection.open()?;
        let mut listing = Listing::new(self.json);
        let mut searches = Searches::new(self.find_dead_end, self.against_optimum)
            .map(|searches| (searches, resources.budget(1, Some(SOKOBAN_TIME))));
        self.solutions
            .for_each(levels, &mut listing, |attempt, listing| {
                let (numbered, level, moves) = (attempt.numbered, attempt.level, attempt.moves);
                let mut record = Record::new(attempt, self.lenient);
                if let Some((searches, budget)) = &mut searches
                    && let Err(refusal) = searches.run(level, moves, &mut record.found, budget)
                {
                    listing.note(numbered, refusal)?;
                }
                listing.result(numbered, &record, record.status())
            })?;
        listing.finish()
    }
}

#[derive(Serialize)]
pub struct Record<'a> {
    level: usize,
    #[serde(flatten)]
    found: Verification,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    reverse: bool,
    /// The forward moves of a reverse game.
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<String>,
    #[serde(flatten)]
    game: Option<Game<'a>>,
    #[serde(skip)]
    attempt: Attempt<'a>,
}

impl<'a> Record<'a> {
    pub fn new(attempt: Attempt<'a>, is_lenient: bool) -> Self {
        Self {
            level: attempt.numbered.number,
            found: Verification::new(attempt.level, attempt.moves, is_lenient),
            reverse: attempt.is_from_reverse,
            solution: (attempt.is_from_reverse).then(|| attempt.moves.to_string()),
            game: attempt.game,
            attempt,
        }
    }

    pub fn status(&self) -> Status {
        match (self.found.limit, self.found.status) {
            (Some(limit), _) => limit.into(),
            (None, Verdict::Solved) => Status::Done,
            (None, Verdict::Unfinished | Verdict::Illegal) => Status::No,
        }
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (found, metrics) = (&self.found, &self.found.metrics);
        write!(f, "{}: {}", self.attempt, found.status)?;
        if let Some(at) = found.at {
            let direction = self.attempt.moves.as_slice()[at - 1].direction();
            write!(f, " at move {at} ({direction} is blocked),")?;
        }
        let (moves, pushes) = (metrics.moves, metrics.pushes);
        let (moves, pushes) = (counted(moves, "move"), counted(pushes, "push"));
        write!(f, " after {moves} and {pushes}")?;
        if found.at.is_none() && found.position.is_solved() {
            write!(f, " ({})", finer_measures(metrics))?;
        } else {
            let boxes = counted(found.position.box_count(), "box");
            write!(f, ", with {} of {boxes} delivered", found.delivered)?;
        }
        if let Some(skipped @ 1..) = found.skipped {
            write!(f, "; {} skipped", counted(skipped, "blocked move"))?;
        }
        match found.dead_at {
            Found::Number(0) => f.write_str("; unsolvable from the start")?,
            Found::Number(number) => write!(f, "; move {number} made it unsolvable")?,
            Found::Nothing if !found.position.is_solved() => f.write_str("; still solvable")?,
            _ => {}
        }
        match found.optimal_moves {
            Found::Number(moves) => write!(f, "; the optimum is {}", counted(moves, "move"))?,
            Found::Nothing => f.write_str("; the level has no solution")?,
            Found::Unknown => {}
        }
        (found.limit).map_or(Ok(()), |limit| write!(f, "; {limit}"))?;
        let turned = |moves| write!(f, "; this reverse game, played forwards, is\n{moves}");
        self.solution.as_ref().map_or(Ok(()), turned)
    }
}

/// The four measures that follow moves and pushes, in words.
pub fn finer_measures(metrics: &Metrics) -> String {
    let measures = [
        counted(metrics.box_lines, "box line"),
        counted(metrics.box_changes, "box change"),
        counted(metrics.pushing_sessions, "pushing session"),
        counted(metrics.player_lines, "player line"),
    ];
    measures.join(", ")
}
