"""Timelines and sounds are only presentation, and `check` says what is wrong with them."""

import re

import pytest
from support import PROJECT, write

from rephrased_sim import Simulation
from rephrased_sim.check.checking import check
from rephrased_sim.check.sounds import check_sounds
from rephrased_sim.check.timelines import check_timelines
from rephrased_sim.content.loading.folders import read_content

DEVICE = """\
[devices.tall_door]
like = "door"
performances = [{{ to = ["Open"], verb = "Open", duration = 4, {keys} }}]
"""
PLAYED = DEVICE.format(keys='cinematic = true, timeline = "show"') + "[timelines.show]\n"
STAGED = """
moves = [{ part = "*", offset = [3, 0, 0] }, { part = "*", start = 3 }]
shots = [{ zoom = 2 }]
sounds = [{ file = "no/such.ogg" }]
[sounds.creak]
file = "no/such.wav"
device = "tall_door"
"""


@pytest.fixture
def problems(tmp_path):
    def problems(text, **levels):
        write(tmp_path / "team" / "show.toml", text)
        for name, level in levels.items():
            write(tmp_path / "team" / "levels" / f"{name}.toml", level)
        if levels:
            found, _ = check([tmp_path / "team"])
        else:  # The whole check would go through every shipped level too.
            content, found = read_content((tmp_path / "team",))
            found += [*check_timelines(content), *check_sounds(content)]
        return [f"{one.severity.value} {one.line}: {one.message}" for one in found]

    return problems


def test_presentation_changes_no_event_hash_or_save(tmp_path):
    lines = """
        level "{level}"
        use open
        use door
        wait 1s
        walk 4 0
        use freeze
        use door
        settle
        walk saved
    """
    yard = """
        runes = [
            { id = "open", word = "Open", x = 0, y = 1 },
            { id = "door", word = "Door", x = 1, y = -1 },
            { id = "freeze", word = "Freeze", x = 3, y = -2 },
        ]
        objects = [{ id = "gate", noun = "Door", device = "tall_door", x = 2, y = 2 }]
        checkpoints = [{ id = "saved", x = 6, y = 2 }]
    """

    def played(name, definitions, music):
        write(tmp_path / name / "show.toml", definitions)
        level = write(tmp_path / name / "levels" / "yard.toml", music + yard)
        simulation, told = Simulation(content=tmp_path / name), []
        for line in lines.format(level=level.as_posix()).strip().splitlines():
            told.append((simulation.run(line), simulation.hash()))
        assert simulation.get("gate.status") == "Frozen+Open"
        assert simulation.session.state.save.puzzle.receivers
        return told, simulation.session.state.save

    plain = played("plain", DEVICE.format(keys="cinematic = true"), "")
    assert played("staged", PLAYED + STAGED, 'music = "no/such.mp3"') == plain


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        ('moves = [{ part = "shuter" }]', 'fault 5: .*part: .*"shuter"; did you mean shutter'),
        ('glows = [{ part = ["ice", "ray*"] }]', 'fault 5: .*no part fits "ray\\*"'),
        ("shots = [{ start = 3.5 }]", "fault 5: .*runs to 4.5s, but .*tall_door is over at 4s"),
        ('moves = [{ part = "*", stagger = 1 }]', "fault 5: .*runs to 6s"),
        ('sounds = [{ start = 4, sound = "thud" }]', "fault 5: .*runs to 4s"),
        ('captions = [{ text = "Hush", length = 0 }]', "fault 5: .*never seen"),
        ('moves = [{ part = "ice", offset = [0, 1] }]', "warning 5: .*leaves ice away"),
        ('shots = [{ ease = "smoth" }]', "error 5: .*ease: .*did you mean smooth"),
        ("shots = [{ zoom = 0 }]", "error 5: .*zoom: expected from 0.2 to 4, found 0"),
        ('lights = [{ tint = "blue" }]', "error 5: .*tint: .*#80c0ff"),
        ("moves = [{ part = [] }]", "error 5: .*part: .*name of a part"),
        ('effects = [{ kind = "glyph" }]', 'error 5: .*has the key "word"'),
        ('effects = [{ kind = "dust", count = 9999 }]', "error 5: .*count: .*from 1 to 200"),
        ('shots = [{ part = "ice", thing = "player" }]', "error 5: .*not both"),
        ("sounds = [{ start = 1 }]", 'error 5: .*needs the key "sound"'),
        (f'captions = [{{ text = "{"a" * 301}" }}]', "error 5: .*text: .*limit of 300"),
        (f"shakes = [{'{},' * 1001}]", "error 4: .*limit of 1000 cues"),
    ],
    ids=lambda value: value[:30],
)
def test_a_cue_that_cannot_work_is_reported(problems, cues, expected):
    (found,) = problems(PLAYED + cues)
    assert re.match(expected, found), found


def test_a_timeline_must_fit_its_performance_and_its_level(problems):
    shots = '[timelines.show]\nshots = [{ thing = "Altar" }, { thing = "player" }]\n'
    room = 'objects = [{ id = "%s", noun = "Door", device = "tall_door", x = 3, y = 0, '
    room += "enabled = false }]"
    found = problems(
        DEVICE.format(keys='timeline = "show"') + shots, a=room % "altar", b=room % "alter"
    )
    assert len(found) == 2
    assert 'in its timeline show, unknown thing "Altar"; did you mean alter?' in found[0]
    assert "show has shots, which need cinematic = true" in found[1]
    found = problems(DEVICE.format(keys='timeline = "shw"') + shots)
    assert 'unknown timeline "shw"; did you mean show?' in found[0]
    assert problems(shots) == ["warning 1: timelines.show: no performance plays it"]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ('event = "solve"', 'fault 3: .*unknown event "solve"; did you mean solved'),
        ('event = "rule"\nwhere = { verbs = "Open" }', "fault 4: .*field of rule.*mean verb"),
        ('device = "door"\nwhere = { verb = "Opn" }', "fault 4: .*did you mean Open"),
        ('event = "rejected"\nwhere.reason = "bussy"', "fault 4: .*did you mean busy"),
        ('event = "solved"\ndevice = "door"', "fault 4: .*never about a device"),
        ('event = "solved"\nword = "Open"', "error 1: .*hooked to one of these"),
        ('word = "Open"\nvolume = 80', "error 4: .*from 0 to 1, found 80"),
        ('event = "rule"\nwhere = { verb = ["Open"] }', "error 4: .*where.verb: .*found a list"),
    ],
)
def test_a_hook_that_can_never_sound_is_reported(problems, keys, expected):
    (found,) = problems(f'[sounds.own]\nfile = "sounds/gong.ogg"\n{keys}')
    assert re.match(expected, found), found


def test_the_manual_s_timelines_have_no_fault(problems):
    page = (PROJECT / "docs" / "cinematics.md").read_text("utf-8")
    first, opening = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert problems(first + opening) == []
