"""Walks the query table: whatever a condition may read wakes its thing in the very tick."""

from typing import NamedTuple

import pytest
from support import kinds, write

from rephrased_sim import Simulation
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.schema.conditions import Comparison
from rephrased_sim.engine import skipping, tick
from rephrased_sim.engine.comparisons import Binder
from rephrased_sim.engine.queries import Query, match_query
from rephrased_sim.engine.values import SWITCH
from rephrased_sim.script.queries import QUERIES
from rephrased_sim.solver.solving import examine

ROOM = '''
start = [1, 1]
known = ["Move", "Rise", "Rotate", "Platform", "Stone", "Mirror", "Light", "Close"]
map = """
..............
..............
..............
..............
..............
..............
..............
"""
flags = [{{ flag = "opened", when = "gate.status == Open" }}]
checkpoints = [{{ id = "camp", x = 8, y = 0, radius = 0.5 }}]
objects = [
    {{ id = "gate", noun = "Door", x = 5, y = 6 }},
    {{ id = "ferry", noun = "Platform", x = 4, y = 2, path = [[2, 1]] }},
    {{ id = "lamp", noun = "Light", x = 0, y = 4.5, status = "On" }},
    {{ id = "rock", noun = "Stone", x = 2, y = 4.5, size = 1, path = [[0, 1.5]] }},
    {{ id = "glass", noun = "Mirror", x = 6.5, y = 4.5 }},
]
runes = [
    {{ id = "verb", word = "Open", x = 0, y = 3, portable = true }},
    {{ id = "noun", word = "Door", x = 3, y = 6 }},
    {{ id = "echo", word = "Water", x = 13, y = 0, when = "gate.status == Open" }},
]
{more}
'''

PLATE = 'plates = [{{ id = "scale", x = {x}, y = {y} }}]'
OPEN_DOOR = "use verb\nuse noun\nsettle"
MOVE_PLATFORM = "draw Move\ndraw Platform\nsettle"
RISE_PLATFORM = "draw Rise\ndraw Platform\nsettle"


class Case(NamedTuple):
    condition: str
    play: str
    """Real input, in the course of which the condition comes to hold."""
    more: str = ""


CASES = [
    Case("solved == true", OPEN_DOOR, 'goal = "gate.status == Open"'),
    Case("checkpoint == camp", "walk camp"),
    Case("flag.opened == true", OPEN_DOOR),
    Case("pending == Open", OPEN_DOOR),
    Case("candidate == noun", "reach noun\nwalk 1 1"),
    Case("board.open == true", MOVE_PLATFORM),
    Case("board.match == Move", "draw Move\nwait 2s"),
    Case("board.lit == 2", MOVE_PLATFORM),
    Case("board.selected == limb3", MOVE_PLATFORM),
    Case("player.x > 9", "walk 12 1\nwalk 1 1"),
    Case("player.y > 3.2", "walk 1 3.5\nwalk 1 1"),
    Case("player.z > 1", f"walk ferry\nwalk 4 2\n{RISE_PLATFORM}"),
    Case("player.carrying == verb", "reach verb\npickup\nwalk 1 1\ndrop"),
    Case("ferry.x > 5", MOVE_PLATFORM),
    Case("ferry.y > 2.5", MOVE_PLATFORM),
    Case("ferry.z > 1", RISE_PLATFORM),
    Case("verb.x > 9", "reach verb\npickup\nwalk 12 1\nwalk 1 1"),
    Case("gate.status == Open", OPEN_DOOR),
    Case("gate.busy == true", OPEN_DOOR),
    Case("glass.angle > 20", "walk 7 2\ndraw Rotate\ndraw Mirror\nsettle"),
    Case("glass.lit == true", "draw Move\ndraw Stone\nsettle"),
    Case("echo.awake == true", OPEN_DOOR),
    Case("scale.pressed == true", "walk 11 1\nwalk 1 1", PLATE.format(x=10, y=1)),
    Case("scale.pressed == true", MOVE_PLATFORM, PLATE.format(x=7.3, y=3)),
    Case("player.x > ferry.x", f"walk 5.5 0\n{MOVE_PLATFORM}"),
    Case("gate.status has Open", OPEN_DOOR),
    Case("Open.used == true", OPEN_DOOR),
    Case("Door.learned == true", OPEN_DOOR),
    Case("Open.first_clip == 1", OPEN_DOOR),
    Case("Move.newest_clip == 2", f"{MOVE_PLATFORM}\n{MOVE_PLATFORM}"),
    Case("Move.oldest_clip == 1", MOVE_PLATFORM),
    Case("Move.recent_clips > 0", f"{MOVE_PLATFORM}\n{MOVE_PLATFORM}"),
    Case("clip.1.seconds > 1", OPEN_DOOR),
    Case("clip.1.stored == true", OPEN_DOOR),
]

# A level has one name, and its world stands still while the player is in the Mind Palace.
STEADY = [
    "level == room",
    "palace.open == false",
    "palace.focus == none",
    "palace.playing == false",
]

REFUSED = ["tick > 5", "orb.radius > 1", "camera.owner == gate", "gate.reachable == true"]


def room(folder, more):
    write(folder / "content" / "flags.toml", '[flags]\nopened = "The gate has been open"')
    return write(folder / "room.toml", ROOM.format(more=more))


def started(level):
    return Simulation(level, content=level.parent / "content")


def searched(level):
    return examine(level, content=level.parent / "content", limit=2_000, softlocks=False)


def with_sleeper(folder, condition, more=""):
    """The sleeper is off the map, so nothing but its condition makes a tick look at it."""
    sleeper = f'exits = [{{ id = "sleeper", x = 40, y = 40, when = "{condition}" }}]'
    return started(room(folder, f"{more}\n{sleeper}"))


def with_exit(folder, condition, more=""):
    """The exit fills the room, so the level is solved once the condition has held."""
    exit = f'exits = [{{ id = "out", x = 7, y = 3, radius = 20, when = "{condition}" }}]'
    return room(folder, f"{more}\n{exit}")


def wakings(events):
    return [
        (event.tick, event.kind)
        for event in events
        if event.kind in ("wake", "sleep") and event.target == "sleeper"
    ]


def named(case):
    return case.condition


def test_each_query_has_a_case():
    conditions = (*map(named, CASES), *STEADY, *REFUSED)
    covered = {match_query(condition.split()[0], QUERIES)[0].pattern for condition in conditions}
    assert covered == set(QUERIES)


@pytest.mark.parametrize("case", CASES, ids=named)
def test_a_thing_wakes_and_sleeps_in_the_tick_in_which_its_condition_turns(
    case, tmp_path, monkeypatch
):
    skipped = with_sleeper(tmp_path, case.condition, case.more).run(case.play)

    stepping = with_sleeper(tmp_path, case.condition, case.more)
    comparison = Binder(stepping.session.scene.stage).comparison(
        Comparison(*case.condition.split())
    )
    assert not comparison.holds(stepping.session.state)
    turns = []

    def single_steps(state, input, ticks):
        for _ in range(ticks):
            held, events = comparison.holds(state), tick.step(state, input)
            if comparison.holds(state) != held:
                turns.append((state.tick, "sleep" if held else "wake"))
            if events:
                return events
        return []

    monkeypatch.setattr(skipping, "advance", single_steps)
    stepped = stepping.run(case.play)
    assert turns
    assert wakings(stepped) == turns
    assert wakings(skipped) == turns


@pytest.mark.parametrize("case", CASES, ids=named)
def test_the_solver_never_calls_a_room_that_real_input_wins_unsolvable(case, tmp_path):
    level = with_exit(tmp_path, case.condition, case.more)
    won = started(level).run(f"{case.play}\nwait 1t\nexpect solved == true")

    findings = searched(level)
    assert findings.verdict != "unsolvable", findings.faults
    if findings.solution:
        assert findings.fewest <= kinds(won).count("command")
        started(level).run("\n".join((*findings.solution.lines, "expect solved == true")))
    else:
        assert findings.untried or findings.gave_up


@pytest.mark.parametrize("condition", STEADY)
def test_what_never_changes_for_the_world_leaves_a_thing_awake(condition, tmp_path):
    simulation = with_sleeper(tmp_path, condition)
    events = simulation.run(f"{OPEN_DOOR}\npalace enter\npalace focus Open\nwait 1s\npalace leave")
    assert (wakings(events), simulation.get("sleeper.awake")) == ([], True)
    assert searched(with_exit(tmp_path, condition)).verdict == "solved"


@pytest.mark.parametrize("condition", REFUSED)
def test_a_condition_cannot_read_time_the_view_or_a_path(condition, tmp_path):
    with pytest.raises(BadInput, match=f"(cannot read |unknown query .){condition.split()[0]}"):
        with_sleeper(tmp_path, condition)


def test_a_query_must_say_what_it_reads():
    row = {"pattern": "raining", "kind": SWITCH, "summary": "Whether it rains", "read": print}
    with pytest.raises(TypeError, match="reads"):
        Query(**row)
    for reads in ((), ("weather",), "status"):
        with pytest.raises(ValueError, match="raining must declare what it reads"):
            Query(**row, reads=reads)
