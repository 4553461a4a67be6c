//! Tilts and shortest solutions against a cell-by-cell search.

mod text;

use arbitrary::Unstructured;
use quadrille_marble::internals::{Kernel, solver_with};
use quadrille_marble::{
    Budget, Challenge, Colour, Direction, Generator, JudgeBoard, Limit, MarbleTile, Outcome,
    Problem, Puzzle, Size, Status, Stop, shrink,
};

use crate::generators::grid;
use crate::harness::{Checked, oracles, show, useful_if};
use crate::naive::marble::{Answer, Tray};
use text::{judge_inputs, solution_letters, strict_inputs};

oracles! {
    tilts: 400,
    many_marbles: 300,
    judge_kernels: 800,
    judge_batches: 20,
    judge_packing: 500,
    judge_inputs: 300,
    strict_inputs: 300,
    solution_letters: 200,
    within_memory: 200,
    judge_outputs: 200,
    generated: 100,
    shrunk: 20,
}

/// Past this the naive search is too slow to be worth waiting for.
const MOST_POSITIONS: usize = 1000;

fn tray(puzzle: &Puzzle) -> Tray {
    Tray::new(&puzzle.to_string())
}

fn naive_answer(board: JudgeBoard) -> Answer {
    let answer = tray(&board.into()).solve(usize::MAX);
    answer.expect("the search had no limit")
}

/// What a search that stops after `max_tilts` must make of `answer`.
fn within(answer: &Answer, max_tilts: usize) -> Outcome<String> {
    match answer {
        Answer::Won { first, .. } if first.len() <= max_tilts => Outcome::Solved(first.clone()),
        Answer::Unsolvable { tilts } if *tilts <= max_tilts => Outcome::Unsolvable,
        _ => Outcome::Stopped(Stop::new(Limit::Length, max_tilts + 1)),
    }
}

/// Each tilt leaves the marbles where single steps do, and its rolls tell how they got there.
fn tilts(u: &mut Unstructured) -> Checked {
    let mut puzzle: Puzzle = u.arbitrary()?;
    show!("{puzzle}");
    let (mut expected, mut moved) = (tray(&puzzle), false);
    let blues = expected.count('B');
    for _ in 0..12 {
        let direction = grid::direction(u)?;
        show!("{direction}");
        let (before, is_playing) = (puzzle.clone(), puzzle.status() == Status::Playing);
        let rolls = puzzle.tilt(direction);
        if is_playing {
            expected = expected.tilted(direction.letter());
        }
        assert_eq!(tray(&puzzle), expected);
        let status = match (expected.count('B') == blues, expected.count('R')) {
            (false, _) => Status::Lost,
            (true, 0) => Status::Won,
            (true, _) => Status::Playing,
        };
        assert_eq!(puzzle.status(), status);

        assert_eq!(
            rolls.len(),
            if is_playing {
                before.marbles().len()
            } else {
                0
            }
        );
        for roll in rolls {
            let tile = if roll.colour == Colour::Red {
                MarbleTile::Red
            } else {
                MarbleTile::Blue
            };
            assert_eq!(before.grid()[roll.from], tile);
            assert_eq!(
                puzzle.grid()[roll.to],
                if roll.dropped { MarbleTile::Hole } else { tile }
            );
            moved |= roll.from != roll.to;
        }
    }
    useful_if(moved)
}

/// The general search finds the same first solution and the same number of them.
fn many_marbles(u: &mut Unstructured) -> Checked {
    let puzzle: Puzzle = u.arbitrary()?;
    let max_tilts = u.int_in_range(0..=12)?;
    show!("{puzzle}\nwithin {max_tilts} tilts");
    let Some(answer) = tray(&puzzle).solve(MOST_POSITIONS) else {
        return useful_if(false);
    };
    let budget = Budget::new();
    assert_eq!(
        puzzle.solve(&budget).map(|tilts| tilts.to_string()),
        within(&answer, usize::MAX)
    );
    let limited = puzzle.solve_within(max_tilts, &budget);
    assert_eq!(
        limited.map(|tilts| tilts.to_string()),
        within(&answer, max_tilts)
    );

    let counted = puzzle.count_shortest(usize::MAX, &budget).solved();
    let counted = counted.map(|shortest| (shortest.first.to_string(), shortest.count));
    match answer {
        Answer::Won { first, count } => assert_eq!(counted, Some((first, count.into()))),
        Answer::Unsolvable { .. } => assert_eq!(counted, None),
    }
    useful_if(puzzle.marbles().len() > 1)
}

/// Vector against portable against naive, at every limit that the vector search treats differently.
fn judge_kernels(u: &mut Unstructured) -> Checked {
    let board: JudgeBoard = u.arbitrary()?;
    show!("{board}");
    let answer = naive_answer(board);
    for kernel in Kernel::available() {
        let mut solver = solver_with(kernel);
        for max_tilts in (0..=12).chain([usize::MAX]) {
            let (expected, name) = (within(&answer, max_tilts), kernel.name());
            let outcome = solver
                .solve_within(&board, max_tilts)
                .map(|tilts| tilts.to_string());
            assert_eq!(outcome, expected, "{name} within {max_tilts}");
            let fewest = expected.solved().map(|tilts| tilts.len());
            assert_eq!(
                solver.fewest_tilts(&board, max_tilts),
                fewest,
                "{name} within {max_tilts}"
            );
        }
    }
    useful_if(within(&answer, 1) == Outcome::Stopped(Stop::new(Limit::Length, 2)))
}

/// One solver serves board after board, for longer than its marks of what it has seen stay distinct.
fn judge_batches(u: &mut Unstructured) -> Checked {
    let boards: [JudgeBoard; 3] = u.arbitrary()?;
    show!("{}\n\n{}\n\n{}", boards[0], boards[1], boards[2]);
    let fewest = |board| {
        within(&naive_answer(board), usize::MAX)
            .solved()
            .map(|tilts| tilts.len())
    };
    let (batch, expected) = (boards.repeat(200), boards.map(fewest).repeat(200));
    for kernel in Kernel::available() {
        let answers: Vec<_> = solver_with(kernel)
            .fewest_tilts_each(&batch, usize::MAX)
            .collect();
        assert_eq!(answers, expected, "{}", kernel.name());
    }
    useful_if(expected.iter().any(|&tilts| tilts > Some(1)))
}

/// A memory limit may stop a search, but never changes its answer. No search fits in its tables alone.
fn within_memory(u: &mut Unstructured) -> Checked {
    let puzzle: Puzzle = u.arbitrary()?;
    let limit = 1 << u.int_in_range(8..=16)?;
    show!("{puzzle}\nin {limit} bytes");
    let solve = |budget: Budget| puzzle.solve(&budget.with_nodes(10_000));
    let is_short = |outcome: &Outcome<_>| matches!(outcome, Outcome::Stopped(stop) if stop.limit() == Limit::Memory);
    let limited = solve(Budget::new().with_memory(limit));
    assert!(is_short(&limited) || limited == solve(Budget::new()));
    let tables = 16 * puzzle.size().area() + 1000;
    assert!(is_short(&solve(Budget::new().with_memory(tables))));
    useful_if(true)
}

/// With a tile or two changed, a grid is taken exactly when it keeps the judges' rules.
fn judge_packing(u: &mut Unstructured) -> Checked {
    use MarbleTile::{Blue, Floor, Hole, Red, Wall};
    let mut tiles = u.arbitrary::<JudgeBoard>()?.to_grid();
    let size = tiles.size();
    for _ in 0..u.int_in_range(1..=2)? {
        tiles[grid::cell(u, size)?] = *u.choose(&[Wall, Floor, Hole, Red, Blue])?;
    }
    show!("{}", quadrille_marble::MarbleBoard::new(tiles.clone()));

    let has_one = |tile| {
        tiles
            .values()
            .iter()
            .filter(|&&other| other == tile)
            .count()
            == 1
    };
    let is_inside = |cell| {
        Direction::ALL
            .iter()
            .all(|&way| size.neighbour(cell, way).is_some())
    };
    let is_walled = tiles
        .cells()
        .all(|(cell, &tile)| tile == Wall || is_inside(cell));
    let is_valid = is_walled && [Hole, Red, Blue].into_iter().all(has_one);
    let unpacked = JudgeBoard::from_grid(&tiles)
        .ok()
        .map(|board| board.to_grid());
    assert_eq!(unpacked.as_ref(), is_valid.then_some(&tiles));
    useful_if(true)
}

/// Each problem prints its own view of the answer, and accepts a string only if that wins as soon.
fn judge_outputs(u: &mut Unstructured) -> Checked {
    let board: JudgeBoard = u.arbitrary()?;
    show!("{board}");
    let answer = naive_answer(board);
    let [in_ten, at_all] = [10, usize::MAX].map(|most| within(&answer, most).solved());
    let length = |tilts: &Option<String>| tilts.as_ref().map_or(-1, |tilts| tilts.len() as i32);
    let expected = [
        u8::from(in_ten.is_some()).to_string(),
        length(&in_ten).to_string(),
        in_ten
            .as_ref()
            .map_or("-1".to_owned(), |tilts| format!("{}\n{tilts}", tilts.len())),
        length(&at_all).to_string(),
    ];
    for (problem, output) in Problem::ALL.iter().zip(expected) {
        assert_eq!(problem.answer(&board), output, "{problem}");
        assert!(problem.accepts(&board, &output), "{problem}");
        assert!(!problem.accepts(&board, &(output + "1")), "{problem}");
    }

    if let Some(tilts) = &in_ten {
        let mut letters: Vec<char> = tilts.chars().collect();
        letters[u.choose_index(tilts.len())?] = grid::direction(u)?.letter();
        let end = letters
            .iter()
            .fold(tray(&board.into()), |tray, &letter| tray.tilted(letter));
        let output = format!("{}\n{}", tilts.len(), String::from_iter(letters));
        let wins = (end.count('R'), end.count('B')) == (0, 1);
        assert_eq!(
            Problem::TiltsInTen.accepts(&board, &output),
            wins,
            "{output}"
        );
    }
    useful_if(at_all.is_some())
}

/// A generated board has the size and the answer that were asked for.
fn generated(u: &mut Unstructured) -> Checked {
    let size = Size::new(u.int_in_range(4..=12)?, u.int_in_range(5..=12)?);
    let wanted = u.int_in_range(0..=size.area() / 4)?;
    let challenge = if wanted == 0 {
        Challenge::Unsolvable
    } else {
        Challenge::Tilts(wanted)
    };
    let generator = Generator::new(size, challenge, u.arbitrary()?);
    let Ok(puzzle) =
        generator.and_then(|generator| generator.generate(0, &Budget::new().with_nodes(200)))
    else {
        return useful_if(false);
    };
    show!("{puzzle}\nfor {challenge:?}");
    assert_eq!(puzzle.size(), size);
    let answer = tray(&puzzle)
        .solve(usize::MAX)
        .expect("the search had no limit");
    assert_eq!(
        within(&answer, usize::MAX)
            .solved()
            .unwrap_or_default()
            .len(),
        wanted
    );
    useful_if(true)
}

/// A shrunk board is no larger, and still has the fault: here, an answer that is the same modulo 4.
fn shrunk(u: &mut Unstructured) -> Checked {
    let board: JudgeBoard = u.arbitrary()?;
    show!("{board}");
    let fault =
        |board: JudgeBoard| within(&naive_answer(board), usize::MAX).map(|tilts| tilts.len() % 4);
    let original = fault(board);
    let small = shrink(board, &Budget::new().with_nodes(40), |&other| {
        fault(other) == original
    });
    assert_eq!(fault(small), original);
    let cells = |board: JudgeBoard| (board.size().rows() - 2) * (board.size().columns() - 2);
    assert!(cells(small) <= cells(board), "{small}");
    useful_if(small != board)
}
