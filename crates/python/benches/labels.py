"""Follows the optimal actions on every level, checks them against the solver, and times the labels.

taskset -c 0 python crates/python/benches/labels.py LEVELS...
"""

import sys
import time

import gymnasium
import numpy as np

import quadrille

levels = [level for path in sys.argv[1:] for level in quadrille.sokoban.load(path)]
start = time.perf_counter()
optima = np.array([result.moves for result in quadrille.sokoban.solve_all(levels, "moves")])
print(f"{len(levels)} searches for the fewest moves: {time.perf_counter() - start:.2f} s")

envs = gymnasium.make_vec(
    "Quadrille/Sokoban-v0",
    len(levels),
    levels=levels,
    max_episode_steps=-1,
    autoreset_mode="Disabled",
)
envs.reset(options={"level": range(len(levels))})
random = np.random.default_rng(1)
playing, seconds = np.ones(len(levels), bool), []
for step in range(optima.max()):
    start = time.perf_counter()
    moves, is_optimal, is_dead = envs.moves_to_go(), envs.optimal_actions(), envs.is_dead()
    seconds.append(time.perf_counter() - start)
    assert (moves.filled() == optima - step)[playing].all()
    assert not is_dead.filled(True)[playing].any()
    # Any of the optimal actions must do, so one is picked at random.
    terminated = envs.step(
        (is_optimal.filled() * random.uniform(1, 2, (len(levels), 4))).argmax(1)
    )[2]
    assert (terminated == (optima == step + 1))[playing].all()
    playing &= ~terminated

print(f"All are solved in their optimum, {optima.sum()} moves in all")
print(f"The first labels of each level: {seconds[0]:.2f} s")
print(f"All three labels, with that: {optima.sum() / sum(seconds):,.0f} positions a second")

envs.reset(options={"level": range(len(levels))})
rounds, start = random.integers(4, size=(20, len(levels))), time.perf_counter()
for actions in rounds:
    envs.step(actions)
    envs.moves_to_go(), envs.optimal_actions(), envs.is_dead()
rate = rounds.size / (time.perf_counter() - start)
print(f"In random play on the same levels afterwards: {rate:,.0f} positions a second")
