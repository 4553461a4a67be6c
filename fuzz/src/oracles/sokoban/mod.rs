//! The rules of Sokoban against a grid of characters.

mod collections;
mod comparing;
mod environments;
mod pushes;
mod reverse;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use arbitrary::Unstructured;
use quadrille_sokoban::{
    Cell, Direction, Game, Level, LevelError, Moves, Position, Size, SokobanTile, SolvableLevel,
    Step, Verdict,
};

use crate::generators::grid;
use crate::generators::sokoban::{self, place, warehouse};
use crate::harness::{Checked, oracles, show, useful_if};
use crate::naive::sokoban::{Warehouse, beside};
use collections::{adding, merging};
use comparing::{keys, lenient_grading, metrics};
use environments::environments;
use pushes::{placing, pushes_and_pulls, regions};
use reverse::reverse_play;

oracles! {
    step: 100,
    replay: 300,
    undo_and_redo: 100,
    walks: 150,
    push_to: 150,
    solvable_levels: 100,
    one_player: 100,
    pushes_and_pulls: 150,
    regions: 150,
    placing: 150,
    metrics: 150,
    lenient_grading: 100,
    keys: 150,
    adding: 400,
    merging: 150,
    reverse_play: 150,
    environments: 60,
}

/// Each step does and reports what it does on the grid of characters.
fn step(u: &mut Unstructured) -> Checked {
    let mut position: Position = u.arbitrary()?;
    show!("{position}");
    let mut twin = warehouse(&position.to_grid());
    let mut pushed = false;
    for _ in 0..u.int_in_range(8..=60)? {
        let way = sokoban::step(u, &twin)?;
        show!("step {way}");
        let (before, delivered) = (position.clone(), twin.find("*").len());
        let expected = match twin.step(way.letter()) {
            None => Step::Blocked,
            Some(false) => Step::Walked,
            Some(true) if twin.find("*").len() > delivered => Step::PushedOntoGoal,
            Some(true) if twin.find("*").len() < delivered => Step::PushedOffGoal,
            Some(true) => Step::Pushed,
        };
        assert_eq!(position.step(way), expected);
        assert_eq!(position == before, expected == Step::Blocked);
        assert_eq!(hash(&position) == hash(&before), expected == Step::Blocked);
        pushed |= expected.is_push();
    }
    assert_same(&position, &twin);
    assert_observation(&position, &twin);
    useful_if(pushed)
}

/// A replay stops where single steps do, whatever the case of its letters.
fn replay(u: &mut Unstructured) -> Checked {
    let mut position: Position = u.arbitrary()?;
    let mut twin = warehouse(&position.to_grid());
    let (mut moves, mut pushes, mut blocked_at) = (Moves::new(), 0, None);
    // A list that is short for its board is played in another way than a long one.
    let most = *u.choose(&[30, 80, 6])?;
    for index in 0..u.int_in_range(0..=most)? {
        let way = sokoban::step(u, &twin)?;
        moves.push(way, u.arbitrary()?);
        if blocked_at.is_none() {
            match twin.step(way.letter()) {
                Some(pushed) => pushes += usize::from(pushed),
                None => blocked_at = Some(index),
            }
        }
    }
    show!("{position}\n{moves}");
    let ending = match blocked_at {
        Some(_) => Verdict::Illegal,
        None if twin.is_solved() => Verdict::Solved,
        None => Verdict::Unfinished,
    };
    let replay = position.replay(&moves);
    assert_eq!(replay.verdict, ending);
    assert_eq!(replay.moves, blocked_at.unwrap_or(moves.len()));
    assert_eq!(replay.pushes, pushes);
    assert_same(&position, &twin);
    useful_if(replay.moves > 1)
}

/// A game behaves like a list of snapshots with a cursor in it.
fn undo_and_redo(u: &mut Unstructured) -> Checked {
    struct Snapshot {
        twin: Warehouse,
        /// The step that led here, in LURD, and the facing before it.
        step: Option<(char, Direction)>,
    }
    let first_facing = grid::direction(u)?;
    let level = u.arbitrary::<Level>()?.with_facing(first_facing);
    show!("{level}\nfacing {first_facing}");
    let twin = warehouse(&level.start().to_grid());
    let mut snapshots = vec![Snapshot { twin, step: None }];
    let (mut cursor, mut facing, mut undid) = (0, first_facing, false);
    let mut game = Game::new(level.clone());
    for _ in 0..u.int_in_range(1..=40)? {
        match u.int_in_range(0..=15)? {
            0..=8 => {
                let mut twin = snapshots[cursor].twin.clone();
                let way = sokoban::step(u, &twin)?;
                show!("step {way}");
                let pushed = twin.step(way.letter());
                assert_eq!(game.step(way).is_push(), pushed == Some(true));
                if let Some(pushed) = pushed {
                    let letter = if pushed {
                        way.letter()
                    } else {
                        way.letter().to_ascii_lowercase()
                    };
                    cursor += 1;
                    snapshots.truncate(cursor);
                    snapshots.push(Snapshot {
                        twin,
                        step: Some((letter, facing)),
                    });
                }
                facing = way;
            }
            9..=12 => {
                show!("undo");
                assert_eq!(game.undo(), cursor > 0);
                if let Some((_, before)) = snapshots[cursor].step {
                    (cursor, facing, undid) = (cursor - 1, before, true);
                }
            }
            13..=14 => {
                show!("redo");
                let next = snapshots.get(cursor + 1).and_then(|next| next.step);
                assert_eq!(game.redo(), next.is_some());
                if let Some((letter, _)) = next {
                    (cursor, facing) = (cursor + 1, Direction::from_letter(letter).unwrap());
                }
            }
            _ => {
                show!("restart");
                game.restart();
                (cursor, facing) = (0, first_facing);
            }
        }
        let history: String = snapshots
            .iter()
            .filter_map(|one| Some(one.step?.0))
            .collect();
        let pushes = history[..cursor].matches(char::is_uppercase).count();
        assert_eq!(game.history().to_string(), history);
        assert_eq!(game.moves().to_string(), history[..cursor]);
        assert_eq!(
            (game.steps(), game.pushes(), game.facing()),
            (cursor, pushes, facing)
        );
        assert_eq!(
            warehouse(&game.position().to_grid()),
            snapshots[cursor].twin
        );
    }
    assert_same(game.position(), &snapshots[cursor].twin);
    assert_eq!(game.level(), &level);
    useful_if(undid)
}

/// The player reaches the cells that a breadth-first search does, by walks that are as short.
fn walks(u: &mut Unstructured) -> Checked {
    let position: Position = u.arbitrary()?;
    let target = cell_on_or_beside(u, position.size())?;
    show!("{position}\nwalk to {target}");
    let mut twin = warehouse(&position.to_grid());
    let lengths = twin.walks();
    let length = |cell: Cell| *lengths.get(cell.row())?.get(cell.column())?;
    let reachable = position
        .size()
        .cells()
        .filter(|&cell| length(cell).is_some());
    assert!(position.reachable().cells().eq(reachable));

    let walk = position.walk_to(target);
    assert_eq!(walk.as_ref().map(Moves::len), length(target));
    if let Some(walk) = walk {
        assert_eq!(play(&mut twin, &walk), 0);
        assert_eq!(twin.player(), place(target));
    }
    useful_if(position.reachable().len() > 2)
}

/// A box gets to the cells that a search over single steps finds, in as few pushes, and alone.
fn push_to(u: &mut Unstructured) -> Checked {
    let size = Size::new(u.int_in_range(2..=8)?, u.int_in_range(3..=8)?);
    let position = SolvableLevel::with_size(u, size, 3)?
        .level()
        .start()
        .clone();
    let from = *u.choose(&position.boxes().collect::<Vec<_>>())?;
    show!("{position}\npush the box on {from}");
    let start = warehouse(&position.to_grid());
    let fewest = start.pushes_of(place(from));
    for to in Size::new(size.rows() + 1, size.columns() + 1).cells() {
        let expected = fewest.iter().find(|&&(end, _)| end == place(to));
        let route = position.push_to(from, to);
        assert_eq!(
            route.as_ref().map(Moves::pushes),
            expected.map(|end| end.1),
            "to {to}"
        );
        if let Some(route) = route {
            let mut twin = start.clone();
            play(&mut twin, &route);
            let moved = |cell| place(if cell == from { to } else { cell });
            let mut boxes: Vec<_> = position.boxes().map(moved).collect();
            boxes.sort_unstable();
            assert_eq!(twin.find("$*"), boxes, "to {to}");
        }
        assert_eq!(position.push_to(to, to).is_some(), position.has_box(to));
    }
    useful_if(fewest.len() > 1)
}

/// The generator that other oracles trust keeps its promise.
fn solvable_levels(u: &mut Unstructured) -> Checked {
    let solvable: SolvableLevel = u.arbitrary()?;
    let (mut position, solution) = (solvable.level().start().clone(), solvable.solution());
    show!("{position}\n{solution}");
    let mut twin = warehouse(&position.to_grid());
    let pushes = play(&mut twin, solution);
    assert!(twin.is_solved() && twin.find(".+").is_empty());
    assert_eq!(position.replay(solution).verdict, Verdict::Solved);
    assert_same(&position, &twin);
    useful_if(pushes > 2)
}

/// A grid is a level exactly when it has one player, and then keeps all its tiles.
fn one_player(u: &mut Unstructured) -> Checked {
    use SokobanTile::{Box, BoxOnGoal, Floor, Goal, Player, PlayerOnGoal, Wall};
    let mut tiles = u.arbitrary::<Position>()?.to_grid();
    let size = tiles.size();
    for _ in 0..u.int_in_range(0..=3)? {
        tiles[grid::cell(u, size)?] =
            *u.choose(&[Floor, Wall, Goal, Box, BoxOnGoal, Player, PlayerOnGoal])?;
    }
    let twin = warehouse(&tiles);
    show!("{twin:?}");
    match (Level::from_grid(&tiles), &twin.find("@+")[..]) {
        (Ok(level), [_]) => assert_same(level.start(), &twin),
        (Err(error @ LevelError::NoPlayer), []) => assert_eq!(error.cell(), None),
        (Err(error @ LevelError::SecondPlayer(cell)), [_, second, ..]) => {
            assert_eq!((place(cell), error.cell()), (*second, Some(cell)));
        }
        (result, players) => panic!("{result:?}, with players on {players:?}"),
    }
    useful_if(size.area() > 2)
}

/// Plays moves that must be legal and rightly marked, and counts the pushes.
fn play(twin: &mut Warehouse, moves: &Moves) -> usize {
    let letters = moves.to_string();
    for letter in letters.chars() {
        assert_eq!(
            twin.step(letter.to_ascii_uppercase()),
            Some(letter.is_uppercase()),
            "in {letters}"
        );
    }
    letters.matches(char::is_uppercase).count()
}

/// Everything that a position says about itself is true of its twin.
#[track_caller]
fn assert_same(position: &Position, twin: &Warehouse) {
    assert_eq!(warehouse(&position.to_grid()), *twin);
    assert_eq!(place(position.player()), twin.player());
    assert!(position.boxes().map(place).eq(twin.find("$*")));
    assert!(position.goals().cells().map(place).eq(twin.find(".*+")));
    assert!(position.walls().cells().map(place).eq(twin.find("#")));
    assert_eq!(position.box_count(), twin.find("$*").len());
    assert_eq!(position.delivered(), twin.find("*").len());
    assert_eq!(position.is_solved(), twin.is_solved());
    for (row, column) in "LURD".chars().map(|way| beside(twin.player(), way)) {
        let (cell, glyph) = (Cell::new(row, column), twin.at((row, column)));
        assert_eq!(position.has_box(cell), "$*".contains(glyph));
        assert_eq!(position.tile(cell).glyph(), glyph);
    }
    // However a position was reached, it equals one that was set up directly.
    let rebuilt = Level::from_grid(&position.to_grid()).unwrap();
    assert_eq!(rebuilt.start(), position);
    assert_eq!(hash(rebuilt.start()), hash(position));
}

fn assert_observation(position: &Position, twin: &Warehouse) {
    let plane = |glyphs: &'static str| {
        twin.0
            .iter()
            .flatten()
            .map(move |&glyph| u8::from(glyphs.contains(glyph)))
    };
    let expected: Vec<_> = ["#", ".*+", "$*", "@+"]
        .into_iter()
        .flat_map(plane)
        .collect();
    let mut planes = vec![9; expected.len()];
    position.observe(&mut planes);
    assert_eq!(planes, expected);
}

fn cell_on_or_beside(u: &mut Unstructured, size: Size) -> arbitrary::Result<Cell> {
    let margin = usize::from(u.int_in_range(0..=7)? == 7);
    grid::cell(u, Size::new(size.rows() + margin, size.columns() + margin))
}

fn hash(position: &Position) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(position)
}
