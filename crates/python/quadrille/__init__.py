"""Sokoban, marble puzzles and grid paths.

If Gymnasium is installed, importing this package registers ``Quadrille/Sokoban-v0``.
"""

import importlib.util

from quadrille import _native, marble, paths, sokoban
from quadrille.errors import LimitError, ParseError

__all__ = ["LimitError", "ParseError", "marble", "paths", "sokoban"]
__version__ = _native.VERSION

if importlib.util.find_spec("gymnasium") is not None:
    import gymnasium

    gymnasium.register(
        "Quadrille/Sokoban-v0",
        entry_point="quadrille.envs:SokobanEnv",
        vector_entry_point="quadrille.envs:SokobanVectorEnv",
        max_episode_steps=_native.Environments.defaults()[1],
    )
