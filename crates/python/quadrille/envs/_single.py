"""One environment."""

import math
from typing import Any

import gymnasium
import numpy as np

from quadrille._arguments import whole
from quadrille.envs._batch import RENDER_FPS, RENDER_MODES, Batch, Levels, Options, check_keys
from quadrille.sokoban import Level


class SokobanEnv(gymnasium.Env[Any, Any]):
    """Sokoban on ``levels``: a list of levels or boards, or the path of a file.

    :class:`Options` lists the other arguments. ``gymnasium.make`` adds the step limit, and takes
    ``max_episode_steps`` to change it. Each info has the ``level`` and ``is_success``.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(self, levels: Levels | None = None, **options: Any) -> None:
        self._batch = Batch(levels, 1, Options(**options))
        self._level = 0
        self.render_mode = self._batch.options.render_mode
        self.observation_space = self._batch.observation_space()
        self.action_space = gymnasium.spaces.Discrete(4)
        self._shape = self.observation_space.shape

    @property
    def levels(self) -> tuple[Level, ...]:
        """The levels that it plays."""
        return self._batch.levels

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Starts on a random level, or on the one whose index is ``options["level"]``."""
        super().reset(seed=seed)
        check_keys(options or {}, "level")
        self._batch.reset([0], [seed], [(options or {}).get("level")], self.np_random)
        self._level = int(self._batch.native.results()[3][0])
        return self._observe(), {"level": self._level, "is_success": False}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Moves the player. A blocked move changes nothing, and costs a step."""
        reward, terminated, won = self._batch.native.step_one(whole("action", action, most=3))
        return self._observe(), reward, terminated, False, {"level": self._level, "is_success": won}

    def render(self) -> Any:
        """The position as text or as a picture, by ``render_mode``."""
        frames = self._batch.render()
        return frames and frames[0]

    def position(self) -> Level:
        """The level that would start from here."""
        return Level(self._batch.native.observe_text("xsb")[0])

    def moves_to_go(self) -> float | None:
        """The fewest moves that solve the level from here, as an int.

        It is ``math.inf`` in a dead position, and None if a search met its limit.
        """
        moves = self._batch.native.moves_to_go().item()
        return int(moves) if math.isfinite(moves) else math.inf if moves > 0 else None

    def optimal_actions(self) -> list[int] | None:
        """Every action that starts a solution in the fewest moves, in rising order.

        There is none in a position that is solved or dead. It is None if a search met its limit.
        """
        labels = self._batch.native.optimal_actions().tolist()
        return None if -1 in labels else [action for action in range(4) if labels[action]]

    def is_dead(self) -> bool | None:
        """Whether the level can no longer be solved, or None if a search met its limit."""
        label = self._batch.native.is_dead().item()
        return None if label < 0 else bool(label)

    def _observe(self) -> Any:
        if self._shape is None:
            return self._batch.texts()[0]
        return self._batch.fill(np.empty(self._shape, np.uint8))
