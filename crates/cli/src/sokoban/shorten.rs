//! `quadrille sokoban shorten`.

use std::fmt;

use anyhow::{Result, ensure};
use quadrille_board::{Budget, Moves, SavedGame};
use quadrille_sokoban::{Grading, Level, Metrics, Verdict};
use quadrille_solver::{Measure, shorten_by};
use serde::Serialize;

use super::levels::{Levels, Selection};
use super::listing::Listing;
use super::solution_file::SolutionFile;
use super::solutions::{Attempt, Game, Solutions};
use super::verify;
use crate::destination::Destination;
use crate::interrupt;
use crate::options::Resources;
use crate::status::Status;
use crate::wording::counted;

/// Optimise solutions for pushes, moves or box lines
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  quadrille sokoban shorten solved.sok --by moves --time-limit 10 --output solved.sok
  quadrille sokoban shorten --builtin --level 1 --solution udurrrruuulDDrddlluRdrUUldllldR

Each solution gets about a second, or all of --time-limit unless it is proved best sooner.
--output adds the levels and their new best solutions to an XSB or SOK file, and keeps all that it holds.")]
pub struct Shorten {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    solutions: Solutions,
    /// The measure to reduce; the others break ties
    #[arg(long, default_value = "pushes")]
    by: By,
    #[command(flatten)]
    destination: Destination,
    /// Look at this many positions for each solution; on one thread that is repeatable
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// Print one JSON object for each solution
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum By {
    Pushes,
    Moves,
    BoxLines,
}

impl From<By> for Measure {
    fn from(by: By) -> Self {
        match by {
            By::Pushes => Self::Pushes,
            By::Moves => Self::Moves,
            By::BoxLines => Self::BoxLines,
        }
    }
}

impl Shorten {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        let mut levels = self.selection.open()?;
        let mut listing = Listing::new(self.json);
        if self.destination.path().is_none() {
            return self.shorten_all(levels, resources, listing, |_| ());
        }

        let (selected, collection) = (levels.read_all()?, levels.collection());
        let file = SolutionFile::open(&self.destination, &collection, &selected)?;
        if file.takes_stdout() {
            listing.step_aside();
        }
        // Only a new best is added, or else each run would add one solution for each that is there.
        let measure = Measure::from(self.by);
        let mut bests: Vec<_> = (selected.iter())
            .map(|numbered| best_rank(&numbered.level().ok()?, file.games(numbered.index), measure))
            .collect();
        file.fill(|saver| {
            self.shorten_all(levels, resources, listing, |record| {
                let (index, rank) = (record.attempt.numbered.index, measure.rank(record.metrics));
                if bests[index].is_none_or(|best| rank < best) {
                    bests[index] = Some(rank);
                    saver.add(index, &record.solution, "");
                }
            })
        })
    }

    /// Shortens and reports each solution in turn, with all the threads, and shows it to `keep` first.
    fn shorten_all(
        &self,
        levels: Levels,
        resources: &Resources,
        mut listing: Listing,
        mut keep: impl FnMut(&Record<'_>),
    ) -> Result<Status> {
        let cancel = interrupt::catch()?;
        let mut budget = resources.budget(1, None).with_cancel(cancel.clone());
        if let Some(nodes) = self.node_limit {
            budget = budget.with_nodes(nodes);
        }
        (self.solutions).for_each(levels, &mut listing, |attempt, listing| {
            if cancel.is_cancelled() {
                return Ok(());
            }
            self.shorten(attempt, &budget, listing, &mut keep)?;
            listing.flush()
        })?;
        let status = listing.finish()?;
        Ok(if cancel.is_cancelled() {
            Status::Interrupted
        } else {
            status
        })
    }

    /// Moves that are no solution are reported as `verify` reports them.
    fn shorten(
        &self,
        attempt: Attempt<'_>,
        budget: &Budget,
        listing: &mut Listing,
        keep: &mut impl FnMut(&Record<'_>),
    ) -> Result<()> {
        let (numbered, start) = (attempt.numbered, attempt.level.start());
        let delay = interrupt::delay_exit();
        let Ok(solution) = shorten_by(start, attempt.moves, self.by.into(), budget) else {
            drop(delay);
            let record = verify::Record::new(attempt, false);
            return listing.result(numbered, &record, record.status());
        };
        let grade = start.grade(&solution, Grading::Strict);
        ensure!(
            grade.verdict == Verdict::Solved,
            "the shortened moves do not solve {numbered}: please report this"
        );
        let before = start.metrics(attempt.moves);
        let record = Record {
            level: numbered.number,
            status: "solved",
            metrics: grade.metrics,
            solution,
            moves_before: before.moves,
            pushes_before: before.pushes,
            box_lines_before: before.box_lines,
            game: attempt.game,
            attempt,
        };
        keep(&record);
        // A pipe may never take the result.
        drop(delay);
        listing.result(numbered, &record, Status::Done)
    }
}

/// The rank of the best of `games` that solves `level`, and pushes at all.
fn best_rank(level: &Level, games: &[SavedGame], measure: Measure) -> Option<[usize; 6]> {
    let start = level.start();
    (games.iter().filter_map(|game| level.forward_moves(game)))
        .map(|moves| start.grade(&moves, Grading::Strict))
        .filter(|grade| grade.verdict == Verdict::Solved && grade.metrics.pushes > 0)
        .map(|grade| measure.rank(grade.metrics))
        .min()
}

#[derive(Serialize)]
struct Record<'a> {
    level: usize,
    status: &'static str,
    solution: Moves,
    #[serde(flatten)]
    metrics: Metrics,
    moves_before: usize,
    pushes_before: usize,
    box_lines_before: usize,
    #[serde(flatten)]
    game: Option<Game<'a>>,
    #[serde(skip)]
    attempt: Attempt<'a>,
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Metrics { moves, pushes, .. } = self.metrics;
        let counts = [counted(moves, "move"), counted(pushes, "push")];
        write!(f, "{}: {}", self.attempt, counts.join(" and "))?;
        if (moves, pushes) == (self.moves_before, self.pushes_before) {
            write!(f, ", as before")?;
        } else {
            write!(f, ", from {} and {}", self.moves_before, self.pushes_before)?;
        }
        write!(
            f,
            " ({})\n{}",
            verify::finer_measures(&self.metrics),
            self.solution
        )
    }
}
