import math

import pytest

import quadrille
from quadrille import marble, paths


def test_marble_boards_have_three_outcomes():
    board = ["#######", "#...RB#", "#.#####", "#.....#", "#####.#", "#O....#", "#######"]
    assert marble.solve(board) == marble.SolveResult("solved", 5, "LDRDL")
    assert marble.solve(board, max_tilts=2).limit == "length"
    assert marble.solve("#####\n#RBO#\n#####").status == "unsolvable"
    with pytest.raises(quadrille.ParseError, match="no hole"):
        marble.solve("#####\n#R.B#\n#####")


def test_numbers_pass_the_limit_that_python_puts_on_decimal_digits():
    assert paths.binomial(40_000, 20_000) == math.comb(40_000, 20_000)
    assert paths.count(10_001, 10_001) == math.comb(20_000, 10_000)
    assert paths.binomial(3, 5) == 0


def test_a_grid_takes_obstacles_ends_and_a_modulus():
    assert paths.count(3, 3, blocked=[(1, 1)]) == 2
    assert paths.count(5, 5, start=(1, 1), end=(3, 3)) == 6
    assert paths.count(3, 7, mod=5) == 3
    assert paths.count("S..\n..E") == 3


def test_samples_follow_the_seed_and_cover_all_paths():
    drawn = paths.sample(3, 3, count=200, seed=1, kind="self-avoiding")
    assert drawn == paths.sample(3, 3, count=200, seed=1, kind="self-avoiding")
    assert len(set(drawn)) == 12


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: paths.count(0, 3), ValueError, "rows"),
        (lambda: paths.count(3), TypeError, "columns"),
        (lambda: paths.count(3, 3, kind="wiggly"), ValueError, "monotone"),
        (lambda: paths.count(3, 3, blocked=[(3, 0)]), ValueError, r"\(3, 0\) is outside"),
        (lambda: paths.count(3, 3, mod=0), ValueError, "mod"),
        (lambda: paths.count(10**15, 10**15), quadrille.LimitError, "memory"),
        (lambda: paths.binomial(-1, 0), ValueError, "n must"),
        (lambda: paths.sample(".#\n#."), ValueError, "no monotone path"),
        (
            lambda: paths.sample(3, 3, count=10**12, memory_limit="1M"),
            quadrille.LimitError,
            "memory",
        ),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
