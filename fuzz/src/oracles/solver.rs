//! The solver's promises under threads, limits and cancelling, and those of the level generator.

use arbitrary::Unstructured;
use quadrille_board::{Budget, Cancel, Limit, Outcome, Size};
use quadrille_sokoban::Position;
use quadrille_solver::internals::{Thresholds, hurry};
use quadrille_solver::{Generator, Objective};

use super::deadlocks::referee::{Log, Referee};
use crate::generators::sokoban::warehouse;
use crate::generators::solver::{changes, thresholds};
use crate::generators::warehouses::doubtful;
use crate::harness::{Checked, oracles, show, useful_if};
use crate::naive::solver::{Answer, fewest};

oracles! {
    generated_levels: 40,
    levels_by_difficulty: 30,
    several_threads: 150,
    tight_memory: 100,
    stopped_at_any_node: 150,
    cancelled_at_any_time: 150,
}

const OBJECTIVES: [Objective; 7] = {
    use Objective::{Any, Moves, MovesPushes, Pushes, PushesMoves};
    [Any, Pushes, Moves, Any, Pushes, PushesMoves, MovesPushes]
};

/// Threads race, so a failure of this oracle may not come back on every run.
fn several_threads(u: &mut Unstructured) -> Checked {
    let mut budget = Budget::new().with_threads(u.int_in_range(2..=8)?);
    match u.int_in_range(0..=3)? {
        2 => budget = budget.with_nodes(u.int_in_range(0..=40)?),
        3 => budget = budget.with_memory(u.int_in_range(2_000..=64_000)?),
        _ => {}
    }
    let mut case = Case::new(u, Objective::Any)?;
    case.check(&budget, None);
    case.worth()
}

/// A search that mistakes a refusal of memory for a proof gives an answer with less memory than it
/// needs. That happens only within a narrow range of limits, so this bisects for the least limit that
/// gives an answer. A search can do without some of its tables, so limits just above that are tried too.
fn tight_memory(u: &mut Unstructured) -> Checked {
    let (enough, objective) = (u.int_in_range(30_000..=120_000)?, *u.choose(&OBJECTIVES)?);
    let mut case = Case::new(u, objective)?;
    let limited = |bytes| Budget::new().with_memory(bytes);
    let least = case.least_limit(enough, 64, limited);
    for more in (250..4_000).step_by(250) {
        case.check(&limited(least + more).with_threads(1), None);
    }
    case.worth()
}

/// The bisection ends at the last node that the search needs, where a limit and an answer come together.
fn stopped_at_any_node(u: &mut Unstructured) -> Checked {
    let (enough, objective) = (u.int_in_range(1..=300)?, *u.choose(&OBJECTIVES)?);
    let mut case = Case::new(u, objective)?;
    case.least_limit(enough, 1, |nodes| Budget::new().with_nodes(nodes as u64));
    case.worth()
}

/// The flag is raised as the search makes one of its claims, which may be in the midst of any test.
/// With several threads, a failure of this oracle may not come back either.
fn cancelled_at_any_time(u: &mut Unstructured) -> Checked {
    let budget = Budget::new().with_threads(*u.choose(&[1, 1, 1, 1, 2, 3])?);
    let (objective, work) = (*u.choose(&OBJECTIVES)?, u.int_in_range(1..=100)?);
    let (mut case, mut claim) = (Case::new(u, objective)?, 1);
    case.thresholds.work_per_check = work;
    while claim < 300 && !case.check(&budget, Some(claim)) {
        claim += 1 + claim / 4;
    }
    case.worth()
}

/// A search of a small level, which may be run under several budgets.
struct Case {
    start: Position,
    objective: Objective,
    thresholds: Thresholds,
    referee: Referee,
}

impl Case {
    fn new(u: &mut Unstructured, objective: Objective) -> arbitrary::Result<Self> {
        let (thresholds, start) = (thresholds(u)?, doubtful(u, Size::new(5, 5), 3)?);
        Ok(Self {
            referee: Referee::new(&start),
            start,
            objective,
            thresholds,
        })
    }

    /// However the search ends, it makes no false claim, gives no bound above the optimum, calls no
    /// longer solution optimal, and blames only a limit that it had. It is cancelled at the claim with
    /// the number `cancel_at`. This says whether it decided the level.
    fn check(&mut self, budget: &Budget, cancel_at: Option<usize>) -> bool {
        let (start, objective, thresholds) = (&self.start, self.objective, &self.thresholds);
        show!(
            "{start}\nobjective: {objective:?}, {budget:?}, cancelled at claim {cancel_at:?}\n{}",
            changes(thresholds)
        );

        let cancel = Cancel::new();
        let budget = budget.clone().with_cancel(cancel.clone());
        let log = cancel_at.map_or_else(Log::default, |claim| Log::cancelling(claim, cancel));
        let (outcome, claims) = log.of(start, objective, &budget, thresholds);
        for claim in &claims {
            self.referee.check(claim);
        }
        self.referee.check_outcome(objective, &outcome);
        let Outcome::Stopped(stop) = outcome else {
            return true;
        };
        let had_the_limit = match stop.limit() {
            Limit::Memory => budget.memory().is_some(),
            Limit::Nodes => budget.nodes().is_some(),
            limit => limit == Limit::Cancelled && cancel_at.is_some(),
        };
        assert!(had_the_limit, "{stop}");
        false
    }

    /// Bisects, to within `step`, for the least limit up to `enough` with which one thread decides the
    /// level. It checks each search on the way.
    fn least_limit(
        &mut self,
        mut enough: usize,
        step: usize,
        limited: fn(usize) -> Budget,
    ) -> usize {
        let mut low = 0;
        while enough - low >= step {
            let limit = usize::midpoint(low, enough);
            if self.check(&limited(limit).with_threads(1), None) {
                enough = limit;
            } else {
                low = limit + 1;
            }
        }
        enough
    }

    fn worth(&self) -> Checked {
        useful_if(!self.start.is_solved())
    }
}

/// A level is walled in, has the size and boxes asked for, and takes the pushes of its solution.
fn generated_levels(u: &mut Unstructured) -> Checked {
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
fn levels_by_difficulty(u: &mut Unstructured) -> Checked {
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
