//! What an agent sees of the environments.

use super::Environments;
use super::cells::{BOX, GOAL, WALL};
use super::planes::unpack;

impl Environments {
    /// Writes four planes of ones and zeros for each environment: walls, goals, boxes and the player.
    /// Each plane has the cells of the [frame](Self::frame) in reading order.
    ///
    /// # Panics
    ///
    /// Unless `planes` has just that length.
    pub fn observe(&self, planes: &mut [u8]) {
        let area = self.frame.area();
        assert_eq!(planes.len(), 4 * self.cells.len(), "four values a cell");
        let games = self.episodes.iter().zip(self.cells.chunks_exact(area));
        for ((episode, cells), planes) in games.zip(planes.chunks_exact_mut(4 * area)) {
            unpack::<16>(cells, episode.player as usize, planes);
        }
    }

    /// Writes a picture for each environment: the red, green and blue of each cell of the
    /// [frame](Self::frame), in reading order. The colours are those of gym-sokoban's tiny pictures.
    ///
    /// # Panics
    ///
    /// Unless `pixels` has just that length.
    pub fn observe_colours(&self, pixels: &mut [u8]) {
        assert_eq!(pixels.len(), 3 * self.cells.len(), "three values a cell");
        let colours: [_; 8] = std::array::from_fn(|bits| colour(bits as u8, false));
        let (pixels, area) = (pixels.as_chunks_mut().0, self.frame.area());
        for (pixel, bits) in pixels.iter_mut().zip(&self.cells) {
            *pixel = colours[usize::from(bits & 7)];
        }
        for (index, episode) in self.episodes.iter().enumerate() {
            let place = index * area + episode.player as usize;
            pixels[place] = colour(self.cells[place], true);
        }
    }
}

fn colour(bits: u8, has_player: bool) -> [u8; 3] {
    let has = |piece| bits & piece != 0;
    match has(GOAL) {
        _ if has(WALL) => [0, 0, 0],
        true if has(BOX) => [254, 95, 56],
        true if has_player => [219, 212, 56],
        true => [254, 126, 125],
        false if has(BOX) => [142, 121, 56],
        false if has_player => [160, 212, 56],
        false => [243, 248, 238],
    }
}
