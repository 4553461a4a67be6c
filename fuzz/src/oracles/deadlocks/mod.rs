//! Deadlock tests, pruning rules and lower bounds against exhaustive search.

mod claims;
pub(super) mod referee;

use arbitrary::Unstructured;
use claims::{
    claims_about_corrals, claims_on_larger_levels, claims_on_symmetric_levels, fast_search_claims,
    fill_order_claims, optimal_search_claims, penalty_search_claims,
};
use quadrille_board::{BitGrid, Budget, Limit, Size};
use quadrille_sokoban::{Deadlock, DeadlockDetector, DeadlockKind, SolvableLevel};
use quadrille_solver::find_deadlock;
use quadrille_solver::internals::{Claim, Fact, Thresholds, find_deadlock_with};
use referee::{Referee, about_start};

use crate::generators::sokoban::{place, step, warehouse};
use crate::generators::solver::{changes, position, thresholds};
use crate::generators::warehouses::{Starts, doubtful, starts};
use crate::harness::{Checked, oracles, show, useful_if};
use crate::naive::sokoban::{Place, beside};
use crate::naive::solver::{self as naive, Answer};

oracles! {
    stuck_boxes_are_stuck: 300,
    simple_deadlocks: 400,
    pulled_levels_live: 100,
    short_subsearches: 300,
    reports_are_complete: 200,
    fast_search_claims: 600,
    optimal_search_claims: 400,
    penalty_search_claims: 300,
    fill_order_claims: 1500,
    claims_about_corrals: 300,
    claims_on_symmetric_levels: 150,
    solvable_corrals_live: 200,
    claims_on_larger_levels: 100,
}

/// Play until a deadlock is reported. The boxes that it names cannot be solved even without the others.
fn stuck_boxes_are_stuck(u: &mut Unstructured) -> Checked {
    let mut position = position(u)?;
    for _ in 0..20 {
        show!("{position}");
        let twin = warehouse(&position.to_grid());
        if let Some(deadlock) = find_deadlock(&position, &Budget::new()).expect("there is no limit")
        {
            assert!(deadlock.boxes().iter().all(|&cell| position.has_box(cell)));
            let answer = naive::fewest(&twin, &places(&deadlock), false);
            assert!(!matches!(answer, Answer::Fewest(_)), "{deadlock}");
            return useful_if(answer == Answer::Unsolvable);
        }
        position.step(step(u, &twin)?);
    }
    useful_if(false)
}

/// The report is the detector's if that has one. Otherwise it names boxes that are dead by themselves,
/// and it cannot miss a dead position whose boxes all touch, if its sub-searches may run to their end.
fn reports_are_complete(u: &mut Unstructured) -> Checked {
    let thresholds = Thresholds {
        report_positions: 1_000_000,
        ..Thresholds::default()
    };
    let mut position = doubtful(u, Size::new(5, 5), 3)?;
    let (detector, mut referee) = (DeadlockDetector::new(&position), Referee::new(&position));
    let is_useful = !position.is_solved();
    for _ in 0..12 {
        show!("{position}\n");
        let found = find_deadlock_with(&position, &Budget::new(), thresholds.clone());
        let (found, whole) = (
            found.expect("there is no limit"),
            about_start(&position, Fact::Dead),
        );
        if let Some(plain) = detector.check(&position) {
            assert_eq!(found, Some(plain));
            break;
        } else if let Some(deadlock) = found {
            let boxes = deadlock.boxes().to_vec();
            assert!(
                boxes.iter().all(|&cell| position.has_box(cell)),
                "{deadlock}"
            );
            referee.check(&Claim { boxes, ..whole });
        } else {
            let boxes = BitGrid::from_cells(position.size(), position.boxes());
            let all_touch = boxes.flood_fill(whole.boxes[0]) == boxes;
            assert!(
                !all_touch || !referee.is_dead(&whole),
                "no deadlock is reported"
            );
        }
        // A push that the detector passes leads on to the deadlocks that take a search.
        let pushed = |push| {
            let mut next = position.clone();
            _ = next.push(push);
            next
        };
        let mut next: Vec<_> = position.pushes().map(pushed).collect();
        if u.ratio(7, 8)? {
            next.retain(|next| detector.check(next).is_none());
        }
        let Ok(next) = u.choose(&next) else { break };
        position = next.clone();
    }
    useful_if(is_useful)
}

/// A sub-search that is cut short must not report a deadlock.
fn short_subsearches(u: &mut Unstructured) -> Checked {
    let (thresholds, start) = (thresholds(u)?, doubtful(u, Size::new(5, 6), 4)?);
    show!("{start}\n{}", changes(&thresholds));

    let found = find_deadlock_with(&start, &Budget::new(), thresholds).expect("there is no limit");
    if let Some(deadlock) = found {
        let whole = about_start(&start, Fact::Dead);
        let boxes = deadlock.boxes().to_vec();
        return useful_if(Referee::new(&start).check(&Claim { boxes, ..whole }));
    }
    useful_if(!start.is_solved())
}

/// A position that has a solution is never reported, however the sub-searches are cut short.
fn solvable_corrals_live(u: &mut Unstructured) -> Checked {
    let nodes = *u.choose(&[u64::MAX, u64::MAX, 0, 1, 3])?;
    let (thresholds, starts) = (thresholds(u)?, starts(u, Starts::WithCorral, 20)?);
    show!("{nodes} nodes\n{}", changes(&thresholds));
    for start in &starts {
        show!("\n{start}");
        let found = find_deadlock_with(start, &Budget::new().with_nodes(nodes), thresholds.clone());
        assert!(matches!(found, Ok(None) | Err(Limit::Nodes)), "{found:?}");
    }
    useful_if(!starts.is_empty())
}

/// The detector finds all that the definitions of dead squares and frozen boxes do, and no more.
fn simple_deadlocks(u: &mut Unstructured) -> Checked {
    let mut position = position(u)?;
    let detector = DeadlockDetector::new(&position);
    let dead = naive::dead_squares(&warehouse(&position.to_grid()));
    for _ in 0..20 {
        show!("{position}");
        assert!(
            detector
                .dead_squares()
                .cells()
                .map(place)
                .eq(dead.iter().copied())
        );
        let twin = warehouse(&position.to_grid());
        let stranded: Vec<_> = (twin.find("$").into_iter())
            .filter(|at| dead.contains(at))
            .collect();
        let frozen = naive::frozen(&twin);
        let mut stuck: Vec<_> = frozen
            .iter()
            .copied()
            .filter(|&at| twin.at(at) == '$')
            .collect();
        let touches =
            |at, group: &[Place]| "LURD".chars().any(|way| group.contains(&beside(at, way)));
        while let Some(&held) = frozen
            .iter()
            .find(|&&at| !stuck.contains(&at) && touches(at, &stuck))
        {
            stuck.push(held);
        }
        stuck.sort_unstable();
        let expected = [
            (DeadlockKind::DeadSquare, stranded),
            (DeadlockKind::Frozen, stuck),
        ];
        let expected = expected.into_iter().find(|(_, boxes)| !boxes.is_empty());
        let found = detector.check(&position);
        assert_eq!(
            found.map(|deadlock| (deadlock.kind(), places(&deadlock))),
            expected
        );
        if expected.is_some() {
            return useful_if(true);
        }
        position.step(step(u, &twin)?);
    }
    useful_if(false)
}

/// No position on the way back from pulling boxes off their goals is called dead.
fn pulled_levels_live(u: &mut Unstructured) -> Checked {
    let made: SolvableLevel = u.arbitrary()?;
    let mut position = made.level().start().clone();
    for direction in made.solution().directions() {
        if position.step(direction).is_push() {
            show!("{position}");
            assert_eq!(find_deadlock(&position, &Budget::new()), Ok(None));
        }
    }
    useful_if(made.solution().pushes() > 1)
}

fn places(deadlock: &Deadlock) -> Vec<Place> {
    deadlock.boxes().iter().copied().map(place).collect()
}
