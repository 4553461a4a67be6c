from collections.abc import Sequence
from typing import TypeAlias, final

import numpy as np
from numpy.typing import NDArray

_Pair: TypeAlias = tuple[int, int]
_Entry: TypeAlias = tuple[Level, str, list[str]]
_Flags: TypeAlias = NDArray[np.bool_]

__all__ = [
    "VERSION",
    "Environments",
    "Lattice",
    "Level",
    "Limits",
    "binomial",
    "generate",
    "read_levels",
    "solve_all",
    "solve_marbles",
]

VERSION: str

@final
class Limits:
    def __new__(
        cls, seconds: float | None, memory: str | None, nodes: int | None, threads: int | None
    ) -> Limits: ...

@final
class Level:
    def __new__(cls, board: str) -> Level: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def dimensions(self) -> tuple[int, int, int]: ...
    def text(self, glyphs: str) -> str: ...
    def svg(self, moves: str | None, title: str, repeat: bool) -> str: ...
    def verify(
        self,
        answer: bytes,
        lenient: bool,
        find_dead_end: bool,
        against_optimum: bool,
        limits: Limits,
    ) -> str: ...
    def shorten(self, solution: str, by: str, limits: Limits) -> str: ...

def solve_all(levels: Sequence[Level], optimal: str, limits: Limits) -> list[str]: ...
def read_levels(
    bytes: bytes, place: str, glyphs: str, encoding: str | None, skip_damaged: bool
) -> list[_Entry]: ...
def generate(
    dimensions: tuple[int, int, int],
    ranges: tuple[_Pair | None, _Pair | None],
    quick: bool,
    count: int,
    seed: int | None,
    limits: Limits,
) -> list[_Entry]: ...
def solve_marbles(board: str, max_tilts: int | None, limits: Limits) -> str: ...

@final
class Lattice:
    def __new__(
        cls,
        shape: str | _Pair,
        kind: str,
        blocked: Sequence[_Pair],
        start: _Pair | None,
        end: _Pair | None,
    ) -> Lattice: ...
    def count(self, modulus: int | None, limits: Limits) -> bytes: ...
    def sample(self, count: int, seed: int | None, limits: Limits) -> list[str]: ...

def binomial(n: int, k: int, modulus: int | None, limits: Limits) -> bytes: ...

@final
class Environments:
    def __new__(
        cls,
        levels: Sequence[Level],
        count: int,
        actions: str,
        rewards: Sequence[float],
        ending: tuple[int | None, bool],
        all_dead_ends: bool | None,
        limits: Limits,
    ) -> Environments: ...
    @staticmethod
    def defaults() -> tuple[list[float], int | None]: ...
    def frame(self) -> _Pair: ...
    def reset(self, resets: Sequence[tuple[int, int | None, int | None]]) -> None: ...
    def step(
        self, actions: NDArray[np.int64], planes: NDArray[np.uint8] | None, are_current: bool
    ) -> None: ...
    def step_one(self, action: int) -> tuple[float, bool, bool]: ...
    def results(self) -> tuple[NDArray[np.float64], _Flags, _Flags, NDArray[np.int64], _Flags]: ...
    def observe(self, planes: NDArray[np.uint8]) -> None: ...
    def observe_colours(self, pixels: NDArray[np.uint8]) -> None: ...
    def observe_text(self, glyphs: str) -> list[str]: ...
    def moves_to_go(self) -> NDArray[np.float64]: ...
    def optimal_actions(self) -> NDArray[np.int8]: ...
    def is_dead(self) -> NDArray[np.int8]: ...
    def save(self) -> str: ...
    def restore(self, saved: str) -> None: ...
