"""Sokoban levels: loading, solving, grading, drawing and making them.

Moves are written in LURD: ``l``, ``u``, ``r`` and ``d``, as capitals where they push a box.

A long call takes the limits of the command. ``time_limit`` is in seconds for each level: 60 unless
it is given, and none if it is 0. ``memory_limit`` is in bytes or like ``"2G"``, and is half of what
is free unless it is given. ``threads`` is every core unless it is given.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

from quadrille import _native
from quadrille._arguments import MOST, board_text, limits, pair, whole, whole_or_none

__all__ = ["Level", "SolveResult", "Verification", "generate", "load", "loads", "solve_all"]

Optimal: TypeAlias = Literal["pushes", "moves", "pushes-moves", "moves-pushes"]
Limit: TypeAlias = Literal["time", "memory", "node"]
Length: TypeAlias = int | tuple[int, int | None] | range


@dataclass(frozen=True, slots=True)
class SolveResult:
    """How a search ended. A field that does not apply is None."""

    status: Literal["solved", "unsolvable", "limit"]
    """``"unsolvable"`` is a proof."""
    nodes: int
    seconds: float
    solution: str | None = None
    moves: int | None = None
    pushes: int | None = None
    limit: Limit | None = None
    lower_bound: int | None = None
    """At a limit of an optimal search: no solution has less of the first measure."""
    reason: str | None = None
    """Why the level is unsolvable, such as ``"frozen"``."""
    stuck: list[list[int]] | None = None
    """The boxes to blame for that, as ``[row, column]`` from 1."""


@dataclass(slots=True)
class Verification:
    """How far an answer got. An unreadable one has only its ``status`` and ``error``."""

    status: Literal["solved", "unfinished", "illegal", "unreadable"]
    error: str | None = None
    at: int | None = None
    """The blocked move that makes the answer illegal, from 1."""
    moves: int | None = None
    pushes: int | None = None
    box_lines: int | None = None
    box_changes: int | None = None
    pushing_sessions: int | None = None
    player_lines: int | None = None
    skipped: int | None = None
    """The blocked moves that lenient grading passed over."""
    delivered: int | None = None
    """The boxes on goals in the last position."""
    rows: list[str] | None = None
    """The last position."""
    dead_at: int | None = None
    """The move that made the level unsolvable, or 0 if it always was."""
    optimal_moves: int | None = None
    limit: Limit | None = None
    """If this is set, a None in one of the two fields above may mean "unknown" and not "none"."""


class Level:
    """A board with one player. It never changes, and equals any level with the same board.

    ``board`` is a text with line ends or ``|`` between its rows, or a list of rows. ``glyphs`` is
    ``"xsb"``, ``"ragen"``, ``"reasoning-gym"``, or changes to XSB such as ``"wall=X,box=*"``.

    >>> level = Level("######|#@$ .#|######")
    >>> level.solve(optimal="moves").solution
    'RR'
    """

    __slots__ = ("_board", "_solutions", "_title")

    def __init__(self, board: str | Iterable[str], *, glyphs: str = "xsb", title: str = "") -> None:
        text = board_text(board)
        if glyphs == "xsb":
            self._board = _native.Level(text)
        else:
            found = loads(text, glyphs=glyphs)
            if len(found) != 1:
                raise ValueError(f"the text holds {len(found)} levels: read it with loads()")
            self._board = found[0]._board
        self._title = title
        self._solutions: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        """The title, which may be empty."""
        return self._title

    @property
    def solutions(self) -> tuple[str, ...]:
        """The games that its file stores, unchecked, or the shortest solution of a new level."""
        return self._solutions

    @property
    def rows(self) -> list[str]:
        """The rows in XSB."""
        return self.text().split("\n")

    @property
    def size(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        return self._board.dimensions()[:2]

    @property
    def boxes(self) -> int:
        """The number of boxes."""
        return self._board.dimensions()[2]

    def text(self, glyphs: str = "xsb") -> str:
        """The board in ``glyphs``.

        >>> Level("#####|#@$.#|#####").text("ragen").split()
        ['#####', '#PXO#', '#####']
        """
        return self._board.text(glyphs)

    def solve(
        self,
        optimal: Optimal | None = None,
        *,
        time_limit: float | None = None,
        memory_limit: int | str | None = None,
        node_limit: int | None = None,
        threads: int | None = None,
    ) -> SolveResult:
        """Finds any solution, or one that is proved to have the fewest of what ``optimal`` names.

        With one thread and no time limit, the solution is the same on every run.
        """
        return _solve([self], optimal, limits(time_limit, memory_limit, node_limit, threads))[0]

    def verify(
        self,
        answer: str | Sequence[str] | None,
        *,
        lenient: bool = False,
        find_dead_end: bool = False,
        against_optimum: bool = False,
        time_limit: float | None = None,
        memory_limit: int | str | None = None,
        node_limit: int | None = None,
        threads: int | None = None,
    ) -> Verification:
        """Grades an answer, written as a person or a model writes it. No answer raises an error.

        ``lenient`` plays as an environment does: it skips blocked moves, and stops once the level
        is solved. The next two options search, for ``dead_at`` and for ``optimal_moves``.

        >>> level = Level("#####|#@$.#|#####")
        >>> answer = "<answer>Up || Right</answer>"
        >>> level.verify(answer).status, level.verify(answer, lenient=True).status
        ('illegal', 'solved')
        """
        text = answer if isinstance(answer, str) else json.dumps(answer, default=repr)
        if not text.strip():
            return Verification("unreadable", error="the answer is blank")
        record = self._board.verify(
            text.encode(errors="replace"),
            lenient,
            find_dead_end,
            against_optimum,
            limits(time_limit, memory_limit, node_limit, threads),
        )
        return Verification(**json.loads(record))

    def shorten(
        self,
        solution: str,
        by: Literal["pushes", "moves", "box-lines"] = "pushes",
        *,
        time_limit: float | None = None,
        memory_limit: int | str | None = None,
        node_limit: int | None = None,
        threads: int | None = None,
    ) -> str:
        """A solution that is no worse, after about a second of work or all of ``time_limit``.

        >>> Level("######|#@ $.#|######").shorten("rlrR")
        'rR'
        """
        budget = limits(time_limit, memory_limit, node_limit, threads)
        return self._board.shorten(solution, by, budget)

    def draw(self, solution: str | None = None, *, repeat: bool = False) -> str:
        """A picture as SVG text, which plays ``solution`` if there is one."""
        return self._board.svg(solution, self._title, repeat)

    def _repr_svg_(self) -> str:
        return self.draw()

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        title = f", title={self._title!r}" if self._title else ""
        return f"Level({'|'.join(self.rows)!r}{title})"

    def __eq__(self, other: object) -> bool:
        return self._board == other._board if isinstance(other, Level) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._board)

    def __getstate__(self) -> tuple[str, str, tuple[str, ...]]:
        return self.text(), self._title, self._solutions

    def __setstate__(self, state: tuple[str, str, tuple[str, ...]]) -> None:
        text, self._title, self._solutions = state
        self._board = _native.Level(text)

    # Gymnasium copies its arguments often, and there may be a million levels among them.
    def __deepcopy__(self, memo: dict[int, Any]) -> Level:
        return self


def load(
    path: str | os.PathLike[str],
    *,
    glyphs: str = "xsb",
    encoding: str | None = None,
    skip_damaged: bool = False,
) -> list[Level]:
    """The levels of a file in XSB, SOK, SLC, JSON, JSON Lines or CSV, such as Boxoban's.

    The format and the encoding are told from the content. A level that cannot be read raises
    ``ParseError``, or with ``skip_damaged`` is left out.
    """
    place = f"{Path(path)}, ".encode(errors="replace").decode()
    content = Path(path).read_bytes()
    return _levels(_native.read_levels(content, place, glyphs, encoding, skip_damaged))


def loads(text: str, *, glyphs: str = "xsb", skip_damaged: bool = False) -> list[Level]:
    """The levels of a text, as :func:`load` reads them."""
    return _levels(_native.read_levels(str.encode(text), "", glyphs, None, skip_damaged))


def solve_all(
    levels: Iterable[Level | str],
    optimal: Optimal | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    node_limit: int | None = None,
    threads: int | None = None,
) -> list[SolveResult]:
    """:meth:`Level.solve` for each level, in order. They share the threads and the memory."""
    budget = limits(time_limit, memory_limit, node_limit, threads)
    return _solve(as_levels(levels), optimal, budget)


def generate(
    size: tuple[int, int] = (9, 9),
    boxes: int = 3,
    *,
    count: int = 1,
    pushes: Length | None = None,
    moves: Length | None = None,
    quick: bool = False,
    seed: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
) -> list[Level]:
    """``count`` solvable levels, no two alike under rotation or mirroring.

    ``size`` includes the outer wall. ``pushes`` and ``moves`` bound the exact optimum: give a
    number, a ``range``, or a pair with both ends included, whose second may be None. ``quick``
    takes the first level that fits, and does not look further for an interesting one. A range that
    cannot be met raises ``ValueError`` with the reason.

    >>> [len(level.solutions[0]) for level in generate((6, 6), 1, count=2, moves=7, quick=True)]
    [7, 7]
    """
    entries = _native.generate(
        (*pair("size", size), whole("boxes", boxes)),
        (_bounds("pushes", pushes), _bounds("moves", moves)),
        quick,
        whole("count", count),
        whole_or_none("seed", seed, most=MOST),
        limits(time_limit, memory_limit),
    )
    return _levels(entries)


def as_levels(levels: Iterable[Level | str] | Level) -> list[Level]:
    """Levels from a collection of levels and boards. One by itself counts as a collection."""
    if isinstance(levels, Level | str):
        levels = [levels]
    found = []
    for index, level in enumerate(levels):
        try:
            found.append(level if isinstance(level, Level) else Level(level))
        except (TypeError, ValueError) as error:
            error.args = (f"the level at index {index}: {error}", *error.args[1:])
            raise
    return found


def _solve(levels: list[Level], optimal: str | None, budget: _native.Limits) -> list[SolveResult]:
    boards = [level._board for level in levels]
    records = _native.solve_all(boards, "any" if optimal is None else optimal, budget)
    return [SolveResult(**json.loads(record)) for record in records]


def _levels(entries: list[tuple[_native.Level, str, list[str]]]) -> list[Level]:
    levels = []
    for board, title, solutions in entries:
        level = Level.__new__(Level)
        level._board, level._title, level._solutions = board, title, tuple(solutions)
        levels.append(level)
    return levels


def _bounds(name: str, length: Length | None) -> tuple[int, int] | None:
    if length is None:
        return None
    if isinstance(length, range) and length.step == 1:
        return pair(name, (length.start, length.stop - 1))
    if isinstance(length, tuple | list):
        is_open = len(length) == 2 and length[1] is None
        return pair(name, (length[0], sys.maxsize) if is_open else length)
    return whole(name, length), whole(name, length)
