//! `quadrille sokoban solve`.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, ensure};
use quadrille_board::{Budget, Limit, Moves, Outcome, ParseError, SavedGame};
use quadrille_frontend::{Explanation, SOKOBAN_TIME, SearchRecord};
use quadrille_sokoban::{Level, Move, Step, Verdict};
use quadrille_solver::Objective;
use serde::Serialize;

use super::levels::{Numbered, Selection};
use super::listing::Listing;
use super::solution_file::SolutionFile;
use super::walls::open_walls;
use crate::destination::Destination;
use crate::options::Resources;
use crate::progress::ProgressLine;
use crate::status::Status;
use crate::wording::counted;
use crate::{batch, interrupt};

/// Find solutions, giving each level 60 seconds unless told otherwise
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  quadrille sokoban solve --builtin --level 1 --optimal moves --draw
  quadrille sokoban solve levels.xsb --time-limit 10 --output solved.sok --resume

--output adds the levels and their solutions to an XSB or SOK file, and keeps all that it holds.")]
pub struct Solve {
    #[command(flatten)]
    selection: Selection,
    /// Prove that no solution has fewer of these
    #[arg(long)]
    optimal: Option<Optimal>,
    #[command(flatten)]
    destination: Destination,
    /// Skip the levels that are solved in the output file
    #[arg(long, requires = "output")]
    resume: bool,
    /// Stop each search after this many positions; on one thread that is repeatable
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// Draw each level, and mark the stuck boxes of one that is unsolvable
    #[arg(long, conflicts_with = "json")]
    draw: bool,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
}

/// What `--optimal` proves.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Optimal {
    Pushes,
    Moves,
    /// The fewest pushes, and among those the fewest moves
    PushesMoves,
    /// The fewest moves, and among those the fewest pushes
    MovesPushes,
}

impl Optimal {
    const fn objective(self) -> Objective {
        match self {
            Self::Pushes => Objective::Pushes,
            Self::Moves => Objective::Moves,
            Self::PushesMoves => Objective::PushesMoves,
            Self::MovesPushes => Objective::MovesPushes,
        }
    }

    /// What a lower bound counts.
    const fn noun(self) -> &'static str {
        match self {
            Self::Pushes | Self::PushesMoves => "push",
            Self::Moves | Self::MovesPushes => "move",
        }
    }

    /// How the title of a solution records the proof.
    const fn remark(self) -> &'static str {
        match self {
            Self::Pushes => " (fewest pushes)",
            Self::Moves => " (fewest moves)",
            Self::PushesMoves => " (fewest pushes, then moves)",
            Self::MovesPushes => " (fewest moves, then pushes)",
        }
    }

    /// Whether `title` records this proof, or one that includes it.
    fn is_recorded_in(self, title: &str) -> bool {
        let stronger = match self {
            Self::Pushes | Self::PushesMoves => Self::PushesMoves,
            Self::Moves | Self::MovesPushes => Self::MovesPushes,
        };
        title.ends_with(self.remark()) || title.ends_with(stronger.remark())
    }
}

/// A level to solve.
struct Task {
    numbered: Numbered,
    /// Its solution, if an earlier run left one.
    known: Option<Moves>,
}

/// What became of a level.
struct Finding {
    outcome: Outcome<Moves>,
    nodes: u64,
    elapsed: Duration,
    resumed: bool,
    /// Why the level is unsolvable, if it is.
    explanation: Option<Explanation>,
    open_walls: Option<String>,
}

impl Solve {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        let mut levels = self.selection.open()?;
        let mut listing = Listing::new(self.json);
        if self.destination.path().is_none() {
            let tasks = levels.map(|numbered| {
                Ok(Task {
                    numbered: numbered?,
                    known: None,
                })
            });
            return self.solve_all(tasks, resources, listing, &|_, _| ());
        }

        let selected = levels.by_ref().collect::<Result<Vec<_>>>()?;
        let collection = levels.collection();
        let file = SolutionFile::open(&self.destination, &collection, &selected)?;
        if file.takes_stdout() {
            listing.step_aside();
        }
        let known: Vec<_> = (selected.iter())
            .map(|numbered| self.resumed(numbered, file.games(numbered.index)))
            .collect();
        let tasks = (selected.iter().cloned().zip(known))
            .map(|(numbered, known)| Ok(Task { numbered, known }));
        file.fill(|saver| {
            let remark = self.optimal.map_or("", Optimal::remark);
            let keep = |index, moves: &Moves| saver.add(index, moves, remark);
            self.solve_all(tasks, resources, listing, &keep)
        })
    }

    fn objective(&self) -> Objective {
        self.optimal.map_or(Objective::Any, Optimal::objective)
    }

    /// With `--resume`, one of `games` that solves the level and is as good as this run asks for.
    fn resumed(&self, numbered: &Numbered, games: &[SavedGame]) -> Option<Moves> {
        let level = self.resume.then(|| numbered.level().ok())??;
        (games.iter())
            .filter(|game| {
                let title = game.title().unwrap_or_default();
                self.optimal.is_none_or(|proof| proof.is_recorded_in(title))
            })
            .find_map(|game| as_solution(&level, &level.forward_moves(game)?))
    }

    /// Solves and reports every task, and hands each solution to `keep` as soon as it is found.
    fn solve_all(
        &self,
        mut tasks: impl Iterator<Item = Result<Task>> + Send,
        resources: &Resources,
        mut listing: Listing,
        keep: &(dyn Fn(usize, &Moves) + Sync),
    ) -> Result<Status> {
        let total = tasks
            .size_hint()
            .1
            .map(|total| format!(" of {total}"))
            .unwrap_or_default();
        // With fewer levels than jobs, each level gets more threads and memory.
        // A program at the other end of a pipe may send no second level until it has an answer.
        let is_live = self.json && self.selection.is_piped() && total.is_empty();
        let ahead = if is_live { 1 } else { resources.jobs() };
        let first: Vec<_> = tasks.by_ref().take(ahead).collect();
        let jobs = match &first[..] {
            [Ok(task)] if is_live && !task.numbered.is_last => resources.jobs(),
            _ => first.len().max(1),
        };
        let cancel = interrupt::catch()?;
        let line = ProgressLine::new();
        let mut budget = resources
            .budget(jobs, Some(SOKOBAN_TIME))
            .with_cancel(cancel.clone());
        if let Some(nodes) = self.node_limit {
            budget = budget.with_nodes(nodes);
        }

        let finished = AtomicUsize::new(0);
        let work = |task: Result<Task>| {
            let Task { numbered, known } = task?;
            let done = finished.load(Relaxed);
            let heading = format!("{done}{total} done; level {}", numbered.number);
            line.show(|| heading.clone());
            let line = line.clone();
            let budget = (budget.clone()).with_progress(move |now| {
                line.show(|| format!("{heading}: {} positions", now.nodes));
            });
            let finding = self.find(&numbered, known, &budget);
            finished.fetch_add(1, Relaxed);
            if let Ok(Finding {
                outcome: Outcome::Solved(moves),
                ..
            }) = &finding
            {
                let replay = numbered.level()?.start().clone().replay(moves);
                ensure!(
                    (replay.verdict, replay.pushes) == (Verdict::Solved, moves.pushes()),
                    "the solution found for level {} does not replay: please report this level",
                    numbered.number
                );
                keep(numbered.index, moves);
            }
            anyhow::Ok((numbered, finding))
        };
        let emit = |result: Result<(Numbered, Result<Finding, ParseError>)>| {
            let (numbered, finding) = result?;
            line.suspend(|| {
                self.report(&numbered, &finding, &mut listing)?;
                if line.is_visible() {
                    listing.flush()
                } else {
                    Ok(())
                }
            })
        };
        let ended = batch::run_in_order(first.into_iter().chain(tasks), jobs, &cancel, work, emit);
        line.finish();
        ended?;
        let status = listing.finish()?;
        Ok(if cancel.is_cancelled() {
            Status::Interrupted
        } else {
            status
        })
    }

    fn find(
        &self,
        numbered: &Numbered,
        known: Option<Moves>,
        budget: &Budget,
    ) -> Result<Finding, ParseError> {
        let (board, level) = (numbered.entry.board()?, numbered.level()?);
        if let Some(moves) = known {
            return Ok(Finding {
                outcome: Outcome::Solved(moves),
                nodes: 0,
                elapsed: Duration::ZERO,
                resumed: true,
                explanation: None,
                open_walls: None,
            });
        }
        let report = quadrille_solver::solve_with_push(level.start(), self.objective(), budget)
            .map_err(|refusal| board.error_at(None, refusal.to_string()))?;
        let is_unsolvable = *report.outcome() == Outcome::Unsolvable;
        Ok(Finding {
            explanation: is_unsolvable.then(|| Explanation::of(&level, budget)),
            open_walls: open_walls(&level),
            nodes: report.nodes(),
            elapsed: report.elapsed(),
            outcome: report.into_outcome(),
            resumed: false,
        })
    }

    fn report(
        &self,
        numbered: &Numbered,
        finding: &Result<Finding, ParseError>,
        listing: &mut Listing,
    ) -> Result<()> {
        let finding = match finding {
            Ok(finding) => finding,
            Err(fault) => return listing.fault(numbered, fault),
        };
        // An interrupted search has found out nothing about its level.
        if matches!(finding.outcome, Outcome::Stopped(stop) if stop.limit() == Limit::Cancelled) {
            return Ok(());
        }
        let record = Record {
            level: numbered.number,
            search: SearchRecord::new(
                self.objective(),
                &finding.outcome,
                finding.explanation.as_ref(),
                finding.nodes,
                finding.elapsed,
            ),
            resumed: finding.resumed,
            numbered,
            command: self,
        };
        listing.result(numbered, &record, Status::from(&finding.outcome))?;
        (finding.open_walls.iter()).try_for_each(|remark| listing.note(numbered, remark))
    }
}

/// `moves` with the pushes marked as the board has them, if they solve `level` and push at all.
fn as_solution(level: &Level, moves: &Moves) -> Option<Moves> {
    let mut position = level.start().clone();
    let play = |direction| match position.step(direction) {
        Step::Blocked => None,
        step => Some(Move::new(direction, step.is_push())),
    };
    let marked: Moves = moves.directions().map(play).collect::<Option<_>>()?;
    (position.is_solved() && marked.pushes() > 0).then_some(marked)
}

#[derive(Serialize)]
struct Record<'a> {
    level: usize,
    #[serde(flatten)]
    search: SearchRecord<'a>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    resumed: bool,
    #[serde(skip)]
    numbered: &'a Numbered,
    #[serde(skip)]
    command: &'a Solve,
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let search = &self.search;
        write!(f, "{}: ", self.numbered)?;
        match search.limit {
            Some(limit) => write!(f, "stopped at the {limit} limit")?,
            None => f.write_str(search.status)?,
        }
        if let Some(explanation) = search.explanation {
            write!(f, ", since {explanation}")?;
        }
        if let Some((moves, pushes)) = search.moves.zip(search.pushes) {
            write!(
                f,
                " in {} and {}",
                counted(moves, "move"),
                counted(pushes, "push")
            )?;
        }
        if let Some((bound, optimal)) = search.lower_bound.zip(self.command.optimal) {
            write!(
                f,
                "; a solution needs at least {}",
                counted(bound, optimal.noun())
            )?;
        }
        if self.resumed {
            f.write_str(" (from the output file)")?;
        } else {
            write!(
                f,
                " ({}, {:.3} s)",
                counted(search.nodes as usize, "position"),
                search.seconds
            )?;
        }
        if self.command.draw
            && let Ok(board) = self.numbered.entry.board()
        {
            match search.explanation {
                Some(explanation) => write!(f, "\n{}", explanation.draw(board))?,
                None => write!(f, "\n{board}")?,
            }
        }
        if let Some(solution) = search.solution.filter(|moves| !moves.is_empty()) {
            write!(f, "\n{solution}")?;
        }
        if self.command.draw {
            writeln!(f)
        } else {
            Ok(())
        }
    }
}
