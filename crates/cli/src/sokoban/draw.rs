//! `quadrille sokoban draw`.

use anyhow::{Context, Result};
use quadrille_board::{Moves, Outcome};
use quadrille_frontend::SOKOBAN_TIME;
use quadrille_sokoban::{Level, Verdict};
use quadrille_solver::Objective;

use super::levels::{Numbered, Selection};
use super::solutions::Solutions;
use crate::options::Resources;
use crate::picture::PictureFile;
use crate::status::Status;
use crate::{diagnostic, interrupt};

/// Write an SVG picture of a level, which can play a solution
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  quadrille sokoban draw --builtin --level 1 -o level.svg
  quadrille sokoban draw --builtin --level 1 --solve -o solution.svg")]
#[command(mut_arg("solution", |arg| arg.help("Play these moves, as letters, words or a list")))]
pub struct Draw {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    solutions: Solutions,
    /// Find a solution and play it
    #[arg(long, conflicts_with_all = ["solution", "solution_file"])]
    solve: bool,
    /// Play the solution with the fewest moves among those stored in the file
    #[arg(long, conflicts_with_all = ["solution", "solution_file", "solve"])]
    stored: bool,
    #[command(flatten)]
    picture: PictureFile,
}

impl Draw {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        self.picture.check()?;
        let numbered = self.selection.open_one()?.only("to draw")?;
        let place = numbered.place();
        let level = (numbered.level()).map_err(|fault| diagnostic::located(&place, &fault))?;
        let (mut moves, mut status) = (Moves::new(), Status::Done);
        if self.solve {
            let budget = resources.budget(1, Some(SOKOBAN_TIME));
            let budget = budget.with_cancel(interrupt::catch()?);
            let report = quadrille_solver::solve_with_push(level.start(), Objective::Any, &budget);
            match report.context(place.clone())?.into_outcome() {
                Outcome::Solved(solution) => moves = solution,
                outcome => return Ok(diagnostic::no_solution(place, &outcome)),
            }
        } else if self.stored {
            moves = best_stored(&numbered, &level)
                .with_context(|| format!("{place} has no stored solution: pass --solve"))?;
        } else if let Some(given) = self.solutions.given()? {
            let replay = level.start().clone().replay(&given);
            if replay.verdict == Verdict::Illegal {
                let at = replay.moves + 1;
                diagnostic::note(format_args!("move {at} is blocked; the picture ends there"));
                status = Status::No;
            } else if replay.verdict == Verdict::Unfinished {
                diagnostic::note("these moves do not solve the level");
            }
            moves = given;
        }
        let title = numbered.entry.title().unwrap_or_default();
        (self.picture).write(level.start().picture(&moves).with_title(title))?;
        Ok(status)
    }
}

fn best_stored(numbered: &Numbered, level: &Level) -> Option<Moves> {
    let games = numbered.entry.games().iter();
    (games.filter_map(|game| level.forward_moves(game)))
        .filter(|moves| level.start().clone().replay(moves).verdict == Verdict::Solved)
        .min_by_key(Moves::len)
}
