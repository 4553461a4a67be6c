//! Adding to collections and merging them, neither of which may lose anything.

use arbitrary::{Result, Unstructured};
use quadrille_board::{
    AddError, Description, Encoding, Moves, SavedGame, SokobanBoard, SokobanEntry, SokobanFile,
    SokobanFormat, SokobanReader, SokobanWriter, Symmetry,
};
use quadrille_sokoban::{Level, Merger, SolvableLevel, Verdict};

use crate::generators::disguise::disguise;
use crate::generators::{collection, room};
use crate::harness::{Checked, show, useful_if};

/// How people lay out a level, with `BOARD` for its rows and `TITLE` for its name.
const LAYOUTS: [&str; 14] = [
    "BOARD\n\n",
    "TITLE\n\nBOARD\n\n",
    "TITLE\nBOARD\n\n",
    "; TITLE\nBOARD\n",
    "; TITLE\n\nBOARD\n\n:: hidden\n\n",
    "BOARD\n; TITLE\n\n",
    "BOARD\nTitle: TITLE\nAuthor: Somebody\n\n",
    "Title: TITLE\nAuthor: Somebody\nBOARD\n\n",
    "Title: TITLE\n\nBOARD\n\n",
    ";TITLE\nBOARD\nAuthor: Somebody\nA note\n",
    "TITLE\n\nBOARD\n\nA lone note\n\n",
    "TITLE\n\nBOARD\nA note\nand more\n\nSolution\nllUr\nDDl\n\n",
    "TITLE\n\nBOARD\nSolution: llUr\n\n",
    "BOARD\nTitle: TITLE\nComment:\n\nSome words\nComment-End:\n\n",
];

/// Every old line stays, byte for byte, and the file reads as before but for what was added.
pub fn adding(u: &mut Unstructured) -> Checked {
    let old = file(u)?;
    show!("{}", old.escape_ascii());
    let mut expected = entries(&old);
    let mut file = SokobanFile::read(old.clone(), None).expect("it is a collection");
    for _ in 0..u.int_in_range(1..=3)? {
        let index = u.choose_index(expected.len())?;
        let moves = (0..u.int_in_range(1..=3)?).map(|_| u.choose(&["R", "lU", "80d"]).copied());
        let moves: Moves = moves.collect::<Result<String>>()?.parse().unwrap();
        let game = SavedGame::new(u.choose(&["Solution 3/1", "Solution", ""])?, &moves);
        if file.add_game(index, game.clone()) {
            expected[index].games_mut().push(game);
        } else {
            assert!(
                expected[index]
                    .games()
                    .iter()
                    .any(|old| same_ways(old, &moves))
            );
        }
    }
    for _ in 0..u.int_in_range(0..=2)? {
        let mut entry = SokobanEntry::new(room::sokoban(u)?.join("\n").parse().unwrap());
        (entry.description_mut()).set_title(u.choose(&["", "New", "Title: odd", "Déjà vu"])?);
        assert_eq!(file.add_level(entry.clone()), Some(expected.len()));
        expected.push(entry);
    }

    let is_unicode = str::from_utf8(&old).is_ok() || old.contains(&0);
    let is_ascii = |entry: &SokobanEntry| entry.title() != Some("Déjà vu");
    let new = match file.to_bytes() {
        Err(AddError::Encoding(..) | AddError::Misread(_))
            if !is_unicode && !expected.iter().all(is_ascii) =>
        {
            return useful_if(false);
        }
        new => new.expect("the additions fit"),
    };
    show!("{}", new.escape_ascii());
    assert_eq!(entries(&new), expected);
    let mut new_lines = lines(&new).into_iter();
    for line in lines(&old) {
        assert!(
            new_lines.any(|new| new.starts_with(line)),
            "{line:?} is gone"
        );
    }
    useful_if(true)
}

/// Copies of a few levels, each turned its own way, come together with every game and every note.
pub fn merging(u: &mut Unstructured) -> Checked {
    let originals: [SolvableLevel; 2] = u.arbitrary()?;
    let mut copies = Vec::new();
    for number in 0..u.int_in_range(2..=5)? {
        let (original, turn) = (u.choose(&originals)?, *u.choose(&Symmetry::ALL)?);
        let grid = original.level().transformed(turn).start().to_grid();
        let mut entry = SokobanEntry::new(SokobanBoard::new(grid));
        entry
            .description_mut()
            .add_note(&format!("Note of copy {number}"));
        (entry.description_mut()).set_title(&format!("Title {number} of the copies"));
        let mut moves = original.solution().transformed(turn);
        moves.truncate(u.int_in_range(0..=2 * moves.len())?);
        entry.games_mut().push(SavedGame::new("Game", &moves));
        copies.push(entry);
    }
    show!("{copies:#?}");

    // The file is written and read back half way, so that both old and new levels are added to.
    let merge = |old: Vec<u8>, copies: &[SokobanEntry]| {
        let mut merger = Merger::new(SokobanFile::read(old, None).unwrap());
        let places = copies.iter().map(|copy| merger.add(copy).unwrap().index);
        (
            places.collect::<Vec<_>>(),
            merger.file().to_bytes().unwrap(),
        )
    };
    let (first, second) = copies.split_at(u.int_in_range(1..=copies.len())?);
    let (first_places, half) = merge(Vec::new(), first);
    let (second_places, whole) = merge(half, second);
    assert_eq!(
        merge(whole.clone(), &copies).1,
        whole,
        "merging again adds nothing"
    );

    let merged = entries(&whole);
    assert!(merged.len() <= originals.len());
    for (copy, place) in copies.iter().zip([first_places, second_places].concat()) {
        let (played, kept) = (replays(copy), replays(&merged[place]));
        assert!(
            kept.contains(&played[0]),
            "{played:?} is not among {kept:?}"
        );
        let (text, words) = (String::from_utf8_lossy(&whole), copy.description());
        assert!(text.contains(words.notes()) && text.contains(words.title().unwrap()));
    }
    useful_if(merged.len() < copies.len())
}

/// How each game of `entry` ends, and after how many moves and pushes.
fn replays(entry: &SokobanEntry) -> Vec<(Verdict, usize, usize)> {
    let level = Level::try_from(entry.board().unwrap()).unwrap();
    let replay = |game: &SavedGame| level.start().clone().replay(&game.moves().unwrap());
    let replays = entry.games().iter().map(replay);
    replays
        .map(|it| (it.verdict, it.moves, it.pushes))
        .collect()
}

fn same_ways(game: &SavedGame, moves: &Moves) -> bool {
    game.moves()
        .is_ok_and(|old| old.directions().eq(moves.directions()))
}

/// A collection as a writer or a person spells it, in some disguise or a legacy encoding.
fn file(u: &mut Unstructured) -> Result<Vec<u8>> {
    let mut text = (*u.choose(&["", ":: hidden\nCollection: Set\n\n"])?).to_owned();
    if u.ratio(1, 4)? {
        let format = *u.choose(&[SokobanFormat::Sok, SokobanFormat::Xsb, SokobanFormat::Rle])?;
        let mut writer = SokobanWriter::new(Vec::new(), format, &Description::default()).unwrap();
        for _ in 0..u.int_in_range(1..=3)? {
            writer.write(&collection::entry(u)?).unwrap();
        }
        return Ok(writer.finish().unwrap());
    }
    let (label, title) = *u.choose(&[
        (None, "Level 7"),
        (None, "12"),
        (None, "Box 📦"),
        (Some("latin1"), "Où est la clé"),
        (Some("cp1251"), "Большой дом у реки"),
        (Some("gbk"), "推箱子的第一关"),
        (Some("shift_jis"), "ソフトの倉庫番"),
    ])?;
    let layout = u.choose(&LAYOUTS)?.replace("TITLE", title);
    for _ in 0..u.int_in_range(1..=3)? {
        text += &layout.replace("BOARD", &room::sokoban(u)?.join("\n"));
    }
    match label.map(|label| label.parse::<Encoding>().unwrap()) {
        Some(legacy) => Ok(legacy
            .encode(&text.replace('\n', u.choose(&["\n", "\r\n"])?))
            .unwrap()),
        None => disguise(u, &text),
    }
}

fn entries(bytes: &[u8]) -> Vec<SokobanEntry> {
    SokobanReader::new(bytes).map(Result::unwrap).collect()
}

/// The bytes cut after each CR and LF. The zero byte that ends one in UTF-16 starts the next piece.
fn lines(bytes: &[u8]) -> Vec<&[u8]> {
    bytes
        .split_inclusive(|byte| b"\r\n".contains(byte))
        .collect()
}
