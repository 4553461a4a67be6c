//! Each strategy by itself, on drawn and random boards.

use quadrille_board::{Budget, Limit, Meter};

use super::member::Member;
use super::worker::{Ending, Shared, Worker};
use crate::maze::tests::{Set, maze, random_levels};
use crate::maze::{Maze, State};
use crate::optimal::{self, Metric};
use crate::tuning::{PORTFOLIO, Sampler, Strategy};

/// A goal room behind a door, which must be filled from the back.
const GOAL_ROOM: &str = "..--#------|..----$-$--|..--#--$---|#####-$-$--|#####--$---|#####--@---";

fn run_alone(
    strategy: Strategy,
    sampler: Sampler,
    maze: &Maze<Set>,
    start: &State<Set>,
    meter: &Meter,
) -> Ending {
    let shared = Shared::new(maze, start, &maze.floor, meter).unwrap();
    let mut worker = Worker::new(&shared).unwrap();
    let mut member = Member::new(strategy, sampler, &shared).unwrap();
    loop {
        if let Err(ending) = member.take_turn(1000, &mut worker) {
            return ending;
        }
    }
}

#[test]
fn every_strategy_alone_agrees_with_the_optimal_search() {
    let mut solvable = 0;
    for (seed, (maze, start)) in (0..).zip(random_levels(300, 3)) {
        let outcome = optimal::search(&maze, &start, Metric::Pushes, &Budget::new().start());
        let is_solvable = outcome.solved().is_some();
        solvable += usize::from(is_solvable);
        for (strategy, _) in PORTFOLIO {
            // The local search proves nothing.
            let is_endless = !is_solvable && strategy == Strategy::Local;
            let meter = Budget::new()
                .with_nodes(if is_endless { 300 } else { 100_000 })
                .start();
            match run_alone(strategy, Sampler::new(seed, true), &maze, &start, &meter) {
                Ending::Met(_) if is_solvable => {}
                Ending::Exhausted if !is_solvable => {}
                Ending::Limit(Limit::Nodes) if is_endless => {}
                ending => panic!("{strategy:?} ends with {ending:?} on level {seed}"),
            }
        }
    }
    assert!((60..240).contains(&solvable), "{solvable} are solvable");
}

#[test]
fn a_plan_fills_a_goal_room_with_hardly_any_search() {
    let (maze, start) = maze(GOAL_ROOM);
    let meter = Budget::new().with_nodes(200).start();
    let ending = run_alone(
        Strategy::Planned,
        Sampler::new(0, false),
        &maze,
        &start,
        &meter,
    );
    assert!(matches!(ending, Ending::Met(_)), "{ending:?}");
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    let (maze, start) = maze(GOAL_ROOM);
    let run = |budget: Budget| super::search(&maze, &start, &budget.start());
    assert_eq!(run(Budget::new().with_nodes(3)), Err(Limit::Nodes));
    assert_eq!(run(Budget::new().with_memory(5_000)), Err(Limit::Memory));
    assert!(run(Budget::new()).unwrap().solved().is_some());
}
