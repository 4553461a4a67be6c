//! A position as a byte for each cell of a frame, in reading order.
//!
//! Bits 0 to 2 say what is on the cell, in the order of the planes of an observation. Bits 4 to 7 say
//! for each direction whether there is floor that way. The player is not among them.

use quadrille_board::{Cell, Direction, Size};

use crate::Position;

pub(super) const WALL: u8 = 1;
pub(super) const GOAL: u8 = 2;
pub(super) const BOX: u8 = 4;

/// The bit that says that there is floor towards `direction`.
#[inline]
pub(super) const fn exit(direction: Direction) -> u8 {
    16 << direction.index()
}

/// The cell that comes at `place` in `frame`.
pub(super) fn cell(frame: Size, place: usize) -> Cell {
    Cell::new(place / frame.columns(), place % frame.columns())
}

/// All that an episode needs to start from a position.
#[derive(Clone, Debug)]
pub(super) struct Framed {
    pub cells: Box<[u8]>,
    pub player: u32,
    pub undelivered: u32,
}

impl Framed {
    pub fn new(position: &Position, frame: Size) -> Self {
        let layout = &position.layout;
        let bits = |cell| {
            let Some(square) = layout.open_square(cell) else {
                return WALL;
            };
            let exits = (Direction::ALL.into_iter())
                .filter(|&direction| layout.is_open[layout.next(square, direction)]);
            exits.map(exit).sum::<u8>()
                + GOAL * u8::from(layout.goal_squares.contains(square))
                + BOX * u8::from(position.boxes.contains(square))
        };
        let player = position.player();
        Self {
            cells: frame.cells().map(bits).collect(),
            player: (player.row() * frame.columns() + player.column()) as u32,
            undelivered: (position.box_count() - position.delivered()) as u32,
        }
    }
}
