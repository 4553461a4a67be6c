//! Reverse play against the forward rules on a grid of characters.

use arbitrary::Unstructured;
use quadrille_sokoban::{
    Description, Move, ReverseGame, SavedGame, SokobanBoard, SokobanEntry, SokobanFormat,
    SokobanReader, SokobanWriter, SolvableLevel, Step,
};

use super::{assert_same, play};
use crate::generators::grid;
use crate::generators::sokoban::warehouse;
use crate::harness::{Checked, show, useful_if};
use crate::naive::sokoban::beside;

/// Each step of a reverse game is one that the forward rules undo, and a solution played backwards
/// finishes the game and turns into a solution again.
pub(super) fn reverse_play(u: &mut Unstructured) -> Checked {
    let made: SolvableLevel = u.arbitrary()?;
    let (level, solution) = (made.level(), made.solution());
    show!("{level}\n{solution}");
    let mut end = level.start().clone();
    _ = end.replay(solution);
    let mut game = ReverseGame::new(level.clone(), end.player()).unwrap();
    assert_eq!(game.position(), &end);

    let mut twins = vec![warehouse(&end.to_grid())];
    for _ in 0..u.int_in_range(0..=12)? {
        let (way, pulls) = (grid::direction(u)?, u.arbitrary::<bool>()?);
        show!("{} {way}", if pulls { "pull" } else { "walk" });
        let before = twins.last().unwrap();
        let ahead = before.at(beside(before.player(), way.letter()));
        let behind = before.at(beside(before.player(), way.opposite().letter()));
        let step = game.play(Move::new(way, pulls));
        let is_possible = " .".contains(ahead) && (!pulls || "$*".contains(behind));
        assert_eq!(step != Step::Blocked, is_possible);
        let after = warehouse(&game.position().to_grid());
        let mut undone = after.clone();
        if is_possible {
            assert_eq!(undone.step(way.opposite().letter()), Some(pulls));
        }
        assert_eq!(&undone, before);
        twins.extend(is_possible.then_some(after));
    }
    while let Some(twin) = twins.pop() {
        assert_same(game.position(), &twin);
        assert_eq!(game.undo(), !twins.is_empty());
    }

    let backwards = |step: Move| Move::new(step.direction().opposite(), step.is_push());
    for step in solution.iter().rev().map(backwards) {
        assert_ne!(game.play(step), Step::Blocked);
    }
    assert_eq!(game.solution().is_some(), solution.pushes() > 0);
    if let Some(forwards) = game.solution() {
        let mut twin = warehouse(&level.start().to_grid());
        assert_eq!(play(&mut twin, &forwards), solution.pushes());
        assert!(twin.is_solved() && forwards.len() <= solution.len());
    }

    // The game comes back from a file in any format that holds games.
    let mut entry = SokobanEntry::new(SokobanBoard::new(level.start().to_grid()));
    let saved = SavedGame::reverse("Backwards", &game.to_moves());
    entry.games_mut().push(saved);
    let format = *u.choose(&[SokobanFormat::Xsb, SokobanFormat::Sok, SokobanFormat::Rle])?;
    let mut writer = SokobanWriter::new(Vec::new(), format, &Description::default()).unwrap();
    writer.write(&entry).unwrap();
    let file = writer.finish().unwrap();
    show!("{}", String::from_utf8_lossy(&file));
    let read = SokobanReader::new(&file[..]).next().unwrap().unwrap();
    let moves = read.games()[0].reverse_moves().unwrap().unwrap();
    assert_eq!(level.forward_moves(&read.games()[0]), game.solution());
    assert_eq!(ReverseGame::from_moves(level.clone(), &moves), Ok(game));
    useful_if(solution.pushes() > 0)
}
