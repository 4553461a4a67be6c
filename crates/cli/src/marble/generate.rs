//! `quadrille marble generate`.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;
use std::num::NonZeroU64;
use std::time::Duration;

use anyhow::Result;
use quadrille_board::{Budget, Limit, Size};
use quadrille_frontend::{outcome_word, random_seed};
use quadrille_marble::{Challenge, GenerateError, Generator, Puzzle, Solution};
use serde::Serialize;

use crate::options::{self, Resources};
use crate::output::Output;
use crate::progress::ProgressLine;
use crate::status::Status;
use crate::wording::counted;
use crate::{batch, diagnostic, interrupt};

const DEFAULT_TIME: Duration = Duration::from_secs(20);

/// Make different boards of a chosen difficulty, giving each 20 seconds unless told otherwise
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  quadrille marble generate --size 10x10 --tilts 11 --count 100 --seed 1 > boards.txt
  quadrille marble generate --size 10x10 --hardest --time-limit 60 --json

Each board has walls all round, one red marble, one blue marble and one hole. With none of
--tilts, --unsolvable and --hardest, it has random walls and can be won.")]
pub struct Generate {
    /// Rows and columns, with the border
    #[arg(long, value_name = "ROWSxCOLUMNS", default_value = "10x10", value_parser = options::parse_grid_size)]
    size: Size,
    /// The shortest solution has exactly this many tilts
    #[arg(long, value_name = "N", group = "challenge")]
    tilts: Option<usize>,
    /// There is no solution
    #[arg(long, group = "challenge")]
    unsolvable: bool,
    /// The longest solution that can be found within the time limit
    #[arg(long, group = "challenge")]
    hardest: bool,
    /// How many boards to make
    #[arg(long, value_name = "K", default_value = "1")]
    count: NonZeroU64,
    /// The same seed gives the same boards on any number of threads, except with --hardest
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Print one JSON object for each board, with its rows and its answer
    #[arg(long)]
    json: bool,
}

/// The fields of `solve`, and the board.
#[derive(Serialize)]
struct Record<'a> {
    board: u64,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    tilts: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<String>,
    rows: Vec<&'a str>,
}

impl Generate {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        let seed = self.seed.unwrap_or_else(random_seed);
        let generator = Generator::new(self.size, self.challenge(), seed)?;
        let jobs = resources
            .jobs()
            .min(self.count.get().try_into().unwrap_or(usize::MAX));
        let cancel = interrupt::catch()?;
        let line = ProgressLine::new();
        let budget = resources
            .budget(jobs, Some(DEFAULT_TIME))
            .with_cancel(cancel.clone());

        let budget_for = |index| {
            let line = line.clone();
            (budget.clone()).with_progress(move |now| {
                line.show(|| format!("board {}: {} layouts tried", index + 1, now.nodes));
            })
        };
        let work = |index| (index, generator.generate(index, &budget_for(index)));
        // A hash stands for each board, so that millions fit in memory. A clash only skips a board.
        let hash = |board: &Puzzle| BuildHasherDefault::<DefaultHasher>::new().hash_one(board);
        let (mut output, mut printed) = (Output::new(), HashSet::new());
        let emit = |(index, board): (u64, Result<Puzzle, GenerateError>)| {
            // Repeats are replaced here, in order, so that the threads cannot change the result.
            let is_taken = |board: &Puzzle| printed.contains(&hash(board));
            let mut board = board?;
            if is_taken(&board) {
                board = generator.generate_except(index, &budget_for(index), is_taken)?;
            }
            printed.insert(hash(&board));
            line.suspend(|| self.print(index + 1, &board, &mut output, line.is_visible()))
        };
        let ended = batch::run_in_order(0..self.count.get(), jobs, &cancel, work, emit);
        line.finish();
        let status = match ended {
            Ok(()) if cancel.is_cancelled() => Status::Interrupted,
            Ok(()) => Status::Done,
            Err(error) => {
                output.flush()?;
                gave_up(error.downcast()?, printed.len())
            }
        };
        output.finish(status)
    }

    fn print(&self, number: u64, board: &Puzzle, output: &mut Output, flush: bool) -> Result<()> {
        // With two marbles on at most 40x40 cells, this search is short and needs no limit.
        let solve = || board.solve(&Budget::new());
        if self.json {
            let (outcome, rows) = (solve(), board.to_string());
            let status = outcome_word(&outcome);
            let solution = outcome.solved();
            output.json(&Record {
                board: number,
                status,
                tilts: solution.as_ref().map(Solution::len),
                solution: solution.as_ref().map(Solution::to_string),
                rows: rows.lines().collect(),
            })?;
        } else {
            writeln!(output, "{board:#}")?;
        }
        if self.hardest || flush {
            output.flush()?;
        }
        if self.hardest
            && !self.json
            && let Some(solution) = solve().solved()
        {
            let tilts = counted(solution.len(), "tilt");
            diagnostic::note(format_args!("this board takes {tilts}"));
        }
        Ok(())
    }

    fn challenge(&self) -> Challenge {
        match self.tilts {
            Some(tilts) => Challenge::Tilts(tilts),
            None if self.unsolvable => Challenge::Unsolvable,
            None if self.hardest => Challenge::Hardest,
            None => Challenge::Solvable,
        }
    }
}

/// Says why there is no board after the `made` that were printed.
fn gave_up(error: GenerateError, made: usize) -> Status {
    let advice = match error {
        GenerateError::GaveUp {
            limit: Some(Limit::Cancelled),
            ..
        } => return Status::Interrupted,
        GenerateError::GaveUp { limit: Some(_), .. } => {
            "fewer --tilts, or a larger --size or a longer --time-limit"
        }
        GenerateError::NoMore => "a larger --size",
        _ => "fewer --tilts, or a larger --size",
    };
    let after = (made > 0).then(|| format!("after {}, ", counted(made, "different board")));
    diagnostic::error(format_args!(
        "{}{error}: try {advice}",
        after.unwrap_or_default()
    ));
    Status::Stopped
}
