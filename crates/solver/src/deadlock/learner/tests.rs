use std::collections::HashSet;

use quadrille_board::{Budget, Direction, SokobanReader};
use quadrille_sokoban::Level;

use super::{Learner, SharedPatterns};
use crate::bits::{Bits, Square, with_bits};
use crate::maze::tests::{Set, at, maze, random_levels, with_work};
use crate::maze::{Layout, Maze, Placement, State, Way};
use crate::problem::Problem;

fn learner<'a, B: Bits>(problem: &'a Problem<B>, shared: &'a SharedPatterns<B>) -> Learner<'a, B> {
    Learner::new(problem, shared, &Budget::new().start()).unwrap()
}

/// Every test at once, for a position whose last move brought a box to `moved`.
fn is_dead<B: Bits>(learner: &mut Learner<B>, placement: &Placement<B>, moved: Square) -> bool {
    with_work(|work| {
        Ok(learner.is_known_dead(placement, work)? || learner.is_dead(placement, moved, work)?)
    })
}

/// Whether the start of `board` is dead by its frozen boxes alone.
fn is_dead_without_search(board: &str) -> bool {
    let (maze, start) = maze(board);
    let (problem, shared) = (
        Problem::new(&maze, &start, Way::Push),
        SharedPatterns::default(),
    );
    let placement = Placement::new(&maze, start.boxes.clone(), start.player);
    with_work(|work| self::learner(&problem, &shared).mobility(&placement, work)).is_none()
}

#[test]
fn boxes_frozen_on_goals_count_as_walls() {
    assert!(is_dead_without_search("#.###|#**##|#**--|--$--|--@--"));
    assert!(!is_dead_without_search("#####|#**##|#**--|--$.-|--@--"));
}

#[test]
fn each_box_needs_a_goal_of_its_own() {
    assert!(is_dead_without_search("-$-$-.-|-------|-@$-..-|-------"));
}

#[test]
fn a_dead_corral_is_learned_without_the_boxes_that_play_no_part() {
    let (maze, start) = maze("#--####|#-$$---|#$--.--|@---.-.|-------");
    let (problem, shared) = (
        Problem::new(&maze, &start, Way::Push),
        SharedPatterns::default(),
    );
    let mut learner = self::learner(&problem, &shared);
    let placement = Placement::new(&maze, start.boxes.clone(), start.player);
    assert!(with_work(|work| learner.has_dead_group(
        &placement,
        at(&maze, 2, 1),
        work
    )));

    let fence = maze.set([at(&maze, 1, 2), at(&maze, 2, 1)]);
    let mut other = self::learner(&problem, &shared);
    other.synchronise().unwrap();
    let knows = |boxes, player| {
        with_work(|work| other.is_known_dead(&Placement::new(&maze, boxes, player), work))
    };
    assert!(knows(fence.with(at(&maze, 3, 3)), start.player));
    assert!(!knows(fence, at(&maze, 0, 1)));
}

/// Every position that can be reached from the beginning of `problem`.
fn reachable(problem: &Problem<Set>, players: &Set) -> HashSet<(Set, Square)> {
    let maze = problem.maze;
    let free = maze.floor.minus(problem.origin);
    let mut stack: Vec<_> = (maze.regions(players, &free))
        .map(|reach| Placement {
            boxes: problem.origin.clone(),
            reach,
        })
        .collect();
    let mut seen = HashSet::new();
    while let Some(placement) = stack.pop() {
        if !seen.insert((placement.boxes.clone(), placement.player())) {
            continue;
        }
        for direction in Direction::ALL {
            for from in maze
                .movable(
                    problem.way,
                    &placement.boxes,
                    &placement.reach,
                    &maze.floor,
                    direction,
                )
                .iter()
            {
                let to = maze.step(from, direction);
                let player = maze.step(to, problem.way.player_side(direction));
                stack.push(Placement::new(
                    maze,
                    placement.boxes.without(from).with(to),
                    player,
                ));
            }
        }
    }
    seen
}

#[test]
fn only_dead_positions_are_called_dead_and_most_of_those_are() {
    let (mut alive, mut caught, mut missed) = (0, 0, 0);
    for (maze, start) in random_levels(60, 3) {
        let problems = [Way::Push, Way::Pull].map(|way| Problem::new(&maze, &start, way));
        let forward = reachable(&problems[0], &maze.set([start.player]));
        let backward = reachable(&problems[1], &maze.floor);
        for (problem, own, other) in [
            (&problems[0], &forward, &backward),
            (&problems[1], &backward, &forward),
        ] {
            let shared = SharedPatterns::default();
            let mut learner = self::learner(problem, &shared);
            let mut positions: Vec<_> = own.iter().collect();
            positions.sort();
            for position in positions {
                let placement = Placement::new(&maze, position.0.clone(), position.1);
                let is_dead = placement
                    .boxes
                    .iter()
                    .any(|square| is_dead(&mut learner, &placement, square));
                match (other.contains(position), is_dead) {
                    (true, true) => panic!("{:?} is alive: {position:?} in {maze:?}", problem.way),
                    (true, false) => alive += 1,
                    (false, true) => caught += 1,
                    (false, false) => missed += 1,
                }
            }
        }
    }
    assert!(
        alive > 2000 && caught > 2 * missed,
        "{alive} alive, {caught} caught, {missed} missed"
    );
}

/// Tests the position after each push of a solution, both ways.
fn follow_solution<B: Bits>(
    maze: &Maze<B>,
    start: &State<B>,
    steps: impl Iterator<Item = Direction>,
) {
    let problems = [Way::Push, Way::Pull].map(|way| Problem::new(maze, start, way));
    let shared = [SharedPatterns::default(), SharedPatterns::default()];
    let mut learners = [0, 1].map(|way| self::learner(&problems[way], &shared[way]));
    let State {
        mut boxes,
        mut player,
    } = start.clone();
    for direction in steps {
        player = maze.step(player, direction);
        if boxes.contains(player) {
            let to = maze.step(player, direction);
            boxes = boxes.without(player).with(to);
            let placement = Placement::new(maze, boxes.clone(), player);
            assert!(
                !learners
                    .iter_mut()
                    .any(|learner| is_dead(learner, &placement, to)),
                "{placement:?}"
            );
        }
    }
}

#[test]
fn no_position_of_a_recorded_solution_is_called_dead() {
    let Some(folder) = quadrille_testing::reference_data() else {
        return;
    };
    let file = std::fs::read(folder.join("sokoban/solutions/replays.sok")).unwrap();
    let mut games = 0;
    for entry in SokobanReader::new(&file[..]).step_by(STRIDE) {
        let entry = entry.unwrap();
        let level = Level::try_from(entry.board().unwrap()).unwrap();
        let layout = Layout::new(level.start().walls(), level.start().player());
        let moves = entry.games()[0].moves().unwrap();
        with_bits!(layout, B => {
            let (maze, start) = Maze::<B>::from_position(layout, level.start()).unwrap();
            follow_solution(&maze, &start, moves.directions());
        });
        games += 1;
    }
    assert!(games > 50, "{games} games");
}

/// One level in this many is followed, to keep the test quick.
const STRIDE: usize = 16;
