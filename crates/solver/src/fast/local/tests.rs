//! The pieces of the local search, on drawn and random boards.

use quadrille_board::{Budget, Direction};

use super::LocalSearch;
use super::part::Part;
use crate::bits::Bits;
use crate::fast::worker::{Shared, Worker};
use crate::maze::tests::{Set, at, maze, random_levels};
use crate::maze::{Maze, Push, State, Way};
use crate::tuning::Sampler;

/// Runs `test` on a new local search, if the level lets one begin.
fn with_search(
    maze: &Maze<Set>,
    start: &State<Set>,
    test: impl FnOnce(LocalSearch<Set>, &mut Worker<Set>),
) -> bool {
    let meter = Budget::new().start();
    let shared = Shared::new(maze, start, &maze.floor, &meter).unwrap();
    let mut worker = Worker::new(&shared).unwrap();
    let search = LocalSearch::new(&mut worker).unwrap();
    search.map(|search| test(search, &mut worker)).is_some()
}

#[test]
fn the_solution_of_a_part_is_legal_and_matches_more_boxes() {
    let mut solved = [0; 2];
    for (seed, (maze, start)) in (0..).zip(random_levels(400, 4)) {
        with_search(&maze, &start, |LocalSearch { mut pair, .. }, worker| {
            let sampler = &mut Sampler::new(seed, true);
            let part = Part::round(&maze, &pair, start.player, sampler);
            if let Some((way, steps)) =
                part.and_then(|part| part.solve(50_000, sampler, worker).unwrap())
            {
                let unmatched = pair.unmatched(&maze).len();
                assert!(
                    pair.ends[way as usize].play(&maze, steps.into()),
                    "level {seed}"
                );
                assert!(
                    pair.have_met() || pair.unmatched(&maze).len() < unmatched,
                    "level {seed}"
                );
                solved[way as usize] += 1;
            }
        });
    }
    assert!(solved.iter().all(|&count| count > 20), "{solved:?}");
}

#[test]
fn a_repair_takes_back_only_the_push_that_froze_a_box_too_soon() {
    let (maze, start) = maze("--------|-***----|-*.$@---|--------|-$--.---|--------");
    assert!(with_search(&maze, &start, |mut search, worker| {
        let moves = [
            (Way::Push, 2, 3, Direction::Left),
            (Way::Push, 4, 1, Direction::Right),
            (Way::Pull, 2, 1, Direction::Down),
        ];
        for (way, row, column, direction) in moves {
            assert!(!search.pair.is_lost(Way::Push, worker).unwrap());
            let end = &mut search.pair.ends[way as usize];
            let (before, from) = (end.placement.clone(), at(&maze, row, column));
            assert!(end.play(&maze, [Push { from, direction }].into()));
            assert!(search.follow(way, &before, worker).unwrap());
        }
        assert!(search.pair.is_lost(Way::Push, worker).unwrap());
        assert!(
            search
                .pair
                .repair(Way::Push, &mut search.finder, worker)
                .unwrap()
        );
        let expected = start.boxes.without(at(&maze, 4, 1)).with(at(&maze, 4, 2));
        assert_eq!(search.pair.placements()[0].boxes, expected);
    }));
}

#[test]
fn boxes_that_start_frozen_are_left_alone() {
    let (maze, start) = maze("--------|-**-----|-**--$.-|---@----");
    assert!(with_search(&maze, &start, |search, _| {
        let movable = start.boxes.and(&search.usable);
        assert_eq!(movable, maze.set([at(&maze, 2, 5)]));
    }));
}
