"""The engine's arithmetic is exact, and its timing is to the tick."""

import math
import random

import attrs
import pytest
from support import kinds, simulate

from rephrased_sim import BadInput, Input, Simulation
from rephrased_sim.engine.space.geometry import Rect, turned
from rephrased_sim.engine.space.grid import Grid
from rephrased_sim.engine.stage import Stage


def values_in(value):
    if attrs.has(type(value)):
        if isinstance(value, Stage):
            return
        value = [getattr(value, field.name) for field in attrs.fields(type(value)) if field.eq]
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | set | frozenset):
        for item in value:
            yield from values_in(item)
    else:
        yield value


def test_a_range_of_kilometres_is_exact_and_leaves_only_python_integers():
    crowd = "".join(f"place object s{number} Rune 40000.401 30000.3\n" for number in range(12))
    simulation = simulate(f"""{crowd}
        learn Open
        teleport -40000 -30000
        place rune r_door Door -40000 -30000 command=100000
        place object inside Door 40000.4 30000.3
        place object outside Door 40000.401 30000.3
        interact
        draw Open
        wait 59t
        expect no event orb.contact
    """)
    types = {type(value).__name__ for value in values_in(simulation.session.state)}
    assert types <= {"int", "bool", "str", "NoneType"}
    simulation.run("wait 1t\nexpect inside.status == Open\nexpect outside.status == Closed")


@pytest.mark.parametrize("count", [11, 300])
def test_each_contact_comes_in_the_first_tick_that_the_rule_allows(count):
    chance = random.Random(7)
    places = {f"d{n}": [chance.randint(-7000, 7000) for _ in "xyz"] for n in range(count)}
    lines = [
        f"place object {id} Rune {x / 1000} {y / 1000} z={z / 1000}"
        for id, (x, y, z) in places.items()
    ]
    simulation = simulate("\n".join([*lines, "learn Open Door", "draw Open", "draw Door"]))
    start = simulation.get("tick")
    found = [
        (event.tick - start, event.target)
        for event in simulation.run("settle")
        if event.kind == "orb.contact"
    ]

    expected = []
    for id, place in places.items():
        squared = sum(axis * axis for axis in place)
        ticks = [k for k in range(1, 61) if squared <= (6000 * k // 60 + 500) ** 2]
        if ticks:
            expected.append((ticks[0], squared, id))
    assert len(expected) > count // 6
    assert found == [(tick, id) for tick, _, id in sorted(expected)]


def test_a_receiver_in_motion_is_met_where_it_is_and_only_once():
    simulation = simulate("""
        learn Move Freeze Stone
        place object rock Stone 3 0 path=40,0
        place rune r_freeze Freeze 0 0
        place rune r_stone Stone 0 3 command=60
        draw Move
        draw Stone
        wait 1s
        expect rock.x > 10
        interact
        teleport 0 3
        interact
        wait 1s
        expect event orb.contact target=rock count=1
    """)
    # The orb grows a metre a tick, and reached the rock in the tick that froze it.
    (contact,) = (
        event for event in simulation.session.seen_events() if event.kind == "orb.contact"
    )
    radius = contact.tick - (simulation.get("tick") - 60)
    assert radius - 1 < math.hypot(simulation.get("rock.x"), 3) - 0.5 <= radius


def test_what_is_placed_ahead_of_an_orb_is_still_reached():
    simulate("""
        learn Open Door
        draw Open
        draw Door
        wait 10t
        place object late Door 5 0
        settle
        expect event orb.contact target=late count=1
    """)


def test_eight_turns_end_exactly_at_the_start():
    simulation = simulate("learn Rotate Mirror\nplace object glass Mirror 3 0 angle=90")
    angles = []
    for _ in range(8):
        simulation.run("draw Rotate\ndraw Mirror\nsettle")
        angles.append(simulation.get("glass.angle"))
    assert angles == [135, 180, 225, 270, 315, 0, 45, 90]
    assert simulation.session.scene.puzzle.receivers == {}


@pytest.mark.parametrize("degrees", range(-360, 361, 15))
def test_the_whole_number_rotation_follows_the_real_one(degrees):
    x, y = turned(1000, 0, degrees * 1000)
    allowed = 0 if degrees % 90 == 0 else 2.5
    assert abs(x - 1000 * math.cos(math.radians(degrees))) <= allowed + 1e-9
    assert abs(y - 1000 * math.sin(math.radians(degrees))) <= allowed + 1e-9


@pytest.mark.parametrize(
    ("stick", "end"),
    [("1 0", (4, 0)), ("0 -1", (0, -4)), ("-1 1", (-2.828, 2.828)), ("0.5 0", (2, 0))],
)
def test_a_second_of_walking_is_four_metres_on_any_heading(stick, end):
    simulation = simulate(f"move {stick} 1s")
    assert (simulation.get("player.x"), simulation.get("player.y")) == end


def test_the_open_floor_ends_at_the_limit_of_coordinates():
    simulation = simulate("teleport 99990 0\nmove 1 0 36000s")
    assert simulation.get("player.x") == 100000.499
    assert simulation.get("tick") == 36000 * 60


def test_a_long_wait_takes_few_steps(monkeypatch):
    from rephrased_sim.engine import skipping

    simulation = simulate("learn Open Door\nplace object gate Door 5 0\ndraw Open\ndraw Door")
    steps = []
    step = skipping.step
    monkeypatch.setattr(skipping, "step", lambda *given: steps.append(1) or step(*given))
    assert kinds(simulation.run("wait 36000s"))[-1] == "clip.kept"
    assert len(steps) < 20


def test_an_input_holds_whole_numbers():
    assert Input(move=(0.12345, -1)).move == (123, -1000)
    assert attrs.evolve(Input(move=(1, 0)), interact=True).move == (1000, 0)


@pytest.mark.parametrize("fields", [{"move": (2, 0)}, {"move": (math.nan, 0)}, {"board": "shut"}])
def test_an_impossible_input_is_refused(fields):
    with pytest.raises(BadInput):
        Input(**fields)


def test_a_click_on_no_stroke_is_refused_before_the_tick():
    simulation = Simulation()
    with pytest.raises(BadInput, match="did you mean rim"):
        simulation.step(Input(stroke="rim9"))
    assert simulation.get("tick") == 0


def test_the_grid_finds_what_a_scan_finds():
    chance = random.Random(3)

    def area():
        x, y, side = (
            chance.randint(-50_000, 50_000),
            chance.randint(-50_000, 50_000),
            2 ** chance.randint(0, 17),
        )
        return Rect(x, y, x + chance.randint(0, side), y + chance.randint(0, side))

    grid, areas = Grid(), [area() for _ in range(500)]
    for index, added in enumerate(areas):
        grid = grid.with_items([(added, index)])
    for query in (area() for _ in range(200)):
        assert sorted(grid.overlapping(query)) == [
            n for n, area in enumerate(areas) if area.overlaps(query)
        ]
