"""Makes levels, learns to play them from exact labels, and grades what it has learnt.

The learner is a table from observations to actions, where yours would be a network. It plays by its
table and is told the best action wherever it goes, which is the method known as DAgger.

    pip install "./crates/python[gymnasium]"
    python crates/python/examples/train.py
"""

import gymnasium
import numpy as np

import quadrille

levels = quadrille.sokoban.generate((7, 7), 2, count=50, moves=(8, 20), quick=True, seed=1)
print(f"The first of {len(levels)} levels:\n{levels[0]}\n")

envs = gymnasium.make_vec(
    "Quadrille/Sokoban-v0", num_envs=64, levels=levels, end_on_dead_end=True, max_episode_steps=30
)
policy: dict[bytes, int] = {}
random = np.random.default_rng(1)
observations, _ = envs.reset(seed=1)
for stage in range(1, 6):
    wins = episodes = 0
    for _ in range(100):
        keys = [observation.tobytes() for observation in observations]
        actions = [policy.get(key, random.integers(4)) for key in keys]
        for key, is_optimal in zip(keys, envs.unwrapped.optimal_actions().filled(), strict=True):
            policy[key] = int(is_optimal.argmax())
        observations, _, terminated, truncated, infos = envs.step(actions)
        wins += infos["is_success"].sum()
        episodes += (terminated | truncated).sum()
    print(f"After {stage * 100} steps: {wins} of the last {episodes} episodes won")

env = gymnasium.make("Quadrille/Sokoban-v0", levels=levels)
observation, _ = env.reset(options={"level": 0})
answer, has_ended = [], False
while not has_ended:
    action = policy.get(observation.tobytes(), 0)
    answer.append(["Up", "Down", "Left", "Right"][action])
    observation, _, terminated, truncated, _ = env.step(action)
    has_ended = terminated or truncated

grade = levels[0].verify(answer, lenient=True, against_optimum=True)
print(f"\n{', '.join(answer)}")
print(f"{grade.status} in {grade.moves} moves; the optimum is {grade.optimal_moves}")
