"""Each rule of `check` for words, devices and the board, with content that breaks it."""

import pytest

from rephrased_sim.content.loading.folders import SHIPPED_FOLDER

BELL = """\
[tags]
sound = ["Silent", "Ringing"]
[words.Ring]
type = "verb"
definition = "To sound."
glyph.parts = ["half1", "half2", "core", "rim7", "rim8"]
[words.Bell]
type = "noun"
definition = "It rings."
glyph.parts = ["rim1", "rim8", "limb2", "limb3", "side3"]
device = "bell"
default_status = "Silent"
rules = [
    { verb = "Ring", from = "Silent", to = "Ringing" },
    { verb = "Close", from = "Ringing", to = "Silent" },
]
[devices.bell]
noun = "Bell"
parts = [{ name = "cup", size = [1, 1, 1] }]
looks = [
    { status = "Silent" },
    { status = "Ringing", parts = [{ part = "cup", active = true }] },
]
performances = [{ to = ["Ringing"], duration = 1 }]
"""
RING = '["half1", "half2", "core", "rim7", "rim8"]'
BELL_GLYPH = '["rim1", "rim8", "limb2", "limb3", "side3"]'
SIGNED = BELL_GLYPH.replace('"limb2", "limb3"', '"half1", "half2", "core"')
WATER = '["half1", "half2", "core", "rim3", "rim4", "rim5", "rim6"'
SILENT = '{ status = "Silent" },'
RULE = '{ verb = "Close", from = "Ringing", to = "Silent" },'


def test_sound_content_passes(reported):
    assert reported({"bell.toml": BELL}) == []


@pytest.mark.parametrize(
    ("old", "new", "severity", "line", "words"),
    [
        ('definition = "To sound."', "", "error", 3, 'the key "definition" is missing'),
        ('"To sound."', '" "', "fault", 5, "is empty"),
        ('type = "verb"', 'type = "verbe"', "error", 4, "did you mean verb?"),
        ('device = "bell"', 'device = "bell"\nduration = 1', "error", 7, "only a verb"),
        ('to = "Silent"', 'to = "Silnt"', "error", 15, 'unknown tag "Silnt"; did you mean Silent'),
        ('to = "Silent"', 'to = "Silent+Ringing"', "error", 15, "both Ringing and Silent"),
        (RULE, f"{RULE}\n{RULE}", "fault", 16, "already has a rule for Close from Ringing"),
        (SILENT, "", "fault", 17, "bell has no look for Silent"),
        (SILENT, f"{SILENT}\n{SILENT}", "fault", 22, "already a look for Silent"),
        (SILENT, f'{SILENT} {{ status = "Open" }},', "fault", 21, "Bell has no status Open"),
        ('part = "cup"', 'part = "cap"', "error", 22, 'unknown part "cap"'),
        ('to = ["Ringing"]', 'to = ["Open"]', "fault", 24, "no rule of Bell leads to Open"),
        ('to = ["Ringing"]', "to = []", "fault", 24, "names no result"),
        ("duration = 1", 'duration = 1, verb = "Close"', "fault", 24, "leads by Close to Ringing"),
        ("duration = 1", 'duration = 1, from = "Ringing"', "fault", 24, "from Ringing to Ringing"),
        ("duration = 1", "animate = true", "fault", 24, "needs a duration"),
        (RING, RING.replace('"core"', '"bar"'), "fault", 6, "a verb needs the verb signature"),
        (RING, f"{RING}\nglyph.small_angle = 45", "fault", 6, "a verb needs"),
        (BELL_GLYPH, SIGNED, "fault", 10, "a noun must not have the verb signature"),
        (RING, f"{WATER}]", "fault", 6, "Ring has the same pattern as Water"),
        (RING, f'{WATER}, "corner1"]', "fault", 6, "Ring has the same pattern as Water"),
        (RING, f'{WATER}, "rim1"]', "warning", 6, "Water lies inside Ring"),
        (BELL_GLYPH, '["diamond", "limb1"]', "warning", 10, "Bell lies inside Mirror"),
        (BELL_GLYPH, '["corner1"]', "fault", 10, "lights no stroke"),
        ('"rim7"', '"rim9"', "error", 6, 'unknown stroke or part "rim9"'),
    ],
)
def test_each_mistake_is_reported_once_at_its_line(reported, old, new, severity, line, words):
    assert BELL.count(old) == 1
    (problem,) = reported({"bell.toml": BELL.replace(old, new)})
    assert problem.startswith(f"{severity} team/bell.toml:{line}: ")
    assert words in problem


def test_a_new_status_of_a_shipped_noun_is_reported_at_the_teams_rule(reported):
    rule = '[words.Stone]\nrules = [{ verb = "Water", from = "Normal", to = "Clean" }]'
    (problem,) = reported({"more.toml": rule})
    assert problem.startswith("fault team/more.toml:2: ")
    assert problem.endswith("the device stone has no look for Clean")


def test_shipped_rows_that_a_replaced_rule_leaves_idle_are_no_fault(reported):
    rule = '[words.Swamp]\nrules = [{ verb = "Water", from = "Dirty", to = "Dirty" }]'
    assert reported({"more.toml": rule}) == []


def test_a_look_that_only_others_borrow_is_no_fault(reported):
    looks = '{ status = "Silent", like = ["Off"] }, { status = "Off" },'
    assert reported({"bell.toml": BELL.replace(SILENT, looks)}) == []


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('{ id = "corner8"', '{ id = "corner7"', "there is already a part corner7"),
        ('"diamond", mirror = "side4"', '"diamond", mirror = "side2"', "side4 mirrors to side2"),
        ('parts = ["bar"]', "parts = []", "bar lights no part"),
        (
            "strokes = [",
            'strokes = [{ id = "bar", up = "bar", down = "bar", left = "bar", right = "bar", '
            'mirror = "bar", parts = ["bar"] },',
            "there is already a stroke bar",
        ),
        (
            "strokes = [",
            'strokes = [{ id = "tip", up = "bar", down = "bar", left = "bar", right = "bar", '
            'mirror = "tip", parts = ["corner1"] },',
            "no arrow leads from core to tip",
        ),
    ],
)
def test_a_teams_board(reported, old, new, words):
    board = (SHIPPED_FOLDER / "board.toml").read_text(encoding="utf-8")
    assert board.count(old) == 1
    problems = reported({"board.toml": board.replace(old, new)})
    assert [
        line for line in problems if line.startswith("fault team/board.toml:") and words in line
    ]
