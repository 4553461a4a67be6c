//! Sokoban levels with the features that make real ones hard: goal rooms, corridors and crowds.
//!
//! Each is made by pulling boxes off their goals, so it has a solution at any size.

use std::cmp::Reverse;
use std::sync::LazyLock;

use arbitrary::{Result, Unstructured};
use hashbrown::HashMap;
use quadrille_board::{BitGrid, Cell, Direction, Size, SokobanReader, Symmetry};
use quadrille_sokoban::{Level, Position};

use crate::generators::sokoban::{place, position, warehouse};
use crate::generators::tangles::{GOAL_ROOMS, TANGLES};
use crate::naive::positions::{Game, Placement, cells, set};

/// The game's own levels, without their outer walls.
static BUILT_IN: LazyLock<Vec<Draft>> = LazyLock::new(|| {
    let file = include_bytes!("../../../crates/play/puzzles/sokoban.sok");
    let levels = SokobanReader::new(&file[..])
        .map(|entry| Level::try_from(entry.unwrap().board().unwrap()).unwrap());
    levels.map(|level| Draft::inside(level.start())).collect()
});

/// A level, with the positions that one of its solutions passes through.
#[derive(Clone, Debug)]
pub struct Pulled {
    /// The start.
    pub start: Position,
    /// The boxes and the player at the start, and after each push.
    pub solution: Vec<(BitGrid, Cell)>,
}

/// A level of at most `most` in size, with up to `most_boxes` boxes.
pub fn pulled(u: &mut Unstructured, most: Size, most_boxes: usize) -> Result<Pulled> {
    let mut draft = Draft::solved(u, most, most_boxes)?;
    let solution = draft.pull(u)?;
    Ok(Pulled {
        start: draft.position(),
        solution,
    })
}

/// A level that is small enough for [`Game`], with its boxes pulled about or as far from the goals as
/// they can be. Half of the time it is then changed, which may leave it unsolvable.
pub fn doubtful(u: &mut Unstructured, most: Size, most_boxes: usize) -> Result<Position> {
    let mut draft = Draft::small(u, most, most_boxes)?;
    if u.arbitrary()? {
        if let Some(&hardest) = draft.solvable(u.arbitrary()?).first() {
            draft.go_to(u, hardest)?;
        }
    } else {
        draft.pull(u)?;
    }
    if u.int_in_range(0..=7)? == 7
        && let Some(level) = built_in(u, most, most_boxes)?
    {
        draft = level;
    }
    let free = draft.free();
    let spare: Vec<_> = free.cells().filter(|&cell| cell != draft.player).collect();
    if let Ok(&cell) = u.choose(&spare) {
        match u.int_in_range(0..=3)? {
            2 if !draft.goals.contains(cell) => _ = draft.floor.remove(cell),
            3 => {
                draft.boxes.remove(choose(u, &draft.boxes)?);
                draft.boxes.insert(cell);
            }
            _ => {}
        }
    }
    Ok(draft.position())
}

/// Which of the solvable positions of a level are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Starts {
    /// Those whose boxes are most in each other's way.
    Tangled,
    /// Those that are far from goals which can be filled only by a detour.
    OutsideGoalRoom,
    /// Those with floor that the player cannot get to.
    WithCorral,
    /// Those of a symmetric level whose boxes are symmetric too.
    Symmetric,
}

/// Up to `count` solvable positions of one level that is small enough for [`Game`]. One exhaustive
/// search of that level then serves for them all.
pub fn starts(u: &mut Unstructured, wanted: Starts, count: usize) -> Result<Vec<Position>> {
    // Many levels have no such position, and those are the ones that are quick to search.
    for _ in 0..4 {
        let starts = starts_of_any_level(u, wanted, count)?;
        if !starts.is_empty() {
            return Ok(starts);
        }
    }
    Ok(Vec::new())
}

fn starts_of_any_level(
    u: &mut Unstructured,
    wanted: Starts,
    count: usize,
) -> Result<Vec<Position>> {
    let mut draft = match wanted {
        Starts::Symmetric => Draft::solved(u, Size::new(5, 5), 4)?,
        Starts::OutsideGoalRoom => Draft::like_one_of(u, &GOAL_ROOMS)?,
        _ => Draft::small(u, Size::new(5, 6), 4)?,
    };
    let size = draft.floor.size();
    let is_mirror = |one: &Symmetry| one.inverse() == *one && one.size(size) == size;
    let mirrors = Symmetry::ALL.into_iter().skip(1).filter(is_mirror);
    let mirror = *u.choose(&mirrors.collect::<Vec<_>>())?;
    if wanted == Starts::Symmetric {
        draft.mirror(mirror);
    }
    let goals = set(draft.goals.cells().map(place));
    let floor = set(draft.floor.flood_fill(draft.player).cells().map(place));
    let mut positions = draft.solvable(wanted == Starts::Tangled);
    positions.retain(|&(boxes, _)| boxes != goals);
    match wanted {
        Starts::Tangled | Starts::OutsideGoalRoom => positions.truncate(4 * count),
        Starts::WithCorral => positions.retain(|(boxes, reach)| floor & !boxes & !reach != 0),
        Starts::Symmetric => {
            let pair = |cell| [cell, mirror.cell(cell, size)].map(|one| set([place(one)]));
            let pairs: Vec<_> = draft.floor.cells().map(pair).collect();
            let is_alike =
                |boxes, [one, other]: [u64; 2]| (boxes & one == 0) == (boxes & other == 0);
            positions.retain(|&(boxes, _)| pairs.iter().all(|&pair| is_alike(boxes, pair)));
        }
    }
    let mut starts = Vec::new();
    for _ in 0..u.int_in_range(1..=count)?.min(positions.len()) {
        let placement = positions.remove(u.choose_index(positions.len())?);
        draft.go_to(u, placement)?;
        starts.push(draft.position());
    }
    Ok(starts)
}

fn built_in(u: &mut Unstructured, most: Size, most_boxes: usize) -> Result<Option<Draft>> {
    let fits = |draft: &&Draft| {
        let size = draft.floor.size();
        size.rows() <= most.rows()
            && size.columns() <= most.columns()
            && draft.boxes.len() <= most_boxes
    };
    let fitting: Vec<_> = BUILT_IN.iter().filter(fits).collect();
    if fitting.is_empty() {
        return Ok(None);
    }
    Ok(Some((*u.choose(&fitting)?).clone()))
}

fn choose(u: &mut Unstructured, cells: &BitGrid) -> Result<Cell> {
    u.choose(&cells.cells().collect::<Vec<_>>()).copied()
}

#[derive(Clone, Debug)]
struct Draft {
    floor: BitGrid,
    goals: BitGrid,
    boxes: BitGrid,
    player: Cell,
}

impl Draft {
    fn inside(position: &Position) -> Self {
        let size = Size::new(position.size().rows() - 2, position.size().columns() - 2);
        let cells = |has: &dyn Fn(Cell) -> bool| {
            BitGrid::from_fn(size, |cell| {
                has(Cell::new(cell.row() + 1, cell.column() + 1))
            })
        };
        let player = Cell::new(position.player().row() - 1, position.player().column() - 1);
        Self {
            floor: cells(&|cell| !position.walls().contains(cell)).flood_fill(player),
            goals: cells(&|cell| position.goals().contains(cell)),
            boxes: cells(&|cell| position.has_box(cell)),
            player,
        }
    }

    /// A solved level that is small enough for [`Game`]. It is either within these limits, or like
    /// one of the [`TANGLES`].
    fn small(u: &mut Unstructured, most: Size, most_boxes: usize) -> Result<Self> {
        if u.int_in_range(0..=2)? == 0 {
            Self::solved(u, most, most_boxes)
        } else {
            Self::like_one_of(u, &TANGLES)
        }
    }

    /// One of `levels`, solved and turned, and perhaps with a wall more or less.
    fn like_one_of(u: &mut Unstructured, levels: &[&str]) -> Result<Self> {
        let rows: Vec<_> = u.choose(levels)?.as_bytes().split(|&c| c == b'|').collect();
        let (size, turn) = (
            Size::new(rows.len(), rows[0].len()),
            *u.choose(&Symmetry::ALL)?,
        );
        let cells = |glyphs: &[u8]| {
            let has_glyph = |cell: Cell| glyphs.contains(&rows[cell.row()][cell.column()]);
            BitGrid::from_fn(size, has_glyph).transformed(turn)
        };
        let (mut floor, goals) = (cells(b"#").complement(), cells(b".*+"));
        match u.int_in_range(0..=3)? {
            2 => _ = floor.remove(choose(u, &floor.difference(&goals))?),
            3 => _ = floor.insert(choose(u, &floor.complement())?),
            _ => {}
        }
        Self::with_boxes_on_goals(u, floor, goals)
    }

    /// A level with its boxes on their goals.
    fn solved(u: &mut Unstructured, most: Size, most_boxes: usize) -> Result<Self> {
        let size = Size::new(
            u.int_in_range(3..=most.rows())?,
            u.int_in_range(4..=most.columns())?,
        );
        let style = u.int_in_range(0..=4)?;
        let (divide, door) = (
            u.int_in_range(1..=size.columns() - 3)?,
            u.choose_index(size.rows())?,
        );
        let mut floor = BitGrid::from_fn(size, |cell| match style {
            // A goal room behind a wall with one door.
            1 => cell.column() != divide || cell.row() == door,
            // Corridors between pillars.
            2 => cell.row() % 2 == 0 || cell.column() % 3 != divide % 3,
            _ => true,
        });
        let mut goals = BitGrid::new(size);
        if style == 4
            && let Some(level) = built_in(u, most, most_boxes)?
        {
            (floor, goals) = (level.floor, level.goals);
        }
        for _ in 0..u.int_in_range(0..=floor.len() / if style == 0 { 3 } else { 8 })? {
            let cell = choose(u, &floor)?;
            if !goals.contains(cell) {
                floor.remove(cell);
            }
        }
        if goals.is_empty() {
            let count = (floor.len() / if style == 3 { 3 } else { 5 }).clamp(1, most_boxes);
            for _ in 0..u.int_in_range(count.div_ceil(2)..=count)? {
                let mut places: Vec<_> = floor
                    .cells()
                    .filter(|&cell| !goals.contains(cell))
                    .collect();
                if style == 1 {
                    places.sort_by_key(|cell| cell.column());
                    places.truncate(3);
                }
                goals.insert(*u.choose(&places)?);
            }
        }
        Self::with_boxes_on_goals(u, floor, goals)
    }

    fn with_boxes_on_goals(u: &mut Unstructured, floor: BitGrid, goals: BitGrid) -> Result<Self> {
        Ok(Self {
            player: choose(u, &floor.difference(&goals))?,
            boxes: goals.clone(),
            floor,
            goals,
        })
    }

    fn free(&self) -> BitGrid {
        self.floor.difference(&self.boxes)
    }

    /// Pulls boxes about, and gives the positions passed through, the last first.
    fn pull(&mut self, u: &mut Unstructured) -> Result<Vec<(BitGrid, Cell)>> {
        let mut positions = vec![(self.boxes.clone(), self.player)];
        for _ in 0..u.int_in_range(self.boxes.len()..=12 * self.boxes.len())? {
            let reach = self.free().flood_fill(self.player);
            let step =
                |cell, way| (reach.size().neighbour(cell, way)).filter(|&to| reach.contains(to));
            let pull = |from, way| step(from, way).and_then(|to| Some((from, to, step(to, way)?)));
            let of_box = |from| Direction::ALL.map(|way| pull(from, way));
            let mut pulls: Vec<_> = self.boxes.cells().flat_map(of_box).flatten().collect();
            // A pull onto a goal mostly undoes an earlier one.
            if pulls.iter().any(|&(_, to, _)| !self.goals.contains(to)) && u.ratio(3, 4)? {
                pulls.retain(|&(_, to, _)| !self.goals.contains(to));
            }
            let Ok(&(from, to, player)) = u.choose(&pulls) else {
                break;
            };
            self.boxes.remove(from);
            self.boxes.insert(to);
            self.player = player;
            positions.push((self.boxes.clone(), player));
        }
        positions.reverse();
        Ok(positions)
    }

    /// Makes the floor and the goals their own image under `symmetry`, which must be its own inverse.
    fn mirror(&mut self, symmetry: Symmetry) {
        let size = self.floor.size();
        let pair = |cell| [cell, symmetry.cell(cell, size)];
        let mut floor = self.floor.intersection(&self.floor.transformed(symmetry));
        floor.extend(pair(self.player));
        let mut goals = BitGrid::new(size);
        for cell in self.goals.cells() {
            if goals.len() < 3 && !pair(cell).contains(&self.player) {
                goals.extend(pair(cell));
            }
        }
        (self.floor, self.boxes, self.goals) = (floor.union(&goals), goals.clone(), goals);
    }

    /// Every position that has a solution, the one with the most pushes first, unless there are too many.
    ///
    /// With `by_detour`, the pushes that each box would need alone do not count. The boxes of the first
    /// positions are then in each other's way, which random pulls seldom bring about.
    fn solvable(&self, by_detour: bool) -> Vec<Placement> {
        let game = Game::new(&warehouse(&self.position().to_grid()), false);
        let solve = |boxes| game.solve_all(boxes, &|_| 1).unwrap_or_default();
        let alone = if by_detour { solve(1) } else { HashMap::new() };
        let ranked = solve(self.boxes.len() as u32).into_iter();
        let mut ranked: Vec<_> = ranked
            .map(|((boxes, reach), pushes)| {
                let lone = cells(boxes).filter_map(|one| alone.get(&game.position(one, reach)));
                Reverse((pushes - lone.sum::<u32>(), boxes, reach))
            })
            .collect();
        ranked.sort_unstable();
        let placement = |Reverse((_, boxes, reach))| (boxes, reach);
        ranked.into_iter().map(placement).collect()
    }

    fn go_to(&mut self, u: &mut Unstructured, (boxes, reach): Placement) -> Result<()> {
        self.boxes = self.grid(boxes);
        self.player = choose(u, &self.grid(reach))?;
        Ok(())
    }

    fn grid(&self, cells: u64) -> BitGrid {
        BitGrid::from_fn(self.floor.size(), |cell| cells & set([place(cell)]) != 0)
    }

    fn position(&self) -> Position {
        position(&self.floor, &self.goals, &self.boxes, self.player)
    }
}
