//! `quadrille sokoban`.

mod adding;
mod convert;
mod draw;
mod duplicates;
mod generate;
mod levels;
mod list;
mod listing;
mod loss;
mod merge;
mod reverse;
mod shorten;
mod solution_file;
mod solutions;
mod solve;
mod verify;
mod walls;

use anyhow::Result;

use crate::options::Resources;
use crate::status::Status;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    List(list::List),
    Verify(verify::Verify),
    Solve(solve::Solve),
    Shorten(shorten::Shorten),
    Draw(draw::Draw),
    Convert(convert::Convert),
    Merge(merge::Merge),
    Duplicates(duplicates::Duplicates),
    Generate(generate::Generate),
    Play(crate::play::PlaySokoban),
}

impl Command {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        match self {
            Self::List(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Duplicates(command) => command.run(),
            Self::Verify(command) => command.run(resources),
            Self::Solve(command) => command.run(resources),
            Self::Shorten(command) => command.run(resources),
            Self::Draw(command) => command.run(resources),
            Self::Generate(command) => command.run(resources),
            Self::Play(command) => command.run(resources),
        }
    }
}
