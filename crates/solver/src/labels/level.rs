//! The labels of the positions of one level.
//!
//! A small level gets a [`Table`] of all its positions. On a larger one each label takes searches, whose
//! results are remembered along with the distances of all the positions on their solutions.

use hashbrown::HashMap;
use quadrille_board::{Budget, Direction, Limit, Outcome};
use quadrille_sokoban::{DeadlockDetector, Position, Step};

use super::table::Table;
use crate::solvable::is_solvable;
use crate::solve::Objective;
use crate::with_push::solve_with_push;

/// The positions that are remembered for one level. All are forgotten when there are more.
const MOST_REMEMBERED: usize = 1 << 14;

/// What is known of a balanced level. It is only asked about positions that play can lead to, and in
/// which the game is not yet won.
#[derive(Clone, Debug)]
pub(super) struct LevelLabels {
    start: Position,
    detector: DeadlockDetector,
    method: Method,
}

#[derive(Clone, Debug)]
enum Method {
    Undecided,
    Table(Table),
    /// With the moves to go of some positions, or `None` for a dead one.
    Search(HashMap<Position, Option<usize>>),
}

impl LevelLabels {
    pub(super) fn new(start: &Position) -> Self {
        Self {
            start: start.clone(),
            detector: DeadlockDetector::new(start),
            method: Method::Undecided,
        }
    }

    /// Labels that never come from a table.
    #[cfg(feature = "internals")]
    pub(super) fn by_search(start: &Position) -> Self {
        Self {
            method: Method::Search(HashMap::new()),
            ..Self::new(start)
        }
    }

    pub(super) fn has_table(&self) -> bool {
        matches!(self.method, Method::Table(_))
    }

    pub(super) fn bytes(&self) -> usize {
        let learnt = match &self.method {
            Method::Undecided => 0,
            Method::Table(table) => table.bytes(),
            Method::Search(known) => known.allocation_size(),
        };
        size_of::<Self>() + 2 * self.start.size().area() + learnt
    }

    pub(super) fn is_plainly_dead(&self, position: &Position) -> bool {
        self.detector.check(position).is_some()
    }

    pub(super) fn moves_to_go(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<usize>, Limit> {
        match self.search(position, budget) {
            Outcome::Solved(moves) => Ok(Some(moves)),
            Outcome::Unsolvable => Ok(None),
            Outcome::Stopped(stop) => Err(stop.limit()),
        }
    }

    pub(super) fn optimal_moves(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Result<[bool; 4], Limit> {
        let mut is_optimal = [false; 4];
        let Some(moves) = self.moves_to_go(position, budget)? else {
            return Ok(is_optimal);
        };
        for direction in Direction::ALL {
            let mut after = position.clone();
            let step = after.step(direction);
            is_optimal[direction.index()] = match step {
                Step::Blocked => false,
                _ if step.is_push() && after.is_solved() => true,
                _ => match self.search(&after, budget) {
                    Outcome::Solved(rest) => rest < moves,
                    Outcome::Stopped(stop) if stop.lower_bound() < moves => {
                        return Err(stop.limit());
                    }
                    Outcome::Unsolvable | Outcome::Stopped(_) => false,
                },
            };
        }
        Ok(is_optimal)
    }

    pub(super) fn is_dead(&mut self, position: &Position, budget: &Budget) -> Result<bool, Limit> {
        if !self.has_table() && self.is_plainly_dead(position) {
            return Ok(true);
        }
        self.choose_method(budget)?;
        match &self.method {
            // Any solution is far easier to find than the shortest.
            Method::Search(known) if !known.contains_key(position) && !position.is_solved() => {
                Ok(!is_solvable(position, &budget.start())?)
            }
            _ => Ok(self.moves_to_go(position, budget)?.is_none()),
        }
    }

    /// The fewest moves from `position`.
    fn search(&mut self, position: &Position, budget: &Budget) -> Outcome<usize> {
        let exactly = |moves: Option<usize>| moves.map_or(Outcome::Unsolvable, Outcome::Solved);
        if !self.has_table() && self.is_plainly_dead(position) {
            return Outcome::Unsolvable;
        }
        let known = match self.choose_method(budget).map(|()| &mut self.method) {
            Ok(Method::Table(table)) => return exactly(table.moves_to_go(position)),
            Ok(Method::Search(known)) => known,
            Ok(Method::Undecided) => unreachable!("a method has been chosen"),
            Err(limit) => return limit.into(),
        };
        if let Some(&moves) = known.get(position) {
            return exactly(moves);
        }
        if known.len() > MOST_REMEMBERED {
            known.clear();
        }
        let report = solve_with_push(position, Objective::Moves, budget);
        match report.expect("the level is balanced").into_outcome() {
            // The empty solution says that none has a push.
            Outcome::Solved(solution) if !solution.is_empty() => {
                let mut on_the_way = position.clone();
                for (rest, direction) in (1..=solution.len()).rev().zip(solution.directions()) {
                    known.insert(on_the_way.clone(), Some(rest));
                    on_the_way.step(direction);
                }
                Outcome::Solved(solution.len())
            }
            Outcome::Solved(_) | Outcome::Unsolvable => {
                known.insert(position.clone(), None);
                Outcome::Unsolvable
            }
            Outcome::Stopped(stop) => Outcome::Stopped(stop),
        }
    }

    /// Builds the table, or settles for searches if it is too large for the level or for `budget`.
    fn choose_method(&mut self, budget: &Budget) -> Result<(), Limit> {
        if matches!(self.method, Method::Undecided) {
            self.method = match Table::new(&self.start, &budget.start()) {
                Ok(Some(table)) => Method::Table(table),
                Err(Limit::Cancelled) => return Err(Limit::Cancelled),
                Ok(None) | Err(_) => Method::Search(HashMap::new()),
            };
        }
        Ok(())
    }
}
