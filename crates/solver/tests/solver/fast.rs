//! The fast search through the public API: hard and odd levels, threads, limits and pinned node counts.

use std::fs;

use quadrille_board::{SokobanReader, Symmetry};
use quadrille_sokoban::Verdict;
use quadrille_solver::{Budget, Cancel, Level, Limit, Objective, Outcome, Report, solve};

/// Sixteen boxes for a goal room with one door.
const WAREHOUSE: &str = "....--#----#------|....--#-$$-#-$-$--|....----$------#$-|\
                         ....--#--$##-$-$--|------#-$--#--$#--|#######--$-$-$--$-|\
                         #######@---#---$--|#######----#------";
/// Boxes that alternate with their goals.
const MOSAIC: &str = "----------|-.$.$.$.$-|-$.$.$.$.-|-.$.$.$.$-|-$.$.$.$.-|----@-----";
const CROWD: &str = "#######|#-$.--#|#.---$#|#..$$.#|#@$$.-#|#--#--#|#######";

fn one_thread() -> Budget {
    Budget::new().with_threads(1).with_nodes(200_000)
}

/// Solves `level`, and replays the solution if there is one.
#[track_caller]
fn run(level: &Level, budget: &Budget) -> Report {
    let report = solve(level.start(), Objective::Any, budget).unwrap();
    if let Some(moves) = report.solution() {
        assert_eq!(level.start().clone().replay(moves).verdict, Verdict::Solved);
    }
    report
}

#[track_caller]
fn limit(level: &Level, budget: &Budget) -> Limit {
    match run(level, budget).into_outcome() {
        Outcome::Stopped(stop) => stop.limit(),
        outcome => panic!("{outcome:?}"),
    }
}

/// An open floor with `count` by `count` boxes, each two pushes from a goal.
fn field(count: usize) -> Level {
    let rows = format!("|{}|{}", "-$-.".repeat(count), "----".repeat(count));
    format!("@{}{}", "-".repeat(4 * count - 1), rows.repeat(count))
        .parse()
        .unwrap()
}

#[test]
fn node_totals_are_pinned() {
    let found = [WAREHOUSE, MOSAIC, CROWD].map(|board| {
        let report = run(&board.parse().unwrap(), &one_thread());
        (report.nodes(), report.solution().unwrap().pushes())
    });
    assert_eq!(found, [(126, 215), (741, 16), (34, 18)]);
}

#[test]
fn a_level_is_solved_however_it_is_turned() {
    let level: Level = WAREHOUSE.parse().unwrap();
    for symmetry in Symmetry::ALL {
        assert!(
            run(&level.transformed(symmetry), &one_thread())
                .solution()
                .is_some()
        );
    }
}

#[test]
fn any_number_of_threads_solves_and_stops() {
    let level = MOSAIC.parse().unwrap();
    for threads in [2, 12] {
        assert!(
            run(&level, &Budget::new().with_threads(threads))
                .solution()
                .is_some()
        );
        assert_eq!(
            limit(
                &field(12),
                &Budget::new().with_threads(threads).with_nodes(60)
            ),
            Limit::Nodes
        );
    }
}

#[test]
fn odd_levels_are_solved_or_refuted() {
    let pushes = |board: &str| {
        run(&board.parse().unwrap(), &one_thread())
            .into_outcome()
            .map(|moves| moves.pushes())
    };
    assert_eq!(
        ["#@*#", "@$.", "@$.#*#"].map(pushes),
        [0, 1, 1].map(Outcome::Solved)
    );
    for board in [
        "@$.#-$.",
        "@#$.",
        "-$-.@",
        "@$$..",
        "------|-$$-.-|-$$-.-|@---..",
    ] {
        assert_eq!(pushes(board), Outcome::Unsolvable, "{board}");
    }
}

#[test]
fn a_goal_room_that_cannot_be_filled_is_refuted_at_once() {
    // With one free column too few, the goals above the door and those below it block each other.
    let narrower: Vec<_> = WAREHOUSE
        .split('|')
        .map(|row| [&row[..4], &row[5..]].concat())
        .collect();
    let report = run(
        &narrower.join("|").parse().unwrap(),
        &one_thread().with_nodes(10),
    );
    assert_eq!(report.outcome(), &Outcome::Unsolvable);
}

#[test]
fn a_level_too_wide_for_a_fixed_bit_set_is_solved() {
    let hall = "-".repeat(70);
    let level = format!("{hall}-----|@$-$-{hall}|{hall}---..|{hall}-----");
    assert!(
        run(&level.parse().unwrap(), &one_thread())
            .solution()
            .is_some()
    );
}

#[test]
fn many_easy_boxes_take_a_few_nodes_each_and_no_needless_push() {
    let report = run(&field(12), &one_thread().with_nodes(1_000));
    assert_eq!(report.solution().unwrap().pushes(), 2 * 12 * 12);
}

#[test]
fn a_lone_box_crosses_a_huge_room_by_a_shortest_way() {
    let level = format!("@199-|-$198-|{}198-.-|200-", "200-|".repeat(196));
    let report = run(&level.parse().unwrap(), &one_thread().with_nodes(10));
    assert_eq!(report.solution().unwrap().pushes(), 2 * 197);
}

#[test]
fn limits_hold_on_a_huge_level() {
    let (level, cancel) = (field(60), Cancel::new());
    assert_eq!(limit(&level, &one_thread().with_nodes(1)), Limit::Nodes);
    assert_eq!(
        limit(&level, &one_thread().with_memory(3 << 20)),
        Limit::Memory
    );
    cancel.cancel();
    assert_eq!(
        limit(&level, &one_thread().with_cancel(cancel)),
        Limit::Cancelled
    );
}

#[test]
fn microban_is_solved_within_two_per_cent_of_the_fewest_pushes() {
    let Some(data) = quadrille_testing::reference_data() else {
        return;
    };
    let read = |name| fs::read_to_string(data.join("sokoban").join(name)).unwrap();
    let pushes: Vec<_> = SokobanReader::new(read("suite/Microban_155.xsb").as_bytes())
        .map(|entry| Level::try_from(entry.unwrap().board().unwrap()).unwrap())
        .map(|level| run(&level, &one_thread()).solution().unwrap().pushes())
        .collect();
    let (mut ours, mut fewest) = (0, 0);
    for line in read("peers/microban-optima.tsv").lines() {
        if let [Ok(level), Ok(optimum), ..] = line
            .split('\t')
            .map(str::parse::<usize>)
            .collect::<Vec<_>>()[..]
        {
            (ours, fewest) = (ours + pushes[level - 1], fewest + optimum);
        }
    }
    assert!(
        fewest > 0 && 100 * ours <= 102 * fewest,
        "{ours} pushes for {fewest}"
    );
}
