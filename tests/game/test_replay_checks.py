"""A recording checks itself. These need no window: a `Run` is given its input directly."""

import random

import pytest
from rephrased_render.app.run import Plan, Run
from support import PROJECT, write

from rephrased_sim import Input
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.repl.recording import RecordingSession
from rephrased_sim.script.noting import NotingPlaythrough
from rephrased_sim.script.parser import parse_scenario, read_scenario
from rephrased_sim.script.runner import play

ROOM = """
title = "Yard"
map = '''
............
............
............
....#.......
'''
start = [0, 1]
runes = [
    { id = "r_move", word = "Move", x = 2, y = 1 },
    { id = "r_stone", word = "Stone", x = 6, y = 1 },
]
objects = [
    { id = "rock", noun = "Stone", x = 9, y = 3, size = 1, path = [[2, 0]] },
    { id = "far", noun = "Stone", x = 30, y = 3, size = 1 },
]
"""
TEAM = """
[tuning]
walk_speed = 4
orb_duration = 1
[words.Stone]
definition = "A rock."
"""
PLAY = "use r_move\nuse r_stone\nsettle\nwalk 3 0\nmove 1 0 1s\nwait 1s"


def record(file, content, level, lines):
    """Play the input that these lines give, a tick at a time, as the window would."""
    rehearsal = RecordingSession(NotingPlaythrough(content, level))
    run = Run(Plan(content, level, record=file), print)
    for line in lines:
        rehearsal.run(line, [])
        for input, ticks in rehearsal.held:
            for _ in range(ticks):
                run.step(input)
    run.close(is_clean=True)


def replay(file):
    return play(read_scenario(file), load_content()).error


@pytest.fixture
def replay_after(tmp_path):
    """Record a play, and return a function that edits the content and replays it."""
    files = write(tmp_path / "team/levels/yard.toml", ROOM), write(tmp_path / "team/a.toml", TEAM)
    content, recording = load_content([tmp_path / "team"]), tmp_path / "play.scenario"
    record(recording, content, content.level("yard"), parse_scenario(PLAY).lines)

    def edit(old, new):
        (file,) = (file for file in files if old in file.read_text())
        file.write_text(file.read_text().replace(old, new))
        error = replay(recording)
        return error and (error, recording.read_text().splitlines()[: error.problems[0].line])

    return edit


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("A rock.", "A heavy thing."),
        ("Yard", "Quarry"),
        ("start =", 'legend = [{ symbol = ".", surface = "sand" }]\nstart ='),
        ("x = 30", "x = 31"),
    ],
)
def test_an_edit_that_the_play_never_feels_leaves_it_passing(replay_after, old, new):
    assert replay_after(old, new) is None


@pytest.mark.parametrize(
    ("old", "new", "failing", "not_yet_played"),
    [
        ("start = [0, 1]", "start = [0, 2]", "expect player.y == 1", "move"),
        ("walk_speed = 4", "walk_speed = 3", "expect event candidate", "interact"),
        ("orb_duration = 1", "orb_duration = 0.9", "expect event orb.contact", "performance.end"),
        ("x = 30, y = 3", "x = 3, y = 3", "expect events", "performance.end"),
        ("path = [[2, 0]]", "path = [[1, 0]]", "expect rock.x == 11", "move 1 0 60t"),
        ("....#.......", "............", "expect events 0", "wait 60t"),
    ],
)
def test_a_replay_fails_where_it_departs(replay_after, old, new, failing, not_yet_played):
    error, played = replay_after(old, new)
    assert error.exit_status == 1
    assert played[-1].startswith(failing)
    assert not any(not_yet_played in line for line in played[2:])


@pytest.mark.parametrize(
    "name",
    [
        "campaign/the_wandering_word",
        "campaign/two_halves",
        "campaign/missed_ferry",
        "world/carry",
        "world/camera",
    ],
)
def test_a_recording_of_each_mechanic_passes_as_it_is(tmp_path, name):
    first, *lines = read_scenario(PROJECT / "scenarios" / f"{name}.scenario").lines
    content = load_content()
    level = content.level(*first.arguments)
    actions = [line for line in lines if line.command.group == "action"]
    detour = parse_scenario("palace enter\nwait 1s\npalace leave\nreset\nwait 1s\nreplay").lines
    record(tmp_path / "play.scenario", content, level, [*actions, *detour])
    assert replay(tmp_path / "play.scenario") is None


def test_a_restless_stick_adds_few_lines(tmp_path):
    content, file, chance = load_content(), tmp_path / "play.scenario", random.Random(1)
    level = content.level(str(write(tmp_path / "field.toml", "par = 1")))
    run = Run(Plan(content, level, record=file), print)
    for _ in range(600):
        run.step(Input(move=(chance.uniform(-1, 1), 1)))
    run.close(is_clean=True)
    assert 20 <= file.read_text().count("expect player.x") <= 22
    assert replay(file) is None
