//! How hard a level is, judged from its best solution and the work of finding it.

use std::collections::HashMap;
use std::fmt;

use quadrille_board::{BitGrid, Moves};
use quadrille_sokoban::Position;

/// What makes a level hard, measured on a shortest solution.
///
/// Length alone is only tedious. What people find hard is having to turn from one box to another, and to
/// push a box away from where it is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Difficulty {
    /// The times that the player turns to another box, the first included.
    pub box_changes: u32,
    /// The straight runs of pushes.
    pub lines: u32,
    /// The pushes that take a box further, along a row or a column, from the goal on which it ends.
    pub detours: u32,
    /// The positions that the solver expanded.
    pub nodes: u64,
}

impl Difficulty {
    /// One number for comparing levels: `4 box_changes + lines + 2 detours + 4 log2(nodes)`.
    pub fn score(self) -> u32 {
        let effort = u128::from(self.nodes.min(u32::MAX.into()))
            .pow(4)
            .max(1)
            .ilog2();
        (self.box_changes.saturating_mul(4))
            .saturating_add(self.lines)
            .saturating_add(self.detours.saturating_mul(2))
            .saturating_add(effort)
    }

    /// Plays `solution`. Also gives the cells that the player and the boxes pass over.
    pub(super) fn measure(start: &Position, solution: &Moves, nodes: u64) -> (Self, BitGrid) {
        let mut position = start.clone();
        let mut origins: HashMap<_, _> = start.boxes().map(|cell| (cell, cell)).collect();
        let mut trail = start.goals().clone();
        trail.insert(start.player());
        let (mut box_changes, mut lines, mut last) = (0, 0, None);
        for direction in solution.directions() {
            position.step(direction);
            let from = position.player();
            trail.insert(from);
            if let Some(origin) = origins.remove(&from)
                && let Some(to) = start.size().neighbour(from, direction)
            {
                origins.insert(to, origin);
                trail.insert(to);
                box_changes += u32::from(last.is_none_or(|(other, _)| other != origin));
                lines += u32::from(last != Some((origin, direction)));
                last = Some((origin, direction));
            }
        }
        let direct: usize = (origins.iter())
            .map(|(end, origin)| {
                end.row().abs_diff(origin.row()) + end.column().abs_diff(origin.column())
            })
            .sum();
        let difficulty = Self {
            box_changes,
            lines,
            // Each push away has to be undone by one more.
            detours: ((solution.pushes() - direct) / 2) as u32,
            nodes,
        };
        (difficulty, trail)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            box_changes,
            lines,
            detours,
            nodes,
        } = self;
        let score = self.score();
        write!(
            f,
            "{score} (box changes {box_changes}, lines {lines}, detours {detours}, nodes {nodes})"
        )
    }
}

#[cfg(test)]
mod tests {
    use quadrille_sokoban::Level;

    use super::*;

    #[test]
    fn a_solution_is_measured_box_by_box() {
        let level: Level = "------|-@$---|-.-$.-|------".parse().unwrap();
        // The first box goes right, waits for the second, and comes back left and down.
        let solution = "RdRdrruulLLulD".parse().unwrap();
        let (difficulty, trail) = Difficulty::measure(level.start(), &solution, 4);
        assert_eq!(
            difficulty.to_string(),
            "26 (box changes 3, lines 4, detours 1, nodes 4)"
        );
        assert_eq!(trail.len(), 15);
    }
}
