//! Play by whole pushes and pulls against single steps on a grid of characters.

use std::collections::BTreeSet;

use arbitrary::Unstructured;
use quadrille_sokoban::{Cell, Direction, Grid, Level, Position, Push, Region, SokobanTile, Step};

use super::{assert_same, cell_on_or_beside, hash};
use crate::generators::grid;
use crate::generators::sokoban::{place, warehouse};
use crate::harness::{Checked, show, useful_if};
use crate::naive::sokoban::{Place, Warehouse, beside};

/// The pushes are those that a walk and one step can make, and a pull undoes each of them.
pub(super) fn pushes_and_pulls(u: &mut Unstructured) -> Checked {
    let position: Position = u.arbitrary()?;
    show!("{position}");
    let twin = warehouse(&position.to_grid());
    let walkable = walkable(&twin);
    let (mut pushes, mut pulls) = (Vec::new(), BTreeSet::new());
    for from in twin.find("$*") {
        for direction in Direction::ALL {
            let behind = beside(from, direction.opposite().letter());
            if !walkable.contains(&behind) {
                continue;
            }
            let mut pushed = twin.with_player(behind);
            if pushed.step(direction.letter()).is_some() {
                pushes.push((push(from, direction), pushed));
            }
            if walkable.contains(&beside(behind, direction.opposite().letter())) {
                pulls.insert(push(behind, direction));
            }
        }
    }
    assert!(position.pushes().eq(pushes.iter().map(|&(push, _)| push)));
    assert_eq!(position.pulls().collect::<BTreeSet<_>>(), pulls);

    let normalised = position.clone().normalised();
    for (push, pushed) in &pushes {
        let mut after = position.clone();
        assert!(after.push(*push).is_push());
        assert_same(&after, pushed);
        assert!(after.pulls().any(|pull| pull == *push));
        assert!(after.pull(*push).is_push());
        assert_eq!(after.normalised(), normalised, "{push:?}");
    }
    for &pull in &pulls {
        let mut before = position.clone();
        assert!(before.pull(pull).is_push());
        assert_eq!(before.clone().step(pull.direction), before.push(pull));
        assert_eq!(before.normalised(), normalised, "{pull:?}");
    }

    // Any other push or pull is made if there is room for it, and otherwise changes nothing.
    let cell = cell_on_or_beside(u, position.size())?;
    let any = push(place(cell), grid::direction(u)?);
    let [behind, from, to] = [
        beside(place(cell), any.direction.opposite().letter()),
        place(cell),
        beside(place(cell), any.direction.letter()),
    ]
    .map(|place| twin.at(place));
    let (is_free, is_box) = (|glyph| " .@+".contains(glyph), |glyph| "$*".contains(glyph));
    let can_push = is_free(behind) && is_box(from) && is_free(to);
    let can_pull = is_free(behind) && is_free(from) && is_box(to);
    for (play, is_possible) in [
        (Position::push as fn(&mut Position, Push) -> Step, can_push),
        (Position::pull, can_pull),
    ] {
        let mut after = position.clone();
        assert_eq!(play(&mut after, any).is_push(), is_possible, "{any:?}");
        assert_eq!(after != position, is_possible, "{any:?}");
    }
    useful_if(!pushes.is_empty())
}

/// A region is what a breadth-first search reaches, and all its cells normalise to the first.
pub(super) fn regions(u: &mut Unstructured) -> Checked {
    // These grids are up to several words wide, which no ordinary level is.
    let size = grid::size(u)?;
    let mut tiles = Grid::from_vec(size, grid::walls(u, size, 45)?.concat())
        .expect("there is a value for each cell")
        .map(|&is_wall| [SokobanTile::Floor, SokobanTile::Wall][usize::from(is_wall)]);
    for _ in 0..u.int_in_range(0..=6)? {
        tiles[grid::cell(u, size)?] = SokobanTile::Box;
    }
    tiles[grid::cell(u, size)?] = SokobanTile::Player;
    let position = Level::from_grid(&tiles).unwrap().start().clone();
    show!("{position}");

    // A region that was used for another level must leave no trace.
    let mut region = Region::default();
    u.arbitrary::<Position>()?.reachable_into(&mut region);
    position.reachable_into(&mut region);
    let walkable = walkable(&warehouse(&tiles));
    assert!(region.cells().map(place).eq(walkable.iter().copied()));
    let probe = cell_on_or_beside(u, size)?;
    assert_eq!(region.contains(probe), walkable.contains(&place(probe)));

    let elsewhere = cell(*u.choose(&walkable)?);
    let walked = position.with_pieces(position.boxes(), elsewhere).unwrap();
    let (walked, normalised) = (walked.normalised(), position.normalised());
    assert_eq!(place(normalised.player()), walkable[0]);
    assert_eq!((&walked, hash(&walked)), (&normalised, hash(&normalised)));
    useful_if(walkable.len() > 2)
}

/// Pieces go on free floor only, and the goal positions cover each region beside a goal once.
pub(super) fn placing(u: &mut Unstructured) -> Checked {
    let position: Position = u.arbitrary()?;
    let cells: Vec<_> = (0..u.int_in_range(1..=4)?)
        .map(|_| cell_on_or_beside(u, position.size()))
        .collect::<Result<_, _>>()?;
    show!("{position}\nboxes and the player on {cells:?}");
    let twin = warehouse(&position.to_grid());
    let is_taken = |&index: &usize| {
        twin.at(place(cells[index])) == '#' || cells[..index].contains(&cells[index])
    };
    let (&player, boxes) = cells.split_last().unwrap();
    let placed = position.with_pieces(boxes.iter().copied(), player);
    if let Some(index) = (0..cells.len()).find(is_taken) {
        assert_eq!(placed.unwrap_err().cell(), cells[index]);
    } else {
        let boxes: Vec<_> = boxes.iter().copied().map(place).collect();
        assert_same(&placed.unwrap(), &twin.with_pieces(&boxes, place(player)));
    }

    let goals = twin.find(".*+");
    let expected: BTreeSet<_> = walkable(&twin.with_pieces(&[], twin.player()))
        .into_iter()
        .filter(|player| !goals.contains(player))
        .filter(|&player| ("LURD".chars()).any(|way| goals.contains(&beside(player, way))))
        .map(|player| walkable(&twin.with_pieces(&goals, player))[0])
        .collect();
    let mut ends = position.goal_positions();
    ends.sort_by_key(Position::player);
    assert_eq!(ends.len(), expected.len());
    for (end, &player) in ends.iter().zip(&expected) {
        assert_same(end, &twin.with_pieces(&goals, player));
    }
    useful_if(!ends.is_empty())
}

/// The places that the player can walk to, in reading order.
fn walkable(twin: &Warehouse) -> Vec<Place> {
    let (mut places, walks) = (twin.find(" .@+"), twin.walks());
    places.retain(|&(row, column)| walks[row][column].is_some());
    places
}

fn push(from: Place, direction: Direction) -> Push {
    let from = cell(from);
    Push { from, direction }
}

fn cell((row, column): Place) -> Cell {
    Cell::new(row, column)
}
