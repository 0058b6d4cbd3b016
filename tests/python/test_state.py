"""The world as plain data, as a picture, and in a notebook."""

import io
import json
import sys
import typing

import pytest
from graphics import require_opengl
from support import simulate

from rephrased_sim import BadInput, Simulation, ThingData, WorldData, hints, solve
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.schema.things import THING_KINDS
from rephrased_sim.script.queries import QUERIES

COURT = """
learn Open Door
place rune r_rise Rise 0 1 portable=on command=4.5
place object gate Door 3 0
place object lamp Light -4 0 status=On
place plate mat 0 0 size=2
place zone near 0 0 blend=30t
place exit away 9 9 when="gate.status == Open"
place reaction shut Close gate when="gate.status == Open" after=5s
draw Open
draw Door
wait 40t
"""


@pytest.mark.parametrize("level", load_content().level_files)
def test_every_level_is_plain_data_that_agrees_with_the_queries(level):
    simulation = simulate("wait 1t", level)
    world = simulation.state()
    assert json.loads(json.dumps(world)) == world
    assert world.keys() == WorldData.__annotations__.keys()
    assert list(world["things"]) == list(simulation.session.scene.stage.ids)
    for id, thing in world["things"].items():
        assert thing.keys() == ThingData.__annotations__.keys()
        assert thing["kind"] in THING_KINDS
        for key in ("x", "y", "z", "awake", *(("status", "angle") if thing["noun"] else ())):
            assert thing[key] == simulation.get(f"{id}.{key}")


def test_it_has_each_kind_of_thing_in_the_units_that_people_write():
    world = simulate(COURT).state()
    things = world["things"]
    gate, rune = things["gate"], things["r_rise"]
    assert [gate[key] for key in ("kind", "noun", "status", "busy", "x")] == [
        *("object", "Door", "Open", True, 3)
    ]
    assert any(box["west"] < 3 < box["east"] for box in gate["solids"])
    assert [rune["written"][key] for key in ("word", "portable", "command")] == ["Rise", True, 4.5]
    assert (things["mat"]["pressed"], things["mat"]["written"]["size"]) == (True, [2, 2])
    assert (things["near"]["kind"], things["near"]["written"]["blend"]) == ("zone", 0.5)
    assert things["away"]["written"]["when"] == "gate.status == Open"
    (reaction,) = world["reactions"]
    assert (reaction["id"], reaction["target"]) == ("shut", "gate")
    assert 4 < reaction["due_in"] < 5
    assert world["orb"]["verb"] == "Open"
    assert world["words"]["Door"] == {"used": True, "learned": True, "clips": [1]}
    assert world["beams"]["lamp"][0][:2] == [-4, 0]
    assert (world["map"], world["candidate"], world["camera"]) == (None, "r_rise", "near")


def test_the_map_is_as_it_was_typed(tmp_path):
    (level := tmp_path / "steps.toml").write_text('map = """\n#~#\n.>>>1\n"""\n')
    ground = Simulation(level).state()["map"]
    assert ground["rows"] == ["#~#", ".>>>1"]
    assert ground["legend"]["~"] == {"kind": "gap", "height": 0, "surface": "water"}
    assert ground["stairs"] == [[1, 0, 0.25], [2, 0, 0.5], [3, 0, 0.75]]


def test_in_the_palace_the_things_are_its_pedestals():
    world = simulate(COURT + "palace enter").state()
    assert set(world["things"]) == {"pedestal_Open", "pedestal_Door"}
    assert (world["level"], world["palace"]) == ("open_floor", {"focus": None})


def test_changing_the_data_changes_nothing():
    simulation = Simulation("second_playable")
    world, before = simulation.state(), json.dumps(simulation.state())
    world["map"]["rows"].clear()
    assert json.dumps(simulation.state()) == before


def test_each_query_with_a_declared_type_has_a_value_of_it():
    simulations = [Simulation(), simulate(COURT)]
    for overload in typing.get_overloads(Simulation.get)[:-1]:
        types = typing.get_type_hints(overload)
        for query in typing.get_args(types["query"]):
            assert query in QUERIES
            assert all(isinstance(one.get(query), types["return"]) for one in simulations)


def test_the_solver_takes_a_simulation_a_snapshot_or_a_state():
    simulation = simulate("use r_open", "second_playable")
    before, snapshot = simulation.hash(), simulation.snapshot()
    starts = (simulation, snapshot, snapshot.state)
    (lines,) = {tuple(solve(start).solution.lines) for start in starts}
    assert hints(simulation) == hints(snapshot) == hints(snapshot.state) != []
    assert simulation.hash() == before
    simulation.run("\n".join((*lines, "expect solved == true")))
    with pytest.raises(TypeError, match="expected a Simulation or a snapshot, found str"):
        solve("second_playable")


def test_a_picture_shows_the_moment_and_a_notebook_shows_the_picture():
    require_opengl()
    from PIL import Image

    simulation = Simulation("second_playable")
    before, picture = simulation.hash(), simulation.picture((160, 90))
    assert (picture.size, simulation.hash()) == ((160, 90), before)
    assert picture.tobytes() != simulate(COURT).picture((160, 90)).tobytes()
    assert Image.open(io.BytesIO(simulation._repr_mimebundle_()["image/png"])).size == (800, 450)


@pytest.mark.parametrize("size", [(0, 9), (9, 5000), (9,), (1.0, 2)])
def test_a_picture_of_no_size_is_refused(size):
    with pytest.raises(BadInput, match="size is two whole numbers from 1 to 4096"):
        Simulation().picture(size)


def test_without_the_extra_a_notebook_shows_text(monkeypatch):
    monkeypatch.delitem(sys.modules, "rephrased_render.offscreen", raising=False)
    monkeypatch.setitem(sys.modules, "PIL", None)
    ((kind, text),) = simulate(COURT)._repr_mimebundle_().items()
    assert kind == "text/plain"
    assert "gate at 3 0: object, Door, Open" in text
    assert text.endswith('pip install "rephrased[play]"')
