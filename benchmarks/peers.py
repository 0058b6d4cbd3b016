"""The engines that run beside ours. Their steps are different work from our ticks.

Install them with `pip install --group peers`.
"""

import random
from collections.abc import Callable

import gymnasium
import minigrid  # noqa: F401 (importing it registers its environments)
import numpy as np
from griddly import GymWrapper, gd

STEPS = 20_000
CLONES = 100
MINIGRID_START = (
    "import gymnasium, minigrid; game = gymnasium.make('MiniGrid-DoorKey-8x8-v0'); "
    "game.reset(seed=0); game.step(2)"
)

Job = Callable[[], None]


def _actions(choices: range) -> list[int]:
    return random.Random(0).choices(choices, k=STEPS)


def _sokoban(observer: gd.ObserverType) -> GymWrapper:
    game = GymWrapper(
        "Single-Player/GVGAI/sokoban.yaml",
        level=0,
        player_observer_type=observer,
        global_observer_type=gd.ObserverType.NONE,
    )
    game.reset()
    return game


def griddly_steps() -> Job:
    game, actions = _sokoban(gd.ObserverType.VECTOR), _actions(range(1, 5))

    def job() -> None:
        for action in actions:
            if game.step(action)[2]:
                game.reset()

    return job


def griddly_steps_unobserved() -> Job:
    """Call the C++ step directly, with no observer and no Python wrapper."""
    game = _sokoban(gd.ObserverType.NONE)
    actions = [np.array([[action]], dtype=np.int32) for action in _actions(range(1, 5))]
    step = game._players[0].step_multi

    def job() -> None:
        for action in actions:
            if step(action, True)[1]:
                game.reset()

    return job


def griddly_clones() -> Job:
    """Griddly has no restore: a snapshot is one clone, and going back to it is another."""
    game = _sokoban(gd.ObserverType.VECTOR)

    def job() -> None:
        for _ in range(CLONES):
            game.clone().clone()

    return job


def minigrid_steps(*, observed: bool) -> Job:
    game, actions = gymnasium.make("MiniGrid-DoorKey-8x8-v0").unwrapped, _actions(range(3))
    game.reset(seed=0)
    if not observed:
        game.gen_obs = lambda: None

    def job() -> None:
        for action in actions:
            if any(game.step(action)[2:4]):
                game.reset()

    return job
