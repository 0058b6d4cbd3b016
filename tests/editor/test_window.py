"""The window's menus, questions and banners, and playing in it."""

import sys

import pygame
import pytest
from support import rephrased, write

from rephrased_sim.cli.main import main

HALL = '''
    start = [0, 0]
    map = """
    ........
    ........
    """
    checkpoints = [{ id = "rest", x = 3, y = 1 }]
'''


def test_the_shortcuts_are_listed_and_an_untouched_room_closes_unasked(edit):
    designer = edit(from_above=True)
    designer.click("##overlays")
    assert designer.reads("Collision")
    designer.press("escape")
    assert not designer.reads("Collision")
    designer.click("Help", "Shortcuts")
    assert designer.reads("Ctrl+Y, Ctrl+Shift+Z")
    assert designer.reads("Play from the pointer")
    designer.press("escape")
    assert not designer.reads("Ctrl+Y, Ctrl+Shift+Z")
    keys = [key for one in designer.editor._commands() for key in one.keys.split(", ") if key]
    assert len(keys) == len(set(keys))
    designer.post(pygame.QUIT)
    designer.frame()
    assert not designer.editor.is_running


def test_unsaved_work_is_asked_about_and_comes_back_after_a_crash(edit, tmp_path):
    path = write(tmp_path / "hall.toml", HALL)
    designer = edit(path, from_above=True)
    designer.drag(designer.at(3, 1), designer.at(5, 1))
    designer.press("ctrl+n")
    assert designer.reads("Save your changes to hall.toml?")
    designer.click("Cancel")
    assert designer.rooms.document.path == path

    designer = edit(from_above=True)  # The first one ends with no question.
    assert designer.reads(f"Work on hall.toml, in {tmp_path.name}, was left unsaved")
    designer.click("Recover it")
    assert designer.rooms.room.now.pieces["rest"].home == (5, 1, 0)
    designer.press("ctrl+shift+s")
    designer.fill("##name", str(write(tmp_path / "taken.toml", "# Someone's.\n")))
    assert designer.reads("is already there")
    designer.click("Cancel")
    designer.post(pygame.QUIT)
    designer.frame(3)
    assert designer.editor.is_running
    designer.click("Save")
    assert not designer.editor.is_running
    assert "x = 5" in path.read_text()


def test_a_change_on_disk_shows_and_a_broken_file_keeps_the_last_room(edit, tmp_path):
    path = write(tmp_path / "hall.toml", HALL)
    designer = edit(path, from_above=True)
    designer.drag(designer.at(0, 0), designer.at(1, 0))
    write(path, HALL.replace("x = 3", "x = 6"))
    designer.until(lambda: designer.reads("Your unsaved edits are merged in"))
    assert designer.rooms.room.now.pieces["rest"].home == (6, 1, 0)
    designer.click("Dismiss")
    designer.press("ctrl+s")

    write(path, HALL + "exits = [")
    designer.until(lambda: designer.reads("hall.toml does not load"))
    assert designer.reads("is not valid TOML")
    designer.drag(designer.at(6, 1), designer.at(7, 1))
    designer.press("f5")
    assert designer.reads("the room must load before it can be played")
    assert designer.rooms.room.now.pieces["rest"].home == (6, 1, 0)
    write(path, HALL)
    designer.until(lambda: not designer.reads("does not load"))

    designer.drag(designer.at(3, 1), designer.at(4, 1))
    designer.press("ctrl+o")
    designer.fill("##name", "no_such_room")
    assert designer.reads("unknown level")
    designer.fill("##name", "workshop_ferry")
    designer.click("Discard")
    assert [found.path.stem for found in designer.editor.workspace.documents] == ["workshop_ferry"]


def test_a_play_from_the_pointer_is_kept_as_a_scenario_and_saves_nothing(edit, tmp_path):
    designer = edit(write(tmp_path / "hall.toml", HALL), from_above=True, size=(900, 400))
    designer.point(designer.at(5, 1))
    designer.press("f5")
    state = designer.editor.guest.game.state
    assert state.scene.player.position == (5000, 1000, 0)
    with designer.holding("a", "w"):
        designer.frame(6, seconds=1 / 12)
    assert state.scene.puzzle.checkpoint == "rest"
    designer.press("f5", "f6")
    assert designer.editor.guest is None
    designer.fill("##name", "stroll")

    scenario = tmp_path / "scenarios" / "stroll.scenario"
    assert "teleport 5 1" in scenario.read_text()
    assert "expect event checkpoint" in scenario.read_text()
    assert rephrased("run", scenario).returncode == 0
    left = [path for path in (tmp_path / "home").rglob("*") if path.is_file()]
    assert [path for path in left if path.suffix != ".lock" and "drafts" not in str(path)] == []

    designer.drag(designer.at(3, 1), designer.at(2, 1))
    assert not designer.reads("Keep the play"), "the room is no longer the one that was played"


def test_without_the_extra_it_says_what_to_install(monkeypatch, capsys):
    for name in [name for name in sys.modules if name.startswith("rephrased_editor")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "tomlkit", None)
    assert main(["edit"]) == 2
    assert 'pip install "rephrased[edit]"' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("zzz", 'unknown level "zzz"'),
        ("zzz.toml", "zzz.toml: there is no such file"),
        ("porch --content nowhere", "nowhere cannot be read"),
    ],
)
def test_a_bad_name_is_told_before_any_window_opens(edit, monkeypatch, capsys, arguments, message):
    monkeypatch.setattr("rephrased_editor.launch.Window", None)
    assert main(["edit", *arguments.split()]) == 2
    assert message in capsys.readouterr().err
