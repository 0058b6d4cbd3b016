"""Two moments have one key only if play goes on alike from both."""

import collections
import random

import pytest
from support import simulate
from wandering import WORLDS, inputs

from rephrased_sim import Input, Simulation

DOOR = "learn Open Close Door\nplace object gate Door 3 0\n"
THERE_AND_BACK = "draw Open\ndraw Door\nsettle\ndraw Close\ndraw Door\nsettle\n"


def future(snapshot, play):
    """All that can be seen to happen, but for the tick and the clips."""
    simulation = Simulation()
    simulation.restore(snapshot)
    happened = []
    for input in play:
        events = (e for e in simulation.step(input) if not e.kind.startswith(("clip", "playback")))
        place = simulation.session.scene.player.position
        happened.append(([event.story() for event in events], place))
    world = simulation.state() | {"tick": None}
    for memory in world["words"].values():
        del memory["clips"]
    return happened, world, simulation.key()


def under_way(snapshot):
    state, activity = snapshot.state, snapshot.state.world.activity
    parts = (activity.orb, activity.performances, activity.ready, activity.board.match)
    return tuple(map(bool, (*parts, activity.pending, state.save, state.parked)))


@pytest.mark.parametrize("name", WORLDS)
def test_equal_keys_give_equal_futures(name):
    dice, simulation = random.Random(name), simulate(WORLDS[name])
    start, firsts, pairs = simulation.snapshot(), {}, collections.defaultdict(list)
    for _ in range(100):
        simulation.restore(start)
        for input in inputs(dice, simulation, 5):
            simulation.step(input)
            now = simulation.snapshot()
            first = firsts.setdefault(simulation.key(), now)
            if first.state.tick != now.state.tick:
                pairs[under_way(first), under_way(now)].append((first, now))
    assert len(pairs) > 3
    # Most pairs are at rest, so each sort is sampled by itself.
    for first, second in (dice.choice(sort) for sort in pairs.values() for _ in range(4)):
        play = [*[Input()] * dice.choice((0, 160)), *inputs(dice, simulation, 3), Input(reset=True)]
        assert future(first, play) == future(second, play)


@pytest.mark.parametrize("name", WORLDS)
def test_waiting_at_rest_keeps_the_key(name):
    dice, simulation = random.Random(name), simulate(WORLDS[name])
    for _ in range(15):
        for input in inputs(dice, simulation, 3):
            simulation.step(input)
        simulation.run("teleport 0 0\nwait 10s\nsettle")
        key = simulation.key()
        simulation.run(f"wait {dice.randint(1, 500)}t")
        assert simulation.key() == key


def test_a_first_tick_in_which_nothing_happens_keeps_the_key():
    assert simulate(DOOR).key() == simulate(DOOR + "wait 1t").key()


def test_clips_count_only_where_a_condition_reads_them():
    once, twice = (simulate(DOOR + THERE_AND_BACK * times) for times in (1, 2))
    assert once.get("Door.newest_clip") != twice.get("Door.newest_clip")
    assert once.key() == twice.key()
    for simulation in (once, twice):
        simulation.run('place rune proof Rise 0 -3 when="Door.newest_clip > 99"')
    assert once.key() != twice.key()


def test_less_than_a_millimetre_of_walking_counts():
    still, crept = simulate(""), simulate("")
    crept.step(Input(move=(0.004, 0)))
    assert still.get("player.x") == crept.get("player.x")
    assert still.key() != crept.key()


@pytest.mark.parametrize("change", ["save", "learn Rise", "place zone far 90 90", "palace enter"])
def test_what_can_tell_later_counts(change):
    assert simulate(DOOR).key() != simulate(DOOR + change).key()
