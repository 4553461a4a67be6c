"""Counting and sampling grid paths, and binomials.

A grid is given as its rows and columns of cells, or as a board with ``.`` for a free cell and ``#``
for a blocked one. Paths run from the top left to the bottom right, from ``S`` to ``E`` on a board,
or from ``start`` to ``end``. A cell is ``(row, column)``, from 0.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from quadrille import _native
from quadrille._arguments import MOST, board_text, limits, pair, whole, whole_or_none

__all__ = ["Kind", "binomial", "count", "sample"]

Cell: TypeAlias = tuple[int, int]
Kind: TypeAlias = Literal[
    "monotone", "delannoy", "ballot", "self-avoiding", "hamiltonian", "cycle", "hamiltonian-cycle"
]


def count(
    rows: int | str | Sequence[str],
    columns: int | None = None,
    *,
    kind: Kind = "monotone",
    blocked: Iterable[Cell] = (),
    start: Cell | None = None,
    end: Cell | None = None,
    mod: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> int:
    """The number of paths of a ``kind``, or its remainder modulo ``mod``.

    >>> count(3, 7), count(["...", ".#.", "..."]), count(4, 4, kind="self-avoiding")
    (28, 2, 184)
    """
    lattice = _lattice(rows, columns, kind, blocked, start, end)
    number = lattice.count(_modulus(mod), limits(time_limit, memory_limit, threads=threads))
    return int.from_bytes(number, "little")


def sample(
    rows: int | str | Sequence[str],
    columns: int | None = None,
    *,
    count: int = 1,
    seed: int | None = None,
    kind: Kind = "monotone",
    blocked: Iterable[Cell] = (),
    start: Cell | None = None,
    end: Cell | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> list[str]:
    """``count`` paths, each drawn uniformly from all, as strings of D, L, R, U and X.

    >>> sample(["..", "#."], count=2)
    ['RD', 'RD']
    """
    return _lattice(rows, columns, kind, blocked, start, end).sample(
        whole("count", count),
        whole_or_none("seed", seed, most=MOST),
        limits(time_limit, memory_limit, threads=threads),
    )


def binomial(
    n: int,
    k: int,
    *,
    mod: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
) -> int:
    """The ways to choose ``k`` of ``n`` things, or the remainder of that modulo ``mod``.

    >>> binomial(10, 3), binomial(10**6, 500_000, mod=10**9 + 7)
    (120, 996692777)
    """
    n, k = whole("n", n, most=MOST), whole("k", k, most=MOST)
    budget = limits(time_limit, memory_limit, threads=threads)
    return int.from_bytes(_native.binomial(n, k, _modulus(mod), budget), "little")


def _modulus(mod: int | None) -> int | None:
    return whole_or_none("mod", mod, 1, MOST)


def _lattice(
    rows: int | str | Sequence[str],
    columns: int | None,
    kind: str,
    blocked: Iterable[Cell],
    start: Cell | None,
    end: Cell | None,
) -> _native.Lattice:
    shape: str | Cell
    if isinstance(rows, Sequence) and columns is None:
        shape = board_text(rows)
    else:
        shape = whole("rows", rows, least=1), whole("columns", columns, least=1)
    return _native.Lattice(
        shape,
        kind,
        [pair("a blocked cell", cell) for cell in blocked],
        None if start is None else pair("start", start),
        None if end is None else pair("end", end),
    )
