"""The Gymnasium environments behind ``Quadrille/Sokoban-v0``."""

from quadrille.envs._batch import Options, Rewards
from quadrille.envs._single import SokobanEnv
from quadrille.envs._vector import SokobanVectorEnv

__all__ = ["Options", "Rewards", "SokobanEnv", "SokobanVectorEnv"]
