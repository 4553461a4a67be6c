//! Judge boards, problems and solutions as text.

use arbitrary::Unstructured;
use quadrille_marble::{JudgeBoard, MarbleBoard, ParseError, Problem, Puzzle, Solution};

use crate::generators::{grid, room};
use crate::harness::{Checked, show, useful_if};

/// With one glyph changed, each reader takes a judge's input or names the rule that it breaks.
pub fn judge_inputs(u: &mut Unstructured) -> Checked {
    let mut rows = room::marbles(u)?;
    let (row, column) = room::place(u, &rows)?;
    rows[row].replace_range(column..=column, u.choose(&["#", ".", "O", "R", "B"])?);
    let text = format!("{} {}\n{}", rows.len(), rows[0].len(), rows.join("\n"));
    show!("{text}");

    let place = |at: usize| (at / (rows[0].len() + 1) + 2, at % (rows[0].len() + 1) + 1);
    let drawing = rows.join("\n");
    let missing = |glyph, name| (!drawing.contains(glyph)).then_some((name, None));
    let second = |glyph, name| Some((name, Some(place(drawing.match_indices(glyph).nth(1)?.0))));
    let no_puzzle = missing('O', "no hole").or(missing('R', "no red"));
    let crowded =
        (second('R', "second red").or(second('B', "second blue"))).or(second('O', "second hole"));
    let is_border = [0, rows.len() - 1].contains(&row) || [0, rows[0].len() - 1].contains(&column);
    let is_gap = is_border && &rows[row][column..=column] != "#";
    let gap = is_gap.then_some(("gap", Some((row + 2, column + 1))));

    let board: MarbleBoard = text.parse().unwrap();
    assert_fault(Puzzle::try_from(&board).err(), no_puzzle);
    assert_fault(Problem::puzzle_on(&board).err(), no_puzzle.or(crowded));
    let judged = text.parse::<JudgeBoard>();
    if let Ok(board) = judged {
        assert_eq!(format!("{board:#}"), text);
    }
    let fault = no_puzzle.or(missing('B', "no blue")).or(crowded).or(gap);
    assert_fault(judged.err(), fault);

    for (problem, number) in Problem::ALL
        .iter()
        .zip(["13459", "13460", "15644", "15653"])
    {
        assert_eq!(
            (problem.to_string(), number.parse()),
            (number.to_owned(), Ok(*problem))
        );
    }
    useful_if(true)
}

/// With one byte changed, added or removed, an input is valid just if it is how some board prints.
/// Any breach but a missing piece lies at or after the start of the line that was changed.
pub fn strict_inputs(u: &mut Unstructured) -> Checked {
    let sound: JudgeBoard = u.arbitrary()?;
    let mut input = format!("{sound:#}\n").into_bytes();
    let at = u.choose_index(input.len())?;
    let line = input[..at].split(|&byte| byte == b'\n').count();
    let new = (u.ratio(3, 4)?).then_some(*u.choose(b"#.ORBGr*013Lc/ \t\r\n\xff")?);
    input.splice(at..at + usize::from(u.arbitrary::<bool>()?), new);
    let text = String::from_utf8_lossy(&input);
    show!("{text:?}");

    let board = text.parse::<JudgeBoard>().ok();
    let board = board.filter(|board| format!("{board:#}\n") == text);
    if line > 1 && input.len() == format!("{sound:#}\n").len() {
        let rows = &input[input.len() - format!("{sound}\n").len()..];
        assert_eq!(JudgeBoard::from_rows(sound.size(), rows), board);
    }
    match JudgeBoard::validate(&input) {
        Ok(valid) => assert_eq!(Some(valid), board),
        Err(breach) => {
            let is_placed = breach.line() >= line || breach.message().contains("has no");
            assert!(board.is_none() && is_placed, "{breach}");
        }
    }
    useful_if(true)
}

/// `expected` is a part of the message, and the line and column if it has a cell.
#[track_caller]
fn assert_fault(error: Option<ParseError>, expected: Option<(&str, Option<(usize, usize)>)>) {
    assert_eq!(
        error.is_some(),
        expected.is_some(),
        "{error:?} for {expected:?}"
    );
    if let Some((error, (cause, place))) = error.zip(expected) {
        assert!(error.message().contains(cause), "{error} for {cause}");
        assert!(
            place.is_none_or(|place| place == (error.line(), error.column())),
            "{error}"
        );
    }
}

/// A solution of any length holds its tilts, on both sides of what fits without allocating.
pub fn solution_letters(u: &mut Unstructured) -> Checked {
    let tilts = (0..u.int_in_range(0..=300)?).map(|_| grid::direction(u));
    let tilts: Vec<_> = tilts.collect::<Result<_, _>>()?;
    let letters: String = tilts.iter().map(|tilt| tilt.letter()).collect();
    show!("{letters}");

    let solution: Solution = format!(" {}\n", letters.to_lowercase()).parse().unwrap();
    assert_eq!(solution, tilts.iter().copied().collect());
    assert_eq!(
        (solution.len(), solution.is_empty()),
        (tilts.len(), tilts.is_empty())
    );
    assert_eq!(solution.to_string(), letters);
    let error = format!("{letters} ?").parse::<Solution>().unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with(&format!("tilt {} ", tilts.len() + 1)),
        "{error}"
    );
    useful_if(!tilts.is_empty())
}
