//! Single Sokoban boards and lists of moves.

use std::io::BufRead;

use arbitrary::Unstructured;
use quadrille_board::{
    Cell, Description, Direction, Glyphs, MAX_SIDE, MarbleBoard, Moves, ObstacleBoard, Size,
    SokobanBoard, SokobanEntry, SokobanFormat, SokobanReader, SokobanWriter,
};

use super::{Mistake, assert_reads, overwritten, spaced};
use crate::generators::{collection, grid, room};
use crate::harness::{Checked, show, useful_if};
use crate::naive;

/// The rows of each board in `input`, or its fault.
pub(super) fn boards(input: impl BufRead) -> Vec<Result<Vec<String>, String>> {
    let rows = |board: &SokobanBoard| board.rows().collect();
    SokobanReader::new(input)
        .map(|entry| {
            entry
                .unwrap()
                .board()
                .map(rows)
                .map_err(|error| error.to_string())
        })
        .collect()
}

/// Every way to write a board gives the same rows.
pub fn sokoban_spellings(u: &mut Unstructured) -> Checked {
    let rows = room::sokoban(u)?;
    let plain = rows.join("\n");
    let floor = *u.choose(&["-", "_"])?;
    let dashed: Vec<_> = rows.iter().map(|row| row.replace(' ', floor)).collect();
    let packed: Vec<_> = dashed.iter().map(|row| with_run_lengths(row)).collect();
    let barred = dashed.join("|");
    let (open, close) = *u.choose(&[('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”')])?;
    let (first, mark) = (
        *u.choose(&[0, 1, 7])?,
        u.choose(&[" ", "", "|", ": ", "\t", " | "])?,
    );
    let label = u.choose(&["", "", "Row "])?;
    let number = |(number, row)| format!("{label}{number}{mark}{row}");
    let numbered = (first..)
        .zip(&rows)
        .map(number)
        .collect::<Vec<_>>()
        .join("\n");
    let spellings = [
        format!(
            "{}\n{numbered}",
            u.choose(&["", "  ABCDEF\n +------", "  012345"])?
        ),
        spaced(
            u.choose(&[&rows, &dashed])?,
            u.choose(&[" ", ",", "\t", "  ", ";", "|", " | "])?,
        )
        .join("\n"),
        format!("['{}']", spaced(&rows, "', '").join("'],\n['")),
        format!("[['{}']]", spaced(&rows, "', '").join("'], ['")),
        format!("[['{}']]", spaced(&rows, "' '").join("']\n ['")),
        rows.join("\\n"),
        format!("map = \"{}\"", rows.join("\\n\" +\n  \"")),
        plain.clone(),
        dashed.join("\n"),
        dashed.join(&format!("{floor}{floor}\n")),
        plain.replace('@', "p").replace('$', "b").replace('*', "B"),
        rows.join("\n\n"),
        packed.join("\n"),
        packed.join("|"),
        packed.join("|\n"),
        format!("{}|{}\n{}", packed[0], packed[1], packed[2..].join("\n")),
        format!("{barred}|"),
        rows.join("|"),
        format!("{open}{barred}{close}"),
        format!("level({open}{barred}{close}) // small"),
        format!("String map = \"{}\";", rows.join("|")),
        format!("map{} {barred}", u.choose(&[":", " ="])?),
        format!("map = \"{}\";", dashed.join("|\" +\n  \"")),
        format!("[\n  \"{}\"\n]", rows.join("\",\n  \"")),
        format!("{{\"rows\":[\"{}\"],\"name\":\"one\"}}", rows.join("\",\"")),
        format!("----\n{plain}\n----\n..."),
        format!("##########\n# My set #\n##########\n\nOne\n{plain}"),
        format!("{}\n\n{plain}", room::title(u)?),
    ];
    let text = u.choose(&spellings)?;
    assert_reads(u, text, &vec![Ok(rows.clone())], |input| boards(input))?;

    let facing = grid::direction(u)?;
    let arrow = ["<", "^", ">", "v"][Direction::ALL
        .iter()
        .position(|&way| way == facing)
        .unwrap()];
    let board: SokobanBoard = plain.replace('@', arrow).parse().unwrap();
    assert_eq!(
        (board.facing(), board.to_string()),
        (Some(facing), plain.replace('@', arrow))
    );

    // A fault that the rules find later is shown where its cell stood.
    let player = Cell::new(rows.len() - 2, 1);
    if !text.contains(|c: char| c.is_ascii_digit()) && text.contains('@') && !text.contains("' '") {
        let entry = SokobanReader::new(text.as_bytes()).next().unwrap().unwrap();
        let error = entry.board().unwrap().error_at(Some(player), "here");
        Mistake::new(&text.replace('@', "§@"), "here").assert_reported(Err::<(), _>(error));
    }
    useful_if(true)
}

/// A board in any alphabet reads and writes as it does in XSB, and is refused if that is not named.
pub fn alphabets(u: &mut Unstructured) -> Checked {
    let (name, alphabet, separator) = *u.choose(&[
        ("ragen", "#_OX√P", ""),
        ("reasoning-gym", "+-X@$*", " "),
        ("wall=X,box=*,box-on-goal=&", "X .*&@", ""),
        (
            "wall=1,floor=0,goal=2,box=4,box_on_goal=3,player=5",
            "102435",
            "",
        ),
    ])?;
    let (glyphs, rows): (Glyphs, _) = (name.parse().unwrap(), room::sokoban(u)?);
    let spell = |glyph| alphabet.chars().nth("# .$*@".find(glyph).unwrap()).unwrap();
    let drawn: Vec<String> = rows
        .iter()
        .map(|row| row.chars().map(spell).collect())
        .collect();
    let text = spaced(&drawn, separator).join("\n");
    let board: SokobanBoard = rows.join("\n").parse().unwrap();
    let mark = u.choose(&[" | ", ": ", "\t"])?;
    let number = |(number, row)| format!("\n{number}{mark}{row}");
    let numbered: String = (1..).zip(text.lines()).map(number).collect();
    let file = format!("One\n\n{}", u.choose(&[&text, &numbered])?);
    assert_reads(u, &file, &board, |input| {
        let level = SokobanReader::new(input)
            .with_glyphs(glyphs)
            .next()
            .unwrap();
        level.unwrap().board().unwrap().clone()
    })?;
    let refusal = text.parse::<SokobanBoard>().unwrap_err();
    assert!(refusal.message().contains("--glyphs"), "{refusal}");

    let writer = SokobanWriter::new(Vec::new(), SokobanFormat::Xsb, &Description::default());
    let mut writer = writer.unwrap().with_glyphs(glyphs);
    writer.write(&SokobanEntry::new(board)).unwrap();
    assert_eq!(
        String::from_utf8(writer.finish().unwrap()).unwrap(),
        text + "\n\n"
    );
    useful_if(true)
}

/// Moves mean the same as letters, words or arrows, whatever parts them, alone or under a board.
pub fn move_spellings(u: &mut Unstructured) -> Checked {
    let names = *u.choose(&[
        ["l", "U", "R", "d"],
        ["Left", "UP", "right", "Down"],
        ["←", "↑", "→", "↓"],
    ])?;
    let ways = (0..u.int_in_range(2..=9)?).map(|_| u.choose_index(4));
    let ways = ways.collect::<Result<Vec<_>, _>>()?;
    let steps: Vec<_> = ways.iter().map(|&way| names[way]).collect();
    let then = if names[0] == "←" { " " } else { " → " };
    let list = match *u.choose(&["", "", ",", ", ", " ", " || ", " -> ", then, "\\\n"])? {
        "" => format!("{steps:?}").replace('"', u.choose(&["\"", "'"])?),
        separator => steps.join(separator),
    };
    let expected: Vec<_> = ways.iter().map(|&way| Direction::ALL[way]).collect();
    let frame = u.choose(&[
        "M",
        "9\nM",
        "M\nMoves: 9\nPushes: 2",
        "9 moves, 2 pushes\nM",
        "<answer>M</answer>",
        "<think>Up?</think>\nFinal answer: M",
    ])?;
    assert_reads(
        u,
        &frame
            .replace("M\n", "§\n")
            .replace("Moves", "moves")
            .replace(['M', '§'], &list),
        &expected,
        |input| Moves::read(input).unwrap().directions().collect(),
    )?;
    let stored = format!(
        "#@$.#\n\nSolution{}{list}",
        u.choose(&[": ", "\n", "\nMoves: 9\n"])?
    );
    assert_reads(u, &stored, &expected, |input| {
        let level = SokobanReader::new(input).next().unwrap().unwrap();
        level.games()[0].moves().unwrap().directions().collect()
    })?;
    useful_if(true)
}

fn with_run_lengths(row: &str) -> String {
    let run = |run: &[u8]| match run.len() {
        1 => char::from(run[0]).to_string(),
        length => format!("{length}{}", char::from(run[0])),
    };
    row.as_bytes().chunk_by(|a, b| a == b).map(run).collect()
}

/// Damage is reported where it is, and the levels on either side are read as they were.
pub fn sokoban_damage(u: &mut Unstructured) -> Checked {
    let [before, mut rows, after] = [room::sokoban(u)?, room::sokoban(u)?, room::sokoban(u)?];
    let (last, width) = (rows.len() - 1, rows[0].len());
    // A cut that misses the player's room leaves a whole level. This opens it to every row.
    rows[last - 1] = format!("#{}#", rows[last - 1][1..width - 1].replace('#', " "));
    let with_row = |at: usize, replaced: usize, text: &str| {
        let mut rows = rows.clone();
        rows.splice(at..at + replaced, [text.to_owned()]);
        rows.join("\n")
    };
    let stray = format!("§{}", u.choose(&["X", "?", "é", ":", "\"", "\u{1b}"])?);
    let intruder = format!(
        "¶{}",
        u.choose(&["", "oops", "some words here", "; a comment", "42"])?
    );
    let barred = rows.join("|").replace(' ', "-");
    let damages = [
        (overwritten(&rows, room::place(u, &rows)?, &stray), "glyph"),
        (with_row(u.int_in_range(2..=last - 1)?, 0, &intruder), ""),
        (with_row(last, 1, &format!("§{}", "X".repeat(width))), "`X`"),
        (
            with_row(last, 1, &format!("{} §the end", rows[last])),
            "`t`",
        ),
        (with_row(last - 1, 1, "#@$§"), "stops short"),
        (overwritten(&rows, (last - 1, 4), "§\t"), "tab"),
        (overwritten(&rows, (last - 1, 4), "§@"), "second player"),
        (barred.replace('@', "@§&"), "`&`"),
        (barred.replace('@', "@§2("), "never closed"),
        (barred.replace('@', "@§)"), "no group"),
    ];
    let (damaged, cause) = u.choose(&damages)?;
    let file = format!(
        "; 1\n{}\n\n; 2\n{damaged}\n\n; 3\n{}\n",
        before.join("\n"),
        after.join("\n")
    );
    let mistake = Mistake::new(&file, cause);
    let [first, second, third] = boards(mistake.text.as_bytes()).try_into().unwrap();
    assert_eq!([first, third], [Ok(before), Ok(after)]);
    mistake.assert_reported(second);
    useful_if(true)
}

/// Moves survive any disguise, and a slip after any number of good ones is located.
pub fn move_faults(u: &mut Unstructured) -> Checked {
    let mut good = || collection::run_lengths(u, &['l', 'u', 'r', 'd', 'L', 'U', 'R', 'D'], 1);
    let (first, second) = (good()?, good()?);
    let letters = naive::run_length::expand(&mut format!("{first}{second}").chars());
    let gap = *u.choose(&["", " ", "\n", "*", "\n; rest\n", "\n:: rest\n"])?;
    let title = *u.choose(&["", "Solution\n", "Solution: "])?;
    assert_reads(
        u,
        &format!("{title}{first}{gap}{second}"),
        &letters,
        |input| Moves::read(input).unwrap().to_string(),
    )?;

    let (slip, cause) = *u.choose(&[
        ("§?", "`?`"),
        ("\nr§3", "count"),
        ("§2(lr", "never closed"),
        ("§)", "no group"),
        ("§0l", "at least 1"),
        ("*r§*", "second `*`"),
        ("¶9999(9999r)", "too many moves"),
    ])?;
    let mistake = Mistake::new(&format!("{first}{slip}"), cause);
    mistake.assert_reported(mistake.text.parse::<Moves>());
    useful_if(true)
}

/// Every reader takes a board whose long side is at the limit, and refuses one just past it.
pub fn limits(u: &mut Unstructured) -> Checked {
    let side = MAX_SIDE + u.int_in_range(0..=1)?;
    let size = *u.choose(&[Size::new(3, side), Size::new(side, 3)])?;
    let (reader, separator) = *u.choose(&[
        (0, "\n"),
        (0, "|"),
        (1, "\n"),
        (1, "|"),
        (2, "\n"),
        (3, "],["),
    ])?;
    show!("{size} with {separator:?} between the rows, for reader {reader}");
    let text = vec!["#".repeat(size.columns()); size.rows()].join(separator);
    let read = match reader {
        0 => text.parse().map(|board: SokobanBoard| board.grid().size()),
        1 => text.parse().map(|board: MarbleBoard| board.grid().size()),
        2 => text.parse().map(|board: ObstacleBoard| board.grid().size()),
        _ => format!("[[{}]]", text.replace('#', "1,"))
            .parse()
            .map(|board: ObstacleBoard| board.grid().size()),
    };
    let read = read.map_err(|error| error.message().contains("too large"));
    assert_eq!(
        read,
        if side == MAX_SIDE {
            Ok(size)
        } else {
            Err(true)
        }
    );

    let depth = u.int_in_range(63..=66)?;
    let nested = format!("{}r{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(
        nested.parse::<Moves>().is_ok(),
        depth <= 64,
        "{depth} groups"
    );
    useful_if(true)
}

/// Floor to the right of a board is padding if the walls are closed, and is in play if not.
pub fn open_boards(u: &mut Unstructured) -> Checked {
    let (rows, columns) = (u.int_in_range(3..=5)?, u.int_in_range(5..=7)?);
    let mut glyphs = vec![vec!['#'; columns]; rows];
    for row in &mut glyphs[1..rows - 1] {
        row[1..columns - 1].fill('-');
    }
    glyphs[1][1..4].copy_from_slice(&[*u.choose(&['@', '-'])?, '$', '.']);
    let gap = grid::cell(u, Size::new(rows, columns))?;
    let (row, column) = (gap.row(), gap.column());
    let is_open = [0, rows - 1].contains(&row) != [0, columns - 1].contains(&column);
    if is_open {
        glyphs[row][column] = '-';
    }
    let padding = u.int_in_range(1..=2)?;
    let pad = |row: &Vec<char>| String::from_iter(row) + &"-".repeat(padding) + "\n";
    let file = format!("One\n\n{}", glyphs.iter().map(pad).collect::<String>());
    show!("{file}");
    let board: SokobanBoard = file.parse().unwrap();
    let columns = columns + padding * usize::from(is_open);
    assert_eq!(board.grid().size(), Size::new(rows, columns));
    useful_if(true)
}
