import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import PROJECT, simulate

from rephrased_sim.basics.units import Vector
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.engine import skipping, tick
from rephrased_sim.engine.hashing import digest
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.space.movement import ticks_to_sphere, walk
from rephrased_sim.script.parser import read_scenario
from rephrased_sim.script.runner import play


def single_steps(state, input, ticks):
    for _ in range(ticks):
        if events := tick.step(state, input):
            return events
    return []


def test_the_whole_game_is_the_same_with_no_tick_skipped(monkeypatch):
    def played():
        path = PROJECT / "scenarios" / "campaign" / "whole_game.scenario"
        outcome = play(read_scenario(path), load_content())
        assert outcome.error is None
        return [passage.events for passage in outcome.passages], digest(outcome.state)

    skipped = played()
    monkeypatch.setattr(skipping, "advance", single_steps)
    assert played() == skipped


def pairs(most):
    return st.tuples(st.integers(-most, most), st.integers(-most, most))


@settings(max_examples=300, deadline=None, derandomize=True)
@given(pairs(1500), st.integers(-300, 300), st.integers(0, 2000), pairs(4000), st.integers(0, 59))
def test_a_stride_stays_on_its_side_of_a_range(place, height, radius, speed, slack):
    scene = simulate("").session.scene
    player, centre = scene.player, Vector(*place, height)
    player.slack_x, player.slack_y = slack, 59 - slack
    was_inside = distance_squared(centre, player.position) <= radius**2
    for _ in range(ticks_to_sphere(centre, radius, player, *speed, 200)):
        walk(scene, player, *speed)
        assert (distance_squared(centre, player.position) <= radius**2) == was_inside


OPENING = "place object gate Door 3 0\nlearn Open Door\n"


@pytest.mark.parametrize(
    ("world", "line"),
    [
        ("place rune r Open 0 0 interaction=9", "move 1 0 2s"),
        ("place checkpoint c 0 0 radius=9", "move 1 0 2s"),
        ("place object raft Platform 0 0 size=20", "move 1 0 2s"),
        (f'{OPENING}place rune r Open 9 9 when="gate.status == Open"', "settle"),
        (f"{OPENING}place object lamp Light -3 1.4 status=On", "settle"),
    ],
)
def test_ticks_that_cannot_matter_are_skipped(monkeypatch, world, line):
    simulation, steps = simulate(world), []
    if line == "settle":
        simulation.run("draw Open\ndraw Door")
    monkeypatch.setattr(skipping, "step", lambda *given: steps.append(given) or tick.step(*given))
    simulation.run(line)
    assert simulation.get("tick") >= 90
    assert len(steps) <= 15
