//! `quadrille sokoban generate`.

use serde_json::json;

use crate::run::run;

#[test]
fn the_levels_read_back_and_take_the_pushes_that_were_promised() {
    let command = "sokoban generate --size 6x7 --boxes 2 --count 2 --seed 9";
    let (text, records) = (run(command, ""), run(&format!("{command} --json"), ""));
    assert_eq!((text.code, records.code), (0, 0));
    assert!(text.stdout.contains("Title: Seed 9, level 2"), "{text:?}");
    let solved = run("sokoban solve --optimal pushes --json", &text.stdout);
    assert_eq!(solved.column("status"), json!(["solved", "solved"]));
    assert_eq!(solved.column("pushes"), records.column("pushes"));
}

#[test]
fn giving_up_keeps_the_levels_made_so_far() {
    let result = run("sokoban generate --size 3x5 --boxes 1 --count 2 --json", "");
    assert_eq!((result.code, result.column("pushes")), (3, json!([1])));
    assert!(
        result.stderr.contains("after 1 level: found no new"),
        "{result:?}"
    );
}

#[test]
fn impossible_requests_are_refused() {
    run("sokoban generate --size 5x5 --boxes 9", "").is_refusal(&["from 1 to 4"]);
    run("sokoban generate --size 2x9", "").is_refusal(&["2x9", "3 to 64"]);
    run("sokoban generate --size nine", "").is_refusal(&["--size"]);
}

#[test]
fn a_range_bounds_the_optimum() {
    for measure in ["pushes", "moves"] {
        let command = format!("sokoban generate --size 7x7 --boxes 2 --{measure} 9 --quick");
        let levels = run(&format!("{command} --count 3 --seed 1"), "").stdout;
        let solved = run(
            &format!("sokoban solve --optimal {measure} --json"),
            &levels,
        );
        assert_eq!(solved.column(measure), json!([9, 9, 9]));
    }
}

#[test]
fn a_range_that_cannot_be_met_ends_with_the_reason() {
    let refused = |flags| run(&format!("sokoban generate --boxes 3 {flags}"), "");
    refused("--pushes 1-2").is_refusal(&["one push for each box"]);
    refused("--pushes 9- --moves 3-8").is_refusal(&["more pushes than moves"]);
    refused("--moves 9-3").is_refusal(&["--moves", "rising"]);

    let result = run("sokoban generate --size 3x6 --boxes 1 --pushes 5-", "");
    assert_eq!(result.code, 3);
    assert!(
        result.stderr.contains("nearest takes 2 pushes"),
        "{result:?}"
    );
}

#[test]
fn the_shards_of_a_run_are_that_run() {
    // The first of these comes upon many levels twice, and the second upon none.
    for options in ["5x5 --boxes 1 --count 24", "9x9 --boxes 3 --count 4"] {
        let command = format!("sokoban generate --quick --seed 3 --json --size {options}");
        let whole = run(&command, "").stdout;
        for first in 1..=2 {
            let shard = run(&format!("{command} --shard {first}/2"), "");
            assert_eq!(shard.code, 0);
            assert!(
                shard
                    .stdout
                    .lines()
                    .eq(whole.lines().skip(first - 1).step_by(2))
            );
        }
    }
}
