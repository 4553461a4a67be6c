//! The `quadrille` command: parses arguments, opens files and formats results.

mod batch;
mod demo;
mod destination;
mod diagnostic;
mod input;
mod interrupt;
mod marble;
mod options;
mod output;
mod paths;
mod picture;
mod play;
mod program;
mod progress;
mod selection;
mod sokoban;
mod status;
mod stress;
mod wording;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::options::Resources;
use crate::output::Output;
use crate::status::Status;

const AFTER_HELP: &str = "\
Examples:
  quadrille sokoban solve --builtin --level 1
  quadrille marble solve boards.txt --json
  quadrille paths count 3 7

Exit codes:
  0 done, 1 a definite no, 2 bad input, 3 stopped at a limit, 130 interrupted";

/// Solve and play Sokoban and marble-tilt puzzles, and count grid paths exactly.
#[derive(Debug, Parser)]
#[command(name = "quadrille", version, propagate_version = true, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    decoding: input::Decoding,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Tilt a board until the red marbles drop and the blue ones stay
    #[command(subcommand)]
    #[command(after_help = "Example:\n  quadrille marble solve --builtin")]
    Marble(marble::Command),
    /// Push every box onto a goal
    #[command(subcommand)]
    #[command(after_help = "Example:\n  quadrille sokoban solve levels.xsb --level 1-10")]
    Sokoban(sokoban::Command),
    /// Count, list and sample the paths across a grid
    #[command(subcommand)]
    #[command(after_help = "Example:\n  quadrille paths count 3 7")]
    Paths(paths::Command),
    /// Solve and draw one puzzle of each kind
    #[command(after_help = "Example:\n  quadrille demo")]
    Demo,
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(quadrille completions bash)")]
    Completions {
        /// The shell that will load the script
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let mut status = run(Cli::parse()).unwrap_or_else(|error| diagnostic::conclude(&error));
    if interrupt::has_come() {
        status.merge(Status::Interrupted);
    }
    status.into()
}

fn run(cli: Cli) -> Result<Status> {
    interrupt::exit_on_signal()?;
    cli.decoding.apply();
    cli.command.run(&cli.resources)
}

impl Command {
    fn run(self, resources: &Resources) -> Result<Status> {
        match self {
            Self::Marble(command) => command.run(resources),
            Self::Sokoban(command) => command.run(resources),
            Self::Paths(command) => command.run(resources),
            Self::Demo => demo::run(resources),
            Self::Completions { shell } => print_completions(shell),
        }
    }
}

fn print_completions(shell: clap_complete::Shell) -> Result<Status> {
    // The generator panics on a failed write, so it is not given the real output.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "quadrille", &mut script);
    let mut output = Output::new();
    output.write_all(&script)?;
    output.finish(Status::Done)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arguments_are_consistent() {
        Cli::command().debug_assert();
    }

    #[test]
    fn every_help_page_has_an_example() {
        let mut pending = vec![Cli::command()];
        while let Some(mut command) = pending.pop() {
            pending.extend(command.get_subcommands().cloned());
            let help = command.render_long_help().to_string();
            assert!(help.contains("Example"), "{} has none", command.get_name());
        }
    }
}
