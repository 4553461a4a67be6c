//! Inputs as people and programs really write them.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use quadrille_board::Encoding;
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::run::run;

const CORRIDOR: &str = "######|#@$ .#|######";

/// In each line of `cases.jsonl`, `command` reads `input` from `FILE`, and `right` is the `field` of
/// each line that it must print. With `or_refuse_naming` it may refuse instead, naming that cause.
#[test]
fn no_ordinary_input_gives_a_wrong_answer() {
    let folder = Folder::with(&[("CORRIDOR", CORRIDOR)]);
    for case in include_str!("cases.jsonl").lines() {
        let case: Value = serde_json::from_str(case).unwrap();
        let text = |key: &str| case[key].as_str();
        let encoding: Encoding = text("encoding").unwrap_or("utf-8").parse().unwrap();
        folder.write("FILE", encoding.encode(text("input").unwrap()).unwrap());
        let run = folder.run(&format!("quadrille {}", text("command").unwrap()));
        if let Some(cause) = text("or_refuse_naming").filter(|_| run.code == 2) {
            let message = run.stderr.lines().next().unwrap();
            assert!(
                message.contains(cause.rsplit(' ').next().unwrap()),
                "{case}: {run:?}"
            );
        } else {
            assert_ne!(run.code, 2, "{case}: {run:?}");
            assert_eq!(run.column(text("field").unwrap()), case["right"], "{case}");
        }
    }
}

#[test]
fn a_file_is_judged_whole_and_a_named_encoding_wins() {
    let folder = Folder::with(&[]);
    let encode = |label: &str, text: &str| label.parse::<Encoding>().unwrap().encode(text).unwrap();
    let level = |title: &str| format!("{title}\n\n{CORRIDOR}\n\n");
    let filler = ":: nothing but ASCII\n".repeat(10_000);
    let text = [level("я"), filler, level("Уровень номер два").repeat(3)].concat();
    folder.write("late", encode("cp1251", &text));
    let titles = |line: &str| {
        folder
            .ok(&format!("quadrille sokoban list --json {line}"))
            .column("title")
    };
    assert_eq!(titles("late --level 1"), json!(["я"]));
    assert_eq!(titles("--encoding latin1 --level 1 < late"), json!(["ÿ"]));

    // By itself, the ellipsis would show no encoding.
    let notes =
        "// nothing but ASCII\n".repeat(10_000) + &"// 这是一个推箱子和弹珠的关卡\n".repeat(9);
    folder.write("marbles", encode("gbk", &format!("…\nR#O\n\n{notes}")));
    let solved = folder.ok("quadrille marble solve marbles --json");
    assert_eq!(solved.column("tilts"), json!([3]));

    folder.write("unmarked", encode("utf-16le", &level("Один")));
    folder
        .run("quadrille sokoban list unmarked")
        .is_refusal(&["--encoding"]);
    assert_eq!(titles("unmarked --encoding utf-16le"), json!(["Один"]));
    run("sokoban list --encoding klingon", "").is_refusal(&["unknown encoding"]);
}

#[test]
fn verify_prints_one_line_for_each_line_of_json_lines() {
    let lines = [
        json!({"id": "a", "board": CORRIDOR, "answer": "<answer>Right || Right</answer>"})
            .to_string(),
        json!({"id": 2, "board": ["######", "#@$ .#", "######"], "solution": ["R"]}).to_string(),
        json!({"id": 3, "board": CORRIDOR, "answer": "I give up"}).to_string(),
        json!({"id": 4, "board": CORRIDOR}).to_string(),
        json!({"id": 5, "answer": "RR"}).to_string(),
        r#"{"id": 6, "board":"#.to_owned(),
        json!({"id": [7], "board": CORRIDOR, "answer": "RR", "solution": "L"}).to_string(),
    ];
    let all = run("sokoban verify --json", lines.join("\n"));
    assert_eq!(all.column("id"), json!(["a", 2, 3, 4, 5, null, [7]]));
    assert_eq!(
        (all.column("status"), all.code),
        (
            json!([
                "solved",
                "unfinished",
                "unreadable",
                "unreadable",
                null,
                null,
                "solved"
            ]),
            2
        )
    );
    assert_eq!(run("sokoban verify", &lines[2]).code, 1);
}

#[test]
fn a_stored_solution_in_another_notation_is_unreadable_and_is_converted() {
    let file = format!("{CORRIDOR}\nSolution: 2-3r2\nSolution: RR\n");
    let verified = run("sokoban verify --json", &file);
    assert_eq!(
        (verified.column("status"), verified.code),
        (json!(["unreadable", "solved"]), 1)
    );
    let converted = run("sokoban convert --to sok", &file);
    assert!(converted.code == 0 && converted.stdout.contains("Solution: 2-3r2\n"));
}

#[test]
fn glyphs_are_converted() {
    let gym = run("sokoban convert --to-glyphs reasoning-gym", CORRIDOR).stdout;
    assert_eq!(gym, "+ + + + + +\n+ * @ - X +\n+ + + + + +\n\n");
    let ragen = run(
        "sokoban convert --glyphs reasoning-gym --to-glyphs ragen",
        gym,
    )
    .stdout;
    assert_eq!(ragen, "######\n#PX_O#\n######\n\n");
    run("sokoban convert --to-glyphs box=*", "#@$*.#").is_refusal(&["box-on-goal"]);
    run("sokoban list --glyphs wall=X,box=X", CORRIDOR).is_refusal(&["repeats"]);
    run("sokoban list --glyphs walls", CORRIDOR).is_refusal(&["player-on-goal"]);
}

#[test]
fn answers_come_while_the_pipe_is_still_open() {
    let record = json!({"board": CORRIDOR, "answer": "RR"}).to_string() + "\n";
    let two_levels = "######\n#@$ .#\n######\nSolution: RR\n\n".repeat(2);
    let folder = Folder::with(&[]);
    for verb in ["solve", "verify", "list"] {
        for input in [&record, &two_levels] {
            let mut running = folder.start(&format!("exec quadrille sokoban {verb} --json"));
            let (stdin, stdout) = (running.0.stdin.as_mut(), running.0.stdout.take());
            stdin.unwrap().write_all(input.as_bytes()).unwrap();
            let (sender, answers) = mpsc::channel();
            thread::spawn(move || sender.send(BufReader::new(stdout.unwrap()).lines().next()));
            let answer = answers.recv_timeout(Duration::from_mins(1)).unwrap();
            assert!(
                answer.unwrap().unwrap().starts_with("{\"level\":1,"),
                "{verb}"
            );
        }
    }
}
