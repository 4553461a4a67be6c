//! Everything that a search concludes on its way, against exhaustive search or a known solution.
//!
//! A wrong deadlock or bound seldom changes the answer on a small level, but it is a wrong claim all
//! the same. With lowered thresholds, small levels also take the paths of large ones.

use arbitrary::Unstructured;
use quadrille_board::{BitGrid, Budget, Outcome, Size};
use quadrille_sokoban::Position;
use quadrille_solver::Objective;
use quadrille_solver::internals::{Claim, Fact, Thresholds};

use super::referee::{Log, Referee, describe};
use crate::generators::solver::{changes, thresholds};
use crate::generators::warehouses::{Pulled, Starts, doubtful, pulled, starts};
use crate::harness::{Checked, show, useful_if};

pub(super) fn fast_search_claims(u: &mut Unstructured) -> Checked {
    let (thresholds, start) = (thresholds(u)?, doubtful(u, Size::new(5, 6), 4)?);
    claims_hold(&[start], Objective::Any, 300, &thresholds, |_| true)
}

pub(super) fn optimal_search_claims(u: &mut Unstructured) -> Checked {
    let (objective, thresholds) = (optimal(u)?, thresholds(u)?);
    let start = doubtful(u, Size::new(5, 6), 4)?;
    claims_hold(&[start], objective, 300, &thresholds, |_| true)
}

/// The optimal searches let one position stand for its mirror images.
pub(super) fn claims_on_symmetric_levels(u: &mut Unstructured) -> Checked {
    let thresholds = Thresholds {
        nodes_per_check: 1,
        groups_per_node: 1_000,
        ..thresholds(u)?
    };
    let (objective, starts) = (optimal(u)?, starts(u, Starts::Symmetric, 4)?);
    claims_hold(&starts, objective, 300, &thresholds, |_| true)
}

/// A rule that prunes too much shows only in a position that has a solution, and a search meets few of
/// those with a corral. So this starts short searches from many of them.
pub(super) fn claims_about_corrals(u: &mut Unstructured) -> Checked {
    let objective = *u.choose(&[Objective::Any, Objective::Pushes])?;
    let (thresholds, starts) = (thresholds(u)?, starts(u, Starts::WithCorral, 40)?);
    claims_hold(&starts, objective, 2, &thresholds, |claim| !claim.by_pulls)
}

/// The penalty search needs several thresholds to be right at once before it runs, and has work only
/// where boxes are in each other's way. Its own searches must then give up at every stage.
pub(super) fn penalty_search_claims(u: &mut Unstructured) -> Checked {
    penalty_claims_hold(u, Starts::Tangled)
}

/// The penalty of filling the goals is seldom above 0, and only then is it confined to a zone.
pub(super) fn fill_order_claims(u: &mut Unstructured) -> Checked {
    penalty_claims_hold(u, Starts::OutsideGoalRoom)
}

fn penalty_claims_hold(u: &mut Unstructured, kind: Starts) -> Checked {
    let thresholds = Thresholds {
        head_start: 1,
        ending_nodes: *u.choose(&[1_000, 1_000, 1_000, 1_000, 1, 2, 4])?,
        zone_nodes: *u.choose(&[1_000, 1_000, 1, 2, 4])?,
        relaxed_depth: *u.choose(&[300, 300, 300, 300, 2, 4])?,
        groups_per_node: *u.choose(&[1, 1, 1_000])?,
        deliveries: *u.choose(&[4, 1])?,
        quick_pass_optimal: 0,
        ..Thresholds::default()
    };
    // Other claims about pulls would cost a table for each start, and other oracles check them.
    let wanted = |claim: &Claim| !claim.by_pulls || matches!(claim.fact, Fact::PenaltyAtLeast(..));
    let starts = starts(u, kind, 6)?;
    claims_hold(&starts, Objective::Pushes, 300, &thresholds, wanted)
}

fn optimal(u: &mut Unstructured) -> arbitrary::Result<Objective> {
    use Objective::{Moves, MovesPushes, Pushes, PushesMoves};
    u.choose(&[Pushes, Pushes, Pushes, Moves, PushesMoves, MovesPushes])
        .copied()
}

/// Searches from each of the `starts` of one level, and checks the outcome and the `wanted` claims.
fn claims_hold(
    starts: &[Position],
    objective: Objective,
    nodes: u64,
    thresholds: &Thresholds,
    wanted: fn(&Claim) -> bool,
) -> Checked {
    let Some(mut referee) = starts.first().map(Referee::new) else {
        return useful_if(false);
    };
    show!(
        "objective: {objective:?}, {nodes} nodes\n{}",
        changes(thresholds)
    );
    let (budget, mut checked) = (Budget::new().with_threads(1).with_nodes(nodes), false);
    for start in starts {
        show!("\n{start}");
        referee.restart(start);
        let (outcome, claims) = Log::default().of(start, objective, &budget, thresholds);
        for claim in claims.iter().filter(|claim| wanted(claim)) {
            checked |= referee.check(claim);
        }
        referee.check_outcome(objective, &outcome);
    }
    useful_if(checked)
}

/// A level that is too large to search exhaustively still has the solution that it was pulled along.
/// No claim may contradict that.
pub(super) fn claims_on_larger_levels(u: &mut Unstructured) -> Checked {
    let objective = *u.choose(&[Objective::Any, Objective::Pushes])?;
    let thresholds = thresholds(u)?;
    let Pulled { start, solution } = pulled(u, Size::new(9, 11), 12)?;
    show!(
        "{start}\nobjective: {objective:?}\n{}",
        changes(&thresholds)
    );

    let budget = Budget::new().with_threads(1).with_nodes(60);
    let (outcome, claims) = Log::default().of(&start, objective, &budget, &thresholds);
    assert_ne!(outcome, Outcome::Unsolvable);
    for claim in &claims {
        let least = match claim.fact {
            Fact::Dead => usize::MAX,
            Fact::StepsAtLeast(steps) => steps as usize,
            _ => continue,
        };
        for (pushes, (boxes, player)) in solution.iter().enumerate() {
            let enough = if claim.by_pulls {
                pushes
            } else {
                solution.len() - 1 - pushes
            };
            if enough < least && claim.boxes.iter().all(|&cell| boxes.contains(cell)) {
                let is_free = |cell| !start.walls().contains(cell) && !claim.boxes.contains(&cell);
                let reach = BitGrid::from_fn(start.size(), is_free).flood_fill(*player);
                assert!(
                    !reach.contains(claim.player),
                    "{enough} steps suffice, but {}",
                    describe(&start, claim)
                );
            }
        }
    }
    useful_if(!claims.is_empty())
}
