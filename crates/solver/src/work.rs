//! A count of work that follows time closely but is the same on every run.
//!
//! The fast search shares its time among several strategies. If it did so by the clock, no two runs
//! would be alike. So each operation adds its [`cost`] to a counter instead. The counter also says
//! when it is time to look at the budget, which keeps the limits even within one slow node.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use quadrille_board::{Limit, Meter};

use crate::bits::Bits;
use crate::maze::Maze;
use crate::tuning::cost;

/// One thread's count of work.
#[derive(Debug)]
pub(crate) struct Work<'a> {
    pub(crate) meter: &'a Meter,
    pub(crate) done: u64,
    /// Another thread raises this when it has the answer.
    finished: Option<&'a AtomicBool>,
    per_flood: usize,
    per_check: u64,
    next_check: u64,
}

impl<'a> Work<'a> {
    pub(crate) fn new(
        meter: &'a Meter,
        finished: Option<&'a AtomicBool>,
        maze: &Maze<impl Bits>,
    ) -> Self {
        Self {
            meter,
            done: 0,
            finished,
            per_flood: cost::flood(maze.squares()),
            per_check: maze.thresholds.work_per_check,
            next_check: 0,
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, work: usize) -> Result<(), Limit> {
        self.done += work as u64;
        if self.done < self.next_check {
            return Ok(());
        }
        self.check()
    }

    /// Adds the work of `count` flood fills.
    #[inline]
    pub(crate) fn floods(&mut self, count: usize) -> Result<(), Limit> {
        self.add(count * self.per_flood)
    }

    #[cold]
    fn check(&mut self) -> Result<(), Limit> {
        self.next_check = self.done + self.per_check;
        self.meter.check()?;
        if self.finished.is_some_and(|flag| flag.load(Relaxed)) {
            return Err(Limit::Cancelled);
        }
        Ok(())
    }
}
