//! No test may call a position dead that a published solution passes through.

use std::fs::File;
use std::io::BufReader;

use quadrille_board::{Budget, Moves, SokobanReader};
use quadrille_sokoban::{DeadlockDetector, Level, Verdict};

use super::find::dead_group;
use super::{Tables, boxes_to_push, is_freeze_deadlock};
use crate::bits::{Bits, with_bits};
use crate::matching::{Costs, Matching};
use crate::maze::{Layout, Maze, Push, Way};
use crate::problem::Problem;

/// The tests that search see one position in this many, or fewer on a huge level, where one search
/// takes seconds.
const SEARCH_EVERY: usize = 500;
const SEARCH_EVERY_IF_HUGE: usize = 20_000;
const HUGE_BOXES: usize = 50;
/// Tables stop at this many groups.
const MOST_GROUPS: usize = 1_500;

#[test]
fn no_position_along_a_published_solution_is_called_dead() {
    let Some(folder) = quadrille_testing::reference_data() else {
        return;
    };
    let folder = folder.join("sokoban/solutions");
    let (mut solutions, mut pushes) = (0, 0);
    for name in ["Original_and_Extra.sok", "replays.sok"] {
        let entries = SokobanReader::new(BufReader::new(File::open(folder.join(name)).unwrap()));
        for entry in entries.map(Result::unwrap) {
            let level = Level::try_from(entry.board().unwrap()).unwrap();
            let layout = Layout::new(level.start().walls(), level.start().player());
            for game in entry.games() {
                let moves = game.moves().unwrap();
                // Some saved games are unfinished.
                if level.start().clone().replay(&moves).verdict != Verdict::Solved {
                    continue;
                }
                with_bits!(layout, B => follow::<B>(&level, layout.clone(), &moves, &mut pushes));
                solutions += 1;
            }
        }
    }
    assert!(solutions > 3974, "{solutions}");
}

fn follow<B: Bits>(level: &Level, layout: Layout, moves: &Moves, pushes: &mut usize) {
    let mut position = level.start().clone();
    let (maze, start) = Maze::<B>::from_position(layout, &position).unwrap();
    let meter = Budget::new().start();
    let detector = DeadlockDetector::new(&position);
    let player_start = maze.empty().with(start.player);
    let mut ways = [(Way::Push, &maze.floor), (Way::Pull, &player_start)].map(|(way, ends)| {
        let problem = Problem::new(&maze, &start, way);
        let mut tables = Tables::new(&problem, &maze.live, ends, &meter).unwrap();
        while tables
            .next_work()
            .is_some_and(|groups| groups <= MOST_GROUPS)
        {
            tables.extend().unwrap();
        }
        let costs = Costs::new(&maze, way, problem.targets, &meter).unwrap();
        (problem, Matching::new(&costs), costs, tables)
    });
    let mut state = start.clone();
    for direction in moves.directions() {
        if !position.step(direction).is_push() {
            continue;
        }
        let from = maze.layout.square(position.player()).unwrap();
        state = maze.after(&state, Push { from, direction });
        let (boxes, to) = (&state.boxes, maze.step(from, direction));
        assert_eq!(detector.check(&position), None, "\n{position}");
        for (problem, matching, costs, tables) in &mut ways {
            assert!(!is_freeze_deadlock(problem, boxes, to), "\n{position}");
            assert!(
                matching.update(&maze, costs, boxes, from).is_some(),
                "\n{position}"
            );
            assert!(!tables.is_dead(boxes, to, from), "\n{position}");
        }
        let reach = maze.reach(boxes, from);
        let chosen = boxes_to_push(&maze, boxes, &reach, &maze.goals);
        let movable = maze.movable_at_all(Way::Push, boxes, &reach, &maze.live);
        assert!(
            position.is_solved() || movable.intersects(&chosen),
            "\n{position}"
        );
        *pushes += 1;
        let is_huge = position.box_count() > HUGE_BOXES;
        if pushes.is_multiple_of(if is_huge {
            SEARCH_EVERY_IF_HUGE
        } else {
            SEARCH_EVERY
        }) {
            assert_eq!(dead_group(&maze, &state, &meter), Ok(None), "\n{position}");
        }
    }
    assert!(position.is_solved());
}
