"""The Gymnasium environment."""

import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

NAME = "slidebase.env:Slidebase-v0"


@pytest.mark.parametrize(
    "settings",
    [
        {"board": "3x3", "distance": 20},
        {"board": "1 2 #/3 0 4/# 5 6"},
        {"board": "sky sky sea/sea sun 0", "distance": range(3, 6)},
        {"board": "3x3", "goal": "top-row", "distance": "max"},
        {"board": "6x6", "distance": 8},
    ],
)
def test_gymnasium_finds_no_fault(settings):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(NAME, render_mode="ansi", **settings).unwrapped)


def test_the_best_moves_end_an_episode_in_its_distance():
    env = gymnasium.make(NAME, board="3x3", distance=20)
    for start, options in [(20, None), (7, {"distance": 7})]:
        board, info = env.reset(seed=1, options=options)
        for distance in range(start, 0, -1):
            assert info["distance"] == distance
            action = env.unwrapped.solver.best_moves([board])[0].argmax()
            assert info["action_mask"][action]
            board, reward, terminated, truncated, info = env.step(action)
            assert (reward, terminated, truncated) == (-1, distance == 1, False)
        assert board.tolist() == [[1, 2, 3], [4, 5, 6], [7, 8, 0]] and info["distance"] == 0


def test_an_illegal_action_leaves_the_board():
    env = gymnasium.make(NAME, board="2x2", distance=0, render_mode="ansi")
    _, info = env.reset()
    assert info["action_mask"].tolist() == [1, 0, 1, 0]
    assert env.action_space.sample(info["action_mask"]) in (0, 2)
    env.step(1)
    assert env.render() == "1 2\n3 0\n"
    with pytest.raises(ValueError, match="no move 4"):
        env.step(4)


def test_a_vector_of_environments_has_each_distance():
    envs = gymnasium.make_vec(NAME, 3, "sync", board="3x3", distance=12)
    boards, info = envs.reset(seed=1)
    assert len(np.unique(boards, axis=0)) == 3 and info["distance"].tolist() == [12] * 3


def test_a_distance_that_is_not_proven_is_not_given():
    _, info = gymnasium.make(NAME, board="8x8", time_limit=0.01).reset(seed=1)
    assert info["distance"] == -1


def test_the_package_does_not_need_gymnasium():
    program = "import sys, slidebase; sys.exit('gymnasium' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)
