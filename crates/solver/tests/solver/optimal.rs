//! The optimal searches through the public API: known optima, odd levels, limits and pinned node counts.

use std::fs;

use quadrille_board::SokobanReader;
use quadrille_sokoban::Verdict;
use quadrille_solver::{Budget, Cancel, Level, Limit, Moves, Objective, Outcome, Report, solve};

const COURSE: &str = "---####|---#--#|---#--#|---#$.#|####--#|#-----#|#@$.--#|#######";
/// Levels that our generator made.
const TANGLE: &str =
    "#########|##--##--#|#-------#|#..-##--#|#.#$----#|#--$$#--#|###--@###|#########";
const CROWD: &str = "#######|#-$.--#|#.---$#|#..$$.#|#@$$.-#|#--#--#|#######";
/// Too large for the bidirectional search alone.
const DEPOT: &str = "################|#-------#------#|#--$$$--#--....#|#-$--------....#|#-$$#-$-#--....#|\
                     #--$-$$$#------#|#@$-----########|#-------#|#########";
const BOTH: [Objective; 2] = [Objective::Pushes, Objective::Moves];

/// Solves `level`, and replays the solution if there is one.
#[track_caller]
fn run(level: &Level, objective: Objective, budget: &Budget) -> Report {
    let report = solve(level.start(), objective, budget).unwrap();
    if let Some(moves) = report.solution() {
        assert_eq!(level.start().clone().replay(moves).verdict, Verdict::Solved);
    }
    report
}

#[track_caller]
fn optimum(level: &Level, objective: Objective, budget: &Budget) -> Outcome<usize> {
    let outcome = run(level, objective, budget).into_outcome();
    outcome.map(|moves| match objective {
        Objective::Moves => moves.len(),
        _ => moves.pushes(),
    })
}

#[track_caller]
fn check(board: &str, expected: Option<[usize; 2]>) {
    let level = board.parse().unwrap();
    let found = BOTH.map(|objective| optimum(&level, objective, &Budget::new()));
    let expected = expected.map_or([Outcome::Unsolvable, Outcome::Unsolvable], |both| {
        both.map(Outcome::Solved)
    });
    assert_eq!(found, expected);
}

#[test]
fn the_course_takes_6_pushes_or_28_moves() {
    check(COURSE, Some([6, 28]));
}

#[test]
fn odd_levels_are_solved_or_refuted() {
    check("#@*#", Some([0, 0]));
    check("@$.", Some([1, 1]));
    check("@$.#*#", Some([1, 1]));
    check("@$.#-$.", None);
    check("@#$.", None);
    check("@$$..", None);
    check("--.|+$$", None);
    check("-----|-+$--|-----", Some([1, 5]));
}

#[test]
fn a_level_without_a_goal_for_each_box_is_refused() {
    for (board, counts) in [("#@ #", (0, 0)), ("@$$.", (2, 1)), ("@$..", (1, 2))] {
        let level: Level = board.parse().unwrap();
        let error = solve(level.start(), Objective::Pushes, &Budget::new()).unwrap_err();
        assert_eq!((error.boxes(), error.goals()), counts);
    }
}

/// A field of 200 by 200 with 11,000 boxes on goals, all but `astray` of them.
fn field(astray: usize) -> Level {
    let mut rows = vec!["-".repeat(200); 200];
    for row in rows.iter_mut().skip(2).step_by(3).take(55) {
        *row = "*".repeat(200);
    }
    rows[0].replace_range(..=3 * astray, &format!("@{}", "-$.".repeat(astray)));
    rows.join("\n").parse().unwrap()
}

#[test]
fn a_huge_level_is_solved_if_it_is_easy_and_keeps_to_its_limits_if_not() {
    let outcome = optimum(&field(1), Objective::Pushes, &Budget::new());
    assert_eq!(outcome, Outcome::Solved(1));

    let cancel = Cancel::new();
    cancel.cancel();
    for (budget, limit) in [
        (Budget::new().with_memory(1 << 20), Limit::Memory),
        (Budget::new().with_nodes(3), Limit::Nodes),
        (Budget::new().with_cancel(cancel), Limit::Cancelled),
    ] {
        let outcome = optimum(&field(60), Objective::Pushes, &budget);
        assert!(
            matches!(outcome, Outcome::Stopped(stop) if stop.limit() == limit),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_longer_search_proves_more() {
    let level = TANGLE.parse().unwrap();
    let bound = |nodes| match optimum(&level, Objective::Moves, &Budget::new().with_nodes(nodes)) {
        Outcome::Stopped(stop) => stop.lower_bound(),
        Outcome::Solved(moves) => moves,
        Outcome::Unsolvable => panic!("it has a solution"),
    };
    let bounds = [0, 100, 200, u64::MAX].map(bound);
    assert!(bounds.is_sorted_by(|a, b| a < b), "{bounds:?}");
}

/// A change to the searches should change these on purpose, and a refactoring not at all.
#[test]
fn node_counts_are_pinned() {
    let nodes =
        |board: &str, objective| run(&board.parse().unwrap(), objective, &Budget::new()).nodes();
    let small = [COURSE, TANGLE, CROWD].map(|board| BOTH.map(|objective| nodes(board, objective)));
    assert_eq!(
        (small, nodes(DEPOT, Objective::Pushes)),
        ([[6, 63], [159, 1248], [672, 2697]], 2062)
    );
}

fn reference(name: &str) -> Option<String> {
    let folder = quadrille_testing::reference_data()?;
    Some(fs::read_to_string(folder.join("sokoban").join(name)).unwrap())
}

fn levels(text: &str) -> Vec<Level> {
    let entries = SokobanReader::new(text.as_bytes()).map(Result::unwrap);
    entries
        .map(|entry| Level::try_from(entry.board().unwrap()).unwrap())
        .collect()
}

#[test]
fn microban_has_its_published_optima() {
    let Some(text) = reference("suite/Microban_155.xsb") else {
        return;
    };
    let table = reference("peers/microban-optima.tsv").unwrap();
    let mut matched = [0, 0];
    for (level, line) in levels(&text).iter().zip(table.lines().skip(1)) {
        for (index, known) in line.split('\t').skip(1).enumerate() {
            let Ok(known) = known.parse() else { continue };
            match optimum(level, BOTH[index], &Budget::new().with_nodes(30_000)) {
                Outcome::Stopped(stop) => assert!(stop.lower_bound() <= known, "{line}"),
                outcome => {
                    assert_eq!(outcome, Outcome::Solved(known), "{line}");
                    matched[index] += 1;
                }
            }
        }
    }
    assert!(matched[0] >= 149 && matched[1] >= 134, "{matched:?}");
}

#[test]
fn no_bound_on_xsokoban_exceeds_a_published_solution() {
    let Some(text) = reference("solutions/Original_and_Extra.sok") else {
        return;
    };
    let mut solved = 0;
    for (level, entry) in levels(&text)
        .iter()
        .zip(SokobanReader::new(text.as_bytes()))
    {
        let entry = entry.unwrap();
        let solves = |moves: &Moves| level.start().clone().replay(moves).verdict == Verdict::Solved;
        let games = entry.games().iter().map(|game| game.moves().unwrap());
        let known = games.filter(solves).map(|moves| moves.pushes()).min();
        let bound = match optimum(level, Objective::Pushes, &Budget::new().with_nodes(3_000)) {
            Outcome::Solved(pushes) => {
                solved += 1;
                pushes
            }
            Outcome::Stopped(stop) => stop.lower_bound(),
            Outcome::Unsolvable => usize::MAX,
        };
        assert!(
            known.is_none_or(|known| bound <= known),
            "{bound} pushes for\n{level}"
        );
    }
    assert!(solved >= 25, "{solved}");
}
