//! Mazes drawn as boards, and the tests of the maze itself.

use quadrille_board::{Budget, Cell, Direction, Grid, Limit, Size, SokobanTile};
use quadrille_sokoban::Level;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Distances, Layout, Maze, Push, State, Way};
use crate::bits::{Bits, Fixed, Heap, Square};
use crate::work::Work;

pub(crate) type Set = Fixed<4>;

/// Runs `test` with no limit on its work.
pub(crate) fn with_work<T>(test: impl FnOnce(&mut Work) -> Result<T, Limit>) -> T {
    test(&mut Work::new(&Budget::new().start(), None, &maze("@$.").0)).unwrap()
}

/// Small levels with `boxes` boxes, of which about half can be solved.
pub(crate) fn random_levels(
    count: usize,
    boxes: usize,
) -> impl Iterator<Item = (Maze<Set>, State<Set>)> {
    let mut rng = ChaCha8Rng::seed_from_u64(9);
    let level = move || {
        let mut glyph = |i| match i {
            _ if i % 7 == 6 => '|',
            17 => '@',
            _ if rng.random_bool(0.17) => '#',
            _ => '-',
        };
        let (empty, mut start) = maze(&(0..7 * 5 - 1).map(&mut glyph).collect::<String>());
        let goals = empty.set(empty.floor.iter().sample(&mut rng, boxes));
        let maze = Maze::new(empty.layout, empty.floor, goals);
        start.boxes = maze.set(
            maze.live
                .without(start.player)
                .iter()
                .sample(&mut rng, boxes),
        );
        (start.boxes.len() == boxes && start.boxes != maze.goals).then_some((maze, start))
    };
    std::iter::repeat_with(level).flatten().take(count)
}

/// The maze and the start of a board whose rows are split by `|`.
#[track_caller]
pub(crate) fn maze(board: &str) -> (Maze<Fixed<4>>, State<Fixed<4>>) {
    try_maze(board).expect("nothing is walled off alone")
}

/// The square in `row` and `column` of the board that `maze` was drawn as, both from 0.
#[track_caller]
pub(crate) fn at<B: Bits>(maze: &Maze<B>, row: usize, column: usize) -> Square {
    maze.layout.square(Cell::new(row, column)).unwrap()
}

fn try_maze<B: Bits>(board: &str) -> Option<(Maze<B>, State<B>)> {
    let rows: Vec<_> = board.split('|').map(str::as_bytes).collect();
    let size = Size::new(rows.len(), rows.iter().map(|row| row.len()).max()?);
    let tiles = Grid::from_fn(size, |cell| match rows[cell.row()].get(cell.column()) {
        None | Some(b'#') => SokobanTile::Wall,
        Some(b'.') => SokobanTile::Goal,
        Some(b'$') => SokobanTile::Box,
        Some(b'*') => SokobanTile::BoxOnGoal,
        Some(b'@') => SokobanTile::Player,
        Some(b'+') => SokobanTile::PlayerOnGoal,
        Some(_) => SokobanTile::Floor,
    });
    let level = Level::from_grid(&tiles).unwrap();
    let start = level.start();
    Maze::from_position(Layout::new(start.walls(), start.player()), start)
}

pub(crate) fn random_boards() -> impl Iterator<Item = String> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    (0..60).map(move |_| {
        let mut glyph = |i| match i {
            _ if i % 14 == 13 => '|',
            75 => '+',
            _ if rng.random_bool(0.3) => '#',
            _ => '-',
        };
        (0..14 * 11 - 1).map(&mut glyph).collect()
    })
}

#[test]
fn a_walled_off_box_must_be_on_a_goal() {
    assert!(try_maze::<Heap>("@$.#*").is_some());
    assert!(try_maze::<Heap>("@$..#$").is_none());
    assert!(try_maze::<Heap>("@$.#$.").is_none());
}

#[test]
fn dead_squares_heed_the_side_that_the_player_is_on() {
    // A box pushed out of the room blocks the way to the square from which it could go down.
    let (maze, _) = maze("####-|@----|----#|###-#|###.#");
    assert!(maze.live.contains(at(&maze, 2, 3)));
    assert!(!maze.live.contains(at(&maze, 1, 2)));
    let (maze, _) = self::maze("@--.--");
    let square = at(&maze, 0, 1);
    assert_eq!(maze.to_goal.get(square, Direction::Left), 2);
    assert_eq!(maze.to_goal.get(square, Direction::Right), Distances::NEVER);
}

#[test]
fn both_flood_fills_agree_with_the_sides() {
    for board in random_boards() {
        let (maze, _) = maze(&board);
        let (heap, _) = try_maze::<Heap>(&board).unwrap();
        for square in maze.floor.iter() {
            for side in Direction::ALL {
                let player = maze.step(square, side);
                if !maze.floor.contains(player) {
                    assert_eq!(maze.sides.joined(square, side), 0);
                    continue;
                }
                let reach = maze.reach(&maze.empty().with(square), player);
                let slow = heap.reach(&heap.empty().with(square), player);
                assert!(reach.iter().eq(slow.iter()), "{board}");
                let is_reached = |side| reach.contains(maze.step(square, side));
                for other in Direction::ALL {
                    let joined = maze.sides.joined(square, side) >> other.index() & 1 == 1;
                    assert_eq!(joined, is_reached(other), "{board}");
                }
                let far = reach.first().unwrap();
                assert!(is_reached(maze.sides.towards(&maze, square, far).unwrap()));
            }
        }
    }
}

#[test]
fn a_flood_by_words_agrees_with_one_by_steps_for_rows_of_any_length() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for columns in [1, 2, 31, 62, 63, 64, 127, 150] {
        let board = format!("+{}", vec!["-".repeat(columns); 9].join("|").split_off(1));
        let (maze, _) = try_maze::<Heap>(&board).unwrap();
        for _ in 0..20 {
            let free = maze.set(maze.floor.iter().filter(|_| rng.random_bool(0.65)));
            let mut region = maze.set(free.iter().sample(&mut rng, 2));
            let flooded = maze.flood(region.clone(), &free);
            while !maze.around(&region).and(&free).is_subset(&region) {
                region = maze.around(&region).and(&free).or(&region);
            }
            assert_eq!(flooded, region, "{columns} columns");
        }
    }
}

#[test]
fn pulls_undo_pushes() {
    for board in random_boards() {
        let (maze, start) = maze(&board);
        for square in maze.floor.iter() {
            let pulls = Distances::new(&maze, &maze.sides, Way::Pull, [square]);
            assert_eq!(pulls.least(start.player), maze.to_goal.least(square));
        }
    }
}

#[test]
fn walks_between_pushes_are_shortest() {
    let (maze, start) = maze("@---|-$--|--.-");
    let push = |row, column, direction| Push {
        from: at(&maze, row, column),
        direction,
    };
    let pushes = [push(1, 1, Direction::Right), push(1, 2, Direction::Down)];
    let moves = maze.moves(&start, &pushes);
    assert_eq!(moves.to_string(), "dRurD");
}
