//! Real files, from the folder that `QUADRILLE_TEST_DATA` names.

use std::fs;

use quadrille_board::{MarbleReader, SavedGame};
use quadrille_testing::reference_data as folder;

use crate::support::Collection;

fn collection(name: &str) -> Option<Collection> {
    Some(Collection::read(
        fs::read(folder()?.join("sokoban").join(name)).unwrap(),
    ))
}

/// The name of each Sokoban file, with its numbers of levels and boxes where they are known.
fn index() -> Vec<(String, Option<(usize, usize)>)> {
    let Some(folder) = folder() else {
        return Vec::new();
    };
    let index = fs::read_to_string(folder.join("sokoban/files.tsv")).unwrap();
    let entry = |line: &str| {
        let fields: Vec<_> = line.split('\t').collect();
        (
            fields[0].to_owned(),
            fields[1].parse().ok().zip(fields[2].parse().ok()),
        )
    };
    let files: Vec<_> = index.lines().skip(1).map(entry).collect();
    assert!(files.len() > 100);
    files
}

#[test]
fn each_file_has_the_levels_and_boxes_of_the_index() {
    for (name, counts) in index() {
        let Some(counts) = counts else { continue };
        let file = collection(&name).unwrap();
        let boards = file.levels.iter().filter_map(|level| level.board().ok());
        let boxes = boards
            .flat_map(|board| board.grid().values())
            .filter(|tile| tile.has_box())
            .count();
        let bad: &[usize] = match name.as_str() {
            "formats/slc/Patera.slc" => &[8],
            "formats/slc/Sharpen.slc" => &[133],
            _ => &[],
        };
        assert_eq!(file.bad_levels(), bad, "{name}");
        assert_eq!((file.levels.len(), boxes), counts, "{name}");
    }
}

#[test]
fn each_file_survives_each_format() {
    for (name, _) in index() {
        collection(&name).unwrap().assert_survives(&name);
    }
}

#[test]
fn every_stored_replay_is_found_with_the_length_in_its_title() {
    let Some(file) = collection("solutions/replays.sok") else {
        return;
    };
    let games: Vec<&SavedGame> = file
        .levels
        .iter()
        .flat_map(quadrille_board::SokobanEntry::games)
        .collect();
    assert_eq!(games.len(), 3974);
    for game in games {
        let moves = game.moves().unwrap();
        assert_eq!(
            game.title().unwrap(),
            format!("Solution {}/{}", moves.len(), moves.pushes())
        );
    }
}

#[test]
fn the_marble_benchmarks_read_whole() {
    let Some(folder) = folder() else { return };
    for name in ["random", "deep", "none"] {
        let file = fs::read_to_string(folder.join(format!("marble/bench-{name}.txt"))).unwrap();
        let boards =
            MarbleReader::new(file.as_bytes()).map(|board| format!("{:#}\n", board.unwrap()));
        assert!(boards.collect::<String>() == file, "{name}");
    }
}
