//! The solver's promises under threads, limits and cancelling, and those of the level generator.

use std::{hint, thread};

use arbitrary::Unstructured;
use quadrille_board::{Budget, Cancel, Limit, Outcome, Size};
use quadrille_sokoban::Position;
use quadrille_solver::internals::{Thresholds, hurry, solve_with_claims};
use quadrille_solver::{Generator, Objective};

use super::deadlocks::claims::{Referee, changes};
use crate::generators::sokoban::warehouse;
use crate::generators::solver::thresholds;
use crate::generators::warehouses::doubtful;
use crate::harness::{Verdict, oracles, show, useful_if};
use crate::naive::solver::{Answer, fewest};

oracles! {
    generated_levels: 40,
    levels_by_difficulty: 30,
    several_threads: 150,
    tight_memory: 200,
    stopped_at_any_node: 300,
    cancelled_at_any_time: 100,
}

const OBJECTIVES: [Objective; 3] = [Objective::Any, Objective::Pushes, Objective::Moves];

/// Threads race, so a failure of this oracle may not come back on every run.
fn several_threads(u: &mut Unstructured) -> Verdict {
    let mut budget = Budget::new().with_threads(u.int_in_range(2..=8)?);
    match u.int_in_range(0..=3)? {
        2 => budget = budget.with_nodes(u.int_in_range(0..=40)?),
        3 => budget = budget.with_memory(u.int_in_range(2_000..=64_000)?),
        _ => {}
    }
    let mut case = Case::new(u, Objective::Any)?;
    case.check(&budget, None);
    case.verdict()
}

/// A search that mistakes a refusal of memory for a proof gives an answer with less memory than it
/// needs. That happens only within a narrow range of limits, so this bisects for the least limit that
/// gives an answer.
fn tight_memory(u: &mut Unstructured) -> Verdict {
    let (mut too_little, mut enough) = (0, u.int_in_range(30_000..=120_000)?);
    let objective = *u.choose(&OBJECTIVES)?;
    let mut case = Case::new(u, objective)?;
    while enough - too_little > 64 {
        let bytes = usize::midpoint(too_little, enough);
        if case.check(&Budget::new().with_threads(1).with_memory(bytes), None) {
            enough = bytes;
        } else {
            too_little = bytes;
        }
    }
    case.verdict()
}

fn stopped_at_any_node(u: &mut Unstructured) -> Verdict {
    let (nodes, objective) = (u.int_in_range(0..=40)?, *u.choose(&OBJECTIVES)?);
    let mut case = Case::new(u, objective)?;
    case.check(&Budget::new().with_threads(1).with_nodes(nodes), None);
    case.verdict()
}

/// The flag is raised by another thread, so a failure of this oracle may not come back either.
fn cancelled_at_any_time(u: &mut Unstructured) -> Verdict {
    let budget = Budget::new().with_threads(u.int_in_range(1..=3)?);
    let (objective, delay) = (*u.choose(&OBJECTIVES)?, u.int_in_range(0..=5_000)?);
    let mut case = Case::new(u, objective)?;
    case.check(&budget, Some(delay));
    case.verdict()
}

/// A search of a small level, which may be run under several budgets.
struct Case {
    start: Position,
    objective: Objective,
    thresholds: Thresholds,
    referee: Referee,
    /// The fewest moves, if those are the objective.
    moves: Option<Answer>,
}

impl Case {
    fn new(u: &mut Unstructured, objective: Objective) -> arbitrary::Result<Self> {
        let (thresholds, start) = (thresholds(u)?, doubtful(u, Size::new(5, 5), 3)?);
        let twin = warehouse(&start.to_grid());
        Ok(Self {
            moves: (objective == Objective::Moves).then(|| fewest(&twin, &twin.find("$*"), true)),
            referee: Referee::new(&start),
            start,
            objective,
            thresholds,
        })
    }

    /// However the search ends, it makes no false claim, gives no bound above the optimum, calls no
    /// longer solution optimal, and blames only a limit that it had. It is cancelled after `delay`
    /// idle loops. This says whether it decided the level.
    fn check(&mut self, budget: &Budget, delay: Option<u32>) -> bool {
        let (start, objective, thresholds) = (&self.start, self.objective, &self.thresholds);
        show!(
            "{start}\nobjective: {objective:?}, {budget:?}, cancelled after {delay:?}\n{}",
            changes(thresholds)
        );

        let cancel = Cancel::new();
        let budget = budget.clone().with_cancel(cancel.clone());
        let (outcome, claims) = thread::scope(|scope| {
            if let Some(delay) = delay {
                scope.spawn(move || {
                    (0..delay).for_each(|_| hint::spin_loop());
                    cancel.cancel();
                });
            }
            solve_with_claims(start, objective, &budget, thresholds)
        });
        for claim in &claims {
            self.referee.check(claim);
        }
        let bound = self.referee.check_outcome(objective, &outcome);
        if let Some(Answer::Fewest(moves)) = self.moves {
            assert!(bound <= moves, "{moves} moves suffice, but {outcome:?}");
        }
        let Outcome::Stopped(stop) = outcome else {
            return true;
        };
        let had_the_limit = match stop.limit() {
            Limit::Memory => budget.memory().is_some(),
            Limit::Nodes => budget.nodes().is_some(),
            limit => limit == Limit::Cancelled && delay.is_some(),
        };
        assert!(had_the_limit, "{stop}");
        false
    }

    fn verdict(&self) -> Verdict {
        useful_if(!self.start.is_solved())
    }
}

/// A level is walled in, has the size and boxes asked for, and takes the pushes of its solution.
fn generated_levels(u: &mut Unstructured) -> Verdict {
    let size = Size::new(u.int_in_range(5..=6)?, u.int_in_range(5..=7)?);
    let (boxes, seed) = (u.int_in_range(1..=2)?, u.arbitrary()?);
    let changes = u.int_in_range(0..=30)?;
    show!("{size}, {boxes} boxes, seed {seed}, {changes} changes");

    let mut generator = Generator::new(size, boxes, seed).expect("the boxes fit");
    hurry(&mut generator, changes);
    let made = generator
        .generate(&Budget::new())
        .expect("there are such levels");
    let start = made.level().start();
    let twin = warehouse(&start.to_grid());
    assert_eq!(
        (start.size(), twin.find("$").len(), twin.find(".").len()),
        (size, boxes, boxes)
    );
    for (row, column) in twin.find(" $.@") {
        assert!((1..size.rows() - 1).contains(&row) && (1..size.columns() - 1).contains(&column));
    }
    let answer = fewest(&twin, &twin.find("$"), false);
    assert!([Answer::Fewest(made.solution().pushes()), Answer::TooLarge].contains(&answer));
    useful_if(answer != Answer::TooLarge)
}

/// The optimum of a level is within the ranges asked for, and is the length of its solution.
fn levels_by_difficulty(u: &mut Unstructured) -> Verdict {
    let (boxes, seed) = (u.int_in_range(1..=2)?, u.arbitrary()?);
    let (by_pushes, by_moves) = *u.choose(&[(true, false), (false, true), (true, true)])?;
    let least = u.int_in_range(2..=4)?;
    let (pushes, moves) = (least..=least + 1, 2 * least..=2 * least + 2);
    let is_quick = u.arbitrary()?;
    show!("{boxes} boxes, seed {seed}, {pushes:?} {by_pushes}, {moves:?} {by_moves}, {is_quick}");

    let mut generator = Generator::new(Size::new(6, 7), boxes, seed).expect("the boxes fit");
    hurry(&mut generator, 10);
    if by_pushes {
        generator = generator.with_pushes(pushes.clone()).expect("it rises");
    }
    if by_moves {
        generator = generator.with_moves(moves.clone()).expect("it rises");
    }
    if is_quick {
        generator = generator.quick();
    }
    let made = generator.generate(&Budget::new());
    let made = made.expect("there are such levels");
    let (twin, solution) = (warehouse(&made.level().start().to_grid()), made.solution());
    for (is_asked, range, length, walks_count) in [
        (by_pushes, pushes, solution.pushes(), false),
        (by_moves, moves, solution.len(), true),
    ] {
        if is_asked {
            assert!(range.contains(&length), "{solution}");
            let answer = fewest(&twin, &twin.find("$"), walks_count);
            assert!([Answer::Fewest(length), Answer::TooLarge].contains(&answer));
        }
    }
    useful_if(true)
}
