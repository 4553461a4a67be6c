"""Many environments that take their steps in one call."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from quadrille._arguments import whole
from quadrille.envs._batch import (
    RENDER_FPS,
    RENDER_MODES,
    STEP_LIMIT,
    Batch,
    Levels,
    Options,
    check_keys,
)
from quadrille.sokoban import Level

Flags: TypeAlias = NDArray[np.bool_]
Labels: TypeAlias = "np.ma.MaskedArray[Any, Any]"


class SokobanVectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """``num_envs`` times :class:`SokobanEnv`, with the same results as ``SyncVectorEnv`` gives.

    A ``max_episode_steps`` of None or -1 lifts the step limit. Labels come as masked arrays, in
    which the mask covers those that are unknown because a search met its limit.
    """

    def __init__(
        self,
        num_envs: int = 1,
        levels: Levels | None = None,
        *,
        max_episode_steps: int | None = STEP_LIMIT,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        self.num_envs = whole("num_envs", num_envs, least=1)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        step_limit = None
        if max_episode_steps not in (None, -1):
            step_limit = whole("max_episode_steps", max_episode_steps, 1, 2**32 - 1)
        resets_itself = self.autoreset_mode is AutoresetMode.NEXT_STEP
        self._batch = Batch(levels, self.num_envs, Options(**options), step_limit, resets_itself)
        self._everywhere = np.ones(self.num_envs, np.bool_)
        # With `copy=False`, the array that holds the observations.
        self._shared: NDArray[np.uint8] | None = None
        self._is_shared_current = False

        self.metadata = {
            "autoreset_mode": self.autoreset_mode,
            "render_modes": RENDER_MODES,
            "render_fps": RENDER_FPS,
        }
        self.render_mode = self._batch.options.render_mode
        self.single_observation_space = self._batch.observation_space()
        self.single_action_space = gymnasium.spaces.Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    @property
    def levels(self) -> tuple[Level, ...]:
        """The levels that it plays."""
        return self._batch.levels

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        """Starts new episodes. With one ``seed``, environment i gets ``seed + i``.

        ``options["level"]`` is the index of a level, or one index for each environment.
        ``options["reset_mask"]`` says which environments to reset, if not all.
        """
        options = options or {}
        check_keys(options, "level", "reset_mask")
        seeds: Any = seed
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = range(int(seed), int(seed) + self.num_envs)
        mask = np.array(options.get("reset_mask", self._everywhere))
        if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} booleans")
        self._reset(mask, seeds, options.get("level"))
        levels, won = self._batch.native.results()[3:]
        return self._observe(), _infos(levels * mask, won & mask, mask)

    def step(self, actions: Any) -> tuple[Any, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        """Takes one action in each environment, and resets them as ``autoreset_mode`` says."""
        native, actions = self._batch.native, np.asarray(actions)
        if actions.dtype.kind not in "iu":
            raise TypeError(f"actions must be whole numbers, not {actions.dtype}")
        if actions.shape != (self.num_envs,):
            raise ValueError(f"actions must have the shape ({self.num_envs},), not {actions.shape}")
        # If Ctrl-C cuts the step short, the shared array falls behind.
        was_current, self._is_shared_current = self._is_shared_current, False
        actions = np.ascontiguousarray(actions, np.int64)
        if self._batch.options.observation == "planes":
            planes = self._array()
            native.step(actions, planes, was_current)
            observations = self._hand_out(planes)
        else:
            native.step(actions, None, False)
            observations = self._observe()
        rewards, terminated, truncated, levels, won = native.results()
        infos = _infos(levels, won, self._everywhere)

        if (
            self.autoreset_mode is AutoresetMode.SAME_STEP
            and (ended := terminated | truncated).any()
        ):
            last = np.full(self.num_envs, None, object)
            for index in np.flatnonzero(ended):
                one = observations[index]
                last[index] = one if isinstance(one, str) else one.copy()
            self._reset(ended)
            observations = self._observe()
            infos = _infos(*native.results()[3:], self._everywhere)
            infos.update(final_obs=last, _final_obs=ended.copy())
            infos.update(
                final_info=_infos(levels * ended, won & ended, ended), _final_info=ended.copy()
            )
        return observations, rewards, terminated, truncated, infos

    def render(self) -> tuple[Any, ...] | None:
        """Each position as text or as a picture, by ``render_mode``."""
        return self._batch.render()

    def positions(self) -> list[Level]:
        """For each environment, the level that would start from its position."""
        return [Level(text) for text in self._batch.native.observe_text("xsb")]

    def moves_to_go(self) -> Labels:
        """The fewest moves that solve each level from here, as floats: ``inf`` if it is dead."""
        moves = self._batch.native.moves_to_go()
        return np.ma.MaskedArray(moves, np.isnan(moves), fill_value=np.nan)

    def optimal_actions(self) -> Labels:
        """For each environment and action, whether a solution in the fewest moves starts so."""
        return _flags(self._batch.native.optimal_actions().reshape(-1, 4))

    def is_dead(self) -> Labels:
        """Whether each level can no longer be solved."""
        return _flags(self._batch.native.is_dead())

    def _reset(self, mask: Flags, seeds: Any = None, levels: Any = None) -> None:
        seeds, levels = self._each("seed", seeds), self._each("level", levels)
        self._batch.reset(np.flatnonzero(mask).tolist(), seeds, levels, self.np_random)

    def _each(self, name: str, value: Any) -> Sequence[Any]:
        """One value for each environment, from one for all or a list of them."""
        values = [value] * self.num_envs if np.ndim(value) == 0 else list(value)
        if len(values) != self.num_envs:
            raise ValueError(f"{name} has {len(values)} values for {self.num_envs} environments")
        return values

    def _observe(self) -> Any:
        if self._batch.options.observation == "text":
            return self._batch.texts()
        return self._hand_out(self._batch.fill(self._array()))

    def _array(self) -> NDArray[np.uint8]:
        """The array for the next observations."""
        if self._shared is not None:
            return self._shared
        return np.empty(self.observation_space.shape or (), np.uint8)

    def _hand_out(self, observations: NDArray[np.uint8]) -> Any:
        if self._batch.options.copy:
            return observations
        self._shared, self._is_shared_current = observations, True
        # A step writes only the cells that it changes, so anything written here would stay.
        view = observations.view()
        view.flags.writeable = False
        return view


def _infos(levels: NDArray[np.int64], won: Flags, mask: Flags) -> dict[str, Any]:
    """The infos as Gymnasium batches them: each has a mask of the environments that have it."""
    return {"level": levels, "_level": mask.copy(), "is_success": won, "_is_success": mask.copy()}


def _flags(labels: NDArray[np.int8]) -> Labels:
    return np.ma.MaskedArray(labels > 0, labels < 0, fill_value=False)
