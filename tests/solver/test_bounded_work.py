"""No state takes much work, so that the limit on states bounds the solver's time."""

import itertools

import pytest
from support import write

from rephrased_sim import Simulation
from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.units import TICKS_PER_SECOND, Vector
from rephrased_sim.engine.input import STICK_FULL, Stick
from rephrased_sim.solver.budget import Budget
from rephrased_sim.solver.model.layouts import Layouts
from rephrased_sim.solver.model.situations import Room
from rephrased_sim.solver.moves import steering
from rephrased_sim.solver.moves.motions import Frame
from rephrased_sim.solver.moves.plans import Step
from rephrased_sim.solver.moves.playing import QUICK_PACE, Manner, Play
from rephrased_sim.solver.solving import examine


@pytest.fixture
def room(tmp_path):
    level = write(tmp_path / "moat.toml", 'start = [1, 0]\nmap = """\n...\n~~~\n...\n"""')
    return Room(Simulation(level).session.state, Budget(1_000, None))


def ticks_to_lose(room):
    """Run for the far bank, with a minute to get there."""
    stances, play = room.table.first, Play(room, room.state, Manner(QUICK_PACE, looks_again=True))
    bank = 1 << room.spots.nearest(room.spots.all, Vector(1000, 2000), stances)
    frame = Frame(0, 0, (), room.layouts.of(stances))
    with pytest.raises(Failure, match="the way closed"):
        play.run((Step(bank, frame=frame, deadline=60 * TICKS_PER_SECOND),), stances)
    return play.state.tick


def test_going_to_and_fro_counts_as_being_stuck(room, monkeypatch):
    sticks = itertools.cycle((Stick(STICK_FULL, 0), Stick(-STICK_FULL, 0)))
    monkeypatch.setattr(steering.Dash, "steer", lambda *_, **__: (next(sticks), 2))
    assert ticks_to_lose(room) < TICKS_PER_SECOND


def test_a_barred_way_is_looked_for_only_once(room, monkeypatch):
    ticks, searches = ticks_to_lose(room), []
    monkeypatch.setattr(steering, "find_corridor", lambda *asked: searches.append(asked))
    assert ticks_to_lose(room) == ticks
    assert len(searches) == 1  # That is the plan's own, on the ground that it foresaw.


def test_ground_that_is_cut_fine_counts_towards_the_limit(tmp_path, monkeypatch):
    room = """
    known = ["Open", "Freeze", "Bridge"]
    map = "....~~....."
    objects = [{ id = "span", x = 4.5, y = 0, z = 0, noun = "Bridge", size = [4, 2], angle = 225 }]
    goal = "span.status == Frozen+Open"
    """
    joined, join = [], Layouts._pieces
    monkeypatch.setattr(Layouts, "_pieces", lambda *given: joined.extend(given[1]) or join(*given))
    findings = examine(write(tmp_path / "room.toml", room), limit=60)
    assert findings.gave_up == "at the limit of 60 states"
    assert len(joined) < 25 * 60
