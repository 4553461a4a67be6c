//! `quadrille sokoban generate`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use anyhow::Result;
use quadrille_board::Size;
use quadrille_frontend::{SOKOBAN_TIME, random_seed};
use quadrille_solver::{GenerateError, Generated, Generator};
use serde::Serialize;

use crate::options::{self, Resources};
use crate::output::Output;
use crate::progress::ProgressLine;
use crate::selection::{Shard, parse_range};
use crate::status::Status;
use crate::wording::counted;
use crate::{diagnostic, interrupt};

/// Make new levels, chosen for how hard the solver finds them
///
/// Each is solvable, every box has to move, and no two are alike under rotation or mirroring.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  quadrille sokoban generate --size 9x9 --boxes 3 --count 10 --seed 1 > new.xsb
  quadrille sokoban generate --size 7x12 --boxes 4 --json
  quadrille sokoban generate --size 6x6 --boxes 1 --moves 2-10 --quick --count 1000 --json")]
pub struct Generate {
    /// Rows by columns, with the outer wall
    #[arg(long, value_name = "ROWSxCOLUMNS", default_value = "9x9")]
    #[arg(value_parser = options::parse_grid_size)]
    size: Size,
    /// Boxes in each level
    #[arg(long, value_name = "N", default_value_t = 3)]
    boxes: usize,
    /// The range for the fewest pushes that solve each level, such as 10-20, 30- or 8
    #[arg(long, value_name = "A-B", value_parser = parse_length)]
    pushes: Option<RangeInclusive<usize>>,
    /// The range for the fewest moves that solve each level
    #[arg(long, value_name = "A-B", value_parser = parse_length)]
    moves: Option<RangeInclusive<usize>>,
    /// Take the first level that fits, and do not look further for an interesting one
    #[arg(long)]
    quick: bool,
    /// Levels to make, in all the shards together
    #[arg(long, value_name = "K", default_value = "1")]
    count: NonZeroUsize,
    /// Makes the same levels again [default: a random one, shown in the titles]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Print only every Nth level, from the Ith; give all the shards the same --seed
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Print one JSON object for each level, with a solution
    #[arg(long)]
    json: bool,
}

impl Generate {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        let seed = self.seed.unwrap_or_else(random_seed);
        let mut generator = self.generator(seed)?;
        let budget = (resources.budget(1, Some(SOKOBAN_TIME))).with_cancel(interrupt::catch()?);
        let (mut output, progress) = (Output::new(), ProgressLine::new());
        for level in 1..=self.count.get() {
            progress.show(|| format!("level {level} of {}", self.count));
            let made = if self.shard.is_none_or(|shard| shard.takes(level)) {
                generator.generate(&budget).map(Some)
            } else {
                generator.skip(&budget).map(|()| None)
            };
            let made = match made {
                Ok(Some(made)) => made,
                Ok(None) => continue,
                Err(error) => {
                    progress.finish();
                    output.flush()?;
                    diagnostic::note(format_args!(
                        "after {}: {error}",
                        counted(level - 1, "level")
                    ));
                    return Ok(match error {
                        GenerateError::Stopped(limit) => limit.into(),
                        _ => Status::Stopped,
                    });
                }
            };
            progress.suspend(|| -> Result<()> {
                if self.json {
                    output.json(&Record::new(level, seed, &made))?;
                } else {
                    writeln!(output, "{}", made.level())?;
                    writeln!(output, "Title: Seed {seed}, level {level}")?;
                    writeln!(output, "Difficulty: {}\n", made.difficulty())?;
                }
                Ok(output.flush()?)
            })?;
        }
        output.finish(Status::Done)
    }

    fn generator(&self, seed: u64) -> Result<Generator, GenerateError> {
        let mut generator = Generator::new(self.size, self.boxes, seed)?;
        if let Some(range) = &self.pushes {
            generator = generator.with_pushes(range.clone())?;
        }
        if let Some(range) = &self.moves {
            generator = generator.with_moves(range.clone())?;
        }
        Ok(if self.quick {
            generator.quick()
        } else {
            generator
        })
    }
}

fn parse_length(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    parse_range(text).ok_or("give a number or a rising range, such as 8, 10-20 or 30-")
}

#[derive(Serialize)]
struct Record {
    level: usize,
    seed: u64,
    rows: Vec<String>,
    solution: String,
    moves: usize,
    pushes: usize,
    difficulty: u32,
}

impl Record {
    fn new(level: usize, seed: u64, made: &Generated) -> Self {
        let solution = made.solution();
        Self {
            level,
            seed,
            rows: made
                .level()
                .to_string()
                .lines()
                .map(str::to_owned)
                .collect(),
            solution: solution.to_string(),
            moves: solution.len(),
            pushes: solution.pushes(),
            difficulty: made.difficulty().score(),
        }
    }
}
