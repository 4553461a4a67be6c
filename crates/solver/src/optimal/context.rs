//! What the optimal searches know about a level: its distances, symmetries and deadlock tests.

use std::iter::zip;

use quadrille_board::{Limit, Meter};

use super::bounds::Metric;
use super::symmetry::Symmetries;
use crate::bits::{Bits, Square};
use crate::deadlock::{Tables, is_freeze_deadlock};
use crate::matching::Costs;
use crate::maze::{Maze, State, Way};
use crate::problem::Problem;

/// A level that is prepared for search. Pairs are indexed by [`Way`].
#[derive(Debug)]
pub(super) struct Context<'a, B> {
    pub(super) maze: &'a Maze<B>,
    pub(super) start: &'a State<B>,
    pub(super) metric: Metric,
    pub(super) meter: &'a Meter,
    /// The squares that some box can get to from its start, and from which it can get to a goal. No
    /// solution puts a box anywhere else.
    pub(super) usable: B,
    pub(super) costs: [Costs; 2],
    pub(super) symmetries: Symmetries,
    forward: Problem<'a, B>,
    tables: [Tables<'a, B>; 2],
    /// Whether a deadlock table has not fitted in memory.
    are_tables_full: bool,
}

impl<'a, B: Bits> Context<'a, B> {
    pub(super) fn new(
        maze: &'a Maze<B>,
        start: &'a State<B>,
        metric: Metric,
        meter: &'a Meter,
    ) -> Result<Self, Limit> {
        let costs = [
            Costs::new(maze, Way::Push, &maze.goals, meter)?,
            Costs::new(maze, Way::Pull, &start.boxes, meter)?,
        ];
        let forward = Problem::new(maze, start, Way::Push);
        let backward = Problem::new(maze, start, Way::Pull);
        let usable = forward.live.and(&backward.live);
        meter.check()?;
        // A position stands for all its mirror images, so pulls may end at any image of the start.
        let symmetries = Symmetries::new(maze, &start.boxes);
        let starts = symmetries.images(&maze.empty().with(start.player));
        let starts = starts.iter().fold(maze.empty(), |all, one| all.or(one));
        let tables = [
            Tables::new(&forward, &usable, &maze.floor, meter)?,
            Tables::new(&backward, &usable, &starts, meter)?,
        ];
        Ok(Self {
            maze,
            start,
            metric,
            meter,
            usable,
            costs,
            symmetries,
            forward,
            tables,
            are_tables_full: false,
        })
    }

    /// Builds the deadlock tables that are cheap beside a search of `nodes` so far.
    pub(super) fn extend_tables(&mut self, nodes: u64) -> Result<(), Limit> {
        let thresholds = &self.maze.thresholds;
        let fitting = thresholds.table_bytes / self.usable.bytes();
        let most = (nodes * thresholds.groups_per_node).min(fitting as u64);
        let is_cheap = |groups: usize| groups as u64 <= most;
        for tables in &mut self.tables {
            while !self.are_tables_full && tables.next_work().is_some_and(is_cheap) {
                match tables.extend() {
                    Err(Limit::Memory) => self.are_tables_full = true,
                    other => other?,
                }
            }
        }
        Ok(())
    }

    /// Looks at the meter if the level is so large that one node could outlast the time limit.
    #[inline(always)]
    pub(super) fn check_if_huge(&self) -> Result<(), Limit> {
        if B::ON_HEAP {
            self.meter.check()
        } else {
            Ok(())
        }
    }

    /// Whether the box that has just come to `moved`, with `player` beside it, makes `boxes` dead.
    #[inline]
    pub(super) fn is_dead(&self, way: Way, boxes: &B, moved: Square, player: Square) -> bool {
        let is_dead = way == Way::Push && is_freeze_deadlock(&self.forward, boxes, moved)
            || self.tables[way as usize].is_dead(boxes, moved, player);
        if is_dead && self.maze.has_listener() {
            // The position is dropped on behalf of all its mirror images.
            let images = |set| self.symmetries.images(set);
            for (boxes, player) in zip(images(boxes), images(&self.maze.set([player]))) {
                let at = (way, &boxes, player.first().expect("it has an image"));
                self.maze.claim_dead("freeze or table", at, true);
            }
        }
        is_dead
    }

    /// The form in which a table holds a position. When walks are free, only the player's region matters.
    #[inline]
    pub(super) fn key(&self, boxes: &B, player: Square) -> State<B> {
        let region = match self.metric {
            Metric::Pushes => self.maze.reach(boxes, player),
            Metric::Moves(_) => self.maze.empty().with(player),
        };
        self.symmetries.canonical(boxes, &region)
    }
}
