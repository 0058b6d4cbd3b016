"""What is found in a room while it is drawn, and the process that finds it."""

import os
import signal
import subprocess
import sys
import time

import pytest
from rephrased_editor.analysis.analyst import Analyst
from rephrased_editor.analysis.examining import Job, examine
from rephrased_editor.documents.workspace import Workspace
from support import simulate, write

ROOM = '''\
par = 2
start = [1, 1]
board = false
map = """
......#...
..........
......#...
"""
runes = [
    { id = "r_open", word = "Open", x = 1, y = 2 },
    { id = "r_door", word = "Door", x = 3, y = 2 },
    { id = "r_freeze", word = "Freeze", x = 2, y = 0 },
]
objects = [
    { id = "gate", noun = "Door", x = 6, y = 1 },
    { id = "glass", noun = "Mirror", x = 0, y = 0, angle = 45, status = "Broken" },
]
checkpoints = [{ id = "entrance", x = 1, y = 1 }]
exits = [{ id = "out", x = 9, y = 1 }]
'''


def found_in(tmp_path, text):
    """The room is never saved."""
    path, findings = tmp_path / "room.toml", []
    for result in examine(Job((), {path: text}, path), lambda _: None):
        findings = [old for old in findings if old.kind not in result.kinds] + list(result.findings)
    return findings


def test_each_finding_has_its_place_and_its_play(tmp_path):
    findings = found_in(tmp_path, ROOM)
    assert [(found.kind, found.things, found.point, found.line) for found in findings] == [
        ("check", ("glass",), (0, 0), 16),
        ("unseen", ("glass",), (0, 0), 16),
        ("verdict", ("out",), (9, 1), 19),
        ("shortcut", ("gate",), (6, 1), 1),
        ("dead end", ("gate",), (6, 1), 15),
        ("unneeded", ("r_freeze",), (2, 0), 12),
        ("unneeded", ("glass",), (0, 0), 16),
    ]
    path, plays = (
        write(tmp_path / "room.toml", ROOM),
        [found for found in findings if found.scenario],
    )
    ends = [simulate("\n".join(found.scenario), path) for found in plays]
    assert [(end.get("solved"), end.get("gate.status")) for end in ends] == [
        (True, "Open"),
        (True, "Open"),
        (False, "Closed+Frozen"),
    ]


@pytest.mark.parametrize(
    ("old", "new", "keys", "point"),
    [
        ("..........", "....?.....", ("map",), (4, 1)),
        ("start = [1, 1]", "start = [6, 2]", ("start",), (6, 2)),
        ('"Open", x', '"Opn", x', ("runes", 0, "word"), (1, 2)),
        ("par = 2", "par = ", (), None),
    ],
)
def test_an_error_points_at_its_place(tmp_path, old, new, keys, point):
    errors = [
        found for found in found_in(tmp_path, ROOM.replace(old, new)) if found.severity == "error"
    ]
    assert [(found.keys, found.point) for found in errors] == [(keys, point)]


def settled(analyst, room, until=lambda report: not report.doing):
    deadline = time.monotonic() + 120
    while not until(report := analyst.follow(room)):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return report


def test_one_process_follows_edits_and_a_crash_is_survived(tmp_path, monkeypatch):
    monkeypatch.setattr("rephrased_editor.analysis.analyst._PATIENCE_SECONDS", 120)
    with Workspace() as workspace, Analyst(workspace) as analyst:
        room = workspace.open_level(write(tmp_path / "room.toml", ROOM))
        first = settled(analyst, room)
        assert (first.verdict, first.fewest, first.findings[0].kind) == ("solved", 1, "verdict")
        assert analyst.follow(room) is first

        process = analyst.worker.process
        for x in range(1, 5):
            room.move_thing("r_door", x, 1)
            assert analyst.follow(room).verdict is None
        room.delete_thing("r_open")
        assert all(found.is_stale for found in analyst.follow(room).findings)
        report = settled(analyst, room)
        assert (report.verdict, analyst.worker.process) == ("unsolvable", process)
        assert not {"dead end", "shortcut"} & {found.kind for found in report.findings}

        room.undo()
        analyst.follow(room)
        process.kill()
        assert [found.kind for found in settled(analyst, room).findings] == ["crash"]
        room.set(("par",), 1)
        assert settled(analyst, room, lambda report: report.verdict).verdict == "solved"
    assert not analyst.worker.process.is_alive()


def test_a_process_that_dies_as_it_starts_is_reported_however_long_its_job(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONHOME", str(tmp_path))
    with Workspace() as workspace, Analyst(workspace) as analyst:
        room = workspace.open_level(write(tmp_path / "room.toml", ROOM + "# Long.\n" * 2000))
        assert [found.kind for found in settled(analyst, room).findings] == ["crash"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no signal that holds a process")
def test_a_process_that_does_not_leave_its_old_job_is_replaced(monkeypatch):
    monkeypatch.setattr("rephrased_editor.analysis.analyst._PATIENCE_SECONDS", 0.1)
    with Workspace() as workspace, Analyst(workspace) as analyst:
        room = workspace.open_level(workspace.content.level_files["the_four_beacons"])
        settled(analyst, room, lambda report: report.doing != "Starting")
        stuck = analyst.worker
        os.kill(stuck.process.pid, signal.SIGSTOP)
        room.set(("title",), "Another")
        report = settled(analyst, room, lambda report: report.verdict)
        stuck.join()
        assert (report.verdict, stuck.process.exitcode) == ("solved", -signal.SIGKILL)


KILLED = """
import os, time
from rephrased_editor.analysis.analyst import Analyst
from rephrased_editor.documents.workspace import Workspace
workspace = Workspace()
analyst, room = Analyst(workspace), workspace.open_level(workspace.content.level_files["waking"])
while not analyst.follow(room).verdict:
    time.sleep(0.01)
print("solved", flush=True)
os._exit(0)
"""


def test_the_process_ends_with_an_editor_that_is_killed():
    # The output's pipe stays open for as long as any process that has it lives.
    ended = subprocess.run([sys.executable, "-c", KILLED], capture_output=True, timeout=60)
    assert (ended.stdout.strip(), ended.stderr) == (b"solved", b"")
