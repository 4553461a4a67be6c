"""Marble-tilt puzzles."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from quadrille import _native
from quadrille._arguments import board_text, limits, whole_or_none

__all__ = ["SolveResult", "solve"]


@dataclass(frozen=True, slots=True)
class SolveResult:
    """How a search ended. A field that does not apply is None."""

    status: Literal["solved", "unsolvable", "limit"]
    tilts: int | None = None
    """The fewest tilts that win."""
    solution: str | None = None
    """Those tilts, as the letters L, R, U and D."""
    limit: Literal["time", "memory", "length"] | None = None
    lower_bound: int | None = None
    """At a limit: no solution has fewer tilts."""


def solve(
    board: str | Iterable[str],
    *,
    max_tilts: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
) -> SolveResult:
    """Finds the fewest tilts that drop every red marble and no blue one.

    ``#`` is a wall, ``.`` floor and ``O`` a hole, and ``R`` and ``B`` are the marbles.

    >>> solve(["#####", "#ROB#", "#####"]).solution
    'R'
    """
    most = whole_or_none("max_tilts", max_tilts)
    record = _native.solve_marbles(board_text(board), most, limits(time_limit, memory_limit))
    return SolveResult(**json.loads(record))
