import json
import os
import shutil
from pathlib import Path

import pytest
from support import PROJECT, rephrased, simulate

from rephrased_sim import Simulation
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.engine.hashing import digest
from rephrased_sim.engine.knowledge import saves
from rephrased_sim.engine.records import Shelf
from rephrased_sim.storage.documents import NewerVersion
from rephrased_sim.storage.save_format import save_from_text, save_to_text

# Never regenerate these: they stand for the files on players' disks.
FIRST_RELEASE = Path(__file__).parent / "fixtures"
TEXT = (FIRST_RELEASE / "save.json").read_text(encoding="utf-8")


def places(value, path=()):
    """Yield the path to each value in a document."""
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


def changed(path, value):
    """Return the fixture's text with one value replaced, and the value that was there."""
    table = document = json.loads(TEXT)
    for key in path[:-1]:
        table = table[key]
    before = table[path[-1]] if isinstance(table, list) else table.get(path[-1])
    table[path[-1]] = value
    return json.dumps(document), before


def test_the_first_release_s_save_and_clip_still_open(folder, capsys):
    shutil.copytree(FIRST_RELEASE, folder)
    with Simulation(saves=folder) as game:
        game.run("""
            place object lift Platform 3 0
            place object glass Mirror -3 0
            place rune r_door Door 0 -2 portable=on
            place rune r_open Open 0 -6 portable=on
            place checkpoint camp 0 6
            expect lift.status == Frozen
            expect lift.z == 2
            expect glass.angle == 45
            expect r_door.x == 1
            expect player.carrying == r_open
            expect player.y == 6
            expect checkpoint == camp
            expect Platform.first_clip == 1
            expect Mirror.learned == true
            expect clip.1.seconds == 3
        """)
        assert game.session.state.scene.puzzle.flags == {"met_the_keeper"}
        clip = game.session.playthrough.store.read_clip(1)
    assert (clip.id, clip.frame_size, clip.frames_per_second) == (1, (16, 8), 30)
    assert [frame.seconds for frame in clip.frames] == [0, 0.033, 1.5]
    assert all(
        frame.jpeg[:2] == b"\xff\xd8" and frame.jpeg[-2:] == b"\xff\xd9" for frame in clip.frames
    )
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("name", ["saved-frozen", "saved-runes", "reset-and-restart"])
def test_a_save_reads_back_as_itself(name):
    text = (PROJECT / "scenarios" / "memory" / f"{name}.scenario").read_text(encoding="utf-8")
    save = simulate(text).session.state.save
    read = save_from_text(save_to_text(save))
    assert read == save
    assert digest(read) == digest(save)


def test_a_value_of_another_type_is_never_cast():
    tried = 0
    for path in list(places(json.loads(TEXT)))[1:]:
        for value in ("1", 1, 1.5, True, ["x", 1], {"x": 1}):
            text, before = changed(path, value)
            if before is not None and type(before) is not type(value):
                tried += 1
                with pytest.raises(BadInput):
                    save_from_text(text)
    assert tried > 400


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("puzzle", "solved"), "false", 'expected true or false, found "false" at puzzle.solved'),
        (("puzzle", "flag"), [], 'unknown key "flag" at puzzle'),
        (("player",), [1, 2], "expected 3 numbers, found 2 at player"),
        (("player", 0), 10**30, "beyond the limit"),
        (("next_clip",), 1, "below next_clip"),
        (("version",), 0, 'expected "version": 1'),
    ],
)
def test_damage_is_named_with_its_place(path, value, message):
    with pytest.raises(BadInput, match=message):
        save_from_text(changed(path, value)[0])


@pytest.mark.parametrize("number", [10**12, -(10**12), 0])
def test_any_number_that_is_accepted_can_be_played_on(number):
    world = "place object lift Platform 3 0 path=4,0\nplace object glass Mirror -3 0"
    for path in list(places(json.loads(TEXT)))[1:]:
        text, before = changed(path, number)
        if type(before) is int and path[0] in ("player", "puzzle"):
            game = simulate(f"{world}\nplace rune r_door Door 0 -2 portable=on")
            saves.load(game.session.state, save_from_text(text), Shelf())
            game.run("learn Ignite\nmove 1 0 3t\ndraw Ignite\ndraw Platform\nsettle\nsave")
            assert game.get("Ignite.used")


def test_a_newer_version_is_told_from_damage_whatever_else_it_holds():
    with pytest.raises(NewerVersion, match="is version 2, and this release reads version 1"):
        save_from_text('{"version": 2, "rooms": []}')


def test_saves_and_clips_are_the_same_bytes_under_any_hash_seed(tmp_path):
    written = []
    for seed in ("1", "2"):
        folder = tmp_path / seed
        shutil.copytree(FIRST_RELEASE, folder)
        (folder / "save.json").write_text(changed(("puzzle", "flags"), list("abcdefg"))[0])
        play = "place object gate Door 2 6\nlearn Open Door\ndraw Open\ndraw Door\nsettle\nsave"
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        result = rephrased("run", "-", "--saves", folder, input=play, env=environment)
        assert result.returncode == 0, result.stderr
        written.append({path.name: path.read_bytes() for path in folder.iterdir()})
    assert written[0] == written[1]
    assert b'"gate"' in written[0]["save.json"]
