//! Sokoban positions small enough to search exhaustively, and settings that make the solver treat them
//! as large.

use arbitrary::{Result, Unstructured};
use quadrille_board::{Cell, Direction, Grid, Size, SokobanTile};
use quadrille_sokoban::{Level, Position, SolvableLevel};
use quadrille_solver::internals::Thresholds;

use crate::generators::sokoban::{step, warehouse};

/// A level of up to four boxes that was made by pulling them off their goals.
pub fn solvable(u: &mut Unstructured) -> Result<SolvableLevel> {
    let size = Size::new(u.int_in_range(3..=5)?, u.int_in_range(4..=6)?);
    SolvableLevel::with_size(u, size, 4)
}

/// A position with as many boxes as goals, which careless play may have lost. Some are symmetric, and some
/// have a long passage that makes the solver take a wider kind of bit set.
pub fn position(u: &mut Unstructured) -> Result<Position> {
    let tiles = match u.int_in_range(0..=7)? {
        0..=4 => solvable(u)?.level().start().to_grid(),
        5..=6 => symmetric(u)?,
        _ => with_passage(
            &solvable(u)?.level().start().to_grid(),
            u.int_in_range(20..=70)?,
        ),
    };
    let level = Level::from_grid(&tiles).expect("there is one player");
    let mut position = level.start().clone();
    for _ in 0..u.int_in_range(0..=8_u8)?.saturating_sub(4) {
        position.step(step(u, &warehouse(&position.to_grid()))?);
    }
    Ok(position)
}

/// The solver's thresholds, of which about half are so low that a small level passes them.
pub fn thresholds(u: &mut Unstructured) -> Result<Thresholds> {
    let mut thresholds = Thresholds::default();
    // Each line gives a threshold the range that it may take. Zero bytes leave the defaults.
    macro_rules! vary {
        ($($name:ident: $range:expr, 1 in $odds:expr;)*) => {$(
            if u.int_in_range::<u8>(1..=$odds)? == $odds {
                thresholds.$name = u.int_in_range($range)?;
            }
        )*};
    }
    vary! {
        subsearch_positions: 1..=3, 1 in 2;
        subsearch_bytes: 1..=1000, 1 in 3;
        subsearch_boxes: 1..=3, 1 in 10;
        report_positions: 1..=8, 1 in 2;
        cache_bytes: 1..=500, 1 in 3;
        least_words: 1..=10, 1 in 2;
        matching_boxes: 1..=2, 1 in 8;
        matching_distances: 1..=50, 1 in 16;
        huge_boxes: 1..=2, 1 in 8;
        corrals: 1..=2, 1 in 8;
        corral_merges: 1..=2, 1 in 3;
        macro_moves: 1..=16, 1 in 3;
        first_batch: 1..=2, 1 in 2;
        novel_moves: 1..=2, 1 in 4;
        solo_turns: 1..=2, 1 in 2;
        turn_work: 1..=300, 1 in 2;
        first_strategy: 0..=255, 1 in 1;
        work_per_check: 1..=200, 1 in 2;
        first_round: 1..=2000, 1 in 2;
        first_attempt: 1000..=5000, 1 in 2;
        local_first: 1..=40, 1 in 4;
        local_head_start: 1..=3000, 1 in 1;
        local_delay: 1..=300, 1 in 4;
        stale_rounds: 1..=2, 1 in 2;
        rounds_before_parts: 1..=2, 1 in 2;
        part_work: 1..=3000, 1 in 1;
        phase_rounds: 1..=3, 1 in 2;
        nodes_per_check: 1..=2, 1 in 2;
        head_start: 1..=2, 1 in 2;
        penalty_turn: 1..=16, 1 in 3;
        groups_per_node: 10..=1000, 1 in 2;
        table_bytes: 1..=5000, 1 in 8;
        relaxed_depth: 1..=4, 1 in 6;
        ending_nodes: 1..=6, 1 in 6;
        zone_nodes: 1..=4, 1 in 6;
        deliveries: 1..=2, 1 in 4;
        quick_pass_fast: 0..=1, 1 in 2;
        quick_pass_optimal: 0..=1, 1 in 2;
    }
    Ok(thresholds)
}

/// The thresholds that differ from the defaults.
pub fn changes(thresholds: &Thresholds) -> String {
    let [ours, usual] = [thresholds, &Thresholds::default()].map(|all| format!("{all:#?}"));
    let pairs = ours.lines().zip(usual.lines());
    let changed = pairs.filter(|(ours, usual)| ours != usual);
    let changed: Vec<_> = changed.map(|(line, _)| line.trim()).collect();
    changed.join(" ")
}

/// A level beside its mirror image, with the player in one of them.
fn symmetric(u: &mut Unstructured) -> Result<Grid<SokobanTile>> {
    let half = SolvableLevel::with_size(u, Size::new(4, 3), 2)?
        .level()
        .start()
        .to_grid();
    Ok(Grid::from_fn(Size::new(4, 6), |cell| {
        let column = cell.column();
        match half[Cell::new(cell.row(), column.min(5 - column))] {
            SokobanTile::Player if column > 2 => SokobanTile::Floor,
            SokobanTile::PlayerOnGoal if column > 2 => SokobanTile::Goal,
            tile => tile,
        }
    }))
}

/// `tiles` with a passage of `length` cells that leads right from below its last cell.
fn with_passage(tiles: &Grid<SokobanTile>, length: usize) -> Grid<SokobanTile> {
    let (rows, columns) = (tiles.size().rows(), tiles.size().columns());
    let size = Size::new(rows + 1, columns + length);
    Grid::from_fn(size, |cell| {
        let is_passage =
            size.neighbour(cell, Direction::Down).is_none() && cell.column() + 1 >= columns;
        let around = if is_passage {
            SokobanTile::Floor
        } else {
            SokobanTile::Wall
        };
        tiles.get(cell).copied().unwrap_or(around)
    })
}
