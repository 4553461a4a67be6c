"""Checks of arguments, with messages that name the one at fault."""

import operator
import sys
from collections.abc import Iterable
from typing import Any

from quadrille import _native

MOST = 2**64 - 1


def whole(name: str, value: Any, least: int = 0, most: int = sys.maxsize) -> int:
    """``value`` as an int from ``least`` to ``most``. NumPy's integers will do."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    if number > most:
        raise ValueError(f"{name} can be at most {most}")
    return number


def whole_or_none(name: str, value: Any, least: int = 0, most: int = sys.maxsize) -> int | None:
    return None if value is None else whole(name, value, least, most)


def pair(name: str, value: Any, least: int = 0) -> tuple[int, int]:
    try:
        first, second = value
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair of whole numbers, not {value!r}") from None
    return whole(name, first, least), whole(name, second, least)


def board_text(board: str | Iterable[str]) -> str:
    """A board that is given as one text, or as its rows."""
    try:
        return board if isinstance(board, str) else "\n".join(board)
    except TypeError:
        raise TypeError(f"a board is a string or a list of rows, not {board!r:.60}") from None


def limits(
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    node_limit: int | None = None,
    threads: int | None = None,
) -> _native.Limits:
    return _native.Limits(
        time_limit,
        None if memory_limit is None else str(memory_limit),
        whole_or_none("node_limit", node_limit, most=MOST),
        whole_or_none("threads", threads, least=1),
    )
