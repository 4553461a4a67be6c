//! What solutions and levels are compared by: metrics, grades and keys.

use arbitrary::Unstructured;
use quadrille_sokoban::{
    Cell, Direction, Grading, Grid, Level, Moves, Size, SokobanTile, SolvableLevel, Symmetry,
    Verdict,
};

use crate::generators::grid;
use crate::generators::sokoban::{self, place, warehouse};
use crate::harness::{Checked, show, useful_if};
use crate::naive;

/// Each measure is the number of runs that its definition names.
pub(super) fn metrics(u: &mut Unstructured) -> Checked {
    let made: SolvableLevel = u.arbitrary()?;
    let (position, mut moves) = (made.level().start(), made.solution().clone());
    let start = warehouse(&position.to_grid());
    let mut twin = start.clone();
    moves
        .directions()
        .for_each(|way| _ = twin.step(way.letter()));
    // These steps are marked at random, and may be blocked.
    for _ in 0..u.int_in_range(0..=20)? {
        let way = sokoban::step(u, &twin)?;
        twin.step(way.letter());
        moves.push(way, u.arbitrary()?);
    }
    show!("{position}\n{moves}");
    let metrics = position.metrics(&moves);
    assert_eq!(
        [
            metrics.moves,
            metrics.pushes,
            metrics.box_lines,
            metrics.box_changes,
            metrics.pushing_sessions,
            metrics.player_lines,
        ],
        naive::sokoban::metrics(&start, &moves.to_string().to_uppercase())
    );
    useful_if(metrics.pushes > 1)
}

/// Margins and symmetries keep the key, and levels with one key play alike.
pub(super) fn keys(u: &mut Unstructured) -> Checked {
    let level: Level = u.arbitrary()?;
    let tiles = level.start().to_grid();
    let (top, left) = (u.int_in_range(0..=2)?, u.int_in_range(0..=2)?);
    let size = Size::new(tiles.size().rows() + 2, tiles.size().columns() + 2);
    let mut framed = Grid::from_fn(size, |cell| {
        let inner = Cell::new(
            cell.row().wrapping_sub(top),
            cell.column().wrapping_sub(left),
        );
        *tiles.get(inner).unwrap_or(&SokobanTile::Wall)
    });
    let symmetry = *u.choose(&Symmetry::ALL)?;
    show!("{level}\nwith margins of {top} and {left}, under {symmetry:?}");
    assert_eq!(Level::from_grid(&framed).unwrap().key(), level.key());

    let turned = Level::from_grid(&framed.transformed(symmetry)).unwrap();
    let ((key, turn), (turned_key, turned_turn)) = (level.canonical_key(), turned.canonical_key());
    assert_eq!(key, turned_key);
    assert_eq!(level.transformed(turn).key(), key);
    let least = Symmetry::ALL.map(|symmetry| level.transformed(symmetry).key());
    assert_eq!(least.iter().min(), Some(&key));

    // A change to one tile either changes the key or makes no difference to play.
    let cell = grid::cell(u, size)?;
    let before = warehouse(&framed);
    if !framed[cell].has_player() {
        use SokobanTile::{Box, BoxOnGoal, Floor, Goal, Wall};
        framed[cell] = *u.choose(&[Floor, Wall, Goal, Box, BoxOnGoal])?;
    }
    let (changed, mut twin) = (Level::from_grid(&framed).unwrap(), warehouse(&framed));
    show!("changed to\n{changed}");
    let is_same = changed.key() == level.key();
    let walks = twin.with_pieces(&[], twin.player()).walks();
    if walks[cell.row()][cell.column()].is_some() {
        assert_eq!(is_same, twin.at(place(cell)) == before.at(place(cell)));
    }
    let mut moves = Moves::new();
    for _ in 0..u.int_in_range(0..=12)? {
        let way = sokoban::step(u, &twin)?;
        twin.step(way.letter());
        moves.push(way, false);
    }
    let replay = |level: &Level, moves: &Moves| level.start().clone().replay(moves);
    let expected = replay(&level, &moves);
    assert!(!is_same || replay(&changed, &moves) == expected, "{moves}");
    let moves = moves.transformed(turn).transformed(turned_turn.inverse());
    assert_eq!(replay(&turned, &moves), expected, "{moves}");
    useful_if(expected.moves > 0)
}

/// Lenient grading ends where an environment does that is given each move until it is solved.
pub(super) fn lenient_grading(u: &mut Unstructured) -> Checked {
    let made: SolvableLevel = u.arbitrary()?;
    let (position, mut answer) = (made.level().start(), Moves::new());
    let start = warehouse(&position.to_grid());
    let (mut twin, mut played, mut skipped) = (start.clone(), String::new(), 0);
    let mut is_over = false;
    for way in made.solution().directions().chain(Direction::ALL) {
        let stray = u.ratio(1, 8)?.then(|| grid::direction(u)).transpose()?;
        for way in stray.into_iter().chain([way]) {
            answer.push(way, false);
            match (!is_over).then(|| twin.step(way.letter())) {
                Some(Some(is_push)) => {
                    played.push(way.letter());
                    is_over = is_push && twin.is_solved();
                }
                Some(None) => skipped += 1,
                None => {}
            }
        }
    }
    show!("{position}\n{answer}");
    let grade = position.grade(&answer, Grading::Lenient);
    assert_eq!(warehouse(&grade.position.to_grid()), twin);
    assert_eq!(grade.verdict == Verdict::Solved, twin.is_solved());
    assert_eq!(grade.metrics, position.metrics(&played.parse().unwrap()));
    assert_eq!(grade.skipped, skipped);
    useful_if(is_over || skipped > 0)
}
