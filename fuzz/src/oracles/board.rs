//! Grids and bit grids against plain vectors.

use std::collections::BTreeSet;

use arbitrary::Unstructured;
use quadrille_board::{BitGrid, Cell, Direction, Grid, Size, Symmetry};

use crate::generators::grid;
use crate::harness::{Checked, oracles, show, useful_if};
use crate::naive;

oracles! {
    flood_fill: 500,
    set_of_cells: 200,
    set_operations: 100,
    symmetries: 100,
    neighbours: 100,
}

/// The fill by runs of bits reaches the same cells as the fill by single cells.
fn flood_fill(u: &mut Unstructured) -> Checked {
    let size = grid::size(u)?;
    let start = grid::cell(u, size)?;
    let walls = grid::walls(u, size, 45)?;
    show!("{}from {start}", grid::draw(&walls));

    let floor = BitGrid::from_fn(size, |cell| !walls[cell.row()][cell.column()]);
    let filled = floor.flood_fill(start);
    let cells: Vec<_> = filled.cells().map(|at| (at.row(), at.column())).collect();
    let expected = naive::flood_fill::flood_fill(&walls, (start.row(), start.column()));
    assert_eq!(cells, expected);
    assert_eq!(filled.len(), expected.len());
    useful_if(expected.len() > 1)
}

/// A bit grid behaves like an ordered set.
fn set_of_cells(u: &mut Unstructured) -> Checked {
    let size = grid::size(u)?;
    show!("a grid of {size}");
    let (mut bits, mut set) = (BitGrid::new(size), BTreeSet::new());
    let beyond = Size::new(size.rows() + 1, size.columns() + 1);
    let mut cell = Cell::default();
    for _ in 0..u.int_in_range(1..=30)? {
        if u.ratio(2, 3)? {
            cell = grid::cell(u, beyond)?;
        }
        let is_inside = cell.row() < size.rows() && cell.column() < size.columns();
        assert_eq!(size.contains(cell), is_inside);
        if is_inside && u.ratio(2, 3)? {
            show!("insert {cell}");
            assert_eq!(bits.insert(cell), set.insert(cell));
        } else {
            show!("remove {cell}");
            assert_eq!(bits.remove(cell), set.remove(&cell));
        }
        assert_eq!(bits.contains(cell), set.contains(&cell));
        assert_eq!((bits.len(), bits.is_empty()), (set.len(), set.is_empty()));
    }
    assert!(bits.cells().eq(set.iter().copied()));
    assert_eq!(bits, BitGrid::from_fn(size, |cell| set.contains(&cell)));
    useful_if(set.len() > 1)
}

/// Operations on whole words give what their definitions give cell by cell.
fn set_operations(u: &mut Unstructured) -> Checked {
    let size = grid::size(u)?;
    let (first, second) = (grid::walls(u, size, 80)?, grid::walls(u, size, 80)?);
    show!("{}and\n{}", grid::draw(&first), grid::draw(&second));
    let set = |is_member: &dyn Fn(Cell) -> bool| BitGrid::from_fn(size, is_member);
    let [a, b] = [first, second].map(|rows| set(&|cell| rows[cell.row()][cell.column()]));
    let (in_a, in_b) = (|cell| a.contains(cell), |cell| b.contains(cell));
    assert_eq!(a.union(&b), set(&|cell| in_a(cell) || in_b(cell)));
    assert_eq!(a.intersection(&b), set(&|cell| in_a(cell) && in_b(cell)));
    assert_eq!(a.difference(&b), set(&|cell| in_a(cell) && !in_b(cell)));
    assert_eq!(a.complement(), set(&|cell| !in_a(cell)));
    for way in Direction::ALL {
        let source = |cell| size.neighbour(cell, way.opposite());
        assert_eq!(a.shifted(way), set(&|cell| source(cell).is_some_and(in_a)));
    }
    assert!(a.cells().collect::<BitGrid>().cells().eq(a.cells()));
    useful_if(!a.is_empty() && !b.is_empty())
}

/// Grids, bit grids, cells and directions all turn as rows of plain values do.
fn symmetries(u: &mut Unstructured) -> Checked {
    let size = grid::size(u)?;
    let cell = grid::cell(u, size)?;
    let walls = grid::walls(u, size, 60)?;
    show!("{}at {cell}", grid::draw(&walls));
    let tiles = Grid::from_vec(size, walls.concat()).unwrap();
    assert!(Grid::from_vec(size, [walls.concat(), vec![true]].concat()).is_none());
    let bits = BitGrid::from_fn(size, |cell| tiles[cell]);
    let names: Vec<Vec<_>> = (0..size.rows())
        .map(|row| {
            (0..size.columns())
                .map(|column| Cell::new(row, column))
                .collect()
        })
        .collect();
    for symmetry in Symmetry::ALL {
        let image = tiles.transformed(symmetry);
        assert!(
            image
                .rows()
                .eq(naive::symmetry::transformed(&walls, symmetry)),
            "{symmetry:?}"
        );
        assert_eq!(image.transformed(symmetry.inverse()), tiles, "{symmetry:?}");
        let image_bits = BitGrid::from_fn(image.size(), |cell| image[cell]);
        assert_eq!(bits.transformed(symmetry), image_bits, "{symmetry:?}");

        let names = naive::symmetry::transformed(&names, symmetry);
        let source = |cell: Cell| names[cell.row()][cell.column()];
        let moved = symmetry.cell(cell, size);
        assert_eq!(source(moved), cell, "{symmetry:?}");
        for way in Direction::ALL {
            let next = image.size().neighbour(moved, symmetry.direction(way));
            assert_eq!(
                next.map(source),
                size.neighbour(cell, way),
                "{way} under {symmetry:?}"
            );
        }
    }
    useful_if(size.rows() > 1 && size.columns() > 1)
}

/// A step goes where its letter says, stops at the edge, and is undone by its opposite.
fn neighbours(u: &mut Unstructured) -> Checked {
    let size = grid::size(u)?;
    let cell = grid::cell(u, size)?;
    show!("{cell} in a grid of {size}");
    let names = Grid::from_fn(size, |cell| (cell.row(), cell.column()));
    for (way, name) in Direction::ALL
        .into_iter()
        .zip(["left", "up", "right", "down"])
    {
        let letter = name.chars().next().unwrap();
        assert_eq!(
            (way.to_string().as_str(), way.letter()),
            (name, letter.to_ascii_uppercase())
        );
        assert_eq!(
            [letter, way.letter()].map(Direction::from_letter),
            [Some(way); 2]
        );
        let (row, column) = naive::sokoban::beside(names[cell], way.letter());
        let is_inside = row < size.rows() && column < size.columns();
        let next = size.neighbour(cell, way);
        assert_eq!(next, is_inside.then_some(Cell::new(row, column)), "{way}");
        assert_eq!(
            names.get(Cell::new(row, column)),
            is_inside.then_some(&(row, column))
        );
        assert_eq!(way.is_horizontal(), row == cell.row());
        assert!(next.is_none_or(|next| size.neighbour(next, way.opposite()) == Some(cell)));
    }
    let (row, column) = names[cell];
    assert_eq!(
        cell.to_string(),
        format!("row {}, column {}", row + 1, column + 1)
    );
    assert_eq!(
        size.to_string(),
        format!("{}x{}", size.rows(), size.columns())
    );
    useful_if(size.area() > 1)
}
