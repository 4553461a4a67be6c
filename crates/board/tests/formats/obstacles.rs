//! Obstacle boards and lists of blocked cells.

use quadrille_board::{Cell, FirstLine, ObstacleBoard, Size, read_blocked};

use crate::support::assert_fault;

#[track_caller]
fn assert_reads(text: &str, board: &str) {
    assert_eq!(
        text.parse::<ObstacleBoard>().map(|board| board.to_string()),
        Ok(board.to_owned()),
        "{text}"
    );
}

#[test]
fn every_spelling_of_a_board_is_the_same_board() {
    for text in [
        "3\n...\n.*.\n...",
        "3 3\n\n. . .\n. # .\n. . .",
        "...|.#.|...",
        "...\n\n.#.\n\n...",
        "Grid 1\n000\n010\n000",
        "Map\n...\n.#.\n...\nAnswer: 2",
        "3\n0 0 0\n0 1 0\n0 0 0",
        "3,3\n0,0,0\n0,1,0\n0,0,0",
        "Input: obstacleGrid = [[0,0,0],[0,1,0],[0,0,0]]\nOutput: 2",
        "int[][] grid = {\n  {0, 0, 0},\n  {0, 1, 0},\n  {0, 0, 0},\n};",
        "[0, 0, 0]\n[0, 1, 0]\n[0, 0, 0]",
        "8: 000\n9: 010\n10: 000",
        "Level 100\n000\n010\n000",
        "0,0,0,\n0,1,0,\n0,0,0,",
    ] {
        assert_reads(text, "...\n.#.\n...");
    }
}

#[test]
fn a_two_switches_the_legend() {
    assert_reads("[[1,0,0],[0,-1,2]]", "S..\n.#E");
    assert_reads("1 0 0\n0 -1 2", "S..\n.#E");
    assert_reads("[[1,2]]", "SE");
}

#[test]
fn a_first_row_of_numbers_is_not_taken_for_a_size() {
    assert_reads("0 1\n0 0", ".#\n..");
    assert_reads("10\n00", "#.\n..");
    assert_reads("2 2\n0 1\n0 0", ".#\n..");
    assert_reads("2\n0 1\n0 0", ".#\n..");
    assert_reads("0", ".");
    assert_reads("[[1],[0]]", "#\n.");
    assert_fault(
        "1 2\n0 0".parse::<ObstacleBoard>(),
        &["line 1", "size or the first row"],
    );
}

#[test]
fn a_bad_board_is_refused_with_its_cause_and_place() {
    for (text, parts) in [
        ("", ["line 1", "empty"]),
        ("...\n.x.\n...", ["line 2, column 2", "`x`"]),
        ("xx.\n...", ["line 1, column 1", "`x`"]),
        ("...\nxxx", ["line 2, column 1", "`x`"]),
        ("...\n..\n...", ["line 2, column 3", "2 columns"]),
        ("3 3\n...\n...", ["line 1", "says 3 rows"]),
        ("-2 3\n...\n...", ["line 1", "negative"]),
        ("1000000000 1000000000\n.", ["line 1", "too large"]),
        ("1000000000 1000000000", ["line 1", "too large"]),
        ("10 20\n", ["line 1", "size line"]),
        ("..\n..\n\n..\n..", ["line 4", "second board"]),
        ("NaN,0,0\n0,1,0", ["line 1, column 1", "`N`"]),
        ("NaN,1,1\n0,0,0", ["line 1, column 1", "`N`"]),
        ("NA, NA, NA\n0, 0, 0", ["line 1, column 1", "`N`"]),
        ("0;0;0\n0;0;0\nNaN;0;NaN", ["line 3, column 1", "`N`"]),
        ("0,0\n0,0\n0,none", ["line 3, column 3", "`n`"]),
        (",0,0\n0,1,0\n0,0,0", ["line 1", "2 columns"]),
        ("[0 0 1; 0 0 0]", ["line 1", "some are apart"]),
        ("{\"grid\": [[0]], \"start\": 1}", ["column 26", "ignored"]),
        ("0,-1\n0,0", ["column 3", "-1"]),
        ("S  \n # \n  E", ["line 2", "spaces may stand for floor"]),
        ("0,0,0\n1,0,0\n2,0,0", ["line 3, column 1", "row numbers"]),
        ("10,11,12\n0,0,0", ["line 2", "same length"]),
        ("Board: ...\n.#.\n...", ["line 1, column 1", "`B`"]),
        ("g = \"\"\"0000\n0100\n0000", ["line 1, column 1", "`g`"]),
        ("...\n.#.\n... <- the last row", ["line 3, column 5", "`<`"]),
        ("a,b,c\n0,0,\n0,1,", ["line 2, column 5", "empty cell"]),
        (
            "{\"width\": 2, \"board\": \"...#\"}",
            ["column 23", "run together"],
        ),
        ("S.S", ["column 3", "second start"]),
        ("[[0,3]]", ["column 5", "`3`"]),
        ("[[0,2]]", ["column 5", "no 1"]),
        ("[[0,0],[0,1]", ["column 1", "never closed"]),
        ("[[0,0],[0]]", ["line 1", "same length"]),
        ("[[0,0]]\n[[0,1]]", ["line 2", "second board"]),
    ] {
        assert_fault(text.parse::<ObstacleBoard>(), &parts);
    }
}

#[test]
fn every_spelling_of_a_list_is_the_same_list() {
    for text in [
        "1 4\n3 2",
        "3,2\n1,4\n3,2",
        "r;c\n1;4\n\n3;2",
        "x\ty\n1\t4\n3\t2",
        "3 4 2\n1 4\n3 2",
        "col,row\n4,1\n2,3",
        "id,row,column\n7,\"1\",4.0\n8,3,2",
        "blocked = [(1, 4), (3, 2)]",
        "{\"blocked\": [[1, 4], [3, 2]]}",
        "\trow\tcol\n0\t1\t4\n1\t3\t2",
        "note,row,col\n\"two\nlines\",1,4\n,3,2",
        "i,RowIndex,cellCol\n2,1,4\n1,3,2",
        "r,c,row\n1,4,2\n3,2,1",
        "name,row,col\na;b,1,4\nc,3,2",
        "row,col,blocked\n1,4,1\n2,2,0\n3,2,True",
        "{\"rows\": 3, \"cols\": 4, \"cells\": [[1, 4], [3, 2]]}",
        "{\"col\": [4, 2], \"row\": [1, 3]}",
        "row,col,Is Wall\n1,4,Y\n2,2,N\n3,2,Y",
        "row,col,free\n1,4,0\n2,2,1\n3,2,0",
        "wall,row,col\n0,1,4\n1,3,2",
        "2 blocked cells \t \n[1, 4], \t \n[3, 2], \t ",
        "# walls\n(1, 4)\n(3, 2) # last",
    ] {
        let cells = read_blocked(text.as_bytes(), Size::new(3, 4)).expect(text);
        assert_eq!(cells, [Cell::new(0, 3), Cell::new(2, 1)], "{text}");
    }
}

#[test]
fn a_list_reaches_every_cell_of_the_largest_grid() {
    let (last, size) = (usize::MAX, Size::new(usize::MAX, 2));
    let cells = read_blocked(format!("{last} 2 1\n{last} 1").as_bytes(), size).unwrap();
    assert_eq!(cells, [Cell::new(last - 1, 0)]);
    let past = format!("{last}0");
    assert_fault(
        read_blocked(format!("{past} 1").as_bytes(), size),
        &[&past, "which has"],
    );
}

#[test]
fn a_bad_list_is_refused_with_its_cause_and_place() {
    for (text, parts) in [
        ("1 1\n0 2", ["line 2, column 1", "count from 1"]),
        ("1 5", ["line 1, column 3", "4 columns"]),
        ("1 x\n2 2", ["line 1, column 3", "whole number"]),
        ("1 1\n2", ["line 2, column 2", "missing"]),
        ("1 1\n2 2 2", ["line 2, column 5", "no more"]),
        ("5 4 1\n1 1", ["line 1", "5x4"]),
        ("3 4 2\n1 1", ["line 1", "1 blocked cell"]),
        (
            "row,column\nNaN,3\n1,1",
            ["line 2, column 1", "whole number"],
        ),
        ("n/a;3\n1;1", ["line 1, column 1", "whole number"]),
        ("row=1,col=2", ["line 1", "two numbers"]),
        ("row,col\nB2", ["line 2", "two numbers"]),
        ("rock 1 2\n2 2", ["line 1", "no more"]),
        (
            "{\"row\": [1, 2], \"col\": [1]}",
            ["line 1", "column is missing"],
        ),
        ("id,row,col\na,1,1\nTotal,1,1", ["line 3", "totals"]),
        ("row,col,blocked\n1,1,", ["line 2", "true or false"]),
        ("start (1, 1)\n(2, 2)", ["line 1", "no blocked cell"]),
        ("hello", ["line 1", "two numbers"]),
    ] {
        assert_fault(read_blocked(text.as_bytes(), Size::new(3, 4)), &parts);
    }
}

#[test]
fn small_boards_are_told_from_the_lines_beside_them() {
    for (text, rows) in [
        ("000", "..."),
        ("0 0", ".."),
        ("1 0", "#."),
        ("1", "#"),
        ("1 2", "SE"),
        ("1 0 2", "S.E"),
        ("1 1\n0", "."),
        ("2 2\n0 0\n0 0", "..|.."),
        ("2\n00\n00", "..|.."),
        ("1 0\n0 0\n0 2", "S.|..|.E"),
        ("10\n00\n02", "S.|..|.E"),
        ("1 3\n\n0 0 0", "..."),
        ("1 2\n\n..", ".."),
        ("1 2\n..", ".."),
        ("3 3\n...\n\n...\n...", "...|...|..."),
        ("S*\n.e", "S#|.E"),
        ("abc\n...\n...", "...|..."),
        ("...\nab", "..."),
        ("...\n\nabc", "..."),
        ("...\n; ...", "..."),
        ("0 0\n0 0\nSum 3", "..|.."),
        ("0 0 0\n0 0 0\nOutput: 3", "...|..."),
        ("0,0,0\n0,0,0\nrow,col,1", "...|..."),
        ("31/01/2024\n0 0\n0 0", "..|.."),
        ("1.2.2024\n...", "..."),
        ("Test - 1\n0 0 0", "..."),
        ("a,b,c\n0,0,0", "..."),
        (",,\n0,0,0", "..."),
        ("Level 10\n0 0\n0 0", "..|.."),
        ("# 1\n0 0 0", "..."),
        ("[1] A source\n...", "..."),
        ("a[0, 1] = 1\n...", "..."),
        ("int f() {\n...\n}", "..."),
        ("[0,0,0]", "..."),
        ("[[1,2]]", "SE"),
        ("[[1],[0]]", "#|."),
        ("[0 0]\n[0 1]", "..|.#"),
        ("grid = [\n[0,0],\n[0,1]\n]", "..|.#"),
        ("[[0,0],[0,1]] // two]", "..|.#"),
        ("0,1\n0,0", ".#|.."),
        ("S\t\t\n\t\t\n\t#\tE", "S..|...|.#E"),
        ("2 3\n,,\n,1,", "...|.#."),
        ("0,1,2,3\n0,0,0,1", "...#"),
        ("0,1,2\n0,1,0\n0,0,0", ".#.|..."),
        ("\"\",\"V1\",\"V2\"\n\"1\",0,0\n\"2\",1,0", "..|#."),
        ("[[0. 1.]\n [0. 0.]]", ".#|.."),
        ("0,0\n,\n0,1\n,", "..|.#"),
        ("0|0|1\n0|1|0", "..#|.#."),
        ("+---+\n|S.#|\n|..E|\n+---+", "S.#|..E"),
        ("| S | |\n|---|---|\n| | E |", "S.|.E"),
        (",A,B\n1,S,#\n2,,E", "S#|.E"),
        ("x,y,z\n0,0,1", "..#"),
        ("2 2\n..\n..\n2", "..|.."),
        ("..\n..\n\nOutput:\n2", "..|.."),
        ("1 S..\n2 .#E", "S..|.#E"),
        ("[[\"S\", null], [\"#\", \"E\"]]", "S.|#E"),
    ] {
        assert_reads(text, &rows.replace('|', "\n"));
    }
}

#[test]
fn a_header_that_leaves_the_order_open_is_refused_where_the_order_matters() {
    let read =
        |text: &str, choice: FirstLine| choice.read_blocked(text.as_bytes(), Size::new(3, 4));
    for text in ["x,y\n1,2", "Spalte;Zeile\n1;2", "[{\"x\": 1, \"y\": 2}]"] {
        assert_fault(
            read(text, FirstLine::Either),
            &["line 1", "header", "--first-line"],
        );
        assert_eq!(read(text, FirstLine::Header).unwrap(), [Cell::new(0, 1)]);
    }
    assert_eq!(
        read("x,y\n1,4", FirstLine::Either).unwrap(),
        [Cell::new(0, 3)]
    );
}

#[test]
fn a_damaged_row_after_a_wall_is_no_note() {
    let error = "####\n....\n####\nxxxx"
        .parse::<ObstacleBoard>()
        .unwrap_err();
    assert!(error.to_string().contains("`x`"), "{error}");
}
