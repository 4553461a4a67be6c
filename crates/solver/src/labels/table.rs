//! The fewest moves from every position of a small level, by retrograde analysis.
//!
//! One breadth-first search runs backwards from all the solved positions at once. It takes back walks
//! and pushes alike, so it comes to each solvable position at its exact distance, and never to a dead
//! one. It leaves out the placements that play plainly cannot lead to. On a Boxoban level it costs about as
//! much as a search for the fewest moves, and every label after it is a look-up.

use hashbrown::HashMap;
use quadrille_board::{BitGrid, Cell, Direction, Grid, Limit, Meter};
use quadrille_sokoban::{DeadlockDetector, Position};

use crate::store;

/// A cell's number among those that the player could reach if there were no boxes.
type Floor = u8;
/// A set of floor numbers.
type Boxes = u128;

/// The most floor cells. One more number stands for every wall.
const MOST_FLOOR: usize = Boxes::BITS as usize - 1;
/// Where a distance would be for a player on a wall or a box.
const BLOCKED: u16 = 0;
/// The distance of a position that the search has not come to.
const DEAD: u16 = u16::MAX;
/// A level that could have more positions than this is left to the solver.
const MOST_POSITIONS: f64 = 20e6;
/// What a placement takes in a list and a hash map that have just grown, with the old ones still there.
const BYTES_PER_ENTRY: usize = 160;

#[derive(Clone, Debug)]
pub(super) struct Table {
    numbers: Grid<Floor>,
    /// For each floor cell, the one in each direction.
    neighbours: Vec<[Floor; 4]>,
    /// For each placement of the boxes that is ever solvable, the number of its row of `distances`.
    rows: HashMap<Boxes, u32>,
    /// A row has a distance for each floor number, and one for the walls.
    distances: Vec<u16>,
}

impl Table {
    /// The table for the level that begins at `start`, unless the level is too large for one.
    /// Each placement of the boxes counts as a node.
    pub(super) fn new(start: &Position, meter: &Meter) -> Result<Option<Self>, Limit> {
        let inside = start.walls().complement().flood_fill(start.player());
        if inside.len() > MOST_FLOOR {
            return Ok(None);
        }
        let goals = start.goals().intersection(&inside);
        let usable =
            box_range(start, &inside).difference(&DeadlockDetector::new(start).dead_squares());
        let placements: f64 = (0..goals.len())
            .map(|placed| usable.len().saturating_sub(placed) as f64 / (placed + 1) as f64)
            .product();
        if placements * inside.len() as f64 > MOST_POSITIONS {
            return Ok(None);
        }

        let wall = inside.len() as Floor;
        let mut numbers = Grid::filled(start.size(), wall);
        (inside.cells().zip(0..)).for_each(|(cell, number)| numbers[cell] = number);
        let neighbour =
            |cell, way| (start.size().neighbour(cell, way)).map_or(wall, |c| numbers[c]);
        let around = |cell| Direction::ALL.map(|way| neighbour(cell, way));
        let mut table = Self {
            neighbours: inside.cells().map(around).collect(),
            numbers,
            rows: HashMap::new(),
            distances: Vec::new(),
        };
        // A box or a goal that is walled off without the other leaves nothing solvable.
        let walled_off = |cell: &Cell| !inside.contains(*cell);
        if (start.boxes().filter(walled_off)).eq(start.goals().cells().filter(walled_off)) {
            table.fill(table.set(goals.cells()), table.set(usable.cells()), meter)?;
        }
        table.distances.shrink_to_fit();
        Ok(Some(table))
    }

    /// The fewest moves from `position` to a push that solves the level, or `None` if there is none.
    pub(super) fn moves_to_go(&self, position: &Position) -> Option<usize> {
        let row = *self.rows.get(&self.set(position.boxes()))?;
        let player = usize::from(self.numbers[position.player()]);
        let distance = self.distances[row as usize * (self.neighbours.len() + 1) + player];
        (distance != DEAD).then_some(distance.into())
    }

    pub(super) fn bytes(&self) -> usize {
        self.rows.allocation_size() + size_of_val(&self.distances[..])
    }

    /// Those of `cells` that are not walled off.
    fn set(&self, cells: impl Iterator<Item = Cell>) -> Boxes {
        cells.fold(0, |set, cell| set | 1 << self.numbers[cell]) & !(1 << self.neighbours.len())
    }

    /// Searches back from the boxes on `goals`, and pulls boxes only onto `usable` cells.
    fn fill(&mut self, goals: Boxes, usable: Boxes, meter: &Meter) -> Result<(), Limit> {
        const BATCH: usize = 1024;
        let floor = self.neighbours.len();
        let (mut claim, mut queue_claim) = (meter.reserve(0)?, meter.reserve(0)?);
        // The placement of the boxes in each row.
        let mut placements = Vec::new();
        // A position is the number of its row and the place of its player. Row 0 is for the games that
        // are over. A game that starts with every box on a goal is not, and has another row.
        self.distances.resize(floor + 1, BLOCKED);
        placements.push(goals);
        let won = (0..floor as Floor).filter(|&player| goals >> player & 1 == 0);
        let (mut layer, mut next): (Vec<_>, _) =
            (won.map(|player| (0, player)).collect(), Vec::new());

        for distance in 1..DEAD {
            let mut found = 0;
            for batch in layer.chunks(BATCH) {
                let known = placements.len();
                let room = found + 8 * batch.len();
                if next.len() < room {
                    store::grow(&mut next, 2 * room, &mut queue_claim)?;
                    next.resize(2 * room, (0, 0));
                }
                // Whether a position is new cannot be predicted, so this does without a branch.
                let mut visit = |distances: &mut [u16], row: u32, player: Floor| {
                    let known = &mut distances[row as usize * (floor + 1) + usize::from(player)];
                    next[found] = (row, player);
                    found += usize::from(*known == DEAD);
                    *known = distance.min(*known);
                };
                for &(row, player) in batch {
                    let (boxes, around) = (
                        placements[row as usize],
                        self.neighbours[usize::from(player)],
                    );
                    for before in around {
                        visit(&mut self.distances, row, before);
                    }
                    let has_box = around.map(|cell| boxes >> cell & 1 != 0);
                    if usable >> player & 1 == 0 || has_box == [false; 4] {
                        continue;
                    }
                    for (way, before) in around.into_iter().enumerate() {
                        if has_box[way ^ 2] && !has_box[way] && usize::from(before) < floor {
                            let pulled = boxes ^ 1 << around[way ^ 2] ^ 1 << player;
                            let row = *self.rows.entry(pulled).or_insert_with(|| {
                                add_row(&mut self.distances, floor, pulled);
                                placements.push(pulled);
                                placements.len() as u32 - 1
                            });
                            visit(&mut self.distances, row, before);
                        }
                    }
                }
                claim.claim(placements.len() * (BYTES_PER_ENTRY + 2 * floor * size_of::<u16>()))?;
                meter.spend((placements.len() - known) as u64)?;
            }
            if found == 0 {
                return Ok(());
            }
            layer.clear();
            store::grow(&mut layer, found, &mut queue_claim)?;
            layer.extend(&next[..found]);
        }
        Err(Limit::Length)
    }
}

/// Adds a row in which no position has been come to yet.
fn add_row(distances: &mut Vec<u16>, floor: usize, mut boxes: Boxes) {
    let start = distances.len();
    distances.resize(start + floor, DEAD);
    distances.push(BLOCKED);
    while boxes != 0 {
        distances[start + boxes.trailing_zeros() as usize] = BLOCKED;
        boxes &= boxes - 1;
    }
}

/// The cells of `floor` that some box of `start` could be pushed to, if the player could stand anywhere.
fn box_range(start: &Position, floor: &BitGrid) -> BitGrid {
    let mut range = BitGrid::from_cells(start.size(), start.boxes()).intersection(floor);
    loop {
        let pushed = |way| range.intersection(&floor.shifted(way)).shifted(way);
        let grown =
            (Direction::ALL.map(pushed).iter()).fold(range.clone(), |all, more| all.union(more));
        let grown = grown.intersection(floor);
        if grown == range {
            return range;
        }
        range = grown;
    }
}
