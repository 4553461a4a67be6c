//! Levels that are large and easy, on which only size can make the search slow.

use std::hint::black_box;

use quadrille_benches::Bench;
use quadrille_sokoban::Verdict;
use quadrille_solver::{Budget, Level, Objective, solve};

pub fn workloads(bench: &mut Bench) {
    field(bench, 6, 10);
    room(bench, 100);
    if !bench.is_quick() {
        field(bench, 24, 25);
        room(bench, 1000);
    }
}

/// An open floor with `rows` by `columns` boxes, each one push from a goal.
fn field(bench: &mut Bench, rows: usize, columns: usize) {
    let (boxes, floor) = (rows * columns, "---".repeat(columns));
    let pair = format!("|{}|{floor}", "-$.".repeat(columns));
    let board = format!("@{floor}{}", pair.repeat(rows));
    within_a_twentieth(bench, &format!("{boxes} boxes in a field"), &board, boxes);
}

/// One box that must cross an empty room from corner to corner.
fn room(bench: &mut Bench, side: usize) {
    let (empty, rest) = (format!("{side}-|"), side - 2);
    let board = format!(
        "@-{rest}-|-${rest}-|{}{rest}-.-|{empty}",
        empty.repeat(side - 4)
    );
    within_a_twentieth(
        bench,
        &format!("room of {side}x{side}"),
        &board,
        2 * (side - 3),
    );
}

fn within_a_twentieth(bench: &mut Bench, name: &str, board: &str, fewest_pushes: usize) {
    bench.workload(&format!("solver/any solution, {name}"), |workload| {
        let level: Level = board.parse().expect("the board is valid");
        let budget = Budget::new().with_threads(1);
        workload.ours(
            || solve(black_box(level.start()), Objective::Any, &budget),
            |report| {
                let report = report.expect("each box has a goal");
                report.solution().is_some_and(|moves| {
                    level.start().clone().replay(moves).verdict == Verdict::Solved
                        && 20 * moves.pushes() <= 21 * fewest_pushes
                })
            },
        );
    });
}
