//! A rolling marble against a Sokoban player who keeps walking, or keeps pushing.

use std::collections::{HashSet, VecDeque};

use arbitrary::Unstructured;
use quadrille_board::{Budget, Cell, Direction, Grid, MarbleTile, Outcome, SokobanTile};
use quadrille_marble::{Puzzle, Status};
use quadrille_sokoban::{Level, Position, Step};

use crate::generators::grid;
use crate::generators::marble_run::MarbleRun;
use crate::harness::{Checked, oracles, show, useful_if};

oracles! {
    walking_player: 200,
    pushed_box: 300,
    fewest_tilts: 150,
}

/// A lone marble stops where a player walking that way is stopped, or drops where the player meets the hole.
fn walking_player(u: &mut Unstructured) -> Checked {
    let run = MarbleRun::arbitrary(u)?;
    let mut puzzle = run.puzzle();
    show!("{puzzle}");
    let mut position = with_player(&tiles(&puzzle), run.marble);
    let mut moved = false;
    for _ in 0..u.int_in_range(1..=12)? {
        let way = grid::direction(u)?;
        show!("tilt {way}");
        let from = position.player();
        let dropped = walk(&mut position, way);
        let rolls = puzzle.tilt(way);
        let rolls: Vec<_> = rolls
            .iter()
            .map(|roll| (roll.from, roll.to, roll.dropped))
            .collect();
        assert_eq!(rolls, [(from, position.player(), dropped)]);
        assert_eq!(puzzle.status() == Status::Won, dropped);
        moved |= position.player() != from;
        if dropped {
            break;
        }
    }
    useful_if(moved)
}

/// A lone marble stops where a box that is pushed as far as it goes does, with the hole as its goal.
fn pushed_box(u: &mut Unstructured) -> Checked {
    let run = MarbleRun::arbitrary(u)?;
    let puzzle = run.puzzle();
    show!("{puzzle}");
    let mut moved = false;
    for way in Direction::ALL {
        let mut tiles = tiles(&puzzle);
        tiles[run.marble] = SokobanTile::Box;
        // The player takes the cell behind the box, which at the edge takes a border to hold it.
        let margin = usize::from(tiles.size().neighbour(run.marble, way.opposite()).is_none());
        if margin == 1 {
            tiles = grid::bordered(&tiles, SokobanTile::Wall);
        }
        let shifted = |cell: Cell| Cell::new(cell.row() + margin, cell.column() + margin);
        let behind = tiles.size().neighbour(shifted(run.marble), way.opposite());
        let mut position = with_player(&tiles, behind.unwrap());
        while position.step(way) == Step::Pushed {}

        let roll = puzzle.clone().tilt(way)[0];
        assert!(
            position.boxes().eq([shifted(roll.to)]),
            "{way}: {roll:?}, but\n{position}"
        );
        assert_eq!(roll.dropped, position.is_solved(), "{way}");
        moved |= roll.to != roll.from;
    }
    useful_if(moved)
}

/// The marble's search takes as many tilts as the player needs walks from wall to wall.
fn fewest_tilts(u: &mut Unstructured) -> Checked {
    let run = MarbleRun::arbitrary(u)?;
    let puzzle = run.puzzle();
    show!("{puzzle}");
    let mut queue = VecDeque::from([(with_player(&tiles(&puzzle), run.marble), 1)]);
    let mut seen = HashSet::from([run.marble]);
    let expected = 'search: loop {
        let Some((position, walks)) = queue.pop_front() else {
            break Outcome::Unsolvable;
        };
        for way in Direction::ALL {
            let mut next = position.clone();
            if walk(&mut next, way) {
                break 'search Outcome::Solved(walks);
            }
            if seen.insert(next.player()) {
                queue.push_back((next, walks + 1));
            }
        }
    };
    assert_eq!(
        puzzle.solve(&Budget::new()).map(|tilts| tilts.len()),
        expected
    );
    useful_if(seen.len() > 1)
}

/// The same walls, with a goal for the hole.
fn tiles(puzzle: &Puzzle) -> Grid<SokobanTile> {
    puzzle.grid().map(|tile| match tile {
        MarbleTile::Wall => SokobanTile::Wall,
        MarbleTile::Hole => SokobanTile::Goal,
        _ => SokobanTile::Floor,
    })
}

fn with_player(tiles: &Grid<SokobanTile>, cell: Cell) -> Position {
    let mut tiles = tiles.clone();
    tiles[cell] = SokobanTile::Player;
    Level::from_grid(&tiles).unwrap().start().clone()
}

/// Walks until blocked or on a goal, and says whether it was a goal.
fn walk(position: &mut Position, way: Direction) -> bool {
    while position.step(way) == Step::Walked {
        if position.goals().contains(position.player()) {
            return true;
        }
    }
    false
}
