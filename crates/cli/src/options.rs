//! The options that every command takes.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::Result;
use quadrille_board::{Budget, Size};
use quadrille_frontend::{Limits, parse_size, time_limit};

/// What the run may spend.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Resources {
    /// Wall-clock time for each puzzle; 0 lifts the limit
    #[arg(
        long,
        global = true,
        value_name = "SECONDS",
        allow_negative_numbers = true
    )]
    #[arg(value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Memory for the whole run, such as 512M or 2G [default: half of what is available]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<usize>,
    /// Working threads in all [default: every core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Puzzles at once, which share the threads [default: as many as there are threads]
    #[arg(long, global = true, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Resources {
    pub fn threads(&self) -> usize {
        self.limits().threads()
    }

    pub fn jobs(&self) -> usize {
        let threads = self.threads();
        self.jobs.map_or(threads, |jobs| jobs.get().min(threads))
    }

    /// The budget of each puzzle when `jobs` of them run at once. `default_time` applies if the
    /// user named none.
    pub fn budget(&self, jobs: usize, default_time: Option<Duration>) -> Budget {
        self.limits().budget(jobs, default_time)
    }

    fn limits(&self) -> Limits {
        Limits {
            time: self.time_limit,
            memory: self.memory_limit,
            threads: self.threads,
        }
    }

    /// Sizes rayon's pool to `--threads`, with this thread as one of them. Call it before any
    /// library starts parallel work.
    pub fn start_thread_pool(&self) -> Result<()> {
        if rayon::current_thread_index().is_some() {
            return Ok(());
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads());
        Ok(pool.use_current_thread().build_global()?)
    }
}

/// Reads rows by columns, such as `9x12`.
pub fn parse_grid_size(text: &str) -> Result<Size, String> {
    (text.parse()).map_err(|error: quadrille_board::ParseError| error.message().to_owned())
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    time_limit(text.parse().unwrap_or(f64::NAN))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_units_and_fractions() {
        assert_eq!(parse_size("512M"), Ok(512 << 20));
        assert_eq!(parse_size("1.5 gib"), Ok(3 << 29));
        assert_eq!(parse_size("4096"), Ok(4096));
        assert_eq!(parse_size(".5KB"), Ok(512));
        assert_eq!(parse_size("99999999T"), Ok(usize::MAX));
        for bad in ["", "0", "-1G", "G", "2X", "inf", "NaN"] {
            assert!(parse_size(bad).is_err(), "{bad}");
        }
    }
}
