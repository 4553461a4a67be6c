//! Sharing one thread between the two optimal searches.
//!
//! The penalty search is recursive and cannot pause. So it is in charge, and lets the bidirectional
//! search run from time to time by calling [`Scheduler::tick`] at each of its own nodes. Whichever of the
//! two has proved the higher bound gets most of the time.

use quadrille_board::{Limit, Meter};

use super::bidirectional::Bidirectional;
use super::bounds::{Bounds, Metric};
use super::context::Context;
use crate::bits::Bits;
use crate::maze::{Fact, Maze, State, Way};
use crate::tuning::bidirectional_turn;

/// Why part of the penalty search ended early.
#[derive(Clone, Copy, Debug)]
pub(super) enum Abort {
    Limit(Limit),
    /// It has used its own share of nodes, or is no longer needed. This proves nothing.
    GaveUp,
}

impl From<Limit> for Abort {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// The bidirectional search, with all that it shares with the penalty search.
#[derive(Debug)]
pub(super) struct Scheduler<'a, B> {
    pub(super) context: Context<'a, B>,
    bidirectional: Bidirectional<B>,
    pub(super) bounds: &'a mut Bounds,
    nodes: u64,
    /// The nodes that the meter has not been told of.
    unreported: u64,
    /// The nodes between two looks at the meter.
    batch: u64,
    /// The nodes of the penalty search.
    ticks: u64,
    /// Whether the lower bound is the penalty search's.
    pub(super) penalty_leads: bool,
}

impl<'a, B: Bits> Scheduler<'a, B> {
    pub(super) fn new(
        maze: &'a Maze<B>,
        start: &'a State<B>,
        metric: Metric,
        meter: &'a Meter,
        bounds: &'a mut Bounds,
    ) -> Result<Self, Limit> {
        let context = Context::new(maze, start, metric, meter)?;
        let bidirectional = Bidirectional::new(&context, bounds)?;
        meter.spend(1)?;
        let is_slow = B::ON_HEAP || start.boxes.len() > 32;
        Ok(Self {
            bidirectional,
            context,
            bounds,
            nodes: 1,
            unreported: 0,
            batch: if is_slow {
                1
            } else {
                maze.thresholds.nodes_per_check
            },
            ticks: 0,
            penalty_leads: true,
        })
    }

    /// Runs the bidirectional search for `nodes` nodes, or until the bounds meet.
    pub(super) fn run_bidirectional(&mut self, nodes: u64) -> Result<(), Limit> {
        let lower = self.bounds.lower;
        for _ in 0..nodes {
            self.claim("bounds", self.bounds.lower.min(self.bounds.upper()));
            if self.bounds.is_closed() {
                break;
            }
            self.count()?;
            self.bidirectional.advance(&self.context, self.bounds)?;
        }
        self.penalty_leads &= self.bounds.lower == lower;
        self.report()
    }

    /// Counts a node of the penalty search, and gives the bidirectional search its share.
    pub(super) fn tick(&mut self) -> Result<(), Abort> {
        self.count()?;
        self.ticks += 1;
        let turn = self.context.maze.thresholds.penalty_turn;
        if self.ticks.is_multiple_of(turn) {
            self.run_bidirectional(bidirectional_turn(turn, self.penalty_leads))?;
        }
        if self.bounds.is_closed() {
            return Err(Abort::GaveUp);
        }
        Ok(())
    }

    /// Takes in a lower bound from the penalty search.
    pub(super) fn raise(&mut self, lower: u32) {
        self.claim("penalty search", lower);
        self.penalty_leads = lower >= self.bounds.lower;
        self.bounds.raise(lower);
    }

    /// Claims that no solution costs less than `lower`.
    #[inline(always)]
    fn claim(&self, rule: &'static str, lower: u32) {
        let Context { maze, start, .. } = self.context;
        let fact = || match self.context.metric {
            Metric::Pushes => Fact::StepsAtLeast(lower),
            Metric::Moves(each) => Fact::CostAtLeast(lower, [each.per_move, each.per_push]),
        };
        maze.claim(rule, (Way::Push, &start.boxes, start.player), fact);
    }

    fn count(&mut self) -> Result<(), Limit> {
        self.nodes += 1;
        self.unreported += 1;
        if self.unreported >= self.batch {
            self.report()?;
            self.context.extend_tables(self.nodes)?;
        }
        Ok(())
    }

    fn report(&mut self) -> Result<(), Limit> {
        let nodes = std::mem::take(&mut self.unreported);
        self.context.meter.spend(nodes)
    }
}
