//! Obstacle boards and lists of blocked cells.

use arbitrary::{Result, Unstructured};
use quadrille_board::{Cell, FirstLine, ObstacleBoard, Size, read_blocked};

use super::{Mistake, assert_reads, overwritten, spaced};
use crate::generators::{grid, layout, room};
use crate::harness::{Checked, show, useful_if};

/// Rows of `.` and `#`, long and many enough that none could be a size line.
fn drawing(u: &mut Unstructured) -> Result<Vec<String>> {
    let size = Size::new(u.int_in_range(3..=5)?, u.int_in_range(4..=6)?);
    Ok(grid::draw(&grid::walls(u, size, 50)?)
        .lines()
        .map(String::from)
        .collect())
}

fn in_digits(rows: &[String]) -> Vec<String> {
    rows.iter()
        .map(|row| row.replace('.', "0").replace('#', "1"))
        .collect()
}

fn array(digits: &[String]) -> String {
    format!("[[{}]]", spaced(digits, ",").join("],["))
}

/// Every way to write a board gives the same cells and ends.
pub fn obstacle_spellings(u: &mut Unstructured) -> Checked {
    let mut rows = drawing(u)?;
    let has_ends = u.ratio(1, 3)?;
    if has_ends {
        rows[0].replace_range(..1, "S");
        rows[1].replace_range(2..3, "E");
    }
    let (plain, size) = (rows.join("\n"), format!("{} {}", rows.len(), rows[0].len()));
    let zeros = *u.choose(&["", ".0", "E+00"])?;
    let number = |glyph| match glyph {
        '#' if has_ends => format!("-1{zeros}"),
        '#' | 'S' => format!("1{zeros}"),
        'E' => format!("2{zeros}"),
        _ => format!("0{zeros}"),
    };
    let title = *u.choose(&["Grid 1", "Map of the town", "# Board 1", "2024-01-31"])?;
    let spellings = [
        layout::lay_out(u, &rows, String::from)?,
        layout::lay_out(u, &rows, number)?,
        if has_ends {
            layout::with_empty_cells(u, &rows)?
        } else {
            plain.clone()
        },
        format!("{size}\n{}", plain.replace('#', "*").to_lowercase()),
        format!("{title}\n{plain}\nAnswer: 2"),
    ];
    let ends = [Cell::new(0, 0), Cell::new(1, 2)].map(|cell| has_ends.then_some(cell));
    let text = u.choose(&spellings)?;
    assert_reads(u, text, &(plain, ends), |input| {
        let board = ObstacleBoard::read(input).unwrap();
        (board.to_string(), [board.start(), board.end()])
    })?;

    useful_if(true)
}

/// A first line that works both as data and as a header is refused, until a choice is made.
pub fn first_lines(u: &mut Unstructured) -> Checked {
    let choices = [FirstLine::Either, FirstLine::Header, FirstLine::Data];
    let (header, row, as_row) = *u.choose(&[("0,1,2", "0,0,0", ".SE"), ("0;1", "0;0", ".#")])?;
    let (rows, free) = (u.int_in_range(2..=5)?, ".".repeat(as_row.len()));
    let text = format!("{header}{}", format!("\n{row}").repeat(rows));
    show!("{text}");
    let read = choices.map(|it| Some(it.read_board(text.as_bytes()).ok()?.to_string()));
    let below = vec![free; rows].join("\n");
    assert_eq!(
        read,
        [
            None,
            Some(below.clone()),
            Some(format!("{as_row}\n{below}"))
        ]
    );

    // CSES 1078 starts with the side and the count.
    let cells: Vec<_> = (0..rows).map(|row| Cell::new(row, 0)).collect();
    let text = format!("9 {rows}\n{}", lines(&cells, "ROW COLUMN"));
    let read = choices.map(|it| it.read_blocked(text.as_bytes(), Size::new(9, 9)).ok());
    let with_first = [&cells[..], &[Cell::new(8, rows - 1)]].concat();
    assert_eq!(read, [None, Some(cells), Some(with_first)]);
    useful_if(true)
}

/// A bad board is refused with its cause and place.
pub fn obstacle_faults(u: &mut Unstructured) -> Checked {
    let rows = drawing(u)?;
    let (plain, digits, height, width) =
        (rows.join("\n"), in_digits(&rows), rows.len(), rows[0].len());
    let (array, table) = (array(&digits), spaced(&digits, ","));
    let (row, column) = room::place(u, &rows)?;
    let unclosed = &array[..array.len() - 1];
    let mut gaps = table.clone();
    gaps[row] = format!(
        "§NaN{}",
        table[row][1..].replace(*u.choose(&['0', '1'])?, "NaN")
    );
    let faults = [
        (gaps.join("\n"), "`N`"),
        (overwritten(&rows, (row, column), "§x"), "`x`"),
        (overwritten(&table, (row, 2 * column), "§NaN"), "`N`"),
        (overwritten(&table, (row, 2 * column), "§3"), "`3`"),
        (format!("{plain}\n§{}", "x".repeat(width)), "`x`"),
        (format!("{}\n§what\n{plain}", rows[0]), "`w`"),
        (format!("{plain}\n..§"), "2 columns"),
        (format!("g = {array} §{array}"), "one array"),
        (format!("§{}\n{plain}", "X".repeat(width)), "`X`"),
        (format!("§Board: {plain}"), "`B`"),
        (format!("{plain} §<- last row"), "`<`"),
        (format!("§{}", rows.join(" ")), "some are apart"),
        (
            format!("{}\n0,§,0{}", table.join("\n"), ",0".repeat(width - 3)),
            "empty cell",
        ),
        ("§,,\n,1,\n,,".to_owned(), "empty cells"),
        (
            format!("§{} {width}\n{plain}", height + 1),
            "the size line says",
        ),
        (format!("§-{height} {width}\n{plain}"), "negative"),
        (format!("§1000000000 1000000000\n{plain}"), "too large"),
        (format!("{plain}\n\n§{plain}"), "second board"),
        (format!("{plain}\n\nNext one\n§{plain}"), "second board"),
        (
            format!("{plain}\nS.§S{}", ".".repeat(width - 3)),
            "second start",
        ),
        (
            format!("{plain}\nE.§e{}", ".".repeat(width - 3)),
            "second end",
        ),
        (
            format!(
                "{}\n§2{}",
                table.join("\n").replace('1', "-1"),
                ",0".repeat(width - 1)
            ),
            "no 1",
        ),
        ("§1 2\n0 0".to_owned(), "size or the first row"),
        (format!("grid = §{unclosed}"), "never closed"),
        (format!("{unclosed},[0§]]"), "same length"),
        (format!("{unclosed},§7]"), "`7`"),
        (format!("{array}\n¶{array}"), "second board"),
        ("§x.x\n...\n...".to_owned(), "`x`"),
        ("§é.é\n...\n...".to_owned(), "`é`"),
        ("0,§x,0\n0,0,0".to_owned(), "`x`"),
        ("0 §NaN 0\n0 0 0".to_owned(), "`N`"),
        ("0;0\n0;0\n§none;0".to_owned(), "`n`"),
        ("0 0 0\n0 0 0\n1 §x y".to_owned(), "`x`"),
        ("§10 10".to_owned(), "no rows"),
        ("§1 3\n000\n\n000".to_owned(), "has 2 rows"),
        (format!("{plain}\n\nNext one\n§0 0"), "second board"),
        ("¶Just some words".to_owned(), "no board"),
    ];
    let (faulty, cause) = u.choose(&faults)?;
    let mistake = Mistake::new(faulty, cause);
    mistake.assert_reported(mistake.text.parse::<ObstacleBoard>());
    useful_if(true)
}

/// A size, and some of its cells.
fn list(u: &mut Unstructured) -> Result<(Size, Vec<Cell>)> {
    let size = Size::new(u.int_in_range(1..=12)?, u.int_in_range(1..=12)?);
    let cells = (0..u.int_in_range(1..=5)?).map(|_| grid::cell(u, size));
    Ok((size, cells.collect::<Result<_>>()?))
}

/// A line for each cell, made by filling in the `ROW` and `COLUMN` of `layout`.
fn lines(cells: &[Cell], layout: &str) -> String {
    let line = |cell: &Cell| {
        let (row, column) = (cell.row() + 1, cell.column() + 1);
        layout
            .replace("ROW", &row.to_string())
            .replace("COLUMN", &column.to_string())
    };
    cells.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Every way to write a list gives the same cells.
pub fn list_spellings(u: &mut Unstructured) -> Checked {
    let (size, mut cells) = list(u)?;
    let counted = format!("{} {} {}\n", size.rows(), size.columns(), cells.len());
    let only_count = format!("{}\n", cells.len());
    let (header, layout) = *u.choose(&[
        ("r c\n", "ROW COLUMN"),
        ("row,col\n", "ROW,COLUMN\n"),
        ("r;c\n", "ROW;COLUMN"),
        ("y\tx\n", "ROW\tCOLUMN"),
        ("cell id,cols,rows,cost\n", "rock #1,COLUMN,ROW,"),
        ("id;colIndex;row_idx;note\n", ";COLUMN;ROW;\"a, b; c\""),
        (
            "i,cellCol,RowIndex,blocked\n",
            "1,COLUMN,ROW,true\n2,1,1,false",
        ),
        ("# column row\n", "COLUMN ROW"),
        (&only_count[..], "ROW COLUMN"),
        ("", "{\"col\": COLUMN, \"name\": \"a\", \"row\": ROW}"),
        (&counted[..], "ROW COLUMN"),
        ("col,row\n", "COLUMN,ROW"),
        ("id,Row,Column\n", "7,\"ROW\",COLUMN.0"),
        ("// walls\n| row | col |\n|---|:-:|\n", "| ROW | COLUMN |"),
        ("row column\nsome words\n", "ROW COLUMN.00"),
        ("row,column\n", "ROWe+00,COLUMN0.0E-1"),
        ("3 blocked cells\n", "[ROW, COLUMN],"),
        ("# walls\n", "(ROW, COLUMN) # one"),
        ("My puzzle, no. 1\n\n", "(ROW COLUMN)"),
    ])?;
    let mut text = format!("{header}{}", lines(&cells, layout));
    if text.starts_with('{') && u.arbitrary()? {
        text = format!(
            "{{\"size\": 1, \"blocked\": [{}]}}",
            text.replace('\n', ",\n")
        );
    }
    cells.sort_unstable();
    cells.dedup();
    assert_reads(u, &text, &cells, |input| read_blocked(input, size).unwrap())?;
    useful_if(true)
}

/// A bad list is refused with its cause and place.
pub fn list_faults(u: &mut Unstructured) -> Checked {
    let (size, cells) = list(u)?;
    let (good, rows, columns) = (lines(&cells, "ROW COLUMN"), size.rows(), size.columns());
    let faults = [
        (format!("{good}\n§0 1"), "count from 1"),
        (format!("{good}\n1 §-1"), "count from 1"),
        (format!("{good}\n§{} 1", rows + 1), "which has"),
        (format!("{good}\n1 §{}", columns + 1), "which has"),
        (format!("{good}\n§#N/A,1"), "spreadsheet"),
        (format!("1,§#DIV/0!\n{good}"), "spreadsheet"),
        (format!("{good}\n1 §15e-1"), "whole number"),
        (format!("{good}\n1 §1e11"), "whole number"),
        (format!("§x1 1\n{good}"), "whole number"),
        (format!("1 §one\n{good}"), "whole number"),
        (format!("{good}\n§the end"), "whole number"),
        (format!("{rows} {columns} §1.5\n{good}"), "no more"),
        (format!("1 §x\n{good}"), "whole number"),
        (format!("{good}\n1 §1.5"), "whole number"),
        (format!("{good}\n1§"), "missing"),
        (format!("{good}\n1 1 §1"), "no more"),
        (
            format!("¶{} {columns} {}\n{good}", rows + 1, cells.len()),
            "x",
        ),
        (
            format!("¶{rows} {} {}\n{good}", columns + 1, cells.len()),
            "x",
        ),
        (
            format!("¶{rows} {columns} {}\n{good}", cells.len() + 1),
            "blocked cell",
        ),
        (format!("row,column\n§NaN,1\n{good}"), "whole number"),
        ("id,row,col\n1,§,1".to_owned(), "missing"),
        (format!("§n/a;1\n{good}"), "whole number"),
        (format!("rock 1 §1\n{good}"), "no more"),
        ("¶hello".to_owned(), "two numbers"),
    ];
    let (faulty, cause) = u.choose(&faults)?;
    let mistake = Mistake::new(faulty, cause);
    mistake.assert_reported(read_blocked(mistake.text.as_bytes(), size));
    useful_if(true)
}
