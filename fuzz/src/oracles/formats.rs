//! Readers and writers of text and files, by round trip and on any bytes.

use std::io::{BufRead, BufReader};

use arbitrary::Unstructured;
use quadrille_board::{
    Cell, Description, Grid, MarbleBoard, MarbleReader, MarbleTile, Moves, ObstacleBoard,
    ObstacleTile, SavedGame, Size, SokobanBoard, SokobanEntry, SokobanFormat, SokobanReader,
    SokobanWriter, read_blocked,
};

use crate::generators::{collection, grid};
use crate::harness::{Checked, oracles, show, useful_if};
use crate::naive;

oracles! {
    any_bytes: 500,
    plain_boards: 300,
    clean_marbles: 600,
    collections: 300,
    unequal_levels: 200,
    damage: 500,
    run_lengths: 300,
    marble_files: 200,
    obstacle_files: 200,
    marked_ends: 300,
}

const FORMATS: [SokobanFormat; 4] = [
    SokobanFormat::Sok,
    SokobanFormat::Xsb,
    SokobanFormat::Rle,
    SokobanFormat::Slc,
];

fn write(format: SokobanFormat, description: &Description, levels: &[SokobanEntry]) -> String {
    let mut writer = SokobanWriter::new(Vec::new(), format, description).unwrap();
    for level in levels {
        writer.write(level).unwrap();
    }
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

/// No reader panics or lets a control character through, and none minds how its input is chunked.
fn any_bytes(u: &mut Unstructured) -> Checked {
    let chunk = u.int_in_range(1..=9)?;
    let mut bytes = Vec::new();
    for _ in 0..u.int_in_range(1..=4)? {
        match u.int_in_range(0..=3)? {
            0 => bytes.extend(u.arbitrary::<&[u8]>()?.iter().take(200)),
            1 => bytes.extend(
                write(
                    *u.choose(&FORMATS)?,
                    &Description::default(),
                    &[collection::entry(u)?],
                )
                .bytes(),
            ),
            _ => bytes.extend(collection::scraps(u, 20)?.bytes()),
        }
        if !bytes.is_empty() && u.ratio(1, 2)? {
            let at = u.choose_index(bytes.len())?;
            bytes[at] = u.arbitrary()?;
        }
    }
    show!("{}", bytes.escape_ascii());
    let said = all_readings(|| &bytes[..]);
    assert!(
        !said
            .concat()
            .contains(|c: char| c.is_control() && !"\n\t".contains(c))
    );
    // A legacy encoding is told from as much of the text as has arrived.
    if str::from_utf8(&bytes).is_ok() {
        assert_eq!(
            all_readings(|| BufReader::with_capacity(chunk, &bytes[..])),
            said
        );
    }
    useful_if(bytes.len() > 20)
}

/// Plain boards in a full buffer take a fast way through the reader. A byte at a time, they cannot.
fn plain_boards(u: &mut Unstructured) -> Checked {
    const BETWEEN: [&str; 14] = [
        "",
        "",
        "",
        "12",
        "; 12",
        "; a: b",
        "Title: A",
        "Author: B",
        "----",
        "xxxxx",
        "*@*",
        "a ###",
        "lurd",
        "##.##",
    ];
    let mut file = String::new();
    let boards = u.int_in_range(1..=4)?;
    for _ in 0..boards {
        let rows = u.int_in_range(2..=5)?;
        let player = u.int_in_range(0..=rows)?;
        for row in 0..rows {
            file += if row == player {
                *u.choose(&["#@", " #+"])?
            } else {
                *u.choose(&["#", "  #"])?
            };
            for _ in 0..u.int_in_range(1..=4)? {
                file.push(*u.choose(&['#', '#', ' ', '$', '.', '*'])?);
            }
            file += if u.int_in_range(0..=30)? == 30 {
                *u.choose(&["@#\n", "-#\n", "# \n", "$\n"])?
            } else {
                "#\n"
            };
        }
        for _ in 0..u.int_in_range(0..=4)? {
            file += *u.choose(&BETWEEN)?;
            file.push('\n');
        }
    }
    show!("{file}");
    let bytes = file.as_bytes();
    assert_eq!(
        all_readings(|| bytes),
        all_readings(|| BufReader::with_capacity(1, bytes))
    );
    useful_if(boards > 1)
}

/// So do marble boards as the judges write them. One wrong byte must not slip through that way.
fn clean_marbles(u: &mut Unstructured) -> Checked {
    let (rows, columns) = (u.int_in_range(1..=11)?, u.int_in_range(1..=35)?);
    let mut board = format!("{rows} {columns}\n").into_bytes();
    let size_line = board.len();
    for _ in 0..rows {
        for _ in 0..columns {
            board.push(*u.choose(b"#.ORB")?);
        }
        board.push(b'\n');
    }
    let mut damaged = board.clone();
    let reach = *u.choose(&[size_line, board.len()])?;
    damaged[u.choose_index(reach)?] = *u.choose(b"?019 \nGr#")?;
    // The first board comes the slow way, which looks at the line after it. So may the last.
    let file = [&board[..], &board, &damaged, &board, &board].concat();
    show!("{}", String::from_utf8_lossy(&file));
    let read = |capacity| -> Vec<_> {
        let boards = MarbleReader::new(BufReader::with_capacity(capacity, &file[..]));
        boards
            .map(|board| board.map_err(|error| error.to_string()))
            .collect()
    };
    assert_eq!(read(file.len()), read(1));
    useful_if(damaged != board)
}

/// All that each reader makes of an input, as it would be shown.
fn all_readings<R: BufRead>(open: impl Fn() -> R) -> Vec<String> {
    fn shown<T>(
        result: Result<T, impl std::fmt::Display>,
        show: impl FnOnce(T) -> String,
    ) -> String {
        result.map_or_else(|error| format!("{error:#}"), show)
    }
    let corner = Some(Cell::new(1, 1));
    let level = |entry: SokobanEntry| {
        let board = shown(entry.board(), |board| {
            format!("{:#}", board.error_at(corner, "here"))
        });
        let games = entry
            .games()
            .iter()
            .map(|game| shown(game.moves(), |moves| moves.len().to_string()));
        let is_small = entry
            .games()
            .iter()
            .all(|game| game.moves().is_ok_and(|moves| moves.len() < 1000));
        let written = FORMATS.iter().filter(|_| is_small).map(|&format| {
            write(
                format,
                &Description::default(),
                std::slice::from_ref(&entry),
            )
        });
        games.chain(written).chain([board]).collect()
    };
    let mut said: Vec<_> = SokobanReader::new(open())
        .map(|entry| shown(entry, level))
        .collect();
    said.extend(MarbleReader::new(open()).map(|board| {
        shown(board, |board| {
            format!("{board}{}", board.error_at(corner, "here"))
        })
    }));
    said.push(shown(ObstacleBoard::read(open()), |board| {
        format!("{board}{:#}", board.error_at(corner, "here"))
    }));
    said.push(shown(read_blocked(open(), Size::new(3, 5)), |cells| {
        format!("{cells:?}")
    }));
    said.push(shown(Moves::read(open()), |moves| moves.len().to_string()));
    said
}

/// A collection written in any format reads back equal, but for what SLC has no place for.
fn collections(u: &mut Unstructured) -> Checked {
    let format = *u.choose(&FORMATS)?;
    let description = collection::description(u)?;
    let mut levels = (0..u.int_in_range(1..=3)?)
        .map(|_| collection::entry(u))
        .collect::<Result<Vec<_>, _>>()?;
    let file = write(format, &description, &levels);
    show!("{file}");
    for level in &mut levels {
        let board = level.board().unwrap();
        assert_eq!(
            board.to_string().parse::<SokobanBoard>().as_ref(),
            Ok(board)
        );
        if format == SokobanFormat::Slc {
            let mut bare = SokobanEntry::new(board.clone());
            bare.description_mut()
                .set_title(level.title().unwrap_or_default());
            bare.description_mut()
                .set_author(level.description().author().unwrap_or_default());
            *level = bare;
        }
    }
    let mut reader = SokobanReader::new(file.as_bytes());
    assert_eq!(
        reader.by_ref().map(Result::unwrap).collect::<Vec<_>>(),
        levels
    );
    assert_eq!(reader.collection(), &description);
    useful_if(levels.len() > 1)
}

/// A round trip proves something only if levels that differ in any one part are unequal.
fn unequal_levels(u: &mut Unstructured) -> Checked {
    let mut level = collection::entry(u)?;
    let game = |title: &str, moves: &str| SavedGame::new(title, &moves.parse().unwrap());
    level.games_mut().insert(0, game("Best", "luRd"));
    let mut other = level.clone();
    // No generated description has this text.
    let text = "Something else";
    match u.int_in_range(0..=6)? {
        0 => other.description_mut().set_title(text),
        1 => other.description_mut().set_author(text),
        2 => other.games_mut()[0] = game(text, "luRd"),
        3 => other.games_mut()[0] = game("Best", "lurd"),
        4 => other.games_mut()[0] = game("Best", "luRd").with_position(2),
        5 => other.games_mut().clear(),
        _ => {
            let grid = level.board().unwrap().grid();
            let walled = grid::bordered(grid, quadrille_board::SokobanTile::Wall);
            other = SokobanEntry::new(SokobanBoard::new(walled));
            other.description_mut().clone_from(level.description());
            other.games_mut().extend_from_slice(level.games());
        }
    }
    let both = [level, other];
    show!(
        "{}",
        write(SokobanFormat::Sok, &Description::default(), &both)
    );
    assert_ne!(both[0], both[1]);
    useful_if(true)
}

/// An unknown glyph in a walled board is reported where it is, and costs no other level.
fn damage(u: &mut Unstructured) -> Checked {
    let board = grid::bordered(
        collection::board(u)?.grid(),
        quadrille_board::SokobanTile::Wall,
    );
    let at = grid::cell(u, board.size())?;
    let mut glyphs = board.map(|tile| tile.glyph());
    glyphs[at] = *u.choose(&['X', '&', '?', 'é', 'o', '\\'])?;
    let rows: Vec<String> = glyphs.rows().map(String::from_iter).collect();
    let gap = *u.choose(&["\n\n", "\n\nTitle\n"])?;
    let file = [
        "#####\n#@$.#\n#####",
        &rows.join("\n"),
        "#####\n#.$@#\n#####",
    ]
    .join(gap);
    show!("{file}");
    let levels: Vec<_> = SokobanReader::new(file.as_bytes())
        .map(Result::unwrap)
        .collect();
    let faults: Vec<_> = levels
        .iter()
        .map(|level| {
            level
                .board()
                .err()
                .map(|fault| (fault.line(), fault.column()))
        })
        .collect();
    assert_eq!(
        faults,
        [
            None,
            Some((3 + gap.matches('\n').count() + at.row(), at.column() + 1)),
            None
        ]
    );
    useful_if(true)
}

/// Counts and groups expand as they do by recursive descent, in moves and in rows.
fn run_lengths(u: &mut Unstructured) -> Checked {
    let moves = collection::run_lengths(u, &['l', 'u', 'r', 'd', 'L', 'U', 'R', 'D'], 2)?;
    let row = format!(
        "#{}#",
        collection::run_lengths(u, &['#', '-', '$', '.', '*'], 1)?
    );
    show!("{moves}\n{row}");
    let expand = |text: &str| naive::run_length::expand(&mut text.chars());
    let read: Moves = moves.parse().unwrap();
    assert_eq!(read.to_string(), expand(&moves));
    assert_eq!(
        read.pushes(),
        expand(&moves).matches(char::is_uppercase).count()
    );
    assert_eq!(
        row.parse::<SokobanBoard>().unwrap().to_string(),
        expand(&row).replace('-', " ")
    );
    let level = SokobanEntry::new(row.parse().unwrap());
    let written = write(SokobanFormat::Rle, &Description::default(), &[level]);
    let shortest = naive::run_length::compress(&expand(&row));
    assert!(written.contains(&shortest), "{written} lacks {shortest}");
    useful_if(moves.contains('(') || row.contains('('))
}

/// Marble boards read back equal both by the fast way for clean text and by the general way.
fn marble_files(u: &mut Unstructured) -> Checked {
    use MarbleTile::{Blue, Floor, Hole, Red, Wall};
    let mut boards = Vec::new();
    for _ in 0..u.int_in_range(1..=4)? {
        let size = grid::size(u)?;
        let tiles: Result<Vec<_>, _> = size
            .cells()
            .map(|_| u.choose(&[Floor, Wall, Hole, Red, Blue]).copied())
            .collect();
        boards.push(MarbleBoard::new(Grid::from_vec(size, tiles?).unwrap()));
    }
    let gap = *u.choose(&["\n", "\n\n"])?;
    let clean: String = boards
        .iter()
        .flat_map(|board| [format!("{board:#}"), gap.to_owned()])
        .collect();
    show!("{clean}");
    let pasted = clean
        .to_lowercase()
        .replace('#', "*")
        .replace('\n', "\r\n> ");
    for file in [clean, pasted] {
        assert_eq!(
            MarbleReader::new(file.as_bytes())
                .map(Result::unwrap)
                .collect::<Vec<_>>(),
            boards
        );
    }
    useful_if(boards.len() > 1)
}

/// Obstacles read back equal as a drawing, as an array and as a list.
fn obstacle_files(u: &mut Unstructured) -> Checked {
    let size = grid::size(u)?;
    let walls = grid::walls(u, size, 60)?;
    let drawing = grid::draw(&walls);
    show!("{drawing}");
    let is_blocked = |cell: &Cell| walls[cell.row()][cell.column()];
    let tiles = Grid::from_fn(size, |cell| {
        if is_blocked(&cell) {
            ObstacleTile::Blocked
        } else {
            ObstacleTile::Free
        }
    });
    let array = format!("{walls:?}")
        .replace("true", "1")
        .replace("false", "0");
    for text in [
        format!("{} {}\n{drawing}", size.rows(), size.columns()),
        drawing,
        array,
    ] {
        assert_eq!(text.parse::<ObstacleBoard>().unwrap().grid(), &tiles);
    }
    let blocked: Vec<_> = size.cells().filter(is_blocked).collect();
    let list: Vec<_> = blocked
        .iter()
        .rev()
        .map(|cell| format!("{},{}", cell.row() + 1, cell.column() + 1))
        .collect();
    assert_eq!(
        read_blocked(list.join("\n").as_bytes(), size).unwrap(),
        blocked
    );
    useful_if(!blocked.is_empty())
}

/// A board takes `S` and `E` exactly where it could be drawn with them.
fn marked_ends(u: &mut Unstructured) -> Checked {
    let plain: ObstacleBoard = "..#\n#..".parse().unwrap();
    let mut place = || -> arbitrary::Result<_> {
        let cell = grid::cell(u, Size::new(3, 3))?;
        Ok(u.ratio(3, 4)?.then_some(cell))
    };
    let (start, end) = (place()?, place()?);
    show!("{plain}\nfrom {start:?} to {end:?}");
    let mut glyphs = [*b"..#", *b"#..", *b"###"];
    let mut fits = true;
    for (cell, mark) in [(start, b'S'), (end, b'E')] {
        if let Some(cell) = cell {
            fits &= std::mem::replace(&mut glyphs[cell.row()][cell.column()], mark) == b'.';
        }
    }
    let drawn =
        fits.then(|| ObstacleBoard::read(&glyphs.map(Vec::from)[..2].join(&b'\n')[..]).unwrap());
    assert_eq!(plain.with_ends(start, end), drawn);
    useful_if(start.is_some() || end.is_some())
}
