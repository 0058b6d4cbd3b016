"""Unsaved work is never lost: not to a crash, nor to a change on disk. Nor is that change."""

import os
import subprocess
import sys
import time

import pytest
from rephrased_editor.documents import document as documents
from rephrased_editor.documents.merging import merge
from rephrased_editor.documents.workspace import Workspace
from support import full_disk, write

from rephrased_sim.basics.problems import BadInput

ROOM = """\
title = "Room"
objects = [
    { id = "a", noun = "Door", x = 1, y = 1 },
    { id = "b", noun = "Door", x = 5, y = 1 },
]
"""
A_MOVED, B_MOVED = ROOM.replace("x = 1", "x = 2"), ROOM.replace("x = 5", "x = 6")
BOTH_MOVED = A_MOVED.replace("x = 5", "x = 6")


@pytest.fixture
def path(tmp_path):
    return write(tmp_path / "team" / "levels" / "room.toml", ROOM)


@pytest.fixture
def workspace(path):
    with Workspace([path.parent.parent]) as workspace:
        yield workspace


@pytest.fixture
def room(workspace, path):
    return workspace.open_level(path)


def eventually(workspace, holds):
    """Return the notices that came meanwhile."""
    deadline, notices = time.monotonic() + 20, workspace.poll()
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)
        notices += workspace.poll()
    return notices


@pytest.mark.parametrize(
    ("ours", "theirs", "merged"),
    [
        ("A b c", "a B c", "A B c"),
        ("A b c", "A b C", "A b C"),
        ("a c", "a b c d", "a c d"),
        ("a x b c", "a B c", "a x B c"),
        ("A b c", "X b c", None),
        ("a c", "a B c", None),
        ("a b c x", "a b c y", None),
    ],
)
def test_changes_merge_unless_they_touch(ours, theirs, merged):
    texts = (text.replace(" ", "\n") for text in ("a b c", ours, theirs))
    assert merge(*texts) == (merged and merged.replace(" ", "\n"))


def test_a_change_on_disk_shows_and_can_be_undone(workspace, room, path):
    write(path.with_name("swap"), B_MOVED).replace(path)
    assert eventually(workspace, lambda: room.text == B_MOVED) == []
    assert (room.level.objects[1].x, room.is_modified) == (6000, False)
    room.undo()
    assert (room.text, room.is_modified) == (ROOM, True)


def test_a_new_file_of_words_in_a_new_folder_shows(workspace, path):
    words = write(path.parent.parent / "more" / "words.toml", '[words.Door]\ndefinition = "One."')
    eventually(workspace, lambda: workspace.content.words["Door"].definition == "One.")
    write(words, "[words.Door]\ndefinition = 2")
    eventually(workspace, lambda: workspace.problems)
    assert workspace.content.words["Door"].definition == "One."


def test_a_change_on_disk_waits_for_a_drag_and_is_merged(workspace, room, path):
    room.begin_step("Drag")
    room.move_thing("a", 2, 1)
    write(path, B_MOVED)
    time.sleep(0.2)
    assert (workspace.poll(), room.text) == ([], A_MOVED)
    room.end_step()
    [notice] = eventually(workspace, lambda: room.text == BOTH_MOVED)
    assert "merged" in notice
    assert path.read_text() == B_MOVED


def test_saving_takes_in_a_change_that_was_not_seen_yet(room, path):
    room.move_thing("a", 2, 1)
    write(path, B_MOVED)
    room.save()
    assert path.read_text() == BOTH_MOVED


def test_a_clash_keeps_both_and_says_so(room, path):
    write(path.with_name("room.toml.unsaved"), "an older copy")
    room.move_thing("b", 9, 1)
    ours = room.text
    write(path, B_MOVED)
    with pytest.raises(BadInput, match=r"Your version is in .*room\.toml\.unsaved-2"):
        room.save()
    assert (path.read_text(), room.text) == (B_MOVED, B_MOVED)
    assert path.with_name("room.toml.unsaved-2").read_text() == ours
    room.undo()
    assert room.text == ours


def test_a_file_that_appears_under_a_new_rooms_name(workspace, path):
    untouched, edited = (workspace.open_level(path.with_name(f"{name}.toml")) for name in "xy")
    edited.set(("par",), 1)
    for room in (untouched, edited):
        write(room.path, ROOM)
    [notice] = eventually(workspace, lambda: untouched.text == edited.text == ROOM)
    assert "y.toml.unsaved" in notice


@pytest.mark.parametrize("theirs", [b"\xff\xfe not UTF-8", b'title = "cut o'])
def test_a_broken_file_on_disk_is_not_written_over(room, path, theirs):
    room.move_thing("a", 2, 1)
    path.write_bytes(theirs)
    with pytest.raises(BadInput):
        room.save()
    assert path.read_bytes() == theirs


def test_a_file_that_is_deleted_stays_open(workspace, room, path):
    path.unlink()
    assert "is gone from the disk" in eventually(workspace, lambda: room.has_unsaved_work)[0]
    room.save()
    assert path.read_text() == ROOM


def test_a_file_that_is_removed_and_then_written_is_one_change(room, path):
    room.move_thing("a", 2, 1)
    path.unlink()
    room.take_change_on_disk()
    write(path, B_MOVED)
    assert (room.take_change_on_disk(), room.text) == (True, BOTH_MOVED)


def test_a_save_that_fails_loses_nothing(room, path, monkeypatch):
    room.move_thing("a", 2, 1)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(BadInput, match="No space left"):
        room.save()
    assert (path.read_text(), room.text, room.is_modified) == (ROOM, A_MOVED, True)


def test_saving_as_never_replaces_another_file(room, path):
    with pytest.raises(BadInput, match="is already there"):
        room.save_as(write(path.with_name("other.toml"), "par = 1"))
    room.save_as(path.with_name("copy.toml"))
    assert (room.level.name, room.path.read_text()) == ("copy", ROOM)


def test_an_installed_level_is_saved_only_elsewhere(workspace, tmp_path, monkeypatch):
    shipped = tmp_path / "site-packages" / "data"
    monkeypatch.setattr(documents, "SHIPPED_FOLDER", shipped)
    path = write(shipped / "levels" / "room.toml", ROOM)
    room = workspace.open_level(path)
    room.move_thing("a", 2, 1)
    with pytest.raises(BadInput, match="belongs to the installed game"):
        room.save()
    room.save_as(tmp_path / "mine.toml")
    assert (path.read_text(), room.path.read_text()) == (ROOM, A_MOVED)


CRASH = """
import os, pathlib, sys, time
from rephrased_editor.documents.workspace import Workspace
drafts = pathlib.Path(sys.argv[2])
workspace = Workspace([], drafts)
workspace.open_level(pathlib.Path(sys.argv[1])).move_thing("a", 2, 1)
workspace.poll()
while not list(drafts.glob("*/drafts.json")):
    time.sleep(0.01)
os._exit(9)
"""


def test_unsaved_work_survives_a_crash_until_it_is_saved(path, tmp_path):
    drafts = tmp_path / "drafts"
    assert subprocess.run([sys.executable, "-c", CRASH, path, drafts], timeout=60).returncode == 9
    write(path, B_MOVED)
    with Workspace([], drafts) as ignoring:
        assert len(ignoring.recoverable) == 1
    with Workspace([], drafts) as workspace, Workspace([], drafts) as second:
        assert second.recoverable == []
        room = workspace.recover(*workspace.recoverable)
        assert (room.text, path.read_text()) == (BOTH_MOVED, B_MOVED)
        room.save()
    assert list(drafts.iterdir()) == []


def test_a_room_that_was_never_saved_is_offered_again_unless_discarded(tmp_path):
    with Workspace() as workspace:
        room = workspace.open_level(tmp_path / "new.toml")
        room.add_thing("plate", 3, 3)
        unwanted = workspace.open_level(tmp_path / "unwanted.toml")
        unwanted.add_thing("plate", 3, 3)
        workspace.poll()
        workspace.discard(unwanted)
    with Workspace() as workspace:
        assert workspace.recover(*workspace.recoverable).text == room.text


def test_a_damaged_draft_is_left_alone(tmp_path):
    damaged = write(tmp_path / "drafts" / "old" / "drafts.json", '[{"file": 3')
    with Workspace([], tmp_path / "drafts") as workspace:
        assert workspace.recoverable == []
    assert damaged.exists()
