//! Files of marble boards.

use std::io::BufReader;

use arbitrary::Unstructured;
use quadrille_board::{Cell, MarbleBoard, MarbleReader};

use super::{Mistake, assert_reads, overwritten, spaced};
use crate::generators::{layout, room};
use crate::harness::{Checked, show, useful_if};

fn size_line(rows: &[String]) -> String {
    format!("{} {}", rows.len(), rows[0].len())
}

/// Every way to write a board gives the same rows, whatever stands before and after it.
pub fn marble_spellings(u: &mut Unstructured) -> Checked {
    let (mut texts, mut expected) = (Vec::new(), Vec::new());
    for _ in 0..u.int_in_range(1..=3)? {
        let rows = room::marbles(u)?;
        let (plain, size) = (rows.join("\n"), size_line(&rows));
        let spellings = [
            layout::lay_out(u, &rows, String::from)?,
            layout::lay_out(u, &rows, |glyph| glyph.to_lowercase().collect())?,
            layout::with_empty_cells(u, &rows)?,
            format!(
                "{}\n{plain}",
                size.replace(' ', u.choose(&[" ", "x", ",", " × "])?)
            ),
            format!("{size}\n\n{}", spaced(&rows, " ").join("\n\n")),
            format!("{size}\n{}|", rows.join("|")),
            format!(
                "{}\n{}",
                room::title(u)?,
                plain.replace('R', "G").replace('#', "*")
            ),
            format!("; no. 1\nBob\n{plain}"),
            format!("Walls like \"####\"\n{plain}"),
            format!("1\nBob\n{size}\n{plain}\n-1"),
        ];
        texts.push(u.choose(&spellings)?.clone());
        expected.push(plain);
    }
    let file = texts.join("\n\nNext one\n\n");
    assert_reads(u, &file, &expected, |input| {
        MarbleReader::new(input)
            .map(|board| board.unwrap().to_string())
            .collect()
    })?;

    // A fault that the rules find later is shown where its cell stood.
    if let Some(at) = file.rfind('O').filter(|&at| {
        texts[texts.len() - 1].contains('O')
            && !file[at..].starts_with("Out")
            && !file.contains("\n  \"")
    }) {
        let board = MarbleReader::new(format!("{file}\n").as_bytes())
            .last()
            .unwrap()
            .unwrap();
        let hole = Cell::new(board.grid().size().rows() - 2, 3);
        let mistake = Mistake::new(&format!("{}§{}", &file[..at], &file[at..]), "here");
        mistake.assert_reported(Err::<(), _>(board.error_at(Some(hole), "here")));
    }
    useful_if(true)
}

/// A bad board is one error with its cause and place, and costs no other board.
pub fn marble_faults(u: &mut Unstructured) -> Checked {
    let [good, rows] = [room::marbles(u)?, room::marbles(u)?];
    let (plain, size, height, width) =
        (rows.join("\n"), size_line(&rows), rows.len(), rows[0].len());
    let stray = overwritten(
        &rows,
        room::place(u, &rows)?,
        u.choose(&["§X", "§0", "§?", "§é"])?,
    );
    let with_row = |at: usize, text: &str| {
        let mut rows = rows.clone();
        text.clone_into(&mut rows[at]);
        rows.join("\n")
    };
    let any_row = u.choose_index(height)?;
    let faults = [
        (format!("{size}\n{stray}"), "glyph".to_owned()),
        (stray, "glyph".to_owned()),
        (
            with_row(any_row, &format!("§{}", "?".repeat(width))),
            "`?`".to_owned(),
        ),
        (with_row(1, "§what?"), "`w`".to_owned()),
        (
            format!("§{} {width}\n{plain}", height + 1),
            format!("says {} rows", height + 1),
        ),
        (
            format!("§{} {width}\n{plain}", height - 1),
            format!("has {height} rows"),
        ),
        (format!("§{height} 1\n{plain}"), "of 1 column,".to_owned()),
        (
            format!("{size}\n{}", with_row(any_row, "#..#§")),
            format!("4 columns, but the size line says {width}"),
        ),
        (
            with_row(any_row, &format!("{}§#", rows[any_row])),
            format!("other rows have {width}"),
        ),
        (format!("§{size}"), "no rows".to_owned()),
        (format!("§-{size}\n{plain}"), "negative".to_owned()),
        (
            format!("§-99999999999999999999 4\n{plain}"),
            "negative".to_owned(),
        ),
        (format!("§{height} 0\n{plain}"), "zero".to_owned()),
        (
            format!(
                "§4 {}\n{plain}",
                u.choose(&["4097", "99999999999999999999"])?
            ),
            "too large".to_owned(),
        ),
    ];
    let (faulty, cause) = u.choose(&faults)?;
    let sound = format!("{}\n{}", size_line(&good), good.join("\n"));
    // Boards after the first take the fast way for clean text, which counts lines for itself.
    let before = u.int_in_range(1..=3)?;
    let lead_in = vec![&sound[..]; before].join(u.choose(&["\n", "\n\n"])?);
    let mistake = Mistake::new(&format!("{lead_in}\n\n{faulty}\n\n{sound}\n"), cause);
    let mut boards: Vec<_> = MarbleReader::new(mistake.text.as_bytes()).collect();
    mistake.assert_reported(boards.remove(before));
    let others: Vec<_> = boards
        .into_iter()
        .map(|board| board.unwrap().to_string())
        .collect();
    assert_eq!(others, vec![good.join("\n"); before + 1]);
    useful_if(true)
}

/// Text changes no board, nor the line on which each is said to stand.
pub fn marble_neighbours(u: &mut Unstructured) -> Checked {
    #[rustfmt::skip]
    let texts = [
        "Hello", "12345", "end.", "No. 1", "x#y", "; ...", "-1", "Good job.", "v1.2", "*note",
        "..xx", "#xyz", "xyz#", "# 1..", "Its first row is \"#RO.#\" here",
    ];
    let (mut file, mut expected) = (String::new(), Vec::new());
    for _ in 0..u.int_in_range(2..=4)? {
        let rows = room::marbles(u)?;
        if u.ratio(3, 4)? {
            file.extend([size_line(&rows), "\n".to_owned()]);
        }
        expected.push((rows.join("\n"), file.lines().count() + 1));
        let text = if u.arbitrary()? {
            u.choose(&texts)?
        } else {
            ""
        };
        let gap = *u.choose(&["\n", "\n\n"])?;
        let below = if text.is_empty() { "\n" } else { gap };
        file.extend([&rows.join("\n"), gap, text, below]);
    }
    show!("{file}");
    let read = MarbleReader::new(file.as_bytes()).map(|board| {
        let board = board.unwrap();
        let corner = board.error_at(Some(Cell::new(0, 0)), "here");
        (board.to_string(), corner.line())
    });
    assert_eq!(read.collect::<Vec<_>>(), expected);
    useful_if(true)
}

/// However a file is split for other threads, its parts give the same boards and the same errors.
pub fn split_marbles(u: &mut Unstructured) -> Checked {
    let mut file = String::new();
    for _ in 0..u.int_in_range(2..=8)? {
        let rows = room::marbles(u)?;
        let plain = format!("{}\n{}", size_line(&rows), rows.join("\n"));
        let odd = [
            layout::lay_out(u, &rows, String::from)?,
            plain[..9].into(),
            "Bob\n".into(),
        ];
        file.extend([
            if u.arbitrary()? {
                u.choose(&odd)?
            } else {
                &plain
            },
            "\n",
        ]);
    }
    let (chunk, bytes) = (u.int_in_range(1..=99)?, u.int_in_range(0..=200)?);
    show!("{file}read {chunk} bytes at a time, in parts of {bytes}");
    let mut reader = MarbleReader::new(BufReader::with_capacity(chunk, file.as_bytes()));
    let (mut read, mut parts) = (reader.by_ref().take(1).collect::<Vec<_>>(), 0);
    while let Some(part) = reader.split_off(bytes) {
        read.extend(part.chain(reader.next()));
        parts += 1;
    }
    let shown = |board: Result<MarbleBoard, _>| board.map_err(|error| format!("{error}"));
    let whole = MarbleReader::new(file.as_bytes()).map(shown);
    assert!(read.into_iter().chain(reader).map(shown).eq(whole));
    useful_if(parts > 0)
}
