"""What the single and the vector environment share: their options, spaces and observations."""

import functools
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import Any, Literal, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from quadrille import _native, sokoban
from quadrille._arguments import MOST, limits, whole

Levels: TypeAlias = Iterable[sokoban.Level | str] | sokoban.Level | os.PathLike[str]

RENDER_MODES = ["ansi", "rgb_array"]
RENDER_FPS = 8
_PIXELS_PER_RENDERED_CELL = 16
_BOXOBAN, STEP_LIMIT = _native.Environments.defaults()
# Between them these have every tile, and a side with no wall.
_SAMPLES = ["#####|#@$.#|#* ##|#####", "-+$-|----"]


@dataclass(frozen=True)
class Rewards:
    """The parts that a step's reward is the sum of. The defaults are Boxoban's."""

    step: float = _BOXOBAN[0]
    onto_goal: float = _BOXOBAN[1]
    off_goal: float = _BOXOBAN[2]
    solved: float = _BOXOBAN[3]


@dataclass(frozen=True, kw_only=True)
class Options:
    """The keyword arguments that both environments take."""

    observation: Literal["planes", "rgb", "text"] = "planes"
    """Planes of walls, goals, boxes and the player; a pixel for each cell; or the board as text."""
    glyphs: str = "xsb"
    """The alphabet of text, such as ``"ragen"``."""
    actions: str = "UDLR"
    """The directions of actions 0 to 3."""
    rewards: Rewards | Mapping[str, float] = Rewards()
    end_on_dead_end: bool | Literal["simple"] = False
    """Terminates an episode once it is proved lost. ``"simple"`` uses no search."""
    copy: bool = True
    """If false, the vector environment hands out one read-only array, which each step updates."""
    render_mode: Literal["ansi", "rgb_array"] | None = None
    time_limit: float | None = None
    """This and the rest are the limits of the searches for labels."""
    memory_limit: int | str | None = None
    node_limit: int | None = None
    threads: int | None = None

    def __post_init__(self) -> None:
        choices: dict[str, list[object]] = {
            "observation": ["planes", "rgb", "text"],
            "end_on_dead_end": [False, True, "simple"],
            "render_mode": [None, *RENDER_MODES],
        }
        for name, allowed in choices.items():
            if getattr(self, name) not in allowed:
                raise ValueError(f"{name} must be one of {allowed}, not {getattr(self, name)!r}")


class Batch:
    """Native environments that pickle, and that have a space and arrays for their observations."""

    def __init__(
        self,
        levels: Levels | None,
        count: int,
        options: Options,
        step_limit: int | None = None,
        resets_itself: bool = False,
    ) -> None:
        self.levels = _as_levels(levels)
        self.count = count
        self.options = options
        self._ending = step_limit, resets_itself
        self._native = self._build()
        self._is_seeded = [False] * count
        self._needs_reset = True

    @property
    def native(self) -> _native.Environments:
        if self._needs_reset:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._native

    def observation_space(self) -> gymnasium.Space[Any]:
        rows, columns = self._native.frame()
        if self.options.observation == "text":
            glyphs = "".join(sokoban.Level(board).text(self.options.glyphs) for board in _SAMPLES)
            # Some alphabets put a space between cells.
            return gymnasium.spaces.Text(rows * (2 * columns + 1), charset=frozenset(glyphs))
        if self.options.observation == "rgb":
            return gymnasium.spaces.Box(0, 255, (rows, columns, 3), np.uint8)
        return gymnasium.spaces.Box(0, 1, (4, rows, columns), np.uint8)

    def reset(
        self,
        indices: Iterable[int],
        seeds: Sequence[int | None],
        levels: Sequence[int | None],
        entropy: np.random.Generator,
    ) -> None:
        """Starts new episodes. An environment that never had a seed gets one from ``entropy``."""
        resets = []
        for index in indices:
            seed, level = seeds[index], levels[index]
            if seed is not None:
                seed = whole("seed", seed, most=2**1024) & MOST
            elif not self._is_seeded[index]:
                seed = int(entropy.integers(2**63))
            if level is not None:
                level = whole("level", level, most=len(self.levels) - 1)
            resets.append((index, seed, level))
        self._native.reset(resets)
        for index, _, _ in resets:
            self._is_seeded[index] = True
        self._needs_reset = False

    def fill(self, array: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Writes the planes or the pixels of every environment into ``array``."""
        if self.options.observation == "planes":
            self.native.observe(array)
        else:
            self.native.observe_colours(array)
        return array

    def texts(self) -> tuple[str, ...]:
        return tuple(self.native.observe_text(self.options.glyphs))

    def render(self) -> tuple[Any, ...] | None:
        if self.options.render_mode != "rgb_array":
            return self.texts() if self.options.render_mode else None
        pixels = np.empty((self.count, *self._native.frame(), 3), np.uint8)
        self.native.observe_colours(pixels)
        return tuple(
            pixels.repeat(_PIXELS_PER_RENDERED_CELL, 1).repeat(_PIXELS_PER_RENDERED_CELL, 2)
        )

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_native": self._native.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._native = self._build()
        self._native.restore(state["_native"])

    def _build(self) -> _native.Environments:
        options = self.options
        rewards = options.rewards
        parts = astuple(rewards if isinstance(rewards, Rewards) else Rewards(**rewards))
        if not all(math.isfinite(part) for part in parts):
            raise ValueError(f"rewards must be finite, not {rewards}")
        return _native.Environments(
            [level._board for level in self.levels],
            self.count,
            options.actions,
            parts,
            self._ending,
            options.end_on_dead_end != "simple" if options.end_on_dead_end else None,
            limits(options.time_limit, options.memory_limit, options.node_limit, options.threads),
        )


def check_keys(options: Mapping[str, Any], *known: str) -> None:
    for key in options:
        if key not in known:
            raise ValueError(f"reset() has no option {key!r}; it takes {' and '.join(known)}")


def _as_levels(levels: Levels | None) -> tuple[sokoban.Level, ...]:
    if levels is None:
        return _default_levels()
    # A board has several rows, and the name of a file has no mark that parts rows.
    is_name = isinstance(levels, str) and "\n" not in levels and "|" not in levels
    if isinstance(levels, os.PathLike) or (is_name and isinstance(levels, str)):
        return tuple(sokoban.load(levels))
    return tuple(sokoban.as_levels(levels))


@functools.cache
def _default_levels() -> tuple[sokoban.Level, ...]:
    return tuple(sokoban.generate((10, 10), 4, count=200, quick=True, seed=0))
