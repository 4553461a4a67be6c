//! `quadrille marble judge`.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use quadrille_board::{Limit, Outcome};
use quadrille_marble::{JudgeBoard, JudgeSolver, Problem};

use crate::diagnostic;
use crate::input::Input;
use crate::options::Resources;
use crate::output::Output;
use crate::status::Status;

/// Answer a Baekjoon problem, printing just what that judge expects
#[derive(Debug, clap::Args)]
#[command(after_help = r"Examples:
  printf '3 5\n#####\n#ROB#\n#####\n' | quadrille marble judge 15644
  quadrille marble judge 13460 --strict tests/1.in

Problems:
  13459  1 if the board can be won within 10 tilts, or else 0
  13460  the fewest tilts, or -1 if that is more than 10
  15644  as 13460, then the tilts on a second line
  15653  the fewest tilts with no limit, or -1")]
pub struct Judge {
    /// 13459, 13460, 15644 or 15653
    problem: Problem,
    /// The file to read; `-` or none is standard input. Several boards get an answer each
    file: Option<PathBuf>,
    /// Refuse any input but one board exactly as the problem promises it, byte for byte
    #[arg(long)]
    strict: bool,
}

impl Judge {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        ensure!(
            self.file.is_some() || !io::stdin().is_terminal(),
            "expected a board, after its line `N M`: pipe one in, name a FILE, or pass `-` to type it"
        );
        let path = self.file.as_deref().unwrap_or(Path::new("-"));
        if self.strict {
            let (board, mut output) = (validate(path)?, Output::new());
            writeln!(output, "{}", self.problem.answer(&board))?;
            return output.finish(Status::Done);
        }
        let is_stored = crate::input::is_stored(self.file.as_deref());
        let Input { name, reader } = Input::open(path)?;
        let mut output = Output::new();
        let budget = resources.budget(1, None);
        let max_tilts = self.problem.max_tilts().unwrap_or(usize::MAX);
        let (mut reader, mut solver) = (super::reader(reader, is_stored), JudgeSolver::new());
        loop {
            while let Some(board) = reader.next_with(JudgeBoard::from_rows) {
                let solution = solver.solve_within(&board, max_tilts).solved();
                writeln!(output, "{}", self.problem.output(solution.as_ref()))?;
            }
            let Some(board) = reader.next_board() else {
                break;
            };
            let puzzle = board.and_then(|board| Ok(Problem::puzzle_on(board)?));
            let puzzle = puzzle.map_err(|error| diagnostic::unreadable(&name, error))?;
            match puzzle.solve_within(max_tilts, &budget) {
                Outcome::Stopped(stop) if stop.limit() != Limit::Length => {
                    diagnostic::error(format_args!("{stop}: raise it to get an answer"));
                    return output.finish(Status::Stopped);
                }
                outcome => writeln!(output, "{}", self.problem.output(outcome.solved().as_ref()))?,
            }
        }
        output.finish(Status::Done)
    }
}

/// The bytes are not decoded, since a contestant's program would get them as they are.
fn validate(path: &Path) -> Result<JudgeBoard> {
    /// A valid input is far shorter, so any longer one has a breach within this many.
    const MOST_BYTES: u64 = 4096;
    let mut bytes = Vec::new();
    let mut read = |input: &mut dyn Read| input.take(MOST_BYTES).read_to_end(&mut bytes);
    let (name, result) = if path == "-" {
        ("<stdin>".into(), read(&mut io::stdin()))
    } else {
        let result = File::open(path).and_then(|mut file| read(&mut file));
        (path.to_string_lossy(), result)
    };
    result.with_context(|| format!("cannot read {name}"))?;
    JudgeBoard::validate(&bytes).map_err(|breach| diagnostic::located(name, &breach))
}
