//! Monotone paths against a marble that is tilted down and right.

use arbitrary::Unstructured;
use quadrille_board::Direction::{Down, Right};
use quadrille_board::{Budget, Cell, Grid, MarbleTile, Size};
use quadrille_marble::{Puzzle, Status};
use quadrille_paths::{BigUint, Kind, Lattice};

use crate::generators::marble_run::MarbleRun;
use crate::harness::{Checked, oracles, show, useful_if};

oracles! {
    corridor: 150,
    downhill_win: 150,
}

/// One monotone path, walled in, holds exactly one path and takes a tilt for each straight run.
fn corridor(u: &mut Unstructured) -> Checked {
    let margin = u.int_in_range(0..=1)?;
    let mut cells = vec![Cell::new(margin, margin)];
    let (ways, longest) = (
        *u.choose(&[[Right, Down], [Down, Right]])?,
        *u.choose(&[2, 5, 20])?,
    );
    let runs: Vec<_> = ways
        .into_iter()
        .cycle()
        .take(u.int_in_range(1..=12)?)
        .collect();
    for &way in &runs {
        for _ in 0..u.int_in_range(1..=longest)? {
            let unbounded = Size::new(usize::MAX, usize::MAX);
            cells.extend(unbounded.neighbour(cells[cells.len() - 1], way));
        }
    }
    let (marble, hole) = (cells[0], cells[cells.len() - 1]);
    let mut walls = Grid::filled(
        Size::new(hole.row() + 1 + margin, hole.column() + 1 + margin),
        true,
    );
    for cell in cells {
        walls[cell] = false;
    }
    let run = MarbleRun {
        walls,
        marble,
        hole,
    };
    let puzzle = run.puzzle();
    show!("{puzzle}");

    assert_eq!(paths(&puzzle, &run), BigUint::from(1_u8));
    let solution = puzzle
        .solve(&Budget::new())
        .solved()
        .expect("the corridor leads to the hole");
    assert_eq!(solution.directions().collect::<Vec<_>>(), runs);
    useful_if(runs.len() > 1)
}

/// A marble that wins by tilts down and right has traced a monotone path to the hole.
fn downhill_win(u: &mut Unstructured) -> Checked {
    let mut run = MarbleRun::arbitrary(u)?;
    let ahead =
        |cell: &Cell| cell.row() >= run.marble.row() && cell.column() >= run.marble.column();
    let holes: Vec<_> = run.walls.size().cells().filter(ahead).skip(1).collect();
    // Few holes lie in the marble's way, so several are tried.
    for _ in 0..12 {
        let puzzle = run.puzzle();
        let most_tilts = puzzle.size().rows().min(puzzle.size().columns()) * 2 + 1;
        // Tilting the same way twice changes nothing, so these two are all the ways to play.
        let wins = [[Down, Right], [Right, Down]].into_iter().any(|ways| {
            puzzle
                .clone()
                .play(ways.into_iter().cycle().take(most_tilts))
                == Status::Won
        });
        if wins {
            show!("{puzzle}");
            assert_ne!(paths(&puzzle, &run), BigUint::ZERO);
            return useful_if(true);
        }
        run.hole = *u.choose(&holes)?;
    }
    useful_if(false)
}

/// The monotone paths from the marble to the hole.
fn paths(puzzle: &Puzzle, run: &MarbleRun) -> BigUint {
    let lattice = Lattice::from_fn(puzzle.size(), |cell| {
        puzzle.grid()[cell] == MarbleTile::Wall
    });
    let lattice = lattice.with_ends(run.marble, run.hole).unwrap();
    lattice
        .count(Kind::Monotone, &Budget::new().with_threads(1))
        .unwrap()
}
