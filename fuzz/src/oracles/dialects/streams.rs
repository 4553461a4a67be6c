//! Input that arrives in pieces, fails half way, or is not what was asked for.

use std::io::{self, BufReader, ErrorKind, Read};

use arbitrary::Unstructured;
use quadrille_board::{MarbleBoard, MarbleReader, ReadError, SokobanBoard, SokobanReader};

use super::Mistake;
use super::sokoban::boards;
use crate::generators::room;
use crate::harness::{Checked, show, useful_if};

/// Gives one error, and is then at its end.
struct Hiccup(Option<ErrorKind>);

impl Read for Hiccup {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), |kind| Err(kind.into()))
    }
}

/// An interrupted read is tried again. After any other failure no board is cut short in silence.
pub fn failing_input(u: &mut Unstructured) -> Checked {
    let levels = [room::sokoban(u)?, room::sokoban(u)?, room::sokoban(u)?];
    let marbles = [room::marbles(u)?, room::marbles(u)?];
    let joined = |boards: &[Vec<String>]| -> String {
        boards.iter().map(|rows| rows.join("\n") + "\n\n").collect()
    };
    let (level_file, marble_file) = (joined(&levels), joined(&marbles));
    let at = u.int_in_range(0..=level_file.len().min(marble_file.len()))?;
    show!("{level_file}{marble_file}each failing after {at} bytes");
    let input = |file: &str, kind| {
        let (before, after) = file.as_bytes().split_at(at);
        let [before, after] = [before, after].map(|part| io::Cursor::new(part.to_vec()));
        BufReader::new(before.chain(Hiccup(Some(kind))).chain(after))
    };
    assert_eq!(
        boards(input(&level_file, ErrorKind::Interrupted)),
        levels.clone().map(Ok)
    );

    let mut read: Vec<_> = MarbleReader::new(input(&marble_file, ErrorKind::Other)).collect();
    assert!(matches!(read.pop(), Some(Err(ReadError::Io(_)))));
    for (board, rows) in read.into_iter().zip(marbles) {
        assert_eq!(board.unwrap().to_string(), rows.join("\n"));
    }
    let mut read: Vec<_> = SokobanReader::new(input(&level_file, ErrorKind::Other)).collect();
    assert!(matches!(read.pop(), Some(Err(ReadError::Io(_)))));
    for (level, rows) in read.into_iter().zip(levels) {
        assert_eq!(level.unwrap().board().unwrap().to_string(), rows.join("\n"));
    }
    useful_if(true)
}

/// Input that has not come yet.
struct Pending;

impl Read for Pending {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waits for more than it needs")
    }
}

/// A line of JSON Lines comes at once, and any other level once the next has shown its player.
pub fn live_levels(u: &mut Unstructured) -> Checked {
    let (form, separator) = *u.choose(&[
        ("{\"board\": \"ROWS\"}\n", "|"),
        ("ROWS\n", "|"),
        ("\n; Title\nROWS\n", "\n"),
        ("\r\nROWS\r\nTitle: A\r\n\r\nSolution\r\nRR\r\n", "\r\n"),
    ])?;
    let (count, mut file) = (u.int_in_range(1..=4)?, String::new());
    for _ in 0..count {
        file += &form.replace("ROWS", &room::sokoban(u)?.join(separator));
    }
    let player = file.rfind('@').unwrap();
    file.truncate(player + file[player..].find('\n').unwrap() + 1);
    show!("{file}");
    let due = count - usize::from(!form.starts_with('{'));
    let reader = SokobanReader::new(BufReader::new(file.as_bytes().chain(Pending)));
    assert_eq!(reader.take(due).flatten().count(), due);
    useful_if(due > 0)
}

/// A line without an end is refused at its number, and not read for ever.
pub fn endless_lines(u: &mut Unstructured) -> Checked {
    let (blank_lines, byte) = (u.int_in_range(0..=3)?, *u.choose(b"#x ")?);
    show!(
        "{blank_lines} blank lines, then {:?} again and again",
        char::from(byte)
    );
    let line = io::repeat(byte).take(1 << 25);
    let mut input = BufReader::new(io::repeat(b'\n').take(blank_lines).chain(line));
    let error = if u.arbitrary()? {
        SokobanReader::new(&mut input).find_map(Result::err)
    } else {
        MarbleReader::new(&mut input).find_map(Result::err)
    };
    let message = error.unwrap().to_string();
    let place = format!("line {},", blank_lines + 1);
    assert!(
        message.contains(&place) && message.contains("too long"),
        "{message}"
    );
    assert!(input.get_ref().get_ref().1.limit() > 0, "all was read");
    useful_if(true)
}

/// Clean boards that have arrived can be had without waiting, but for the last, which may go on.
pub fn buffered_marbles(u: &mut Unstructured) -> Checked {
    let mut boards = Vec::new();
    for _ in 0..u.int_in_range(3..=5)? {
        let rows = room::marbles(u)?;
        boards.push(format!(
            "{} {}\n{}",
            rows.len(),
            rows[0].len(),
            rows.join("\n")
        ));
    }
    let file = boards.join(u.choose(&["\n", "\n\n"])?) + "\n";
    show!("{file}");
    let mut reader = MarbleReader::new(file.as_bytes());
    reader.next_board().unwrap().unwrap();
    let at_hand = std::iter::from_fn(|| Some(format!("{:#}", reader.next_buffered_board()?)));
    assert_eq!(at_hand.collect::<Vec<_>>(), boards[1..boards.len() - 1]);
    assert_eq!(
        format!("{:#}", reader.next().unwrap().unwrap()),
        boards[boards.len() - 1]
    );
    useful_if(true)
}

/// An archive is named as one, and so is a second board where only one is wanted.
pub fn wrong_input(u: &mut Unstructured) -> Checked {
    let level = room::sokoban(u)?.join("\n");
    let (start, kind) = *u.choose(&[(&b"\x1f\x8b\x08"[..], "gzip"), (b"PK\x03\x04", "a zip")])?;
    let archive = [start, b"\n", level.as_bytes()].concat();
    show!("{}", archive.escape_ascii());
    let error = SokobanReader::new(&archive[..])
        .next()
        .unwrap()
        .unwrap_err();
    assert!(error.to_string().contains(kind), "{error}");

    let mistake = Mistake::new(&format!("One\n{level}\n\nTwo\n¶{level}"), "second");
    mistake.assert_reported(mistake.text.parse::<SokobanBoard>());
    let marbles = room::marbles(u)?.join("\n");
    let mistake = Mistake::new(&format!("{marbles}\n\n¶{marbles}"), "second");
    mistake.assert_reported(mistake.text.parse::<MarbleBoard>());
    useful_if(true)
}
