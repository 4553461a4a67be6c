//! The levels, and how an episode starts on one.

use quadrille_board::Size;

use super::cells::Framed;
use super::episode::Episode;
use crate::Level;

#[derive(Clone, Debug)]
pub(super) struct Starts {
    pub levels: Vec<Level>,
    frame: Size,
    /// For each level that has been played, its start. There may be a million that never are.
    framed: Vec<Option<Framed>>,
}

impl Starts {
    pub fn new(levels: Vec<Level>, frame: Size) -> Self {
        Self {
            framed: vec![None; levels.len()],
            levels,
            frame,
        }
    }

    /// Puts `episode` and its `cells` at the start of `level`, or else of a random one.
    #[cold]
    pub fn restart(&mut self, episode: &mut Episode, cells: &mut [u8], level: Option<usize>) {
        let level = level.unwrap_or_else(|| episode.draw(self.levels.len()));
        let frame = || Framed::new(self.levels[level].start(), self.frame);
        let start = self.framed[level].get_or_insert_with(frame);
        cells.copy_from_slice(&start.cells);
        episode.restart(level, start.player, start.undelivered);
    }
}
