//! The least penalty of an easier puzzle, in which a box is removed when it comes to an *exit*.
//!
//! Every box of a real solution passes an exit, and taking a box away never makes the others' moves
//! dearer. So the least penalty of the easier puzzle is a lower bound for the real one. It is also far
//! easier to search, for two reasons.
//!
//! - A box that can get to an exit without penalty is removed at once, with no branching. That costs
//!   nothing and only makes room. What remains are the boxes that are really in each other's way.
//! - Each push belongs to one box. So if the boxes are split into groups, and each group is searched
//!   alone, the penalties of the groups add up to a lower bound for all of them.

use quadrille_board::Direction::{Down, Right};
use quadrille_board::{Limit, Meter};

use super::free_routes::FreeRoutes;
use super::table::Penalties;
use crate::bits::{Bits, Square};
use crate::maze::{Maze, Push, State, Way};
use crate::optimal::context::Context;
use crate::optimal::scheduler::{Abort, Scheduler};
use crate::optimal::successors::Successor;
use crate::store::{NodeId, Table};

/// The penalty of a position that is dead.
pub(super) const INFINITE: u32 = 1 << 30;

/// An iterative-deepening search with a rising allowance of penalty. It remembers all that it has proved.
///
/// A move that has no penalty loses potential, so the search cannot go round in circles.
#[derive(Debug)]
pub(super) struct Relaxation<'a, B> {
    maze: &'a Maze<B>,
    meter: &'a Meter,
    way: Way,
    exits: B,
    penalties: &'a Penalties<B>,
    routes: FreeRoutes<'a, B>,
    table: Table<B, Interval>,
    nodes_left: u64,
    depth: usize,
}

/// Bounds on the least penalty of a position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Interval {
    pub(super) lower: u32,
    pub(super) upper: u32,
}

/// One move in the easier puzzle.
#[derive(Clone, Debug)]
pub(super) struct Child<B> {
    /// The push or the pull.
    pub(super) step: Push,
    pub(super) penalty: u32,
    /// The position before any box is removed.
    pub(super) moved: State<B>,
}

impl<'a, B: Bits> Relaxation<'a, B> {
    /// A search that gives up after `nodes` nodes.
    pub(super) fn new(
        context: &Context<'a, B>,
        penalties: &'a Penalties<B>,
        way: Way,
        exits: B,
        nodes: u64,
    ) -> Result<Self, Limit> {
        Ok(Self {
            maze: context.maze,
            meter: context.meter,
            way,
            penalties,
            routes: FreeRoutes::new(context.maze, penalties, way),
            table: Table::new(&exits, context.meter)?,
            exits,
            nodes_left: nodes,
            depth: 0,
        })
    }

    /// The node of a position, once every box that can leave without penalty has been removed.
    #[inline(never)]
    pub(super) fn node(&mut self, boxes: &B, player: Square) -> Result<NodeId, Limit> {
        self.meter.check()?;
        let mut boxes = boxes.minus(&self.exits);
        let mut reach = self.maze.reach(&boxes, player);
        (self.routes).clear(&mut boxes, &mut reach, &self.maze.floor, &self.exits);
        let player = reach.first().expect("the player is somewhere");
        if let Some(id) = self.table.find(&boxes, player) {
            return Ok(id);
        }
        let upper = if boxes.is_empty() { 0 } else { INFINITE };
        self.table
            .insert(&boxes, player, Interval { lower: 0, upper })
    }

    pub(super) fn known(&self, id: NodeId) -> Interval {
        self.table[id]
    }

    /// The least penalty of a node if that is at most `cap`, and otherwise a lower bound above `cap`.
    fn least(&mut self, scheduler: &mut Scheduler<B>, id: NodeId, cap: u32) -> Result<u32, Abort> {
        loop {
            let lower = self.table[id].lower;
            if lower > cap || lower >= INFINITE || self.is_within(scheduler, id, lower)? {
                return Ok(lower);
            }
        }
    }

    /// Whether all the boxes of a node can get to exits for a penalty of at most `allowance`.
    pub(super) fn is_within(
        &mut self,
        scheduler: &mut Scheduler<B>,
        id: NodeId,
        allowance: u32,
    ) -> Result<bool, Abort> {
        let known = self.table[id];
        if known.upper <= allowance || known.lower > allowance {
            return Ok(known.upper <= allowance);
        }
        if self.nodes_left == 0 || self.depth == self.maze.thresholds.relaxed_depth {
            return Err(Abort::GaveUp);
        }
        self.nodes_left -= 1;
        scheduler.tick()?;
        self.depth += 1;
        let found = self.search(scheduler, id, allowance);
        self.depth -= 1;
        let found = found?;
        let known = &mut self.table[id];
        if found <= allowance {
            known.upper = found;
        } else {
            known.lower = known.lower.max(found);
            let (maze, State { boxes, player }) = (self.maze, self.table.state(id));
            let area = || maze.floor.minus(&self.exits);
            let fact = || self.penalties.at_least(maze, self.way, &area(), found);
            maze.claim("relaxation", (self.way, &boxes, player), fact);
        }
        Ok(found <= allowance)
    }

    /// The penalty of a solution within `allowance`, or else a lower bound above it.
    fn search(
        &mut self,
        scheduler: &mut Scheduler<B>,
        id: NodeId,
        allowance: u32,
    ) -> Result<u32, Abort> {
        let state = self.table.state(id);
        for links in self.groupings(&state) {
            let sum = self.sum_of_groups(scheduler, &state, &links, allowance)?;
            if sum > allowance {
                return Ok(sum);
            }
        }
        let mut least = INFINITE;
        let mut children = Vec::new();
        for child in self.children(&scheduler.context, id)? {
            if child.penalty > allowance {
                least = least.min(child.penalty);
            } else {
                let id = self.node(&child.moved.boxes, child.moved.player)?;
                children.push((self.table.state(id).boxes.len(), child.penalty, id));
            }
        }
        // Those that leave the fewest boxes go first.
        children.sort_unstable();
        for (_, penalty, child) in children {
            if self.is_within(scheduler, child, allowance - penalty)? {
                return Ok(penalty + self.table[child].upper);
            }
            least = least.min(penalty + self.table[child].lower);
        }
        Ok(least)
    }

    /// Three ways to split the boxes into groups, each as the squares that link the boxes of a group.
    #[inline(never)]
    fn groupings(&self, state: &State<B>) -> [B; 3] {
        let (maze, boxes) = (self.maze, &state.boxes);
        // Boxes that touch, or that fence the same corral.
        let shut_off = maze.floor.minus(&maze.reach(boxes, state.player));
        // Also those that meet at a corner or have one square between them.
        let wide = boxes.or(&maze.shift(boxes, Right));
        let blocks = wide.or(&maze.shift(&wide, Down)).and(&maze.floor);
        let blocks = blocks.or(&shut_off);
        // Boxes within three steps of each other, whatever the corrals.
        let near = maze.around(boxes).and(&maze.floor).or(boxes);
        [shut_off, blocks, near]
    }

    /// The sum of the least penalties of the groups that `links` makes, or enough of it to pass `allowance`.
    fn sum_of_groups(
        &mut self,
        scheduler: &mut Scheduler<B>,
        state: &State<B>,
        links: &B,
        allowance: u32,
    ) -> Result<u32, Abort> {
        let mut groups = Vec::new();
        for area in self.maze.regions(&state.boxes, links) {
            let group = area.and(&state.boxes);
            if group == state.boxes {
                return Ok(0);
            }
            if group.len() > 1 {
                let id = self.node(&group, state.player)?;
                groups.push((group.len(), id, self.table[id].lower));
            }
        }
        groups.sort_unstable();
        let mut sum = (groups.iter()).fold(0, |sum, &(.., lower)| INFINITE.min(sum + lower));
        for (_, group, counted) in groups {
            if sum > allowance {
                break;
            }
            let others = sum - counted;
            sum = INFINITE.min(others + self.least(scheduler, group, allowance - others)?);
        }
        Ok(sum)
    }

    /// The moves from a node that are worth trying.
    #[inline(never)]
    pub(super) fn children(
        &self,
        context: &Context<B>,
        id: NodeId,
    ) -> Result<Vec<Child<B>>, Limit> {
        let (maze, way) = (self.maze, self.way);
        let (state, mut steps) = (self.table.state(id), Vec::new());
        // With boxes gone, an empty goal does not show that a corral must be opened.
        context.steps(way, &state, &maze.empty(), &mut steps)?;
        let child = |Successor { step, player, .. }| {
            let (penalty, boxes) = (
                self.penalties.of(maze, way, step)?,
                maze.pushed(&state.boxes, step),
            );
            let moved = State { boxes, player };
            Some(Child {
                step,
                penalty,
                moved,
            })
        };
        Ok(steps.into_iter().filter_map(child).collect())
    }
}
