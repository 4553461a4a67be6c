//! An episode with Boxoban's rewards, on a grid of characters.

use super::sokoban::Warehouse;

/// A game, and how its last step ended.
#[derive(Clone, Debug)]
pub struct Episode {
    /// The position.
    pub warehouse: Warehouse,
    /// The steps, blocked ones included.
    pub steps: u32,
    /// The reward for the last of them, in tenths.
    pub tenths: i32,
    /// Whether a push has solved the level.
    pub is_terminated: bool,
}

impl Episode {
    /// Before the first step.
    pub fn new(warehouse: Warehouse) -> Self {
        Self {
            warehouse,
            steps: 0,
            tenths: 0,
            is_terminated: false,
        }
    }

    /// Steps towards `L`, `U`, `R` or `D`.
    pub fn step(&mut self, way: char) {
        let before = self.warehouse.find("*").len() as i32;
        let solves = self.warehouse.step(way) == Some(true) && self.warehouse.is_solved();
        let delivered = self.warehouse.find("*").len() as i32 - before;
        self.tenths = -1 + 10 * delivered + if solves { 100 } else { 0 };
        self.steps += 1;
        self.is_terminated |= solves;
    }

    /// The walls, goals, boxes and player in a frame of `rows` by `columns`.
    pub fn planes(&self, rows: usize, columns: usize) -> Vec<u8> {
        let mut planes = Vec::new();
        for glyphs in ["#", ".*+", "$*", "@+"] {
            for place in (0..rows * columns).map(|at| (at / columns, at % columns)) {
                planes.push(glyphs.contains(self.warehouse.at(place)).into());
            }
        }
        planes
    }
}
