//! Damage stays inside its level.

use quadrille_board::{SokobanBoard, SokobanFormat, SokobanReader};

use crate::support::{Collection, assert_fault};

const MIDDLE: [&str; 6] = ["  ####", "###  #", "#    #", "#@$ .#", "#  ###", "####"];

/// Three levels, of which the second has `rows` and starts on line 7.
fn file(rows: &[impl AsRef<str>]) -> String {
    let rows: Vec<_> = rows.iter().map(AsRef::as_ref).collect();
    format!(
        "; 1\n#####\n#@$.#\n#####\n\n; 2\n{}\n\n; 3\n#####\n#.$@#\n#####\n",
        rows.join("\n")
    )
}

#[track_caller]
fn assert_only_second_is_bad(text: &str, parts: &[&str]) {
    let file = Collection::read(text);
    assert_eq!(
        (file.titles(), file.bad_levels()),
        (vec!["1", "2", "3"], vec![2]),
        "{text}"
    );
    assert_fault(file.levels[1].board(), parts);
    file.assert_survives(text);
}

#[test]
fn another_alphabet_is_an_error_at_its_first_glyph() {
    assert_fault(
        "#####\n#&B.#\n#####".parse::<SokobanBoard>(),
        &["line 2, column 2", "`&`"],
    );
    assert_fault(
        "#####|#&B.#|#####".parse::<SokobanBoard>(),
        &["line 1, column 8", "`&`"],
    );
    assert_fault(
        "#####\n#xyz#\n#####".parse::<SokobanBoard>(),
        &["line 2, column 2", "`x`"],
    );
}

#[test]
fn a_stray_glyph_in_any_cell_is_found_there() {
    for (row, text) in MIDDLE.iter().enumerate() {
        for column in 0..text.len() {
            for glyph in ["X", "?", "é", ":", "\"", "\u{1b}"] {
                let mut rows = MIDDLE.map(str::to_owned);
                rows[row].replace_range(column..=column, glyph);
                assert_only_second_is_bad(
                    &file(&rows),
                    &[&format!("line {}, column {}", row + 7, column + 1)],
                );
            }
        }
    }
}

#[test]
fn a_row_that_is_lost_or_overwritten_does_not_split_its_board() {
    for row in 1..5 {
        for text in [
            "",
            "oops",
            "some words here",
            "; a comment",
            "42",
            "#@$ .#  <- look here",
        ] {
            let mut rows = MIDDLE.to_vec();
            rows.insert(row, text);
            if text.contains('@') {
                rows.retain(|&row| row != MIDDLE[3]);
            }
            let line = rows.iter().position(|&row| row == text).unwrap() + 7;
            assert_only_second_is_bad(&file(&rows), &[&format!("line {line},")]);
        }
    }
}

#[test]
fn an_indented_board_may_be_cut_too() {
    let rows = MIDDLE.map(|row| format!("  {row}"));
    assert_only_second_is_bad(&file(&rows).replace("  #@", "\n  #@"), &["cut in two"]);
}

#[test]
fn damage_at_the_edge_does_not_become_a_note() {
    assert_only_second_is_bad(&file(&["XXXXX", "#@$.#", "#####"]), &["line 7, column 1"]);
    assert_only_second_is_bad(
        &file(&["#####", "#@$.#", "##### the end"]),
        &["line 9, column 7"],
    );
    assert_only_second_is_bad(
        &file(&["#####", "#@$", "#####"]),
        &["line 8, column 4", "stops short"],
    );
    assert_only_second_is_bad(
        &file(&["#####", "#@\t.#", "#####"]),
        &["line 8, column 3", "tab"],
    );
    assert_only_second_is_bad(
        &file(&["5#|#@2($.#|5#"]),
        &["line 7, column 6", "never closed"],
    );
}

#[test]
fn broken_markup_stays_inside_its_level() {
    let slc = Collection::read(file(&MIDDLE)).write(SokobanFormat::Slc);
    for (sound, broken) in [
        ("<L>#    #</L>", "<L>#    #"),
        ("<L>#    #</L>", "#    #</L>"),
        ("<L>#    #</L>", "#    #"),
        ("<L>#    #", "<L>|    #"),
        ("<L>#    #", "<L>#  < #"),
        ("<L>#    #", "<L a=\">#    #"),
        ("<L>#    #", "<L>#&wall;#"),
    ] {
        assert_only_second_is_bad(&slc.replace(sound, broken), &[]);
    }
}

#[test]
fn a_truncated_slc_file_says_so() {
    let slc = Collection::read(file(&MIDDLE)).write(SokobanFormat::Slc);
    assert_eq!(
        Collection::read(&slc[..slc.find("#@$ .#").unwrap()]).bad_levels(),
        [2]
    );
    let cut = &slc[..slc.rfind("<Level ").unwrap()];
    assert_fault(
        SokobanReader::new(cut.as_bytes()).nth(2).unwrap(),
        &["may be missing"],
    );
}

#[test]
fn a_file_with_no_level_is_an_error() {
    for text in [
        "",
        "\n\n",
        "Just words\n#####\n",
        "<?xml version=\"1.0\"?>\n<SokobanLevels></SokobanLevels>",
    ] {
        let mut reader = SokobanReader::new(text.as_bytes());
        assert_fault(reader.next().unwrap(), &["line 1", "no level"]);
        assert!(reader.next().is_none());
    }
}
