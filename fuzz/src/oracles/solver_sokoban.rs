//! The solver's answers against the rules and exhaustive search.

use std::fmt::Debug;

use arbitrary::Unstructured;
use quadrille_board::{Budget, Direction, Limit, Move, Moves, Outcome, Size, SokobanTile};
use quadrille_sokoban::{Environments, EpisodeRules, Level, Position, SolvableLevel, Verdict};
use quadrille_solver::internals::{Thresholds, labeller_by_search, solve_with};
use quadrille_solver::{
    DeadEnd, DeadEnds, Labeller, Measure, Objective, find_dead_end, shorten_by, solve,
    solve_with_push,
};

use crate::generators::sokoban::{place, warehouse};
use crate::generators::solver::{position, solvable, thresholds};
use crate::harness::{Checked, oracles, show, useful_if};
use crate::naive::optimiser::best;
use crate::naive::sokoban::{Warehouse, metrics};
use crate::naive::solver::{Answer, fewest, fewest_with_push};

oracles! {
    fewest_pushes: 150,
    fewest_moves: 150,
    any_solution: 100,
    any_solution_of_larger_levels: 40,
    solved_starts: 150,
    shortening: 150,
    shortening_long_solutions: 60,
    both_measures: 200,
    dead_ends: 60,
    labels: 50,
    lower_bounds: 300,
    penalty_search: 300,
}

/// The fatal move is the first after which exhaustive search finds no solution. Short of nodes, the
/// answer is the same or is unknown.
fn dead_ends(u: &mut Unstructured) -> Checked {
    let nodes = u.int_in_range(0..=6)?;
    let position = position(u)?;
    let (mut twin, mut moves) = (warehouse(&position.to_grid()), Moves::new());
    let mut twins = vec![(0, twin.clone())];
    for number in 1..=u.int_in_range(5..=30)? {
        let way = crate::generators::sokoban::step(u, &twin)?;
        moves.push(way, false);
        twins.extend((twin.step(way.letter()) == Some(true)).then(|| (number, twin.clone())));
    }
    show!("{position}\n{moves}");
    let mut expected = DeadEnd::None;
    for (number, twin) in twins {
        match fewest(&twin, &twin.find("$*"), false) {
            Answer::TooLarge => return useful_if(false),
            Answer::Fewest(_) => continue,
            Answer::Unsolvable => expected = DeadEnd::At(number),
        }
        break;
    }
    let budget = Budget::new().with_threads(1);
    assert_eq!(find_dead_end(&position, &moves, &budget), Ok(expected));
    let hurried = find_dead_end(&position, &moves, &budget.with_nodes(nodes));
    assert!(
        [Ok(expected), Ok(DeadEnd::Unknown(Limit::Nodes))].contains(&hurried),
        "{hurried:?} with {nodes} nodes"
    );
    useful_if(expected != DeadEnd::At(0))
}

/// From a table or from searches, each label along a game is that of exhaustive search, or with few nodes
/// perhaps unknown. An episode is ended just when it is dead.
fn labels(u: &mut Unstructured) -> Checked {
    let new = *u.choose(&[Labeller::new, labeller_by_search])?;
    let nodes = *u.choose(&[u64::MAX, u64::MAX, u64::MAX, 0, 6])?;
    let budget = Budget::new().with_threads(1).with_nodes(nodes);
    let start = position(u)?;
    show!("{start}\n{nodes} nodes");
    let mut twin = warehouse(&start.to_grid());
    let environments = Environments::new(vec![start.into()], 1, EpisodeRules::default());
    let mut labeller = new(environments.expect("it is balanced"));
    let to_go = |twin: &Warehouse| match fewest_with_push(twin, true) {
        Answer::Fewest(moves) => Ok(Some(moves)),
        Answer::Unsolvable => Ok(None),
        Answer::TooLarge => Err(arbitrary::Error::IncorrectFormat),
    };

    for played in 0..u.int_in_range(1..=4)? {
        let moves = to_go(&twin)?;
        let mut is_optimal = [false; 4];
        for way in Direction::ALL {
            let mut after = twin.clone();
            is_optimal[way.index()] = match after.step(way.letter()) {
                Some(true) if after.is_solved() => true,
                Some(_) if moves.is_some() => to_go(&after)?.map(|rest| rest + 1) == moves,
                _ => false,
            };
        }
        let has_few = nodes < u64::MAX;
        check_label(labeller.is_dead(&budget)[0], moves.is_none(), has_few);
        check_label(labeller.optimal_moves(&budget)[0], is_optimal, has_few);
        check_label(labeller.moves_to_go(&budget)[0], moves, has_few);
        labeller.end_dead_episodes(DeadEnds::All, &budget);
        if labeller.environments().episodes()[0].is_terminated() {
            assert_eq!(moves, None);
            return useful_if(true);
        }
        assert!(moves.is_some() || played == 0 || has_few);

        let way = crate::generators::sokoban::step(u, &twin)?;
        show!("step {way}");
        labeller.environments_mut().step(&[way]);
        if twin.step(way.letter()) == Some(true) && twin.is_solved() {
            assert_eq!(labeller.moves_to_go(&budget), [Ok(Some(0))]);
            break;
        }
    }
    useful_if(true)
}

#[track_caller]
fn check_label<T: Copy + Debug + PartialEq>(label: Result<T, Limit>, right: T, may_give_up: bool) {
    if !(may_give_up && label == Err(Limit::Nodes)) {
        assert_eq!(label, Ok(right));
    }
}

fn fewest_pushes(u: &mut Unstructured) -> Checked {
    against_exhaustive_search(u, Objective::Pushes)
}

fn fewest_moves(u: &mut Unstructured) -> Checked {
    against_exhaustive_search(u, Objective::Moves)
}

fn any_solution(u: &mut Unstructured) -> Checked {
    against_exhaustive_search(u, Objective::Any)
}

/// A solution replays and is as short as was asked for, and "unsolvable" is true.
fn against_exhaustive_search(u: &mut Unstructured, objective: Objective) -> Checked {
    let position = position(u)?;
    show!("{position}\nobjective: {objective:?}");

    let outcome = run(&position, objective, 200_000);
    let twin = warehouse(&position.to_grid());
    let expected = fewest(&twin, &twin.find("$*"), objective == Objective::Moves);
    if let Outcome::Solved(moves) = &outcome {
        check_solution(&position, moves);
    }
    match (&outcome, expected) {
        (_, Answer::TooLarge) | (Outcome::Unsolvable, Answer::Unsolvable) => {}
        (Outcome::Solved(_), Answer::Fewest(_)) if objective == Objective::Any => {}
        (Outcome::Solved(moves), Answer::Fewest(fewest)) => {
            assert_eq!(cost(moves, objective), fewest);
        }
        _ => panic!("the solver says {outcome:?}, and exhaustive search {expected:?}"),
    }
    useful_if(!matches!(expected, Answer::TooLarge | Answer::Fewest(0)))
}

/// A level made by pulling is never called unsolvable, even if it is too large to search exhaustively.
fn any_solution_of_larger_levels(u: &mut Unstructured) -> Checked {
    let size = Size::new(u.int_in_range(6..=12)?, u.int_in_range(6..=12)?);
    let made = SolvableLevel::with_size(u, size, 14)?;
    let start = made.level().start();
    show!("{start}");

    match run(start, Objective::Any, 2_000) {
        Outcome::Solved(moves) => check_solution(start, &moves),
        Outcome::Unsolvable => panic!("{} solves it", made.solution()),
        Outcome::Stopped(_) => return useful_if(false),
    }
    useful_if(!start.is_solved())
}

/// With every box on a goal, a solution has a push if any has, and is the shortest of those if asked.
/// A search that is cut short claims no more than is true.
fn solved_starts(u: &mut Unstructured) -> Checked {
    let objective = *u.choose(&[Objective::Any, Objective::Pushes, Objective::Moves])?;
    let nodes = *u.choose(&[200_000, 200_000, 0, 5])?;
    let tiles = position(u)?.to_grid().map(|&tile| match tile {
        SokobanTile::Box => SokobanTile::BoxOnGoal,
        SokobanTile::Goal => SokobanTile::Floor,
        SokobanTile::PlayerOnGoal => SokobanTile::Player,
        tile => tile,
    });
    let level = Level::from_grid(&tiles).expect("there is one player");
    show!("{level}\nobjective: {objective:?}, {nodes} nodes");

    let budget = Budget::new().with_threads(1).with_nodes(nodes);
    let report = solve_with_push(level.start(), objective, &budget).expect("it is balanced");
    let expected = fewest_with_push(&warehouse(&tiles), objective == Objective::Moves);
    match (report.outcome(), expected) {
        (_, Answer::TooLarge) => {}
        (Outcome::Solved(moves), Answer::Unsolvable) if moves.is_empty() => {}
        (Outcome::Solved(moves), Answer::Fewest(fewest)) if moves.pushes() > 0 => {
            check_solution(level.start(), moves);
            assert!(objective == Objective::Any || cost(moves, objective) == fewest);
        }
        (Outcome::Stopped(_), Answer::Unsolvable) if nodes < 10 => {}
        (Outcome::Stopped(stop), Answer::Fewest(fewest)) if nodes < 10 => {
            assert!(stop.lower_bound() <= fewest, "{stop:?}");
        }
        (outcome, _) => panic!("the solver says {outcome:?}, and exhaustive search {expected:?}"),
    }
    useful_if(expected != Answer::TooLarge)
}

/// However early it stops and on any number of threads, shortening leaves a solution that is no worse.
/// Given the nodes to search a small level through, it leaves the best there is.
fn shortening(u: &mut Unstructured) -> Checked {
    let (measure, order) = *u.choose(&[
        (Measure::Pushes, [1, 0, 2]),
        (Measure::Moves, [0, 1, 2]),
        (Measure::BoxLines, [2, 0, 1]),
    ])?;
    let nodes = *u.choose(&[u64::MAX, u64::MAX, 0, 50, 300])?;
    let threads = *u.choose(&[1, 1, 1, 3])?;
    let made = solvable(u)?;
    let (start, long) = (made.level().start(), made.solution());
    show!("{start}\n{long} by {measure:?}, {nodes} nodes, {threads} threads");

    let budget = Budget::new().with_nodes(nodes).with_threads(threads);
    let short = shorten_by(start, long, measure, &budget).expect("it is a solution");
    check_solution(start, &short);
    assert_eq!(short.pushes() > 0, long.pushes() > 0);
    let twin = warehouse(&start.to_grid());
    assert!(measures(&twin, &short, &order) <= measures(&twin, long, &order));
    if nodes == u64::MAX
        && long.pushes() > 0
        && let Some(best) = best(&twin, &order)
    {
        assert_eq!(measures(&twin, &short, &order), best);
    }
    useful_if(long.pushes() > 0)
}

/// On a level too large for exhaustive search, with a solution of several windows and little memory,
/// the optimiser still leaves a solution that is no worse.
fn shortening_long_solutions(u: &mut Unstructured) -> Checked {
    let measure = *u.choose(&[Measure::Pushes, Measure::Moves, Measure::BoxLines])?;
    let budget = Budget::new()
        .with_nodes(u.int_in_range(0..=3_000)?)
        .with_memory(*u.choose(&[usize::MAX, usize::MAX, 30_000, 60_000])?)
        .with_threads(*u.choose(&[1, 2])?);
    let size = Size::new(u.int_in_range(6..=12)?, u.int_in_range(6..=12)?);
    let made = SolvableLevel::with_size(u, size, 14)?;
    let (start, long) = (made.level().start(), made.solution());
    show!("{start}\n{long} by {measure:?}, {budget:?}");

    let short = shorten_by(start, long, measure, &budget).expect("it is a solution");
    let mut twin = warehouse(&start.to_grid());
    let is_legal = |step: Move| twin.step(step.direction().letter()) == Some(step.is_push());
    assert!(short.as_slice().iter().copied().all(is_legal) && twin.is_solved());
    assert!(measure.rank(start.metrics(&short)) <= measure.rank(start.metrics(long)));
    useful_if(long.pushes() > 0)
}

/// Both tie-breaks give what exhaustive search gives, also where every box starts on a goal.
fn both_measures(u: &mut Unstructured) -> Checked {
    let (objective, order) = *u.choose(&[
        (Objective::PushesMoves, [1, 0]),
        (Objective::MovesPushes, [0, 1]),
    ])?;
    let position = position(u)?;
    // Without the quick pass, the tie is left to the search that proves it.
    let thresholds = Thresholds {
        quick_pass_optimal: 0,
        ..thresholds(u)?
    };
    show!("{position}\nobjective: {objective:?}\n{thresholds:?}");

    let budget = Budget::new().with_threads(1);
    let outcome = if position.is_solved() {
        let report = solve_with_push(&position, objective, &budget);
        report.expect("it is balanced").into_outcome()
    } else {
        solve_with(&position, objective, &budget, thresholds, None)
    };
    let twin = warehouse(&position.to_grid());
    let Some(best) = best(&twin, &order) else {
        return useful_if(false);
    };
    let moves = outcome.solved().expect("exhaustive search solves it");
    check_solution(&position, &moves);
    assert_eq!(measures(&twin, &moves, &order), best);
    useful_if(true)
}

/// The moves, pushes and box lines of `moves`, by those indices in `order`.
fn measures(start: &Warehouse, moves: &Moves, order: &[usize]) -> Vec<usize> {
    let all = metrics(start, &moves.to_string().to_uppercase());
    order.iter().map(|&measure| all[measure]).collect()
}

/// A search that is cut short claims no more than is true.
fn lower_bounds(u: &mut Unstructured) -> Checked {
    let objective = *u.choose(&[Objective::Pushes, Objective::Moves])?;
    let nodes = u.int_in_range(0..=40)?;
    let made = solvable(u)?;
    let start = made.level().start();
    show!("{start}\nobjective: {objective:?}, {nodes} nodes");

    let best = run(start, objective, u64::MAX)
        .solved()
        .expect("it was made by pulling");
    let optimum = cost(&best, objective);
    assert!(optimum <= cost(made.solution(), objective));
    match run(start, objective, nodes) {
        Outcome::Solved(moves) => assert_eq!(cost(&moves, objective), optimum),
        Outcome::Stopped(stop) => assert!(stop.lower_bound() <= optimum, "{stop:?}"),
        Outcome::Unsolvable => panic!("{best} solves it"),
    }
    useful_if(optimum > 0)
}

/// The search for large levels, which small ones never get to, agrees with the one for small levels.
fn penalty_search(u: &mut Unstructured) -> Checked {
    let size = Size::new(u.int_in_range(4..=7)?, u.int_in_range(4..=8)?);
    let made = SolvableLevel::with_size(u, size, 5)?;
    let start = made.level().start();
    show!("{start}");

    let Outcome::Solved(best) = run(start, Objective::Pushes, 2_000) else {
        return useful_if(false);
    };
    if !best.is_empty() {
        let thresholds = Thresholds {
            head_start: 0,
            ..Thresholds::default()
        };
        let outcome = solve_with(start, Objective::Pushes, &Budget::new(), thresholds, None);
        assert_eq!(
            outcome.map(|moves| moves.pushes()),
            Outcome::Solved(best.pushes())
        );
    }
    useful_if(!best.is_empty())
}

fn run(position: &Position, objective: Objective, nodes: u64) -> Outcome<Moves> {
    let budget = Budget::new().with_nodes(nodes).with_threads(1);
    let report = solve(position, objective, &budget).expect("there is a goal for each box");
    report.into_outcome()
}

fn cost(moves: &Moves, objective: Objective) -> usize {
    match objective {
        Objective::Moves => moves.len(),
        _ => moves.pushes(),
    }
}

/// Both sets of rules accept `moves`, its capitals are its pushes, and no walk could be shorter.
fn check_solution(start: &Position, moves: &Moves) {
    assert_eq!(start.clone().replay(moves).verdict, Verdict::Solved);
    let (mut position, mut twin) = (start.clone(), warehouse(&start.to_grid()));
    let (mut walks, mut walked) = (twin.walks(), 0);
    for step in moves {
        let (row, column) = place(position.player());
        assert_eq!(twin.step(step.direction().letter()), Some(step.is_push()));
        position.step(step.direction());
        if step.is_push() {
            assert_eq!(
                walks[row][column],
                Some(walked),
                "a walk of {moves} is too long"
            );
            (walks, walked) = (twin.walks(), 0);
        } else {
            walked += 1;
        }
    }
    assert!(twin.is_solved() && walked == 0);
}
