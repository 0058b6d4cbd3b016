"""What a text trace tells of places, and what it leaves out."""

import json

import pytest

from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.script.parser import parse_scenario
from rephrased_sim.script.runner import play
from rephrased_sim.script.trace import json_trace
from tests.support import write

PLATFORM = "{{ to = ['Normal', 'Moved'], verb = 'Rise', behaviour = {} }}"


def outcome(text, *folders):
    played = play(parse_scenario(text), load_content(folders))
    assert played.error is None
    return played


def trace(text, *folders):
    return [" ".join(line.text.split()) for line in outcome(text, *folders).text_trace()]


def saying(verb, noun, keys=""):
    return f"learn {verb} {noun}\nplace object thing {noun} 3 0 {keys}\ndraw {verb}\ndraw {noun}\n"


@pytest.mark.parametrize(
    ("text", "change", "before", "after"),
    [
        (
            saying("Rise", "Platform"),
            "[devices.platform]\nperformances = ["
            + PLATFORM.format("{ kind = 'rise', height = 20, ramp = 1 }")
            + "]",
            "thing will rise to 3 0 (height 2) in 60t",
            "thing will rise to 3 0 (height 20) in 60t",
        ),
        (
            saying("Move", "Platform"),
            "[devices.platform]\npath = [[5, 0]]",
            "thing is at 7 0",
            "thing is at 8 0",
        ),
        (
            saying("Open", "Door"),
            "[devices.door]\n"
            "looks = [{ status = 'Open', parts = [{ part = 'shutter', offset = [0, 0, 2] }] }]",
            "thing's shutter spans z 2.28 to 2.4",
            "thing's shutter spans z 2 to 4.4",
        ),
        (
            saying("Rotate", "Mirror"),
            "[devices.mirror]\nperformances = [{ to = ['Normal'], verb = 'Rotate', duration = 1,"
            " behaviour = { kind = 'rotate', degrees = 90 } }]",
            "thing faces 45 degrees",
            "thing faces 90 degrees",
        ),
    ],
    ids=["rise", "path", "shutter", "turn"],
)
def test_a_change_of_motion_changes_the_trace(tmp_path, text, change, before, after):
    write(tmp_path / "change.toml", change)
    assert before in trace(text + "settle")
    assert after in trace(text + "settle", tmp_path)


def test_a_path_s_corners_are_told_in_the_order_in_which_they_are_passed():
    there = saying("Move", "Platform", "path=0,2;1,2;1,0")
    told = trace(f"{there}settle\ndraw Move\ndraw Platform\nsettle")
    assert [line for line in told if "way of" in line] == [
        "thing will go by way of 3 2, 4 2",
        "thing will go by way of 4 2, 3 2",
    ]


def test_a_change_with_no_performance_is_told_at_once(tmp_path):
    write(
        tmp_path / "a.toml",
        """
        [devices.portcullis]
        noun = "Door"
        parts = [{ name = "bars", size = [1, 1, 2], solid = true }]
        looks = [{ status = "Open", parts = [{ part = "bars", hidden = true }] }]
        """,
    )
    told = trace(saying("Open", "Door", "device=portcullis") + "settle", tmp_path)
    assert told[told.index("thing goes from Closed to Open") + 1] == "thing's bars no longer blocks"


def test_a_door_that_is_frozen_on_its_way_is_told_where_it_stopped_and_again_at_the_end():
    told = trace(
        "learn Freeze\n" + saying("Open", "Door") + "draw Freeze\nwait 55t\ndraw Door\nsettle"
    )
    stopped = told[told.index("thing stops where it is") + 1]
    assert stopped.startswith("thing's shutter spans z ")
    assert "2.28" not in stopped
    assert told[-2:] == ["thing is Frozen+Open", stopped]


def test_sol_is_told_of_only_by_the_lines_that_leave_him_somewhere_else():
    assert trace("move 1 0 1s\nwait 1s\nteleport 1 2") == [
        "move 1 0 1s",
        "+60t Sol is at 4 0",
        "wait 1s",
        "teleport 1 2",
        "Sol is at 1 2",
        "",
        "At the end",
        "Sol is at 1 2",
    ]


def test_a_carried_rune_is_told_where_it_is_put_down():
    carrying = "place rune r Open 0 0 portable=on\nreach r\npickup\nmove 1 0 1s\n"
    assert trace(carrying)[-1] == "Sol carries r"
    assert trace(carrying + "drop").count("r is at 4 0") == 2


CHURNING = """
learn Open
place rune r_door Door 4 0
place object gate Door 7 0
draw Open
use r_door
settle
"""
CHURN = {"reach": "r_door is within reach", "strokes": "core lights", "clips": "clip 1 is kept"}


@pytest.mark.parametrize(
    ("line", "subjects"),
    [
        ("expect gate.status == Open", []),
        ("expect event status", []),
        ("palace enter", []),
        ("board open", []),
        ("expect solved == true or Candidate == r_door", ["reach"]),
        ("expect event candidate rune=r_door", ["reach"]),
        ("show candidate", ["reach"]),
        ("toggle core", ["strokes"]),
        ("board toggle", ["strokes"]),
        ("expect board.lit == 0", ["strokes"]),
        ("expect no event CLIP.dropped", ["clips"]),
        ("expect Door.first_clip == 1", ["clips"]),
        ("show clip.1.seconds", ["clips"]),
        ("palace focus Door", ["clips"]),
        ("expect solved == false\nwait 1t\nexpect events 0", ["reach", "strokes", "clips"]),
    ],
)
def test_what_churns_is_told_only_if_a_line_is_about_it(line, subjects):
    told = "\n".join(trace(CHURNING + line))
    assert [subject for subject, story in CHURN.items() if story in told] == subjects


def test_json_has_every_event():
    kinds = {json.loads(line)["event"] for line in json_trace(outcome(CHURNING).passages)}
    assert {"candidate", "board.stroke", "clip.start", "clip.kept"} <= kinds
