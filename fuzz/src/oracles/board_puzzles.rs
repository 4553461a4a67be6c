//! Each puzzle keeps its answer when `quadrille-board` writes and reads it, or turns and mirrors it.

use arbitrary::Unstructured;
use quadrille_board::SokobanFormat::{Rle, Slc, Sok, Xsb};
use quadrille_board::{
    Budget, Cell, Description, Grid, MarbleReader, Move, Moves, ObstacleBoard, ObstacleTile,
    Outcome, SavedGame, Size, SokobanBoard, SokobanEntry, SokobanReader, SokobanTile,
    SokobanWriter, Symmetry,
};
use quadrille_marble::{Puzzle, Status};
use quadrille_paths::{Kind, Lattice};
use quadrille_sokoban::{Level, SolvableLevel, Verdict};
use quadrille_solver::{Objective, solve};

use crate::generators::grid;
use crate::harness::{Checked, oracles, show, useful_if};

oracles! {
    marble_written: 150,
    marble_turned: 100,
    sokoban_written: 60,
    sokoban_turned: 40,
    paths_written: 100,
    paths_turned: 100,
}

fn marble_written(u: &mut Unstructured) -> Checked {
    let puzzle: Puzzle = u.arbitrary()?;
    show!("{puzzle}");
    let file = format!("{puzzle:#}\n{puzzle:#}\n");
    let read = MarbleReader::new(file.as_bytes()).map(|board| Puzzle::try_from(&board.unwrap()));
    let copies: Vec<_> = read
        .chain([puzzle.to_string().parse()])
        .map(Result::unwrap)
        .collect();
    assert_eq!(copies, [puzzle.clone(), puzzle.clone(), puzzle.clone()]);
    let answer = puzzle.solve(&budget());
    assert_eq!(copies[0].solve(&budget()), answer);
    useful_if(answer.solved().is_some())
}

fn marble_turned(u: &mut Unstructured) -> Checked {
    let puzzle: Puzzle = u.arbitrary()?;
    show!("{puzzle}");
    let outcome = puzzle.solve(&budget());
    for symmetry in Symmetry::ALL {
        let mut image = puzzle.transformed(symmetry);
        let answer = image.solve(&budget()).map(|tilts| tilts.len());
        assert_same_answer(&answer, &outcome.clone().map(|tilts| tilts.len()), symmetry);
        if let Outcome::Solved(solution) = &outcome {
            let tilts = solution.directions().map(|tilt| symmetry.direction(tilt));
            assert_eq!(
                image.play(tilts),
                Status::Won,
                "{solution} under {symmetry:?}"
            );
        }
    }
    useful_if(outcome.solved().is_some())
}

fn sokoban_written(u: &mut Unstructured) -> Checked {
    let solvable = small_level(u)?;
    // Files tell a board from the text around it by its walls.
    let tiles = grid::bordered(&solvable.level().start().to_grid(), SokobanTile::Wall);
    let level = Level::from_grid(&tiles).unwrap();
    let format = *u.choose(&[Xsb, Sok, Slc, Rle])?;
    show!("{level}\n{}\nas {format:?}", solvable.solution());

    let mut entry = SokobanEntry::new(SokobanBoard::new(tiles));
    entry
        .games_mut()
        .push(SavedGame::new("Solution", solvable.solution()));
    let mut writer = SokobanWriter::new(Vec::new(), format, &Description::default()).unwrap();
    writer.write(&entry).unwrap();
    let file = writer.finish().unwrap();
    let entries: Vec<_> = SokobanReader::new(&file[..]).map(Result::unwrap).collect();
    assert_eq!(entries.len(), 1);
    let copy = Level::try_from(entries[0].board().unwrap()).unwrap();
    assert_eq!(copy, level);
    assert_eq!(level.to_string().parse::<Level>().unwrap(), level);
    if matches!(format, Sok | Rle) {
        let moves = entries[0].games().first().map(|game| game.moves().unwrap());
        let replay = copy.start().clone().replay(&moves.unwrap_or_default());
        assert_eq!(replay.verdict, Verdict::Solved);
    }

    let answer = fewest(solvable.level(), Objective::Moves).map(|moves| moves.len());
    assert_same_answer(
        &fewest(&copy, Objective::Moves).map(|moves| moves.len()),
        &answer,
        Symmetry::Identity,
    );
    useful_if(answer.solved() > Some(0))
}

fn sokoban_turned(u: &mut Unstructured) -> Checked {
    // One more wall may leave the level unsolvable, which it must then stay.
    let solvable = small_level(u)?;
    let mut tiles = solvable.level().start().to_grid();
    let cell = grid::cell(u, tiles.size())?;
    if tiles[cell] == SokobanTile::Floor {
        tiles[cell] = SokobanTile::Wall;
    }
    let level = Level::from_grid(&tiles)
        .unwrap()
        .with_facing(grid::direction(u)?);
    let (objective, cost): (_, fn(Moves) -> usize) = if u.arbitrary()? {
        (Objective::Moves, |moves| moves.len())
    } else {
        (Objective::Pushes, |moves| moves.pushes())
    };
    show!("{level}\nin the fewest {objective:?}");

    let outcome = fewest(&level, objective);
    for symmetry in Symmetry::ALL {
        let image = level.transformed(symmetry);
        assert_eq!(image.start().to_grid(), tiles.transformed(symmetry));
        assert_eq!(image.facing(), symmetry.direction(level.facing()));
        assert_same_answer(
            &fewest(&image, objective).map(cost),
            &outcome.clone().map(cost),
            symmetry,
        );
        if let Outcome::Solved(solution) = &outcome {
            let turn = |step: Move| Move::new(symmetry.direction(step.direction()), step.is_push());
            let replay = image
                .start()
                .clone()
                .replay(&solution.iter().map(turn).collect());
            assert_eq!(
                replay.verdict,
                Verdict::Solved,
                "{solution} under {symmetry:?}"
            );
            assert_eq!(replay.pushes, solution.pushes());
        }
    }
    useful_if(!level.start().is_solved() && !matches!(outcome, Outcome::Stopped(_)))
}

fn paths_written(u: &mut Unstructured) -> Checked {
    let lattice = Lattice::arbitrary_within(u, Size::new(20, 20))?;
    let ends = [lattice.start(), lattice.end()];
    show!("{}", grid::draw_lattice(&lattice));
    let tile = |cell| {
        if lattice.is_free(cell) {
            ObstacleTile::Free
        } else {
            ObstacleTile::Blocked
        }
    };
    let board = ObstacleBoard::new(Grid::from_fn(lattice.size(), tile));
    // One glyph cannot be both ends, or an end and an obstacle.
    let Some(board) = board.with_ends(Some(ends[0]), Some(ends[1])) else {
        return useful_if(false);
    };
    let expected = count(&lattice, Kind::Monotone);
    for text in [format!("{board}"), format!("{board:#}\n")] {
        let copy = Lattice::from(&ObstacleBoard::read(text.as_bytes()).unwrap());
        assert_eq!(count(&copy, Kind::Monotone), expected);
        assert_eq!(copy, lattice);
        assert_eq!(text.parse::<Lattice>().unwrap(), lattice);
    }
    useful_if(expected != "0")
}

/// Transposing swaps down with right, and a half turn walks each path backwards. Paths that may go
/// any way are kept by all eight symmetries.
fn paths_turned(u: &mut Unstructured) -> Checked {
    use Symmetry::{AntiTranspose, HalfTurn, Transpose};
    let (kind, side, symmetries): (_, _, &[_]) = match u.int_in_range(0..=5)? {
        0..=2 => (Kind::Monotone, 40, &[Transpose, HalfTurn, AntiTranspose]),
        3 => (Kind::Delannoy, 20, &[Transpose, HalfTurn, AntiTranspose]),
        4 => (Kind::SelfAvoiding, 6, &Symmetry::ALL),
        _ => (Kind::Hamiltonian, 6, &Symmetry::ALL),
    };
    let lattice = Lattice::arbitrary_within(u, Size::new(side, side))?;
    show!("{}\n{kind} paths", grid::draw_lattice(&lattice));
    let expected = count(&lattice, kind);
    for &symmetry in symmetries {
        let turn = |cell: Cell| symmetry.cell(cell, lattice.size());
        let mut ends = [lattice.start(), lattice.end()].map(turn);
        if matches!(symmetry, HalfTurn | AntiTranspose) {
            ends.reverse();
        }
        let image = Lattice::new(symmetry.size(lattice.size()))
            .with_blocked(lattice.blocked().iter().copied().map(turn))
            .and_then(|image| image.with_ends(ends[0], ends[1]));
        assert_eq!(count(&image.unwrap(), kind), expected, "under {symmetry:?}");
    }
    useful_if(expected != "0")
}

fn small_level(u: &mut Unstructured) -> arbitrary::Result<SolvableLevel> {
    let size = Size::new(u.int_in_range(2..=7)?, u.int_in_range(4..=7)?);
    SolvableLevel::with_size(u, size, 3)
}

fn budget() -> Budget {
    Budget::new().with_nodes(5000).with_threads(1)
}

fn fewest(level: &Level, objective: Objective) -> Outcome<Moves> {
    solve(level.start(), objective, &budget())
        .unwrap()
        .into_outcome()
}

fn count(lattice: &Lattice, kind: Kind) -> String {
    lattice
        .count(kind, &Budget::new().with_threads(1))
        .unwrap()
        .to_string()
}

/// A search that gave up has no answer to compare.
#[track_caller]
fn assert_same_answer(image: &Outcome<usize>, original: &Outcome<usize>, symmetry: Symmetry) {
    if !matches!(
        (image, original),
        (Outcome::Stopped(_), _) | (_, Outcome::Stopped(_))
    ) {
        assert_eq!(image, original, "under {symmetry:?}");
    }
}
