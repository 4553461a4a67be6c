"""Checks the environment against Jumanji's step by step, then times both on one core.

pip install "./crates/python[gymnasium]" jumanji dm-tree
taskset -c 0 python crates/python/benches/beside_jumanji.py BOXOBAN_FILE
"""

import statistics
import sys
import time

import gymnasium
import jax
import jax.numpy as jnp
import numpy as np
from jumanji.environments import Sokoban
from jumanji.environments.routing.sokoban.generator import SimpleSolveGenerator
from jumanji.environments.routing.sokoban.types import State

import quadrille

ENVIRONMENTS = 4096
STEPS = 120
ROUNDS = 5

levels = quadrille.sokoban.load(sys.argv[1])
peer_step = jax.jit(jax.vmap(Sokoban(generator=SimpleSolveGenerator()).step))
random = np.random.default_rng(1)


def ours(count, **options):
    """Environments that stand on the levels in turn, and their observations."""
    envs = gymnasium.make_vec(
        "Quadrille/Sokoban-v0", count, levels=levels, actions="URDL", **options
    )
    return envs, envs.reset(seed=1, options={"level": np.arange(count) % len(levels)})[0]


def grids(planes):
    """Observations as Jumanji has them."""
    walls, goals, boxes, player = planes.transpose(1, 0, 2, 3)
    return np.stack([3 * player + 4 * boxes, walls + 2 * goals], axis=-1)


def theirs(count):
    """Jumanji's state for the same levels, made from their text."""
    glyphs = np.array([[list(row) for row in level.rows] for level in levels])
    glyphs = glyphs[np.arange(count) % len(levels)]
    return State(
        key=jax.random.split(jax.random.PRNGKey(0), count),
        fixed_grid=jnp.array((glyphs == "#") + 2 * (glyphs == "."), jnp.uint8),
        variable_grid=jnp.array(3 * (glyphs == "@") + 4 * (glyphs == "$"), jnp.uint8),
        agent_location=jnp.array(np.argwhere(glyphs == "@")[:, 1:]),
        step_count=jnp.zeros(count, jnp.int32),
    )


def compare(is_guided):
    """Plays an episode on each level. Random play seldom wins, so guided play is mostly optimal."""
    (envs, _), state = ours(len(levels)), theirs(len(levels))
    playing, steps, wins = np.ones(len(levels), bool), 0, 0
    for actions in random.integers(4, size=(STEPS, len(levels))):
        if is_guided:
            best = envs.optimal_actions().filled().argmax(axis=1)
            actions = np.where(random.random(len(levels)) < 0.9, best, actions)
        planes, rewards, terminated, truncated, _ = envs.step(actions)
        state, result = peer_step(state, actions)
        assert (grids(planes) == np.asarray(result.observation.grid))[playing].all()
        assert np.allclose(rewards[playing], np.asarray(result.reward)[playing])
        assert ((terminated | truncated) == np.asarray(result.last()))[playing].all()
        steps, wins = steps + playing.sum(), wins + (terminated & playing).sum()
        playing &= ~terminated
    print(f"{steps} steps on {len(levels)} levels agree, with {wins} wins")


def time_ours(envs, rounds):
    start = time.perf_counter()
    for actions in rounds:
        _results = envs.step(actions)
    return rounds.size / (time.perf_counter() - start)


def time_theirs(state, rounds):
    """NumPy arrays go in and come out, as with ours. It resets nothing."""
    start = time.perf_counter()
    for actions in rounds:
        state, result = peer_step(state, actions)
        _results = np.asarray(result.observation.grid), np.asarray(result.reward)
    return rounds.size / (time.perf_counter() - start)


def time_theirs_in_jax(state, rounds):
    """Its actions are JAX arrays already, and nothing waits for a result but the last."""
    on_device = [jnp.array(actions) for actions in rounds]
    start = time.perf_counter()
    for actions in on_device:
        state, result = peer_step(state, actions)
    jax.block_until_ready(result)
    return rounds.size / (time.perf_counter() - start)


compare(is_guided=False)
compare(is_guided=True)
contenders = {
    "Jumanji": (time_theirs, theirs(ENVIRONMENTS)),
    "Jumanji, within JAX": (time_theirs_in_jax, theirs(ENVIRONMENTS)),
    "planes": (time_ours, ours(ENVIRONMENTS)[0]),
    "planes, copy=False": (time_ours, ours(ENVIRONMENTS, copy=False)[0]),
    "rgb": (time_ours, ours(ENVIRONMENTS, observation="rgb")[0]),
}
rates = {name: [] for name in contenders}
for _ in range(ROUNDS):
    # Five episodes, each with the step on which ours resets.
    rounds = random.integers(4, size=(5 * (STEPS + 1), ENVIRONMENTS))
    for name, (measure, subject) in contenders.items():
        rates[name].append(measure(subject, rounds))
for name, measured in rates.items():
    rate = statistics.median(measured)
    ratio = rate / statistics.median(rates["Jumanji"])
    print(f"{name:20} {rate / 1e6:6.2f} million steps a second {ratio:5.1f}x")
