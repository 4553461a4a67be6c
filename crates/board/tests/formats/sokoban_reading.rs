//! Sound Sokoban files, and the traps in them.

use quadrille_board::{Cell, Direction, Moves, SokobanBoard, SokobanReader};

use crate::support::{Collection, assert_fault};

const BOARD: &str = "#####\n#@$.#\n#####";
const ROWS: &str = "#####|#@$.#|#####";

/// Reads `file` with a small board in place of each `BOARD`.
#[track_caller]
fn read(file: &str) -> Collection {
    Collection::read(file.replace("BOARD", BOARD))
}

#[track_caller]
fn assert_titles(file: &str, titles: &[&str]) {
    let file = read(file);
    assert_eq!(file.titles(), titles);
    assert!(
        file.boards().iter().all(|board| board == ROWS),
        "{:?}",
        file.boards()
    );
}

/// The title and moves of each game of the first level.
#[track_caller]
fn games(file: &str) -> Vec<String> {
    let file = read(file);
    let show = |game: &quadrille_board::SavedGame| {
        let moves = game
            .moves()
            .map_or_else(|error| error.to_string(), |moves| moves.to_string());
        format!("{}={moves}", game.title().unwrap_or_default())
    };
    file.levels[0].games().iter().map(show).collect()
}

#[test]
fn a_board_needs_no_wall() {
    for (text, rows) in [
        ("@---\n-$-.\n----\n", 3),
        ("-$-.\n@---\n", 2),
        ("@\n $ .\n", 2),
        ("---\n-@-\n-$-\n-.-\n", 4),
    ] {
        let file = read(text);
        let heights = file
            .levels
            .iter()
            .map(|level| level.board().unwrap().rows().count());
        assert_eq!(heights.collect::<Vec<_>>(), [rows], "{text}");
    }
}

#[test]
fn every_spelling_of_a_board_is_the_same_board() {
    for text in [
        "#####\n#pb.#\n#####",
        "5#\n#@$.#\n2(2#)#",
        "5#|#@$.#|5#|",
        "5#|\n#@$.#|\n5#",
        "5#|#@$.#\n5#",
        "#####__\n#@$.#--\n#####",
        "#####\n\n#@$.#\n\n#####",
        "    #####|#@$.#|#####",
        "\"#####|#@$.#|#####\"",
        "    private String map = \"#####|#^$.#|#####\"; // small",
        "level('#####|#@$.#|#####')",
        "“#####|#@$.#|#####”",
        "map: #####|#@$.#|#####",
        "map = \"#####|\" +\n  \"#@$.#|\" +\n  \"#####\";",
        "[\n  \"#####\",\n  \"#@$.#\",\n  \"#####\"\n]",
        "{\"rows\":[\"#####\",\"#@$.#\",\"#####\"]}",
        "----\nBOARD\n----\n...",
        "#   #   #   #   #\n#   @   $   .   #\n#   #   #   #   #",
        "##### | #@$.# | #####",
        "1 #####\n\n2 #@$.#\n\n3 #####",
        r"'\n#####\r\n#@$.#\r\n#####\n'",
        r##"{"board": "#\t#\t#\t#\t#\n#\t\u0040\t$\t.\t#\n#\t#\t#\t#\t#"}"##,
        "array([['#', '#', '#', '#', '#'],\n  ['#', '@', '$', '.', '#'],\n  ['#', '#', '#', '#', '#']], dtype='<U1')",
    ] {
        assert_eq!(read(text).boards(), [ROWS], "{text}");
    }
}

#[test]
fn a_quoted_row_with_spaces_is_no_list_of_cells() {
    let file = read("m = [\n  '#######',\n  '# @ $ #',\n  '#  .  #',\n  '#######',\n]");
    assert_eq!(file.boards(), ["#######|# @ $ #|#  .  #|#######"]);
}

#[test]
fn arrows_give_the_facing_and_print_back() {
    for (arrow, direction) in "<^>v".chars().zip(Direction::ALL) {
        let text = format!("#####\n#{arrow}$.#\n#####");
        let board: SokobanBoard = text.parse().unwrap();
        assert_eq!((board.facing(), board.to_string()), (Some(direction), text));
    }
}

#[test]
fn rows_may_be_empty_or_hold_no_wall() {
    assert_eq!(
        read("  *\n ***\n-\nBOARD").boards(),
        [format!("  *| ***||{ROWS}")]
    );
    assert_eq!(
        read("####\n#PB#\n#b-#\n####").boards(),
        ["####|#+*#|#$ #|####"]
    );
}

#[test]
fn the_edge_may_stand_in_for_walls() {
    assert_eq!(read("@$.").boards(), ["@$."]);
    assert_eq!(read("--.\n@$-\n---").boards(), ["  .|@$|"]);
}

#[test]
fn levels_need_no_blank_line_between_them() {
    assert_titles(
        "; 1\nBOARD\n; 2\nBOARD\n3\nBOARD\n-----\n\nBOARD",
        &["1", "2", "3", "-----"],
    );
    assert_titles(&format!("{ROWS}\n{ROWS}\n"), &["", ""]);
    assert_titles("BOARD\r\n\r\nBOARD", &["", ""]);
}

#[test]
fn titles_that_look_like_rows_moves_or_xml_are_titles() {
    for title in [
        "7",
        "30-8-55",
        "16.07.2000 - 31.07.2000",
        "#50 (3)",
        "# 2",
        "B",
        "D",
        "L1",
        "***",
        "> SE 1",
        "<?xml version=\"1.0\"?>",
    ] {
        assert_titles(
            &format!("{title}\n\nBOARD\n\n{title}\n\nBOARD"),
            &[title, title],
        );
    }
    assert_titles(
        "#1\nBOARD\n\n2\nBOARD\n\nB\nBOARD\n\ndull\nBOARD",
        &["#1", "2", "B", "dull"],
    );
}

#[test]
fn position_decides_what_is_a_title() {
    assert_titles(
        "Notes\nmore notes\n\nBOARD\nA note\n\nTwo\n\nBOARD\n\nA note\nmore\nBOARD",
        &["", "Two", ""],
    );
    assert_titles(
        "BOARD\nAuthor: Nobody\n\nBOARD\nTime: 3\n\nBOARD",
        &["", "", ""],
    );
    assert_titles("; 1\n\nBOARD\n\n; 2\n'Name'\n\nBOARD", &["1", "2"]);
    assert_titles("BOARD\n; 1\n\nBOARD\n; 2\n", &["1", "2"]);
    assert_titles("##########\n# My set #\n##########\n\nOne\nBOARD", &["One"]);
}

#[test]
fn a_title_key_may_stand_above_or_below() {
    assert_titles("BOARD\nTitle: A\n\nBOARD\n\nTITLE:B\n", &["A", "B"]);
    assert_titles("Title: A\nAuthor: X\nBOARD\n\nTitle: B\nBOARD", &["A", "B"]);
    assert_titles("Title: A\n\nBOARD\n\nTitle: B\n\nBOARD", &["A", "B"]);
    let file = read("Title: Set\n\n;Level 1\nBOARD\nTitle: A\nTitle: again\nAuthor: X\n");
    let level = file.levels[0].description();
    assert_eq!(
        (file.description.title(), level.title(), level.author()),
        (Some("Set"), Some("A"), Some("X"))
    );
    assert_eq!(level.notes(), ";Level 1\nTitle: again");
}

#[test]
fn a_comment_block_holds_anything_until_its_end() {
    let file =
        read(":: hidden\nCollection: Set\n\nBOARD\ncomment:\nRRR\n\nBOARD\nComment_end:\n\nBOARD");
    assert_eq!(
        (file.description.title(), file.description.notes()),
        (Some("Set"), "")
    );
    assert_eq!(file.levels.len(), 2);
    assert_eq!(
        file.levels[0].description().notes(),
        format!("RRR\n\n{BOARD}")
    );
    assert_titles(
        "BOARD\nComment:\nnever ended\n\nTwo\nBOARD\nComment:\nended\nComment-End:",
        &["", "Two"],
    );
}

#[test]
fn games_are_found_with_their_titles() {
    assert_eq!(
        games("BOARD\n\nFirst\n\nl r\n2(2R)\nA note\n\nSecond\nuuuuuuuuuuuuuuu1\n0d\n\nlr"),
        [
            "First=lrRRRR",
            &format!("Second={}{}", "u".repeat(15), "d".repeat(10)),
            "=lr"
        ]
    );
    assert_eq!(
        games("BOARD\nAuthor: X\nSolution\nR\nNext\nBOARD"),
        ["Solution=R"]
    );
    assert_eq!(
        read("BOARD\n\nSaved\nlr*2R").levels[0].games()[0].position(),
        Some(2)
    );
}

#[test]
fn a_damaged_game_is_an_error_and_not_a_note() {
    assert!(
        games("BOARD\n\nSolution\nRRxR")[0]
            .starts_with("Solution=line 6, column 3: unknown glyph `x`")
    );
    let wrapped = games("BOARD\n\nGame\nlrlrlrlrlr\nlrlr?rlrlr\nlrlr");
    assert!(
        wrapped.len() == 1 && wrapped[0].contains("line 7, column 5"),
        "{wrapped:?}"
    );
}

#[test]
fn a_solution_in_another_notation_is_unreadable_and_is_carried_over() {
    let lines = "Solution: 7-2l3,2-2r1d1\nSolution: undefined\nSolution: d5r10\nSolution: R2, U";
    let file = read(&format!(
        "BOARD\n{lines}\nSolution: R,R\nSolution: 29/6\nMoves: 29"
    ));
    let level = &file.levels[0];
    let readable = level.games().iter().map(|game| game.moves().is_ok());
    assert!(readable.eq([false, false, false, false, true]));
    assert_eq!(level.description().notes(), "Solution: 29/6\nMoves: 29");
    file.assert_survives("other notations");
    let written = file.write(quadrille_board::SokobanFormat::Sok);
    assert!(
        lines.lines().all(|line| written.contains(line)),
        "{written}"
    );
}

#[test]
fn other_games_are_named_as_unsupported() {
    let file = read(
        "BOARD\n\nBack\n[]Urrd\n\n######\n#@$.@#\n######\n\nPair\n{rrr}L\n\nBOARD\nGame: Hexoban",
    );
    assert_fault(
        file.levels[0].games()[0].moves(),
        &["reverse-mode", "unsupported"],
    );
    assert_fault(
        file.levels[1].board(),
        &["line 9, column 5", "second player", "unsupported"],
    );
    assert!(
        file.levels[1].games()[0]
            .moves()
            .unwrap_err()
            .is_unsupported()
    );
    assert!(file.levels[2].board().unwrap_err().is_unsupported());
    file.assert_survives("unsupported levels");
}

#[test]
fn a_list_of_moves_can_be_taken_apart() {
    let mut moves: Moves = "l2U".parse().unwrap();
    assert_eq!((moves.len(), moves.as_slice().len()), (3, 3));
    assert!(moves.directions().map(Direction::letter).eq("LUU".chars()));
    assert_eq!(moves.pop().map(quadrille_board::Move::letter), Some('U'));
    assert!(!moves.is_empty());
    moves.truncate(0);
    assert!(moves.is_empty());
}

#[test]
fn faulty_moves_are_located() {
    for (text, parts) in [
        ("ll?", ["column 3", "`?`"]),
        ("l\nr3", ["line 2, column 2", "count"]),
        ("2(lr", ["column 1", "never closed"]),
        ("l)", ["column 2", "no group"]),
        ("0l", ["column 1", "at least 1"]),
        ("l*r*", ["column 4", "second `*`"]),
    ] {
        assert_fault(text.parse::<Moves>(), &parts);
    }
}

#[test]
fn slc_is_read_whatever_its_schema_says() {
    let file = Collection::read(
        b"<?xml version='1.0' encoding='ISO-8859-1'?>\n<!DOCTYPE SokobanLevels SYSTEM \"SokobanLev.dtd\">\n\
          <SokobanLevels><Title>R &amp; D & co</Title><Email>a@example.org</Email>\
          <LevelCollection Copyright=\"Zo\xeb\"><!-- <Level Id=\"no\"> -->\
          <Level Id=\"&lt;1&#x3e;\" Width=\"9\"><L> ####</L><L>#&#64;$.#</L><L><![CDATA[#####]]></L><L/></Level>\
          </LevelCollection></SokobanLevels>",
    );
    let set = &file.description;
    assert_eq!(
        (set.title(), set.author(), set.notes()),
        (Some("R & D & co"), Some("Zoë"), "Email: a@example.org")
    );
    assert_eq!(
        (file.titles(), file.boards()),
        (vec!["<1>"], vec![" ####|#@$.#|#####".to_owned()])
    );
}

#[test]
fn a_later_fault_is_shown_where_its_cell_stood() {
    for (text, place) in [
        ("Title\n>  #####\n>  #@$.#\n>  #####", (3, 6)),
        ("x = \"#####|#@$.#|#####\"", (1, 14)),
    ] {
        let error = text
            .parse::<SokobanBoard>()
            .unwrap()
            .error_at(Some(Cell::new(1, 2)), "here");
        assert_eq!((error.line(), error.column()), place);
    }
}

#[test]
fn figures_after_moves_never_make_them_a_note() {
    for layout in ["Solution: MOVES", "Answer: MOVES", "\nSolution\nMOVES"] {
        let stored = |moves| games(&format!("BOARD\n{}", layout.replace("MOVES", moves)));
        for moves in ["lR (2 moves, 1 push)", "`lR`", "**lR** (2/1)"] {
            assert!(stored(moves)[0].ends_with("=lR"), "{layout}: {moves}");
        }
        assert!(stored("lR in 2 moves")[0].contains("unknown glyph"));
    }
}

#[test]
fn row_labels_in_any_other_form_are_named() {
    for text in [
        "A #####\nB #@$.#\nC #####",
        "[0] #####\n[1] #@$.#\n[2] #####",
        "y=1 #####\ny=2 #@$.#\ny=3 #####",
    ] {
        assert_fault(text.parse::<SokobanBoard>(), &["row numbers"]);
    }
    let glued = read(" 9  ###\n10###.#\n11#@$ #");
    assert_eq!(glued.boards(), ["  ###|###.#|#@$ #"]);
}

#[test]
fn the_columns_of_a_table_are_known_by_their_names() {
    let file = read(
        "Solution;ID;Board;name\nR,R;7;\"  ###\n#@$.#\n#####\";\"A \"\"B\"\"\"\n;;;\n\
         ;007;5#|#@$.#|5#\nR;x;\n",
    );
    let ids = file.levels.iter().map(|level| level.id().unwrap());
    assert!(ids.eq(["7", "\"007\"", "\"x\""]));
    assert_eq!(file.titles(), ["A \"B\"", "", ""]);
    assert_eq!(file.boards()[..2], ["  ###|#@$.#|#####", ROWS]);
    assert_eq!(file.levels[0].games()[0].moves().unwrap().len(), 2);
    assert!(file.levels[1].games().is_empty());
    assert_fault(file.levels[2].board(), &["line 7", "no board"]);
}

#[test]
fn row_numbers_may_grow_a_digit() {
    let rows = ["  ####", "###  #", "#@$ .#", "#   ##", "#####"];
    let forms: [fn(usize) -> String; 6] = [
        |n| format!("{n} "),
        |n| format!("{n}: "),
        |n| format!("{n}  "),
        |n| format!("{n:2} "),
        |n| format!("{n:<2} "),
        |n| format!("{:<4}", format!("{n}|")),
    ];
    for (label, first) in forms
        .iter()
        .flat_map(|label| (6..9).map(move |n| (label, n)))
    {
        let text: String = (first..)
            .zip(rows)
            .map(|(n, row)| label(n) + row + "\n")
            .collect();
        assert_eq!(read(&text).boards(), [rows.join("|")], "{text}");
    }
}

#[test]
fn row_numbers_are_no_cells_where_digits_are_glyphs() {
    let glyphs = "wall=1,floor=0,goal=2,box=3,player=4".parse().unwrap();
    for text in [
        "1 | 11111\n2 | 10001\n3 | 14321\n4 | 11111",
        "  01234\n0 11111\n1 10001\n2 14321\n3 11111",
        ",0,1,2,3,4\n0,1,1,1,1,1\n1,1,0,0,0,1\n2,1,4,3,2,1\n3,1,1,1,1,1",
        "4 1 1 1 1 1\n3 1 0 0 0 1\n2 1 4 3 2 1\n1 1 1 1 1 1",
        "1 1 1 1 1\n1 0 0 0 1\n1 4 3 2 1\n1 1 1 1 1",
    ] {
        let levels = SokobanReader::new(text.as_bytes()).with_glyphs(glyphs);
        let boards: Vec<_> = levels
            .map(|it| it.unwrap().board().unwrap().to_string())
            .collect();
        assert_eq!(boards, ["#####\n#   #\n#@$.#\n#####"], "{text}");
    }
}

#[test]
fn rows_that_run_together_are_refused() {
    for text in [
        "##### #@$.# #####",
        r##"{"width": 3, "board": "#@##$##.#"}"##,
        r##"{"cols": 3, "grid": ["@", "$", ".", "#", "#", "#"]}"##,
    ] {
        assert_fault(read(text).levels[0].board(), &["rows", "part them"]);
    }
}

#[test]
fn a_record_may_name_its_variant() {
    let file = read(&format!(r#"{{"game": "hexoban", "board": "{ROWS}"}}"#));
    assert!(file.levels[0].board().unwrap_err().is_unsupported());
}

#[test]
fn a_row_of_marks_under_the_title_solution_stays_a_row() {
    for row in ["****|", "4*|", "2(**)|"] {
        let file = read(&format!("Solution\n\n{row}\n@$.-|\n----|"));
        let board = file.levels[0].board().unwrap();
        assert_eq!(board.grid().size().rows(), 3, "{row}");
    }
}

#[test]
fn no_text_under_a_solution_is_passed_over() {
    for title in [
        "Solution:\n",
        "Solution:\n\n",
        "Solution 2/1\n\n",
        "Solution = ",
        "Moves: ",
    ] {
        for moves in ["R-R", "east east", "R x2", "Step 1: up", "lR # best"] {
            let level = format!("BOARD\n{title}{moves}\n\n");
            let file = read(&level.repeat(2));
            let unreadable = file.levels.iter().map(|it| it.games()[0].moves().is_err());
            assert!(unreadable.eq([true, true]), "{level}");
            file.assert_survives(&level);
        }
    }
    assert_titles(
        "One\n\nBOARD\nSolution:\n\nTwo\n\nBOARD\nSolution:\n\nThree\nBOARD",
        &["One", "Two", "Three"],
    );
    assert_eq!(games("BOARD\nSolution:\n\nMine\nlR"), ["Mine=lR"]);
    assert_eq!(
        games("BOARD\nSolution:\n\nSolution 2/1\n\nlR"),
        ["Solution 2/1=lR"]
    );
}

#[test]
fn a_number_that_may_be_no_count_is_refused() {
    for text in [
        "u R2 d",
        "4 uRRd",
        "4\nuRRd",
        "1 u 2 R 3 R",
        "1 u\n2 R\n3 R",
    ] {
        assert_fault(text.parse::<Moves>(), &["may be no count"]);
    }
    for text in ["u 2R d", "up, 2 right, down", "1 u 2 r 1 d", "u2\nrd"] {
        assert_eq!(text.parse::<Moves>().map(|it| it.len()), Ok(4), "{text}");
    }
}
