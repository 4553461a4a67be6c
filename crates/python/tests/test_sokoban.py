import dataclasses
import pickle
from xml.etree import ElementTree

import pytest

import quadrille
from quadrille.sokoban import Level, generate, load, loads, solve_all

CORRIDOR = Level("#######|#@$ . #|#######")
TWO_BOXES = Level("######|#@   #|# $$ #|# .. #|######")


def test_a_level_is_the_same_however_it_is_given():
    assert Level(CORRIDOR.rows) == Level(str(CORRIDOR)) == eval(repr(CORRIDOR)) == CORRIDOR
    for glyphs in ["ragen", "reasoning-gym", "wall=X"]:
        assert {Level(CORRIDOR.text(glyphs), glyphs=glyphs)} == {CORRIDOR}
    assert CORRIDOR != TWO_BOXES
    assert (TWO_BOXES.size, TWO_BOXES.boxes) == ((5, 6), 2)


def test_a_file_gives_its_titles_and_games(tmp_path):
    path = tmp_path / "levels.sok"
    path.write_text(f"Żółw\n\n{CORRIDOR}\n\nSolution\nRR\n\nTwo\n\n{TWO_BOXES}\n", "utf-16")
    levels = load(path)
    assert levels == [CORRIDOR, TWO_BOXES]
    assert (levels[0].title, levels[0].solutions) == ("Żółw", ("RR",))
    with pytest.raises(FileNotFoundError):
        load(tmp_path / "missing.xsb")


def test_a_fault_has_its_place(tmp_path):
    path = tmp_path / "bad.xsb"
    path.write_text(f"{CORRIDOR}\n\n#####\n#@$?#\n#####\n")
    with pytest.raises(quadrille.ParseError, match=r"bad\.xsb, line 6, column 4") as caught:
        load(path)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, error.column, str(error)) == (6, 4, str(caught.value))
    assert load(path, skip_damaged=True) == [CORRIDOR]


def test_a_search_has_three_outcomes():
    solved, dead = solve_all([TWO_BOXES, "#####|#$@.#|#####"], optimal="moves")
    assert (solved.status, solved.solution, solved.moves, solved.pushes) == (
        "solved",
        "rDurD",
        5,
        2,
    )
    assert (dead.status, dead.reason, dead.stuck) == ("unsolvable", "dead_square", [[2, 2]])
    stopped = TWO_BOXES.solve("pushes", node_limit=0)
    assert (stopped.status, stopped.limit, stopped.lower_bound) == ("limit", "node", 2)
    assert solve_all([]) == []


@pytest.mark.parametrize(
    "answer",
    [
        "RR",
        "r, r",
        "Right || Right",
        '["Right", "Right"]',
        ["R", "R"],
        "Hm.\n<answer>**RR**</answer>",
    ],
)
def test_answers_are_read_as_models_write_them(answer):
    assert CORRIDOR.verify(answer).status == "solved"


@pytest.mark.parametrize("answer", ["I give up.", "", None, 7, {"a": 1}, [None], "\ud800"])
def test_no_answer_raises(answer):
    result = CORRIDOR.verify(answer)
    assert result.status == "unreadable"
    assert result.error


def test_a_verification_says_how_far_the_answer_got():
    result = CORRIDOR.verify("RRRR", find_dead_end=True, against_optimum=True)
    assert (result.status, result.at, result.dead_at, result.optimal_moves) == ("illegal", 4, 3, 2)
    assert (result.rows[1], result.delivered) == ("#   +$#", 0)
    result = CORRIDOR.verify("URRRR", lenient=True)
    assert (result.status, result.moves, result.skipped) == ("solved", 2, 1)
    result = TWO_BOXES.verify("r", against_optimum=True, node_limit=0)
    assert (result.optimal_moves, result.limit) == (None, "node")


def test_new_levels_have_the_optimum_asked_for_and_follow_the_seed():
    levels = generate((7, 8), 2, count=5, moves=range(11, 13), quick=True, seed=4)
    assert len(set(levels)) == 5
    assert {level.size for level in levels} == {(7, 8)}
    assert {result.moves for result in solve_all(levels, "moves")} <= {11, 12}
    assert levels == generate((7, 8), 2, count=5, moves=(11, 12), quick=True, seed=4)


def test_a_title_stays_text_in_a_picture():
    level = Level(CORRIDOR.rows, title="<b> & </svg>")
    for picture in [level._repr_svg_(), level.draw("RR")]:
        assert ElementTree.fromstring(picture).findtext("{*}title") == level.title
    assert "animate" in level.draw("RR")


def test_levels_and_results_pickle():
    [level] = loads("Open\n\n-@$-.|-----\n\nSolution\nRR\n")
    copy = pickle.loads(pickle.dumps(level))
    assert (copy, copy.title, copy.solutions) == (level, "Open", ("RR",))
    for result in [level.solve(), level.verify("R"), quadrille.marble.solve("#####|#ROB#|#####")]:
        assert dataclasses.asdict(pickle.loads(pickle.dumps(result))) == dataclasses.asdict(result)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Level("#####|# $.#|#####"), quadrille.ParseError, "no player"),
        (lambda: Level(7), TypeError, "list of rows"),
        (lambda: Level("#@$.#", glyphs="runes"), ValueError, "glyphs"),
        (lambda: Level("#@$$.#").solve(), ValueError, "2 boxes, 1 goal"),
        (lambda: solve_all([CORRIDOR, "#@$$.#"]), ValueError, "index 1"),
        (lambda: solve_all([CORRIDOR, "#@$?.#"]), quadrille.ParseError, "index 1"),
        (lambda: CORRIDOR.solve("fast"), ValueError, "optimal.*moves"),
        (lambda: CORRIDOR.solve(time_limit=float("nan")), ValueError, "time_limit"),
        (lambda: CORRIDOR.solve(memory_limit=-1), ValueError, "memory_limit"),
        (lambda: CORRIDOR.solve(threads=0), ValueError, "threads"),
        (lambda: CORRIDOR.shorten("R"), ValueError, "no solution"),
        (lambda: CORRIDOR.draw("R?"), quadrille.ParseError, "column 2"),
        (lambda: generate((2, 9)), ValueError, "3 to 64"),
        (lambda: generate(pushes=(9, 5)), ValueError, "below its start"),
        (lambda: generate((3, 5), 1, count=2), ValueError, "level 2 of 2: found no new"),
        (lambda: generate(time_limit=1e-9), quadrille.LimitError, "time_limit"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
