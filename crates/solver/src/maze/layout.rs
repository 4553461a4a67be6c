//! Which square of a maze stands for which cell of a level.

use quadrille_board::{BitGrid, Cell, Direction};

use crate::bits::{Bits, Square};

/// The numbering of the cells that the player could reach if there were no boxes.
///
/// Their bounding box is numbered row by row. Each row ends in one spare square that is never
/// floor, so a step sideways cannot wrap round to the next row.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    inside: BitGrid,
    corner: Cell,
    stride: usize,
    squares: usize,
    /// The fewest words that a set is given. Only the fuzzer raises it.
    pub(crate) least_words: usize,
}

impl Layout {
    pub(crate) fn new(walls: &BitGrid, player: Cell) -> Self {
        let open = BitGrid::from_fn(walls.size(), |cell| !walls.contains(cell));
        let inside = open.flood_fill(player);
        let (mut top, mut left) = (player.row(), player.column());
        let (mut bottom, mut right) = (top, left);
        for cell in inside.cells() {
            (top, bottom) = (top.min(cell.row()), bottom.max(cell.row()));
            (left, right) = (left.min(cell.column()), right.max(cell.column()));
        }
        let stride = right - left + 2;
        Self {
            inside,
            corner: Cell::new(top, left),
            stride,
            squares: (bottom - top + 1) * stride - 1,
            least_words: 1,
        }
    }

    /// One more than the highest square.
    #[inline(always)]
    pub(crate) fn squares(&self) -> usize {
        self.squares
    }

    /// The difference between a square and the one below it.
    #[inline(always)]
    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    /// The words that a set needs, unless the rows are too long for a fixed width.
    pub(crate) fn fixed_words(&self) -> Option<usize> {
        (self.stride < 64).then(|| self.squares.div_ceil(64).max(self.least_words))
    }

    /// What a step adds to a square.
    #[inline(always)]
    pub(crate) fn offset(&self, direction: Direction) -> isize {
        match direction {
            Direction::Left => -1,
            Direction::Up => -(self.stride as isize),
            Direction::Right => 1,
            Direction::Down => self.stride as isize,
        }
    }

    /// The steps between two squares if nothing were in the way.
    pub(crate) fn distance(&self, a: Square, b: Square) -> usize {
        let (a, b, stride) = (a as u32, b as u32, self.stride as u32);
        ((a / stride).abs_diff(b / stride) + (a % stride).abs_diff(b % stride)) as usize
    }

    /// The square of `cell`, unless it is a wall or is walled off.
    pub(crate) fn square(&self, cell: Cell) -> Option<Square> {
        self.inside.contains(cell).then(|| {
            (cell.row() - self.corner.row()) * self.stride + cell.column() - self.corner.column()
        })
    }

    pub(crate) fn cell(&self, square: Square) -> Cell {
        Cell::new(
            self.corner.row() + square / self.stride,
            self.corner.column() + square % self.stride,
        )
    }

    /// The squares of those `cells` that have one.
    pub(crate) fn set<B: Bits>(&self, cells: impl IntoIterator<Item = Cell>) -> B {
        let mut set = B::with_room(self.squares);
        for square in cells.into_iter().filter_map(|cell| self.square(cell)) {
            set.insert(square);
        }
        set
    }

    pub(super) fn floor<B: Bits>(&self) -> B {
        self.set(self.inside.cells())
    }
}
