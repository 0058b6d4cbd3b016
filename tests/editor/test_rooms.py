"""The Rooms workspace, used by the mouse and the keys."""

import typing

import attrs
import pytest
from support import write

from rephrased_sim.basics.units import Length
from rephrased_sim.content.loading.fields import REFERENCE_FIELDS
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.schema import things
from rephrased_sim.content.schema.vocabulary import VerbName

YARD = '''
    # A yard.
    start = [1, 1]
    map = """
    ............
    ............
    ............
    ............
    ............
    ............
    """
    runes = [{ id = "r_door", word = "Door", x = 1, y = 4 }]
    objects = [
        { id = "gate", noun = "Door", x = 6, y = 4 },  # The way on.
        { id = "boulder", noun = "Stone", x = 9, y = 1, path = [[-3, 0]] },
    ]
    plates = [{ id = "step", x = 3, y = 1 }]
'''


@pytest.fixture
def yard(edit, tmp_path):
    return edit(write(tmp_path / "yard.toml", YARD), from_above=True)


def row(designer, id):
    document = designer.rooms.document
    return document.get(document.place_of(id))


def rows(designer):
    return designer.rooms.document.get(("map",)).splitlines()


def test_a_room_is_built_from_nothing_and_proven_and_saved(edit, tmp_path):
    designer = edit(folders=[tmp_path / "team"], from_above=True)
    at, document = designer.at, designer.rooms.document
    first = document.text
    designer.click("Wall", "Rectangle")
    with designer.holding("shift"):
        designer.drag(at(-1, -1), at(9, 5))
    designer.press("b")
    designer.drag(at(6, 1), at(6, 2))
    designer.drag(at(6, 5), at(6, 5))
    assert rows(designer) == [
        "###########",
        "#.....#...#",
        "#.........#",
        "#.........#",
        "#.....#...#",
        "#.....#...#",
        "###########",
    ]
    assert document.get(("start",)) == [2, 3]

    designer.click("Things")
    designer.fill("##search", "door")
    designer.click("door", at(6, 3.5))
    designer.until(lambda: designer.reads("Unsolvable"))
    designer.press("escape")
    designer.click("##verdict door")
    assert designer.reads("The object door")
    designer.click("Door", at(4, 1))
    designer.fill("##search", "op")
    designer.click("Open", at(2, 1))
    designer.until(lambda: designer.reads("Set the par to 1"))
    assert designer.reads("Solvable in 1 sentence")
    designer.click("Watch", "4x")
    replay = designer.rooms.replay
    designer.until(lambda: replay.is_over)
    assert replay.playthrough.state.scene.puzzle.solved
    assert designer.reads("door answers Open")
    designer.click("Stop", "Set the par to 1")

    assert designer.editor.window.handle.title.startswith("new_room.toml *")
    designer.press("ctrl+s")
    designer.fill("##name", "porch")
    assert designer.editor.window.handle.title.startswith("porch.toml -")
    level = load_content([tmp_path / "team"]).level("porch")
    assert (level.par, [thing.id for thing in level.runes]) == (1, ["r_door", "r_open"])

    last = document.text
    designer.press(*["ctrl+z"] * 7)
    assert document.text == first
    designer.press(*["ctrl+y"] * 7)
    assert document.text == last


def test_heights_surfaces_water_and_stairs_are_painted(yard):
    at = yard.at
    yard.press("1", "x")
    yard.drag(at(10, 5), at(11, 3))
    yard.click("Stairs", "Brush", at(9, 5))
    assert yard.reads("make the flight longer")
    assert yard.rooms.room.now.bad_tiles == [(9, 5)]
    yard.click(at(8, 5), "grass", "Fill", at(11, 4), "Water", "Brush")
    yard.drag(at(0, 0), at(4, 0))
    with yard.holding("ctrl"):
        yard.click(at(11, 3))
    yard.click(at(12, 3), "Gap", at(11, 0))
    assert rows(yard) == [
        "........>>gg",
        "..........gg",
        "..........ggg",
        "............",
        "............",
        "~~~~~......",
    ]
    assert yard.rooms.document.get(("legend",)) == [
        {"symbol": "g", "height": 1, "surface": "grass"}
    ]
    assert not yard.reads("does not load")


def test_things_are_dragged_turned_copied_and_deleted(yard):
    at, document = yard.at, yard.rooms.document
    first = document.text
    yard.drag(at(6, 4), at(7, 4), at(8.2, 3.1))
    assert document.text == first.replace("x = 6, y = 4", "x = 8, y = 3")
    assert document.undo_label == "Move gate"
    with yard.holding("ctrl"):
        yard.drag(at(8, 3), at(7.7, 3))
    yard.press("r", "r", "up")
    assert row(yard, "gate") == {"id": "gate", "noun": "Door", "x": 7.7, "y": 4, "angle": 90}

    before = document.text
    yard.point(at(1, 1))
    yard.button(True)
    yard.point(at(5, 5))
    assert document.get(("start",)) == [5, 5]
    yard.press("escape")
    yard.button(False)
    assert document.text == before

    yard.drag(at(0, 5), at(4, 0))
    with yard.holding("shift"):
        yard.click(at(1, 1))
    assert yard.rooms.room.selection == ["r_door", "step"]
    yard.drag(at(3, 1), at(4, 2))
    yard.press("ctrl+c")
    yard.point(at(9, 5))
    yard.press("ctrl+v")
    places = {id: piece.home[:2] for id, piece in yard.rooms.room.now.pieces.items()}
    assert [places[id] for id in ("r_door", "step", "r_door_2", "step_2")] == [
        (2, 5),
        (4, 2),
        (9, 5),
        (11, 2),
    ]
    yard.press("delete")
    assert "_2" not in document.text


def test_a_copied_mechanism_is_linked_as_its_original_is(yard):
    at, document = yard.at, yard.rooms.document
    yard.press("l")
    yard.drag(at(3, 1), at(6, 4))
    yard.click("Link them")
    before = document.text
    yard.press("v")
    yard.drag(at(2, 0), at(8, 5.4))
    yard.press("ctrl+c")
    yard.point(at(8, 4))
    yard.press("ctrl+v")
    assert sorted(yard.rooms.room.selection) == ["gate_2", "step_2"]
    assert [(one["when"], one["target"]) for one in document.get(("reactions",))] == [
        ("step.pressed == true", "gate"),
        ("step.pressed == false", "gate"),
        ("step_2.pressed == true", "gate_2"),
        ("step_2.pressed == false", "gate_2"),
    ]
    assert not document.problems
    yard.press("ctrl+z")
    assert document.text == before


def test_paths_and_edges_are_dragged_and_a_link_is_pointed(yard):
    at, document = yard.at, yard.rooms.document
    yard.click(at(9, 1))
    yard.drag(at(6, 1), at(5, 1))
    yard.drag(at(7, 1), at(7, 3))
    assert row(yard, "boulder")["path"] == [[-2, 2], [-4, 0]]
    yard.drag(at(7, 3), at(5, 1))
    assert row(yard, "boulder")["path"] == [[-4, 0]]
    yard.press("escape")
    yard.click(at(3, 1))
    yard.drag(at(3, 1.5), at(3, 3.5))
    assert row(yard, "step") == {"id": "step", "x": 3, "y": 2, "size": [1, 3]}

    yard.press("l")
    yard.drag(at(3, 2), at(6, 4))
    yard.click("Link them")
    said = [(one["when"], one["verb"], one["target"]) for one in document.get(("reactions",))]
    assert said == [
        ("step.pressed == true", "Open", "gate"),
        ("step.pressed == false", "Close", "gate"),
    ]
    yard.drag(at(6, 4), at(1, 4))
    yard.press("return")
    assert row(yard, "r_door")["when"] == "gate.status == Open"

    yard.press("v")
    yard.click(next(tag.middle for tag in yard.rooms.viewport.tags if tag.id == "close_gate"))
    yard.fill("##after", "3")
    assert row(yard, "close_gate")["after"] == 3
    yard.click(at(3, 2))
    yard.press("delete")
    assert document.get(("reactions",)) is None
    assert not document.problems


def test_the_inspector_sets_keys_and_shows_an_error_beside_its_value(yard, tmp_path):
    at = yard.at
    yard.click("##known", "Open", "Close", at(0, 0), "##board")
    yard.fill("##goal", "gate.status == Open")
    level = yard.rooms.document.level
    assert (level.known, level.board) == (("Open", "Close"), False)

    yard.click(at(6, 4), "##status")
    assert yard.reads("Frozen+Open")
    assert not yard.reads("Dirty")
    yard.click("Open")
    yard.fill("##radius", "wide")
    assert yard.texts[yard.texts.index("radius") + 1] == 'expected a number, found "wide"'
    yard.drag(at(6, 4), at(7, 4))
    assert yard.rooms.room.now.stage.actors["gate"].home.x == 7000, "the rest still shows"
    yard.click("##clear radius")
    yard.fill("##id", "portal")
    assert yard.rooms.document.get(("goal",)) == "portal.status == Open"

    # What is being typed counts when another thing is clicked, and when the file is saved.
    yard.click("##size")
    yard.type("1 3")
    yard.click(at(3, 1), "##size")
    yard.type("2")
    yard.press("ctrl+s")
    saved = load_content().read_level(tmp_path / "yard.toml")
    assert (saved.objects[0].size, saved.objects[0].status) == ((1000, 3000), "Open")
    assert saved.plates[0].size == (2000, 2000)


def test_a_new_key_in_the_schema_needs_no_code_in_the_editor(yard, monkeypatch):
    @attrs.frozen(kw_only=True)
    class LoudPlate(things.Plate):
        depth: Length = Length(250)
        says: VerbName | None = None
        mood: typing.Literal["calm", "wild"] = "calm"
        is_sticky: bool = False

    from rephrased_editor.rooms.schema import keys_of

    monkeypatch.setitem(things.THING_KINDS, "plate", LoudPlate)
    yard.click(yard.at(3, 1), "##says", "Rise", "##mood", "wild", "##is_sticky")
    yard.fill("##depth", "0.5")
    new = {"says": "Rise", "mood": "wild", "is_sticky": True, "depth": 0.5}
    assert row(yard, "step") == {"id": "step", "x": 3, "y": 1} | new
    assert keys_of(LoudPlate)["depth"].default == 0.25


def test_every_kind_of_name_has_choices_and_everything_in_the_palette_loads(yard):
    from rephrased_editor.rooms.schema import Key
    from rephrased_editor.rooms.tools.placing import stamps

    content, document = yard.rooms.room.content, yard.rooms.document
    for kind, find in REFERENCE_FIELDS.items():
        choices = Key("key", kind, False, None, False).choices(content, {})
        assert [find(content.vocabulary, name) for name in choices] == choices

    yard.point(yard.at(4, 3))
    for stamp in stamps(content):
        yard.rooms.start_placing(stamp)
        yard.button(True)
        assert yard.rooms.room.selected[0].kind == stamp.kind
        assert not document.problems
        yard.button(False)
        document.undo()
    assert {stamp.kind for stamp in stamps(content)} == things.THING_KINDS.keys()


def test_the_engine_says_who_would_hear_an_orb_and_each_overlay_shows(edit):
    designer = edit("workshop_reflection", from_above=True)
    designer.press("h")
    designer.point(designer.at(3, 3))
    assert designer.reads("The orb of r_door reaches nothing.")
    designer.click(designer.at(7, 3))
    designer.press("r")
    designer.point(designer.at(3, 3))
    assert designer.reads("The orb of r_door reaches gate."), "by its image in the mirror"
    designer.point(designer.at(11, 2))
    assert designer.reads("An orb drawn here reaches gate, glass.")
    designer.press("ctrl+z")

    from rephrased_editor.rooms.view.overlays import SWITCHES

    designer.press("ctrl+o")
    designer.fill("##name", "the_four_beac")
    designer.point(designer.at(5, 5))
    left, top = designer.rooms.viewport.viewpoint.corner
    wide, high = designer.rooms.viewport.viewpoint.size
    before = designer.picture()[top : top + high, left : left + wide]
    for name, switch in SWITCHES.items():
        designer.press(switch.keys.lower())
        after = designer.picture()[top : top + high, left : left + wide]
        assert (after != before).any(), name
        before = after


def test_an_edit_shows_at_once_in_the_isometric_view_and_settles_to_the_true_picture(edit):
    designer = edit("workshop_ferry", size=(1000, 500))
    view, at = designer.rooms.viewport, designer.at
    designer.click("View", "Quality: low")

    def world():
        return view.scenery._target.read()

    def settled():
        designer.frame()
        designer.until(lambda: view.scenery.view.is_complete)
        return world()

    first = settled()
    designer.press("2")
    designer.point(at(12, 1))
    designer.button(True)
    assert world() == first
    designer.button(False)
    assert world() != first
    assert rows(designer)[-2] == "#....~~~~~~.2.#"
    designer.point(at(12, 1, 2))
    assert designer.reads("12, 1   floor at 2 m")
    designer.press("v")
    designer.drag(at(5.5, 2.5), at(7.5, 3.5))
    assert row(designer, "ferry")["x"] == 7.5
    settled()
    designer.press("ctrl+z", "ctrl+z")
    assert settled() == first

    designer.point(at(2, 3))
    pixel = designer.place_of(at(2, 3))
    designer.wheel(2)
    assert designer.place_of(at(2, 3)) == pytest.approx(pixel, abs=1)
    designer.drag(pixel, (pixel[0] + 40, pixel[1] + 20), button=3)
    assert designer.place_of(at(2, 3)) == pytest.approx((pixel[0] + 40, pixel[1] + 20), abs=1)
