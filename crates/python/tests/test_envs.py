import copy
import math
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

from quadrille.sokoban import Level, generate, solve_all

ID = "Quadrille/Sokoban-v0"
UP, DOWN, LEFT, RIGHT = range(4)
CORRIDOR = "#######|#@$ . #|#######"
MIXED = [CORRIDOR, "-@-|-$-|-.-|---", "######|#@   #|# $$ #|# .. #|######", "#####|#@$.#|#####"]


def started(levels, **options):
    env = gymnasium.make(ID, levels=levels, **options)
    env.reset(seed=0)
    return env


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"observation": "rgb", "end_on_dead_end": True, "copy": False},
        {"observation": "text"},
        {"observation": "text", "glyphs": "ragen"},
        {"observation": "text", "glyphs": "reasoning-gym"},
    ],
)
def test_gymnasium_accepts_the_environment(options):
    env = gymnasium.make(ID, levels=MIXED, **options)
    check_env(env.unwrapped)
    for level in range(len(MIXED)):
        assert env.reset(options={"level": level})[0] in env.observation_space


def test_the_rewards_and_the_step_limit_are_boxobans():
    env = started("########|#@$.   #|#  $.  #|########")
    steps = [env.step(action) for action in [UP, RIGHT, DOWN, RIGHT]]
    assert [step[1] for step in steps] == pytest.approx([-0.1, 0.9, -0.1, 10.9])
    assert [(step[2], step[4]["is_success"]) for step in steps[2:]] == [(False,) * 2, (True,) * 2]
    env.reset()
    assert [env.step(RIGHT)[1] for _ in range(2)] == pytest.approx([0.9, -1.1])
    assert [env.step(UP)[3] for _ in range(118)] == [False] * 117 + [True]


def test_the_actions_and_the_rewards_can_be_changed():
    env = started(CORRIDOR, actions="URDL", rewards={"step": 0, "onto_goal": 0, "solved": 1})
    assert env.unwrapped.optimal_actions() == [1]
    assert [env.step(1)[1] for _ in range(2)] == [0, 1]


def test_a_small_level_is_padded_with_walls():
    def first(observation):
        env = gymnasium.make(ID, levels=["+$", "@$.|---"], observation=observation)
        return env.reset(options={"level": 0})[0]

    assert first("planes").reshape(4, 6).tolist() == [
        [0, 0, 1, 1, 1, 1],
        [1, 0, 0, 0, 0, 0],
        [0, 1, 0, 0, 0, 0],
        [1, 0, 0, 0, 0, 0],
    ]
    assert first("rgb")[0].tolist() == [[219, 212, 56], [142, 121, 56], [0, 0, 0]]
    assert first("text") == "+$"


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"copy": False, "end_on_dead_end": True},
        {"copy": False, "observation": "rgb", "end_on_dead_end": "simple"},
        {"observation": "text"},
    ],
)
def test_the_vector_environment_agrees_with_single_ones(mode, options):
    options = {"num_envs": 5, "levels": MIXED, "max_episode_steps": 7, **options}
    native = gymnasium.make_vec(ID, autoreset_mode=mode, **options)
    singles = gymnasium.make_vec(
        ID, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **options
    )
    assert native.observation_space == singles.observation_space
    assert data_equivalence(native.reset(seed=3), singles.reset(seed=3), exact=True)
    wins = 0
    for actions in np.random.default_rng(1).integers(4, size=(60, 5)):
        ours, theirs = native.step(actions), singles.step(actions)
        assert data_equivalence(ours, theirs, exact=True)
        assert native.moves_to_go().tolist() == list(singles.call("moves_to_go"))
        wins += (ours[1] > 10).sum()
        if mode is AutoresetMode.DISABLED and (ended := ours[2] | ours[3]).any():
            ours, theirs = (it.reset(options={"reset_mask": ended}) for it in [native, singles])
            assert data_equivalence(ours, theirs, exact=True)
    assert wins


def test_environments_in_other_processes_agree_too():
    levels = [Level(board) for board in MIXED]
    native = gymnasium.make_vec(ID, 2, levels=levels)
    remote = gymnasium.make_vec(ID, 2, "async", {"context": "spawn"}, levels=levels)
    assert data_equivalence(native.reset(seed=1), remote.reset(seed=1))
    for actions in np.random.default_rng(1).integers(4, size=(30, 2)):
        assert data_equivalence(native.step(actions), remote.step(actions))
    remote.close()


def test_the_seed_decides_the_levels_and_all_come_up():
    def levels(seed):
        return gymnasium.make_vec(ID, 64, levels=MIXED).reset(seed=seed)[1]["level"].tolist()

    assert levels(7) == levels(7) == levels(list(range(7, 71))) != levels(1000)
    assert set(levels(7)) == {0, 1, 2, 3}
    assert levels(None) != levels(None)


def test_observations_are_fresh_unless_copy_is_off():
    for is_copied in [True, False]:
        envs = gymnasium.make_vec(ID, 2, levels=MIXED, copy=is_copied)
        before, after = envs.reset()[0], envs.step([0, 0])[0]
        assert np.shares_memory(before, after) != is_copied
        assert after.flags.writeable == is_copied


def test_following_the_optimal_actions_takes_the_optimum():
    levels = generate((8, 8), 3, count=12, quick=True, seed=2)
    # This one has too much floor for a table.
    levels += generate((16, 16), 2, moves=(5, 12), quick=True, seed=2)
    optima = np.array([result.moves for result in solve_all(levels, "moves")])
    envs = gymnasium.make_vec(ID, len(levels), levels=levels, autoreset_mode="Disabled")
    envs.reset(options={"level": range(len(levels))})
    playing = np.ones(len(levels), bool)
    for step in range(optima.max()):
        assert (envs.moves_to_go() == optima - step)[playing].all()
        terminated = envs.step(envs.optimal_actions().argmax(axis=1))[2]
        assert (terminated == (optima == step + 1))[playing].all()
        playing &= ~terminated


def test_labels_of_open_won_and_dead_positions():
    def labels(board, *actions):
        env = started(board).unwrapped
        for action in actions:
            env.step(action)
        return env.moves_to_go(), env.optimal_actions(), env.is_dead()

    assert labels("@---|--$.") == (3, [DOWN, RIGHT], False)
    assert labels(CORRIDOR, RIGHT, RIGHT) == (0, [], False)
    assert labels("#######|#@ .$ #|#######") == (math.inf, [], True)
    assert labels("-----|@*---") == (6, [RIGHT], False)


def test_a_limit_gives_unknown_and_ends_no_episode():
    options = {"levels": MIXED[2], "node_limit": 0, "end_on_dead_end": True}
    env = started(**options)
    assert not env.step(RIGHT)[2]
    env = env.unwrapped
    assert (env.moves_to_go(), env.optimal_actions(), env.is_dead()) == (None, None, None)
    envs = gymnasium.make_vec(ID, 1, **options)
    envs.reset()
    assert envs.moves_to_go().tolist() == envs.is_dead().tolist() == [None]
    assert envs.optimal_actions().tolist() == [[None] * 4]


@pytest.mark.parametrize(("option", "end"), [(False, None), (True, 1), ("simple", 3)])
def test_a_dead_end_ends_the_episode_on_request(option, end):
    # The player can never get behind the box, but only the third push puts it on a dead square.
    env = started("########|#.@$   #|########", end_on_dead_end=option)
    steps = [env.step(RIGHT) for _ in range(3)]
    assert next((number for number, step in enumerate(steps, 1) if step[2]), None) == end
    assert not any(step[4]["is_success"] for step in steps)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_plays_on_as_the_original_does(clone):
    envs = gymnasium.make_vec(ID, 4, levels=MIXED, max_episode_steps=5, copy=False)
    envs.reset(seed=1)
    rounds = np.random.default_rng(1).integers(4, size=(30, 4))
    for actions in rounds[:8]:
        envs.step(actions)
    other = clone(envs)
    for actions in rounds[8:]:
        assert data_equivalence(envs.step(actions), other.step(actions), exact=True)

    env = started(CORRIDOR)
    env.step(RIGHT)
    assert clone(env).step(RIGHT)[2]
    assert env.unwrapped.position() == Level("#######|# @$. #|#######")


def test_wrappers_and_rendering_work():
    envs = gymnasium.make_vec(ID, 2, levels=CORRIDOR, render_mode="rgb_array")
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    envs.reset()
    envs.step([RIGHT, UP])
    assert envs.step([RIGHT, UP])[4]["episode"]["r"] == pytest.approx([10.8, 0])
    assert envs.render()[1].shape == (48, 112, 3)
    assert started(CORRIDOR, render_mode="ansi").render() == CORRIDOR.replace("|", "\n")


def test_levels_may_be_a_file(tmp_path):
    path = tmp_path / "levels.xsb"
    path.write_text(str(Level(CORRIDOR)))
    assert (
        started(path).unwrapped.levels == started(str(path)).unwrapped.levels == (Level(CORRIDOR),)
    )


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"levels": []}, ValueError, "at least one level"),
        ({"levels": [CORRIDOR, "#@$$.#"]}, ValueError, "index 1"),
        ({"levels": "missing.txt"}, FileNotFoundError, "missing.txt"),
        ({"observation": "pixels"}, ValueError, "planes"),
        ({"observations": "rgb"}, TypeError, "observations"),
        ({"actions": "UDLL"}, ValueError, "actions"),
        ({"rewards": {"step": math.nan}}, ValueError, "finite"),
        ({"max_episode_steps": 0}, ValueError, "max_episode_steps"),
        ({"num_envs": 0}, ValueError, "num_envs"),
        ({"num_envs": 2**60}, MemoryError, "memory"),
    ],
)
def test_bad_options_are_refused_with_the_cause(options, error, cause):
    with pytest.raises(error, match=cause):
        gymnasium.make_vec(ID, **{"levels": MIXED, **options})


def test_a_bad_step_or_reset_changes_nothing():
    envs = gymnasium.make_vec(ID, 2, levels=CORRIDOR)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    envs.reset()
    envs.step([RIGHT, RIGHT])
    for actions in [[RIGHT, 4], [RIGHT, -1], [RIGHT], [RIGHT, 1.5]]:
        with pytest.raises((TypeError, ValueError), match="action"):
            envs.step(actions)
    for options in [{"level": [0, 1]}, {"level": -1}, {"levels": 0}, {"reset_mask": [0, 1]}]:
        with pytest.raises(ValueError, match=r"level|reset_mask"):
            envs.reset(options=options)
    assert envs.moves_to_go().tolist() == [1, 1]
