"""What only a level's document does: things, the map and renaming."""

import codecs
import difflib
import random

import pytest
from rephrased_editor.documents.painting import Brush
from rephrased_editor.documents.workspace import Workspace
from support import write

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.check.checking import check
from rephrased_sim.content.loading.folders import SHIPPED_FOLDER, load_content
from rephrased_sim.solver.solving import examine

ROOM = '''\
start = [1, 1]
goal = "Door.status == Open and Door.learned == true"
map = """
#####
.....
.....
"""
flags = [{ flag = "Door", when = "not( DOOR.lit==true )or  flag.Door == true" }]
runes = [{ id = "r_door", word = "Door", x = 0, y = 0, when = "player.x > door.x" }]
objects = [{ id = "door", noun = "Door", device = "hatch", x = 3, y = 1 }]
checkpoints = [{ id = "camp", x = 1, y = 1 }]
exits = [{ id = "out", x = 4, y = 0, when = "checkpoint == camp and player.y <= 0.5" }]
reactions = [{ id = "shuts", when = "door.busy == false", verb = "Close", target = "Door" }]
'''
DEFINITIONS = """\
[flags]
Door = "A flag that is spelt as the id is."

[devices.hatch]
like = "door"
performances = [{ to = ["Open"], duration = 2, animate = true, timeline = "opening" }]

[timelines.opening]
shots = [{ thing = "door" }, { part = "door" }]

[timelines.unused]
shots = [{ thing = "door" }]
"""


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "team" / "things.toml", DEFINITIONS)
    write(tmp_path / "team" / "levels" / "room.toml", ROOM)
    with Workspace([tmp_path / "team"]) as workspace:
        yield workspace


@pytest.fixture
def room(workspace):
    room = workspace.open_level(workspace.content.level_files["room"])
    assert room.problems == ()
    return room


def added_lines(old, new):
    return [line[2:] for line in difflib.ndiff(old.split("\n"), new.split("\n")) if line[0] == "+"]


def mixed_ends(data):
    return b"".join(
        line + (b"\r\n", b"\n")[number % 2] for number, line in enumerate(data.splitlines())
    )


SAVED_AS = {
    "as shipped": lambda data: data,
    "on Windows": lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n").rstrip(),
    "by two editors": mixed_ends,
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_in_every_shipped_file_one_edit_changes_one_line_and_undoes(workspace, tmp_path, form):
    for shipped in SHIPPED_FOLDER.rglob("*.toml"):
        path, original = tmp_path / shipped.name, SAVED_AS[form](shipped.read_bytes())
        path.write_bytes(original)
        if "levels" in shipped.relative_to(SHIPPED_FOLDER).parts:
            document = workspace.open_level(path)
            _, row = list(document.rows())[-1]
            document.move_thing(row["id"], row["x"] + 0.25, row["y"])
        else:
            document, keys = workspace.open_definitions(path), ()
            while isinstance(value := document.get(keys), dict | list) and value:
                keys += (list(value)[-1] if isinstance(value, dict) else len(value) - 1,)
            document.set(keys, "changed")
        document.save()
        pairs = zip(original.splitlines(True), path.read_bytes().splitlines(True), strict=True)
        assert sum(old != new for old, new in pairs) == 1, shipped.name
        document.undo()
        document.save()
        assert path.read_bytes() == original, shipped.name
        workspace.discard(document)


def test_a_new_file_is_a_sound_room_and_is_made_by_saving(workspace, tmp_path):
    room = workspace.open_level(tmp_path / "new" / "fresh.toml")
    assert (room.path.exists(), room.has_unsaved_work, room.level.name) == (False, False, "fresh")
    room.save()
    assert check([room.path])[0] == []
    assert examine(room.path).faults == []


def test_a_room_that_does_not_load_gives_its_error_and_the_last_good_one(room):
    good = room.stage
    room.set(("objects", 0, "noun"), "Dor")
    assert room.stage is good
    assert [
        (problem.line, "did you mean Door" in problem.message) for problem in room.problems
    ] == [(10, True)]
    room.replace_text("start = [")
    with pytest.raises(BadInput, match="is not valid TOML"):
        room.set(("par",), 1)
    room.undo()
    room.undo()
    assert (room.problems, room.text) == ((), ROOM)


def test_a_drag_is_one_step_and_shows_as_it_goes(room):
    room.begin_step("Drag")
    for x in (2.5, 2, 1.1 + 0.1):
        room.move_thing("door", x, 1)
        assert room.stage.actors["door"].home.x == round(x * 1000)
    room.end_step()
    assert "x = 1.2, y = 1 }" in room.text
    room.undo()
    assert (room.text, room.undo_label, room.redo_label) == (ROOM, None, "Drag")


def test_things_are_added_copied_and_deleted(room):
    assert room.add_thing("object", 2, 0, noun="Light") == "light"
    light = room.get(room.place_of("light")) | {"x": 1}
    copies = [("object", light), ("object", light | {"id": "light_2", "when": "light.lit == true"})]
    assert room.add_copies(copies) == ["light_3", "light_2"]
    assert room.get(room.place_of("light_2"))["when"] == "light_3.lit == true"
    assert [thing.x for thing in room.level.objects] == [3000, 2000, 1000, 1000]
    room.delete_thing("door")
    assert "reactions" not in room.data
    assert "unknown id" in room.problems[0].message


def test_renaming_follows_the_grammar_and_leaves_words_and_flags(room):
    room.rename("door", "gate")
    room.rename("camp", "base")
    assert room.problems == ()
    assert added_lines(ROOM, room.text) == [
        'goal = "gate.status == Open and Door.learned == true"',
        'flags = [{ flag = "Door", when = "not( gate.lit==true )or  flag.Door == true" }]',
        'runes = [{ id = "r_door", word = "Door", x = 0, y = 0, when = "player.x > gate.x" }]',
        'objects = [{ id = "gate", noun = "Door", device = "hatch", x = 3, y = 1 }]',
        'checkpoints = [{ id = "base", x = 1, y = 1 }]',
        'exits = [{ id = "out", x = 4, y = 0, when = "checkpoint == base and player.y <= 0.5" }]',
        'reactions = [{ id = "shuts", when = "gate.busy == false", verb = "Close", target = "gate" }]',  # noqa: E501
    ]


def test_renaming_mends_what_a_room_says_it_needs(room):
    room.set(("needs",), ["Door", "door", "SHUTS", "beams", "nonsense"])
    room.rename("door", "gate")
    room.rename("shuts", "slams")
    assert room.level.needs == ("Door", "gate", "slams", "beams", "nonsense")


@pytest.mark.parametrize("new_id", ["CAMP", "shuts", "player", "two words", ""])
def test_an_id_that_cannot_be_had_is_refused(room, new_id):
    with pytest.raises(BadInput):
        room.rename("door", new_id)
    assert room.text == ROOM


def test_renaming_mends_timelines_and_names_the_scenarios(workspace, room, tmp_path):
    text = "level room\nwalk door\nuse r_door\nexpect door.busy == false\nlevel waking\nwalk door"
    write(tmp_path / "scenarios" / "a.scenario", text)
    left = workspace.rename(room, "door", "gate")
    assert [line.partition("a.scenario:")[2] for line in left] == [
        "2 still names door: walk door",
        "4 still names door: expect door.busy == false",
    ]
    things = workspace.open_definitions(tmp_path / "team" / "things.toml")
    assert added_lines(DEFINITIONS, things.text) == [
        'shots = [{ thing = "gate" }, { part = "door" }]'
    ]
    assert workspace.content.timelines["opening"].shots[0].thing == "gate"
    room.undo()
    assert (room.text, things.text) == (ROOM, DEFINITIONS)
    things.redo()
    assert "gate" in room.stage.actors


def test_a_timeline_that_another_level_needs_is_left(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "team" / "things.toml", DEFINITIONS)
    path, _ = (write(tmp_path / "team" / "levels" / f"{name}.toml", ROOM) for name in "ab")
    with Workspace([tmp_path / "team"]) as workspace:
        [left] = workspace.rename(workspace.open_level(path), "door", "gate")
        assert left.endswith("things.toml:9 still names door, for b")
        assert len(workspace.documents) == 1


def test_painting_changes_one_row_and_adds_to_the_legend_once(room):
    grass = Brush(height=0.4, surface="grass")
    assert room.paint({(0, 0): grass, (1, 0): Brush(height=2), (2, 0): Brush("wall")}) == (0, 0)
    room.paint({(3, 0): grass})
    assert added_lines(ROOM, room.text) == [
        "g2#g.",
        'legend = [{ symbol = "g", height = 0.4, surface = "grass" }]',
    ]


def test_growing_west_and_south_moves_everything(room):
    assert room.paint({(-2, -1): "."}) == (2, 1)
    assert room.get(("map",)) == "  #####\n  .....\n  .....\n.\n"
    assert (room.get(("start",)), room.level.objects[0].x) == ([3, 2], 5000)
    assert room.get(("exits", 0, "when")) == "checkpoint == camp and player.y <= 1.5"
    assert room.paint({(0, 0): " "}) == (0, -1)
    assert room.resize(west=-2) == (-2, 0)
    assert room.text == ROOM


def test_resizing_adds_floor_and_cuts_on_any_side(room):
    assert room.resize(north=-1, east=1, south=1) == (0, 1)
    assert room.get(("map",)) == "......\n" * 3
    for sides in ({"north": -3}, {"east": 10**6}):
        with pytest.raises(BadInput, match="a map"):
            room.resize(**sides)


def test_an_open_floor_becomes_a_map_under_its_things(workspace, tmp_path):
    text = 'objects = [{ id = "lamp", noun = "Light", x = -3, y = 1 }]\n'
    room = workspace.open_level(write(tmp_path / "open.toml", text))
    assert room.paint({(1, 0): "#"}) == (5, 2)
    assert (room.problems, room.get(("start",)), room.level.objects[0].x) == ((), [5, 2], 2000)
    assert room.stage.tiles.tile(6, 2).kind == "wall"


@pytest.mark.parametrize("seed", range(4))
def test_any_edits_of_a_room_keep_each_thing_on_its_tile_and_undo(workspace, tmp_path, seed):
    dice, content = random.Random(seed), load_content()
    original = content.level_files[dice.choice(content.rooms()).name].read_text("utf-8")
    room = workspace.open_level(write(tmp_path / "copy.toml", original))

    def tiles_underfoot():
        return [
            room.picture.symbol(round(row["x"] + 0.01), round(row["y"] + 0.01))
            for _, row in room.rows()
        ]

    for number in range(15):
        before, id = tiles_underfoot(), dice.choice(list(room.rows()))[1]["id"]
        match dice.randrange(4):
            case 0:
                room.rename(id, f"thing{number}")
            case 1:
                place = room.place_of(id)
                room.add_copies([(place[0].removesuffix("s"), room.get(place))])
                room.undo()
            case 2:
                room.paint({(dice.randint(-3, -1), dice.randint(-3, 30)): Brush(height=number / 7)})
            case 3:
                room.resize(west=dice.randrange(3), south=dice.randrange(3), north=1)
        assert (room.problems, tiles_underfoot()) == ((), before)
    room.save()
    assert content.read_level(room.path) == room.level
    while room.undo_label:
        room.undo()
    assert room.text == original
