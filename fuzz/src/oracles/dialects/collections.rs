//! The text around Sokoban boards: titles, authors, notes, saved games and SLC.

use std::io::{BufRead, BufReader};

use arbitrary::{Result, Unstructured};
use quadrille_board::{Description, Encoding, SavedGame, SokobanEntry, SokobanReader};

use super::sokoban::boards;
use super::{Mistake, assert_reads, spaced};
use crate::generators::disguise::encode;
use crate::generators::{collection, room};
use crate::harness::{Checked, show, useful_if};
use crate::naive;

/// Titles that could be taken for rows, moves or markup.
const HARD_TITLES: [&str; 15] = [
    "Two",
    "3D",
    "Dull",
    "Left, Right",
    "7",
    "30-8-55",
    "16.07.2000 - 31.07.2000",
    "#50 (3)",
    "# 2",
    "B",
    "L1",
    "***",
    "Level #3",
    "No. 4: the end",
    "Box 📦",
];

fn board(u: &mut Unstructured) -> Result<String> {
    Ok(room::sokoban(u)?.join("\n"))
}

fn entries(input: impl BufRead) -> Vec<SokobanEntry> {
    SokobanReader::new(input).map(Result::unwrap).collect()
}

/// The title, author and board of each level.
fn catalogue(input: impl BufRead) -> Vec<[String; 3]> {
    let card = |entry: SokobanEntry| {
        let board = entry.board().unwrap().to_string();
        [entry.title(), entry.description().author(), Some(&board)]
            .map(|text| text.unwrap_or_default().to_owned())
    };
    entries(input).into_iter().map(card).collect()
}

/// Wherever a file puts its titles and authors, each goes to its own level.
pub fn headings(u: &mut Unstructured) -> Checked {
    let layout = *u.choose(&[
        "TITLE\n\nBOARD\n\n",
        "TITLE\nBOARD\n\n",
        "TITLE\n\nBOARD\nAuthor: AUTHOR\n\n",
        "TITLE\nAuthor: AUTHOR\nBOARD\n\n",
        "TITLE\n\nBOARD\nA note\nand more\n\nSolution\nllUr\n\n",
        "; TITLE\nBOARD\n",
        "; TITLE\n\nBOARD\n\n",
        "; TITLE\n'A name'\n\nBOARD\n\n",
        ";TITLE\nBOARD\nAuthor: AUTHOR\nA note\n",
        "BOARD\n; TITLE\n\n",
        "BOARD\nTitle: TITLE\nAuthor: AUTHOR\n\n",
        "BOARD\n\nTITLE:TITLE\n\n",
        ";Level\nBOARD\ntitle: TITLE\nTitle: again\n\n",
        "Title: TITLE\nAuthor: AUTHOR\nBOARD\n\n",
        "Title: TITLE\n\nBOARD\n\n",
        "BOARD\n\n",
        "BOARD\nAuthor: AUTHOR\nTime: 3\n\n",
        "BOARD\n\nCopyright: nobody\n\n",
    ])?;
    let mut file = (*u.choose(&["", ":: hidden\nCollection: Set\n\n"])?).to_owned();
    let mut expected = Vec::new();
    for _ in 0..u.int_in_range(1..=3)? {
        let (title, author, board) = (
            *u.choose(&HARD_TITLES)?,
            *u.choose(&["A. N. Other", "X"])?,
            board(u)?,
        );
        // Right above a board, this would be a row of boxes on goals.
        let title = if title == "***" && !layout.contains("TITLE\n\n") {
            "Stars"
        } else {
            title
        };
        let filled = layout.replace("TITLE:", "Title:").replace("TITLE", title);
        file += &filled.replace("AUTHOR", author).replace("BOARD", &board);
        let given = |key, value: &str| {
            if layout.contains(key) {
                value.to_owned()
            } else {
                String::new()
            }
        };
        expected.push([given("TITLE", title), given("AUTHOR", author), board]);
    }
    assert_reads(u, file.trim_end(), &expected, |input| catalogue(input))?;
    useful_if(expected.len() > 1)
}

/// Text under a board is kept as its notes, however much it looks like something else.
pub fn text_between(u: &mut Unstructured) -> Checked {
    let [first, second] = [board(u)?, board(u)?];
    let note = *u.choose(&[
        "A note",
        "One paragraph\n\nand another\nof two lines",
        "See level #3, or #4.",
        "It costs $5 @ most",
        "Solution: 29/6",
        "Solution name: dull",
        "Url: http://example.org/#top",
        "Time: 00:12",
        "2001-02-03",
    ])?;
    let quoted = format!("RRR\n\n{second}");
    let end = *u.choose(&["Comment-End:", "comment_end:", "Comment End:"])?;
    let (text, notes) = match u.int_in_range(0..=3)? {
        0 | 1 => (note.to_owned(), note),
        2 => (
            format!("Comment: {}", note.replace('\n', "\n:: hidden\nComment: ")),
            note,
        ),
        _ => (format!("comment:\n{quoted}\n{end}"), &quoted[..]),
    };
    let file =
        format!("Collection: Set\nAuthor: Y\nAbout it\n\nOne\n{first}\n{text}\n\nTwo\n{second}\n");
    show!("{file}");
    let mut reader = SokobanReader::new(file.as_bytes());
    let levels: Vec<_> = reader.by_ref().map(Result::unwrap).collect();
    let set = reader.collection();
    assert_eq!(
        (set.title(), set.author(), set.notes()),
        (Some("Set"), Some("Y"), "About it")
    );
    let read = levels.iter().map(|level| {
        (
            level.title(),
            level.description().notes(),
            level.games().len(),
        )
    });
    assert_eq!(
        read.collect::<Vec<_>>(),
        [(Some("One"), notes, 0), (Some("Two"), "", 0)]
    );
    useful_if(true)
}

/// Games are found with their titles, and one that is damaged or unsupported is still a game.
pub fn saved_games(u: &mut Unstructured) -> Checked {
    let mut file = format!("One\n{}", board(u)?);
    let mut expected = Vec::new();
    for _ in 0..u.int_in_range(1..=3)? {
        let moves = format!(
            "lr{}",
            collection::run_lengths(u, &['l', 'u', 'r', 'd', 'R', 'U'], 1)?
        );
        let letters = naive::run_length::expand(&mut moves.chars());
        let (layout, title, copies) = *u.choose(&[
            ("\n\nFirst try\nMOVES", "First try", 1),
            ("\n\nFirst try\n\nMOVES\nA note", "First try", 1),
            ("\n\n; Best\nMOVES\nMOVES", "Best", 2),
            (
                "\nAuthor: X\nSolution 29/6\nMOVES MOVES",
                "Solution 29/6",
                2,
            ),
            ("\n\nSolution: MOVES", "Solution", 1),
            ("\n\nMoves: MOVES\nMOVES", "Moves", 2),
            ("\n\nSnapshot\nMOVES*MOVES", "Snapshot", 2),
            ("\n\nMOVES\nGame-Title: lurd", "lurd", 1),
        ])?;
        // Moves with no title line would take a note above them for one.
        if title == "lurd" && !expected.is_empty() {
            continue;
        }
        file += &layout.replace("MOVES", &moves);
        let position = layout.contains('*').then_some(letters.len());
        expected.push((title.to_owned(), letters.repeat(copies), position));
    }
    let rest = format!("\n\nTwo\n{}", board(u)?);
    let describe = |game: &SavedGame| {
        (
            game.title().unwrap_or_default().to_owned(),
            game.moves().unwrap().to_string(),
            game.position(),
        )
    };
    assert_reads(u, &format!("{file}{rest}"), &expected, |input| {
        entries(input)[0].games().iter().map(describe).collect()
    })?;

    let (game, cause) = *u.choose(&[
        ("Solution\nRR§xR", "`x`"),
        ("Game\nlrlrlrlrlr\nlrlr§?rlrlr\nlrlr", "`?`"),
        ("Solution: l§2(r", "never closed"),
        ("Solution: 7§-2l3,2-2r1d1", "`-`"),
        ("Solution\nu§nknown", "`n`"),
        ("Solution:\n\nR§-R", "`-`"),
        ("Solution = §4 uRRd", "no count"),
        ("Back\n¶[]Urrd", "reverse-mode"),
        ("Pair\n¶{rrr}L", "unsupported"),
    ])?;
    let mistake = Mistake::new(&format!("{file}\n\n{game}{rest}\nGame: Hexoban"), cause);
    let [first, second] = entries(mistake.text.as_bytes()).try_into().unwrap();
    assert_eq!(first.games().len(), expected.len() + 1);
    let result = first.games()[expected.len()].moves();
    assert_eq!(
        result.as_ref().unwrap_err().is_unsupported(),
        game.contains('¶')
    );
    mistake.assert_reported(result);
    assert!(second.board().unwrap_err().is_unsupported());
    useful_if(true)
}

/// Titles in an old encoding are decoded, whether it is told from them, declared or named.
pub fn legacy_titles(u: &mut Unstructured) -> Checked {
    let (label, title) = *u.choose(&[
        ("latin1", "Größe à Curaçao"),
        ("cp1250", "Počiatočná situácia číslo"),
        ("cp1251", "Уровень номер"),
        ("koi8-r", "Уровень номер"),
        ("cp949", "창고지기 문제 번호"),
        ("gbk", "推箱子第一关"),
        ("shift_jis", "倉庫番のもんだい"),
    ])?;
    let (encoding, board): (Encoding, _) = (label.parse().unwrap(), board(u)?);
    let rows = board.replace('\n', "</L><L>");
    let file = match u.int_in_range(0..=2)? {
        0 => format!(
            "<?xml version='1.0' encoding='{label}'?>\n<Level Id='{title}'><L>{rows}</L></Level>"
        ),
        1 if label == "latin1" => format!("{title}\n\n{}", board.replace(' ', "\u{a0}")),
        _ => format!(
            "{}\n{title}\n\n{board}",
            ":: ASCII\n".repeat(u.int_in_range(0..=9)?)
        ),
    };
    show!("{file}\nin {label}");
    let bytes = encoding.encode(&file).unwrap();
    let expected = [[title.to_owned(), String::new(), board]];
    assert_eq!(catalogue(&bytes[..]), expected);
    let in_pieces = || BufReader::with_capacity(3, &bytes[..]);
    let detected = Encoding::detect(in_pieces()).unwrap();
    assert_eq!(catalogue(detected.decode(in_pieces())), expected);
    useful_if(true)
}

/// A variant is recognised by a key of its level or its file, or else by its layout.
pub fn variants(u: &mut Unstructured) -> Checked {
    let key = u.choose(&[
        "Game: Hexoban",
        "game:hexoban",
        "Puzzle Type: TRIOBAN",
        "; GAME: Octoban",
    ])?;
    let (square, rows) = (board(u)?, room::sokoban(u)?);
    let stagger = |(index, row)| format!("{}{row}\n", " ".repeat(index % 2));
    let hexagonal: String = spaced(&rows, " ")
        .into_iter()
        .enumerate()
        .map(stagger)
        .collect();
    let (file, expected) = match u.int_in_range(0..=3)? {
        0 => (format!("{key}\n\n{square}\n\n{square}"), [true, true]),
        1 => (format!("{square}\n{key}\n\n{square}"), [true, false]),
        2 => (
            format!("{key}\n\n{square}\nGame: Sokoban\n\n{square}"),
            [false, true],
        ),
        _ => (format!("{square}\n\n{hexagonal}"), [false, true]),
    };
    let is_variant =
        |level: &SokobanEntry| level.board().is_err_and(|error| error.is_unsupported());
    assert_reads(u, &file, &expected.to_vec(), |input| {
        entries(input).iter().map(is_variant).collect()
    })?;
    useful_if(true)
}

/// Levels in JSON keep their order, however they are nested and however their boards are written.
pub fn json_levels(u: &mut Unstructured) -> Checked {
    let (mut values, mut expected) = (Vec::new(), Vec::new());
    let has_objects = u.arbitrary()?;
    for id in 0..u.int_in_range(1..=3)? {
        let rows = room::sokoban(u)?;
        let cells: Vec<Vec<String>> = rows
            .iter()
            .map(|row| row.chars().map(String::from).collect())
            .collect();
        let forms = [
            format!("{rows:?}"),
            format!("{cells:?}"),
            format!("{:?}", rows.join("\n")),
            format!("{:?}", rows.join("|")),
        ];
        let (board, key) = (u.choose(&forms)?, u.choose(&["board", "Rows", "grid"])?);
        let answer = u.choose(&[
            r#""rU""#,
            r#"["r", "U"]"#,
            r#""So:\n<answer>r || U</answer>""#,
        ])?;
        let object = format!(r#"{{"level": 3, "{key}": {board}, "id": {id}, "answer": {answer}}}"#);
        values.push(if has_objects { object } else { board.clone() });
        expected.push((rows.join("\n"), has_objects.then(|| format!("{id} rU"))));
    }
    let file = match u.int_in_range(0..=2)? {
        0 if has_objects => format!(
            "{}{}",
            u.choose(&["", "// Levels\n", "# Levels\n"])?,
            values.join("\n")
        ),
        1 => format!("[{}]", values.join(",")),
        _ => format!(
            "{{\n\"tags\": [\"a\"],\n\"levels\": [\n{}\n]\n}}",
            values.join(",\n")
        ),
    };
    let card = |level: &SokobanEntry| {
        let answer = level
            .id()
            .map(|id| format!("{id} {}", level.games()[0].moves().unwrap()));
        (level.board().unwrap().to_string(), answer)
    };
    assert_reads(u, &file, &expected, |input| {
        entries(input).iter().map(card).collect()
    })?;
    useful_if(true)
}

/// The columns of a table are known by their names, in any order and with any delimiter.
pub fn table_levels(u: &mut Unstructured) -> Checked {
    let (delimiter, turn) = (u.choose(&[",", ";", "\t"])?, u.int_in_range(0..=2)?);
    let line = |mut fields: [String; 3]| {
        fields.rotate_left(turn);
        fields.join(delimiter) + "\n"
    };
    let names = ["level", "Name", u.choose(&["board", "MAP"])?];
    let (mut file, mut expected) = (line(names.map(String::from)), Vec::new());
    file.insert_str(
        0,
        u.choose(&["", "My levels,,\n\n", "sep=;\n", "```csv\n"])?,
    );
    for number in 0..u.int_in_range(1..=3)? {
        let (rows, title) = (room::sokoban(u)?, *u.choose(&HARD_TITLES)?);
        let forms = [
            rows.join("\n"),
            rows.join("|"),
            format!("['{}']", rows.join("', '")),
        ];
        let [name, board] = [title, u.choose(&forms)?].map(|field| format!("\"{field}\""));
        file += &line([number.to_string(), name, board]);
        expected.push([title.to_owned(), String::new(), rows.join("\n")]);
    }
    show!("{file}");
    assert_eq!(catalogue(&encode(u, &file)?[..]), expected);
    useful_if(true)
}

/// An SLC file of `levels`, with `gap` between its tags.
fn slc_file(levels: &[Vec<String>], gap: &str) -> String {
    let mut tags = vec![
        "<?xml version='1.0'?>".to_owned(),
        "<!DOCTYPE SokobanLevels SYSTEM \"SokobanLev.dtd\">".to_owned(),
        "<SokobanLevels><Title>R &amp; D & co</Title>".to_owned(),
        "<Description>About it</Description><Email>a@example.org</Email>".to_owned(),
        "<LevelCollection Copyright=\"Zoë\"><!-- <Level Id=\"no\"> -->".to_owned(),
    ];
    for (index, rows) in levels.iter().enumerate() {
        tags.push(format!(
            "<Level Id=\"&lt;{index}&#x3e;\" Width=\"9\" Copyright='X'>"
        ));
        tags.extend(rows.iter().map(|row| format!("<L>{row}</L>")));
        tags.push("</Level>".to_owned());
    }
    tags.push("</LevelCollection></SokobanLevels>".to_owned());
    tags.join(gap)
}

/// SLC is read however its XML is spelt.
pub fn slc(u: &mut Unstructured) -> Checked {
    let levels = [room::sokoban(u)?, room::sokoban(u)?];
    let file = slc_file(&levels, u.choose(&["\n", "", "\n  ", "\r\n"])?);
    let (plain, spelt) = *u.choose(&[
        ("@", "@"),
        ("@", "&#64;"),
        ("@$", "<![CDATA[@$]]>"),
        ("</Level>", "<L/></Level>"),
        ("$.", "$<!-- a\nb -->."),
    ])?;
    let file = file.replace(plain, spelt);
    show!("{file}");
    let bytes = if u.ratio(1, 4)? {
        let declared = file.replace("'1.0'", "'1.0' encoding='ISO-8859-1'");
        declared.chars().map(|c| c as u8).collect()
    } else {
        encode(u, &file)?
    };
    let card =
        |(index, rows): (_, &Vec<String>)| [format!("<{index}>"), "X".to_owned(), rows.join("\n")];
    assert_eq!(
        catalogue(&bytes[..]),
        levels.iter().enumerate().map(card).collect::<Vec<_>>()
    );
    let mut reader = SokobanReader::new(&bytes[..]);
    reader.next();
    let set = reader.collection();
    assert_eq!(
        (set.title(), set.author()),
        (Some("R & D & co"), Some("Zoë"))
    );
    assert_eq!(set.notes(), "About it\nEmail: a@example.org");
    useful_if(true)
}

/// Broken markup stays inside its level, and a file that is cut short says so.
pub fn slc_damage(u: &mut Unstructured) -> Checked {
    let levels = [room::sokoban(u)?, room::sokoban(u)?, room::sokoban(u)?];
    let mut damaged = levels.clone();
    let (row, cause) = *u.choose(&[
        ("#§X #", "`X`"),
        ("¶# < #", ""),
        ("¶#&wall;#", ""),
        ("#</L>§# #<L>#", "not between"),
        ("#</L>  §# #<L>#", "not between"),
        ("#</L>§</L><L>#", "no start"),
        ("#§<L>#", "inside a row"),
    ])?;
    row.clone_into(&mut damaged[1][1]);
    let gap = *u.choose(&["\n", "", "\n\t"])?;
    let mistake = Mistake::new(&slc_file(&damaged, gap), cause);
    let [first, second, third] = boards(mistake.text.as_bytes()).try_into().unwrap();
    assert_eq!(
        [first, third],
        [Ok(levels[0].clone()), Ok(levels[2].clone())]
    );
    mistake.assert_reported(second);

    let file = slc_file(&levels, gap);
    let cut = &file[..file.rfind("<Level ").unwrap()];
    let error = SokobanReader::new(cut.as_bytes())
        .nth(2)
        .unwrap()
        .unwrap_err();
    assert!(error.to_string().contains("may be missing"), "{error}");
    let empty = slc_file(&[Vec::new()], gap);
    assert!(
        boards(empty.as_bytes())[0]
            .as_ref()
            .is_err_and(|error| error.contains("no rows"))
    );
    let cut = &file[..file.rfind('@').unwrap()];
    assert!(
        SokobanReader::new(cut.as_bytes())
            .nth(2)
            .unwrap()
            .unwrap()
            .board()
            .is_err()
    );
    let declared = file.replace("SYSTEM \"SokobanLev.dtd\"", "¶[<!ENTITY a \"##\">]");
    let mistake = Mistake::new(&declared, "entities");
    mistake.assert_reported(SokobanReader::new(mistake.text.as_bytes()).next().unwrap());
    useful_if(true)
}

/// A title becomes one line. A note keeps its indents and paragraphs, and loses all other space.
pub fn tidy_notes(u: &mut Unstructured) -> Checked {
    let (mut description, mut notes) = (Description::default(), Vec::new());
    for _ in 0..u.int_in_range(1..=3)? {
        let pieces = ["a", "é", " ", "\u{a0}", "\n", "\n", "\u{1b}", "\u{ffff}"];
        let text = (0..u.int_in_range(0..=10)?).map(|_| u.choose(&pieces).copied());
        let text: String = text.collect::<Result<_, _>>()?;
        show!("{text:?}");
        description.set_title(&text);
        description.add_note(&text);

        let plain =
            (text.replace('\u{a0}', " ").replace('\u{ffff}', "")).replace('\u{1b}', "\u{fffd}");
        assert_eq!(
            description.title().unwrap_or_default(),
            plain.replace('\n', " ").trim()
        );
        let mut lines: Vec<_> = plain.lines().map(str::trim_end).collect();
        lines.dedup_by(|line, before| line.is_empty() && before.is_empty());
        notes.push(lines.join("\n").trim_matches('\n').to_owned());
        notes.retain(|note| !note.is_empty());
        assert_eq!(description.notes(), notes.join("\n"));
    }
    useful_if(!notes.is_empty())
}
