//! Adding a solution to real files, from the folder that `QUADRILLE_TEST_DATA` names.

use std::fs;
use std::path::{Path, PathBuf};

use quadrille_board::{AddError, SavedGame, SokobanEntry, SokobanFile, SokobanReader};

/// The files under `folder`, at any depth.
fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|file| file.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                files(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

fn games(bytes: &[u8]) -> Vec<Vec<SavedGame>> {
    let games = |entry: SokobanEntry| entry.games().to_vec();
    SokobanReader::new(bytes)
        .map(Result::unwrap)
        .map(games)
        .collect()
}

#[test]
fn every_reference_collection_takes_a_solution_and_keeps_its_bytes() {
    let Some(folder) = quadrille_testing::reference_data() else {
        return;
    };
    let game = SavedGame::new("Solution 8/2", &"uddUlrrL".parse().unwrap());
    let mut collections = 0;
    for path in files(&folder.join("sokoban")) {
        let old = fs::read(&path).unwrap();
        match path.extension().and_then(|ending| ending.to_str()) {
            Some("xsb" | "sok" | "txt") => collections += 1,
            Some("slc") => {
                assert_eq!(SokobanFile::read(old, None).unwrap_err(), AddError::Format);
                continue;
            }
            _ => continue,
        }
        let mut file = SokobanFile::read(old.clone(), None).unwrap();
        let mut expected = games(&old);
        let index = expected.len() / 2;
        assert!(file.add_game(index, game.clone()));
        expected[index].push(game.clone());
        let new = (file.to_bytes()).unwrap_or_else(|error| panic!("{}: {error}", path.display()));

        let start = old
            .iter()
            .zip(&new)
            .take_while(|(old, new)| old == new)
            .count();
        assert!(new.ends_with(&old[start..]), "{}", path.display());
        assert!(games(&new) == expected, "{}", path.display());
    }
    assert!(collections > 90);
}
