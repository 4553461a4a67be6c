//! What `marble stress` and `paths stress` share: giving a user's program one input after another,
//! shrinking the first on which it fails, and reporting that.

mod hunt;
mod report;

use std::ffi::OsString;
use std::io::Write;

use anyhow::Result;
use quadrille_board::{Budget, Cancel, Limit};

pub use self::hunt::{Failure, Hunt};
use self::report::Report;
use crate::options::Resources;
use crate::output::Output;
use crate::program::Program;
use crate::progress::ProgressLine;
use crate::status::Status;

/// A judge's problem, with what is known of the ways in which its solutions go wrong.
pub trait Problem: Sized + Sync {
    /// One input.
    type Board: Clone + Send;

    /// Inputs that are likely to show a mistake. The same `seed` gives the same ones.
    fn boards(&self, seed: u64) -> impl Iterator<Item = Self::Board> + Send;

    /// `board` as the judge gives it.
    fn input(&self, board: &Self::Board) -> String;

    /// A right output.
    fn expected(&self, board: &Self::Board) -> String;

    /// Whether the judge would accept `output`.
    fn is_right(&self, board: &Self::Board, output: &str) -> bool;

    /// Looks for ever smaller boards that `fails`, as `board` does. The last that did is the result.
    fn shrink(
        &self,
        board: Self::Board,
        budget: &Budget,
        fails: &mut dyn FnMut(&Self::Board) -> bool,
    );

    /// The name of the known mistake that explains `failure`, if one does, and how to mend it.
    fn diagnose(
        hunt: &Hunt<Self>,
        failure: &Failure<Self::Board>,
    ) -> Result<Option<(&'static str, &'static str)>>;

    /// What else may help someone to understand the right answer.
    fn explain(&self, board: &Self::Board) -> Explanation;
}

/// What a report says about its board, beside the input and the outputs.
#[derive(Default)]
pub struct Explanation {
    /// A solution, for the JSON record.
    pub solution: Option<String>,
    /// A sentence about the right answer.
    pub answer: Option<String>,
    /// A sentence that says which command shows more.
    pub next_step: Option<&'static str>,
}

/// The arguments of every stress test.
#[derive(Debug, clap::Args)]
pub struct Trial {
    /// The same seed gives the same boards
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Your program and its arguments. It is started once for each board, without a shell
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

impl Trial {
    /// Tries the program on up to so many `boards` of `problem`.
    pub fn run<P: Problem>(
        self,
        problem: &P,
        boards: usize,
        resources: &Resources,
    ) -> Result<Status> {
        let program = Program::new(self.command, resources)?;
        let hunt = Hunt {
            problem,
            seed: self.seed.unwrap_or_else(quadrille_frontend::random_seed),
            run: &|board, over: &Cancel| program.run(&problem.input(board), over),
        };
        let line = ProgressLine::new();
        let report = investigate(&hunt, boards, resources.jobs(), &line);
        line.finish();
        let report = match report {
            Err(error) if error.is::<Limit>() => return Ok(Status::Interrupted),
            report => report?,
        };
        let mut output = Output::new();
        if self.json {
            output.json(&report)?;
        } else {
            write!(output, "{report}")?;
        }
        output.finish(if report.has_passed() {
            Status::Done
        } else {
            Status::No
        })
    }
}

fn investigate<P: Problem>(
    hunt: &Hunt<P>,
    most: usize,
    jobs: usize,
    line: &ProgressLine,
) -> Result<Report> {
    let passed = |count| line.show(|| format!("{count} of {most} boards passed"));
    let (boards, failure) = hunt.find(most, jobs, passed)?;
    let report = Report::passed(boards, hunt.seed);
    let Some(failure) = failure else {
        return Ok(report);
    };
    line.show(|| format!("board {boards} failed; looking for a smaller one"));
    let failure = hunt.shrink(failure)?;
    let mistake = P::diagnose(hunt, &failure)?;
    Ok(report.with_failure(hunt.problem, &failure, mistake))
}
