//! The penalty of each push.
//!
//! The prices of the first matching give each place of a box a *potential*, which no push lowers by more
//! than 1. A push's *penalty* is 1 less the potential that it loses, so it is never negative. (In linear
//! programming this is its reduced cost.)
//!
//! ```text
//! --$--.-    A push to the right has no penalty. A push to the left has a penalty of 2: it gains
//!            nothing, and another push is needed to undo it.
//! ```
//!
//! Over a whole solution, the boxes lose at least as much potential as the matching's total. So every
//! solution has at least that total plus its penalties in pushes. Unlike the total, penalties belong to
//! single pushes, so they can be bounded for a few boxes at a time and then added up.

use quadrille_board::{Direction, Limit, Reservation};

use crate::bits::{Bits, Square};
use crate::matching::Matching;
use crate::maze::{Fact, Maze, Push, Way};
use crate::optimal::context::Context;

/// The penalty of every push in a level.
#[derive(Debug)]
pub(super) struct Penalties<B> {
    /// The pushes of a solution that has no penalty.
    pub(super) base: u32,
    /// By the square that a box leaves and its direction.
    pushes: Vec<[u32; 4]>,
    /// By the square of a box and the side of it that the player is on.
    potentials: Vec<[i32; 4]>,
    /// By way and direction: the squares from which that move has no penalty.
    free_from: [[B; 4]; 2],
    _claim: Reservation,
}

/// The penalty of a push that no solution makes.
const NEVER: u32 = u32::MAX;

impl<B: Bits> Penalties<B> {
    /// `None` if the level has no matching, or is too large for one.
    pub(super) fn new(context: &Context<B>) -> Result<Option<Self>, Limit> {
        let (maze, start, costs) = (
            context.maze,
            context.start,
            &context.costs[Way::Push as usize],
        );
        let mut matching = Matching::new(costs);
        let base = matching.update(maze, costs, &start.boxes, start.player);
        let Some(base) = base.filter(|_| !costs.is_pooled()) else {
            return Ok(None);
        };
        let claim = (context.meter).reserve(2 * maze.squares() * size_of::<[u32; 4]>())?;
        let mut pushes = vec![[NEVER; 4]; maze.squares()];
        let mut potentials = vec![[0; 4]; maze.squares()];
        let mut free_from = [(); 2].map(|()| Direction::ALL.map(|_| maze.empty()));
        for from in context.usable.iter() {
            for direction in Direction::ALL {
                let (to, back) = (maze.step(from, direction), direction.opposite());
                if context.usable.contains(to)
                    && maze.floor.contains(maze.step(from, back))
                    && let Some(before) = matching.potential(costs, from, back)
                    && let Some(after) = matching.potential(costs, to, back)
                {
                    pushes[from][direction.index()] = (1 + after - before) as u32;
                    potentials[to][back.index()] = after;
                    if after < before {
                        free_from[Way::Push as usize][direction.index()].insert(from);
                        free_from[Way::Pull as usize][back.index()].insert(to);
                    }
                }
            }
        }
        Ok(Some(Self {
            base,
            pushes,
            potentials,
            free_from,
            _claim: claim,
        }))
    }

    pub(super) fn potential(&self, square: Square, side: Direction) -> i32 {
        self.potentials[square][side.index()]
    }

    /// The penalty of a push, or of the push that a pull undoes.
    #[inline]
    pub(super) fn of(&self, maze: &Maze<B>, way: Way, step: Push) -> Option<u32> {
        let Push { from, direction } = step;
        let penalty = match way {
            Way::Push => self.pushes[from][direction.index()],
            Way::Pull => self.pushes[maze.step(from, direction)][direction.opposite().index()],
        };
        (penalty < NEVER).then_some(penalty)
    }

    /// The claim that finishing by `way` has a penalty of at least `least` in its steps from `area`.
    pub(super) fn at_least(&self, maze: &Maze<B>, way: Way, area: &B, least: u32) -> Fact {
        let mut steps = Vec::new();
        for direction in Direction::ALL {
            let movable = area.and(&maze.shift(&maze.floor, direction.opposite()));
            for from in movable.iter() {
                let penalty = self.of(maze, way, Push { from, direction });
                steps.extend(penalty.map(|penalty| (maze.layout.cell(from), direction, penalty)));
            }
        }
        Fact::PenaltyAtLeast(least, steps)
    }

    /// The squares from which a move in `direction` has no penalty.
    #[inline(always)]
    pub(super) fn free_from(&self, way: Way, direction: Direction) -> &B {
        &self.free_from[way as usize][direction.index()]
    }
}

#[cfg(test)]
mod tests {
    use quadrille_board::Budget;

    use super::*;
    use crate::maze::tests::{at, maze};
    use crate::optimal::Metric;

    #[test]
    fn a_push_away_costs_two_and_one_to_a_dead_square_is_never_made() {
        let (maze, start) = maze("-------|--$--.-|@------");
        let meter = Budget::new().start();
        let context = Context::new(&maze, &start, Metric::Pushes, &meter).unwrap();
        let penalties = Penalties::new(&context).unwrap().unwrap();
        let from = at(&maze, 1, 2);
        let penalty = |way| {
            Direction::ALL.map(|direction| penalties.of(&maze, way, Push { from, direction }))
        };
        assert_eq!(penalties.base, 3);
        assert_eq!(penalty(Way::Push), [Some(2), None, Some(0), None]);
        assert_eq!(penalty(Way::Pull), [Some(0), None, Some(2), None]);
    }
}
