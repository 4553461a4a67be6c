//! `quadrille marble solve`.

mod record;
mod tasks;

use std::io::Write;

use anyhow::Result;
use quadrille_board::Budget;
use quadrille_marble::{JudgeSolver, Puzzle};
use serde_json::json;

use crate::input::Source;
use crate::options::Resources;
use crate::output::Output;
use crate::progress::ProgressLine;
use crate::selection::Shard;
use crate::status::Status;
use crate::{batch, diagnostic, interrupt};
use record::{Results, Style};
use tasks::{Board, Task, Tasks};

/// Find the fewest tilts for each board, with any number of marbles and holes
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  quadrille marble solve --builtin --steps
  quadrille marble solve boards.txt --max-tilts 10 --json

A board is rows of `#` wall, `.` floor, `O` hole, `R` a marble that must drop and `B` one that
must not. In a file, each board comes after a line `ROWS COLUMNS` or a blank line; JSON and CSV
are read too.")]
#[expect(
    clippy::struct_excessive_bools,
    reason = "each is a flag of the command line"
)]
pub struct Solve {
    #[command(flatten)]
    source: Source,
    /// Stop each search after this many tilts
    #[arg(long, value_name = "N")]
    max_tilts: Option<usize>,
    /// Count the shortest solutions too
    #[arg(long)]
    count: bool,
    /// Take every Nth board, from the Ith
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Draw each board
    #[arg(long, conflicts_with = "json")]
    draw: bool,
    /// Draw each board, and again after each tilt
    #[arg(long, conflicts_with = "json")]
    steps: bool,
    /// Print one JSON object for each board
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        let input = (self.source).open(quadrille_play::BUILTIN_MARBLES, "marble boards")?;
        let name = input.name.clone();
        let cancel = interrupt::catch()?;
        let jobs = resources.jobs();
        let budget = resources.budget(jobs, None).with_cancel(cancel.clone());
        let wants_only_tilts = !(self.count || self.draw || self.steps);
        let tasks = Tasks::new(input, wants_only_tilts, self.source.is_stored());

        let line = ProgressLine::new();
        let (mut output, mut status) = (Output::new(), Status::Done);
        let work = |task: Result<Task>| task.map(|task| self.work(task, &budget, &line));
        let emit = |results: Result<Results>| {
            line.suspend(|| {
                let (results, mut printed) = (results?, 0);
                status.merge(results.status);
                for (end, board, fault) in &results.faults {
                    output.write_all(&results.text[printed..*end])?;
                    printed = *end;
                    if self.json {
                        output.json(&json!({"board": board, "error": fault.to_string()}))?;
                    }
                    output.flush()?;
                    let subject = format_args!("{name}, board {board}");
                    diagnostic::error(diagnostic::located(subject, fault));
                }
                output.write_all(&results.text[printed..])?;
                if line.is_visible() {
                    output.flush()?;
                }
                Ok(())
            })
        };
        let ended = batch::run_in_order(tasks, jobs, &cancel, work, emit);
        line.finish();
        ended?;
        output.finish(if cancel.is_cancelled() {
            Status::Interrupted
        } else {
            status
        })
    }

    fn work(&self, task: Task, budget: &Budget, line: &ProgressLine) -> Results {
        let (first, boards) = task.read();
        let style = if self.json { Style::Json } else { Style::Words };
        let (mut results, mut solver) = (Results::new(style, boards.len()), None);
        for (number, board) in (first..).zip(boards) {
            match board {
                _ if self.shard.is_some_and(|shard| !shard.takes(number)) => {}
                Board::Judge(board) => {
                    let solver = solver.get_or_insert_with(JudgeSolver::new);
                    results.record(number, &solver.solve_within(&board, self.max_tilts()), None);
                }
                Board::Puzzle(puzzle) => {
                    let line = line.clone();
                    let budget = (budget.clone()).with_progress(move |now| {
                        line.show(|| format!("board {number}: {} positions", now.nodes));
                    });
                    self.solve(number, &puzzle, &budget, &mut results);
                }
                Board::Fault(fault) => results.fault(number, fault),
            }
        }
        results
    }

    fn solve(&self, number: usize, puzzle: &Puzzle, budget: &Budget, results: &mut Results) {
        let mut count = None;
        let outcome = if self.count {
            puzzle
                .count_shortest(self.max_tilts(), budget)
                .map(|shortest| {
                    count = Some(shortest.count);
                    shortest.first
                })
        } else {
            puzzle.solve_within(self.max_tilts(), budget)
        };
        results.record(number, &outcome, count.as_ref());
        if (self.draw || self.steps) && results.status != Status::Interrupted {
            let solution = outcome.solved().filter(|_| self.steps);
            results.draw(puzzle, &solution.unwrap_or_default());
        }
    }

    fn max_tilts(&self) -> usize {
        self.max_tilts.unwrap_or(usize::MAX)
    }
}
